//! Elements from SHAKE256 (section 2), and what a seed or a message gives through it.

use quadrica_algebra::mersenne::{Fills, Mersenne};
use quadrica_algebra::small::tensor::padded;
use quadrica_simd::declassify;
use shake::{ExtendableOutput, Shake256, Update};

use super::params::{PUBLIC_SEED_LEN, Params, Sample};
use crate::base::{Message, Result};

impl Sample {
    /// The bytes of a stream, with room for a vector at its end.
    fn stream_len(self) -> usize {
        padded(self.tau) + padded(1)
    }

    pub(super) fn fills_len(self) -> usize {
        Fills::room(self.tau - self.len)
    }

    /// The bytes that [`hash`](Self::hash) works in.
    pub(super) fn room(self) -> usize {
        self.stream_len() + Mersenne::secret_sampling_room(self.len, self.tau)
    }

    /// Turns the start of a public `stream`, which holds τ bytes, into the elements.
    pub(super) fn in_place(self, field: Mersenne, stream: &mut [u8], room: &mut [u8]) {
        let mut fills = Fills::default();
        fills.collect(field, room, &stream[self.len..], self.tau - self.len);
        fills.sample(field, room, stream, self.len);
    }

    /// The elements from SHAKE256 of the concatenation of secret `parts`, at the start of `room`.
    pub(super) fn hash<'r>(
        self,
        field: Mersenne,
        parts: &[&[u8]],
        room: &'r mut [u8],
    ) -> &'r mut [u8] {
        let (stream, room) = room.split_at_mut(self.stream_len());
        let mut shake = Shake256::default();
        parts.iter().for_each(|part| shake.update(part));
        shake.finalize_xof_into(&mut stream[..self.tau]);
        field.sample_secret(stream, [self.len, self.tau], room);
        &mut stream[..self.len]
    }
}

/// Section 3, step 1.
pub(super) fn public_seed(seed: &[u8]) -> [u8; PUBLIC_SEED_LEN] {
    let mut public_seed = [0; PUBLIC_SEED_LEN];
    Shake256::default().chain(seed).chain([0, 1]).finalize_xof_into(&mut public_seed);
    // It is part of the public key.
    declassify(public_seed)
}

/// −S, whose columns over the identity span the oil space.
pub(super) fn minus_s<'r>(
    p: &Params,
    field: Mersenne,
    seed: &[u8],
    room: &'r mut [u8],
) -> &'r mut [u8] {
    let s = p.p2().hash(field, &[seed, &[0, 0]], room);
    s.iter_mut().for_each(|element| *element = field.negate(*element));
    s
}

/// Section 4, step 4.
pub(super) fn mu(public_seed: &[u8], message: Message<'_>) -> Result<[u8; 64]> {
    let mut shake = Shake256::default().chain(public_seed);
    message.absorb(|part| shake.update(part))?;
    let mut mu = [0; 64];
    shake.finalize_xof_into(&mut mu);
    Ok(mu)
}

#[cfg(test)]
mod tests {
    use alloc::vec::Vec;

    use quadrica_algebra::mersenne::{StreamDot, Weights};

    use super::*;
    use quadrica_simd::Backend;

    /// `Sample` of section 2, a byte at a time.
    fn by_the_rule(stream: &[u8], len: usize, q: u8) -> Vec<u8> {
        let mut fills = stream[len..].iter().map(|byte| byte & q).filter(|&element| element != q);
        let element = |byte: &u8| if byte & q == q { fills.next().unwrap_or(0) } else { byte & q };
        stream[..len].iter().map(element).collect()
    }

    fn check(field: Mersenne, bytes: &[u8], len: usize) {
        let tau = bytes.len();
        let sample = Sample { len, tau };
        let expected = by_the_rule(bytes, len, field.q());
        let case = format!("{len} of {tau} bytes modulo {} on {}", field.q(), field.backend());
        let mut stream = bytes.to_vec();
        stream.resize(sample.stream_len(), 0xff);
        let room = vec![0xaa; sample.room() + sample.fills_len()];

        let mut public = stream.clone();
        sample.in_place(field, &mut public, &mut room.clone());
        assert_eq!(public[..len], expected, "{case}");

        let mut secret = stream.clone();
        field.sample_secret(&mut secret, [len, tau], &mut room.clone());
        assert_eq!(secret[..len], expected, "{case}");

        let mut weights: Vec<u8> = (0..len).map(|i| (i * i % 101) as u8 % field.q()).collect();
        let terms = expected.iter().zip(&weights).map(|(&a, &b)| u32::from(a) * u32::from(b));
        let product = terms.sum::<u32>() % u32::from(field.q());
        weights.resize(padded(len), 0);
        let weights = Weights { field, weights: &weights, len, tau };
        let mut dot = StreamDot::default();
        let mut room = room;
        for at in (0..tau).step_by(128) {
            dot.add_vartime(weights, &stream[at..], [at, 128.min(tau - at)], &mut room);
        }
        assert_eq!(u32::from(dot.value()), product, "{case}");
    }

    /// No real stream runs out of fills, or has long runs of holes.
    #[test]
    fn holes_take_the_later_elements_in_order_and_then_zero() {
        let mut random = vec![0; 40_000];
        Shake256::digest_xof(b"holes", &mut random);
        for backend in [Backend::available(), Backend::stand_ins()].concat() {
            for q in [7, 31, 127] {
                let field = Mersenne::new(q, backend);
                for (len, tau) in [(1, 2), (70, 75), (64, 700), (515, 900), (17_000, 34_001)] {
                    // From no more holes than by chance to nothing but holes.
                    for threshold in [0, 32, 200, 256] {
                        let pairs = random[..=tau].windows(2);
                        let byte = |p: &[u8]| if u32::from(p[1]) < threshold { 0xff } else { p[0] };
                        check(field, &pairs.map(byte).collect::<Vec<u8>>(), len);
                    }
                }
            }
        }
    }
}
