//! The central map as a polynomial and as a quadratic system, for those who study it.

use super::{CentralMap, Expansion};
use crate::base::buffer::Aligned;
use crate::base::error::Result;
use crate::gf2::BitMatrix;
use crate::gf2n::polynomial::Polynomial;
use crate::small::tensor::Outline;
use crate::small::{Monomial, QuadraticSystem, SmallField};

impl CentralMap {
    /// F(X, 0).
    pub fn polynomial(&self) -> Polynomial {
        Polynomial::wrap(&self.field, self.powers.clone())
    }

    /// The n bits of F, as polynomials in the n bits of X and then those of w.
    pub fn system(&self) -> Result<QuadraticSystem> {
        let backend = self.field.backend();
        let n = self.field.degree();
        let variables = n + self.vinegar_bits();
        let input = BitMatrix::identity(variables, backend)?;
        let expansion = self.expansion(&input, &BitMatrix::identity(n, backend)?, n)?;
        let width = n.div_ceil(8);
        let triangle = Outline::upper(variables, width);
        let mut entries = Aligned::zeros(triangle.len());
        let mut bands = expansion.bands();
        for band in 0..variables.div_ceil(Expansion::BAND) {
            bands.expand(band, |a, row| row.write_packed(width, &mut entries[triangle.row(a)]));
        }
        let entry = |a: usize, b: usize| &entries[triangle.row(a)][(b - a) * width..][..width];
        let fill = |monomial, to: &mut [u8]| match monomial {
            Monomial::Constant => expansion.constant().write_bytes(to),
            Monomial::Linear(a) => to.copy_from_slice(entry(a, a)),
            Monomial::Quadratic(a, b) => to.copy_from_slice(entry(a, b)),
        };
        QuadraticSystem::from_packed_fn(SmallField::gf2(backend), variables, n, fill)
    }
}
