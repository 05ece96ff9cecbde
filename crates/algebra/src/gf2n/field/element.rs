use alloc::string::String;
use core::fmt;

use quadrica_simd::mask;

use crate::gf2::limbs::{self, Limbs};

/// An element of a [`Field`](super::Field), which does the arithmetic. It remembers which field
/// made it, and any other refuses it.
#[derive(Clone, Copy)]
pub struct Element {
    pub(crate) limbs: Limbs,
    /// The fingerprint of the modulus.
    pub(super) field: u64,
}

impl Element {
    /// Whether this is zero.
    pub fn is_zero(&self) -> bool {
        limbs::is_zero(&self.limbs)
    }

    /// The one of `elements` that has `rank` others below it, comparing them as integers. They must
    /// be distinct. Neither they nor the rank affect the time. `None` if the rank is out of range.
    #[doc(hidden)]
    pub fn select_by_rank(elements: &[Self], rank: usize) -> Option<Self> {
        let mut chosen = Self { limbs: limbs::ZERO, field: elements.first()?.field };
        let mut found = 0;
        for element in elements {
            let below: usize =
                elements.iter().map(|other| usize::from(other.is_below(element))).sum();
            let take = mask((below == rank).into());
            chosen.limbs = limbs::add(&chosen.limbs, &element.limbs.map(|limb| limb & take));
            found |= take;
        }
        // Zero only if the caller is at fault.
        (quadrica_simd::declassify(found) != 0).then_some(chosen)
    }

    fn is_below(&self, other: &Self) -> bool {
        let borrow = |borrow: bool, (&a, &b): (&u64, &u64)| a.borrowing_sub(b, borrow).1;
        self.limbs.iter().zip(&other.limbs).fold(false, borrow)
    }
}

impl PartialEq for Element {
    fn eq(&self, other: &Self) -> bool {
        self.field == other.field && limbs::is_zero(&limbs::add(&self.limbs, &other.limbs))
    }
}

impl Eq for Element {}

impl zeroize::Zeroize for Element {
    fn zeroize(&mut self) {
        self.limbs.zeroize();
    }
}

/// The bits as an integer, in variable time.
impl fmt::LowerHex for Element {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let top = self.limbs.iter().rposition(|&limb| limb != 0).unwrap_or(0);
        let lower: String =
            self.limbs[..top].iter().rev().map(|limb| format!("{limb:016x}")).collect();
        f.pad_integral(true, "0x", &format!("{:x}{lower}", self.limbs[top]))
    }
}

impl fmt::Debug for Element {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{self:#x}")
    }
}
