//! Schoolbook polynomials: coefficients from the constant up, with no zero on top.

use quadrica_algebra::{Field, Polynomial};

use super::{Bits, Model, ONE, Random, ZERO};

pub type Poly = Vec<Bits>;

pub fn trimmed(mut f: Poly) -> Poly {
    while f.pop_if(|top| *top == ZERO).is_some() {}
    f
}

pub fn sum(a: &[Bits], b: &[Bits]) -> Poly {
    let at = |f: &[Bits], e: usize| f.get(e).copied().unwrap_or(ZERO);
    trimmed((0..a.len().max(b.len())).map(|e| at(a, e) + at(b, e)).collect())
}

pub fn polynomial(field: &Field, f: &[Bits]) -> Polynomial {
    Polynomial::from_terms(field, f.iter().map(|c| c.element(field)).enumerate()).unwrap()
}

pub fn coefficients(f: &Polynomial) -> Poly {
    let len = f.degree().map_or(0, |degree| degree + 1);
    (0..len).map(|e| Bits::of(f.field(), &f.coefficient(e))).collect()
}

impl Random {
    /// Exactly `len` coefficients.
    pub fn poly(&mut self, n: usize, len: usize) -> Poly {
        let mut f: Poly = (0..len).map(|_| self.bits(n)).collect();
        if f.last() == Some(&ZERO) {
            f[len - 1] = ONE;
        }
        f
    }
}

impl Model {
    /// a^(2ⁿ − 2).
    pub fn inverse(&self, a: Bits) -> Bits {
        self.conjugates(a).skip(1).fold(ONE, |product, a| self.mul(product, a))
    }

    pub fn value(&self, f: &[Bits], x: Bits) -> Bits {
        f.iter().rfold(ZERO, |value, &c| self.mul(value, x) + c)
    }

    pub fn product(&self, a: &[Bits], b: &[Bits]) -> Poly {
        let mut product = vec![ZERO; a.len() + b.len()];
        for i in 0..a.len() {
            for j in 0..b.len() {
                product[i + j] = product[i + j] + self.mul(a[i], b[j]);
            }
        }
        trimmed(product)
    }

    pub fn div_rem(&self, a: &[Bits], b: &[Bits]) -> (Poly, Poly) {
        let degree = b.len() - 1;
        let mut remainder = a.to_vec();
        let inverse = if b[degree] == ONE { ONE } else { self.inverse(b[degree]) };
        let mut quotient = vec![ZERO; a.len().saturating_sub(degree)];
        for k in (0..quotient.len()).rev() {
            quotient[k] = self.mul(remainder[k + degree], inverse);
            for j in 0..=degree {
                remainder[k + j] = remainder[k + j] + self.mul(quotient[k], b[j]);
            }
        }
        (quotient, trimmed(remainder))
    }

    pub fn gcd(&self, u: &[Bits], v: &[Bits]) -> Poly {
        match (u, v) {
            ([], []) => Vec::new(),
            ([.., top], []) => self.product(u, &[self.inverse(*top)]),
            _ => self.gcd(v, &self.div_rem(u, v).1),
        }
    }

    pub fn product_mod(&self, a: &[Bits], b: &[Bits], f: &[Bits]) -> Poly {
        self.div_rem(&self.product(a, b), f).1
    }
}
