//! A modulus on the first line, and the text of a polynomial after it.

use quadrica::algebra::{Field, Polynomial};

use crate::{Target, assert_fit_to_show};

/// Polynomials up to this degree are also written back and solved.
const SMALL: usize = 40;

pub(crate) struct Polynomials;

impl Target for Polynomials {
    fn seeds(&self) -> Vec<Vec<u8>> {
        let seeds = [
            "8,4,3,1,0\n2 0x1\n1 0xd4\n0 0xc1\n",
            "174\n\u{feff}# a title\r\n17 0X1F # a term\r\n\r\n0\t0x0123456789abcdef01\r",
            "1\n1000 0x1\n3 0x1\n1000 0x1",
        ];
        seeds.map(Vec::from).into()
    }

    fn check(&self, input: &[u8]) {
        let line_len = input.iter().position(|&byte| byte == b'\n').unwrap_or(input.len());
        let (modulus, text) = input.split_at(line_len);
        let field = match String::from_utf8_lossy(modulus).parse::<Field>() {
            Ok(field) => field,
            Err(error) => return assert_fit_to_show(error),
        };
        let f = match Polynomial::read(&field, text) {
            Ok(f) => f,
            Err(error) => return assert_fit_to_show(error),
        };
        let Some(degree @ ..=SMALL) = f.degree() else { return };
        let tidy: String = (0..=degree).map(|e| format!("{e} {:#x}\n", f.coefficient(e))).collect();
        for same in [tidy.as_bytes(), &text.to_ascii_uppercase()] {
            assert_eq!(Polynomial::read(&field, same).unwrap(), f);
        }
        let roots = f.roots_vartime().unwrap();
        assert!(roots.len() <= degree);
        assert!(roots.iter().all(|root| f.evaluate(root).unwrap().is_zero()));
    }
}
