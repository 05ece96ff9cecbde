//! Linear combinations of fixed rows, for half a product a term.
//!
//! By Winograd's identity, s·x + t·y = (x + t)(y + s) + xy + st. The sum of the xy does not depend
//! on the scalars, and the sum of the st is the same for every coefficient.

use core::cell::OnceCell;

use crate::gf2::row::{Row, padded};
use crate::gf2n::field::arithmetic::Arithmetic;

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

    pub(crate) fn get(&self, index: usize) -> Row {
        self.rows.slice(index * self.pitch()..index * self.pitch() + self.degree)
    }

    pub(crate) fn set(&mut self, index: usize, residue: &Row) {
        self.products.take();
        self.rows.copy_vectors(index * self.pitch(), residue);
    }

    /// Sets residue `to` to X times residue `from`, modulo a monic f.
    pub(crate) fn set_times_x(&mut self, field: &Arithmetic, to: usize, from: usize, f: &Row) {
        self.products.take();
        let pitch = self.pitch();
        field.times_x(&mut self.rows, to * pitch, from * pitch, f);
    }

    /// The combination whose coefficients are the `scalars` from `first` on, one for each residue.
    pub(crate) fn combine(&self, field: &Arithmetic, scalars: &Row, first: usize) -> Row {
        let mut sums = field.row(self.degree);
        self.combine_into(field, &mut sums, scalars, first, |_| {});
        sums
    }

    /// Replaces `sums`, which has a residue's length, by a [combination](Self::combine) plus whatever
    /// `add` adds. That comes first, so that its narrow stores are done when the vectors are loaded.
    #[inline]
    pub(crate) fn combine_into(
        &self,
        field: &Arithmetic,
        sums: &mut Row,
        scalars: &Row,
        first: usize,
        add: impl FnOnce(&mut Row),
    ) {
        let products = self.products.get_or_init(|| {
            let mut products = field.row(self.degree);
            let zeros = field.row(scalars.len());
            field.add_paired_sums(&mut products, &zeros, first, &self.rows, self.pitch());
            products
        });
        sums.copy_vectors(0, products);
        add(sums);
        field.add_paired_sums(sums, scalars, first, &self.rows, self.pitch());
    }
}
