//! Entries as polynomials in z over a field of 16 elements, modulo z^m + f₃z³ + f₂z² + f₁z + f₀.
//!
//! A term is a string of polynomials with zeros between them, so one shift of the string multiplies
//! them all by a power of z. What spills into the zeros is folded back at the end.

use quadrica_simd::{ByteJob, ByteUnit, Lines, MAX_LANES, Words, store_strided};

use super::{EntriesMut, carve, padded};
use crate::base::bytes::{WIDEST, ones_before, ones_from};
use crate::small::SmallField;

/// The most terms in a sum.
const MAX_TERMS: usize = 320;

/// The sums Σⱼ z^e(i,j)·Tⱼ, where each term Tⱼ is a row of polynomials.
#[derive(Clone, Copy)]
pub struct Mixer {
    /// The field of the coefficients.
    pub field: SmallField,
    /// The bytes of a polynomial: m/2.
    pub width: usize,
    /// f₀ to f₃.
    pub tail: [u8; 4],
    /// Above every exponent, and at most m − 3, so that one fold reduces.
    pub exponents: usize,
    /// The number of terms.
    pub terms: usize,
    /// The polynomials in a term.
    pub columns: usize,
    /// The number of sums.
    pub sums: usize,
}

impl Mixer {
    /// The bytes from one polynomial of a term to the next.
    fn slot(&self) -> usize {
        self.width + self.exponents.div_ceil(2)
    }

    /// The bytes from one term to the next.
    fn pitch(&self) -> usize {
        self.columns * self.slot()
    }

    /// The bytes of a sum, which is made two vectors at a time.
    fn sum_len(&self) -> usize {
        self.pitch().next_multiple_of(2 * WIDEST)
    }

    /// The zeros before the first term.
    fn lead(&self) -> usize {
        padded(self.exponents)
    }

    fn parts(&self) -> [usize; 3] {
        let sums = self.sums * self.sum_len() + 2 * WIDEST + self.width;
        [self.lead() + self.terms * self.pitch() + 2 * WIDEST, sums, sums]
    }

    /// The bytes of working memory.
    pub fn room(&self) -> usize {
        self.parts().into_iter().map(padded).sum()
    }

    /// Clears the terms in `room`, and gives them to add to.
    pub fn terms<'a>(&self, room: &'a mut [u8]) -> EntriesMut<'a> {
        room[..self.parts()[0]].fill(0);
        EntriesMut { bytes: &mut room[self.lead()..], steps: [self.pitch(), self.slot()] }
    }

    /// Writes the polynomials of one sum after another to `mixed`, each [`padded`].
    /// `exponents` has a row for each sum.
    pub fn mix(&self, mixed: &mut [u8], exponents: &[u8], room: &mut [u8]) {
        assert!(self.field.degree() == 4 && self.exponents + 3 <= 2 * self.width);
        self.field.backend().with_byte_unit(Job { mixer: self, mixed, exponents, room });
    }
}

struct Job<'a> {
    mixer: &'a Mixer,
    mixed: &'a mut [u8],
    exponents: &'a [u8],
    room: &'a mut [u8],
}

impl ByteJob for Job<'_> {
    type Output = ();

    #[inline(always)]
    fn run<B: ByteUnit>(self, unit: B) {
        let Self { mixer, mixed, exponents, room } = self;
        let [terms, even, odd] = carve(room, mixer.parts());
        let len = mixer.sum_len();

        // A shift moves whole bytes, so the odd powers are summed apart and get their last z later.
        let terms = Lines::spaced(unit, terms, [B::BYTES as u32; 2]);
        let mut starts = [[0; MAX_TERMS]; 2];
        for i in 0..mixer.sums {
            let mut counts = [0; 2];
            let mut unshifted = mixer.lead();
            for &exponent in &exponents[i * mixer.terms..][..mixer.terms] {
                // Each list takes every term, and keeps those of its parity.
                for parity in 0..2 {
                    starts[parity][counts[parity]] = unshifted as u32 - u32::from(exponent / 2);
                    counts[parity] += usize::from(usize::from(exponent % 2) == parity);
                }
                unshifted += mixer.pitch();
            }
            for (parity, sums) in [&mut *even, &mut odd[WIDEST..]].into_iter().enumerate() {
                let pairs = sums[i * len..][..len].chunks_exact_mut(2 * B::BYTES);
                for (index, to) in pairs.enumerate() {
                    let mut sum = [unit.zero(); 2];
                    for &start in &starts[parity][..counts[parity]] {
                        let term = terms.load(start as usize + index * 2 * B::BYTES);
                        sum = [sum[0] ^ term[0], sum[1] ^ term[1]];
                    }
                    store_strided::<B>(&sum, to, B::BYTES);
                }
            }
        }
        let low_nibbles = unit.splat(0x0f0f_0f0f_0f0f_0f0f);
        for i in 0..mixer.sums {
            // The padding of the sum before holds the starts of other terms.
            odd[WIDEST + i * len - 1] = 0;
        }
        for at in (0..mixer.sums * len / B::BYTES).map(|vector| vector * B::BYTES) {
            let raised = (unit.load_bytes(&odd[WIDEST + at..]) & low_nibbles).shift_up(4);
            let carried = unit.load_bytes(&odd[WIDEST + at - 1..]).shift_down(4) & low_nibbles;
            (unit.load_bytes(&even[at..]) ^ raised ^ carried).store_bytes(&mut even[at..]);
        }
        reduce(unit, mixer, mixed, even);
    }
}

#[inline(always)]
fn reduce<B: ByteUnit>(unit: B, mixer: &Mixer, mixed: &mut [u8], sums: &[u8]) {
    let width = mixer.width;
    let spill = mixer.slot() - width;
    let by_tail = tail_maps(unit, mixer);
    for at in (0..width.div_ceil(B::BYTES)).map(|vector| vector * B::BYTES) {
        let mut spilled = [unit.zero(); 3];
        for shift in 0..3 {
            let end = (spill + shift).saturating_sub(at);
            spilled[shift] = ones_from(unit, shift.saturating_sub(at)) & ones_before(unit, end);
        }
        for i in 0..mixer.sums {
            for a in 0..mixer.columns {
                let from = &sums[i * mixer.sum_len() + a * mixer.slot() + at..];
                let mut sum = unit.load_bytes(from);
                for shift in 0..3 {
                    let high = unit.load_bytes(&from[width - shift..]) & spilled[shift];
                    sum = sum ^ unit.apply(&by_tail[shift], &unit.operand(high));
                }
                sum.store_bytes(&mut mixed[(i * mixer.columns + a) * padded(width) + at..]);
            }
        }
    }
}

/// Map i gives byte i of the product of a byte's two coefficients with the tail.
#[inline(always)]
fn tail_maps<B: ByteUnit>(unit: B, mixer: &Mixer) -> [B::Map; 3] {
    let tail = mixer.tail.iter().rfold(0, |packed, &f| packed << 4 | u64::from(f));
    let tail = unit.operand(unit.splat(tail));
    let mut images = [[0; 8]; 3];
    for bit in 0..4 {
        let by_bit = unit.map(mixer.field.tables.images_by_bit[bit].to_le_bytes());
        let mut lanes = [0; MAX_LANES];
        unit.apply(&by_bit, &tail).store(&mut lanes);
        for byte in 0..3 {
            images[byte][bit] = (lanes[0] >> (8 * byte)) as u8;
            images[byte][4 + bit] = (lanes[0] << 4 >> (8 * byte)) as u8;
        }
    }
    [unit.map(images[0]), unit.map(images[1]), unit.map(images[2])]
}
