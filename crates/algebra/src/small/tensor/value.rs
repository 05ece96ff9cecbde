//! The value of a form in blocks at a public point, as UOV and Rainbow verify.

use super::source::STEP;
use super::{Block, Scalars, Source, Tensor, add, padded};
use crate::base::error::Result;
use crate::small::SmallField;

/// A value that is summed block by block.
pub struct PublicValue<'a> {
    field: SmallField,
    point: &'a [u8],
    value: &'a mut [u8],
    room: &'a mut [u8],
    method: Method<'a>,
}

enum Method<'a> {
    ByRows(Scalars<'a>),
    /// Without a vector multiply, the coefficients of the monomials with one value are summed
    /// first, each in whole pieces. This holds the products of single bits.
    ByMonomial([[u8; 8]; 8]),
}

type Piece = [u8; PIECE];
const PIECE: usize = 16;

fn is_by_monomial(field: SmallField, width: usize) -> bool {
    // A swizzle of WebAssembly is two instructions, so its multiply costs more than a store.
    let multiplies = !field.backend().is_portable() && cfg!(not(target_arch = "wasm32"));
    !multiplies && (PIECE..=6 * PIECE).contains(&width)
}

impl<'a> PublicValue<'a> {
    /// The bytes and the words of working memory, for blocks of up to `columns` of the `n`
    /// variables, and coefficients of `width` bytes.
    pub fn room(field: SmallField, columns: usize, n: usize, width: usize) -> (usize, usize) {
        if is_by_monomial(field, width) {
            ((256 + 8) * width.next_multiple_of(PIECE), 0)
        } else {
            (padded(columns * width), Scalars::room(field, n))
        }
    }

    /// The fewest rows that a source must give at once.
    pub fn least_rows(field: SmallField, width: usize) -> usize {
        if is_by_monomial(field, width) { 1 } else { STEP }
    }

    /// Starts a sum that [`finish`](Self::finish) leaves added to `value`.
    pub fn new(
        field: SmallField,
        point: &'a [u8],
        value: &'a mut [u8],
        room: &'a mut [u8],
        words: &'a mut [u64],
    ) -> Result<Self> {
        let method = if is_by_monomial(field, value.len()) {
            let mut bits = [[0; 8]; 8];
            for i in 0..field.degree() {
                for j in 0..=i {
                    bits[i][j] = field.mul(1 << i, 1 << j)?;
                    bits[j][i] = bits[i][j];
                }
            }
            room.fill(0);
            Method::ByMonomial(bits)
        } else {
            Method::ByRows(Scalars::new(field, point, words))
        };
        Ok(Self { field, point, value, room, method })
    }

    /// Adds a block whose first row is variable `top` and whose first column is variable `left`.
    pub fn add_vartime(&mut self, block: Block, source: &mut dyn Source, top: usize, left: usize) {
        let width = self.value.len();
        let right = left + block.outline.columns();
        let bits = match &self.method {
            Method::ByRows(w) => {
                let x = w.part(top..top + block.outline.rows());
                return x.add_form(self.value, w.part(left..right), block, source, self.room);
            }
            Method::ByMonomial(bits) => &bits[..self.field.degree()],
        };
        let add_row =
            [add_row::<1>, add_row::<2>, add_row::<3>, add_row::<4>, add_row::<5>, add_row::<6>]
                [width.div_ceil(PIECE) - 1];
        let mut done = 0;
        while let Some(band) = block.band(done, source) {
            for i in band.rows.clone().filter(|&i| self.point[top + i] != 0) {
                // The rows of a triangle end together.
                let row = band.row(i);
                let y = &self.point[right - row.len() / width..];
                let sums = self.room.as_chunks_mut().0;
                add_row(sums, row, width, y, &multiples(bits, self.point[top + i]));
            }
            done = band.rows.end;
        }
    }

    /// Completes the sum.
    pub fn finish(self) {
        let Self { field, value, room, method: Method::ByMonomial(_), .. } = self else { return };
        // Halving the sums leaves one for each bit of a monomial.
        let width = value.len();
        let pitch = width.next_multiple_of(PIECE);
        let (sums, by_bit) = room.split_at_mut(256 * pitch);
        let by_bit = &mut by_bit[..field.degree() * width];
        for bit in (0..field.degree()).rev() {
            let (without, with) = sums[..(2 << bit) * pitch].split_at_mut((1 << bit) * pitch);
            add(without, with);
            for half in (0..bit).rev().map(|log| (1 << log) * pitch) {
                let (low, high) = with.split_at_mut(half);
                add(low, high);
            }
            let total = &mut by_bit[bit * width..][..width];
            total.copy_from_slice(&with[..width]);
            total[width - PIECE..].copy_from_slice(&with[pitch - PIECE..pitch]);
        }
        let bits = &[1, 2, 4, 8, 16, 32, 64, 128][..field.degree()];
        Tensor::column(field, width, by_bit).add_combination(value, bits);
    }
}

/// Adds each coefficient of `row` to the sum for the multiple of its `y`. The last piece of a
/// coefficient is moved back to end with it.
fn add_row<const PIECES: usize>(
    sums: &mut [Piece],
    row: &[u8],
    width: usize,
    y: &[u8],
    multiples: &[[u8; 8]; 32],
) {
    let multiples = multiples.as_flattened();
    let sums = &mut sums.as_chunks_mut::<PIECES>().0[..256];
    assert!(width >= PIECE && width > (PIECES - 1) * PIECE);
    for (coefficient, &y_j) in row.chunks_exact(width).zip(y) {
        let sum = &mut sums[usize::from(multiples[usize::from(y_j)])];
        for k in 0..PIECES {
            let piece =
                &coefficient[if k + 1 < PIECES { k * PIECE } else { width - PIECE }..][..PIECE];
            for (to, from) in sum[k].as_chunks_mut().0.iter_mut().zip(piece.as_chunks().0) {
                *to = (u64::from_ne_bytes(*to) ^ u64::from_ne_bytes(*from)).to_ne_bytes();
            }
        }
    }
}

/// The product of `x` with each element, eight to a word.
fn multiples(bits: &[[u8; 8]], x: u8) -> [[u8; 8]; 32] {
    /// The bytes of a word whose places have bit 0, 1 or 2.
    const PLACES: [u64; 3] = [0x0100_0100_0100_0100, 0x0101_0000_0101_0000, 0x0101_0101_0000_0000];
    let chosen =
        bits.iter().enumerate().map(|(i, &row)| u64::from_le_bytes(row) * u64::from(x >> i & 1));
    let images = chosen.fold(0, |sum, row| sum ^ row).to_le_bytes().map(u64::from);
    let first = (images[0] * PLACES[0]) ^ (images[1] * PLACES[1]) ^ (images[2] * PLACES[2]);
    let mut words = [first.to_le_bytes(); 32];
    for bit in (0..5).take_while(|bit| 3 + bit < bits.len()) {
        for word in 0..1 << bit {
            let sum = u64::from_le_bytes(words[word]) ^ (images[3 + bit] * 0x0101_0101_0101_0101);
            words[word + (1 << bit)] = sum.to_le_bytes();
        }
    }
    words
}
