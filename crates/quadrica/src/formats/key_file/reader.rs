//! Key files behind a reader.

use alloc::vec::Vec;
use std::io::Read;

use zeroize::Zeroizing;

use super::{Key, KeyFile, KeyFileError, MAX_LEN, armor, standard};
use crate::api::AnyScheme;
use crate::base::Result;
use crate::base::guard::try_secretly;

const FIRST_READ: usize = 8 << 10;

impl KeyFile {
    /// Reads PEM text or DER. It gives up past [`MAX_LEN`] and wipes what it has read.
    pub fn read(reader: impl Read) -> Result<Self> {
        Self::from_bytes(try_secretly(|| read_wiped(reader))?)
    }
}

impl Key {
    /// [Reads](KeyFile::read) and opens a key file that is not encrypted.
    pub fn read(reader: impl Read) -> Result<Self> {
        KeyFile::read(reader)?.open()
    }

    /// As [`read`](Self::read), for a key that must be [of `scheme`](KeyFile::of_scheme).
    pub fn read_as(reader: impl Read, scheme: &AnyScheme) -> Result<Self> {
        KeyFile::read(reader)?.of_scheme(scheme).open()
    }
}

fn is_no_key(start: &[u8]) -> bool {
    standard::kind_of(start).is_none() && armor::is_binary(start)
}

/// Reads to the end, unless the start [`is_no_key`]. A vector that grew by itself would leave copies behind.
fn read_wiped(mut reader: impl Read) -> Result<Zeroizing<Vec<u8>>, KeyFileError> {
    let mut text = Zeroizing::new(Vec::new());
    let mut capacity = FIRST_READ;
    loop {
        let mut larger = Zeroizing::new(Vec::with_capacity(capacity));
        larger.extend_from_slice(&text);
        text = larger;
        let room = (capacity - text.len()) as u64;
        reader.by_ref().take(room).read_to_end(&mut text).map_err(KeyFileError::Read)?;
        if text.len() > MAX_LEN {
            return Err(KeyFileError::TooLarge);
        }
        if text.len() < capacity || is_no_key(&text[..FIRST_READ]) {
            return Ok(text);
        }
        capacity = (8 * capacity).min(MAX_LEN + 1);
    }
}
