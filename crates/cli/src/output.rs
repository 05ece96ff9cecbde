//! Writing keys and signatures whole or not at all, and never over something of value.

mod staged;

use std::fs::{self, File};
use std::io::{self, IsTerminal, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use quadrica::Error;
use quadrica::key_file::{Key, KeyFileError};
use same_file::Handle;
use tempfile::NamedTempFile;
use zeroize::Zeroizing;

use self::staged::Staged;
use crate::input::is_dash;
use crate::terminal::quoted;

/// What is to be written.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Contents {
    SecretKey,
    PublicKey,
    Signature,
    Ciphertext,
    Solution,
}

/// A destination that was checked before the work that fills it.
pub(crate) enum Output {
    /// Standard output, a terminal or a pipe, where nothing can be renamed.
    Stream {
        name: String,
        writer: Box<dyn Write>,
        is_terminal: bool,
    },
    File(OutputFile),
}

impl Output {
    pub(crate) fn new(
        path: &Path,
        contents: Contents,
        force: bool,
        inputs: &[&Path],
    ) -> Result<Self> {
        if is_dash(path) {
            return Ok(Self::stream("standard output".to_owned(), io::stdout()));
        }
        if path.metadata().is_ok_and(|metadata| is_stream(metadata.file_type())) {
            let name = quoted(path);
            let device =
                File::options().write(true).open(path).with_context(|| cannot_write(&name))?;
            return Ok(Self::stream(name, device));
        }
        OutputFile::new(path, contents, force, inputs).map(Self::File)
    }

    fn stream(name: String, writer: impl Write + IsTerminal + 'static) -> Self {
        Self::Stream { name, is_terminal: writer.is_terminal(), writer: Box::new(writer) }
    }

    /// The same output, if it is fit for bytes that are not text.
    pub(crate) fn for_binary(self) -> Result<Self> {
        ensure!(
            !matches!(self, Self::Stream { is_terminal: true, .. }),
            "refusing to write binary data to a terminal; redirect it, or give --out FILE"
        );
        Ok(self)
    }

    pub(crate) fn write(self, bytes: &[u8]) -> Result<()> {
        match self {
            Self::Stream { name, mut writer, .. } => writer
                .write_all(bytes)
                .and_then(|()| writer.flush())
                .with_context(|| cannot_write(&name)),
            Self::File(file) => file.commit(file.reveal(file.stage(bytes)?)?),
        }
    }
}

/// A regular file, written under a temporary name and then renamed.
pub(crate) struct OutputFile {
    pub(crate) name: String,
    /// With symbolic links resolved, so that the rename leaves them in place.
    path: PathBuf,
    contents: Contents,
    replaces: bool,
}

impl OutputFile {
    pub(crate) fn new(
        path: &Path,
        contents: Contents,
        force: bool,
        inputs: &[&Path],
    ) -> Result<Self> {
        let name = quoted(path);
        let replaces = path.symlink_metadata().is_ok();
        if replaces {
            ensure!(path.is_file(), "{name} exists and is not a regular file");
            ensure!(
                !inputs.iter().any(|input| is_same_file(input, path)),
                "{name} is also an input; choose another output"
            );
            let is_expendable =
                matches!(contents, Contents::Signature | Contents::Solution) && !may_be_key(path);
            ensure!(force || is_expendable, "{name} already exists; give --force to replace it");
        }
        let path = if replaces { path.canonicalize() } else { std::path::absolute(path) };
        let file =
            Self { path: path.with_context(|| cannot_write(&name))?, name, contents, replaces };
        // Finds a missing or read-only folder now, and not after minutes of work.
        file.temporary().with_context(|| cannot_write(&file.name))?;
        Ok(file)
    }

    /// Writes both files, or leaves both as they were.
    ///
    /// The secret key goes last: if the process is killed in between, an old one has survived, and so
    /// has its public key, under a temporary name.
    pub(crate) fn write_pair(public: (&Self, &[u8]), secret: (&Self, &[u8])) -> Result<()> {
        let ((public, public_bytes), (secret, secret_bytes)) = (public, secret);
        ensure!(public.path != secret.path, "{} and {} are one file", public.name, secret.name);
        let (new_public, new_secret) = (public.stage(public_bytes)?, secret.stage(secret_bytes)?);
        let old_public = public.backup().with_context(|| cannot_write(&public.name))?;

        let old_public = old_public.map(|old| public.reveal(old)).transpose()?;
        let (new_public, new_secret) = (public.reveal(new_public)?, secret.reveal(new_secret)?);
        public.commit(new_public)?;
        secret.commit(new_secret).inspect_err(|_| {
            // If undoing fails too, the first failure is still the one to report.
            let _ = match old_public {
                Some(old) => old.persist(&public.path).map(drop).map_err(io::Error::from),
                None => fs::remove_file(&public.path),
            };
        })
    }

    fn backup(&self) -> io::Result<Option<Staged>> {
        if !self.replaces {
            return Ok(None);
        }
        let (mut old, copy) = (File::open(&self.path)?, self.temporary()?);
        copy.file().set_permissions(old.metadata()?.permissions())?;
        io::copy(&mut old, &mut copy.file())?;
        Ok(Some(copy))
    }

    fn stage(&self, bytes: &[u8]) -> Result<Staged> {
        let staged = self.temporary().and_then(|staged| {
            staged.file().write_all(bytes)?;
            staged.file().sync_all()?;
            Ok(staged)
        });
        staged.with_context(|| cannot_write(&self.name))
    }

    fn reveal(&self, staged: Staged) -> Result<NamedTempFile> {
        staged.into_named().with_context(|| cannot_write(&self.name))
    }

    fn commit(&self, staged: NamedTempFile) -> Result<()> {
        let renamed = if self.replaces {
            staged.persist(&self.path)
        } else {
            staged.persist_noclobber(&self.path)
        };
        renamed.map(drop).map_err(io::Error::from).with_context(|| cannot_write(&self.name))
    }

    fn temporary(&self) -> io::Result<Staged> {
        let folder = self.path.parent().unwrap_or(&self.path);
        Staged::new(folder, self.contents == Contents::SecretKey)
    }
}

/// Prints a secret in hexadecimal. Losing it is a failure, even to a closed pipe.
pub(crate) fn print_secret(secret: &[u8]) -> Result<()> {
    let mut line = Zeroizing::new(vec![b'\n'; 2 * secret.len() + 1]);
    hex::encode_to_slice(secret, &mut line[..2 * secret.len()])?;
    Output::stream("standard output".to_owned(), io::stdout()).write(&line)
}

/// `path` with `suffix` added to whatever extension it has.
pub(crate) fn with_suffix(path: &Path, suffix: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(suffix);
    name.into()
}

/// Whether writing to such a file destroys nothing. A disk is no stream, and could be the input.
fn is_stream(kind: fs::FileType) -> bool {
    #[cfg(unix)]
    if std::os::unix::fs::FileTypeExt::is_block_device(&kind) {
        return false;
    }
    !kind.is_file() && !kind.is_dir()
}

fn is_same_file(input: &Path, output: &Path) -> bool {
    let input = match input {
        dash if is_dash(dash) => Handle::stdin(),
        file if file.is_file() => Handle::from_path(file),
        // Opening a pipe a second time could block.
        _ => return false,
    };
    matches!((input, Handle::from_path(output)), (Ok(input), Ok(output)) if input == output)
}

/// A bare key is known only by its name, and a key file by its first lines.
fn may_be_key(path: &Path) -> bool {
    let named_as_key =
        path.extension().is_some_and(|extension| extension == "key" || extension == "pub");
    let start = File::open(path).map(|file| Key::read(file.take(4 << 10)));
    named_as_key
        || !matches!(start, Ok(Err(Error::KeyFile(KeyFileError::NotPem | KeyFileError::Empty))))
}

fn cannot_write(name: &str) -> String {
    format!("cannot write {name}")
}
