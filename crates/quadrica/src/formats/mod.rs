//! Files that other programs read and write.

pub mod exchange;
pub mod key_file;
pub mod nist;
pub(crate) mod saved_as;
