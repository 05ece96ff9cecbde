//! Verification: P(w) must be the hash of the message and the salt.

use quadrica_algebra::small::Vector;
use quadrica_algebra::small::batch::{self, Batch, BatchMut, Layout, Scratch};
use shake::ExtendableOutput;

use super::expansion::Expansion;
use super::params::{Form, PUBLIC_SEED_LEN, Params};
use super::sign::absorb;
use crate::algorithm::holds;
use crate::batch::Signed;
use crate::forms::{split, split_mut};
use crate::public_value::PublicValue;
use crate::{Backend, Error, Message, Result};

pub(super) fn verify(
    p: &Params,
    public_key: &[u8],
    message: Message<'_>,
    signature: &[u8],
    backend: Backend,
) -> Result<()> {
    let (field, v) = (p.field(backend), p.v());
    let (w, mut difference) = target(p, message, signature, backend)?;
    let mut value = PublicValue::new(field, &w, p.width())?;
    let p3 = if p.form == Form::Classic {
        let [p1, p2, p3] = split(public_key, p.public_parts());
        value.add_vartime(p.p1(), p1, 0, 0);
        value.add_vartime(p.p2(), p2, 0, v);
        p3
    } else {
        let (public_seed, p3) = public_key.split_at(PUBLIC_SEED_LEN);
        let mut expansion = Expansion::new(public_seed);
        expansion.stream(p.p1(), backend, |band| {
            value.add_vartime(band.layout, band.bytes, band.rows.start, band.left)
        });
        expansion.stream(p.p2(), backend, |band| {
            value.add_vartime(band.layout, band.bytes, band.rows.start, v)
        });
        p3
    };
    value.add_vartime(p.p3(), p3, v, v);
    value.finish(&mut difference);
    if difference.iter().all(|&byte| byte == 0) { Ok(()) } else { Err(Error::InvalidSignature) }
}

/// Fewer signatures than this do not repay the rearranging of the key.
const LEAST_TOGETHER: usize = 16;

/// The most signatures whose sums are held at once, to stay in the second-level cache.
const MOST_TOGETHER: usize = 64;

/// Whether each signature holds under a classic key. With the points as the rows of a matrix, the
/// first half of every evaluation is one product with the key.
pub(super) fn verify_many(
    p: &Params,
    public_key: &[u8],
    signed: &[Signed<'_>],
    backend: Backend,
) -> Result<Vec<bool>> {
    if signed.len() < LEAST_TOGETHER {
        let one = |&(message, signature): &Signed| {
            verify(p, public_key, message.into(), signature, backend)
        };
        return signed.iter().map(one).map(holds).collect();
    }
    let (field, v, width) = (p.field(backend), p.v(), p.width());
    let [p1, p2, p3] = split(public_key, p.public_parts());
    let together = signed.len().div_ceil(signed.len().div_ceil(MOST_TOGETHER));
    let (mut sums, mut verdicts) = (Scratch::zeros(together * p.n * width), Vec::new());
    for run in signed.chunks(together) {
        let [a, b] = [0..v, v..p.n].map(|variables| {
            let bytes = p.bytes(variables.start)..p.bytes(variables.end);
            let rows: Vec<_> = run.iter().map(|(_, signature)| &signature[bytes.clone()]).collect();
            Batch::column(field, bytes.len(), &rows.concat()).to_matrix(variables.len())
        });
        sums.fill(0);
        let [with_a, with_b] = split_mut(&mut sums, [v, p.m].map(|len| run.len() * len * width));
        let add = |sums: &mut [u8], points, layout: Layout, block| {
            BatchMut::new(Layout::full(run.len(), layout.columns(), width), sums)
                .add_product(points, Batch::new(field, layout, block));
        };
        add(with_a, &a, p.p1(), p1);
        add(with_b, &a, p.p2(), p2);
        add(with_b, &b, p.p3(), p3);

        let halves = with_a.chunks(v * width).zip(with_b.chunks(p.m * width));
        for (&(message, signature), (with_a, with_b)) in run.iter().zip(halves) {
            let (w, mut difference) = target(p, message.into(), signature, backend)?;
            Batch::column(field, width, with_a).add_combination(&mut difference, &w[..v]);
            Batch::column(field, width, with_b).add_combination(&mut difference, &w[v..]);
            verdicts.push(difference.iter().all(|&byte| byte == 0));
        }
    }
    Ok(verdicts)
}

/// The point w of a signature, and the value that P must take there.
fn target(
    p: &Params,
    message: Message<'_>,
    signature: &[u8],
    backend: Backend,
) -> Result<(Vector, Vec<u8>)> {
    let ((w, salt), mut value) = (signature.split_at(p.bytes(p.n)), vec![0; p.width()]);
    absorb(message, salt)?.finalize_xof_into(&mut value);
    Ok((batch::unpack(p.field(backend), p.n, w), value))
}
