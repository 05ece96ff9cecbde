//! The rows xᵀ·P of several vectors x, a strip of P's columns at a time (section 11).
//!
//! AES can make any part of P1 and P2. So a strip is made a band of rows at a time, and is done with
//! before the next, which keeps all the work in the first-level cache.

use core::ops::Range;

use quadrica_algebra::small::tensor::{
    Block, Entries, EntriesMut, Rows, Scratch, Triangle, Vectors, padded,
};
use quadrica_simd::Backend;

use super::params::Params;
use crate::base::parts::groups;
use crate::symmetric::keystream::{Keystream, LINE, Piece, Pieces};

/// How P is cut up.
#[derive(Clone, Copy)]
pub(super) struct Grid<'a> {
    p: &'a Params,
    backend: Backend,
    /// The columns of a strip.
    columns: usize,
    /// The rows of a band: a multiple of the columns, so that one band holds a strip's diagonal.
    rows: usize,
}

/// Some columns of P1, or of P2 over P3.
#[derive(Clone)]
pub(super) struct Strip {
    columns: Range<usize>,
    pub(super) is_oil: bool,
}

impl<'a> Grid<'a> {
    pub(super) fn new(p: &'a Params, backend: Backend) -> Self {
        // A microcontroller has no cache, and little memory.
        if cfg!(target_os = "none") {
            return Self { p, backend, columns: 8, rows: 8 };
        }
        Self { p, backend, columns: 16, rows: 32 }
    }

    fn strips(self) -> impl Iterator<Item = Strip> {
        let of =
            |len, is_oil| groups(len, self.columns).map(move |columns| Strip { columns, is_oil });
        of(self.p.v(), false).chain(of(self.p.o, true))
    }

    /// The bytes of one row xᵀ·P within a strip.
    pub(super) fn row_pitch(self) -> usize {
        padded(self.columns * self.p.width())
    }

    /// The bytes of such rows for `count` vectors, and a vector after them.
    pub(super) fn rows_len(self, count: usize) -> usize {
        count * self.row_pitch() + LINE
    }

    /// The number of strips in P1.
    pub(super) fn vinegar_strips(self) -> usize {
        self.p.v().div_ceil(self.columns)
    }

    /// The bytes in which a band is made. Each row has a line before it and after it to overwrite.
    pub(super) fn window_len(self) -> usize {
        LINE + self.rows * (self.row_pitch() + LINE)
    }

    /// The bytes in which a strip of P2ᵀ is made.
    pub(super) fn p2_rows_len(self) -> usize {
        self.columns * self.p.o * self.p.width() + 3 * LINE
    }

    /// The bands of P1 or P2 in a strip.
    fn bands(self, strip: &Strip) -> impl Iterator<Item = Band> {
        let shape = self.p.shape();
        let block = if strip.is_oil { shape.p2() } else { shape.p1() };
        self.bands_of(block, strip, !strip.is_oil)
    }

    fn bands_of(self, block: Block, strip: &Strip, is_upper: bool) -> impl Iterator<Item = Band> {
        let height = if is_upper { strip.columns.end } else { block.outline.rows() };
        groups(height, self.rows).map(move |rows| Band {
            block,
            is_upper,
            is_last: rows.end == height,
            rows,
            columns: strip.columns.clone(),
        })
    }

    /// Shows `visit` each strip in turn. Without `p3`, that block is zero.
    #[inline(never)]
    pub(super) fn pass(
        self,
        source: Source<'_>,
        p3: Option<&[u8]>,
        mut visit: impl FnMut(&mut Pass<'_>, &Strip),
    ) {
        let reader = match source {
            Source::Seed(seed) => Reader::Stream(&mut Keystream::new(seed, self.backend)),
            Source::Expanded(bands) => Reader::Expanded(bands),
        };
        let mut pass = Pass { grid: self, reader, p3 };
        self.strips().for_each(|strip| visit(&mut pass, &strip));
    }

    /// Every band of P1 and P2 as it is made, one after another.
    pub(super) fn expand(self, public_seed: &[u8]) -> Scratch {
        let len = |strip: Strip| self.bands(&strip).map(|band| band.len()).sum::<usize>();
        let mut all = Scratch::zeros(self.strips().map(len).sum());
        let stream = &mut Keystream::new(public_seed, self.backend);
        let window = &mut Scratch::zeros(self.window_len());
        let mut at = 0;
        for strip in self.strips() {
            for band in self.bands(&strip) {
                all[at..][..band.len()].copy_from_slice(&band.make(stream, window)[..band.len()]);
                at += band.len();
            }
        }
        all
    }
}

impl Strip {
    /// Whether it ends the vinegar, or the oil.
    pub(super) fn ends_its_block(&self, p: &Params) -> bool {
        self.columns.end == if self.is_oil { p.o } else { p.v() }
    }

    pub(super) fn is_last(&self, p: &Params) -> bool {
        self.is_oil && self.ends_its_block(p)
    }

    /// Its places in a vector.
    pub(super) fn variables(&self, p: &Params) -> Range<usize> {
        let first = if self.is_oil { p.oil_start() } else { 0 };
        first + self.columns.start..first + self.columns.end
    }
}

/// Where P1 and P2 come from.
#[derive(Clone, Copy)]
pub(super) enum Source<'a> {
    Seed(&'a [u8]),
    /// What [`Grid::expand`] gives.
    Expanded(&'a [u8]),
}

/// A source that is being read.
enum Reader<'a> {
    Stream(&'a mut Keystream),
    /// From the next band on.
    Expanded(&'a [u8]),
}

/// One pass over P, from its first strip to its last.
pub(super) struct Pass<'a> {
    grid: Grid<'a>,
    reader: Reader<'a>,
    p3: Option<&'a [u8]>,
}

impl Pass<'_> {
    /// Writes xᵀ·P within the next `strip`, for each x.
    pub(super) fn multiply(
        &mut self,
        rows: &mut [u8],
        x: Vectors<'_>,
        strip: &Strip,
        window: &mut [u8],
    ) {
        let grid = self.grid;
        let p3 = self.p3.filter(|_| strip.is_oil);
        for band in grid.bands(strip) {
            let bytes = match &mut self.reader {
                Reader::Stream(stream) => band.make(stream, window),
                Reader::Expanded(rest) => rest.split_off(..band.len()).expect("it has every band"),
            };
            let are_last = band.is_last && p3.is_none();
            x.multiply(rows, grid.row_pitch(), &Rows { are_last, ..band.rows(bytes, 0) });
        }
        let Some(p3) = p3 else { return };
        for band in grid.bands_of(grid.p.shape().p3().outline.at(0), strip, true) {
            let bytes = band.copy(p3, window);
            x.multiply(rows, grid.row_pitch(), &band.rows(bytes, grid.p.oil_start()));
        }
    }

    /// Adds P2ᵀ within a `strip` of the vinegar to the first o `rows`. The source must be a seed.
    pub(super) fn add_p2_transposed(&mut self, rows: &mut [u8], strip: &Strip, window: &mut [u8]) {
        let Grid { p, backend, .. } = self.grid;
        let Reader::Stream(stream) = &mut self.reader else { unreachable!("keys come from seeds") };
        let p2 = p.shape().p2();
        let row_len = p.o * p.width();
        let start = p2.start + strip.columns.start * row_len;
        let bytes = stream.read(start..start + strip.columns.len() * row_len, window);
        let transposed = Entries { bytes, steps: [p.width(), row_len] };
        let mut rows = EntriesMut { bytes: rows, steps: [self.grid.row_pitch(), p.width()] };
        rows.add(transposed, [p.o, strip.columns.len()], p.width(), backend);
    }
}

/// A rectangle within a block, whose entries below the diagonal are zeros if the block `is_upper`.
struct Band {
    block: Block,
    is_upper: bool,
    rows: Range<usize>,
    columns: Range<usize>,
    /// Whether no later row has an entry in these columns.
    is_last: bool,
}

impl Band {
    fn width(&self) -> usize {
        self.block.outline.width()
    }

    fn row_len(&self) -> usize {
        self.columns.len() * self.width()
    }

    fn pitch(&self) -> usize {
        padded(self.row_len()) + LINE
    }

    fn len(&self) -> usize {
        self.rows.len() * self.pitch()
    }

    /// The rows before the diagonal, and those on it.
    fn parts(&self) -> [Range<usize>; 2] {
        let has_diagonal = self.is_upper && self.is_last;
        let middle = if has_diagonal { self.columns.start } else { self.rows.end };
        [self.rows.start..middle, middle..self.rows.end]
    }

    /// Where the entries of both parts are in the block's source, and where they go in a window.
    fn pieces(&self) -> [Pieces; 2] {
        let outline = self.block.outline;
        let width = self.width();
        let after = (outline.columns() - self.columns.end) * width;
        let shrink = if self.is_upper { width } else { 0 };
        let of = |rows: Range<usize>, indent: usize| {
            let row = outline.row(rows.start);
            let first = Piece {
                start: (self.block.start + row.end - after).wrapping_sub(self.row_len()),
                len: self.row_len(),
                to: LINE + (rows.start - self.rows.start) * self.pitch(),
            };
            let gap = (row.len() + indent).wrapping_sub(shrink);
            Pieces { count: rows.len(), first, gap, shrink, indent, pitch: self.pitch() + indent }
        };
        let [above, diagonal] = self.parts();
        [of(above, 0), of(diagonal, width)]
    }

    /// Writes the band with `write`, and returns the bytes from its first row on.
    fn write<'w>(
        &self,
        window: &'w mut [u8],
        mut write: impl FnMut(&mut [u8], &Pieces),
    ) -> &'w [u8] {
        let [above, diagonal] = &self.pieces();
        if above.count > 0 {
            write(window, above);
        }
        if diagonal.count > 0 {
            write(window, diagonal);
            // A kernel reads no further than this to the left of the diagonal.
            let reach = 3 * self.width() + LINE;
            for Piece { len, to, .. } in *diagonal {
                window[to - reach.min(self.row_len() - len)..to].fill(0);
            }
        }
        &window[LINE..]
    }

    fn make<'w>(&self, stream: &mut Keystream, window: &'w mut [u8]) -> &'w [u8] {
        self.write(window, |window, pieces| stream.scatter(window, pieces))
    }

    fn copy<'w>(&self, source: &[u8], window: &'w mut [u8]) -> &'w [u8] {
        self.write(window, |window, pieces| {
            for Piece { start, len, to } in *pieces {
                window[to..][..len].copy_from_slice(&source[start..][..len]);
            }
        })
    }

    /// As a factor, where the block's first row meets element `first` of a vector.
    fn rows<'b>(&self, bytes: &'b [u8], first: usize) -> Rows<'b> {
        let triangle = Triangle { top: first + self.columns.start, indent: self.width() };
        Rows {
            range: first + self.rows.start..first + self.rows.end,
            bytes,
            len: self.row_len(),
            pitch: self.pitch(),
            copies: [1, 0],
            triangle: (self.is_upper && self.is_last).then_some(triangle),
            are_last: self.is_last,
        }
    }
}
