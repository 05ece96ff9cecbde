"""Quadratic systems, to and from NumPy arrays."""

from __future__ import annotations

import functools
import io
import math
import warnings
from collections.abc import Sequence
from typing import IO, Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _quadrica
from ._array import check_field, to_cells, to_numbers
from ._matrix import Matrix
from ._quadrica import Field, System

Elements = NDArray[np.uint8]
Modulus = int | Sequence[int] | str | None
Format = Literal["challenge", "sage", "magma", "singular", "msolve", "anf", "cnf-xor"]

_BYTE = np.dtype(np.uint8)


def to_field(order: int | Field, modulus: Modulus) -> Field:
    """The field of a system whose coefficients the caller gives."""
    if isinstance(order, Field):
        if modulus is not None:
            raise ValueError("a field has its modulus already")
        field = order
    else:
        field = _quadrica.field(order, modulus)
    if field.order > 256:
        raise ValueError("a system needs a field of at most 256 elements")
    # GF(4) has only one modulus.
    if field is not order and modulus is None and field.degree > 2:
        raise ValueError(
            f"coefficients in GF({order}) need their modulus, such as modulus=system.modulus; "
            f"the MQ Challenge has {QuadraticSystem.random(order, 1, 1).modulus:#x}"
        )
    return field


def to_elements(field: Field, values: ArrayLike) -> Elements:
    """The values as bytes. NumPy itself would wrap 256 to 0 and round 1.5 to 1."""
    array = values if type(values) is np.ndarray else to_numbers(field, values)
    if array.dtype == _BYTE:
        return array
    if array.dtype == object:
        return to_cells(field, array).astype(_BYTE)
    if array.dtype.kind not in "biu":
        raise TypeError(f"elements are integers from 0 to 255, not {array.dtype}")
    narrowed = array.astype(_BYTE)
    # On one point, min, max and any would each take longer than evaluating it.
    if np.count_nonzero(narrowed != array):
        raise ValueError("elements are integers from 0 to 255")
    return narrowed


def to_vector(field: Field, values: ArrayLike) -> bytes:
    array = to_elements(field, values)
    if array.ndim != 1:
        raise ValueError(f"expected a vector, not the shape {array.shape}")
    return array.tobytes()


def to_array(data: bytes) -> Elements:
    return np.frombuffer(bytearray(data), np.uint8)


class QuadraticSystem:
    """m polynomials of degree at most two in n variables, over a field of at most 256 elements.

    `rows` has the shape (m, (n + 1)(n + 2)/2), in the order of the MQ Challenge: x1², x1·x2, x2²,
    x1·x3, ..., xn², then x1, ..., xn, then 1. `order` is a Field, a prime or a power of two. A
    power of two needs its `modulus`, in any form that `quadrica.field` takes: 0x11b for UOV, 0x11d
    for the MQ Challenge, or "tower" for the field of Rainbow.

    A system is immutable. It is public data: nothing here runs in constant time.
    """

    __module__ = "quadrica"

    def __init__(self, order: int | Field, rows: ArrayLike, modulus: Modulus = None) -> None:
        field = to_field(order, modulus)
        array = to_elements(field, rows)
        n = math.isqrt(2 * array.shape[1]) - 1 if array.ndim == 2 else 0
        if n < 1 or array.shape[1] != (n + 1) * (n + 2) // 2:
            raise ValueError(f"rows have the shape (m, (n + 1)(n + 2)/2), not {array.shape}")
        self._native = System(field, n, array.tobytes())

    @classmethod
    def _wrap(cls, native: System) -> QuadraticSystem:
        system = cls.__new__(cls)
        system._native = native
        return system

    @classmethod
    def from_matrices(
        cls,
        order: int | Field,
        quadratic: ArrayLike,
        linear: ArrayLike = 0,
        constant: ArrayLike = 0,
        modulus: Modulus = None,
    ) -> QuadraticSystem:
        """The system x·A[k]·x + b[k]·x + c[k], from the shapes (m, n, n), (m, n) and (m,)."""
        field = to_field(order, modulus)
        order = field.order
        a = to_elements(field, quadratic)
        if a.ndim != 3 or a.shape[1] != a.shape[2]:
            raise ValueError(f"the matrices have the shape (m, n, n), not {a.shape}")
        if a.size and a.max() >= order:
            raise ValueError(f"{a.max()} is not an element of GF({order})")
        m, n, _ = a.shape
        j, i = np.tril_indices(n)
        upper, lower = a[:, i, j].astype(np.uint16), a[:, j, i] * (i != j)
        products = (upper + lower) % order if order % 2 else upper ^ lower
        b = np.broadcast_to(to_elements(field, linear), (m, n))
        c = np.broadcast_to(to_elements(field, constant), (m,))
        return cls(field, np.column_stack([products, b, c]))

    @classmethod
    def random(
        cls, order: int | Field, variables: int, equations: int, seed: int | None = None
    ) -> QuadraticSystem:
        """A uniformly random system, as `quadrica system random --unplanted` makes it."""
        return cls._wrap(System.random(order, variables, equations, seed))

    @classmethod
    def planted(
        cls, order: int | Field, variables: int, equations: int, seed: int | None = None
    ) -> tuple[QuadraticSystem, Elements]:
        """A random system and a zero of it, as `quadrica system random` makes them.

        Without a seed, the zero comes from 256 secret bits. With one, anyone can find it again.
        """
        native, solution = System.planted(order, variables, equations, seed)
        return cls._wrap(native), to_array(solution)

    @classmethod
    def parse(cls, text: str | bytes) -> QuadraticSystem:
        """The system in the contents of an MQ Challenge file."""
        return cls._wrap(System.parse(text))

    @functools.cached_property
    def field(self) -> Field:
        """The field of the coefficients and the variables."""
        return self._native.field

    @property
    def order(self) -> int:
        """The number of elements in the field."""
        return self.field.order

    @property
    def modulus(self) -> int | Literal["tower"] | None:
        """As the constructor takes it, and None for a prime field."""
        modulus = self.field.modulus if self.field.degree > 1 else None
        return sum(1 << exponent for exponent in modulus) if isinstance(modulus, tuple) else modulus

    @property
    def variables(self) -> int:
        """n."""
        return self._native.variables

    @property
    def equations(self) -> int:
        """m."""
        return self._native.equations

    def to_numpy(self) -> Elements:
        """A copy of the rows that the constructor takes."""
        return to_array(self._native.rows()).reshape(self.equations, -1)

    def to_matrices(self) -> tuple[Elements, Elements, Elements]:
        """What `from_matrices` takes, with upper triangular matrices."""
        rows, n = self.to_numpy(), self.variables
        j, i = np.tril_indices(n)
        quadratic = np.zeros((self.equations, n, n), np.uint8)
        quadratic[:, i, j] = rows[:, : len(i)]
        return quadratic, rows[:, len(i) : -1], rows[:, -1]

    def evaluate(self, points: ArrayLike) -> Elements:
        """The values at one point or at many: the shape (..., n) gives (..., m)."""
        array, native = to_elements(self.field, points), self._native
        if array.shape[-1:] != (native.variables,):
            raise ValueError(f"points have the shape (..., {native.variables}), not {array.shape}")
        values = np.frombuffer(native.evaluate(array.tobytes()), _BYTE)
        return values if array.ndim == 1 else values.reshape(*array.shape[:-1], native.equations)

    def with_target(self, target: ArrayLike) -> QuadraticSystem:
        """The system minus `target`, whose zeros are the preimages of `target`."""
        return self._wrap(self._native.with_target(to_vector(self.field, target)))

    def polar(self, x: ArrayLike, y: ArrayLike) -> Elements:
        """P(x + y) − P(x) − P(y) + P(0), which is bilinear and symmetric."""
        return np.asarray(to_array(to_vector(self.field, y)) @ self.polar_matrix(x))

    def polar_matrix(self, x: ArrayLike) -> Matrix:
        """The matrix M with y @ M = polar(x, y): the differential at x."""
        return Matrix._wrap(self.field, self._native.polar_matrix(to_vector(self.field, x)))

    def compose_input(
        self, matrix: Matrix | ArrayLike, offset: ArrayLike | None = None
    ) -> QuadraticSystem:
        """The system y ↦ P(y @ matrix + offset), with a variable for each row of the matrix."""
        return self._wrap(self._native.compose_input(*self._affine_map(matrix, offset)))

    def compose_output(
        self, matrix: Matrix | ArrayLike, offset: ArrayLike | None = None
    ) -> QuadraticSystem:
        """The system x ↦ P(x) @ matrix + offset, with an equation for each column of the matrix."""
        return self._wrap(self._native.compose_output(*self._affine_map(matrix, offset)))

    def _affine_map(
        self, matrix: Matrix | ArrayLike, offset: ArrayLike | None
    ) -> tuple[_quadrica.Dense, bytes]:
        matrix = matrix if isinstance(matrix, Matrix) else Matrix(self.field, matrix)
        check_field(self.field, matrix.field)
        zero = bytes(matrix.shape[1])
        return matrix._native, to_vector(self.field, zero if offset is None else offset)

    def __add__(self, other: QuadraticSystem) -> QuadraticSystem:
        if not isinstance(other, QuadraticSystem):
            return NotImplemented
        check_field(self.field, other.field)
        return self._wrap(self._native.add(other._native))

    def write(self, file: IO[bytes], format: Format = "challenge") -> None:
        """Streams the system to a binary file. "challenge" has its own modulus, and warns of that."""
        self._write(file, format)

    def export(self, format: Format = "challenge") -> str:
        """What `write` writes."""
        self._write(text := io.BytesIO(), format)
        return text.getvalue().decode()

    def _write(self, file: IO[bytes], format: Format) -> None:
        if fields := self._native.changed_field(format):
            own, standard = fields
            change = f"the export changes the field from {own} to {standard}"
            warnings.warn(f"{change}; parse_point converts an answer back", stacklevel=3)
        self._native.write(file, format)

    def parse_point(self, text: str | bytes) -> Elements:
        """The point in an answer file, or in a solver's answer to any export."""
        return to_array(self._native.parse_point(text))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, QuadraticSystem) and self._native == other._native

    def __repr__(self) -> str:
        shape = f"{self.equations} equations in {self.variables} variables"
        return f"<quadrica.QuadraticSystem of {shape} over GF({self.order})>"

    def __reduce__(self) -> tuple[type[QuadraticSystem], tuple[int, Elements, Modulus]]:
        return type(self), (self.order, self.to_numpy(), self.modulus)
