//! Sums of scalars times moved polynomials, from one such sum for each product of bytes.

use quadrica_simd::{ByteUnit, Words};

use super::moduli::{SPLIT_CELLS, product_count};
use super::multipliers::Multipliers;
use super::planes::Planes;

/// The sum in one plane.
pub(super) trait Convolution<B: ByteUnit>: Copy {
    /// The bytes of the sums.
    fn len(self) -> usize;

    /// The bytes of the sources.
    fn sources_len(self) -> usize;

    /// Arranges the bytes of a plane for [`sum`](Self::sum).
    fn arrange(self, sources: &mut [u8], plane: &[u8]);

    /// Fills `sums`, with a map for each scalar.
    fn sum(self, sums: &mut [u8], sources: &[u8], maps: &[B::Map]);

    /// The bytes of room that [`convolve`] needs.
    fn room_len(self) -> usize {
        6 * self.sources_len() + self.len()
    }
}

/// Replaces the start of each of `planes` by its sums, for one list of scalars.
#[inline(always)]
pub(super) fn convolve<B: ByteUnit>(
    unit: B,
    convolution: impl Convolution<B>,
    planes: &mut Planes,
    (multipliers, list): (&Multipliers<B>, usize),
    room: &mut [u8],
) {
    let len = convolution.len();
    let sources_len = convolution.sources_len();
    let pitch = planes.pitch;
    let maps = multipliers.list(list);
    let (spare, room) = room.split_at_mut(len);
    let (mut current, mut next) = room[..6 * sources_len].split_at_mut(3 * sources_len);

    // A load that straddles two recent stores stalls, so each cell is arranged a turn ahead.
    let mut rest = &mut planes.bytes[..2 * multipliers.cells * pitch];
    arrange(unit, convolution, next, rest, pitch, 0);
    let mut cell = 0;
    while let Some(planes) = rest.split_off_mut(..2 * pitch) {
        (current, next) = (next, current);
        if !rest.is_empty() {
            arrange(unit, convolution, next, rest, pitch, cell + 1);
        }
        let tower = cell >= SPLIT_CELLS;
        for i in 0..2 + usize::from(tower) {
            let sums = if i < 2 { &mut planes[i * pitch..] } else { &mut *spare };
            let maps = &maps[(product_count(cell) + i) * multipliers.terms..];
            convolution.sum(&mut sums[..len], &current[i * sources_len..][..sources_len], maps);
        }
        if tower {
            let (low, high) = planes.split_at_mut(pitch);
            for at in (0..len).step_by(B::BYTES) {
                let shared = unit.load_bytes(&low[..len][at..]);
                (shared ^ unit.load_bytes(&high[..len][at..])).store_bytes(&mut low[at..]);
                (shared ^ unit.load_bytes(&spare[at..])).store_bytes(&mut high[at..]);
            }
        }
        cell += 1;
    }
}

/// Arranges the first two of `planes`, and in a tower their sum.
#[inline(always)]
fn arrange<B: ByteUnit>(
    unit: B,
    convolution: impl Convolution<B>,
    sources: &mut [u8],
    planes: &[u8],
    pitch: usize,
    cell: usize,
) {
    let len = convolution.sources_len();
    let (low, rest) = sources.split_at_mut(len);
    let (high, sum) = rest.split_at_mut(len);
    convolution.arrange(low, planes);
    convolution.arrange(high, &planes[pitch..]);
    if cell >= SPLIT_CELLS {
        for at in (0..len).step_by(B::BYTES) {
            (unit.load_bytes(&low[at..]) ^ unit.load_bytes(&high[at..]))
                .store_bytes(&mut sum[at..]);
        }
    }
}
