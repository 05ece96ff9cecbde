//! [Cartier steps](crate::poly::cartier) on a byte unit, by the Chinese remainder theorem.
//!
//! An element is held as its residues modulo small polynomials, whose degrees add up to 2n or more.
//! Multiplying one by a scalar is a linear map of a byte or two, which serves a whole vector of
//! coefficients. The first moduli have the product M₁ and the last M₂, each of degree about n. The
//! scalars are stored times M₁, and a sum x is reduced modulo the field's p after Montgomery:
//!
//! 1. With q = x/p mod M₁, the polynomial (x + q·p)/M₁ has a degree below n. Its last residues are
//!    those of x/M₁, for which the scalars allow, plus a constant matrix times the first ones of x.
//! 2. The last residues determine it, so another matrix gives its first ones.
//!
//! A step squares the scalars, and their maps take long to make. So they are made for one period of
//! steps, after which the matrix of x ↦ x^(2^−period) brings A back to the first of them.

mod convolution;
mod moduli;
mod multipliers;
mod planes;

use std::ops::Range;

use quadrica_simd::{Backend, ByteJob, ByteUnit};

use crate::field::arithmetic::Arithmetic;
use crate::field::limbs::{self, Limbs};
use crate::gf2::BitMatrix;
use crate::row::Row;
use convolution::Convolution;
use moduli::{Modulus, residues};
use multipliers::Multipliers;
use planes::{Mix, Planes};

pub(crate) trait Orbit: Send + Sync {
    /// Adds to `a` what n steps make of it.
    fn add_last(&self, field: &Arithmetic, f: &Row, a: &mut Row);
}

/// For a monic f of this degree whose exponents have at most two bits, in a field of degree above 16.
pub(crate) fn prepare(field: &Arithmetic, degree: usize, backend: Backend) -> Box<dyn Orbit> {
    struct Prepare<'a>(&'a Arithmetic, usize, Backend);

    impl ByteJob for Prepare<'_> {
        type Output = Box<dyn Orbit>;

        #[inline(always)]
        fn run<B: ByteUnit>(self, unit: B) -> Box<dyn Orbit> {
            let Self(field, degree, backend) = self;
            let basis = Basis::new(field, Steps::<B>::PERIOD, backend);
            Box::new(Steps::new(unit, &basis, degree))
        }
    }

    backend.with_byte_unit(Prepare(field, degree, backend))
}

/// What depends on the field alone.
struct Basis {
    last: Range<usize>,
    /// M₁, in the field.
    radix: Limbs,
    /// From an element to its residues, and to those that it has as a scalar.
    encode: [BitMatrix; 2],
    /// From the last residues to the element.
    decode: BitMatrix,
    /// The matrices of Montgomery's two steps.
    fold: BitMatrix,
    extend: BitMatrix,
    /// x ↦ x^(2^−period), on the last residues.
    rewind: BitMatrix,
}

impl Basis {
    fn new(field: &Arithmetic, period: usize, backend: Backend) -> Self {
        // A product has a degree of at most 2n − 2, so M₁ may have one of n − 1.
        let (n, p) = (field.degree(), |m: Modulus| m.reduce(field.modulus().exponents()));
        let first = 0..(n - 1).div_ceil(16);
        let last = first.end..first.end + n.div_ceil(16);
        let (first_len, len) = (16 * first.len(), 16 * last.len());
        let over_radix =
            |m: Modulus| match Modulus::of(&first).fold(1, |radix, each| m.mul(radix, each.0)) {
                0 => 1,
                radix => m.invert(radix),
            };

        let root = (0..period).fold(limbs::monomial(1), |t, _| field.sqrt(&t));
        let roots = field.automorphism(&root, len, backend);

        let inverse = |matrix: &BitMatrix| matrix.inverse().expect("the moduli are coprime");
        let product = |a: &BitMatrix, b: &BitMatrix| a.mul(b).expect("the sizes agree");
        let to_last = residues(&last, len, backend, |_| 1);
        let decode = inverse(&to_last);
        Self {
            radix: Modulus::of(&first)
                .fold(limbs::ONE, |radix, m| field.mul(&radix, &limbs::from_words(&[m.0.into()]))),
            encode: [
                residues(&(0..last.end), len, backend, |_| 1),
                residues(&(0..last.end), len, backend, over_radix),
            ],
            fold: product(
                &inverse(&residues(&first, first_len, backend, p)),
                &residues(&last, first_len, backend, |m| m.mul(p(m), over_radix(m))),
            ),
            extend: product(&decode, &residues(&first, len, backend, |_| 1)),
            rewind: product(&product(&decode, &roots), &to_last),
            decode,
            last,
        }
    }
}

/// A [`Basis`] and a polynomial's shape, ready for one unit.
struct Steps<B: ByteUnit> {
    unit: B,
    convolution: Convolution<B>,
    exponents: Vec<usize>,
    last: Range<usize>,
    radix: Limbs,
    encode: Mix<B>,
    encode_scalars: Mix<B>,
    decode: Mix<B>,
    fold: Mix<B>,
    extend: Mix<B>,
    rewind: Mix<B>,
}

impl<B: ByteUnit> Steps<B> {
    /// Longer where maps are small, since a period's maps should fit the second-level cache.
    const PERIOD: usize = if size_of::<B::Map>() <= 8 { 8 } else { 4 };

    fn new(unit: B, basis: &Basis, degree: usize) -> Self {
        let (first, last, convolution) = (0, 2 * basis.last.start, Convolution { unit, degree });
        Self {
            unit,
            exponents: convolution.exponents(),
            convolution,
            last: basis.last.clone(),
            radix: basis.radix,
            encode: Mix::new(unit, &basis.encode[0], first, first),
            encode_scalars: Mix::new(unit, &basis.encode[1], first, first),
            decode: Mix::new(unit, &basis.decode, last, first),
            fold: Mix::new(unit, &basis.fold, first, last).adding(),
            extend: Mix::new(unit, &basis.extend, last, first),
            rewind: Mix::new(unit, &basis.rewind, last, last),
        }
    }

    /// The maps of f_e^(2ⁱ)·M₁, for each i of a period.
    fn multipliers(&self, field: &Arithmetic, f: &Row, room: &mut [B::Operand]) -> Multipliers<B> {
        let exponents = &self.exponents;
        let count = Self::PERIOD * exponents.len();
        let len = count.next_multiple_of(2 * B::BYTES);
        let (mut scalars, mut planes) =
            (field.row(exponents.len()), Planes::zeros(2 * self.last.end, len));
        for (j, &e) in exponents.iter().enumerate().filter(|&(_, &e)| e < f.len()) {
            scalars.set(j, &f.get(e));
        }
        for at in (0..count).step_by(scalars.len()) {
            planes.write(
                at,
                &crate::poly::scaled(field, &scalars, &self.radix),
                2 * self.last.len(),
            );
            field.square_each(&mut scalars, 1);
        }
        self.encode_scalars.apply(self.unit, &mut planes, len, room);
        Multipliers::new(self.unit, &planes, count, self.last.end)
    }
}

impl<B: ByteUnit> Orbit for Steps<B> {
    fn add_last(&self, field: &Arithmetic, f: &Row, a: &mut Row) {
        let (unit, convolution, bytes) = (self.unit, &self.convolution, 2 * self.last.len());
        let (len, mut room) = (convolution.len(), Mix::room(unit, bytes));
        let multipliers = self.multipliers(field, f, &mut room);
        let (mut sums, mut cell) = (Planes::zeros(2 * self.last.end, len), Planes::zeros(2, len));

        // Starting inside a period makes the last step end one.
        let (skipped, mut start) = (field.degree().wrapping_neg() % Self::PERIOD, a.clone());
        field.square_each(&mut start, skipped);
        sums.write(0, &start, bytes);
        self.encode.apply(unit, &mut sums, len, &mut room);
        for phase in (skipped..skipped + field.degree()).map(|step| step % Self::PERIOD) {
            convolution.apply(
                &mut sums,
                multipliers.phase(phase * self.exponents.len()),
                &mut cell.bytes,
            );
            self.fold.apply(unit, &mut sums, len, &mut room);
            if phase + 1 == Self::PERIOD {
                self.rewind.apply(unit, &mut sums, len, &mut room);
            }
            self.extend.apply(unit, &mut sums, len, &mut room);
        }
        self.decode.apply(unit, &mut sums, len, &mut room);
        sums.add_to(a, bytes);
    }
}
