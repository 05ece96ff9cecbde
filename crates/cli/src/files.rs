//! Several messages in one command: small files go in batches, and the others are streamed.

use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use crate::input::{Input, is_dash};

/// The largest file that is held in memory, and the most that are held at once.
const SMALL: u64 = 256 << 10;
const TOGETHER: usize = 256;

/// Cuts `files` into runs. A run of more than one has only small regular files.
pub(crate) fn runs(files: &[PathBuf]) -> impl Iterator<Item = &[PathBuf]> {
    let is_small = |path: &Path| {
        !is_dash(path) && path.metadata().is_ok_and(|file| file.is_file() && file.len() <= SMALL)
    };
    files.chunk_by(move |a, b| is_small(a) && is_small(b)).flat_map(|run| run.chunks(TOGETHER))
}

/// The contents of a small file.
pub(crate) fn read(path: &Path) -> Result<Vec<u8>> {
    let (input, mut bytes) = (Input::open(path)?, Vec::new());
    let failure = format!("cannot read {}", input.name);
    input.into_reader().take(SMALL + 1).read_to_end(&mut bytes).context(failure.clone())?;
    ensure!(
        bytes.len() as u64 <= SMALL,
        "{failure}: it is longer than it claimed; give it by itself"
    );
    Ok(bytes)
}
