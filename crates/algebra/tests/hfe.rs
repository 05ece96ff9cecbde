//! The central map: its roots against search and construction, its expansion against evaluation.

mod model;

use std::cell::Cell;
use std::collections::HashMap;

use model::{Bits, Model, ONE, Random, ZERO, backends, bools, matrix, pack, times, vector};
use quadrica_algebra::gf2::{BitVector, PackedSystem, monomial_count};
use quadrica_algebra::hfe::{CentralMap, Expansion, Monomial};
use quadrica_algebra::{Backend, Error, Field};

type Terms = Vec<(usize, Bits)>;

fn random_terms(degree: usize, n: usize, random: &mut Random) -> Terms {
    let exponents = (0..degree).filter(|e| e.count_ones() <= 2);
    exponents.map(|e| (e, random.bits(n))).chain([(degree, ONE)]).collect()
}

fn sorted(mut roots: Vec<Bits>) -> Vec<Bits> {
    roots.sort_by_key(|root| root.0);
    roots
}

/// A monic polynomial, whose last term is the leading one.
fn central_map(modulus: &[usize], terms: &Terms, backend: Backend) -> (Field, CentralMap) {
    let field = Field::with_backend(modulus, backend).unwrap();
    let coefficient = |monomial| {
        let term = terms.iter().find(|(e, _)| monomial == Monomial::Power(*e));
        term.map(|(_, c)| c.element(&field))
    };
    let f = CentralMap::from_fn(&field, terms.last().unwrap().0, 0, coefficient).unwrap();
    (field, f)
}

fn roots(modulus: &[usize], terms: &Terms, blind: Bits, backend: Backend) -> Vec<Bits> {
    let (field, f) = central_map(modulus, terms, backend);
    let roots = f.preimages(&field.zero(), &BitVector::zeros(0), &blind.element(&field)).unwrap();
    sorted(roots.iter().map(|root| Bits::of(&field, root)).collect())
}

/// In fields this small, repeated factors and irregular remainders are the rule.
#[test]
fn roots_in_small_fields_match_a_search() {
    for n in [1, 2, 3, 4, 7, 8] {
        let modulus = Field::default_modulus(n).unwrap();
        let model = Model::new(&modulus);
        let mut random = Random::new(n);
        for degree in [3, 4, 5, 6, 9, 17, 18, 24, 32, 33, 34, 40, 48, 64, 65, 96, 129, 130, 160] {
            for trial in 0..6 {
                let mut terms = random_terms(degree, n, &mut random);
                terms.retain(|&(e, _)| e == degree || trial < 3 || random.below(3) == 0);
                let found = model.elements().filter(|&x| model.evaluate(&terms, x) == ZERO);
                let expected = sorted(found.collect());
                let blind = random.bits(n);
                for backend in backends() {
                    assert_eq!(roots(&modulus, &terms, blind, backend), expected, "{n} {terms:?}");
                }
            }
        }
    }
}

/// Every number of limbs, by both routes: a planted root is found, and nothing false is.
#[test]
fn planted_roots_are_found() {
    let mut moduli = [33, 64, 127, 174, 256, 265, 384, 409, 512, 576]
        .map(|n| Field::default_modulus(n).unwrap())
        .to_vec();
    moduli.extend([vec![402, 171, 0], vec![174, 161, 0], (0..=268).rev().collect()]);
    for modulus in moduli {
        let model = Model::new(&modulus);
        let mut random = Random::new(modulus[0]);
        for degree in [17, 34, 65] {
            let mut terms = random_terms(degree, model.n, &mut random);
            let root = random.bits(model.n);
            terms[0].1 = terms[0].1 + model.evaluate(&terms, root);
            let expected = roots(&modulus, &terms, ZERO, Backend::best());
            assert!(expected.contains(&root));
            assert!(expected.iter().all(|&x| model.evaluate(&terms, x) == ZERO));
            for backend in backends() {
                assert_eq!(roots(&modulus, &terms, random.bits(model.n), backend), expected);
            }
        }
    }
}

/// The moduli of the residues change every 16 bits, and a half of A fills one to five vectors.
#[test]
fn planted_roots_are_found_around_the_sizes_of_residues() {
    let sums = [(129, 66), (144, 129), (145, 130), (161, 257), (176, 260), (177, 513), (178, 520)];
    for (n, degree) in sums.into_iter().chain([(130, 128), (131, 256), (132, 512)]) {
        let modulus = Field::default_modulus(n).unwrap();
        let model = Model::new(&modulus);
        let mut random = Random::new(n);
        let mut terms = random_terms(degree, n, &mut random);
        let root = random.bits(n);
        terms[0].1 = terms[0].1 + model.evaluate(&terms, root);
        for backend in backends() {
            let found = roots(&modulus, &terms, random.bits(n), backend);
            assert!(found.contains(&root), "{n} {degree} {backend}");
            assert!(found.iter().all(|&x| model.evaluate(&terms, x) == ZERO));
        }
    }
}

/// A block ends early if the gcd is long, or if a remainder skips a degree.
#[test]
fn roots_are_found_where_a_block_of_the_gcd_fails() {
    let modulus = Field::default_modulus(133).unwrap();
    let model = Model::new(&modulus);
    let mut random = Random::new(133);
    // As 7 divides 133, X¹²⁸ + X has 128 roots in the field, and each of its translates has too.
    let root = random.bits(133);
    let shift = random.bits(133);
    let mut affine = vec![(1, ONE), (128, ONE)];
    affine.insert(0, (0, model.evaluate(&affine, shift)));
    let terms = multiply(&model, &affine, &vec![(0, root), (1, ONE)]);
    for backend in backends() {
        let found = roots(&modulus, &terms, random.bits(133), backend);
        assert_eq!(found.len(), 129, "{backend}");
        assert!(found.windows(2).all(|pair| pair[0] != pair[1]));
        assert!(found.iter().all(|&x| model.evaluate(&terms, x) == ZERO));
    }
    // With coefficients in GF(2), about every second remainder does.
    for _ in 0..4 {
        let mut terms = random_terms(257, 1, &mut random);
        terms[0].1 = terms[0].1 + model.evaluate(&terms, ONE);
        for backend in backends() {
            let found = roots(&modulus, &terms, random.bits(133), backend);
            assert!(found.contains(&ONE), "{terms:?} {backend}");
            assert!(found.iter().all(|&x| model.evaluate(&terms, x) == ZERO));
        }
    }
}

/// What the oblivious path gives for each rank below the number of roots that it counts.
fn oblivious_roots(
    modulus: &[usize],
    terms: &Terms,
    blind: Bits,
    most: usize,
    backend: Backend,
) -> Vec<Bits> {
    let (field, f) = central_map(modulus, terms, backend);
    let blind = blind.element(&field);
    let w = BitVector::zeros(0);
    let count = Cell::new(1);
    let root = |rank| {
        let note = |counted| (count.set(counted), rank).1;
        f.preimage_oblivious(&field.zero(), &w, &blind, most, &note).unwrap()
    };
    let roots = (0..).take_while(|&rank| rank < count.get()).map_while(root);
    sorted(roots.map(|root| Bits::of(&field, &root)).collect())
}

#[test]
fn the_oblivious_path_finds_all_roots_or_none() {
    let modulus = [10, 3, 0];
    let mut found = [0; 9];
    let model = Model::new(&modulus);
    let mut random = Random::new(7);
    for degree in [3, 6, 17, 48] {
        for _ in 0..40 {
            let terms = random_terms(degree, 10, &mut random);
            let blind = random.bits(10);
            let all =
                sorted(model.elements().filter(|&x| model.evaluate(&terms, x) == ZERO).collect());
            for most in [1, 2, 8] {
                let expected =
                    if all.len() <= most && !all.contains(&ZERO) { &all[..] } else { &[] };
                let roots = oblivious_roots(&modulus, &terms, blind, most, Backend::best());
                assert_eq!(roots, expected, "{most} {terms:?}");
                found[roots.len()] += 1;
            }
        }
    }
    assert!(found[..4].iter().all(|&count| count > 0), "{found:?}");
}

#[test]
fn the_oblivious_path_takes_eight_roots_and_no_more() {
    let modulus = [177, 8, 0];
    let model = Model::new(&modulus);
    let mut random = Random::new(8);
    let basis = [(); 3].map(|()| random.bits(177));
    let (mut linear, span) = subspace_polynomial(&model, &basis);
    let shift = random.bits(177);
    let other = random.bits(177);
    linear.insert(0, (0, model.evaluate(&linear, shift)));
    let eight = sorted(span.iter().map(|&x| x + shift).collect());
    let no_root = std::iter::repeat_with(|| random.bits(177)).find(|&c| model.trace(c)).unwrap();
    for backend in backends() {
        let with = |factor: Terms| {
            oblivious_roots(&modulus, &multiply(&model, &linear, &factor), other, 8, backend)
        };
        assert_eq!(with(vec![(0, no_root), (1, ONE), (2, ONE)]), eight);
        assert_eq!(with(vec![(0, other), (1, ONE)]), []);
    }
}

#[test]
fn a_map_with_no_odd_term_has_the_roots_of_a_search() {
    let modulus = [10, 3, 0];
    let model = Model::new(&modulus);
    let mut random = Random::new(10);
    for degree in [4, 6, 34, 128, 130].repeat(6) {
        let mut terms = random_terms(degree, 10, &mut random);
        terms.retain(|(e, _)| e % 2 == 0);
        let all = sorted(model.elements().filter(|&x| model.evaluate(&terms, x) == ZERO).collect());
        let blind = random.bits(10);
        assert_eq!(roots(&modulus, &terms, blind, Backend::best()), all, "{terms:?}");
        assert_eq!(oblivious_roots(&modulus, &terms, blind, 8, Backend::best()), all, "{terms:?}");
    }
}

/// On the routes of Cartier, the gcd keeps a double root twice.
#[test]
fn the_oblivious_path_gives_only_roots_where_factors_repeat() {
    let modulus = [4, 1, 0];
    let model = Model::new(&modulus);
    let mut random = Random::new(9);
    let mut results = 0;
    for degree in [17, 48, 66] {
        for _ in 0..100 {
            let terms = random_terms(degree, 4, &mut random);
            let blind = random.bits(4);
            let roots = oblivious_roots(&modulus, &terms, blind, 8, Backend::best());
            assert!(roots.iter().all(|&x| model.evaluate(&terms, x) == ZERO), "{terms:?}");
            assert!(roots.windows(2).all(|pair| pair[0] != pair[1]), "{terms:?}");
            results += roots.len();
        }
    }
    assert!(results > 100);
}

/// Π (X + u) over the span of `basis`, whose exponents are all powers of two, and that span.
fn subspace_polynomial(model: &Model, basis: &[Bits]) -> (Terms, Vec<Bits>) {
    basis.iter().fold((vec![(1, ONE)], vec![ZERO]), |(terms, span), &u| {
        let factor = [terms.clone(), vec![(0, model.evaluate(&terms, u))]].concat();
        let shifted = span.iter().map(|&x| x + u).collect();
        (multiply(model, &terms, &factor), [span, shifted].concat())
    })
}

fn multiply(model: &Model, a: &Terms, b: &Terms) -> Terms {
    let mut product = HashMap::<usize, Bits>::new();
    for ((i, x), (j, y)) in a.iter().flat_map(|a| b.iter().map(move |b| (a, b))) {
        let sum = product.entry(i + j).or_default();
        *sum = *sum + model.mul(*x, *y);
    }
    let mut terms: Terms = product.into_iter().filter(|&(_, c)| c != ZERO).collect();
    terms.sort_by_key(|&(e, _)| e);
    terms
}

/// A product of two affine polynomials has the HFE shape, and roots that are known in advance.
#[test]
fn repeated_factors_and_irregular_remainders_in_large_fields() {
    for modulus in [[174, 13, 0], [177, 8, 0]] {
        let model = Model::new(&modulus);
        let mut random = Random::new(5);
        for dimension in [2, 4, 5, 7] {
            let basis: Vec<_> = (0..dimension).map(|_| random.bits(model.n)).collect();
            let (linear, span) = subspace_polynomial(&model, &basis);
            let outside = random.bits(model.n);
            let square = |x| model.mul(x, x);
            let irreducible =
                std::iter::repeat_with(|| random.bits(model.n)).find(|&c| model.trace(c));
            let irreducible = vec![(0, irreducible.unwrap()), (1, ONE), (2, ONE)];
            let repeated_irreducible = multiply(&model, &irreducible, &irreducible);
            let cases = [
                // It splits completely, so the first remainder is zero.
                (vec![(0, outside), (1, ONE)], vec![outside]),
                // One double root, which is zero or is not.
                (vec![(1, ONE)], vec![]),
                (vec![(0, basis[0]), (1, ONE)], vec![]),
                (vec![(0, square(outside)), (2, ONE)], vec![outside]),
                // The remainders drop by many degrees at once.
                (irreducible, vec![]),
                (repeated_irreducible, vec![]),
            ];
            for (factor, more) in cases {
                let terms = multiply(&model, &linear, &factor);
                if terms.last().unwrap().0.is_power_of_two() {
                    continue;
                }
                for backend in [Backend::best(), Backend::by_name("portable").unwrap()] {
                    let found = roots(&modulus, &terms, random.bits(model.n), backend);
                    assert_eq!(
                        found,
                        sorted([&span[..], &more].concat()),
                        "{dimension} {factor:?}"
                    );
                }
            }
        }
    }
}

#[test]
fn the_expansion_takes_the_values_of_the_composed_map() {
    for (n, v, degree, width) in [
        (9, 0, 3, 1),
        (9, 2, 513, 1),
        (40, 5, 17, 5),
        (64, 64, 34, 7),
        (70, 3, 96, 8),
        (129, 8, 129, 11),
        (270, 2, 9, 33),
    ] {
        let modulus = Field::default_modulus(n).unwrap();
        let model = Model::new(&modulus);
        let mut random = Random::new(n);
        let variables = (n + v).min(75);
        let s = random.table(variables, n + v);
        let t = random.table(n, n);
        for backend in backends() {
            let field = Field::with_backend(&modulus, backend).unwrap();
            let mut terms = vec![];
            let f = CentralMap::from_fn(&field, degree, v, |monomial| {
                // In the smallest field, many coefficients are zero.
                let absent = n == 9 && random.below(2) == 0;
                terms.push((monomial, if absent { ZERO } else { random.bits(n) }));
                terms.last().map(|(_, c)| c.element(&field))
            });
            assert_eq!(terms.len(), CentralMap::coefficient_count(degree, v));
            terms.push((Monomial::Power(degree), ONE));

            let f = f.unwrap();
            let mut rows = vec![vec![]; variables];
            let expansion =
                f.expansion(&matrix(&s, backend), &matrix(&t, backend), 8 * width).unwrap();
            let mut bands = expansion.bands();
            for band in (0..=variables / Expansion::BAND + 1).rev() {
                bands.expand(band, |a, row| {
                    rows[a] = vec![0xff; (variables - a) * width];
                    row.write_packed(width, &mut rows[a]);
                    assert!(row.bytes(width - 1).eq(rows[a].chunks(width).map(|c| c[width - 1])));
                });
            }
            let bytes = [pack(&bools(expansion.constant())), rows.concat()].concat();
            assert_eq!(bytes.len(), monomial_count(variables) * width);
            let system = PackedSystem::new(&bytes, variables, width, backend).unwrap();

            for _ in 0..4 {
                let point = random.bools(variables);
                let image = times(&point, &s);
                let x = Bits::with((0..n).filter(|&i| image[i]));
                let w = &image[n..];
                let present = terms.iter().filter_map(|&(monomial, c)| match monomial {
                    Monomial::Power(e) => Some((e, c)),
                    Monomial::Mixed { i, k } => w[k].then_some((1 << i, c)),
                    Monomial::Vinegar { k, l } => (w[k] & w[l]).then_some((0, c)),
                });
                let value = model.evaluate(&present.collect::<Terms>(), x);
                let expected = times(&(0..n).map(|i| value.bit(i)).collect::<Vec<_>>(), &t);
                assert_eq!(
                    bools(&system.evaluate_vartime(&vector(&point)).unwrap()),
                    expected[..8 * width]
                );
            }
        }
    }
}

#[test]
fn impossible_maps_are_refused() {
    let field = Field::of_degree(20).unwrap();
    let other = Field::of_degree(21).unwrap();
    let refusal =
        |degree, v| CentralMap::from_fn(&field, degree, v, |_| Some(other.one())).unwrap_err();
    for degree in [0, 1, 2, 7, 8193] {
        assert_eq!(refusal(degree, 0), Error::HfeDegree(degree));
    }
    assert!(matches!(refusal(17, 65), Error::TooLarge { limit: 64, .. }));
    assert_eq!(refusal(17, 2), Error::MixedFields);
}
