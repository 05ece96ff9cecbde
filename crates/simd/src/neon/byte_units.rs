//! Linear maps of bytes, by two TBL look-ups. A vector is two registers.

use core::arch::aarch64::*;

use super::vectors::{Four, Vector};
use crate::hardware::unit;
use crate::shuffles::SPREAD_IMAGE;
use crate::{ByteUnit, SelectUnit, Unit, Words};

unit!(Bytes: Four, "neon");
unit!(BytesSha3: Four, "neon", "sha3");

/// The images of the 16 low nibbles and of the 16 high ones.
type Tables = [[u64; 2]; 2];

impl Bytes {
    /// An index past 15 gives zero.
    #[inline(always)]
    fn look_up(self, table: uint64x2_t, indices: Four) -> Four {
        // SAFETY: `self` proves NEON.
        indices.each(|indices| unsafe {
            vreinterpretq_u64_u8(vqtbl1q_u8(
                vreinterpretq_u8_u64(table),
                vreinterpretq_u8_u64(indices),
            ))
        })
    }

    /// The low lane of `images` holds the eight.
    #[inline(always)]
    fn nibble_tables(self, images: uint64x2_t) -> Tables {
        let mut sum = self.zero();
        let mut tables = Tables::default();
        for shuffle in &SPREAD_IMAGE {
            sum = sum ^ self.look_up(images, self.load_bytes(shuffle));
        }
        sum.store(tables.as_flattened_mut());
        tables
    }
}

impl SelectUnit for Bytes {
    type Choices = [u64; 8];

    #[inline(always)]
    fn choices(self, images: &[u64; 8]) -> [u64; 8] {
        *images
    }

    #[inline(always)]
    fn spread_lane(self, Vector([low, high]): Four, lane: u64) -> Four {
        let indices = self.splat(0x0706_0504_0302_0100 | (lane % 4 * 0x0808_0808_0808_0808));
        // SAFETY: `self` proves NEON.
        indices.each(|indices| unsafe {
            let table = uint8x16x2_t(vreinterpretq_u8_u64(low), vreinterpretq_u8_u64(high));
            vreinterpretq_u64_u8(vqtbl2q_u8(table, vreinterpretq_u8_u64(indices)))
        })
    }

    #[inline(always)]
    fn select_map(self, terms: &[u64; 8], bits: Four) -> Tables {
        const BITS: [u64; 8] = [1, 2, 4, 8, 16, 32, 64, 128];
        let mut sum = self.zero();
        for half in [0, 4] {
            // SAFETY: `self` proves NEON.
            let selected = bits.zip(self.load(&BITS[half..]), |a, b| unsafe { vtstq_u64(a, b) });
            sum = sum ^ (selected & self.load(&terms[half..]));
        }
        // SAFETY: `self` proves NEON.
        self.nibble_tables(unsafe {
            let two = veorq_u64(sum.0[0], sum.0[1]);
            veorq_u64(two, vextq_u64(two, two, 1))
        })
    }
}

/// The even and the odd bytes of one vector.
#[inline(always)]
fn unzip(Vector([low, high]): Four) -> [uint64x2_t; 2] {
    // SAFETY: the vector proves NEON.
    unsafe {
        let uint8x16x2_t(even, odd) =
            vuzpq_u8(vreinterpretq_u8_u64(low), vreinterpretq_u8_u64(high));
        [vreinterpretq_u64_u8(even), vreinterpretq_u64_u8(odd)]
    }
}

macro_rules! by_tables {
    ($unit:ident) => {
        impl ByteUnit for $unit {
            type Short = Bytes;
            type Select = Bytes;
            type Map = Tables;
            /// The low and the high nibbles.
            type Operand = [Four; 2];

            #[inline(always)]
            fn short(self) -> Bytes {
                Bytes(())
            }

            #[inline(always)]
            fn select(self) -> Bytes {
                self.short()
            }

            #[inline(always)]
            fn map(self, images: [u8; 8]) -> Tables {
                self.short().nibble_tables(self.splat(u64::from_le_bytes(images)).0[0])
            }

            #[inline(always)]
            fn operand(self, bytes: Four) -> [Four; 2] {
                // SAFETY: `self` proves NEON.
                let high = bytes.each(|bytes| unsafe {
                    vreinterpretq_u64_u8(vshrq_n_u8(vreinterpretq_u8_u64(bytes), 4))
                });
                [bytes & self.splat(0x0f0f_0f0f_0f0f_0f0f), high]
            }

            #[inline(always)]
            fn apply(self, map: &Tables, &[low, high]: &[Four; 2]) -> Four {
                let Vector([low_table, high_table]) = self.load(map.as_flattened());
                self.short().look_up(low_table, low) ^ self.short().look_up(high_table, high)
            }

            #[inline(always)]
            fn unzip_bytes(self, first: Four, second: Four) -> [Four; 2] {
                let [even, odd] = unzip(first);
                let [more_even, more_odd] = unzip(second);
                [Vector([even, more_even]), Vector([odd, more_odd])]
            }
        }
    };
}

by_tables!(Bytes);
by_tables!(BytesSha3);
