//! Where a system comes from, and the value that it is to take.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use quadrica::exchange::System;
use quadrica::hazmat::odd_prime;
use quadrica::key_file::Key;
use quadrica::{AnyScheme, hazmat};

use crate::input::{Half, Input, SecretKeyOptions};

#[derive(clap::Args)]
pub(super) struct Source {
    /// An MQ Challenge file; - is standard input
    #[arg(required_unless_present = "public_key", conflicts_with_all = ["public_key", "scheme", "message"])]
    file: Option<PathBuf>,
    /// Take the system from this key, and not from FILE
    #[arg(long = "pub", value_name = "PUB")]
    public_key: Option<PathBuf>,
    #[command(flatten)]
    key_options: SecretKeyOptions,
    /// Subtract the values in this file, so that the zeros are their preimages
    #[arg(long, value_name = "VALUES")]
    target: Option<PathBuf>,
    /// Subtract the hash of this file, so that the zeros are its signatures
    #[arg(long, conflicts_with = "target")]
    message: Option<PathBuf>,
}

impl Source {
    pub(super) fn paths(&self) -> Vec<&Path> {
        let paths = [&self.file, &self.public_key, &self.target, &self.message];
        self.key_options.inputs(paths.into_iter().flatten())
    }

    pub(super) fn read(&self) -> Result<System> {
        let system = match (&self.file, &self.public_key) {
            (Some(path), _) => Input::open(path)?.parse(|text| System::read(text))?,
            (None, Some(path)) => self.read_key(path)?,
            (None, None) => bail!("give FILE or --pub PUB"),
        };
        let Some(path) = &self.target else { return Ok(system) };
        let target =
            Input::open(path)?.parse(|text| system.field().read_point(system.equations(), text))?;
        Ok(system.with_target(&target)?)
    }

    fn read_key(&self, path: &Path) -> Result<System> {
        let (key, _) = self.key_options.read::<Key>(path, Some(Half::Public))?;
        let Some(message) = &self.message else { return Ok(System::try_from(key)?) };
        signatures(key, message)
    }
}

/// The system whose zeros are signatures of the file `message`.
pub(super) fn signatures(key: Key, message: &Path) -> Result<System> {
    let scheme = key.scheme();
    let AnyScheme::Signature(scheme) = scheme else { bail!("{scheme} signs no messages") };
    let message = Input::open(message)?.into_message();
    let target = if odd_prime::field(&scheme).is_ok() {
        let target = odd_prime::target(&key.public_key()?.try_into()?, message)?;
        target.into_iter().map(|element| element as u8).collect()
    } else {
        hazmat::target(&scheme, message)?.to_vec()
    };
    Ok(System::try_from(key)?.with_target(&target)?)
}
