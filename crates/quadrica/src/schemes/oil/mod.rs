//! Oil and vinegar: schemes whose public map vanishes on a secret subspace, the oil space.

pub(crate) mod rainbow;
pub mod uov;
