//! The linear system of a signer, solved in the signer's own memory.

use super::{Tableau, products};
use crate::small::SmallField;
use crate::small::embedding::Embedding;

/// Σ xⱼ·columnⱼ = right side, all packed.
#[derive(Clone, Copy)]
pub struct LinearSystem<'a> {
    /// A field in which every slot holds an element.
    pub field: SmallField,
    /// The elements in a column.
    pub equations: usize,
    /// The columns, which start `pitch` bytes apart.
    pub columns: &'a [u8],
    /// See `columns`.
    pub pitch: usize,
    /// One more column.
    pub right_side: &'a [u8],
}

impl LinearSystem<'_> {
    /// The bytes of working memory.
    pub fn room(field: SmallField, equations: usize, unknowns: usize) -> usize {
        let tableau = Tableau::room(field.packed_len(equations), unknowns + 1);
        tableau.max(products::room(field, equations, unknowns))
    }

    /// Returns the rank, which is secret. If that is the number of equations, `x` gets the solution
    /// that is zero at each free column: one that is a combination of those before it.
    pub fn solve(self, x: &mut [u8], room: &mut [u8]) -> usize {
        let field = self.field;
        let width = field.packed_len(self.equations);
        if let Some(embedding) = Embedding::of(field.tables.basis)
            && (1..=products::MAX_EQUATIONS).contains(&self.equations)
            && width * 8 == self.equations * field.slot()
            && let Ok(rank) = field.backend().with_product_unit(products::Job {
                system: self,
                embedding,
                x,
                room,
            })
        {
            return rank;
        }
        let count = x.len();
        let row = |j| if j < count { &self.columns[j * self.pitch..] } else { self.right_side };
        let mut tableau = Tableau::new((field, field.slot()), width, (count, 1), row, room);
        let rank = tableau.eliminate();
        tableau.solution(0, x);
        rank
    }
}
