//! Verification: Map(P, U) must be the hash y (section 5).

use quadrica_algebra::small::tensor::{self, Vectors, Workspace, padded};
use shake::{ExtendableOutput, Shake256, Update};

use super::forms::Setting;
use super::matrices::Matrices;
use super::params::paired;
use super::terms::Blocks;
use crate::base::parts::split;
use crate::base::{Error, Message, Result};

/// The most working memory at level I, which leaves a little of 64 KiB for the caller.
const LEVEL_1_ROOM: usize = 63 << 10;

/// The digest of a message (section 4, step 1).
pub(super) fn digest(message: Message<'_>) -> Result<[u8; 64]> {
    let mut shake = Shake256::default();
    message.absorb(|part| shake.update(part))?;
    let mut digest = [0; 64];
    shake.finalize_xof_into(&mut digest);
    Ok(digest)
}

/// Writes the packed `y`.
pub(super) fn write_target(y: &mut [u8], key_hash: &[u8], digest: &[u8], salt: &[u8]) {
    Shake256::default().chain(key_hash).chain(digest).chain(salt).finalize_xof_into(y);
}

impl Setting<'_> {
    pub(super) fn verify(
        self,
        matrices: Matrices<'_>,
        key_hash: &[u8],
        message: Message<'_>,
        signature: &[u8],
    ) -> Result<()> {
        let p = self.p;
        let [packed, salt] = split(signature, p.signature_parts());
        let count = paired(p.d * p.r);
        let ([first, second], forms_words) = self.forms_room(count);
        let (either, terms_words) = self.terms_room(false);
        // U is done with before its blocks are taken.
        let blocks = Blocks::of_w(p).len(p).max(p.side() * p.r);
        let lens = [p.e(), count * p.vector_pitch(), blocks, first.max(either), second.max(either)];
        let spare = LEVEL_1_ROOM.saturating_sub(lens.into_iter().map(padded).sum()) / 8;
        // The vectors may take up to four turns. Larger sets would need more, and are not held to it.
        let quarter = Vectors::room(self.field(), paired(count.div_ceil(4)), p.side());
        let forms_words = if spare >= quarter { forms_words.min(spare) } else { forms_words };
        let mut workspace = Workspace::public(lens, forms_words.max(terms_words));
        let ([difference, w, blocks, first, second], words) = workspace.parts();

        write_target(&mut first[..p.e() / 2], key_hash, &digest(message)?, salt);
        tensor::unpack_into(self.field(), difference, first);
        let u = &mut blocks[..p.side() * p.r];
        tensor::unpack_into(self.field(), u, packed);
        self.write_w(w, u, first);
        let (forms, room) = self.forms(matrices, w, count, [first, second], words);
        self.gather_w(blocks, forms, room);
        self.add_map(difference, blocks, [first, second], words);
        if difference.iter().all(|&element| element == 0) {
            Ok(())
        } else {
            Err(Error::InvalidSignature)
        }
    }
}
