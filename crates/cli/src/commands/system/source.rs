//! Where a system comes from, and the value that it is to take.

use std::io::BufReader;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use quadrica::exchange::{Field, System};
use quadrica::key_file::Key;
use quadrica::{AnyScheme, hazmat};

use crate::input::{self, Input, KeyOptions};

#[derive(clap::Args)]
pub(super) struct Source {
    /// An MQ Challenge file; - is standard input
    #[arg(required_unless_present = "public_key", conflicts_with_all = ["public_key", "scheme", "message"])]
    file: Option<PathBuf>,
    /// Take the system from this key, and not from FILE
    #[arg(long = "pub", value_name = "PUB")]
    public_key: Option<PathBuf>,
    #[command(flatten)]
    key_options: KeyOptions,
    /// Subtract the values in this file, so that the zeros are their preimages
    #[arg(long, value_name = "VALUES")]
    target: Option<PathBuf>,
    /// Subtract the hash of this file, so that the zeros are its signatures
    #[arg(long, conflicts_with = "target")]
    message: Option<PathBuf>,
}

impl Source {
    /// `other` is a file that the command reads afterwards.
    pub(super) fn read(&self, other: Option<&Path>) -> Result<System> {
        let own = [&self.file, &self.public_key, &self.target, &self.message].map(Option::as_deref);
        input::check_one_stdin(&own.into_iter().chain([other]).flatten().collect::<Vec<_>>())?;
        let system = match (&self.file, &self.public_key) {
            (Some(path), _) => {
                let input = Input::open(path)?;
                let name = input.name.clone();
                System::read(BufReader::new(input.into_reader())).context(name)?
            }
            (None, Some(path)) => self.read_key(path)?,
            (None, None) => bail!("give FILE or --pub PUB"),
        };
        let Some(path) = &self.target else { return Ok(system) };
        let target = read_point(path, system.field(), system.equations())?;
        Ok(system.with_target(&target)?)
    }

    fn read_key(&self, path: &Path) -> Result<System> {
        let (key, _) = self.key_options.read::<Key>(path)?;
        let scheme = key.scheme();
        let system = System::try_from(&hazmat::system(key)?)?;
        let Some(message) = &self.message else { return Ok(system) };
        let AnyScheme::Signature(scheme) = scheme else { bail!("{scheme} signs no messages") };
        Ok(system.with_target(&hazmat::target(&scheme, Input::open(message)?.into_message())?)?)
    }
}

pub(super) fn read_point(path: &Path, field: Field, len: usize) -> Result<Vec<u8>> {
    let input = Input::open(path)?;
    let name = input.name.clone();
    field.read_point(len, BufReader::new(input.into_reader())).context(name)
}
