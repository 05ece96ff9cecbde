//! Linear maps that act on all the values in some planes at once.

use core::ops::Range;

use quadrica_simd::{ByteUnit, Words};

use super::planes::Planes;
use crate::base::buffer::Aligned;

/// The most vectors of a plane that share the loading of a map.
const WIDEST_TILE: usize = 4;

/// A linear map from some planes to others. Both are even in number.
pub(super) struct Mix<B: ByteUnit> {
    unit: B,
    from: Range<usize>,
    to: Range<usize>,
    /// For each group of planes of `to`, for each plane of `from`, a map to each plane of the group.
    maps: Aligned<B::Map>,
    /// Whether the image is added to `to`, or replaces it.
    adds: bool,
}

impl<B: ByteUnit> Mix<B> {
    /// The map that sends bit k of the planes `from` to value k of `images`, which are planes of
    /// `pitch` bytes.
    pub(super) fn new(
        unit: B,
        from: Range<usize>,
        to: Range<usize>,
        images: &[u8],
        pitch: usize,
    ) -> Self {
        let inputs = from.len();
        let mut maps = Aligned::zeros(to.len() * inputs);
        unit.call(
            #[inline(always)]
            || {
                for output in 0..to.len() {
                    let group = if output < Self::in_fours(to.len()) { 4 } else { 2 };
                    let row = output & (group - 1);
                    let maps = &mut maps[(output - row) * inputs + row..];
                    let images = &images[output * pitch..].as_chunks().0[..inputs];
                    for (input, &images) in images.iter().enumerate() {
                        maps[input * group] = unit.map(images);
                    }
                }
            },
        );
        Self { unit, from, to, maps, adds: false }
    }

    /// How many of so many outputs are made four at a time. The others are made two at a time.
    #[inline(always)]
    fn in_fours(outputs: usize) -> usize {
        if B::ROOMY { outputs & !3 } else { 0 }
    }

    pub(super) fn adding(self) -> Self {
        Self { adds: true, ..self }
    }

    /// Room for [`apply`](Self::apply), from up to `count` planes.
    pub(super) fn room(unit: B, count: usize) -> Aligned<B::Operand> {
        Aligned::blanks(WIDEST_TILE * count, unit.enter(|| unit.operand(unit.zero())))
    }

    /// Applies the map to the first `len` values, and to the rest of their last vector.
    pub(super) fn apply(&self, planes: &mut Planes, len: usize, room: &mut [B::Operand]) {
        self.unit.call(
            #[inline(always)]
            || {
                let mut at = 0;
                while at < len {
                    at += match (len - at).div_ceil(B::BYTES) {
                        1 => self.apply_to_tile::<1>(planes, at, room),
                        2 | 3 => self.apply_to_tile::<2>(planes, at, room),
                        _ => self.apply_to_tile::<WIDEST_TILE>(planes, at, room),
                    };
                }
            },
        );
    }

    /// Applies the map to `TILE` vectors of values from number `at` on, and counts them.
    #[inline(always)]
    fn apply_to_tile<const TILE: usize>(
        &self,
        planes: &mut Planes,
        at: usize,
        room: &mut [B::Operand],
    ) -> usize {
        let unit = self.unit;
        let pitch = planes.pitch;
        let bytes = &mut planes.bytes[at..];
        let terms = &mut room.as_chunks_mut::<TILE>().0[..self.from.len()];
        // A roomy unit's operand is the vector itself, which is read where it is.
        for (operands, i) in terms.iter_mut().zip(self.from.clone()).filter(|_| !B::ROOMY) {
            let tile = &bytes[i * pitch..][..TILE * B::BYTES];
            for k in 0..TILE {
                operands[k] = unit.operand(unit.load_bytes(&tile[k * B::BYTES..]));
            }
        }
        let in_fours = Self::in_fours(self.to.len());
        for first in (0..in_fours).step_by(4) {
            self.write_group::<TILE, 4>(bytes, pitch, first, terms);
        }
        for first in (in_fours..self.to.len()).step_by(2) {
            self.write_group::<TILE, 2>(bytes, pitch, first, terms);
        }
        TILE * B::BYTES
    }

    /// Writes a tile of `GROUP` planes of `to`, from its number `first` on.
    #[inline(always)]
    fn write_group<const TILE: usize, const GROUP: usize>(
        &self,
        bytes: &mut [u8],
        pitch: usize,
        first: usize,
        terms: &[[B::Operand; TILE]],
    ) {
        let unit = self.unit;
        let len = TILE * B::BYTES;
        let start = (self.to.start + first) * pitch;
        let mut sums = [[unit.zero(); TILE]; GROUP];
        if self.adds {
            for row in 0..GROUP {
                let tile = &bytes[start + row * pitch..][..len];
                for k in 0..TILE {
                    sums[row][k] = unit.load_bytes(&tile[k * B::BYTES..]);
                }
            }
        }
        let maps = self.maps[first * terms.len()..][..GROUP * terms.len()].as_chunks::<GROUP>().0;
        if const { B::ROOMY } {
            let last = bytes.len() - len;
            let mut at = self.from.start * pitch;
            for [even, odd] in maps.as_chunks().0 {
                assert!(at <= last && at + pitch <= last);
                for k in 0..TILE {
                    let a = unit.operand(unit.load_bytes(&bytes[at..][..len][k * B::BYTES..]));
                    let b =
                        unit.operand(unit.load_bytes(&bytes[at + pitch..][..len][k * B::BYTES..]));
                    for row in 0..GROUP {
                        sums[row][k] = sums[row][k]
                            .xor3(unit.apply(&even[row], &a), unit.apply(&odd[row], &b));
                    }
                }
                at += 2 * pitch;
            }
        } else {
            for (maps, term) in maps.iter().zip(terms) {
                for k in 0..TILE {
                    for row in 0..GROUP {
                        sums[row][k] = sums[row][k] ^ unit.apply(&maps[row], &term[k]);
                    }
                }
            }
        }
        for row in 0..GROUP {
            let tile = &mut bytes[start + row * pitch..][..len];
            for k in 0..TILE {
                sums[row][k].store_bytes(&mut tile[k * B::BYTES..]);
            }
        }
    }
}
