import itertools
import pickle
import random

import numpy as np
import pytest

from quadrica import BinaryField

F = BinaryField(174)
AES = BinaryField(8, modulus=(8, 4, 3, 1, 0))


def model_product(field, a, b):
    modulus, product = sum(1 << e for e in field.modulus), 0
    for bit in bin(b)[2:]:
        product = product << 1 ^ (a if bit == "1" else 0)
        product = min(product, product ^ modulus)
    return product


@pytest.mark.parametrize("degree", [1, 8, 64, 65, 174, 571])
def test_operators_agree_with_a_model(degree):
    field, rng = BinaryField(degree), random.Random(degree)
    for _ in range(20):
        x, y = rng.getrandbits(degree), rng.getrandbits(degree) | 1
        a, b = field(x), field(y)
        assert int(a * b) == model_product(field, x, y)
        assert a + b == a - b == x ^ y
        assert (a / b * b, 1 / b, b**-1, -a) == (a, b.inverse(), b.inverse(), a)
        assert a ** (1 << degree) == a == a.sqrt() ** 2
    assert a.trace() == sum(a ** (1 << i) for i in range(degree))


def test_elements_behave_as_python_values():
    a = AES(np.uint8(0x57))
    assert (repr(a), hex(a * AES(0x83)), bool(a), bool(a + a)) == ("0x57", "0xc1", True, False)
    assert {a: "found"}[0x57] == "found"
    assert a != F(0x57) and a != "0x57"
    assert F == BinaryField(174, modulus=(174, 13, 0)) != AES


def test_roots_are_those_of_fips_197():
    assert AES.roots({2: 1, 1: 0xD4, 0: 0xC1}) == AES.roots([0xC1, 0xD4, 1]) == [0x57, 0x83]


def test_polynomials():
    x, roots = F.polynomial([0, 1]), [F(5), F(1 << 100), F(1 << 173)]
    f = (x - roots[0]) * (x - roots[2]) * (roots[1] + x)
    assert (f.degree, f.roots(), f(roots[1]), f.frobenius()) == (3, roots, 0, x)
    quotient, remainder = divmod(f + 1, x - roots[0])
    assert (quotient.roots(), remainder.terms()) == (roots[1:], {0: 1})
    assert f.gcd(quotient * x) == quotient == f // (x - roots[0])
    assert (x * x).compose_mod(x + 1, f) == x * x + 1
    assert ((f % f).degree, bool(f % f)) == (-1, False)
    assert pickle.loads(pickle.dumps((F, roots, f))) == (F, roots, f)


@pytest.mark.parametrize(
    "call, error, cause",
    [
        (lambda: BinaryField(577), ValueError, "from 1 to 576"),
        (lambda: BinaryField(174, (174, 12, 0)), ValueError, "reducible"),
        (lambda: BinaryField(9, AES.modulus), ValueError, "degree 8, not 9"),
        (lambda: AES(256), ValueError, "does not fit"),
        (lambda: F(1 << 174), ValueError, "does not fit"),
        (lambda: F(-1), ValueError, "negative"),
        (lambda: F(1.0), TypeError, "float"),
        (lambda: F(AES(1)), ValueError, "another field"),
        (lambda: F(1) * AES(1), ValueError, "another field"),
        (lambda: 2 * F(1), ValueError, "0 or 1"),
        (lambda: F(1) + "1", TypeError, "unsupported"),
        (lambda: F(1) / 0, ZeroDivisionError, "zero"),
        (lambda: F(0) ** -1, ZeroDivisionError, "zero"),
        (lambda: F.polynomial([1]) % 0, ZeroDivisionError, "zero"),
        (lambda: F.roots({}), ValueError, "zero polynomial"),
        (lambda: F.roots({-1: 1}), ValueError, "exponent"),
        (lambda: F.roots({1 << 40: 1}), ValueError, "at most"),
        (lambda: F.roots(itertools.repeat(1)), ValueError, "at most"),
    ],
)
def test_bad_input_raises(call, error, cause):
    with pytest.raises(error, match=cause):
        call()
