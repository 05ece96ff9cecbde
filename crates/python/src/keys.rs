//! Key pairs, for signatures and for key encapsulation.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};

use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyTuple};
use quadrica::algebra::interrupt::checkpoint;
use quadrica::key_file::{Key, KeyFile, KeyFileError, TextSignature};
use quadrica::{
    AnyScheme, Error, KemPublicKey, KemSecretKey, PreparedPublicKey, PreparedSecretKey,
};

use crate::bytes::{self, Bytes, Message, Text};
use crate::error::{InvalidSignature, Result, value_error, warn_if_insecure};
use crate::long;
use crate::scheme::Scheme;

/// A key's prepared form, which is made once the key is seen to be used more than once.
struct Lazy<P> {
    was_used: AtomicBool,
    prepared: OnceLock<P>,
}

impl<P> Lazy<P> {
    fn new() -> Arc<Self> {
        Arc::new(Self { was_used: AtomicBool::new(false), prepared: OnceLock::new() })
    }

    fn is_first_use(&self) -> bool {
        !self.was_used.swap(true, Ordering::Relaxed)
    }

    /// Two threads may both prepare. A lock could be left held in the child of a `fork`.
    fn get(&self, prepare: impl FnOnce() -> quadrica::Result<P>) -> quadrica::Result<&P> {
        match self.prepared.get() {
            Some(prepared) => Ok(prepared),
            None => prepare().map(|prepared| self.prepared.get_or_init(|| prepared)),
        }
    }
}

impl Lazy<PreparedSecretKey> {
    fn of(&self, key: Key) -> quadrica::Result<&PreparedSecretKey> {
        self.get(|| quadrica::SecretKey::try_from(key)?.prepare())
    }
}

impl Lazy<PreparedPublicKey> {
    fn of(&self, key: Key) -> quadrica::Result<&PreparedPublicKey> {
        self.get(|| quadrica::PublicKey::try_from(key)?.prepare())
    }
}

/// How many items of a batch are done between two chances to stop.
fn piece_len(scheme: &Scheme) -> usize {
    if scheme.signs_slowly() { 64 } else { 2048 }
}

/// The secret half of a key pair. Threads can share it.
#[pyclass(frozen, module = "quadrica")]
pub(crate) struct SecretKey {
    /// The set that the key belongs to.
    #[pyo3(get)]
    scheme: Py<Scheme>,
    pub(crate) key: Key,
    public: OnceLock<Py<PublicKey>>,
    signer: Arc<Lazy<PreparedSecretKey>>,
}

impl SecretKey {
    pub(crate) fn new(scheme: &Bound<'_, Scheme>, key: Key) -> Self {
        Self { scheme: scheme.clone().unbind(), key, public: OnceLock::new(), signer: Lazy::new() }
    }

    pub(crate) fn with_public_key(
        scheme: &Bound<'_, Scheme>,
        key: Key,
        public: Key,
    ) -> Result<Self> {
        let public = Py::new(scheme.py(), PublicKey::new(scheme, public))?;
        Ok(Self { public: public.into(), ..Self::new(scheme, key) })
    }
}

#[pymethods]
impl SecretKey {
    /// The other half of the pair.
    fn public_key(&self, py: Python<'_>) -> Result<&Py<PublicKey>> {
        if let Some(public) = self.public.get() {
            return Ok(public);
        }
        let key = self.key.clone();
        let key = long::run(py, self.scheme.get().is_slow(), move || key.public_key())?;
        let public = Py::new(py, PublicKey::new(self.scheme.bind(py), key))?;
        Ok(self.public.get_or_init(|| public))
    }

    /// Signs a bytes-like object, or the rest of a binary file.
    fn sign(&self, py: Python<'_>, message: Message) -> Result<Vec<u8>> {
        let scheme = self.scheme.get();
        warn_if_insecure(py, &scheme.set)?;
        let key = self.key.clone();
        let signer = self.signer.clone();
        long::run(py, scheme.signs_slowly() || message.is_long(), move || match key {
            Key::Secret(key) if signer.is_first_use() => key.sign(message.source()),
            key => signer.of(key)?.sign(message.source()),
        })
    }

    /// Signs each message, on several threads if there is work enough.
    fn sign_batch(&self, py: Python<'_>, messages: &Bound<'_, PyAny>) -> Result<Vec<Vec<u8>>> {
        let scheme = self.scheme.get();
        warn_if_insecure(py, &scheme.set)?;
        let messages = collect(messages, |message| message.extract::<Bytes>())?;
        let piece_len = piece_len(scheme);
        let is_long = scheme.is_slow() || messages.len() > piece_len || bytes::is_long(&messages);
        let key = self.key.clone();
        let signer = self.signer.clone();
        long::run(py, is_long, move || {
            let signer = signer.of(key)?;
            let mut signatures = Vec::new();
            for piece in messages.chunks(piece_len) {
                checkpoint();
                signatures.extend(signer.sign_batch(piece)?);
            }
            Ok::<_, Error>(signatures)
        })
    }

    /// The shared secret in a ciphertext. An altered one gives an unrelated secret, not an error.
    fn decapsulate<'py>(&self, py: Python<'py>, ciphertext: Bytes) -> Result<Bound<'py, PyBytes>> {
        let key = KemSecretKey::try_from(self.key.clone())?;
        warn_if_insecure(py, &self.scheme.get().set)?;
        Ok(PyBytes::new(py, &py.detach(|| key.decapsulate(&ciphertext))?))
    }

    /// The key in the specification's encoding.
    fn to_bytes(&self) -> &[u8] {
        self.key.as_bytes()
    }

    /// The text of a key file. With the layout "oqs-provider" or "bouncy-castle", PKCS#8.
    ///
    /// It is encrypted only if there is a passphrase.
    #[pyo3(signature = (layout=None, *, passphrase=None))]
    fn to_pem(
        &self,
        py: Python<'_>,
        layout: Option<&str>,
        passphrase: Option<Text>,
    ) -> Result<String> {
        py.detach(|| match (layout, passphrase) {
            (_, None) => to_pem(&self.key, layout),
            (None, Some(Text(passphrase))) => Ok(self.key.to_encrypted_pem(&*passphrase)?),
            (Some(layout), Some(Text(passphrase))) => {
                Ok(self.key.to_encrypted_standard_pem(layout.parse()?, &*passphrase)?)
            }
        })
    }

    /// The key as PKCS#8, in the layout "oqs-provider" or "bouncy-castle".
    #[pyo3(signature = (layout, *, passphrase=None))]
    fn to_der<'py>(
        &self,
        py: Python<'py>,
        layout: &str,
        passphrase: Option<Text>,
    ) -> Result<Bound<'py, PyBytes>> {
        let der = py.detach(|| match passphrase {
            Some(Text(passphrase)) => {
                self.key.to_encrypted_der(layout.parse()?, &*passphrase).map(Into::into)
            }
            None => self.key.to_der(layout.parse()?),
        })?;
        Ok(PyBytes::new(py, &der))
    }

    fn __repr__(&self) -> String {
        format!("<quadrica.SecretKey of {}>", self.key.scheme())
    }

    /// The state is the public key, if that could not be computed again.
    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        let is_needed =
            self.scheme.get().signing().is_ok_and(|set| !set.secret_key_gives_public_key());
        let load = self.scheme.bind(py).getattr("secret_key")?;
        (load, (self.key.as_bytes(),), self.public.get().filter(|_| is_needed)).into_pyobject(py)
    }

    fn __setstate__(&self, public: Py<PublicKey>) {
        self.public.get_or_init(|| public);
    }
}

/// The public half of a key pair. Threads can share it.
#[pyclass(frozen, module = "quadrica")]
pub(crate) struct PublicKey {
    /// The set that the key belongs to.
    #[pyo3(get)]
    scheme: Py<Scheme>,
    pub(crate) key: Key,
    verifier: Arc<Lazy<PreparedPublicKey>>,
}

impl PublicKey {
    pub(crate) fn new(scheme: &Bound<'_, Scheme>, key: Key) -> Self {
        Self { scheme: scheme.clone().unbind(), key, verifier: Lazy::new() }
    }

    /// The bare bytes of a signature, which may be text that names this key.
    fn bare(&self, Text(signature): Text) -> Result<Vec<u8>> {
        let len = self.scheme.get().signing()?.signature_len();
        if let Key::Public(key) = &self.key
            && signature.len() != len
            && let Ok(text) = TextSignature::from_pem(&*signature)
        {
            let invalid = |error| InvalidSignature::new_err(format!("invalid signature: {error}"));
            return Ok(text.bytes_for(key).map_err(invalid)?.to_vec());
        }
        if let Some(form) = quadrica::saved_as(&signature, len) {
            let message = format!("the signature is {form} text, and must be the {len} bare bytes");
            return Err(InvalidSignature::new_err(message).into());
        }
        Ok(signature.to_vec())
    }
}

#[pymethods]
impl PublicKey {
    /// Raises InvalidSignature unless the signature holds. The message may be a binary file, and the
    /// signature the text that `quadrica sign --armor` wrote.
    fn verify(&self, py: Python<'_>, signature: Text, message: Message) -> Result<()> {
        warn_if_insecure(py, &self.scheme.get().set)?;
        let signature = self.bare(signature)?;
        let key = self.key.clone();
        let verifier = self.verifier.clone();
        long::run(py, message.is_long(), move || match key {
            Key::Public(key) if verifier.is_first_use() => key.verify(message.source(), &signature),
            key => verifier.of(key)?.verify(message.source(), &signature),
        })
    }

    /// Checks the signature of each message, on several threads if there is work enough. There must be
    /// as many of one as of the other. Without messages, it takes pairs (signature, message).
    ///
    /// Unless all hold it raises InvalidSignature, whose attribute `invalid` lists the bad indices.
    #[pyo3(signature = (signatures, messages=None))]
    fn verify_batch(
        &self,
        py: Python<'_>,
        signatures: &Bound<'_, PyAny>,
        messages: Option<&Bound<'_, PyAny>>,
    ) -> Result<()> {
        let scheme = self.scheme.get();
        warn_if_insecure(py, &scheme.set)?;
        // No signature is empty, so one that is refused here is listed with the invalid.
        let bare = |(message, signature)| (message, self.bare(signature).unwrap_or_default());
        let signed: Vec<_> = signed_messages(signatures, messages)?.into_iter().map(bare).collect();
        let count = signed.len();
        let piece_len = piece_len(scheme);
        let has_long_messages = bytes::is_long(signed.iter().map(|(message, _)| message));
        let is_long = scheme.is_slow() || count > piece_len || has_long_messages;
        let key = self.key.clone();
        let verifier = self.verifier.clone();
        let verdicts = long::run(py, is_long, move || {
            let verifier = verifier.of(key)?;
            let mut verdicts = Vec::new();
            for piece in signed.chunks(piece_len) {
                checkpoint();
                verdicts.extend_from_slice(verifier.verify_batch(piece)?.each());
            }
            Ok::<_, Error>(verdicts)
        })?;
        let invalid: Vec<_> = (0..count).filter(|&i| !verdicts[i]).collect();
        if invalid.is_empty() {
            return Ok(());
        }
        let message = format!("{} of {count} signatures are not valid", invalid.len());
        let error = InvalidSignature::new_err(message);
        error.value(py).setattr("invalid", invalid)?;
        Err(error.into())
    }

    /// A new shared secret and the ciphertext that carries it, as (secret, ciphertext).
    fn encapsulate<'py>(&self, py: Python<'py>) -> Result<(Bound<'py, PyBytes>, Vec<u8>)> {
        let key = KemPublicKey::try_from(self.key.clone())?;
        warn_if_insecure(py, &self.scheme.get().set)?;
        let (ciphertext, secret) = py.detach(|| key.encapsulate())?;
        Ok((PyBytes::new(py, &secret), ciphertext))
    }

    /// The SHA-256 of the key's bytes.
    fn fingerprint(&self, py: Python<'_>) -> Result<[u8; 32]> {
        Ok(py.detach(|| self.key.fingerprint())?)
    }

    /// The key in the specification's encoding.
    fn to_bytes(&self) -> &[u8] {
        self.key.as_bytes()
    }

    /// The text of a key file. With the layout "oqs-provider" or "bouncy-castle", SubjectPublicKeyInfo.
    #[pyo3(signature = (layout=None))]
    fn to_pem(&self, py: Python<'_>, layout: Option<&str>) -> Result<String> {
        py.detach(|| to_pem(&self.key, layout))
    }

    /// The key as SubjectPublicKeyInfo, in the layout "oqs-provider" or "bouncy-castle".
    fn to_der<'py>(&self, py: Python<'py>, layout: &str) -> Result<Bound<'py, PyBytes>> {
        Ok(PyBytes::new(py, &py.detach(|| self.key.to_der(layout.parse()?))?))
    }

    fn __eq__(&self, other: &Self) -> bool {
        self.scheme.get().set == other.scheme.get().set && self.to_bytes() == other.to_bytes()
    }

    fn __hash__(&self, py: Python<'_>) -> PyResult<isize> {
        PyBytes::new(py, self.to_bytes()).hash()
    }

    fn __repr__(&self) -> String {
        format!("<quadrica.PublicKey of {}>", self.key.scheme())
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyAny>, (&[u8],))> {
        Ok((self.scheme.bind(py).getattr("public_key")?, (self.key.as_bytes(),)))
    }
}

/// An endless iterator that is written in C would never let Ctrl-C in by itself.
fn collect<'py, T>(
    items: &Bound<'py, PyAny>,
    convert: impl Fn(Bound<'py, PyAny>) -> PyResult<T>,
) -> PyResult<Vec<T>> {
    items.try_iter()?.map(|item| items.py().check_signals().and(item).and_then(&convert)).collect()
}

/// Each message with its signature. None is left out for want of a partner.
fn signed_messages(
    signatures: &Bound<'_, PyAny>,
    messages: Option<&Bound<'_, PyAny>>,
) -> Result<Vec<(Bytes, Text)>> {
    let Some(messages) = messages else {
        // A `zip` would stop quietly at the end of the shorter list. Its state is its `strict`.
        if signatures.is_exact_instance(&signatures.py().import("builtins")?.getattr("zip")?) {
            signatures.call_method1("__setstate__", (true,))?;
        }
        return Ok(collect(signatures, |pair| {
            let [signature, message] = pair.extract::<[Bound<'_, PyAny>; 2]>()?;
            Ok((message.extract()?, signature.extract()?))
        })?);
    };
    let signatures = collect(signatures, |signature| signature.extract::<Text>())?;
    let messages = collect(messages, |message| message.extract::<Bytes>())?;
    if signatures.len() != messages.len() {
        let message = format!("{} signatures for {} messages", signatures.len(), messages.len());
        return Err(value_error(message));
    }
    Ok(messages.into_iter().zip(signatures).collect())
}

fn to_pem(key: &Key, layout: Option<&str>) -> Result<String> {
    let text = match layout {
        Some(layout) => key.to_standard_pem(layout.parse()?)?,
        None => key.to_pem(),
    };
    Ok(text.as_str().to_owned())
}

/// Opens the contents of a key file: quadrica's own, or PKCS#8 as PEM or DER.
///
/// With the name of a scheme, the key must be of that one. That settles a file that fits two.
/// An encrypted file needs its passphrase.
#[pyfunction]
#[pyo3(signature = (data, *, scheme=None, passphrase=None))]
pub(crate) fn load_secret_key(
    py: Python<'_>,
    data: Text,
    scheme: Option<&str>,
    passphrase: Option<Text>,
) -> Result<SecretKey> {
    load(py, data, scheme, passphrase, "secret").map(|(scheme, key)| SecretKey::new(&scheme, key))
}

/// Opens the contents of a key file: quadrica's own, or SubjectPublicKeyInfo as PEM or DER.
///
/// With the name of a scheme, the key must be of that one. That settles a file that fits two.
#[pyfunction]
#[pyo3(signature = (data, *, scheme=None))]
pub(crate) fn load_public_key(
    py: Python<'_>,
    data: Text,
    scheme: Option<&str>,
) -> Result<PublicKey> {
    load(py, data, scheme, None, "public").map(|(scheme, key)| PublicKey::new(&scheme, key))
}

fn load<'py>(
    py: Python<'py>,
    Text(data): Text,
    scheme: Option<&str>,
    passphrase: Option<Text>,
    needed: &'static str,
) -> Result<(Bound<'py, Scheme>, Key)> {
    const LARGE_FILE: usize = 1 << 20;
    let scheme = scheme.map(AnyScheme::by_name).transpose()?;
    let key = long::run(py, data.len() > LARGE_FILE || passphrase.is_some(), move || {
        let mut file = KeyFile::from_bytes(&*data)?;
        if let Some(scheme) = &scheme {
            file = file.of_scheme(scheme);
        }
        match passphrase {
            Some(Text(passphrase)) => file.decrypt(&*passphrase),
            None if file.is_encrypted() && needed == "public" => {
                Err(KeyFileError::WrongKind { found: "secret", needed }.into())
            }
            None => file.open(),
        }
    })?;
    let found = if key.is_secret() { "secret" } else { "public" };
    if found != needed {
        return Err(Error::from(KeyFileError::WrongKind { found, needed }).into());
    }
    Ok((Bound::new(py, Scheme::from(key.scheme()))?, key))
}
