//! Elements from SHAKE256 (section 2), and what a seed or a message gives through it.

use quadrica_algebra::mersenne::{Fills, Mersenne};
use quadrica_algebra::small::batch::padded;
use quadrica_simd::declassify;
use shake::{ExtendableOutput, Shake256, Update};

use super::params::{PUBLIC_SEED_LEN, Params, Sample};
use crate::base::{Message, Result};

impl Sample {
    /// The bytes of a stream, with room for a vector at its end.
    pub(super) fn stream_len(self) -> usize {
        padded(self.tau) + padded(1)
    }

    pub(super) fn fills_len(self) -> usize {
        Fills::room(self.tau - self.len)
    }

    /// The bytes that [`hash`](Self::hash) works in.
    pub(super) fn room(self) -> usize {
        self.stream_len() + self.fills_len()
    }

    /// The fills of a `stream` that holds τ bytes, which are kept in `room`.
    fn fills(self, field: Mersenne, stream: &[u8], room: &mut [u8]) -> Fills {
        Fills::new(field, room, &stream[self.len..], self.tau - self.len)
    }

    /// Turns the start of a public `stream`, which holds τ bytes, into the elements.
    pub(super) fn in_place(self, field: Mersenne, stream: &mut [u8], room: &mut [u8]) {
        self.fills(field, stream, room).sample(field, room, stream, self.len);
    }

    /// The elements from SHAKE256 of the concatenation of `parts`, at the start of `room`.
    pub(super) fn hash<'r>(
        self,
        field: Mersenne,
        parts: &[&[u8]],
        room: &'r mut [u8],
    ) -> &'r mut [u8] {
        let (stream, fills) = room.split_at_mut(self.stream_len());
        let mut shake = Shake256::default();
        parts.iter().for_each(|part| shake.update(part));
        shake.finalize_xof_into(&mut stream[..self.tau]);
        self.fills(field, stream, fills).sample_secret(field, fills, stream, self.len);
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
    use super::*;
    use quadrica_simd::Backend;

    /// The expected values follow the rule by hand. No real stream runs out of fills.
    #[test]
    fn holes_take_the_later_elements_in_order_and_then_zero() {
        for backend in [Backend::available(), Backend::stand_ins()].concat() {
            let field = Mersenne::new(7, backend);
            let sample = Sample { len: 70, tau: 75 };
            let mut stream = vec![0xf9; sample.stream_len()];
            for hole in [0, 31, 32, 63, 69] {
                stream[hole] = 0x0f;
            }
            stream[70..75].copy_from_slice(&[7, 0x82, 3, 0xff, 4]);
            sample.in_place(field, &mut stream, &mut vec![0xaa; sample.fills_len()]);
            let mut expected = [1; 70];
            for (hole, fill) in [(0, 2), (31, 3), (32, 4), (63, 0), (69, 0)] {
                expected[hole] = fill;
            }
            assert_eq!(stream[..70], expected, "{backend}");
        }
    }
}
