//! Stream ciphers chosen at run time.

use alloc::boxed::Box;
use alloc::sync::Arc;
use alloc::vec::Vec;
use core::fmt;

use cipher::{InOutBuf, StreamCipher, StreamCipherError};
use quadrica_algebra::Lazy;
use quadrica_simd::Backend;

use crate::base::guard::{secretly, try_secretly};
use crate::base::{Attack, Error, Result, Security};
use crate::catalogue::{self, Kind};
use crate::schemes::quad::{self, BLOCK_LEN, Set, State, Systems};

/// One parameter set of a stream cipher, with the back end that runs it.
///
/// The first keystream expands the set's public constants, and later ones and clones share them.
#[derive(Clone)]
pub struct Cipher {
    set: &'static Set,
    backend: Backend,
    vartime: bool,
    systems: Arc<Lazy<Systems>>,
}

impl Cipher {
    /// Every set. Fails only if `QUADRICA_BACKEND` names a back end that cannot run here.
    pub fn all() -> Result<Vec<Self>> {
        let backend = Backend::from_env()?;
        Ok(quad::sets::NAMED.iter().map(|set| Self::new(set, backend)).collect())
    }

    /// The set of this name, in any letter case, on the back end that `QUADRICA_BACKEND` names or
    /// else the best one.
    pub fn by_name(name: &str) -> Result<Self> {
        let name = &catalogue::resolve(name)?;
        let found = Self::all()?.into_iter().find(|set| set.name() == name);
        found.ok_or_else(|| catalogue::not_found(name, Kind::Cipher))
    }

    pub(crate) fn new(set: &'static Set, backend: Backend) -> Self {
        Self { set, backend, vartime: false, systems: Arc::default() }
    }

    /// Runs this set on `backend`. No result depends on the choice.
    #[must_use]
    pub fn with_backend(self, backend: Backend) -> Self {
        Self { backend, systems: Arc::default(), ..self }
    }

    /// Takes the fastest method, even if **its time and addresses reveal the secret state**. The
    /// bytes are the same.
    #[must_use]
    pub fn vartime(self) -> Self {
        Self { vartime: true, ..self }
    }

    /// The canonical name, such as `quad-2-160`.
    pub fn name(&self) -> &str {
        self.set.name
    }

    /// The name of the cipher that this is a set of.
    pub fn family(&self) -> &'static str {
        "QUAD"
    }

    /// The sizes that a key can have in bytes, ascending.
    pub fn key_lens(&self) -> &[usize] {
        &quad::KEY_LENS
    }

    /// The size of an IV in bytes.
    pub fn iv_len(&self) -> usize {
        quad::IV_LEN
    }

    /// The most bytes that one key and IV give.
    pub fn max_len(&self) -> u64 {
        quad::MAX_LEN
    }

    /// The set's claim and the best attack on it.
    pub fn security(&self) -> &Security {
        &self.set.security
    }

    /// The back end in use.
    pub fn backend(&self) -> Backend {
        self.backend
    }

    /// The keystream of `key` and `iv`. A key must never be used twice with one IV.
    pub fn keystream(&self, key: &[u8], iv: &[u8]) -> Result<Keystream> {
        let state =
            try_secretly(|| State::new(self.systems(), key, iv, self.vartime).map(Box::new))?;
        Ok(Keystream { cipher: self.clone(), state, position: 0 })
    }

    pub(crate) fn parameters(&self) -> [(&'static str, usize); 3] {
        self.set.parameters(self.backend())
    }

    pub(crate) fn attacks(&self) -> &'static [Attack] {
        self.set.attacks
    }

    pub(crate) fn systems(&self) -> &Systems {
        self.systems.get_or_init(|| self.set.systems(self.backend))
    }
}

impl fmt::Display for Cipher {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl fmt::Debug for Cipher {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{self} on {}", self.backend)
    }
}

/// The keystream of one key and IV, wiped on drop. It implements [`StreamCipher`], whose methods
/// without `try_` panic past the limit.
pub struct Keystream {
    cipher: Cipher,
    /// On the heap, so that a move leaves no copy.
    state: Box<State>,
    position: u64,
}

impl Keystream {
    /// The bytes that are left before the [limit](Cipher::max_len).
    pub fn remaining(&self) -> u64 {
        self.cipher.max_len().saturating_sub(self.position)
    }

    /// Refuses `len` more bytes if they would pass the limit.
    pub fn check_len(&self, len: u64) -> Result<()> {
        if len > self.remaining() {
            return Err(Error::KeystreamLimit { limit: self.cipher.max_len() });
        }
        Ok(())
    }

    /// Adds the next bytes to `data`, which encrypts or decrypts it. Past the limit, nothing changes.
    pub fn apply(&mut self, data: &mut [u8]) -> Result<()> {
        self.check_len(data.len() as u64).map(|()| self.unchecked_apply_keystream(data))
    }
}

impl StreamCipher for Keystream {
    fn check_remaining(&self, len: usize) -> Result<(), StreamCipherError> {
        self.check_len(len as u64).map_err(|_| StreamCipherError)
    }

    fn unchecked_apply_keystream_inout(&mut self, mut data: InOutBuf<'_, '_, u8>) {
        let unused = self.position.next_multiple_of(BLOCK_LEN as u64) - self.position;
        self.position += data.len() as u64;
        let mut done = 0;
        // Says whether more is needed.
        let mut add = |output: &[u8]| {
            let len = output.len().min(data.len() - done);
            let (_, rest) = data.reborrow().split_at(done);
            rest.split_at(len).0.xor_in2out(&output[..len]);
            done += len;
            done < data.len()
        };
        secretly(|| {
            if add(&self.state.output()[BLOCK_LEN - unused as usize..]) {
                self.state.clock(self.cipher.systems(), add);
            }
        });
    }

    fn unchecked_write_keystream(&mut self, bytes: &mut [u8]) {
        bytes.fill(0);
        self.unchecked_apply_keystream(bytes);
    }
}

impl fmt::Debug for Keystream {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Keystream").field("cipher", &self.cipher).finish_non_exhaustive()
    }
}
