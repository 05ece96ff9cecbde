//! From a seed to P3 (section 3), in two products. Let O = −S and U + Uᵀ = P1, where U is triangular,
//! which halves the first product. With H = P2 + U·O, P3 is −(Hᵀ·O + Oᵀ·H).

use core::ops::Range;

use quadrica_algebra::mersenne::{Extension, Left, Right, Strip, Sums, Toom};
use quadrica_algebra::small::tensor::{Workspace, carve, padded};
use quadrica_simd::Backend;

use super::params::{Matrix, PUBLIC_SEED_LEN, Params, entries_before};
use super::prg::Generator;
use super::products::{Group, Plan, sums_len};
use super::sampling::{minus_s, public_seed};
use super::streams::{Origin, Streams};
use crate::base::parts::groups;

pub(super) fn derive_public_key(p: &Params, public_key: &mut [u8], seed: &[u8], backend: Backend) {
    let extension = p.extension(backend);
    let field = extension.field();
    let lanes = extension.lanes();
    let public_seed = public_seed(seed);
    let [plan, ..] = Plan::all(p, extension);
    let [o_len, first_len, second_len] = Oil::lens(p, extension);
    let p3_len = p.m() * p.p3_len();
    let lens = [
        o_len,
        Streams::room(p, lanes, plan.held),
        plan.band_room(p, extension).max(p.p2().room()),
        padded(first_len) + padded(second_len),
        p.oil * p.oil * extension.entry_len(),
        p3_len + 3,
    ];
    let mut workspace = Workspace::new(lens, 0);
    let ([o, streams, room, parts, h_o, p3], _) = workspace.parts();

    // Step 1.
    let o = Oil::new(p, extension, minus_s(p, field, seed, room), o);

    // Steps 2 and 3.
    let generator = &mut Generator::new(p.prg, &public_seed, backend);
    let streams = &mut Streams::new(p, extension, Origin::Seed(generator, plan.held), streams);
    for equations in groups(p.m(), lanes) {
        let group = Group { p, extension, plan, streams, equations: equations.clone(), room };
        let parts = carve(parts, [first_len, second_len]);
        h_o.fill(0);
        match o {
            Oil::Weights(o) => add_by_weights(h_o, group, o, parts),
            Oil::Sequences(o) => add_by_sequences(h_o, group, o, parts),
        }
        let p3 = &mut p3[equations.start * p.p3_len()..];
        extension.scatter_negated_sum(p3, h_o, p.oil, equations.len());
    }

    // Step 4.
    public_key[..PUBLIC_SEED_LEN].copy_from_slice(&public_seed);
    field.pack(&mut public_key[PUBLIC_SEED_LEN..], &p3[..p3_len]);
}

/// O, as a right factor.
#[derive(Clone, Copy)]
enum Oil<'a> {
    /// For l = 3.
    Weights(Toom<'a>),
    /// Those of O and of O/2. With l = 10, O has too few columns to repay an evaluation.
    Sequences([&'a [u8]; 2]),
}

impl<'a> Oil<'a> {
    /// The bytes of O, and of the two parts that the products with it work in.
    fn lens(p: &Params, extension: Extension) -> [usize; 3] {
        let Params { vinegar, oil, .. } = *p;
        if p.l == 3 {
            let h_len = extension.gathered_len(vinegar * oil);
            [Toom::weights_len([vinegar, oil]), h_len, Toom::room(extension.field(), vinegar)]
        } else {
            let o_len = 2 * vinegar * oil * extension.sequence_len();
            [o_len, sums_len(extension, vinegar, oil), sums_len(extension, oil, oil)]
        }
    }

    fn new(p: &Params, extension: Extension, elements: &mut [u8], zeros: &'a mut [u8]) -> Self {
        let field = extension.field();
        if p.l == 3 {
            return Self::Weights(Toom::new(field, [p.vinegar, p.oil], elements, zeros));
        }
        let (o, half_o) = zeros.split_at_mut(zeros.len() / 2);
        extension.write_sequences(o, elements);
        elements.iter_mut().for_each(|element| *element = field.halve(*element));
        extension.write_sequences(half_o, elements);
        Self::Sequences([o, half_o])
    }
}

/// Adds Hᵀ·O to the entries `h_o`.
fn add_by_weights(
    h_o: &mut [u8],
    group: Group<'_, '_, '_>,
    o: Toom<'_>,
    [h, room]: [&mut [u8]; 2],
) {
    let Group { p, extension, streams, equations, room: band, .. } = group;
    let Params { vinegar, oil, .. } = *p;
    let entry = extension.entry_len();
    streams.open(Matrix::P2, equations.clone());
    streams.gather(h, vinegar * oil);
    streams.open(Matrix::P1, equations);
    for Range { start: top, end: bottom } in groups(vinegar, Strip::ROWS) {
        streams.gather(band, entries_before(vinegar, bottom) - entries_before(vinegar, top));
        let left = Left { entries: band, steps: [vinegar - top - 1, 1], shrink: [1, 0] };
        let u = Strip { left, rows: bottom - top, diagonal: Some(top) };
        o.add_product(&mut h[top * oil * entry..], u, room);
    }
    for columns in groups(oil, Strip::ROWS) {
        let left = Left::new(&h[columns.start * entry..], [1, oil]);
        let h_t = Strip { left, rows: columns.len(), diagonal: None };
        o.add_product(&mut h_o[columns.start * oil * entry..], h_t, room);
    }
}

/// Adds Hᵀ·O to the entries `h_o`.
fn add_by_sequences(
    h_o: &mut [u8],
    mut group: Group<'_, '_, '_>,
    [o, half_o]: [&[u8]; 2],
    [u_o, sums]: [&mut [u8]; 2],
) {
    let extension = group.extension;
    let oil = group.p.oil;
    group.multiply_upper(u_o, [o, half_o], oil);
    sums.fill(0);
    group.for_each_band_of_p2(|rows, h| {
        extension.add_sums(h, &u_o[rows.start * oil * extension.sums_len()..], rows.len() * oil);
        let sequences = &o[rows.start * oil * extension.sequence_len()..];
        let sums = Sums { bytes: sums, shape: [oil, rows.len(), oil] };
        extension.add_product(sums, Left::new(h, [1, oil]), Right { sequences, steps: [oil, 1] });
    });
    extension.add_sums(h_o, sums, oil * oil);
}
