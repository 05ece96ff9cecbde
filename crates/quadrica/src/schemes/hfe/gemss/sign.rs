//! Signing: each round finds sᵢ ‖ xᵢ with P(sᵢ ‖ xᵢ) = dᵢ + s_{i−1}.

use quadrica_algebra::Element;
use quadrica_algebra::gf2::BitVector;
use quadrica_algebra::hfe::CentralMap;
use quadrica_simd::declassify;
use zeroize::Zeroizing;

use super::keys::ExpandedKey;
use super::params::Rules;
use super::verify::targets;
use crate::base::random::{Random, Watched};
use crate::base::{Error, Message, Result};
use crate::family::{Context, Signer};
use crate::schemes::hfe::chain::Chain;
use crate::schemes::hfe::{MAX_ATTEMPTS, Path, Target, Words, draw_bits, draw_bytes};

impl Signer for ExpandedKey {
    fn sign(
        &self,
        signature: &mut [u8],
        message: Message<'_>,
        random: &mut dyn Random,
        context: &Context,
    ) -> Result<()> {
        let random = &mut Watched::new(random);
        let digest = self.params.hash().of_message(message)?;
        let (salt, body) = signature.split_at_mut(self.params.salt_len());
        let chain = if self.params.salted {
            self.chain_by_new_salts(&digest, salt, random, Path::of(context))?
        } else {
            self.chain_by_new_vinegar(&digest, random, Path::of(context))?
        };
        chain.write(body);
        Ok(())
    }
}

impl ExpandedKey {
    /// A round that fails is tried again with other filler and vinegar bits.
    fn chain_by_new_vinegar(
        &self,
        digest: &[u8],
        random: &mut dyn Random,
        path: Path,
    ) -> Result<Chain> {
        let (p, mut chain) = (&self.params, Chain::start(self.params.chain()));
        'rounds: for mut y in targets(p, digest, &[]) {
            y ^= &chain.s;
            let mut filler = BitVector::zeros(0);
            for attempt in 0..MAX_ATTEMPTS {
                if attempt == 0 || p.rules != Rules::Gui {
                    filler = draw_bits(random, p.m() % 8, p.delta)?;
                }
                let w = draw_bits(random, 0, p.v)?;
                if let Some(preimage) = self.attempt(&y, &filler, &w, random, path)? {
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
        path: Path,
    ) -> Result<Chain> {
        let p = &self.params;
        let (w_stride, filler_stride) = (8 * Words::len_of(p.v), 8 * (p.n.div_ceil(8) - p.m() / 8));
        let vinegars = draw_bits(random, 0, p.rounds * w_stride)?;
        let fillers = draw_bits(random, 0, p.rounds * filler_stride)?;
        // A round succeeds more than once in three tries.
        'salts: for _ in 0..MAX_ATTEMPTS * 3_usize.pow(p.rounds as u32 - 1) {
            random.fill(salt)?;
            let mut chain = Chain::start(p.chain());
            for (i, mut y) in targets(p, digest, salt).enumerate() {
                y ^= &chain.s;
                let filler = fillers.slice(i * filler_stride + p.m() % 8, p.delta);
                match self.attempt(&y, &filler, &vinegars.slice(i * w_stride, p.v), random, path)? {
                    Some(preimage) => chain.push(&preimage),
                    None => continue 'salts,
                }
            }
            return Ok(chain);
        }
        Err(Error::StuckGenerator)
    }

    /// Solves F(X, w) = (y ‖ filler)·T⁻¹ and returns (X ‖ w)·S⁻¹, if there is a suitable X.
    pub(super) fn attempt(
        &self,
        y: &BitVector,
        filler: &BitVector,
        w: &BitVector,
        random: &mut dyn Random,
        path: Path,
    ) -> Result<Option<BitVector>> {
        let field = self.f.field();
        let u = Target::new(field, &self.t_inverse.apply(&y.concat(filler))?, self.params.hash())?;
        let unique = self.params.rules == Rules::Gui;
        let root = if path == Path::Oblivious {
            u.choose_obliviously(
                &self.f,
                w,
                if unique { 1 } else { CentralMap::MAX_OBLIVIOUS_ROOTS },
            )?
        } else {
            let roots = self.f.preimages(&u.element, w, &u.blind(field))?;
            if unique && roots.len() != 1 {
                return Ok(None);
            }
            self.replay_draws(&roots, random)?;
            u.choose(&roots)
        };
        let Some(x) = root else { return Ok(None) };
        self.s_inverse.apply(&field.bits(&x)?.concat(w)).map(Some)
    }

    /// Draws what the reference draws while it separates these roots, since that shifts every later
    /// draw: elements c, until the trace of c·α is not the same for every root α.
    fn replay_draws(&self, roots: &[Element], random: &mut dyn Random) -> Result<()> {
        let (p, field) = (&self.params, self.f.field());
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
