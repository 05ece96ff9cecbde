//! The standard streams, and the other names that they go by.

use std::fs::{self, File, Metadata};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::{Result, ensure};

/// Whether `path` stands for standard input or output.
pub(crate) fn is_dash(path: &Path) -> bool {
    path.as_os_str() == "-"
}

/// The number of the descriptor that `path` names, as `/dev/stdout` and `/dev/fd/3` do.
pub(crate) fn descriptor(path: &Path) -> Option<u32> {
    const MOST_LINKS: usize = 40;
    let folders = ["/dev/fd", "/proc/self/fd", "/proc/thread-self/fd"].map(fs::canonicalize);
    let mut path = std::path::absolute(path).ok()?;
    for _ in 0..MOST_LINKS {
        let folder: PathBuf = path.parent()?.canonicalize().ok()?;
        if folders.iter().flatten().any(|known| *known == folder) {
            return path.file_name()?.to_str()?.parse().ok();
        }
        path = folder.join(path.read_link().ok()?);
    }
    None
}

/// Opening such a descriptor by name would reach its file anew, and could write to it.
pub(crate) fn is_read_only(descriptor: u32) -> bool {
    let link = fs::symlink_metadata(format!("/dev/fd/{descriptor}"));
    link.is_ok_and(|metadata| metadata.permissions().readonly())
}

pub(crate) fn is_stdout(file: &File) -> bool {
    let identity = |file: &File| Identity::of_file(file).ok();
    stdout().ok().and_then(|out| identity(&out)).is_some_and(|out| Some(out) == identity(file))
}

/// What tells a file or a pipe from every other.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) enum Identity {
    #[cfg(unix)]
    Inode(u64, u64),
    #[cfg(not(unix))]
    Place(PathBuf),
    #[cfg(not(unix))]
    Open(std::sync::Arc<same_file::Handle>),
    /// All terminals count as one, since `/dev/tty` is another file than the one it stands for.
    Terminal,
}

impl Identity {
    /// It does not open a pipe, which could block.
    #[cfg(unix)]
    pub(crate) fn of_path(path: &Path) -> io::Result<Self> {
        path.metadata().map(|metadata| Self::of_inode(&metadata))
    }

    #[cfg(unix)]
    pub(crate) fn of_file(file: &File) -> io::Result<Self> {
        file.metadata().map(|metadata| Self::of_inode(&metadata))
    }

    #[cfg(unix)]
    fn of_inode(metadata: &Metadata) -> Self {
        use std::os::unix::fs::MetadataExt;

        Self::Inode(metadata.dev(), metadata.ino())
    }

    #[cfg(not(unix))]
    pub(crate) fn of_path(path: &Path) -> io::Result<Self> {
        if !path.is_file() {
            return std::path::absolute(path).map(Self::Place);
        }
        Self::of_file(&File::open(path)?)
    }

    #[cfg(not(unix))]
    pub(crate) fn of_file(file: &File) -> io::Result<Self> {
        let handle = same_file::Handle::from_file(file.try_clone()?);
        Ok(handle.map_or_else(|_| Self::Place("-".into()), |handle| Self::Open(handle.into())))
    }
}

/// Whether a file is a terminal, `/dev/null` or the like, which keeps nothing that is written to it.
pub(crate) fn is_device(metadata: &Metadata) -> bool {
    #[cfg(unix)]
    return std::os::unix::fs::FileTypeExt::is_char_device(&metadata.file_type());
    #[cfg(not(unix))]
    return !metadata.is_file() && !metadata.is_dir();
}

pub(crate) fn stdin() -> Result<File> {
    ensure!(!WAS_CLOSED[0].load(Ordering::Relaxed), "standard input is closed");
    Ok(duplicate(io::stdin())?)
}

pub(crate) fn stdout() -> Result<File> {
    ensure!(!WAS_CLOSED[1].load(Ordering::Relaxed), "standard output is closed");
    Ok(duplicate(io::stdout())?)
}

pub(crate) fn stderr() -> Result<File> {
    ensure!(!WAS_CLOSED[2].load(Ordering::Relaxed), "standard error is closed");
    Ok(duplicate(io::stderr())?)
}

#[cfg(unix)]
fn duplicate(stream: impl std::os::fd::AsFd) -> io::Result<File> {
    stream.as_fd().try_clone_to_owned().map(File::from)
}

#[cfg(windows)]
fn duplicate(stream: impl std::os::windows::io::AsHandle) -> io::Result<File> {
    stream.as_handle().try_clone_to_owned().map(File::from)
}

static WAS_CLOSED: [AtomicBool; 3] = [const { AtomicBool::new(false) }; 3];

/// Before `main`, Rust puts `/dev/null` in the place of a closed stream. A result would vanish there,
/// and a message would seem empty. So the loader runs this first.
#[cfg(unix)]
#[used]
#[expect(unsafe_code, reason = "the section holds functions of this type, and this one is safe")]
#[cfg_attr(target_vendor = "apple", unsafe(link_section = "__DATA,__mod_init_func"))]
#[cfg_attr(not(target_vendor = "apple"), unsafe(link_section = ".init_array"))]
static NOTE_CLOSED_STREAMS: extern "C" fn() = {
    extern "C" fn note() {
        WAS_CLOSED[0].store(duplicate(io::stdin()).is_err(), Ordering::Relaxed);
        WAS_CLOSED[1].store(duplicate(io::stdout()).is_err(), Ordering::Relaxed);
        WAS_CLOSED[2].store(duplicate(io::stderr()).is_err(), Ordering::Relaxed);
    }
    note
};
