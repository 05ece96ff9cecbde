//! Linear combinations of fixed rows, for half a product a term.
//!
//! By Winograd's identity, s·x + t·y = (x + t)(y + s) + xy + st. The sum of the xy does not depend
//! on the scalars, and the sum of the st is the same for every coefficient.

use std::cell::OnceCell;

use quadrica_simd::MAX_LANES;

use crate::field::arithmetic::Arithmetic;
use crate::row::{Row, padded};

/// A list of residues of one degree, end to end.
pub(crate) struct Residues {
    /// An even number of them, each followed by at least one zero.
    rows: Row,
    degree: usize,
    /// Σ xy, from the first combination on.
    products: OnceCell<Row>,
}

impl Residues {
    pub(crate) fn zeros(field: &Arithmetic, degree: usize, count: usize) -> Self {
        let rows = field.row(padded(degree + 1) * count.next_multiple_of(2));
        Self { rows, degree, products: OnceCell::new() }
    }

    fn pitch(&self) -> usize {
        padded(self.degree + 1)
    }

    pub(crate) fn set(&mut self, index: usize, residue: &Row) {
        self.products.take();
        let start = index * self.pitch();
        for limb in 0..residue.limbs() {
            let words = residue.limb(limb);
            self.rows.limb_mut(limb)[start..][..words.len()].copy_from_slice(words);
        }
    }

    /// The combination whose coefficients are the `scalars` from `first` on, one for each residue.
    pub(crate) fn combine(&self, field: &Arithmetic, scalars: &Row, first: usize) -> Row {
        let mut sums = field.row(self.degree + 1);
        self.combine_into(field, &mut sums, scalars, first);
        sums
    }

    /// As [`combine`](Self::combine), in place of whatever `sums` holds.
    pub(crate) fn combine_into(
        &self,
        field: &Arithmetic,
        sums: &mut Row,
        scalars: &Row,
        first: usize,
    ) {
        sums.resize(self.degree + 1);
        let products = self.products.get_or_init(|| {
            let mut products = field.row(self.degree + 1);
            field.paired_sums(
                &mut products,
                &field.row(scalars.len()),
                first,
                &self.rows,
                self.pitch(),
            );
            products
        });
        field.paired_sums(sums, scalars, first, &self.rows, self.pitch());
        for limb in 0..sums.limbs() {
            // The zeros after the residues have left Σ st.
            let constant = sums.limb(limb)[self.degree];
            let vectors = sums.limb_mut(limb).as_chunks_mut::<MAX_LANES>().0.iter_mut();
            for (sums, products) in vectors.zip(products.limb(limb).as_chunks::<MAX_LANES>().0) {
                (0..MAX_LANES).for_each(|k| sums[k] ^= products[k] ^ constant);
            }
        }
        // This also clears the padding.
        sums.resize(self.degree);
    }
}
