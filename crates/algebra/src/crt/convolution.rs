//! The sum A\[k\] ← Σ f_e·A\[2k + 1 − e\], in one cell of residues at a time.
//!
//! A is split into halves, and a term is a scalar times one half, moved up by ⌊e/2⌋ places. The part
//! of that move which is less than a vector is a rotation, so a term takes no more vectors than the
//! half has. The lanes that wrapped around are summed apart, and then put where they belong.

use std::ops::Range;

use quadrica_simd::{ByteUnit, MAX_LANES, Words};

use super::moduli::SPLIT_CELLS;
use super::multipliers::{Multipliers, times};
use super::planes::Planes;
use crate::buffer::Aligned;
use crate::small::bytes::ones_before;

#[derive(Clone, Copy)]
struct Term<W> {
    /// Where its rotated half starts in a block.
    source: u32,
    /// The lanes of its first vector that wrapped around.
    wrapped: W,
}

/// Where the terms of a polynomial go. It depends only on the exponents.
///
/// A *block* holds one tile of a cell's halves, prepared for the unit: for each half, each byte of
/// the cell and each part of an operand, a *strip* with the tile after the vector that precedes it.
pub(super) struct Convolution<B: ByteUnit> {
    unit: B,
    /// The vectors in a half, and in a tile.
    half: usize,
    tile: usize,
    terms: Vec<Term<B::Words>>,
    /// The terms that move by 0, 1, 2, … whole vectors.
    groups: Vec<Range<usize>>,
}

impl<B: ByteUnit> Convolution<B> {
    const PARTS: usize = size_of::<B::Operand>() / size_of::<B::Words>();

    /// For an A of `len` coefficients, and ascending exponents up to `len` + 1.
    #[inline(always)]
    pub(super) fn new(unit: B, exponents: &[usize], len: usize) -> Self {
        let (half, mut terms) = ((len / 2).div_ceil(B::BYTES), Vec::new());
        // Only the widest vectors come with registers enough for a tile of four.
        let tile = (1 << half.trailing_zeros()).min(if B::LANES == MAX_LANES { 4 } else { 2 });
        for e in exponents {
            let (start, rotation) = ((1 - e % 2) * Self::block_len(tile) / 2, e / 2 % B::BYTES);
            let source = (start + B::BYTES - rotation) as u32;
            terms.push(Term { source, wrapped: ones_before(unit, rotation) });
        }
        let first = |vectors: usize| exponents.partition_point(|e| e / 2 / B::BYTES < vectors);
        let groups = (0..=half).map(|vectors| first(vectors)..first(vectors + 1)).collect();
        Self { unit, half, tile, terms, groups }
    }

    const fn strip_len(tile: usize) -> usize {
        (tile + 1) * B::BYTES
    }

    const fn block_len(tile: usize) -> usize {
        4 * Self::PARTS * Self::strip_len(tile)
    }

    /// The coefficients of A, rounded up to pairs of vectors.
    pub(super) fn len(&self) -> usize {
        2 * self.half * B::BYTES
    }

    /// The length of a plane of A. The highest terms add zeros to one more vector.
    pub(super) fn pitch(&self) -> usize {
        self.len() + B::BYTES
    }

    /// Room for the blocks of two cells.
    pub(super) fn room(&self) -> [Aligned<u8>; 2] {
        [(); 2].map(|()| Aligned::zeros(self.half / self.tile * Self::block_len(self.tile)))
    }

    /// Replaces `a` by the sum, with the scalars number `phase` of `multipliers`.
    pub(super) fn apply(
        &self,
        a: &mut Planes,
        multipliers: &Multipliers<B>,
        phase: usize,
        room: &mut [Aligned<u8>; 2],
    ) {
        self.unit.call(
            #[inline(always)]
            || match self.tile {
                4 if B::LANES == MAX_LANES => self.by_tiles::<4>(a, multipliers, phase, room),
                2 => self.by_tiles::<2>(a, multipliers, phase, room),
                _ => self.by_tiles::<1>(a, multipliers, phase, room),
            },
        );
    }

    #[inline(always)]
    fn by_tiles<const TILE: usize>(
        &self,
        a: &mut Planes,
        multipliers: &Multipliers<B>,
        phase: usize,
        room: &mut [Aligned<u8>; 2],
    ) {
        // A load that straddles two recent stores would stall, so cells are split one ahead.
        let mut waiting = None;
        for (cell, planes) in
            a.bytes.chunks_exact_mut(2 * self.pitch()).map(Some).chain([None]).enumerate()
        {
            let mut next = planes;
            if let Some(planes) = &mut next {
                self.split::<TILE>(&mut room[cell % 2], planes);
            }
            if let Some(sums) = std::mem::replace(&mut waiting, next) {
                let (cell, blocks) = (cell - 1, &room[1 - cell % 2]);
                let maps = multipliers.of(cell, phase * self.terms.len());
                if cell < SPLIT_CELLS {
                    self.add_terms::<2, TILE>(sums, blocks, maps.as_chunks().0);
                } else {
                    self.add_terms::<4, TILE>(sums, blocks, maps.as_chunks().0);
                }
            }
        }
    }

    /// Moves the two planes of a cell into its blocks, and leaves them zero.
    #[inline(always)]
    fn split<const TILE: usize>(&self, blocks: &mut [u8], planes: &mut [u8]) {
        let (unit, strip) = (self.unit, Self::strip_len(TILE));
        for byte in 0..2 {
            let plane = &mut planes[byte * self.pitch()..][..self.len()];
            let mut before = self.halves(&plane[plane.len() - 2 * B::BYTES..]);
            let tiles = plane.chunks_exact_mut(2 * TILE * B::BYTES);
            for (block, tile) in blocks.chunks_exact_mut(Self::block_len(TILE)).zip(tiles) {
                for k in 0..=TILE {
                    if k > 0 {
                        let pair = &mut tile[2 * (k - 1) * B::BYTES..];
                        before = self.halves(pair);
                        unit.zero().store_bytes(pair);
                        unit.zero().store_bytes(&mut pair[B::BYTES..]);
                    }
                    for parity in 0..2 {
                        for (i, part) in before[parity].as_mut().iter().enumerate() {
                            let start = ((2 * parity + byte) * Self::PARTS + i) * strip;
                            part.store_bytes(&mut block[start + k * B::BYTES..]);
                        }
                    }
                }
            }
        }
    }

    #[inline(always)]
    fn halves(&self, pair: &[u8]) -> [B::Operand; 2] {
        let unit = self.unit;
        let [even, odd] =
            unit.unzip_bytes(unit.load_bytes(pair), unit.load_bytes(&pair[B::BYTES..]));
        [unit.operand(even), unit.operand(odd)]
    }

    #[inline(always)]
    fn add_terms<const MAPS: usize, const TILE: usize>(
        &self,
        sums: &mut [u8],
        blocks: &[u8],
        maps: &[[B::Map; MAPS]],
    ) {
        let (unit, strip) = (self.unit, Self::strip_len(TILE));
        let mut cell = [unit.operand(unit.zero()); 2];
        for (index, block) in blocks.chunks_exact(Self::block_len(TILE)).enumerate() {
            for (shift, group) in self.groups.iter().enumerate() {
                let (mut tile, mut wrapped) = ([[unit.zero(); 2]; TILE], [unit.zero(); 2]);
                for (term, maps) in self.terms[group.clone()].iter().zip(&maps[group.clone()]) {
                    let start = term.source as usize;
                    let strips = &block[start..start + 2 * Self::PARTS * strip - B::BYTES];
                    for k in 0..TILE {
                        for byte in 0..2 {
                            for (i, part) in cell[byte].as_mut().iter_mut().enumerate() {
                                *part = unit.load_bytes(
                                    &strips[(byte * Self::PARTS + i) * strip + k * B::BYTES..],
                                );
                            }
                        }
                        let product = times(unit, maps, &cell);
                        for byte in 0..2 {
                            tile[k][byte] = tile[k][byte] ^ product[byte];
                            if k == 0 {
                                wrapped[byte] = wrapped[byte] ^ (product[byte] & term.wrapped);
                            }
                        }
                    }
                }
                if index == 0 {
                    tile[0] = [tile[0][0] ^ wrapped[0], tile[0][1] ^ wrapped[1]];
                    self.add_vectors(sums, shift + self.half, &[wrapped]);
                }
                self.add_vectors(sums, shift + index * TILE, &tile);
            }
        }
    }

    /// Adds to the two planes of a cell, from vector number `first` on.
    #[inline(always)]
    fn add_vectors<const N: usize>(
        &self,
        sums: &mut [u8],
        first: usize,
        vectors: &[[B::Words; 2]; N],
    ) {
        for byte in 0..2 {
            let sums = &mut sums[byte * self.pitch() + first * B::BYTES..][..N * B::BYTES];
            for k in 0..N {
                let sum = &mut sums[k * B::BYTES..];
                (self.unit.load_bytes(sum) ^ vectors[k][byte]).store_bytes(sum);
            }
        }
    }
}
