//! Signing: new salts, until the central map has a unique preimage in both rounds.

use quadrica_algebra::gf2::{BitMatrix, BitVector};
use quadrica_algebra::hfe::CentralMap;
use quadrica_simd::Backend;

use super::keys::SecretMaps;
use super::params::{Params, SALT_LEN};
use crate::base::random::{Random, Watched};
use crate::base::{Message, Result};
use crate::family::{Context, KeyView, Signer};
use crate::schemes::hfe::trapdoor::{Choice, Trapdoor};
use crate::symmetric::hash::Hash;

pub(crate) struct ExpandedKey {
    maps: SecretMaps,
    /// From the polynomial basis to the tower.
    to_tower: BitMatrix,
}

impl ExpandedKey {
    pub(super) fn new(p: &Params, secret_key: &[u8], backend: Backend) -> Result<Self> {
        let maps = SecretMaps::new(p, secret_key, backend)?;
        Ok(Self { to_tower: maps.embed.inverse()?, maps })
    }
}

impl Trapdoor for ExpandedKey {
    fn central_map(&self) -> &CentralMap {
        &self.maps.monic
    }

    fn hash(&self) -> Hash {
        self.maps.params.hash
    }

    fn needs_unique_root(&self) -> bool {
        true
    }

    fn undo_output(&self, values: BitVector) -> Result<BitVector> {
        Ok(self.maps.embed_scaled.apply(&self.maps.s.preimage(values)?)?)
    }

    fn undo_input(&self, x: &BitVector, vinegar: &BitVector) -> Result<BitVector> {
        self.maps.t.preimage(self.to_tower.apply(x)?.concat(vinegar))
    }
}

impl Signer for Params {
    type Prepared = ExpandedKey;

    fn prepare(&self, secret_key: &[u8], context: &Context) -> Result<Option<ExpandedKey>> {
        ExpandedKey::new(self, secret_key, context.backend).map(Some)
    }

    fn sign(
        &self,
        signature: &mut [u8],
        key: KeyView<'_, ExpandedKey>,
        message: Message<'_>,
        random: &mut dyn Random,
        context: &Context,
    ) -> Result<()> {
        let digest = self.hash.of_message(message)?;
        random.hedge(key.bytes, (&*digest).into())?;
        let random = &mut Watched::new(random);
        let (body, salt) = signature.split_at_mut(signature.len() - SALT_LEN);
        key.with_prepared(
            |bytes| ExpandedKey::new(self, bytes, context.backend),
            |key| {
                // One choice for all rounds leaks, but the submitted code and its answers have it so.
                let choice = Choice::draw([self.a, self.v], random)?;
                let targets = |salt: &[u8]| self.targets(&digest, salt);
                key.salted_chain(self.chain(), |_| choice.clone(), salt, targets, random, context)?
                    .write(body);
                Ok(())
            },
        )
    }
}
