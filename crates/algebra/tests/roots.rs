//! Root finding against exhaustive search, and on polynomials whose roots are planted.

mod model;

use model::poly::polynomial;
use model::{Bits, Model, ONE, Random, ZERO, backends};
use quadrica_algebra::{Backend, Field, Polynomial};

fn roots(f: &Polynomial) -> Vec<Bits> {
    f.roots_vartime().unwrap().iter().map(|root| Bits::of(f.field(), root)).collect()
}

/// Checks that `rootless` · Π (X + root) has just those roots.
#[track_caller]
fn assert_planted(rootless: &Polynomial, planted: &[Bits]) {
    let field = rootless.field();
    let times = |f: Polynomial, &root| f.mul(&polynomial(field, &[root, ONE])).unwrap();
    let f = planted.iter().fold(rootless.clone(), times);
    let mut expected = planted.to_vec();
    expected.sort_by(|a, b| a.0.iter().rev().cmp(b.0.iter().rev()));
    expected.dedup();
    assert_eq!(roots(&f), expected, "degree {:?}, {field:?} on {}", f.degree(), field.backend());
}

/// A product of `count` irreducible quadratics: X² + bX + b²c has no root if c has trace one.
fn rootless(field: &Field, random: &mut Random, count: usize) -> Polynomial {
    let model = Model::new(field.modulus());
    let c = std::iter::repeat_with(|| random.bits(model.n)).find(|&c| model.trace(c)).unwrap();
    (0..count).fold(polynomial(field, &[c]), |f, _| {
        let b = random.poly(model.n, 1)[0];
        f.mul(&polynomial(field, &[model.mul(model.mul(b, b), c), b, ONE])).unwrap()
    })
}

#[test]
fn roots_match_exhaustive_search() {
    for n in 1..=9 {
        let field = Field::of_degree(n).unwrap();
        let model = Model::new(field.modulus());
        let mut random = Random::new(n);
        for len in (1..60).chain([100, 257, 480, 1100]) {
            let mut f = random.poly(n, len);
            // Sparse polynomials have repeated factors far more often.
            let keep_one_in = 1 + random.below(4).pow(2);
            f[..len - 1]
                .iter_mut()
                .filter(|_| random.below(keep_one_in) > 0)
                .for_each(|c| *c = ZERO);
            let expected: Vec<_> =
                model.elements().filter(|&x| model.value(&f, x) == ZERO).collect();
            assert_eq!(roots(&polynomial(&field, &f)), expected, "n = {n}, {len} coefficients");
        }
    }
}

#[test]
fn every_element_is_a_root_of_the_field_equation() {
    for n in 1..=10 {
        let field = Field::of_degree(n).unwrap();
        let f = Polynomial::from_terms(&field, [(1 << n, field.one()), (1, field.one())]).unwrap();
        let expected: Vec<_> = Model::new(field.modulus()).elements().collect();
        assert_eq!(roots(&f), expected);
        assert_eq!(roots(&f.mul(&f).unwrap()), expected);
    }
}

#[test]
fn planted_roots_are_found() {
    let sizes = [2, 8, 63, 64, 65, 127, 128, 163, 174, 409, 571].map(|n| (n, Backend::best()));
    for (n, backend) in sizes.into_iter().chain(backends().into_iter().map(|b| (66, b))) {
        let field = Field::with_backend(&Field::default_modulus(n).unwrap(), backend).unwrap();
        let model = Model::new(field.modulus());
        let mut random = Random::new(n);
        let some: Vec<_> = (0..40).map(|_| random.bits(n)).collect();
        let [a, b, c] = [some[0], some[1], some[2]];
        // Every x² + x has trace zero.
        let equal_traces: Vec<_> = some[..20].iter().map(|&x| model.mul(x, x) + x).collect();
        let repeated = [vec![a; 16], vec![b; 7], vec![c; 2], vec![ZERO; 3]].concat();

        let [constant, few, many] = [0, 2, 20].map(|count| rootless(&field, &mut random, count));
        let cubed = many.mul(&many).unwrap().mul(&many).unwrap();
        for planted in [&[][..], &[ZERO], &[a, a], &[ZERO, ONE, a], &repeated] {
            [&constant, &few, &many].into_iter().for_each(|f| assert_planted(f, planted));
        }
        assert_planted(&cubed, &[a, b, b]);
        assert_planted(&constant, &equal_traces);
        assert_planted(&constant, &some);
    }
}

#[test]
fn long_polynomials_split() {
    let field = Field::of_degree(33).unwrap();
    let mut random = Random::new(0);
    let planted: Vec<_> = (0..900).map(|_| random.bits(33)).collect();
    assert_planted(&rootless(&field, &mut random, 0), &planted);
    assert_planted(&rootless(&field, &mut random, 2100), &planted[..5]);
}

/// The count comes from gcd(f, X^(2ⁿ) + X), which shares no step with the sparse route.
#[test]
fn hfe_polynomials_have_the_roots_of_their_rational_part() {
    let field = Field::new(&[174, 13, 0]).unwrap();
    let model = Model::new(field.modulus());
    let mut random = Random::new(1);
    for degree in [17_usize, 33, 129, 130, 192, 513] {
        let exponents = (1..=degree).filter(|e| e.count_ones() <= 2);
        let mut terms: Vec<_> = exponents.map(|e| (e, random.bits(174))).collect();
        let planted = random.bits(174);
        terms.push((0, model.evaluate(&terms, planted)));
        let elements = terms.iter().map(|(e, c)| (*e, c.element(&field)));
        let f = Polynomial::from_terms(&field, elements).unwrap();

        let found = roots(&f);
        assert!(found.contains(&planted));
        assert!(found.iter().all(|&root| model.evaluate(&terms, root) == ZERO));
        let vanishing = f.frobenius().unwrap().add(&polynomial(&field, &[ZERO, ONE])).unwrap();
        assert_eq!(Some(found.len()), f.gcd(&vanishing).unwrap().degree());
    }
}
