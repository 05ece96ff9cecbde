//! The central map of HFEv-: inverting it, and expanding it into a public quadratic system.
//!
//! These are building blocks for the schemes of the `quadrica` crate. HFEv- is broken.

mod expand;
mod rational;
mod views;
mod vinegar;

use alloc::vec::Vec;
use core::fmt;

use quadrica_simd::declassify;
use zeroize::Zeroizing;

use crate::base::buffer::Buffer;
use crate::base::error::{Error, Result, check_limit, check_size};
use crate::base::lazy::Lazy;
use crate::base::limits;
use crate::gf2::limbs::{self, Limbs};
use crate::gf2::row::Row;
use crate::gf2::{BitMatrix, BitVector, monomial_count, words};
use crate::gf2n::algorithms::roots::distinct_roots;
use crate::gf2n::algorithms::{even_and_odd, oblivious};
use crate::gf2n::field::{Element, Field};
use rational::Route;

#[doc(hidden)]
pub use expand::{Bands, Coefficients, Expansion};

/// A monomial of a [`CentralMap`] in X and the vinegar bits w.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Monomial {
    /// X^e, where e has at most two one bits.
    Power(usize),
    /// X^(2ⁱ) · w_k.
    Mixed {
        /// The logarithm of the exponent.
        i: usize,
        /// The vinegar bit.
        k: usize,
    },
    /// w_k · w_l, where k ≤ l.
    Vinegar {
        /// The first vinegar bit.
        k: usize,
        /// The second.
        l: usize,
    },
}

impl Monomial {
    /// Whether its exponent of X is.
    fn is_odd(self) -> bool {
        match self {
            Self::Power(e) => e % 2 == 1,
            Self::Mixed { i, .. } => i == 0,
            Self::Vinegar { .. } => false,
        }
    }
}

/// F(X, w) = X^D + Σ a_e·X^e + Σ β_{i,k}·w_k·X^(2ⁱ) + Σ γ_{k,l}·w_k·w_l, for X in GF(2ⁿ) and v bits w.
/// Every exponent has at most two one bits, which makes F quadratic over GF(2).
///
/// ```
/// use quadrica_algebra::Field;
/// use quadrica_algebra::gf2::BitVector;
/// use quadrica_algebra::hfe::{CentralMap, Monomial};
///
/// // X^5 + X, without vinegar, is X·(X + 1)^4.
/// let field = Field::new(&[174, 13, 0])?;
/// let f = CentralMap::from_fn(&field, 5, 0, |m| (m == Monomial::Power(1)).then(|| field.one()))?;
/// let roots = f.preimages(&field.zero(), &BitVector::zeros(0), &field.one())?;
/// assert!(roots.len() == 2 && roots.contains(&field.zero()) && roots.contains(&field.one()));
/// # Ok::<(), quadrica_algebra::Error>(())
/// ```
pub struct CentralMap {
    field: Field,
    /// The a_e at their exponents, with the leading one.
    powers: Row,
    /// For each i, β_{i,k} in row k.
    mixed: Vec<BitMatrix>,
    /// γ_{k,l}, the triangle by rows.
    vinegar: BitMatrix,
    /// Whether no exponent is odd. Then F = G(X²), and the roots are found in G.
    is_even: bool,
    /// Those of the terms of F, or else of G, ascending.
    exponents: Vec<usize>,
    /// Made for the first root, since a public key needs none.
    route: Lazy<Route>,
}

impl CentralMap {
    /// The largest degree D.
    pub const MAX_DEGREE: usize = limits::HFE_DEGREE;

    /// The most vinegar bits.
    pub const MAX_VINEGAR: usize = 64;

    /// The most roots that [`preimage_oblivious`](Self::preimage_oblivious) can choose from.
    #[doc(hidden)]
    pub const MAX_OBLIVIOUS_ROOTS: usize = 8;

    /// The map of this degree with `vinegar` bits. The degree is at least 3, and has one or two one bits.
    ///
    /// `coefficient` is asked for X⁰, for each w_k·w_l by ascending k and then l, and for each
    /// further X^e below the degree, ascending, with the X^e·w_k after it if e is a power of two.
    /// It gives `None` for a term that is absent. That is public, and saves time.
    pub fn from_fn(
        field: &Field,
        degree: usize,
        vinegar: usize,
        mut coefficient: impl FnMut(Monomial) -> Option<Element>,
    ) -> Result<Self> {
        if degree.count_ones() > 2 || !(3..=Self::MAX_DEGREE).contains(&degree) {
            return Err(Error::HfeDegree(degree));
        }
        check_limit("vinegar bits", Self::MAX_VINEGAR, vinegar)?;
        let mut is_even = degree.is_multiple_of(2);
        let mut ask = |monomial| {
            let answer = coefficient(monomial);
            is_even &= answer.is_none() || !monomial.is_odd();
            answer.map(|a| field.unwrap(&a).copied()).transpose()
        };
        let matrix = |rows: usize| BitMatrix::blank(rows, field.degree(), field.backend());
        let limbs = field.arithmetic.modulus().limbs();
        let set_row = |matrix: &mut BitMatrix, row: usize, a: Option<Limbs>| {
            matrix.row_words_mut(row)[..limbs].copy_from_slice(&a.unwrap_or_default()[..limbs]);
        };

        let mut powers = field.arithmetic.row(degree + 1);
        powers.set(degree, &limbs::ONE);
        powers.set(0, &ask(Monomial::Power(0))?.unwrap_or_default());
        let mut gamma = matrix(monomial_count(vinegar) - 1);
        for (row, (k, l)) in triangle(vinegar).enumerate() {
            set_row(&mut gamma, row, ask(Monomial::Vinegar { k, l })?);
        }
        let mut exponents = vec![0];
        let mut mixed = Vec::new();
        for e in exponents_below(degree) {
            let a = ask(Monomial::Power(e))?;
            powers.set(e, &a.unwrap_or_default());
            if a.is_some() || e.is_power_of_two() {
                exponents.push(e);
            }
            if e.is_power_of_two() {
                let mut beta = matrix(vinegar);
                for k in 0..vinegar {
                    set_row(&mut beta, k, ask(Monomial::Mixed { i: mixed.len(), k })?);
                }
                mixed.push(beta);
            }
        }
        exponents.push(degree);
        if is_even {
            exponents = exponents.iter().filter(|&e| e % 2 == 0).map(|e| e / 2).collect();
        }
        Ok(Self {
            field: field.clone(),
            powers,
            mixed,
            vinegar: gamma,
            is_even,
            exponents,
            route: Lazy::new(),
        })
    }

    /// How many coefficients [`from_fn`](Self::from_fn) asks for.
    pub fn coefficient_count(degree: usize, vinegar: usize) -> usize {
        let vinegar = vinegar.min(Self::MAX_VINEGAR);
        let with_mixed = |e: usize| if e.is_power_of_two() { 1 + vinegar } else { 1 };
        monomial_count(vinegar) + exponents_below(degree).map(with_mixed).sum::<usize>()
    }

    /// The field of X.
    pub fn field(&self) -> &Field {
        &self.field
    }

    /// The number of vinegar bits.
    pub fn vinegar_bits(&self) -> usize {
        self.mixed[0].rows()
    }

    /// Every X with F(X, w) = `target`, once each and in no particular order.
    ///
    /// The time reveals how many there are. If `blind` is a secret, uniform element, it reveals
    /// nothing else, except with a chance of about D/2ⁿ. The result does not depend on `blind`.
    pub fn preimages(
        &self,
        target: &Element,
        w: &BitVector,
        blind: &Element,
    ) -> Result<Zeroizing<Vec<Element>>> {
        let field = &self.field.arithmetic;
        let blind = self.field.unwrap(blind)?;
        let [f, partner] = self.equation(target, w)?;
        let roots = distinct_roots(field, &self.route().gcd(&self.field, f, partner), blind);
        Ok(Zeroizing::new(roots.iter().map(|root| self.preimage_of(root)).collect()))
    }

    /// The one of the [`preimages`](Self::preimages) that has `rank(count)` of them below it, by a
    /// path that is the same for every map of this shape, target and `w`. It reveals only whether
    /// there is a result. `rank` must keep its argument secret too, and may be given zero.
    ///
    /// There is no result if there are no roots, or more than `most`. Nor is there if zero is a root,
    /// and there may be none if a factor is repeated. For a uniform `blind`, each pair of roots
    /// loses the result with a chance of 2⁻¹².
    #[doc(hidden)]
    pub fn preimage_oblivious(
        &self,
        target: &Element,
        w: &BitVector,
        blind: &Element,
        most: usize,
        rank: &dyn Fn(u64) -> u64,
    ) -> Result<Option<Element>> {
        check_limit("roots", Self::MAX_OBLIVIOUS_ROOTS, most)?;
        let field = &self.field.arithmetic;
        let blind = self.field.unwrap(blind)?;
        let [f, partner] = self.equation(target, w)?;
        let (g, degree) = oblivious::gcd(field, &f, &partner, most.max(2));
        let (roots, count) = oblivious::roots(field, &g, most, blind);
        let roots =
            Zeroizing::new(roots.iter().map(|root| self.preimage_of(root)).collect::<Vec<_>>());
        let rank = rank(count) as usize;
        // As documented.
        let found = declassify((count == degree) & (count != 0));
        Ok(if found { Element::select_by_rank(&roots, rank) } else { None })
    }

    /// The X for a root of the [`equation`](Self::equation). All ones, which mark no root, stay.
    fn preimage_of(&self, root: &Limbs) -> Element {
        if !self.is_even {
            return self.field.wrap(*root);
        }
        let absent = quadrica_simd::mask(limbs::is_zero(&root.map(|limb| !limb)).into());
        let square = root.map(|limb| limb & !absent);
        self.field.wrap(self.field.arithmetic.sqrt(&square).map(|limb| limb | absent))
    }

    /// F(X, w) + `target`, in X² if it is even, and its [partner](Route::partner).
    fn equation(&self, target: &Element, w: &BitVector) -> Result<[Row; 2]> {
        check_size("vinegar bits", self.vinegar_bits(), w.len())?;
        let mut f = self.powers.clone();
        f.add(0, self.field.unwrap(target)?);
        f.add(0, &self.vinegar_form(words::window(w.words(), 0)));
        for (i, beta) in self.mixed.iter().enumerate() {
            f.add(1 << i, &image(beta, w.words()));
        }
        if self.is_even {
            [f, _] = even_and_odd(&f);
        }
        let partner = self.route().partner(&self.field, &f);
        Ok([f, partner])
    }

    fn route(&self) -> &Route {
        self.route.get_or_init(|| Route::new(&self.field, &self.exponents))
    }

    /// Σ γ_{k,l}·w_k·w_l.
    fn vinegar_form(&self, w: u64) -> Limbs {
        let v = self.vinegar_bits();
        let mut at = 0;
        let mut monomials = Buffer::zeros(self.vinegar.rows().div_ceil(64));
        for k in 0..v {
            words::add_at(&mut monomials, at, &[w >> k & quadrica_simd::mask(w >> k)]);
            at += v - k;
        }
        image(&self.vinegar, &monomials)
    }
}

impl fmt::Debug for CentralMap {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut map = f.debug_struct("CentralMap");
        map.field("field", &self.field).field("degree", &(self.powers.len() - 1));
        map.finish_non_exhaustive()
    }
}

/// The positive integers with one or two one bits, ascending.
fn exponents_below(degree: usize) -> impl Iterator<Item = usize> {
    let with_top_bit = |i: u32| (0..=i).map(move |j| (1 << i) + (1 << j >> 1));
    (0..usize::BITS).flat_map(with_top_bit).take_while(move |&e| e < degree)
}

/// The pairs k ≤ l < size, by rows.
fn triangle(size: usize) -> impl Iterator<Item = (usize, usize)> {
    (0..size).flat_map(move |k| (k..size).map(move |l| (k, l)))
}

/// x · `matrix`, whose rows are field elements.
fn image(matrix: &BitMatrix, x: &[u64]) -> Limbs {
    let mut sum = [0; 2 * limbs::MAX_LIMBS];
    matrix.add_image(&mut sum, x);
    limbs::from_words(&sum)
}
