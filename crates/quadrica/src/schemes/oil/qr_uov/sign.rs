//! Signing: fix the vinegar y, draw salts until L·x = t − u has a solution, and release
//! ±(y − S·x, x) (section 4).
//!
//! It is half of L that is made, and solved for half of t − u. O is −S.

use quadrica_algebra::mersenne::{Echelon, Extension, Left, Mersenne, Right, Sums};
use quadrica_algebra::small::tensor::{Scratch, Workspace, carve, padded};
use quadrica_simd::{Backend, declassify, mask};
use shake::{ExtendableOutput, Shake256, Update, XofReader};
use zeroize::Zeroizing;

use super::linear_system::LinearSystem;
use super::params::{Params, SEED_LEN};
use super::prg::Generator;
use super::products::Plan;
use super::sampling::{minus_s, mu, public_seed};
use super::streams::{Expanded, Origin};
use crate::base::parts::split_mut;
use crate::base::random::Random;
use crate::base::{Error, Message, Result};

/// The most working memory at level I, which leaves a little of 256 KiB for the caller.
const LEVEL_1_ROOM: usize = 252 << 10;

/// What a prepared key keeps beside its seed.
pub(crate) struct Prepared {
    /// The sequences of O.
    o: Scratch,
    matrices: Expanded,
}

impl Prepared {
    pub(super) fn new(p: &Params, seed: &[u8], backend: Backend) -> Self {
        let extension = p.extension(backend);
        let field = extension.field();
        let mut o = Scratch::zeros(p.vinegar * p.oil * extension.sequence_len());
        extension
            .write_sequences(&mut o, minus_s(p, field, seed, &mut Scratch::zeros(p.p2().room())));
        Self { o, matrices: Expanded::new(p, field, &public_seed(seed)) }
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
    random.hedge(seed, (&mu).into())?;
    let mut seeds = Zeroizing::new([[0; SEED_LEN]; 3]);
    seeds.iter_mut().try_for_each(|seed| random.fill(seed))?;
    let [seed_y, seed_salt, seed_free] = &*seeds;

    // Step 4.
    let field = Mersenne::new(p.q, backend);
    let [salt, packed] = split_mut(signature, p.signature_parts());
    let mut salts = Shake256::default().chain(seed_salt).finalize_xof();
    let draw = &mut |t: &mut [u8]| {
        salts.read(salt);
        p.t().hash(field, &[&mu, salt], t);
        Some(())
    };
    let key = Key { p, seed, public_seed: &public_seed, prepared, backend };
    key.invert([seed_y, seed_free], draw, &mut |w| {
        normalize(field, w);
        field.pack(packed, w);
    })
}

/// Writes the next target t at the start of the room for [hashing](super::params::Sample::hash) it, if
/// there is one.
pub(super) type Draw<'a> = &'a mut dyn FnMut(&mut [u8]) -> Option<()>;

#[derive(Clone, Copy)]
pub(super) struct Key<'a> {
    pub(super) p: &'a Params,
    pub(super) seed: &'a [u8],
    pub(super) public_seed: &'a [u8],
    pub(super) prepared: Option<&'a Prepared>,
    pub(super) backend: Backend,
}

impl Key<'_> {
    /// Hands to `release` a preimage w of the first target that has one with this vinegar.
    pub(super) fn invert(
        self,
        [seed_y, seed_free]: [&[u8; SEED_LEN]; 2],
        draw: Draw<'_>,
        release: &mut dyn FnMut(&mut [u8]),
    ) -> Result<()> {
        let Self { p, seed, public_seed, prepared, backend } = self;
        let signer = Signer::new(p, backend, prepared.is_some());
        let Signer { extension, plan, .. } = signer;
        let field = extension.field();
        let mut workspace = Workspace::new(signer.lens(), 0);
        let ([o, w, system, t, room], _) = workspace.parts();
        let (o, origin) = match prepared {
            Some(key) => (&key.o[..], Origin::Expanded(&key.matrices)),
            None => {
                extension.write_sequences(o, minus_s(p, field, seed, room));
                (&*o, Origin::Seed(&mut Generator::new(p.prg, public_seed, backend), plan.held))
            }
        };

        // Step 1.
        let (y, x) = w.split_at_mut(p.v());
        y.copy_from_slice(p.y().hash(field, &[seed_y], room));

        // Step 2.
        signer.system().write(system, y, o, origin, room);
        let (u, half_l) = system.split_at(p.m());

        // Steps 3 to 5.
        let right_side = &mut |t: &mut [u8]| {
            draw(t)?;
            t.iter_mut().zip(u).for_each(|(t, &u)| *t = field.halve(field.add(*t, field.q() ^ u)));
            Some(())
        };
        signer.solve(x, half_l, seed_free, right_side, [t, room]).ok_or(Error::NoPreimage)?;

        // Step 6.
        signer.add_oil(y, x, o, room);
        release(w);
        Ok(())
    }
}

#[derive(Clone, Copy)]
struct Signer<'a> {
    p: &'a Params,
    extension: Extension,
    plan: Plan,
    is_prepared: bool,
}

impl<'a> Signer<'a> {
    /// With the fastest plan that the set's level has memory for.
    fn new(p: &'a Params, backend: Backend, is_prepared: bool) -> Self {
        let extension = p.extension(backend);
        let signers = Plan::all(p, extension).map(|plan| Self { p, extension, plan, is_prepared });
        let fits = |signer: &Self| signer.lens().iter().sum::<usize>() <= LEVEL_1_ROOM;
        signers.into_iter().find(|signer| p.is_level_1() && fits(signer)).unwrap_or(signers[0])
    }

    /// The lengths of O's sequences, of w, of u and L, of t, and of the room that each step works in.
    fn lens(self) -> [usize; 5] {
        let Self { p, extension, is_prepared, .. } = self;
        let o_len = if is_prepared { 0 } else { p.vinegar * p.oil * extension.sequence_len() };
        let steps = [
            p.p2().room(),
            p.y().room(),
            p.t().room(),
            self.system().room(),
            Mersenne::regular_room(p.m()),
            Echelon::room(p.m(), p.m()),
            self.oil_room().into_iter().map(padded).sum(),
        ];
        let system_len = p.m() * (p.m() + 1) + padded(1);
        [o_len, p.n(), system_len, p.t().room(), steps.into_iter().fold(0, usize::max)]
    }

    fn system(self) -> LinearSystem<'a> {
        let Self { p, extension, plan, is_prepared } = self;
        LinearSystem { p, extension, plan, is_prepared }
    }

    /// Calls `draw`, which writes a right side at the start of `t`, until there is a solution `x`.
    /// Reveals the rank and the number of salts.
    fn solve(
        self,
        x: &mut [u8],
        rows: &[u8],
        seed_free: &[u8],
        draw: Draw<'_>,
        [t, room]: [&mut [u8]; 2],
    ) -> Option<()> {
        let p = self.p;
        let m = p.m();
        let field = self.extension.field();
        draw(t)?;
        // Whether the rank is full is public, since the number of salts would show it.
        if declassify(field.solve_regular(x, rows, t, room)) {
            return Some(());
        }
        // No more than δ columns are free, so a word holds their values.
        p.t().hash(field, &[seed_free], room);
        let free_values = u64::from_le_bytes(room.as_chunks().0[0]);
        let (rank, echelon) = self.eliminate(rows, 1, |k, beside| beside[0] = t[k].into(), room);
        if rank == m {
            echelon.solve(x, free_values);
            return Some(());
        }
        // Step 3.
        if rank + p.delta() < m {
            return None;
        }

        // Beside the identity, what is left of the rows are the checks that a right side must pass.
        let (_, checks) = self.eliminate(rows, m, |k, beside| beside[k] = 1, room);
        // A salt passes with a chance of q^(rank − m), so this fails with one below 2⁻¹²⁸.
        for _ in 0..128 * u64::from(p.q).pow((m - rank) as u32) {
            let check = |k: usize| {
                let terms = checks.remainder(k).iter().zip(&t[..m]);
                field.reduce(terms.map(|(&a, &b)| i32::from(a) * i32::from(b)).sum::<i32>() as u32)
            };
            if declassify((0..m).fold(0, |failed, k| failed | check(k)) == 0) {
                let right_side = |k: usize, beside: &mut [i16]| beside[0] = t[k].into();
                self.eliminate(rows, 1, right_side, room).1.solve(x, free_values);
                return Some(());
            }
            draw(t)?;
        }
        None
    }

    /// The rank of the `rows`, and their echelon form. `fill` writes what is `beside` each row.
    fn eliminate<'r>(
        self,
        rows: &[u8],
        beside: usize,
        fill: impl Fn(usize, &mut [i16]),
        room: &'r mut [u8],
    ) -> (usize, Echelon<'r>) {
        let m = self.p.m();
        let mut echelon = Echelon::new(self.extension.field(), m, beside, room);
        for k in 0..m {
            let (row, beside) = echelon.row_mut(k).split_at_mut(m);
            row.iter_mut().zip(&rows[k * m..]).for_each(|(to, &entry)| *to = entry.into());
            fill(k, beside);
        }
        // The number of salts would show it in any case.
        (declassify(echelon.eliminate()), echelon)
    }

    /// The lengths of x as a stream and as entries, and of O·x as sums and as elements.
    fn oil_room(self) -> [usize; 4] {
        let Self { p, extension, .. } = self;
        [
            p.m() + padded(1),
            extension.gathered_len(p.oil),
            p.vinegar * extension.sums_len(),
            p.v() * extension.lanes(),
        ]
    }

    /// Adds O·x to `y`.
    fn add_oil(self, y: &mut [u8], x: &[u8], o: &[u8], room: &mut [u8]) {
        let Self { p, extension, .. } = self;
        let field = extension.field();
        let [stream, entries, sums, elements] = carve(room, self.oil_room());
        // Every lane gets x.
        stream[..x.len()].copy_from_slice(x);
        extension.gather(entries, stream, 0, p.oil);
        sums.fill(0);
        extension.add_product(
            Sums { bytes: sums, shape: [1, p.oil, p.vinegar] },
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
pub(super) fn normalize(field: Mersenne, w: &mut [u8]) {
    let first = w.iter().rfold(0, |first, &element| {
        first & mask(u64::from(element).wrapping_sub(1) >> 63) | u64::from(element)
    });
    let is_large = mask(first >> (field.bits() - 1)) as u8;
    for element in w {
        *element ^= (*element ^ field.negate(*element)) & is_large;
    }
}
