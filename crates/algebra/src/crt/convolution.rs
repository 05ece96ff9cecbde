//! The sum A\[k\] ← Σ f_e·A\[2k + 1 − e\], in one plane of residues at a time.
//!
//! With x and y for the odd and the even half of A, a term is a scalar times one half, moved up by
//! ⌊e/2⌋ places. An exponent has at most two bits, so with Z for a move by one place the sum is
//!
//! f₀·x + f₁·y + Σᵢ Z^(2ⁱ⁻¹)·(f_{2ⁱ}·x + f_{2ⁱ+1}·y + Σ_{0<j<i} f_{2ⁱ+2ʲ}·Z^(2ʲ⁻¹)·x).
//!
//! Only moves by less than a vector cost anything. There are two for each power of two, however many
//! terms there are, and both are made in registers.

#![allow(
    unconditional_panic,
    clippy::out_of_bounds_indexing,
    reason = "`unroll!` indexes past an array only in dead branches"
)]

use quadrica_simd::{ByteUnit, MAX_LANES, Words};

use super::moduli::SPLIT_CELLS;
use super::multipliers::Phase;
use super::planes::Planes;

/// The most powers of two that are less than a vector.
const MAX_MOVES: usize = (8 * MAX_LANES).ilog2() as usize;

/// One vector of each of x, y, Z·x, Z²·x, Z⁴·x, …
type Sources<B> = [<B as ByteUnit>::Operand; 2 + MAX_MOVES];

/// Where the terms of a polynomial go. It depends only on the degree.
#[derive(Clone, Copy)]
pub(super) struct Convolution<B> {
    pub(super) unit: B,
    pub(super) degree: usize,
}

impl<B: ByteUnit> Convolution<B> {
    const MOVES: usize = B::BYTES.ilog2() as usize;

    /// The difference of exponents that is a move by one vector.
    const SPAN: usize = 2 * B::BYTES;

    /// The coefficients of A, rounded up to pairs of vectors.
    #[inline(always)]
    pub(super) fn len(self) -> usize {
        (self.degree & !1).next_multiple_of(Self::SPAN)
    }

    /// How many of the sources are in the *band* of terms whose sum moves up by whole `vectors`.
    #[inline(always)]
    fn band(self, vectors: usize) -> usize {
        match (vectors.count_ones(), self.degree - vectors * Self::SPAN) {
            (1, 0 | 1) => 2,
            (1, _) => 2 + Self::MOVES,
            (2, _) => 1,
            _ => 0,
        }
    }

    /// The exponents whose scalars the sum takes, ascending. The last few may be past the degree.
    pub(super) fn exponents(self) -> Vec<usize> {
        let near = (0..Self::SPAN).filter(|e| e.count_ones() <= 2);
        let far = (1..=self.degree / Self::SPAN).flat_map(|vectors| {
            (0..self.band(vectors)).map(move |source| vectors * Self::SPAN + (1 << source >> 1))
        });
        near.chain(far).collect()
    }

    /// Replaces `a` by the sum. `room` has the size of a cell.
    pub(super) fn apply(self, a: &mut Planes, maps: Phase<B>, room: &mut [u8]) {
        // The usual degrees get copies in which every index is a constant.
        let in_hardware = size_of::<B::Operand>() <= 2 * B::BYTES;
        self.unit.call(
            #[inline(always)]
            || match self.degree {
                129 if in_hardware => Self { degree: 129, ..self }.by_cells(a, maps, room),
                513 if in_hardware => Self { degree: 513, ..self }.by_cells(a, maps, room),
                _ => self.by_cells(a, maps, room),
            },
        );
    }

    #[inline(always)]
    fn by_cells(self, a: &mut Planes, mut maps: Phase<B>, room: &mut [u8]) {
        let len = self.len();
        let room = &mut room[..2 * len];
        for (cell, planes) in a.bytes.chunks_exact_mut(2 * len).enumerate() {
            self.take_halves(room, planes);
            let (split, halves) = (cell < SPLIT_CELLS, [&room[..len], &room[len..]]);
            if !split && const { B::ROOMY } {
                let maps = [maps.next(), maps.next(), maps.next(), maps.next()];
                for (to, sums) in planes.chunks_exact_mut(len).enumerate() {
                    self.add_planes(sums, halves, [maps[to], maps[2 + to]]);
                }
                continue;
            }
            for index in 0..if split { 2 } else { 4 } {
                let (from, to) = (if split { index } else { index / 2 }, index % 2);
                self.add_planes(
                    &mut planes[to * len..][..len],
                    [&room[from * len..]],
                    [maps.next()],
                );
            }
        }
    }

    /// Moves `planes` to `halves`, as a vector of x and one of y in turn, and leaves them zero.
    #[inline(always)]
    fn take_halves(self, halves: &mut [u8], planes: &mut [u8]) {
        let (unit, span) = (self.unit, Self::SPAN);
        for (to, from) in halves.chunks_exact_mut(span).zip(planes.chunks_exact_mut(span)) {
            let [y, x] =
                unit.unzip_bytes(unit.load_bytes(from), unit.load_bytes(&from[B::BYTES..]));
            for (at, half) in [(0, x), (B::BYTES, y)] {
                half.store_bytes(&mut to[at..]);
                unit.zero().store_bytes(&mut from[at..]);
            }
        }
    }

    /// Adds to `sums` the sum for each of `N` planes.
    #[inline(always)]
    fn add_planes<const N: usize>(self, sums: &mut [u8], halves: [&[u8]; N], maps: [&[B::Map]; N]) {
        let (unit, zero, half) = (self.unit, self.unit.zero(), self.len() / Self::SPAN);
        let (mut below, mut rows) = ([zero; N], [zero; MAX_MOVES]);
        let mut sources = [self.sources(zero, zero, zero); N];
        for k in 0..half {
            for n in 0..N {
                let pair = &halves[n][..self.len()][k * Self::SPAN..];
                let (x, y) = (unit.load_bytes(pair), unit.load_bytes(&pair[B::BYTES..]));
                (sources[n], below[n]) = (self.sources(x, y, below[n]), x);
            }
            self.add_column::<0, N>(&mut sums[k * B::BYTES..], &sources, &mut rows, maps);
        }
        // What the moves push out of the last vector.
        for n in 0..N {
            sources[n] = self.sources(zero, zero, below[n]);
        }
        self.add_column::<2, N>(&mut sums[half * B::BYTES..], &sources, &mut rows, maps);
    }

    #[inline(always)]
    fn sources(self, x: B::Words, y: B::Words, below: B::Words) -> Sources<B> {
        let unit = self.unit;
        let mut sources = [unit.operand(x); 2 + MAX_MOVES];
        sources[1] = unit.operand(y);
        unroll!(J < Self::MOVES => sources[2 + J] = unit.operand(unit.funnel_bytes(x, below, 1 << J)));
        sources
    }

    /// Adds the terms of one vector of the sources, of which those before `FIRST` are zero. `rows`
    /// holds the last vector of each inner sum that moves by less than a vector.
    #[inline(always)]
    fn add_column<const FIRST: usize, const N: usize>(
        self,
        sums: &mut [u8],
        sources: &[Sources<B>; N],
        rows: &mut [B::Words; MAX_MOVES],
        mut maps: [&[B::Map]; N],
    ) {
        let unit = self.unit;
        let mut total = self.dot::<FIRST, N>(&mut maps, 2, sources);
        unroll!(I < Self::MOVES => {
            let row = self.dot::<FIRST, N>(&mut maps, 2 + I, sources);
            total = total ^ unit.funnel_bytes(row, rows[I], 1 << I);
            rows[I] = row;
        });
        (unit.load_bytes(sums) ^ total).store_bytes(sums);
        for vectors in 1..self.degree / Self::SPAN + 1 {
            let band = self.band(vectors);
            let row = match band {
                0 => continue,
                1 => self.dot::<FIRST, N>(&mut maps, 1, sources),
                2 => self.dot::<FIRST, N>(&mut maps, 2, sources),
                _ => self.dot::<FIRST, N>(&mut maps, 2 + Self::MOVES, sources),
            };
            if band > FIRST {
                let sum = &mut sums[vectors * B::BYTES..];
                (unit.load_bytes(sum) ^ row).store_bytes(sum);
            }
        }
    }

    /// Takes the next `count` maps, and applies them to as many sources.
    #[inline(always)]
    fn dot<const FIRST: usize, const N: usize>(
        self,
        maps: &mut [&[B::Map]; N],
        count: usize,
        sources: &[Sources<B>; N],
    ) -> B::Words {
        let mut sum = self.unit.zero();
        for n in 0..N {
            let next;
            (next, maps[n]) = maps[n].split_at(count);
            for j in FIRST..count {
                sum = sum ^ self.unit.apply(&next[j], &sources[n][j]);
            }
        }
        sum
    }
}
