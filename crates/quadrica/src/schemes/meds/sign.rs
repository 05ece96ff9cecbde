//! Signing: commit to t images of the base code, and open each against the code that the hash picks.

use alloc::vec::Vec;

use quadrica_algebra::prime::Matrix;
use quadrica_algebra::small::tensor::Scratch;
use quadrica_simd::declassify_all;
use shake::XofReader;

use super::keys::SecretKey;
use super::params::{Params, SEED_LEN};
use super::rounds::{Memory, Round, Setting};
use super::sampling::{challenge, xof};
use super::seeds::Seeds;
use crate::base::parts::split_mut;
use crate::base::random::Random;
use crate::base::{Message, Result};
use crate::family::{Context, KeyView, Signer};

impl Signer for Params {
    type Prepared = SecretKey;

    fn prepare(&self, secret_key: &[u8], context: &Context) -> Result<Option<SecretKey>> {
        SecretKey::new(self, secret_key, context.backend).map(Some)
    }

    fn sign(
        &self,
        signature: &mut [u8],
        key: KeyView<'_, SecretKey>,
        message: Message<'_>,
        random: &mut dyn Random,
        context: &Context,
    ) -> Result<()> {
        // One root seed for two messages gives the key away.
        let message = random.hedge(key.bytes, message)?;
        key.with_prepared(
            |bytes| SecretKey::new(self, bytes, context.backend),
            |key| key.sign(signature, message, random, context),
        )
    }
}

impl SecretKey {
    fn sign(
        &self,
        signature: &mut [u8],
        message: Message<'_>,
        random: &mut dyn Random,
        context: &Context,
    ) -> Result<()> {
        let p = &self.params;
        let [responses, path, digest, salt] = split_mut(signature, p.signature_parts());
        let mut root_and_salt = Scratch::zeros(p.seed_len + SEED_LEN);
        random.fill(&mut root_and_salt[..SEED_LEN])?;
        xof(&root_and_salt[..SEED_LEN]).read(&mut root_and_salt);
        salt.copy_from_slice(&root_and_salt[p.seed_len..]);
        let seeds = Seeds::from_root(p, &root_and_salt, context.backend);

        let codes = core::slice::from_ref(&self.base);
        let setting = Setting { p, field: self.base.field(), codes, salt };
        let mut memory = Memory::new(p);
        let round = |(i, entries)| Round::from_seed(entries, i, seeds.of_round(i));
        let mut rounds: Vec<_> = memory.rounds().enumerate().map(round).collect();
        digest.copy_from_slice(&setting.digest(&mut rounds, message, &context.threads)?);
        // It is part of the signature.
        declassify_all(digest);

        let h = challenge(p, digest);
        let mut places = responses.chunks_mut(p.response_matrix_len());
        for (round, &code) in rounds.iter().zip(&h).filter(|(_, code)| **code != 0) {
            let drawn = round.drawn(p, setting.field)?;
            for (matrix, place) in self.respond(&drawn, code)?.iter().zip(&mut places) {
                matrix.pack_into(place)?;
            }
        }
        seeds.write_path(path, &h);
        Ok(())
    }

    /// What gives the same image from a public code that `drawn` gives from the base.
    fn respond(&self, drawn: &[Matrix], code: usize) -> Result<Vec<Matrix>> {
        let secret = |kind: usize| &self.secrets[kind * (self.params.s - 1) + code - 1];
        Ok(if self.params.is_compact() {
            vec![drawn[0].mul(secret(2))?]
        } else {
            vec![drawn[0].mul(secret(0))?, secret(1).mul(&drawn[1])?]
        })
    }
}
