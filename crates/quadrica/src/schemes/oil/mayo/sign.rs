//! Signing: fix k vinegars uᵢ, solve A·x = t + Q(u), and release each uᵢ + (O·xᵢ, xᵢ) (section 4).
//!
//! L = (P1 + P1ᵀ)·O + P2 is never formed. With the oil space's basis oₐ, Mⱼ\[a\] is
//! uⱼᵀ·P·oₐ + oₐᵀ·P·uⱼ, so one pass over P1 with the u and the o together gives all that is needed.

use quadrica_algebra::small::SmallField;
use quadrica_algebra::small::tensor::{
    self, LinearSystem, Scalars, Scratch, Vectors, Workspace, carve, padded,
};
use quadrica_simd::{Backend, declassify};
use zeroize::Zeroizing;

use super::keys;
use super::map::{self, Challenge, Forms};
use super::params::{MAX_HASH_LEN, Params, paired};
use super::strips::{Grid, Source};
use crate::base::error::malformed_key;
use crate::base::parts::split_mut;
use crate::base::random::Random;
use crate::base::{Message, Result};
use crate::symmetric::shake::Shake;

/// What a prepared key keeps beside its seed.
pub(crate) struct Prepared {
    oil: Scratch,
    /// P1 and P2.
    bands: Scratch,
    /// The rows oₐᵀ·P1, one strip after another.
    oil_rows: Scratch,
}

impl Prepared {
    pub(super) fn new(p: &Params, seed: &[u8], backend: Backend) -> Self {
        let field = SmallField::gf16(backend);
        let grid = Grid::new(p, backend);
        let count = paired(p.o);
        let len = p.vector_len();
        let mut workspace = Workspace::new([keys::seed_room(p)], Vectors::room(field, count, len));
        let ([room], words) = workspace.parts();

        let mut oil = Scratch::zeros(count * len);
        let public_seed = keys::expand_seed(p, &mut oil, seed, room, backend);
        let bands = grid.expand(&public_seed);
        let vectors = Vectors::new(field, &oil, [count, len, len], words);
        let mut oil_rows = Scratch::zeros(grid.vinegar_strips() * grid.rows_len(count));
        let mut of_each = oil_rows.chunks_exact_mut(grid.rows_len(count));
        grid.pass(Source::Expanded(&bands), None, |pass, strip| {
            if let Some(rows) = of_each.next() {
                pass.multiply(rows, vectors, strip, &mut []);
            }
        });
        Self { oil, bands, oil_rows }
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
        let len = p.vector_len();
        // The uᵢ come first among the vectors, and the oₐ after them.
        let count = paired(p.k + p.o);
        let u_len = p.v().div_ceil(2);
        let unknowns = p.k * p.o;

        let stream = p.k * u_len + unknowns.div_ceil(2);
        let forms = self.forms_room().into_iter().map(padded).sum::<usize>();
        // A takes the place of the forms.
        let a = forms.max(unknowns * padded(p.width()));
        let lens = [count * len + padded(1), stream, unknowns, unknowns, p.width(), a, self.room()];
        let words = Vectors::room(field, count, len).max(Scalars::room(field, unknowns));
        let mut workspace = Workspace::new(lens, words);
        let ([vectors, stream, r, x, y, a, room], words) = workspace.parts();

        // Step 2.
        let oil_stream = &mut room[..if prepared.is_some() { 0 } else { keys::stream_len(p) }];
        let challenge = task.start(p, seed, stream, oil_stream)?;
        let oil = &mut vectors[p.k * len..][..p.o * len];
        let public_seed;
        let source = match prepared {
            Some(prepared) => {
                oil.copy_from_slice(&prepared.oil[..p.o * len]);
                Source::Expanded(&prepared.bands)
            }
            None => {
                public_seed = keys::read_stream(p, oil, room, backend);
                Source::Seed(&public_seed)
            }
        };

        for c in 0..=u8::MAX {
            // Step 3.1.
            if c > 0 {
                task.draw(c, seed, stream)?;
            }
            for i in 0..p.k {
                tensor::unpack_into(field, &mut vectors[i * len..][..p.v()], &stream[i * u_len..]);
            }

            // Steps 3.2 and 3.3.
            let all = Vectors::new(field, vectors, [count, len, len], words);
            self.take_forms(a, all, source, &challenge, room);
            y.copy_from_slice(challenge.t());
            self.linearize(a, y, room);

            // Step 3.5. With x = r + x′, the x′ that is wanted is zero at the free columns.
            let pitch = padded(p.width());
            if unknowns > p.m {
                tensor::unpack_into(field, r, &stream[p.k * u_len..]);
                let a_r = &mut room[..pitch];
                a_r.fill(0);
                Scalars::new(field, r, words).add_dot(a_r, a);
                tensor::add(y, a_r);
            }
            let system = LinearSystem { field, equations: p.m, columns: a, pitch, right_side: y };
            // Step 3.4. The specification treats the number of attempts as public.
            if declassify(system.solve(x, room) == p.m) {
                tensor::add(x, r);
                self.release(s, vectors, x, room, words);
                return Ok(());
            }
        }
        // Step 4.
        Err(malformed_key("it gives no system of full rank"))
    }

    /// The lengths of the forms uᵀ·P·(u, o) and oᵀ·P·u.
    fn forms_room(self) -> [usize; 2] {
        let p = self.p;
        [Forms::room(p, paired(p.k + p.o), p.k), Forms::room(p, paired(p.k), p.o)]
    }

    /// The lengths of a strip's rows, and of the window.
    fn strips_room(self) -> [usize; 2] {
        let p = self.p;
        let grid = Grid::new(p, self.backend);
        [grid.rows_len(paired(p.k + p.o)), grid.window_len()]
    }

    fn release_room(self) -> [usize; 3] {
        let p = self.p;
        [paired(p.k) * Vectors::pitch(p.o), paired(p.k) * padded(p.vector_len()), p.k * p.n]
    }

    /// The most that any step works in.
    fn room(self) -> usize {
        let Self { p, backend, .. } = self;
        let steps = [
            keys::seed_room(p),
            self.strips_room().into_iter().map(padded).sum(),
            Forms::linear_room(p, paired(p.k + p.o)),
            Forms::whipping_room(p, backend),
            p.mixer([p.k, p.k, p.o], backend).room(),
            LinearSystem::room(SmallField::gf16(backend), p.m, p.k * p.o),
            self.release_room().into_iter().map(padded).sum(),
        ];
        steps.into_iter().fold(0, usize::max)
    }

    /// Writes the `forms` of `all` the vectors, in one pass over P1 and P2.
    fn take_forms(
        self,
        forms: &mut [u8],
        all: Vectors<'_>,
        source: Source<'_>,
        challenge: &Challenge,
        room: &mut [u8],
    ) {
        let Self { p, prepared, backend, .. } = self;
        let grid = Grid::new(p, backend);
        let [rows, window] = carve(room, self.strips_room());
        let [from_u, from_oil] = carve(forms, self.forms_room());
        let mut from_u = Forms::new(p, p.k, from_u);
        let mut from_oil = Forms::new(p, p.o, from_oil);
        let u = all.part(0..paired(p.k));
        let pitch = grid.row_pitch();
        let mut stored = prepared.map(|key| key.oil_rows.chunks_exact(grid.rows_len(paired(p.o))));
        grid.pass(source, None, |pass, strip| {
            // A u has no oil, so it meets nothing of oₐᵀ·P2.
            let x = if prepared.is_some() || strip.is_oil { u } else { all };
            pass.multiply(rows, x, strip, window);
            from_u.add(all, strip.variables(p), (rows, pitch), strip.is_last(p));
            if !strip.is_oil {
                let stored = stored.as_mut().and_then(Iterator::next);
                let oil_rows = stored.unwrap_or_else(|| &rows[p.k * pitch..]);
                from_oil.add(u, strip.variables(p), (oil_rows, pitch), strip.ends_its_block(p));
            }
        });
        from_u.add_linear_term(all, challenge, room, backend);
    }

    /// Adds Q(u) to `y`, and replaces the forms in `a` by the columns of A, each [`padded`].
    fn linearize(self, a: &mut [u8], y: &mut [u8], room: &mut [u8]) {
        let Self { p, backend, .. } = self;
        let [from_u, from_oil] = carve(a, self.forms_room());
        let from_u = Forms::new(p, p.k, from_u);
        let from_oil = Forms::new(p, p.o, from_oil);
        from_u.add_whipped(y, room, backend);

        let mixer = p.mixer([p.k, p.k, p.o], backend);
        let mut m = mixer.terms(room);
        m.add(from_u.entries_from(p.k, 0).t(), [p.k, p.o], p.width(), backend);
        m.add(from_oil.entries_from(0, 0), [p.k, p.o], p.width(), backend);
        mixer.mix(a, &p.exponents(), room);
    }

    /// Step 3.6: packs each sᵢ = uᵢ + Σ xᵢ\[a\]·oₐ.
    fn release(self, s: &mut [u8], vectors: &[u8], x: &[u8], room: &mut [u8], words: &mut [u64]) {
        let p = self.p;
        let field = SmallField::gf16(self.backend);
        let len = p.vector_len();
        let (u, oil) = vectors.split_at(p.k * len);
        let [pieces, o_x, elements] = carve(room, self.release_room());
        let pitch = Vectors::pitch(p.o);
        pieces.fill(0);
        for (piece, x_i) in pieces.chunks_exact_mut(pitch).zip(x.chunks_exact(p.o)) {
            piece[..p.o].copy_from_slice(x_i);
        }
        let pieces = Vectors::new(field, pieces, [paired(p.k), p.o, pitch], words);
        pieces.multiply_rows(o_x, padded(len), oil, [p.o, p.v(), len]);
        for (i, s_i) in elements.chunks_exact_mut(p.n).enumerate() {
            let (vinegar, oil) = s_i.split_at_mut(p.v());
            vinegar.copy_from_slice(&u[i * len..][..p.v()]);
            tensor::add(vinegar, &o_x[i * padded(len)..]);
            oil.copy_from_slice(&x[i * p.o..][..p.o]);
        }
        tensor::pack_into(field, s, elements);
    }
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
