//! The families of schemes.

#[cfg(feature = "hfe")]
pub(crate) mod hfe;
#[cfg(feature = "meds")]
pub mod meds;
#[cfg(any(
    feature = "uov",
    feature = "mayo",
    feature = "snova",
    feature = "qr-uov",
    feature = "rainbow"
))]
pub(crate) mod oil;
#[cfg(feature = "pmi")]
pub(crate) mod pmi;
#[cfg(feature = "quad")]
pub(crate) mod quad;
#[cfg(feature = "sflash")]
pub(crate) mod sflash;
