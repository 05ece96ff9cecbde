//! Signing: fix the vinegar u, solve uᵀ·S·x = t + uᵀ·P1·u, and release (u + O·x, x).
//!
//! 1. t = XOF(message ‖ salt).
//! 2. For c from 0 to 254:
//!    1. u = XOF(message ‖ salt ‖ seed ‖ c).
//!    2. L = uᵀ·S, and y = t + uᵀ·P1·u.
//!    3. If L is singular, go to the next c.
//!    4. Solve L·x = y, and release (u + O·x) ‖ x ‖ salt.

use quadrica_algebra::small::SmallField;
use quadrica_algebra::small::tensor::{
    self, LinearSystem, Scalars, Scratch, Workspace, carve, padded,
};
use quadrica_simd::{Backend, declassify};

use super::keys;
use super::params::{Form, MAX_EQUATIONS, Params, SEED_LEN};
use crate::base::error::malformed_key;
use crate::base::parts::split_mut;
use crate::base::random::Random;
use crate::base::{Message, Result};
use crate::family::{Context, KeyView, Signer};
use crate::schemes::oil::expansion::Expansion;
use crate::symmetric::keystream::Keystream;
use crate::symmetric::shake::Shake;

/// SHAKE256 after message ‖ salt.
pub(super) fn absorb(message: Message<'_>, salt: &[u8]) -> Result<Shake> {
    let mut shake = Shake::default();
    message.absorb(|part| shake.update(part))?;
    shake.update(salt);
    Ok(shake)
}

impl Signer for Params {
    /// The key in the classic form.
    type Prepared = Scratch;

    fn prepare(&self, secret_key: &[u8], context: &Context) -> Result<Option<Scratch>> {
        let expand = || keys::expand_secret(self, secret_key, context.backend);
        Ok((self.form == Form::PkcSkc).then(expand))
    }

    fn sign(
        &self,
        signature: &mut [u8],
        key: KeyView<'_, Scratch>,
        message: Message<'_>,
        random: &mut dyn Random,
        context: &Context,
    ) -> Result<()> {
        let (p, secret_key) = self.fullest(key);
        sign(&p, signature, secret_key, message, random, context.backend)
    }
}

fn sign(
    p: &Params,
    signature: &mut [u8],
    secret_key: &[u8],
    message: Message<'_>,
    random: &mut dyn Random,
    backend: Backend,
) -> Result<()> {
    let (w, salt) = signature.split_at_mut(p.bytes(p.n));
    random.fill(salt)?;
    let for_target = absorb(message, salt)?;
    let for_vinegar = |c: u8| {
        let mut shake = for_target.clone();
        shake.update(&secret_key[..SEED_LEN]);
        shake.update(&[c]);
        shake
    };
    // Step 1, side by side with step 2.1 for c = 0.
    let t = &mut [0; MAX_EQUATIONS][..p.width()];
    Shake::squeeze_together([(&for_target, t), (&for_vinegar(0), &mut w[..p.bytes(p.v())])]);
    invert(p, w, secret_key, t, backend, &mut |c, vinegar| {
        if c > 0 {
            for_vinegar(c).squeeze(vinegar);
        }
        Ok(())
    })
}

/// Step 2: writes a packed `w` with P(w) = `t`. `draw` gives the vinegar for each c.
pub(super) fn invert(
    p: &Params,
    w: &mut [u8],
    secret_key: &[u8],
    t: &[u8],
    backend: Backend,
    draw: &mut dyn FnMut(u8, &mut [u8]) -> Result<()>,
) -> Result<()> {
    let field = p.field(backend);
    let is_compact = p.form == Form::PkcSkc;
    let [_, o_len, ..] = p.secret_parts();
    let seed_len = if is_compact { p.expanded_seed_len() } else { 0 };
    let room = Key::room(p, backend).max(LinearSystem::room(field, p.m, p.m));
    let lens = [seed_len, p.v(), p.m, padded(p.m * p.width()), p.width(), room];
    let mut workspace = Workspace::new(lens, 2 * Scalars::room(field, p.v().max(p.m)));
    let ([expanded_seed, u, x, l, y, room], words) = workspace.parts();
    let key = if is_compact {
        let (public_seed, o) = keys::expand_seed(expanded_seed, secret_key);
        Key { p, field, o, blocks: Blocks::Seed(public_seed) }
    } else {
        let (o, p1_and_s) = secret_key[SEED_LEN..].split_at(o_len);
        Key { p, field, o, blocks: Blocks::Stored(p1_and_s) }
    };

    let [vinegar, oil] = split_mut(w, [p.bytes(p.v()), p.width()]);
    for c in 0..u8::MAX {
        draw(c, vinegar)?;
        tensor::unpack_into(field, u, vinegar);
        // Step 2.2.
        y.copy_from_slice(t);
        key.fix_vinegar(l, y, u, room, words);
        // Steps 2.3 and 2.4.
        let l_x_equals_y =
            LinearSystem { field, equations: p.m, columns: l, pitch: p.width(), right_side: y };
        // The specification treats the number of attempts as public.
        if declassify(l_x_equals_y.solve(x, room) == p.m) {
            // The vinegar becomes u + O·x.
            Scalars::new(field, x, words).add_dot(vinegar, key.o);
            tensor::pack_into(field, oil, x);
            return Ok(());
        }
    }
    Err(malformed_key("it gives only singular systems"))
}

struct Key<'a> {
    p: &'a Params,
    field: SmallField,
    /// O, by columns.
    o: &'a [u8],
    blocks: Blocks<'a>,
}

enum Blocks<'a> {
    /// P1 ‖ S.
    Stored(&'a [u8]),
    /// The seed of P1 ‖ P2.
    Seed(&'a [u8]),
}

impl Key<'_> {
    /// The lengths of uᵀ·P1, and for a compact key of P1·u, a column of O and the window.
    fn parts(p: &Params, backend: Backend) -> [usize; 4] {
        let row = padded(p.v() * p.width());
        // Without a vector multiply, each band has a cost of its own.
        let rows = if backend.is_portable() { 64 } else { 4 };
        match p.form {
            Form::PkcSkc => {
                [row, row, padded(p.v()), Expansion::window_len(rows, p.shape().row_len())]
            }
            Form::Classic | Form::Pkc => [row, 0, 0, 0],
        }
    }

    fn room(p: &Params, backend: Backend) -> usize {
        Self::parts(p, backend).into_iter().map(padded).sum()
    }

    /// Makes `l` the columns of L = uᵀ·S, and adds uᵀ·P1·u to `y`.
    fn fix_vinegar(
        &self,
        l: &mut [u8],
        y: &mut [u8],
        u: &[u8],
        room: &mut [u8],
        words: &mut [u64],
    ) {
        let Self { p, field, o, .. } = *self;
        let shape = p.shape();
        let [u_p1, polar, column, window] = carve(room, Self::parts(p, field.backend()));
        let (u_words, words) = words.split_at_mut(words.len() / 2);
        let u = Scalars::new(field, u, u_words);
        l.fill(0);
        match self.blocks {
            Blocks::Stored(mut blocks) => {
                u.add_form(y, u, shape.p1(), &mut blocks, u_p1);
                u.add_row_sums(l, shape.p2(), &mut blocks);
            }
            Blocks::Seed(seed) => {
                u_p1.fill(0);
                polar.fill(0);
                self.multiply_stream(seed, u, [u_p1, polar, l], window);
                u.add_dot(y, u_p1);
                // uᵀ·S = (uᵀ·P1 + (P1·u)ᵀ)·O + uᵀ·P2, which costs a fraction of S itself.
                tensor::add(polar, u_p1);
                let columns = (o, p.bytes(shape.v));
                tensor::add_combinations(field, (l, shape.width), columns, polar, (column, words));
            }
        }
    }

    /// Adds uᵀ·P1, P1·u and uᵀ·P2 to `sums`. Out of line, so that only a compact key has the stream's
    /// table on its stack, to be cleared.
    #[inline(never)]
    fn multiply_stream(
        &self,
        seed: &[u8],
        u: Scalars<'_>,
        sums: [&mut [u8]; 3],
        window: &mut [u8],
    ) {
        let [u_p1, p1_u, u_p2] = sums;
        let stream = &mut Keystream::new(seed, self.field.backend());
        let mut blocks = Expansion { stream, window };
        u.add_both_sums([u_p1, p1_u], self.p.shape().p1(), &mut blocks);
        u.add_row_sums(u_p2, self.p.shape().p2(), &mut blocks);
    }
}
