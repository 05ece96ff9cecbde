//! Signing: fix k vinegars uᵢ, solve A·x = t + Q(u), and release each uᵢ + (O·xᵢ, xᵢ) (section 4).
//!
//! L = (P1 + P1ᵀ)·O + P2 is never formed. With the oil space's basis oₐ, Mⱼ\[a\] is
//! uⱼᵀ·P·oₐ + oₐᵀ·P·uⱼ, so one pass over P1 with the u and the o together gives all that is needed.

use quadrica_algebra::small::SmallField;
use quadrica_algebra::small::batch::{
    self, Entries, LinearSystem, Scalars, Scratch, Vectors, Workspace, carve, padded,
};
use quadrica_simd::{Backend, declassify};
use zeroize::Zeroizing;

use super::keys;
use super::map::{self, Challenge, Forms};
use super::params::{MAX_HASH_LEN, Params, paired};
use crate::base::error::malformed_key;
use crate::base::parts::split_mut;
use crate::base::random::Random;
use crate::base::{Message, Result};
use crate::schemes::oil::expansion::Expansion;
use crate::symmetric::keystream::Keystream;
use crate::symmetric::shake::Shake;

/// What a prepared key keeps beside its seed.
pub(crate) struct Prepared {
    oil: Scratch,
    /// P1 ‖ P2.
    blocks: Scratch,
    /// oₐᵀ·P1.
    oil_rows: Scratch,
}

impl Prepared {
    pub(super) fn new(p: &Params, seed: &[u8], backend: Backend) -> Self {
        let field = SmallField::gf16(backend);
        let count = paired(p.o);
        let mut workspace = Workspace::new([keys::seed_room(p)], Vectors::room(field, count, p.n));
        let ([room], words) = workspace.parts();
        let mut oil = Scratch::zeros(count * p.vector_pitch());
        let public_seed = keys::expand_seed(p, &mut oil, seed, room, backend);
        let blocks = keys::expand_blocks(p, &public_seed, backend);
        let mut oil_rows = Scratch::zeros(map::rows_len(p, count));
        let vectors = Vectors::new(field, &oil, [count, p.n, p.vector_pitch()], words);
        vectors.multiply(&mut oil_rows, p.row_pitch(), p.shape().p1(), &mut &blocks[..]);
        Self { oil, blocks, oil_rows }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Key<'a> {
    pub(super) p: &'a Params,
    pub(super) seed: &'a [u8],
    pub(super) prepared: Option<&'a Prepared>,
    pub(super) backend: Backend,
}

impl Key<'_> {
    pub(super) fn sign(
        self,
        signature: &mut [u8],
        message: Message<'_>,
        random: &mut dyn Random,
    ) -> Result<()> {
        let Self { p, seed, .. } = self;
        let [s, salt] = split_mut(signature, p.signature_parts());
        // Step 1.
        let mut randomizer = Zeroizing::new([0; MAX_HASH_LEN]);
        let randomizer = &mut randomizer[..p.seed_len];
        random.fill(randomizer)?;
        let digest = &map::digest(p, message)?[..p.digest_len];
        Shake::of(&[digest, randomizer, seed]).squeeze(salt);
        self.invert(s, Task::Sign { digest, salt })
    }

    /// Writes a packed `s` with Q(s) = t.
    pub(super) fn invert(self, s: &mut [u8], mut task: Task<'_>) -> Result<()> {
        let Self { p, seed, prepared, backend } = self;
        let field = SmallField::gf16(backend);
        let pitch = p.vector_pitch();
        // The uᵢ come first among the vectors, and the oₐ after them.
        let vinegars = paired(p.k);
        let count = vinegars + paired(p.o);
        let u_len = p.v().div_ceil(2);
        let unknowns = p.k * p.o;

        let rows = map::rows_len(p, if prepared.is_some() { vinegars } else { count });
        let stream = p.k * u_len + unknowns.div_ceil(2);
        let lens =
            [count * pitch + padded(1), rows, stream, unknowns, unknowns, p.width(), self.room()];
        let words = Vectors::room(field, count, p.n).max(Scalars::room(field, unknowns));
        let mut workspace = Workspace::new(lens, words);
        let ([vectors, rows, stream, r, x, y, room], words) = workspace.parts();

        let oil_stream = &mut room[..if prepared.is_some() { 0 } else { keys::stream_len(p) }];
        let challenge = task.start(p, seed, stream, oil_stream)?;
        let oil = &mut vectors[vinegars * pitch..];
        let mut blocks = match prepared {
            Some(prepared) => {
                oil[..prepared.oil.len()].copy_from_slice(&prepared.oil);
                Blocks::Prepared(prepared)
            }
            None => {
                let public_seed = keys::read_stream(p, oil, room, backend);
                Blocks::Stream(&mut Keystream::new(&public_seed, backend))
            }
        };

        for attempt in 0..=u8::MAX {
            if attempt > 0 {
                task.draw(attempt, seed, stream)?;
            }
            for i in 0..p.k {
                batch::unpack_into(field, &mut vectors[i * pitch..][..p.v()], &stream[i * u_len..]);
            }
            let all = Vectors::new(field, vectors, [count, p.n, pitch], words);
            let u = all.part(0..vinegars);
            match &mut blocks {
                Blocks::Prepared(key) => {
                    map::multiply_blocks(p, rows, [u; 2], &mut &key.blocks[..])
                }
                Blocks::Stream(stream) => {
                    // The rows of the oil space last from one attempt to the next.
                    let with_p1 = if attempt == 0 { all } else { u };
                    let window = &mut room[..map::window_len(p)];
                    map::multiply_blocks(p, rows, [with_p1, u], &mut Expansion { stream, window });
                }
            }
            challenge.add_linear_term(p, rows, room, backend);
            let oil_rows = prepared.map_or(&rows[vinegars * p.row_pitch()..], |key| &key.oil_rows);

            y.copy_from_slice(challenge.t());
            let (a, room) = room.split_at_mut(self.forms_room().iter().sum());
            self.linearize(a, y, all, [rows, oil_rows], room);
            // Step 3.5. With x = r + x′, the x′ that is wanted is zero at the free columns.
            let column_pitch = padded(p.width());
            if unknowns > p.m {
                batch::unpack_into(field, r, &stream[p.k * u_len..]);
                let a_r = &mut room[..column_pitch];
                a_r.fill(0);
                Scalars::new(field, r, words).add_dot(a_r, a);
                batch::add(y, a_r);
            }
            let system = LinearSystem {
                field,
                equations: p.m,
                columns: a,
                pitch: column_pitch,
                right_side: y,
            };
            // Step 3.4. The specification treats the number of attempts as public.
            if declassify(system.solve(x, room) == p.m) {
                batch::add(x, r);
                self.release(s, vectors, x, room, words);
                return Ok(());
            }
        }
        Err(malformed_key("it gives no system of full rank"))
    }

    /// The lengths of the forms uᵀ·P·(u, o) and oᵀ·P·u, whose place A takes.
    fn forms_room(self) -> [usize; 2] {
        let p = self.p;
        [Forms::room(p, paired(p.k) + paired(p.o), p.k), Forms::room(p, paired(p.k), p.o)]
    }

    fn release_room(self) -> [usize; 3] {
        let p = self.p;
        [paired(p.k) * Vectors::pitch(p.o), paired(p.k) * padded(p.vector_pitch()), p.k * p.n]
    }

    /// The most that any step works in.
    fn room(self) -> usize {
        let Self { p, backend, .. } = self;
        let after_forms = [
            Forms::whipping_room(p, backend),
            p.mixer([p.k, p.k, p.o], backend).room(),
            LinearSystem::room(SmallField::gf16(backend), p.m, p.k * p.o),
            self.release_room().into_iter().map(padded).sum(),
        ];
        let forms: usize = self.forms_room().iter().sum();
        (forms + after_forms.into_iter().fold(0, usize::max))
            .max(map::window_len(p))
            .max(keys::seed_room(p))
    }

    /// Steps 3.2 and 3.3: writes the columns of A, each [`padded`], and adds Q(u) to `y`.
    fn linearize(
        self,
        a: &mut [u8],
        y: &mut [u8],
        vectors: Vectors<'_>,
        [u_rows, oil_rows]: [&[u8]; 2],
        room: &mut [u8],
    ) {
        let Self { p, backend, .. } = self;
        let vinegars = paired(p.k);
        let [from_u, from_oil] = carve(a, self.forms_room());
        let from_u = Forms::new(p, vectors, u_rows, p.k, from_u);
        let from_oil = Forms::new(p, vectors.part(0..vinegars), oil_rows, p.o, from_oil);
        from_u.add_whipped(p, y, room, backend);

        let mixer = p.mixer([p.k, p.k, p.o], backend);
        let mut m = mixer.terms(room);
        let u_p_o = Entries { bytes: from_u.entry(vinegars, 0), ..from_u.0 };
        m.add(u_p_o.t(), [p.k, p.o], p.width(), backend);
        m.add(from_oil.0, [p.k, p.o], p.width(), backend);
        mixer.mix(a, &p.exponents(), room);
    }

    /// Step 3.6: packs each sᵢ = uᵢ + Σ xᵢ\[a\]·oₐ.
    fn release(self, s: &mut [u8], vectors: &[u8], x: &[u8], room: &mut [u8], words: &mut [u64]) {
        let p = self.p;
        let field = SmallField::gf16(self.backend);
        let pitch = p.vector_pitch();
        let (u, oil) = vectors.split_at(paired(p.k) * pitch);
        let [pieces, oil_parts, elements] = carve(room, self.release_room());
        pieces.fill(0);
        for i in 0..p.k {
            pieces[i * Vectors::pitch(p.o)..][..p.o].copy_from_slice(&x[i * p.o..][..p.o]);
        }
        let x = Vectors::new(field, pieces, [paired(p.k), p.o, Vectors::pitch(p.o)], words);
        x.multiply_rows(oil_parts, padded(pitch), oil, [p.o, p.n, pitch]);
        for i in 0..p.k {
            let s_i = &mut elements[i * p.n..][..p.n];
            s_i.copy_from_slice(&u[i * pitch..][..p.n]);
            batch::add(s_i, &oil_parts[i * padded(pitch)..]);
        }
        batch::pack_into(field, s, elements);
    }
}

/// Where P1 and P2 come from.
enum Blocks<'a> {
    Prepared(&'a Prepared),
    Stream(&'a mut Keystream),
}

/// Where the target comes from, and the u and the r of each attempt.
pub(super) enum Task<'a> {
    Sign { digest: &'a [u8], salt: &'a [u8] },
    Preimage { target: &'a [u8], random: &'a mut dyn Random },
}

impl Task<'_> {
    /// Step 2, and beside it the first attempt's step 3.1 and the stream that holds O.
    fn start(
        &mut self,
        p: &Params,
        seed: &[u8],
        stream: &mut [u8],
        oil_stream: &mut [u8],
    ) -> Result<Challenge> {
        let for_oil = Shake::of(&[seed]);
        match *self {
            Self::Sign { digest, salt } => {
                Ok(Challenge::squeezed_by(p, digest, salt, |shake, bytes| {
                    let for_stream = Shake::of(&[digest, salt, seed, &[0]]);
                    Shake::squeeze_together([
                        (&for_stream, stream),
                        (&for_oil, oil_stream),
                        (shake, bytes),
                    ]);
                }))
            }
            Self::Preimage { target, .. } => {
                for_oil.squeeze(oil_stream);
                self.draw(0, seed, stream).map(|()| Challenge::of_target(target))
            }
        }
    }

    /// Step 3.1.
    fn draw(&mut self, attempt: u8, seed: &[u8], stream: &mut [u8]) -> Result<()> {
        match self {
            Self::Sign { digest, salt } => {
                Shake::of(&[digest, salt, seed, &[attempt]]).squeeze(stream)
            }
            Self::Preimage { random, .. } => random.fill(stream)?,
        }
        Ok(())
    }
}
