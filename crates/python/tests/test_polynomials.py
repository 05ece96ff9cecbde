import math
import pickle
from collections.abc import Sequence

import numpy as np
import pytest

import cases
import quadrica

F, TOWER, PRIME = quadrica.BinaryField(174), quadrica.field(16, "tower"), quadrica.field(31)


def ints(f):
    return [int(c) for c in f]


@pytest.mark.parametrize("order, modulus", cases.POLYNOMIAL_FIELDS)
def test_polynomials_are_those_of_pari(order, modulus):
    field = quadrica.field(order, modulus)

    def drawn(label, degree):
        return field.polynomial(cases.polynomial(label, order, degree))

    for index, parts in enumerate(cases.PRODUCTS):
        powers = (drawn(i, degree) ** k for i, (degree, k) in enumerate(parts))
        f, g = math.prod(powers, start=drawn("constant", 0)), drawn("g", 6) * drawn(0, 1)
        found = [
            ints(f),
            [[ints(factor), k] for factor, k in f.factor()],
            int(f.is_irreducible()),
            ints(f.roots()),
            ints(f.derivative()),
            [ints(part) for part in f.xgcd(g)],
            ints(pow(g, 10**25, f)),
            ints(f.frobenius()),
            ints(g.minimal_polynomial(f)),
            f(cases.draws("points", order, 20)).tolist(),
        ]
        assert list(map(cases.digest, found)) == cases.expected("product", cases.name(order), index)
        assert all(factor.is_irreducible() for factor, _ in f.factor())

    images = [field.polynomial(cases.hfe(order, d)).frobenius() for d in [33, 129, 130, 256, 513]]
    minimal = [field(a).minimal_polynomial() for a in [0, 1, *cases.draws("elements", order, 3)]]
    found = [cases.digest(ints(f)) for f in images + minimal]
    assert found == cases.expected("field", cases.name(order))


@pytest.mark.parametrize("field, count", [(F, 0), (F, 1), (F, 700), (TOWER, 16), (PRIME, 31)])
def test_interpolation_inverts_evaluation(field, count):
    f = field.polynomial(field.random(count, seed=1))
    points = field.random(count, seed=2) if field == F else field.array(range(count))
    values = f(points)
    assert list(values) == [f(x) for x in points]
    assert field.interpolate(points, values) == f


def test_a_tower_has_its_own_factors():
    # The tower adjoins α = 2 with α² = α + 1, and then β = 4 with β² = β + α.
    assert TOWER.roots([1, 1, 1]) == [2, 3] and TOWER.roots([2, 1, 1]) == [4, 5]
    x = TOWER.polynomial([0, 1])
    assert (x**16 - x).factor() == [(x + TOWER(a), 1) for a in range(16)]


@pytest.mark.parametrize("field", [F, TOWER, PRIME])
def test_polynomials_are_numbers_and_sequences(field):
    f, x, zero = field.polynomial([5, 0, 3]), field.polynomial([0, 1]), field.polynomial([])
    assert (len(f), list(f), list(reversed(f))) == (3, [5, 0, 3], [3, 0, 5])
    assert (f[0], f[-1], f[1:], 3 in f, len(zero), bool(zero)) == (5, 3, [0, 3], True, 0, False)
    assert f == field(3) * x**2 + field(5) == +f == -(0 - f) == sum([f, zero]) != x
    assert isinstance(f, Sequence) and (f.index(3), f.count(0)) == (2, 1)
    assert (f(f), f(zero), zero(f)) == (field(3) * f * f + field(5), 5, 0)
    assert f.monic() == f / f[-1] and f.monic()[-1] == 1
    assert (zero, x**0, zero**0, 1 - x + x, divmod(1, x)) == (0, 1, 1, 1, (0, 1))
    assert (1 // x, 1 % x, pow(x, -3, f) * x**3 % f) == (0, 1, 1)
    assert {f: "f", 1: "one"}[x**0] == "one" and hash(f) == hash(f + 0)
    assert pickle.loads(pickle.dumps(f)) == f != quadrica.field(256).polynomial([5, 0, 3])
    assert (x**0) ** 10**30 == 1 and zero.xgcd(zero) == (0, 0, 0)
    assert not zero.is_irreducible() and zero.minimal_polynomial(f) == x


X = F.polynomial([0, 1])


@pytest.mark.parametrize(
    "call, error, cause",
    [
        (lambda: X + PRIME.polynomial([1]), ValueError, "another field"),
        (lambda: TOWER.polynomial([1]).xgcd(quadrica.field(16)(1)), ValueError, "another field"),
        (lambda: X(TOWER.array([1])), ValueError, "another field"),
        (lambda: PRIME.polynomial([31]), ValueError, "not below 31"),
        (lambda: X[2], IndexError, "past the degree"),
        (lambda: X**-1, ValueError, "needs a modulus"),
        (lambda: X ** F(2), ValueError, "takes an int"),
        (lambda: pow(X, -1, X * X), ValueError, "not invertible"),
        (lambda: pow(X, 2, X - X), ZeroDivisionError, "zero"),
        (lambda: X / 0, ZeroDivisionError, "zero"),
        (lambda: (X - X).factor(), ValueError, "zero polynomial"),
        (lambda: F.interpolate([1, 1], [2, 3]), ValueError, "distinct"),
        (lambda: PRIME.interpolate([1, 1], [2, 3]), ValueError, "distinct"),
        (lambda: F.interpolate([1, 2], [3]), ValueError, "expected 2"),
        (lambda: X**10**30, ValueError, "at most"),
        (lambda: PRIME.polynomial([0, 1]) ** 10**30, ValueError, "limit"),
        (lambda: F.polynomial({10**6: 1, 0: 1}).factor(), ValueError, "limit"),
    ],
)
def test_bad_input_raises(call, error, cause):
    with pytest.raises(error, match=cause):
        call()


def test_a_matrix_is_put_in_whole():
    m = quadrica.Matrix(PRIME, [[1, 2], [3, 4]])
    # By Cayley and Hamilton, and by hand.
    assert m.charpoly()(m).tolist() == [[0, 0], [0, 0]]
    assert PRIME.polynomial([1, 0, 1])(m).tolist() == [[8, 10], [15, 23]]
    with pytest.raises(ValueError, match="another field"):
        TOWER.polynomial([])(m)


def test_an_integer_of_numpy_is_a_constant():
    f, one = PRIME.polynomial([20, 2]), np.int64(1)
    assert ints(f + one) == ints(one + f) == [21, 2]
    assert ints(f * np.uint8(2)) == [9, 4]
    with pytest.raises(TypeError):
        f + np.array([1, 1])
