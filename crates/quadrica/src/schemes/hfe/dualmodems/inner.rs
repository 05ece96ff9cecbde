//! The inner HFEv- key, in the format of November 2017: P(z) = F(z·S)·Tᵀ, cut to m equations.

use alloc::vec::Vec;

use ctutils::CtEq;
use quadrica_algebra::gf2::{BitMatrix, BitVector};
use quadrica_algebra::hfe::CentralMap;
use quadrica_algebra::small::tensor::Scratch;
use quadrica_simd::{Backend, declassify};

use super::params::Params;
use crate::base::Result;
use crate::base::parts::{split, split_mut};
use crate::base::random::Random;
use crate::family::Context;
use crate::schemes::hfe::trapdoor::Trapdoor;
use crate::schemes::hfe::{Words, draw_bytes, expand_rows, triangle_rows};
use crate::symmetric::hash::Hash;

/// The monomials that are transposed at once: whole words, and few enough for the cache.
const STRIPE: usize = 1024;

/// Draws F, S and T, and writes the trapdoor and the equations of P.
pub(super) fn generate(
    p: &Params,
    trapdoor: &mut [u8],
    equations: &mut [u8],
    random: &mut dyn Random,
    context: &Context,
) -> Result<()> {
    let backend = context.backend;
    let [f, s_inverse, t_inverse] = split_mut(trapdoor, p.trapdoor_parts());
    random.fill(f)?;
    for coefficient in f.chunks_mut(Words::len_of(p.n)) {
        BitVector::from_bytes(coefficient, p.n).write_bytes(coefficient);
    }
    let s = draw_matrix(s_inverse, p.variables(), random, backend)?;
    let t = draw_matrix(t_inverse, p.n, random, backend)?;
    write_equations(p, &central_map(p, f, backend)?, [&s, &t], equations, context)
}

/// Writes the equations of P = F(z·S)·Tᵀ.
fn write_equations(
    p: &Params,
    f: &CentralMap,
    [s, t]: [&BitMatrix; 2],
    equations: &mut [u8],
    context: &Context,
) -> Result<()> {
    let backend = context.backend;
    let width = p.m / 8;
    let mut by_monomial = Scratch::zeros(p.monomials() * width);
    let (constant, rows) = by_monomial.split_at_mut(width);
    let t = t.transpose();
    let expansion = f.expansion(s, &t, p.m)?;
    let mut rows: Vec<_> = triangle_rows(rows, p.variables(), width).collect();
    expand_rows(&expansion, &mut rows, &context.threads, |row, to| row.write_packed(width, to))?;
    expansion.constant().write_bytes(constant);

    for (stripe, start) in by_monomial.chunks(STRIPE * width).zip((0..).step_by(STRIPE / 8)) {
        let count = stripe.len() / width;
        let stripe = BitMatrix::from_rows(count, p.m, backend, |i| &stripe[i * width..])?;
        let places = equations.chunks_mut(p.equation_len());
        write_rows(&stripe.transpose(), places.map(|to| &mut to[start..][..count.div_ceil(8)]));
    }
    Ok(())
}

/// Returns A·Bᵀ for two random lower triangular matrices, and writes its inverse.
fn draw_matrix(
    inverse: &mut [u8],
    size: usize,
    random: &mut dyn Random,
    backend: Backend,
) -> Result<BitMatrix> {
    let mut draw = || {
        Words(&draw_bytes(random, Words::len_of_triangular(size))?).take_triangular(size, backend)
    };
    let a = draw()?;
    let b = draw()?;
    let places = inverse.chunks_mut(Words::len_of(size));
    write_rows(&BitMatrix::inverse_of_triangular_product(&a, &b)?, places);
    Ok(a.mul(&b.transpose())?)
}

fn write_rows<'a>(matrix: &BitMatrix, places: impl Iterator<Item = &'a mut [u8]>) {
    (0..).map_while(|i| matrix.row(i)).zip(places).for_each(|(row, to)| row.write_bytes(to));
}

fn central_map(p: &Params, coefficients: &[u8], backend: Backend) -> Result<CentralMap> {
    let mut words = Words(coefficients);
    let field = p.field(backend)?;
    Ok(CentralMap::from_fn(&field, p.degree, p.v, |_| Some(words.take_element(&field)))?)
}

/// What inverts P.
pub(super) struct SecretMaps {
    hash: Hash,
    f: CentralMap,
    s_inverse: BitMatrix,
    t_inverse: BitMatrix,
}

impl SecretMaps {
    pub(super) fn read(p: &Params, bytes: &[u8], backend: Backend) -> Result<Self> {
        let [f, s_inverse, t_inverse] = split(bytes, p.trapdoor_parts());
        let matrix = |rows: &[u8], size: usize| {
            BitMatrix::from_rows(size, size, backend, |i| &rows[i * Words::len_of(size)..])
        };
        Ok(Self {
            hash: p.hash(),
            f: central_map(p, f, backend)?,
            s_inverse: matrix(s_inverse, p.variables())?,
            t_inverse: matrix(t_inverse, p.n)?,
        })
    }

    /// Whether P has these equations.
    pub(super) fn gives(&self, p: &Params, equations: &[u8], context: &Context) -> Result<bool> {
        let (Ok(s), Ok(t)) = (self.s_inverse.inverse(), self.t_inverse.inverse()) else {
            return Ok(false);
        };
        let mut own = Scratch::zeros(equations.len());
        write_equations(p, &self.f, [&s, &t], &mut own, context)?;
        // The caller learns this from the result.
        Ok(declassify(own[..].ct_eq(equations).to_bool()))
    }
}

impl Trapdoor for SecretMaps {
    fn central_map(&self) -> &CentralMap {
        &self.f
    }

    fn hash(&self) -> Hash {
        self.hash
    }

    fn needs_unique_root(&self) -> bool {
        false
    }

    fn undo_output(&self, values: BitVector) -> Result<BitVector> {
        Ok(self.t_inverse.apply_transposed(&values)?)
    }

    fn undo_input(&self, x: &BitVector, vinegar: &BitVector) -> Result<BitVector> {
        Ok(self.s_inverse.apply(&x.concat(vinegar))?)
    }
}
