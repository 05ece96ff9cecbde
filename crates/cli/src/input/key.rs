//! Keys, from key files or as bare bytes.

use std::io::Read;
use std::path::{Path, PathBuf};

use quadrica::key_file::{Key, KeyFile, KeyFileError};
use quadrica::{AnyScheme, Error};

use super::passphrase::{self, Passphrase};
use super::{Input, saved_as};
use crate::terminal;
use anyhow::{Context, Result, anyhow, bail};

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

/// The options of a command that can read a secret key.
#[derive(clap::Args)]
pub(crate) struct SecretKeyOptions {
    #[command(flatten)]
    key_options: KeyOptions,
    /// The file that holds the passphrase of an encrypted key [default: ask on the terminal]
    #[arg(long, value_name = "FILE")]
    passphrase_file: Option<PathBuf>,
}

/// Gives the passphrase of an encrypted key, from the name of its file.
pub(crate) type Unlock<'a> = &'a mut dyn FnMut(&str) -> Result<Passphrase>;

impl SecretKeyOptions {
    /// `paths`, and the passphrase's file. No output may replace one of them.
    pub(crate) fn inputs<'a>(
        &'a self,
        paths: impl IntoIterator<Item = &'a PathBuf>,
    ) -> Vec<&'a Path> {
        paths.into_iter().chain(&self.passphrase_file).map(PathBuf::as_path).collect()
    }

    /// Reads a key of one type, or any [`Key`]. Bare bytes that could be either half are `expected`.
    pub(crate) fn read<K>(&self, path: &Path, expected: Option<Half>) -> Result<(K, Encoding)>
    where
        K: TryFrom<Key, Error: Into<anyhow::Error>>,
    {
        self.read_from(Input::open(path)?, &[], expected)
    }

    /// As [`read`](Self::read), where `start` has been taken from `input` already.
    pub(crate) fn read_from<K>(
        &self,
        input: Input,
        start: &[u8],
        expected: Option<Half>,
    ) -> Result<(K, Encoding)>
    where
        K: TryFrom<Key, Error: Into<anyhow::Error>>,
    {
        self.key_options.read_from(
            input,
            start,
            expected,
            &mut |name| match &self.passphrase_file {
                Some(path) => passphrase::read(path),
                None => passphrase::ask(&format!("for {name}"), "--passphrase-file"),
            },
        )
    }
}

impl KeyOptions {
    /// Reads a public key of one type.
    pub(crate) fn read_public<K>(&self, path: &Path) -> Result<K>
    where
        K: TryFrom<Key, Error: Into<anyhow::Error>>,
    {
        let refuse =
            &mut |_: &str| bail!(KeyFileError::WrongKind { found: "secret", needed: "public" });
        Ok(self.read_from(Input::open(path)?, &[], Some(Half::Public), refuse)?.0)
    }

    pub(crate) fn read_from<K>(
        &self,
        mut input: Input,
        start: &[u8],
        expected: Option<Half>,
        unlock: Unlock,
    ) -> Result<(K, Encoding)>
    where
        K: TryFrom<Key, Error: Into<anyhow::Error>>,
    {
        let scheme = self.scheme.as_deref().map(AnyScheme::by_name).transpose()?;
        let mut read = || {
            let found = match &scheme {
                Some(scheme) => find_key_of(scheme, &mut input, start, expected)?,
                None => {
                    Found::File(KeyFile::read(start.chain(&mut input.file)).map_err(with_hint)?)
                }
            };
            let (key, encoding) = match found {
                Found::Bare(key) => (key, Encoding::Raw),
                Found::File(file) if file.is_encrypted() => {
                    (file.decrypt(unlock(&input.name)?).map_err(with_hint)?, Encoding::KeyFile)
                }
                Found::File(file) => (file.open().map_err(with_hint)?, Encoding::KeyFile),
            };
            let is_exposed = key.is_secret() && input.is_exposed();
            let key = K::try_from(key).map_err(Into::into)?;
            if is_exposed {
                let name = &input.name;
                terminal::report(
                    "warning",
                    format_args!("others can read the secret key {name}; run chmod 600 on it"),
                );
            }
            anyhow::Ok((key, encoding))
        };
        read().context(input.name)
    }
}

enum Found {
    File(KeyFile),
    Bare(Key),
}

fn with_hint(error: Error) -> anyhow::Error {
    match error {
        Error::KeyFile(KeyFileError::NotPem) => {
            anyhow!("{error}; if it is a bare key, give --scheme NAME")
        }
        Error::KeyFile(KeyFileError::Ambiguous(_)) => anyhow!("{error}; choose with --scheme NAME"),
        _ => error.into(),
    }
}

/// Bare keys are told apart by their length. A key file of the same scheme is accepted too.
fn find_key_of(
    scheme: &AnyScheme,
    input: &mut Input,
    taken: &[u8],
    expected: Option<Half>,
) -> Result<Found> {
    /// Enough to recognise a short key that was saved as text.
    const LEAST_READ: usize = 1 << 20;
    let [secret_len, public_len] = key_pair_lens(scheme)?;
    let start = input.read_on_from(taken, secret_len.max(public_len).max(LEAST_READ))?;
    let is_bare =
        [secret_len, public_len].contains(&start.len()) && !start.starts_with(b"-----BEGIN");
    match KeyFile::read(start.as_slice().chain(&mut input.file)).map(|file| file.of_scheme(scheme))
    {
        // A key file can have the length of a bare key, and a bare key can start as DER does.
        Ok(file) if !is_bare || file.is_encrypted() || file.open().is_ok() => {
            return Ok(Found::File(file));
        }
        _ if is_bare => {}
        Err(Error::KeyFile(KeyFileError::NotPem)) => {
            let len = input.len.map_or(start.len(), |len| len as usize);
            return Err(wrong_length(scheme, &start, len)?);
        }
        other => return Ok(Found::File(other?)),
    }
    let key = match (start.len() == secret_len, start.len() == public_len, expected) {
        (true, true, None) => bail!(
            "cannot tell whether it is the secret key or the public one, since both have \
             {secret_len} bytes; give --kind secret or --kind public"
        ),
        (true, false, _) | (true, true, Some(Half::Secret)) => {
            Key::secret_from_bytes(scheme, &start)?
        }
        _ => Key::public_from_bytes(scheme, &start)?,
    };
    Ok(Found::Bare(key))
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
