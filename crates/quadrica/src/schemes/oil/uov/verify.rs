//! Verification: P(w) must be the hash of the message and the salt.

use alloc::vec::Vec;

use quadrica_algebra::small::tensor::{
    self, Outline, PublicValue, Scratch, Tensor, TensorMut, Workspace,
};
use quadrica_simd::Backend;

use super::keys;
use super::params::{Form, PUBLIC_SEED_LEN, Params};
use super::sign::absorb;
use crate::base::parts::{split, split_mut};
use crate::base::{Error, Message, Result};
use crate::family::{Context, KeyView, Signed, Verifier};
use crate::schemes::oil::expansion::Expansion;
use crate::symmetric::keystream::Keystream;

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

    fn verify_together(
        &self,
        key: KeyView<'_, Scratch>,
        signed: &[Signed<'_>],
        context: &Context,
    ) -> Option<Result<Vec<bool>>> {
        let (p, public_key) = self.fullest(key);
        Some(verify_together(&p, public_key, signed, context.backend))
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
    let shape = p.shape();
    let v = shape.v;
    let (room, words) = PublicValue::room(field, v.max(p.m), p.n, shape.width);
    let rows = PublicValue::least_rows(field, shape.width);
    let window =
        if p.form == Form::Classic { 0 } else { Expansion::window_len(rows, shape.row_len()) };
    let mut workspace = Workspace::public([p.n, shape.width, room, window], words);
    let ([w, difference, room, window], words) = workspace.parts();
    read_signature(p, w, difference, message, signature, backend)?;

    let mut value = PublicValue::new(field, w, difference, room, words)?;
    if p.form == Form::Classic {
        value.add_vartime(shape.p1(), &mut public_key, 0, 0);
        value.add_vartime(shape.p2(), &mut public_key, 0, v);
        value.add_vartime(shape.p3(), &mut public_key, v, v);
    } else {
        let stream = &mut Keystream::new(&public_key[..PUBLIC_SEED_LEN], backend);
        let mut expansion = Expansion { stream, window };
        value.add_vartime(shape.p1(), &mut expansion, 0, 0);
        value.add_vartime(shape.p2(), &mut expansion, 0, v);
        value.add_vartime(shape.p3().outline.at(PUBLIC_SEED_LEN), &mut public_key, v, v);
    }
    value.finish();
    if difference.iter().all(|&byte| byte == 0) { Ok(()) } else { Err(Error::InvalidSignature) }
}

/// The most signatures whose sums are held at once, to stay in the second-level cache.
const MOST_TOGETHER: usize = 64;

/// Whether each signature holds under a classic key. With the points as the rows of a matrix, the
/// first half of every evaluation is one product with the key.
fn verify_together(
    p: &Params,
    public_key: &[u8],
    signed: &[Signed<'_>],
    backend: Backend,
) -> Result<Vec<bool>> {
    let field = p.field(backend);
    let v = p.v();
    let width = p.width();
    let [p1, p2, p3] = split(public_key, p.shape().lens());
    let mut w = vec![0; p.n];
    let mut difference = vec![0; width];
    let together = signed.len().div_ceil(signed.len().div_ceil(MOST_TOGETHER));
    let mut sums = Scratch::zeros(together * p.n * width);
    let mut verdicts = Vec::new();
    for run in signed.chunks(together) {
        let [a, b] = [0..v, v..p.n].map(|variables| {
            let bytes = p.bytes(variables.start)..p.bytes(variables.end);
            let rows: Vec<_> = run.iter().map(|(_, signature)| &signature[bytes.clone()]).collect();
            Tensor::column(field, bytes.len(), &rows.concat()).to_matrix(variables.len())
        });
        sums.fill(0);
        let [with_a, with_b] = split_mut(&mut sums, [v, p.m].map(|len| run.len() * len * width));
        let add = |sums: &mut [u8], points, outline: Outline, block| {
            TensorMut::new(Outline::full(run.len(), outline.columns(), width), sums)
                .add_product(points, Tensor::new(field, outline, block));
        };
        add(with_a, &a, p.shape().p1().outline, p1);
        add(with_b, &a, p.shape().p2().outline, p2);
        add(with_b, &b, p.shape().p3().outline, p3);

        let halves = with_a.chunks(v * width).zip(with_b.chunks(p.m * width));
        for (&(message, signature), (with_a, with_b)) in run.iter().zip(halves) {
            read_signature(p, &mut w, &mut difference, message.into(), signature, backend)?;
            Tensor::column(field, width, with_a).add_combination(&mut difference, &w[..v]);
            Tensor::column(field, width, with_b).add_combination(&mut difference, &w[v..]);
            verdicts.push(difference.iter().all(|&byte| byte == 0));
        }
    }
    Ok(verdicts)
}

/// Writes the point `w` of a signature, and the value `t` that P must take there.
fn read_signature(
    p: &Params,
    w: &mut [u8],
    t: &mut [u8],
    message: Message<'_>,
    signature: &[u8],
    backend: Backend,
) -> Result<()> {
    let (packed, salt) = signature.split_at(p.bytes(p.n));
    tensor::unpack_into(p.field(backend), w, packed);
    absorb(message, salt)?.squeeze(t);
    Ok(())
}
