//! The value of a form in blocks at a public point, as UOV and Rainbow verify.

use quadrica_algebra::small::SmallField;
use quadrica_algebra::small::batch::{Batch, Layout};

use crate::Result;
use crate::forms::HalfValue;

pub(crate) struct PublicValue<'a> {
    field: SmallField,
    point: &'a [u8],
    width: usize,
    sums: Sums,
}

enum Sums {
    Half(HalfValue),
    /// Where a product is software and the field is GF(16), the coefficients of the monomials with
    /// one value are summed first. That leaves 16 products in all.
    ByMonomial {
        products: Box<[[u8; 16]; 16]>,
        sums: Vec<u8>,
    },
}

impl<'a> PublicValue<'a> {
    /// `width` is the bytes of a coefficient.
    pub(crate) fn new(field: SmallField, point: &'a [u8], width: usize) -> Result<Self> {
        let sums =
            if field.backend().is_portable() && field.order() == 16 && matches!(width, 16 | 32) {
                Sums::ByMonomial { products: Box::new(products(field)?), sums: vec![0; 16 * width] }
            } else {
                Sums::Half(HalfValue::new(field, point.len(), width))
            };
        Ok(Self { field, point, width, sums })
    }

    /// Adds a block whose first row is variable `top` and whose first column is variable `left`.
    pub(crate) fn add_vartime(&mut self, layout: Layout, block: &[u8], top: usize, left: usize) {
        let x = &self.point[top..][..layout.rows()];
        let (products, sums) = match &mut self.sums {
            Sums::Half(half) => return half.add(layout, block, x, left),
            Sums::ByMonomial { products, sums } => (products, sums),
        };
        let y = &self.point[left..][..layout.columns()];
        for (i, &x_i) in x.iter().enumerate().filter(|&(_, &x_i)| x_i != 0) {
            let (row, products) = (&block[layout.row(i)], &products[usize::from(x_i)]);
            match self.width {
                16 => add_row::<16>(sums, row, y, products),
                _ => add_row::<32>(sums, row, y, products),
            }
        }
    }

    /// Adds the value of the blocks so far to `value`.
    pub(crate) fn finish(&self, value: &mut [u8]) {
        match &self.sums {
            Sums::Half(half) => half.finish(value, self.point),
            Sums::ByMonomial { products, sums } => {
                Batch::column(self.field, self.width, sums).add_combination(value, &products[1]);
            }
        }
    }
}

/// The rows of a triangle end together, so `row` meets the end of `y`.
fn add_row<const WIDTH: usize>(sums: &mut [u8], row: &[u8], y: &[u8], products: &[u8; 16]) {
    let (sums, row) = (&mut sums.as_chunks_mut::<WIDTH>().0[..16], row.as_chunks::<WIDTH>().0);
    for (coefficient, &y_j) in row.iter().zip(&y[y.len() - row.len()..]) {
        let sum = &mut sums[usize::from(products[usize::from(y_j % 16)] % 16)];
        *sum = std::array::from_fn(|k| sum[k] ^ coefficient[k]);
    }
}

/// The multiplication table, from the products of single bits.
fn products(field: SmallField) -> Result<[[u8; 16]; 16]> {
    let (mut table, lowest) = ([[0; 16]; 16], |a: usize| a & a.wrapping_neg());
    for a in 1..16 {
        for b in 1..16 {
            table[a][b] = match (a - lowest(a), b - lowest(b)) {
                (0, 0) => field.mul(a as u8, b as u8)?,
                (0, rest) => table[a][rest] ^ table[a][lowest(b)],
                (rest, _) => table[rest][b] ^ table[lowest(a)][b],
            };
        }
    }
    Ok(table)
}
