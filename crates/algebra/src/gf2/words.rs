//! Bit strings in slices of words.

/// Puts the first `bits` bits of `bytes`, or as many as there are, into `words`, which are zero.
#[inline]
pub(crate) fn read(words: &mut [u64], bytes: &[u8], bits: usize) {
    let words = &mut words[..bits.div_ceil(64)];
    let (whole, rest) = bytes.as_chunks();
    for (word, chunk) in words.iter_mut().zip(whole) {
        *word = u64::from_le_bytes(*chunk);
    }
    if let Some(word) = words.get_mut(whole.len()) {
        *word = rest.iter().rfold(0, |word, &byte| word << 8 | u64::from(byte));
    }
    truncate(words, bits);
}

/// Clears the bits from `bits` on, in the word where they start.
#[inline]
pub(crate) fn truncate(words: &mut [u64], bits: usize) {
    if !bits.is_multiple_of(64) {
        words[bits / 64] &= (1 << (bits % 64)) - 1;
    }
}

/// The 64 bits from position `at` on, with zeros past the end.
#[inline(always)]
pub(crate) fn window(words: &[u64], at: usize) -> u64 {
    let word = |i: usize| u128::from(words.get(i).copied().unwrap_or(0));
    ((word(at / 64 + 1) << 64 | word(at / 64)) >> (at % 64)) as u64
}

/// Adds `source` to `words` from bit `at` on. Whatever falls past the end must be zero.
#[inline(always)]
pub(crate) fn add_at(words: &mut [u64], at: usize, source: &[u64]) {
    let shift = at % 64;
    let mut below = 0_u64;
    for (to, &word) in words[at / 64..].iter_mut().zip(source.iter().chain(&[0])) {
        *to ^= word << shift | below >> 1 >> (63 - shift);
        below = word;
    }
}

/// The parity of the bits that both strings have set.
#[inline(always)]
pub(crate) fn dot(a: &[u64], b: &[u64]) -> u64 {
    u64::from(a.iter().zip(b).fold(0, |sum, (a, b)| sum ^ (a & b)).count_ones() & 1)
}
