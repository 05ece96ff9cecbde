//! The sum A\[k\] ← Σ f_e·A\[2k + 1 − e\], in one plane of residues.
//!
//! With x and y for the odd and the even half of A, a term is a scalar times one half, moved up by
//! ⌊e/2⌋ places. An exponent has at most two bits, so with Z for a move by one place the sum is
//!
//! f₀·x + f₁·y + Σᵢ Z^(2ⁱ⁻¹)·(f_{2ⁱ}·x + f_{2ⁱ+1}·y + Σ_{0<j<i} f_{2ⁱ+2ʲ}·Z^(2ʲ⁻¹)·x).
//!
//! Only moves by less than a vector cost anything, and there are two for each power of two. An inner
//! move is a rotation, so that what leaves the top of x needs no products of its own: masks pick it out
//! of those of the first vector.

#![allow(
    unconditional_panic,
    clippy::out_of_bounds_indexing,
    reason = "`unroll!` indexes past an array only in dead branches"
)]

use alloc::vec::Vec;

use quadrica_simd::{ByteUnit, MAX_LANES, Words};

use super::convolution::{Convolution, convolve};
use super::multipliers::Multipliers;
use super::planes::Planes;

/// The most powers of two that are less than a vector.
const MAX_MOVES: usize = (8 * MAX_LANES).ilog2() as usize;

/// For each of those moves, ones in the bytes that it brings round from the top.
#[repr(align(64))]
struct Wrapped([[u8; 8 * MAX_LANES]; MAX_MOVES]);

static WRAPPED: Wrapped = {
    let mut masks = [[0; 8 * MAX_LANES]; MAX_MOVES];
    let mut j = 0;
    while j < MAX_MOVES {
        let mut at = 0;
        while at < 1 << j {
            masks[j][at] = u8::MAX;
            at += 1;
        }
        j += 1;
    }
    Wrapped(masks)
};

/// One vector of each of x, y, Z·x, Z²·x, Z⁴·x, …
struct Sources<B: ByteUnit> {
    vectors: [B::Operand; 2 + MAX_MOVES],
    /// For the first vector, the bytes that are in fact from the top.
    wrapped: &'static Wrapped,
}

/// What the inner sums that move by less than a vector leave for later vectors.
struct Carries<W> {
    /// The latest vector of each.
    latest: [W; MAX_MOVES],
    /// The vector of each that is past the top of x.
    top: [W; MAX_MOVES],
}

/// Where the terms of a polynomial go. It depends only on the degree, which is also `FIXED` unless
/// that is zero.
#[derive(Clone, Copy)]
pub(super) struct Step<B, const FIXED: usize = 0> {
    pub(super) unit: B,
    pub(super) degree: usize,
}

impl<B: ByteUnit> Step<B> {
    /// Replaces `a` by the sum.
    pub(super) fn apply(self, a: &mut Planes, scalars: (&Multipliers<B>, usize), room: &mut [u8]) {
        // In hardware, the usual degrees get copies in which every index is a constant.
        if const { size_of::<B::Operand>() <= 2 * B::BYTES } {
            match self.degree {
                129 => return self.apply_fixed::<129>(a, scalars, room),
                513 => return self.apply_fixed::<513>(a, scalars, room),
                _ => {}
            }
        }
        self.apply_fixed::<0>(a, scalars, room);
    }

    fn apply_fixed<const FIXED: usize>(
        self,
        a: &mut Planes,
        scalars: (&Multipliers<B>, usize),
        room: &mut [u8],
    ) {
        let Self { unit, degree } = self;
        unit.call(
            #[inline(always)]
            || {
                let degree = if FIXED == 0 { degree } else { FIXED };
                convolve(unit, Step::<B, FIXED> { unit, degree }, a, scalars, room);
            },
        );
    }
}

impl<B: ByteUnit, const FIXED: usize> Step<B, FIXED> {
    const MOVES: usize = B::BYTES.ilog2() as usize;

    /// The difference of exponents that is a move by one vector.
    const SPAN: usize = 2 * B::BYTES;

    /// The bytes of x, and of y.
    #[inline(always)]
    fn half(self) -> usize {
        (self.degree / 2).next_multiple_of(B::BYTES)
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

    /// The sources from byte `at` of the halves on.
    #[inline(always)]
    fn sources(self, halves: &[u8], at: usize) -> Sources<B> {
        let unit = self.unit;
        let pair = &halves[at..][..2 * B::BYTES];
        let below = unit.load_bytes(pair);
        let x = unit.load_bytes(&pair[B::BYTES..]);
        let mut sources = [unit.operand(x); 2 + MAX_MOVES];
        sources[1] = unit.operand(unit.load_bytes(&halves[B::BYTES + self.half() + at..]));
        // A move by one or two bytes would take two shuffles, so it is a load.
        unroll!(J < Self::MOVES => sources[2 + J] = unit.operand(match 1 << J {
            bytes @ (1 | 2) => unit.load_bytes(&pair[B::BYTES - bytes..]),
            bytes => unit.funnel_bytes(x, below, bytes),
        }));
        // With the masks in sight the compiler would choose a VMOVQ that Valgrind 3.19 cannot decode.
        let wrapped = if at == 0 { core::hint::black_box(&WRAPPED) } else { &WRAPPED };
        Sources { vectors: sources, wrapped }
    }

    /// Adds the terms of one vector of the sources.
    #[inline(always)]
    fn add_column<const FIRST: bool>(
        self,
        sums: &mut [u8],
        sources: &Sources<B>,
        mut maps: &[B::Map],
        carries: &mut Carries<B::Words>,
    ) {
        let [mut total, _] = self.dot::<FIRST>(&mut maps, 2, sources);
        unroll!(I < Self::MOVES => {
            let [sum, top] = self.dot::<FIRST>(&mut maps, 2 + I, sources);
            total = total ^ self.unit.funnel_bytes(sum, carries.latest[I], 1 << I);
            carries.latest[I] = sum;
            if FIRST {
                carries.top[I] = top;
            }
        });
        self.add(sums, total);

        if const { FIXED == 0 } {
            for vectors in 1..self.degree / Self::SPAN + 1 {
                self.add_band::<FIRST>(sums, vectors, sources, &mut maps);
            }
        }
        unroll!(V < FIXED / Self::SPAN => self.add_band::<FIRST>(sums, V + 1, sources, &mut maps));
    }

    #[inline(always)]
    fn add_band<const FIRST: bool>(
        self,
        sums: &mut [u8],
        vectors: usize,
        sources: &Sources<B>,
        maps: &mut &[B::Map],
    ) {
        let band = self.band(vectors);
        let [sum, top] = match band {
            0 => return,
            1 => self.dot::<FIRST>(maps, 1, sources),
            2 => self.dot::<FIRST>(maps, 2, sources),
            _ => self.dot::<FIRST>(maps, 2 + Self::MOVES, sources),
        };
        self.add(&mut sums[vectors * B::BYTES..], sum);
        if FIRST && band > 2 {
            self.add(&mut sums[self.half() + vectors * B::BYTES..], top);
        }
    }

    /// Takes the next `count` maps, applies them to as many sources, and adds up. The `FIRST` vector of
    /// the sources also gives the vector of that sum which is past the top of x.
    #[inline(always)]
    fn dot<const FIRST: bool>(
        self,
        maps: &mut &[B::Map],
        count: usize,
        sources: &Sources<B>,
    ) -> [B::Words; 2] {
        let unit = self.unit;
        let next;
        (next, *maps) = maps.split_at(count);
        let mut sum = unit.zero();
        let mut top = unit.zero();
        for j in 0..count {
            let term = unit.apply(&next[j], &sources.vectors[j]);
            sum = sum ^ term;
            if FIRST && j >= 2 {
                top = top ^ (term & unit.load_bytes(&sources.wrapped.0[j - 2]));
            }
        }
        [sum ^ top, top]
    }

    #[inline(always)]
    fn add(self, sums: &mut [u8], term: B::Words) {
        (self.unit.load_bytes(sums) ^ term).store_bytes(sums);
    }
}

impl<B: ByteUnit, const FIXED: usize> Convolution<B> for Step<B, FIXED> {
    #[inline(always)]
    fn len(self) -> usize {
        2 * self.half()
    }

    /// The sources are the last vector of x, then x, then y.
    #[inline(always)]
    fn sources_len(self) -> usize {
        B::BYTES + self.len()
    }

    #[inline(always)]
    fn arrange(self, sources: &mut [u8], plane: &[u8]) {
        let unit = self.unit;
        let (wrapped, halves) = sources.split_at_mut(B::BYTES);
        let mut last = unit.zero();
        for (k, pair) in plane[..self.len()].chunks_exact(Self::SPAN).enumerate() {
            let [y, x] =
                unit.unzip_bytes(unit.load_bytes(pair), unit.load_bytes(&pair[B::BYTES..]));
            x.store_bytes(&mut halves[k * B::BYTES..]);
            y.store_bytes(&mut halves[self.half() + k * B::BYTES..]);
            last = x;
        }
        last.store_bytes(wrapped);
    }

    #[inline(always)]
    fn sum(self, sums: &mut [u8], halves: &[u8], maps: &[B::Map]) {
        let unit = self.unit;
        // One check then serves every term of the degree 2ᵏ + 1, which has k(k + 1)/2 + 3.
        let maps = FIXED.checked_ilog2().map_or(maps, |k| &maps[..(k * (k + 1) / 2 + 3) as usize]);
        let zeros = [unit.zero(); MAX_MOVES];
        let mut carries = Carries { latest: zeros, top: zeros };
        for vector in sums.chunks_exact_mut(B::BYTES) {
            unit.zero().store_bytes(vector);
        }
        self.add_column::<true>(sums, &self.sources(halves, 0), maps, &mut carries);
        for at in (1..self.half() / B::BYTES).map(|k| k * B::BYTES) {
            self.add_column::<false>(
                &mut sums[at..],
                &self.sources(halves, at),
                maps,
                &mut carries,
            );
        }
        let mut top = unit.zero();
        unroll!(I < Self::MOVES => top = top ^ unit.funnel_bytes(carries.top[I], carries.latest[I], 1 << I));
        self.add(&mut sums[self.half()..], top);
    }
}
