"""The least time in which our algorithms could run on the CPU of the races.

A bound counts only the instruction that limits each kernel, at its measured rate, and leaves out
everything else. Times are in nanoseconds.
"""

from math import ceil, e
from typing import NamedTuple

# At 3.25 GHz, four carry-less products take two cycles, and eight rounds of AES take one.
CLMUL = 0.153
AES_ROUND = 0.0385
# One linear map of 64 bytes.
BYTE_MAP = 0.154
# 32 products of 16 bits, with their addition.
MULTIPLY_ADD = 0.155
# One permutation of up to eight states: 24 rounds of 90 instructions, four to a cycle.
KECCAK = 24 * 90 * 0.079
# A byte read in order from the second-level cache.
READ = 0.005

# The carry-less products in a product of elements, by their number of words.
KARATSUBA = {3: 6, 6: 18}


class Bound(NamedTuple):
    keygen: float
    sign: float
    verify: float


def hfe(degree: int, n: int, delta: int, v: int, attempts: float) -> Bound:
    """GeMSS and Gui."""
    product = KARATSUBA[ceil(n / 64)] * CLMUL
    coefficients, conjugates = (n + v) ** 2 / 2, degree.bit_length()
    outer_matrix = ceil(n / 8) * ceil((n - delta) / 8) / 64 * BYTE_MAP
    keygen = coefficients * (conjugates // 2 * product + outer_matrix)

    if degree <= 40:
        # Squarings take d²/4 products, and the odd powers and the compositions d²/2.
        stride = (2 * n) ** 0.5
        frobenius = (
            ((stride + degree / 2) / 4 + (degree / 2 + n / stride) / 2) * degree**2 * product
        )
    else:
        first, last = 2 * ceil((n - 1) / 16), 2 * ceil(n / 16)
        terms = sum(exponent.bit_count() <= 2 for exponent in range(degree + 1))
        maps = terms / 2 * (2 * (first + last) - 38) + 2 * first * last + last**2 / 8
        frobenius = n * (degree - 1) / 64 * maps * BYTE_MAP
    gcd = 1.5 * degree**2 * product
    return Bound(keygen, attempts * (frobenius + gcd), coefficients * (n - delta) / 8 * READ)


def gemss(degree: int, n: int, delta: int, v: int) -> Bound:
    """Four rounds, in each of which an attempt has a root with a chance of 1 - 1/e."""
    return hfe(degree, n, delta, v, 4 / (1 - 1 / e))


def gui(degree: int, n: int, delta: int, v: int) -> Bound:
    """Two rounds in a row must have a unique root."""
    return hfe(degree, n, delta, v, e + e**2)


def uov(n: int, m: int, width: int, compact: bool) -> Bound:
    """`width` is the bytes of one coefficient in all equations. The secret key is expanded."""
    v, scale = n - m, width / 64 * BYTE_MAP
    p1, p2, p3 = v * (v + 1) / 2, v * m, m * (m + 1) / 2
    # Of ten rounds of AES, the first two come from a table.
    expansion = (p1 + p2) * width / 16 * 8 * AES_ROUND
    keygen = expansion + (2 * p1 + p2) * m * scale
    sign, verify = (p1 + p2) * width * READ, (p1 + p2 + p3) * width * READ
    return Bound(keygen, sign, expansion + (p1 + p2 + p3) * scale if compact else verify)


def meds(m: int, t: int, states: int) -> Bound:
    """A compact set, whose hash has this many `states` side by side."""
    length = m * (m + 1)
    image = (3 * m - 1) * m * length / 32 * MULTIPLY_ADD
    blocks = m * (length - m) / 136
    sampling = 2 * blocks * KECCAK
    rounds = sampling + t * (image + 1.5 * blocks * KECCAK / states)
    return Bound(sampling + image, rounds, rounds)


BOUNDS = {
    "gemss128": gemss(513, 174, 12, 12),
    "gemss256": gemss(513, 354, 30, 33),
    "bluegemss128": gemss(129, 175, 13, 14),
    "redgemss128": gemss(17, 177, 15, 15),
    "gui-184": gui(33, 184, 16, 16),
    "uov-ip": uov(119, 45, 45, compact=False),
    "uov-ip-pkc": uov(119, 45, 45, compact=True),
    "uov-is": uov(160, 64, 32, compact=False),
    "uov-iii": uov(193, 72, 72, compact=False),
    "meds-21595": meds(25, 144, 1),
    "meds-21595-parhash": meds(25, 144, 8),
}
