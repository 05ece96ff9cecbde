//! Matrices with an equation in each lane.
//!
//! An *entry* holds one element of GF(q^l) for each of several equations. It is a vector of their
//! first quads, then one of their second, and so on, with zeros after the l coefficients.

use quadrica_simd::{ByteJob, ByteUnit, Words, load_strided};

use super::{Extension, Mersenne};
use crate::base::bytes::WIDEST;

const MOST_LANES: usize = WIDEST / 4;

impl Extension {
    /// The equations in an entry.
    #[inline]
    pub fn lanes(self) -> usize {
        self.field.backend.vector_len() / 4
    }

    /// The bytes of an entry.
    #[inline]
    pub fn entry_len(self) -> usize {
        self.l.div_ceil(4) * self.field.backend.vector_len()
    }

    /// The bytes of the l sums that stand for an entry of a product.
    #[inline]
    pub fn sums_len(self) -> usize {
        self.l * self.field.backend.vector_len()
    }

    /// The bytes that [`gather`](Self::gather) may write for `count` entries.
    pub fn gathered_len(self, count: usize) -> usize {
        count * self.entry_len() + 2 * MOST_LANES * WIDEST
    }

    /// Makes `count` entries from as many elements of each lane's stream. The streams start `pitch`
    /// apart, and are read up to a vector further.
    pub fn gather(self, entries: &mut [u8], streams: &[u8], pitch: usize, count: usize) {
        let entries = &mut entries[..self.gathered_len(count)];
        self.field.backend.with_byte_unit(Gather { l: self.l, entries, streams, pitch, count });
    }

    /// Adds to each of `count` entries the element that its sums stand for.
    pub fn add_sums(self, entries: &mut [u8], sums: &[u8], count: usize) {
        self.field.backend.with_byte_unit(AddSums { extension: self, entries, sums, count });
    }

    /// Writes the upper triangle of −(A + Aᵀ) for each of the first `lanes` lanes, one after another.
    /// A has `side` rows of `entries`, which are overwritten. So are three bytes after the last element.
    pub fn scatter_negated_sum(
        self,
        elements: &mut [u8],
        entries: &mut [u8],
        side: usize,
        lanes: usize,
    ) {
        let entry_len = self.entry_len();
        self.field.backend.with_byte_unit(NegateSum {
            field: self.field,
            entries,
            side,
            entry_len,
        });
        let mut len = 0;
        for a in 0..side {
            let row = a * (side + 1) * entry_len..(a + 1) * side * entry_len;
            entries.copy_within(row, len * entry_len);
            len += side - a;
        }
        let quads = entries[..len * entry_len].as_chunks().0;
        let copy_lane = if self.l == 3 { copy_lane::<3> } else { copy_lane::<10> };
        for lane in 0..lanes {
            copy_lane(&mut elements[lane * len * self.l..], quads, lane, self.lanes());
        }
    }

    /// Reduces each quad of `sums` to a byte of `elements`.
    pub fn reduce_sums(self, elements: &mut [u8], sums: &[u8]) {
        self.field.backend.with_byte_unit(ReduceSums { extension: self, elements, sums });
    }
}

struct Gather<'a> {
    l: usize,
    entries: &'a mut [u8],
    streams: &'a [u8],
    pitch: usize,
    count: usize,
}

impl ByteJob for Gather<'_> {
    type Output = ();

    #[inline(always)]
    fn run<B: ByteUnit>(self, unit: B) {
        if self.l == 3 { self.gather::<B, 3>(unit) } else { self.gather::<B, 10>(unit) }
    }
}

impl Gather<'_> {
    #[inline(always)]
    fn gather<B: ByteUnit, const L: usize>(self, unit: B) {
        let Self { entries, streams, pitch, count, .. } = self;
        let quads = L.div_ceil(4);
        let at_once = B::BYTES / L;
        let tiles = entries.chunks_exact_mut(at_once * quads * B::BYTES);
        for (index, to) in tiles.take(count.div_ceil(at_once)).enumerate() {
            let mut tile = [unit.zero(); MOST_LANES];
            load_strided(unit, &mut tile[..B::QUADS], &streams[index * at_once * L..], pitch);
            // Each perfect shuffle moves a bit of a quad's place from its lane to its vector.
            for _ in 0..B::QUADS.ilog2() {
                let before = tile;
                for i in 0..B::QUADS / 2 {
                    [tile[i], tile[i + B::QUADS / 2]] =
                        unit.unzip_quads(before[2 * i], before[2 * i + 1]);
                }
            }
            unroll!(HIGH < 3 => unroll!(LOW < 8 => {
                let vector = 8 * HIGH + LOW;
                if vector < at_once * quads {
                    let element = vector / quads;
                    let quad = vector % quads;
                    let len = (L - 4 * quad).min(4);
                    bytes_of(unit, &tile, element * L + 4 * quad, len).store_bytes(&mut to[vector * B::BYTES..]);
                }
            }));
        }
    }
}

/// In each lane, `len` bytes of its stream from byte `start` on. Both are constants.
#[inline(always)]
fn bytes_of<B: ByteUnit>(
    unit: B,
    tile: &[B::Words; MOST_LANES],
    start: usize,
    len: usize,
) -> B::Words {
    let ones = |bytes: usize| unit.splat_quad((u64::from(u32::MAX) >> (32 - 8 * bytes)) as u32);
    let quad = start / 4;
    let skipped = start % 4;
    let low = tile[quad].shift_down(8 * skipped as u32);
    if skipped + len <= 4 {
        return low & ones(len);
    }
    let high = tile[quad + 1].shift_up(32 - 8 * skipped as u32);
    (high ^ ((high ^ low) & ones(4 - skipped))) & ones(len)
}

struct AddSums<'a> {
    extension: Extension,
    entries: &'a mut [u8],
    sums: &'a [u8],
    count: usize,
}

impl ByteJob for AddSums<'_> {
    type Output = ();

    /// The unit lends its instructions to the compiler.
    #[inline(always)]
    fn run<B: ByteUnit>(self, _: B) {
        let Self { extension, entries, sums, count } = self;
        let l = extension.l;
        let reducer = extension.field.reducer();
        let quads = l.div_ceil(4);
        for (index, quad) in (0..count).flat_map(|index| (0..quads).map(move |quad| (index, quad)))
        {
            let entry = &mut entries[(index * quads + quad) * B::BYTES..][..B::BYTES];
            let entry = &mut entry.as_chunks_mut::<4>().0[..B::QUADS];
            let mut lanes = [0; MOST_LANES];
            let mut before = [0; MOST_LANES];
            for lane in 0..B::QUADS {
                before[lane] = u32::from_le_bytes(entry[lane]);
            }
            for j in 4 * quad..l.min(4 * quad + 4) {
                let sums = &sums[(index * l + extension.pi(j)) * B::BYTES..].as_chunks::<4>().0
                    [..B::QUADS];
                let shift = 8 * (j % 4);
                for lane in 0..B::QUADS {
                    let sum =
                        u32::from_le_bytes(sums[lane]).wrapping_add(before[lane] >> shift & 0xff);
                    lanes[lane] |= reducer.reduce(sum) << shift;
                }
            }
            for lane in 0..B::QUADS {
                entry[lane] = lanes[lane].to_le_bytes();
            }
        }
    }
}

/// Replaces the upper triangle of A with that of −(A + Aᵀ).
struct NegateSum<'a> {
    field: Mersenne,
    entries: &'a mut [u8],
    side: usize,
    entry_len: usize,
}

impl ByteJob for NegateSum<'_> {
    type Output = ();

    #[inline(always)]
    fn run<B: ByteUnit>(self, unit: B) {
        let Self { field, entries, side, entry_len } = self;
        let vectors = field.vectors(unit);
        for at in (0..entry_len).step_by(B::BYTES) {
            for a in 0..side {
                for b in a..side {
                    let lower = unit.load_bytes(&entries[(b * side + a) * entry_len + at..]);
                    let upper = &mut entries[(a * side + b) * entry_len + at..];
                    let sum = vectors.add(unit.load_bytes(upper), lower);
                    vectors.subtract(unit.zero(), sum).store_bytes(upper);
                }
            }
        }
    }
}

/// Writes the elements in one `lane` of some entries. Each overwrites the zeros after the one before.
fn copy_lane<const L: usize>(elements: &mut [u8], entries: &[[u8; 4]], lane: usize, lanes: usize) {
    let quads = L.div_ceil(4);
    for (index, entry) in entries.chunks_exact(quads * lanes).enumerate() {
        let element = elements[index * L..][..4 * quads].as_chunks_mut().0;
        for quad in 0..quads {
            element[quad] = entry[quad * lanes + lane];
        }
    }
}

struct ReduceSums<'a> {
    extension: Extension,
    elements: &'a mut [u8],
    sums: &'a [u8],
}

impl ByteJob for ReduceSums<'_> {
    type Output = ();

    /// The unit lends its instructions to the compiler.
    #[inline(always)]
    fn run<B: ByteUnit>(self, _: B) {
        let reducer = self.extension.field.reducer();
        for (element, sum) in self.elements.iter_mut().zip(self.sums.as_chunks().0) {
            *element = reducer.reduce(u32::from_le_bytes(*sum)) as u8;
        }
    }
}
