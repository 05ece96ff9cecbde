//! The linear maps between elements and their residues. They depend on the field alone.

use alloc::vec::Vec;
use core::ops::Range;

use quadrica_simd::{ByteUnit, Words};

use super::mix::Mix;
use super::moduli::{Cell, Residue, planes_of};
use super::planes::Planes;
use crate::base::buffer::Aligned;
use crate::gf2::limbs::{self, Limbs};
use crate::gf2::row::Row;
use crate::gf2n::field::arithmetic::Arithmetic;

pub(super) struct Basis<B: ByteUnit> {
    pub(super) unit: B,
    /// The cells of M₂. Those before them are of M₁.
    pub(super) last: Range<usize>,
    /// The planes after the residues, in which values are plain elements.
    pub(super) plain: Range<usize>,
    /// M₁, in the field.
    pub(super) radix: Limbs,
    /// From an element to its residues.
    pub(super) encode: Mix<B>,
    /// From an element to its residues as a scalar, of which the last are divided by M₁.
    pub(super) encode_scalars: Mix<B>,
    /// From the last residues to the element.
    pub(super) decode: Mix<B>,
    /// Montgomery's first step.
    pub(super) fold: Mix<B>,
    /// Montgomery's second step.
    pub(super) extend: Mix<B>,
    /// x ↦ x^(2^−period), from the last residues to those of the image in the plain planes.
    rewind: Mix<B>,
}

impl<B: ByteUnit> Basis<B> {
    pub(super) fn new(unit: B, field: &Arithmetic, period: usize) -> Self {
        // A product has a degree of at most 2n − 2, so M₁ may have one of n − 1.
        let n = field.degree();
        let first = 0..(n - 1).div_ceil(16);
        let last = first.end..first.end + n.div_ceil(16);
        let [low, high] = [&first, &last].map(planes_of);
        let plain = high.end..high.end + high.len();
        let bits = 8 * plain.len();
        let pitch = (bits + 1).next_multiple_of(B::BYTES);

        // Value k holds the residues of tᵏ, each times a constant of its cell.
        let multiples = |start: &dyn Fn(usize) -> Residue| {
            let mut planes = Planes::zeros(plain.end, pitch);
            for cell in 0..last.end {
                let (low, high) = planes.bytes[2 * cell * pitch..].split_at_mut(pitch);
                Cell::number(cell).write_multiples(start(cell), [&mut low[..=bits], high]);
            }
            planes
        };
        let mut powers = multiples(&|cell| Cell::number(cell).one());
        (0..bits).for_each(|k| powers.plane_mut(plain.start + k / 8)[k] = 1 << (k % 8));
        let residue = |exponents: &[usize], cell: usize| {
            [2 * cell, 2 * cell + 1]
                .map(|i| exponents.iter().fold(0, |sum, &e| sum ^ powers.plane(i)[e]))
        };

        let moduli: Vec<_> = first.clone().map(|cell| Cell::number(cell).modulus()).collect();
        let radix = exponents_of_product(&moduli);
        let scales: Vec<_> = first
            .map(|cell| Cell::number(cell).one())
            .chain(last.clone().map(|cell| Cell::number(cell).invert(residue(&radix, cell))))
            .collect();
        let scalars = multiples(&|cell| scales[cell]);
        let multiples_of_p = multiples(&|cell| {
            Cell::number(cell).mul(scales[cell], residue(field.modulus().exponents(), cell))
        });

        let encode = Mix::new(unit, plain.clone(), 0..high.end, &powers.bytes, pitch);
        let mut roots = Planes::zeros(plain.end, pitch);
        roots.write(unit, &plain, 0, &powers_of_root(field, period));
        encode.apply(&mut roots, n, &mut Mix::room(unit, plain.len()));

        let solve = |from: &Range<usize>, inputs: &Planes, to: &Range<usize>, images: &[u8]| {
            let images = interpolate(unit, inputs.planes(from), images, pitch);
            Mix::new(unit, from.clone(), to.clone(), &images, pitch)
        };
        let in_field = |&modulus: &u32| limbs::from_words(&[modulus.into()]);
        Self {
            unit,
            radix: moduli.iter().map(in_field).fold(limbs::ONE, |a, b| field.mul(&a, &b)),
            encode_scalars: Mix::new(unit, plain.clone(), 0..high.end, &scalars.bytes, pitch),
            decode: solve(&high, &powers, &plain, powers.planes(&plain)),
            fold: solve(&low, &multiples_of_p, &high, multiples_of_p.planes(&high)).adding(),
            extend: solve(&high, &powers, &low, powers.planes(&low)),
            rewind: solve(&high, &powers, &plain, roots.planes(&high)),
            encode,
            last,
            plain,
        }
    }

    /// Planes for `len` values.
    pub(super) fn planes(&self, len: usize) -> Planes {
        Planes::zeros(self.plain.end, len.next_multiple_of(B::BYTES))
    }

    /// Room for any of the maps.
    pub(super) fn room(&self) -> Aligned<B::Operand> {
        Mix::room(self.unit, self.plain.len())
    }

    /// Writes the elements of `row` to the plain planes, from value number `at` on.
    pub(super) fn write(&self, planes: &mut Planes, at: usize, row: &Row) {
        planes.write(self.unit, &self.plain, at, row);
    }

    /// Adds to `row` the values in the plain planes, from number `at` on.
    pub(super) fn add_to(&self, planes: &Planes, at: usize, row: &mut Row) {
        planes.add_to(self.unit, &self.plain, at, row);
    }

    /// x ↦ x^(2^−period), on the last residues of every value.
    pub(super) fn rewind(&self, planes: &mut Planes, room: &mut [B::Operand]) {
        let pitch = planes.pitch;
        self.rewind.apply(planes, pitch, room);
        planes.bytes.copy_within(self.plain.start * pitch.., 2 * self.last.start * pitch);
    }
}

/// The terms of a product of moduli.
fn exponents_of_product(moduli: &[u32]) -> Vec<usize> {
    let product = moduli.iter().fold(vec![true], |partial, modulus| {
        let mut product = vec![false; partial.len() + 16];
        for shift in (0..=16).filter(|shift| modulus >> shift & 1 == 1) {
            product[shift..].iter_mut().zip(&partial).for_each(|(sum, bit)| *sum ^= bit);
        }
        product
    });
    (0..product.len()).filter(|&e| product[e]).collect()
}

/// (tᵏ)^(2^−period), for each k < n.
fn powers_of_root(field: &Arithmetic, period: usize) -> Row {
    let n = field.degree();
    let mut step = (0..period).fold(limbs::monomial(1), |t, _| field.sqrt(&t));
    let mut powers = field.row(n);
    powers.set(0, &limbs::ONE);
    for known in (0..=(n - 1).ilog2()).map(|level| 1 << level) {
        let lower = powers.slice(0..usize::min(known, n - known));
        field.add_scaled(&mut powers, known, &step, &lower);
        step = field.square(&step);
    }
    powers
}

/// The images of the bits, under the linear map that sends each value of `inputs` to that of `images`.
/// All are planes of `pitch` bytes, and the first values of `inputs` are a basis.
///
/// This is Gauss and Jordan's elimination, on eight columns at a time.
fn interpolate<B: ByteUnit>(unit: B, inputs: &[u8], images: &[u8], pitch: usize) -> Vec<u8> {
    let mut system = [inputs, images].concat();
    let mut selectors = vec![0; pitch];
    let mut first = 0;
    let mut rest = &mut system[..];
    while rest.len() > images.len() {
        let inverse = choose_pivots(rest, pitch, first);
        let (column, planes) = rest.split_at_mut(pitch);
        // A value takes the pivots that clear its byte, and a pivot those that leave it one bit.
        (0..8).for_each(|i| column[first + i] ^= 1 << i);
        unit.call(
            #[inline(always)]
            || {
                selectors.fill(0);
                add_images(unit, &mut selectors, inverse, column);
                for plane in planes.chunks_mut(pitch) {
                    let pivots = plane[first..].as_chunks().0[0];
                    add_images(unit, plane, pivots, &selectors);
                }
            },
        );
        (rest, first) = (planes, first + 8);
    }
    system.split_off(inputs.len())
}

/// Moves eight values whose bytes in the first plane are independent to the places from `first` on.
/// For each bit, returns the set of them whose bytes add up to it.
fn choose_pivots(planes: &mut [u8], pitch: usize, first: usize) -> [u8; 8] {
    // For each leading bit, a sum of the bytes chosen so far and the set that makes it.
    let mut sums = [(0_u8, 0_u8); 8];
    let mut found = 0;
    let mut candidate = first;
    while found < 8 {
        let mut sum = (planes[candidate], 1 << found);
        for (bit, other) in sums.iter().enumerate() {
            let has_bit = (sum.0 >> bit & 1).wrapping_neg();
            sum = (sum.0 ^ other.0 & has_bit, sum.1 ^ other.1 & has_bit);
        }
        if let Some(bit) = sum.0.checked_ilog2() {
            for other in &mut sums {
                let has_bit = (other.0 >> bit & 1).wrapping_neg();
                *other = (other.0 ^ sum.0 & has_bit, other.1 ^ sum.1 & has_bit);
            }
            sums[bit as usize] = sum;
            if candidate != first + found {
                planes.chunks_mut(pitch).for_each(|plane| plane.swap(candidate, first + found));
            }
            found += 1;
        }
        candidate += 1;
    }
    sums.map(|(_, set)| set)
}

/// Adds to `sums` what the map with these `images` makes of `bytes`.
#[inline(always)]
fn add_images<B: ByteUnit>(unit: B, sums: &mut [u8], images: [u8; 8], bytes: &[u8]) {
    let map = unit.map(images);
    for (sum, bytes) in sums.chunks_exact_mut(B::BYTES).zip(bytes.chunks_exact(B::BYTES)) {
        let image = unit.apply(&map, &unit.operand(unit.load_bytes(bytes)));
        (unit.load_bytes(sum) ^ image).store_bytes(sum);
    }
}
