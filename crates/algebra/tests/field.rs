//! Field arithmetic against the bit-by-bit model.

mod model;

use model::{Bits, Model, ONE, Random, ZERO, backends};
use quadrica_algebra::{Element, Error, Field};

/// Both sides of every limb boundary, middle terms in every word, and dense moduli.
fn moduli() -> Vec<Vec<usize>> {
    let around_limbs = (1..=9).flat_map(|limbs| [64 * limbs - 1, 64 * limbs, 64 * limbs + 1]);
    let degrees = around_limbs.filter(|&n| n <= 576).chain([1, 2, 3, 8, 31, 32, 33, 174, 270]);
    let mut moduli: Vec<_> = degrees.map(|n| Field::default_modulus(n).unwrap()).collect();
    let reversed = |modulus: &Vec<usize>| modulus.iter().rev().map(|e| modulus[0] - e).collect();
    moduli.extend(moduli.iter().map(reversed).collect::<Vec<_>>());
    let high_terms: [&[usize]; 7] = [
        &[1],
        &[162, 81, 0],
        &[354, 99, 0],
        &[402, 171, 0],
        &[448, 64, 39, 33, 0],
        &[486, 243, 0],
        &[544, 128, 3, 1, 0],
    ];
    moduli.extend(high_terms.map(Vec::from));
    // 1 + t + … + tⁿ is irreducible when n + 1 is a prime of which 2 is a primitive root.
    moduli.extend([4, 60, 130, 268, 562].map(|n| (0..=n).rev().collect()));
    moduli
}

#[test]
fn arithmetic_matches_the_model() {
    for modulus in moduli() {
        let model = Model::new(&modulus);
        let n = modulus[0];
        let mut random = Random::new(n);
        let values =
            [ZERO, ONE, Bits::with([n - 1]), Bits::with(0..n), random.bits(n), random.bits(n)];
        let traces = values.map(|a| model.trace(a));
        for backend in backends() {
            let field = Field::with_backend(&modulus, backend).unwrap();
            let read = |result: Result<Element, Error>| Bits::of(&field, &result.unwrap());
            for (a, trace) in values.into_iter().zip(traces) {
                let x = a.element(&field);
                for b in values {
                    let y = b.element(&field);
                    assert_eq!(read(field.add(&x, &y)), a + b);
                    assert_eq!(read(field.mul(&x, &y)), model.mul(a, b), "{field:?} on {backend}");
                    let mut product = x;
                    field.mul_assign(&mut product, &y).unwrap();
                    assert_eq!(Ok(product), field.mul(&x, &y));
                }
                assert_eq!(read(field.square(&x)), model.mul(a, a));
                assert_eq!(read(field.sqrt(&model.mul(a, a).element(&field))), a);
                assert_eq!(field.trace(&x), Ok(trace), "{field:?}");
                match field.invert(&x) {
                    Err(error) => assert_eq!((a, error), (ZERO, Error::DivisionByZero)),
                    inverse => assert_eq!(model.mul(a, read(inverse)), ONE),
                }
            }
        }
    }
}

#[test]
fn powers_and_slice_forms_match_the_model() {
    for modulus in moduli() {
        let model = Model::new(&modulus);
        let n = modulus[0];
        let field = Field::new(&modulus).unwrap();
        let mut random = Random::new(n);
        let read = |result: Result<Element, Error>| Bits::of(&field, &result.unwrap());
        let values = [(); 6].map(|()| random.poly(n, 1)[0]);
        let elements = values.map(|a| a.element(&field));
        let a = values[0];
        let x = &elements[0];

        let conjugates: Vec<_> = model.conjugates(a).collect();
        for times in [0, 1, n - 1, n, usize::MAX] {
            assert_eq!(read(field.square_times(x, times)), conjugates[times % n]);
        }
        for exponent in [0, 1, random.below(1 << 30)] {
            assert_eq!(read(field.pow(x, &exponent.to_le_bytes())), model.pow(a, exponent));
        }
        let half_trace = conjugates.iter().step_by(2).fold(ZERO, |sum, &a| sum + a);
        let expected = if n % 2 == 1 { Ok(half_trace) } else { Err(Error::EvenDegree(n)) };
        assert_eq!(field.half_trace(x).map(|u| Bits::of(&field, &u)), expected);
        assert_eq!(model.mul(read(field.div(x, &elements[1])), values[1]), a);

        let dot = (0..3).fold(ZERO, |sum, i| sum + model.mul(values[i], values[3 + i]));
        assert_eq!(read(field.dot(&elements[..3], &elements[3..])), dot);
        let mut inverses = elements;
        field.invert_all(&mut inverses).unwrap();
        for (a, inverse) in values.into_iter().zip(inverses) {
            assert_eq!(model.mul(a, Bits::of(&field, &inverse)), ONE);
        }

        assert_eq!(field.bytes(x).unwrap(), a.bytes()[..n.div_ceil(8)]);
        assert_eq!(field.element_from_hex(&format!("{x:#x}").to_uppercase()), Ok(*x));
    }
}

/// The number of division steps, and how they are grouped, differ for every degree.
#[test]
fn every_degree_inverts() {
    for n in 1..=Field::MAX_DEGREE {
        let field = Field::of_degree(n).unwrap();
        let model = Model::new(field.modulus());
        let mut random = Random::new(n);
        for a in [ONE, Bits::with([n - 1]), Bits::with(0..n), random.poly(n, 1)[0]] {
            let inverse = field.invert(&a.element(&field)).unwrap();
            assert_eq!(model.mul(a, Bits::of(&field, &inverse)), ONE, "{field:?}");
        }
    }
}

#[test]
fn exactly_the_irreducible_moduli_are_accepted() {
    // OEIS A001037: the number of irreducible binary polynomials of each degree.
    for (n, expected) in (1..).zip([2, 1, 2, 3, 6, 9, 18, 30, 56, 99, 186, 335]) {
        let accepted = (1_usize << n..2 << n).filter(|polynomial| {
            let exponents: Vec<_> = (0..=n).filter(|e| polynomial >> e & 1 == 1).collect();
            Field::new(&exponents).inspect_err(|error| assert_eq!(*error, Error::Reducible)).is_ok()
        });
        assert_eq!(accepted.count(), expected, "degree {n}");
    }
}

#[test]
fn default_moduli_follow_their_rule() {
    for n in 2..=Field::MAX_DEGREE {
        let top = (n - 1).min(32);
        let pairs = || (3..=top).flat_map(|a| (2..a).map(move |b| (a, b)));
        let first = (1..=top)
            .map(|a| vec![n, a, 0])
            .chain(pairs().map(|(a, b)| vec![n, a, b, 1, 0]))
            .chain(pairs().flat_map(|(a, b)| (2..b).map(move |c| vec![n, a, b, c, 0])))
            .find(|modulus| Field::new(modulus).is_ok());
        assert_eq!(Field::default_modulus(n).ok(), first);
    }
}

#[test]
fn bad_input_is_refused() {
    assert_eq!(Field::new(&[]), Err(Error::FieldDegree(0)));
    assert_eq!(Field::new(&[577, 1, 0]), Err(Error::FieldDegree(577)));
    assert_eq!(Field::of_degree(0), Err(Error::FieldDegree(0)));
    assert_eq!(Field::new(&[7, 1, 1, 0]), Err(Error::RepeatedExponent(1)));

    let field = Field::new(&[7, 1, 0]).unwrap();
    let other = Field::new(&[7, 3, 0]).unwrap();
    assert_eq!(field.element(&[0x80]), Err(Error::OutsideField(7)));
    assert_eq!(field.element(&[1, 0, 1]), Err(Error::OutsideField(7)));
    assert_eq!(field.element(&[1, 0, 0]), Ok(field.element_truncated(&[0x81, 0xff])));
    assert_eq!(field.mul(&field.one(), &other.one()), Err(Error::MixedFields));
    assert_eq!(field.mul_assign(&mut other.one(), &field.one()), Err(Error::MixedFields));
    assert_eq!(field.dot(&[field.one()], &[other.one()]), Err(Error::MixedFields));
    assert!(matches!(field.dot(&[field.one()], &[]), Err(Error::Size { .. })));
    assert_eq!(field.div(&field.one(), &field.zero()), Err(Error::DivisionByZero));
    let before = [field.element(&[5]).unwrap(), field.zero()];
    let mut after = before;
    assert_eq!((field.invert_all(&mut after), after), (Err(Error::DivisionByZero), before));
    for text in ["", "0x", "1f", "0x1g", "0x 1", "0x-1", "0x:", "0x@", "0xé"] {
        assert_eq!(field.element_from_hex(text), Err(Error::NotHex), "{text}");
    }
    assert_eq!(field.square(&Field::new(&[0, 1, 7]).unwrap().one()), Ok(field.one()));
}

#[test]
fn elements_are_ranked_as_integers() {
    let field = Field::of_degree(130).unwrap();
    let ascending =
        [ZERO, Bits::with(0..64), Bits::with([64]), Bits::with([64, 0]), Bits::with([129])];
    let shuffled = [3, 0, 4, 2, 1].map(|i| ascending[i].element(&field));
    for (rank, expected) in ascending.iter().enumerate() {
        assert_eq!(Element::select_by_rank(&shuffled, rank), Some(expected.element(&field)));
    }
    assert_eq!(Element::select_by_rank(&shuffled, 5), None);
    assert_eq!(format!("{:#x}", shuffled[0]), "0x10000000000000001");
}
