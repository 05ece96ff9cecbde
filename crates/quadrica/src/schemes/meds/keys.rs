//! Making and reading keys.

use alloc::vec::Vec;

use ctutils::{CtEq, CtSelect};
use quadrica_algebra::prime::codes::{Code, Pool, Stack};
use quadrica_algebra::prime::{Matrix, PrimeField};
use quadrica_simd::{Backend, declassify, declassify_all};
use shake::XofReader;
use zeroize::Zeroizing;

use super::params::{MAX_ATTEMPTS, Params, SEED_LEN};
use super::sampling::{self, xof};
use super::solve::solve;
use crate::base::error::malformed_key;
use crate::base::{Error, Result};

pub(crate) struct SecretKey {
    pub(super) params: Params,
    pub(super) base: Code,
    /// In the order of [`Params::secret_sizes`].
    pub(super) secrets: Vec<Matrix>,
}

impl SecretKey {
    pub(super) fn new(p: &Params, bytes: &[u8], backend: Backend) -> Result<Self> {
        let field = p.field(backend)?;
        let base = base_code(p, field, &bytes[SEED_LEN..2 * SEED_LEN])?;
        Ok(Self { params: *p, base, secrets: stored_secrets(p, bytes, field)? })
    }
}

pub(crate) struct PublicKey {
    pub(super) params: Params,
    pub(super) codes: Vec<Code>,
}

impl PublicKey {
    pub(super) fn new(p: &Params, bytes: &[u8], backend: Backend) -> Result<Self> {
        let field = p.field(backend)?;
        let mut codes = vec![base_code(p, field, &bytes[..SEED_LEN])?];
        for stored in stored_codes(p, bytes, field)? {
            let mut entries = identity_and_zeros(p);
            let mut stored = stored.entries();
            entries[..2 * p.code_len()].copy_from_slice(&fixed_rows(p));
            for range in p.stored_entries() {
                entries[range].iter_mut().zip(&mut stored).for_each(|(to, entry)| *to = entry);
            }
            codes.push(Code::new(&Matrix::new(field, p.m, p.code_len(), &entries)?, p.m));
        }
        Ok(Self { params: *p, codes })
    }
}

/// The stored entries of each public code, as one row.
pub(super) fn stored_codes(
    p: &Params,
    public_key: &[u8],
    field: PrimeField,
) -> Result<Vec<Matrix>> {
    let codes = public_key[SEED_LEN..].chunks(p.packed_len(p.stored_count()));
    codes
        .map(|bytes| Matrix::from_packed(field, 1, p.stored_count(), bytes).map_err(malformed_key))
        .collect()
}

pub(super) fn stored_secrets(
    p: &Params,
    secret_key: &[u8],
    field: PrimeField,
) -> Result<Vec<Matrix>> {
    let mut rest = &secret_key[2 * SEED_LEN..];
    let read = |size: usize| {
        let bytes = rest.split_off(..p.packed_len(size * size)).unwrap_or_default();
        Matrix::from_packed(field, size, size, bytes).map_err(malformed_key)
    };
    p.secret_sizes().map(read).collect()
}

/// The entries of two matrices: ones on the diagonal, and ones just above it.
pub(super) fn fixed_rows(p: &Params) -> Vec<u16> {
    let mut entries = vec![0; 2 * p.code_len()];
    for (shift, matrix) in entries.chunks_mut(p.code_len()).enumerate() {
        matrix[shift..].iter_mut().step_by(p.n() + 1).for_each(|entry| *entry = 1);
    }
    entries
}

/// The entries of the generator (I | 0).
fn identity_and_zeros(p: &Params) -> Vec<u16> {
    let mut entries = vec![0; p.m * p.code_len()];
    entries.iter_mut().step_by(p.code_len() + 1).for_each(|entry| *entry = 1);
    entries
}

/// G₀.
fn base_code(p: &Params, field: PrimeField, public_seed: &[u8]) -> Result<Code> {
    let mut entries = identity_and_zeros(p);
    let mut stream = xof(public_seed);
    for row in entries.chunks_mut(p.code_len()) {
        sampling::sample(field, &mut row[p.m..], &mut stream);
    }
    Ok(Code::new(&Matrix::new(field, p.m, p.code_len(), &entries)?, p.m))
}

/// Writes both keys from δ, which `secret_key` starts with.
pub(super) fn generate(
    p: &Params,
    public_key: &mut [u8],
    secret_key: &mut [u8],
    backend: Backend,
) -> Result<()> {
    let field = p.field(backend)?;
    let mut seeds = Zeroizing::new([[0; SEED_LEN]; 3]);
    let mut stream = xof(&secret_key[..SEED_LEN]);
    let (public_seed, codes) = public_key.split_at_mut(SEED_LEN);
    stream.read(public_seed);
    stream.read(&mut seeds[2]);
    secret_key[SEED_LEN..2 * SEED_LEN].copy_from_slice(public_seed);
    // It is part of the public key.
    declassify_all(public_seed);
    let base = base_code(p, field, public_seed)?;

    let mut secrets = Vec::new();
    for bytes in codes.chunks_mut(p.packed_len(p.stored_count())) {
        let mut attempts = (0..MAX_ATTEMPTS).map(|_| {
            // σ_a, which a compact set lacks; σ_T; and the next σ.
            xof(&seeds[2]).read(seeds[usize::from(p.is_compact())..].as_flattened_mut());
            attempt(p, &base, &seeds[0], &seeds[1])
        });
        let (generator, own) =
            attempts.find_map(Result::transpose).ok_or(Error::StuckGenerator)??;
        let entries: Vec<u16> = generator.entries().collect();
        let stored = p.stored_entries().map(|range| &entries[range]).collect::<Vec<_>>();
        let stored = Zeroizing::new(stored.concat());
        Matrix::new(field, 1, stored.len(), &stored)?.pack_into(bytes)?;
        secrets.push(own);
    }

    let mut rest = &mut secret_key[2 * SEED_LEN..];
    for (i, size) in p.secret_sizes().enumerate() {
        let bytes = rest.split_off_mut(..p.packed_len(size * size)).unwrap_or_default();
        secrets[i % (p.s - 1)][i / (p.s - 1)].pack_into(bytes)?;
    }
    Ok(())
}

/// A public generator, with A⁻¹, B⁻¹ and L; or `None` if something is singular.
fn attempt(
    p: &Params,
    base: &Code,
    seed_a: &[u8],
    seed_t: &[u8],
) -> Result<Option<(Matrix, [Matrix; 3])>> {
    let field = base.field();
    let m = p.m;
    let mut stream = xof(seed_t);
    let mut t = sampling::matrix(field, (m, m), &mut stream)?;
    // A singular matrix is thrown away.
    while declassify(t.rank() < m) {
        t = sampling::matrix(field, (m, m), &mut stream)?;
    }
    let pair = base.combine(&t.block(0..2, 0..m)?);
    let isometry = if p.is_compact() {
        normalised_solution(m, &pair)
    } else {
        round_1_solution(m, &pair, &sampling::matrix(field, (1, 1), &mut xof(seed_a))?)
    };
    let keys = isometry.and_then(|[a, b, b_inverse]| {
        // A·P₀·B starts with the identity.
        let a_inverse = codeword(m, &pair, 0)?.mul(&b)?.block(0..m, 0..m)?;
        let image = base.image(&a, &b);
        Ok((image.systematic_form()?, [a_inverse, b_inverse, image.block(0..m, 0..m)?]))
    });
    match keys {
        Err(quadrica_algebra::Error::Singular) => Ok(None),
        keys => Ok(Some(keys?)),
    }
}

/// Row `i` of `pair`, as a matrix of m rows.
fn codeword(m: usize, pair: &Matrix, i: usize) -> quadrica_algebra::Result<Matrix> {
    let entries =
        Zeroizing::new(pair.block(i..i + 1, 0..pair.columns())?.entries().collect::<Vec<_>>());
    Matrix::new(pair.field(), m, pair.columns() / m, &entries)
}

/// A, B and B⁻¹.
type Isometry = quadrica_algebra::Result<[Matrix; 3]>;

/// The solution in which the last entry of A that is not zero is −1.
fn normalised_solution(m: usize, pair: &Matrix) -> Isometry {
    let field = pair.field();
    let pool = Pool::new(field, m + 1, 1);
    let words = [codeword(m, pair, 0)?, codeword(m, pair, 1)?];
    let solved = solve(m, Stack::new(&pool, m, &words[..1]), Stack::new(&pool, m, &words[1..]));
    // A failed attempt is thrown away.
    if declassify(solved.found & 1 == 0) {
        return Err(quadrica_algebra::Error::Singular);
    }
    let a = solved.a.matrices(1).remove(0);
    let last_row = a.entries().skip((m - 1) * m);
    let scale =
        field.order() - last_row.fold(0, |last, entry| entry.ct_select(&last, entry.ct_eq(&0)));
    let a = a.scale(field.invert_or_zero(scale));
    let b = solved.b.matrices(1)[0].scale(scale);
    // A·P₀ and A·P₁ are B⁻¹ without its last row and without its first.
    let top = a.mul(&words[0])?;
    let bottom = a.mul(&words[1])?;
    let rows = top.entries().chain(bottom.entries().skip((m - 1) * (m + 1)));
    let b_inverse = Matrix::new(field, m + 1, m + 1, &Zeroizing::new(rows.collect::<Vec<_>>()))?;
    Ok([a, b, b_inverse])
}

/// The isometry that takes P₀ to the identity and P₁ to ones above the diagonal, but for the last
/// row, with `corner` as the last entry of A.
fn round_1_solution(m: usize, pair: &Matrix, corner: &Matrix) -> Isometry {
    let p0 = codeword(m, pair, 0)?;
    let p1_inverse = codeword(m, pair, 1)?.inverse()?;
    let scale = corner.mul(&p1_inverse.block(m - 1..m, m - 1..m)?.inverse()?)?;
    let last_row = scale.mul(&p1_inverse.block(m - 1..m, 0..m)?)?;

    let pool = Pool::new(pair.field(), m, 1);
    let step = Stack::new(&pool, m, &[p0.mul(&p1_inverse)?.transpose()]);
    let a = Stack::new(&pool, 1, &[last_row])
        .orbit(step, m)
        .select((0..m).rev(), m)
        .matrices(1)
        .remove(0);
    let b_inverse = a.mul(&p0)?;
    Ok([a, b_inverse.inverse()?, b_inverse])
}
