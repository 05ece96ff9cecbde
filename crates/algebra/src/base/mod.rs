//! What every field builds on.

#[macro_use]
mod unroll;

pub(crate) mod buffer;
pub(crate) mod bytes;
pub(crate) mod draws;
pub(crate) mod error;
#[cfg(feature = "std")]
pub mod interrupt;
pub(crate) mod lazy;
pub(crate) mod limits;
pub(crate) mod linear;
pub(crate) mod power;
pub mod text;
pub(crate) mod tile;

/// Without threads, nothing can ask work to stop.
#[cfg(not(feature = "std"))]
pub mod interrupt {
    /// Does nothing.
    pub fn checkpoint() {}
}
