import pickle

import galois
import numpy as np
import pytest

import quadrica
from quadrica import BinaryField, Field, FieldArray, Matrix, field

AES, TOWER, PRIME, LARGE = field(256, 0x11B), field(256, "tower"), field(31), field(2**174)
FIELDS = [field(2), field(8), AES, TOWER, PRIME, field(4093), field(2**9), field(2**64), LARGE]


def tower_product(a, b, degree=8):
    """Each step of the tower adjoins a root of y² + y + c, for the top bit c of the field below."""
    if degree == 1:
        return a & b
    half = degree // 2
    (a1, a0), (b1, b0) = divmod(a, 1 << half), divmod(b, 1 << half)
    low, high = tower_product(a0, b0, half), tower_product(a1, b1, half)
    middle = tower_product(a0, b1, half) ^ tower_product(a1, b0, half) ^ high
    return low ^ tower_product(high, 1 << half - 1, half) | middle << half


def test_fields_of_every_kind():
    assert AES == BinaryField(8, (8, 4, 3, 1, 0)) == field(256, modulus="x^8+x^4+x^3+x+1")
    assert isinstance(AES, BinaryField) and all(isinstance(f, Field) for f in FIELDS)
    assert len({*FIELDS, field(256, 0x11D)}) == len(FIELDS) + 1
    assert [(f.order, f.characteristic, f.degree, f.modulus) for f in [TOWER, PRIME, LARGE]] == [
        (256, 2, 8, "tower"),
        (31, 31, 1, None),
        (2**174, 2, 174, (174, 13, 0)),
    ]
    for f in FIELDS:
        assert pickle.loads(pickle.dumps(f)) == f == eval(repr(f), vars(quadrica))
        a = f.random(seed=1)
        assert f.from_bytes(bytes(a)) == a == f.random(seed=1) == pickle.loads(pickle.dumps(a))
    assert f"{AES(10)} {AES(10):08b} {TOWER(10):#04x} {PRIME(10)}" == "0xa 00001010 0x0a 10"


def test_elements_follow_their_models():
    for a, b in np.random.default_rng(1).integers(256, size=(200, 2)).tolist():
        assert (TOWER(a) * TOWER(b), TOWER(a) + TOWER(b)) == (tower_product(a, b), a ^ b)
        x, y = PRIME(a % 31), PRIME(b % 30 + 1)
        assert (x + b, a - x, x * y, -x) == ((a + b) % 31, 0, a * int(y) % 31, -a % 31)
        assert (1 / y, y**-a) == (pow(int(y), -1, 31), pow(int(y), -a, 31))
        assert (x * x).sqrt() == min(a % 31, -a % 31)


@pytest.mark.parametrize("f", FIELDS)
def test_arrays_follow_their_elements(f):
    a, b, c = f.random(131, seed=1), f.random(131, seed=2), f.random(seed=3)
    assert list(a * b - c) == [x * y - c for x, y in zip(a, b)]
    assert list(1 - a**5 + b**0) == [1 - x**5 + 1 for x in a]
    nonzero = b[b != 0]
    assert list(c / nonzero) == [c / y for y in nonzero] == list(c * nonzero**-1)
    assert (a[:4].reshape(4, 1) * b[:3])[3, 2] == a[3] * b[2]
    assert np.asarray(a).tolist() == [int(x) for x in a] == pickle.loads(pickle.dumps(a)).tolist()
    assert (f.array(np.asarray(a)) == a).all() and (f.array(list(a)) == a.tolist()).all()
    assert (f.array([]) * c).shape == (0,)
    # Draws reach the top bit.
    assert f.order // 2 <= max(a.tolist()) < f.order


def test_conversions_to_and_from_galois():
    for f in [field(2), AES, TOWER, PRIME, field(2**64), LARGE]:
        a, b = f.random((3, 4), seed=1), f.random((3, 4), seed=2)
        product = a.to_galois() * b.to_galois()
        assert type(product) is f.to_galois() and (f.array(product) == a * b).all()
        assert (Field.from_galois(f.to_galois()) == f) == (f != TOWER)
        assert FieldArray.from_galois(product).tolist() == product.tolist()
    m = galois.GF(256).Random((6, 6), seed=1)
    assert np.array_equal(Matrix.from_galois(m).inverse().to_galois(), np.linalg.inv(m))
    with pytest.raises(ValueError, match="another field"):
        Matrix(AES, m)
    for convert, values in [(AES, m[0, 0]), (AES.polynomial, m[0])]:
        with pytest.raises(ValueError, match="another field"):
            convert(values)
    assert field(256, 0x11D)(m[0, 0]) == int(m[0, 0])
    assert TOWER(TOWER.array([7]).to_galois()[0]) == 7


def test_a_size_past_the_limit_is_refused_before_it_is_converted():
    for make in [
        lambda: AES.array(range(2**31)),
        lambda: Matrix(AES, [np.zeros(2**17, np.uint8)] * 2**17),
        lambda: Matrix(PRIME, [[0] * 2**15] * 2**15),
    ]:
        with pytest.raises(ValueError, match="limit"):
            make()


def test_both_moduli_of_degree_one_give_one_field():
    assert field(2, 2) == field(2, 3) == field(2)


@pytest.mark.parametrize(
    "call, error, cause",
    [
        (lambda: field(9), ValueError, "power of two, or an odd prime"),
        (lambda: field(4099), ValueError, "below 4096"),
        (lambda: field(-2), ValueError, "power of two"),
        (lambda: field(2**577), ValueError, "from 1 to 576"),
        (lambda: field(31, 0x11B), ValueError, "no modulus"),
        (lambda: field(4, "tower"), ValueError, "16 or 256"),
        (lambda: PRIME(31), ValueError, "not below 31"),
        (lambda: PRIME(3).sqrt(), ValueError, "not a square"),
        (lambda: AES(1) * TOWER(1), ValueError, "another field"),
        (lambda: PRIME(1) + field(37)(1), ValueError, "another field"),
        (lambda: AES.array([1]) * TOWER.array([1]), ValueError, "another field"),
        (lambda: AES.array([1, 2]) * AES.array([1, 2, 3]), ValueError, "shape"),
        (lambda: AES(3) * np.int64(3), ValueError, "0 or 1"),
        (lambda: np.int64(3) * AES(3), ValueError, "0 or 1"),
        (lambda: FieldArray(31, [1]), TypeError, "expected a field"),
        (lambda: AES.array([1]) * 2, ValueError, "0 or 1"),
        (lambda: np.array([1]) * AES.array([1]), TypeError, "unsupported"),
        (lambda: field(2**9).array(np.array([512])), ValueError, "not an element"),
        (lambda: LARGE.array([1 << 174]), ValueError, "does not fit"),
        (lambda: 1 / LARGE.array([1, 0, 2]), ZeroDivisionError, "zero"),
        (lambda: field(2).array([1, 0]).inverse(), ZeroDivisionError, "zero"),
        (lambda: LARGE.random((10**6, 10**6)), ValueError, "limit"),
        (lambda: AES.random((10**5, 1)) * AES.random(10**5), ValueError, "limit"),
    ],
)
def test_bad_input_raises(call, error, cause):
    with pytest.raises(error, match=cause):
        call()
