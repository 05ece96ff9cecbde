//! AES in counter mode under a **public** key, which is how a seed stands for a public key's matrices.
//!
//! Two rounds are taken from a table. The counter's last byte reaches one column in the first
//! round, which it shares only with bytes 0, 5 and 10, and the second round is linear after its
//! S-boxes. So while those three bytes stay, the state after two rounds is a function of the last
//! byte plus a function of the others.

use core::ops::Range;

use aes::cipher::{Array, BlockCipherEncrypt, KeyInit};
use aes::{Aes128Enc, Aes256Enc};
use quadrica_simd::{AesEngine, AesJob, AesUnit, Backend, Words};

const BLOCK: usize = 16;

/// The stream is made in lines of this many bytes, a whole number of any unit's vectors.
pub(crate) const LINE: usize = 64;

/// The bytes of the blocks whose counters differ only in their last byte.
const PAGE: usize = 256 * BLOCK;

/// Bytes 0, 5 and 10 of a big-endian counter.
const FIRST_COLUMN: u128 = 0xff << 120 | 0xff << 80 | 0xff << 40;

/// A stream that can be read at any place. Its block j is AES(mask ⊕ (first + j)), in big-endian.
pub(crate) struct Keystream {
    cipher: Cipher,
    /// Only a vector unit uses it. Outside the enum, it is made in place and never copied.
    schedule: Schedule,
    mask: u128,
    first: u128,
}

enum Cipher {
    Vector(AesEngine),
    Aes128(Aes128Enc),
    Aes256(Aes256Enc),
}

#[repr(C, align(64))]
struct Schedule {
    /// For each last byte of a counter, its part of the state after two rounds.
    table: [u8; PAGE],
    /// The bytes of [`FIRST_COLUMN`], and the mask's last byte, for which the table holds.
    table_for: Option<u128>,
    round_keys: [[u8; BLOCK]; 15],
    rounds: usize,
}

impl Keystream {
    /// The stream of a key of 16 or 32 bytes, counting from zero.
    #[inline(always)]
    pub(crate) fn new(key: &[u8], backend: Backend) -> Self {
        Self::on(backend.aes(), key)
    }

    #[inline(always)]
    fn on(engine: Option<AesEngine>, key: &[u8]) -> Self {
        let cipher = match (engine, key.try_into()) {
            (Some(engine), _) => Cipher::Vector(engine),
            (None, Ok(key)) => Cipher::Aes128(Aes128Enc::new(key)),
            (None, Err(_)) => Cipher::Aes256(KeyInit::new_from_slice(key).expect("32 bytes")),
        };
        let mut round_keys = [[0; BLOCK]; 15];
        let rounds = key.len() / 4 + 6;
        if let Some(engine) = engine {
            engine.run(ExpandKey { key, round_keys: &mut round_keys[..=rounds] });
        }
        let schedule = Schedule { table: [0; PAGE], table_for: None, round_keys, rounds };
        Self { cipher, schedule, mask: 0, first: 0 }
    }

    /// Counts from `first`.
    pub(crate) fn count_from(&mut self, first: u128) {
        self.first = first;
    }

    /// Adds `mask` to every counter, bit by bit.
    pub(crate) fn mask_counters(&mut self, mask: u128) {
        self.mask = mask;
    }

    /// The bytes of `range` and a few more, made in `window`, which needs room for two lines more.
    pub(crate) fn read<'w>(&mut self, range: Range<usize>, window: &'w mut [u8]) -> &'w [u8] {
        let start = range.start + self.lead();
        let skipped = start % LINE;
        self.write_lines(
            &mut window[..(skipped + range.len()).next_multiple_of(LINE)],
            start - skipped,
        );
        &window[skipped..]
    }

    /// Writes the bytes from `start` on.
    pub(crate) fn fill(&mut self, bytes: &mut [u8], start: usize) {
        let head_len = ((start + self.lead()).wrapping_neg() % LINE).min(bytes.len());
        let (head, rest) = bytes.split_at_mut(head_len);
        let (lines, tail) = rest.split_at_mut(rest.len() / LINE * LINE);
        self.write_lines(lines, start + head_len + self.lead());
        for (part, start) in [(head, start), (tail, start + head_len + lines.len())] {
            if !part.is_empty() {
                let len = part.len();
                part.copy_from_slice(&self.read(start..start + len, &mut [0; LINE])[..len]);
            }
        }
    }

    /// The bytes of the first page that come before the stream.
    fn lead(&self) -> usize {
        usize::from(self.first as u8) * BLOCK
    }

    /// `start` counts from the first page's start.
    fn write_lines(&mut self, lines: &mut [u8], start: usize) {
        let first_page = self.first & !0xff;
        let mask = self.mask;
        if let Cipher::Vector(engine) = self.cipher {
            let schedule = &mut self.schedule;
            return engine.run(Encrypt { schedule, mask, first_page, start, lines });
        }
        let (blocks, _) = Array::slice_as_chunks_mut(lines);
        let (mut rest, mut index) = (&mut *blocks, start / BLOCK);
        while let Some(page) = rest.split_off_mut(..rest.len().min(256 - index % 256))
            && !page.is_empty()
        {
            // With its bytes reversed once, a counter steps in its top byte.
            let counter = (mask ^ first_page.wrapping_add((index & !0xff) as u128)).swap_bytes();
            for (block, last_byte) in page.iter_mut().zip(index % 256..) {
                *block = (counter ^ (last_byte as u128) << 120).to_le_bytes().into();
            }
            index += page.len();
        }
        match &self.cipher {
            Cipher::Aes128(cipher) => cipher.encrypt_blocks(blocks),
            Cipher::Aes256(cipher) => cipher.encrypt_blocks(blocks),
            Cipher::Vector(..) => {}
        }
    }
}

/// KeyExpansion of FIPS 197.
struct ExpandKey<'a> {
    key: &'a [u8],
    round_keys: &'a mut [[u8; BLOCK]],
}

impl AesJob for ExpandKey<'_> {
    #[inline(always)]
    fn run<A: AesUnit>(self, unit: A) {
        let Self { key, round_keys } = self;
        let given = key.len() / BLOCK;
        round_keys.as_flattened_mut()[..key.len()].copy_from_slice(key);
        let mut last = u128::from_le_bytes(round_keys[given - 1]);
        let mut constant = 1_u32;
        for i in given..round_keys.len() {
            // ShiftRows changes nothing if the columns are equal, which leaves SubWord.
            let columns = unit.splat((last >> 96) as u64 * 0x1_0000_0001);
            let mut lanes = [0; quadrica_simd::MAX_LANES];
            unit.last_round(columns, unit.zero()).store(&mut lanes);
            let mut word = lanes[0] as u32;
            if i & (given - 1) == 0 {
                word = word.rotate_right(8) ^ constant;
                constant = (constant << 1) ^ ((constant >> 7) * 0x11b);
            }
            // Each word is the sum of those before it.
            last = u128::from_le_bytes(round_keys[i - given]) ^ u128::from(word);
            last ^= last << 32;
            last ^= last << 64;
            round_keys[i] = last.to_le_bytes();
        }
    }
}

struct Encrypt<'a> {
    schedule: &'a mut Schedule,
    mask: u128,
    first_page: u128,
    start: usize,
    lines: &'a mut [u8],
}

impl AesJob for Encrypt<'_> {
    #[inline(always)]
    fn run<A: AesUnit>(self, unit: A) {
        if self.schedule.rounds == 10 {
            self.pages::<A, 8>(unit)
        } else {
            self.pages::<A, 12>(unit)
        }
    }
}

impl Encrypt<'_> {
    /// `LATER` is the number of rounds after the first two.
    #[inline(always)]
    fn pages<A: AesUnit, const LATER: usize>(self, unit: A) {
        /// The vectors that go through the rounds together.
        const GROUP: usize = 4;
        let Self { schedule, mask, first_page, mut start, mut lines } = self;
        let mut keys = [unit.zero(); LATER];
        for i in 0..LATER {
            keys[i] = unit.splat_block(&schedule.round_keys[i + 3]);
        }
        while let Some(part) = lines.split_off_mut(..lines.len().min(PAGE - start % PAGE))
            && !part.is_empty()
        {
            let counter = mask ^ first_page.wrapping_add((start / PAGE * 256) as u128);
            schedule.tabulate(unit, counter & (FIRST_COLUMN | 0xff));
            let page = schedule.two_rounds(unit, unit.splat_block(&counter.to_be_bytes()));
            let table = &schedule.table[start % PAGE..][..part.len()];
            start += part.len();

            let mut groups = part.chunks_exact_mut(GROUP * A::BYTES);
            let mut entries = table.chunks_exact(GROUP * A::BYTES);
            for (to, entries) in (&mut groups).zip(&mut entries) {
                later_rounds::<A, GROUP>(unit, to, entries, page, &keys);
            }
            let rest = groups.into_remainder().chunks_exact_mut(A::BYTES);
            for (to, entries) in rest.zip(entries.remainder().chunks_exact(A::BYTES)) {
                later_rounds::<A, 1>(unit, to, entries, page, &keys);
            }
        }
    }
}

#[inline(always)]
fn later_rounds<A: AesUnit, const VECTORS: usize>(
    unit: A,
    to: &mut [u8],
    entries: &[u8],
    page: A::Words,
    keys: &[A::Words],
) {
    let mut states = [page; VECTORS];
    for i in 0..VECTORS {
        states[i] = page ^ unit.load_bytes(&entries[i * A::BYTES..]);
    }
    for &key in &keys[..keys.len() - 1] {
        for i in 0..VECTORS {
            states[i] = unit.round(states[i], key);
        }
    }
    for i in 0..VECTORS {
        unit.last_round(states[i], keys[keys.len() - 1]).store_bytes(&mut to[i * A::BYTES..]);
    }
}

impl Schedule {
    #[inline(always)]
    fn two_rounds<A: AesUnit>(&self, unit: A, blocks: A::Words) -> A::Words {
        let state = blocks ^ unit.splat_block(&self.round_keys[0]);
        let state = unit.round(state, unit.splat_block(&self.round_keys[1]));
        unit.round(state, unit.splat_block(&self.round_keys[2]))
    }

    /// Makes entry j the difference that adding j to `counter`, bit by bit, makes after two rounds.
    #[inline(always)]
    fn tabulate<A: AesUnit>(&mut self, unit: A, counter: u128) {
        if self.table_for.replace(counter) == Some(counter) {
            return;
        }
        let base = unit.splat_block(&counter.to_be_bytes());
        let origin = self.two_rounds(unit, base);
        let base = base ^ unit.load(&[0, 0, 0, 1 << 56, 0, 2 << 56, 0, 3 << 56]);
        let last_byte = unit.splat_block(&0xff_u128.to_be_bytes());
        for at in (0..PAGE).step_by(A::BYTES) {
            let blocks = base ^ (unit.splat(((at / BLOCK) as u64) << 56) & last_byte);
            (self.two_rounds(unit, blocks) ^ origin).store_bytes(&mut self.table[at..]);
        }
    }
}

#[cfg(test)]
mod tests {
    use alloc::vec::Vec;

    use super::*;

    /// The expected bytes are from the crate `aes`, one block at a time.
    fn expected(key: &[u8], mask: u128, first: u128, range: Range<usize>) -> Vec<u8> {
        let block = |j: usize| {
            let mut block = (mask ^ first.wrapping_add(j as u128)).to_be_bytes().into();
            match Aes128Enc::new_from_slice(key) {
                Ok(cipher) => cipher.encrypt_block(&mut block),
                Err(_) => Aes256Enc::new_from_slice(key).unwrap().encrypt_block(&mut block),
            }
            block
        };
        (0..=range.end / BLOCK).flat_map(block).take(range.end).skip(range.start).collect()
    }

    #[test]
    fn every_unit_agrees_with_aes_across_lines_pages_and_carries() {
        let key: Vec<u8> = (0..32).map(|i| 7 * i + 3).collect();
        let odd = 0x0123_4567_89ab_cdef_fedc_ba98_7654_32f1;
        let counters = [(0, 0), (odd, 0), (0, odd), (0, (1 << 40) - 3), (0, u128::MAX - 300)];
        for engine in [0, 16, 32, 64].map(AesEngine::widest) {
            for key in [&key[..16], &key] {
                let mut stream = Keystream::on(engine, key);
                for (mask, first) in counters {
                    stream.mask_counters(mask);
                    stream.count_from(first);
                    for range in [0..0, 0..1, 5..9, 0..64, 63..65, 17..4096, 4090..9001] {
                        let expected = expected(key, mask, first, range.clone());
                        let mut bytes = vec![0; range.len()];
                        stream.fill(&mut bytes, range.start);
                        assert_eq!(bytes, expected);
                        let mut window = vec![0; range.len() + 2 * LINE];
                        assert!(stream.read(range, &mut window).starts_with(&expected));
                    }
                }
            }
        }
    }
}
