//! Prime-field matrices against arithmetic on wide integers.

mod model;

use model::{Random, backends};
use quadrica_algebra::prime::codes::{Code, Pool, Stack};
use quadrica_algebra::prime::{Matrix, PrimeField, QuadraticSystem};
use quadrica_algebra::small::Monomial;
use quadrica_algebra::{Backend, Error};

/// Small orders make zero pivots and singular matrices common.
fn fields() -> impl Iterator<Item = (PrimeField, Random)> {
    let on = |backend| [3, 31, 2039, 4093].map(|q| PrimeField::new(q, backend).unwrap());
    backends().into_iter().flat_map(on).map(|field| (field, Random::new(field.order().into())))
}

fn filled(
    field: PrimeField,
    rows: usize,
    columns: usize,
    entry: impl FnMut(usize) -> u16,
) -> Matrix {
    Matrix::new(field, rows, columns, &(0..rows * columns).map(entry).collect::<Vec<_>>()).unwrap()
}

fn drawn(field: PrimeField, rows: usize, columns: usize, random: &mut Random) -> Matrix {
    filled(field, rows, columns, |_| random.below(field.order().into()) as u16)
}

fn wide(matrix: &Matrix) -> Vec<i64> {
    matrix.entries().map(i64::from).collect()
}

fn product(a: &Matrix, b: &Matrix) -> Matrix {
    let x = wide(a);
    let y = wide(b);
    let inner = a.columns();
    let columns = b.columns();
    filled(a.field(), a.rows(), columns, |at| {
        let terms = (0..inner).map(|k| x[at / columns * inner + k] * y[k * columns + at % columns]);
        (terms.sum::<i64>() % i64::from(a.field().order())) as u16
    })
}

/// By elimination without division.
fn rank(matrix: &Matrix) -> usize {
    let q = i64::from(matrix.field().order());
    let columns = matrix.columns();
    let mut rows: Vec<Vec<i64>> = wide(matrix).chunks(columns.max(1)).map(Vec::from).collect();
    let has_pivot = |&j: &usize| {
        let Some(i) = rows.iter().position(|row| row[j] != 0) else { return false };
        let pivot = rows.remove(i);
        for row in &mut rows {
            *row = (0..columns).map(|k| (row[k] * pivot[j] - pivot[k] * row[j]) % q).collect();
        }
        true
    };
    (0..columns).filter(has_pivot).count()
}

#[test]
fn elements_follow_the_integers() {
    for (field, _) in fields().take(4) {
        let q = u32::from(field.order());
        for a in (0..=u16::MAX).step_by(7).chain([u16::MAX]) {
            assert_eq!(u32::from(field.mul(a, u16::MAX)), u32::from(a) * 0xffff % q);
            let unit = u32::from(a) * u32::from(field.invert_or_zero(a)) % q;
            assert_eq!(unit, u32::from(u32::from(a) % q != 0));
        }
    }
}

#[test]
fn products_around_every_vector_width() {
    for (field, mut random) in fields() {
        for (rows, inner, columns) in [
            (0, 99, 3),
            (3, 0, 2),
            (2, 3, 0),
            (1, 1, 1),
            (2, 5, 7),
            (3, 4, 8),
            (5, 7, 9),
            (4, 2, 15),
            (9, 25, 17),
            (6, 3, 31),
            (7, 8, 32),
            (3, 45, 33),
            (2, 700, 70),
        ] {
            let a = drawn(field, rows, inner, &mut random);
            let b = drawn(field, inner, columns, &mut random);
            assert_eq!(a.mul(&b).unwrap(), product(&a, &b), "{a:?} {b:?}");
            assert_eq!(product(&b.transpose(), &a.transpose()), product(&a, &b).transpose());
        }
    }
}

#[test]
fn the_largest_sums_do_not_overflow() {
    for (field, _) in fields() {
        for inner in (116..=130).chain(496..=520) {
            let full = |rows, columns| filled(field, rows, columns, |_| field.order() - 1);
            let expected = filled(field, 3, 2, |_| inner as u16 % field.order());
            assert_eq!(full(3, inner).mul(&full(inner, 2)).unwrap(), expected);
        }
    }
}

#[test]
fn rank_inverse_and_systematic_form() {
    for (field, mut random) in fields() {
        for (rows, inner, columns) in [
            (0, 1, 0),
            (0, 1, 90),
            (1, 1, 1),
            (4, 9, 4),
            (5, 3, 9),
            (9, 2, 5),
            (17, 40, 33),
            (33, 40, 35),
            (33, 32, 40),
        ] {
            let a = product(
                &drawn(field, rows, inner, &mut random),
                &drawn(field, inner, columns, &mut random),
            );
            assert_eq!(a.rank(), rank(&a), "{a:?}");
            let Ok(lead) = a.block(0..rows, 0..rows) else { continue };
            if rank(&lead) < rows {
                assert_eq!(
                    [lead.inverse(), a.systematic_form()],
                    [const { Err(Error::Singular) }; 2]
                );
                continue;
            }
            assert_eq!(
                product(&lead, &lead.inverse().unwrap()),
                Matrix::identity(field, rows).unwrap()
            );
            assert_eq!(product(&lead, &a.systematic_form().unwrap()), a);
        }
    }
}

#[test]
fn packing_is_bit_by_bit_and_strict() {
    for (field, mut random) in fields() {
        for len in (0..20).chain(255..261).chain([601]) {
            let a = drawn(field, 1, len, &mut random);
            let mut expected = vec![0; (len * field.bits()).div_ceil(8)];
            let bits = a.entries().flat_map(|entry| (0..field.bits()).map(move |i| entry >> i & 1));
            bits.enumerate().for_each(|(i, bit)| expected[i / 8] |= (bit as u8) << (i % 8));
            let mut bytes = vec![0xff; expected.len()];
            a.pack_into(&mut bytes).unwrap();
            assert_eq!(bytes, expected);
            assert_eq!(Matrix::from_packed(field, 1, len, &bytes), Ok(a));
        }
    }
    let field = PrimeField::new(4093, Backend::best()).unwrap();
    assert_eq!(Matrix::from_packed(field, 1, 1, &[0xfd, 0x0f]), Err(Error::NotReduced(4093)));
    assert_eq!(Matrix::from_packed(field, 1, 1, &[0, 0x10]), Err(Error::Padding));
    assert!(matches!(Matrix::from_packed(field, 1, 1, &[0]), Err(Error::Size { .. })));
}

#[test]
fn bad_input_is_refused() {
    let field = |q| PrimeField::new(q, Backend::best());
    for q in [0, 1, 2, 4, 9, 3721, 4095, 4099, u16::MAX] {
        assert_eq!(field(q), Err(Error::PrimeOrder(q)));
    }
    let small = field(31).unwrap();
    let large = field(4093).unwrap();
    let row = Matrix::new(small, 1, 2, &[1, 2]).unwrap();
    assert_eq!(Matrix::new(small, 1, 1, &[31]), Err(Error::NotReduced(31)));
    assert_eq!(Matrix::new(small, 1, 1, &[u16::MAX]), Err(Error::NotReduced(31)));
    assert_eq!(row.mul(&Matrix::identity(large, 2).unwrap()), Err(Error::MixedFields));
    assert!(matches!(
        [row.mul(&row), row.inverse()],
        [Err(Error::Size { .. }), Err(Error::Size { .. })]
    ));
    assert!(matches!(Matrix::identity(small, usize::MAX), Err(Error::TooLarge { .. })));
    assert!(matches!(row.transpose().systematic_form(), Err(Error::TooLarge { .. })));
}

#[test]
fn each_lane_of_a_stack_is_its_own_matrix() {
    for (field, mut random) in fields() {
        for (rows, columns) in [(1, 1), (3, 3), (4, 5), (12, 12), (23, 24)] {
            let lanes = Pool::lanes(field) / (1 + rows % 2) - 1;
            let matrices: Vec<_> =
                (0..lanes).map(|_| drawn(field, rows, columns, &mut random)).collect();
            let pool = Pool::new(field, columns, lanes);
            let stack = || Stack::new(&pool, rows, &matrices);
            let (c, regular) = stack().identity(columns, 0).divide(stack());
            let gram = stack().mul_transposed(stack()).matrices(lanes);
            let c = c.matrices(lanes);
            assert_eq!((stack().regular_lanes(), regular >> lanes), (regular, 0));
            for (lane, a) in matrices.iter().enumerate() {
                assert_eq!(gram[lane], product(a, &a.transpose()));
                assert_eq!(regular >> lane & 1 == 1, rank(a) == rows);
                if rank(a) == rows {
                    let identity =
                        filled(field, rows, columns, |at| (at % (columns + 1) == 0).into());
                    assert_eq!((product(a, &c[lane]), rank(&c[lane])), (identity, columns));
                }
            }
        }
    }
}

#[test]
fn an_image_moves_each_matrix_of_a_code() {
    for (field, mut random) in fields() {
        for (k, m, n) in
            [(1, 1, 1), (3, 2, 5), (4, 5, 3), (5, 6, 17), (2, 9, 33), (3, 7, 26), (2, 3, 45)]
        {
            let [generator, a, b] =
                [(k, m * n), (m, m), (n, n)].map(|(r, c)| drawn(field, r, c, &mut random));
            let mut expected = Vec::new();
            for x in generator.entries().collect::<Vec<_>>().chunks(m * n) {
                expected.extend(
                    product(&product(&a, &Matrix::new(field, m, n, x).unwrap()), &b).entries(),
                );
            }
            assert_eq!(
                Code::new(&generator, m).image(&a, &b),
                Matrix::new(field, k, m * n, &expected).unwrap()
            );
        }
    }
}

/// The values of `system` at `x`, term by term.
fn values(system: &QuadraticSystem, x: &[u16]) -> Vec<u16> {
    let term = |k, monomial| {
        let value = match monomial {
            Monomial::Constant => 1,
            Monomial::Linear(i) => u64::from(x[i]),
            Monomial::Quadratic(i, j) => u64::from(x[i]) * u64::from(x[j]),
        };
        value * u64::from(system.coefficient(k, monomial).unwrap())
    };
    let sum = |k| system.monomials().map(|monomial| term(k, monomial)).sum::<u64>();
    (0..system.equations()).map(|k| (sum(k) % u64::from(system.field().order())) as u16).collect()
}

#[test]
fn systems_match_the_integers() {
    for (field, mut random) in fields() {
        let q = field.order();
        for (n, m) in [(1, 1), (6, 3), (31, 2), (70, 5)] {
            let draw = |_, _| random.below(q.into()) as u16;
            let system = QuadraticSystem::from_fn(field, n, m, draw).unwrap();
            let largest = QuadraticSystem::from_fn(field, n, m, |_, _| q - 1).unwrap();
            let mut matrix = |rows, columns| drawn(field, rows, columns, &mut random);
            let list = |row: &Matrix| row.entries().collect::<Vec<_>>();
            let at = |x: &Matrix| Matrix::new(field, 1, m, &values(&system, &list(x))).unwrap();
            let plus = |a: &Matrix, b: &Matrix| {
                let a = list(a);
                let b = list(b);
                filled(field, 1, a.len(), |i| (a[i] + b[i]) % q)
            };
            let [x, y, offset] = [(); 3].map(|()| matrix(1, n));
            assert_eq!(system.evaluate(&list(&x)).unwrap(), list(&at(&x)));
            let half = vec![q / 2; n];
            assert_eq!(largest.evaluate(&half).unwrap(), values(&largest, &half));

            let polar = Matrix::new(field, 1, m, &system.polar(&list(&x), &list(&y)).unwrap());
            assert_eq!(
                plus(&polar.unwrap(), &plus(&at(&x), &at(&y))),
                plus(&at(&plus(&x, &y)), &at(&filled(field, 1, n, |_| 0)))
            );

            let [inner, z] = [matrix(4, n), matrix(1, 4)];
            let composed = system.compose_input(&inner, &list(&offset)).unwrap();
            assert_eq!(
                values(&composed, &list(&z)),
                list(&at(&plus(&product(&z, &inner), &offset)))
            );
            let outer = matrix(m, 4);
            let composed = system.compose_output(&outer, &list(&z)).unwrap();
            assert_eq!(values(&composed, &list(&x)), list(&plus(&product(&at(&x), &outer), &z)));
            let doubled = system.add(&system).unwrap();
            assert_eq!(values(&doubled, &list(&x)), list(&plus(&at(&x), &at(&x))));
        }
    }
}

#[test]
fn systems_refuse_bad_input() {
    let field = PrimeField::new(31, Backend::best()).unwrap();
    let system = |n, m, entry| QuadraticSystem::from_fn(field, n, m, |_, _| entry);
    assert_eq!(system(2, 1, 31), Err(Error::NotReduced(31)));
    assert_eq!(system(0, 1, 0), Err(Error::EmptySystem));
    assert!(matches!(system(4096, 4096, 0), Err(Error::TooLarge { .. })));
    let system = system(2, 1, 1).unwrap();
    assert_eq!(system.evaluate(&[0, 31]), Err(Error::NotReduced(31)));
    assert!(matches!(system.evaluate(&[0]), Err(Error::Size { .. })));
    let foreign = Matrix::identity(PrimeField::new(7, Backend::best()).unwrap(), 2).unwrap();
    assert_eq!(system.compose_input(&foreign, &[0, 0]), Err(Error::MixedFields));
}

#[test]
fn kernels_determinants_and_characteristic_polynomials() {
    for (field, mut random) in fields() {
        let q = field.order();
        let flat = product(&drawn(field, 70, 66, &mut random), &drawn(field, 66, 90, &mut random));
        let kernel = flat.kernel_vartime().unwrap();
        assert_eq!((flat.rank_vartime(), rank(&kernel)), (rank(&flat), 90 - rank(&flat)));
        assert!(product(&flat, &kernel.transpose()).entries().all(|entry| entry == 0));

        // A companion matrix has the negative of its polynomial in its last row.
        const SIZE: usize = 67;
        let last: Vec<_> = drawn(field, 1, SIZE, &mut random).entries().collect();
        let companion = filled(field, SIZE, SIZE, |at| match (at / SIZE + 1, at % SIZE) {
            (SIZE, j) => last[j],
            (next, j) => (next == j).into(),
        });
        let bases = std::iter::repeat_with(|| drawn(field, SIZE, SIZE, &mut random));
        let mut pairs = bases.filter_map(|basis| Some((basis.inverse_vartime().ok()?, basis)));
        let (inverse, basis) = pairs.next().unwrap();
        let conjugate = product(&product(&basis, &companion), &inverse);
        let expected = last.iter().map(|&entry| (q - entry) % q).chain([1]).collect();
        assert_eq!(conjugate.characteristic_polynomial_vartime(), Ok(expected));
        assert_eq!(conjugate.determinant_vartime(), Ok(last[0]));

        let squares = filled(field, 1, SIZE, |j| (u32::from(last[j]).pow(2) % u32::from(q)) as u16);
        let row = companion.block(SIZE - 1..SIZE, 0..SIZE).unwrap();
        assert_eq!(row.mul_entrywise(&row), Ok(squares));
    }
}
