//! Memory for stacks, which one thread uses again and again.

use alloc::vec::Vec;
use core::cell::RefCell;
use core::ops::{Deref, DerefMut};

use quadrica_simd::{IntegerJob, IntegerUnit, MAX_INTEGER_LANES};

use crate::base::buffer::Aligned;
use crate::prime::PrimeField;

/// Where the [stacks](super::Stack) of one thread live. It allocates only until it has as many slots as
/// are in use at once, and it wipes them when it is dropped.
pub struct Pool {
    pub(super) field: PrimeField,
    /// The most entries of a matrix, in whole vectors and with the slack that a product needs.
    pub(super) pitch: usize,
    /// The lanes of the narrow vectors, and the most that a stack takes.
    widths: [usize; 2],
    /// The latest comes last, since it is likely to be in the cache.
    spare: RefCell<Vec<Aligned<i16>>>,
}

impl Pool {
    /// The most matrices in a stack.
    pub fn lanes(field: PrimeField) -> usize {
        field.backend().with_integer_unit(CountLanes)[1]
    }

    /// For stacks of up to `count` matrices, with up to `size` rows and columns.
    pub fn new(field: PrimeField, size: usize, count: usize) -> Self {
        assert!(size <= field.most_terms());
        let [narrow, wide] = field.backend().with_integer_unit(CountLanes);
        let widths = [narrow, if count <= narrow { narrow } else { wide }];
        let pitch = (size * (size + 1)).next_multiple_of(MAX_INTEGER_LANES) + MAX_INTEGER_LANES;
        Self { field, pitch, widths, spare: RefCell::default() }
    }

    /// The lanes for so many matrices.
    pub(super) fn width(&self, count: usize) -> usize {
        self.widths.into_iter().find(|&lanes| lanes >= count).expect("the matrices fit a vector")
    }

    /// A slot, which holds whatever its last user left.
    pub(super) fn slot(&self) -> Slot<'_> {
        let spare = self.spare.borrow_mut().pop();
        let entries = spare.unwrap_or_else(|| Aligned::zeros(self.pitch * self.widths[1]));
        Slot { pool: self, entries: Some(entries) }
    }
}

/// Room for a matrix in each lane. It goes back to its pool when it is dropped.
pub(super) struct Slot<'p> {
    pub(super) pool: &'p Pool,
    entries: Option<Aligned<i16>>,
}

impl Deref for Slot<'_> {
    type Target = [i16];

    #[inline(always)]
    fn deref(&self) -> &[i16] {
        self.entries.as_deref().unwrap_or_default()
    }
}

impl DerefMut for Slot<'_> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [i16] {
        self.entries.as_deref_mut().unwrap_or_default()
    }
}

impl Drop for Slot<'_> {
    fn drop(&mut self) {
        self.pool.spare.borrow_mut().extend(self.entries.take());
    }
}

struct CountLanes;

impl IntegerJob for CountLanes {
    type Output = [usize; 2];

    fn run<I: IntegerUnit>(self, _: I) -> [usize; 2] {
        [I::Narrow::LANES, I::LANES]
    }
}
