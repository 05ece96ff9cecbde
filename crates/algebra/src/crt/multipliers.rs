//! The linear maps that multiply a cell of residues by a scalar.

use quadrica_simd::{ByteUnit, MAX_LANES, Words};

use super::moduli::{Modulus, SPLIT_CELLS};
use super::planes::Planes;
use crate::buffer::Aligned;
use crate::tile::transpose_bytes;

/// A cell times a scalar: a map for each byte of a split cell, and else a 2 × 2 matrix of maps.
#[inline(always)]
pub(super) fn times<B: ByteUnit, const MAPS: usize>(
    unit: B,
    maps: &[B::Map; MAPS],
    [low, high]: &[B::Operand; 2],
) -> [B::Words; 2] {
    let [first, second] = [unit.apply(&maps[0], low), unit.apply(&maps[MAPS - 1], high)];
    if MAPS == 2 {
        return [first, second];
    }
    [first ^ unit.apply(&maps[MAPS / 2], high), second ^ unit.apply(&maps[1], low)]
}

/// The maps that multiply by each of many scalars, cell after cell.
pub(super) struct Multipliers<B: ByteUnit> {
    maps: Aligned<B::Map>,
    count: usize,
}

impl<B: ByteUnit> Multipliers<B> {
    /// For the first `count` values of `scalars`, which are residues in `cells` cells.
    pub(super) fn new(unit: B, scalars: &Planes, count: usize, cells: usize) -> Self {
        let mut multipliers = Self { maps: Aligned::zeros(maps_before(cells) * count), count };
        unit.call(
            #[inline(always)]
            || {
                for cell in 0..cells {
                    let maps = &mut multipliers.maps[maps_before(cell) * count..];
                    let planes = [scalars.plane(2 * cell), scalars.plane(2 * cell + 1)];
                    fill_cell(unit, &mut maps[..maps_in(cell) * count], planes, cell);
                }
            },
        );
        multipliers
    }

    /// The maps of a cell, for the scalars from `first` on.
    #[inline(always)]
    pub(super) fn of(&self, cell: usize, first: usize) -> &[B::Map] {
        &self.maps[maps_before(cell) * self.count + maps_in(cell) * first..]
    }
}

fn maps_in(cell: usize) -> usize {
    if cell < SPLIT_CELLS { 2 } else { 4 }
}

fn maps_before(cell: usize) -> usize {
    2 * (cell + cell.saturating_sub(SPLIT_CELLS))
}

/// The map of a scalar f sends bit i to f·tⁱ, so its images come from multiplying by t in turn.
#[inline(always)]
fn fill_cell<B: ByteUnit>(unit: B, maps: &mut [B::Map], scalars: [&[u8]; 2], cell: usize) {
    let mut images_of_t = [[0; 8]; 4];
    for (byte, m) in Modulus::of(&(cell..cell + 1)).enumerate() {
        for bit in 0..m.degree() {
            let (image, from) = (m.times_t(1 << bit) << (8 * byte), byte + bit / 8);
            images_of_t[2 * from][bit % 8] = image as u8;
            images_of_t[2 * from + 1][bit % 8] = (image >> 8) as u8;
        }
    }
    let mut times_t = [B::Map::default(); 4];
    for i in 0..4 {
        times_t[i] = unit.map(images_of_t[i]);
    }
    let each = maps_in(cell);
    for (maps, at) in maps.chunks_mut(each * B::BYTES).zip((0..).step_by(B::BYTES)) {
        let mut power = [unit.load_bytes(&scalars[0][at..]), unit.load_bytes(&scalars[1][at..])];
        for pair in 0..each / 2 {
            let mut powers = [[unit.zero(); 8]; 2];
            for bit in 0..8 {
                [powers[0][bit], powers[1][bit]] = power;
                power = times(unit, &times_t, &[unit.operand(power[0]), unit.operand(power[1])]);
            }
            for byte in 0..2 {
                let mut images = [[0; MAX_LANES]; 8];
                for (lanes, vector) in images.iter_mut().zip(transpose_bytes(unit, powers[byte])) {
                    vector.store(lanes);
                }
                for (scalar, maps) in maps.chunks_exact_mut(each).enumerate() {
                    maps[2 * pair + byte] = unit.map(images[scalar % 8][scalar / 8].to_le_bytes());
                }
            }
        }
    }
}
