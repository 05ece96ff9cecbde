//! Key files in memory, to and from bare keys.

use std::ffi::{CStr, c_char, c_int};

use quadrica::key_file::{Key, KeyFile};
use quadrica::{AnyScheme, Scheme};

use crate::code::{Code, Result, guard};
use crate::pointers::{self, Output, input};
use crate::{PUBLIC_KEY, SECRET_KEY};

/// Opens a key file: quadrica's own, or another library's SubjectPublicKeyInfo or PKCS#8, as PEM or
/// DER. It gives the scheme's name as a C string, the bare key, and in `*kind` QUADRICA_PUBLIC_KEY or
/// QUADRICA_SECRET_KEY, or 0 after a failure. A key that is not for signatures is
/// QUADRICA_UNKNOWN_SCHEME.
///
/// `*scheme_len` and `*key_len` are the room in their buffers on entry. On return they are the lengths
/// written, the name's with its NUL. After QUADRICA_BUFFER_LENGTH they are the lengths needed, so a
/// call with no room asks for them. After any other failure they are 0.
#[unsafe(no_mangle)]
unsafe extern "C" fn quadrica_key_file_read(
    scheme: *mut c_char,
    scheme_len: *mut usize,
    kind: *mut u32,
    key: *mut u8,
    key_len: *mut usize,
    file: *const u8,
    file_len: usize,
) -> c_int {
    // SAFETY: by the contract.
    let open = || Ok(Key::read(unsafe { input(file, file_len) }?)?);
    // SAFETY: by the contract.
    unsafe { give_key((scheme, scheme_len), kind, (key, key_len), open) }
}

/// As quadrica_key_file_read, for a file that may be encrypted: quadrica's own, or another library's
/// ENCRYPTED PRIVATE KEY. A wrong or empty passphrase is QUADRICA_PASSPHRASE. `choice` is NULL, or the
/// scheme that the key must have, which settles a file that fits two. Each call derives the key from
/// the passphrase again, and no key is longer than its file, so give that much room.
#[unsafe(no_mangle)]
unsafe extern "C" fn quadrica_key_file_decrypt(
    scheme: *mut c_char,
    scheme_len: *mut usize,
    kind: *mut u32,
    key: *mut u8,
    key_len: *mut usize,
    file: *const u8,
    file_len: usize,
    passphrase: *const c_char,
    passphrase_len: usize,
    choice: *const c_char,
) -> c_int {
    let open = || {
        // SAFETY: by the contract.
        let (file, passphrase) =
            unsafe { (input(file, file_len)?, input(passphrase.cast(), passphrase_len)?) };
        let mut file = KeyFile::from_bytes(file)?;
        if !choice.is_null() {
            // SAFETY: by the contract.
            file = file.of_scheme(&AnyScheme::Signature(unsafe { pointers::scheme(choice) }?));
        }
        Ok(file.decrypt(passphrase)?)
    };
    // SAFETY: by the contract.
    unsafe { give_key((scheme, scheme_len), kind, (key, key_len), open) }
}

/// # Safety
/// The pointers meet the contract of [`quadrica_key_file_read`].
unsafe fn give_key(
    (scheme, scheme_len): (*mut c_char, *mut usize),
    kind: *mut u32,
    (key, key_len): (*mut u8, *mut usize),
    open: impl FnOnce() -> Result<Key>,
) -> c_int {
    let mut found_kind = 0;
    let read = |[scheme_room, key_room]: [usize; 2], needed: &mut [usize; 2]| {
        if kind.is_null() {
            return Err(Code::InvalidArgument);
        }
        let opened = open()?;
        let name = [signature_scheme(&opened)?.name().as_bytes(), b"\0"].concat();
        let bytes = opened.as_bytes();
        *needed = [name.len(), bytes.len()];
        let scheme = Output::within(scheme.cast(), scheme_room, name.len())?;
        let key = Output::within(key, key_room, bytes.len())?;
        if scheme.overlaps(&key) {
            return Err(Code::InvalidArgument);
        }
        // SAFETY: by the contract; the file is not used again.
        unsafe {
            scheme.write(name.as_slice());
            key.write_secret(bytes);
        }
        found_kind = if opened.is_secret() { SECRET_KEY } else { PUBLIC_KEY };
        Ok(())
    };
    // SAFETY: by the contract, each is null or points to a `size_t`.
    let code = unsafe { guard_with_lengths([scheme_len, key_len], read) };
    if !kind.is_null() {
        // SAFETY: it is not null, so by the contract it points to a `uint32_t`.
        unsafe { kind.write(found_kind) };
    }
    code
}

/// Opens a key file that must hold a key of `scheme` and of `kind`, which is QUADRICA_PUBLIC_KEY or
/// QUADRICA_SECRET_KEY. Any other key is QUADRICA_MALFORMED_KEY. This also opens a file for which
/// quadrica_key_file_read returns QUADRICA_AMBIGUOUS_KEY_FILE.
#[unsafe(no_mangle)]
unsafe extern "C" fn quadrica_key_file_read_as(
    scheme: *const c_char,
    key: *mut u8,
    key_len: usize,
    kind: u32,
    file: *const u8,
    file_len: usize,
) -> c_int {
    guard(|| {
        // SAFETY: by the contract.
        let (scheme, file) = unsafe { (pointers::scheme(scheme)?, input(file, file_len)?) };
        let expected_len = match kind {
            PUBLIC_KEY => scheme.public_key_len(),
            SECRET_KEY => scheme.secret_key_len(),
            _ => return Err(Code::InvalidArgument),
        };
        let output = Output::new(key, key_len, expected_len)?;
        let opened = Key::read_as(file, &AnyScheme::Signature(scheme))?;
        if opened.is_secret() != (kind == SECRET_KEY) {
            return Err(Code::MalformedKey);
        }
        // SAFETY: by the contract; the file is not used again.
        unsafe { output.write_secret(opened.as_bytes()) };
        Ok(())
    })
}

/// Writes quadrica's key file for a bare key, as `quadrica keygen` does. `kind` is QUADRICA_PUBLIC_KEY
/// or QUADRICA_SECRET_KEY. The file is text with no NUL at its end, and is not encrypted.
///
/// `*file_len` is the room in `file` on entry, and on return the length written. After
/// QUADRICA_BUFFER_LENGTH it is the length needed, so a call with no room asks for that. After any
/// other failure it is 0.
#[unsafe(no_mangle)]
unsafe extern "C" fn quadrica_key_file_write(
    scheme: *const c_char,
    file: *mut u8,
    file_len: *mut usize,
    kind: u32,
    key: *const u8,
    key_len: usize,
) -> c_int {
    let write = |[room]: [usize; 1], needed: &mut [usize; 1]| {
        // SAFETY: by the contract.
        let (scheme, key) = unsafe { (pointers::scheme(scheme)?, input(key, key_len)?) };
        let scheme = AnyScheme::Signature(scheme);
        let text = match kind {
            PUBLIC_KEY => Key::public_from_bytes(&scheme, key)?.to_pem(),
            SECRET_KEY => Key::secret_from_bytes(&scheme, key)?.to_pem(),
            _ => return Err(Code::InvalidArgument),
        };
        *needed = [text.len()];
        let output = Output::within(file, room, text.len())?;
        // SAFETY: by the contract; the inputs are not used again.
        unsafe { output.write_secret(text.as_bytes()) };
        Ok(())
    };
    // SAFETY: by the contract, it is null or points to a `size_t`.
    unsafe { guard_with_lengths([file_len], write) }
}

/// As quadrica_key_file_write, for a secret key that is to be encrypted under `passphrase`. `layout` is
/// NULL for quadrica's own file, or "oqs-provider" or "bouncy-castle" for ENCRYPTED PRIVATE KEY.
#[unsafe(no_mangle)]
unsafe extern "C" fn quadrica_key_file_encrypt(
    scheme: *const c_char,
    file: *mut u8,
    file_len: *mut usize,
    secret_key: *const u8,
    secret_key_len: usize,
    passphrase: *const c_char,
    passphrase_len: usize,
    layout: *const c_char,
) -> c_int {
    let write = |[room]: [usize; 1], needed: &mut [usize; 1]| {
        // SAFETY: by the contract.
        let (scheme, key) =
            unsafe { (pointers::scheme(scheme)?, input(secret_key, secret_key_len)?) };
        // SAFETY: by the contract.
        let passphrase = unsafe { input(passphrase.cast(), passphrase_len) }?;
        let key = Key::secret_from_bytes(&AnyScheme::Signature(scheme), key)?;
        let text = if layout.is_null() {
            key.to_encrypted_pem(passphrase)?
        } else {
            // SAFETY: it is not null, so by the contract it is a C string.
            let layout = unsafe { CStr::from_ptr(layout) }.to_string_lossy().parse();
            key.to_encrypted_standard_pem(layout.or(Err(Code::InvalidArgument))?, passphrase)?
        };
        *needed = [text.len()];
        let output = Output::within(file, room, text.len())?;
        // SAFETY: by the contract; the inputs are not used again.
        unsafe { output.write(text.as_bytes()) };
        Ok(())
    };
    // SAFETY: by the contract, it is null or points to a `size_t`.
    unsafe { guard_with_lengths([file_len], write) }
}

fn signature_scheme(key: &Key) -> Result<Scheme> {
    match key.scheme() {
        AnyScheme::Signature(scheme) => Ok(scheme),
        _ => Err(Code::UnknownScheme),
    }
}

/// Runs `body` on the room that `lengths` state, and replaces them with what it says it needs, or
/// with 0 if it fails for another cause than room.
///
/// # Safety
/// Each of `lengths` is null, or can be read and written.
unsafe fn guard_with_lengths<const N: usize>(
    lengths: [*mut usize; N],
    body: impl FnOnce([usize; N], &mut [usize; N]) -> Result<()>,
) -> c_int {
    let mut needed = [0; N];
    let code = guard(|| {
        if lengths.iter().any(|len| len.is_null()) {
            return Err(Code::InvalidArgument);
        }
        // SAFETY: none is null, so each can be read.
        body(lengths.map(|len| unsafe { len.read() }), &mut needed)
    });
    if code != Code::Ok as c_int && code != Code::BufferLength as c_int {
        needed = [0; N];
    }
    for (len, needed) in lengths.into_iter().zip(needed).filter(|(len, _)| !len.is_null()) {
        // SAFETY: it is not null, so it can be written.
        unsafe { len.write(needed) };
    }
    code
}
