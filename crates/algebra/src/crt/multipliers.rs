//! The linear maps that multiply a cell of residues by a scalar.

use quadrica_simd::ByteUnit;

use super::moduli::{Modulus, SPLIT_CELLS};
use super::planes::Planes;
use crate::buffer::Aligned;
use crate::tile::fill_maps;

/// The maps that multiply by each of many scalars, cell after cell. A split cell has a map for each
/// byte, and another has a 2 × 2 matrix of them, by the byte that they take.
pub(super) struct Multipliers<B: ByteUnit> {
    maps: Aligned<B::Map>,
    count: usize,
}

impl<B: ByteUnit> Multipliers<B> {
    /// For the first `count` values of `scalars`, which are residues in `cells` cells.
    pub(super) fn new(unit: B, scalars: &Planes, count: usize, cells: usize) -> Self {
        let count = count.next_multiple_of(8);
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

    /// The maps of the scalars from `first` on.
    pub(super) fn phase(&self, first: usize) -> Phase<'_, B> {
        Phase { rest: &self.maps[first..], count: self.count }
    }
}

/// For each map of each cell in turn, a list with that map of some scalars.
pub(super) struct Phase<'a, B: ByteUnit> {
    rest: &'a [B::Map],
    count: usize,
}

impl<'a, B: ByteUnit> Phase<'a, B> {
    #[inline(always)]
    pub(super) fn next(&mut self) -> &'a [B::Map] {
        let list = self.rest;
        self.rest = list.get(self.count..).unwrap_or_default();
        list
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
    let count = maps.len() / maps_in(cell);
    for at in (0..count).step_by(B::BYTES) {
        let mut power = [unit.load_bytes(&scalars[0][at..]), unit.load_bytes(&scalars[1][at..])];
        for pair in 0..maps_in(cell) / 2 {
            let mut powers = [[unit.zero(); 8]; 2];
            for bit in 0..8 {
                [powers[0][bit], powers[1][bit]] = power;
                let [low, high] = [unit.operand(power[0]), unit.operand(power[1])];
                for to in 0..2 {
                    power[to] =
                        unit.apply(&times_t[to], &low) ^ unit.apply(&times_t[2 + to], &high);
                }
            }
            for byte in 0..2 {
                let maps = &mut maps[(2 * pair + byte) * count..][at..count];
                fill_maps(unit, maps, powers[byte]);
            }
        }
    }
}
