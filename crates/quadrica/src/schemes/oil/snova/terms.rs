//! From the forms to the equations: the sums over each oil block's terms (sections 3 and 4).
//!
//! Each term has small matrices of its own, so the terms go side by side, with an element of each in
//! every string. A transposition then gives each term a row again, to be summed.

use quadrica_algebra::small::tensor::{
    self, Entries, EntriesMut, SideBySide, Vectors, padded, transpose_nibbles,
};

use super::constants::{Table, places};
use super::forms::{Forms, Setting};
use super::params::{MAX_D, MAX_OIL, MAX_R, Params, paired, transposable};

/// Small matrices from the forms, packed, some for each P\[k\]. Each is stored by columns.
#[derive(Clone, Copy)]
pub(super) struct Blocks {
    /// How many there are for each k.
    count: usize,
    rows: usize,
    columns: usize,
}

impl Blocks {
    /// Uᵀ·Sᵃ·P·Sᵇ·U, as number a·d + b.
    pub(super) fn of_w(p: &Params) -> Self {
        Self { count: p.d * p.d, rows: p.r, columns: p.r }
    }

    /// F21·Sᵇ·V, as number b.
    pub(super) fn of_f21(p: &Params) -> Self {
        Self { count: p.d, rows: p.oil(), columns: p.r }
    }

    /// Vᵀ·Sᵃ·F12, as number a.
    pub(super) fn of_f12(p: &Params) -> Self {
        Self { count: p.d, rows: p.r, columns: p.oil() }
    }

    fn elements(self) -> usize {
        self.rows * self.columns
    }

    fn block_len(self) -> usize {
        self.elements().div_ceil(2)
    }

    /// The bytes of them all, and of what a kernel reads past them.
    pub(super) fn len(self, p: &Params) -> usize {
        p.m * self.count * self.block_len() + padded(self.block_len())
    }

    /// Takes them from `forms`. `corners` has the first x and the first y of each.
    pub(super) fn gather<I: Iterator<Item = [usize; 2]>>(
        self,
        setting: Setting<'_>,
        packed: &mut [u8],
        forms: Forms<'_>,
        corners: impl Fn() -> I,
        room: &mut [u8],
    ) {
        let mut start = 0;
        for k in 0..setting.p.m {
            for [x, y] in corners() {
                // Each column overwrites what the last wrote past its end.
                for column in 0..self.columns {
                    let from = &forms.from(k, x, y + column)[..MAX_OIL];
                    room[start + column * self.rows..][..MAX_OIL].copy_from_slice(from);
                }
                start += 2 * self.block_len();
            }
        }
        tensor::pack_into(setting.field(), packed, &room[..start]);
    }
}

/// One of the two halves of L: Σ A·Xᵀ·Y or Σ Z·X·B.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Half {
    /// Y = Q1·F21·Q2·V·B.
    Left,
    /// Z = A·Vᵀ·Q1·F12·Q2.
    Right,
}

impl Setting<'_> {
    /// The bytes of each of the two buffers, and the words, for the value or for L as well.
    pub(super) fn terms_room(self, with_l: bool) -> (usize, usize) {
        let Self { p, constants, .. } = self;
        let elements = p.r * if with_l { paired(p.oil().max(p.r)) } else { p.r.max(p.d) };
        let by_term = p.m * constants.terms_of_each * transposable(elements);
        let by_element = paired(elements.max(p.d * paired(p.oil()))) * self.string_pitch();
        let gathered = 2 * Blocks::of_w(p).len(p).max(Blocks::of_f21(p).len(p));
        let by_entry = paired(p.r * p.r.max(p.d)) * transposable(p.r.max(p.d) * paired(p.oil()));
        let mut bytes = by_term.max(gathered).max(paired(elements) * self.string_pitch());
        let mut words = Vectors::room(self.field(), constants.terms_of_each, p.d * p.d);
        if with_l {
            bytes = bytes.max(by_element).max(by_entry).max(self.equations_len());
            words = words.max(Vectors::room(self.field(), p.r * p.r.max(p.d), p.t()));
        }
        (bytes + padded(constants.terms) + 2 * padded(1), words)
    }

    fn string_pitch(self) -> usize {
        transposable(self.constants.terms)
    }

    fn side_by_side(self) -> SideBySide {
        SideBySide { field: self.field(), width: self.constants.terms / 2 }
    }

    /// Each term's combination of the blocks of its P\[k\], as a matrix of strings in the first buffer
    /// that is returned. Gives that matrix's steps too.
    fn combine<'b>(
        self,
        shape: Blocks,
        blocks: &[u8],
        coefficients: &Table,
        [by_term, spare]: [&'b mut [u8]; 2],
        words: &mut [u64],
    ) -> ([&'b mut [u8]; 2], [usize; 2]) {
        let Self { p, constants, backend } = self;
        let pitch = transposable(shape.elements());
        let len = shape.block_len();
        for k in 0..p.m {
            let of_k = &coefficients.elements[k * coefficients.pitch..];
            let sizes = [constants.terms_of_each, coefficients.len, p.m * coefficients.pitch];
            let blocks = &blocks[k * shape.count * len..];
            Vectors::new(self.field(), of_k, sizes, words).multiply_rows(
                &mut by_term[k * pitch..],
                p.m * pitch,
                blocks,
                [shape.count, len, len],
            );
        }
        let string = constants.terms / 2;
        let buffers = transpose_nibbles([by_term, spare], constants.terms, pitch, backend);
        (buffers, [string, shape.rows * string])
    }

    /// Adds Map(P, U) to `value`, which has one element to a byte.
    pub(super) fn add_map(
        self,
        value: &mut [u8],
        blocks: &[u8],
        buffers: [&mut [u8]; 2],
        words: &mut [u64],
    ) {
        let Self { p, constants, backend } = self;
        let Params { d, r, .. } = *p;
        let coefficients = &constants.coefficient_products;
        let ([first, second], steps) =
            self.combine(Blocks::of_w(p), blocks, coefficients, buffers, words);
        let strings = self.side_by_side();
        let by_rows = [d * self.string_pitch(), self.string_pitch()];
        let factors = [Entries { bytes: first, steps }, constants.b.entries()];
        strings.multiply(
            EntriesMut { bytes: second, steps: by_rows },
            factors,
            [r, r, d],
            (1, 0, 0),
        );
        let factors = [constants.a.entries(), Entries { bytes: second, steps: by_rows }];
        strings.multiply(
            EntriesMut { bytes: first, steps: by_rows },
            factors,
            [r, r, d],
            (1, 0, 0),
        );

        let [terms, _] =
            transpose_nibbles([first, second], paired(r * d), self.string_pitch(), backend);
        let term_len = (r * d).div_ceil(2);
        for i in 0..p.o {
            let mut sum = [0; padded(MAX_R * MAX_D / 2) / 2];
            for j in 0..p.t() {
                let term = &terms[(i * constants.period + j) * term_len..][..sum.len()];
                sum = core::array::from_fn(|at| sum[at] ^ term[at]);
            }
            let elements = &mut [0; MAX_R * MAX_D][..r * d];
            tensor::unpack_into(self.field(), elements, &sum);
            tensor::add(&mut value[i * r * d..], elements);
        }
    }

    /// The unknowns of L: X by columns, each with an unknown more if that makes it whole bytes.
    pub(super) fn unknowns(self) -> usize {
        self.p.r * paired(self.p.oil())
    }

    /// The bytes of L, with a row for each equation.
    pub(super) fn equations_len(self) -> usize {
        self.p.e() * transposable(self.unknowns()) + padded(1)
    }

    /// Adds one half of L to `equations`.
    pub(super) fn add_half(
        self,
        equations: &mut [u8],
        half: Half,
        blocks: &[u8],
        buffers: [&mut [u8]; 2],
        words: &mut [u64],
    ) {
        let Self { p, constants, backend } = self;
        let Params { d, r, .. } = *p;
        // The factor next to V is applied to each term, and the one next to X sums the terms.
        let (shape, inner, outer, by_entry, sides) = match half {
            Half::Left => {
                (Blocks::of_f21(p), constants.b.entries().t(), d, &constants.a_by_entry, [1, 0])
            }
            Half::Right => {
                (Blocks::of_f12(p), constants.a.entries(), r, &constants.b_by_entry, [0, 1])
            }
        };
        let coefficients = &constants.coefficients[sides[0]];
        let ([first, second], steps) = self.combine(shape, blocks, coefficients, buffers, words);
        let combined = Entries { bytes: first, steps };
        let combined = if half == Half::Left { combined.t() } else { combined };

        // Both Yᵀ and Z have `outer` rows, and a column for each row of X.
        let strings = self.side_by_side();
        let pitch = self.string_pitch();
        let columns = paired(p.oil());
        let steps = [columns * pitch, pitch];
        let product = EntriesMut { bytes: second, steps };
        strings.multiply(product, [inner, combined], [outer, r, p.oil()], (1, 0, 0));
        let factors = [constants.q[sides[1]].entries(), Entries { bytes: second, steps }.t()];
        let product = EntriesMut { bytes: first, steps: [steps[1], steps[0]] };
        strings.multiply(product, factors, [d, d, outer], (p.o, d * pitch, d * pitch));
        for row in 0..outer {
            first[(row * columns + p.oil()) * pitch..(row + 1) * columns * pitch].fill(0);
        }
        let [terms, sums] = transpose_nibbles([first, second], outer * columns, pitch, backend);

        let cell = columns / 2;
        let term_len = outer * cell;
        let sum_pitch = padded(term_len);
        let entries = paired(r * if half == Half::Left { r } else { d });
        let equation = transposable(self.unknowns());
        for i in 0..p.o {
            let of_i = &by_entry.elements[i * entries * by_entry.pitch..];
            let terms = &terms[i * constants.period * term_len..];
            Vectors::new(self.field(), of_i, [entries, p.t(), by_entry.pitch], words)
                .multiply_rows(sums, sum_pitch, terms, [p.t(), term_len, term_len]);
            // Equation (x, y) has A[x][c]·Y[·][y] and Z[x][·]·B[c][y] for column c of X.
            for c in 0..r {
                let coefficients = match half {
                    Half::Left => {
                        Entries { bytes: &sums[c * sum_pitch..], steps: [r * sum_pitch, cell] }
                    }
                    Half::Right => {
                        Entries { bytes: &sums[c * d * sum_pitch..], steps: [cell, sum_pitch] }
                    }
                };
                let bytes = &mut equations[i * r * d * equation + c * cell..];
                EntriesMut { bytes, steps: [d * equation, equation] }.add(
                    coefficients,
                    [r, d],
                    cell,
                    backend,
                );
            }
        }
    }

    /// Takes [`Blocks::of_w`] from forms whose first vectors are the columns of W.
    pub(super) fn gather_w(self, packed: &mut [u8], forms: Forms<'_>, room: &mut [u8]) {
        let Params { d, r, .. } = *self.p;
        let corners = || places(d, d).map(move |(a, b)| [a * r, b * r]);
        Blocks::of_w(self.p).gather(self, packed, forms, corners, room);
    }
}
