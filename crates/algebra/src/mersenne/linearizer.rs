//! One quadratic form over GF(q³) at a time, at a fixed vector y.
//!
//! With z = P1·y for a symmetric P1, it gives φ(yᵀ·z) and the sums of yᵀ·P2 + zᵀ·O. A permutation of
//! bytes gives each element of a row a quad. So the matrices are read as they are stored, and one
//! form stays in the first-level cache where sixteen side by side would not.

use quadrica_simd::{Lines, ProductJob, ProductUnit, Words, store_strided};

use super::extension::sequence_len;
use super::stream_dot::total;
use super::vectors::load;
use super::{Extension, Mersenne};
use crate::base::bytes::{WIDEST, load_clipped};

/// The elements of a row of P1 that share a vector.
const BLOCK: usize = WIDEST / 4;

/// The rows of P1 that are taken at once.
const ROWS: usize = 4;

/// The columns of P2 that share a vector, with a quad for each of their three sums.
const FEW: usize = BLOCK / 3;

/// The columns of P2 that are taken at once, in four vectors.
const MANY: usize = 4 * FEW;

const SEQUENCE: usize = sequence_len(3);

/// Indices that give each quad three bytes in a row. Each `copies` quads start `step` bytes after those
/// before them, and among them each starts `slide` bytes after the last.
const fn spreading(copies: usize, step: usize, slide: usize) -> [u8; WIDEST] {
    let mut indices = [0; WIDEST];
    let mut at = 0;
    while at < WIDEST {
        indices[at] = (at / 4 / copies * step + at / 4 % copies * slide + at % 4 % 3) as u8;
        at += 1;
    }
    indices
}

/// The indices that put first byte 0 of fifteen quads, then byte 1, and so on.
const BY_BYTE: [u8; WIDEST] = {
    let mut indices = [0; WIDEST];
    let mut at = 0;
    while at < 3 * MANY {
        indices[at] = (at % (3 * FEW) * 4 + at / (3 * FEW)) as u8;
        at += 1;
    }
    indices
};

/// The bytes of a vector that are not the last of a quad.
const TRIPLES: u64 = 0x7777_7777_7777_7777;

/// The windows of y and O. In each, the fourth byte is zero, so that of the other factor may be anything.
pub struct Linearizer<'a> {
    field: Mersenne,
    /// The rows and the columns of O.
    shape: [usize; 2],
    /// For each block of y, a vector for each window. Zeros come first, to make the blocks whole.
    y_across: &'a mut [u8],
    /// For each element of y, its three windows again and again.
    y_down: &'a mut [u8],
    /// For each twenty columns of O and each row, their windows in four vectors.
    o: &'a mut [u8],
    /// For each block of z, its three sums over the rows above the diagonal.
    sums: &'a mut [u8],
    /// An element to a quad, in the blocks of y.
    z: &'a mut [u8],
}

impl<'a> Linearizer<'a> {
    /// The bytes that are read before P1, and after either matrix. They may be anything.
    pub const MARGIN: usize = WIDEST;

    /// Whether l is 3, and the back end has a product unit.
    pub fn suits(extension: Extension) -> bool {
        extension.l == 3 && extension.field.backend.with_product_unit(Nothing).is_ok()
    }

    /// The bytes for an O with so many rows and columns.
    pub fn room(shape: [usize; 2]) -> usize {
        Self::lens(shape).iter().sum()
    }

    fn lens([side, columns]: [usize; 2]) -> [usize; 5] {
        let blocks = side.div_ceil(BLOCK);
        [3 * blocks, side, 4 * side * columns.div_ceil(MANY), 3 * blocks, blocks]
            .map(|vectors| vectors * WIDEST)
    }

    /// From the sequences of y and of O. Panics unless it [suits](Self::suits) the `extension`.
    pub fn new(
        extension: Extension,
        shape: [usize; 2],
        [y, o]: [&[u8]; 2],
        mut room: &'a mut [u8],
    ) -> Self {
        let parts = Self::lens(shape).map(|len| room.split_off_mut(..len).expect("there is room"));
        let [y_across, y_down, o_windows, sums, z] = parts;
        let field = extension.field;
        let mut new = Self { field, shape, y_across, y_down, o: o_windows, sums, z };
        let job = WriteWindows { to: &mut new, y, o };
        assert!(extension.l == 3 && field.backend.with_product_unit(job).is_ok());
        new
    }

    /// Returns φ(yᵀ·z), and writes the three sums of each element of yᵀ·P2 + zᵀ·O, modulo q. A vector
    /// after them is overwritten. `p1` starts with the [margin](Self::MARGIN).
    pub fn apply(&mut self, row: &mut [u8], p1: &[u8], p2: &[u8]) -> u8 {
        let backend = self.field.backend;
        let value = backend.with_product_unit(Apply { linearizer: self, row, p1, p2 });
        value.ok().expect("a product unit wrote the windows")
    }

    /// The zeros before y.
    #[inline(always)]
    fn padding(&self) -> usize {
        self.shape[0].wrapping_neg() % BLOCK
    }

    /// Writes z, and returns φ(yᵀ·z). Each stored element of P1 serves both its row and its column.
    #[inline(always)]
    fn multiply_p1<P: ProductUnit>(&mut self, unit: P, p1: &[u8]) -> u8 {
        let side = self.shape[0];
        let padding = self.padding();
        let vectors = self.field.vectors(unit);
        let mut value = unit.zero();
        // Where the block with the diagonal would start in the next row, if that were stored whole.
        let mut start = Self::MARGIN - 3 * padding;
        for sums in self.sums.chunks_exact_mut(WIDEST) {
            unit.zero().store_bytes(sums);
        }
        for block in 0..side.div_ceil(BLOCK) {
            let y = &self.y_across[3 * block * WIDEST..];
            let sums = &mut self.sums[3 * block * WIDEST..][..y.len()];
            let mut quarters = [[unit.zero(); BLOCK / ROWS]; 3];
            for strip in padding.saturating_sub(block * BLOCK) / ROWS..BLOCK / ROWS {
                // A row of the padding repeats the first.
                let mut gaps = [0; ROWS];
                for row in 0..ROWS {
                    let i = block * BLOCK + strip * ROWS + row;
                    gaps[row] = if i < padding { 0 } else { 3 * (padding + side - 1 - i) as u32 };
                }
                let rows = Lines::spaced(unit, &p1[start..], gaps);
                start += gaps.iter().sum::<u32>() as usize;
                let strip_sums = multiply_strip(unit, sums, rows, y, strip * ROWS);
                for t in 0..3 {
                    quarters[t][strip] = strip_sums[t];
                }
            }
            start += 3 * BLOCK;
            let mut z = load::<P, 3>(unit, sums);
            for t in 0..3 {
                z[t] = unit.add_lanes(z[t], add_neighbours(unit, quarters[t]));
            }
            let z = vectors.add_cubic(unit.zero(), z);
            z.store_bytes(&mut self.z[block * WIDEST..]);
            value = unit.add_dots(value, z, unit.load_bytes(y));
        }
        self.field.reduce(total(unit, [value]))
    }

    /// Writes the sums of yᵀ·P2 + zᵀ·O.
    #[inline(always)]
    fn multiply_p2<P: ProductUnit>(&self, unit: P, row: &mut [u8], p2: &[u8]) {
        let [side, columns] = self.shape;
        let z = self.z[4 * self.padding()..].as_chunks().0;
        let mut spread = [unit.load_bytes(&const { spreading(3, 3, 0) }); 4];
        for i in 1..4 {
            spread[i] = unit.add_lanes(spread[i - 1], unit.splat_byte(3 * FEW as u8));
        }
        for (index, o) in self.o.chunks_exact(4 * side * WIDEST).enumerate() {
            let mut from_p2 = [unit.zero(); 4];
            let mut from_o = [unit.zero(); 4];
            let mut at = 3 * MANY * index;
            let windows = o.chunks_exact(4 * WIDEST).zip(self.y_down.chunks_exact(WIDEST));
            for ((o, y), z) in windows.zip(z) {
                let elements = unit.load_bytes(&p2[at..at + WIDEST]);
                let o = load::<P, 4>(unit, o);
                let y = unit.load_bytes(y);
                let z = unit.splat_quad(u32::from_le_bytes(*z));
                for i in 0..4 {
                    from_p2[i] =
                        unit.add_dots(from_p2[i], unit.permute_bytes(elements, spread[i]), y);
                    from_o[i] = unit.add_dots(from_o[i], z, o[i]);
                }
                at += 3 * columns;
            }
            for i in 0..4 {
                from_p2[i] = unit.add_lanes(from_p2[i], from_o[i]);
            }
            let sums = self.field.vectors(unit).add_sums(unit.zero(), from_p2);
            unit.permute_bytes(sums, unit.load_bytes(&BY_BYTE))
                .store_bytes(&mut row[3 * MANY * index..]);
        }
    }
}

/// Takes four `rows` from the block with their diagonal on, where the first is number `top`. Adds their
/// products with their own elements of y to the `sums` of the columns. Returns those with all of y, in
/// four quads for each row.
#[inline(always)]
fn multiply_strip<P: ProductUnit>(
    unit: P,
    sums: &mut [u8],
    rows: Lines<'_, P, ROWS>,
    y: &[u8],
    top: usize,
) -> [P::Words; 3] {
    let own = y[4 * top..][..2 * WIDEST + 4 * ROWS].as_chunks().0;
    let mut across = [[unit.zero(); ROWS]; 3];
    add_block(unit, &mut across, sums, rows.load(0), (y, own), Some(top));
    let later_sums = sums[3 * WIDEST..].as_chunks_mut::<{ 3 * WIDEST }>().0;
    let later_y = y[3 * WIDEST..].as_chunks::<{ 3 * WIDEST }>().0;
    for (index, (sums, y)) in later_sums.iter_mut().zip(later_y).enumerate() {
        add_block(unit, &mut across, sums, rows.load(3 * BLOCK * (index + 1)), (y, own), None);
    }
    [
        add_neighbours(unit, across[0]),
        add_neighbours(unit, across[1]),
        add_neighbours(unit, across[2]),
    ]
}

/// Adds one block of four `rows` to their sums `across`, and to the `sums` of its columns. `y` has the
/// windows of those columns, and `own` those of the rows. The first row may meet the `diagonal` here.
#[inline(always)]
fn add_block<P: ProductUnit>(
    unit: P,
    across: &mut [[P::Words; ROWS]; 3],
    sums: &mut [u8],
    rows: [P::Words; ROWS],
    (y, own): (&[u8], &[[u8; 4]]),
    diagonal: Option<usize>,
) {
    let spread = unit.load_bytes(&const { spreading(1, 3, 0) });
    let y = load::<P, 3>(unit, y);
    let mut down = load::<P, 3>(unit, sums);
    for row in 0..ROWS {
        let from_diagonal = diagonal.map_or(u64::MAX, |top| u64::MAX << (4 * (top + row)));
        let after_diagonal = diagonal.map_or(u64::MAX, |_| from_diagonal << 4);
        let elements = unit.permute_bytes(rows[row], spread);
        let for_row = unit.keep_bytes(elements, from_diagonal);
        let for_columns = unit.keep_bytes(elements, after_diagonal);
        for t in 0..3 {
            let own = unit.splat_quad(u32::from_le_bytes(own[t * BLOCK + row]));
            across[t][row] = unit.add_dots(across[t][row], for_row, y[t]);
            down[t] = unit.add_dots(down[t], for_columns, own);
        }
    }
    store_strided::<P>(&down, sums, WIDEST);
}

/// The sums of each four neighbouring quads of four vectors.
#[inline(always)]
fn add_neighbours<P: ProductUnit>(unit: P, [a, b, c, d]: [P::Words; 4]) -> P::Words {
    add_pairs(unit, add_pairs(unit, a, b), add_pairs(unit, c, d))
}

#[inline(always)]
fn add_pairs<P: ProductUnit>(unit: P, first: P::Words, second: P::Words) -> P::Words {
    let [even, odd] = unit.unzip_quads(first, second);
    unit.add_lanes(even, odd)
}

struct Nothing;

impl ProductJob for Nothing {
    type Output = ();

    #[inline(always)]
    fn run<P: ProductUnit>(self, _: P) {}
}

struct WriteWindows<'a, 'l> {
    to: &'a mut Linearizer<'l>,
    y: &'a [u8],
    o: &'a [u8],
}

impl ProductJob for WriteWindows<'_, '_> {
    type Output = ();

    #[inline(always)]
    fn run<P: ProductUnit>(self, unit: P) {
        let Self { to, y, o } = self;
        let [side, columns] = to.shape;
        let padding = to.padding();
        to.y_across.fill(0);
        let repeated = unit.load_bytes(&const { spreading(3, 0, 1) });
        for (i, sequence) in y.as_chunks::<SEQUENCE>().0[..side].iter().enumerate() {
            let block = (padding + i) / BLOCK;
            let lane = (padding + i) % BLOCK;
            for t in 0..3 {
                to.y_across[(3 * block + t) * WIDEST + 4 * lane..][..3]
                    .copy_from_slice(&sequence[t..t + 3]);
            }
            let windows = unit.permute_bytes(unit.splat(u64::from_le_bytes(*sequence)), repeated);
            unit.keep_bytes(windows, TRIPLES).store_bytes(&mut to.y_down[i * WIDEST..]);
        }

        // What lies past the end of a row reaches only sums that nobody reads.
        let in_turn = unit.load_bytes(&const { spreading(3, SEQUENCE, 1) });
        for (index, rows) in to.o.chunks_exact_mut(4 * side * WIDEST).enumerate() {
            for (i, row) in rows.chunks_exact_mut(4 * WIDEST).enumerate() {
                for (part, vector) in row.chunks_exact_mut(WIDEST).enumerate() {
                    let at = (i * columns + index * MANY + part * FEW) * SEQUENCE;
                    let windows =
                        unit.permute_bytes(load_clipped(unit, o, at.min(o.len())), in_turn);
                    unit.keep_bytes(windows, TRIPLES).store_bytes(vector);
                }
            }
        }
    }
}

struct Apply<'a, 'l> {
    linearizer: &'a mut Linearizer<'l>,
    row: &'a mut [u8],
    p1: &'a [u8],
    p2: &'a [u8],
}

impl ProductJob for Apply<'_, '_> {
    type Output = u8;

    #[inline(always)]
    fn run<P: ProductUnit>(self, unit: P) -> u8 {
        let Self { linearizer, row, p1, p2 } = self;
        let value = linearizer.multiply_p1(unit, p1);
        linearizer.multiply_p2(unit, row, p2);
        value
    }
}
