//! Verification: P(w) must be the hash of the message's digest and the salt.

use quadrica_algebra::small::tensor::{self, PublicValue, Scratch, Workspace};
use quadrica_simd::Backend;

use super::keys;
use super::params::{Form, Params, SEED_LEN};
use super::public_stream::PublicStream;
use crate::base::{Error, Message, Result};
use crate::family::{Context, KeyView, NamedSets, Set, Verifier};
use crate::schemes::oil::expansion::Expansion;

impl Verifier for Params {
    /// The key in the classic form.
    type Prepared = Scratch;

    fn prepare(&self, public_key: &[u8], context: &Context) -> Result<Option<Scratch>> {
        let expand = || keys::expand_public(self, public_key, context.backend);
        Ok((self.form != Form::Classic).then(expand))
    }

    fn verify(
        &self,
        key: KeyView<'_, Scratch>,
        message: Message<'_>,
        signature: &[u8],
        context: &Context,
    ) -> Result<()> {
        let (p, public_key) = self.fullest(key);
        verify(&p, public_key, message, signature, context.backend)
    }

    fn uncompressed(&self) -> Option<&'static Set<Self>> {
        if self.form != Form::Circumzenithal {
            return None;
        }
        let is_classic = |p: &Self| p.form == Form::Classic && p.groups == self.groups;
        Self::NAMED.iter().copied().find(|set| is_classic(&set.params))
    }
}

fn verify(
    p: &Params,
    mut public_key: &[u8],
    message: Message<'_>,
    signature: &[u8],
    backend: Backend,
) -> Result<()> {
    let field = p.field(backend);
    let n = p.n();
    let (packed, salt) = signature.split_at(p.bytes(n));
    let target_len = p.bytes(p.m());
    let widths = p.layers().map(|layer| p.width(layer)).chain([target_len]);
    let rooms = widths.map(|width| PublicValue::room(field, n, n, width));
    let (room, words) = rooms.fold((0, 0), |a, b| (a.0.max(b.0), a.1.max(b.1)));
    let row_lens = p.blocks().map(|block| p.groups[block.b] * p.width(block.layer));
    let window = match p.form {
        Form::Classic => 0,
        _ => Expansion::window_len(4, row_lens.fold(0, usize::max)),
    };
    let mut workspace = Workspace::public([n, target_len, room, window], words);
    let ([w, difference, room, window], words) = workspace.parts();
    tensor::unpack_into(field, w, packed);
    p.write_target(difference, &p.hash.of_message(message)?, salt);

    if p.form == Form::Classic {
        let mut value = PublicValue::new(field, w, difference, room, words)?;
        value.add_vartime(p.triangle().at(0), &mut public_key, 0, 0);
        value.finish();
    } else {
        let mut central = PublicStream::new(p, &public_key[..SEED_LEN], backend);
        let mut stored = SEED_LEN;
        for layer in p.layers() {
            let difference = &mut difference[p.equations(layer)];
            let mut value = PublicValue::new(field, w, difference, room, words)?;
            for block in p.blocks_of(layer) {
                let outline = p.outline(block);
                let top = p.variables(block.a).start;
                let left = p.variables(block.b).start;
                if block.is_central() {
                    central.draw(outline.len(), |stream| {
                        value.add_vartime(
                            outline.at(0),
                            &mut Expansion { stream, window },
                            top,
                            left,
                        );
                    });
                } else {
                    value.add_vartime(outline.at(stored), &mut public_key, top, left);
                    stored += outline.len();
                }
            }
            value.finish();
        }
    }
    if difference.iter().all(|&byte| byte == 0) { Ok(()) } else { Err(Error::InvalidSignature) }
}
