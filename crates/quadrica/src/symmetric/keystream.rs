//! AES in counter mode under a **public** key, which is how a seed stands for a public key's matrices.
//!
//! Two rounds are taken from a table. The counter's last byte reaches one column in the first
//! round, which it shares only with bytes 0, 5 and 10, and the second round is linear after its
//! S-boxes. So while those three bytes stay, the state after two rounds is a function of the last
//! byte plus a function of the others.

use core::ops::Range;

use aes::Aes128Enc;
use aes::cipher::consts::U16;
use aes::cipher::{Array, BlockCipherEncrypt, KeyInit};
use quadrica_simd::{AesEngine, AesJob, AesUnit, Backend, Words};

const BLOCK: usize = 16;

/// Whether the build has a family that expands seeds of 32 bytes. Others link only AES-128.
const LONG_KEYS: bool = cfg!(any(test, feature = "qr-uov", feature = "rainbow"));

/// The stream is made in lines of this many bytes, a whole number of any unit's vectors.
pub(crate) const LINE: usize = 64;

/// The bytes of the blocks whose counters differ only in their last byte.
const PAGE: usize = 256 * BLOCK;

/// The last vector of a page may read past its end.
const TABLE_LEN: usize = if AesEngine::EXISTS { PAGE + LINE } else { 0 };

/// The lines of pages that are remembered. A strip of a matrix comes back to each page many times.
const SLOTS: usize = if AesEngine::EXISTS { 64 } else { 0 };
const NO_PAGES: u32 = u32::MAX;

/// Bytes 0, 5 and 10 of a big-endian counter.
const FIRST_COLUMN: u128 = 0xff << 120 | 0xff << 80 | 0xff << 40;

/// A stream that can be read at any place. Its block j is AES(mask ⊕ (first + j)), in big-endian.
pub(crate) struct Keystream {
    cipher: Cipher,
    /// Only a vector unit uses it. Outside the enum, it is made in place and never copied.
    schedule: Schedule,
    mask: u128,
    /// The counter at the start of the first page.
    first_page: u128,
    /// The bytes of that page that come before the stream.
    lead: usize,
}

/// Rows of a matrix within a stream, and their places in a window. As an iterator it gives those of
/// each row in turn.
#[derive(Clone, Copy, Default)]
pub(crate) struct Pieces {
    pub(crate) count: usize,
    pub(crate) first: Piece,
    /// From the first row's start to the second's, and by how much each further gap is less.
    pub(crate) gap: usize,
    pub(crate) shrink: usize,
    /// By how much each row is shorter than the one before.
    pub(crate) indent: usize,
    /// From one row's place in the window to the next.
    pub(crate) pitch: usize,
}

/// Some bytes of a stream, and where in a window the first of them goes.
#[derive(Clone, Copy, Default)]
pub(crate) struct Piece {
    pub(crate) start: usize,
    pub(crate) len: usize,
    pub(crate) to: usize,
}

impl Iterator for Pieces {
    type Item = Piece;

    #[inline(always)]
    fn next(&mut self) -> Option<Piece> {
        self.count = self.count.checked_sub(1)?;
        let piece = self.first;
        self.first.start += self.gap;
        self.first.len -= self.indent;
        self.first.to += self.pitch;
        self.gap = self.gap.wrapping_sub(self.shrink);
        Some(piece)
    }
}

impl Piece {
    /// The piece that starts with the whole of this one's first block.
    #[inline(always)]
    fn aligned(self) -> Self {
        let early = self.start % BLOCK;
        Self { start: self.start - early, len: self.len + early, to: self.to - early }
    }
}

/// The counters of pieces, among which nothing carries out of the last four bytes.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
struct Counters {
    /// The mask, plus all but those bytes of each counter.
    fixed: u128,
    /// Those bytes at the start of the first page.
    first: u32,
}

enum Cipher {
    Vector(AesEngine),
    Aes128(Aes128Enc),
    Aes256(aes::Aes256Enc),
}

#[repr(C, align(64))]
struct Schedule {
    /// The table: for each last byte of a counter, its part of the state after two rounds. From
    /// [`TABLE_LEN`] on, the states after two rounds at the starts of some pages, four to a line. The
    /// compiler clears one array in place, where it would clear two elsewhere and copy them.
    states: [u8; TABLE_LEN + SLOTS * LINE],
    /// The bytes of [`FIRST_COLUMN`], and the mask's last byte, for which the table holds.
    table_for: Option<u128>,
    /// Which four pages each line holds, and of which counters.
    pages_in: [u32; SLOTS],
    pages_for: Counters,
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
        assert!(LONG_KEYS || key.len() == BLOCK);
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
        // One expression, so that the tables are made in place.
        Self {
            cipher,
            mask: 0,
            first_page: 0,
            lead: 0,
            schedule: Schedule {
                states: [0; _],
                table_for: None,
                pages_in: [NO_PAGES; _],
                pages_for: Counters::default(),
                round_keys,
                rounds,
            },
        }
    }

    /// Counts from `first`.
    #[inline]
    pub(crate) fn count_from(&mut self, first: u128) {
        self.first_page = first & !0xff;
        self.lead = usize::from(first as u8) * BLOCK;
    }

    /// Adds `mask` to every counter, bit by bit.
    pub(crate) fn mask_counters(&mut self, mask: u128) {
        self.mask = mask;
    }

    /// The bytes of `range` and a few more, made in `window`, which needs room for two lines more.
    #[inline]
    pub(crate) fn read<'w>(&mut self, range: Range<usize>, window: &'w mut [u8]) -> &'w [u8] {
        let start = range.start + self.lead;
        let skipped = start % LINE;
        self.write_lines(
            &mut window[..(skipped + range.len()).next_multiple_of(LINE)],
            start - skipped,
        );
        &window[skipped..]
    }

    /// Writes the bytes from `start` on.
    pub(crate) fn fill(&mut self, bytes: &mut [u8], start: usize) {
        let head_len = ((start + self.lead).wrapping_neg() % LINE).min(bytes.len());
        let (head, rest) = bytes.split_at_mut(head_len);
        let (lines, tail) = rest.split_at_mut(rest.len() / LINE * LINE);
        self.write_lines(lines, start + head_len + self.lead);
        for (part, start) in [(head, start), (tail, start + head_len + lines.len())] {
            if !part.is_empty() {
                let len = part.len();
                part.copy_from_slice(&self.read(start..start + len, &mut [0; LINE])[..len]);
            }
        }
    }

    /// Writes `pieces` of a stream that counts from zero, in turn. Each may overwrite less than a block
    /// before it, and less than a line after it.
    #[inline]
    pub(crate) fn scatter(&mut self, window: &mut [u8], pieces: &Pieces) {
        assert!(self.first_page == 0 && self.lead == 0);
        self.encrypt(window, pieces, Counters { fixed: self.mask, first: 0 });
    }

    /// `start` counts from the first page's start.
    #[inline]
    fn write_lines(&mut self, mut lines: &mut [u8], mut start: usize) {
        while !lines.is_empty() {
            let page = self.first_page.wrapping_add((start / PAGE * 256) as u128);
            let first = page as u32;
            let before_carry =
                ((1 << 32) - u64::from(first)) * BLOCK as u64 - (start % PAGE) as u64;
            let len = before_carry.min(lines.len() as u64) as usize;
            let piece = Piece { start: start % PAGE, len, to: 0 };
            let pieces = Pieces { count: 1, first: piece, ..Pieces::default() };
            self.encrypt(lines, &pieces, Counters { fixed: self.mask ^ (page >> 32 << 32), first });
            lines = &mut lines[len..];
            start += len;
        }
    }

    #[inline(always)]
    fn encrypt(&mut self, window: &mut [u8], pieces: &Pieces, counters: Counters) {
        match &self.cipher {
            Cipher::Vector(engine) => {
                engine.run(Encrypt { schedule: &mut self.schedule, window, pieces, counters });
            }
            Cipher::Aes128(cipher) => by_blocks(cipher, window, pieces, counters),
            Cipher::Aes256(cipher) if LONG_KEYS => by_blocks(cipher, window, pieces, counters),
            Cipher::Aes256(_) => unreachable!(),
        }
    }
}

/// Writes `pieces` with the crate `aes`.
#[inline(never)]
fn by_blocks(
    cipher: &impl BlockCipherEncrypt<BlockSize = U16>,
    window: &mut [u8],
    pieces: &Pieces,
    counters: Counters,
) {
    for Piece { start, len, to } in pieces.map(Piece::aligned) {
        let bytes = &mut window[to..][..len.next_multiple_of(BLOCK)];
        let (blocks, _) = Array::slice_as_chunks_mut(bytes);
        let mut counter = counters.first.wrapping_add((start / BLOCK) as u32);
        let mut rest = &mut *blocks;
        while !rest.is_empty() {
            let last_byte = counter as usize % 256;
            let page = rest.split_off_mut(..rest.len().min(256 - last_byte)).unwrap_or_default();
            // With its bytes reversed once, a counter steps in its top byte.
            let reversed = (counters.fixed ^ u128::from(counter & !0xff)).swap_bytes();
            for (block, last_byte) in page.iter_mut().zip(last_byte..) {
                *block = (reversed ^ (last_byte as u128) << 120).to_le_bytes().into();
            }
            counter = counter.wrapping_add(page.len() as u32);
        }
        cipher.encrypt_blocks(blocks);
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
    window: &'a mut [u8],
    pieces: &'a Pieces,
    counters: Counters,
}

impl AesJob for Encrypt<'_> {
    #[inline(always)]
    fn run<A: AesUnit>(self, unit: A) {
        if !LONG_KEYS || self.schedule.rounds == 10 {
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
        let Self { schedule, window, pieces, counters } = self;
        let mut keys = [unit.zero(); LATER];
        for i in 0..LATER {
            keys[i] = unit.splat_block(&schedule.round_keys[i + 3]);
        }
        schedule.tabulate(unit, counters.fixed & (FIRST_COLUMN | 0xff));
        if schedule.pages_for != counters {
            schedule.pages_for = counters;
            schedule.pages_in.fill(NO_PAGES);
        }
        for piece in *pieces {
            let Piece { mut start, mut len, mut to } = piece.aligned();
            while len > 0 {
                let page = schedule.page(unit, start / PAGE);
                // The next page overwrites what this one's last vector makes past its end.
                let taken = len.min(PAGE - start % PAGE);
                let part = &mut window[to..][..taken.div_ceil(A::BYTES) * A::BYTES];
                let table = &schedule.states[start % PAGE..][..part.len()];
                start += taken;
                to += taken;
                len -= taken;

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

#[inline(always)]
fn two_rounds<A: AesUnit>(unit: A, blocks: A::Words, keys: [A::Words; 3]) -> A::Words {
    unit.round(unit.round(blocks ^ keys[0], keys[1]), keys[2])
}

impl Schedule {
    #[inline(always)]
    fn first_keys<A: AesUnit>(&self, unit: A) -> [A::Words; 3] {
        let [first, second, third, ..] = &self.round_keys;
        [unit.splat_block(first), unit.splat_block(second), unit.splat_block(third)]
    }

    /// The state after two rounds at the start of a page, in every block.
    #[inline(always)]
    fn page<A: AesUnit>(&mut self, unit: A, page: usize) -> A::Words {
        let line = (page / 4) as u32;
        let slot = line as usize & SLOTS.wrapping_sub(1);
        let place = TABLE_LEN + slot * LINE;
        if self.pages_in[slot] != line {
            self.pages_in[slot] = line;
            let keys = self.first_keys(unit);
            let Counters { fixed, first } = self.pages_for;
            let fixed = unit.splat_block(&fixed.to_be_bytes());
            let last_four = |page: u32| first.wrapping_add(page << 8).swap_bytes();
            let lanes: [u64; 8] = core::array::from_fn(|lane| {
                u64::from(last_four(4 * line + lane as u32 / 2)) << 32
                    & (lane as u64 % 2).wrapping_neg()
            });
            for at in (0..LINE).step_by(A::BYTES) {
                let states = two_rounds(unit, fixed ^ unit.load(&lanes[at / 8..]), keys);
                states.store_bytes(&mut self.states[place + at..]);
            }
        }
        unit.splat_block(&self.states[place..].as_chunks().0[page % 4])
    }

    /// Makes entry j the difference that adding j to `counter`, bit by bit, makes after two rounds.
    #[inline(always)]
    fn tabulate<A: AesUnit>(&mut self, unit: A, counter: u128) {
        if self.table_for == Some(counter) {
            return;
        }
        self.table_for = Some(counter);
        let keys = self.first_keys(unit);
        let base = unit.splat_block(&counter.to_be_bytes());
        let origin = two_rounds(unit, base, keys);
        let base = base ^ unit.load(&[0, 0, 0, 1 << 56, 0, 2 << 56, 0, 3 << 56]);
        let last_byte = unit.splat_block(&0xff_u128.to_be_bytes());
        for at in (0..PAGE).step_by(A::BYTES) {
            let blocks = base ^ (unit.splat(((at / BLOCK) as u64) << 56) & last_byte);
            (two_rounds(unit, blocks, keys) ^ origin).store_bytes(&mut self.states[at..]);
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
                Err(_) => aes::Aes256Enc::new_from_slice(key).unwrap().encrypt_block(&mut block),
            }
            block
        };
        (0..=range.end / BLOCK).flat_map(block).take(range.end).skip(range.start).collect()
    }

    #[test]
    fn every_unit_agrees_with_aes_across_lines_pages_and_carries() {
        let key: Vec<u8> = (0..32).map(|i| 7 * i + 3).collect();
        let odd = 0x0123_4567_89ab_cdef_fedc_ba98_7654_32f1;
        let counters = [
            (0, 0),
            (odd, 0),
            (0, odd),
            (0, (1 << 40) - 3),
            (odd, (1 << 32) - 260),
            (0, u128::MAX - 300),
        ];
        for engine in [0, 16, 32, 64].map(AesEngine::widest) {
            for key in [&key[..16], &key] {
                let mut stream = Keystream::on(engine, key);
                for (mask, first) in counters {
                    stream.mask_counters(mask);
                    stream.count_from(first);
                    for range in [0..0, 0..1, 5..9, 0..64, 63..65, 17..4096, 4090..9001] {
                        let expected = expected(key, mask, first, range.clone());
                        let start = range.start;
                        let mut bytes = vec![0; range.len()];
                        stream.fill(&mut bytes, start);
                        assert_eq!(bytes, expected);
                        let mut window = vec![0; range.len() + 2 * LINE];
                        assert!(stream.read(range, &mut window).starts_with(&expected));
                        if first == 0 {
                            let piece = Piece { start, len: expected.len(), to: BLOCK };
                            let pieces = Pieces { count: 1, first: piece, ..Pieces::default() };
                            stream.scatter(&mut window, &pieces);
                            assert!(window[BLOCK..].starts_with(&expected));
                        }
                    }
                }
            }
        }
    }
}
