//! Key pairs, for signatures and for key encapsulation.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};

use pyo3::prelude::*;
use pyo3::types::PyBytes;
use quadrica::key_file::{Key, KeyFileError};
use quadrica::{Error, KemPublicKey, KemSecretKey, PreparedPublicKey, PreparedSecretKey};

use crate::bytes::{Bytes, Message, Text};
use crate::error::{InvalidSignature, Result};
use crate::scheme::Scheme;

/// A key's prepared form, which is made once the key is seen to be used more than once.
struct Lazy<P> {
    was_used: AtomicBool,
    prepared: OnceLock<P>,
}

impl<P> Lazy<P> {
    fn new() -> Self {
        Self { was_used: AtomicBool::new(false), prepared: OnceLock::new() }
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

/// The secret half of a key pair. Threads can share it.
#[pyclass(frozen, module = "quadrica")]
pub(crate) struct SecretKey {
    /// The set that the key belongs to.
    #[pyo3(get)]
    scheme: Py<Scheme>,
    pub(crate) key: Key,
    public: OnceLock<Py<PublicKey>>,
    signer: Lazy<PreparedSecretKey>,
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

    fn signer(&self) -> quadrica::Result<&PreparedSecretKey> {
        self.signer.get(|| quadrica::SecretKey::try_from(self.key.clone())?.prepare())
    }
}

#[pymethods]
impl SecretKey {
    /// The other half of the pair.
    fn public_key(&self, py: Python<'_>) -> Result<&Py<PublicKey>> {
        if let Some(public) = self.public.get() {
            return Ok(public);
        }
        let key = py.detach(|| self.key.public_key())?;
        let public = Py::new(py, PublicKey::new(self.scheme.bind(py), key))?;
        Ok(self.public.get_or_init(|| public))
    }

    /// Signs a bytes-like object, or the rest of a binary file.
    fn sign(&self, py: Python<'_>, message: Message) -> Result<Vec<u8>> {
        Ok(py.detach(|| match &self.key {
            Key::Secret(key) if self.signer.is_first_use() => key.sign(message.source()),
            _ => self.signer()?.sign(message.source()),
        })?)
    }

    /// Signs each message, on several threads if there is work enough.
    fn sign_batch(&self, messages: &Bound<'_, PyAny>) -> Result<Vec<Vec<u8>>> {
        let all: PyResult<Vec<Bytes>> = messages.try_iter()?.map(|item| item?.extract()).collect();
        let all = all?;
        Ok(messages.py().detach(|| self.signer()?.sign_batch(&all))?)
    }

    /// The shared secret in a ciphertext. An altered one gives an unrelated secret, not an error.
    fn decapsulate<'py>(&self, py: Python<'py>, ciphertext: Bytes) -> Result<Bound<'py, PyBytes>> {
        let key = KemSecretKey::try_from(self.key.clone())?;
        Ok(PyBytes::new(py, &py.detach(|| key.decapsulate(&ciphertext))?))
    }

    /// The key in the specification's encoding.
    fn to_bytes(&self) -> &[u8] {
        self.key.as_bytes()
    }

    /// The text of a key file, unencrypted. With the layout "oqs-provider" or "bouncy-castle", PKCS#8.
    #[pyo3(signature = (layout=None))]
    fn to_pem(&self, py: Python<'_>, layout: Option<&str>) -> Result<String> {
        py.detach(|| to_pem(&self.key, layout))
    }

    /// The key as PKCS#8, in the layout "oqs-provider" or "bouncy-castle".
    fn to_der<'py>(&self, py: Python<'py>, layout: &str) -> Result<Bound<'py, PyBytes>> {
        Ok(PyBytes::new(py, &py.detach(|| self.key.to_der(layout.parse()?))?))
    }

    fn __repr__(&self) -> String {
        format!("<quadrica.SecretKey of {}>", self.key.scheme())
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyAny>, (&[u8],))> {
        Ok((self.scheme.bind(py).getattr("secret_key")?, (self.key.as_bytes(),)))
    }
}

/// The public half of a key pair. Threads can share it.
#[pyclass(frozen, module = "quadrica")]
pub(crate) struct PublicKey {
    /// The set that the key belongs to.
    #[pyo3(get)]
    scheme: Py<Scheme>,
    pub(crate) key: Key,
    verifier: Lazy<PreparedPublicKey>,
}

impl PublicKey {
    pub(crate) fn new(scheme: &Bound<'_, Scheme>, key: Key) -> Self {
        Self { scheme: scheme.clone().unbind(), key, verifier: Lazy::new() }
    }

    fn verifier(&self) -> quadrica::Result<&PreparedPublicKey> {
        self.verifier.get(|| quadrica::PublicKey::try_from(self.key.clone())?.prepare())
    }
}

#[pymethods]
impl PublicKey {
    /// Raises InvalidSignature unless the signature holds. The message may be a binary file.
    fn verify(&self, py: Python<'_>, signature: Bytes, message: Message) -> Result<()> {
        Ok(py.detach(|| match &self.key {
            Key::Public(key) if self.verifier.is_first_use() => {
                key.verify(message.source(), &signature)
            }
            _ => self.verifier()?.verify(message.source(), &signature),
        })?)
    }

    /// Checks each pair (signature, message), on several threads if there is work enough.
    ///
    /// Unless all hold it raises InvalidSignature, whose attribute `invalid` lists the bad indices.
    fn verify_batch(&self, pairs: &Bound<'_, PyAny>) -> Result<()> {
        let (py, mut signed) = (pairs.py(), Vec::new());
        for pair in pairs.try_iter()? {
            let [signature, message] = pair?.extract::<[Bytes; 2]>()?;
            signed.push((message, signature));
        }
        let verdicts = py.detach(|| self.verifier()?.verify_batch(&signed))?;
        let invalid: Vec<_> = (0..signed.len()).filter(|&i| !verdicts.each()[i]).collect();
        if invalid.is_empty() {
            return Ok(());
        }
        let message = format!("{} of {} signatures are not valid", invalid.len(), signed.len());
        let error = InvalidSignature::new_err(message);
        error.value(py).setattr("invalid", invalid)?;
        Err(error.into())
    }

    /// A new shared secret and the ciphertext that carries it, as (secret, ciphertext).
    fn encapsulate<'py>(&self, py: Python<'py>) -> Result<(Bound<'py, PyBytes>, Vec<u8>)> {
        let key = KemPublicKey::try_from(self.key.clone())?;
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

fn to_pem(key: &Key, layout: Option<&str>) -> Result<String> {
    let text = match layout {
        Some(layout) => key.to_standard_pem(layout.parse()?)?,
        None => key.to_pem(),
    };
    Ok(text.as_str().to_owned())
}

/// Opens the contents of a key file: quadrica's own, or PKCS#8 as PEM or DER.
#[pyfunction]
pub(crate) fn load_secret_key(py: Python<'_>, data: Text) -> Result<SecretKey> {
    load(py, &data, "secret").map(|(scheme, key)| SecretKey::new(&scheme, key))
}

/// Opens the contents of a key file: quadrica's own, or SubjectPublicKeyInfo as PEM or DER.
#[pyfunction]
pub(crate) fn load_public_key(py: Python<'_>, data: Text) -> Result<PublicKey> {
    load(py, &data, "public").map(|(scheme, key)| PublicKey::new(&scheme, key))
}

fn load<'py>(
    py: Python<'py>,
    data: &Text,
    needed: &'static str,
) -> Result<(Bound<'py, Scheme>, Key)> {
    let key = py.detach(|| Key::read(&*data.0))?;
    let found = if key.is_secret() { "secret" } else { "public" };
    if found != needed {
        return Err(Error::from(KeyFileError::WrongKind { found, needed }).into());
    }
    Ok((Bound::new(py, Scheme::from(key.scheme()))?, key))
}
