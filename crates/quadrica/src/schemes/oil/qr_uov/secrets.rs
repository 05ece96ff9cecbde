//! The trapdoor in the open: the oil space {(−S·x, x)}, in the coordinates of GF(q).

use quadrica_algebra::prime::{Matrix, PrimeField};
use quadrica_algebra::small::tensor::Scratch;
use quadrica_simd::Backend;
use zeroize::Zeroizing;

use super::params::Params;
use super::sampling::minus_s;
use crate::base::Result;
use crate::family::part::{Part, Parts, named};

pub(super) fn parts(p: &Params, seed: &[u8], backend: Backend) -> Result<Parts> {
    let extension = p.extension(backend);
    let len = extension.sequence_len();
    let mut room = Scratch::zeros(p.p2().room());
    let mut sequences = Scratch::zeros(p.vinegar * p.oil * len);
    extension.write_sequences(&mut sequences, minus_s(p, extension.field(), seed, &mut room));

    // Row l·b + j is column b of −S times xʲ. Coefficient π(t) of that is term j + t of a sequence.
    let mut entries = Zeroizing::new(vec![0; p.m() * p.n()]);
    let places = (0..p.oil).flat_map(|b| (0..p.l).map(move |j| (b, j)));
    for ((b, j), row) in places.zip(entries.chunks_exact_mut(p.n())) {
        for (a, element) in row[..p.v()].chunks_exact_mut(p.l).enumerate() {
            let window = &sequences[(a * p.oil + b) * len + j..];
            (0..p.l).for_each(|t| element[extension.pi(t)] = window[t].into());
        }
        row[p.v() + p.l * b + j] = 1;
    }
    let oil = Matrix::new(PrimeField::new(p.q.into(), backend)?, p.m(), p.n(), &entries)?;
    Ok(named([("oil", Part::PrimeMatrix(oil))]))
}
