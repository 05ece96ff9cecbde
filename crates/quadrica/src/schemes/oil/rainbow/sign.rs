//! Signing: solve F(x) = S⁻¹·z layer by layer, and release T⁻¹·x. It is deterministic.

use quadrica_algebra::small::SmallField;
use quadrica_algebra::small::tensor::{self, LinearSystem, Scalars, Scratch, Workspace, padded};
use quadrica_simd::{Backend, declassify};
use rand_core::Rng;

use super::keys::{self, Secret};
use super::params::{Block, Form, Params, SEED_LEN};
use crate::base::error::malformed_key;
use crate::base::parts::split;
use crate::base::random::Random;
use crate::base::{Message, Result};
use crate::family::{Context, KeyView, Signer};

/// The most draws of vinegar and of salt together.
pub(super) const MAX_DRAWS: usize = 127;

impl Signer for Params {
    /// The key in the classic form.
    type Prepared = Scratch;

    fn prepare(&self, secret_key: &[u8], context: &Context) -> Result<Option<Scratch>> {
        let expand = || keys::expand_secret(self, secret_key, context.backend);
        Ok((self.form == Form::Compressed).then(expand))
    }

    fn sign(
        &self,
        signature: &mut [u8],
        key: KeyView<'_, Scratch>,
        message: Message<'_>,
        _: &mut dyn Random,
        context: &Context,
    ) -> Result<()> {
        let backend = context.backend;
        let (p, secret_key) = self.fullest(key);
        if p.form == Form::Compressed {
            return sign(
                &p,
                signature,
                Secret::expand(&p, secret_key, backend).key(),
                message,
                backend,
            );
        }
        sign(&p, signature, secret_key, message, backend)
    }
}

fn sign(
    p: &Params,
    signature: &mut [u8],
    secret_key: &[u8],
    message: Message<'_>,
    backend: Backend,
) -> Result<()> {
    let mut key = Key::new(p, secret_key, backend);
    let digest = p.hash.of_message(message)?;
    let mut generator = p.generator(&p.hash.of(&[&secret_key[..SEED_LEN], &digest]));
    let (w, salt) = signature.split_at_mut(p.bytes(p.n()));
    'vinegar: for vinegar_draws in 1..MAX_DRAWS {
        generator.fill_bytes(&mut w[..p.width(0)]);
        // The specification tests the first layer's matrix before it draws a salt. Solving tests
        // it anyway, so salts come from a copy of the generator, which a singular matrix discards.
        let mut salts = generator.clone();
        for _ in vinegar_draws..MAX_DRAWS {
            salts.fill_bytes(salt);
            match key.invert(w, |z| p.write_target(z, &digest, salt)) {
                Outcome::Solved => return Ok(()),
                Outcome::Singular { layer: 1 } => continue 'vinegar,
                Outcome::Singular { .. } => {}
            }
        }
        break;
    }
    Err(malformed_key("it gives only singular systems"))
}

pub(super) enum Outcome {
    Solved,
    Singular { layer: usize },
}

/// An expanded secret key, and the memory in which it inverts P.
pub(super) struct Key<'a> {
    p: &'a Params,
    field: SmallField,
    parts: [&'a [u8]; 4],
    workspace: Workspace<5>,
}

impl<'a> Key<'a> {
    pub(super) fn new(p: &'a Params, secret_key: &'a [u8], backend: Backend) -> Self {
        let field = p.field(backend);
        let most = p.groups.iter().copied().fold(0, usize::max);
        let row = padded(most * p.bytes(most));
        let lens = [p.bytes(p.m()), p.n(), row, row, LinearSystem::room(field, most, most)];
        let workspace = Workspace::new(lens, Scalars::room(field, p.n()));
        Self { p, field, parts: split(secret_key, p.secret_parts()), workspace }
    }

    /// Turns the packed `w`, which starts with the vinegar, into a preimage of the z that `target`
    /// writes. A singular system leaves the vinegar as it is.
    pub(super) fn invert(&mut self, w: &mut [u8], target: impl FnOnce(&mut [u8])) -> Outcome {
        let Self { p, field, parts: [_, s_inverse, t_inverse, mut f], .. } = *self;
        let [of_s, of_t] = p.maps(field);
        let ([y, x, columns, sums, room], words) = self.workspace.parts();
        target(y);
        of_s.apply(s_inverse, y, (x, words));
        tensor::unpack_into(field, &mut x[p.variables(0)], w);
        let mut start = 0;
        for layer in p.layers() {
            let oil = p.variables(layer);
            let (known, unknown) = x[..oil.end].split_at_mut(oil.start);
            let known = Scalars::new(field, known, words);
            let right_side = &mut y[p.equations(layer)];
            // With the earlier groups known, the blocks that touch this layer's oil give a linear system,
            // and the others move to its right side.
            columns.fill(0);
            for central in p.blocks_of(layer).filter(Block::is_central) {
                let block = p.outline(central).at(start);
                let a = known.part(p.variables(central.a));
                if central.b == layer {
                    a.add_row_sums(columns, block, &mut f);
                } else {
                    a.add_form(right_side, known.part(p.variables(central.b)), block, &mut f, sums);
                }
                start = block.end();
            }
            let pitch = p.width(layer);
            let system = LinearSystem { field, equations: oil.len(), columns, pitch, right_side };
            // The specification draws again, so its time shows this too.
            if declassify(system.solve(unknown, room) < oil.len()) {
                return Outcome::Singular { layer };
            }
        }
        tensor::pack_into(field, w, x);
        of_t.apply(t_inverse, w, (x, words));
        Outcome::Solved
    }
}
