//! Writing several outputs: all, or none.

use std::collections::VecDeque;
use std::fs;

use anyhow::{Context, Result};
use tempfile::TempPath;

use super::staged::{self, Staged};
use super::{Output, OutputFile, cannot_write};

/// The most files that stay open. Until it is closed a file needs no name, which a kill would leave.
const MOST_OPEN: usize = 16;

/// Writes each output, or leaves every file as it was.
pub(crate) fn write_all<'a>(outputs: impl IntoIterator<Item = (Output, &'a [u8])>) -> Result<()> {
    Transaction::stage(outputs)?.commit()
}

/// Files that are written whole, and not yet in place. Dropping them changes nothing.
pub(crate) struct Transaction {
    closed: Vec<(OutputFile, TempPath)>,
    open: VecDeque<(OutputFile, Staged)>,
}

impl Transaction {
    /// Streams cannot be undone, so they are written once every file is ready.
    pub(crate) fn stage<'a>(outputs: impl IntoIterator<Item = (Output, &'a [u8])>) -> Result<Self> {
        let mut transaction = Self { closed: Vec::new(), open: VecDeque::new() };
        let mut streams = Vec::new();
        for (output, bytes) in outputs {
            match output {
                Output::Stream(stream) => streams.push((stream, bytes)),
                Output::File(file) => {
                    let staged = file.stage(bytes)?;
                    transaction.open.push_back((file, staged));
                    transaction.close_down_to(MOST_OPEN)?;
                }
            }
        }
        streams.into_iter().try_for_each(|(stream, bytes)| stream.write(bytes))?;
        Ok(transaction)
    }

    /// Renames the files in order. After a kill in between, those that were replaced are still there,
    /// under temporary names.
    pub(crate) fn commit(mut self) -> Result<()> {
        self.close_down_to(0)?;
        let count = self.closed.len();
        let mut done = Vec::new();
        for (file, new) in self.closed {
            // Nothing can fail after the last rename.
            let needs_backup = file.replaces && done.len() + 1 < count;
            match put_in_place(&file, new, needs_backup) {
                Ok(old) => done.push((file, old)),
                Err(error) => {
                    done.into_iter().for_each(|(file, old)| undo(&file, old));
                    return Err(error).with_context(|| cannot_write(&file.name));
                }
            }
        }
        Ok(())
    }

    fn close_down_to(&mut self, count: usize) -> Result<()> {
        for (file, staged) in self.open.drain(..self.open.len().saturating_sub(count)) {
            let named = staged.into_named().with_context(|| cannot_write(&file.name))?;
            self.closed.push((file, named.into_temp_path()));
        }
        Ok(())
    }
}

/// Returns the backup.
fn put_in_place(file: &OutputFile, new: TempPath, needs_backup: bool) -> Result<Option<TempPath>> {
    let old = needs_backup.then(|| staged::backup(&file.path, file.folder())).transpose()?;
    let renamed =
        if file.replaces { new.persist(&file.path) } else { new.persist_noclobber(&file.path) };
    renamed.map_err(|failure| failure.error)?;
    Ok(old)
}

/// If this fails too, the first failure is still the one to report, and the backup stays.
fn undo(file: &OutputFile, old: Option<TempPath>) {
    match old.map(|old| old.persist(&file.path)) {
        Some(Ok(())) => {}
        Some(Err(failure)) => _ = failure.path.keep(),
        None => _ = fs::remove_file(&file.path),
    }
}
