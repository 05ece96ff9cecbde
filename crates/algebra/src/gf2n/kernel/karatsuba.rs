//! Sums of products, with Karatsuba's interpolation done once for the whole sum.
//!
//! Elements are halved until a part has at most three limbs. Each such part is a *group* of at most
//! six carry-less products, whose sums fit in registers. The loop over the terms runs once for each
//! group. For 1 to 9 limbs a term costs 1, 3, 6, 9, 14, 18, 24, 27 and 37 products.

use quadrica_simd::{Multiplier, Unit};

use super::lanes::{Elements, Wide};
use crate::gf2::limbs::MAX_LIMBS;

const MAX_GROUPS: usize = 9;

#[derive(Clone, Copy)]
struct Group {
    len: usize,
    /// For each limb of the part, the set of the element's limbs whose sum it is.
    limbs: [u16; 3],
    /// For each limb of the element, the limb of the part that it goes to.
    place: [Option<usize>; MAX_LIMBS],
    /// The set of limb positions at which the part's product is added to the whole.
    positions: u32,
    /// The group before has the same top limb, and has already summed its products.
    shares_top: bool,
}

struct Groups {
    list: [Group; MAX_GROUPS],
    count: usize,
}

impl Groups {
    const fn for_limbs(len: usize) -> Self {
        let blank = Group {
            len: 0,
            limbs: [0; 3],
            place: [None; MAX_LIMBS],
            positions: 0,
            shares_top: false,
        };
        let mut groups = Self { list: [blank; MAX_GROUPS], count: 0 };
        groups.split([1, 2, 4, 8, 16, 32, 64, 128, 256], len, 1);
        groups
    }

    /// (a + zb)(c + zd) = (z + z²)·bd + (1 + z)·ac + z·(a + b)(c + d).
    const fn split(&mut self, limbs: [u16; MAX_LIMBS], len: usize, positions: u32) {
        if len <= 3 {
            let shares_top = self.count > 0 && {
                let last = &self.list[self.count - 1];
                last.limbs[last.len - 1] == limbs[len - 1]
            };
            let mut place = [None; MAX_LIMBS];
            let mut i = 0;
            while i < len * MAX_LIMBS {
                if limbs[i / MAX_LIMBS] >> (i % MAX_LIMBS) & 1 == 1 {
                    place[i % MAX_LIMBS] = Some(i / MAX_LIMBS);
                }
                i += 1;
            }
            let limbs = [limbs[0], limbs[1], limbs[2]];
            self.list[self.count] = Group { len, limbs, place, positions, shares_top };
            self.count += 1;
            return;
        }
        let half = len.div_ceil(2);
        let mut high = [0; MAX_LIMBS];
        let mut sum = limbs;
        let mut i = 0;
        while half + i < len {
            high[i] = limbs[half + i];
            sum[i] ^= high[i];
            i += 1;
        }
        self.split(high, len - half, positions << half ^ positions << (2 * half));
        self.split(limbs, half, positions ^ positions << half);
        self.split(sum, half, positions << half);
    }
}

/// The unreduced sum of the products that `$terms` adds to `$sum`. `$terms` runs once for each
/// group, and the compiler drops the loads of the limbs that a group does not use.
macro_rules! sum_of_products {
    ($lanes:expr, |$sum:ident| $terms:expr) => {{
        let mut total = $crate::gf2n::kernel::karatsuba::Total::<M, L>::new($lanes.unit);
        unroll!(G < $crate::gf2n::kernel::karatsuba::group_count(L) => {
            let mut $sum = total.start::<G>();
            $terms;
            total.add($sum);
        });
        total.wide
    }};
}

/// Adds to `$sum` the product of the two `$factors`, for each `$term` of an exact-size iterator.
macro_rules! add_each {
    ($sum:ident, for $term:pat in $terms:expr => $factors:expr) => {{
        let mut terms = $terms;
        while const { M::THREE_WAY_XOR } && terms.len() >= 2 {
            let (Some(first), Some(second)) = (terms.next(), terms.next()) else { break };
            let $term = first;
            let first = $factors;
            let $term = second;
            let second = $factors;
            $sum.add(first.0, first.1);
            $sum.add(second.0, second.1);
        }
        for $term in terms {
            let (a, b) = $factors;
            $sum.add(a, b);
        }
    }};
}

pub(super) const fn group_count(limbs: usize) -> usize {
    Groups::for_limbs(limbs).count
}

/// A sum of carry-less products, as the multiplier lays it out.
type Products<M> = [<M as Unit>::Words; 2];

#[inline(always)]
fn add<M: Multiplier>(a: Products<M>, b: Products<M>) -> Products<M> {
    [a[0] ^ b[0], a[1] ^ b[1]]
}

/// The share of group `G` in a sum of products.
pub(super) struct Sum<M: Multiplier, const L: usize, const G: usize> {
    unit: M,
    /// Σ aᵢbᵢ at \[i\]\[i\], and Σ (aᵢ + aⱼ)(bᵢ + bⱼ) at \[i\]\[j\] for j < i.
    products: [[Products<M>; 3]; 3],
}

impl<M: Multiplier, const L: usize, const G: usize> Sum<M, L, G> {
    const GROUP: Group = Groups::for_limbs(L).list[G];

    /// Interpolation only ever adds a₁b₁ to the three mixed products. Doing so for each term leaves
    /// five sums, not six, which pays with the sixteen registers and slow multiplier of 256 bits.
    const FOLDS_MIDDLE: bool = Self::GROUP.len == 3 && M::LANES == 4;

    /// Adds a · b.
    #[inline(always)]
    pub(super) fn add(&mut self, a: Elements<M, L>, b: Elements<M, L>) {
        step!({
            let a = self.part(a);
            let b = self.part(b);
            self.accumulate::<0, 0>(a, b);
            if const { Self::FOLDS_MIDDLE } {
                let middle = self.unit.multiply(a[1], b[1]);
                for (i, j) in [(1, 0), (2, 0), (2, 1)] {
                    self.products[i][j] = add::<M>(self.products[i][j], middle);
                }
            } else {
                self.accumulate::<1, 1>(a, b);
            }
            self.accumulate::<1, 0>(a, b);
            self.accumulate::<2, 2>(a, b);
            self.accumulate::<2, 0>(a, b);
            self.accumulate::<2, 1>(a, b);
        })
    }

    #[inline(always)]
    fn part(&self, Elements(limbs): Elements<M, L>) -> [M::Words; 3] {
        let mut part = [limbs[0]; 3];
        unroll!(I < L => if const { Self::GROUP.place[I].is_some() } {
            let k = const { match Self::GROUP.place[I] { Some(k) => k, None => 0 } };
            part[k] = if const { Self::GROUP.is_first(I) } { limbs[I] } else { part[k] ^ limbs[I] };
        });
        part
    }

    #[inline(always)]
    fn accumulate<const I: usize, const J: usize>(&mut self, a: [M::Words; 3], b: [M::Words; 3]) {
        if const { I < Self::GROUP.len && !(Self::GROUP.shares_top && J + 1 == Self::GROUP.len) } {
            let (a, b) = if const { I == J } { (a[I], b[I]) } else { (a[I] ^ a[J], b[I] ^ b[J]) };
            self.products[I][J] = add::<M>(self.products[I][J], self.unit.multiply(a, b));
        }
    }
}

/// The shares of the groups so far.
pub(super) struct Total<M: Multiplier, const L: usize> {
    unit: M,
    pub(super) wide: Wide<M, L>,
    /// The products of the last group's top limb.
    top: Products<M>,
}

impl<M: Multiplier, const L: usize> Total<M, L> {
    #[inline(always)]
    pub(super) fn new(unit: M) -> Self {
        let zero = unit.zero();
        Self { unit, wide: [[zero; L]; 2], top: [zero; 2] }
    }

    #[inline(always)]
    pub(super) fn start<const G: usize>(&self) -> Sum<M, L, G> {
        let zero = [self.unit.zero(); 2];
        let row = [zero, zero, zero];
        Sum { unit: self.unit, products: [row, row, row] }
    }

    /// Interpolates a group's share, and adds it at each of its positions.
    #[inline(always)]
    pub(super) fn add<const G: usize>(&mut self, Sum { unit, mut products }: Sum<M, L, G>) {
        step!({
            let Group { len, shares_top, .. } = Sum::<M, L, G>::GROUP;
            if shares_top {
                products[len - 1][len - 1] = self.top;
            }
            self.top = products[len - 1][len - 1];

            let [[d0, ..], [m01, d1, _], [m02, m12, d2]] = products;
            let [w0, w1] = unit.halves(d0);
            let zero = unit.zero();
            let mut words = [w0, w1, zero, zero, zero, zero];
            if const { Sum::<M, L, G>::GROUP.len == 2 } {
                let [w1, w2] = unit.halves(add::<M>(m01, add::<M>(d0, d1)));
                let [x2, w3] = unit.halves(d1);
                (words[1], words[2], words[3]) = (words[1] ^ w1, w2 ^ x2, w3);
            } else if const { Sum::<M, L, G>::GROUP.len == 3 } {
                let d01 = add::<M>(d0, d1);
                let [x1, w2] = unit.halves(add::<M>(m01, d01));
                let [x2, w3] = unit.halves(add::<M>(add::<M>(m02, d2), d01));
                let [x3, w4] = unit.halves(add::<M>(add::<M>(m12, d2), d1));
                let [x4, w5] = unit.halves(d2);
                words = [w0, w1 ^ x1, w2 ^ x2, w3 ^ x3, w4 ^ x4, w5];
            }
            unroll!(P < Sum::<M, L, G>::GROUP.positions.count_ones() => {
                let position = const { nth_set_bit(Sum::<M, L, G>::GROUP.positions, P) };
                // What would land past the top cancels between the groups.
                unroll!(K < Sum::<M, L, G>::GROUP.words_at(P, L) => {
                    let limb = &mut self.wide[(position + K) / L][(position + K) % L];
                    *limb = *limb ^ words[K % 6];
                });
            });
        })
    }
}

const fn nth_set_bit(set: u32, n: usize) -> usize {
    if n == 0 {
        set.trailing_zeros() as usize
    } else {
        nth_set_bit(set & set.wrapping_sub(1), n - 1)
    }
}

impl Group {
    /// Whether `limb` is the lowest of those that go to its place.
    const fn is_first(&self, limb: usize) -> bool {
        match self.place[limb] {
            Some(k) => self.limbs[k].trailing_zeros() as usize == limb,
            None => false,
        }
    }

    /// How many words of the part's product fit from its position number `n` on.
    const fn words_at(&self, n: usize, limbs: usize) -> usize {
        let room = (2 * limbs).saturating_sub(nth_set_bit(self.positions, n));
        if room < 2 * self.len { room } else { 2 * self.len }
    }
}
