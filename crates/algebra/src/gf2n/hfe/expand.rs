//! From the central map to the public system.

use alloc::boxed::Box;
use alloc::vec::Vec;

use quadrica_simd::declassify;

use super::CentralMap;
use super::vinegar::{AddGamma, AddPolar, AddValues, Vinegar};
use crate::base::error::{Result, check_limit, check_size};
use crate::gf2::bulk_map::{self, BulkMap};
use crate::gf2::row::Row;
use crate::gf2::{BitMatrix, BitVector, limbs, words};
use crate::gf2n::algorithms::{Residues, scaled};
use crate::gf2n::kernel::polar::{BAND, Table};

/// A run of consecutive coefficients of a quadratic system. Bit k of each is in equation k.
pub struct Coefficients<'a> {
    row: &'a Row,
    /// The limbs of `row` that hold equations.
    limbs: usize,
    start: usize,
    len: usize,
}

impl Coefficients<'_> {
    /// Fills `out` with the first `width` bytes of as many of the coefficients as it holds.
    pub fn write_packed(&self, width: usize, out: &mut [u8]) {
        let count = out.len().checked_div(width).unwrap_or(0).min(self.len);
        let out = &mut out[..count * width];
        // Whole words spill into the next coefficient, so the top ones go first. Those that would
        // spill further, or past the end, go byte by byte.
        let whole = if width < 8 { 0 } else { count.saturating_sub(1) };
        for limb in (0..width.div_ceil(8).min(self.limbs)).rev() {
            let words = &self.row.limb(limb)[self.start..][..count];
            let places = out.get_mut(8 * limb..).unwrap_or_default().chunks_exact_mut(width.max(8));
            places
                .zip(&words[..whole])
                .for_each(|(to, word)| to[..8].copy_from_slice(&word.to_le_bytes()));
            for (to, word) in out.chunks_exact_mut(width).zip(words).skip(whole) {
                to[8 * limb..].iter_mut().zip(word.to_le_bytes()).for_each(|(to, byte)| *to = byte);
            }
        }
    }

    /// Byte `index` of each coefficient, or nothing if they are shorter.
    pub fn bytes(&self, index: usize) -> impl Iterator<Item = u8> {
        let limb =
            (index / 8 < self.limbs).then(|| &self.row.limb(index / 8)[self.start..][..self.len]);
        limb.unwrap_or_default().iter().map(move |word| (word >> (8 * (index % 8))) as u8)
    }
}

/// The public system P(x) = F(x·S)·T = c + Σ p\[a, b\]·x_a·x_b, ready to be expanded band by band.
/// Threads can share it.
pub struct Expansion<'a> {
    map: &'a CentralMap,
    constant: BitVector,
    mix: Box<dyn BulkMap>,
    table: Table,
    vinegar: Vinegar,
    /// F(x·S) − F(0) on each basis vector.
    diagonal: Row,
}

impl Expansion<'_> {
    /// The rows of the triangle in a band.
    pub const BAND: usize = BAND;

    /// c.
    pub fn constant(&self) -> &BitVector {
        &self.constant
    }

    /// Working memory for one thread.
    pub fn bands(&self) -> Bands<'_> {
        let capacity = BAND * self.diagonal.len().next_multiple_of(BAND);
        Bands { expansion: self, polar: self.map.field.arithmetic.row(capacity) }
    }
}

/// What computes the bands of an [`Expansion`], in any order.
pub struct Bands<'a> {
    expansion: &'a Expansion<'a>,
    polar: Row,
}

impl Bands<'_> {
    /// Calls `row` for each a of band number `band`, ascending, with p\[a, a\], p\[a, a + 1\], … These
    /// are rounded up to whole words of further equations, which a public key must not reveal.
    pub fn expand(&mut self, band: usize, mut row: impl FnMut(usize, Coefficients)) {
        let Self { expansion: Expansion { map, table, vinegar, diagonal, mix, constant }, polar } =
            self;
        let first = band.saturating_mul(BAND);
        let Some(left @ 1..) = diagonal.len().checked_sub(first) else { return };
        let rows = BAND.min(left);
        let width = left.next_multiple_of(BAND);
        polar.resize(BAND * width);
        map.field.arithmetic.polar_band(polar, table, first);
        map.field.backend().with_byte_unit(AddPolar { vinegar, band: polar, first });
        for i in 0..rows {
            polar.set(i * width + i, &diagonal.get(first + i));
        }
        mix.replace_by_images(polar);
        let limbs = constant.len().div_ceil(64);
        for i in 0..rows {
            row(first + i, Coefficients { row: polar, limbs, start: i * width + i, len: left - i });
        }
    }
}

impl CentralMap {
    /// The first `equations` bits of F(x·S)·T, where x·S is the n bits of X and then the bits of w.
    ///
    /// In the conjugates Xᵢ = X^(2ⁱ), F is a sum of few products, a linear part, and Σ w_k·G_k with
    /// G_k = Σᵢ β_{i,k}·Xᵢ + Σ_{l≥k} γ_{k,l}·w_l. Each factor is tabulated on the basis vectors.
    #[doc(hidden)]
    pub fn expansion(
        &self,
        s: &BitMatrix,
        t: &BitMatrix,
        equations: usize,
    ) -> Result<Expansion<'_>> {
        let field = &self.field.arithmetic;
        let variables = s.rows();
        let v = self.vinegar_bits();
        check_size("columns", field.degree() + v, s.columns())?;
        check_size("rows", field.degree(), t.rows())?;
        check_limit("equations", t.columns(), equations)?;

        let mut x = field.row(variables);
        let mut w = Row::zeros(1, variables);
        for a in 0..variables {
            let mut element = limbs::from_words(s.row_words(a));
            words::truncate(&mut element, field.degree());
            x.set(a, &element);
            w.limb_mut(0)[a] = words::window(s.row_words(a), field.degree());
        }
        let mut conjugates = Residues::zeros(field, variables, self.mixed.len());
        for i in 0..self.mixed.len() {
            conjugates.set(i, &x);
            field.square_each(&mut x, 1);
        }
        let tabulate = |form: &Row| conjugates.combine(field, form, 0);

        let mut sections = vec![field.row(variables)];
        let mut squares = self.form(|_| limbs::ZERO);
        for [p, q] in self.hyperbolic_pairs() {
            field.add_products(&mut squares, &p, &q);
            sections.extend([tabulate(&p), tabulate(&q)]);
            let [sum, .., p, q] = &mut sections[..] else { unreachable!() };
            field.add_products(sum, p, q);
        }
        if self.powers.len() - 1 == 1 << self.mixed.len() {
            // A leading term whose exponent has one bit is the square of the last conjugate.
            squares.add(self.mixed.len() - 1, &limbs::ONE);
        }
        // The products have brought in Σ cᵢ·Xᵢ², which is (Σ √cᵢ·Xᵢ)².
        let mut diagonal = tabulate(&self.form(|i| field.sqrt(&squares.get(i))));
        field.square_each(&mut diagonal, 1);
        for part in [&sections[0], &tabulate(&self.form(|i| self.powers.get(1 << i)))] {
            diagonal.add_slice(0, part, 0..variables);
        }

        let beta =
            |k: usize| tabulate(&self.form(|i| limbs::from_words(self.mixed[i].row_words(k))));
        let mut vinegar = Vinegar::new(&w, (0..v).map(beta), x.limbs());
        self.field
            .backend()
            .with_byte_unit(AddGamma { vinegar: &mut vinegar, gamma: &self.vinegar });
        self.field.backend().with_byte_unit(AddValues { vinegar: &vinegar, values: &mut diagonal });
        let constant = t
            .apply(&BitVector::from_words(&self.powers.get(0), field.degree()))?
            .slice(0, equations);
        let mix = bulk_map::prepare(t, equations.div_ceil(64));
        Ok(Expansion { map: self, constant, mix, table: Table::new(&sections), vinegar, diagonal })
    }

    /// The linear form in the conjugates with these coefficients.
    fn form(&self, coefficient: impl Fn(usize) -> limbs::Limbs) -> Row {
        let mut form = self.field.arithmetic.row(self.mixed.len());
        (0..form.len()).for_each(|i| form.set(i, &coefficient(i)));
        form
    }

    /// Linear forms whose products add up to Σ a_{2ⁱ+2ʲ}·Xᵢ·Xⱼ over i < j, but for squares. They are a
    /// symplectic basis of that alternating matrix, so there are half as many pairs as conjugates.
    fn hyperbolic_pairs(&self) -> Vec<[Row; 2]> {
        let field = &self.field.arithmetic;
        let size = self.mixed.len();
        let entry = |i: usize, j: usize| match (1 << i) + (1 << j) {
            e if i != j && e < self.powers.len() => self.powers.get(e),
            _ => limbs::ZERO,
        };
        let mut rows: Vec<Row> = (0..size).map(|i| self.form(|j| entry(i, j))).collect();
        let mut pairs = Vec::new();
        for (i, j) in super::triangle(size) {
            // An entry is zero because of its place, or else with a chance of 2⁻ⁿ.
            if !declassify(limbs::is_zero(&rows[i].get(j))) {
                let p = rows[i].clone();
                let q = scaled(field, &rows[j], &field.invert(&rows[i].get(j)));
                for (k, row) in rows.iter_mut().enumerate() {
                    field.add_scaled(row, 0, &p.get(k), &q);
                    field.add_scaled(row, 0, &q.get(k), &p);
                }
                pairs.push([p, q]);
            }
        }
        pairs
    }
}
