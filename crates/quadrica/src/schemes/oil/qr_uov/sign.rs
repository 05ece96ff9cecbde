//! Signing: fix the vinegar y, draw salts until L·x = t − u has a solution, and release
//! ±(y − S·x, x) (section 4).
//!
//! With O = −S and z = P1·y, u is φ(yᵀ·z) and half of L is yᵀ·P2 + zᵀ·O. It is that half which is
//! solved, for half of t − u.

use quadrica_algebra::mersenne::{Echelon, Extension, Left, Mersenne, Right, Sums};
use quadrica_algebra::small::batch::{Scratch, Workspace, carve, padded};
use quadrica_simd::{Backend, declassify, mask};
use shake::{ExtendableOutput, Shake256, Update, XofReader};
use zeroize::Zeroizing;

use super::params::{Params, SEED_LEN};
use super::products::{self, Group, sums_len};
use super::sampling::{minus_s, mu, public_seed};
use super::streams::{self, Origin, Streams, groups};
use crate::base::parts::split_mut;
use crate::base::random::Random;
use crate::base::{Error, Message, Result};

/// What a prepared key keeps beside its seed.
pub(crate) struct Prepared {
    /// The sequences of O.
    o: Scratch,
    streams: Scratch,
}

impl Prepared {
    pub(super) fn new(p: &Params, seed: &[u8], backend: Backend) -> Self {
        let extension = p.extension(backend);
        let field = extension.field();
        let mut o = Scratch::zeros(p.vinegar * p.oil * extension.sequence_len());
        extension
            .write_sequences(&mut o, minus_s(p, field, seed, &mut Scratch::zeros(p.p2().room())));
        Self { o, streams: streams::expand(p, field, &public_seed(seed)) }
    }
}

pub(super) fn sign(
    p: &Params,
    signature: &mut [u8],
    (seed, prepared): (&[u8], Option<&Prepared>),
    message: Message<'_>,
    random: &mut dyn Random,
    backend: Backend,
) -> Result<()> {
    let public_seed = public_seed(seed);
    let mu = mu(&public_seed, message)?;
    // The vinegar depends on its seed alone, and one vinegar for two messages gives the key away.
    random.hedge(&[seed, &mu]);
    let mut seeds = Zeroizing::new([[0; SEED_LEN]; 3]);
    seeds.iter_mut().try_for_each(|seed| random.fill(seed))?;
    let [seed_y, seed_salt, seed_free] = &*seeds;

    let extension = p.extension(backend);
    let field = extension.field();
    let origin = prepared.map_or(Origin::Seed(&public_seed), |key| Origin::Stored(&key.streams));
    let plan = products::plan(p, extension, origin);
    let o_len = if prepared.is_some() { 0 } else { p.vinegar * p.oil * extension.sequence_len() };
    let signer = Signer { p, extension };
    let room = Group::room(p, extension).max(p.p2().room()).max(p.t().room());
    let sums = signer.sums_room().into_iter().map(padded).sum();
    let lens = [o_len, p.y().room() + p.m(), p.m() * (p.m() + 1), plan.room(), room, sums];
    let mut workspace = Workspace::new(lens, 0);
    let ([o, w, system, streams, room, sums], _) = workspace.parts();
    let o = match prepared {
        Some(key) => &key.o[..],
        None => {
            extension.write_sequences(o, minus_s(p, field, seed, room));
            o
        }
    };

    // Steps 1 and 2.
    p.y().hash(field, &[seed_y], w);
    let streams = &mut Streams::new(p, field, origin, plan, streams);
    signer.linearize(system, &w[..p.v()], o, streams, [room, sums]);

    // Steps 3 to 5.
    let [salt, packed] = split_mut(signature, p.signature_parts());
    let mut salts = Shake256::default().chain(seed_salt).finalize_xof();
    let (columns, u) = system.split_at(p.m() * p.m());
    let echelon = signer.find_salt(columns, room, &mut |room| {
        salts.read(salt);
        for (t, &u) in p.t().hash(field, &[&mu, salt], room).iter_mut().zip(u) {
            *t = field.halve(field.add(*t, field.q() ^ u));
        }
    })?;
    p.t().hash(field, &[seed_free], room);
    let mut x = Zeroizing::new([0; Echelon::MAX_SIZE]);
    echelon.solve(&mut x[..p.m()], u64::from_le_bytes(room.as_chunks().0[0]));

    // Step 6.
    let w = &mut w[..p.n()];
    w[p.v()..].iter_mut().zip(&*x).for_each(|(to, &x)| *to = x as u8);
    signer.add_oil(w, o, [room, sums]);
    normalize(field, w);
    field.pack(packed, w);
    Ok(())
}

#[derive(Clone, Copy)]
struct Signer<'a> {
    p: &'a Params,
    extension: Extension,
}

impl Signer<'_> {
    /// The lengths of y's sequences, of z as sums and as entries, of L's sums and u's, and of those as
    /// elements.
    fn sums_room(self) -> [usize; 6] {
        let Self { p, extension } = self;
        [
            p.vinegar * extension.sequence_len(),
            sums_len(extension, p.vinegar, 1),
            p.vinegar * extension.entry_len(),
            sums_len(extension, p.oil, 1),
            extension.sums_len(),
            p.v().max(p.m()) * extension.lanes(),
        ]
    }

    /// Writes the columns of L/2, and after them u.
    fn linearize(
        self,
        system: &mut [u8],
        y: &[u8],
        o: &[u8],
        streams: &mut Streams<'_>,
        rooms: [&mut [u8]; 2],
    ) {
        let Self { p, extension } = self;
        let Params { vinegar, oil, .. } = *p;
        let [room, sums] = rooms;
        let [sequences, z_sums, z, g, u, elements] = carve(sums, self.sums_room());
        extension.write_sequences(sequences, y);
        let y_from = |row: usize| Right {
            sequences: &sequences[row * extension.sequence_len()..],
            steps: [1, 1],
        };
        let lanes = extension.lanes();
        for equations in groups(p.m(), lanes) {
            let mut group = Group { p, extension, streams, equations: equations.clone(), room };
            group.multiply_p1(z_sums, sequences, 1);
            z.fill(0);
            extension.add_sums(z, z_sums, vinegar);

            // Sum t of g[i] is its coefficient π(t), which is what column l·i + t of L holds.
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

            for (sums, columns) in [(&*g, 0..p.m()), (&*u, p.m()..p.m() + 1)] {
                extension.reduce_sums(&mut elements[..columns.len() * lanes], sums);
                for (index, column) in columns.enumerate() {
                    let from = &elements[index * lanes..][..equations.len()];
                    system[column * p.m()..][equations.clone()].copy_from_slice(from);
                }
            }
        }
    }

    /// Calls `draw`, which writes a right side at the start of the `room` that it gets, until there is a
    /// solution. Returns that system, eliminated. Reveals the rank and the number of salts.
    fn find_salt(
        self,
        columns: &[u8],
        room: &mut [u8],
        draw: &mut dyn FnMut(&mut [u8]),
    ) -> Result<Echelon> {
        let p = self.p;
        let m = p.m();
        let field = self.extension.field();
        let eliminate = |beside: usize, fill: &dyn Fn(usize, &mut [i16])| {
            let mut echelon = Echelon::new(field, m, beside);
            for k in 0..m {
                let (row, beside) = echelon.row_mut(k).split_at_mut(m);
                for (j, entry) in row.iter_mut().enumerate() {
                    *entry = columns[j * m + k].into();
                }
                fill(k, beside);
            }
            // The number of salts would show it in any case.
            (declassify(echelon.eliminate()), echelon)
        };
        draw(room);
        let (rank, echelon) = eliminate(1, &|k, beside| beside[0] = room[k].into());
        if rank == m {
            return Ok(echelon);
        }
        if rank + p.delta() < m {
            return Err(Error::NoPreimage);
        }

        // Beside the identity, what is left of the rows are the checks that a right side must pass.
        let (_, checks) = eliminate(m, &|k, beside| beside[k] = 1);
        // A salt passes with a chance of q^(rank − m), so this fails with one below 2⁻¹²⁸.
        for _ in 0..128 * u64::from(p.q).pow((m - rank) as u32) {
            let check = |k: usize| {
                let terms = checks.remainder(k).iter().zip(&room[..m]);
                field.reduce(terms.map(|(&a, &b)| i32::from(a) * i32::from(b)).sum::<i32>() as u32)
            };
            if declassify((0..m).fold(0, |failed, k| failed | check(k)) == 0) {
                return Ok(eliminate(1, &|k, beside| beside[0] = room[k].into()).1);
            }
            draw(room);
        }
        Err(Error::NoPreimage)
    }

    /// Adds O·x to the vinegar of `w`, whose oil is x.
    fn add_oil(self, w: &mut [u8], o: &[u8], [entries, sums]: [&mut [u8]; 2]) {
        let Self { p, extension } = self;
        let field = extension.field();
        let [_, sums, _, _, _, elements] = carve(sums, self.sums_room());
        let (y, x) = w.split_at_mut(p.v());
        // Every lane gets x.
        let (padded_x, entries) = entries.split_at_mut(padded(x.len()) + padded(1));
        padded_x[..x.len()].copy_from_slice(x);
        extension.gather(entries, padded_x, 0, p.oil);
        sums.fill(0);
        let product = Sums { bytes: sums, shape: [1, p.oil, p.vinegar] };
        extension.add_product(
            product,
            Left::new(entries, [0, 1]),
            Right { sequences: o, steps: [1, p.oil] },
        );
        extension.reduce_sums(elements, sums);
        for i in 0..p.vinegar {
            for j in 0..p.l {
                let term = elements[(i * p.l + extension.pi(j)) * extension.lanes()];
                y[i * p.l + j] = field.add(y[i * p.l + j], term);
            }
        }
    }
}

/// Negates `w` if its first coefficient that is not zero exceeds (q − 1)/2.
fn normalize(field: Mersenne, w: &mut [u8]) {
    let first = w.iter().rfold(0, |first, &element| {
        first & mask(u64::from(element).wrapping_sub(1) >> 63) | u64::from(element)
    });
    let is_large = mask(first >> (field.bits() - 1)) as u8;
    for element in w {
        *element ^= (*element ^ field.negate(*element)) & is_large;
    }
}
