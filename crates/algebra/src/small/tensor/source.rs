//! Tensors that are made as they are read, a band of rows at a time.

use core::ops::Range;

use super::Outline;
use crate::base::buffer::CACHE_LINE;
use crate::base::bytes::WIDEST;

/// The rows that a kernel takes in one step. Every band but the last has a multiple of it, if the
/// source reaches that far.
pub(super) const STEP: usize = 4;

/// Bytes that can be read at any place: a key in memory, or the stream that a seed stands for.
pub trait Source {
    /// The most bytes that one read may ask for.
    fn reach(&self) -> usize;

    /// Bytes that start with those of `range`. Reading is fastest if a vector's worth follows them.
    fn read(&mut self, range: Range<usize>) -> &[u8];
}

impl Source for &[u8] {
    fn reach(&self) -> usize {
        usize::MAX
    }

    fn read(&mut self, range: Range<usize>) -> &[u8] {
        &self[range.start..]
    }
}

/// A tensor within a source.
#[derive(Clone, Copy)]
pub struct Block {
    /// Its shape, which is not transposed.
    pub outline: Outline,
    /// Its first byte.
    pub start: usize,
}

/// Some rows of a block.
#[derive(Clone)]
pub struct Band<'a> {
    /// Which rows they are.
    pub rows: Range<usize>,
    pub(super) outline: Outline,
    pub(super) bytes: &'a [u8],
    /// The place of `bytes` in the block.
    pub(super) base: usize,
}

impl Outline {
    /// The block of this shape that starts at byte `start`.
    #[inline]
    pub const fn at(self, start: usize) -> Block {
        Block { outline: self, start }
    }

    /// Where row `i` starts among the columns, in bytes.
    #[inline(always)]
    pub(super) const fn indent(self, i: usize) -> usize {
        self.first_column(i) * self.width
    }

    /// The bytes of a row that has every column.
    #[inline(always)]
    pub(super) const fn full_row_len(self) -> usize {
        self.columns * self.width
    }
}

impl Block {
    /// The byte after its last.
    #[inline]
    pub const fn end(self) -> usize {
        self.start + self.outline.len()
    }

    /// As many rows from `top` on as `source` can give at once; `None` after the last.
    #[inline]
    pub fn band(self, top: usize, source: &mut dyn Source) -> Option<Band<'_>> {
        let outline = self.outline;
        if top >= outline.rows {
            return None;
        }
        // Kernels keep their vectors in line with the columns, so they start a little early.
        let base = outline.origin(top) + outline.indent(top) / WIDEST * WIDEST;
        let reach = source.reach();
        let mut bottom = outline.rows;
        if outline.len() - base > reach {
            bottom = outline.rows.min(top + STEP);
            while bottom > top + 1 && outline.row(bottom - 1).end - base > reach {
                bottom -= 1;
            }
            while bottom + STEP < outline.rows && outline.row(bottom + STEP).start - base <= reach {
                bottom += STEP;
            }
        }
        let bytes = source.read(self.start + base..self.start + outline.row(bottom - 1).end);
        Some(Band { rows: top..bottom, outline, bytes, base })
    }
}

impl<'a> Band<'a> {
    /// Whether it is too long to be in the first-level cache. Kernels then fetch it ahead, since on
    /// Intel's cores a vector that straddles two absent lines takes three times as long.
    #[inline(always)]
    pub(super) fn is_far(&self) -> bool {
        self.bytes.len() > 32 << 10
    }

    /// Whether each row of a rectangle starts a cache line.
    #[inline(always)]
    pub(super) fn is_on_cache_lines(&self) -> bool {
        (self.bytes.as_ptr().addr() | self.outline.full_row_len()).is_multiple_of(CACHE_LINE)
    }

    /// The entries of row `i` of the block.
    #[inline(always)]
    pub fn row(&self, i: usize) -> &'a [u8] {
        let range = self.outline.row(i);
        &self.bytes[range.start - self.base..range.end - self.base]
    }

    /// The bytes from where row `i` has, or would have, byte `at` of a full row.
    #[inline(always)]
    pub(super) fn row_from(&self, i: usize, at: usize) -> &'a [u8] {
        &self.bytes[self.outline.origin(i) + at - self.base..]
    }
}
