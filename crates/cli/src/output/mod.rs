//! Where results go. Every output is checked here before the work, and written by [`write_all`].

mod file;
mod staged;
mod transaction;

use std::collections::HashSet;
use std::fs::{self, File};
use std::io::{IsTerminal, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use zeroize::Zeroizing;

use self::file::OutputFile;
pub(crate) use self::transaction::{Transaction, write_all};
use crate::streams::{self, Identity, is_dash};
use crate::terminal::quoted;

/// What is to be written.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Contents {
    /// Only the owner of the file may read it.
    Secret,
    Public,
    /// A signature of this many bytes, which may replace an earlier one.
    Signature(usize),
    /// The same for a forgery under its default name. One message is tried with toy keys of several
    /// sets, so it may replace a signature of any of them too.
    Forgery(usize),
}

/// The outputs of one command. None is an input, and no two are one file.
pub(crate) struct Outputs {
    force: bool,
    inputs: HashSet<Identity>,
    /// The outputs that exist.
    existing: HashSet<Identity>,
    /// The places of those that do not.
    planned: HashSet<PathBuf>,
}

impl Outputs {
    pub(crate) fn new(force: bool, inputs: &[&Path]) -> Self {
        let identity = |path: &&Path| match is_dash(path) {
            true => Identity::of_file(&streams::stdin().ok()?).ok(),
            false => Identity::of_path(path).ok(),
        };
        let inputs = inputs.iter().filter_map(identity).collect();
        Self { force, inputs, existing: HashSet::new(), planned: HashSet::new() }
    }

    pub(crate) fn stdout(&mut self) -> Result<Stream> {
        self.stream("standard output".to_owned(), streams::stdout()?)
    }

    pub(crate) fn add(&mut self, path: &Path, contents: Contents) -> Result<Output> {
        let name = quoted(path);
        let descriptor = if is_dash(path) { Some(1) } else { streams::descriptor(path) };
        let is_stream = || path.metadata().is_ok_and(|metadata| is_stream(metadata.file_type()));
        ensure!(!descriptor.is_some_and(streams::is_read_only), "{name} is not open for writing");
        let stream = match descriptor {
            Some(1) => self.stdout()?,
            Some(2) => self.stream(name, streams::stderr()?)?,
            _ if descriptor.is_some() || is_stream() => {
                let file = File::options().append(true).open(path);
                let file = file.with_context(|| cannot_write(&name))?;
                self.stream(name, file)?
            }
            _ => return self.file(path, contents).map(Output::File),
        };
        Ok(Output::Stream(stream))
    }

    fn stream(&mut self, name: String, file: File) -> Result<Stream> {
        if let Some(metadata) =
            file.metadata().ok().filter(|metadata| !streams::is_device(metadata))
        {
            let identity = Identity::of_file(&file).with_context(|| cannot_write(&name))?;
            // A socket carries data both ways.
            self.claim(identity, &name, metadata.is_file())?;
        }
        Ok(Stream { name, file })
    }

    fn file(&mut self, path: &Path, contents: Contents) -> Result<OutputFile> {
        let file = OutputFile::new(path, contents)?;
        let name = &file.name;
        if file.replaces {
            self.claim(Identity::of_path(path).with_context(|| cannot_write(name))?, name, true)?;
            ensure!(
                self.force || file.is_expendable(path),
                "{name} already exists; give --force to replace it"
            );
        } else {
            ensure!(self.planned.insert(file.path.clone()), written_twice(name));
        }
        file.check_folder()?;
        Ok(file)
    }

    fn claim(&mut self, identity: Identity, name: &str, is_stored: bool) -> Result<()> {
        let is_input = is_stored && self.inputs.contains(&identity);
        ensure!(!is_input, "{name} is also an input; choose another output");
        ensure!(self.existing.insert(identity), written_twice(name));
        Ok(())
    }
}

/// A destination that was checked before the work that fills it.
pub(crate) enum Output {
    Stream(Stream),
    File(OutputFile),
}

impl Output {
    /// The only output of a command.
    pub(crate) fn new(
        path: &Path,
        contents: Contents,
        force: bool,
        inputs: &[&Path],
    ) -> Result<Self> {
        Outputs::new(force, inputs).add(path, contents)
    }

    pub(crate) fn name(&self) -> &str {
        match self {
            Self::Stream(stream) => &stream.name,
            Self::File(file) => &file.name,
        }
    }

    /// The same output, if it is fit for bytes that are not text.
    pub(crate) fn for_binary(self) -> Result<Self> {
        ensure!(
            !matches!(&self, Self::Stream(stream) if stream.file.is_terminal()),
            "refusing to write binary data to a terminal; redirect it, or give --out FILE"
        );
        Ok(self)
    }

    pub(crate) fn write(self, bytes: &[u8]) -> Result<()> {
        write_all([(self, bytes)])
    }
}

/// An open descriptor, a terminal or a pipe. What is written is added to it, and cannot be taken back.
pub(crate) struct Stream {
    name: String,
    pub(crate) file: File,
}

impl Stream {
    /// Losing the bytes is a failure, even to a closed pipe.
    fn write(mut self, bytes: &[u8]) -> Result<()> {
        self.file.write_all(bytes).with_context(|| cannot_write(&self.name))
    }

    /// Writes a secret as a line of hexadecimal.
    pub(crate) fn print_secret(self, secret: &[u8]) -> Result<()> {
        let mut line = Zeroizing::new(vec![b'\n'; 2 * secret.len() + 1]);
        hex::encode_to_slice(secret, &mut line[..2 * secret.len()])?;
        self.write(&line)
    }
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

fn cannot_write(name: &str) -> String {
    format!("cannot write {name}")
}

fn written_twice(name: &str) -> String {
    format!("{name} would be written twice: two outputs are one file")
}
