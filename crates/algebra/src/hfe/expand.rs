//! From the central map to the public system.

use super::{CentralMap, triangle};
use crate::Result;
use crate::error::{check_limit, check_size};
use crate::field::limbs;
use crate::gf2::{BitMatrix, BitVector, bulk_map, words};
use crate::kernel::polar::{BAND, Table};
use crate::row::Row;

/// A run of consecutive coefficients of a quadratic system. Bit k of each is in equation k.
pub struct Coefficients<'a> {
    row: &'a Row,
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
        for limb in (0..width.div_ceil(8).min(self.row.limbs())).rev() {
            let words = &self.row.limb(limb)[self.start..][..count];
            for (k, word) in words[..whole].iter().enumerate() {
                out[k * width + 8 * limb..][..8].copy_from_slice(&word.to_le_bytes());
            }
            for (to, word) in out.chunks_exact_mut(width).zip(words).skip(whole) {
                to[8 * limb..].iter_mut().zip(word.to_le_bytes()).for_each(|(to, byte)| *to = byte);
            }
        }
    }

    /// Byte `index` of each coefficient, or nothing if they are shorter.
    pub fn bytes(&self, index: usize) -> impl Iterator<Item = u8> {
        let limb = (index / 8 < self.row.limbs())
            .then(|| &self.row.limb(index / 8)[self.start..][..self.len]);
        limb.unwrap_or_default().iter().map(move |word| (word >> (8 * (index % 8))) as u8)
    }
}

impl CentralMap {
    /// Expands the first `equations` bits of P(x) = F(x·S)·T = c + Σ p\[a, b\]·x_a·x_b, where x·S is the
    /// n bits of X and then the bits of w.
    ///
    /// Calls `row` for each a, ascending, with p\[a, a\], p\[a, a + 1\], …, and returns c. The rows
    /// are rounded up to whole words of further equations, which a public key must not reveal.
    pub fn expand(
        &self,
        s: &BitMatrix,
        t: &BitMatrix,
        equations: usize,
        mut row: impl FnMut(usize, Coefficients),
    ) -> Result<BitVector> {
        let (field, variables) = (&self.field.arithmetic, s.rows());
        check_size("columns", field.degree() + self.vinegar_bits(), s.columns())?;
        check_size("rows", field.degree(), t.rows())?;
        check_limit("equations", t.columns(), equations)?;

        let (table, linear) = self.tabulate(s);
        let mut mix = bulk_map::prepare(t, equations.div_ceil(64));
        let capacity = BAND * variables.next_multiple_of(BAND);
        let (mut polar, mut mixed) =
            (field.row(capacity), Row::zeros(equations.div_ceil(64), capacity));
        for first in (0..variables).step_by(BAND) {
            let (rows, width) =
                (BAND.min(variables - first), (variables - first).next_multiple_of(BAND));
            polar.resize(BAND * width);
            field.polar_band(&mut polar, &table, first);
            for i in 0..rows {
                polar.set(i * width + i, &linear.get(first + i));
            }
            mixed.clear();
            mixed.resize(polar.len());
            mix.add_images(&mut mixed, &polar);
            for i in 0..rows {
                let (start, len) = (i * width + i, variables - first - i);
                row(first + i, Coefficients { row: &mixed, start, len });
            }
        }
        let constant = BitVector::from_words(&self.powers.get(0), field.degree());
        Ok(t.apply(&constant)?.slice(0, equations))
    }

    /// The table for the polar form of F(x·S), and F(x·S) − F(0) on each basis vector.
    ///
    /// The quadratic part of F is Σ Vᵢ·Uᵢ + Σ γ_{k,l}·w_k·w_l, with Vᵢ = X^(2ⁱ) and
    /// Uᵢ = Σ_{j>i} a_{2ⁱ+2ʲ}·Vⱼ + Σ_k β_{i,k}·w_k.
    fn tabulate(&self, s: &BitMatrix) -> (Table, Row) {
        let (field, variables) = (&self.field.arithmetic, s.rows());
        let (mut x, mut w) = (field.row(variables), Row::zeros(1, variables));
        let mut linear = field.row(variables);
        for a in 0..variables {
            let mut element = limbs::from_words(s.row_words(a));
            words::truncate(&mut element, field.degree());
            x.set(a, &element);
            w.limb_mut(0)[a] = words::window(s.row_words(a), field.degree());
            linear.set(a, &self.vinegar_form(w.limb(0)[a]));
        }
        let image_of_w = |matrix: &BitMatrix| {
            let mut images = field.row(variables);
            bulk_map::prepare(matrix, images.limbs()).add_images(&mut images, &w);
            images
        };

        let mut factors: Vec<[Row; 2]> = Vec::with_capacity(self.mixed.len());
        for (j, beta) in self.mixed.iter().enumerate() {
            for (i, [_, u]) in factors.iter_mut().enumerate() {
                if (1 << i) + (1 << j) < self.powers.len() {
                    field.add_scaled(u, 0, &self.powers.get((1 << i) + (1 << j)), &x);
                }
            }
            field.add_scaled(&mut linear, 0, &self.powers.get(1 << j), &x);
            factors.push([x.clone(), image_of_w(beta)]);
            field.square_each(&mut x, 1);
        }
        let mut d = field.row(variables);
        for [v, u] in &factors {
            field.add_products(&mut d, v, u);
        }
        linear.add_slice(0, &d, 0..variables);

        let gamma: Vec<Row> = self.vinegar_polar().iter().map(image_of_w).collect();
        (Table::new(&d, &factors, &gamma, w), linear)
    }

    /// For each k, the matrix whose row l is γ_{k,l} or γ_{l,k}, and zero for l = k.
    fn vinegar_polar(&self) -> Vec<BitMatrix> {
        let v = self.vinegar_bits();
        let mut polar = vec![BitMatrix::blank(v, self.field.degree(), self.field.backend()); v];
        for (row, (k, l)) in triangle(v).enumerate().filter(|(_, (k, l))| k != l) {
            polar[k].row_words_mut(l).copy_from_slice(self.vinegar.row_words(row));
            polar[l].row_words_mut(k).copy_from_slice(self.vinegar.row_words(row));
        }
        polar
    }
}
