//! Keys, from key files or as bare bytes.

use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, anyhow, bail};
use quadrica::key_file::{Key, KeyFileError};
use quadrica::{AnyScheme, Error};

use super::{Input, saved_as};

/// How a key is stored.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Encoding {
    KeyFile,
    Raw,
}

/// One of the two keys of a pair.
#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Half {
    Secret,
    Public,
}

/// The option of every command that reads a key.
#[derive(clap::Args)]
pub(crate) struct KeyOptions {
    /// The key's scheme, for bare bytes or for a file that does not name its round
    #[arg(long, value_name = "NAME")]
    scheme: Option<String>,
}

impl KeyOptions {
    /// Reads a key of one type, or any [`Key`]. Bare bytes that could be either half are `expected`.
    pub(crate) fn read<K>(&self, path: &Path, expected: Option<Half>) -> Result<(K, Encoding)>
    where
        K: TryFrom<Key, Error: Into<anyhow::Error>>,
    {
        let scheme = self.scheme.as_deref().map(AnyScheme::by_name).transpose()?;
        let mut input = Input::open(path)?;
        let read = match scheme {
            Some(scheme) => read_key_of(&scheme, &mut input, expected),
            None => read_key_file(&mut input),
        };
        read.and_then(|(key, encoding)| Ok((K::try_from(key).map_err(Into::into)?, encoding)))
            .context(input.name)
    }
}

fn read_key_file(input: &mut Input) -> Result<(Key, Encoding)> {
    match Key::read(&mut input.file) {
        Err(Error::KeyFile(error @ KeyFileError::NotPem)) => {
            bail!("{error}; if it is a bare key, give --scheme NAME")
        }
        Err(Error::KeyFile(error @ KeyFileError::Ambiguous(_))) => {
            bail!("{error}; choose with --scheme NAME")
        }
        key => Ok((key?, Encoding::KeyFile)),
    }
}

/// Bare keys are told apart by their length. A key file of the same scheme is accepted too.
fn read_key_of(
    scheme: &AnyScheme,
    input: &mut Input,
    expected: Option<Half>,
) -> Result<(Key, Encoding)> {
    /// Enough to recognise a short key that was saved as text.
    const LEAST_READ: usize = 1 << 20;
    let [secret_len, public_len] = key_pair_lens(scheme)?;
    let start = input.read_just_past(secret_len.max(public_len).max(LEAST_READ))?;
    // A key file can have the length of a bare key of the other half.
    let not_a_file = match Key::read_as(start.as_slice().chain(&mut input.file), scheme) {
        Ok(key) => return Ok((key, Encoding::KeyFile)),
        Err(error) => error,
    };
    let is_text = start.starts_with(b"-----BEGIN");
    let key = match (start.len() == secret_len, start.len() == public_len, expected) {
        _ if is_text => return Err(not_a_file.into()),
        (true, true, None) => bail!(
            "cannot tell whether it is the secret key or the public one, since both have \
             {secret_len} bytes; give --kind secret or --kind public"
        ),
        (true, false, _) | (true, true, Some(Half::Secret)) => {
            Key::secret_from_bytes(scheme, &start)?
        }
        (_, true, _) => Key::public_from_bytes(scheme, &start)?,
        _ if matches!(not_a_file, Error::KeyFile(KeyFileError::NotPem)) => {
            let len = input.len.map_or(start.len(), |len| len as usize);
            return Err(wrong_length(scheme, &start, len)?);
        }
        _ => return Err(not_a_file.into()),
    };
    Ok((key, Encoding::Raw))
}

/// The sizes of a secret key and of a public one.
pub(crate) fn key_pair_lens(scheme: &AnyScheme) -> Result<[usize; 2]> {
    scheme
        .key_pair_lens()
        .with_context(|| format!("{scheme} has no key pairs; see `quadrica keystream`"))
}

/// Why a file of `len` bytes is no bare key, with a hint if it is one of another set or as text.
fn wrong_length(scheme: &AnyScheme, start: &[u8], len: usize) -> Result<anyhow::Error> {
    let [secret_len, public_len] = key_pair_lens(scheme)?;
    if let Some(cause) = saved_as(start, secret_len).or_else(|| saved_as(start, public_len)) {
        return Ok(anyhow!(cause));
    }
    let sibling = AnyScheme::all()?.into_iter().find(|other| {
        other.family() == scheme.family()
            && other.key_pair_lens().is_some_and(|lens| lens.contains(&len))
    });
    let hint =
        sibling.map_or_else(String::new, |set| format!("; this one has the length for {set:#}"));
    Ok(anyhow!(
        "wrong length for a bare {scheme:#} key: a secret one has {secret_len} bytes and a public \
         one {public_len}{hint}"
    ))
}
