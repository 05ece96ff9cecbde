//! Messages that come a piece at a time, from the caller's callback.

use std::ffi::{c_char, c_int, c_void};
use std::io::{self, Read};

use quadrica::{Message, PreparedPublicKey, PreparedSecretKey};

use crate::UNKNOWN_LENGTH;
use crate::code::{Code, Result, guard};
use crate::pointers::{self, Output, input};
use crate::random::{Generator, RandomFn};

/// Writes the next bytes of a message to `out`, at most `room` of them, sets `*len` to their number
/// and returns 0; or fails with any other value. No bytes mean the end. It is called on the caller's
/// thread, and must return normally.
pub(crate) type ReadFn = Option<
    unsafe extern "C" fn(context: *mut c_void, out: *mut u8, room: usize, len: *mut usize) -> c_int,
>;

struct Reader {
    callback: unsafe extern "C" fn(*mut c_void, *mut u8, usize, *mut usize) -> c_int,
    context: *mut c_void,
}

impl Read for Reader {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        // A callback that does not set it must not look like the end.
        let mut len = usize::MAX;
        // SAFETY: `message` was promised that the callback can fill a buffer, and this one is live.
        let code =
            unsafe { (self.callback)(self.context, buffer.as_mut_ptr(), buffer.len(), &mut len) };
        if code == 0 && len <= buffer.len() { Ok(len) } else { Err(io::ErrorKind::Other.into()) }
    }
}

/// # Safety
/// `callback`, if there is one, can be called with `context` while the message lives.
unsafe fn message(callback: ReadFn, context: *mut c_void, len: u64) -> Result<Message<'static>> {
    let reader = Reader { callback: callback.ok_or(Code::InvalidArgument)?, context };
    Ok(match len {
        UNKNOWN_LENGTH => Message::from_reader(reader),
        _ => Message::from_reader_with_len(reader, len),
    })
}

/// As quadrica_sign, for a message that `read` gives in pieces, in constant memory. `message_len` is
/// its length or QUADRICA_UNKNOWN_LENGTH. A failure of `read`, or another length, is
/// QUADRICA_MESSAGE_READ.
#[unsafe(no_mangle)]
unsafe extern "C" fn quadrica_sign_stream(
    scheme: *const c_char,
    signature: *mut u8,
    signature_len: usize,
    read: ReadFn,
    read_context: *mut c_void,
    message_len: u64,
    secret_key: *const u8,
    secret_key_len: usize,
    random: RandomFn,
    random_context: *mut c_void,
) -> c_int {
    guard(|| {
        // SAFETY: by the contract.
        let (scheme, key) =
            unsafe { (pointers::scheme(scheme)?, input(secret_key, secret_key_len)?) };
        // SAFETY: by the contract.
        let (message, rng) = unsafe {
            (message(read, read_context, message_len)?, Generator::new(random, random_context))
        };
        let output = Output::new(signature, signature_len, scheme.signature_len())?;
        let signature = match rng {
            Some(mut rng) => scheme.sign_with_rng(key, message, &mut rng)?,
            None => scheme.sign(key, message)?,
        };
        // SAFETY: by the contract; the inputs are not used again.
        unsafe { output.write(signature.as_slice()) };
        Ok(())
    })
}

/// As quadrica_verify, for a message that is given as to quadrica_sign_stream. A signature that is
/// plainly bad is refused before the message has been read.
#[unsafe(no_mangle)]
unsafe extern "C" fn quadrica_verify_stream(
    scheme: *const c_char,
    signature: *const u8,
    signature_len: usize,
    read: ReadFn,
    read_context: *mut c_void,
    message_len: u64,
    public_key: *const u8,
    public_key_len: usize,
) -> c_int {
    guard(|| {
        // SAFETY: by the contract.
        let (scheme, key) =
            unsafe { (pointers::scheme(scheme)?, input(public_key, public_key_len)?) };
        // SAFETY: by the contract.
        let (message, signature) = unsafe {
            (message(read, read_context, message_len)?, input(signature, signature_len)?)
        };
        Ok(scheme.verify(key, message, signature)?)
    })
}

/// As quadrica_sign_stream, with a signer.
#[unsafe(no_mangle)]
unsafe extern "C" fn quadrica_signer_sign_stream(
    signer: Option<&PreparedSecretKey>,
    signature: *mut u8,
    signature_len: usize,
    read: ReadFn,
    read_context: *mut c_void,
    message_len: u64,
    random: RandomFn,
    random_context: *mut c_void,
) -> c_int {
    guard(|| {
        let signer = signer.ok_or(Code::InvalidArgument)?;
        // SAFETY: by the contract.
        let (message, rng) = unsafe {
            (message(read, read_context, message_len)?, Generator::new(random, random_context))
        };
        let output = Output::new(signature, signature_len, signer.scheme().signature_len())?;
        let signature = match rng {
            Some(mut rng) => signer.sign_with_rng(message, &mut rng)?,
            None => signer.sign(message)?,
        };
        // SAFETY: by the contract.
        unsafe { output.write(signature.as_slice()) };
        Ok(())
    })
}

/// As quadrica_verify_stream, with a verifier.
#[unsafe(no_mangle)]
unsafe extern "C" fn quadrica_verifier_verify_stream(
    verifier: Option<&PreparedPublicKey>,
    signature: *const u8,
    signature_len: usize,
    read: ReadFn,
    read_context: *mut c_void,
    message_len: u64,
) -> c_int {
    guard(|| {
        // SAFETY: by the contract.
        let (message, signature) = unsafe {
            (message(read, read_context, message_len)?, input(signature, signature_len)?)
        };
        Ok(verifier.ok_or(Code::InvalidArgument)?.verify(message, signature)?)
    })
}
