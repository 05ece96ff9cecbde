//! Many values byte by byte, and matrices that act on all of them at once.

use std::ops::Range;

use quadrica_simd::{ByteUnit, Words};

use crate::buffer::Aligned;
use crate::gf2::BitMatrix;
use crate::gf2::bulk_map::blocks;
use crate::row::Row;
use crate::tile::add_images;

/// Plane i holds byte i of every value.
pub(super) struct Planes {
    pub(super) bytes: Aligned<u8>,
    pub(super) pitch: usize,
}

impl Planes {
    pub(super) fn zeros(count: usize, pitch: usize) -> Self {
        Self { bytes: Aligned::zeros(count * pitch), pitch }
    }

    #[inline(always)]
    pub(super) fn plane(&self, i: usize) -> &[u8] {
        &self.bytes[i * self.pitch..][..self.pitch]
    }

    #[inline(always)]
    pub(super) fn plane_mut(&mut self, i: usize) -> &mut [u8] {
        &mut self.bytes[i * self.pitch..][..self.pitch]
    }

    /// Writes the first `count` bytes of the elements of `row`, from value number `at` on.
    pub(super) fn write(&mut self, at: usize, row: &Row, count: usize) {
        for i in 0..count {
            let words = &row.limb(i / 8)[..row.len()];
            for (byte, word) in self.plane_mut(i)[at..].iter_mut().zip(words) {
                *byte = (word >> (8 * (i % 8))) as u8;
            }
        }
    }

    /// Adds the first `count` bytes of the values to the elements of `row`.
    pub(super) fn add_to(&self, row: &mut Row, count: usize) {
        let len = row.len();
        for i in 0..count {
            for (word, &byte) in row.limb_mut(i / 8)[..len].iter_mut().zip(self.plane(i)) {
                *word ^= u64::from(byte) << (8 * (i % 8));
            }
        }
    }
}

/// A linear map from some planes to others, which may overlap them.
pub(super) struct Mix<B: ByteUnit> {
    from: Range<usize>,
    to: Range<usize>,
    /// For each plane of `to`, a map from each plane of `from`.
    maps: Aligned<B::Map>,
    /// Whether the image is added to `to`, or replaces it.
    adds: bool,
}

impl<B: ByteUnit> Mix<B> {
    /// `matrix` has whole cells of rows and of columns. `from` and `to` are the first planes.
    pub(super) fn new(unit: B, matrix: &BitMatrix, from: usize, to: usize) -> Self {
        let (inputs, outputs) = (matrix.rows() / 8, matrix.columns() / 8);
        let mut maps = Aligned::zeros(outputs * inputs);
        unit.call(
            #[inline(always)]
            || {
                for input in 0..inputs {
                    for limb in 0..outputs.div_ceil(8) {
                        for (output, images) in (8 * limb..outputs).zip(blocks(matrix, input, limb))
                        {
                            maps[output * inputs + input] = unit.map(images);
                        }
                    }
                }
            },
        );
        Self { from: from..from + inputs, to: to..to + outputs, maps, adds: false }
    }

    pub(super) fn adding(self) -> Self {
        Self { adds: true, ..self }
    }

    /// Applies the map to the first `len` values: a whole number of pairs of vectors.
    pub(super) fn apply(&self, unit: B, planes: &mut Planes, len: usize, room: &mut [B::Operand]) {
        unit.call(
            #[inline(always)]
            || match len / B::BYTES % 4 {
                0 => self.by_tiles::<4>(unit, planes, len, room),
                _ => self.by_tiles::<2>(unit, planes, len, room),
            },
        );
    }

    /// Room for [`apply`](Self::apply), from up to `count` planes.
    pub(super) fn room(unit: B, count: usize) -> Aligned<B::Operand> {
        Aligned::blanks(4 * count, unit.enter(|| unit.operand(unit.zero())))
    }

    #[inline(always)]
    fn by_tiles<const TILE: usize>(
        &self,
        unit: B,
        planes: &mut Planes,
        len: usize,
        room: &mut [B::Operand],
    ) {
        let (inputs, pitch) = (self.from.len(), planes.pitch);
        let terms = &mut room.as_chunks_mut::<TILE>().0[..inputs];
        for at in (0..len).step_by(TILE * B::BYTES) {
            let bytes = &mut planes.bytes[at..];
            for (operands, i) in terms.iter_mut().zip(self.from.clone()) {
                let tile = &bytes[i * pitch..][..TILE * B::BYTES];
                for k in 0..TILE {
                    operands[k] = unit.operand(unit.load_bytes(&tile[k * B::BYTES..]));
                }
            }
            for (maps, i) in self.maps.chunks_exact(2 * inputs).zip(self.to.clone().step_by(2)) {
                let (first, second) = maps.split_at(inputs);
                let images = add_images(unit, [[unit.zero(); TILE]; 2], [first, second], terms);
                let kept = unit.splat(u64::from(self.adds).wrapping_neg());
                for (i, images) in (i..).zip(images) {
                    let tile = &mut bytes[i * pitch..][..TILE * B::BYTES];
                    for k in 0..TILE {
                        let vector = &mut tile[k * B::BYTES..];
                        (unit.load_bytes(vector) & kept ^ images[k]).store_bytes(vector);
                    }
                }
            }
        }
    }
}
