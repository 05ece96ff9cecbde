//! A family as the catalogue sees it.

use std::sync::Arc;

use super::Algorithm;
use crate::base::Result;

/// The outcome of looking a name up in the family that owns it.
pub(crate) type Found = Result<Arc<dyn Algorithm>>;

/// A family's entry in the catalogue.
pub(crate) struct Family {
    /// The named sets, the most representative first.
    pub(crate) sets: fn() -> Vec<Arc<dyn Algorithm>>,
    /// Finds a named or custom set; `None` if the name is not this family's. NIST's interface
    /// calls this for every operation, so it must cost far less than a verification.
    pub(crate) find: fn(lower_case_name: &str) -> Option<Found>,
}

/// The parameters of a family that has no custom sets.
pub(crate) trait NamedSet: Algorithm + Copy + 'static {
    const ALL: &[Self];

    fn name(&self) -> &str;
}

impl Family {
    pub(crate) const fn of_named_sets<S: NamedSet>() -> Self {
        Self {
            sets: || S::ALL.iter().map(|&set| Arc::new(set) as _).collect(),
            find: |name| Some(Ok(Arc::new(*S::ALL.iter().find(|set| set.name() == name)?))),
        }
    }
}
