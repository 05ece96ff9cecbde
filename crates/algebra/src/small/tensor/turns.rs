//! [`Vectors`] whose maps need not all fit in memory at once, and so take turns in it.

use super::Vectors;
use crate::small::SmallField;

/// The rows of a matrix X, in groups. The maps of one group are at hand.
pub struct Turns<'a> {
    field: SmallField,
    elements: &'a [u8],
    /// The number of vectors, their length, and the bytes from one to the next.
    shape: [usize; 3],
    /// The vectors in a group.
    group: usize,
    /// The first vector of the group whose maps are in `room`.
    held: usize,
    room: &'a mut [u64],
}

impl<'a> Turns<'a> {
    /// As [`Vectors::new`], where `room` need only hold the maps of one pair.
    pub fn new(
        field: SmallField,
        elements: &'a [u8],
        shape: [usize; 3],
        room: &'a mut [u64],
    ) -> Self {
        let [count, len, _] = shape;
        let sizes = (1..=count / 2).map(|groups| count.div_ceil(groups).next_multiple_of(2));
        let mut fitting = sizes.filter(|&group| Vectors::room(field, group, len) <= room.len());
        let group = fitting.next().expect("a pair fits");
        let mut turns = Self { field, elements, shape, group, held: 0, room };
        turns.make_maps();
        turns
    }

    /// As [`Vectors::multiply_rows`]. It starts with the group that the last product ended with.
    pub fn multiply_rows(&mut self, product: &mut [u8], pitch: usize, b: &[u8], shape: [usize; 3]) {
        let [count, ..] = self.shape;
        for turn in 0..count.div_ceil(self.group) {
            if turn > 0 {
                self.held = if self.held + self.group < count { self.held + self.group } else { 0 };
                self.make_maps();
            }
            let vectors = Vectors::from_maps(self.field, self.held_count(), self.room);
            vectors.multiply_rows(&mut product[self.held * pitch..], pitch, b, shape);
        }
    }

    fn held_count(&self) -> usize {
        self.group.min(self.shape[0] - self.held)
    }

    fn make_maps(&mut self) {
        let [_, len, pitch] = self.shape;
        let shape = [self.held_count(), len, pitch];
        Vectors::new(self.field, &self.elements[self.held * pitch..], shape, self.room);
    }
}
