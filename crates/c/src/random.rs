//! The caller's callback as a generator.

use std::ffi::{c_int, c_void};

use quadrica::rand_core::{TryCryptoRng, TryRng, utils};

/// Writes `len` random bytes to `out` and returns 0, or fails with any other value. It is called
/// once for each randombytes call of the scheme's specification, on the caller's thread, and must
/// return normally. Where it is NULL, randomness comes from the operating system.
pub(crate) type RandomFn =
    Option<unsafe extern "C" fn(context: *mut c_void, out: *mut u8, len: usize) -> c_int>;

#[derive(Debug, thiserror::Error)]
#[error("no random bytes were given")]
pub(crate) struct Failed;

pub(crate) struct Generator {
    callback: unsafe extern "C" fn(*mut c_void, *mut u8, usize) -> c_int,
    context: *mut c_void,
}

impl Generator {
    /// `None` stands for the operating system.
    ///
    /// # Safety
    /// `callback`, if there is one, can be called with `context` as `quadrica.h` describes.
    pub(crate) unsafe fn new(callback: RandomFn, context: *mut c_void) -> Option<Self> {
        Some(Self { callback: callback?, context })
    }
}

impl TryRng for Generator {
    type Error = Failed;

    fn try_next_u32(&mut self) -> Result<u32, Failed> {
        utils::next_word_via_fill(self)
    }

    fn try_next_u64(&mut self) -> Result<u64, Failed> {
        utils::next_word_via_fill(self)
    }

    fn try_fill_bytes(&mut self, bytes: &mut [u8]) -> Result<(), Failed> {
        // SAFETY: `new` was promised that the callback can fill a buffer, and this one is live.
        let code = unsafe { (self.callback)(self.context, bytes.as_mut_ptr(), bytes.len()) };
        if code == 0 { Ok(()) } else { Err(Failed) }
    }
}

impl TryCryptoRng for Generator {}
