//! The catalogue.

use std::num::NonZeroUsize;

use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyDict, PyTuple};
use quadrica::key_file::Key;
use quadrica::zeroize::Zeroizing;
use quadrica::{AnyScheme, Backend};

use crate::bytes::Bytes;
use crate::error::{Result, value_error, warn_if_insecure};
use crate::keys::{PublicKey, SecretKey};
use crate::keystream::Keystream;
use crate::long;

/// A parameter set of a signature scheme, a key encapsulation mechanism or a stream cipher.
#[pyclass(frozen, module = "quadrica")]
pub(crate) struct Scheme {
    pub(crate) set: AnyScheme,
    options: Options,
}

/// `allow_insecure`, `threads` and `oblivious`.
type Options = (bool, Option<NonZeroUsize>, bool);

impl From<AnyScheme> for Scheme {
    fn from(set: AnyScheme) -> Self {
        Self { set, options: Options::default() }
    }
}

/// The set of this name, such as "uov-ip" or "gemss:n=40,d=17,delta=4,v=4,rounds=2".
///
/// Making a key for one that is broken or below its claim needs allow_insecure. threads limits the
/// threads of an operation, and oblivious makes each attempt of an HFE signer take one path.
#[pyfunction(name = "scheme")]
#[pyo3(signature = (name, *, allow_insecure=false, threads=None, oblivious=false))]
pub(crate) fn find_scheme(
    name: &str,
    allow_insecure: bool,
    threads: Option<NonZeroUsize>,
    oblivious: bool,
) -> Result<Scheme> {
    Scheme::new(name, allow_insecure, threads, oblivious)
}

/// Every named set.
#[pyfunction]
#[pyo3(signature = (*, allow_insecure=false))]
pub(crate) fn schemes(allow_insecure: bool) -> Result<Vec<Scheme>> {
    AnyScheme::all()?
        .iter()
        .map(|set| Scheme::new(set.name(), allow_insecure, None, false))
        .collect()
}

/// The back ends that this CPU can run, the default first. QUADRICA_BACKEND forces one.
#[pyfunction]
pub(crate) fn backends() -> Vec<String> {
    Backend::available().iter().map(Backend::to_string).collect()
}

#[pymethods]
impl Scheme {
    #[new]
    #[pyo3(signature = (name, *, allow_insecure=false, threads=None, oblivious=false))]
    fn new(
        name: &str,
        allow_insecure: bool,
        threads: Option<NonZeroUsize>,
        oblivious: bool,
    ) -> Result<Self> {
        let set = match AnyScheme::by_name(name)? {
            AnyScheme::Signature(set) => {
                let set = if oblivious { set.with_oblivious_signing() } else { set };
                AnyScheme::Signature(threads.into_iter().fold(set, quadrica::Scheme::with_threads))
            }
            set => set,
        };
        let set = if allow_insecure { set.allow_insecure() } else { set };
        Ok(Self { set, options: (allow_insecure, threads, oblivious) })
    }

    /// The canonical name.
    #[getter]
    fn name(&self) -> &str {
        self.set.name()
    }

    /// The scheme that this is a set of, such as "GeMSS".
    #[getter]
    fn family(&self) -> &str {
        self.set.family()
    }

    /// "signature", "kem" or "cipher".
    #[getter]
    fn purpose(&self) -> &str {
        self.set.purpose()
    }

    /// How the set has fared against cryptanalysis, such as "below its claim".
    #[getter]
    fn status(&self) -> String {
        self.set.security().status.to_string()
    }

    /// Whether making a key needs allow_insecure.
    #[getter]
    fn insecure(&self) -> bool {
        self.set.security().status.is_insecure()
    }

    /// The level that the designers claimed, if they claimed one.
    #[getter]
    fn claimed_bits(&self) -> Option<u16> {
        self.set.security().claimed_bits
    }

    /// The best known attack, in a few words.
    #[getter]
    fn best_attack(&self) -> &str {
        self.set.security().best_attack
    }

    /// Where that attack is described.
    #[getter]
    fn source(&self) -> &str {
        self.set.security().source
    }

    /// Anything else that a user should know.
    #[getter]
    fn note(&self) -> Option<&str> {
        self.set.security().note
    }

    /// In bytes, or None if the set has no key pairs.
    #[getter]
    fn secret_key_size(&self) -> Option<usize> {
        self.set.key_pair_lens().map(|[secret, _]| secret)
    }

    /// In bytes, or None if the set has no key pairs.
    #[getter]
    fn public_key_size(&self) -> Option<usize> {
        self.set.key_pair_lens().map(|[_, public]| public)
    }

    /// In bytes, or None if the set does not sign.
    #[getter]
    fn signature_size(&self) -> Option<usize> {
        self.signing().ok().map(quadrica::Scheme::signature_len)
    }

    /// The attacks that have a figure, the cheapest first, as `quadrica estimate` gives them.
    fn attacks<'py>(&self, py: Python<'py>) -> PyResult<Vec<Bound<'py, PyDict>>> {
        let row = |attack: quadrica::Attack| {
            let row = PyDict::new(py);
            row.set_item("attack", attack.name)?;
            row.set_item("bits", attack.bits)?;
            row.set_item("evidence", attack.evidence.to_string())?;
            row.set_item("source", attack.source).map(|()| row)
        };
        self.set.attacks().into_iter().map(row).collect()
    }

    /// Known attacks that no formula of attacks() covers. They may be far cheaper.
    #[getter]
    fn uncovered_attacks(&self) -> Vec<&str> {
        self.set.uncovered_attacks().to_vec()
    }

    /// The numbers that define the set, under the names that a custom set gives them.
    #[getter]
    fn parameters<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        self.set.parameters().into_py_dict(py)
    }

    /// Makes a key pair, from a seed of 32 bytes or else from the operating system's randomness.
    #[pyo3(signature = (seed=None))]
    fn generate(this: &Bound<'_, Self>, seed: Option<Bytes>) -> Result<SecretKey> {
        let seed = seed.as_deref().map(|seed| {
            let wrong = |_| value_error(format!("a seed has 32 bytes, not {}", seed.len()));
            <&[u8; 32]>::try_from(seed).map_err(wrong)
        });
        let seed = seed.transpose()?.map(|seed| Zeroizing::new(*seed));
        let set = this.get().set.clone();
        let (secret, public) = long::run(this.py(), this.get().is_slow(), move || {
            seed.map_or_else(|| set.generate(), |seed| set.generate_from_seed(&seed))
        })?;
        SecretKey::with_public_key(this, secret, public)
    }

    /// The secret key with these bytes, in the specification's encoding.
    fn secret_key(this: &Bound<'_, Self>, data: Bytes) -> Result<SecretKey> {
        let set = this.get().set.clone();
        let load = move || Key::secret_from_bytes(&set, &data);
        let key = long::run(this.py(), this.get().is_slow(), load)?;
        Ok(SecretKey::new(this, key))
    }

    /// The public key with these bytes, in the specification's encoding.
    fn public_key(this: &Bound<'_, Self>, data: Bytes) -> Result<PublicKey> {
        let set = &this.get().set;
        Ok(PublicKey::new(this, this.py().detach(|| Key::public_from_bytes(set, &data))?))
    }

    /// The keystream of a stream cipher. A key must never be used twice with one IV.
    ///
    /// vartime allows a faster method whose timing reveals the secret state.
    #[pyo3(signature = (key, iv, *, vartime=false))]
    fn keystream(&self, py: Python<'_>, key: Bytes, iv: Bytes, vartime: bool) -> Result<Keystream> {
        let cipher = self.cipher()?.clone();
        warn_if_insecure(py, &self.set)?;
        let cipher = if vartime { cipher.vartime() } else { cipher };
        Ok(py.detach(|| cipher.keystream(&key, &iv))?.into())
    }

    fn __eq__(&self, other: &Self) -> bool {
        self.set == other.set
    }

    fn __hash__(&self, py: Python<'_>) -> PyResult<isize> {
        self.name().into_pyobject(py)?.hash()
    }

    fn __repr__(&self) -> String {
        format!("quadrica.scheme('{}')", self.set)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        let (allow_insecure, threads, oblivious) = self.options;
        let keywords = PyDict::new(py);
        keywords.set_item("allow_insecure", allow_insecure)?;
        keywords.set_item("threads", threads)?;
        keywords.set_item("oblivious", oblivious)?;
        let new = py.import("copyreg")?.getattr("__newobj_ex__")?;
        (new, (py.get_type::<Self>(), (self.name(),), keywords)).into_pyobject(py)
    }
}

impl Scheme {
    /// Whether an operation on a secret key can take long enough to need Ctrl-C.
    pub(crate) fn is_slow(&self) -> bool {
        const LARGE_KEY: usize = 1 << 20;
        let has_large_key =
            self.set.key_pair_lens().is_some_and(|lens| lens.iter().any(|&len| len > LARGE_KEY));
        has_large_key || self.signs_slowly()
    }

    pub(crate) fn signs_slowly(&self) -> bool {
        matches!(&self.set, AnyScheme::Signature(set) if set.signs_slowly())
    }

    pub(crate) fn signing(&self) -> Result<&quadrica::Scheme> {
        match &self.set {
            AnyScheme::Signature(set) => Ok(set),
            other => Err(value_error(format!("{other} is not a signature scheme"))),
        }
    }

    pub(crate) fn cipher(&self) -> Result<&quadrica::Cipher> {
        match &self.set {
            AnyScheme::Cipher(set) => Ok(set),
            other => Err(value_error(format!("{other} is not a stream cipher"))),
        }
    }
}
