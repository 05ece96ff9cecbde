//! Every operation of every integer unit against its definition.

use quadrica_simd::{Backend, IntegerJob, IntegerUnit, Integers, MAX_INTEGER_LANES};

type Lanes = [i16; MAX_INTEGER_LANES];

struct Check(Lanes, Lanes);

impl IntegerJob for Check {
    type Output = ();

    fn run<I: IntegerUnit>(self, unit: I) {
        self.check(unit);
        self.check(unit.narrow());
    }
}

impl Check {
    fn check<I: IntegerUnit>(&self, unit: I) {
        let check = |what: &str, vector: I::Integers, expected: &dyn Fn(usize) -> i64| {
            let mut lanes = [77; MAX_INTEGER_LANES + 1];
            vector.store(&mut lanes);
            let expected = |i| if i < I::LANES { expected(i) as i16 } else { 77 };
            assert_eq!(lanes, std::array::from_fn(expected), "{what}");
        };
        let x = unit.load(&self.0);
        let y = unit.load(&self.1);
        let a = self.0.map(i64::from);
        let b = self.1.map(i64::from);
        check("splat", unit.splat(self.0[0]), &|_| a[0]);
        check("pair", unit.splat_pair(&[self.0[0], self.0[1]]), &|i| a[i % 2]);
        check("plus", x.plus(y), &|i| a[i] + b[i]);
        check("minus", x.minus(y), &|i| a[i] - b[i]);
        check("and", x.and(y), &|i| a[i] & b[i]);
        check("min", x.min_unsigned(y), &|i| (a[i] & 0xffff).min(b[i] & 0xffff));
        check("equals", x.equals(y), &|i| -i64::from(a[i] == b[i]));
        check("low", x.mul_low(y), &|i| a[i] * b[i]);
        check("high", x.mul_high(y), &|i| (a[i] * b[i]) >> 16);
        let half = I::LANES / 2;
        check("unzip", x.unzip(), &|i| if i < half { a[2 * i] } else { a[2 * (i - half) + 1] });
        for (k, zipped) in x.zip(y).into_iter().enumerate() {
            check("zip", zipped, &|i| [a, b][i % 2][k * half + i / 2]);
        }
        let mut bytes = [0; 2 * MAX_INTEGER_LANES];
        x.and(unit.splat(0xfff)).store_twelve_bits(&mut bytes[..2 * I::LANES]);
        for bit in 0..12 * I::LANES {
            assert_eq!(i64::from(bytes[bit / 8] >> (bit % 8) & 1), a[bit / 12] >> (bit % 12) & 1);
        }

        let even = unit.multiply_add(unit.no_sums(), x, y);
        let [low, high] = unit.halves(even, unit.multiply_add(even, x, x));
        let dot = |i: usize, b: &[i64]| a[i & !1] * b[i & !1] + a[i | 1] * b[i | 1];
        let sum = |i: usize| dot(i, &b) + (i % 2) as i64 * dot(i, &a);
        check("low halves", low, &sum);
        check("high halves", high, &|i| sum(i) >> 16);
    }
}

#[test]
fn operations_match_their_definitions() {
    let edges = [0, 1, -1, i16::MAX, i16::MIN].map(|value| [value; MAX_INTEGER_LANES]);
    let mixed = (1..6).map(|k| std::array::from_fn(|i| ((i + 3 * k).pow(3) * 40503) as i16));
    let samples: Vec<Lanes> = edges.into_iter().chain(mixed).collect();
    for backend in [Backend::available(), Backend::stand_ins()].concat() {
        for &a in &samples {
            samples.iter().for_each(|&b| backend.with_integer_unit(Check(a, b)));
        }
    }
}
