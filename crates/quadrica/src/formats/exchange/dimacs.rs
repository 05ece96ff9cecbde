//! DIMACS with CryptoMiniSat's XOR clauses: a variable for each product, and a clause for each equation.

use alloc::vec::Vec;
use core::fmt::{self, Formatter};

use quadrica_algebra::small::Monomial;

use super::bits::{Bits, distinct_pairs, pairs};
use super::system::position;

/// The variables that stand for products. They follow the system's own.
struct Products {
    /// By a monomial's position in a row, the first of its k² variables, or 0 if no row has it.
    first: Vec<usize>,
    count: usize,
}

impl Products {
    fn new(bits: &Bits<'_>) -> Self {
        let n = bits.system.variables();
        let mut first = vec![0; position(n, Monomial::Linear(0))];
        let mut count = 0;
        for (i, j) in distinct_pairs(n) {
            let at = position(n, Monomial::Quadratic(i, j));
            if bits.system.rows().any(|row| row[at] != 0) {
                first[at] = 1 + bits.variables() + count;
                count += bits.degree * bits.degree;
            }
        }
        Self { first, count }
    }

    /// The variable for the product of the bits u < v.
    fn variable(&self, bits: &Bits<'_>, u: usize, v: usize) -> Option<usize> {
        let n = bits.system.variables();
        let k = bits.degree;
        let first = self.first[position(n, Monomial::Quadratic(u / k, v / k))];
        (first != 0).then_some(first + u % k * k + v % k)
    }
}

pub(super) fn write(bits: &Bits<'_>, f: &mut Formatter<'_>) -> fmt::Result {
    let products = Products::new(bits);
    let k = bits.degree;
    let clauses = bits.equations().map(|mut monomials| match monomials.next() {
        None => 0,
        Some(Monomial::Constant) => 2,
        Some(_) => 1,
    });
    let clauses = 3 * products.count + clauses.sum::<usize>();
    writeln!(f, "p cnf {} {clauses}", bits.variables() + products.count)?;

    for (i, j) in distinct_pairs(bits.system.variables()) {
        for (u, v) in pairs(k).map(|(a, b)| (i * k + a, j * k + b)) {
            if let Some(t) = products.variable(bits, u, v) {
                writeln!(f, "{0} -{t} 0\n{1} -{t} 0\n-{0} -{1} {t} 0", u + 1, v + 1)?;
            }
        }
    }
    for monomials in bits.equations() {
        let mut variables = Vec::new();
        let mut has_one = false;
        for monomial in monomials {
            match monomial {
                Monomial::Quadratic(u, v) => variables.extend(products.variable(bits, u, v)),
                Monomial::Linear(u) => variables.push(u + 1),
                Monomial::Constant => has_one = true,
            }
        }
        if variables.is_empty() {
            f.write_str(if has_one { "1 0\n-1 0\n" } else { "" })?;
        } else {
            // The clause says that the sum is 1, so a sum of 0 takes a negated literal.
            f.write_str(if has_one { "x" } else { "x-" })?;
            variables.iter().try_for_each(|variable| write!(f, "{variable} "))?;
            f.write_str("0\n")?;
        }
    }
    Ok(())
}
