//! The Merkle tree over the values of P's MAC polynomials.
//!
//! An equation's bits, k at a time, are the coefficients of a polynomial over GF(2ᵏ). Leaf i is the
//! hash of Eᵢ, the values of all m polynomials at the point ζᵢ. The points fill an eighth or a
//! quarter of the field, so an additive FFT finds the values, block by block of sorted points.

use alloc::vec::Vec;

use quadrica_algebra::multipoint::{AdditiveFft, Polynomials};
use quadrica_algebra::small::tensor::Scratch;
use quadrica_simd::Backend;

use super::params::Params;
use crate::base::Result;
use crate::family::Context;

/// The most working memory of all the threads together.
const MEMORY_FOR_THREADS: usize = 256 << 20;

/// The Eᵢ that wait to be hashed side by side.
const PENDING: usize = 8;

/// The first `count` of the points ζ. Repeats and zero are kept.
pub(super) fn points(p: &Params, seed: &[u8], count: usize) -> Vec<u32> {
    p.slots().read(&p.sponge().expand(seed, p.slots().len_of(count)), count)
}

/// The MAC polynomial of each equation of P.
pub(super) fn mac_polynomials(
    p: &Params,
    equations: &[u8],
    backend: Backend,
) -> Result<Polynomials> {
    let equations: Vec<&[u8]> = equations.chunks(p.equation_len()).collect();
    let coefficient = |j: usize, i: usize| p.slots().piece(equations[j], i);
    Ok(Polynomials::from_fn(&p.mac_field(backend)?, p.m, p.mac_len(), coefficient)?)
}

/// Fills `tree` with the nodes below the roots, layer by layer from the leaves.
pub(super) fn grow(
    p: &Params,
    tree: &mut [u8],
    equations: &[u8],
    seed: &[u8],
    context: &Context,
) -> Result<()> {
    let (mut layer, mut above) = tree.split_at_mut(p.leaves() * p.node_len());
    hash_leaves(p, layer, equations, seed, context)?;
    while let Some(parents) = above.split_off_mut(..layer.len() / 2) {
        hash_pairs(p, layer, parents, context.backend);
        layer = parents;
    }
    Ok(())
}

fn hash_leaves(
    p: &Params,
    leaves: &mut [u8],
    equations: &[u8],
    seed: &[u8],
    context: &Context,
) -> Result<()> {
    let fft = AdditiveFft::new(mac_polynomials(p, equations, context.backend)?);
    let places = leaves.chunks_mut(p.node_len());
    let mut leaves: Vec<_> = points(p, seed, p.leaves()).into_iter().zip(places).collect();
    leaves.sort_unstable_by_key(|(point, _)| *point);
    let blocks = leaves.chunk_by_mut(|(a, _), (b, _)| a ^ b < fft.block_len()).collect();

    let len = p.opening_len();
    let most_threads = MEMORY_FOR_THREADS / fft.evaluator_size();
    context.threads.for_each(blocks, most_threads, || {
        let mut evaluator = fft.evaluator();
        let mut pending = Scratch::zeros(PENDING * len);
        move |block: &mut [(u32, &mut [u8])]| {
            let points: Vec<u32> = block.iter().map(|(point, _)| *point).collect();
            let mut places = block.iter_mut().map(|(_, leaf)| &mut **leaf);
            let mut count = 0;
            evaluator.evaluate(&points, |values| {
                p.slots().write(values, &mut pending[count * len..][..len]);
                count += 1;
                if count == PENDING || count == places.len() {
                    p.sponge().hash_each(
                        context.backend,
                        &pending[..count * len],
                        len,
                        &mut places,
                    );
                    count = 0;
                }
            })?;
            Ok(())
        }
    })
}

/// Whether `tree` is what [`grow`] makes, short of a forgery: each node is the hash of its children,
/// and the first few leaves are those of P and the seed.
pub(super) fn is_intact(
    p: &Params,
    tree: &[u8],
    equations: &[u8],
    seed: &[u8],
    backend: Backend,
) -> Result<bool> {
    let (mut layer, mut above) = tree.split_at(p.leaves() * p.node_len());
    let mut hashes = Scratch::zeros(layer.len() / 2);
    let mut openings = Scratch::zeros(PENDING * p.opening_len());
    let values = mac_polynomials(p, equations, backend)?.evaluate(&points(p, seed, PENDING))?;
    for (opening, values) in openings.chunks_mut(p.opening_len()).zip(values) {
        p.slots().write(&values, opening);
    }
    let leaves = &mut hashes[..PENDING * p.node_len()];
    p.sponge().hash_each(backend, &openings, p.opening_len(), leaves.chunks_mut(p.node_len()));
    let mut holds = layer.starts_with(leaves);
    while let Some(parents) = above.split_off(..layer.len() / 2) {
        hash_pairs(p, layer, &mut hashes[..parents.len()], backend);
        holds &= hashes.starts_with(parents);
        layer = parents;
    }
    Ok(holds)
}

/// Hashes each two neighbours among `children` into one of `parents`.
pub(super) fn hash_pairs(p: &Params, children: &[u8], parents: &mut [u8], backend: Backend) {
    p.sponge().hash_each(backend, children, 2 * p.node_len(), parents.chunks_mut(p.node_len()));
}

/// Writes the siblings of the nodes from `leaf` up.
pub(super) fn write_path(p: &Params, mut tree: &[u8], leaf: usize, path: &mut [u8]) {
    let h = p.node_len();
    for (height, sibling) in path.chunks_mut(h).enumerate() {
        sibling.copy_from_slice(&tree[(leaf >> height ^ 1) * h..][..h]);
        tree = &tree[(p.leaves() >> height) * h..];
    }
}

/// Whether the path of each of `leaves` leads from its opening to its root.
pub(super) fn paths_hold(
    p: &Params,
    roots: &[u8],
    leaves: &[usize],
    openings: &[u8],
    paths: &[u8],
    backend: Backend,
) -> bool {
    let h = p.node_len();
    let mut nodes = vec![0; leaves.len() * h];
    let mut pairs = Vec::new();
    p.sponge().hash_each(backend, openings, p.opening_len(), nodes.chunks_mut(h));
    for height in 0..p.depth() {
        pairs.clear();
        for ((leaf, node), path) in
            leaves.iter().zip(nodes.chunks(h)).zip(paths.chunks(p.depth() * h))
        {
            let mut pair = [node, &path[height * h..][..h]];
            pair.rotate_left(leaf >> height & 1);
            pair.iter().for_each(|child| pairs.extend_from_slice(child));
        }
        hash_pairs(p, &pairs, &mut nodes, backend);
    }
    let root = |leaf: &usize| &roots[(leaf >> p.depth()) * h..][..h];
    nodes.chunks(h).eq(leaves.iter().map(root))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::family::NamedSets;

    /// A false R̂ can agree with the true one at the c − 1 most repeated points, and passes if every
    /// opening falls on one of those.
    #[test]
    fn the_stated_soundness_is_that_of_real_points() {
        for set in &Params::NAMED[1..] {
            let p = &set.params;
            let mut points = points(p, &[1; 32][..p.level / 8], p.leaves());
            points.sort_unstable();
            let mut repeats: Vec<_> = points.chunk_by(PartialEq::eq).map(<[_]>::len).collect();
            repeats.sort_unstable();
            let covered: usize = repeats.iter().rev().take(p.mac_len() - 1).sum();
            let bits = p.theta as f64 * (p.leaves() as f64 / covered as f64).log2();

            let (_, stated) = set.security.note.unwrap().split_once("only by 2^-").unwrap();
            let stated: f64 = stated.split_once(',').unwrap().0.parse().unwrap();
            assert!((bits - stated).abs() < 1.0, "{set}: {bits}");
        }
    }
}
