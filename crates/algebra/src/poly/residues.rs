//! Linear combinations of fixed rows, for half a product a term.
//!
//! By Winograd's identity, s·x + t·y = (x + t)(y + s) + xy + st. The sum of the xy does not depend
//! on the scalars, and the sum of the st is the same for every coefficient.

use std::cell::OnceCell;

use crate::field::arithmetic::Arithmetic;
use crate::row::{Row, padded};

/// A list of residues of one degree, end to end.
pub(super) struct Residues {
    /// An even number of them, each followed by at least one zero.
    rows: Row,
    degree: usize,
    /// Σ xy, from the first combination on.
    products: OnceCell<Row>,
}

impl Residues {
    pub(super) fn zeros(field: &Arithmetic, degree: usize, count: usize) -> Self {
        let rows = field.row(padded(degree + 1) * count.next_multiple_of(2));
        Self { rows, degree, products: OnceCell::new() }
    }

    fn pitch(&self) -> usize {
        padded(self.degree + 1)
    }

    /// Sets a residue that is still zero.
    pub(super) fn set(&mut self, index: usize, residue: &Row) {
        self.products.take();
        self.rows.add_slice(index * self.pitch(), residue, 0..residue.len());
    }

    /// The combination whose coefficients are the `scalars` from `first` on, one for each residue.
    pub(super) fn combine(&self, field: &Arithmetic, scalars: &Row, first: usize) -> Row {
        let paired_sums = |scalars: &Row| {
            let mut sums = field.row(self.degree + 1);
            field.paired_sums(&mut sums, scalars, first, &self.rows, self.pitch());
            sums
        };
        let products = self.products.get_or_init(|| paired_sums(&field.row(scalars.len())));
        let mut sums = paired_sums(scalars);
        for limb in 0..sums.limbs() {
            // The zeros after the residues have left Σ st.
            let (sums, last) = sums.limb_mut(limb).split_at_mut(self.degree);
            let constant = std::mem::take(&mut last[0]);
            sums.iter_mut().zip(products.limb(limb)).for_each(|(sum, xy)| *sum ^= xy ^ constant);
        }
        sums.resize(self.degree);
        sums
    }
}
