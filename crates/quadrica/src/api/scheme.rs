//! A parameter set chosen at run time, and its operations on bare bytes.

use alloc::sync::Arc;
use alloc::vec::Vec;
use core::fmt;
use core::num::NonZeroUsize;
use core::str::FromStr;

use quadrica_algebra::small::tensor::Scratch;
use quadrica_simd::Backend;
use rand_core::TryCryptoRng;
use zeroize::Zeroize;

use crate::api::{PublicKey, SecretKey};
use crate::base::guard::{try_secretly, try_secretly_to};
use crate::base::random::{Borrowed, Hedged, Random, Seeded};
use crate::base::{Error, Message, Result, Security};
use crate::catalogue;
use crate::family::{AnyPrepared, AnySet, Context, KeyView, Sizes};

/// One parameter set of a signature scheme, with the back end that runs it. Cheap to clone.
///
/// Two values are equal if they are the same set, whatever their back ends.
#[derive(Clone)]
pub struct Scheme {
    pub(crate) set: AnySet,
    pub(crate) sizes: Sizes,
    pub(crate) context: Context,
    insecure_allowed: bool,
}

/// Choosing a set.
impl Scheme {
    /// Every named set, family by family, with each family's most representative set first.
    ///
    /// Fails only if `QUADRICA_BACKEND` names a back end that cannot run here.
    pub fn all() -> Result<Vec<Self>> {
        catalogue::all().map(Self::new).collect()
    }

    /// The set of this name, on the back end that `QUADRICA_BACKEND` names or else the best one.
    ///
    /// Letter case and punctuation make no difference. The spelling of a set's paper or of liboqs
    /// serves too, if it can mean only that set.
    pub fn by_name(name: &str) -> Result<Self> {
        Self::new(catalogue::find(name)?)
    }

    pub(super) fn new(set: AnySet) -> Result<Self> {
        Ok(Self::in_context(set, Context::new(Backend::from_env()?)))
    }

    pub(super) fn in_context(set: AnySet, context: Context) -> Self {
        Self { sizes: set.params.sizes(), set, context, insecure_allowed: false }
    }

    /// Permits making keys for an [insecure](crate::Status::is_insecure) set. Using keys that
    /// already exist needs no permission.
    #[must_use]
    pub fn allow_insecure(mut self) -> Self {
        self.insecure_allowed = true;
        self
    }

    /// Runs this set, and the keys made from it, on `backend`. No result depends on the choice.
    #[must_use]
    pub fn with_backend(mut self, backend: Backend) -> Self {
        self.context.backend = backend;
        self
    }

    /// Lets an operation use at most `limit` threads, whatever `QUADRICA_THREADS` says. With
    /// neither, it may use one for each core. No result depends on the number.
    #[must_use]
    pub fn with_threads(mut self, limit: NonZeroUsize) -> Self {
        self.context.threads.limit = Some(limit);
        self
    }

    /// Makes each attempt of GeMSS, Gui and DualModeMS take one path, whatever its polynomial is.
    /// Signing then reveals only the number of attempts, and not how many roots each had, but takes
    /// up to six times as long. The signatures verify as any other, though they may differ from the
    /// known answers. The other families sign that way in any case.
    #[must_use]
    pub fn with_oblivious_signing(mut self) -> Self {
        self.context.oblivious = true;
        self
    }

    /// Has long operations, such as making a key or signing with DualModeMS, call
    /// `report(done, total)` as `done` rises from zero to `total`. The calls of one operation come
    /// from any thread, but one at a time. Keys made from this value inherit `report`.
    #[must_use]
    pub fn with_progress(mut self, report: impl Fn(u64, u64) + Send + Sync + 'static) -> Self {
        self.context.threads.observer = Some(Arc::new(report));
        self
    }
}

/// Facts about the set.
impl Scheme {
    /// The canonical name, such as `gemss128`.
    pub fn name(&self) -> &str {
        &self.set.name
    }

    /// The name of the scheme that this is a set of, such as `GeMSS`.
    pub fn family(&self) -> &'static str {
        self.set.params.family()
    }

    /// The size of a public key in bytes.
    pub fn public_key_len(&self) -> usize {
        self.sizes.public_key
    }

    /// The size of a secret key in bytes.
    pub fn secret_key_len(&self) -> usize {
        self.sizes.secret_key
    }

    /// The size of a signature in bytes.
    pub fn signature_len(&self) -> usize {
        self.sizes.signature
    }

    /// The set's claim and the best attack on it.
    pub fn security(&self) -> &Security {
        &self.set.security
    }

    /// Whether a secret key is enough to [compute](SecretKey::public_key) its public key.
    #[doc(hidden)]
    pub fn secret_key_gives_public_key(&self) -> bool {
        self.set.params.uncompressed().is_none()
    }

    /// Whether a signature takes milliseconds or more.
    #[doc(hidden)]
    pub fn signs_slowly(&self) -> bool {
        self.set.params.grain().signatures == 1
    }

    /// The back end in use.
    pub fn backend(&self) -> Backend {
        self.context.backend
    }
}

/// Making keys. For an insecure set, each of these needs [`allow_insecure`](Self::allow_insecure).
impl Scheme {
    /// Makes a key pair from the operating system's randomness.
    #[cfg(feature = "getrandom")]
    pub fn generate(&self) -> Result<(SecretKey, PublicKey)> {
        // This stream cannot be stuck, and at most one key in 256 is unusable.
        loop {
            match self.generate_pair(|| Seeded::from_os(self.name())) {
                Err(Error::UnusableKey) => {}
                pair => return pair,
            }
        }
    }

    /// Makes a key pair from `rng`, with one `try_fill_bytes` for each `randombytes` call of the
    /// scheme's specification.
    pub fn generate_with_rng<R: TryCryptoRng + ?Sized>(
        &self,
        rng: &mut R,
    ) -> Result<(SecretKey, PublicKey)> {
        self.generate_pair(|| Ok(Borrowed(rng)))
    }

    /// Makes the key pair that `seed` stands for, on any machine and in any version. The generator
    /// is the stream SHAKE256("quadrica seed v1" ‖ 0x00 ‖ [name](Self::name) ‖ 0x00 ‖ seed).
    pub fn generate_from_seed(&self, seed: &[u8; 32]) -> Result<(SecretKey, PublicKey)> {
        self.generate_pair(|| Ok(Seeded::new(self.name(), seed)))
    }

    /// Like [`generate_with_rng`](Self::generate_with_rng), into buffers of exactly the keys'
    /// sizes. After a failure they hold no part of a key.
    pub fn generate_into<R: TryCryptoRng + ?Sized>(
        &self,
        public_key: &mut [u8],
        secret_key: &mut [u8],
        rng: &mut R,
    ) -> Result<()> {
        self.check_key_buffers(public_key, secret_key)?;
        public_key.fill(0);
        secret_key.fill(0);
        self.generate_into_zeroed(public_key, secret_key, rng)
    }

    /// For the C interface, which has had to zero the buffers already. They are zero after an error.
    #[doc(hidden)]
    pub fn generate_into_zeroed<R: TryCryptoRng + ?Sized>(
        &self,
        public_key: &mut [u8],
        secret_key: &mut [u8],
        rng: &mut R,
    ) -> Result<()> {
        self.check_key_buffers(public_key, secret_key)?;
        let random = &mut Borrowed(rng);
        let params = &self.set.params;
        try_secretly_to(params.generating_stack(), || {
            params.generate(public_key, secret_key, random, &self.context)
        })
        .inspect_err(|_| {
            public_key.zeroize();
            secret_key.zeroize();
        })
    }

    fn check_key_buffers(&self, public_key: &[u8], secret_key: &[u8]) -> Result<()> {
        self.check_allowed()?;
        check_buffer(public_key, self.public_key_len())?;
        check_buffer(secret_key, self.secret_key_len())
    }

    /// The generator is made inside the guard, and the keys outside: their padding would otherwise
    /// carry bytes of its stack.
    fn generate_pair<R: Random>(
        &self,
        random: impl FnOnce() -> Result<R>,
    ) -> Result<(SecretKey, PublicKey)> {
        self.check_allowed()?;
        let mut public_key = Scratch::zeros(self.public_key_len());
        let mut secret_key = Scratch::zeros(self.secret_key_len());
        let Self { set, context, .. } = self;
        try_secretly_to(set.params.generating_stack(), || {
            set.params.generate(&mut public_key, &mut secret_key, &mut random()?, context)
        })?;
        Ok((SecretKey::new(self, secret_key), PublicKey::new(self, public_key)))
    }

    fn check_allowed(&self) -> Result<()> {
        self.security().check_allowed(self.name(), self.insecure_allowed)
    }
}

/// One-off operations on keys in the specification's encoding. They keep nothing.
impl Scheme {
    /// Checks the key as [`SecretKey::from_bytes`] does, and signs with the operating system's
    /// randomness. The check can cost far more than the signature, so load a key that is used again.
    #[cfg(feature = "getrandom")]
    pub fn sign<'m>(&self, secret_key: &[u8], message: impl Into<Message<'m>>) -> Result<Vec<u8>> {
        self.validate_secret_key(secret_key)?;
        self.sign_unchecked(secret_key, message.into(), || Hedged::from_os(self.name()))
    }

    /// As [`sign`](Self::sign), with randomness from `rng`.
    pub fn sign_with_rng<'m, R: TryCryptoRng + ?Sized>(
        &self,
        secret_key: &[u8],
        message: impl Into<Message<'m>>,
        rng: &mut R,
    ) -> Result<Vec<u8>> {
        self.validate_secret_key(secret_key)?;
        self.sign_unchecked(secret_key, message.into(), || Ok(Borrowed(rng)))
    }

    /// Signs with a key of which only the form is checked.
    pub(crate) fn sign_unchecked<R: Random>(
        &self,
        key: &[u8],
        message: Message<'_>,
        random: impl FnOnce() -> Result<R>,
    ) -> Result<Vec<u8>> {
        let random = || self.set.check_secret_key(key).and_then(|()| random());
        self.make_signature(KeyView::unprepared(key), message, random, &self.context)
    }

    /// Every signature is made here. The generator is made inside the guard.
    pub(super) fn make_signature<R: Random>(
        &self,
        key: KeyView<'_, AnyPrepared>,
        message: Message<'_>,
        random: impl FnOnce() -> Result<R>,
        context: &Context,
    ) -> Result<Vec<u8>> {
        let params = &self.set.params;
        let mut signature = vec![0; self.signature_len()];
        try_secretly_to(params.signing_stack(), || {
            params.sign(&mut signature, key, message, &mut random()?, context)
        })
        .inspect_err(|_| signature.zeroize())?;
        Ok(signature)
    }

    /// Checks a signature. A bad one of any length is [`Error::InvalidSignature`].
    pub fn verify<'m>(
        &self,
        public_key: &[u8],
        message: impl Into<Message<'m>>,
        signature: &[u8],
    ) -> Result<()> {
        self.set.check_public_key(public_key)?;
        self.verify_checked(KeyView::unprepared(public_key), message.into(), signature)
    }

    /// Verifies with a key that has passed its check.
    pub(super) fn verify_checked(
        &self,
        key: KeyView<'_, AnyPrepared>,
        message: Message<'_>,
        signature: &[u8],
    ) -> Result<()> {
        if signature.len() != self.signature_len() {
            return Err(Error::InvalidSignature);
        }
        self.set.params.verify(key, message, signature, &self.context)
    }

    /// Every secret key that was not made here passes this.
    pub(crate) fn validate_secret_key(&self, key: &[u8]) -> Result<()> {
        try_secretly(|| self.set.validate_secret_key(key, &self.context))
    }
}

fn check_buffer(buffer: &[u8], expected: usize) -> Result<()> {
    if buffer.len() != expected {
        return Err(Error::BufferLength { expected, found: buffer.len() });
    }
    Ok(())
}

impl FromStr for Scheme {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        Self::by_name(name)
    }
}

impl PartialEq for Scheme {
    fn eq(&self, other: &Self) -> bool {
        self.name() == other.name()
    }
}

impl Eq for Scheme {}

/// The name. With `{:#}`, the scheme's version follows where there are several, as in
/// `uov-ip (UOV round 3)`.
impl fmt::Display for Scheme {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&*self.set, f)
    }
}

impl fmt::Debug for Scheme {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{self} on {}", self.backend())
    }
}
