//! From the seeds to P22 = Tᵀ·F12 + P21·T (section 3, step 3).

use quadrica_algebra::small::tensor::{self, Workspace};
use shake::{ExtendableOutput, Shake256};

use super::constants::places;
use super::forms::Setting;
use super::matrices::Matrices;
use super::params::{KEY_HASH_LEN, PUBLIC_SEED_LEN, SECRET_KEY_PARTS, paired};
use crate::base::parts::split;

pub(super) fn hash(public_key: &[u8]) -> [u8; KEY_HASH_LEN] {
    let mut hash = [0; KEY_HASH_LEN];
    Shake256::digest_xof(public_key, &mut hash);
    hash
}

impl Setting<'_> {
    /// P22 is what makes P vanish on the oil space, so it is the form that the rest of P has there.
    pub(super) fn derive_public_key(self, public_key: &mut [u8], secret_key: &[u8]) {
        let p = self.p;
        let [public_seed, secret_seed, _] = split(secret_key, SECRET_KEY_PARTS);
        let count = paired(p.oil());
        let ([first, second], words) = self.forms_room(count);
        let mut workspace = Workspace::new([count * p.vector_pitch(), first, second], words);
        let ([oil, first, second], words) = workspace.parts();

        // Step 1.
        self.write_oil(oil, secret_seed, [first, second]);

        // Steps 2 and 3.
        let matrices = Matrices::Compact(public_seed);
        let (forms, elements) = self.forms(matrices, oil, count, [first, second], words);

        let mut at = 0;
        for k in 0..p.m {
            for (top, left) in places(p.o, p.o) {
                for j in 0..p.d {
                    let column = &forms.from(k, top * p.d, left * p.d + j)[..p.d];
                    for (i, &element) in column.iter().enumerate() {
                        elements[at + i * p.d + j] = element;
                    }
                }
                at += p.d * p.d;
            }
        }
        public_key[..PUBLIC_SEED_LEN].copy_from_slice(public_seed);
        tensor::pack_into(self.field(), &mut public_key[PUBLIC_SEED_LEN..], &elements[..at]);
    }
}
