//! The public map in the elements of U, row by row, and its inverse, without hashing.

use alloc::vec::Vec;

use quadrica_algebra::small::tensor::{self, Scalars, Scratch};
use quadrica_algebra::small::{Monomial, QuadraticSystem, SmallField, Vector};
use quadrica_simd::Backend;

use super::Instance;
use super::constants::{Term, places, poly, powers_of_s, product_vartime, terms};
use super::matrices::Matrices;
use super::params::{Params, SECRET_KEY_PARTS};
use crate::base::Result;
use crate::base::parts::split;
use crate::base::random::Random;
use crate::family::bare::Bare;

/// For each entry of Q1·P·Q2, row by row, its value in each term.
fn twisted_entries(p: &Params, terms: &[Term], public_key: &[u8], backend: Backend) -> Vec<u8> {
    let Params { d, m, .. } = *p;
    let powers = powers_of_s(d);
    let mut entries = vec![0; p.side() * p.side() * terms.len()];
    let mut room = vec![0; Matrices::room(p)];
    Matrices::Compact(public_key).for_each(p, &mut room, backend, |k, matrix| {
        let entry =
            |i: usize, j: usize| matrix[i * Matrices::pitch(p) + j / 2] >> (4 * (j % 2)) & 15;
        for (index, term) in terms.iter().enumerate().filter(|(_, term)| (term.i + term.j) % m == k)
        {
            let [q1, q2] = term.q.each_ref().map(|coefficients| poly(&powers, coefficients));
            for (top, left) in places(p.v + p.o, p.v + p.o).map(|(i, j)| (i * d, j * d)) {
                for i in 0..d {
                    let dot = |f: &dyn Fn(usize) -> u8| (0..d).fold(0, |sum, z| sum ^ f(z));
                    let mut row = q1[i];
                    for j in 0..d {
                        row[j] = dot(&|z| product_vartime(q1[i][z], entry(top + z, left + j)));
                    }
                    for j in 0..d {
                        entries[((top + i) * p.side() + left + j) * terms.len() + index] =
                            dot(&|z| product_vartime(row[z], q2[z][j]));
                    }
                }
            }
        }
    });
    entries
}

/// For each two columns (c, c′) of U, for each term, the packed equations that have A\[x\]\[c\]·B\[c′\]\[y\].
fn mixtures(p: &Params, terms: &[Term], field: SmallField) -> Vec<Vec<u8>> {
    let Params { d, r, .. } = *p;
    let mixture = |(first, second): (usize, usize)| {
        let mut elements = vec![0; terms.len() * p.e()];
        for (index, term) in terms.iter().enumerate() {
            let equations = &mut elements[index * p.e() + term.i * r * d..];
            for (element, (x, y)) in equations.iter_mut().zip(places(r, d)) {
                *element = product_vartime(term.a[x * r + first], term.b[second * d + y]);
            }
        }
        let mut packed = vec![0; elements.len() / 2];
        tensor::pack_into(field, &mut packed, &elements);
        packed
    };
    places(r, r).map(mixture).collect()
}

impl Bare for Instance {
    fn range(&self, backend: Backend) -> (SmallField, usize) {
        (SmallField::gf16(backend), self.params.e())
    }

    fn system(&self, public_key: &[u8], backend: Backend) -> Result<QuadraticSystem> {
        let p = &self.params;
        let field = SmallField::gf16(backend);
        let terms = terms(p);
        let entries = twisted_entries(p, &terms, public_key, backend);
        let mixtures = mixtures(p, &terms, field);
        let variables: Vec<_> = places(p.side(), p.r).collect();
        let mut words = vec![0; Scalars::room(field, terms.len())];
        let coefficient = |monomial, to: &mut [u8]| {
            let Monomial::Quadratic(a, b) = monomial else { return };
            for (first, second) in [(a, b), (b, a)].into_iter().take(if a == b { 1 } else { 2 }) {
                let (i, c) = variables[first];
                let (j, other_c) = variables[second];
                let entry = &entries[(i * p.side() + j) * terms.len()..][..terms.len()];
                Scalars::new(field, entry, &mut words).add_dot(to, &mixtures[c * p.r + other_c]);
            }
        };
        Ok(QuadraticSystem::from_packed_fn(field, variables.len(), p.e(), coefficient)?)
    }

    fn preimage(
        &self,
        secret_key: &[u8],
        target: &[u8],
        random: &mut dyn Random,
        backend: Backend,
    ) -> Result<Vector> {
        let p = &self.params;
        let [public_seed, secret_seed, _] = split(secret_key, SECRET_KEY_PARTS);
        let mut u = Scratch::zeros(p.signature_parts()[0]);
        let matrices = Matrices::Compact(public_seed);
        let draw = &mut |_, vinegar: &mut [u8]| random.fill(vinegar);
        self.setting(backend).invert(&mut u, secret_seed, matrices, target, draw)?;
        Ok(Vector::from_packed(SmallField::gf16(backend), p.side() * p.r, &u)?)
    }
}
