//! Evaluation at many points against Horner's rule in the bit-by-bit model.

mod model;

use model::{Bits, Model, Random, ZERO, backends};
use quadrica_algebra::multipoint::{self, AdditiveFft, Polynomials};
use quadrica_algebra::{Error, Field};

fn horner(model: &Model, coefficients: &[u32], point: u32) -> u32 {
    let bits = |a: u32| Bits::with((0..32).filter(|i| a >> i & 1 == 1));
    coefficients.iter().rfold(ZERO, |sum, &a| model.mul(sum, bits(point)) + bits(a)).0[0] as u32
}

#[test]
fn every_method_agrees_with_the_model() {
    for (k, count, len) in [
        (1, 1, 2),
        (4, 3, 16),
        (8, 0, 5),
        (9, 2, 0),
        (15, 65, 1),
        (15, 64, 33),
        (21, 3, 191),
        (24, 130, 7),
    ] {
        let modulus = Field::default_modulus(k).unwrap();
        let model = Model::new(&modulus);
        let mut random = Random::new(k);
        let mut elements = |len| (0..len).map(|_| random.below(1 << k) as u32).collect::<Vec<_>>();
        let polynomials: Vec<_> = (0..count).map(|_| elements(len)).collect();
        // Scattered points, neighbours, repeats, zero and the last element.
        let near = elements(12).into_iter().map(|point| point % 64);
        let mut points: Vec<_> = near.chain(elements(12)).chain([0, 0, (1 << k) - 1]).collect();
        points.sort_unstable();
        let at = |&point: &u32| polynomials.iter().map(|f| horner(&model, f, point)).collect();
        let expected: Vec<Vec<u32>> = points.iter().map(at).collect();

        for backend in backends() {
            let field = Field::with_backend(&modulus, backend).unwrap();
            for (j, f) in polynomials.iter().enumerate().take(2) {
                let values = multipoint::evaluate(&field, f, &points).unwrap();
                assert!(values.iter().eq(expected.iter().map(|all| &all[j])), "{k} on {backend}");
            }
            let polynomials =
                Polynomials::from_fn(&field, count, len, |j, i| polynomials[j][i]).unwrap();
            assert_eq!(polynomials.evaluate(&points).unwrap(), expected, "{k} on {backend}");
            let fft = AdditiveFft::new(polynomials);
            let mut found = Vec::new();
            fft.evaluator().evaluate(&points, |values| found.push(values.to_vec())).unwrap();
            assert_eq!(found, expected, "{k} on {backend}");
        }
    }
}

#[test]
fn bad_input_is_refused() {
    let polynomials =
        |k, len| Polynomials::from_fn(&Field::of_degree(k).unwrap(), 1, len, |_, _| 1);
    assert!(matches!(polynomials(25, 1), Err(Error::TooLarge { limit: 24, .. })));
    assert!(matches!(polynomials(4, 17), Err(Error::TooLarge { limit: 16, .. })));
    assert_eq!(polynomials(4, 3).unwrap().evaluate(&[16]), Err(Error::OutsideField(4)));
    let fft = AdditiveFft::new(polynomials(4, 3).unwrap());
    assert_eq!(fft.evaluator().evaluate(&[2, 1], |_| ()), Err(Error::UnsortedPoints));
}
