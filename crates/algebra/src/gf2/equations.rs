//! Quadratic equations that are each a string of bits, evaluated where they lie in a key.

use quadrica_simd::{Backend, ByteJob, ByteUnit, Unit, Words};

use super::{PublicPoint, monomial_count, words};

/// The bytes in a short vector.
const CHUNK: usize = 32;

/// For each r < 8, a chunk of ones, then r more ones, then zeros. Any mask of leading bits is a window.
static RAMPS: [[u8; 2 * CHUNK + 1]; 8] = {
    let mut ramps = [[0; 2 * CHUNK + 1]; 8];
    let mut i = 0;
    while i < 8 * CHUNK {
        ramps[i / CHUNK][i % CHUNK] = u8::MAX;
        ramps[i / CHUNK][CHUNK] = (1 << (i / CHUNK)) - 1;
        i += 1;
    }
    ramps
};

/// Bit k is the value at `point` of equation k, for up to eight equations.
///
/// Equation k is `bytes[k * pitch..]`. It has a bit for each of the monomials 1, x₀, x₀x₁, x₁, x₀x₂,
/// x₁x₂, x₂, …: the triangle by columns. Bits past the end of `bytes` count as zero.
pub fn evaluate_equations(bytes: &[u8], pitch: usize, point: &PublicPoint, backend: Backend) -> u8 {
    backend.with_byte_unit(Evaluate { bytes, pitch, point })
}

struct Evaluate<'a> {
    bytes: &'a [u8],
    pitch: usize,
    point: &'a PublicPoint<'a>,
}

impl ByteJob for Evaluate<'_> {
    type Output = u8;

    #[inline(always)]
    fn run<B: ByteUnit>(self, unit: B) -> u8 {
        let Self { bytes, pitch, point } = self;
        let unit = unit.short();
        let mut values = 0;
        // Two equations share each mask.
        let mut rest = bytes;
        for first in (0..8).step_by(2) {
            if rest.is_empty() {
                break;
            }
            let equations = [rest, rest.get(pitch..).unwrap_or_default()];
            rest = equations[1].get(pitch..).unwrap_or_default();
            let mut sums = [unit.zero(); 2];
            for chunk in 0..(point.x.len() + 7).div_ceil(8 * CHUNK) {
                add_columns(unit, &mut sums, equations, point, chunk);
            }
            for k in 0..2 {
                let mut lanes = [0; CHUNK / 8];
                sums[k].store(&mut lanes);
                let constant = equations[k].first().map_or(0, |byte| byte & 1);
                values |=
                    (words::dot(&lanes, &[u64::MAX; CHUNK / 8]) as u8 ^ constant) << (first + k);
            }
        }
        values
    }
}

/// Adds to each sum one chunk of the terms of each column of its equation. Column b counts if x_b is
/// one, and then meets the first b + 1 bits of x.
#[inline(always)]
fn add_columns<U: Unit>(
    unit: U,
    sums: &mut [U::Words; 2],
    equations: [&[u8]; 2],
    point: &PublicPoint,
    chunk: usize,
) {
    // A column starts at any bit of a byte, so x is moved up by each.
    let mut words = [0; 1 + CHUNK / 8];
    for (i, word) in (chunk * CHUNK / 8..).zip(&mut words) {
        *word = point.x.words().get(i.wrapping_sub(1)).copied().unwrap_or(0);
    }
    let below = unit.load(&words);
    let x = unit.load(&words[1..]);
    let mut moved = [x; 8];
    for shift in 1..8 {
        moved[shift] = x.shift_up(shift as u32) ^ below.shift_down(64 - shift as u32);
    }

    let skipped = 8 * CHUNK * chunk;
    let short = point.ones.partition_point(|&b| b as usize + 8 <= skipped);
    for &b in &point.ones[short..] {
        let start = monomial_count(b as usize);
        let bits = (start % 8 + b as usize + 1).saturating_sub(skipped).min(8 * CHUNK);
        let monomials = moved[start % 8] & unit.load_bytes(&RAMPS[bits % 8][CHUNK - bits / 8..]);
        for k in 0..2 {
            let column = load_padded(unit, equations[k], start / 8 + chunk * CHUNK);
            sums[k] = sums[k] ^ (column & monomials);
        }
    }
}

/// The chunk from `bytes[at]` on, with zeros past the end.
#[inline(always)]
fn load_padded<U: Unit>(unit: U, bytes: &[u8], at: usize) -> U::Words {
    if let Some(chunk) = bytes.get(at..at + CHUNK) {
        return unit.load_bytes(chunk);
    }
    let Some(rest @ [_, ..]) = bytes.get(at..) else { return unit.zero() };
    let mut padded = [0; CHUNK];
    padded[..rest.len()].copy_from_slice(rest);
    unit.load_bytes(&padded)
}
