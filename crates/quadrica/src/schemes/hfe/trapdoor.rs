//! Inverting P = T ∘ F ∘ S, where the central map F is a polynomial in X for each vinegar w.

use quadrica_algebra::Element;
use quadrica_algebra::gf2::BitVector;
use quadrica_algebra::hfe::CentralMap;
use quadrica_simd::mask;
use zeroize::Zeroizing;

use super::chain::{Chain, Shape};
use super::{MAX_ATTEMPTS, draw_bits};
use crate::base::random::Random;
use crate::base::{Error, Result};
use crate::family::Context;
use crate::symmetric::hash::Hash;

/// What the signer chooses for one attempt.
#[derive(Clone)]
pub(super) struct Choice {
    /// The values of the equations that were dropped.
    pub(super) filler: BitVector,
    pub(super) vinegar: BitVector,
}

impl Choice {
    pub(super) fn draw([filler, vinegar]: [usize; 2], random: &mut dyn Random) -> Result<Self> {
        Ok(Self { filler: draw_bits(random, 0, filler)?, vinegar: draw_bits(random, 0, vinegar)? })
    }
}

/// A secret key of HFEv-.
pub(super) trait Trapdoor {
    fn central_map(&self) -> &CentralMap;

    /// The hash of U that chooses among the roots.
    fn hash(&self) -> Hash;

    /// Whether an attempt with several roots fails.
    fn needs_unique_root(&self) -> bool;

    /// U, the value of F for which all the equations have `values`.
    fn undo_output(&self, values: BitVector) -> Result<BitVector>;

    /// The point at which F has the arguments `x` and `vinegar`.
    fn undo_input(&self, x: &BitVector, vinegar: &BitVector) -> Result<BitVector>;

    /// Draws what the scheme's reference draws while it splits these roots.
    fn replay_draws(&self, _roots: &[Element], _random: &mut dyn Random) -> Result<()> {
        Ok(())
    }

    /// A preimage of `y` with this choice, if there is a suitable one. The oblivious path misses about
    /// one in 10,000; the other reveals the number of roots.
    fn attempt(
        &self,
        y: &BitVector,
        Choice { filler, vinegar }: &Choice,
        random: &mut dyn Random,
        context: &Context,
    ) -> Result<Option<BitVector>> {
        let f = self.central_map();
        let field = f.field();
        let bits = self.undo_output(y.concat(filler))?;
        let u = field.element_from_bits(&bits)?;
        let mut bytes = Zeroizing::new(vec![0; bits.len().div_ceil(8)]);
        bits.write_bytes(&mut bytes);
        // The first word of U's hash chooses a root, and the rest hides the roots while they are split.
        let digest = self.hash().of(&[&bytes]);
        let blind = field.element_truncated(&digest[8..]);
        let rank = |count: u64| remainder(&digest[..8], count);

        let root = if context.oblivious {
            let most = if self.needs_unique_root() { 1 } else { CentralMap::MAX_OBLIVIOUS_ROOTS };
            f.preimage_oblivious(&u, vinegar, &blind, most, &rank)?
        } else {
            let roots = f.preimages(&u, vinegar, &blind)?;
            if self.needs_unique_root() && roots.len() != 1 {
                return Ok(None);
            }
            self.replay_draws(&roots, random)?;
            Element::select_by_rank(&roots, rank(roots.len() as u64) as usize)
        };
        root.map(|x| self.undo_input(&field.bits(&x)?, vinegar)).transpose()
    }

    /// Draws choices of these lengths until one gives a preimage of `y`. `None` if none does.
    fn preimage(
        &self,
        y: &BitVector,
        lens: [usize; 2],
        random: &mut dyn Random,
        context: &Context,
    ) -> Result<Option<BitVector>> {
        let attempt = |_| self.attempt(y, &Choice::draw(lens, random)?, random, context);
        (0..MAX_ATTEMPTS).map(attempt).find_map(Result::transpose).transpose()
    }

    /// Draws salts until every round has a preimage with the choice for its number.
    fn salted_chain<T: IntoIterator<Item = BitVector>>(
        &self,
        shape: Shape,
        choice: impl Fn(usize) -> Choice,
        salt: &mut [u8],
        targets: impl Fn(&[u8]) -> T,
        random: &mut dyn Random,
        context: &Context,
    ) -> Result<Chain> {
        // A round succeeds more than once in three tries.
        'salts: for _ in 0..MAX_ATTEMPTS * 3_usize.pow(shape.rounds as u32 - 1) {
            random.fill(salt)?;
            let mut chain = Chain::start(shape);
            for (round, mut y) in targets(salt).into_iter().enumerate() {
                y ^= &chain.s;
                match self.attempt(&y, &choice(round), random, context)? {
                    Some(preimage) => chain.push(&preimage),
                    None => continue 'salts,
                }
            }
            return Ok(chain);
        }
        Err(Error::StuckGenerator)
    }
}

/// A little-endian word modulo `count`. Bit by bit, as the time of a division depends on its operands.
fn remainder(word: &[u8], count: u64) -> u64 {
    (0..64).rfold(0, |rest, bit| {
        let rest = rest << 1 | u64::from(word[bit / 8] >> (bit % 8) & 1);
        rest.wrapping_sub(count & mask((rest >= count).into()))
    })
}
