//! What every field builds on.

#[macro_use]
mod unroll;

pub(crate) mod buffer;
pub(crate) mod bytes;
pub(crate) mod error;
pub mod interrupt;
pub mod text;
pub(crate) mod tile;
