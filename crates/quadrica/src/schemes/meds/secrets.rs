//! The trapdoor in the open.

use quadrica_simd::Backend;

use super::keys::stored_secrets;
use super::params::Params;
use crate::base::Result;
use crate::family::part::{Part, Parts};

/// A1, B1, A2, B2, …, where public code i is spanned by the Aᵢ·X·Bᵢ over the X of the base code.
pub(super) fn parts(p: &Params, secret_key: &[u8], backend: Backend) -> Result<Parts> {
    let inverses = stored_secrets(p, secret_key, p.field(backend)?)?;
    let mut parts = Parts::new();
    for code in 1..p.s {
        for (kind, letter) in ["A", "B"].into_iter().enumerate() {
            let matrix = inverses[kind * (p.s - 1) + code - 1].inverse()?;
            parts.push((format!("{letter}{code}"), Part::PrimeMatrix(matrix)));
        }
    }
    Ok(parts)
}
