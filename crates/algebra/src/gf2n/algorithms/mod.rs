//! Polynomials over a binary field, as rows of coefficients from the constant up.
//!
//! Except in [`factor`] and [`irreducibles`], and under a name with `vartime`, the time taken depends on the degrees of
//! the operands and of the remainders that arise, and on nothing else.

pub(crate) mod cartier;
pub(crate) mod crossovers;
mod division;
mod euclid;
pub(crate) mod factor;
mod fft;
pub(crate) mod frobenius;
pub(crate) mod irreducibles;
pub(crate) mod minimal;
pub(crate) mod modular;
pub(crate) mod oblivious;
pub(crate) mod points;
mod product;
mod residues;
mod ring;
pub(crate) mod roots;

pub(crate) use division::divide;
pub(crate) use euclid::{Matrix, gcd};
pub(crate) use product::product;
pub(crate) use residues::Residues;
pub(crate) use ring::Leap;

use crate::base::draws::Draws;
use crate::gf2::limbs::{self, Limbs};
use crate::gf2::row::Row;
use crate::gf2::words;
use crate::gf2n::field::arithmetic::Arithmetic;

/// The top coefficient of a polynomial that is not zero.
pub(crate) fn leading(f: &Row) -> Limbs {
    f.get(f.len() - 1)
}

pub(crate) fn scaled(field: &Arithmetic, f: &Row, scalar: &Limbs) -> Row {
    let mut product = field.row(f.len());
    field.add_scaled(&mut product, 0, scalar, f);
    product
}

pub(crate) fn monic(field: &Arithmetic, f: &Row) -> Row {
    scaled(field, f, &field.invert(&leading(f)))
}

/// a ← a + b, lengthening `a` if need be.
pub(crate) fn accumulate(a: &mut Row, b: &Row) {
    a.resize(a.len().max(b.len()));
    a.add_slice(0, b, 0..b.len());
}

/// f(x), by folding f(X) = even(X²) + X·odd(X²) in half until a constant is left.
pub(crate) fn evaluate(field: &Arithmetic, f: &Row, x: &Limbs) -> Limbs {
    if f.len() <= 1 {
        return if f.len() == 0 { limbs::ZERO } else { f.get(0) };
    }
    let [mut even, odd] = even_and_odd(f);
    field.add_scaled(&mut even, 0, x, &odd);
    evaluate(field, &even, &field.square(x))
}

/// The formal derivative, untrimmed.
pub(crate) fn derivative(f: &Row) -> Row {
    spread(&even_and_odd(f)[1])
}

/// The coefficients in the opposite order.
fn reversed(f: &Row) -> Row {
    let mut reversed = f.clone();
    (0..f.limbs()).for_each(|limb| reversed.limb_mut(limb)[..f.len()].reverse());
    reversed
}

/// `len` coefficients with no pattern.
fn drawn(field: &Arithmetic, len: usize, draws: &mut Draws) -> Row {
    let mut row = field.row(len);
    for e in 0..len {
        let mut element = limbs::ZERO.map(|_| draws.word());
        words::truncate(&mut element, field.degree());
        row.set(e, &element);
    }
    row
}

/// X^`exponent`.
pub(crate) fn monomial(field: &Arithmetic, exponent: usize) -> Row {
    let mut monomial = field.row(exponent + 1);
    monomial.set(exponent, &limbs::ONE);
    monomial
}

/// f(X²).
fn spread(f: &Row) -> Row {
    let mut spread = Row::zeros(f.limbs(), (2 * f.len()).saturating_sub(1));
    spread.add_spread(0, f, 0..f.len());
    spread
}

/// f², which has no cross terms.
pub(crate) fn square(field: &Arithmetic, mut f: Row) -> Row {
    field.square_each(&mut f, 1);
    spread(&f)
}

/// The halves in f(X) = even(X²) + X·odd(X²).
pub(crate) fn even_and_odd(f: &Row) -> [Row; 2] {
    [0, 1].map(|parity| {
        let mut half = Row::zeros(f.limbs(), (f.len() + 1 - parity) / 2);
        for limb in 0..f.limbs() {
            let words = f.limb(limb).as_chunks::<2>().0.iter().map(|pair| pair[parity]);
            half.limb_mut(limb).iter_mut().zip(words).for_each(|(to, word)| *to = word);
        }
        half
    })
}

/// The coefficients from `start` on, at most `len` of them.
fn window(f: &Row, start: usize, len: usize) -> Row {
    f.slice(start.min(f.len())..(start + len).min(f.len()))
}
