//! The message to sign or verify, in memory or behind a reader.

use std::fmt;
use std::io::{self, Read, Seek, SeekFrom};

use crate::base::{Error, Result};

const BUFFER_LEN: usize = 64 << 10;

/// The most bytes of a reader that are held in memory to learn their number.
const MAX_HELD_LEN: u64 = 100 << 20;

/// A message: borrowed bytes, or a reader that is streamed through a small buffer.
///
/// Slices, arrays, vectors and strings convert by reference, with no copy. The scheme pulls the
/// bytes, because schemes differ in when they hash the message.
pub struct Message<'a>(Source<'a>);

enum Source<'a> {
    Bytes(&'a [u8]),
    Parts(&'a [&'a [u8]]),
    Reader { reader: Box<dyn Read + 'a>, len: Option<u64> },
    File(Box<dyn File + 'a>),
}

trait File: Read + Seek {}

impl<T: Read + Seek> File for T {}

impl<'a> Message<'a> {
    /// Everything that `reader` yields. DualModeMS hashes the length first, so it holds such a
    /// message in memory, and refuses one of more than 100 MiB.
    pub fn from_reader(reader: impl Read + 'a) -> Self {
        Self(Source::Reader { reader: Box::new(reader), len: None })
    }

    /// Everything that `reader` yields, which must be exactly `len` bytes.
    pub fn from_reader_with_len(reader: impl Read + 'a, len: u64) -> Self {
        // One byte more shows that the reader is too long, even if it never ends.
        let reader = Box::new(reader.take(len.saturating_add(1)));
        Self(Source::Reader { reader, len: Some(len) })
    }

    /// The rest of `file`. A scheme that hashes the length first finds it by seeking, and where that
    /// fails, as in a pipe, does as for [`from_reader`](Self::from_reader).
    pub fn from_file(file: impl Read + Seek + 'a) -> Self {
        Self(Source::File(Box::new(file)))
    }

    pub(crate) fn from_parts(parts: &'a [&'a [u8]]) -> Self {
        Self(Source::Parts(parts))
    }

    /// The length, for a scheme that hashes it first. A reader that states none is read into memory.
    pub(crate) fn measure(self) -> Result<(u64, Self)> {
        let len = match self.0 {
            Source::Bytes(bytes) => bytes.len() as u64,
            Source::Parts(parts) => parts.iter().map(|part| part.len() as u64).sum(),
            Source::Reader { len: Some(len), .. } => len,
            Source::File(mut file) => {
                return match remaining_len(&mut file).map_err(Error::MessageRead)? {
                    // Files under /proc claim to be empty.
                    None | Some(0) => Self::from_reader(file).measure(),
                    Some(len) => Ok((len, Self::from_reader_with_len(file, len))),
                };
            }
            Source::Reader { reader, len: None } => {
                let bytes = hold(reader).map_err(Error::MessageRead)?;
                return Ok((bytes.len() as u64, Self::from_reader(io::Cursor::new(bytes))));
            }
        };
        Ok((len, self))
    }

    /// Hands the whole message to `update`, in order, in pieces of any size.
    pub(crate) fn absorb(self, mut update: impl FnMut(&[u8])) -> Result<()> {
        match self.0 {
            Source::Bytes(bytes) => update(bytes),
            Source::Parts(parts) => parts.iter().for_each(|part| update(part)),
            Source::Reader { reader, len } => {
                stream(reader, len, update).map_err(Error::MessageRead)?
            }
            Source::File(file) => stream(file, None, update).map_err(Error::MessageRead)?,
        }
        Ok(())
    }
}

/// `None` if the file cannot seek.
fn remaining_len(file: &mut impl Seek) -> io::Result<Option<u64>> {
    let Ok(start) = file.stream_position() else { return Ok(None) };
    let end = match file.seek(SeekFrom::End(0)) {
        Ok(end) => end,
        Err(_) if file.stream_position()? == start => return Ok(None),
        Err(error) => return Err(error),
    };
    file.seek(SeekFrom::Start(start))?;
    Ok(end.checked_sub(start))
}

fn hold(reader: impl Read) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    if reader.take(MAX_HELD_LEN + 1).read_to_end(&mut bytes)? as u64 > MAX_HELD_LEN {
        let reason = format!(
            "this scheme takes at most {} MiB from a stream of unknown length; use a file",
            MAX_HELD_LEN >> 20
        );
        return Err(io::Error::new(io::ErrorKind::InvalidData, reason));
    }
    Ok(bytes)
}

fn stream(
    mut reader: impl Read,
    len: Option<u64>,
    mut update: impl FnMut(&[u8]),
) -> io::Result<()> {
    let mut buffer = vec![0; BUFFER_LEN];
    let mut total = 0;
    loop {
        match reader.read(&mut buffer) {
            Ok(0) => break,
            Ok(count) => {
                update(&buffer[..count]);
                total += count as u64;
            }
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            Err(error) => return Err(error),
        }
    }
    match len {
        Some(len) if len != total => {
            let comparison = if total < len { "shorter" } else { "longer" };
            let reason = format!("it is {comparison} than its stated {len} bytes");
            Err(io::Error::new(io::ErrorKind::InvalidData, reason))
        }
        _ => Ok(()),
    }
}

impl<'a, T: AsRef<[u8]> + ?Sized> From<&'a T> for Message<'a> {
    fn from(bytes: &'a T) -> Self {
        Self(Source::Bytes(bytes.as_ref()))
    }
}

impl fmt::Debug for Message<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Message").finish_non_exhaustive()
    }
}
