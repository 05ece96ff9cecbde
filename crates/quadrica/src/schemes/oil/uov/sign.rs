//! Signing: fix the vinegar u, solve uᵀ·S·x = t + uᵀ·P1·u, and release (u + O·x, x).

use quadrica_algebra::small::batch::{self, Batch, BatchMut, Layout, Scratch};
use quadrica_algebra::small::{Matrix, SmallField};
use shake::{ExtendableOutput, Shake256, Update};

use super::expansion::Expansion;
use super::keys::expand_seed;
use super::params::{Form, PUBLIC_SEED_LEN, Params, SEED_LEN};
use crate::forms::{HalfValue, split, split_mut};
use crate::random::Random;
use crate::{Backend, Error, Message, Result};

/// SHAKE256 after message ‖ salt.
pub(super) fn absorb(message: Message<'_>, salt: &[u8]) -> Result<Shake256> {
    let mut shake = Shake256::default();
    message.absorb(|part| shake.update(part))?;
    Ok(shake.chain(salt))
}

pub(super) fn sign(
    p: &Params,
    signature: &mut [u8],
    secret_key: &[u8],
    message: Message<'_>,
    random: &mut dyn Random,
    backend: Backend,
) -> Result<()> {
    let (w, salt) = signature.split_at_mut(p.bytes(p.n));
    random.fill(salt)?;
    let mut shake = absorb(message, salt)?;
    let mut t = Scratch::zeros(p.width());
    shake.clone().finalize_xof_into(&mut t);
    shake.update(&secret_key[..SEED_LEN]);
    invert(p, w, secret_key, &t, backend, &mut |attempt, vinegar| {
        shake.clone().chain([attempt]).finalize_xof_into(vinegar);
        Ok(())
    })
}

/// Writes a packed `w` with P(w) = `t`. `draw` gives the vinegar of each attempt.
pub(super) fn invert(
    p: &Params,
    w: &mut [u8],
    secret_key: &[u8],
    t: &[u8],
    backend: Backend,
    draw: &mut dyn FnMut(u8, &mut [u8]) -> Result<()>,
) -> Result<()> {
    let (field, v_len) = (p.field(backend), p.bytes(p.v()));
    let [vinegar, oil] = split_mut(w, [v_len, p.width()]);
    let expanded = (p.form == Form::PkcSkc).then(|| expand_seed(p, secret_key));
    let (o, key) = if let Some(expanded) = &expanded {
        let (public_seed, o) = expanded.split_at(PUBLIC_SEED_LEN);
        (o, Key::Compact { public_seed, columns: Batch::column(field, v_len, o).to_matrix(p.v()) })
    } else {
        let [_, o, p1, s] = split(secret_key, p.secret_parts());
        (o, Key::Expanded { p1, s })
    };
    for attempt in 0..u8::MAX {
        draw(attempt, vinegar)?;
        let u = batch::unpack(field, p.v(), vinegar);
        let half = key.fix_vinegar(p, field, &u);
        let mut y = Scratch::from(t);
        half.finish(&mut y, &u);
        if let Some(x) = half.entries(p.v()..p.n).solve(&y) {
            Batch::column(field, v_len, o).add_combination(vinegar, &x);
            return Ok(x.pack_into(oil)?);
        }
    }
    Err(Error::MalformedKey { reason: "it gives only singular systems".to_owned() })
}

enum Key<'a> {
    Expanded { p1: &'a [u8], s: &'a [u8] },
    Compact { public_seed: &'a [u8], columns: Matrix },
}

impl Key<'_> {
    /// uᵀ·P1, then uᵀ·S.
    fn fix_vinegar(&self, p: &Params, field: SmallField, u: &[u8]) -> HalfValue {
        let (v, width) = (p.v(), p.width());
        let mut half = HalfValue::new(field, p.n, width);
        match self {
            Self::Expanded { p1, s } => {
                half.add(p.p1(), p1, u, 0);
                half.add(p.p2(), s, u, v);
            }
            // uᵀ·S = (uᵀ·P1 + (P1·u)ᵀ)·O + uᵀ·P2, which costs a fraction of S itself.
            Self::Compact { public_seed, columns } => {
                let mut expansion = Expansion::new(public_seed);
                let mut polar = Scratch::zeros(v * width);
                expansion.stream(p.p1(), field.backend(), |band| {
                    half.add(band.layout, band.bytes, &u[band.rows.clone()], band.left);
                    let sums = &mut polar[band.rows.start * width..band.rows.end * width];
                    let rows = Batch::new(field, band.layout, band.bytes);
                    rows.t().add_combination(sums, &u[band.left..]);
                });
                expansion.stream(p.p2(), field.backend(), |band| {
                    half.add(band.layout, band.bytes, &u[band.rows], v)
                });
                let (u_p1, u_s) = half.bytes_mut().split_at_mut(v * width);
                batch::add(&mut polar, u_p1);
                BatchMut::new(Layout::full(p.m, 1, width), u_s)
                    .add_product(columns, Batch::column(field, width, &polar));
            }
        }
        half
    }
}
