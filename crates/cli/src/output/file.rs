//! A regular file as an output, and whether what is there may go.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use quadrica::Error;
use quadrica::key_file::{Key, KeyFileError, TextSignature};
use zeroize::Zeroizing;

use super::staged::Staged;
use super::{Contents, cannot_write};
use crate::files;
use crate::terminal::quoted;

/// Every named set has longer signatures, so one this short is from a key that a solver can break.
const LONGEST_TOY: usize = 24;

/// Several times the longest signature as text.
const LONGEST_TEXT: usize = 4 << 20;

/// A file that is written under a temporary name and then renamed.
pub(crate) struct OutputFile {
    pub(super) name: String,
    /// The file that really changes. With links resolved, the rename leaves them in place.
    pub(super) path: PathBuf,
    pub(super) replaces: bool,
    contents: Contents,
}

impl OutputFile {
    pub(super) fn new(path: &Path, contents: Contents) -> Result<Self> {
        let name = quoted(path);
        let replaces = match path.symlink_metadata() {
            Err(error) if error.kind() == io::ErrorKind::NotFound => false,
            found => found.map(|_| true).with_context(|| cannot_write(&name))?,
        };
        ensure!(!replaces || path.is_file(), "{name} exists and is not a regular file");
        let is_folder = path.to_string_lossy().ends_with(std::path::is_separator);
        ensure!(!is_folder, "{name} is the name of a folder");
        let path = if replaces { path.canonicalize() } else { files::place(path) };
        Ok(Self { path: path.with_context(|| cannot_write(&name))?, name, contents, replaces })
    }

    /// Whether the file is empty, or could be an earlier signature. `given` is the user's name for it.
    pub(super) fn is_expendable(&self, given: &Path) -> bool {
        let Ok(len) = self.path.metadata().map(|metadata| metadata.len() as usize) else {
            return false;
        };
        // A bare key of this length is known only by its name.
        let is_named_as_key = |path: &Path| {
            path.extension()
                .is_some_and(|end| ["key", "pub", "sk", "pk"].iter().any(|key| end == *key))
        };
        let could_be_signature = match self.contents {
            Contents::Signature(own_len) => len == own_len,
            Contents::Forgery(own_len) => len == own_len || len <= LONGEST_TOY,
            Contents::Secret | Contents::Public => false,
        };
        let is_text_signature = || {
            len <= LONGEST_TEXT
                && fs::read(&self.path)
                    .is_ok_and(|bytes| is_only_a_signature(&Zeroizing::new(bytes)))
        };
        len == 0
            || matches!(self.contents, Contents::Signature(_)) && is_text_signature()
            || could_be_signature
                && !is_named_as_key(given)
                && !is_named_as_key(&self.path)
                && fs::read(&self.path).is_ok_and(|bytes| looks_random(&Zeroizing::new(bytes)))
    }

    /// Finds a read-only folder now, and not after minutes of work.
    pub(super) fn check_folder(&self) -> Result<()> {
        self.temporary().map(drop).with_context(|| cannot_write(&self.name))
    }

    pub(super) fn stage(&self, bytes: &[u8]) -> Result<Staged> {
        let staged = self.temporary().and_then(|staged| {
            staged.file().write_all(bytes)?;
            staged.file().sync_all()?;
            Ok(staged)
        });
        staged.with_context(|| cannot_write(&self.name))
    }

    pub(super) fn folder(&self) -> &Path {
        self.path.parent().unwrap_or(&self.path)
    }

    fn temporary(&self) -> io::Result<Staged> {
        Staged::new(self.folder(), self.contents == Contents::Secret)
    }
}

/// False for a letter that quotes a signature.
fn is_only_a_signature(text: &[u8]) -> bool {
    let visible = |text: &[u8]| text.iter().filter(|byte| byte.is_ascii_graphic()).count();
    TextSignature::from_pem(text).is_ok_and(|own| visible(own.to_pem().as_bytes()) == visible(text))
}

/// False for text and for key files.
fn looks_random(bytes: &[u8]) -> bool {
    !is_text(bytes)
        && matches!(
            Key::read(bytes),
            Err(Error::KeyFile(KeyFileError::NotPem | KeyFileError::Empty))
        )
}

/// In UTF-8, UTF-16 or a code page. A signature of a named set passes about once in 30,000.
fn is_text(bytes: &[u8]) -> bool {
    /// The signatures of toy sets can be so short that they are text by chance.
    const SHORTEST_TEXT: usize = 16;
    /// So many random bytes almost always have a control character.
    const TELLING_LEN: usize = 96;
    let is_utf_16 = bytes.starts_with(b"\xff\xfe") || bytes.starts_with(b"\xfe\xff");
    let is_printable = bytes.iter().all(|c| !c.is_ascii_control() || c.is_ascii_whitespace());
    let is_mostly_ascii = 4 * bytes.iter().filter(|c| c.is_ascii()).count() >= 3 * bytes.len();
    let is_language =
        is_mostly_ascii || bytes.len() >= TELLING_LEN || str::from_utf8(bytes).is_ok();
    bytes.len() >= SHORTEST_TEXT && (is_utf_16 || is_printable && is_language)
}
