import pickle

import numpy as np
import pytest

import cases
import quadrica
from quadrica import Matrix

AES, TOWER, PRIME = quadrica.field(256, 0x11B), quadrica.field(256, "tower"), quadrica.field(31)


def results(m):
    """In the order of pari.txt."""
    found = [(m @ m.T).tolist(), m.rank(), m.echelon_form().tolist(), m.kernel().tolist()]
    if m.shape[0] == m.shape[1]:
        found += [int(m.determinant()), [int(c) for c in m.charpoly()]]
        found += [m.inverse().tolist()] if m.determinant() else []
    return found


@pytest.mark.parametrize("order, modulus", cases.MATRIX_FIELDS)
def test_matrices_are_those_of_pari(order, modulus):
    field = quadrica.field(order, modulus)
    for rows, columns, kind in cases.MATRICES:
        entries = np.array(cases.matrix(order, rows, columns, kind), int).reshape(rows, columns)
        m = Matrix(field, entries)
        assert np.array_equal(m, entries)
        found = [cases.digest(result) for result in results(m)]
        assert found == cases.expected("matrix", order, rows, columns, kind), (rows, columns, kind)

        b = m @ field.random(columns, seed=1)
        assert (m @ m.solve(b)).tolist() == b.tolist()
        if m.rank() < rows:
            # The left kernel has a vector that is not orthogonal to this.
            outside = np.arange(rows) == np.flatnonzero(m.T.kernel()[0])[0]
            with pytest.raises(ValueError, match="no solution"):
                m.solve(outside)


@pytest.mark.parametrize("field", [AES, TOWER, PRIME, quadrica.field(4093)])
def test_operators_agree_with_the_elements(field):
    a, b = Matrix.random(field, 3, 3, seed=1), Matrix.random(field, 3, 3, seed=2)
    x, c = field.random(3, seed=3), field(7)

    def table(entry):
        return Matrix(field, [[entry(i, j) for j in range(3)] for i in range(3)])

    assert a @ b == table(lambda i, j: sum(a[i, k] * b[k, j] for k in range(3)))
    assert a + b == table(lambda i, j: a[i, j] + b[i, j]) != a
    assert a - c * b == table(lambda i, j: a[i, j] - c * b[i, j]) == -(b * c - a)
    assert list(a @ x) == [sum(row * x) for row in a] == list(np.asarray(x) @ a.T)
    assert (a**5, a**0, a**-1 @ b) == (a @ a @ a @ a @ a, Matrix.identity(field, 3), a.solve(b))
    terms = (coefficient * a**e for e, coefficient in enumerate(a.charpoly()))
    assert sum(terms, Matrix.zeros(field, 3, 3)) == Matrix.zeros(field, 3, 3)
    assert a[1:, :2] == Matrix(field, np.asarray(a)[1:, :2]) and Matrix(field, list(a)) == a
    assert {a: "found"}[pickle.loads(pickle.dumps(a))] == "found"


ONES = Matrix(AES, [[1, 1], [1, 1]])
WIDE = Matrix.zeros(PRIME, 2, 3)
VAST = np.broadcast_to(0, (10**6, 10**6))


@pytest.mark.parametrize(
    "call, error, cause",
    [
        (lambda: ONES @ Matrix(TOWER, ONES.tolist()), ValueError, "another field"),
        (lambda: ONES + Matrix(PRIME, ONES.tolist()), ValueError, "another field"),
        (lambda: ONES @ TOWER.array([1, 2]), ValueError, "another field"),
        (lambda: ONES * TOWER(2), ValueError, "another field"),
        (lambda: Matrix(AES, [[PRIME(1)]]), ValueError, "another field"),
        (lambda: Matrix(AES, [AES.array([1]), TOWER.array([1])]), ValueError, "another field"),
        (lambda: WIDE @ WIDE, ValueError, r"shapes \(2, 3\) and \(2, 3\) do not fit"),
        (lambda: WIDE + WIDE.T, ValueError, "do not fit"),
        (lambda: WIDE.solve([1, 2, 3]), ValueError, "do not fit"),
        (lambda: Matrix(AES, [1, 2]), ValueError, "two axes"),
        (lambda: Matrix(AES, [[1, 2], [3]]), ValueError, "one shape"),
        (WIDE.inverse, ValueError, "square, not 2 × 3"),
        (WIDE.determinant, ValueError, "square"),
        (WIDE.charpoly, ValueError, "square"),
        (ONES.inverse, ValueError, "singular"),
        (lambda: ONES.solve([0, 1]), ValueError, "no solution"),
        (lambda: Matrix(AES, [[256]]), ValueError, "256 is not an element"),
        (lambda: Matrix(PRIME, [[31]]), ValueError, "31 is not an element"),
        (lambda: Matrix(PRIME, [[-1]]), ValueError, "-1 is not an element"),
        (lambda: Matrix(PRIME, [[0.5]]), TypeError, "float"),
        (lambda: ONES * ONES, TypeError, "unsupported"),
        (lambda: Matrix(quadrica.field(512), [[1]]), ValueError, "at most 256"),
        (lambda: Matrix(AES, VAST), ValueError, "limit"),
        (lambda: Matrix.random(PRIME, 10**6, 10**6), ValueError, "limit"),
        (lambda: Matrix.identity(AES, 10**6), ValueError, "limit"),
        (lambda: Matrix.zeros(PRIME, 1, 10**6).kernel(), ValueError, "limit"),
        (
            lambda: Matrix.zeros(PRIME, 10**6, 1) @ Matrix.zeros(PRIME, 1, 10**6),
            ValueError,
            "limit",
        ),
    ],
)
def test_bad_input_raises(call, error, cause):
    with pytest.raises(error, match=cause):
        call()
