//! Verification: the preimages against R, the openings against the roots, and R against the openings.

use alloc::vec::Vec;

use quadrica_algebra::gf2::{BitMatrix, BitVector};
use quadrica_algebra::multipoint;
use quadrica_simd::Backend;

use super::commitment;
use super::encoding::is_padded_with_zeros;
use super::params::Params;
use super::transcript::{Transcript, selected};
use crate::base::parts::split;
use crate::base::{Error, Message, Result};
use crate::family::{Context, KeyView, Verifier};
use crate::schemes::hfe::Words;

impl Verifier for Params {
    /// All the ζ. Squeezing them is most of a verification.
    type Prepared = Vec<u32>;

    fn prepare(&self, public_key: &[u8], _: &Context) -> Result<Option<Vec<u32>>> {
        let [_, seed] = split(public_key, self.public_key_parts());
        Ok(Some(commitment::points(self, seed, self.leaves())))
    }

    fn verify(
        &self,
        key: KeyView<'_, Vec<u32>>,
        message: Message<'_>,
        signature: &[u8],
        context: &Context,
    ) -> Result<()> {
        let p = self;
        let backend = context.backend;
        let [roots, seed] = split(key.bytes, p.public_key_parts());
        let [preimages, r, openings, paths] = split(signature, p.signature_parts());
        require(is_padded_with_zeros(preimages, p.variables()))?;
        require(is_padded_with_zeros(r, p.monomials()))?;

        let transcript = Transcript::new(p, message)?;
        let mixer = transcript.mixer(preimages);
        let leaves = transcript.openings(preimages, r);
        let combinations = || r.chunks(p.equation_len()).zip(&mixer);

        // Rₐ(sᵢ) = tₐ·yᵢ.
        let targets: Vec<_> = (0..p.sigma).map(|i| transcript.target(i)).collect();
        for (equation, t) in combinations() {
            let equation = Equation::read(p, equation, backend)?;
            for (s, y) in preimages.chunks(Words::len_of(p.variables())).zip(&targets) {
                require(equation.evaluate(s)? == y.dot_bytes(t))?;
            }
        }

        let values: Vec<_> =
            openings.chunks(p.opening_len()).map(|e| p.slots().read(e, p.m)).collect();
        let mut unpadded = vec![0; p.opening_len()];
        for (values, opening) in values.iter().zip(openings.chunks(p.opening_len())) {
            p.slots().write(values, &mut unpadded);
            require(unpadded == opening)?;
        }
        require(commitment::paths_hold(p, roots, &leaves, openings, paths, backend))?;

        // R̂ₐ(ζₒ) = tₐ·Eₒ.
        let points = points_of(p, seed, key.prepared, &leaves);
        let field = p.mac_field(backend)?;
        for (equation, t) in combinations() {
            let mac: Vec<u32> = (0..p.mac_len()).map(|i| p.slots().piece(equation, i)).collect();
            let mixed = values.iter().map(|e| selected(t, e.iter()).fold(0, |sum, e| sum ^ e));
            require(mixed.eq(multipoint::evaluate(&field, &mac, &points)?))?;
        }
        Ok(())
    }
}

/// The ζ of `leaves`, from `all` of them if the key is prepared.
fn points_of(p: &Params, seed: &[u8], all: Option<&Vec<u32>>, leaves: &[usize]) -> Vec<u32> {
    let pick = |points: &[u32]| leaves.iter().map(|&leaf| points[leaf]).collect();
    let needed = leaves.iter().max().map_or(0, |last| last + 1);
    match all {
        Some(points) => pick(points),
        None => pick(&commitment::points(p, seed, needed)),
    }
}

fn require(holds: bool) -> Result<()> {
    if holds { Ok(()) } else { Err(Error::InvalidSignature) }
}

/// c + z·Q·zᵀ, with Q upper triangular.
struct Equation {
    constant: bool,
    q: BitMatrix,
}

impl Equation {
    /// From c, then the triangle by rows.
    fn read(p: &Params, bytes: &[u8], backend: Backend) -> Result<Self> {
        let bits = BitVector::from_bytes(bytes, p.monomials());
        let size = p.variables();
        let mut start = 1;
        let row = |a: usize| {
            let from_diagonal = bits.slice(start, size - a);
            start += size - a;
            BitVector::zeros(a).concat(&from_diagonal)
        };
        let rows: Vec<_> = (0..size).map(row).collect();
        Ok(Self { constant: bits.bit(0), q: BitMatrix::from_vectors(&rows, size, backend)? })
    }

    fn evaluate(&self, z: &[u8]) -> Result<bool> {
        Ok(self.constant ^ self.q.apply(&BitVector::from_bytes(z, self.q.rows()))?.dot_bytes(z))
    }
}
