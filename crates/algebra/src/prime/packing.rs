//! Entries as a string of bits, least significant first.

use quadrica_simd::{IntegerJob, IntegerUnit, Integers, declassify};

use super::PrimeField;
use crate::base::error::{Error, Result, check_size};

/// Eight entries fill a whole number of bytes, and at most twelve.
const GROUP: usize = 8;

impl PrimeField {
    /// The bytes that `count` packed entries take.
    pub fn packed_len(self, count: usize) -> usize {
        count.saturating_mul(self.bits()).div_ceil(8)
    }

    pub(super) fn pack(self, bytes: &mut [u8], entries: &[i16]) {
        assert_eq!(bytes.len(), self.packed_len(entries.len()));
        self.backend().with_integer_unit(Pack { bytes, entries, bits: self.bits() });
    }

    /// Reveals whether the encoding is valid.
    pub(super) fn unpack(self, entries: &mut [i16], bytes: &[u8]) -> Result<()> {
        check_size("bytes", self.packed_len(entries.len()), bytes.len())?;
        let bits = self.bits();
        let mut padding = 0;
        let mut excess = 0;
        for (index, entries) in entries.chunks_mut(GROUP).enumerate() {
            let rest = &bytes[index * bits..];
            let mut group = u128::from_le_bytes(rest.first_chunk().copied().unwrap_or_else(|| {
                core::array::from_fn(|i| rest.get(i).copied().unwrap_or_default())
            }));
            for entry in entries {
                *entry = group as i16 & ((1 << bits) - 1);
                excess |= self.q - 1 - *entry;
                group >>= bits;
            }
            padding = group;
        }
        match declassify((excess < 0, padding != 0)) {
            (true, _) => Err(Error::NotReduced(self.order())),
            (_, true) => Err(Error::Padding),
            _ => Ok(()),
        }
    }
}

struct Pack<'a> {
    bytes: &'a mut [u8],
    entries: &'a [i16],
    bits: usize,
}

impl IntegerJob for Pack<'_> {
    type Output = ();

    #[inline(always)]
    fn run<I: IntegerUnit>(self, unit: I) {
        let Self { mut bytes, mut entries, bits } = self;
        while bits == 12 && bytes.len() >= 2 * I::LANES {
            unit.load(entries).store_twelve_bits(bytes);
            (bytes, entries) = (&mut bytes[3 * I::LANES / 2..], &entries[I::LANES..]);
        }
        // Each store spills zeros, which the next one replaces.
        while let Some((group, rest)) = entries.split_first_chunk()
            && bytes.len() >= 16
        {
            bytes[..16].copy_from_slice(&join(group, bits));
            (bytes, entries) = (&mut bytes[bits..], rest);
        }
        for (bytes, entries) in bytes.chunks_mut(bits).zip(entries.chunks(GROUP)) {
            let mut group = [0; GROUP];
            group[..entries.len()].copy_from_slice(entries);
            bytes.copy_from_slice(&join(&group, bits)[..bytes.len()]);
        }
    }
}

#[inline(always)]
fn squeeze(four: &[i16; 4], bits: usize) -> u64 {
    const EVEN: u64 = 0x0000_ffff_0000_ffff;
    let word = (0..4).fold(0, |word, i| word | u64::from(four[i] as u16) << (16 * i));
    let pairs = word & EVEN | (word & !EVEN) >> (16 - bits);
    pairs & 0xffff_ffff | pairs >> 32 << (2 * bits)
}

#[inline(always)]
fn join(group: &[i16; GROUP], bits: usize) -> [u8; 16] {
    let fours = group.as_chunks().0;
    let low = squeeze(&fours[0], bits);
    let high = squeeze(&fours[1], bits);
    (u128::from(low) | u128::from(high) << (4 * bits % 64)).to_le_bytes()
}
