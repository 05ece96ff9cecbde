//! The inner loops of field arithmetic.
//!
//! This is the only code that is compiled once for each multiplier and each number of limbs.
//! [`select`] makes that choice when a field is created, and everything else calls the result
//! through [`Kernels`], in pieces of work large enough to hide the indirect call.

#![allow(unconditional_panic, reason = "`unroll!` indexes past an array only in dead branches")]

/// Evaluates `$body` as one [`Multiplier::step`].
macro_rules! step {
    ($body:expr) => {
        M::step(
            #[inline(always)]
            move || $body,
        )
    };
}

#[macro_use]
mod karatsuba;

pub(crate) mod cartier;
pub(crate) mod euclid;
pub(crate) mod invert;
mod lanes;
pub(crate) mod polar;
mod reduce;
mod rows;

use alloc::boxed::Box;

use quadrica_simd::{Backend, Multiplier, MultiplierJob};

use crate::gf2::limbs::Limbs;
use crate::gf2::row::Row;
use crate::gf2n::field::Element;
use crate::gf2n::field::modulus::Modulus;
use lanes::Lanes;

/// Declares each kernel once, for the trait and for the call that enters the unit and runs the
/// method of the same name on [`Lanes`], one lane wide (`single`) or at full width (`wide`).
macro_rules! kernels {
    ($($(#[$doc:meta])* $width:ident fn $name:ident($($arg:ident: $type:ty),*) $(-> $output:ty)?;)+) => {
        pub(crate) trait Kernels: Send + Sync {
            fn modulus(&self) -> &Modulus;

            $($(#[$doc])* fn $name(&self, $($arg: $type),*) $(-> $output)?;)+
        }

        impl<M: Multiplier, const L: usize> Kernels for Specialised<M, L> {
            fn modulus(&self) -> &Modulus {
                &self.modulus
            }

            $(fn $name(&self, $($arg: $type),*) $(-> $output)? {
                // A function of its own, so that multipliers with the same single lane share it.
                #[inline(always)]
                fn on<M: Multiplier, const L: usize>(
                    lanes: Lanes<'_, M, L>,
                    $($arg: $type),*
                ) $(-> $output)? {
                    lanes.unit.enter(#[inline(always)] move || lanes.$name($($arg),*))
                }
                on(self.$width(), $($arg),*)
            })+
        }
    };
}

kernels! {
    /// a · b.
    single fn mul(a: &Limbs, b: &Limbs) -> Limbs;

    /// a ← a · b.
    single fn mul_assign(a: &mut Limbs, b: &Limbs);

    /// a^(2^times).
    single fn square_times(a: &Limbs, times: usize) -> Limbs;

    /// Σ a[k] · b[k].
    single fn dot(a: &[Element], b: &[Element]) -> Limbs;

    /// numerator · t^steps / a, or zero for a zero `a`, after the steps of [`invert::schedule`].
    single fn divide_by_steps(numerator: &Limbs, a: &Limbs) -> Limbs;

    /// row[k] ← row[k]^(2^times).
    wide fn square_each(row: &mut Row, times: usize);

    /// out[k] += a[k] · b[k].
    wide fn add_products(out: &mut Row, a: &Row, b: &Row);

    /// out[at + k] += scalar · row[k]. `out` must be long enough.
    wide fn add_scaled(out: &mut Row, at: usize, scalar: &Limbs, row: &Row);

    /// out[k] += Σ (r₂ⱼ[k] + s₂ⱼ₊₁)(r₂ⱼ₊₁[k] + s₂ⱼ) + s₂ⱼ·s₂ⱼ₊₁, for the `scalars` s from `first` on and
    /// the rows r of `table`. Those are `pitch` apart, and each has a zero after the length of `out`.
    wide fn add_paired_sums(out: &mut Row, scalars: &Row, first: usize, table: &Row, pitch: usize);

    /// Writes X·a mod f at `table[to..]`, for the a at `table[from..]` and a monic f. Each has zeros
    /// before it, and after it up to a whole number of vectors that would hold f.
    wide fn times_x(table: &mut Row, to: usize, from: usize, f: &Row);

    /// out[k] += the coefficient of X^(from + k) in the product of the polynomials a and b.
    wide fn add_convolution(out: &mut Row, from: usize, a: &Row, b: &Row);

    /// Applies the Cartier operator `steps` times. See [`cartier`].
    wide fn cartier_steps(plan: &cartier::Plan, state: &mut cartier::State, steps: usize);

    /// Runs Euclid's algorithm while each remainder is one degree below the last. See [`euclid`].
    wide fn euclid_steps(u: &mut Row, v: &mut Row, extent: euclid::Extent) -> usize;

    /// Computes a band of rows of a quadratic map's polar form. See [`polar`].
    wide fn polar_band(out: &mut Row, table: &polar::Table, band: usize);
}

struct Specialised<M, const L: usize> {
    unit: M,
    modulus: Modulus,
}

impl<M: Multiplier, const L: usize> Specialised<M, L> {
    #[inline(always)]
    fn wide(&self) -> Lanes<'_, M, L> {
        Lanes::new(self.unit, &self.modulus)
    }

    #[inline(always)]
    fn single(&self) -> Lanes<'_, M::Single, L> {
        self.wide().single()
    }
}

/// The kernels for this modulus on this back end.
pub(crate) fn select(modulus: Modulus, backend: Backend) -> Box<dyn Kernels> {
    struct Select(Modulus);

    impl MultiplierJob for Select {
        type Output = Box<dyn Kernels>;

        fn run<M: Multiplier>(self, unit: M) -> Box<dyn Kernels> {
            let Self(mut modulus) = self;
            // A multiplier of one lane is software, for which a product costs far more than shifts.
            modulus.word_tail.take_if(|_| M::LANES == 1);
            match modulus.limbs() {
                1 => Box::new(Specialised::<M, 1> { unit, modulus }),
                2 => Box::new(Specialised::<M, 2> { unit, modulus }),
                3 => Box::new(Specialised::<M, 3> { unit, modulus }),
                4 => Box::new(Specialised::<M, 4> { unit, modulus }),
                5 => Box::new(Specialised::<M, 5> { unit, modulus }),
                6 => Box::new(Specialised::<M, 6> { unit, modulus }),
                7 => Box::new(Specialised::<M, 7> { unit, modulus }),
                8 => Box::new(Specialised::<M, 8> { unit, modulus }),
                _ => Box::new(Specialised::<M, 9> { unit, modulus }),
            }
        }
    }

    backend.with_multiplier(Select(modulus))
}
