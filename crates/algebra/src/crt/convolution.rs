//! The sum A\[k\] ← Σ f_e·A\[2k + 1 − e\], in one plane of residues at a time.
//!
//! With x and y for the odd and the even half of A, a term is a scalar times one half, moved up by
//! ⌊e/2⌋ places. An exponent has at most two bits, so with Z for a move by one place the sum is
//!
//! f₀·x + f₁·y + Σᵢ Z^(2ⁱ⁻¹)·(f_{2ⁱ}·x + f_{2ⁱ+1}·y + Σ_{0<j<i} f_{2ⁱ+2ʲ}·Z^(2ʲ⁻¹)·x).
//!
//! Only moves by less than a vector cost anything. There are two for each power of two, however many
//! terms there are, and both are made in registers.

#![allow(unconditional_panic, reason = "`unroll!` indexes past an array only in dead branches")]

use quadrica_simd::{ByteUnit, MAX_LANES, Words};

use super::moduli::SPLIT_CELLS;
use super::multipliers::Multipliers;
use super::planes::Planes;

/// The most powers of two that are less than a vector.
const MAX_MOVES: usize = (8 * MAX_LANES).ilog2() as usize;

/// One vector of each of x, y, Z·x, Z²·x, Z⁴·x, …
type Sources<B> = [<B as ByteUnit>::Operand; 2 + MAX_MOVES];

/// Terms that take the first few sources, and whose sum moves up by whole vectors.
struct Band {
    vectors: usize,
    /// 1, 2 or all of them.
    sources: usize,
}

/// Where the terms of a polynomial go. It depends only on the degree.
pub(super) struct Convolution<B> {
    unit: B,
    /// The vectors in a half.
    half: usize,
    /// The terms that move by a vector or more.
    bands: Vec<Band>,
    exponents: Vec<usize>,
}

impl<B: ByteUnit> Convolution<B> {
    const MOVES: usize = B::BYTES.ilog2() as usize;

    pub(super) fn new(unit: B, degree: usize) -> Self {
        let span = 2 * B::BYTES;
        let offsets = || [0].into_iter().chain((0..=Self::MOVES).map(|bit| 1 << bit));
        let mut exponents: Vec<usize> = (0..span).filter(|e| e.count_ones() <= 2).collect();
        let mut bands = Vec::new();
        for vectors in (1..=degree / span).filter(|vectors| vectors.count_ones() <= 2) {
            let sources = match degree - vectors * span {
                _ if !vectors.is_power_of_two() => 1,
                0 | 1 => 2,
                _ => 2 + Self::MOVES,
            };
            exponents.extend(offsets().take(sources).map(|offset| vectors * span + offset));
            bands.push(Band { vectors, sources });
        }
        Self { unit, half: (degree / 2).div_ceil(B::BYTES), bands, exponents }
    }

    /// The exponents whose scalars the sum takes, ascending. The last few may be past the degree.
    pub(super) fn exponents(&self) -> &[usize] {
        &self.exponents
    }

    /// The coefficients of A, rounded up to pairs of vectors.
    pub(super) fn len(&self) -> usize {
        2 * self.half * B::BYTES
    }

    /// Replaces `a` by the sum, with the scalars number `phase` of `multipliers`. `room` has the size
    /// of a cell.
    pub(super) fn apply(
        &self,
        a: &mut Planes,
        multipliers: &Multipliers<B>,
        phase: usize,
        room: &mut [u8],
    ) {
        let (unit, len) = (self.unit, self.len());
        unit.call(
            #[inline(always)]
            || {
                for (cell, planes) in a.bytes.chunks_exact_mut(2 * len).enumerate() {
                    self.take_halves(room, planes);
                    let count = if cell < SPLIT_CELLS { 2 } else { 4 };
                    for index in 0..count {
                        let (from, to) =
                            if count == 2 { (index, index) } else { (index / 2, index % 2) };
                        let maps = multipliers.of(cell, index, phase * self.exponents.len());
                        self.add_plane(
                            &mut planes[to * len..][..len],
                            &room[from * len..][..len],
                            maps,
                        );
                    }
                }
            },
        );
    }

    /// Moves `planes` to `halves`, as a vector of x and one of y in turn, and leaves them zero.
    #[inline(always)]
    fn take_halves(&self, halves: &mut [u8], planes: &mut [u8]) {
        let (unit, span) = (self.unit, 2 * B::BYTES);
        for (to, from) in halves.chunks_exact_mut(span).zip(planes.chunks_exact_mut(span)) {
            let [y, x] =
                unit.unzip_bytes(unit.load_bytes(from), unit.load_bytes(&from[B::BYTES..]));
            for (at, half) in [(0, x), (B::BYTES, y)] {
                half.store_bytes(&mut to[at..]);
                unit.zero().store_bytes(&mut from[at..]);
            }
        }
    }

    #[inline(always)]
    fn add_plane(&self, sums: &mut [u8], halves: &[u8], maps: &[B::Map]) {
        let (unit, zero) = (self.unit, self.unit.zero());
        let (mut below, mut rows) = (zero, [zero; MAX_MOVES]);
        for (k, pair) in halves.chunks_exact(2 * B::BYTES).enumerate() {
            let (x, y) = (unit.load_bytes(pair), unit.load_bytes(&pair[B::BYTES..]));
            let sums = &mut sums[k * B::BYTES..];
            self.add_column::<0>(sums, &self.sources(x, y, below), &mut rows, maps);
            below = x;
        }
        // What the moves push out of the last vector.
        let sums = &mut sums[self.half * B::BYTES..];
        self.add_column::<2>(sums, &self.sources(zero, zero, below), &mut rows, maps);
    }

    #[inline(always)]
    fn sources(&self, x: B::Words, y: B::Words, below: B::Words) -> Sources<B> {
        let unit = self.unit;
        let mut sources = [unit.operand(x); 2 + MAX_MOVES];
        sources[1] = unit.operand(y);
        unroll!(J < Self::MOVES => sources[2 + J] = unit.operand(unit.funnel_bytes(x, below, 1 << J)));
        sources
    }

    /// Adds the terms of one vector of the sources, of which those before `FIRST` are zero. `rows`
    /// holds the last vector of each inner sum that moves by less than a vector.
    #[inline(always)]
    fn add_column<const FIRST: usize>(
        &self,
        sums: &mut [u8],
        sources: &Sources<B>,
        rows: &mut [B::Words; MAX_MOVES],
        maps: &[B::Map],
    ) {
        let unit = self.unit;
        let (near, mut far) = maps.split_at(terms_before(Self::MOVES));
        let mut total = self.dot::<FIRST>(&near[..2], sources);
        unroll!(I < Self::MOVES => {
            let row = self.dot::<FIRST>(&near[terms_before(I)..][..2 + I], sources);
            total = total ^ unit.funnel_bytes(row, rows[I], 1 << I);
            rows[I] = row;
        });
        (unit.load_bytes(sums) ^ total).store_bytes(sums);
        for band in &self.bands {
            let maps;
            (maps, far) = far.split_at(band.sources);
            let row = match band.sources {
                len if len == 2 + Self::MOVES => {
                    self.dot::<FIRST>(&maps[..2 + Self::MOVES], sources)
                }
                _ if FIRST > 0 => continue,
                1 => self.dot::<FIRST>(&maps[..1], sources),
                _ => self.dot::<FIRST>(&maps[..2], sources),
            };
            let sum = &mut sums[band.vectors * B::BYTES..];
            (unit.load_bytes(sum) ^ row).store_bytes(sum);
        }
    }

    #[inline(always)]
    fn dot<const FIRST: usize>(&self, maps: &[B::Map], sources: &Sources<B>) -> B::Words {
        let mut sum = self.unit.zero();
        for j in FIRST..maps.len() {
            sum = sum ^ self.unit.apply(&maps[j], &sources[j]);
        }
        sum
    }
}

/// The terms before those that move by 2^`row` places, for moves by less than a vector.
const fn terms_before(row: usize) -> usize {
    2 + row * (row + 3) / 2
}
