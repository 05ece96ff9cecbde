//! Signing: solve F(x) = S⁻¹·z layer by layer, and release T⁻¹·x. It is deterministic.

use quadrica_algebra::small::SmallField;
use quadrica_algebra::small::batch;
use rand_core::Rng;

use super::params::{Block, Params};
use super::triangular::Triangular;
use crate::error::malformed_key;
use crate::forms::{HalfValue, split};
use crate::{Backend, Message, Result};

/// The most draws of vinegar and of salt together.
pub(super) const MAX_DRAWS: usize = 127;

pub(super) fn sign(
    p: &Params,
    signature: &mut [u8],
    secret_key: &[u8],
    message: Message<'_>,
    backend: Backend,
) -> Result<()> {
    let field = p.field(backend);
    let [seed, s_inverse, t_inverse, f] = split(secret_key, p.secret_parts());
    let s_inverse = Triangular { field, sizes: &p.groups[1..], bytes: s_inverse };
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
            let mut y = p.target(&digest, salt);
            s_inverse.apply(&mut y);
            match invert(p, field, f, &mut y, w)? {
                Outcome::Solved => {
                    Triangular { field, sizes: p.groups, bytes: t_inverse }.apply(w);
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
) -> Result<Outcome> {
    for layer in p.layers() {
        let oil = p.variables(layer);
        let known = batch::unpack(field, oil.start, x);
        let mut half = HalfValue::new(field, oil.end, p.width(layer));
        for block in p.blocks_of(layer).filter(Block::is_central) {
            let layout = p.layout(block);
            let bytes = f.split_off(..layout.len()).expect("the key has every central block");
            half.add(layout, bytes, &known[p.variables(block.a)], p.variables(block.b).start);
        }
        let right_side = &mut y[p.equations(layer)];
        half.finish(right_side, &known);
        let Some(solution) = half.entries(oil.clone()).solve(right_side) else {
            return Ok(Outcome::Singular { layer });
        };
        solution.pack_into(&mut x[p.bytes(oil.start)..p.bytes(oil.end)])?;
    }
    Ok(Outcome::Solved)
}
