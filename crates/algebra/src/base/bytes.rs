//! Vectors at the edges of byte strings.

use quadrica_simd::{MAX_LANES, Unit, Words};

/// The bytes in the widest vector.
pub(crate) const WIDEST: usize = 8 * MAX_LANES;

static RAMP: [[u8; WIDEST]; 3] = [[0; WIDEST], [u8::MAX; WIDEST], [0; WIDEST]];

/// Ones in the bytes from `start` on.
#[inline(always)]
pub(crate) fn ones_from<U: Unit>(unit: U, start: usize) -> U::Words {
    unit.load_bytes(&RAMP.as_flattened()[WIDEST - start.min(WIDEST)..])
}

/// Ones in the bytes before `end`.
#[inline(always)]
pub(crate) fn ones_before<U: Unit>(unit: U, end: usize) -> U::Words {
    unit.load_bytes(&RAMP.as_flattened()[2 * WIDEST - end.min(WIDEST)..])
}

#[cold]
fn padded(bytes: &[u8]) -> [u8; WIDEST] {
    let mut padded = [0; WIDEST];
    padded[..bytes.len()].copy_from_slice(bytes);
    padded
}

/// The vector at `bytes[at..]`, with zeros for what lies past the end.
#[inline(always)]
pub(crate) fn load_clipped<U: Unit>(unit: U, bytes: &[u8], at: usize) -> U::Words {
    match bytes.get(at..at + U::BYTES) {
        Some(whole) => unit.load_bytes(whole),
        None => unit.load_bytes(&padded(&bytes[at..])),
    }
}

/// Adds `vector` to `bytes[at..]`, less what would lie past the end.
#[inline(always)]
pub(crate) fn add_clipped<U: Unit>(unit: U, bytes: &mut [u8], at: usize, vector: U::Words) {
    if let Some(whole) = bytes.get_mut(at..at + U::BYTES) {
        (unit.load_bytes(whole) ^ vector).store_bytes(whole);
    } else {
        let mut spilled = [0; WIDEST];
        vector.store_bytes(&mut spilled);
        add(&mut bytes[at..], &spilled);
    }
}

/// Adds the start of `terms` to `sums`.
#[inline(never)]
pub fn add(sums: &mut [u8], terms: &[u8]) {
    sums.iter_mut().zip(terms).for_each(|(sum, term)| *sum ^= term);
}

/// As [`add`], for the short strings that a loop over bytes would leave to its scalar tail.
#[inline(always)]
pub(crate) fn add_short<U: Unit>(unit: U, sums: &mut [u8], terms: &[u8]) {
    const HALF: usize = 16;
    let len = sums.len();
    let terms = &terms[..sums.len()];
    // The last piece overlaps the others, so it is read before they are written.
    if len >= U::BYTES {
        let last = len - U::BYTES;
        let tail = unit.load_bytes(&sums[last..]) ^ unit.load_bytes(&terms[last..]);
        for at in (0..last).step_by(U::BYTES) {
            let sum = unit.load_bytes(&sums[at..]) ^ unit.load_bytes(&terms[at..]);
            sum.store_bytes(&mut sums[at..]);
        }
        tail.store_bytes(&mut sums[last..]);
    } else if let (Ok(sums), Ok(terms)) =
        (<&mut [u8; HALF]>::try_from(&mut *sums), terms.try_into())
    {
        *sums = (u128::from_ne_bytes(*sums) ^ u128::from_ne_bytes(terms)).to_ne_bytes();
    } else {
        add(sums, terms);
    }
}
