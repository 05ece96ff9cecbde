//! The families of schemes.

pub(crate) mod hfe;
pub mod meds;
pub(crate) mod oil;
pub(crate) mod pmi;
pub(crate) mod quad;
pub(crate) mod sflash;
