//! From a seed to P3 (section 3), in two products: with O = −S and H = P2 + P1·O/2, it is
//! −(Oᵀ·H + Hᵀ·O).

use quadrica_algebra::mersenne::{Left, Right, Sums};
use quadrica_algebra::small::tensor::Workspace;
use quadrica_simd::Backend;

use super::params::{PUBLIC_SEED_LEN, Params};
use super::prg::Generator;
use super::products::{Group, Plan, sums_len};
use super::sampling::{minus_s, public_seed};
use super::streams::{Origin, Streams};
use crate::base::parts::groups;

pub(super) fn derive_public_key(p: &Params, public_key: &mut [u8], seed: &[u8], backend: Backend) {
    let extension = p.extension(backend);
    let field = extension.field();
    let Params { l, vinegar, oil, .. } = *p;
    let lanes = extension.lanes();
    let public_seed = public_seed(seed);
    let [plan, ..] = Plan::all(p, extension);
    let sequences_len = vinegar * oil * extension.sequence_len();
    let lens = [
        sequences_len,
        sequences_len,
        Streams::room(p, lanes, plan.held),
        plan.band_room(p, extension).max(p.p2().room()),
        sums_len(extension, vinegar, oil),
        sums_len(extension, oil, oil),
        oil * oil * l * lanes,
        p.p3_len() * lanes,
        p.m() * p.p3_len(),
    ];
    let mut workspace = Workspace::new(lens, 0);
    let ([o, half_o, streams, room, p1_o, h_o, reduced, entries, p3], _) = workspace.parts();

    // Step 1.
    let elements = minus_s(p, field, seed, room);
    extension.write_sequences(o, elements);
    elements.iter_mut().for_each(|element| *element = field.halve(*element));
    extension.write_sequences(half_o, elements);

    // Steps 2 and 3.
    let generator = &mut Generator::new(p.prg, &public_seed, backend);
    let streams = &mut Streams::new(p, extension, Origin::Seed(generator, plan.held), streams);
    for equations in groups(p.m(), lanes) {
        let mut group = Group { p, extension, plan, streams, equations: equations.clone(), room };
        group.multiply_p1(p1_o, half_o, oil);
        h_o.fill(0);
        group.for_each_band_of_p2(|rows, h| {
            extension.add_sums(
                h,
                &p1_o[rows.start * oil * extension.sums_len()..],
                rows.len() * oil,
            );
            let sequences = &o[rows.start * oil * extension.sequence_len()..];
            let sums = Sums { bytes: h_o, shape: [oil, rows.len(), oil] };
            extension.add_product(
                sums,
                Left::new(h, [1, oil]),
                Right { sequences, steps: [oil, 1] },
            );
        });

        extension.reduce_sums(reduced, h_o);
        let places = (0..oil).flat_map(|a| (a..oil).map(move |b| (a, b)));
        for (index, (a, b)) in places.enumerate() {
            let entry_len = l * lanes;
            let [first, second] =
                [a * oil + b, b * oil + a].map(|entry| &reduced[entry * entry_len..]);
            let sums = first.iter().zip(second);
            for (to, (&first, &second)) in
                entries[index * entry_len..][..entry_len].iter_mut().zip(sums)
            {
                *to = field.negate(field.add(first, second));
            }
        }
        for (lane, k) in equations.enumerate() {
            let p3 = &mut p3[k * p.p3_len()..][..p.p3_len()];
            for j in 0..l {
                let from = &entries[extension.pi(j) * lanes + lane..];
                let mut at = 0;
                let mut to = j;
                while let Some(coefficient) = p3.get_mut(to) {
                    *coefficient = from[at];
                    at += l * lanes;
                    to += l;
                }
            }
        }
    }

    // Step 4.
    public_key[..PUBLIC_SEED_LEN].copy_from_slice(&public_seed);
    field.pack(&mut public_key[PUBLIC_SEED_LEN..], p3);
}
