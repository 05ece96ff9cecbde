//! The secret key: T⁻¹, c_T, S⁻¹, c_S, the coefficients of F, and the length of the salt.

use quadrica_algebra::gf2::{BitMatrix, BitVector};
use quadrica_algebra::hfe::{CentralMap, Monomial};
use quadrica_simd::{Backend, declassify};

use super::params::{Params, SALT_LEN, affine_len};
use super::tower;
use crate::base::error::malformed_key;
use crate::base::random::Random;
use crate::base::{Error, Result};
use crate::schemes::hfe::MAX_ATTEMPTS;

/// Draws a secret key, and returns T and S.
pub(super) fn draw(
    p: &Params,
    secret_key: &mut [u8],
    random: &mut dyn Random,
    backend: Backend,
) -> Result<[BitMatrix; 2]> {
    let (t, rest) = secret_key.split_at_mut(affine_len(p.variables()));
    let (s, rest) = rest.split_at_mut(affine_len(p.n));
    let (f, salt_len) = rest.split_at_mut(rest.len() - 1);
    let t = Affine::draw(t, p.variables(), random, backend)?;
    let s = Affine::draw(s, p.n, random, backend)?;
    random.fill(f)?;
    salt_len[0] = SALT_LEN as u8;
    Ok([t, s])
}

/// Checks what little a key shows: that its matrices are regular, with no spare bit set in a row, and
/// that F has its degree.
pub(super) fn validate(p: &Params, secret_key: &[u8], backend: Backend) -> Result<()> {
    let key = SecretMaps::new(p, secret_key, backend)?;
    key.t.forward()?;
    key.s.forward()?;
    // The rows of S⁻¹ are whole bytes.
    let size = p.variables();
    let rows = secret_key.chunks_exact(size.div_ceil(8)).take(size);
    let last_bytes = rows.fold(0, |bits, row| bits | row[row.len() - 1]);
    // Well-formed secrets never fail this.
    if declassify(last_bytes >> ((size - 1) % 8) > 1) {
        return Err(malformed_key("one of its padding bits is set"));
    }
    Ok(())
}

/// The map x ↦ x·M + c.
pub(super) struct Affine {
    inverse: BitMatrix,
    pub(super) offset: BitVector,
}

impl Affine {
    /// Fills `encoding` with M⁻¹ and c, and returns M. Each row of a candidate is one draw.
    fn draw(
        encoding: &mut [u8],
        size: usize,
        random: &mut dyn Random,
        backend: Backend,
    ) -> Result<BitMatrix> {
        let (rows, offset) = encoding.split_at_mut(size * size.div_ceil(8));
        // A candidate is singular with a chance of 0.71.
        for _ in 0..2 * MAX_ATTEMPTS {
            rows.chunks_exact_mut(offset.len()).try_for_each(|row| random.fill(row))?;
            let matrix = read_matrix(rows, size, backend)?;
            let Ok(inverse) = matrix.inverse() else { continue };
            let inverse = (0..size).filter_map(|i| inverse.row(i));
            inverse
                .zip(rows.chunks_exact_mut(offset.len()))
                .for_each(|(row, to)| row.write_bytes(to));
            // The spare bits of c stay as they were drawn.
            random.fill(offset)?;
            return Ok(matrix);
        }
        Err(Error::StuckGenerator)
    }

    fn read(encoding: &[u8], size: usize, backend: Backend) -> Result<Self> {
        let offset = BitVector::from_bytes(&encoding[size * size.div_ceil(8)..], size);
        Ok(Self { inverse: read_matrix(encoding, size, backend)?, offset })
    }

    /// M.
    pub(super) fn forward(&self) -> Result<BitMatrix> {
        self.inverse.inverse().map_err(|_| malformed_key("one of its matrices is singular"))
    }

    /// The x that is mapped to `y`.
    pub(super) fn preimage(&self, mut y: BitVector) -> Result<BitVector> {
        y ^= &self.offset;
        Ok(self.inverse.apply(&y)?)
    }
}

fn read_matrix(rows: &[u8], size: usize, backend: Backend) -> Result<BitMatrix> {
    Ok(BitMatrix::from_rows(size, size, backend, |i| &rows[i * size.div_ceil(8)..])?)
}

/// A secret key, with its central map in the polynomial basis.
pub(super) struct SecretMaps {
    pub(super) params: Params,
    pub(super) t: Affine,
    pub(super) s: Affine,
    /// F/α, where α is the leading coefficient of F.
    pub(super) monic: CentralMap,
    /// From X in the tower to X in the polynomial basis.
    pub(super) embed: BitMatrix,
    /// From U in the tower to U/α in the polynomial basis.
    pub(super) embed_scaled: BitMatrix,
}

impl SecretMaps {
    pub(super) fn new(p: &Params, secret_key: &[u8], backend: Backend) -> Result<Self> {
        let (t, rest) = secret_key.split_at(affine_len(p.variables()));
        let (s, f) = rest.split_at(affine_len(p.n));
        let field = tower::field(p, backend)?;
        let coefficient = |monomial, embedding: &BitMatrix| {
            let bits = BitVector::from_bytes(&f[p.position(monomial)? * p.n / 8..], p.n);
            embedding.apply(&bits).and_then(|bits| field.element_from_bits(&bits)).ok()
        };

        let embed = tower::embedding(p, &field, &field.one())?;
        let scale = coefficient(Monomial::Power(p.degree()), &embed)
            .and_then(|leading| field.invert(&leading).ok())
            .ok_or_else(|| malformed_key("the leading coefficient of its central map is zero"))?;
        let embed_scaled = tower::embedding(p, &field, &scale)?;
        Ok(Self {
            params: *p,
            t: Affine::read(t, p.variables(), backend)?,
            s: Affine::read(s, p.n, backend)?,
            monic: CentralMap::from_fn(&field, p.degree(), p.v, |m| coefficient(m, &embed_scaled))?,
            embed,
            embed_scaled,
        })
    }
}
