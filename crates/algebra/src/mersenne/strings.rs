//! Long strings of elements, for evaluation at a public point.

use quadrica_simd::{ByteJob, ByteUnit, Lines, Words};

use super::extension::sequence_len;
use super::stream_dot::total;
use super::{Extension, Mersenne};
use crate::base::bytes::{WIDEST, ones_before};

impl Mersenne {
    /// The dot product of the first `len` elements of two strings, modulo q. Whole vectors are read.
    pub fn dot(self, a: &[u8], b: &[u8], len: usize) -> u8 {
        (0..len).step_by(Self::MAX_TERMS).fold(0, |sum, at| {
            let len = Self::MAX_TERMS.min(len - at);
            let part = self.backend.with_byte_unit(Dot { a: &a[at..], b: &b[at..], len });
            self.add(sum, self.reduce(part))
        })
    }
}

struct Dot<'a> {
    a: &'a [u8],
    b: &'a [u8],
    len: usize,
}

impl ByteJob for Dot<'_> {
    type Output = u32;

    #[inline(always)]
    fn run<B: ByteUnit>(self, unit: B) -> u32 {
        const SUMS: usize = 4;
        let Self { a, b, len } = self;
        let step = SUMS * B::BYTES;
        let mut sums = [unit.zero(); SUMS];
        for (a, b) in a[..len].chunks_exact(step).zip(b[..len].chunks_exact(step)) {
            for k in 0..SUMS {
                let at = k * B::BYTES;
                sums[k] =
                    unit.add_dots(sums[k], unit.load_bytes(&a[at..]), unit.load_bytes(&b[at..]));
            }
        }
        let mut at = len / step * step;
        while at < len {
            let own = unit.load_bytes(&a[at..]) & ones_before(unit, len - at);
            sums[0] = unit.add_dots(sums[0], own, unit.load_bytes(&b[at..]));
            at += B::BYTES;
        }
        total(unit, sums)
    }
}

impl Extension {
    /// The bytes of the windows of `count` elements.
    pub fn windows_len(self, count: usize) -> usize {
        self.l.div_ceil(4) * self.window_pitch(count)
    }

    fn window_pitch(self, count: usize) -> usize {
        (4 * count * self.l).next_multiple_of(WIDEST) + 4 * WIDEST
    }

    /// Writes out the l windows of each of `count` sequences: a string of their first quads, then one
    /// of their second, and so on.
    pub fn write_windows(self, windows: &mut [u8], sequences: &[u8], count: usize) {
        for quad in 0..self.l.div_ceil(4) {
            let to = windows[quad * self.window_pitch(count)..].as_chunks_mut::<4>().0;
            for j in 0..count {
                let sequence = &sequences[j * sequence_len(self.l) + 4 * quad..];
                for (to, window) in to[j * self.l..][..self.l].iter_mut().zip(sequence.windows(4)) {
                    to.copy_from_slice(window);
                }
            }
        }
    }

    /// Writes φ(a·bⱼ·x^t) for each t < l and each j from `first` to the last of `count`, whose windows
    /// are given. The rest of the last vector is overwritten.
    pub fn write_multiples(
        self,
        to: &mut [u8],
        a: &[u8],
        windows: &[u8],
        [first, count]: [usize; 2],
    ) {
        let windows = &windows[4 * first * self.l..];
        let to = &mut to[..((count - first) * self.l).next_multiple_of(WIDEST)];
        let pitch = self.window_pitch(count);
        self.field.backend.with_byte_unit(Multiples { extension: self, to, a, windows, pitch });
    }
}

struct Multiples<'a> {
    extension: Extension,
    to: &'a mut [u8],
    a: &'a [u8],
    windows: &'a [u8],
    pitch: usize,
}

impl ByteJob for Multiples<'_> {
    type Output = ();

    #[inline(always)]
    fn run<B: ByteUnit>(self, unit: B) {
        if self.extension.l == 3 {
            self.write::<B, 3, 1>(unit)
        } else {
            self.write::<B, 10, 3>(unit)
        }
    }
}

impl Multiples<'_> {
    #[inline(always)]
    fn write<B: ByteUnit, const L: usize, const QUADS: usize>(self, unit: B) {
        let Self { extension, to, a, windows, pitch } = self;
        let reducer = extension.field.reducer();
        let mut quads = [0; QUADS];
        for j in 0..L {
            quads[j / 4] |= u32::from(a[j]) << (8 * (j % 4));
        }
        let windows = Lines::<B, QUADS>::spaced(unit, windows, [pitch as u32; _]);
        for (index, to) in to.chunks_exact_mut(B::QUADS).enumerate() {
            let windows = windows.load(index * B::BYTES);
            let mut sum = unit.zero();
            for i in 0..QUADS {
                sum = unit.add_dots(sum, windows[i], unit.splat_quad(quads[i]));
            }
            let mut sums = [0; WIDEST];
            sum.store_bytes(&mut sums);
            for (to, sum) in to.iter_mut().zip(sums.as_chunks().0) {
                *to = reducer.reduce(u32::from_le_bytes(*sum)) as u8;
            }
        }
    }
}
