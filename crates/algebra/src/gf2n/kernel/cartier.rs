//! The step A\[k\] ← Σ f_e·A\[2k + 1 − e\], followed by f_e ← f_e², for a sparse monic F = Σ f_e·X^e.
//!
//! A is kept as two halves. Its odd coefficients meet the even e, and its even coefficients the odd
//! e, each moved up by ⌊e/2⌋ places. So a term of F is a scalar times a shifted half.
//!
//! Two terms cost one product, as f·x + g·y = (x + g)(y + f) + xy + fg, once xy is known. That
//! product depends only on the distance between the two exponents, so it is tabulated once a step
//! for a few distances, each of which serves a whole class of pairs.

use alloc::vec::Vec;
use core::ops::Range;

use quadrica_simd::{MAX_LANES, Multiplier};

use super::lanes::{Elements, Lanes, View};
use crate::gf2::limbs::Limbs;
use crate::gf2::row::{Row, padded};

/// Distances at which HFE exponents recur: 2ⁱ + (0, 1), 2ⁱ + (2, 4), 2ⁱ + (8, 16).
const DISTANCES: [usize; 3] = [1, 2, 8];

/// A class must save more than its table costs.
const LEAST_PAIRS_IN_A_CLASS: usize = 3;

/// With shorter halves, the overhang of the pairs and their corrections undo the gain.
const LEAST_HALF_FOR_PAIRS: usize = 16;

/// The zeros around a half or a table: room for a vector to hang over, at the greatest distance.
const GAP: usize = 2 * MAX_LANES;

/// A term, or the lower term of a pair. Output k meets `sources[_] + k` in the operands, and
/// `table + k` in the corrections. These offsets may have wrapped below zero.
struct Term {
    shift: usize,
    sources: [usize; 2],
    table: usize,
    /// The positions of f and g in the operands.
    scalars: [usize; 2],
}

/// Which terms go in pairs, and where their operands are. It depends only on the exponents.
pub(crate) struct Plan {
    /// The length of a half.
    half: usize,
    /// The exponents in the order of the scalars: the pairs' lower terms, their upper terms, then
    /// the single terms.
    exponents: Vec<usize>,
    /// For each class, the offsets of x and y in the operands.
    classes: Vec<[usize; 2]>,
    /// Both by ascending shift, so that those which reach an output are neighbours.
    pairs: Vec<Term>,
    singles: Vec<Term>,
    leading: Term,
    /// How far the upper term of a pair can be shifted beyond the lower.
    overhang: usize,
}

impl Plan {
    /// For an A of `len` coefficients and an F whose lower terms have these ascending exponents.
    pub(crate) fn new(exponents: &[usize], degree: usize, len: usize) -> Self {
        let half = len.div_ceil(2);
        let start = |section: usize| GAP + section * (padded(half) + GAP);
        let source = |e: usize| start(1 - e % 2).wrapping_sub(e / 2);

        let mut unpaired = vec![false; degree + DISTANCES[2]];
        exponents.iter().for_each(|&e| unpaired[e] = true);
        let mut classes = Vec::new();
        let mut pairs = Vec::new();
        let mut overhang = 0;
        for distance in DISTANCES.into_iter().filter(|_| half >= LEAST_HALF_FOR_PAIRS) {
            let mut left = unpaired.clone();
            let mut class = Vec::new();
            for &e in exponents {
                if e % 2 == 0 && left[e] && left[e + distance] {
                    (left[e], left[e + distance]) = (false, false);
                    class.push((e, e + distance, classes.len()));
                }
            }
            if class.len() >= LEAST_PAIRS_IN_A_CLASS {
                classes.push([source(0), source(distance)]);
                pairs.extend(class);
                (unpaired, overhang) = (left, distance / 2);
            }
        }
        pairs.sort_unstable();
        let singles = exponents.iter().copied().filter(|&e| unpaired[e]);

        let count = pairs.len();
        let term = |index: usize, (e, upper, class): (usize, usize, usize)| Term {
            shift: e / 2,
            sources: [source(e), source(upper)],
            table: start(class).wrapping_sub(e / 2),
            scalars: [start(2) + index, start(2) + count + index],
        };
        let lower = pairs.iter().map(|pair| pair.0);
        let upper = pairs.iter().map(|pair| pair.1);
        Self {
            half,
            exponents: lower.chain(upper).chain(singles.clone()).collect(),
            classes,
            pairs: pairs.iter().enumerate().map(|(j, &pair)| term(j, pair)).collect(),
            singles: singles.enumerate().map(|(j, e)| term(2 * count + j, (e, e, 0))).collect(),
            leading: term(0, (degree, degree, 0)),
            overhang,
        }
    }

    /// Where a section of the operands or of the corrections starts.
    #[inline(always)]
    fn start(&self, section: usize) -> usize {
        GAP + section * (padded(self.half) + GAP)
    }
}

/// A, the scalars f_e, and room to work.
pub(crate) struct State {
    /// The even half, the odd half, then the scalars. In one row they share their limbs' addresses,
    /// which would otherwise not fit in registers.
    operands: Row,
    next_operands: Row,
    /// The table of xy for each class, then fg for each pair.
    corrections: Row,
}

impl State {
    /// `f` gives the coefficient for an exponent.
    pub(crate) fn new(plan: &Plan, a: &Row, f: impl Fn(usize) -> Limbs) -> Self {
        let row = |len: usize| Row::zeros(a.limbs(), len);
        let mut operands = row(plan.start(2) + plan.exponents.len());
        for limb in 0..a.limbs() {
            let to = operands.limb_mut(limb);
            for (k, &word) in a.limb(limb)[..a.len()].iter().enumerate() {
                to[plan.start(k % 2) + k / 2] = word;
            }
        }
        for (j, &e) in plan.exponents.iter().enumerate() {
            operands.set(plan.start(2) + j, &f(e));
        }
        let corrections = row(plan.start(plan.classes.len()) + plan.pairs.len());
        Self { next_operands: row(operands.len()), operands, corrections }
    }

    /// Adds the current A to `a`.
    pub(crate) fn add_to(&self, plan: &Plan, a: &mut Row) {
        for parity in 0..2 {
            let start = plan.start(parity);
            a.add_spread(parity, &self.operands, start..start + (a.len() + 1 - parity) / 2);
        }
    }
}

/// Moves `live` on to the terms that reach outputs `k..k + lanes`, each spanning `span` outputs.
#[inline(always)]
fn advance(
    live: &Range<usize>,
    terms: &[Term],
    k: usize,
    lanes: usize,
    span: usize,
) -> Range<usize> {
    let Range { mut start, mut end } = *live;
    while end < terms.len() && terms[end].shift < k + lanes {
        end += 1;
    }
    while start < end && terms[start].shift + span <= k {
        start += 1;
    }
    start..end
}

impl<M: Multiplier, const L: usize> Lanes<'_, M, L> {
    #[inline(always)]
    pub(super) fn cartier_steps(self, plan: &Plan, state: &mut State, steps: usize) {
        for _ in 0..steps {
            self.tabulate_corrections(plan, state);
            self.convolve_halves(plan, state);
            let scalars = View::of(&state.operands);
            let mut next = View::of_mut(&mut state.next_operands);
            for j in self.vectors(plan.exponents.len()) {
                next.store(plan.start(2) + j, self.square(self.load(&scalars, plan.start(2) + j)));
            }
            core::mem::swap(&mut state.operands, &mut state.next_operands);
        }
    }

    #[inline(always)]
    fn tabulate_corrections(self, plan: &Plan, state: &mut State) {
        let operands = View::of(&state.operands);
        let mut corrections = View::of_mut(&mut state.corrections);
        let constants = plan.pairs.first().map(|pair| (&pair.scalars, plan.pairs.len()));
        let tables = plan.classes.iter().map(|class| (class, plan.half));
        for (section, ([x, y], len)) in tables.chain(constants).enumerate() {
            for k in self.vectors(len) {
                let products =
                    self.product(self.load(&operands, x + k), self.load(&operands, y + k));
                corrections.store(plan.start(section) + k, products);
            }
        }
    }

    #[inline(always)]
    fn convolve_halves(self, plan: &Plan, state: &mut State) {
        let operands = View::of(&state.operands);
        let corrections = View::of(&state.corrections);
        let mut next = View::of_mut(&mut state.next_operands);
        let constants_at = plan.start(plan.classes.len());
        let mut pairs = 0..0;
        let mut singles = 0..0;
        // `constants` is Σ fg over the live pairs; `held` waits for the vector after it.
        let mut constants = self.zero();
        let mut held = self.zero();

        for k in self.vectors(2 * plan.half.next_multiple_of(M::LANES)) {
            let before = pairs;
            pairs = advance(&before, &plan.pairs, k, M::LANES, plan.half + plan.overhang);
            singles = advance(&singles, &plan.singles, k, M::LANES, plan.half);
            for j in (before.start..pairs.start).chain(before.end..pairs.end) {
                constants = constants ^ self.broadcast(&corrections, constants_at + j);
            }

            let live_pairs = &plan.pairs[pairs.clone()];
            let live_singles = &plan.singles[singles.clone()];
            let products = sum_of_products!(self, |sum| {
                add_each!(sum, for &Term { sources: [x, y], scalars: [f, g], .. } in live_pairs.iter() => (
                    self.load(&operands, x.wrapping_add(k)) ^ self.broadcast(&operands, g),
                    self.load(&operands, y.wrapping_add(k)) ^ self.broadcast(&operands, f),
                ));
                add_each!(sum, for &Term { sources: [x, _], scalars: [f, _], .. } in live_singles.iter() => (
                    self.load(&operands, x.wrapping_add(k)),
                    self.broadcast(&operands, f),
                ));
            });
            let mut outputs = self.reduce(products) ^ constants;
            for pair in live_pairs {
                outputs = outputs ^ self.load(&corrections, pair.table.wrapping_add(k));
            }
            if plan.leading.shift < k + M::LANES {
                outputs = outputs ^ self.load(&operands, plan.leading.sources[0].wrapping_add(k));
            }

            if k & M::LANES == 0 {
                held = outputs;
            } else {
                let [even, odd] = self.unzip(held, outputs);
                next.store(plan.start(0) + (k - M::LANES) / 2, even);
                next.store(plan.start(1) + (k - M::LANES) / 2, odd);
            }
        }
    }

    #[inline(always)]
    fn unzip(self, mut first: Elements<M, L>, mut second: Elements<M, L>) -> [Elements<M, L>; 2] {
        for i in 0..L {
            [first.0[i], second.0[i]] = self.unit.unzip(first.0[i], second.0[i]);
        }
        [first, second]
    }
}
