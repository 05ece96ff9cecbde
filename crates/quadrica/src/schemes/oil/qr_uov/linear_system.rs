//! The linear system that a vinegar y leaves (section 4, step 2).
//!
//! With O = −S and z = P1·y, u is φ(yᵀ·z) and half of L is g = yᵀ·P2 + zᵀ·O. Sum t of g\[i\] is its
//! coefficient π(t), which is what column l·i + t of L holds.

use quadrica_algebra::mersenne::{Extension, Left, Linearizer, Right, Sums};
use quadrica_algebra::small::tensor::{carve, padded};

use super::params::Params;
use super::products::{Group, Plan, sums_len};
use super::streams::{Origin, Streams};
use super::whole::{for_each_equation, whole_room};
use crate::base::parts::groups;

/// How the system is made.
#[derive(Clone, Copy)]
pub(super) struct LinearSystem<'a> {
    pub(super) p: &'a Params,
    pub(super) extension: Extension,
    /// It matters only for equations that are taken in lanes.
    pub(super) plan: Plan,
    pub(super) is_prepared: bool,
}

impl LinearSystem<'_> {
    /// The bytes that [`write`](Self::write) works in.
    pub(super) fn room(self) -> usize {
        let lens: &[usize] = if Linearizer::suits(self.extension) {
            &self.lens_in_turn()
        } else {
            &self.lens_in_lanes()
        };
        lens.iter().copied().map(padded).sum()
    }

    /// Writes u, and after it the rows of L/2, and may write a vector more. O is given by its sequences.
    pub(super) fn write(
        self,
        system: &mut [u8],
        y: &[u8],
        o: &[u8],
        origin: Origin<'_, '_>,
        room: &mut [u8],
    ) {
        if Linearizer::suits(self.extension) {
            self.write_in_turn(system, y, o, origin, room);
        } else {
            self.write_in_lanes(system, y, o, origin, room);
        }
    }

    /// The lengths of the streams, of y's sequences, and of the linearizer's room.
    fn lens_in_turn(self) -> [usize; 3] {
        let Self { p, extension, is_prepared, .. } = self;
        [
            if is_prepared { 0 } else { whole_room(p) },
            p.vinegar * extension.sequence_len(),
            Linearizer::room([p.vinegar, p.oil]),
        ]
    }

    /// One equation after another.
    fn write_in_turn(
        self,
        system: &mut [u8],
        y: &[u8],
        o: &[u8],
        origin: Origin<'_, '_>,
        room: &mut [u8],
    ) {
        let Self { p, extension, .. } = self;
        let m = p.m();
        let [streams, sequences, room] = carve(room, self.lens_in_turn());
        extension.write_sequences(sequences, y);
        let mut linearizer = Linearizer::new(extension, [p.vinegar, p.oil], [sequences, o], room);
        let (u, half_l) = system.split_at_mut(m);
        for_each_equation(p, extension.field(), origin, streams, |k, p1, p2| {
            u[k] = linearizer.apply(&mut half_l[k * m..], p1, p2);
        });
    }

    /// The lengths of the streams, of a band, of y's sequences, and of the sums of z, g and u.
    fn lens_in_lanes(self) -> [usize; 6] {
        let Self { p, extension, plan, is_prepared } = self;
        [
            if is_prepared { 0 } else { Streams::room(p, extension.lanes(), plan.held) },
            plan.band_room(p, extension),
            p.vinegar * extension.sequence_len(),
            sums_len(extension, p.vinegar, 1),
            sums_len(extension, p.oil, 1),
            extension.sums_len(),
        ]
    }

    /// With an equation in each lane.
    fn write_in_lanes(
        self,
        system: &mut [u8],
        y: &[u8],
        o: &[u8],
        origin: Origin<'_, '_>,
        room: &mut [u8],
    ) {
        let Self { p, extension, plan, .. } = self;
        let Params { vinegar, oil, .. } = *p;
        let [streams, room, sequences, z_sums, g, u] = carve(room, self.lens_in_lanes());
        let streams = &mut Streams::new(p, extension, origin, streams);
        extension.write_sequences(sequences, y);
        let y_from = |row: usize| Right {
            sequences: &sequences[row * extension.sequence_len()..],
            steps: [1, 1],
        };
        let lanes = extension.lanes();
        for equations in groups(p.m(), lanes) {
            let mut group =
                Group { p, extension, plan, streams, equations: equations.clone(), room };
            group.multiply_p1(z_sums, sequences, 1);
            let z = &mut group.room[..vinegar * extension.entry_len()];
            z.fill(0);
            extension.add_sums(z, z_sums, vinegar);

            g.fill(0);
            u.fill(0);
            let z = Left::new(z, [0, 1]);
            extension.add_product(Sums { bytes: u, shape: [1, vinegar, 1] }, z, y_from(0));
            let o = Right { sequences: o, steps: [oil, 1] };
            extension.add_product(Sums { bytes: g, shape: [1, vinegar, oil] }, z, o);
            group.for_each_band_of_p2(|rows, p2| {
                let sums = Sums { bytes: g, shape: [oil, rows.len(), 1] };
                extension.add_product(sums, Left::new(p2, [1, oil]), y_from(rows.start));
            });

            extension.reduce_sums(&mut system[equations.clone()], u);
            extension.reduce_sums(&mut room[..p.m() * lanes], g);
            for (lane, k) in equations.enumerate() {
                let row = &mut system[(1 + k) * p.m()..][..p.m()];
                for (column, entry) in row.iter_mut().enumerate() {
                    *entry = room[column * lanes + lane];
                }
            }
        }
    }
}
