//! Signing: new salts, until the central map has a unique preimage in both rounds.

use quadrica_algebra::gf2::{BitMatrix, BitVector};

use super::keys::Trapdoor;
use super::params::SALT_LEN;
use crate::base::random::{Random, Watched};
use crate::base::{Error, Message, Result};
use crate::family::{Context, Signer};
use crate::schemes::hfe::chain::Chain;
use crate::schemes::hfe::{MAX_ATTEMPTS, Path, Target, draw_bits};

pub(super) struct ExpandedKey {
    key: Trapdoor,
    /// From the polynomial basis to the tower.
    to_tower: BitMatrix,
}

impl ExpandedKey {
    pub(super) fn new(key: Trapdoor) -> Result<Self> {
        Ok(Self { to_tower: key.embed.inverse()?, key })
    }

    /// The z with vinegar bits `w` that the secret maps take to `y`, if there is exactly one.
    pub(super) fn attempt(
        &self,
        y: BitVector,
        w: &BitVector,
        path: Path,
    ) -> Result<Option<BitVector>> {
        let (key, field) = (&self.key, self.key.monic.field());
        let u = key.embed_scaled.apply(&key.s.preimage(y)?)?;
        let u = Target::new(field, &u, key.params.hash)?;
        let root = match path {
            Path::Oblivious => u.choose_obliviously(&key.monic, w, 1)?,
            Path::Fastest => match key.monic.preimages(&u.element, w, &u.blind(field))?[..] {
                [root] => Some(root),
                _ => None,
            },
        };
        let Some(x) = &root else { return Ok(None) };
        key.t.preimage(self.to_tower.apply(&field.bits(x)?)?.concat(w)).map(Some)
    }
}

impl Signer for ExpandedKey {
    fn sign(
        &self,
        signature: &mut [u8],
        message: Message<'_>,
        random: &mut dyn Random,
        context: &Context,
    ) -> Result<()> {
        let (p, random) = (&self.key.params, &mut Watched::new(random));
        let digest = p.hash.of_message(message)?;
        let (body, salt) = signature.split_at_mut(signature.len() - SALT_LEN);
        // Sharing these between the rounds leaks, but the submitted code and its answers do so.
        let (filler, w) = (draw_bits(random, 0, p.a)?, draw_bits(random, 0, p.v)?);
        // A round succeeds more than once in three tries.
        'salts: for _ in 0..3 * MAX_ATTEMPTS {
            random.fill(salt)?;
            let mut chain = Chain::start(p.chain());
            for mut y in p.targets(&digest, salt) {
                y ^= &chain.s;
                let Some(preimage) = self.attempt(y.concat(&filler), &w, Path::of(context))? else {
                    continue 'salts;
                };
                chain.push(&preimage);
            }
            chain.write(body);
            return Ok(());
        }
        Err(Error::StuckGenerator)
    }
}
