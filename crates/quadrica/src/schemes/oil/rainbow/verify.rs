//! Verification: P(w) must be the hash of the message's digest and the salt.

use quadrica_algebra::small::batch;
use rand_core::Rng;

use super::params::{Form, Params, SEED_LEN};
use crate::public_value::PublicValue;
use crate::{Backend, Error, Message, Result};

pub(super) fn verify(
    p: &Params,
    public_key: &[u8],
    message: Message<'_>,
    signature: &[u8],
    backend: Backend,
) -> Result<()> {
    let field = p.field(backend);
    let (w, salt) = signature.split_at(p.bytes(p.n()));
    let w = batch::unpack(field, p.n(), w);
    let mut difference = p.target(&p.hash.of_message(message)?, salt);
    if p.form == Form::Classic {
        let mut value = PublicValue::new(field, &w, difference.len())?;
        value.add_vartime(p.triangle(), public_key, 0, 0);
        value.finish(&mut difference);
    } else {
        let (public_seed, mut stored) = public_key.split_at(SEED_LEN);
        let (mut generator, mut drawn) = (p.generator(public_seed), Vec::new());
        for layer in p.layers() {
            let mut value = PublicValue::new(field, &w, p.width(layer))?;
            for block in p.blocks_of(layer) {
                let layout = p.layout(block);
                let bytes = if block.is_central() {
                    drawn.resize(layout.len(), 0);
                    generator.fill_bytes(&mut drawn);
                    &drawn
                } else {
                    stored.split_off(..layout.len()).expect("the key has every block")
                };
                value.add_vartime(
                    layout,
                    bytes,
                    p.variables(block.a).start,
                    p.variables(block.b).start,
                );
            }
            value.finish(&mut difference[p.equations(layer)]);
        }
    }
    if difference.iter().all(|&byte| byte == 0) { Ok(()) } else { Err(Error::InvalidSignature) }
}
