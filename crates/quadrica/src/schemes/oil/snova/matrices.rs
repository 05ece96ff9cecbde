//! The public matrices P\[k\], from the public stream (section 3, step 2) as ordinary packed matrices.

use quadrica_algebra::small::tensor::{Scratch, carve, padded, split_blocks};
use quadrica_simd::Backend;

use super::params::{Expander, PUBLIC_SEED_LEN, Params};
use crate::symmetric::keystream::Keystream;
use crate::symmetric::shake_stream::{self, GROUP_LEN};

/// What a kernel may read past the end of its input.
const SLACK: usize = padded(1);

/// The matrices of one public key.
#[derive(Clone, Copy)]
pub(super) enum Matrices<'a> {
    /// A public key, or just its seed if P22 is to be zero.
    Compact(&'a [u8]),
    /// What [`expand`](Self::expand) gives.
    Expanded(&'a [u8]),
}

impl Matrices<'_> {
    /// The bytes from one row of a matrix to the next.
    pub(super) fn pitch(p: &Params) -> usize {
        (p.side().div_ceil(2) + 16).next_multiple_of(16)
    }

    fn matrix_len(p: &Params) -> usize {
        p.side() * Self::pitch(p) + SLACK
    }

    /// The lengths of one matrix, of P22, of the stream from P12 on, and of the window on P11.
    fn parts(p: &Params) -> [usize; 4] {
        let borders = p.m * p.vinegar() * p.oil();
        let window = p.vinegar() * p.vinegar() / 2;
        let [borders, window] = [borders, window].map(|len| len + 2 * GROUP_LEN + SLACK);
        [Self::matrix_len(p), p.public_key_len() + SLACK, borders, window]
    }

    /// The bytes that [`for_each`](Self::for_each) works in.
    pub(super) fn room(p: &Params) -> usize {
        Self::parts(p).into_iter().map(padded).sum()
    }

    /// Every matrix, one after another.
    pub(super) fn expand(self, p: &Params, backend: Backend) -> Scratch {
        let len = Self::matrix_len(p);
        let mut all = Scratch::zeros(p.m * len);
        let mut room = vec![0; Self::room(p)];
        self.for_each(p, &mut room, backend, |k, matrix| {
            all[k * len..][..len].copy_from_slice(matrix)
        });
        all
    }

    /// Shows k and P\[k\] to `visit`, while the matrix is in the first-level cache.
    pub(super) fn for_each(
        self,
        p: &Params,
        room: &mut [u8],
        backend: Backend,
        mut visit: impl FnMut(usize, &[u8]),
    ) {
        let key = match self {
            Self::Compact(key) => key,
            Self::Expanded(all) => {
                let len = Self::matrix_len(p);
                return (0..p.m).for_each(|k| visit(k, &all[k * len..][..len]));
            }
        };
        let [matrix, p22, borders, window] = carve(room, Self::parts(p));
        let (seed, stored) = key.split_at(PUBLIC_SEED_LEN);
        p22[..stored.len()].copy_from_slice(stored);
        p22[stored.len()..].fill(0);
        let mut stream = match p.expander {
            Expander::Shake => Stream::Shake(seed, backend),
            Expander::Aes => Stream::Aes(&mut Keystream::new(seed, backend)),
        };

        // P12 and P21 come after every P11, so they are made first.
        let p11_len = p.vinegar() * p.vinegar() / 2;
        let border_len = p.vinegar() * p.oil() / 2;
        let borders_start = p.m * p11_len / GROUP_LEN * GROUP_LEN;
        let p12 = p.m * p11_len - borders_start;
        let p21 = p12 + p.m * border_len;
        let end = (p21 + p.m * border_len).next_multiple_of(GROUP_LEN);
        stream.fill(&mut borders[..end], borders_start);

        let pitch = Self::pitch(p);
        // The window holds the stream from the start of P11[k] up to here.
        let mut made = 0;
        for k in 0..p.m {
            let start = k * p11_len;
            let end = (start + p11_len).next_multiple_of(GROUP_LEN);
            let fresh = made..end.min(borders_start).max(made);
            stream.fill(&mut window[fresh.start - start..fresh.end - start], made);
            window[fresh.end - start..end - start].copy_from_slice(&borders[..end - fresh.end]);
            made = end;

            // Each quarter overwrites what the one to its left wrote past its end.
            let mut split = |[top, left]: [usize; 2], blocks, shape| {
                split_blocks(
                    &mut matrix[top * pitch + left / 2..],
                    pitch,
                    blocks,
                    p.d,
                    shape,
                    backend,
                );
            };
            let vinegar = p.vinegar();
            split([0, 0], (&*window, 0), [p.v, p.v]);
            split([0, vinegar], (&borders[p12 + k * border_len..], 0), [p.v, p.o]);
            split([vinegar, 0], (&borders[p21 + k * border_len..], 0), [p.o, p.v]);
            split([vinegar, vinegar], (&*p22, k * p.oil() * p.oil()), [p.o, p.o]);
            visit(k, matrix);
            window.copy_within(p11_len..end - start, 0);
        }
    }
}

enum Stream<'a> {
    Shake(&'a [u8], Backend),
    Aes(&'a mut Keystream),
}

impl Stream<'_> {
    /// Writes whole groups, from the start of one.
    fn fill(&mut self, groups: &mut [u8], start: usize) {
        match self {
            Self::Shake(seed, backend) => shake_stream::fill(seed, groups, start, *backend),
            Self::Aes(stream) => stream.fill(groups, start),
        }
    }
}
