//! The vector interface for prime fields. Every operation takes the same time whatever it is given.

/// The most 16-bit lanes that any unit has.
pub const MAX_INTEGER_LANES: usize = 32;

/// A vector of signed 16-bit lanes. All arithmetic wraps.
pub trait Integers: Copy {
    /// Writes the lanes to the start of `to`, which must have room for them.
    fn store(self, to: &mut [i16]);

    /// The sums.
    fn plus(self, other: Self) -> Self;

    /// The differences.
    fn minus(self, other: Self) -> Self;

    /// The bits that both have.
    fn and(self, other: Self) -> Self;

    /// The smaller of each two, read as unsigned.
    fn min_unsigned(self, other: Self) -> Self;

    /// All ones in the lanes that are equal, and zero in the others.
    fn equals(self, other: Self) -> Self;

    /// The low halves of the 32-bit products.
    fn mul_low(self, other: Self) -> Self;

    /// The high halves of the 32-bit products.
    fn mul_high(self, other: Self) -> Self;

    /// The even lanes, and then the odd ones.
    fn unzip(self) -> Self;

    /// A lane of `self` and one of `other` in turn, as two vectors.
    fn zip(self, other: Self) -> [Self; 2];

    /// Writes twelve bits for each lane, least significant first, where no lane has more. `to` must have
    /// room for two bytes a lane, and those past the bits may be overwritten.
    fn store_twelve_bits(self, to: &mut [u8]);
}

/// A set of instructions that this CPU is known to have, with a 16-bit multiply-add.
pub trait IntegerUnit: Copy + Send + Sync + 'static {
    /// The number of lanes in a vector: a power of two from 2 to [`MAX_INTEGER_LANES`].
    const LANES: usize;

    /// A unit with at most sixteen lanes, for work that would leave a wider one half idle.
    type Narrow: IntegerUnit;

    /// The unit's vector.
    type Integers: Integers;

    /// A 32-bit sum for each two neighbouring lanes, in a layout of the unit's own.
    type Sums: Copy;

    /// The narrow unit.
    fn narrow(self) -> Self::Narrow;

    /// As [`Unit::call`](crate::Unit::call).
    fn call<R>(self, kernel: impl FnOnce() -> R) -> R;

    /// `pair` in each two neighbouring lanes.
    fn splat_pair(self, pair: &[i16; 2]) -> Self::Integers;

    /// The first `LANES` values of `from`, which need no alignment.
    fn load(self, from: &[i16]) -> Self::Integers;

    /// Sums that are zero.
    fn no_sums(self) -> Self::Sums;

    /// Adds a\[2i\]·b\[2i\] + a\[2i + 1\]·b\[2i + 1\] to sum i.
    fn multiply_add(self, sums: Self::Sums, a: Self::Integers, b: Self::Integers) -> Self::Sums;

    /// The low and the high halves of the sums, with those of `even` in the even lanes.
    fn halves(self, even: Self::Sums, odd: Self::Sums) -> [Self::Integers; 2];

    /// `value` in every lane.
    #[inline(always)]
    fn splat(self, value: i16) -> Self::Integers {
        self.splat_pair(&[value; 2])
    }
}
