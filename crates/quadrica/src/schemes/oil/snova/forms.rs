//! The quadratic work, which is done once for each P\[k\] and not for each term (section 11).
//!
//! Q1 and Q2 are polynomials in S. So with W = (U, S·U, …, S^(d−1)·U), each term's Uᵀ·Q1·P·Q2·U is a
//! combination of the d² blocks of Wᵀ·P·W. The columns of T over the identity span the oil space, and
//! beside those of W they give the products with F12 and F21, which are never formed.

use quadrica_algebra::small::SmallField;
use quadrica_algebra::small::tensor::{
    self, Entries, EntriesMut, SideBySide, Turns, Vectors, carve, padded, transpose_nibbles,
};
use quadrica_simd::Backend;

use super::constants::{Constants, Strings};
use super::matrices::Matrices;
use super::params::{MAX_D, Params, transposable};
use crate::symmetric::shake::Shake;

/// The zeros before a string that is read from up to a block earlier.
const LEAD: usize = padded(MAX_D);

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
        let rows = p.m * count * transposable(p.side());
        let values = 2 * count * padded(p.m * count / 2);
        let either = rows.max(values) + 2 * padded(1);
        let first = either.max(self.strings_len(p.r.max(p.o)));
        let second = either.max(2 * padded(p.vinegar() * p.o)).max(Matrices::room(p));
        ([first, second], Vectors::room(self.field(), count, p.side()))
    }

    /// The bytes of `count` strings of blocks, with the zeros around them.
    fn strings_len(self, count: usize) -> usize {
        2 * LEAD + count * self.p.vector_pitch()
    }

    /// Writes the columns of W, of which Sᵃ times column c of U is number a·r + c. `u` has whole blocks
    /// of rows, with one element to a byte, and stands for zeros in any rows that it lacks.
    pub(super) fn write_w(self, vectors: &mut [u8], u: &[u8], room: &mut [u8]) {
        let r = self.p.r;
        let pitch = self.p.vector_pitch();
        let columns = &mut room[..self.strings_len(r)];
        columns.fill(0);
        for c in 0..r {
            let column = &mut columns[LEAD + c * pitch..][..pitch];
            column.iter_mut().zip(u.chunks_exact(r)).for_each(|(to, row)| *to = row[c]);
        }
        let w = EntriesMut { bytes: vectors, steps: [r * pitch, pitch] };
        self.multiply_blocks(w, &self.constants.powers, columns, r);
    }

    /// Writes the columns of T over the identity (section 3, step 1).
    pub(super) fn write_oil(self, vectors: &mut [u8], seed: &[u8], buffers: [&mut [u8]; 2]) {
        let Params { v, o, d, .. } = *self.p;
        let pitch = self.p.vector_pitch();
        let [strings, room] = buffers;
        let [packed, elements] = carve(room, [v * o * d / 2, v * o * d]);
        Shake::of(&[seed]).squeeze(packed);
        tensor::unpack_into(self.field(), elements, packed);

        // Each column of blocks becomes a string of their coefficients.
        let strings = &mut strings[..self.strings_len(o)];
        strings.fill(0);
        for (i, row) in elements.chunks_exact(o * d).enumerate() {
            for a in 0..d {
                for j in 0..o {
                    strings[LEAD + j * pitch + i * d + a] = row[j * d + a];
                }
            }
        }
        let t = EntriesMut { bytes: vectors, steps: [pitch, d * pitch] };
        self.multiply_blocks(t, &self.constants.columns_of_poly, strings, o);
        for column in 0..o * d {
            vectors[column * pitch + v * d + column] = 1;
        }
    }

    /// Entry (a, c) of the `product` is matrix a times each block of string c, of which there are
    /// `count`. That is the sum of the matrix's `diagonals` times the string, moved by a place for each.
    fn multiply_blocks(
        self,
        product: EntriesMut<'_>,
        diagonals: &Strings,
        strings: &[u8],
        count: usize,
    ) {
        let d = self.p.d;
        let moved =
            Entries { bytes: &strings[LEAD - (d - 1)..], steps: [1, self.p.vector_pitch()] };
        let side_by_side = SideBySide { field: self.field(), width: self.p.side() };
        side_by_side.multiply(
            product,
            [diagonals.entries(), moved],
            [d, 2 * d - 1, count],
            (1, 0, 0),
        );
    }

    /// The forms of an even number of vectors, in one of the buffers. Returns the other too. With fewer
    /// `words` than [`forms_room`](Self::forms_room) asks for, it is slower.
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
        let mut x = Turns::new(self.field(), vectors, [count, side, p.vector_pitch()], words);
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
        tensor::unpack_into(self.field(), &mut columns[..count * pitch], packed);
        (Forms { values: columns, count, pitch }, packed)
    }
}
