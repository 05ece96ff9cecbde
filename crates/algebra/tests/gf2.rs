//! Vectors, matrices and quadratic systems over GF(2) against tables of booleans.

mod model;

use model::{Random, backends, bools, matrix, pack, times, vector};
use quadrica_algebra::gf2::{
    BitMatrix, PackedSystem, PublicPoint, SystemByColumns, evaluate_equations, monomial_count,
};
use quadrica_algebra::{Backend, Error};

const SIZES: [usize; 8] = [1, 7, 63, 64, 65, 130, 256, 257];

fn transposed(table: &[Vec<bool>]) -> Vec<Vec<bool>> {
    (0..table[0].len()).map(|j| table.iter().map(|row| row[j]).collect()).collect()
}

fn product(left: &[Vec<bool>], right: &[Vec<bool>]) -> Vec<Vec<bool>> {
    left.iter().map(|row| times(row, right)).collect()
}

#[test]
fn vectors_split_and_join() {
    let mut random = Random::new(1);
    for (low, high) in SIZES.into_iter().flat_map(|low| SIZES.map(|high| (low - 1, high))) {
        let a = random.bools(low);
        let b = random.bools(high);
        let both = [&a[..], &b].concat();
        let joined = vector(&a).concat(&vector(&b));
        assert_eq!(bools(&joined), both);
        assert_eq!(joined.slice(low, high), vector(&b));
        assert!(joined.slice(low + high, 70).is_zero());
        let mut bytes = vec![0xff; both.len().div_ceil(8)];
        joined.write_bytes(&mut bytes);
        assert_eq!(bytes, pack(&both));
        let dot = both.iter().zip(&b).fold(false, |sum, (x, y)| sum ^ (x & y));
        assert_eq!(joined.dot_bytes(&pack(&b)), dot);
    }
}

#[test]
fn products_match_their_definition() {
    let mut random = Random::new(2);
    for (rows, columns) in SIZES.into_iter().flat_map(|rows| SIZES.map(|columns| (rows, columns))) {
        let table = random.table(rows, columns);
        let left = random.table(3, rows);
        let expected = product(&left, &table);
        for backend in backends() {
            let m = matrix(&table, backend);
            let m_transposed = matrix(&transposed(&table), backend);
            assert_eq!(m.transpose(), m_transposed);
            assert_eq!(m.apply(&vector(&left[0])), Ok(vector(&expected[0])));
            assert_eq!(m_transposed.apply_transposed(&vector(&left[0])), Ok(vector(&expected[0])));
            assert_eq!(matrix(&left, backend).mul(&m), Ok(matrix(&expected, backend)));
        }
    }
}

#[test]
fn inverses_undo_their_matrix() {
    let mut random = Random::new(3);
    for size in SIZES {
        let mut triangular = || -> Vec<Vec<bool>> {
            (0..size)
                .map(|i| [random.bools(i), vec![true], vec![false; size - 1 - i]].concat())
                .collect()
        };
        let a = triangular();
        let b = triangular();
        let regular = product(&a, &transposed(&b));
        // With its rows reversed, pivots have to be searched for.
        let reversed: Vec<_> = regular.iter().rev().cloned().collect();
        let mut singular = reversed.clone();
        singular[0] = times(&[vec![false], random.bools(size - 1)].concat(), &reversed);
        for backend in backends() {
            let m = |table| matrix(table, backend);
            let identity = BitMatrix::identity(size, backend);
            let by_factors = BitMatrix::inverse_of_triangular_product(&m(&a), &m(&b)).unwrap();
            assert_eq!(by_factors.mul(&m(&regular)), identity);
            assert_eq!(m(&reversed).inverse().unwrap().mul(&m(&reversed)), identity);
            assert_eq!(m(&singular).inverse(), Err(Error::Singular));
        }
    }
}

#[test]
fn systems_evaluate_as_their_sums() {
    let mut random = Random::new(4);
    for variables in [0, 1, 3, 4, 5, 9, 65] {
        for width in [0, 1, 15, 16, 20, 32, 33, 41, 64, 65, 100] {
            let bytes = random.bytes(monomial_count(variables) * width);
            for x in [vec![false; variables], vec![true; variables], random.bools(variables)] {
                let by_rows = (0..variables).flat_map(|a| (a..variables).map(move |b| (a, b)));
                let monomials = [true].into_iter().chain(by_rows.map(|(a, b)| x[a] & x[b]));
                let mut expected = vec![0; width];
                for (i, _) in monomials.enumerate().filter(|&(_, value)| value) {
                    (0..width).for_each(|k| expected[k] ^= bytes[i * width + k]);
                }
                for backend in backends() {
                    let system = PackedSystem::new(&bytes, variables, width, backend).unwrap();
                    let values = system.evaluate_vartime(&vector(&x)).unwrap();
                    assert_eq!(pack(&bools(&values)), expected, "{variables} × {width}");
                }
            }
        }
    }
}

#[test]
fn many_points_take_the_values_of_their_sums() {
    let mut random = Random::new(5);
    for (variables, width, count) in [
        (0, 3, 2),
        (5, 0, 2),
        (4, 4, 0),
        (1, 1, 1),
        (7, 21, 9),
        (8, 64, 16),
        (9, 100, 17),
        (70, 1, 257),
        (65, 33, 40),
    ] {
        let table = random.table(monomial_count(variables), 8 * width);
        let points = random.table(count, variables);
        let value = |x: &Vec<bool>| {
            let by_rows = (0..variables).flat_map(|a| (a..variables).map(move |b| x[a] & x[b]));
            times(&[true].into_iter().chain(by_rows).collect::<Vec<_>>(), &table)
        };
        let (bytes, expected): (_, Vec<_>) =
            (pack(&table.concat()), points.iter().map(value).collect());
        for backend in backends() {
            let system = PackedSystem::new(&bytes, variables, width, backend).unwrap();
            let values =
                system.evaluate_many(&points.iter().map(|x| vector(x)).collect::<Vec<_>>());
            assert_eq!(
                values.unwrap().iter().map(bools).collect::<Vec<_>>(),
                expected,
                "{variables} × {width}"
            );
        }
    }
}

#[test]
fn systems_by_columns_sum_the_coefficients_of_their_monomials() {
    for (variables, width) in [(0, 1), (1, 15), (7, 16), (9, 32), (64, 33), (65, 64), (40, 97)] {
        let mut random = Random::new(width);
        let x = random.bools(variables);
        let products = (0..variables).flat_map(|i| (0..i).map(move |j| (i, j)));
        let products = products.map(|(i, j)| x[i] & x[j]);
        let monomials: Vec<_> = x.iter().copied().chain(products).chain([true]).collect();
        let table = random.table(monomials.len(), 8 * width);
        let bytes = pack(&table.concat());
        for backend in backends() {
            let system = SystemByColumns::new(&bytes, variables, width, backend).unwrap();
            let values = system.evaluate_vartime(&vector(&x)).unwrap();
            assert_eq!(bools(&values), times(&monomials, &table), "{variables} × {width}");
        }
    }
}

#[test]
fn equations_that_are_bit_strings_match_the_model() {
    for (variables, count) in SIZES.into_iter().chain([249, 250, 513]).zip((1..=8).cycle()) {
        let mut random = Random::new(variables);
        let x = random.bools(variables);
        let by_columns = (0..variables).flat_map(|b| (0..=b).map(move |a| (a, b)));
        let monomials: Vec<_> =
            [true].into_iter().chain(by_columns.map(|(a, b)| x[a] & x[b])).collect();
        // The bits that pad each equation to bytes are random too.
        let pitch = monomials.len().div_ceil(8);
        let equations = random.table(count, 8 * pitch);
        let expected = equations.iter().rfold(0, |values, equation| {
            let ones = equation.iter().zip(&monomials).filter(|&(&c, &m)| c & m).count();
            values << 1 | (ones % 2) as u8
        });
        let bytes = pack(&equations.concat());
        let x = vector(&x);
        for backend in backends() {
            let values = evaluate_equations(&bytes, pitch, &PublicPoint::new_vartime(&x), backend);
            assert_eq!(values, expected, "{variables} × {count}");
        }
    }
}

#[test]
fn sizes_that_do_not_fit_are_refused() {
    let backend = Backend::best();
    let m = BitMatrix::zeros(3, 4, backend).unwrap();
    let size = |what, expected, found| Error::Size { what, expected, found };
    assert_eq!(m.apply(&vector(&[true; 4])), Err(size("coordinates", 3, 4)));
    assert_eq!(m.mul(&m), Err(size("rows", 4, 3)));
    assert_eq!(m.inverse(), Err(size("columns", 3, 4)));
    assert_eq!(PackedSystem::new(&[0; 5], 2, 1, backend).err(), Some(size("bytes", 4, 5)));
    assert!(matches!(BitMatrix::zeros(usize::MAX, 1, backend), Err(Error::TooLarge { .. })));
}
