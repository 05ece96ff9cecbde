//! The matrices A, B, Q1 and Q2 of each term, which depend on the set alone (section 3), in the
//! layouts that the kernels read. All of this is public.
//!
//! Term j of oil block i has the number i·period + j, where the period is 1 modulo m. So a term's
//! number, modulo m, is that of its matrix P\[k\]. The numbers in between are terms that are zero.

use alloc::vec::Vec;

use quadrica_algebra::small::tensor::{self, Entries, Vectors, padded};
use quadrica_algebra::small::{Matrix, SmallField};
use quadrica_simd::Backend;
use shake::{ExtendableOutput, Shake256};

use super::params::{MAX_D, Params, paired};
use crate::base::parts::split;

/// The product in GF(16), by a table, for public elements.
pub(super) fn product_vartime(a: u8, b: u8) -> u8 {
    const POWERS: [u8; 15] = [1, 2, 4, 8, 3, 6, 12, 11, 5, 10, 7, 14, 15, 13, 9];
    const LOGS: [usize; 16] = [0, 0, 1, 4, 2, 8, 5, 10, 3, 14, 9, 7, 6, 13, 11, 12];
    if a == 0 || b == 0 { 0 } else { POWERS[(LOGS[usize::from(a)] + LOGS[usize::from(b)]) % 15] }
}

/// A d × d matrix, padded with zeros.
pub(super) type Square = [[u8; MAX_D]; MAX_D];

/// One term, with its matrices row by row.
pub(super) struct Term {
    /// Its oil block.
    pub(super) i: usize,
    pub(super) j: usize,
    pub(super) a: Vec<u8>,
    pub(super) b: Vec<u8>,
    /// The coefficients of Q1 and of Q2.
    pub(super) q: [Vec<u8>; 2],
}

/// I, S, …, S^(d−1).
pub(super) fn powers_of_s(d: usize) -> Vec<Square> {
    let s = |i: usize, j: usize| if i + j == 8 { 9 } else { (8 - i - j) as u8 };
    let identity = core::array::from_fn(|i| core::array::from_fn(|j| u8::from(i == j && i < d)));
    let times_s = |power: &Square| {
        let entry =
            |i: usize, j| (0..d).fold(0, |sum, k| sum ^ product_vartime(power[i][k], s(k, j)));
        Some(core::array::from_fn(|i| {
            core::array::from_fn(|j| if j < d { entry(i, j) } else { 0 })
        }))
    };
    core::iter::successors(Some(identity), times_s).take(d).collect()
}

/// poly(c), from the [`powers_of_s`].
pub(super) fn poly(powers: &[Square], c: &[u8]) -> Square {
    let terms = || powers.iter().zip(c);
    let entry =
        |i: usize, j: usize| terms().fold(0, |sum, (s, &c)| sum ^ product_vartime(c, s[i][j]));
    core::array::from_fn(|i| core::array::from_fn(|j| entry(i, j)))
}

/// Every term, in the order of the specification.
pub(super) fn terms(p: &Params) -> Vec<Term> {
    let Params { o, d, r, .. } = *p;
    let field = SmallField::gf16(Backend::best());
    let sizes = [r * r, r * d, d, d];
    let lens = sizes.map(|size| o * p.t() * size);
    let mut elements = vec![0; lens.iter().sum()];
    let mut packed = vec![0; elements.len().div_ceil(2)];
    Shake256::digest_xof(b"SNOVA_ABQ", &mut packed);
    tensor::unpack_into(field, &mut elements, &packed);
    let lists = split(&elements, lens);

    let s = powers_of_s(d)[1];
    let is_singular = |matrix: &[u8]| Matrix::new(field, d, d, matrix).is_ok_and(|m| m.rank() < d);
    let repair = |mut matrix: Vec<u8>| {
        for factor in 1..16 {
            if r != d || !is_singular(&matrix) {
                break;
            }
            let entries = s[..d].iter().flat_map(|row| &row[..d]);
            matrix.iter_mut().zip(entries).for_each(|(to, &s)| *to ^= product_vartime(factor, s));
        }
        matrix
    };
    let places = (0..o).flat_map(|i| (0..p.t()).map(move |j| (i, j)));
    let term = |(index, (i, j))| {
        let [a, b, q1, q2] =
            [0, 1, 2, 3].map(|k| lists[k][index * sizes[k]..][..sizes[k]].to_vec());
        Term { i, j, a: repair(a), b: repair(b), q: [q1, q2] }
    };
    places.enumerate().map(term).collect()
}

/// Vectors with one element to a byte.
pub(super) struct Table {
    pub(super) elements: Vec<u8>,
    pub(super) len: usize,
    pub(super) pitch: usize,
}

impl Table {
    fn zeros(count: usize, len: usize) -> Self {
        let pitch = Vectors::pitch(len);
        Self { elements: vec![0; count * pitch], len, pitch }
    }

    fn set(&mut self, vector: usize, index: usize, element: u8) {
        self.elements[vector * self.pitch + index] = element;
    }
}

/// A matrix whose entries are packed strings, with an element for each term.
pub(super) struct Strings {
    bytes: Vec<u8>,
    steps: [usize; 2],
}

impl Strings {
    fn zeros(rows: usize, columns: usize, terms: usize) -> Self {
        let pitch = padded(terms.div_ceil(2));
        Self { bytes: vec![0; rows * columns * pitch], steps: [columns * pitch, pitch] }
    }

    /// Entry (a, s) is diagonal s of the a-th of d matrices, counted from the lowest, and repeated for
    /// each block of a vector. These strings have one element to a byte.
    fn diagonals(p: &Params, entry: impl Fn(usize, usize, usize) -> u8) -> Self {
        let d = p.d;
        let mut strings = Self::zeros(d, 2 * d - 1, 2 * p.side());
        for (a, place) in places(d, p.side()) {
            let i = place % d;
            for j in 0..d {
                strings.set(a, d - 1 + j - i, 2 * place, entry(a, i, j));
            }
        }
        strings
    }

    fn set(&mut self, i: usize, j: usize, term: usize, element: u8) {
        self.bytes[i * self.steps[0] + j * self.steps[1] + term / 2] |= element << (4 * (term % 2));
    }

    pub(super) fn entries(&self) -> Entries<'_> {
        Entries { bytes: &self.bytes, steps: self.steps }
    }
}

pub(super) struct Constants {
    /// From the number of a term to that of the same term of the next oil block.
    pub(super) period: usize,
    /// The even number of terms, with those that are zero.
    pub(super) terms: usize,
    /// The even number that no P\[k\] has more terms than.
    pub(super) terms_of_each: usize,

    /// The [diagonals](Strings::diagonals) of each power Sᵃ.
    pub(super) powers: Strings,
    /// Those of the matrices that take coefficients c to each column of poly(c).
    pub(super) columns_of_poly: Strings,

    /// For each term, the coefficients of Q1 and of Q2, and their d² products.
    pub(super) coefficients: [Table; 2],
    pub(super) coefficient_products: Table,

    pub(super) a: Strings,
    pub(super) b: Strings,
    pub(super) q: [Strings; 2],

    /// For each oil block, for each entry of A or B, a vector of its values in the t terms.
    pub(super) a_by_entry: Table,
    pub(super) b_by_entry: Table,
}

impl Constants {
    pub(super) fn new(p: &Params) -> Self {
        let Params { o, d, r, m, .. } = *p;
        let period = (p.t() - 1).next_multiple_of(m) + 1;
        let count = paired((o - 1) * period + p.t());
        let terms_of_each = paired(count.div_ceil(m));
        let powers = powers_of_s(d);
        let mut constants = Self {
            period,
            terms: count,
            terms_of_each,
            powers: Strings::diagonals(p, |a, i, j| powers[a][i][j]),
            columns_of_poly: Strings::diagonals(p, |j, i, a| powers[a][i][j]),
            coefficients: [0, 1].map(|_| Table::zeros(m * terms_of_each, d)),
            coefficient_products: Table::zeros(m * terms_of_each, d * d),
            a: Strings::zeros(r, r, count),
            b: Strings::zeros(r, d, count),
            q: [0, 1].map(|_| Strings::zeros(d, d, count)),
            a_by_entry: Table::zeros(o * paired(r * r), p.t()),
            b_by_entry: Table::zeros(o * paired(r * d), p.t()),
        };
        terms(p).iter().for_each(|term| constants.add(p, term, &powers));
        constants
    }

    fn add(&mut self, p: &Params, term: &Term, powers: &[Square]) {
        let Params { d, r, .. } = *p;
        let number = term.i * self.period + term.j;
        for (entry, (x, c)) in places(r, r).enumerate() {
            self.a.set(x, c, number, term.a[entry]);
            self.a_by_entry.set(term.i * paired(r * r) + entry, term.j, term.a[entry]);
        }
        for (entry, (c, y)) in places(r, d).enumerate() {
            self.b.set(c, y, number, term.b[entry]);
            self.b_by_entry.set(term.i * paired(r * d) + entry, term.j, term.b[entry]);
        }
        for (side, coefficients) in term.q.iter().enumerate() {
            let q = poly(powers, coefficients);
            places(d, d).for_each(|(i, j)| self.q[side].set(i, j, number, q[i][j]));
            (0..d).for_each(|a| self.coefficients[side].set(number, a, coefficients[a]));
        }
        for (entry, (a, b)) in places(d, d).enumerate() {
            self.coefficient_products.set(
                number,
                entry,
                product_vartime(term.q[0][a], term.q[1][b]),
            );
        }
    }
}

/// The places of a matrix, row by row.
pub(super) fn places(rows: usize, columns: usize) -> impl Iterator<Item = (usize, usize)> {
    (0..rows).flat_map(move |i| (0..columns).map(move |j| (i, j)))
}
