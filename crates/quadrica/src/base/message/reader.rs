//! A message behind a reader.

use alloc::boxed::Box;
use alloc::vec::Vec;
use std::io::{self, Read, Seek, SeekFrom};

use super::{Message, Source};

const BUFFER_LEN: usize = 64 << 10;

/// The most bytes of a reader that are held in memory to learn their number.
const MAX_HELD_LEN: u64 = 100 << 20;

pub(super) enum Reader<'a> {
    Stream { reader: Box<dyn Read + 'a>, len: Option<u64> },
    File(Box<dyn File + 'a>),
}

pub(super) trait File: Read + Seek {}

impl<T: Read + Seek> File for T {}

impl<'a> Message<'a> {
    /// Everything that `reader` yields. DualModeMS hashes the length first, so it holds such a
    /// message in memory, and refuses one of more than 100 MiB.
    pub fn from_reader(reader: impl Read + 'a) -> Self {
        Self(Source::Reader(Reader::Stream { reader: Box::new(reader), len: None }))
    }

    /// Everything that `reader` yields, which must be exactly `len` bytes.
    pub fn from_reader_with_len(reader: impl Read + 'a, len: u64) -> Self {
        // One byte more shows that the reader is too long, even if it never ends.
        let reader = Box::new(reader.take(len.saturating_add(1)));
        Self(Source::Reader(Reader::Stream { reader, len: Some(len) }))
    }

    /// The rest of `file`. A scheme that hashes the length first finds it by seeking, and where that
    /// fails, as in a pipe, does as for [`from_reader`](Self::from_reader).
    pub fn from_file(file: impl Read + Seek + 'a) -> Self {
        Self(Source::Reader(Reader::File(Box::new(file))))
    }
}

impl<'a> Reader<'a> {
    pub(super) fn measure(self) -> io::Result<(u64, Message<'a>)> {
        match self {
            Self::Stream { len: Some(len), .. } => Ok((len, Message(Source::Reader(self)))),
            Self::Stream { reader, len: None } => {
                let bytes = hold(reader)?;
                Ok((bytes.len() as u64, Message::from_reader(io::Cursor::new(bytes))))
            }
            Self::File(mut file) => match remaining_len(&mut file)? {
                // Files under /proc claim to be empty.
                None | Some(0) => Self::Stream { reader: file, len: None }.measure(),
                Some(len) => Ok((len, Message::from_reader_with_len(file, len))),
            },
        }
    }

    /// A reader runs only once. So its first MiB is held, and the time stands for whatever follows.
    pub(super) fn distinguish(self, update: &mut dyn FnMut(&[u8])) -> io::Result<Message<'a>> {
        const START_LEN: u64 = 1 << 20;
        let (mut rest, len): (Box<dyn Read + 'a>, _) = match self {
            Self::Stream { reader, len } => (reader, len),
            Self::File(file) => (file, None),
        };
        let mut start = Vec::new();
        if (rest.by_ref().take(START_LEN).read_to_end(&mut start)? as u64) < START_LEN {
            // A terminal would wait for a second end.
            rest = Box::new(io::empty());
        } else if cfg!(not(target_os = "unknown")) {
            let since_1970 =
                std::time::UNIX_EPOCH.elapsed().unwrap_or_else(|early| early.duration());
            update(&since_1970.as_nanos().to_le_bytes());
        }
        update(&start);
        let reader = Box::new(io::Cursor::new(start).chain(rest));
        Ok(Message(Source::Reader(Self::Stream { reader, len })))
    }

    pub(super) fn stream(self, update: &mut dyn FnMut(&[u8])) -> io::Result<()> {
        match self {
            Self::Stream { reader, len } => stream(reader, len, update),
            Self::File(file) => stream(file, None, update),
        }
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
