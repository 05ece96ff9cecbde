//! The families of schemes.

pub(crate) mod oil;
