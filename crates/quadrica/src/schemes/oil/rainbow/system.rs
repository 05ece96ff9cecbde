//! A quadratic system in blocks, and its composition with S and T.

use alloc::vec::Vec;
use core::ops::Range;

use quadrica_algebra::small::tensor::{self, Scratch, Tensor, TensorMut, Workspace};
use quadrica_algebra::small::{Matrix, SmallField};

use super::params::{Block, Params};
use super::triangular::{self, Triangular};
use crate::schemes::oil::shear::Shear;

/// Every block of every layer, in the order of keys.
pub(super) struct System<'a> {
    p: &'a Params,
    field: SmallField,
    bytes: Scratch,
    /// The blocks that may hold something. Which they are follows from the set alone.
    filled: Vec<Block>,
}

impl<'a> System<'a> {
    /// The system with drawn central blocks, and zeros elsewhere.
    pub(super) fn draw(p: &'a Params, field: SmallField, mut fill: impl FnMut(&mut [u8])) -> Self {
        let filled = p.blocks().filter(Block::is_central).collect();
        let mut system = Self { p, field, bytes: Scratch::zeros(p.triangle().len()), filled };
        for block in p.blocks().filter(Block::is_central) {
            fill(system.block_mut(block));
        }
        system
    }

    fn range(&self, block: Block) -> Range<usize> {
        let len = |block| self.p.outline(block).len();
        let start = self.p.blocks().take_while(|&other| other != block).map(len).sum();
        start..start + len(block)
    }

    pub(super) fn block_mut(&mut self, block: Block) -> &mut [u8] {
        let range = self.range(block);
        &mut self.bytes[range]
    }

    /// Writes the central blocks, or the others.
    pub(super) fn write_blocks(&self, mut to: &mut [u8], central: bool) {
        for block in self.p.blocks().filter(|block| block.is_central() == central) {
            let bytes = &self.bytes[self.range(block)];
            to.split_off_mut(..bytes.len()).expect("a key has room").copy_from_slice(bytes);
        }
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

    /// Turns the system Q into S ∘ Q ∘ T.
    pub(super) fn compose(&mut self, s: &Triangular, t: &Triangular) {
        self.substitute(t, |_| true);
        self.mix(s);
    }

    /// Keeps only the central blocks of S ∘ Q ∘ T, which need no other block of Q.
    pub(super) fn compose_central(&mut self, s: &Triangular, t: &Triangular) {
        self.substitute(t, Block::is_central);
        self.mix(s);
        for block in self.p.blocks().filter(|block| !block.is_central()) {
            self.block_mut(block).fill(0);
        }
    }

    /// T is a product of shears x_a ← x_a + T(a, b)·x_b, with those of the last group outermost.
    fn substitute(&mut self, t: &Triangular, wanted: fn(&Block) -> bool) {
        for b in self.p.layers().rev() {
            for a in 0..b {
                let columns = t.transposed_block((a, b));
                for layer in self.p.layers() {
                    self.shear(Block { layer, a, b }, &columns, wanted);
                }
            }
        }
    }

    fn shear(&mut self, cross: Block, columns: &Matrix, wanted: fn(&Block) -> bool) {
        let Block { layer, a, b } = cross;
        let p = self.p;
        let field = self.field;
        let between = |x: usize, y: usize| Block { layer, a: x.min(y), b: x.max(y) };
        for c in (0..p.groups.len()).filter(|&c| c != a && c != b) {
            let from = between(a, c);
            let to = between(b, c);
            if self.filled.contains(&from) && wanted(&to) {
                self.filled.push(to);
                let [terms, sums] = self.disjoint([from, to]);
                let terms = Tensor::new(field, p.outline(from), terms);
                let sums = TensorMut::new(p.outline(to), sums);
                (if b < c { sums } else { sums.t() })
                    .add_product(columns, if a < c { terms } else { terms.t() });
            }
        }
        let square_a = between(a, a);
        let square_b = between(b, b);
        let moves_cross = self.filled.contains(&square_a) && wanted(&cross);
        let moves_b = (moves_cross || self.filled.contains(&cross)) && wanted(&square_b);
        self.filled
            .extend(moves_cross.then_some(cross).into_iter().chain(moves_b.then_some(square_b)));
        let [aa, ab, bb] = self.disjoint([square_a, cross, square_b]);
        let width = p.width(layer);
        let words = Shear::room(field, [columns.columns(), columns.rows()], width);
        let mut workspace = Workspace::new([], words);
        let ([], room) = workspace.parts();
        let mut shear =
            Shear { columns, a: Tensor::new(field, p.outline(square_a), aa), width, room };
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

    fn disjoint<const N: usize>(&mut self, blocks: [Block; N]) -> [&mut [u8]; N] {
        let ranges = blocks.map(|block| self.range(block));
        self.bytes.get_disjoint_mut(ranges).expect("the blocks differ")
    }

    /// Adds S(a, b) times layer b to layer a, for each a before b is changed in its turn.
    fn mix(&mut self, s: &Triangular) {
        let p = self.p;
        let entries = p.triangle().len() / p.triangle().width();
        let layer = |index: usize| {
            let equations = p.equations(index + 1);
            entries * equations.start..entries * equations.end
        };
        for (a, b) in triangular::blocks(p.layers().len()) {
            let layers = self.bytes.get_disjoint_mut([layer(a), layer(b)]);
            let [sums, terms] = layers.expect("the layers differ");
            tensor::add_mixed(sums, terms, &s.transposed_block((a, b)));
        }
    }
}
