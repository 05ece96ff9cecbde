//! The stand-in for products and permutations of bytes. It is slow, and only tests choose it.

use core::array::from_fn;

use super::{Array, LOW_BIT_OF_EACH_BYTE, Portable};
use crate::{ProductUnit, Unit};

/// Each byte filled with its own bit number `bit`.
fn spread_bit(bytes: Array<8>, bit: u32) -> Array<8> {
    bytes.each(|word| (word >> bit & LOW_BIT_OF_EACH_BYTE) * 0xff)
}

fn byte_at(table: &[Array<8>], at: usize) -> u8 {
    table[at / 64].0[at / 8 % 8].to_le_bytes()[at % 8]
}

/// Halves the table under masks, once for each bit of the indices.
fn look_up(table: &[Array<8>], start: usize, bits: u32, indices: Array<8>) -> Array<8> {
    let Some(bit) = bits.checked_sub(1) else { return Portable.splat_byte(byte_at(table, start)) };
    let [low, high] = [start, start + (1 << bit)].map(|start| look_up(table, start, bit, indices));
    low ^ ((low ^ high) & spread_bit(indices, bit))
}

impl ProductUnit for Portable<8> {
    fn multiply_bytes(self, a: Array<8>, b: Array<8>) -> Array<8> {
        (0..8).rev().fold(self.zero(), |sum, bit| {
            let shifted = (sum & self.splat_byte(0x7f)).each(|word| word << 1);
            shifted ^ (spread_bit(sum, 7) & self.splat_byte(0x1b)) ^ (a & spread_bit(b, bit))
        })
    }

    /// The power 254.
    fn invert_bytes(self, bytes: Array<8>) -> Array<8> {
        let square = |a| self.multiply_bytes(a, a);
        square((0..6).fold(bytes, |power, _| self.multiply_bytes(square(power), bytes)))
    }

    fn permute_bytes(self, table: Array<8>, indices: Array<8>) -> Array<8> {
        look_up(&[table], 0, 6, indices)
    }

    fn permute_two(self, table: [Array<8>; 2], indices: Array<8>) -> Array<8> {
        look_up(&table, 0, 7, indices)
    }

    fn nonzero_bytes(self, bytes: Array<8>) -> u64 {
        let is_nonzero = |at| (u64::from(byte_at(&[bytes], at)) + 0xff) >> 8;
        (0..64).fold(0, |bits, at| bits | is_nonzero(at) << at)
    }

    fn keep_bytes(self, bytes: Array<8>, bits: u64) -> Array<8> {
        let masks: [u8; 64] = from_fn(|at| crate::mask(bits >> at) as u8);
        bytes & self.load_bytes(&masks)
    }

    fn splat_byte(self, byte: u8) -> Array<8> {
        self.splat(u64::from_ne_bytes([byte; 8]))
    }
}
