//! Reading messages, keys and signatures, each within a bound. Every input is opened here.

mod key;
pub(crate) mod passphrase;
mod secret;

use std::fs::File;
use std::io::{self, BufRead, BufReader, IsTerminal, Read, Seek};
use std::path::Path;
use std::sync::Mutex;

use anyhow::{Context, Result, ensure};
use quadrica::Message;
use zeroize::Zeroizing;

pub(crate) use self::key::{Encoding, Half, KeyOptions, SecretKeyOptions, key_pair_lens};
pub(crate) use self::secret::{hex_bytes, hex_option, secret_bytes};
use crate::streams::{self, Identity, is_dash};
use crate::terminal::{self, quoted};

/// The streams that have been opened, each with its name. A second reader would get only what the
/// first has left.
static TAKEN: Mutex<Vec<(Identity, String)>> = Mutex::new(Vec::new());

fn take(stream: Identity, name: &str) -> Result<()> {
    let mut taken = TAKEN.lock().expect("one thread opens files");
    if let Some((_, first)) = taken.iter().find(|(other, _)| *other == stream) {
        anyhow::bail!("{first} and {name} are one stream, which only one input can read");
    }
    taken.push((stream, name.to_owned()));
    Ok(())
}

/// What messages call the input at `path`.
pub(crate) fn name(path: &Path) -> String {
    if is_dash(path) { "standard input".to_owned() } else { quoted(path) }
}

/// An open file, or standard input.
pub(crate) struct Input {
    /// What messages call it.
    pub(crate) name: String,
    file: File,
    len: Option<u64>,
}

impl Input {
    pub(crate) fn open(path: &Path) -> Result<Self> {
        let name = name(path);
        let failure = || match terminal::is_withheld(path) {
            true => format!("the path of a file is wanted, and there is none at {name}"),
            false => format!("cannot open {name}"),
        };
        let descriptor = if is_dash(path) { Some(0) } else { streams::descriptor(path) };
        let mut file = if descriptor == Some(0) {
            let file = streams::stdin()?;
            take(Identity::of_file(&file).with_context(failure)?, &name)?;
            file
        } else {
            // It is taken first, because opening a pipe a second time could block.
            let metadata = path.metadata().with_context(failure)?;
            ensure!(!metadata.is_dir(), "{name} is a directory");
            if descriptor.is_some() || !(metadata.is_file() || streams::is_device(&metadata)) {
                take(Identity::of_path(path).with_context(failure)?, &name)?;
            }
            File::open(path).with_context(failure)?
        };
        if file.is_terminal() {
            take(Identity::Terminal, &name)?;
        }
        let size =
            file.metadata().ok().filter(|metadata| metadata.is_file()).map(|file| file.len());
        let is_changed = size.is_some() && streams::is_stdout(&file);
        ensure!(!is_changed, "standard output is also an input, {name}; choose another output");
        let len = size.and_then(|size| size.checked_sub(file.stream_position().ok()?));
        // Files under /proc claim to be empty.
        Ok(Self { name, file, len: len.filter(|&len| len > 0) })
    }

    /// Refuses a file that cannot be opened, before any work. A stream is left for its one reader.
    pub(crate) fn check(path: &Path) -> Result<()> {
        let is_stream = path.exists() && !path.is_file() && !path.is_dir();
        if is_dash(path) || is_stream || streams::descriptor(path).is_some() {
            return Ok(());
        }
        Self::open(path).map(drop)
    }

    /// The contents, with a progress bar that lasts as long as the reader.
    pub(crate) fn into_reader(self) -> impl Read {
        terminal::byte_counter(self.len).wrap_read(self.file)
    }

    pub(crate) fn into_message(self) -> Message<'static> {
        match self.len {
            Some(len) => Message::from_reader_with_len(self.into_reader(), len),
            None => Message::from_reader(self.into_reader()),
        }
    }

    /// The result of `parse` on the contents, with the file's name before an error.
    pub(crate) fn parse<T, E>(
        self,
        parse: impl FnOnce(&mut dyn BufRead) -> Result<T, E>,
    ) -> Result<T>
    where
        E: std::error::Error + Send + Sync + 'static,
    {
        let name = self.name.clone();
        parse(&mut BufReader::new(self.into_reader())).context(name)
    }

    /// Whether this is a regular file that its group or anyone else can read.
    fn is_exposed(&self) -> bool {
        #[cfg(unix)]
        return self.file.metadata().is_ok_and(|metadata| {
            metadata.is_file() && std::os::unix::fs::MetadataExt::mode(&metadata) & 0o044 != 0
        });
        #[cfg(not(unix))]
        false
    }

    /// Reads a signature of `len` bytes in either form, with room for a letter around its text.
    pub(crate) fn read_signature(self, len: usize) -> Result<Vec<u8>> {
        const ROOM_AROUND: usize = 1 << 20;
        let mut bytes = Vec::new();
        let mut bounded = self.file.take((quadrica::MOST_PER_BYTE * len + ROOM_AROUND) as u64);
        bounded.read_to_end(&mut bytes).with_context(|| format!("cannot read {}", self.name))?;
        Ok(bytes)
    }

    /// Reads `limit` bytes and one more, which shows an input to be too long even if it is endless.
    pub(crate) fn read_just_past(&mut self, limit: usize) -> Result<Zeroizing<Vec<u8>>> {
        self.read_on_from(&[], limit)
    }

    /// The same where `taken` has been read already, and counts towards the limit.
    fn read_on_from(&mut self, taken: &[u8], limit: usize) -> Result<Zeroizing<Vec<u8>>> {
        let mut bytes = Zeroizing::new(Vec::with_capacity(taken.len().max(limit + 1)));
        bytes.extend_from_slice(taken);
        let mut bounded =
            io::Read::take(&mut self.file, (limit + 1).saturating_sub(taken.len()) as u64);
        bounded.read_to_end(&mut bytes).with_context(|| format!("cannot read {}", self.name))?;
        Ok(bytes)
    }

    /// Reads what should be `len` bare bytes, and enough of anything longer to [tell](saved_as) why.
    pub(crate) fn read_bare(&mut self, len: usize) -> Result<Zeroizing<Vec<u8>>> {
        self.read_just_past(quadrica::MOST_PER_BYTE * len)
    }
}

/// Why `found` is not `len` bare bytes, if that is because it holds them as text.
pub(crate) fn saved_as(found: &[u8], len: usize) -> Option<String> {
    quadrica::saved_as(found, len)
        .map(|form| format!("it was saved as {form} text, and must be the {len} bare bytes"))
}
