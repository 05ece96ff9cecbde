//! Files that other programs read and write.

pub(crate) mod saved_as;
