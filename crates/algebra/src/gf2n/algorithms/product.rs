//! Products: by the schoolbook, by Karatsuba's method or by an FFT.

use core::ops::Range;

use super::crossovers::{FFT_LEN, KARATSUBA_LEN, WHOLE_PRODUCT_LEN};
use super::{accumulate, fft, window};
use crate::gf2::row::{Row, padded};
use crate::gf2n::field::arithmetic::Arithmetic;

/// The FFT pads all factors alike, so more lopsided ones are cut up first.
const MOST_FFT_IMBALANCE: usize = 4;

/// a · b.
pub(crate) fn product(field: &Arithmetic, a: &Row, b: &Row) -> Row {
    sum_of_products(field, &[[a, b]])
}

/// The coefficients of a · b in `range`. The schoolbook computes no others.
pub(super) fn partial_product(field: &Arithmetic, a: &Row, b: &Row, range: Range<usize>) -> Row {
    let mut part = field.row(range.len());
    if a.len().min(b.len()) < WHOLE_PRODUCT_LEN {
        field.add_convolution(&mut part, range.start, a, b);
    } else {
        accumulate(&mut part, &window(&product(field, a, b), range.start, range.len()));
    }
    part
}

/// Σ a · b. The FFT interpolates once for the whole sum.
pub(super) fn sum_of_products(field: &Arithmetic, pairs: &[[&Row; 2]]) -> Row {
    let product_len =
        |[a, b]: &[&Row; 2]| if a.len() == 0 || b.len() == 0 { 0 } else { a.len() + b.len() - 1 };
    let mut sum = field.row(pairs.iter().map(product_len).max().unwrap_or(0));

    let lengths = || pairs.as_flattened().iter().map(|factor| factor.len());
    let shortest = lengths().min().unwrap_or(0);
    let longest = lengths().max().unwrap_or(0);
    if longest >= FFT_LEN {
        crate::base::interrupt::checkpoint();
    }
    if shortest >= FFT_LEN && longest <= MOST_FFT_IMBALANCE * shortest && fft::suits(field) {
        fft::add_products(field, &mut sum, pairs);
        return sum;
    }
    for &[a, b] in pairs {
        let (short, long) = if a.len() <= b.len() { (a, b) } else { (b, a) };
        if short.len() < KARATSUBA_LEN {
            field.add_convolution(&mut sum, 0, short, long);
        } else {
            add_karatsuba(field, &mut sum, short, long);
        }
    }
    sum
}

/// (a₀ + Z·a₁)(b₀ + Z·b₁) = (1 + Z)·a₀b₀ + (Z + Z²)·a₁b₁ + Z·(a₀ + a₁)(b₀ + b₁), for a power Z of
/// X that halves `b`, the longer factor.
fn add_karatsuba(field: &Arithmetic, sum: &mut Row, a: &Row, b: &Row) {
    let half = padded(b.len().div_ceil(2));
    let halves = |f: &Row| [window(f, 0, half), window(f, half, half)];
    let mut add = |powers_of_z: &[usize], product: Row| {
        powers_of_z.iter().for_each(|power| add_clipped(sum, power * half, &product));
    };
    let [mut b0, b1] = halves(b);
    if a.len() <= half {
        add(&[0], product(field, a, &b0));
        add(&[1], product(field, a, &b1));
        return;
    }
    let [mut a0, a1] = halves(a);
    add(&[0, 1], product(field, &a0, &b0));
    add(&[1, 2], product(field, &a1, &b1));
    accumulate(&mut a0, &a1);
    accumulate(&mut b0, &b1);
    add(&[1], product(field, &a0, &b0));
}

/// Adds X^`at` · `part` to `sum`, less what would land past its end: those terms cancel.
pub(super) fn add_clipped(sum: &mut Row, at: usize, part: &Row) {
    if at < sum.len() {
        sum.add_slice(at, part, 0..part.len().min(sum.len() - at));
    }
}
