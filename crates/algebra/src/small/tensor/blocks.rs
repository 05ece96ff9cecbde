//! From a matrix that is stored block by block to one that is stored row by row, in packed 4-bit
//! elements.

use quadrica_simd::{Backend, Lines, ProductJob, ProductUnit, Words, store_strided};

use crate::base::bytes::WIDEST;

/// The most bytes of a row that are written at once.
const CELL: usize = 16;

/// The most vectors that are permuted before their cells are written.
const RUN: usize = 16;

/// Those vectors. A cell that lay across two cache lines could not be read back until it was stored.
#[repr(align(64))]
struct Cells([u8; RUN * WIDEST + CELL]);

/// Writes a block matrix as an ordinary one, whose rows are `pitch` bytes apart. It has `shape` blocks
/// of `side` × `side` elements, from 2 to 5, and starts at element `start` of `blocks`.
///
/// Up to 64 bytes after the blocks are read, and up to 16 after each row are overwritten.
pub fn split_blocks(
    rows: &mut [u8],
    pitch: usize,
    (blocks, start): (&[u8], usize),
    side: usize,
    shape: [usize; 2],
    backend: Backend,
) {
    if let Err(job) = backend.with_product_unit(Job { rows, pitch, blocks, start, side, shape }) {
        match side {
            2 => job.by_words::<2>(),
            3 => job.by_words::<3>(),
            4 => job.by_quarters(),
            _ => job.by_words::<5>(),
        }
    }
}

struct Job<'a> {
    rows: &'a mut [u8],
    pitch: usize,
    blocks: &'a [u8],
    start: usize,
    side: usize,
    shape: [usize; 2],
}

impl ProductJob for Job<'_> {
    type Output = ();

    #[inline(always)]
    fn run<P: ProductUnit>(self, unit: P) {
        match self.side {
            2 => self.by_permutation::<P, 2, 16>(unit),
            3 => self.by_permutation::<P, 3, 10>(unit),
            4 => self.by_permutation::<P, 4, 8>(unit),
            _ => self.by_permutation::<P, 5, 4>(unit),
        }
    }
}

/// Where the low and the high nibble of each byte come from, when `count` blocks that start at
/// element `first` become their `side` rows, end to end. An index from 64 on is of the vector with
/// its nibbles swapped.
const fn sources(side: usize, count: usize, first: usize) -> [[u8; WIDEST]; 2] {
    let mut sources = [[0; WIDEST]; 2];
    let mut to = 0;
    while to < count * side * side {
        let row = to / (count * side);
        let column = to % (count * side);
        let from = first + (column / side * side + row) * side + column % side;
        sources[to % 2][to / 2] = (from / 2 + (from + to) % 2 * WIDEST) as u8;
        to += 1;
    }
    sources
}

/// The four rows of 32 blocks of 4 × 4. A block's row is two bytes, and two rounds that part the even
/// pairs of bytes from the odd bring those of each row together.
#[inline(always)]
fn part_rows<P: ProductUnit>(unit: P, mut vectors: [P::Words; 4]) -> [P::Words; 4] {
    let even: [u8; WIDEST] = core::array::from_fn(|at| (at / 2 * 4 + at % 2) as u8);
    let even = unit.load_bytes(&even);
    let odd = even ^ unit.splat_byte(2);
    for _ in 0..2 {
        let [a, b, c, d] = vectors;
        vectors = [
            unit.permute_two([a, b], even),
            unit.permute_two([c, d], even),
            unit.permute_two([a, b], odd),
            unit.permute_two([c, d], odd),
        ];
    }
    vectors
}

impl Job<'_> {
    /// `COUNT` blocks at a time, an even number.
    #[inline(always)]
    fn by_permutation<P: ProductUnit, const SIDE: usize, const COUNT: usize>(self, unit: P) {
        let Self { rows, pitch, blocks, start, shape: [height, len], .. } = self;
        let sources = const { &[sources(SIDE, COUNT, 0), sources(SIDE, COUNT, 1)] };
        let low = unit.splat_byte(0x0f);
        let cell = COUNT * SIDE / 2;
        let groups = len.div_ceil(COUNT);
        let from = Lines::new(unit, [blocks]);
        let Cells(cells) = &mut Cells([0; _]);
        for block_row in 0..height {
            let first = start + block_row * len * SIDE * SIDE;
            let [lows, highs] = &sources[first % 2];
            let lows = unit.load_bytes(lows);
            let highs = unit.load_bytes(highs);
            let to = &mut rows[SIDE * block_row * pitch..];
            let mut group = 0;
            while SIDE == 4 && group + 4 <= groups {
                let mut vectors = [low; 4];
                for i in 0..4 {
                    [vectors[i]] = from.load(first / 2 + (group + i) * WIDEST);
                }
                store_strided::<P>(&part_rows(unit, vectors), &mut to[group * cell..], pitch);
                group += 4;
            }
            // The cells go through memory, since the compiler would take them out of a vector bytewise.
            while group < groups {
                let run = RUN.min(groups - group);
                for (index, to) in cells.chunks_exact_mut(WIDEST).take(run).enumerate() {
                    let [bytes] = from.load(first / 2 + (group + index) * cell * SIDE);
                    let permuted = if SIDE.is_multiple_of(2) {
                        unit.permute_bytes(bytes, lows)
                    } else {
                        let raised = bytes.shift_up(4);
                        let table = [bytes, raised ^ ((raised ^ bytes.shift_down(4)) & low)];
                        let high = unit.permute_two(table, highs);
                        high ^ ((high ^ unit.permute_two(table, lows)) & low)
                    };
                    permuted.store_bytes(to);
                }
                for index in 0..run {
                    let to = &mut to[(group + index) * cell..][..(SIDE - 1) * pitch + CELL];
                    unroll!(ROW < SIDE => {
                        let from = &cells[index * WIDEST + ROW * cell..][..CELL];
                        to[ROW * pitch..ROW * pitch + CELL].copy_from_slice(from);
                    });
                }
                group += run;
            }
        }
    }

    /// A block of 4 × 4 is a word, so four of them are transposed as a square of quarters.
    fn by_quarters(self) {
        let Self { rows, pitch, blocks, start, shape: [height, len], .. } = self;
        for block_row in 0..height {
            let from =
                blocks[start / 2 + 8 * len * block_row..].as_chunks::<8>().0.as_chunks::<4>().0;
            let from = &from[..len.div_ceil(4)];
            let mut rest = &mut rows[4 * block_row * pitch..];
            let to = [(); 4].map(|()| {
                let row = rest.split_off_mut(..pitch.min(rest.len())).unwrap_or_default();
                &mut row.as_chunks_mut::<8>().0[..from.len()]
            });
            for (index, square) in from.iter().enumerate() {
                let mut words = square.map(u64::from_le_bytes);
                for (first, second, bits) in [(0, 1, 16), (2, 3, 16), (0, 2, 32), (1, 3, 32)] {
                    let moved =
                        (words[first] >> bits ^ words[second]) & (u64::MAX / ((1 << bits) + 1));
                    words[first] ^= moved << bits;
                    words[second] ^= moved;
                }
                for i in 0..4 {
                    to[i][index] = words[i].to_le_bytes();
                }
            }
        }
    }

    /// Two blocks are whole bytes, and so are their parts of a row.
    fn by_words<const SIDE: usize>(self) {
        let Self { rows, pitch, blocks, start, shape: [height, len], .. } = self;
        for block_row in 0..height {
            let first = start + block_row * len * SIDE * SIDE;
            let rows = &mut rows[SIDE * block_row * pitch..];
            let split = [split_pairs::<SIDE, 0>, split_pairs::<SIDE, 1>][first % 2];
            split(rows, pitch, &blocks[first / 2..], len.div_ceil(2));
        }
    }
}

/// One row of `pairs` of blocks, which starts at element `FIRST`.
fn split_pairs<const SIDE: usize, const FIRST: usize>(
    rows: &mut [u8],
    pitch: usize,
    blocks: &[u8],
    pairs: usize,
) {
    for pair in 0..pairs {
        let from: &[u8; 32] = blocks[pair * SIDE * SIDE..].first_chunk().expect("a vector follows");
        let cell = |at: usize| {
            let word =
                u32::from_le_bytes(*from[at / 2..].first_chunk().expect("a pair is 25 bytes"));
            u64::from(word >> (4 * (at % 2)) & ((1 << (4 * SIDE)) - 1))
        };
        unroll!(ROW < SIDE => {
            let both = cell(FIRST + ROW * SIDE) | cell(FIRST + (SIDE + ROW) * SIDE) << (4 * SIDE);
            let at = ROW * pitch + pair * SIDE;
            rows[at..at + 8].copy_from_slice(&both.to_le_bytes());
        });
    }
}
