//! The value of a form in blocks at a public point, as UOV and Rainbow verify.

use quadrica_algebra::small::SmallField;
use quadrica_algebra::small::batch::{self, Batch, Layout};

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
    /// Where a product is software, the coefficients of the monomials with one value are summed
    /// first, each in whole pieces. `bits` has the products of single bits.
    ByMonomial {
        bits: [[u8; 8]; 8],
        sums: Vec<Piece>,
    },
}

type Piece = [u8; PIECE];
const PIECE: usize = 16;

impl<'a> PublicValue<'a> {
    /// `width` is the bytes of a coefficient.
    pub(crate) fn new(field: SmallField, point: &'a [u8], width: usize) -> Result<Self> {
        let sums = if field.backend().is_portable() && (PIECE..=6 * PIECE).contains(&width) {
            let mut bits = [[0; 8]; 8];
            for i in 0..field.degree() {
                for j in 0..=i {
                    bits[i][j] = field.mul(1 << i, 1 << j)?;
                    bits[j][i] = bits[i][j];
                }
            }
            Sums::ByMonomial { bits, sums: vec![[0; PIECE]; 256 * width.div_ceil(PIECE)] }
        } else {
            Sums::Half(HalfValue::new(field, point.len(), width))
        };
        Ok(Self { field, point, width, sums })
    }

    /// Adds a block whose first row is variable `top` and whose first column is variable `left`.
    pub(crate) fn add_vartime(&mut self, layout: Layout, block: &[u8], top: usize, left: usize) {
        let x = &self.point[top..][..layout.rows()];
        let (bits, sums) = match &mut self.sums {
            Sums::Half(half) => return half.add(layout, block, x, left),
            Sums::ByMonomial { bits, sums } => (&bits[..self.field.degree()], sums),
        };
        let add_row =
            [add_row::<1>, add_row::<2>, add_row::<3>, add_row::<4>, add_row::<5>, add_row::<6>]
                [self.width.div_ceil(PIECE) - 1];
        for (i, &x_i) in x.iter().enumerate().filter(|&(_, &x_i)| x_i != 0) {
            // The rows of a triangle end together.
            let row = &block[layout.row(i)];
            let y = &self.point[left + layout.columns() - row.len() / self.width..];
            add_row(sums, row, self.width, y, &multiples(bits, x_i));
        }
    }

    /// Adds the value of the blocks to `value`.
    pub(crate) fn finish(self, value: &mut [u8]) {
        let Self { field, point, width, sums } = self;
        let mut sums = match sums {
            Sums::Half(half) => return half.finish(value, point),
            Sums::ByMonomial { sums, .. } => sums.into_flattened(),
        };
        // Halving the sums leaves one for each bit of a monomial.
        let (pitch, mut by_bit) = (width.next_multiple_of(PIECE), vec![0; field.degree() * width]);
        for (bit, total) in by_bit.chunks_mut(width).enumerate().rev() {
            let (without, with) = sums[..(2 << bit) * pitch].split_at_mut((1 << bit) * pitch);
            batch::add(without, with);
            for half in (0..bit).rev().map(|log| (1 << log) * pitch) {
                let (low, high) = with.split_at_mut(half);
                batch::add(low, high);
            }
            total.copy_from_slice(&with[..width]);
            total[width - PIECE..].copy_from_slice(&with[pitch - PIECE..pitch]);
        }
        let bits = &[1, 2, 4, 8, 16, 32, 64, 128][..field.degree()];
        Batch::column(field, width, &by_bit).add_combination(value, bits);
    }
}

/// Adds each coefficient of `row` to the sum for the multiple of its `y`. The last piece of a
/// coefficient is moved back to end with it.
fn add_row<const PIECES: usize>(
    sums: &mut [Piece],
    row: &[u8],
    width: usize,
    y: &[u8],
    multiples: &[u8; 256],
) {
    let sums = &mut sums.as_chunks_mut::<PIECES>().0[..256];
    assert!(width >= PIECE && width > (PIECES - 1) * PIECE);
    for (coefficient, &y_j) in row.chunks_exact(width).zip(y) {
        let sum = &mut sums[usize::from(multiples[usize::from(y_j)])];
        for k in 0..PIECES {
            let piece =
                &coefficient[if k + 1 < PIECES { k * PIECE } else { width - PIECE }..][..PIECE];
            sum[k] = std::array::from_fn(|i| sum[k][i] ^ piece[i]);
        }
    }
}

/// The product of `x` with each element.
fn multiples(bits: &[[u8; 8]], x: u8) -> [u8; 256] {
    let chosen =
        bits.iter().enumerate().map(|(i, &row)| u64::from_ne_bytes(row) * u64::from(x >> i & 1));
    let (images, mut table) = (chosen.fold(0, |sum, row| sum ^ row).to_ne_bytes(), [0; 256]);
    for (bit, image) in images[..bits.len()].iter().enumerate() {
        let (without, with) = table.split_at_mut(1 << bit);
        with.iter_mut().zip(without).for_each(|(to, from)| *to = *from ^ image);
    }
    table
}
