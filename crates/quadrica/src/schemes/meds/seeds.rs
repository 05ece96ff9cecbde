//! The seeds of the rounds, as the leaves of a tree in which node v has children 2v + 1 and 2v + 2.
//! A compact set has only the leaves.

use alloc::vec::Vec;
use core::ops::Range;

use quadrica_algebra::small::tensor::Scratch;
use quadrica_simd::Backend;
use shake::XofReader;

use super::params::{Params, SEED_LEN};
use super::sampling::xof;
use crate::base::{Error, Result};
use crate::symmetric::sponge::Sponge;

/// The bytes of α ‖ seed ‖ LE32(number).
pub(super) fn input_len(p: &Params) -> usize {
    SEED_LEN + p.seed_len + 4
}

/// Hashes α ‖ seed ‖ LE32(number) into each of `outputs`. `room` holds all those inputs.
pub(super) fn derive<'a, 'b>(
    p: &Params,
    backend: Backend,
    salt: &[u8],
    seeds: impl Iterator<Item = (usize, &'a [u8])>,
    outputs: impl Iterator<Item = &'b mut [u8]>,
    room: &mut [u8],
) {
    let mut len = 0;
    for (number, seed) in seeds {
        for part in [salt, seed, &(number as u32).to_le_bytes()] {
            room[len..][..part.len()].copy_from_slice(part);
            len += part.len();
        }
    }
    Sponge::SHAKE256.hash_each(backend, &room[..len], input_len(p), outputs);
}

pub(super) struct Seeds<'a> {
    p: &'a Params,
    nodes: Scratch,
}

impl<'a> Seeds<'a> {
    fn blank(p: &'a Params) -> Self {
        Self { p, nodes: Scratch::zeros(p.seed_len << (p.height() + 1)) }
    }

    /// Every seed, from ρ ‖ α.
    pub(super) fn from_root(p: &'a Params, root_and_salt: &[u8], backend: Backend) -> Self {
        let mut seeds = Self::blank(p);
        let (root, salt) = root_and_salt.split_at(p.seed_len);
        if p.is_compact() {
            let start = seeds.leaf(0) * p.seed_len;
            xof(root_and_salt).read(&mut seeds.nodes[start..][..p.t * p.seed_len]);
        } else {
            seeds.nodes[..p.seed_len].copy_from_slice(root);
            seeds.grow(&[0], salt, backend);
        }
        seeds
    }

    /// The seeds of the rounds whose challenge is zero. Refuses a path whose spare slots are not zero.
    pub(super) fn from_path(
        p: &'a Params,
        path: &[u8],
        h: &[usize],
        salt: &[u8],
        backend: Backend,
    ) -> Result<Self> {
        let mut seeds = Self::blank(p);
        let revealed = seeds.revealed(h);
        let (used, spare) =
            path.split_at_checked(revealed.len() * p.seed_len).ok_or(Error::InvalidSignature)?;
        if spare.iter().any(|&byte| byte != 0) {
            return Err(Error::InvalidSignature);
        }
        for (node, seed) in revealed.iter().zip(used.chunks(p.seed_len)) {
            seeds.nodes[node * p.seed_len..][..p.seed_len].copy_from_slice(seed);
        }
        seeds.grow(&revealed, salt, backend);
        Ok(seeds)
    }

    /// Writes what gives the seeds of the rounds whose challenge is zero, and no others.
    pub(super) fn write_path(&self, path: &mut [u8], h: &[usize]) {
        for (slot, node) in path.chunks_mut(self.p.seed_len).zip(self.revealed(h)) {
            slot.copy_from_slice(self.node(node));
        }
    }

    pub(super) fn of_round(&self, round: usize) -> &[u8] {
        self.node(self.leaf(round))
    }

    fn node(&self, node: usize) -> &[u8] {
        &self.nodes[node * self.p.seed_len..][..self.p.seed_len]
    }

    fn leaf(&self, round: usize) -> usize {
        (1 << self.p.height()) - 1 + round
    }

    fn rounds_below(&self, node: usize) -> Range<usize> {
        let levels = self.p.height() - (node + 1).ilog2() as usize;
        let first = ((node + 1) << levels) - (1 << self.p.height());
        first.min(self.p.t)..(first + (1 << levels)).min(self.p.t)
    }

    /// From left to right, the highest nodes above only rounds whose challenge is zero.
    fn revealed(&self, h: &[usize]) -> Vec<usize> {
        if self.p.is_compact() {
            return (0..self.p.t).filter(|&i| h[i] == 0).map(|i| self.leaf(i)).collect();
        }
        let mut nodes = Vec::new();
        let mut unvisited = vec![0];
        while let Some(node) = unvisited.pop() {
            let below = &h[self.rounds_below(node)];
            if below.iter().all(|&code| code == 0) {
                nodes.extend((!below.is_empty()).then_some(node));
            } else if node < self.leaf(0) {
                unvisited.extend([2 * node + 2, 2 * node + 1]);
            }
        }
        nodes
    }

    /// Fills in the descendants of the `known` nodes, a level at a time.
    fn grow(&mut self, known: &[usize], salt: &[u8], backend: Backend) {
        let len = self.p.seed_len;
        let mut parents = Vec::new();
        for level in 0..self.p.height() as u32 {
            parents.extend(known.iter().filter(|&&node| (node + 1).ilog2() == level));
            parents.retain(|&node| !self.rounds_below(node).is_empty());
            let mut children = Scratch::zeros(2 * len * parents.len());
            let seeds = parents.iter().map(|&node| (node, self.node(node)));
            let room = &mut Scratch::zeros(parents.len() * input_len(self.p));
            derive(self.p, backend, salt, seeds, children.chunks_mut(2 * len), room);
            for (node, pair) in parents.iter().zip(children.chunks(2 * len)) {
                self.nodes[(2 * node + 1) * len..][..2 * len].copy_from_slice(pair);
            }
            parents = parents.iter().flat_map(|node| [2 * node + 1, 2 * node + 2]).collect();
        }
    }
}
