//! quadrica's own container: a version, the scheme's name, the key and a checksum.

use alloc::string::String;

use sha2::{Digest, Sha256};
use zeroize::Zeroizing;

use super::KeyFileError;
use super::armor::{self, Kind};
use crate::base::guard::secretly;
use crate::base::key_file_error::VERSION;

const CHECKSUM_LEN: usize = 32;

/// The text of a key file.
pub(super) fn encode(kind: Kind, scheme: &str, key: &[u8]) -> String {
    let name = scheme.as_bytes();
    let name_len = u16::try_from(name.len()).expect("canonical names are short").to_be_bytes();
    secretly(|| {
        let body = Zeroizing::new([&[VERSION][..], &name_len, name, key].concat());
        let contents = Zeroizing::new([&body[..], &checksum(kind, &body)].concat());
        armor::encode(kind.label(), &contents)
    })
}

/// The scheme's name and the key.
pub(super) fn unpack(kind: Kind, contents: &[u8]) -> Result<(&str, &[u8]), KeyFileError> {
    // Every version ends in this checksum, so that damage is never taken for a later version.
    match contents.split_last_chunk() {
        Some((body, stored)) if *stored == checksum(kind, body) => match *body {
            [VERSION, high, low, ref rest @ ..] => rest
                .split_at_checked(u16::from_be_bytes([high, low]).into())
                .and_then(|(name, key)| Some((str::from_utf8(name).ok()?, key)))
                .ok_or(KeyFileError::Damaged("the scheme's name is unreadable")),
            [version, ..] if version > VERSION => Err(KeyFileError::LaterVersion(version)),
            _ => Err(KeyFileError::Damaged("its header is unreadable")),
        },
        _ => Err(KeyFileError::Damaged("its checksum does not match")),
    }
}

/// Covers the label, so that editing it cannot pass one kind of key off as the other.
fn checksum(kind: Kind, body: &[u8]) -> [u8; CHECKSUM_LEN] {
    Sha256::new().chain_update(kind.label()).chain_update([0]).chain_update(body).finalize().into()
}
