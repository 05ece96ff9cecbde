//! Many products of small matrices over a field of 16 elements, one in each place of a string.
//!
//! The two factors differ from place to place, so no map serves. Instead each bit of the left factor
//! masks a multiple of the right one.

use quadrica_simd::{ByteJob, ByteUnit, store_strided};

use super::{Entries, EntriesMut};
use crate::small::SmallField;

/// The most rows, and the most columns, of a left factor.
const MAX_SIDE: usize = 9;

/// Matrices whose entries are strings of `width` bytes. Each is read and written as far as it is
/// [`padded`](super::padded).
#[derive(Clone, Copy)]
pub struct SideBySide {
    /// The field of the elements.
    pub field: SmallField,
    /// The bytes of a string.
    pub width: usize,
}

impl SideBySide {
    /// Writes L·R, where `shape` is the rows of L, its columns, and the columns of R. It does so for
    /// `copies.0` matrices R, which are `copies.1` bytes apart, as their products are `copies.2`.
    pub fn multiply(
        self,
        product: EntriesMut<'_>,
        [left, right]: [Entries<'_>; 2],
        shape: [usize; 3],
        copies: (usize, usize, usize),
    ) {
        assert!(self.field.degree() == 4 && shape[0].max(shape[1]) <= MAX_SIDE);
        let job = Job { strings: self, product, left, right, shape, copies };
        self.field.backend().with_byte_unit(job);
    }
}

struct Job<'a> {
    strings: SideBySide,
    product: EntriesMut<'a>,
    left: Entries<'a>,
    right: Entries<'a>,
    shape: [usize; 3],
    copies: (usize, usize, usize),
}

impl ByteJob for Job<'_> {
    type Output = ();

    #[inline(always)]
    fn run<B: ByteUnit>(mut self, unit: B) {
        let rows = self.shape[0];
        let mut top = 0;
        while top < rows {
            top += match rows - top {
                1 => self.rows::<B, 1>(unit, top),
                2 => self.rows::<B, 2>(unit, top),
                3 | 6 => self.rows::<B, 3>(unit, top),
                5 => self.rows::<B, 5>(unit, top),
                _ => self.rows::<B, 4>(unit, top),
            };
        }
    }
}

impl Job<'_> {
    /// Makes `ROWS` rows of each product from row `top` on, and returns their number.
    #[inline(always)]
    fn rows<B: ByteUnit, const ROWS: usize>(&mut self, unit: B, top: usize) -> usize {
        let Self { strings: SideBySide { field, width }, left, right, shape, copies, .. } = *self;
        let [_, depth, columns] = shape;
        let [row_step, column_step] = self.product.steps;
        let mut times_bit = [B::Map::default(); 4];
        let mut spread_bit = [B::Map::default(); 4];
        for bit in 0..4 {
            times_bit[bit] = unit.map(field.tables.images_by_bit[bit].to_le_bytes());
            spread_bit[bit] = unit.map((0xf0_0000_000f_u64 << (8 * bit)).to_le_bytes());
        }
        let mut masks = [[[unit.zero(); 4]; ROWS]; MAX_SIDE];
        let masks = &mut masks[..depth];
        for at in (0..width.div_ceil(B::BYTES)).map(|vector| vector * B::BYTES) {
            let entry = |entries: Entries<'_>, i: usize, j: usize, at: usize| {
                i * entries.steps[0] + j * entries.steps[1] + at
            };
            for (z, masks) in masks.iter_mut().enumerate() {
                for x in 0..ROWS {
                    let elements = unit.load_bytes(&left.bytes[entry(left, top + x, z, at)..]);
                    let elements = unit.operand(elements);
                    for bit in 0..4 {
                        masks[x][bit] = unit.apply(&spread_bit[bit], &elements);
                    }
                }
            }
            for copy in 0..copies.0 {
                for y in 0..columns {
                    let mut sums = [unit.zero(); ROWS];
                    for (z, masks) in masks.iter().enumerate() {
                        let from = entry(right, z, y, copy * copies.1 + at);
                        let mut multiples = [unit.load_bytes(&right.bytes[from..]); 4];
                        let elements = unit.operand(multiples[0]);
                        for bit in 1..4 {
                            multiples[bit] = unit.apply(&times_bit[bit], &elements);
                        }
                        unroll!(X < ROWS => for bit in 0..4 {
                            sums[X] = sums[X] ^ (masks[X][bit] & multiples[bit]);
                        });
                    }
                    let to = copy * copies.2 + top * row_step + y * column_step + at;
                    store_strided::<B>(&sums, &mut self.product.bytes[to..], row_step);
                }
            }
        }
        ROWS
    }
}
