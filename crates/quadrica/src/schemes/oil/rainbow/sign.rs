//! Signing: solve F(x) = S⁻¹·z layer by layer, and release T⁻¹·x. It is deterministic.

use quadrica_algebra::small::SmallField;
use quadrica_algebra::small::tensor::{self, LinearSystem, Scalars, Scratch, Workspace, padded};
use quadrica_simd::{Backend, declassify};
use rand_core::Rng;

use super::keys;
use super::params::{Block, Form, Params};
use super::triangular::Triangular;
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
        if self.form != Form::Compressed {
            return sign(self, signature, key.bytes, message, backend);
        }
        key.with_prepared(
            |seeds| Ok(keys::expand_secret(self, seeds, backend)),
            |key| sign(&self.classic(), signature, key, message, backend),
        )
    }
}

fn sign(
    p: &Params,
    signature: &mut [u8],
    secret_key: &[u8],
    message: Message<'_>,
    backend: Backend,
) -> Result<()> {
    let field = p.field(backend);
    let [seed, s_inverse, t_inverse, f] = split(secret_key, p.secret_parts());
    let s_inverse = Triangular { field, sizes: &p.groups[1..], bytes: s_inverse };
    let t_inverse = Triangular { field, sizes: &p.groups, bytes: t_inverse };
    let digest = p.hash.of_message(message)?;
    let mut generator = p.generator(&p.hash.of(&[seed, &digest]));
    let (w, salt) = signature.split_at_mut(p.bytes(p.n()));
    'vinegar: for vinegar_draws in 1..MAX_DRAWS {
        generator.fill_bytes(&mut w[..p.width(0)]);
        // The specification tests the first layer's matrix before it draws a salt. Solving tests
        // it anyway, so salts come from a copy of the generator, which a singular matrix discards.
        let mut salts = generator.clone();
        for _ in vinegar_draws..MAX_DRAWS {
            salts.fill_bytes(salt);
            // y = S⁻¹·z, where z = H(digest ‖ salt).
            let mut y = p.target(&digest, salt);
            s_inverse.apply(&mut y);
            match invert(p, field, f, &mut y, w) {
                Outcome::Solved => {
                    t_inverse.apply(w);
                    return Ok(());
                }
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

/// Completes the packed `x`, whose group 0 is given, so that F(x) = y. Uses `y` as scratch.
pub(super) fn invert(
    p: &Params,
    field: SmallField,
    mut f: &[u8],
    y: &mut [u8],
    x: &mut [u8],
) -> Outcome {
    let most = p.groups.iter().copied().fold(0, usize::max);
    let row = padded(most * p.bytes(most));
    let lens = [p.n(), row, row, LinearSystem::room(field, most, most)];
    let mut workspace = Workspace::new(lens, Scalars::room(field, p.n()));
    let ([elements, columns, sums, room], words) = workspace.parts();
    tensor::unpack_into(field, &mut elements[p.variables(0)], x);
    let mut start = 0;
    for layer in p.layers() {
        let oil = p.variables(layer);
        let (known, unknown) = elements[..oil.end].split_at_mut(oil.start);
        let known = Scalars::new(field, known, words);
        let right_side = &mut y[p.equations(layer)];
        // With the earlier groups known, the blocks that touch this layer's oil give a linear system, and
        // the others move to its right side.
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
        tensor::pack_into(field, &mut x[p.bytes(oil.start)..], unknown);
    }
    Outcome::Solved
}
