//! Polynomial arithmetic against the schoolbook model, on both sides of every crossover.

mod model;

use model::poly::{Poly, coefficients, polynomial, sum};
use model::{Bits, Model, ONE, Random, ZERO, backends};
use quadrica_algebra::{Array, Backend, Error, Field, Polynomial};

/// A field, its model and a seeded generator.
struct Setting {
    field: Field,
    model: Model,
    random: Random,
}

impl Setting {
    fn new(n: usize, backend: Backend) -> Self {
        let modulus = Field::default_modulus(n).unwrap();
        let field = Field::with_backend(&modulus, backend).unwrap();
        Self { field, model: Model::new(&modulus), random: Random::new(n) }
    }

    /// One random polynomial, for the model and for the crate.
    fn draw(&mut self, len: usize) -> (Poly, Polynomial) {
        let f = self.random.poly(self.model.n, len);
        (f.clone(), polynomial(&self.field, &f))
    }

    /// Checks a·b + c = d at a random point, where the model's own product would be too slow.
    #[track_caller]
    fn assert_identity(&mut self, polynomials: [&Polynomial; 4]) {
        let x = self.random.bits(self.model.n);
        let [a, b, c, d] = polynomials.map(|f| self.model.value(&coefficients(f), x));
        let degrees = polynomials.map(Polynomial::degree);
        assert_eq!(self.model.mul(a, b) + c, d, "{degrees:?} on {}", self.field.backend());
    }
}

/// Tiny fields make remainders drop by several degrees at once; the others differ in limbs.
fn small_cases(mut check: impl FnMut(&mut Setting, [usize; 3])) {
    for backend in backends() {
        for (n, cases, longest) in [(1, 40, 40), (2, 40, 40), (5, 20, 40), (65, 4, 12), (200, 2, 5)]
        {
            let mut setting = Setting::new(n, backend);
            for lengths in [[0, 0, 1], [0, 2, 2], [1, 0, 3], [3, 1, 1]] {
                check(&mut setting, lengths);
            }
            for _ in 0..cases {
                let lengths = [0, 0, 1].map(|least| least + setting.random.below(longest));
                check(&mut setting, lengths);
            }
        }
    }
}

#[test]
fn ring_operations_match_the_model() {
    small_cases(|setting, lengths| {
        let [(a, pa), (b, pb), (f, pf)] = lengths.map(|len| setting.draw(len));
        let Setting { field, model, random } = setting;
        assert_eq!(coefficients(&pa.add(&pb).unwrap()), sum(&a, &b));
        assert_eq!(coefficients(&pa.mul(&pb).unwrap()), model.product(&a, &b));
        let (quotient, remainder) = pa.div_rem(&pf).unwrap();
        assert_eq!((coefficients(&quotient), coefficients(&remainder)), model.div_rem(&a, &f));
        let x = random.bits(model.n);
        assert_eq!(Bits::of(field, &pa.evaluate(&x.element(field)).unwrap()), model.value(&a, x));
    });
}

#[test]
fn gcds_match_the_model() {
    small_cases(|setting, [u_len, v_len, common_len]| {
        let (common, _) = setting.draw(common_len.div_ceil(3));
        let [u, v] = [u_len, v_len].map(|len| setting.draw(len).0);
        let [u, v] = [u, v].map(|f| setting.model.product(&f, &common));
        let gcd = polynomial(&setting.field, &u).gcd(&polynomial(&setting.field, &v));
        assert_eq!(coefficients(&gcd.unwrap()), setting.model.gcd(&u, &v));
    });
}

#[test]
fn half_gcds_match_the_model() {
    let check = |setting: &mut Setting, [u_len, v_len, _]: [usize; 3]| {
        let [(u, pu), (v, pv)] = [u_len, v_len].map(|len| setting.draw(len));
        let model = &setting.model;
        let degree = u_len.max(v_len).saturating_sub(1);
        // Each remainder, with its cofactors.
        let mut upper = [u, vec![ONE], vec![]];
        let mut lower = [v, vec![], vec![ONE]];
        while !lower[0].is_empty() && 2 * (lower[0].len() - 1) >= degree {
            let (quotient, _) = model.div_rem(&upper[0], &lower[0]);
            let next = [0, 1, 2].map(|i| sum(&upper[i], &model.product(&quotient, &lower[i])));
            upper = std::mem::replace(&mut lower, next);
        }
        let matrix = pu.half_gcd(&pv).unwrap().map(|row| row.each_ref().map(coefficients));
        assert_eq!(matrix, [&upper[1..], &lower[1..]], "{u_len}, {v_len} in {:?}", setting.field);
    };
    small_cases(check);
    for n in [1, 2, 8] {
        let mut setting = Setting::new(n, Backend::best());
        for lengths in [[301, 300, 0], [400, 400, 0], [280, 350, 0], [520, 330, 0]] {
            check(&mut setting, lengths);
        }
    }
}

#[test]
fn compositions_match_the_model() {
    small_cases(|setting, lengths| {
        let [(h, ph), (g, pg), (f, pf)] = lengths.map(|len| setting.draw(len));
        let model = &setting.model;
        let horner = |value: Poly, &c| model.div_rem(&sum(&model.product(&value, &g), &[c]), &f).1;
        let expected = h.iter().rfold(Vec::new(), horner);
        assert_eq!(coefficients(&ph.compose_mod(&pg, &pf).unwrap()), expected);
    });
}

#[test]
fn frobenius_maps_match_the_model() {
    let tiny =
        [1, 2, 3, 7].into_iter().flat_map(|n| [1, 2, 3, 4, 9, 34, 150, 300].map(|len| (n, len)));
    for (n, len) in tiny.chain([(31, 18), (65, 6), (174, 4)]) {
        let mut setting = Setting::new(n, Backend::best());
        let (f, pf) = setting.draw(len);
        let square = |power: Poly, _| setting.model.product_mod(&power, &power, &f);
        assert_eq!(coefficients(&pf.frobenius().unwrap()), (0..n).fold(vec![ZERO, ONE], square));
    }
}

#[test]
fn frobenius_maps_of_sparse_polynomials_match_the_model() {
    for backend in backends() {
        for degree in [64, 65, 128, 130] {
            let mut setting = Setting::new(9, backend);
            let (mut f, _) = setting.draw(degree + 1);
            (0..degree).filter(|e| e.count_ones() > 2).for_each(|e| f[e] = ZERO);
            let square = |power: Poly, _| setting.model.product_mod(&power, &power, &f);
            let image = polynomial(&setting.field, &f).frobenius_vartime().unwrap();
            assert_eq!(coefficients(&image), (0..9).fold(vec![ZERO, ONE], square));
        }
    }
}

/// Over GF(2), X^(2⁸) + X is the product of the irreducible polynomials whose degree divides 8. Gauss's
/// formula counts them.
#[test]
fn factors_are_as_many_as_gauss_counts() {
    for backend in backends() {
        let Setting { field, .. } = Setting::new(1, backend);
        let f = Polynomial::from_terms(&field, [(256, field.one()), (1, field.one())]).unwrap();
        let factors = f.pow(&[3]).unwrap().factor_vartime().unwrap();
        let count = |d| factors.iter().filter(|(g, k)| (g.degree(), *k) == (Some(d), 3)).count();
        assert_eq!(([1, 2, 4, 8].map(count), factors.len()), ([2, 1, 3, 30], 36));
        let product = factors.iter().try_fold(f.pow(&[]).unwrap(), |all, (g, _)| all.mul(g));
        assert_eq!(product, Ok(f));
    }
}

#[test]
fn values_at_many_points_match_the_model_and_interpolate_back() {
    for backend in backends() {
        let mut setting = Setting::new(40, backend);
        let (f, pf) = setting.draw(300);
        let (xs, _) = setting.draw(300);
        let field = &setting.field;
        let points: Vec<_> = xs.iter().map(|x| x.element(field)).collect();
        let points = Array::new(field, &points).unwrap();
        let values = pf.evaluate_many(&points).unwrap();
        for i in [0, 149, 150, 299] {
            assert_eq!(values.get(i), Some(setting.model.value(&f, xs[i]).element(field)));
        }
        assert_eq!(Polynomial::interpolate(&points, &values), Ok(pf));
    }
}

#[test]
fn long_products_and_quotients_hold_at_a_random_point() {
    let lengths = [(31, 33), (64, 65), (97, 700), (129, 129), (255, 257), (512, 513), (400, 1900)];
    let mut cases: Vec<_> = backends().into_iter().map(|backend| (64, backend)).collect();
    cases.extend([174, 571].map(|n| (n, Backend::best())));
    for (n, backend) in cases {
        let mut setting = Setting::new(n, backend);
        for (a_len, b_len) in lengths {
            let [a, b, c] = [a_len, b_len, b_len - 1].map(|len| setting.draw(len).1);
            let d = a.mul(&b).unwrap().add(&c).unwrap();
            setting.assert_identity([&a, &b, &c, &d]);
            assert!(d.div_rem(&b).unwrap() == (a.clone(), c));
            let (quotient, remainder) = d.div_rem(&a).unwrap();
            assert!(remainder.degree() < a.degree());
            setting.assert_identity([&quotient, &a, &remainder, &d]);
        }
    }
}

/// The FFT runs out of points in these, or has none to speak of.
#[test]
fn long_products_in_tiny_fields_match_the_model() {
    for n in [1, 3, 4, 5] {
        let mut setting = Setting::new(n, Backend::best());
        let [(a, pa), (b, pb)] = [700, 1100].map(|len| setting.draw(len));
        assert!(coefficients(&pa.mul(&pb).unwrap()) == setting.model.product(&a, &b), "n = {n}");
    }
}

#[test]
fn long_gcds_find_a_planted_factor() {
    for n in [1, 8, 64] {
        let mut setting = Setting::new(n, Backend::best());
        let [a, b, one] = [2500, 2000, 1].map(|len| setting.draw(len).1);
        let (mut common, _) = setting.draw(700);
        common.push(ONE);
        let common = polynomial(&setting.field, &common);
        // a and a·b + a constant are coprime.
        let [u, v] = [a.mul(&b).unwrap().add(&one).unwrap(), a].map(|f| f.mul(&common).unwrap());
        assert!(u.gcd(&v).unwrap() == common, "n = {n}");
        // So are any two neighbours in a continued fraction, which takes many steps to undo.
        let mut u = common.clone();
        let mut v = polynomial(&setting.field, &[]);
        while u.degree() < Some(5000) {
            let len = 2 + setting.random.below(12);
            (u, v) = (setting.draw(len).1.mul(&u).unwrap().add(&v).unwrap(), u);
        }
        assert!(v.gcd(&u).unwrap() == common, "n = {n}");
    }
}

/// The model is too slow to go around every limb and vector, so here the back ends check each other.
#[test]
fn back_ends_agree_around_every_limb_and_vector() {
    let degrees = (1..=9).flat_map(|limbs| [64 * limbs - 63, 64 * limbs - 1, 64 * limbs]);
    for n in degrees {
        let results = |backend| {
            let mut setting = Setting::new(n, backend);
            let mut results = Vec::new();
            for len in [1, 2, 3, 4, 5, 7, 8, 9, 15, 16, 17] {
                let [a, b, c] = [len, len + 1, 2 * len].map(|len| setting.draw(len).1);
                let product = a.mul(&b).unwrap();
                let (quotient, remainder) = c.div_rem(&b).unwrap();
                assert!(quotient.mul(&b).unwrap().add(&remainder).unwrap() == c);
                let common = product.gcd(&a.mul(&c).unwrap()).unwrap();
                assert_eq!(common.div_rem(&a).unwrap().1.degree(), None);
                results.extend([product, quotient, remainder, common]);
            }
            results.push(setting.draw(10).1.frobenius().unwrap());
            results
        };
        let expected = results(Backend::by_name("portable").unwrap());
        for backend in backends() {
            assert!(results(backend) == expected, "n = {n} on {backend}");
        }
    }
}

#[test]
fn bad_operands_are_refused() {
    let field = Field::new(&[7, 1, 0]).unwrap();
    let other = Field::new(&[7, 3, 0]).unwrap();
    let zero = polynomial(&field, &[]);
    let one = polynomial(&field, &[ONE]);
    assert_eq!(one.div_rem(&zero), Err(Error::DivisionByZero));
    assert_eq!(one.compose_mod(&one, &zero), Err(Error::DivisionByZero));
    assert_eq!(zero.frobenius(), Err(Error::DivisionByZero));
    assert_eq!(zero.roots_vartime(), Err(Error::ZeroPolynomial));

    let foreign = polynomial(&other, &[ONE]);
    for operation in [Polynomial::add, Polynomial::mul, Polynomial::gcd] {
        assert_eq!(operation(&one, &foreign), Err(Error::MixedFields));
    }
    assert_eq!(one.evaluate(&other.one()), Err(Error::MixedFields));
    assert_eq!(Polynomial::new(&field, &[other.one()]), Err(Error::MixedFields));

    let power = |exponent| Polynomial::from_terms(&field, [(exponent, field.one())]);
    assert_eq!(power(Polynomial::MAX_DEGREE + 1), Err(Error::PolynomialDegree));
    let largest = power(Polynomial::MAX_DEGREE).unwrap();
    assert_eq!(largest.mul(&power(1).unwrap()), Err(Error::PolynomialDegree));
}
