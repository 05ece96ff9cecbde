"""Quadratic systems, to and from NumPy arrays."""

from __future__ import annotations

import io
import math
import warnings
from collections.abc import Sequence
from typing import IO, Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._quadrica import System

Elements = NDArray[np.uint8]
Modulus = int | Sequence[int] | str | None
Format = Literal["challenge", "sage", "magma", "singular", "msolve", "anf", "cnf-xor"]

_TOWER = 0
_BYTE = np.dtype(np.uint8)


def to_elements(values: ArrayLike) -> Elements:
    """The values as bytes. NumPy itself would wrap 256 to 0 and round 1.5 to 1."""
    array = np.frombuffer(values, _BYTE) if isinstance(values, bytes) else np.asarray(values)
    if array.dtype == _BYTE:
        return array
    if array.dtype.kind not in "biu":
        raise TypeError(f"elements are integers from 0 to 255, not {array.dtype}")
    narrowed = array.astype(_BYTE)
    # On one point, min, max and any would each take longer than evaluating it.
    if np.count_nonzero(narrowed != array):
        raise ValueError("elements are integers from 0 to 255")
    return narrowed


def to_vector(values: ArrayLike) -> bytes:
    array = to_elements(values)
    if array.ndim != 1:
        raise ValueError(f"expected a vector, not the shape {array.shape}")
    return array.tobytes()


def to_array(data: bytes) -> Elements:
    return np.frombuffer(bytearray(data), np.uint8)


class QuadraticSystem:
    """m polynomials of degree at most two in n variables, over a field of at most 256 elements.

    `rows` has the shape (m, (n + 1)(n + 2)/2), in the order of the MQ Challenge: x1², x1·x2, x2²,
    x1·x3, ..., xn², then x1, ..., xn, then 1. `order` is a prime or a power of two. An extension
    field needs its `modulus`, in any form that BinaryField takes: 0x11b for UOV, 0x11d for the MQ
    Challenge, or "tower" for the field of Rainbow.

    A system is immutable. It is public data: nothing here runs in constant time.
    """

    __module__ = "quadrica"

    def __init__(self, order: int, rows: ArrayLike, modulus: Modulus = None) -> None:
        array = to_elements(rows)
        n = math.isqrt(2 * array.shape[1]) - 1 if array.ndim == 2 else 0
        if n < 1 or array.shape[1] != (n + 1) * (n + 2) // 2:
            raise ValueError(f"rows have the shape (m, (n + 1)(n + 2)/2), not {array.shape}")
        is_tower = isinstance(modulus, str) and modulus == "tower"
        self._native = System(order, _TOWER if is_tower else modulus, n, array.tobytes())

    @classmethod
    def _wrap(cls, native: System) -> QuadraticSystem:
        system = cls.__new__(cls)
        system._native = native
        return system

    @classmethod
    def from_matrices(
        cls,
        order: int,
        quadratic: ArrayLike,
        linear: ArrayLike = 0,
        constant: ArrayLike = 0,
        modulus: Modulus = None,
    ) -> QuadraticSystem:
        """The system x·A[k]·x + b[k]·x + c[k], from the shapes (m, n, n), (m, n) and (m,)."""
        a = to_elements(quadratic)
        if a.ndim != 3 or a.shape[1] != a.shape[2]:
            raise ValueError(f"the matrices have the shape (m, n, n), not {a.shape}")
        if a.size and a.max() >= order:
            raise ValueError(f"{a.max()} is not an element of GF({order})")
        m, n, _ = a.shape
        j, i = np.tril_indices(n)
        upper, lower = a[:, i, j].astype(np.uint16), a[:, j, i] * (i != j)
        products = (upper + lower) % order if order % 2 else upper ^ lower
        b = np.broadcast_to(to_elements(linear), (m, n))
        c = np.broadcast_to(to_elements(constant), (m,))
        return cls(order, np.column_stack([products, b, c]), modulus)

    @classmethod
    def random(
        cls, order: int, variables: int, equations: int, seed: int | None = None
    ) -> QuadraticSystem:
        """A uniformly random system, as `quadrica system random --unplanted` makes it."""
        return cls._wrap(System.random(order, variables, equations, seed))

    @classmethod
    def planted(
        cls, order: int, variables: int, equations: int, seed: int | None = None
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

    @property
    def order(self) -> int:
        """The number of elements in the field."""
        return self._native.order

    @property
    def modulus(self) -> int | Literal["tower"] | None:
        """As the constructor takes it, and None for a prime field."""
        return "tower" if self._native.modulus == _TOWER else self._native.modulus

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
        array, native = to_elements(points), self._native
        if array.shape[-1:] != (native.variables,):
            raise ValueError(f"points have the shape (..., {native.variables}), not {array.shape}")
        values = np.frombuffer(native.evaluate(array.tobytes()), _BYTE)
        return values if array.ndim == 1 else values.reshape(*array.shape[:-1], native.equations)

    def with_target(self, target: ArrayLike) -> QuadraticSystem:
        """The system minus `target`, whose zeros are the preimages of `target`."""
        return self._wrap(self._native.with_target(to_vector(target)))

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
