//! The cost of solving a random quadratic system, as log₂ of a count of multiplications in its field.
//! A method that does not apply costs infinity.

use alloc::vec::Vec;

use super::series::{first_nonpositive, hilbert, log2_binomial, log2_sum, partial_sums};
use crate::base::attack::log2;

/// The exponent of dense linear algebra.
const OMEGA: f64 = 2.81;

/// m equations in n variables over GF(q).
#[derive(Clone, Copy)]
pub(super) struct Problem {
    pub(super) q: usize,
    pub(super) n: usize,
    pub(super) m: usize,
}

pub(super) fn least(costs: impl IntoIterator<Item = f64>) -> f64 {
    costs.into_iter().fold(f64::INFINITY, f64::min)
}

impl Problem {
    /// The best of all the methods.
    pub(super) fn cost(self) -> f64 {
        let square = self.reduced();
        let methods = [square.search(), square.f5(), square.fxl(), square.pxl()];
        least(methods.into_iter().chain([self.hashimoto(), self.miura()]))
    }

    /// Thomae and Wolf: each further m variables remove an equation, and the rest are fixed.
    fn reduced(self) -> Self {
        let Self { q, n, m } = self;
        let size = if n / m < m { m + 1 - n / m } else { m };
        if n > m { Self { q, n: size, m: size } } else { self }
    }

    fn guesses(self, count: usize) -> f64 {
        count as f64 * log2(self.q)
    }

    /// Fast exhaustive search, which stops halfway on average.
    fn search(self) -> f64 {
        self.guesses(self.n) + libm::log2(log2(self.n.max(2)) / log2(self.q)) - 1.0
    }

    /// Bettale, Faugère and Perret: guess k variables, and compute a Gröbner basis.
    fn f5(self) -> f64 {
        let Self { q, n, m } = self;
        least((0..n).filter_map(|k| {
            let degree = first_nonpositive(hilbert(n - k, m, Some(q)), 2 * m)?;
            Some(self.guesses(k) + log2(m) + OMEGA * log2_binomial(n - k + degree - 1, degree))
        }))
    }

    /// XL after guessing k variables, by Wiedemann's method and by dense elimination.
    fn xl(self, k: usize) -> [f64; 2] {
        let n = self.n - k;
        let series = partial_sums(hilbert(n, self.m, Some(self.q)));
        let columns = first_nonpositive(series, 2 * self.m)
            .map_or(f64::INFINITY, |degree| log2_binomial(n + degree, degree));
        [log2(3) + log2_binomial(n + 2, 2) + 2.0 * columns, log2(self.m) + OMEGA * columns]
            .map(|cost| self.guesses(k) + cost)
    }

    /// XL with the best number of guesses.
    pub(super) fn fxl(self) -> f64 {
        let problem = self.reduced();
        let fewest = usize::from(self.n >= self.m);
        least((fewest..problem.n.max(2)).flat_map(|k| problem.xl(k)))
    }

    /// Furue and Kudo's polynomial XL, which eliminates once before it guesses.
    fn pxl(self) -> f64 {
        let Self { n, m, .. } = self;
        least((1..=n).filter_map(|k| {
            let series = || hilbert(n - k, m, None);
            let degree = first_nonpositive(partial_sums(series()), 2 * m)?;
            let size = libm::log2(series().take(degree + 1).map(|count| count.max(0.0)).sum());
            let columns = log2_binomial(n - k + degree, degree) + log2_binomial(n + degree, degree);
            let guess = log2_sum(2.0 * size + log2_binomial(k + degree, degree), OMEGA * size);
            Some(f64::max(2.0 * log2(k) + size + columns, self.guesses(k) + guess))
        }))
    }

    /// Hashimoto's method for many variables, with a equations linearised and k variables guessed.
    pub(super) fn hashimoto(self) -> f64 {
        let Self { q, n, m } = self;
        let squares: Vec<_> =
            (0..m / 2).map(|a| Self { q, n: a.max(1), m: a.max(1) }.fxl()).collect();
        let choices = (3..m / 2).flat_map(|a| (1..m / 2).map(move |k| (a, k)));
        let fits = |&(a, k): &(usize, usize)| {
            ((a + 1) * (m - k - a + 1)).max(a * (m - k) - (a - 1) * (a - 1) + k) <= n
        };
        least(choices.filter(fits).map(|(a, k)| {
            let [rest, _] = Self { q, n: m - a - k, m: m - a }.xl(0);
            f64::max(log2(m - a - k + 1) + squares[a], self.guesses(k) + squares[a - 1].max(rest))
        }))
    }

    /// Miura, Hashimoto and Takagi: in characteristic two, m(m + 3)/2 variables make it linear algebra.
    fn miura(self) -> f64 {
        let Self { n, m, .. } = self;
        if 2 * n >= m * (m + 3) { log2(m) + OMEGA * log2(n) } else { f64::INFINITY }
    }
}
