//! GF(q^l) = GF(q)\[x\] / (x^l − c·x^e − 1), and the sequences by which it multiplies.
//!
//! Let φ(a) be the coefficient of x^(e−1), and π(j) = (e − 1 − j) mod l. Then φ(a·x^j) = a\[π(j)\] for
//! j < l. The *sequence* of b is φ(b·xⁿ) for n < 2l − 1. Its window at t, dotted with a, is
//! φ(a·b·x^t): coefficient π(t) of the product. So b's multiplication matrix is never written out.

use quadrica_simd::{ByteJob, ByteUnit};

use super::Mersenne;

/// An element is its l coefficients, constant first.
#[derive(Clone, Copy)]
pub struct Extension {
    pub(super) field: Mersenne,
    pub(super) l: usize,
}

/// The e of the modulus.
#[inline(always)]
const fn middle_exponent(q: u8, l: usize) -> usize {
    if l == 10 && q != 7 { 3 } else { 1 }
}

/// The bytes of a sequence, with room for the last quad of its last window.
#[inline(always)]
pub(super) const fn sequence_len(l: usize) -> usize {
    (l - 1 + l.next_multiple_of(4)).next_multiple_of(8)
}

impl Extension {
    /// `l` is 10, or 3 unless q is 7.
    pub fn new(field: Mersenne, l: usize) -> Self {
        assert!(l == 10 || l == 3 && field.q != 7);
        Self { field, l }
    }

    /// GF(q).
    #[inline]
    pub fn field(self) -> Mersenne {
        self.field
    }

    /// π, which is its own inverse.
    #[inline(always)]
    pub fn pi(self, j: usize) -> usize {
        let e = middle_exponent(self.field.q, self.l);
        if j < e { e - 1 - j } else { e - 1 + self.l - j }
    }

    /// The bytes from one sequence to the next.
    #[inline]
    pub fn sequence_len(self) -> usize {
        sequence_len(self.l)
    }

    /// Writes the sequence of each of `elements`.
    pub fn write_sequences(self, sequences: &mut [u8], elements: &[u8]) {
        self.field.backend.with_byte_unit(WriteSequences {
            field: self.field,
            l: self.l,
            sequences,
            elements,
        });
    }
}

struct WriteSequences<'a> {
    field: Mersenne,
    l: usize,
    sequences: &'a mut [u8],
    elements: &'a [u8],
}

impl ByteJob for WriteSequences<'_> {
    type Output = ();

    /// The unit lends its instructions to the compiler.
    #[inline(always)]
    fn run<B: ByteUnit>(self, _: B) {
        match (self.l, self.field.q) {
            (3, _) => self.write::<3, 1, { sequence_len(3) }>(1),
            (_, 7) => self.write::<10, 1, { sequence_len(10) }>(2),
            (_, 31) => self.write::<10, 3, { sequence_len(10) }>(5),
            _ => self.write::<10, 3, { sequence_len(10) }>(2),
        }
    }
}

impl WriteSequences<'_> {
    #[inline(always)]
    fn write<const L: usize, const E: usize, const LEN: usize>(self, c: u32) {
        let field = self.field;
        let reducer = field.reducer();
        let elements = self.elements.as_chunks::<L>().0;
        let sequences = &mut self.sequences.as_chunks_mut::<LEN>().0[..elements.len()];
        for (sequence, b) in sequences.iter_mut().zip(elements) {
            let mut h = [0; LEN];
            for j in 0..L {
                h[j] = b[(E - 1 + L - j) % L];
            }
            for n in 0..L - 1 {
                h[n + L] = if L == 3 {
                    field.add(h[n + E], h[n])
                } else {
                    reducer.reduce_short(c * u32::from(h[n + E]) + u32::from(h[n])) as u8
                };
            }
            *sequence = h;
        }
    }
}
