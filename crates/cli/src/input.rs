//! Reading messages, keys and signatures, each within a bound.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use quadrica::key_file::{Key, KeyFileError};
use quadrica::{AnyScheme, Error, Message};
use zeroize::Zeroizing;

use crate::terminal::{self, quoted};

/// Whether `path` stands for standard input or output.
pub(crate) fn is_dash(path: &Path) -> bool {
    path.as_os_str() == "-"
}

pub(crate) fn check_one_stdin(paths: &[&Path]) -> Result<()> {
    let dashes = paths.iter().filter(|path| is_dash(path)).count();
    ensure!(dashes <= 1, "only one of the files can be standard input");
    Ok(())
}

/// An open file, or standard input.
pub(crate) struct Input {
    /// What messages call it.
    pub(crate) name: String,
    reader: Box<dyn Read>,
    len: Option<u64>,
}

/// How a key is stored.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Encoding {
    KeyFile,
    Raw,
}

impl Input {
    pub(crate) fn open(path: &Path) -> Result<Self> {
        if is_dash(path) {
            let name = "standard input".to_owned();
            return Ok(Self { name, reader: Box::new(io::stdin()), len: None });
        }
        let name = quoted(path);
        let file = File::open(path).with_context(|| format!("cannot open {name}"))?;
        let metadata = file.metadata().with_context(|| format!("cannot open {name}"))?;
        ensure!(!metadata.is_dir(), "{name} is a directory");
        // Files under /proc claim to be empty.
        let len = Some(metadata.len()).filter(|&len| metadata.is_file() && len > 0);
        Ok(Self { name, reader: Box::new(file), len })
    }

    /// The contents, with a progress bar that lasts as long as the reader.
    pub(crate) fn into_reader(self) -> impl Read {
        terminal::byte_counter(self.len).wrap_read(self.reader)
    }

    pub(crate) fn into_message(self) -> Message<'static> {
        match self.len {
            Some(len) => Message::from_reader_with_len(self.into_reader(), len),
            None => Message::from_reader(self.into_reader()),
        }
    }

    /// Reads `limit` bytes and one more, which shows an input to be too long even if it is endless.
    pub(crate) fn read_just_past(&mut self, limit: usize) -> Result<Zeroizing<Vec<u8>>> {
        let mut bytes = Zeroizing::new(Vec::with_capacity(limit + 1));
        let mut bounded = self.reader.by_ref().take(limit as u64 + 1);
        bounded.read_to_end(&mut bytes).with_context(|| format!("cannot read {}", self.name))?;
        Ok(bytes)
    }
}

/// The option of every command that reads a key.
#[derive(clap::Args)]
pub(crate) struct KeyOptions {
    /// Read the key as the bare bytes of this scheme
    #[arg(long, value_name = "NAME")]
    scheme: Option<String>,
}

impl KeyOptions {
    /// Reads a key of one type, or any [`Key`].
    pub(crate) fn read<K>(&self, path: &Path) -> Result<(K, Encoding)>
    where
        K: TryFrom<Key, Error: Into<anyhow::Error>>,
    {
        let scheme = self.scheme.as_deref().map(AnyScheme::by_name).transpose()?;
        let mut input = Input::open(path)?;
        let read = match scheme {
            Some(scheme) => read_key_of(&scheme, &mut input),
            None => read_key_file(&mut input),
        };
        read.and_then(|(key, encoding)| Ok((K::try_from(key).map_err(Into::into)?, encoding)))
            .context(input.name)
    }
}

fn read_key_file(input: &mut Input) -> Result<(Key, Encoding)> {
    match Key::read(&mut input.reader) {
        Err(Error::KeyFile(error @ KeyFileError::NotPem)) => {
            bail!("{error}; if it is a bare key, give --scheme NAME")
        }
        key => Ok((key?, Encoding::KeyFile)),
    }
}

/// Bare keys are told apart by their length. A key file of the same scheme is accepted too.
fn read_key_of(scheme: &AnyScheme, input: &mut Input) -> Result<(Key, Encoding)> {
    let [secret_len, public_len] = key_pair_lens(scheme)?;
    let start = input.read_just_past(secret_len.max(public_len))?;
    if start.len() == secret_len {
        return Ok((Key::secret_from_bytes(scheme, &start)?, Encoding::Raw));
    }
    if start.len() == public_len {
        return Ok((Key::public_from_bytes(scheme, &start)?, Encoding::Raw));
    }
    let key = match Key::read(start.as_slice().chain(&mut input.reader)) {
        Err(Error::KeyFile(KeyFileError::NotPem)) => bail!(
            "wrong length for a bare {scheme:#} key: a secret one has {secret_len} bytes and a public one {public_len}{}",
            sibling_of_length(scheme, input.len.map_or(start.len(), |len| len as usize))?
        ),
        key => key?,
    };
    ensure!(key.scheme() == *scheme, "it holds a key of {:#}, not of {scheme:#}", key.scheme());
    Ok((key, Encoding::KeyFile))
}

/// The sizes of a secret key and of a public one.
pub(crate) fn key_pair_lens(scheme: &AnyScheme) -> Result<[usize; 2]> {
    scheme
        .key_pair_lens()
        .with_context(|| format!("{scheme} has no key pairs; see `quadrica keystream`"))
}

/// A hint, if another set of the same family has keys of `len` bytes.
fn sibling_of_length(scheme: &AnyScheme, len: usize) -> Result<String> {
    let mut siblings =
        AnyScheme::all()?.into_iter().filter(|other| other.family() == scheme.family());
    let sibling =
        siblings.find(|other| other.key_pair_lens().is_some_and(|lens| lens.contains(&len)));
    Ok(sibling.map_or_else(String::new, |other| format!("; this one has the length for {other:#}")))
}

/// Decodes the value of `option`. The message never repeats it, because it may be a secret.
pub(crate) fn hex_option<const N: usize>(option: &str, text: &str) -> Result<Zeroizing<[u8; N]>> {
    let mut bytes = Zeroizing::new([0; N]);
    let decoded = hex::decode_to_slice(text.trim(), &mut *bytes);
    ensure!(decoded.is_ok(), "{option} takes {N} bytes, as {} hexadecimal digits", 2 * N);
    Ok(bytes)
}

/// As [`hex_option`], for any number of bytes.
pub(crate) fn hex_bytes(option: &str, text: &str) -> Result<Zeroizing<Vec<u8>>> {
    let mut bytes = Zeroizing::new(vec![0; text.trim().len() / 2]);
    let decoded = hex::decode_to_slice(text.trim(), &mut bytes);
    ensure!(decoded.is_ok(), "{option} takes pairs of hexadecimal digits");
    Ok(bytes)
}
