"""Seeded matrices and polynomials, as plain ints, and what PARI/GP makes of them."""

import hashlib
import json
from pathlib import Path

# Each field's order and modulus.
MATRIX_FIELDS = [(2, None), (8, 0xB), (16, 0x13), (256, 0x11B), (3, None), (31, None), (4093, None)]
POLYNOMIAL_FIELDS = [
    *[(2, None), (16, 0x13), (256, 0x11D), (3, None), (31, None), (4093, None)],
    *[(2**64, 2**64 + 0x1B), (2**174, 2**174 + 2**13 + 1)],
]

# Rows, columns and kind. The larger ones have several panels of 64 columns.
MATRICES = [
    *[(0, 0, "random"), (0, 3, "random"), (3, 0, "random"), (1, 1, "random"), (4, 4, "zero")],
    *[(5, 5, "random"), (7, 12, "repeats"), (12, 7, "random"), (9, 9, "sparse")],
    *[(65, 65, "random"), (70, 70, "repeats"), (130, 130, "sparse"), (131, 131, "shuffle")],
    *[(40, 150, "repeats"), (150, 70, "repeats")],
]

# The degree and the multiplicity of each random polynomial in a product.
PRODUCTS = [
    *[[], [(1, 1)], [(2, 1)], [(5, 2)], [(1, 7), (2, 4), (3, 3), (4, 6)], [(1, 1)] * 9],
    *[[(2, 1)] * 8 + [(3, 1)] * 6, [(45, 1)], [(120, 1), (9, 2)]],
]


def draws(label, order, count):
    width = order.bit_length() // 8 + 5
    data = hashlib.shake_128(repr((label, order)).encode()).digest(count * width)
    return [int.from_bytes(data[i * width :][:width], "little") % order for i in range(count)]


def matrix(order, rows, columns, kind):
    entries = draws((rows, columns, kind), order, rows * columns)
    places = draws("places", 1 << 30, (rows + 1) * (columns + 1))
    order_of_rows = sorted(range(rows), key=places.__getitem__)

    def entry(i, j):
        if kind == "repeats":
            return entries[places[i] % rows * columns + places[-j] % columns]
        if kind == "shuffle":
            return (entries[i] or 1) * (order_of_rows[i] == j)
        is_kept = kind == "random" or (kind == "sparse" and places[i * columns + j] % rows < 2)
        return entries[i * columns + j] * is_kept

    return [[entry(i, j) for j in range(columns)] for i in range(rows)]


def polynomial(label, order, degree):
    *lower, top = draws((label, degree), order, degree + 1)
    return [*lower, top or 1]


def hfe(order, degree):
    coefficients = polynomial("hfe", order, degree)
    return [c * (e.bit_count() <= 2) for e, c in enumerate(coefficients)]


def name(order):
    return order if order < 1 << 16 else f"2^{order.bit_length() - 1}"


def digest(value):
    """Of ints in nested lists."""
    return hashlib.sha256(json.dumps(value).encode()).hexdigest()[:8]


def expected(*key):
    """The digests for one case, each computed by PARI/GP 2.15.2."""
    lines = (Path(__file__).parent / "pari.txt").read_text().splitlines()
    label = " ".join(map(str, key)) + ": "
    (line,) = (line for line in lines if line.startswith(label))
    return line.removeprefix(label).split()
