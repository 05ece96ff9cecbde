//! The quadratic work, which is done once for each P\[k\] and not for each term (section 11).
//!
//! Q1 and Q2 are polynomials in S. So with W = (U, S·U, …, S^(d−1)·U), each term's Uᵀ·Q1·P·Q2·U is a
//! combination of the d² blocks of Wᵀ·P·W. The columns of T over the identity span the oil space, and
//! beside those of W they give the products with F12 and F21, which are never formed.

use quadrica_algebra::small::SmallField;
use quadrica_algebra::small::batch::{self, Vectors, carve, padded, transpose_nibbles};
use quadrica_simd::Backend;
use shake::{ExtendableOutput, Shake256};

use super::constants::{Constants, places};
use super::matrices::Matrices;
use super::params::{Params, paired, transposable};

/// The bytes of a block's d elements, as a vector.
const BLOCK_PITCH: usize = 8;

/// A set with its constants, on a back end.
#[derive(Clone, Copy)]
pub(super) struct Setting<'a> {
    pub(super) p: &'a Params,
    pub(super) constants: &'a Constants,
    pub(super) backend: Backend,
}

/// The values xᵀ·P\[k\]·y for some vectors, one to a byte.
#[derive(Clone, Copy)]
pub(super) struct Forms<'a> {
    values: &'a [u8],
    count: usize,
    pitch: usize,
}

impl<'a> Forms<'a> {
    /// The value for vectors `x` and `y`, and after it those for the next x.
    pub(super) fn from(self, k: usize, x: usize, y: usize) -> &'a [u8] {
        &self.values[y * self.pitch + k * self.count + x..]
    }
}

impl Setting<'_> {
    pub(super) fn field(self) -> SmallField {
        SmallField::gf16(self.backend)
    }

    /// The bytes of the two buffers, and the words, with which `count` vectors are made and their
    /// [`forms`](Self::forms) are taken.
    pub(super) fn forms_room(self, count: usize) -> ([usize; 2], usize) {
        let p = self.p;
        let blocks = paired((p.v + p.o) * p.r.max(p.o));
        let rows = p.m * count * transposable(p.side());
        let values = 2 * count * padded(p.m * count / 2);
        let either = rows.max(values) + 2 * padded(1);
        let first = either.max(padded(blocks * BLOCK_PITCH) + 2 * padded(blocks * p.d));
        let second = either.max(blocks * padded(1)).max(Matrices::room(p));
        let words = [(count, p.side()), (blocks, p.d)];
        let words = words.map(|(count, len)| Vectors::room(self.field(), count, len));
        ([first, second], words[0].max(words[1]))
    }

    /// Writes the columns of W, of which Sᵃ times column c of U is number a·r + c. U has whole blocks
    /// of rows, with one element to a byte, and the vectors are left as they are after those rows.
    pub(super) fn write_w(
        self,
        vectors: &mut [u8],
        u: &[u8],
        buffers: [&mut [u8]; 2],
        words: &mut [u64],
    ) {
        let Params { d, r, .. } = *self.p;
        let [blocks, images] = buffers;
        let mut count = 0;
        let mut rest = u;
        while let Some(block) = rest.split_off(..d * r) {
            let columns = blocks[count * BLOCK_PITCH..].as_chunks_mut::<BLOCK_PITCH>().0;
            for (c, column) in columns[..r].iter_mut().enumerate() {
                *column = (0..d)
                    .rfold(0, |word, j| word << 8 | u64::from(block[j * r + c]))
                    .to_le_bytes();
            }
            count += r;
        }
        self.apply(&self.constants.powers_by_column, blocks, count, images, words);
        self.spread(vectors, images, [count, r], |a, c| a * r + c);
    }

    /// Writes the columns of T over the identity (section 3, step 1). They are zero before.
    pub(super) fn write_oil(
        self,
        vectors: &mut [u8],
        seed: &[u8],
        buffers: [&mut [u8]; 2],
        words: &mut [u64],
    ) {
        let p = self.p;
        let [first, images] = buffers;
        let count = p.v * p.o;
        let [blocks, packed, elements] =
            carve(first, [paired(count) * BLOCK_PITCH, count * p.d / 2, count * p.d]);
        Shake256::digest_xof(seed, packed);
        batch::unpack_into(self.field(), elements, packed);
        for (index, block) in
            blocks.as_chunks_mut::<BLOCK_PITCH>().0[..count].iter_mut().enumerate()
        {
            let coefficients = elements[index * p.d..][..p.d].iter();
            *block = coefficients.rfold(0, |word, &c| word << 8 | u64::from(c)).to_le_bytes();
        }
        self.apply(&self.constants.powers, blocks, count, images, words);
        // A block is symmetric, so its rows are its columns.
        self.spread(vectors, images, [count, p.o], |j, block| block * p.d + j);
        for column in 0..p.oil() {
            vectors[column * p.vector_pitch() + p.vinegar() + column] = 1;
        }
    }

    /// Combines the d rows of `powers` by each of `count` blocks, into d² bytes on a line of `images`.
    fn apply(
        self,
        powers: &[u8],
        blocks: &mut [u8],
        count: usize,
        images: &mut [u8],
        words: &mut [u64],
    ) {
        let d = self.p.d;
        blocks[count * BLOCK_PITCH..paired(count) * BLOCK_PITCH].fill(0);
        let blocks = Vectors::new(self.field(), blocks, [paired(count), d, BLOCK_PITCH], words);
        blocks.multiply_rows(images, padded(1), powers, [d, d * d, Constants::POWERS_PITCH]);
    }

    /// Cuts each of `count` images, which stand in rows of `columns`, into d parts. An image's row is
    /// the block that a part goes to, and `vector(part, column)` is its vector.
    fn spread(
        self,
        vectors: &mut [u8],
        images: &[u8],
        [count, columns]: [usize; 2],
        vector: impl Fn(usize, usize) -> usize,
    ) {
        let d = self.p.d;
        let own = u64::MAX >> (64 - 8 * d);
        for (part, column) in places(d, columns) {
            let to = &mut vectors[vector(part, column) * self.p.vector_pitch()..];
            let mut image = column;
            let mut at = 0;
            while image < count {
                let word =
                    images[image * padded(1) + part * d..].first_chunk().expect("a line has room");
                to[at..at + 8].copy_from_slice(&(u64::from_le_bytes(*word) & own).to_le_bytes());
                image += columns;
                at += d;
            }
        }
    }

    /// The forms of an even number of vectors, in one of the buffers. Returns the other too.
    pub(super) fn forms<'b>(
        self,
        matrices: Matrices<'_>,
        vectors: &[u8],
        count: usize,
        buffers: [&'b mut [u8]; 2],
        words: &mut [u64],
    ) -> (Forms<'b>, &'b mut [u8]) {
        let Self { p, backend, .. } = self;
        let side = p.side();
        let x = Vectors::new(self.field(), vectors, [count, side, p.vector_pitch()], words);
        let [rows, spare] = buffers;
        let pitch = transposable(side);
        matrices.for_each(p, spare, backend, |k, matrix| {
            let shape = [side, side.div_ceil(2), Matrices::pitch(p)];
            x.multiply_rows(&mut rows[k * count * pitch..], pitch, matrix, shape);
        });

        // With all the xᵀ·P[k] as columns, the second product has long rows too.
        let [columns, packed] = transpose_nibbles([rows, spare], p.m * count, pitch, backend);
        let len = p.m * count / 2;
        x.multiply_rows(packed, padded(len), columns, [side, len, len]);
        let pitch = 2 * padded(len);
        batch::unpack_into(self.field(), &mut columns[..count * pitch], packed);
        (Forms { values: columns, count, pitch }, packed)
    }
}
