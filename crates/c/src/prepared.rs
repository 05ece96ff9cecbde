//! Signers and verifiers: prepared keys behind opaque pointers, and their batches.

use std::ffi::{c_char, c_int, c_void};
use std::ptr;

use quadrica::{PreparedPublicKey, PreparedSecretKey, PublicKey, SecretKey};

use crate::OBLIVIOUS;
use crate::code::{Code, Result, guard};
use crate::pointers::{self, Bytes, Output, input, inputs};
use crate::random::{Generator, RandomFn};

/// Stores a new handle at `out`, or null after a failure.
///
/// # Safety
/// `out` is null or can be written.
unsafe fn create<T>(out: *mut *mut T, make: impl FnOnce() -> Result<T>) -> c_int {
    if out.is_null() {
        return Code::InvalidArgument as c_int;
    }
    let mut handle = ptr::null_mut();
    let code = guard(|| make().map(|key| handle = Box::into_raw(Box::new(key))));
    // SAFETY: it is not null, so it can be written.
    unsafe { out.write(handle) };
    code
}

/// Sets `*signer` to a new signer, or to NULL after a failure. It keeps no pointer to the key.
/// `flags` is 0 or QUADRICA_OBLIVIOUS.
#[unsafe(no_mangle)]
unsafe extern "C" fn quadrica_signer_new(
    scheme: *const c_char,
    signer: *mut *mut PreparedSecretKey,
    secret_key: *const u8,
    secret_key_len: usize,
    flags: u32,
) -> c_int {
    let make = || {
        // SAFETY: by the contract.
        let (scheme, key) =
            unsafe { (pointers::scheme(scheme)?, input(secret_key, secret_key_len)?) };
        let scheme = match flags {
            0 => scheme,
            OBLIVIOUS => scheme.with_oblivious_signing(),
            _ => return Err(Code::InvalidArgument),
        };
        Ok(SecretKey::from_bytes(&scheme, key)?.prepare()?)
    };
    // SAFETY: by the contract.
    unsafe { create(signer, make) }
}

/// Wipes and frees a signer that no thread is using. NULL is ignored.
#[unsafe(no_mangle)]
extern "C" fn quadrica_signer_free(signer: Option<Box<PreparedSecretKey>>) {
    drop(signer);
}

/// As quadrica_sign.
#[unsafe(no_mangle)]
unsafe extern "C" fn quadrica_signer_sign(
    signer: Option<&PreparedSecretKey>,
    signature: *mut u8,
    signature_len: usize,
    message: *const u8,
    message_len: usize,
    random: RandomFn,
    random_context: *mut c_void,
) -> c_int {
    guard(|| {
        let signer = signer.ok_or(Code::InvalidArgument)?;
        // SAFETY: by the contract.
        let (message, rng) =
            unsafe { (input(message, message_len)?, Generator::new(random, random_context)) };
        let output = Output::new(signature, signature_len, signer.scheme().signature_len())?;
        let signature = match rng {
            Some(mut rng) => signer.sign_with_rng(message, &mut rng)?,
            None => signer.sign(message)?,
        };
        // SAFETY: by the contract; the message is not used again.
        unsafe { output.write(signature.as_slice()) };
        Ok(())
    })
}

/// Signs `count` messages, and writes their signatures end to end. `random` is asked for 32 bytes
/// for each message.
#[unsafe(no_mangle)]
unsafe extern "C" fn quadrica_signer_sign_batch(
    signer: Option<&PreparedSecretKey>,
    signatures: *mut u8,
    signatures_len: usize,
    messages: *const Bytes,
    count: usize,
    random: RandomFn,
    random_context: *mut c_void,
) -> c_int {
    guard(|| {
        let signer = signer.ok_or(Code::InvalidArgument)?;
        let expected_len = count.saturating_mul(signer.scheme().signature_len());
        let output = Output::new(signatures, signatures_len, expected_len)?;
        // SAFETY: by the contract.
        let (messages, rng) =
            unsafe { (inputs(messages, count)?, Generator::new(random, random_context)) };
        let signatures = match rng {
            Some(mut rng) => signer.sign_batch_with_rng(&messages, &mut rng)?,
            None => signer.sign_batch(&messages)?,
        };
        // SAFETY: by the contract; the messages are not used again.
        unsafe { output.write(signatures.concat().as_slice()) };
        Ok(())
    })
}

/// Sets `*verifier` to a new verifier, or to NULL after a failure. It keeps no pointer to the key.
#[unsafe(no_mangle)]
unsafe extern "C" fn quadrica_verifier_new(
    scheme: *const c_char,
    verifier: *mut *mut PreparedPublicKey,
    public_key: *const u8,
    public_key_len: usize,
) -> c_int {
    let make = || {
        // SAFETY: by the contract.
        let (scheme, key) =
            unsafe { (pointers::scheme(scheme)?, input(public_key, public_key_len)?) };
        Ok(PublicKey::from_bytes(&scheme, key)?.prepare()?)
    };
    // SAFETY: by the contract.
    unsafe { create(verifier, make) }
}

/// Frees a verifier that no thread is using. NULL is ignored.
#[unsafe(no_mangle)]
extern "C" fn quadrica_verifier_free(verifier: Option<Box<PreparedPublicKey>>) {
    drop(verifier);
}

/// As quadrica_verify.
#[unsafe(no_mangle)]
unsafe extern "C" fn quadrica_verifier_verify(
    verifier: Option<&PreparedPublicKey>,
    signature: *const u8,
    signature_len: usize,
    message: *const u8,
    message_len: usize,
) -> c_int {
    guard(|| {
        // SAFETY: by the contract.
        let (signature, message) =
            unsafe { (input(signature, signature_len)?, input(message, message_len)?) };
        Ok(verifier.ok_or(Code::InvalidArgument)?.verify(message, signature)?)
    })
}

/// Checks `count` signatures. It returns 0 if all are valid, and QUADRICA_INVALID_SIGNATURE if any
/// is not. In both cases it sets `valid[i]` to 1 or 0, unless `valid` is NULL.
#[unsafe(no_mangle)]
unsafe extern "C" fn quadrica_verifier_verify_batch(
    verifier: Option<&PreparedPublicKey>,
    valid: *mut u8,
    signatures: *const Bytes,
    messages: *const Bytes,
    count: usize,
) -> c_int {
    guard(|| {
        // SAFETY: by the contract.
        let (signatures, messages) =
            unsafe { (inputs(signatures, count)?, inputs(messages, count)?) };
        let signed: Vec<_> = messages.into_iter().zip(signatures).collect();
        let verdicts = verifier.ok_or(Code::InvalidArgument)?.verify_batch(&signed)?;
        if !valid.is_null() {
            let bytes: Vec<u8> = verdicts.each().iter().map(|&verdict| verdict.into()).collect();
            let output = Output::new(valid, count, count)?;
            // SAFETY: by the contract; the inputs are not used again.
            unsafe { output.write(bytes.as_slice()) };
        }
        Ok(verdicts.all()?)
    })
}
