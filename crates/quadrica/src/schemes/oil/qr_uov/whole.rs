//! The whole of P1 and P2, for one equation after another (section 3, step 3).

use quadrica_algebra::mersenne::{Linearizer, Mersenne};
use quadrica_algebra::small::tensor::{carve, padded};

use super::params::{Matrix, Params, Prg};
use super::streams::{Origin, window_pitch};
use crate::base::parts::groups;
use crate::symmetric::shake_lanes::WAYS;

/// The equations that are expanded at once.
fn ways(p: &Params) -> usize {
    match p.prg {
        Prg::Aes => 1,
        Prg::Shake => WAYS,
    }
}

/// The lengths of a margin with the windows of P1, of those of P2, and of the fills.
fn lens(p: &Params) -> [usize; 3] {
    let [p1, p2] = Matrix::BOTH.map(|matrix| ways(p) * window_pitch(p.prg, p.sample(matrix).tau));
    [Linearizer::MARGIN + p1, p2, p.p1().fills_len().max(p.p2().fills_len())]
}

/// The bytes that [`for_each_equation`] works in, if it starts from the seed.
pub(super) fn whole_room(p: &Params) -> usize {
    lens(p).into_iter().map(padded).sum()
}

/// Shows `visit` the number of each equation, its P1 after a [margin](Linearizer::MARGIN), and its P2.
pub(super) fn for_each_equation(
    p: &Params,
    field: Mersenne,
    origin: Origin<'_, '_>,
    room: &mut [u8],
    mut visit: impl FnMut(usize, &[u8], &[u8]),
) {
    let generator = match origin {
        Origin::Seed(generator, _) => generator,
        Origin::Expanded(all) => {
            return (0..p.m())
                .for_each(|k| visit(k, all.p1_with_margin(p, k), all.matrix(p, Matrix::P2, k)));
        }
    };
    let [p1, p2, fills] = carve(room, lens(p));
    let pitches = Matrix::BOTH.map(|matrix| window_pitch(p.prg, p.sample(matrix).tau));
    for equations in groups(p.m(), ways(p)) {
        for (matrix, windows) in [(Matrix::P1, &mut p1[Linearizer::MARGIN..]), (Matrix::P2, p2)] {
            let sample = p.sample(matrix);
            generator.open(matrix, equations.clone(), 0);
            generator.next(windows, [pitches[matrix as usize], sample.tau], |_, stream| {
                sample.in_place(field, stream, fills);
            });
        }
        for (lane, k) in equations.enumerate() {
            visit(k, &p1[lane * pitches[0]..], &p2[lane * pitches[1]..]);
        }
    }
}
