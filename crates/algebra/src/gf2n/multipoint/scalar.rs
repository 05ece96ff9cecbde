//! The field of the polynomials: its public constants, and their products with whole runs of elements.

use core::ops::Deref;

use quadrica_simd::{Backend, ByteJob, ByteUnit, MAX_LANES, Words};

use crate::base::error::{Result, check_limit};
use crate::gf2n::field::Field;

/// The bytes in an element.
pub(super) const PLANES: usize = 3;

/// The elements in a group.
pub(super) const GROUP_LEN: usize = 8 * MAX_LANES;

/// The words in a group. Plane p is `MAX_LANES` words that hold byte p of each element.
pub(super) const GROUP_WORDS: usize = PLANES * MAX_LANES;

/// GF(2ᵏ), with integers for elements. Only the elements in groups may be secret.
#[derive(Clone, Copy)]
pub(super) struct SmallField {
    pub(super) degree: usize,
    modulus: u32,
    backend: Backend,
}

impl SmallField {
    pub(super) fn new(field: &Field) -> Result<Self> {
        check_limit("bits in an element", 8 * PLANES, field.degree())?;
        let modulus = field.modulus().iter().map(|e| 1 << e).sum();
        Ok(Self { degree: field.degree(), modulus, backend: field.backend() })
    }

    /// a·tⁱ for each i.
    #[inline(always)]
    fn shifts(self, mut a: u32) -> [u32; 8 * PLANES] {
        let mut shifts = [0; 8 * PLANES];
        for shift in &mut shifts {
            *shift = a;
            a = a << 1 ^ (self.modulus & (a >> (self.degree - 1)).wrapping_neg());
        }
        shifts
    }

    pub(super) fn mul(self, a: u32, b: u32) -> u32 {
        combine(&self.shifts(a), b)
    }

    /// The value of a polynomial, whose constant coefficient is first.
    pub(super) fn horner(self, coefficients: &[u32], point: u32) -> u32 {
        let shifts = self.shifts(point);
        coefficients.iter().rfold(0, |value, a| combine(&shifts, value) ^ a)
    }

    /// a^(2ᵏ − 2).
    pub(super) fn invert(self, a: u32) -> u32 {
        (1..self.degree).fold(1, |power, _| {
            let product = self.mul(power, a);
            self.mul(product, product)
        })
    }

    /// `to` += `factor`·`from`, for whole groups.
    pub(super) fn add_scaled(self, to: &mut [u64], factor: u32, from: &[u64]) {
        self.backend.with_byte_unit(AddScaled { field: self, to, factor, from });
    }

    /// `low` += `factor`·`high`, and then `high` += `low`, for whole groups.
    pub(super) fn butterfly(self, low: &mut [u64], factor: u32, high: &mut [u64]) {
        self.backend.with_byte_unit(AddScaled { field: self, to: low, factor, from: high });
    }

    /// Reads the elements of whole groups.
    pub(super) fn unpack(self, elements: &mut [u32], groups: &[u64]) {
        self.backend.with_byte_unit(Unpack { elements, groups });
    }
}

/// The sum of the `images` that the bits of `selector` select.
pub(super) fn combine(images: &[u32], selector: u32) -> u32 {
    let term = |(i, image): (usize, &u32)| image & (selector >> i & 1).wrapping_neg();
    images.iter().enumerate().map(term).fold(0, |sum, term| sum ^ term)
}

/// Element 8b + i of a group is in byte b of word i of each plane.
pub(super) fn pack(group: &mut [u64], elements: &[u32; GROUP_LEN]) {
    for (plane, words) in group.chunks_exact_mut(MAX_LANES).enumerate() {
        for (byte, eight) in elements.as_chunks::<MAX_LANES>().0.iter().enumerate() {
            for (word, element) in words.iter_mut().zip(eight) {
                *word |= u64::from(element >> (8 * plane) & 0xff) << (8 * byte);
            }
        }
    }
}

/// The inverse of [`pack`]. The unit only lends its instructions to the compiler.
struct Unpack<'a> {
    elements: &'a mut [u32],
    groups: &'a [u64],
}

impl ByteJob for Unpack<'_> {
    type Output = ();

    #[inline(always)]
    fn run<B: ByteUnit>(self, unit: B) {
        let groups = self.groups.as_chunks::<GROUP_WORDS>().0;
        for (elements, group) in self.elements.as_chunks_mut::<GROUP_LEN>().0.iter_mut().zip(groups)
        {
            for (byte, eight) in elements.as_chunks_mut::<MAX_LANES>().0.iter_mut().enumerate() {
                let mut wide = [0; MAX_LANES];
                for lane in (0..MAX_LANES).step_by(B::LANES) {
                    let mut sum = unit.zero();
                    for plane in 0..PLANES {
                        let bytes = unit.load(&group[plane * MAX_LANES + lane..]);
                        let bytes = bytes.shift_down(8 * byte as u32) & unit.splat(0xff);
                        sum = sum ^ bytes.shift_up(8 * plane as u32);
                    }
                    sum.store(&mut wide[lane..]);
                }
                for (element, wide) in eight.iter_mut().zip(wide) {
                    *element = wide as u32;
                }
            }
        }
    }
}

/// The operand that is scaled. If it is mutable, it takes up the sum as well.
trait Source: Deref<Target = [u64]> {
    fn add_back<B: ByteUnit>(
        &mut self,
        _unit: B,
        _group: usize,
        _lane: usize,
        _sums: [B::Words; PLANES],
    ) {
    }
}

impl Source for &[u64] {}

impl Source for &mut [u64] {
    #[inline(always)]
    fn add_back<B: ByteUnit>(
        &mut self,
        unit: B,
        group: usize,
        lane: usize,
        sums: [B::Words; PLANES],
    ) {
        let group = &mut self.as_chunks_mut::<GROUP_WORDS>().0[group];
        for plane in 0..PLANES {
            let words = &mut group[plane * MAX_LANES + lane..];
            (unit.load(words) ^ sums[plane]).store(words);
        }
    }
}

struct AddScaled<'a, S> {
    field: SmallField,
    to: &'a mut [u64],
    factor: u32,
    from: S,
}

impl<S: Source> ByteJob for AddScaled<'_, S> {
    type Output = ();

    #[inline(always)]
    fn run<B: ByteUnit>(self, unit: B) {
        let Self { field, to, factor, mut from } = self;
        // The product is linear over GF(2): a map from each input plane to each output plane.
        let mut maps = [[B::Map::default(); PLANES]; PLANES];
        for (maps, images) in maps.iter_mut().zip(field.shifts(factor).as_chunks::<8>().0) {
            for output in 0..PLANES {
                maps[output] = unit.map(images.map(|image| (image >> (8 * output)) as u8));
            }
        }

        let (groups, _) = to[..from.len()].as_chunks_mut::<GROUP_WORDS>();
        for (index, to) in groups.iter_mut().enumerate() {
            for lane in (0..MAX_LANES).step_by(B::LANES) {
                let group = &from.as_chunks::<GROUP_WORDS>().0[index];
                let mut sums = [unit.zero(); PLANES];
                for plane in 0..PLANES {
                    sums[plane] = unit.load(&to[plane * MAX_LANES + lane..]);
                }
                for input in 0..PLANES {
                    let operand = unit.operand(unit.load(&group[input * MAX_LANES + lane..]));
                    for output in 0..PLANES {
                        sums[output] = sums[output] ^ unit.apply(&maps[input][output], &operand);
                    }
                }
                for plane in 0..PLANES {
                    sums[plane].store(&mut to[plane * MAX_LANES + lane..]);
                }
                from.add_back(unit, index, lane, sums);
            }
        }
    }
}
