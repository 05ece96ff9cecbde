//! The rounds of AES by swizzles, after Hamburg's "Accelerating AES with Vector Permute Instructions".
//!
//! A byte is k + i·t, with k and i in GF(16) and t² + a·t + a = 0. With j = i + k, its norm is
//! N = k² + a·i·j, and
//!
//! ```text
//! u = j + 1/(1/i + a/k) = N/(k + a·i)        v = i + 1/(1/j + a/k) = N/(k + a·j)
//! ```
//!
//! Its inverse is (1 + t/a + t/a²)/u + (t/a²)/v. Each quotient is a table of 16 bytes, in which 1/0 has
//! the top bit set. A swizzle maps that to zero, as it should 1/∞.

use core::arch::wasm32::*;

use super::{Simd128, Vector};
use crate::{AesUnit, Unit};

type Table = [u8; 16];

#[repr(C, align(16))]
struct Tables {
    /// The parts of 16·i + k that come from a byte's low and its high nibble.
    coordinates: [Table; 2],
    one_over: Table,
    a_over: Table,
    /// The parts of the S-box, without its constant, that come from u and from v.
    boxed: [Table; 2],
    doubled: [Table; 2],
    shift_rows: Table,
    /// Each byte's successor in its column, and its predecessor.
    next_row: Table,
    last_row: Table,
    low_nibbles: Table,
}

static TABLES: Tables = tables();

/// V8 builds a constant vector from two words at every use, which costs more than a load.
#[inline(always)]
fn load(table: &Table) -> v128 {
    // SAFETY: every table has a vector's size and alignment.
    unsafe { table.as_ptr().cast::<v128>().read_volatile() }
}

#[inline(always)]
fn look_up(table: &Table, indices: v128) -> v128 {
    u8x16_swizzle(load(table), indices)
}

#[inline(always)]
fn sum_of([first, second]: &[Table; 2], indices: [v128; 2]) -> v128 {
    v128_xor(look_up(first, indices[0]), look_up(second, indices[1]))
}

#[inline(always)]
fn nibbles(bytes: v128) -> [v128; 2] {
    let low = load(&TABLES.low_nibbles);
    [v128_and(bytes, low), v128_and(u16x8_shr(bytes, 4), low)]
}

/// ShiftRows, and then u and v of each byte.
#[inline(always)]
fn invert(state: v128) -> [v128; 2] {
    let state = u8x16_swizzle(state, load(&TABLES.shift_rows));
    let [k, i] = nibbles(sum_of(&TABLES.coordinates, nibbles(state)));
    let j = v128_xor(i, k);
    let a_over_k = look_up(&TABLES.a_over, k);
    let one_over = |x| look_up(&TABLES.one_over, x);
    let u = v128_xor(j, one_over(v128_xor(one_over(i), a_over_k)));
    let v = v128_xor(i, one_over(v128_xor(one_over(j), a_over_k)));
    [u, v]
}

#[inline(always)]
fn mix_columns(inverse: [v128; 2]) -> v128 {
    let s = sum_of(&TABLES.boxed, inverse);
    let next_row = load(&TABLES.next_row);
    // 2s₀ + 3s₁ + s₂ + s₃ = (2s₀ + s₁) + (2s₁ + s₂) + s₃
    let pair = v128_xor(sum_of(&TABLES.doubled, inverse), u8x16_swizzle(s, next_row));
    let pairs = v128_xor(pair, u8x16_swizzle(pair, next_row));
    v128_xor(pairs, u8x16_swizzle(s, load(&TABLES.last_row)))
}

/// The S-box's constant, which MixColumns keeps.
const CONSTANT: u64 = u64::from_ne_bytes([0x63; 8]);

impl AesUnit for Simd128 {
    #[inline(always)]
    fn splat_block(self, block: &[u8; 16]) -> Vector {
        // SAFETY: the block has 16 bytes, and the read needs no alignment.
        Vector([unsafe { v128_load(block.as_ptr().cast()) }; 2])
    }

    #[inline(always)]
    fn round(self, Vector([low, high]): Vector, key: Vector) -> Vector {
        Vector([mix_columns(invert(low)), mix_columns(invert(high))]) ^ (key ^ self.splat(CONSTANT))
    }

    #[inline(always)]
    fn last_round(self, Vector([low, high]): Vector, key: Vector) -> Vector {
        let boxed = [sum_of(&TABLES.boxed, invert(low)), sum_of(&TABLES.boxed, invert(high))];
        Vector(boxed) ^ (key ^ self.splat(CONSTANT))
    }
}

/// The product in the field of AES.
const fn mul(mut a: u8, mut b: u8) -> u8 {
    let mut product = 0;
    while b != 0 {
        product ^= a * (b & 1);
        a = (a << 1) ^ ((a >> 7) * 0x1b);
        b >>= 1;
    }
    product
}

const fn power(x: u8, exponent: u8) -> u8 {
    match exponent {
        0 => 1,
        _ => mul(power(mul(x, x), exponent / 2), if exponent % 2 == 1 { x } else { 1 }),
    }
}

/// The element of GF(16) with these bits, in the powers of a generator.
const fn element(nibble: usize) -> u8 {
    match nibble {
        0 => 0,
        _ => mul(element(nibble / 2), power(3, 17)) ^ (nibble % 2) as u8,
    }
}

/// The linear part of the S-box's affine map.
const fn spread(x: u8) -> u8 {
    x ^ x.rotate_left(1) ^ x.rotate_left(2) ^ x.rotate_left(3) ^ x.rotate_left(4)
}

/// A table whose entry `$n` is `$entry`.
macro_rules! table {
    ($n:ident => $entry:expr) => {{
        let mut table = [0; 16];
        let mut $n = 0;
        while $n < 16 {
            table[$n] = $entry as u8;
            $n += 1;
        }
        table
    }};
}

const fn tables() -> Tables {
    // The trace of t must equal its norm. That also keeps it out of GF(16).
    let mut t = 1;
    while power(t, 16) ^ t != power(t, 17) {
        t += 1;
    }
    let a = power(t, 17);
    let mut coordinates = [0; 256];
    let mut both = 0;
    while both < 256 {
        coordinates[(element(both % 16) ^ mul(element(both / 16), t)) as usize] = both as u8;
        both += 1;
    }

    const INFINITY: u8 = 0x80;
    let inverses = table!(n => power(element(n), 14));
    let with_v = mul(t, power(a, 13));
    let with_u = 1 ^ mul(t, power(a, 14)) ^ with_v;
    let boxed = [
        table!(n => spread(mul(with_u, inverses[n]))),
        table!(n => spread(mul(with_v, inverses[n]))),
    ];
    Tables {
        coordinates: [table!(n => coordinates[n]), table!(n => coordinates[16 * n])],
        one_over: table!(n => if n == 0 { INFINITY } else { coordinates[inverses[n] as usize] }),
        a_over: table!(n => if n == 0 { INFINITY } else { coordinates[mul(a, inverses[n]) as usize] }),
        boxed,
        doubled: [table!(n => mul(2, boxed[0][n])), table!(n => mul(2, boxed[1][n]))],
        shift_rows: table!(n => 5 * n % 16),
        next_row: table!(n => n / 4 * 4 + (n + 1) % 4),
        last_row: table!(n => n / 4 * 4 + (n + 3) % 4),
        low_nibbles: [0x0f; 16],
    }
}
