//! A quadratic system in blocks, and its composition with S and T.

use core::ops::Range;

use quadrica_algebra::small::SmallField;
use quadrica_algebra::small::tensor::{Factor, Mix, Outline, Tensor, TensorMut};

use super::groups::MAX_LAYERS;
use super::params::{Block, Params};
use super::triangular;
use crate::schemes::oil::shape::Shape;
use crate::schemes::oil::shear::Shear;

/// The central blocks and then the others, each in the order of keys.
pub(super) struct System<'a> {
    p: &'a Params,
    field: SmallField,
    bytes: &'a mut [u8],
    /// Where each block starts, by its [`index`].
    starts: [usize; GROUPS.pow(3)],
    /// The blocks that may hold something. Which they are follows from the set alone.
    filled: [bool; GROUPS.pow(3)],
}

type Wanted = fn(&Block) -> bool;

const GROUPS: usize = 1 + MAX_LAYERS;

fn index(Block { layer, a, b }: Block) -> usize {
    (layer * GROUPS + a) * GROUPS + b
}

impl<'a> System<'a> {
    /// To be composed, it must have zeros outside its central blocks.
    pub(super) fn new(p: &'a Params, field: SmallField, bytes: &'a mut [u8]) -> Self {
        let mut system = Self { p, field, bytes, starts: [0; _], filled: [false; _] };
        let mut ends = [p.central_len(), 0];
        for block in p.blocks() {
            let end = &mut ends[usize::from(block.is_central())];
            system.starts[index(block)] = *end;
            system.filled[index(block)] = block.is_central();
            *end += p.outline(block).len();
        }
        system
    }

    /// The words that [`compose`](Self::compose) works in.
    pub(super) fn room(p: &Params, field: SmallField) -> usize {
        let mut words = 0;
        for (a, b) in triangular::blocks(p.groups.len()) {
            for layer in p.layers() {
                let shears = p.groups.iter().map(|&columns| {
                    let terms = Outline::full(p.groups[a], columns, p.width(layer));
                    Factor::room(field, p.groups[b], terms)
                });
                words = shears.fold(words, usize::max);
            }
            if a > 0 {
                words = words.max(Mix { field, shape: [p.groups[b], p.groups[a]] }.room());
            }
        }
        words
    }

    /// Draws the central blocks.
    pub(super) fn draw(&mut self, mut fill: impl FnMut(&mut [u8])) {
        for block in self.p.blocks().filter(Block::is_central) {
            let [bytes] = self.disjoint([block]);
            fill(bytes);
        }
    }

    fn range(&self, block: Block) -> Range<usize> {
        let start = self.starts[index(block)];
        start..start + self.p.outline(block).len()
    }

    fn disjoint<const N: usize>(&mut self, blocks: [Block; N]) -> [&mut [u8]; N] {
        let ranges = blocks.map(|block| self.range(block));
        self.bytes.get_disjoint_mut(ranges).expect("the blocks differ")
    }

    /// Writes the system as one triangle over all variables.
    pub(super) fn write_triangle(&self, to: &mut [u8]) {
        let p = self.p;
        let triangle = self.p.triangle();
        for block in p.blocks() {
            let outline = p.outline(block);
            let bytes = &self.bytes[self.range(block)];
            let equations = p.equations(block.layer);
            let columns_after = p.n() - p.variables(block.b).end;
            for (row, i) in p.variables(block.a).enumerate() {
                let whole_row = to[triangle.row(i)].chunks_exact_mut(triangle.width());
                let entries = bytes[outline.row(row)].chunks_exact(outline.width());
                for (to, entry) in whole_row.rev().skip(columns_after).zip(entries.rev()) {
                    to[equations.clone()].copy_from_slice(entry);
                }
            }
        }
    }

    /// Turns the `wanted` blocks of the system Q into those of S ∘ Q ∘ T. They may be all, or the
    /// central ones, which need no others.
    pub(super) fn compose(&mut self, [s, t]: [&[u8]; 2], wanted: Wanted, room: &mut [u64]) {
        let p = self.p;
        let [of_s, of_t] = p.maps(self.field);
        // T is a product of shears x_a ← x_a + T(a, b)·x_b, with those of the last group outermost.
        for b in p.layers().rev() {
            for a in 0..b {
                let columns = &mut Factor::new(&t[of_t.range((a, b))], room);
                for layer in p.layers() {
                    self.shear(Block { layer, a, b }, columns, wanted);
                }
            }
        }
        // S(a, b) times layer b is added to layer a, for each a before b is changed in its turn.
        for (a, b) in triangular::blocks(p.layers().len()) {
            let mix = Mix { field: self.field, shape: [of_s.sizes[b], of_s.sizes[a]] };
            for to in p.blocks_of(a + 1).filter(wanted) {
                let [sums, terms] = self.disjoint([to, Block { layer: b + 1, ..to }]);
                mix.add(sums, terms, &s[of_s.range((a, b))], room);
            }
        }
    }

    /// Whether `to` is wanted and `from` may hold something to add to it. Notes that it then may too.
    fn moves(&mut self, from: Block, to: Block, wanted: Wanted) -> bool {
        let moves = self.filled[index(from)] && wanted(&to);
        self.filled[index(to)] |= moves;
        moves
    }

    fn shear(&mut self, cross: Block, columns: &mut Factor<'_>, wanted: Wanted) {
        let Block { layer, a, b } = cross;
        let Self { p, field, .. } = *self;
        let between = |x: usize, y: usize| Block { layer, a: x.min(y), b: x.max(y) };
        for c in (0..p.groups.len()).filter(|&c| c != a && c != b) {
            let from = between(a, c);
            let to = between(b, c);
            if self.moves(from, to, wanted) {
                let [terms, sums] = self.disjoint([from, to]);
                let terms = Tensor::new(field, p.outline(from), terms);
                let terms = if a < c { terms } else { terms.t() };
                let sums = TensorMut::new(p.outline(to), sums);
                columns.add_product(if b < c { sums } else { sums.t() }, terms);
            }
        }
        let moves_cross = self.moves(between(a, a), cross, wanted);
        let moves_b = self.moves(cross, between(b, b), wanted);
        let [aa, ab, bb] = self.disjoint([between(a, a), cross, between(b, b)]);
        let shape = Shape { v: p.groups[a], o: p.groups[b], width: p.width(layer) };
        let mut shear = Shear { field, shape, columns, a: &mut &*aa };
        if moves_cross {
            shear.start_b(ab);
        }
        if moves_b {
            shear.update_c(bb, ab);
        }
        if moves_cross {
            shear.finish_b(ab);
        }
    }
}
