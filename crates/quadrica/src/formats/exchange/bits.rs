//! A system over GF(2ᵏ) as km equations in kn bits, computed term by term.

use alloc::vec::Vec;

use quadrica_algebra::small::{Monomial, SmallField};

use super::System;
use super::field::product;
use super::system::position;

/// Bit a of variable i is the variable ik + a, and likewise for equations.
pub(super) struct Bits<'a> {
    pub(super) system: &'a System,
    /// k.
    pub(super) degree: usize,
    /// c·eₐ·e_b for each element c, where eₐ has only bit a set.
    products: Vec<[[u8; 8]; 8]>,
}

impl<'a> Bits<'a> {
    pub(super) fn new(system: &'a System, field: SmallField) -> Self {
        let degree = field.degree();
        let mut products = vec![[[0; 8]; 8]; field.order()];
        for (c, table) in products.iter_mut().enumerate() {
            for (a, b) in pairs(degree) {
                table[a][b] = product(field, c as u8, product(field, 1 << a, 1 << b));
            }
        }
        Self { system, degree, products }
    }

    pub(super) fn variables(&self) -> usize {
        self.degree * self.system.variables()
    }

    /// The monomials of each equation: no squares, none twice, and the constant last.
    pub(super) fn equations(&self) -> impl Iterator<Item = impl Iterator<Item = Monomial>> {
        let rows = self.system.rows();
        rows.flat_map(move |row| (0..self.degree).map(move |bit| self.equation(row, bit)))
    }

    fn equation(&self, row: &[u8], bit: usize) -> impl Iterator<Item = Monomial> {
        let n = self.system.variables();
        let k = self.degree;
        let times = move |monomial| &self.products[usize::from(row[position(n, monomial)])];
        let is_set = move |element: u8| element >> bit & 1 == 1;
        let quadratic = distinct_pairs(n).flat_map(move |(i, j)| {
            let table = times(Monomial::Quadratic(i, j));
            let present = pairs(k).filter(move |&(a, b)| is_set(table[a][b]));
            present.map(move |(a, b)| Monomial::Quadratic(i * k + a, j * k + b))
        });
        // Squaring is linear, and e₀ is 1.
        let linear = (0..n).flat_map(move |i| {
            let square = times(Monomial::Quadratic(i, i));
            let single = times(Monomial::Linear(i));
            let present = (0..k).filter(move |&a| is_set(square[a][a] ^ single[a][0]));
            present.map(move |a| Monomial::Linear(i * k + a))
        });
        let constant = is_set(times(Monomial::Constant)[0][0]).then_some(Monomial::Constant);
        quadratic.chain(linear).chain(constant)
    }
}

/// Every (a, b) below `k`.
pub(super) fn pairs(k: usize) -> impl Iterator<Item = (usize, usize)> {
    (0..k).flat_map(move |a| (0..k).map(move |b| (a, b)))
}

/// Every i < j below `n`, in the order of a row.
pub(super) fn distinct_pairs(n: usize) -> impl Iterator<Item = (usize, usize)> {
    (0..n).flat_map(|j| (0..j).map(move |i| (i, j)))
}
