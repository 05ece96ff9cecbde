//! Schemes and keys as programs see them.

pub(crate) mod names;
