//! Signing: the preimages, then the combinations R that their hash selects, then the openings.

use std::ops::Deref;

use quadrica_algebra::multipoint::Batch;
use quadrica_simd::{Backend, declassify_all};

use super::commitment;
use super::inner::Trapdoor;
use super::params::Params;
use super::transcript::{Transcript, selected};
use crate::base::parts::{split, split_mut};
use crate::base::random::{Random, Watched};
use crate::base::{Message, Result};
use crate::family::{Context, Signer};
use crate::schemes::hfe::{Path, Words};

/// Only the trapdoor is secret: signatures reveal the rest piece by piece. `B` borrows the large
/// parts for one signature, or owns them.
pub(super) struct ExpandedKey<B> {
    params: Params,
    trapdoor: Trapdoor,
    equations: B,
    polynomials: Batch,
    points: Vec<u32>,
    tree: B,
}

impl<'a, B: From<&'a [u8]>> ExpandedKey<B> {
    pub(super) fn new(p: &Params, secret_key: &'a [u8], backend: Backend) -> Result<Self> {
        let [trapdoor, equations, tree, seed] = split(secret_key, p.secret_key_parts());
        Ok(Self {
            params: *p,
            trapdoor: Trapdoor::read(p, trapdoor, backend)?,
            equations: equations.into(),
            polynomials: commitment::mac_polynomials(p, equations, backend)?,
            points: commitment::points(p, seed, p.leaves()),
            tree: tree.into(),
        })
    }
}

impl<B: Deref<Target = [u8]> + Send + Sync> Signer for ExpandedKey<B> {
    fn sign(
        &self,
        signature: &mut [u8],
        message: Message<'_>,
        random: &mut dyn Random,
        context: &Context,
    ) -> Result<()> {
        let (p, random) = (&self.params, &mut Watched::new(random));
        let transcript = Transcript::new(p, message)?;
        let [preimages, r, openings, paths] = split_mut(signature, p.signature_parts());
        for (i, s) in preimages.chunks_mut(Words::len_of(p.variables())).enumerate() {
            context.threads.report(i, p.sigma);
            self.trapdoor
                .preimage(p, &transcript.target(i), random, Path::of(context))?
                .write_bytes(s);
        }
        context.threads.report(p.sigma, p.sigma);
        // They are part of the signature.
        declassify_all(preimages);

        for (sum, t) in r.chunks_mut(p.equation_len()).zip(transcript.mixer(preimages)) {
            for equation in selected(&t, self.equations.chunks(p.equation_len())) {
                sum.iter_mut().zip(equation).for_each(|(sum, term)| *sum ^= term);
            }
        }

        let leaves = transcript.openings(preimages, r);
        let points: Vec<u32> = leaves.iter().map(|&leaf| self.points[leaf]).collect();
        let values = self.polynomials.evaluate(&points)?;
        for (opening, values) in openings.chunks_mut(p.opening_len()).zip(values) {
            p.slots().write(&values, opening);
        }
        for (path, leaf) in paths.chunks_mut(p.depth() * p.node_len()).zip(leaves) {
            commitment::write_path(p, &self.tree, leaf, path);
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::random::Seeded;
    use crate::family::NamedSet;
    use crate::{Error, Scheme};

    /// Changing bits of a signature cannot show this, as it changes every later challenge.
    #[test]
    fn each_check_alone_stops_a_signer_with_the_wrong_map() {
        let toy = &Params::ALL[0];
        let scheme = Scheme::by_name(toy.name).unwrap().allow_insecure();
        let [(own, public_key), (other, _)] =
            [1, 2].map(|seed| scheme.generate_from_seed(&[seed; 32]).unwrap());
        let expand = |key: &crate::SecretKey| {
            ExpandedKey::new(toy, key.as_bytes(), scheme.backend()).unwrap()
        };
        let verdict = |key: ExpandedKey<Vec<u8>>| {
            let (mut signature, mut random) =
                (vec![0; scheme.signature_len()], Seeded::new("", &[0; 32]));
            key.sign(&mut signature, b"".into(), &mut random, &scheme.context).unwrap();
            public_key.verify(b"", &signature)
        };

        verdict(expand(&own)).unwrap();
        let ExpandedKey { trapdoor, equations, .. } = expand(&other);
        let false_r = ExpandedKey { trapdoor, equations, ..expand(&own) };
        let false_preimages = ExpandedKey { trapdoor: expand(&other).trapdoor, ..expand(&own) };
        let ExpandedKey { points, tree, .. } = expand(&own);
        let false_openings = ExpandedKey { points, tree, ..expand(&other) };
        for key in [false_preimages, false_r, false_openings] {
            assert!(matches!(verdict(key), Err(Error::InvalidSignature)));
        }
    }
}
