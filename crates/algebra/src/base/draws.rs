//! Words with no pattern, for algorithms whose result never depends on what they draw.

/// Steele, Lea and Flood's SplitMix64, from a fixed seed. It is no source of secrets.
#[derive(Default)]
pub(crate) struct Draws(u64);

impl Draws {
    pub(crate) fn word(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let word = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let word = (word ^ word >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        word ^ word >> 31
    }
}
