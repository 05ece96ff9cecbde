//! Echelon forms and what follows from them, by their defining properties under the model's arithmetic.

use quadrica_algebra::Error;
use quadrica_algebra::small::{Matrix, Vector};

use crate::{Model, Rows};

fn rows_of(matrix: &Matrix) -> Rows {
    (0..matrix.rows()).map(|i| matrix.row(i).unwrap().to_vec()).collect()
}

fn is_zero(rows: &Rows) -> bool {
    rows.iter().flatten().all(|&entry| entry == 0)
}

#[test]
fn echelon_forms_kernels_and_solutions() {
    for mut model in Model::all() {
        let field = model.field;
        for [rows, inner, columns] in [[3, 2, 4], [70, 66, 131], [75, 90, 67], [9, 5, 4200]] {
            let factors = [model.random(rows, inner), model.random(inner, columns)];
            let entries = model.product(&factors[0], &factors[1]);
            let matrix = Matrix::new(field, rows, columns, &entries.concat()).unwrap();
            let rank = model.rank(entries.clone());
            assert_eq!(matrix.rank_vartime(), rank);

            let (form, pivots) = matrix.echelon_form_vartime();
            let form = rows_of(&form);
            assert_eq!((pivots.len(), model.rank([&entries[..], &form].concat())), (rank, rank));
            for (i, &j) in pivots.iter().enumerate() {
                assert!(form[i][..j].iter().all(|&entry| entry == 0));
                assert!((0..rows).all(|k| form[k][j] == u8::from(k == i)));
            }
            if columns > 1000 {
                continue;
            }
            let kernel = matrix.kernel_vartime().unwrap();
            assert_eq!(model.rank(rows_of(&kernel)), columns - rank);
            assert!(is_zero(&model.product(&entries, &rows_of(&kernel.transpose()))));

            let unknowns = model.random(columns, 2);
            let images = model.product(&entries, &unknowns);
            let right_sides = Matrix::new(field, rows, 2, &images.concat()).unwrap();
            let solution = matrix.solve_right_vartime(&right_sides).unwrap();
            assert_eq!(model.product(&entries, &rows_of(&solution)), images);
            let identity = Matrix::identity(field, rows).unwrap();
            assert_eq!(matrix.solve_right_vartime(&identity), Err(Error::NoSolution));
        }
    }
}

/// A companion matrix has the polynomial in its last row, and so has any conjugate.
#[test]
fn characteristic_polynomials_of_conjugates() {
    const SIZE: usize = 67;
    for mut model in Model::all() {
        let field = model.field;
        let matrix = |rows: &Rows| Matrix::new(field, SIZE, SIZE, &rows.concat()).unwrap();
        let mut companion = rows_of(&Matrix::identity(field, SIZE).unwrap())[1..].to_vec();
        companion.extend(model.random(1, SIZE));
        let (basis, inverse) = loop {
            let basis = model.random(SIZE, SIZE);
            if let Ok(inverse) = matrix(&basis).inverse_vartime() {
                break (basis, rows_of(&inverse));
            }
        };
        let conjugate = matrix(&model.product(&model.product(&basis, &companion), &inverse));
        let expected = [&companion[SIZE - 1][..], &[1]].concat();
        assert_eq!(conjugate.determinant_vartime(), Ok(expected[0]));
        assert_eq!(conjugate.characteristic_polynomial_vartime(), Ok(expected));
    }
}

#[test]
fn vectors_multiply_element_by_element() {
    for mut model in Model::all() {
        let pair = model.random(2, 150);
        let [a, b] = [0, 1].map(|i| Vector::new(model.field, &pair[i]).unwrap());
        let product = |(&a, &b)| model.table[usize::from(a)][usize::from(b)];
        let expected: Vec<u8> = pair[0].iter().zip(&pair[1]).map(product).collect();
        assert_eq!(a.mul_entrywise(&b).unwrap()[..], expected);
    }
}
