//! The public key: one polynomial after another. Each is its constant, and then for each i the
//! coefficients of xᵢ, xᵢ², xᵢxᵢ₊₁, …

use alloc::vec::Vec;

use quadrica_algebra::small::sflash::{Element, THETA};
use quadrica_algebra::small::{Monomial, QuadraticSystem, SmallField, tensor};
use quadrica_simd::Backend;

use super::keys::Affine;
use super::sign::{digest, septets};
use super::{M, N, Sflash, is_in_k};
use crate::base::{Error, Message, Result};
use crate::family::{Context, KeyView, Verifier};

/// The coefficients in a polynomial.
const TERMS: usize = (N + 1) * (N + 2) / 2;
pub(super) const LEN: usize = M * TERMS;

/// To the base X in K. The logarithm of zero is so large that any sum with it has the power zero.
static POWERS_AND_LOGARITHMS: ([u8; 512], [u8; 128]) = {
    let mut powers = [0; 512];
    let mut logarithms = [u8::MAX; 128];
    let mut log = 0;
    let mut power = 1;
    while log < 127 {
        (powers[log], powers[log + 127], logarithms[power as usize]) = (power, power, log as u8);
        (log, power) = (log + 1, (power << 1) ^ ((power >> 6) * 0x83));
    }
    (powers, logarithms)
};

fn position(monomial: Monomial) -> usize {
    let linear = |i: usize| 1 + i * (2 * N + 3 - i) / 2;
    match monomial {
        Monomial::Constant => 0,
        Monomial::Linear(i) => linear(i),
        Monomial::Quadratic(i, j) => linear(i) + 1 + j - i,
    }
}

/// F ∘ s. With s(x) = σ + Σ xᵢ·aᵢ, the coefficient of xᵢxⱼ in F is aᵢ·θ(aⱼ) + aⱼ·θ(aᵢ).
pub(super) fn hidden(s: &Affine) -> Result<QuadraticSystem> {
    let field = s.matrix.field();
    let backend = s.matrix.field().backend();
    let rows = (0..N).map(|i| s.matrix.row(i).unwrap_or_default()).chain([&s.offset[..]]);
    // The length is known, so the vector never grows and leaves no copy behind.
    let a: Vec<Element> = rows.map(|row| Element::new(row.iter().copied())).collect();
    let b: Vec<Element> = a.iter().map(|a| THETA.apply(a)).collect();
    let product = |i: usize, j: usize| a[i].mul(&b[j], backend);
    Ok(QuadraticSystem::from_packed_fn(field, N, N, |monomial, entry| {
        let (i, j) = match monomial {
            Monomial::Constant => (N, N),
            Monomial::Linear(i) => (i, N),
            Monomial::Quadratic(i, j) => (i, j),
        };
        if i == j { product(i, i) } else { product(i, j) ^ product(j, i) }.write(entry);
    })?)
}

/// Expands t ∘ F ∘ s.
pub(super) fn write([s, t]: &[Affine; 2], public_key: &mut [u8]) -> Result<()> {
    let whole = hidden(s)?.compose_output(&t.matrix, &t.offset)?;
    // The equations that are dropped are the secret that SFLASH rests on.
    let entries = zeroize::Zeroizing::new(whole.to_packed());
    for (monomial, entry) in whole.monomials().zip(entries.chunks_exact(N)) {
        let column = public_key[position(monomial)..].iter_mut().step_by(TERMS);
        column.zip(entry).for_each(|(to, coefficient)| *to = *coefficient);
    }
    Ok(())
}

pub(super) fn system(public_key: &[u8], backend: Backend) -> Result<QuadraticSystem> {
    let coefficient = |k, monomial| public_key[k * TERMS + position(monomial)];
    Ok(QuadraticSystem::from_fn(SmallField::gf128(backend), N, M, coefficient)?)
}

/// Writes P(x) over the zeros in `values`, straight from the key.
fn evaluate_vartime(public_key: &[u8], x: &[u8], values: &mut [u8], backend: Backend) {
    let (powers, logarithms) = &POWERS_AND_LOGARITHMS;
    let logs: [u8; N] = core::array::from_fn(|i| logarithms[usize::from(x[i])]);
    let mut monomials = Vec::with_capacity(TERMS);
    monomials.push(1);
    for i in 0..N {
        monomials.push(x[i]);
        monomials
            .extend(logs[i..].iter().map(|&log| powers[usize::from(logs[i]) + usize::from(log)]));
    }
    tensor::add_dots(SmallField::gf128(backend), values, public_key, &monomials);
}

impl Verifier for Sflash {
    type Prepared = QuadraticSystem;

    fn prepare(&self, public_key: &[u8], context: &Context) -> Result<Option<QuadraticSystem>> {
        system(public_key, context.backend).map(Some)
    }

    fn verify(
        &self,
        key: KeyView<'_, QuadraticSystem>,
        message: Message<'_>,
        signature: &[u8],
        context: &Context,
    ) -> Result<()> {
        let mut expected = [0; M];
        septets(&mut expected, &digest(message)?);
        if !is_in_k(signature) {
            return Err(Error::InvalidSignature);
        }
        let mut values = [0; M];
        match key.prepared {
            Some(system) => system.evaluate_packed(signature, &mut values)?,
            None => evaluate_vartime(key.bytes, signature, &mut values, context.backend),
        }
        if values == expected { Ok(()) } else { Err(Error::InvalidSignature) }
    }
}
