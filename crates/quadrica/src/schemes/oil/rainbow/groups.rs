//! The sizes of the groups of variables.

use core::ops::Deref;

/// The most layers.
pub(super) const MAX_LAYERS: usize = 8;

/// The number of vinegar variables, and then that of the oil variables of each layer.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Groups {
    sizes: [usize; 1 + MAX_LAYERS],
    count: usize,
}

impl Groups {
    pub(super) const fn new(sizes: &[usize]) -> Self {
        let mut groups = Self { sizes: [0; 1 + MAX_LAYERS], count: sizes.len() };
        groups.sizes.split_at_mut(sizes.len()).0.copy_from_slice(sizes);
        groups
    }
}

impl Deref for Groups {
    type Target = [usize];

    fn deref(&self) -> &[usize] {
        &self.sizes[..self.count]
    }
}
