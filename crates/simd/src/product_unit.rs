//! The part of the vector interface that only GFNI with AVX-512 has, and its stand-in.

use crate::ByteUnit;

/// A unit of 64 bytes, each an element of the field of AES, that multiplies and permutes them.
/// Every operand may be secret, indices too.
pub trait ProductUnit: ByteUnit {
    /// The products, byte by byte.
    fn multiply_bytes(self, a: Self::Words, b: Self::Words) -> Self::Words;

    /// The inverse of each byte, and zero for zero.
    fn invert_bytes(self, bytes: Self::Words) -> Self::Words;

    /// Byte i is byte `indices[i] % 64` of `table`.
    fn permute_bytes(self, table: Self::Words, indices: Self::Words) -> Self::Words;

    /// Byte i is byte `indices[i] % 128` of `table`.
    fn permute_two(self, table: [Self::Words; 2], indices: Self::Words) -> Self::Words;

    /// A bit for each byte that is not zero.
    fn nonzero_bytes(self, bytes: Self::Words) -> u64;

    /// The bytes that `bits` selects, and zero for the others.
    fn keep_bytes(self, bytes: Self::Words, bits: u64) -> Self::Words;

    /// `byte` in every place.
    fn splat_byte(self, byte: u8) -> Self::Words;
}
