//! The message to sign or verify, in memory or behind a reader.

#[cfg(feature = "std")]
mod reader;

use core::fmt;

use super::Result;

/// A message: borrowed bytes, or a reader that is streamed through a small buffer.
///
/// Slices, arrays, vectors and strings convert by reference, with no copy. The scheme pulls the
/// bytes, because schemes differ in when they hash the message.
pub struct Message<'a>(Source<'a>);

enum Source<'a> {
    Bytes(&'a [u8]),
    Parts(&'a [&'a [u8]]),
    #[cfg(feature = "std")]
    Reader(reader::Reader<'a>),
}

impl<'a> Message<'a> {
    pub(crate) fn from_parts(parts: &'a [&'a [u8]]) -> Self {
        Self(Source::Parts(parts))
    }

    /// The length, for a scheme that hashes it first. A reader that states none is read into memory.
    pub(crate) fn measure(self) -> Result<(u64, Self)> {
        match self.0 {
            Source::Bytes(bytes) => Ok((bytes.len() as u64, self)),
            Source::Parts(parts) => Ok((parts.iter().map(|part| part.len() as u64).sum(), self)),
            #[cfg(feature = "std")]
            Source::Reader(reader) => reader.measure().map_err(super::Error::MessageRead),
        }
    }

    /// Hands to `update` what tells this message from others, and gives the message back.
    pub(crate) fn distinguish(self, mut update: impl FnMut(&[u8])) -> Result<Self> {
        match self.0 {
            Source::Bytes(bytes) => update(bytes),
            Source::Parts(parts) => parts.iter().for_each(|part| update(part)),
            #[cfg(feature = "std")]
            Source::Reader(reader) => {
                return reader.distinguish(&mut update).map_err(super::Error::MessageRead);
            }
        }
        Ok(self)
    }

    /// Hands the whole message to `update`, in order, in pieces of any size.
    pub(crate) fn absorb(self, mut update: impl FnMut(&[u8])) -> Result<()> {
        match self.0 {
            Source::Bytes(bytes) => update(bytes),
            Source::Parts(parts) => parts.iter().for_each(|part| update(part)),
            #[cfg(feature = "std")]
            Source::Reader(reader) => {
                reader.stream(&mut update).map_err(super::Error::MessageRead)?;
            }
        }
        Ok(())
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
