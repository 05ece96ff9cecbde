//! The whipped map Q(s₀, …) = Σ z^e(i,j)·sᵢᵀ·P·sⱼ + Σ z^e(i,0)·Λ(sᵢ), in the steps that key
//! generation, signing and verification share.
//!
//! Every product is taken from the left, where a row of P is one long string: first the rows xᵀ·P
//! for each vector x, then the forms xᵀ·P·y, and last their powers of z.

use core::ops::Range;

use quadrica_algebra::small::tensor::{self, Entries, EntriesMut, Rows, Vectors, carve, padded};
use quadrica_simd::Backend;

use super::params::{MAX_EQUATIONS, MAX_HASH_LEN, Params, Round};
use crate::base::{Message, Result};
use crate::symmetric::keystream::{Keystream, LINE};
use crate::symmetric::shake::Shake;

/// Entry (j, i) is xᵢᵀ·P·yⱼ, once every strip has been added.
pub(super) struct Forms<'a> {
    p: &'a Params,
    bytes: &'a mut [u8],
    /// The number of x.
    count: usize,
}

impl<'a> Forms<'a> {
    /// The bytes for so many y and so many x.
    pub(super) fn room(p: &Params, vectors: usize, count: usize) -> usize {
        vectors * count * padded(p.width())
    }

    pub(super) fn new(p: &'a Params, count: usize, room: &'a mut [u8]) -> Self {
        Self { p, bytes: room, count }
    }

    /// Adds the terms of these `variables` of each y, from the `rows` xᵀ·P in those columns. They come
    /// in order, up to those that `are_last`.
    pub(super) fn add(
        &mut self,
        y: Vectors<'_>,
        variables: Range<usize>,
        (rows, pitch): (&[u8], usize),
        are_last: bool,
    ) {
        let width = self.p.width();
        let entries = Rows::new(variables, rows, width, width);
        let entries = Rows { copies: [self.count, pitch], are_last, ..entries };
        y.multiply(self.bytes, self.count * padded(width), &entries);
    }

    /// The bytes that [`add_linear_term`](Self::add_linear_term) works in, for so many y.
    pub(super) fn linear_room(p: &Params, vectors: usize) -> usize {
        Self::linear_parts(p, vectors).into_iter().map(padded).sum()
    }

    /// The lengths of the λ, and of each Λ(yⱼ).
    fn linear_parts(p: &Params, vectors: usize) -> [usize; 2] {
        [p.n * p.width() + padded(p.width()) + 2 * LINE, vectors * padded(p.width())]
    }

    /// Adds Λ(yⱼ) to each form x₀ᵀ·P·yⱼ, which has the power of z that Q gives it. It is not inlined, so
    /// that its stream and that of P are never on the stack together.
    #[inline(never)]
    pub(super) fn add_linear_term(
        &mut self,
        y: Vectors<'_>,
        challenge: &Challenge,
        room: &mut [u8],
        backend: Backend,
    ) {
        if !challenge.has_linear_term {
            return;
        }
        let p = self.p;
        let width = p.width();
        let pitch = padded(width);
        let [window, values] = carve(room, Self::linear_parts(p, y.count()));
        let (key, iv) = challenge.bytes[width..].split_at(16);
        let stream = &mut Keystream::new(key, backend);
        stream.mask_counters(u128::from_be_bytes(iv.as_chunks().0[0]));
        let lambda = stream.read(0..p.n * width, window);

        let vinegar = Rows { are_last: false, ..Rows::new(0..p.v(), lambda, width, width) };
        let oil = p.oil_start()..p.oil_start() + p.o;
        y.multiply(values, pitch, &vinegar);
        y.multiply(values, pitch, &Rows::new(oil, &lambda[p.v() * width..], width, width));
        let values = Entries { bytes: values, steps: [pitch, 0] };
        let mut forms = EntriesMut { bytes: self.bytes, steps: [self.count * pitch, 0] };
        forms.add(values, [y.count(), 1], width, backend);
    }

    /// The entries from (j, i) on.
    pub(super) fn entries_from(&self, j: usize, i: usize) -> Entries<'_> {
        let steps = [self.count * padded(self.p.width()), padded(self.p.width())];
        Entries { bytes: &self.bytes[j * steps[0] + i * steps[1]..], steps }
    }

    /// The bytes that [`add_whipped`](Self::add_whipped) works in.
    pub(super) fn whipping_room(p: &Params, backend: Backend) -> usize {
        p.mixer([1, p.k * p.k, 1], backend).room()
    }

    /// Adds Σ z^e(i,j)·xᵢᵀ·P·yⱼ to `value`.
    pub(super) fn add_whipped(&self, value: &mut [u8], room: &mut [u8], backend: Backend) {
        let p = self.p;
        let mixer = p.mixer([1, p.k * p.k, 1], backend);
        let terms = mixer.terms(room);
        let steps = [p.k * terms.steps[0], terms.steps[0]];
        EntriesMut { steps, ..terms }.add(self.entries_from(0, 0), [p.k, p.k], p.width(), backend);
        let mut sum = [0; padded(MAX_EQUATIONS / 2)];
        mixer.mix(&mut sum, &p.exponents(), room);
        tensor::add(value, &sum);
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
}
