//! What every other part of the crate builds on.

pub(crate) mod guard;
