//! Several messages in one command: small files go in batches, and the others are streamed.

use std::collections::HashSet;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use crate::input::Input;
use crate::output::with_suffix;
use crate::streams::is_dash;

/// The largest file that is held in memory, and the most that are held at once.
const SMALL: u64 = 256 << 10;
const TOGETHER: usize = 256;

/// The `files` that are not the signature of another one, as `*` lists both.
pub(crate) fn without_signatures(files: &[PathBuf]) -> Vec<PathBuf> {
    let signatures: HashSet<_> =
        files.iter().flat_map(|file| place(&with_suffix(file, ".sig"))).collect();
    let is_signature = |file: &Path| place(file).is_ok_and(|place| signatures.contains(&place));
    files.iter().filter(|file| !is_signature(file)).cloned().collect()
}

/// Where a name is or would be, with the links among its folders resolved.
pub(crate) fn place(path: &Path) -> io::Result<PathBuf> {
    let path = std::path::absolute(path)?;
    match (path.parent(), path.file_name()) {
        (Some(folder), Some(name)) => Ok(folder.canonicalize()?.join(name)),
        _ => Ok(path),
    }
}

/// Cuts `files` into runs. A run of more than one has only small regular files.
pub(crate) fn runs(files: &[PathBuf]) -> impl Iterator<Item = &[PathBuf]> {
    let is_small = |path: &Path| {
        !is_dash(path) && path.metadata().is_ok_and(|file| file.is_file() && file.len() <= SMALL)
    };
    files.chunk_by(move |a, b| is_small(a) && is_small(b)).flat_map(|run| run.chunks(TOGETHER))
}

/// The contents of a small file.
pub(crate) fn read(path: &Path) -> Result<Vec<u8>> {
    let input = Input::open(path)?;
    let mut bytes = Vec::new();
    let failure = format!("cannot read {}", input.name);
    input.into_reader().take(SMALL + 1).read_to_end(&mut bytes).context(failure.clone())?;
    ensure!(
        bytes.len() as u64 <= SMALL,
        "{failure}: it is longer than it claimed; give it by itself"
    );
    Ok(bytes)
}
