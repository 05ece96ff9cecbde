//! Byte shuffles that several instruction sets use.

/// Shuffle k puts image k at the low nibbles that have bit k, and image 4 + k at the high ones.
pub(crate) const SPREAD_IMAGE: [[u8; 32]; 4] = {
    const ZERO: u8 = 0x80;
    let mut shuffles = [[ZERO; 32]; 4];
    let mut i = 0;
    while i < 4 * 32 {
        let k = i / 32;
        let at = i % 32;
        if at >> k & 1 == 1 {
            shuffles[k][at] = (k + at / 16 * 4) as u8;
        }
        i += 1;
    }
    shuffles
};

/// The shuffle that closes up the low three bytes of each four.
pub(crate) const LOW_TRIPLES: [u8; 16] = [0, 1, 2, 4, 5, 6, 8, 9, 10, 12, 13, 14, 15, 15, 15, 15];
