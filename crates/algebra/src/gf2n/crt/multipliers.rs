//! The linear maps that multiply residues by scalars.
//!
//! A split cell takes a product for each of its bytes. A tower takes Karatsuba's three:
//! (a₀ + a₁w)(b₀ + b₁w) = a₀·b₀ + a₁·cb₁ + (a₀·b₀ + (a₀ + a₁)·(b₀ + b₁))·w.

use alloc::vec::Vec;

use quadrica_simd::{ByteUnit, MAX_LANES, Words};

use super::moduli::{BASE, NORM_OF_W, OCTICS, Octic, SPLIT_CELLS, product_count};
use super::planes::Planes;
use crate::base::buffer::Aligned;
use crate::base::tile::bytes_to_words;

/// The maps of lists of scalars: for each list, for each product of bytes, those of its `terms`.
pub(super) struct Multipliers<B: ByteUnit> {
    unit: B,
    maps: Aligned<B::Map>,
    pub(super) cells: usize,
    lists: usize,
    /// The length of a list, which is a multiple of [`MAX_LANES`].
    pub(super) terms: usize,
    /// The products by t, modulo each of the octics and then in GF(256).
    times_t: Vec<B::Map>,
}

impl<B: ByteUnit> Multipliers<B> {
    /// Room for `lists` lists of at least `terms` scalars.
    pub(super) fn new(unit: B, cells: usize, lists: usize, terms: usize) -> Self {
        let terms = terms.next_multiple_of(MAX_LANES);
        let moduli = OCTICS.map(Octic).into_iter().chain([BASE]);
        let times_t = moduli
            .map(|m| {
                unit.enter(
                    #[inline(always)]
                    || unit.map(m.images(0b10)),
                )
            })
            .collect();
        let maps = Aligned::zeros(lists * product_count(cells) * terms);
        Self { unit, maps, cells, lists, terms, times_t }
    }

    pub(super) fn list(&self, index: usize) -> &[B::Map] {
        let len = product_count(self.cells) * self.terms;
        &self.maps[index * len..][..len]
    }

    /// Makes the maps of `scalars`, which are the lists end to end.
    pub(super) fn fill(&mut self, scalars: &Planes) {
        let Self { unit, cells, lists, terms, .. } = *self;
        let starts = (0..lists).map(|list| list * product_count(cells) * terms);
        let places: Vec<_> =
            starts.flat_map(|start| (start..start + terms).step_by(B::LANES)).collect();
        unit.call(
            #[inline(always)]
            || {
                let times_c = unit.map(BASE.images(NORM_OF_W));
                for (k, places) in places.chunks(8).enumerate() {
                    for cell in 0..cells {
                        let b0 = unit.load_bytes(&scalars.plane(2 * cell)[k * B::BYTES..]);
                        let b1 = unit.load_bytes(&scalars.plane(2 * cell + 1)[k * B::BYTES..]);
                        let factors = if cell < SPLIT_CELLS {
                            &[b0, b1][..]
                        } else {
                            &[b0, unit.apply(&times_c, &unit.operand(b1)), b0 ^ b1]
                        };
                        for (product, &factors) in (product_count(cell)..).zip(factors) {
                            self.fill_vector(product, places, factors);
                        }
                    }
                }
            },
        );
    }

    /// Makes the maps of a vector of bytes, and puts a vector's lanes of them at each of `places`.
    #[inline(always)]
    fn fill_vector(&mut self, product: usize, places: &[usize], factors: B::Words) {
        let unit = self.unit;
        // The product by b sends bit i to b·tⁱ.
        let times_t = &self.times_t[product.min(OCTICS.len())];
        let mut images = [factors; 8];
        for i in 1..8 {
            images[i] = unit.apply(times_t, &unit.operand(images[i - 1]));
        }
        let images = bytes_to_words(unit, images);
        let maps = &mut self.maps[product * self.terms..];
        for i in 0..8 {
            let Some(&place) = places.get(i) else { break };
            let mut drafts = [0; MAX_LANES];
            unit.draft_maps(images[i]).store(&mut drafts);
            for (map, &draft) in maps[place..][..B::LANES].iter_mut().zip(&drafts) {
                *map = unit.finish_map(draft);
            }
        }
    }
}
