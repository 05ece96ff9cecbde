//! quadrica's own container: a version, what it holds, and a checksum.

use alloc::vec::Vec;

use sha2::{Digest, Sha256};
use zeroize::Zeroizing;

use super::KeyFileError;
use super::armor::Label;
use crate::base::key_file_error::VERSION;

const CHECKSUM_LEN: usize = 32;

/// The container of the concatenation of `parts`.
pub(super) fn pack(label: Label, parts: &[&[u8]]) -> Zeroizing<Vec<u8>> {
    let body = Zeroizing::new([&[&[VERSION][..]], parts].concat().concat());
    Zeroizing::new([&body[..], &checksum(label, &body)].concat())
}

/// The container of a scheme's name, and then `parts`.
pub(super) fn pack_named(label: Label, name: &str, parts: &[&[u8]]) -> Zeroizing<Vec<u8>> {
    let name_len = u16::try_from(name.len()).expect("canonical names are short").to_be_bytes();
    pack(label, &[&[&name_len, name.as_bytes()], parts].concat())
}

pub(super) fn unpack(label: Label, container: &[u8]) -> Result<&[u8], KeyFileError> {
    // Every version ends in this checksum, so that damage is never taken for a later version.
    match container.split_last_chunk() {
        Some((body, stored)) if *stored == checksum(label, body) => match *body {
            [VERSION, ref rest @ ..] => Ok(rest),
            [version, ..] if version > VERSION => Err(KeyFileError::LaterVersion(version)),
            _ => Err(KeyFileError::Damaged("its header is unreadable")),
        },
        _ => Err(KeyFileError::Damaged("its checksum does not match")),
    }
}

/// The scheme's name, and what follows it.
pub(super) fn unpack_named(label: Label, container: &[u8]) -> Result<(&str, &[u8]), KeyFileError> {
    let named = unpack(label, container)?.split_first_chunk().and_then(|(len, rest)| {
        let (name, rest) = rest.split_at_checked(u16::from_be_bytes(*len).into())?;
        Some((str::from_utf8(name).ok()?, rest))
    });
    named.ok_or(KeyFileError::Damaged("the scheme's name is unreadable"))
}

/// Covers the label, so that editing it cannot pass one kind of key off as the other.
fn checksum(label: Label, body: &[u8]) -> [u8; CHECKSUM_LEN] {
    let hash = Sha256::new().chain_update(label.text()).chain_update([0]);
    hash.chain_update(body).finalize().into()
}
