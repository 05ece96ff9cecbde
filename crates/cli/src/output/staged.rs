//! A file that is still being written.

use std::fs::{self, File};
use std::io;
use std::path::Path;

use tempfile::{NamedTempFile, TempPath};

/// A new file in its final folder, which goes away on drop.
pub(super) enum Staged {
    /// It has no name yet, so it goes away even if the process is killed.
    #[cfg(target_os = "linux")]
    Unnamed {
        file: File,
        folder: std::path::PathBuf,
    },
    Named(NamedTempFile),
}

/// Through which a file with no name can be given one.
#[cfg(target_os = "linux")]
const OPEN_FILES: &str = "/proc/self/fd";

impl Staged {
    /// Only its owner can read a private file.
    pub(super) fn new(folder: &Path, is_private: bool) -> io::Result<Self> {
        let mut options = File::options();
        options.write(true);
        if is_private {
            #[cfg(unix)]
            std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
        }
        #[cfg(target_os = "linux")]
        {
            use std::os::unix::fs::OpenOptionsExt;

            let unnamed = rustix::fs::OFlags::TMPFILE.bits().cast_signed();
            // Some file systems, such as FAT and NFS, have no such files.
            if let Ok(file) = options.clone().custom_flags(unnamed).open(folder)
                && Path::new(OPEN_FILES).is_dir()
            {
                return Ok(Self::Unnamed { file, folder: folder.to_owned() });
            }
        }
        hidden(folder, |path| options.create_new(true).open(path)).map(Self::Named)
    }

    pub(super) fn file(&self) -> &File {
        match self {
            #[cfg(target_os = "linux")]
            Self::Unnamed { file, .. } => file,
            Self::Named(named) => named.as_file(),
        }
    }

    /// The file under a temporary name, from which it can be renamed.
    pub(super) fn into_named(self) -> io::Result<NamedTempFile> {
        match self {
            #[cfg(target_os = "linux")]
            Self::Unnamed { file, folder } => hidden(&folder, |path| {
                use rustix::fs::{AtFlags, CWD, linkat};
                use std::os::fd::AsRawFd;

                let source = format!("{OPEN_FILES}/{}", file.as_raw_fd());
                linkat(CWD, source, CWD, path, AtFlags::SYMLINK_FOLLOW)?;
                file.try_clone()
            }),
            Self::Named(named) => Ok(named),
        }
    }
}

/// A second name for `file`, or a copy where the file system has no links. It goes away on drop.
pub(super) fn backup(file: &Path, folder: &Path) -> io::Result<TempPath> {
    let link = |path: &Path| match fs::hard_link(file, path) {
        Err(error) if error.kind() != io::ErrorKind::AlreadyExists => {
            fs::copy(file, path).map(drop)
        }
        linked => linked,
    };
    hidden(folder, link).map(NamedTempFile::into_temp_path)
}

fn hidden<F>(
    folder: &Path,
    make: impl FnMut(&Path) -> io::Result<F>,
) -> io::Result<NamedTempFile<F>> {
    tempfile::Builder::new().prefix(".quadrica-").make_in(folder, make)
}
