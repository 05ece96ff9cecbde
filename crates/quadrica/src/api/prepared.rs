//! Keys that have paid once for expansion and layout.

use alloc::sync::Arc;
use alloc::vec::Vec;
use core::fmt;

use rand_core::TryCryptoRng;
use zeroize::Zeroizing;

use crate::api::batch::spread;
use crate::api::{PublicKey, Scheme, SecretKey};
use crate::base::guard::try_secretly;
use crate::base::random::{Borrowed, Hedged, Random, Seeded, Watched};
use crate::base::{Error, Message, Result};
use crate::family::{AnyPrepared, Context, KeyView, Signed};

/// The result of [`SecretKey::prepare`](crate::SecretKey::prepare). Threads can share it; clones
/// share the expansion, which is wiped when the last one is dropped.
#[derive(Clone)]
pub struct PreparedSecretKey {
    pub(super) key: SecretKey,
    prepared: Option<Arc<AnyPrepared>>,
}

impl PreparedSecretKey {
    pub(super) fn new(key: SecretKey) -> Result<Self> {
        let Scheme { set, context, .. } = key.scheme();
        let prepared = try_secretly(|| set.params.prepare_secret(key.as_bytes(), context))?;
        Ok(Self { key, prepared })
    }

    /// The set that the key belongs to.
    pub fn scheme(&self) -> &Scheme {
        self.key.scheme()
    }

    /// Signs with the operating system's randomness.
    #[cfg(feature = "getrandom")]
    pub fn sign<'m>(&self, message: impl Into<Message<'m>>) -> Result<Vec<u8>> {
        let random = || Hedged::from_os(self.scheme().name());
        self.sign_with(message.into(), random, &self.scheme().context)
    }

    /// Signs with randomness from `rng`.
    pub fn sign_with_rng<'m, R: TryCryptoRng + ?Sized>(
        &self,
        message: impl Into<Message<'m>>,
        rng: &mut R,
    ) -> Result<Vec<u8>> {
        self.sign_with(message.into(), || Ok(Borrowed(rng)), &self.scheme().context)
    }

    /// Signs each message, on several threads if there is work enough.
    #[cfg(feature = "getrandom")]
    pub fn sign_batch(&self, messages: &[impl AsRef<[u8]>]) -> Result<Vec<Vec<u8>>> {
        let name = self.scheme().name();
        try_secretly(|| self.sign_batch_with(messages, &mut Seeded::from_os(name)?, Hedged))
    }

    /// As [`sign_batch`](Self::sign_batch). Each message in turn draws 32 bytes from `rng`, and is
    /// signed with the generator of that [seed](Scheme::generate_from_seed). So the signatures do not
    /// depend on the number of threads.
    pub fn sign_batch_with_rng<R: TryCryptoRng + ?Sized>(
        &self,
        messages: &[impl AsRef<[u8]>],
        rng: &mut R,
    ) -> Result<Vec<Vec<u8>>> {
        try_secretly(|| self.sign_batch_with(messages, &mut Borrowed(rng), |seeded| seeded))
    }

    /// Each message is signed with the `generator` made from its own seed.
    fn sign_batch_with<R: Random>(
        &self,
        messages: &[impl AsRef<[u8]>],
        random: &mut dyn Random,
        generator: fn(Seeded) -> R,
    ) -> Result<Vec<Vec<u8>>> {
        let scheme = self.scheme();
        let mut seeds = Zeroizing::new(vec![[0; 32]; messages.len()]);
        // Two messages under one seed would give a MEDS key away.
        let mut random = Watched::new(random);
        seeds.iter_mut().try_for_each(|seed| random.fill(seed))?;
        let items: Vec<_> = messages.iter().map(AsRef::as_ref).zip(seeds.iter()).collect();
        spread(&items, scheme.set.params.grain().signatures, &scheme.context, |run, context| {
            let sign = |&(message, seed): &(&[u8], _)| {
                self.sign_with(
                    message.into(),
                    || Ok(generator(Seeded::new(scheme.name(), seed))),
                    context,
                )
            };
            run.iter().map(sign).collect()
        })
    }

    fn sign_with<R: Random>(
        &self,
        message: Message<'_>,
        random: impl FnOnce() -> Result<R>,
        context: &Context,
    ) -> Result<Vec<u8>> {
        let key = KeyView { bytes: self.key.as_bytes(), prepared: self.prepared.as_deref() };
        self.scheme().make_signature(key, message, random, context)
    }
}

impl fmt::Debug for PreparedSecretKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("PreparedSecretKey").field("scheme", self.scheme()).finish_non_exhaustive()
    }
}

/// The result of [`PublicKey::prepare`]. Threads can share it, and clones share the layout.
#[derive(Clone)]
pub struct PreparedPublicKey {
    key: PublicKey,
    prepared: Option<Arc<AnyPrepared>>,
}

impl PreparedPublicKey {
    /// Fewer signatures than this do not repay the rearranging of a key.
    const LEAST_TOGETHER: usize = 16;

    pub(super) fn new(key: PublicKey) -> Result<Self> {
        let Scheme { set, context, .. } = key.scheme();
        Ok(Self { prepared: set.params.prepare_public(key.as_bytes(), context)?, key })
    }

    /// The key that was prepared.
    pub fn public_key(&self) -> &PublicKey {
        &self.key
    }

    /// Checks a signature, as [`Scheme::verify`] does.
    pub fn verify<'m>(&self, message: impl Into<Message<'m>>, signature: &[u8]) -> Result<()> {
        self.key.scheme().verify_checked(self.view(), message.into(), signature)
    }

    /// Checks each pair of a message and its signature, on several threads if there is work enough.
    /// GeMSS and UOV read the key once for many of them. A bad one affects only its own verdict.
    pub fn verify_batch(
        &self,
        signed: &[(impl AsRef<[u8]>, impl AsRef<[u8]>)],
    ) -> Result<Verdicts> {
        let scheme = self.key.scheme();
        let signed =
            signed.iter().map(|(message, signature)| (message.as_ref(), signature.as_ref()));
        let fits = |(_, signature): &Signed| signature.len() == scheme.signature_len();
        let fitting: Vec<Signed> = signed.clone().filter(fits).collect();
        let grain = scheme.set.params.grain().verifications;
        let verify = |run: &[Signed], context: &Context| self.verify_each(run, context);
        let mut verdicts = spread(&fitting, grain, &scheme.context, verify)?.into_iter();
        Ok(Verdicts(signed.map(|pair| fits(&pair) && verdicts.next() == Some(true)).collect()))
    }

    fn verify_each(&self, signed: &[Signed<'_>], context: &Context) -> Result<Vec<bool>> {
        let params = &self.key.scheme().set.params;
        if signed.len() >= Self::LEAST_TOGETHER
            && let Some(verdicts) = params.verify_together(self.view(), signed, context)
        {
            return verdicts;
        }
        let holds = |&(message, signature): &Signed| match params.verify(
            self.view(),
            message.into(),
            signature,
            context,
        ) {
            Err(Error::InvalidSignature) => Ok(false),
            verdict => verdict.map(|()| true),
        };
        signed.iter().map(holds).collect()
    }

    fn view(&self) -> KeyView<'_, AnyPrepared> {
        KeyView { bytes: self.key.as_bytes(), prepared: self.prepared.as_deref() }
    }
}

impl fmt::Debug for PreparedPublicKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("PreparedPublicKey")
            .field("scheme", self.key.scheme())
            .finish_non_exhaustive()
    }
}

/// The result of [`PreparedPublicKey::verify_batch`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use = "the batch was checked, but its signatures may be bad"]
pub struct Verdicts(Vec<bool>);

impl Verdicts {
    /// Whether each signature is valid, in the order of the batch.
    pub fn each(&self) -> &[bool] {
        &self.0
    }

    /// [`Error::InvalidSignature`], unless every signature is valid.
    pub fn all(&self) -> Result<()> {
        if self.0.contains(&false) { Err(Error::InvalidSignature) } else { Ok(()) }
    }
}

#[cfg(test)]
mod tests {
    use std::io::Cursor;

    use super::*;

    /// Signs as a machine would whose operating system always gives the same bytes.
    fn sign_on_a_clone(key: &PreparedSecretKey, message: Message<'_>) -> Vec<u8> {
        let random = || Ok(Hedged(Seeded::new("", &[0; 32])));
        key.sign_with(message, random, &key.scheme().context).unwrap()
    }

    fn keys(name: &str) -> (PreparedSecretKey, PublicKey) {
        let scheme = Scheme::by_name(name).unwrap().allow_insecure();
        let (secret, public) = scheme.generate_from_seed(&[1; 32]).unwrap();
        (secret.prepare().unwrap(), public)
    }

    /// In these two a salt repeats exactly if the secrets that are drawn with it do.
    #[test]
    fn a_cloned_machine_draws_another_salt_for_another_message() {
        let salts = |name, salt: fn(&[u8]) -> &[u8]| {
            let (key, _) = keys(name);
            ["one", "two"].map(|message| salt(&sign_on_a_clone(&key, message.into())).to_vec())
        };
        let [first, second] = salts("qr-uov-i-q127-l3-aes", |signature| &signature[..16]);
        assert_ne!(first, second);
        let [first, second] = salts("meds-13220", |signature| &signature[signature.len() - 32..]);
        assert_ne!(first, second);
    }

    #[test]
    fn the_hfe_signers_hedge_their_vinegar() {
        for name in ["redgemss128", "gui-184", "dualmodems-toy"] {
            let (key, _) = keys(name);
            let seeded = || Ok(Seeded::new("", &[0; 32]));
            let plain = key.sign_with("one".into(), seeded, &key.scheme().context).unwrap();
            assert_ne!(sign_on_a_clone(&key, "one".into()), plain, "{name}");
        }
    }

    #[test]
    fn a_reader_is_hedged_and_still_signed_whole() {
        let (key, public_key) = keys("meds-13220");
        let sign = |message: &[u8]| {
            let signature = sign_on_a_clone(&key, Message::from_file(Cursor::new(message)));
            public_key.verify(message, &signature).unwrap();
            signature
        };
        assert_eq!(sign(b"short"), sign_on_a_clone(&key, "short".into()));
        // These differ only after the part that is held.
        let [first, second] = [1, 2].map(|last| sign(&[vec![0; 1 << 20], vec![last]].concat()));
        assert_ne!(first.last_chunk::<32>(), second.last_chunk());
    }
}
