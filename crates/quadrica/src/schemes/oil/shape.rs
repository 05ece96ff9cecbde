//! The three blocks of P(a, b) = aᵀ·P1·a + aᵀ·P2·b + bᵀ·P3·b.

use quadrica_algebra::small::tensor::{Block, Outline};

use crate::family::bare::entry;

/// `v` vinegar and `o` oil variables, with `width` bytes for a coefficient of every equation.
#[derive(Clone, Copy)]
pub(super) struct Shape {
    pub(super) v: usize,
    pub(super) o: usize,
    pub(super) width: usize,
}

/// Each block is at its place in P1 ‖ P2 ‖ P3.
impl Shape {
    pub(super) const fn p1(self) -> Block {
        Outline::upper(self.v, self.width).at(0)
    }

    pub(super) const fn p2(self) -> Block {
        Outline::full(self.v, self.o, self.width).at(self.p1().end())
    }

    pub(super) const fn p3(self) -> Block {
        Outline::upper(self.o, self.width).at(self.p2().end())
    }

    /// The lengths of P1, P2 and P3.
    pub(super) const fn lens(self) -> [usize; 3] {
        [self.p1().outline.len(), self.p2().outline.len(), self.p3().outline.len()]
    }

    /// The coefficients of wᵢ·wⱼ, for i ≤ j, in P1 ‖ P2 ‖ P3.
    pub(super) fn entry(self, blocks: &[u8], i: usize, j: usize) -> &[u8] {
        let (block, i, j) = match (i.checked_sub(self.v), j.checked_sub(self.v)) {
            (_, None) => (self.p1(), i, j),
            (None, Some(j)) => (self.p2(), i, j),
            (Some(i), Some(j)) => (self.p3(), i, j),
        };
        entry(block.outline, &blocks[block.start..], i, j)
    }

    /// The bytes in the longest row of any block.
    pub(super) fn row_len(self) -> usize {
        self.v.max(self.o) * self.width
    }
}
