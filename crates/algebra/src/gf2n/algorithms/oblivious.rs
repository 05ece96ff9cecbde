//! The gcd and its roots by a path that depends only on sizes, whatever degrees arise.

use alloc::vec::Vec;

use quadrica_simd::mask;
use zeroize::Zeroizing;

use super::reversed;
use super::ring::Ring;
use super::roots::{conjugates, conjugates_of_x};
use crate::gf2::limbs::{self, Limbs};
use crate::gf2::row::Row;
use crate::gf2n::field::arithmetic::{Arithmetic, nonzero};

/// The traces that tell roots apart. Two roots agree on all of them with a chance of 2⁻¹².
const TRACES: usize = 12;

/// X^(`size` − d)·G and d, for the monic G = gcd(f, g) of degree d. If d is more than `size`, the
/// polynomial is meaningless. `f` is monic, and `g` has one coefficient fewer.
///
/// These are the division steps of Bernstein and Yang (ePrint 2019/266, theorem 6.2). They work on
/// the reversed polynomials, so G comes out aligned at its top, and its degree is δ/2.
pub(crate) fn gcd(field: &Arithmetic, f: &Row, g: &Row, size: usize) -> (Row, u64) {
    let steps = 2 * g.len() - 1;
    let full = f.len().max(size + 1);
    let mut u = reversed(f);
    let mut v = reversed(g);
    let mut sum = field.row(full);
    let mut delta = 1_u64;
    for left in (1..=steps).rev() {
        // Each step spoils one more coefficient from the end.
        let len = full.min(left + size + 1);
        [&mut u, &mut v, &mut sum].into_iter().for_each(|row| row.resize(len));
        let swap = mask(delta.wrapping_neg() >> 63) & !mask(limbs::is_zero(&v.get(0)).into());
        u.swap_if(&mut v, swap);
        delta = (delta ^ swap).wrapping_sub(swap).wrapping_add(1);

        sum.clear();
        field.add_scaled(&mut sum, 0, &u.get(0), &v);
        field.add_scaled(&mut sum, 0, &v.get(0), &u);
        v.clear();
        v.add_slice(0, &sum, 1..len);
    }
    (super::monic(field, &reversed(&u.slice(0..size + 1))), delta / 2)
}

/// Distinct roots of the monic `g`, other than zero, and their number. There are `most` places for them, and
/// those that stay empty hold all ones. A root may be missed, with a chance of about 2⁻¹² for each
/// pair.
///
/// Modulo g, a polynomial is a value at each root, and Tr(cX) is zero or one there. So a product with
/// it keeps some of the roots at which a polynomial e is not zero. When one root α is left, e is a
/// multiple of g/(X + α), whose top two coefficients give α.
pub(crate) fn roots(
    field: &Arithmetic,
    g: &Row,
    most: usize,
    blind: &Limbs,
) -> (Zeroizing<Vec<Limbs>>, u64) {
    let ring = Ring::new(field, g);
    let top = g.len() - 2;
    let mut sieves = Vec::new();
    if most > 1 {
        let table = conjugates_of_x(field, &ring).0;
        let mut c = nonzero(blind);
        for _ in 0..TRACES {
            sieves.push(ring.multiplier(&table.combine(field, &conjugates(field, c), 0)));
            c = field.mul(&c, &limbs::monomial(1));
        }
    }

    // X^(deg g) mod g, which vanishes wholly at zero and at no other root.
    let mut unfound = g.slice(0..top + 1);
    let mut roots = Zeroizing::new(Vec::with_capacity(most));
    let mut count = 0;
    for _ in 0..most {
        let mut e = unfound.clone();
        for sieve in &sieves {
            let mut kept = sieve.combine(field, &e, 0);
            let any = !kept.zero_mask();
            e.swap_if(&mut kept, any);
        }
        let root = limbs::add(&field.mul(&e.get(top - 1), &field.invert(&e.get(top))), &g.get(top));
        // A repeated root would come up twice.
        let differs = |other: &Limbs| !mask(limbs::is_zero(&limbs::add(other, &root)).into());
        let is_new = roots.iter().fold(u64::MAX, |all, other| all & differs(other));
        let found = is_new & !e.zero_mask() & ring.times_linear(&e, &root).zero_mask();
        roots.push(root.map(|limb| limb | !found));
        count += found & 1;
        unfound = ring.times_linear(&unfound, &root);
    }
    (roots, count)
}
