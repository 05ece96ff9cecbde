//! Quadratic systems, against a sum over their terms.

use std::collections::HashMap;

use quadrica_algebra::small::{Matrix, Monomial, QuadraticSystem, SmallField, Vector};
use quadrica_algebra::{Backend, Error};

use crate::Model;

/// Variables and equations, on and around the edges of bytes, vectors and tiles.
const SHAPES: [(usize, usize); 8] =
    [(1, 1), (2, 3), (7, 40), (8, 64), (15, 65), (37, 26), (9, 129), (3, 600)];

/// Over GF(2), enough for several groups of set variables, and for both kinds of plane.
const BOOLEAN_SHAPES: [(usize, usize); 2] = [(66, 131), (70, 300)];

/// A random system, and its terms as a table.
struct Case {
    system: QuadraticSystem,
    terms: HashMap<Monomial, Vec<u8>>,
}

impl Model {
    fn case(&mut self, n: usize, m: usize) -> Case {
        let squares = self.field.order() > 2;
        let pairs = (0..n).flat_map(|i| (i..n).map(move |j| (i, j)));
        let products =
            pairs.filter(|(i, j)| squares || i != j).map(|(i, j)| Monomial::Quadratic(i, j));
        let order: Vec<_> = [Monomial::Constant]
            .into_iter()
            .chain((0..n).map(Monomial::Linear))
            .chain(products)
            .collect();
        let terms: HashMap<_, _> = order.iter().copied().zip(self.random(order.len(), m)).collect();
        let system = QuadraticSystem::from_fn(self.field, n, m, |k, term| terms[&term][k]).unwrap();
        assert!(system.monomials().eq(order) && system.monomial_count() == terms.len());
        Case { system, terms }
    }

    fn value(&self, case: &Case, x: &[u8]) -> Vec<u8> {
        let mut sum = vec![0; case.system.equations()];
        for (monomial, coefficients) in &case.terms {
            let value = match *monomial {
                Monomial::Constant => 1,
                Monomial::Linear(i) => x[i],
                Monomial::Quadratic(i, j) => self.table[usize::from(x[i])][usize::from(x[j])],
            };
            self.add_multiple(&mut sum, value, coefficients);
        }
        sum
    }

    fn point(&self, x: &[u8]) -> Vector {
        Vector::new(self.field, x).unwrap()
    }

    /// A random affine map, and the same as a function.
    fn affine(
        &mut self,
        from: usize,
        to: usize,
    ) -> (Matrix, Vector, impl Fn(&Self, &[u8]) -> Vec<u8> + use<>) {
        let rows = self.random(from, to);
        let offset = self.random(1, to).remove(0);
        let matrix = Matrix::new(self.field, from, to, &rows.concat()).unwrap();
        let vector = self.point(&offset);
        (matrix, vector, move |model: &Self, x: &[u8]| {
            sum(&[&model.product(&vec![x.to_vec()], &rows)[0], &offset])
        })
    }
}

fn sum(vectors: &[&[u8]]) -> Vec<u8> {
    (0..vectors[0].len()).map(|i| vectors.iter().fold(0, |sum, vector| sum ^ vector[i])).collect()
}

fn packed(vector: &Vector) -> Vec<u8> {
    let mut bytes = vec![0; vector.field().packed_len(vector.len())];
    vector.pack_into(&mut bytes).unwrap();
    bytes
}

fn for_each_case(check: impl Fn(&mut Model, &Case, usize, usize)) {
    for mut model in Model::all() {
        let larger = if model.field.order() == 2 { &BOOLEAN_SHAPES[..] } else { &[] };
        for &(n, m) in SHAPES.iter().chain(larger) {
            let case = model.case(n, m);
            check(&mut model, &case, n, m);
        }
    }
}

#[test]
fn every_way_to_evaluate_agrees_with_the_terms() {
    for_each_case(|model, case, n, m| {
        let system = &case.system;
        let points = [model.random(9, n), vec![vec![0; n], vec![1; n]]].concat();
        let matrix = Matrix::new(model.field, points.len(), n, &points.concat()).unwrap();
        let many = system.evaluate_many(&matrix).unwrap();
        for (p, x) in points.iter().enumerate() {
            let mut expected = model.value(case, x);
            let x = model.point(x);
            assert_eq!(system.evaluate(&x).unwrap()[..], expected, "{system:?}");
            assert_eq!(system.evaluate_vartime(&x).unwrap()[..], expected, "{system:?}");
            assert_eq!(many.row(p).unwrap(), expected, "{system:?}");
            for evaluate in
                [QuadraticSystem::evaluate_packed, QuadraticSystem::evaluate_packed_vartime]
            {
                let mut values = vec![0xff; model.field.packed_len(m)];
                evaluate(system, &packed(&x), &mut values).unwrap();
                assert_eq!(values, packed(&model.point(&expected)), "{system:?}");
            }
            assert!(system.is_solution_vartime(&x, &model.point(&expected)).unwrap());
            expected[p % 2 * (m - 1)] ^= 1;
            assert!(!system.is_solution_vartime(&x, &model.point(&expected)).unwrap());
        }
    });
}

#[test]
fn iteration_feeds_the_first_values_back() {
    for_each_case(|model, case, n, m| {
        for vartime in [false, true] {
            let mut expected = model.random(1, m).remove(0);
            let mut values = packed(&model.point(&expected));
            let mut steps = 0;
            let again = |values: &[u8]| {
                expected = model.value(case, &expected[..n]);
                assert_eq!(values, packed(&model.point(&expected)), "{:?}", case.system);
                steps += 1;
                steps < 3
            };
            let result = if vartime {
                case.system.iterate_packed_vartime(&mut values, again)
            } else {
                case.system.iterate_packed(&mut values, again)
            };
            assert_eq!((result.is_ok(), steps), if n <= m { (true, 3) } else { (false, 0) });
            assert_eq!(values, packed(&model.point(&expected)));
        }
    });
}

#[test]
fn coefficients_read_back() {
    for_each_case(|model, Case { system, terms }, n, m| {
        for (&monomial, expected) in terms {
            assert_eq!(&system.coefficients(monomial).unwrap()[..], expected);
            assert_eq!(system.coefficient(m - 1, monomial), Some(expected[m - 1]));
        }
        let bytes: Vec<u8> =
            system.monomials().flat_map(|term| packed(&model.point(&terms[&term]))).collect();
        assert_eq!(system.to_packed(), bytes);
        assert_eq!(&QuadraticSystem::from_packed(model.field, n, m, &bytes).unwrap(), system);

        let last = Monomial::Quadratic(0, n - 1);
        let expected = terms.get(&last).map_or(0, |coefficients| coefficients[0]);
        assert_eq!(system.coefficient(0, Monomial::Quadratic(n - 1, 0)), Some(expected));
        assert_eq!(system.coefficient(m, Monomial::Constant), None);
        assert_eq!(system.coefficient(0, Monomial::Linear(n)), None);
        assert!(system.coefficients(Monomial::Quadratic(usize::MAX, 0)).is_none());
    });
}

#[test]
fn the_polar_form_and_the_sum_follow_their_definitions() {
    for_each_case(|model, case, n, m| {
        let points = model.random(2, n);
        let other = model.case(n, m);
        let x = &points[0][..];
        let y = &points[1][..];
        let [at_sum, at_x, at_y, at_zero] =
            [&sum(&[x, y]), x, y, &vec![0; n]].map(|x| model.value(case, x));
        let polar = case.system.polar(&model.point(x), &model.point(y)).unwrap();
        assert_eq!(polar[..], sum(&[&at_sum, &at_x, &at_y, &at_zero]), "{:?}", case.system);

        case.system.evaluate(&model.point(x)).unwrap();
        let both = case.system.add(&other.system).unwrap().evaluate(&model.point(x)).unwrap();
        assert_eq!(both[..], sum(&[&at_x, &model.value(&other, x)]));
    });
}

#[test]
fn compositions_take_the_composed_values() {
    for_each_case(|model, case, n, m| {
        for (variables, equations) in [(n.div_ceil(3), m + 9), (n.min(20) + 2, m.div_ceil(2))] {
            let (inner, inner_offset, before) = model.affine(variables, n);
            let (outer, outer_offset, after) = model.affine(m, equations);
            let system = case.system.compose_input(&inner, &inner_offset).unwrap();
            let system = system.compose_output(&outer, &outer_offset).unwrap();
            for y in model.random(3, variables) {
                let expected = after(model, &model.value(case, &before(model, &y)));
                assert_eq!(system.evaluate(&model.point(&y)).unwrap()[..], expected, "{system:?}");
            }
            let copy = QuadraticSystem::from_packed(
                model.field,
                variables,
                equations,
                &system.to_packed(),
            );
            assert_eq!(copy.unwrap(), system);
        }
    });
}

#[test]
fn bad_input_is_refused() {
    let backend = Backend::best();
    let gf2 = SmallField::gf2(backend);
    let gf128 = SmallField::gf128(backend);
    let ones = |field, n, m| QuadraticSystem::from_fn(field, n, m, |_, _| 1);
    assert_eq!(ones(gf2, 0, 1), Err(Error::EmptySystem));
    assert_eq!(ones(gf2, 1, 0), Err(Error::EmptySystem));
    assert!(matches!(ones(gf2, usize::MAX, 1), Err(Error::TooLarge { .. })));
    assert!(matches!(ones(gf128, 4096, 4096), Err(Error::TooLarge { .. })));
    assert_eq!(QuadraticSystem::from_fn(gf2, 1, 1, |_, _| 2), Err(Error::OutsideField(1)));
    assert_eq!(QuadraticSystem::from_packed(gf2, 1, 3, &[0, 8]), Err(Error::Padding));
    assert_eq!(
        QuadraticSystem::from_packed(gf128, 1, 1, &[0, 128, 0]),
        Err(Error::OutsideField(7))
    );
    assert!(matches!(QuadraticSystem::from_packed(gf2, 1, 3, &[0]), Err(Error::Size { .. })));

    let system = ones(gf2, 3, 130).unwrap();
    let zeros = |field, len| Vector::new(field, &vec![0; len]).unwrap();
    let matrix = |rows, columns| Matrix::zeros(gf2, rows, columns).unwrap();
    assert_eq!(system.evaluate(&zeros(gf128, 3)).unwrap_err(), Error::MixedFields);
    assert_eq!(system.evaluate_packed_vartime(&[8], &mut [0; 17]), Err(Error::Padding));
    assert_eq!(system.evaluate_many(&matrix(0, 3)).unwrap().rows(), 0);
    for result in [
        system.evaluate(&zeros(gf2, 4)).map(drop),
        system.evaluate_vartime(&zeros(gf2, 2)).map(drop),
        system.evaluate_packed(&[0], &mut [0; 16]),
        system.evaluate_many(&matrix(2, 4)).map(drop),
        system.is_solution_vartime(&zeros(gf2, 3), &zeros(gf2, 1)).map(drop),
        system.polar(&zeros(gf2, 3), &zeros(gf2, 4)).map(drop),
        system.add(&ones(gf2, 3, 129).unwrap()).map(drop),
        system.compose_input(&matrix(2, 4), &zeros(gf2, 3)).map(drop),
        system.compose_input(&matrix(2, 3), &zeros(gf2, 2)).map(drop),
        system.compose_output(&matrix(129, 2), &zeros(gf2, 2)).map(drop),
        system.compose_output(&matrix(130, 2), &zeros(gf2, 3)).map(drop),
    ] {
        assert!(matches!(result, Err(Error::Size { .. })), "{result:?}");
    }
}
