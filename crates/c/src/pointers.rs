//! From C's pointers to Rust's references, with every check that can be made.
//!
//! An output may overlap an input, so a result is computed first and copied out afterwards.

use std::ffi::{CStr, c_char};
use std::{ptr, slice};

use quadrica::Scheme;
use quadrica_simd::{StackDepth, secretly};

use crate::code::{Code, Result};

/// # Safety
/// `name` is null or a C string.
pub(crate) unsafe fn scheme(name: *const c_char) -> Result<Scheme> {
    if name.is_null() {
        return Err(Code::InvalidArgument);
    }
    // SAFETY: it is not null, so it is a C string.
    let name = unsafe { CStr::from_ptr(name) };
    Ok(Scheme::by_name(name.to_str().map_err(|_| Code::UnknownScheme)?)?)
}

/// # Safety
/// `start` is null, or `len` bytes there can be read and do not change while the slice is in use.
pub(crate) unsafe fn input<'a>(start: *const u8, len: usize) -> Result<&'a [u8]> {
    let start = non_null(start.cast_mut(), len)?;
    // SAFETY: `start` is not null and `len` fits an `isize`; the caller vouches for the memory.
    Ok(unsafe { slice::from_raw_parts(start, len) })
}

/// One message or signature of a batch.
#[repr(C)]
pub(crate) struct Bytes {
    data: *const u8,
    len: usize,
}

/// # Safety
/// `start` is null or points to `count` values, each of which meets the terms of [`input`].
pub(crate) unsafe fn inputs<'a>(start: *const Bytes, count: usize) -> Result<Vec<&'a [u8]>> {
    non_null(start.cast_mut().cast(), count.saturating_mul(size_of::<Bytes>()))?;
    let read = |index| {
        // SAFETY: `start` is not null, and the caller vouches for the array and what it points to.
        unsafe {
            let Bytes { data, len } = start.add(index).read_unaligned();
            input(data, len)
        }
    };
    (0..count).map(read).collect()
}

/// C allows a null pointer to no bytes, and Rust does not.
fn non_null(start: *mut u8, len: usize) -> Result<*mut u8> {
    match len {
        0 => Ok(ptr::dangling_mut()),
        _ if start.is_null() || len > isize::MAX as usize => Err(Code::InvalidArgument),
        _ => Ok(start),
    }
}

/// The caller's buffer for a result of known length. It may be uninitialised.
pub(crate) struct Output {
    start: *mut u8,
    len: usize,
}

impl Output {
    pub(crate) fn new(start: *mut u8, len: usize, expected_len: usize) -> Result<Self> {
        let start = non_null(start, len)?;
        if len == expected_len { Ok(Self { start, len }) } else { Err(Code::BufferLength) }
    }

    /// The first `len` bytes of a buffer that has `room` for at least those.
    pub(crate) fn within(start: *mut u8, room: usize, len: usize) -> Result<Self> {
        Self::new(start, room.min(len), len)
    }

    pub(crate) fn overlaps(&self, other: &Self) -> bool {
        let first = if self.start <= other.start { self } else { other };
        self.start.addr().abs_diff(other.start.addr()) < first.len
    }

    /// Fills the buffer from `result`, which may overlap it.
    ///
    /// # Safety
    /// The buffer can be written, `result` can be read, and no reference into the buffer is used
    /// afterwards.
    pub(crate) unsafe fn write(self, result: *const [u8]) {
        assert_eq!(result.len(), self.len);
        // SAFETY: both have `len` bytes, and `copy` allows them to overlap.
        unsafe { ptr::copy(result.cast(), self.start, self.len) }
    }

    /// As [`write`](Self::write), and then clears the registers that the copy went through.
    ///
    /// # Safety
    /// The same.
    pub(crate) unsafe fn write_secret(self, result: *const [u8]) {
        // SAFETY: the caller's promise.
        secretly(StackDepth::ANY, || unsafe { self.write(result) });
    }

    /// The buffer itself, zeroed, for a result too large to copy.
    ///
    /// # Safety
    /// The buffer can be written, and nothing else reaches it while the slice is in use.
    pub(crate) unsafe fn into_zeroed<'a>(self) -> &'a mut [u8] {
        // SAFETY: `new` checked the pointer and length, and zeroing initialises the bytes.
        unsafe {
            self.start.write_bytes(0, self.len);
            slice::from_raw_parts_mut(self.start, self.len)
        }
    }
}
