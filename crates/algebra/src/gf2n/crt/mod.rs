//! [Cartier steps](crate::gf2n::algorithms::cartier) and Euclid's on a byte unit, by the Chinese remainder theorem.
//!
//! An element is held as its residues modulo small polynomials, whose degrees add up to 2n or more.
//! Multiplying one by a scalar is a linear map of a byte, which serves a whole vector of
//! coefficients. The first moduli have the product M₁ and the last M₂, each of degree about n. A sum
//! x of products is reduced modulo the field's p after Montgomery, which divides it by M₁:
//!
//! 1. With q = x/p mod M₁, the polynomial (x + q·p)/M₁ has a degree below n. Its last residues are
//!    those of x/M₁, for which the scalars allow, plus a constant matrix times the first ones of x.
//! 2. The last residues determine it, so another matrix gives its first ones.
//!
//! A Cartier step squares the scalars, and their maps take long to make. So they are made for one
//! period of steps, after which the matrix of x ↦ x^(2^−period) brings A back to the first of them.

mod basis;
mod cartier;
mod convolution;
mod euclid;
mod mix;
mod moduli;
mod multipliers;
mod planes;

use alloc::boxed::Box;
use alloc::vec::Vec;

use quadrica_simd::{Backend, ByteJob, ByteUnit};

use crate::gf2::row::Row;
use crate::gf2n::algorithms::scaled;
use crate::gf2n::field::arithmetic::Arithmetic;
use basis::Basis;
use cartier::Step;
use convolution::Convolution;
use multipliers::Multipliers;
use planes::Planes;

/// What is done in residues, for the polynomials f of one degree.
pub(crate) trait InResidues: Send + Sync {
    /// Adds to `a` what n Cartier steps make of it.
    fn add_last(&self, field: &Arithmetic, f: &Row, a: &mut Row);

    /// Replaces u and v by shorter polynomials with the same gcd. v has one coefficient fewer than u.
    fn shorten(&self, field: &Arithmetic, u: &mut Row, v: &mut Row);
}

/// For a monic f of this degree whose exponents have at most two bits, in a field of degree above 16.
pub(crate) fn prepare(field: &Arithmetic, degree: usize, backend: Backend) -> Box<dyn InResidues> {
    struct Prepare<'a>(&'a Arithmetic, usize);

    impl ByteJob for Prepare<'_> {
        type Output = Box<dyn InResidues>;

        #[inline(always)]
        fn run<B: ByteUnit>(self, unit: B) -> Box<dyn InResidues> {
            let Self(field, degree) = self;
            let step = Step { unit, degree };
            let basis = Basis::new(unit, field, Prepared::<B>::PERIOD);
            Box::new(Prepared { basis, step, exponents: step.exponents() })
        }
    }

    backend.with_byte_unit(Prepare(field, degree))
}

/// A field and a degree, ready for one unit.
struct Prepared<B: ByteUnit> {
    basis: Basis<B>,
    step: Step<B>,
    exponents: Vec<usize>,
}

impl<B: ByteUnit> Prepared<B> {
    /// Longer where maps are small, since a period's maps should fit the second-level cache.
    const PERIOD: usize = if size_of::<B::Map>() <= 8 { 8 } else { 4 };

    /// The maps of the f_e^(2ⁱ)·M₁, in a list for each i of a period.
    fn multipliers(&self, field: &Arithmetic, f: &Row, room: &mut [B::Operand]) -> Multipliers<B> {
        let Self { basis, exponents, .. } = self;
        let mut multipliers =
            Multipliers::new(basis.unit, basis.last.end, Self::PERIOD, exponents.len());
        let terms = multipliers.terms;
        let mut list = field.row(terms);
        for (j, &e) in exponents.iter().enumerate().filter(|&(_, &e)| e < f.len()) {
            list.set(j, &f.get(e));
        }
        let mut lists = field.row(Self::PERIOD * terms);
        for i in 0..Self::PERIOD {
            lists.add_slice(i * terms, &list, 0..terms);
            field.square_each(&mut list, 1);
        }
        let mut scalars = basis.planes(lists.len());
        basis.write(&mut scalars, 0, &scaled(field, &lists, &basis.radix));
        basis.encode_scalars.apply(&mut scalars, lists.len(), room);
        multipliers.fill(&scalars);
        multipliers
    }
}

impl<B: ByteUnit> InResidues for Prepared<B> {
    fn add_last(&self, field: &Arithmetic, f: &Row, a: &mut Row) {
        let Self { basis, step, .. } = self;
        let len = step.len();
        let mut operands = basis.room();
        let multipliers = self.multipliers(field, f, &mut operands);
        let mut sums = basis.planes(len);
        let mut room = Planes::zeros(1, step.room_len());

        // Starting inside a period makes the last step end one.
        let skipped = field.degree().wrapping_neg() % Self::PERIOD;
        let mut start = a.clone();
        field.square_each(&mut start, skipped);
        basis.write(&mut sums, 0, &start);
        basis.encode.apply(&mut sums, len, &mut operands);
        for phase in (skipped..skipped + field.degree()).map(|i| i % Self::PERIOD) {
            step.apply(&mut sums, (&multipliers, phase), &mut room.bytes);
            basis.fold.apply(&mut sums, len, &mut operands);
            if phase + 1 == Self::PERIOD {
                basis.rewind(&mut sums, &mut operands);
            }
            basis.extend.apply(&mut sums, len, &mut operands);
        }
        basis.decode.apply(&mut sums, len, &mut operands);
        basis.add_to(&sums, 0, a);
    }

    fn shorten(&self, field: &Arithmetic, u: &mut Row, v: &mut Row) {
        euclid::shorten(&self.basis, field, u, v);
    }
}
