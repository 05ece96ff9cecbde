//! Verification: P(w) must be the hash of the message and the salt.

use quadrica_algebra::small::batch;
use shake::ExtendableOutput;

use super::expansion::Expansion;
use super::params::{Form, PUBLIC_SEED_LEN, Params};
use super::sign::absorb;
use crate::forms::{HalfValue, split};
use crate::{Backend, Error, Message, Result};

pub(super) fn verify(
    p: &Params,
    public_key: &[u8],
    message: Message<'_>,
    signature: &[u8],
    backend: Backend,
) -> Result<()> {
    let (field, v) = (p.field(backend), p.v());
    let (w, salt) = signature.split_at(p.bytes(p.n));
    let mut difference = vec![0; p.width()];
    absorb(message, salt)?.finalize_xof_into(&mut difference);

    let w = batch::unpack(field, p.n, w);
    let (a, b) = w.split_at(v);
    let mut half = HalfValue::new(field, p.n, p.width());
    let p3 = if p.form == Form::Classic {
        let [p1, p2, p3] = split(public_key, p.public_parts());
        half.add(p.p1(), p1, a, 0);
        half.add(p.p2(), p2, a, v);
        p3
    } else {
        let (public_seed, p3) = public_key.split_at(PUBLIC_SEED_LEN);
        let mut expansion = Expansion::new(public_seed);
        expansion
            .stream(p.p1(), |band| half.add(band.layout, band.bytes, &a[band.rows], band.left));
        expansion.stream(p.p2(), |band| half.add(band.layout, band.bytes, &a[band.rows], v));
        p3
    };
    half.add(p.p3(), p3, b, v);
    half.finish(&mut difference, &w);
    if difference.iter().all(|&byte| byte == 0) { Ok(()) } else { Err(Error::InvalidSignature) }
}
