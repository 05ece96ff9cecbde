//! The kernels of plain matrices and vectors, which have one element to a byte.

use quadrica_simd::{ByteJob, ByteUnit, Words, mask, prefetch};

use super::scaler::Scaler;
use super::{Matrix, SmallField};
use crate::base::buffer::{Aligned, CACHE_LINE};
use crate::base::bytes::{add_clipped, load_clipped};
use crate::base::interrupt::checkpoint;
use crate::base::linear::PANEL;
use crate::base::tile::{add_images, pieces};

/// The vectors of a row that are summed at once.
const TILE: usize = 4;

/// The columns of the right factor that are prepared at once. [`PANEL`] rows of them fit the
/// second-level cache.
const STRIP: usize = 4096;

/// Adds `scalar`·`terms` to the start of `sums`. The terms are whole vectors.
pub(super) struct AddMultiple<'a> {
    pub(super) field: SmallField,
    pub(super) sums: &'a mut [u8],
    pub(super) scalar: u8,
    pub(super) terms: &'a [u8],
}

impl ByteJob for AddMultiple<'_> {
    type Output = ();

    #[inline(always)]
    fn run<B: ByteUnit>(self, unit: B) {
        let Self { field, sums, scalar, terms } = self;
        let mut images = 0;
        for bit in 0..8 {
            images ^= field.tables.images_by_bit[bit] & mask(u64::from(scalar) >> bit);
        }
        let map = unit.map(images.to_le_bytes());
        for (sum, term) in sums.chunks_exact_mut(B::BYTES).zip(terms.chunks_exact(B::BYTES)) {
            let multiple = unit.apply(&map, &unit.operand(unit.load_bytes(term)));
            (unit.load_bytes(sum) ^ multiple).store_bytes(sum);
        }
    }
}

/// Adds aᵢ·bᵢ to each of `sums`.
///
/// Both factors vary from byte to byte, so no one map applies. Instead a times each bit of an element is
/// added where b has that bit.
pub(super) struct AddEntrywise<'a> {
    pub(super) field: SmallField,
    pub(super) sums: &'a mut [u8],
    pub(super) factors: [&'a [u8]; 2],
}

impl ByteJob for AddEntrywise<'_> {
    type Output = ();

    #[inline(always)]
    fn run<B: ByteUnit>(self, unit: B) {
        let Self { field, sums, factors: [a, b] } = self;
        let mut maps = [[B::Map::default(); 2]; 8];
        for bit in 0..8 {
            maps[bit][0] = unit.map(field.tables.images_by_bit[bit].to_le_bytes());
            maps[bit][1] = unit.map((0xff_u64 << (8 * bit)).to_le_bytes());
        }
        for at in (0..sums.len()).step_by(B::BYTES) {
            let a = unit.operand(load_clipped(unit, a, at));
            let b = unit.operand(load_clipped(unit, b, at));
            let mut product = unit.zero();
            for [times_bit, spread_bit] in &maps[..field.degree()] {
                product = product.xor_and(unit.apply(times_bit, &a), unit.apply(spread_bit, &b));
            }
            add_clipped(unit, sums, at, product);
        }
    }
}

/// Adds `left`·`right` to the block of `sums` with this first row and column, which starts a vector.
pub(super) struct AddProduct<'a> {
    pub(super) sums: &'a mut Matrix,
    pub(super) corner: [usize; 2],
    pub(super) left: &'a Matrix,
    pub(super) right: &'a Matrix,
}

impl ByteJob for AddProduct<'_> {
    type Output = ();

    #[inline(always)]
    fn run<B: ByteUnit>(self, unit: B) {
        if const { B::ROOMY } { self.add::<B, 4>(unit) } else { self.add::<B, 2>(unit) }
    }
}

impl AddProduct<'_> {
    /// `ROWS` rows of the product are summed at once.
    #[inline(always)]
    fn add<B: ByteUnit, const ROWS: usize>(self, unit: B) {
        let Self { sums, corner: [top, first], left, right } = self;
        let tile_len = TILE * B::BYTES;
        let room = PANEL.min(left.columns) * STRIP.min(right.columns).div_ceil(tile_len);
        let mut tiles = Aligned::blanks(room, [unit.operand(unit.zero()); TILE]);
        let mut maps = Aligned::blanks(ROWS, [B::Map::default(); PANEL]);
        let scaler = Scaler::new(unit, left.field);
        for strip in pieces(right.columns, STRIP) {
            for terms in pieces(left.columns, PANEL) {
                checkpoint();
                let starts = strip.clone().step_by(tile_len);
                for (start, tile) in starts.clone().zip(tiles.chunks_exact_mut(terms.len())) {
                    for (k, operands) in terms.clone().zip(tile) {
                        let vectors = right.padded_row(k)[start..].chunks_exact(B::BYTES);
                        for (operand, vector) in operands.iter_mut().zip(vectors) {
                            *operand = unit.operand(unit.load_bytes(vector));
                        }
                    }
                }
                for rows in pieces(left.rows, ROWS) {
                    for (i, maps) in rows.clone().zip(maps.iter_mut()) {
                        scaler.fill(maps, &left.padded_row(i)[terms.start..]);
                    }
                    let maps = core::array::from_fn(|i| &maps[i][..]);
                    for (start, tile) in starts.clone().zip(tiles.chunks_exact(terms.len())) {
                        let len = tile_len.min(right.pitch - start);
                        let at = |i: usize| (top + i) * sums.pitch + first + start;
                        // The sums arrive from memory while the products are taken.
                        for i in rows.clone() {
                            for line in (0..tile_len).step_by(CACHE_LINE) {
                                prefetch(&sums.elements, at(i) + line);
                            }
                        }
                        let products = add_images(unit, [[unit.zero(); TILE]; ROWS], maps, tile);
                        for (i, products) in rows.clone().zip(&products) {
                            let vectors = sums.elements[at(i)..][..len].chunks_exact_mut(B::BYTES);
                            for (sum, &product) in vectors.zip(products) {
                                (unit.load_bytes(sum) ^ product).store_bytes(sum);
                            }
                        }
                    }
                }
            }
        }
    }
}
