//! Verification: rebuild each commitment from its seed or its response, and hash them again.

use alloc::vec::Vec;

use quadrica_algebra::prime::Matrix;

use super::keys::PublicKey;
use super::params::Params;
use super::rounds::{Memory, Round, Setting};
use super::sampling::challenge;
use super::seeds::Seeds;
use crate::base::parts::split;
use crate::base::{Error, Message, Result};
use crate::family::{Context, KeyView, Verifier};

impl Verifier for Params {
    type Prepared = PublicKey;

    fn prepare(&self, public_key: &[u8], context: &Context) -> Result<Option<PublicKey>> {
        PublicKey::new(self, public_key, context.backend).map(Some)
    }

    fn verify(
        &self,
        key: KeyView<'_, PublicKey>,
        message: Message<'_>,
        signature: &[u8],
        context: &Context,
    ) -> Result<()> {
        let [.., digest, _] = split(signature, self.signature_parts());
        key.with_prepared(
            |bytes| PublicKey::new(self, bytes, context.backend),
            |key| {
                let holds = key.digest(message, signature, context)? == digest;
                if holds { Ok(()) } else { Err(Error::InvalidSignature) }
            },
        )
    }
}

impl PublicKey {
    /// Makes every check but the last, and returns what the signature's digest should be.
    fn digest(
        &self,
        message: Message<'_>,
        signature: &[u8],
        context: &Context,
    ) -> Result<[u8; 32]> {
        let p = &self.params;
        let field = self.codes[0].field();
        let [responses, path, digest, salt] = split(signature, p.signature_parts());
        let h = challenge(p, digest);
        let (count, rows) = p.response_shape();
        let seeds = Seeds::from_path(p, path, &h, salt, context.backend)?;

        let read =
            |bytes| Matrix::from_packed(field, rows, p.m, bytes).or(Err(Error::InvalidSignature));
        let mut matrices = responses.chunks(p.response_matrix_len()).map(read);
        let mut memory = Memory::new(p);
        let mut rounds = Vec::with_capacity(p.t);
        for (i, (entries, &code)) in memory.rounds().zip(&h).enumerate() {
            rounds.push(if code == 0 {
                Round::from_seed(entries, i, seeds.of_round(i))
            } else {
                let response = matrices.by_ref().take(count).collect::<Result<Vec<_>>>()?;
                Round::from_response(entries, i, code, &response)
            });
        }
        let setting = Setting { p, field, codes: &self.codes, salt };
        setting.digest(&mut rounds, message, &context.threads)
    }
}

/// The final comparison would hide a missing check, so these stop short of it.
#[cfg(test)]
mod tests {
    use super::*;
    use quadrica_simd::Backend;

    use crate::base::random::Seeded;
    use crate::family::{Algorithm, NamedSets, Signer};

    /// Whether a valid signature gets as far as the comparison after `change`.
    fn passes(name: &str, change: impl Fn(&Params, &mut [u8])) -> bool {
        let p = Params::named(name).unwrap().params;
        let context = Context::new(Backend::best());
        let mut public_key = vec![0; p.public_key_len()];
        let mut secret_key = vec![0; p.secret_key_len()];
        let mut signature = vec![0; p.sizes().signature];
        let mut random = Seeded::new(name, &[1; 32]);
        p.generate(&mut public_key, &mut secret_key, &mut random, &context).unwrap();
        p.sign(&mut signature, KeyView::unprepared(&secret_key), "m".into(), &mut random, &context)
            .unwrap();
        change(&p, &mut signature);
        let key = PublicKey::new(&p, &public_key, context.backend).unwrap();
        match key.digest("m".into(), &signature, &context) {
            Err(Error::InvalidSignature) => false,
            result => result.map(|_| true).unwrap(),
        }
    }

    #[test]
    fn an_entry_must_be_below_q() {
        for name in ["meds-21595", "meds-13220", "meds-167717"] {
            let set_first = |excess: u16| {
                move |p: &Params, signature: &mut [u8]| {
                    let others = u16::from_le_bytes([signature[0], signature[1]])
                        & !(p.q.next_power_of_two() - 1);
                    signature[..2].copy_from_slice(&(others | (p.q - 1 + excess)).to_le_bytes());
                }
            };
            assert!(passes(name, set_first(0)) && !passes(name, set_first(1)), "{name}");
        }
    }

    #[test]
    fn padding_bits_must_be_zero() {
        assert!(
            !passes("meds-167717", |p, signature| signature[p.response_matrix_len() - 1] |= 0x80)
        );
    }

    /// Lead sees only row 0 of A, so it stays regular without the last row.
    #[test]
    fn an_isometry_must_be_regular() {
        for matrix in [1, 2] {
            let clear_last = |entries: usize| {
                move |p: &Params, signature: &mut [u8]| {
                    let end = matrix * p.response_matrix_len();
                    signature[end - p.packed_len(entries)..end].fill(0);
                }
            };
            assert!(passes("meds-13220", clear_last(12)) && !passes("meds-13220", clear_last(14)));
        }
    }

    #[test]
    fn two_codewords_must_have_a_solution() {
        assert!(!passes("meds-21595", |p, signature| signature[..p.response_matrix_len()].fill(0)));
        assert!(!passes("meds-55520", |p, signature| {
            let row = p.response_matrix_len() / 2;
            signature.copy_within(..row, row);
        }));
    }

    #[test]
    fn spare_slots_of_a_path_must_be_zero() {
        let flip = |back: fn(usize) -> usize| {
            move |p: &Params, signature: &mut [u8]| {
                let [responses, path, ..] = p.signature_parts();
                signature[responses + back(path)] ^= 1;
            }
        };
        assert!(passes("meds-13220", flip(|_| 0)) && !passes("meds-13220", flip(|len| len - 1)));
    }
}
