//! Small fields, their matrices and tensors, against schoolbook arithmetic.

mod linear;
#[path = "../model/mod.rs"]
mod model;
mod system;

use model::Random;
use quadrica_algebra::small::tensor::{self, LinearSystem, Outline, Tensor, TensorMut};
use quadrica_algebra::small::{Matrix, SmallField, Vector};
use quadrica_algebra::{Backend, Error};

type Rows = Vec<Vec<u8>>;

/// A field, its multiplication table from the definition, and random elements.
struct Model {
    field: SmallField,
    table: Rows,
    random: Random,
}

fn polynomial_product(a: u8, b: u8, modulus: u16) -> u8 {
    (0..8).rev().fold(0, |sum: u16, bit| {
        let doubled = (sum << 1).min(sum << 1 ^ modulus);
        doubled ^ if b >> bit & 1 == 1 { a.into() } else { 0 }
    }) as u8
}

/// With y² = y + c, where c is 1, α and αβ in turn.
fn tower_product(a: u8, b: u8, degree: usize) -> u8 {
    let (half, c) = match degree {
        1 => return a & b,
        2 => (1, 1),
        4 => (2, 2),
        _ => (4, 8),
    };
    let mul = |a, b| tower_product(a, b, half);
    let [a0, b0] = [a, b].map(|x| x % (1 << half));
    let [a1, b1] = [a, b].map(|x| x >> half);
    (mul(a0, b0) ^ mul(mul(a1, b1), c)) | (mul(a0, b1) ^ mul(a1, b0) ^ mul(a1, b1)) << half
}

impl Model {
    fn new(field: SmallField) -> Self {
        let product = |a: usize, b: usize| match field.modulus() {
            Some(modulus) => polynomial_product(a as u8, b as u8, modulus),
            None => tower_product(a as u8, b as u8, field.degree()),
        };
        let all = || 0..field.order();
        let table = all().map(|a| all().map(|b| product(a, b)).collect()).collect();
        Self { field, table, random: Random::new(field.order()) }
    }

    fn all() -> Vec<Self> {
        let fields = |backend| {
            let named = [SmallField::gf2, SmallField::gf16, SmallField::gf128, SmallField::gf256];
            let named = named.into_iter().chain([SmallField::tower256 as fn(_) -> _]);
            named.map(move |field| field(backend)).chain(SmallField::new(0b111, backend))
        };
        let backends = [Backend::available(), Backend::stand_ins()].concat();
        backends.into_iter().flat_map(fields).map(Self::new).collect()
    }

    fn random(&mut self, rows: usize, columns: usize) -> Rows {
        let mut element = || self.random.below(self.field.order()) as u8;
        (0..rows).map(|_| (0..columns).map(|_| element()).collect()).collect()
    }

    fn add_multiple(&self, sum: &mut [u8], scalar: u8, row: &[u8]) {
        let products = &self.table[usize::from(scalar)];
        sum.iter_mut().zip(row).for_each(|(sum, &x)| *sum ^= products[usize::from(x)]);
    }

    fn product(&self, left: &Rows, right: &Rows) -> Rows {
        let row = |scalars: &Vec<u8>| {
            let mut sum = vec![0; right[0].len()];
            scalars.iter().zip(right).for_each(|(&x, row)| self.add_multiple(&mut sum, x, row));
            sum
        };
        left.iter().map(row).collect()
    }

    fn rank(&self, mut rows: Rows) -> usize {
        let mut rank = 0;
        while let Some(row) = rows.pop() {
            let Some(j) = row.iter().position(|&x| x != 0) else { continue };
            let multiples = &self.table[usize::from(row[j])];
            for other in &mut rows {
                let factor = multiples.iter().position(|&x| x == other[j]).unwrap();
                self.add_multiple(other, factor as u8, &row);
            }
            rank += 1;
        }
        rank
    }

    fn matrix(&self, rows: &Rows) -> Matrix {
        Matrix::new(self.field, rows.len(), rows[0].len(), &rows.concat()).unwrap()
    }

    fn pack(&self, entries: &[Vec<u8>]) -> Vec<u8> {
        let slot = self.field.degree().next_power_of_two();
        let byte = |xs: &[u8]| xs.iter().enumerate().map(|(i, x)| x << (i * slot)).sum::<u8>();
        entries.iter().flat_map(|entry| entry.chunks(8 / slot).map(byte)).collect()
    }
}

fn rows_of(matrix: &Matrix) -> Rows {
    (0..matrix.rows()).map(|i| matrix.row(i).unwrap().to_vec()).collect()
}

#[test]
fn every_field_multiplies_and_inverts() {
    let backend = Backend::best();
    let mut fields: Vec<_> = (0..600).flat_map(|m| SmallField::new(m, backend)).collect();
    // Gauss's count of the irreducible polynomials of degree 1 to 8.
    assert_eq!(fields.len(), 2 + 1 + 2 + 3 + 6 + 9 + 18 + 30);
    fields.extend([SmallField::tower16(backend), SmallField::tower256(backend)]);
    for Model { field, table, .. } in fields.into_iter().map(Model::new) {
        for (a, products) in (0..=255).zip(&table) {
            for (b, &product) in (0..=255).zip(products) {
                assert_eq!(field.mul(a, b), Ok(product), "{field:?}");
            }
            let inverse = products.iter().position(|&product| product == 1);
            assert_eq!(field.invert(a), inverse.map(|b| b as u8).ok_or(Error::DivisionByZero));
        }
    }
    assert_eq!(SmallField::tower256(backend).mul(4, 4), Ok(6));
    assert_eq!(SmallField::tower256(backend).mul(16, 16), Ok(24));
}

#[test]
fn bad_input_is_refused() {
    let backend = Backend::best();
    let field = SmallField::gf16(backend);
    let other = SmallField::tower16(backend);
    assert_eq!(SmallField::new(0x11, backend), Err(Error::Reducible));
    assert_eq!(SmallField::new(0x211, backend), Err(Error::SmallFieldDegree(9)));
    assert_eq!(field.mul(16, 1), Err(Error::OutsideField(4)));
    assert_eq!(Vector::from_packed(field, 3, &[0x21, 0x13]).err(), Some(Error::Padding));
    let gf128 = SmallField::gf128(backend);
    assert_eq!(Vector::from_packed(gf128, 1, &[0x80]).err(), Some(Error::OutsideField(7)));
    let matrix = Matrix::identity(field, 2).unwrap();
    assert_eq!(matrix.apply(&Vector::new(other, &[1, 2]).unwrap()).err(), Some(Error::MixedFields));
    assert!(matches!(matrix.solve(&Vector::new(field, &[1]).unwrap()), Err(Error::Size { .. })));
    assert!(matches!(Matrix::zeros(field, usize::MAX, 1), Err(Error::TooLarge { .. })));
}

#[test]
fn empty_matrices_work() {
    let field = SmallField::gf16(Backend::best());
    let [empty, wide, tall] =
        [(0, 0), (0, 3), (3, 0)].map(|(r, c)| Matrix::zeros(field, r, c).unwrap());
    let nothing = Vector::new(field, &[]).unwrap();
    assert_eq!(rows_of(&tall.mul(&wide).unwrap()), [[0; 3]; 3]);
    assert_eq!(wide.mul(&tall).unwrap().rows(), 0);
    assert_eq!(wide.apply(&nothing).unwrap()[..], [0; 3]);
    assert_eq!([empty.rank(), wide.rank(), tall.rank(), empty.inverse().unwrap().rows()], [0; 4]);
    assert!(empty.solve(&nothing).unwrap().scale(3).unwrap().is_empty());
}

#[test]
fn vectors_pack_and_combine() {
    for mut model in Model::all() {
        for len in [1, 7, 8, 33, 130] {
            let field = model.field;
            let rows = model.random(2, len);
            let packed = model.pack(&rows[..1]);
            let x = Vector::from_packed(field, len, &packed).unwrap();
            let y = Vector::new(field, &rows[1]).unwrap();
            assert_eq!(x[..], rows[0]);
            let mut repacked = vec![0xff; packed.len()];
            x.pack_into(&mut repacked).unwrap();
            assert_eq!(repacked, packed);
            let combination = model.product(&vec![vec![y[0], 1]], &rows);
            assert_eq!(x.scale(y[0]).unwrap().add(&y).unwrap()[..], combination[0]);
            let column = y.iter().map(|&element| vec![element]).collect();
            assert_eq!(x.dot(&y), Ok(model.product(&rows, &column)[0][0]));
        }
    }
}

#[test]
fn matrices_multiply_and_transpose() {
    for mut model in Model::all() {
        for (rows, depth, columns) in [(1, 1, 1), (3, 9, 65), (33, 64, 31), (9, 130, 260)] {
            let a = model.random(rows, depth);
            let b = model.random(depth, columns);
            let left = model.matrix(&a);
            let right = model.matrix(&b);
            let expected = model.product(&a, &b);
            assert_eq!(rows_of(&left.mul(&right).unwrap()), expected);
            let x = Vector::new(model.field, &a[0]).unwrap();
            assert_eq!(right.apply(&x).unwrap()[..], expected[0]);
            let transpose: Rows =
                (0..columns).map(|j| b.iter().map(|row| row[j]).collect()).collect();
            assert_eq!(rows_of(&right.transpose()), transpose);
        }
    }
}

/// A row of any field here takes from one byte to more than the widest vector.
#[test]
fn products_hold_around_every_vector_width() {
    for mut model in Model::all() {
        for columns in [8, 16, 32, 64, 128, 256, 512].into_iter().flat_map(|at| at - 2..=at + 2) {
            let a = model.random(5, 9);
            let b = model.random(9, columns);
            let product = model.matrix(&a).mul(&model.matrix(&b)).unwrap();
            assert_eq!(rows_of(&product), model.product(&a, &b), "{:?} {columns}", model.field);
        }
    }
}

#[test]
fn a_large_product_runs_in_bands() {
    let mut model = Model::new(SmallField::gf256(Backend::best()));
    let a = model.random(301, 250);
    let b = model.random(250, 5);
    assert_eq!(rows_of(&model.matrix(&a).mul(&model.matrix(&b)).unwrap()), model.product(&a, &b));
}

#[test]
fn elimination_is_exact() {
    for mut model in Model::all() {
        for size in [1, 2, 7, 32, 33, 48, 49, 64, 70, 97, 131] {
            let tall = model.random(size, size / 2 + 1);
            let wide = model.random(size / 2 + 1, size);
            // The pivots of this one are as far down as they can be.
            let mut reversed = model.random(size, size);
            for (i, row) in reversed.iter_mut().rev().enumerate() {
                row[..i].fill(0);
                row[i] = 1;
            }
            for rows in [&tall, &wide] {
                assert_eq!(model.matrix(rows).rank(), model.rank(rows.clone()));
            }
            for rows in [model.product(&tall, &wide), model.random(size, size), reversed] {
                let matrix = model.matrix(&rows);
                let rank = model.rank(rows.clone());
                let x = model.random(1, size);
                let y = Vector::new(model.field, &model.product(&x, &rows)[0]).unwrap();
                assert_eq!(matrix.rank(), rank);
                let entries = model.pack(&rows);
                let packed_y = model.pack(&[y.to_vec()]);
                let system = LinearSystem {
                    field: model.field,
                    equations: size,
                    columns: &entries,
                    pitch: packed_y.len(),
                    right_side: &packed_y,
                };
                let mut solution = vec![0; size];
                let mut room = vec![0; LinearSystem::room(model.field, size, size)];
                assert_eq!(system.solve(&mut solution, &mut room), rank);
                assert!(rank < size || solution == x[0]);
                if rank < size {
                    assert_eq!(matrix.solve(&y).err(), Some(Error::Singular));
                    assert_eq!(matrix.inverse().err(), Some(Error::Singular));
                    continue;
                }
                assert_eq!(matrix.solve(&y).unwrap()[..], x[0]);
                let identity = rows_of(&Matrix::identity(model.field, size).unwrap());
                assert_eq!(model.product(&rows_of(&matrix.inverse().unwrap()), &rows), identity);
            }
        }
    }
}

#[test]
fn tensors_match_their_entries() {
    for mut model in Model::all() {
        for (size, equations) in [(1, 1), (2, 5), (5, 16), (9, 32), (13, 45), (6, 72), (67, 7)] {
            for (upper, transposed) in [(false, false), (false, true), (true, false), (true, true)]
            {
                check_tensor(&mut model, size, equations, upper, transposed);
            }
        }
    }
}

/// Adds M·B to a tensor of the same shape as B.
fn check_tensor(model: &mut Model, size: usize, equations: usize, upper: bool, transposed: bool) {
    let width = model.field.packed_len(equations);
    let outline =
        if upper { Outline::upper(size, width) } else { Outline::full(size, size, width) };
    let all = (0..size).flat_map(|i| (0..size).map(move |j| (i, j)));
    let places: Vec<_> = all.filter(|(i, j)| !upper || i <= j).collect();
    let index = |i, j| places.binary_search(&if transposed { (j, i) } else { (i, j) }).ok();
    let terms = model.random(places.len(), equations);
    let scalars = model.random(size, size);
    let mut expected = model.random(places.len(), equations);
    let bytes = model.pack(&terms);
    let mut sums = model.pack(&expected);
    let mut combination = vec![vec![0; equations]; size];
    for (j, k) in (0..size).flat_map(|j| (0..size).map(move |k| (j, k))) {
        let Some(term) = index(k, j) else { continue };
        model.add_multiple(&mut combination[j], scalars[0][k], &terms[term]);
        for (i, row) in scalars.iter().enumerate() {
            let sum = index(i, j).or(index(j, i)).unwrap();
            model.add_multiple(&mut expected[sum], row[k], &terms[term]);
        }
    }
    let from = Tensor::new(model.field, outline, &bytes);
    let to = TensorMut::new(outline, &mut sums);
    let (from, to) = if transposed { (from.t(), to.t()) } else { (from, to) };
    to.add_product(&model.matrix(&scalars), from);
    assert_eq!(sums, model.pack(&expected), "{:?} {size} {equations}", model.field);
    let mut row = vec![0; size * width];
    from.add_combination(&mut row, &scalars[0]);
    assert_eq!(row, model.pack(&combination), "{:?} {size} {equations}", model.field);
}

#[test]
fn equations_mix() {
    for mut model in Model::all() {
        for (entries, from, to) in [(1, 1, 1), (300, 11, 5), (40, 32, 48), (70, 9, 150)] {
            let terms = model.random(entries, from);
            let map = model.random(from, to);
            let mut expected = model.random(entries, to);
            let mut sums = model.pack(&expected);
            let mix = tensor::Mix { field: model.field, shape: [from, to] };
            let mut workspace = tensor::Workspace::new([], mix.room());
            mix.add(&mut sums, &model.pack(&terms), &model.pack(&map), workspace.parts().1);
            for (sum, image) in expected.iter_mut().zip(model.product(&terms, &map)) {
                model.add_multiple(sum, 1, &image);
            }
            assert_eq!(sums, model.pack(&expected), "{:?}", model.field);
        }
    }
}
