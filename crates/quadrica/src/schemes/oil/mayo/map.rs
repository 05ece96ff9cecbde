//! The whipped map Q(s₀, …) = Σ z^e(i,j)·sᵢᵀ·P·sⱼ + Σ z^e(i,0)·Λ(sᵢ), in the steps that key
//! generation, signing and verification share.
//!
//! Every product is taken from the left, where a row of P is one long string: first the rows xᵀ·P
//! for each vector x, then the forms xᵀ·P·y, and last their powers of z.

use quadrica_algebra::small::batch::{self, Entries, EntriesMut, Source, Vectors, padded};
use quadrica_simd::Backend;

use super::params::{MAX_EQUATIONS, MAX_HASH_LEN, Params, Round};
use crate::base::{Message, Result};
use crate::schemes::oil::expansion::Expansion;
use crate::symmetric::keystream::Keystream;
use crate::symmetric::shake::Shake;

/// The bytes in which bands of P1 and P2 are made.
pub(super) fn window_len(p: &Params) -> usize {
    Expansion::window_len(8, p.shape().row_len()).max(p.n * p.width())
}

/// The bytes of xᵀ·P for `count` vectors.
pub(super) fn rows_len(p: &Params, count: usize) -> usize {
    count * p.row_pitch() + padded(1)
}

/// Writes xᵀ·P1 for each x of `vectors[0]`, and after it xᵀ·P2 for each of `vectors[1]`.
pub(super) fn multiply_blocks(
    p: &Params,
    rows: &mut [u8],
    vectors: [Vectors<'_>; 2],
    blocks: &mut dyn Source,
) {
    let shape = p.shape();
    vectors[0].multiply(rows, p.row_pitch(), shape.p1(), blocks);
    vectors[1].multiply(&mut rows[shape.v * shape.width..], p.row_pitch(), shape.p2(), blocks);
}

/// Entry (j, i) is xᵢᵀ·P·yⱼ.
pub(super) struct Forms<'a>(pub(super) Entries<'a>);

impl<'a> Forms<'a> {
    /// The bytes for so many y and so many x.
    pub(super) fn room(p: &Params, vectors: usize, rows: usize) -> usize {
        vectors * rows * padded(p.width())
    }

    /// From the first `count` rows xᵀ·P.
    pub(super) fn new(
        p: &Params,
        y: Vectors<'_>,
        rows: &[u8],
        count: usize,
        room: &'a mut [u8],
    ) -> Self {
        let steps = [count * padded(p.width()), padded(p.width())];
        let rows = Entries { bytes: rows, steps: [p.row_pitch(), p.width()] };
        y.multiply_transposed(EntriesMut { bytes: room, steps }, rows, [count, p.n]);
        Self(Entries { bytes: room, steps })
    }

    /// The bytes from entry (j, i) on.
    pub(super) fn entry(&self, j: usize, i: usize) -> &'a [u8] {
        &self.0.bytes[j * self.0.steps[0] + i * self.0.steps[1]..]
    }

    /// The bytes that [`add_whipped`](Self::add_whipped) works in.
    pub(super) fn whipping_room(p: &Params, backend: Backend) -> usize {
        p.mixer([1, p.k * p.k, 1], backend).room()
    }

    /// Adds Σ z^e(i,j)·xᵢᵀ·P·yⱼ to `value`.
    pub(super) fn add_whipped(
        &self,
        p: &Params,
        value: &mut [u8],
        room: &mut [u8],
        backend: Backend,
    ) {
        let mixer = p.mixer([1, p.k * p.k, 1], backend);
        let terms = mixer.terms(room);
        let steps = [p.k * terms.steps[0], terms.steps[0]];
        EntriesMut { steps, ..terms }.add(self.0, [p.k, p.k], p.width(), backend);
        let mut sum = [0; padded(MAX_EQUATIONS / 2)];
        mixer.mix(&mut sum, &p.exponents(), room);
        batch::add(value, &sum);
    }
}

/// The message's digest d, which has the set's length.
pub(super) fn digest(p: &Params, message: Message<'_>) -> Result<[u8; MAX_HASH_LEN]> {
    let mut shake = Shake::default();
    message.absorb(|part| shake.update(part))?;
    let mut digest = [0; MAX_HASH_LEN];
    shake.squeeze(&mut digest[..p.digest_len]);
    Ok(digest)
}

/// What a digest and a salt ask of a signature (section 4, step 2).
pub(super) struct Challenge {
    /// The target t, then the key and the iv of Λ.
    bytes: [u8; MAX_EQUATIONS / 2 + 32],
    width: usize,
    has_linear_term: bool,
}

impl Challenge {
    pub(super) fn new(p: &Params, digest: &[u8], salt: &[u8]) -> Self {
        Self::squeezed_by(p, digest, salt, Shake::squeeze)
    }

    /// For a caller that has other hashes to run beside this one.
    pub(super) fn squeezed_by(
        p: &Params,
        digest: &[u8],
        salt: &[u8],
        squeeze: impl FnOnce(&Shake, &mut [u8]),
    ) -> Self {
        let mut challenge = Self::of_target(&[0; MAX_EQUATIONS / 2][..p.width()]);
        challenge.has_linear_term = p.round == Round::Three;
        squeeze(&Shake::of(&[digest, salt]), &mut challenge.bytes[..p.width() + 32]);
        // The salt is part of the signature.
        quadrica_simd::declassify_all(&mut challenge.bytes);
        challenge
    }

    /// With no linear term.
    pub(super) fn of_target(t: &[u8]) -> Self {
        let mut bytes = [0; _];
        bytes[..t.len()].copy_from_slice(t);
        Self { bytes, width: t.len(), has_linear_term: false }
    }

    pub(super) fn t(&self) -> &[u8] {
        &self.bytes[..self.width]
    }

    /// Adds the λ to the row x₀ᵀ·P. Each form x₀ᵀ·P·yⱼ then gains Λ(yⱼ), with the power of z
    /// that Q gives it.
    pub(super) fn add_linear_term(
        &self,
        p: &Params,
        rows: &mut [u8],
        room: &mut [u8],
        backend: Backend,
    ) {
        if self.has_linear_term {
            let [key, iv] = [0, 1].map(|i| self.bytes[self.width..].as_chunks::<16>().0[i]);
            let mut stream = Keystream::new(&key, backend);
            stream.mask_counters(u128::from_be_bytes(iv));
            let lambda = &mut room[..p.n * p.width()];
            stream.fill(lambda, 0);
            batch::add(rows, lambda);
        }
    }
}
