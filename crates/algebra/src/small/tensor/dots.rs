//! Inner products of one vector with many, for keys that are stored equation by equation.
//!
//! Both factors vary from lane to lane, so no map of bytes applies. Instead a row is summed once
//! for each bit of an element, under the mask of where x has that bit, and the sums are scaled last.

use quadrica_simd::{ByteJob, ByteUnit, MAX_LANES, Words};

use crate::base::buffer::Aligned;
use crate::base::bytes::load_clipped;
use crate::small::SmallField;

pub(super) struct Job<'a> {
    pub(super) field: SmallField,
    pub(super) sums: &'a mut [u8],
    pub(super) rows: &'a [u8],
    pub(super) x: &'a [u8],
}

impl ByteJob for Job<'_> {
    type Output = ();

    #[inline(always)]
    fn run<B: ByteUnit>(self, unit: B) {
        let Self { field, sums, rows, x } = self;
        let mut planes = Aligned::blanks(x.len().div_ceil(B::BYTES), [unit.zero(); 8]);
        let mut weights = [B::Map::default(); 8];
        for bit in 0..8 {
            weights[bit] = unit.map(field.tables.images_by_bit[bit].to_le_bytes());
            let spread = unit.map((0xff_u64 << (8 * bit)).to_le_bytes());
            for (k, planes) in planes.iter_mut().enumerate() {
                planes[bit] =
                    unit.apply(&spread, &unit.operand(load_clipped(unit, x, k * B::BYTES)));
            }
        }
        for (i, sum) in sums.iter_mut().enumerate() {
            let mut by_bit = [unit.zero(); 8];
            for (k, planes) in planes.iter().enumerate() {
                // The planes are zero where this reads into the next row.
                let row = load_clipped(unit, rows, i * x.len() + k * B::BYTES);
                for bit in 0..8 {
                    by_bit[bit] = by_bit[bit] ^ (row & planes[bit]);
                }
            }
            let mut products = unit.zero();
            let mut lanes = [0; MAX_LANES];
            for bit in 0..8 {
                products = products ^ unit.apply(&weights[bit], &unit.operand(by_bit[bit]));
            }
            products.store(&mut lanes);
            let word = lanes.iter().fold(0, |word, lane| word ^ lane);
            *sum ^= word.to_le_bytes().iter().fold(0, |total, byte| total ^ byte);
        }
    }
}
