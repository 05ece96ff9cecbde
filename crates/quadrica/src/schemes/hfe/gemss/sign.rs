//! Signing: each round finds sᵢ ‖ xᵢ with P(sᵢ ‖ xᵢ) = dᵢ + s_{i−1}.

use alloc::vec::Vec;

use quadrica_algebra::Element;
use quadrica_algebra::gf2::BitVector;
use quadrica_algebra::hfe::CentralMap;
use quadrica_simd::declassify;
use zeroize::Zeroizing;

use super::keys::ExpandedKey;
use super::params::{Params, Rules};
use super::verify::targets;
use crate::base::random::{Random, Watched};
use crate::base::{Error, Message, Result};
use crate::family::{Context, KeyView, Signer};
use crate::schemes::hfe::chain::Chain;
use crate::schemes::hfe::trapdoor::{Choice, Trapdoor};
use crate::schemes::hfe::{MAX_ATTEMPTS, Words, draw_bits, draw_bytes};
use crate::symmetric::hash::Hash;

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
        let digest = self.hash().of_message(message)?;
        random.hedge(key.bytes, (&*digest).into())?;
        let random = &mut Watched::new(random);
        let (salt, body) = signature.split_at_mut(self.salt_len());
        key.with_prepared(
            |seed| ExpandedKey::new(self, seed, context.backend),
            |key| {
                let chain = if self.salted {
                    key.chain_by_new_salts(&digest, salt, random, context)?
                } else {
                    key.chain_by_new_vinegar(&digest, random, context)?
                };
                chain.write(body);
                Ok(())
            },
        )
    }
}

impl ExpandedKey {
    /// A round that fails is tried again with other filler and vinegar bits.
    fn chain_by_new_vinegar(
        &self,
        digest: &[u8],
        random: &mut dyn Random,
        context: &Context,
    ) -> Result<Chain> {
        let p = &self.params;
        let mut chain = Chain::start(p.chain());
        'rounds: for mut y in targets(p, digest, &[]) {
            y ^= &chain.s;
            let mut choice = Choice { filler: BitVector::zeros(0), vinegar: BitVector::zeros(0) };
            for attempt in 0..MAX_ATTEMPTS {
                if attempt == 0 || p.rules != Rules::Gui {
                    choice.filler = draw_bits(random, p.m() % 8, p.delta)?;
                }
                choice.vinegar = draw_bits(random, 0, p.v)?;
                if let Some(preimage) = self.attempt(&y, &choice, random, context)? {
                    chain.push(&preimage);
                    continue 'rounds;
                }
            }
            return Err(Error::StuckGenerator);
        }
        Ok(chain)
    }

    /// The filler and vinegar bits are drawn once, and any failure starts over with another salt.
    fn chain_by_new_salts(
        &self,
        digest: &[u8],
        salt: &mut [u8],
        random: &mut dyn Random,
        context: &Context,
    ) -> Result<Chain> {
        let p = &self.params;
        let vinegar_stride = 8 * Words::len_of(p.v);
        let filler_stride = 8 * (p.n.div_ceil(8) - p.m() / 8);
        let vinegars = draw_bits(random, 0, p.rounds * vinegar_stride)?;
        let fillers = draw_bits(random, 0, p.rounds * filler_stride)?;
        let choice = |i: usize| Choice {
            filler: fillers.slice(i * filler_stride + p.m() % 8, p.delta),
            vinegar: vinegars.slice(i * vinegar_stride, p.v),
        };
        let targets = |salt: &[u8]| targets(p, digest, salt);
        self.salted_chain(p.chain(), choice, salt, targets, random, context)
    }
}

impl Trapdoor for ExpandedKey {
    fn central_map(&self) -> &CentralMap {
        &self.f
    }

    fn hash(&self) -> Hash {
        self.params.hash()
    }

    fn needs_unique_root(&self) -> bool {
        self.params.rules == Rules::Gui
    }

    fn undo_output(&self, values: BitVector) -> Result<BitVector> {
        self.t_inverse.apply(&values)
    }

    fn undo_input(&self, x: &BitVector, vinegar: &BitVector) -> Result<BitVector> {
        self.s_inverse.apply(&x.concat(vinegar))
    }

    /// The reference draws elements c, until the trace of c·α is not the same for every root α.
    fn replay_draws(&self, roots: &[Element], random: &mut dyn Random) -> Result<()> {
        let p = &self.params;
        let field = self.f.field();
        let by_half_trace = p.rules == Rules::ThirdRound && p.n % 2 == 1;
        if roots.len() <= 1 || (roots.len() == 2 && by_half_trace) {
            return Ok(());
        }
        for _ in 0..MAX_ATTEMPTS {
            let c = field.element_truncated(&draw_bytes(random, p.n.div_ceil(8))?);
            let mut by_trace = [(); 2].map(|()| Zeroizing::new(Vec::with_capacity(roots.len())));
            for root in roots {
                // As c is secret and uniform, so is this bit, whatever the root.
                let trace = declassify(field.trace(&field.mul(&c, root)?)?);
                by_trace[usize::from(trace)].push(*root);
            }
            if by_trace.iter().all(|part| !part.is_empty()) {
                return by_trace.iter().try_for_each(|part| self.replay_draws(part, random));
            }
        }
        Err(Error::StuckGenerator)
    }
}
