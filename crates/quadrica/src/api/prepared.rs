//! Keys that have paid once for expansion and layout.

use std::fmt;
use std::sync::Arc;

use rand_core::TryCryptoRng;
use zeroize::Zeroizing;

use crate::api::batch::spread;
use crate::api::{PublicKey, Scheme};
use crate::base::guard::try_secretly;
use crate::base::random::{Borrowed, Random, Seeded, Watched};
use crate::base::{Error, Message, Result};
use crate::family::{Context, Signed, Signer, Verifier};

/// The result of [`SecretKey::prepare`](crate::SecretKey::prepare). Threads can share it; clones
/// share the expansion, which is wiped when the last one is dropped.
#[derive(Clone)]
pub struct PreparedSecretKey {
    scheme: Scheme,
    signer: Arc<dyn Signer>,
}

impl PreparedSecretKey {
    pub(crate) fn new(scheme: &Scheme, secret_key: &[u8]) -> Result<Self> {
        let signer = try_secretly(|| scheme.algorithm.signer(secret_key, &scheme.context))?;
        Ok(Self { scheme: scheme.clone(), signer: signer.into() })
    }

    /// The set that the key belongs to.
    pub fn scheme(&self) -> &Scheme {
        &self.scheme
    }

    /// Signs with the operating system's randomness.
    pub fn sign<'m>(&self, message: impl Into<Message<'m>>) -> Result<Vec<u8>> {
        self.sign_with(message.into(), None, &self.scheme.context)
    }

    /// Signs with randomness from `rng`.
    pub fn sign_with_rng<'m, R: TryCryptoRng + ?Sized>(
        &self,
        message: impl Into<Message<'m>>,
        rng: &mut R,
    ) -> Result<Vec<u8>> {
        self.sign_with(message.into(), Some(&mut Borrowed(rng)), &self.scheme.context)
    }

    /// Signs each message, on several threads if there is work enough.
    pub fn sign_batch(&self, messages: &[impl AsRef<[u8]>]) -> Result<Vec<Vec<u8>>> {
        try_secretly(|| self.sign_batch_with(messages, &mut Seeded::from_os(self.scheme.name())?))
    }

    /// As [`sign_batch`](Self::sign_batch). Each message in turn draws 32 bytes from `rng`, and is
    /// signed with the generator of that [seed](Scheme::generate_from_seed). So the signatures do not
    /// depend on the number of threads.
    pub fn sign_batch_with_rng<R: TryCryptoRng + ?Sized>(
        &self,
        messages: &[impl AsRef<[u8]>],
        rng: &mut R,
    ) -> Result<Vec<Vec<u8>>> {
        try_secretly(|| self.sign_batch_with(messages, &mut Borrowed(rng)))
    }

    fn sign_batch_with(
        &self,
        messages: &[impl AsRef<[u8]>],
        random: &mut dyn Random,
    ) -> Result<Vec<Vec<u8>>> {
        let (scheme, mut seeds) = (&self.scheme, Zeroizing::new(vec![[0; 32]; messages.len()]));
        // Two messages under one seed would give a MEDS key away.
        let mut random = Watched::new(random);
        seeds.iter_mut().try_for_each(|seed| random.fill(seed))?;
        let items: Vec<_> = messages.iter().map(AsRef::as_ref).zip(seeds.iter()).collect();
        spread(&items, scheme.algorithm.grain().signatures, &scheme.context, |run, context| {
            let sign = |&(message, seed): &(&[u8], _)| {
                self.sign_with(message.into(), Some(&mut Seeded::new(scheme.name(), seed)), context)
            };
            run.iter().map(sign).collect()
        })
    }

    fn sign_with(
        &self,
        message: Message<'_>,
        random: Option<&mut dyn Random>,
        context: &Context,
    ) -> Result<Vec<u8>> {
        self.scheme.make_signature(random, |signature, random| {
            self.signer.sign(signature, message, random, context)
        })
    }
}

impl fmt::Debug for PreparedSecretKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("PreparedSecretKey").field("scheme", &self.scheme).finish_non_exhaustive()
    }
}

/// The result of [`PublicKey::prepare`]. Threads can share it, and clones share the layout.
#[derive(Clone)]
pub struct PreparedPublicKey {
    key: PublicKey,
    verifier: Arc<dyn Verifier>,
}

impl PreparedPublicKey {
    pub(crate) fn new(key: &PublicKey) -> Result<Self> {
        let scheme = key.scheme();
        let verifier = scheme.algorithm.verifier(key.as_bytes(), &scheme.context)?;
        Ok(Self {
            key: key.clone(),
            verifier: verifier.map_or_else(|| Arc::new(key.clone()) as _, Arc::from),
        })
    }

    /// The key that was prepared.
    pub fn public_key(&self) -> &PublicKey {
        &self.key
    }

    /// Checks a signature, as [`Scheme::verify`] does.
    pub fn verify<'m>(&self, message: impl Into<Message<'m>>, signature: &[u8]) -> Result<()> {
        let scheme = self.key.scheme();
        scheme.check_signature_len(signature)?;
        self.verifier.verify(message.into(), signature, &scheme.context)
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
        let grain = scheme.algorithm.grain().verifications;
        let mut verdicts = spread(&fitting, grain, &scheme.context, |run, context| {
            self.verifier.verify_many(run, context)
        })?
        .into_iter();
        Ok(Verdicts(signed.map(|pair| fits(&pair) && verdicts.next() == Some(true)).collect()))
    }
}

/// A key that would gain nothing from another layout.
impl Verifier for PublicKey {
    fn verify(&self, message: Message<'_>, signature: &[u8], context: &Context) -> Result<()> {
        self.scheme().algorithm.verify(self.as_bytes(), message, signature, context)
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
