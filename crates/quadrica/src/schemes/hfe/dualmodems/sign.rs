//! Signing: the preimages, then the combinations R that their hash selects, then the openings.

use alloc::vec::Vec;

use quadrica_algebra::multipoint::Polynomials;
use quadrica_simd::{Backend, declassify_all};

use super::commitment;
use super::inner::SecretMaps;
use super::params::Params;
use super::transcript::{Transcript, selected};
use crate::base::parts::{split, split_mut};
use crate::base::random::{Random, Watched};
use crate::base::{Error, Message, Result};
use crate::family::{Context, KeyView, Signer};
use crate::schemes::hfe::Words;
use crate::schemes::hfe::trapdoor::Trapdoor;

/// Only the trapdoor is secret: signatures reveal the rest piece by piece.
pub(crate) struct ExpandedKey {
    trapdoor: SecretMaps,
    polynomials: Polynomials,
    points: Vec<u32>,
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
        let [_, equations, tree, _] = split(key.bytes, self.secret_key_parts());
        let transcript = &Transcript::new(self, message)?;
        let mut first_target = [0; 32];
        transcript.target(0).write_bytes(&mut first_target);
        random.hedge(key.bytes, (&first_target).into())?;
        key.with_prepared(
            |bytes| ExpandedKey::new(self, bytes, context.backend),
            |key| key.sign(self, signature, [equations, tree], transcript, random, context),
        )
    }
}

impl ExpandedKey {
    fn new(p: &Params, secret_key: &[u8], backend: Backend) -> Result<Self> {
        let [trapdoor, equations, _, seed] = split(secret_key, p.secret_key_parts());
        Ok(Self {
            trapdoor: SecretMaps::read(p, trapdoor, backend)?,
            polynomials: commitment::mac_polynomials(p, equations, backend)?,
            points: commitment::points(p, seed, p.leaves()),
        })
    }

    fn sign(
        &self,
        p: &Params,
        signature: &mut [u8],
        [equations, tree]: [&[u8]; 2],
        transcript: &Transcript<'_>,
        random: &mut dyn Random,
        context: &Context,
    ) -> Result<()> {
        let random = &mut Watched::new(random);
        let [preimages, r, openings, paths] = split_mut(signature, p.signature_parts());
        for (i, s) in preimages.chunks_mut(Words::len_of(p.variables())).enumerate() {
            context.threads.report(i, p.sigma);
            let y = transcript.target(i);
            let found = self.trapdoor.preimage(&y, [p.n - p.m, p.v], random, context)?;
            found.ok_or(Error::StuckGenerator)?.write_bytes(s);
        }
        context.threads.report(p.sigma, p.sigma);
        // They are part of the signature.
        declassify_all(preimages);

        for (sum, t) in r.chunks_mut(p.equation_len()).zip(transcript.mixer(preimages)) {
            for equation in selected(&t, equations.chunks(p.equation_len())) {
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
            commitment::write_path(p, tree, leaf, path);
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::random::Seeded;
    use crate::family::{Algorithm, NamedSets, Verifier};

    /// Changing bits of a signature cannot show this, as it changes every later challenge.
    #[test]
    fn each_check_alone_stops_a_signer_with_the_wrong_map() {
        let p = &Params::NAMED[0].params;
        let context = &Context::new(Backend::best());
        let random = &mut Seeded::new("", &[0; 32]);
        let [(public_key, own), (_, other)] = [(); 2].map(|()| {
            let mut pair = (vec![0; p.sizes().public_key], vec![0; p.sizes().secret_key]);
            p.generate(&mut pair.0, &mut pair.1, random, context).unwrap();
            pair
        });
        let expand = |key: &[u8]| ExpandedKey::new(p, key, context.backend).unwrap();
        // The trapdoor, the equations and the polynomials that are opened, each from a key of its own.
        let mut verdict = |[trapdoor, equations, polynomials]: [&[u8]; 3]| {
            let key = ExpandedKey {
                trapdoor: expand(trapdoor).trapdoor,
                polynomials: expand(polynomials).polynomials,
                ..expand(&own)
            };
            let stored =
                [split(equations, p.secret_key_parts())[1], split(&own, p.secret_key_parts())[2]];
            let mut signature = vec![0; p.sizes().signature];
            let transcript = &Transcript::new(p, b"".into()).unwrap();
            key.sign(p, &mut signature, stored, transcript, random, context).unwrap();
            p.verify(KeyView::unprepared(&public_key), b"".into(), &signature, context)
        };

        verdict([&own, &own, &own]).unwrap();
        let false_preimages = [&other[..], &own, &own];
        let false_r = [&other[..], &other, &own];
        let false_openings = [&other[..], &other, &other];
        for keys in [false_preimages, false_r, false_openings] {
            assert!(matches!(verdict(keys), Err(Error::InvalidSignature)));
        }
    }
}
