//! The PEM text around a key or a signature: written in the strict form of RFC 7468, and read in its lax form,
//! because keys pass through editors and mail.

use alloc::borrow::ToOwned;
use alloc::string::String;
use alloc::vec::Vec;

use pem_rfc7468::{Base64Decoder, LineEnding};
use zeroize::Zeroizing;

use super::{KeyFileError, MAX_LEN};

const BEGIN: &[u8] = b"-----BEGIN";
const END: &[u8] = b"-----END";
const DASHES: &[u8] = b"-----";

/// Bounds what a message quotes from a foreign file.
const MAX_LABEL_LEN: usize = 64;

/// What the lines around a block call it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Label {
    /// One of quadrica's own containers.
    Native(Kind),
    /// SubjectPublicKeyInfo or PKCS#8.
    Standard(Kind),
    Signature,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Secret,
    Encrypted,
    Public,
}

impl Label {
    const ALL: [(Self, &str); 7] = [
        (Self::Native(Kind::Secret), "QUADRICA SECRET KEY"),
        (Self::Native(Kind::Encrypted), "QUADRICA ENCRYPTED SECRET KEY"),
        (Self::Native(Kind::Public), "QUADRICA PUBLIC KEY"),
        (Self::Standard(Kind::Secret), "PRIVATE KEY"),
        (Self::Standard(Kind::Encrypted), "ENCRYPTED PRIVATE KEY"),
        (Self::Standard(Kind::Public), "PUBLIC KEY"),
        (Self::Signature, "QUADRICA SIGNATURE"),
    ];

    pub(super) fn text(self) -> &'static str {
        Self::ALL.iter().find(|(label, _)| *label == self).expect("all are listed").1
    }

    fn parse(text: &[u8]) -> Option<Self> {
        let is = |known: &str| text.trim_ascii().eq_ignore_ascii_case(known.as_bytes());
        Self::ALL.iter().find(|(_, known)| is(known)).map(|&(label, _)| label)
    }
}

pub(super) fn encode(label: Label, contents: &[u8]) -> String {
    pem_rfc7468::encode_string(label.text(), LineEnding::LF, contents)
        .expect("the labels are valid and keys fit in memory")
}

/// The label and the contents of the one block in `text`.
pub(super) fn decode(text: &[u8]) -> Result<(Label, Zeroizing<Vec<u8>>), KeyFileError> {
    if text.len() > MAX_LEN {
        return Err(KeyFileError::TooLarge);
    }
    let mut room = Zeroizing::default();
    let text = as_utf8(text, &mut room);
    let Some(block) = after(text, BEGIN) else {
        return Err(why_not_pem(text));
    };
    let (label, rest) = split(block, DASHES).ok_or(KeyFileError::CutShort)?;
    let label = Label::parse(label).ok_or_else(|| foreign(label))?;
    let (base64, rest) = split(rest, END).ok_or(KeyFileError::CutShort)?;
    let (end_label, rest) = split(rest, DASHES).ok_or(KeyFileError::CutShort)?;
    if Label::parse(end_label) != Some(label) {
        return Err(KeyFileError::Damaged("its BEGIN and END lines disagree"));
    }
    if after(rest, BEGIN).is_some() {
        return Err(KeyFileError::SeveralKeys);
    }
    let contents = decode_base64(base64).ok_or_else(|| why_not_base64(base64))?;
    Ok((label, contents))
}

/// Whether a file that starts like this is not worth reading on: text has no zero bytes.
pub(super) fn is_binary(start: &[u8]) -> bool {
    let mut room = Zeroizing::default();
    let start = as_utf8(start, &mut room);
    after(start, BEGIN).is_none() && start.contains(&0)
}

/// `text` without its byte-order mark, which tells UTF-16. That is converted in `room`.
fn as_utf8<'t>(text: &'t [u8], room: &'t mut Zeroizing<String>) -> &'t [u8] {
    let (unit, rest): (fn([u8; 2]) -> u16, _) = match text {
        [0xff, 0xfe, rest @ ..] => (u16::from_le_bytes, rest),
        [0xfe, 0xff, rest @ ..] => (u16::from_be_bytes, rest),
        [0xef, 0xbb, 0xbf, rest @ ..] | rest => return rest,
    };
    // It never grows, and so leaves no copy behind.
    room.reserve_exact(rest.len() / 2 * 3);
    let characters = char::decode_utf16(rest.as_chunks().0.iter().map(|&bytes| unit(bytes)));
    room.extend(characters.map(|found| found.unwrap_or(char::REPLACEMENT_CHARACTER)));
    room.as_bytes()
}

fn decode_base64(text: &[u8]) -> Option<Zeroizing<Vec<u8>>> {
    let mut compact = Zeroizing::new(Vec::with_capacity(text.len()));
    compact.extend(text.iter().filter(|byte| !byte.is_ascii_whitespace()));
    let mut decoder = Base64Decoder::new(&compact).ok()?;
    let mut contents = Zeroizing::new(vec![0; decoder.remaining_len()]);
    decoder.decode(&mut contents).ok()?;
    decoder.is_finished().then_some(contents)
}

fn why_not_base64(text: &[u8]) -> KeyFileError {
    // The BEGIN line ends here, and so must the line before END.
    let text = text.trim_ascii();
    if text.starts_with(br"\") && text.ends_with(br"\n") {
        KeyFileError::EscapedLineEnds
    } else {
        KeyFileError::Damaged("its text is not valid Base64")
    }
}

fn why_not_pem(text: &[u8]) -> KeyFileError {
    if after(text, b"-\0B\0E\0G\0I\0N").is_some() {
        KeyFileError::Utf16
    } else if text.trim_ascii().is_empty() {
        KeyFileError::Empty
    } else if BEGIN.starts_with(text) {
        KeyFileError::CutShort
    } else {
        KeyFileError::NotPem
    }
}

fn foreign(label: &[u8]) -> KeyFileError {
    // A label ends with its line. Quoting further could show the start of a secret.
    let line = label.iter().take(MAX_LABEL_LEN).take_while(|byte| !b"\r\n\\-".contains(byte));
    let line: Vec<u8> = line.copied().collect();
    match String::from_utf8_lossy(&line).trim() {
        label if label.contains("QUADRICA") => {
            KeyFileError::Damaged("its BEGIN line is unreadable")
        }
        label => KeyFileError::ForeignLabel(label.to_owned()),
    }
}

/// The text before and after the first `marker`, which may be in any letter case.
fn split<'t>(text: &'t [u8], marker: &[u8]) -> Option<(&'t [u8], &'t [u8])> {
    // Markers start with a dash and Base64 has none, so no other test ever sees a secret.
    let is_marker = |window: &[u8]| window[0] == b'-' && window.eq_ignore_ascii_case(marker);
    let start = text.windows(marker.len()).position(is_marker)?;
    Some((&text[..start], &text[start + marker.len()..]))
}

fn after<'t>(text: &'t [u8], marker: &[u8]) -> Option<&'t [u8]> {
    split(text, marker).map(|(_, rest)| rest)
}
