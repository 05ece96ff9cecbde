//! The C interface. `header.sh` makes `include/quadrica.h` from these declarations and their comments.
//!
//! # Safety
//!
//! Every function relies on one promise of its caller, called "the contract" below: a pointer is
//! null or points to what the header says, for the stated length, and no other thread changes that
//! memory during the call.

#![expect(unsafe_code, reason = "this crate is the boundary with C")]

mod code;
mod key_file;
mod pointers;
mod prepared;
mod random;
mod stream;
#[cfg(test)]
mod tests;

use std::ffi::{CString, c_char, c_int, c_void};
use std::ptr;
use std::sync::LazyLock;

use quadrica::{Scheme, SecretKey, nist};
use quadrica_simd::StackDepth;

use crate::code::{Code, MESSAGES, Result, guard};
use crate::pointers::{Output, input};
use crate::random::{Generator, RandomFn};

/// A flag that permits making keys for a set that is broken or below its claim.
pub const ALLOW_INSECURE: u32 = 1;

/// A flag that makes each attempt of GeMSS, Gui and DualModeMS take one path, whatever its
/// polynomial is. It is slower, and its signatures verify as any other.
pub const OBLIVIOUS: u32 = 2;

/// The kind of a key file that holds a public key.
pub const PUBLIC_KEY: u32 = 1;

/// The kind of a key file that holds a secret key.
pub const SECRET_KEY: u32 = 2;

/// The `message_len` of a stream whose length is not known. DualModeMS, which hashes the length first,
/// then holds the message in memory, and refuses more than 100 MiB.
pub const UNKNOWN_LENGTH: u64 = u64::MAX;

/// A static string that explains a code. Never NULL.
#[unsafe(no_mangle)]
extern "C" fn quadrica_error_message(code: c_int) -> *const c_char {
    let known = MESSAGES.into_iter().find(|&(known, _)| known as c_int == code);
    known.map_or(c"unknown error code", |(_, message)| message).as_ptr()
}

/// The static name of the catalogue's set number `index`, from 0. NULL past the last, and for every
/// index while QUADRICA_BACKEND is unusable.
#[unsafe(no_mangle)]
extern "C" fn quadrica_scheme_name(index: usize) -> *const c_char {
    static NAMES: LazyLock<Vec<CString>> = LazyLock::new(|| {
        let schemes = Scheme::all().unwrap_or_default();
        schemes.iter().filter_map(|scheme| CString::new(scheme.name()).ok()).collect()
    });
    NAMES.get(index).map_or(ptr::null(), |name| name.as_ptr())
}

/// The sizes of a scheme in bytes. Each of the three pointers may be NULL.
#[unsafe(no_mangle)]
unsafe extern "C" fn quadrica_sizes(
    scheme: *const c_char,
    public_key_len: *mut usize,
    secret_key_len: *mut usize,
    signature_len: *mut usize,
) -> c_int {
    guard(|| {
        // SAFETY: by the contract.
        let scheme = unsafe { pointers::scheme(scheme) }?;
        for (out, len) in [
            (public_key_len, scheme.public_key_len()),
            (secret_key_len, scheme.secret_key_len()),
            (signature_len, scheme.signature_len()),
        ] {
            if !out.is_null() {
                // SAFETY: it is not null, so by the contract it points to a `size_t`.
                unsafe { out.write(len) };
            }
        }
        Ok(())
    })
}

/// Makes a key pair. `flags` is 0 or QUADRICA_ALLOW_INSECURE.
#[unsafe(no_mangle)]
unsafe extern "C" fn quadrica_keygen(
    scheme: *const c_char,
    public_key: *mut u8,
    public_key_len: usize,
    secret_key: *mut u8,
    secret_key_len: usize,
    flags: u32,
    random: RandomFn,
    random_context: *mut c_void,
) -> c_int {
    guard(|| {
        // SAFETY: by the contract.
        let (scheme, rng) =
            unsafe { (pointers::scheme(scheme)?, Generator::new(random, random_context)) };
        let (public, secret) =
            key_outputs(&scheme, public_key, public_key_len, secret_key, secret_key_len)?;
        let scheme = apply_flags(scheme, flags)?;
        // SAFETY: by the contract; the two do not overlap, and no input is still borrowed.
        let (public, secret) = unsafe { (public.into_zeroed(), secret.into_zeroed()) };
        if let Some(mut rng) = rng {
            return Ok(scheme.generate_into_zeroed(public, secret, &mut rng)?);
        }
        let (secret_key, public_key) = scheme.generate()?;
        public.copy_from_slice(public_key.as_bytes());
        quadrica_simd::secretly(StackDepth::ANY, || secret.copy_from_slice(secret_key.as_bytes()));
        Ok(())
    })
}

/// Makes the key pair that a seed of 32 bytes stands for, as `quadrica keygen --seed` does.
#[unsafe(no_mangle)]
unsafe extern "C" fn quadrica_keygen_from_seed(
    scheme: *const c_char,
    public_key: *mut u8,
    public_key_len: usize,
    secret_key: *mut u8,
    secret_key_len: usize,
    flags: u32,
    seed: *const u8,
    seed_len: usize,
) -> c_int {
    guard(|| {
        // SAFETY: by the contract.
        let (scheme, seed) = unsafe { (pointers::scheme(scheme)?, input(seed, seed_len)?) };
        let seed = seed.try_into().map_err(|_| Code::InvalidArgument)?;
        let (public, secret) =
            key_outputs(&scheme, public_key, public_key_len, secret_key, secret_key_len)?;
        let (secret_key, public_key) = apply_flags(scheme, flags)?.generate_from_seed(seed)?;
        // SAFETY: by the contract; the seed is not used again.
        unsafe {
            public.write(public_key.as_bytes());
            secret.write_secret(secret_key.as_bytes());
        }
        Ok(())
    })
}

fn key_outputs(
    scheme: &Scheme,
    public_key: *mut u8,
    public_key_len: usize,
    secret_key: *mut u8,
    secret_key_len: usize,
) -> Result<(Output, Output)> {
    let public = Output::new(public_key, public_key_len, scheme.public_key_len())?;
    let secret = Output::new(secret_key, secret_key_len, scheme.secret_key_len())?;
    if public.overlaps(&secret) { Err(Code::InvalidArgument) } else { Ok((public, secret)) }
}

fn apply_flags(scheme: Scheme, flags: u32) -> Result<Scheme> {
    match flags {
        0 => Ok(scheme),
        ALLOW_INSECURE => Ok(scheme.allow_insecure()),
        _ => Err(Code::InvalidArgument),
    }
}

/// Computes the public key of a secret key.
#[unsafe(no_mangle)]
unsafe extern "C" fn quadrica_public_key(
    scheme: *const c_char,
    public_key: *mut u8,
    public_key_len: usize,
    secret_key: *const u8,
    secret_key_len: usize,
) -> c_int {
    guard(|| {
        // SAFETY: by the contract.
        let (scheme, key) =
            unsafe { (pointers::scheme(scheme)?, input(secret_key, secret_key_len)?) };
        let output = Output::new(public_key, public_key_len, scheme.public_key_len())?;
        let public_key = SecretKey::from_bytes(&scheme, key)?.public_key()?;
        // SAFETY: by the contract; the input is not used again.
        unsafe { output.write(public_key.as_bytes()) };
        Ok(())
    })
}

/// Makes a detached signature. A damaged key is QUADRICA_MALFORMED_KEY. That check can cost as much
/// as making a key, so use a signer for more than one signature.
#[unsafe(no_mangle)]
unsafe extern "C" fn quadrica_sign(
    scheme: *const c_char,
    signature: *mut u8,
    signature_len: usize,
    message: *const u8,
    message_len: usize,
    secret_key: *const u8,
    secret_key_len: usize,
    random: RandomFn,
    random_context: *mut c_void,
) -> c_int {
    guard(|| {
        // SAFETY: by the contract.
        let (scheme, rng) =
            unsafe { (pointers::scheme(scheme)?, Generator::new(random, random_context)) };
        // SAFETY: by the contract.
        let (message, key) =
            unsafe { (input(message, message_len)?, input(secret_key, secret_key_len)?) };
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

/// Checks a detached signature. A bad one of any length is QUADRICA_INVALID_SIGNATURE.
#[unsafe(no_mangle)]
unsafe extern "C" fn quadrica_verify(
    scheme: *const c_char,
    signature: *const u8,
    signature_len: usize,
    message: *const u8,
    message_len: usize,
    public_key: *const u8,
    public_key_len: usize,
) -> c_int {
    guard(|| {
        // SAFETY: by the contract.
        let (scheme, signature) =
            unsafe { (pointers::scheme(scheme)?, input(signature, signature_len)?) };
        // SAFETY: by the contract.
        let (message, key) =
            unsafe { (input(message, message_len)?, input(public_key, public_key_len)?) };
        Ok(scheme.verify(key, message, signature)?)
    })
}

/// Makes NIST's signed message: message and signature in the order of the scheme's submission.
/// `signed_message_len` is exactly the sum of their lengths. It checks the key as quadrica_sign does.
#[unsafe(no_mangle)]
unsafe extern "C" fn quadrica_sign_attached(
    scheme: *const c_char,
    signed_message: *mut u8,
    signed_message_len: usize,
    message: *const u8,
    message_len: usize,
    secret_key: *const u8,
    secret_key_len: usize,
    random: RandomFn,
    random_context: *mut c_void,
) -> c_int {
    // SAFETY: by the contract.
    guard(|| unsafe {
        attach(
            KeyUse::Checked,
            &pointers::scheme(scheme)?,
            (signed_message, signed_message_len),
            (message, message_len),
            (secret_key, secret_key_len),
            Generator::new(random, random_context),
        )
    })
}

/// As quadrica_sign_attached, but it trusts the key as NIST's submissions do, for nist/sign.c. A
/// damaged key gives a signature that can reveal it.
#[unsafe(no_mangle)]
unsafe extern "C" fn quadrica_sign_attached_unchecked(
    scheme: *const c_char,
    signed_message: *mut u8,
    signed_message_len: usize,
    message: *const u8,
    message_len: usize,
    secret_key: *const u8,
    secret_key_len: usize,
    random: RandomFn,
    random_context: *mut c_void,
) -> c_int {
    // SAFETY: by the contract.
    guard(|| unsafe {
        attach(
            KeyUse::Trusted,
            &pointers::scheme(scheme)?,
            (signed_message, signed_message_len),
            (message, message_len),
            (secret_key, secret_key_len),
            Generator::new(random, random_context),
        )
    })
}

#[derive(Clone, Copy, PartialEq)]
enum KeyUse {
    Checked,
    Trusted,
}

/// # Safety
/// Each pointer and its length meet the contract.
unsafe fn attach(
    key_use: KeyUse,
    scheme: &Scheme,
    (signed_message, signed_message_len): (*mut u8, usize),
    (message, message_len): (*const u8, usize),
    (key, key_len): (*const u8, usize),
    rng: Option<Generator>,
) -> Result<()> {
    // SAFETY: by the contract.
    let (message, key) = unsafe { (input(message, message_len)?, input(key, key_len)?) };
    let expected_len = message.len() + scheme.signature_len();
    let output = Output::new(signed_message, signed_message_len, expected_len)?;
    let signed_message = match (rng, key_use) {
        (Some(mut rng), KeyUse::Checked) => nist::sign(scheme, key, message, &mut rng)?,
        (Some(mut rng), KeyUse::Trusted) => nist::sign_unchecked(scheme, key, message, &mut rng)?,
        (None, _) => nist::sign_from_os(scheme, key, message, key_use == KeyUse::Checked)?,
    };
    // SAFETY: by the contract; the inputs are not used again.
    unsafe { output.write(signed_message.as_slice()) };
    Ok(())
}

/// Checks a signed message, and only if it holds copies the message out. `*message_len` is the room
/// in `message` on entry, and on return the message's length, or 0 after a failure.
#[unsafe(no_mangle)]
unsafe extern "C" fn quadrica_open(
    scheme: *const c_char,
    message: *mut u8,
    message_len: *mut usize,
    signed_message: *const u8,
    signed_message_len: usize,
    public_key: *const u8,
    public_key_len: usize,
) -> c_int {
    if message_len.is_null() {
        return Code::InvalidArgument as c_int;
    }
    let mut opened_len = 0;
    let code = guard(|| {
        // SAFETY: by the contract, and `message_len` is not null.
        let (scheme, room) = unsafe { (pointers::scheme(scheme)?, message_len.read()) };
        // SAFETY: by the contract.
        let (signed, key) = unsafe {
            (input(signed_message, signed_message_len)?, input(public_key, public_key_len)?)
        };
        let len = signed.len().saturating_sub(scheme.signature_len());
        let output = Output::within(message, room, len)?;
        let offset = nist::open(&scheme, key, signed)?.as_ptr().addr() - signed.as_ptr().addr();
        // SAFETY: by the contract. The message lies at `offset` in the signed one, and is read
        // through the caller's pointer, since writing in place ends the borrow `signed`.
        unsafe { output.write(ptr::slice_from_raw_parts(signed_message.add(offset), len)) };
        opened_len = len;
        Ok(())
    });
    // SAFETY: it is not null, so by the contract it points to a `size_t`.
    unsafe { message_len.write(opened_len) };
    code
}
