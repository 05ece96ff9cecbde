"""Matrices over the small binary fields and the odd primes."""

from __future__ import annotations

import functools
import operator
from collections.abc import Iterator
from typing import Any, overload

import numpy as np
from numpy.typing import ArrayLike

from ._array import (
    Cells,
    FieldArray,
    Seed,
    Values,
    cell_type,
    check_field,
    field_of_galois,
    outer_shape,
    random_cells,
    to_cells,
    to_element,
    to_numbers,
)
from ._quadrica import Dense, Field, FieldElement, Polynomial

Vector = FieldArray | ArrayLike


class Matrix(Values):
    """A matrix over a field of at most 256 elements, or of prime order.

    `array` has two axes, and holds elements or their ints. `np.asarray` gives the ints back.

    A matrix is immutable. It is public data: nothing here runs in constant time.
    """

    __module__ = "quadrica"

    def __init__(self, field: Field, array: Any) -> None:
        if isinstance(field, Field) and len(shape := outer_shape(array)) == 2:
            Dense.check_shape(field, *shape)
        numbers = to_numbers(field, array)
        if numbers.ndim != 2:
            raise ValueError(f"a matrix has two axes, not the shape {numbers.shape}")
        rows, columns = numbers.shape
        Dense.check_shape(field, rows, columns)
        self._field = field
        self._native = Dense(field, rows, columns, to_cells(field, numbers).tobytes())

    @classmethod
    def _wrap(cls, field: Field, native: Dense) -> Matrix:
        matrix = cls.__new__(cls)
        matrix._field, matrix._native = field, native
        return matrix

    @classmethod
    def zeros(cls, field: Field, rows: int, columns: int) -> Matrix:
        """The zero matrix."""
        Dense.check_shape(field, rows, columns)
        return cls(field, np.zeros((rows, columns), np.uint8))

    @classmethod
    def identity(cls, field: Field, size: int) -> Matrix:
        """The identity matrix."""
        Dense.check_shape(field, size, size)
        return cls(field, np.identity(size, np.uint8))

    @classmethod
    def random(cls, field: Field, rows: int, columns: int, seed: Seed = None) -> Matrix:
        """A uniform matrix, as Field.random draws it."""
        Dense.check_shape(field, rows, columns)
        return cls(field, random_cells(field, (rows, columns), seed))

    @classmethod
    def from_galois(cls, array: Any) -> Matrix:
        """The array of galois, over its own field."""
        return cls(field_of_galois(type(array)), array)

    def _like(self, native: Dense) -> Matrix:
        return self._wrap(self.field, native)

    @functools.cached_property
    def _cells(self) -> Cells:
        return np.frombuffer(self._native.to_bytes(), cell_type(self.field)).reshape(self.shape)

    @property
    def shape(self) -> tuple[int, int]:
        """The numbers of rows and of columns."""
        return self._native.shape

    @property
    def T(self) -> Matrix:
        """The transpose."""
        return self._like(self._native.transpose())

    def rank(self) -> int:
        """The dimension of the row space."""
        return self._native.rank()

    def echelon_form(self) -> Matrix:
        """The reduced row echelon form. Its rows past the rank are zero."""
        return self._like(self._native.echelon_form())

    def determinant(self) -> FieldElement:
        """The determinant of a square matrix."""
        return self.field(self._native.determinant())

    def inverse(self) -> Matrix:
        """The inverse of a square matrix. A singular one is a ValueError."""
        return self._like(self._native.inverse())

    def kernel(self) -> Matrix:
        """A basis of {x : M·x = 0}, as the rows of a reduced echelon form."""
        return self._like(self._native.kernel())

    def charpoly(self) -> Polynomial:
        """det(X·I − M), for a square matrix."""
        return self.field.polynomial(self._native.charpoly())

    @overload
    def solve(self, b: Matrix) -> Matrix: ...
    @overload
    def solve(self, b: Vector) -> FieldArray | Matrix: ...
    def solve(self, b: Any) -> FieldArray | Matrix:
        """An x with M·x = b, for a vector or a matrix b. If there is none, that is a ValueError.

        The free unknowns are zero, and `kernel` gives the other solutions.
        """
        columns, is_vector = self._as_columns(b)
        if len(columns) != len(self):
            raise self._misfit(columns)
        solution = self._like(self._native.solve(columns._native))
        return solution[:, 0] if is_vector else solution

    def _as_columns(self, other: Any) -> tuple[Matrix, bool]:
        """A matrix as it is, or a vector as one column, and whether it was a vector."""
        if isinstance(other, Matrix):
            check_field(self.field, other.field)
            return other, False
        numbers = to_numbers(self.field, other)
        is_vector = numbers.ndim == 1
        return Matrix(self.field, numbers[:, None] if is_vector else numbers), is_vector

    def _misfit(self, other: Matrix) -> ValueError:
        return ValueError(f"the shapes {self.shape} and {other.shape} do not fit")

    @overload
    def __matmul__(self, other: Matrix) -> Matrix: ...
    @overload
    def __matmul__(self, other: Vector) -> FieldArray | Matrix: ...
    def __matmul__(self, other: Any) -> FieldArray | Matrix:
        right, is_vector = self._as_columns(other)
        if self.shape[1] != len(right):
            raise self._misfit(right)
        product = self._like(self._native.multiply(right._native))
        return product[:, 0] if is_vector else product

    def __rmatmul__(self, other: Vector) -> FieldArray | Matrix:
        left, is_vector = self._as_columns(other)
        return (left.T @ self)[0] if is_vector else left @ self

    def __add__(self, other: Matrix) -> Matrix:
        if not isinstance(other, Matrix):
            return NotImplemented
        check_field(self.field, other.field)
        if self.shape != other.shape:
            raise self._misfit(other)
        return self._like(self._native.add(other._native))

    def __neg__(self) -> Matrix:
        return self if self.field.characteristic == 2 else self * -1

    def __sub__(self, other: Matrix) -> Matrix:
        return self + -other if isinstance(other, Matrix) else NotImplemented

    def __mul__(self, other: FieldElement | int) -> Matrix:
        scalar = self._scalar(other)
        return NotImplemented if scalar is None else self._like(self._native.scale(scalar))

    __rmul__ = __mul__

    def _put_into(self, field: Field, coefficients: list[FieldElement]) -> Matrix:
        """The value of a polynomial at this matrix, by Horner's rule."""
        check_field(field, self.field)
        one = self**0
        value = one * 0
        for coefficient in reversed(coefficients):
            value = value @ self + one * coefficient
        return value

    def __pow__(self, exponent: int) -> Matrix:
        if self.shape[0] != self.shape[1]:
            raise ValueError("the matrix must be square, not {} × {}".format(*self.shape))
        base = self.inverse() if operator.index(exponent) < 0 else self
        power = base if exponent else self.identity(self.field, len(self))
        for bit in bin(abs(exponent))[3:]:
            power = power @ power @ base if bit == "1" else power @ power
        return power

    def __getitem__(self, index: Any) -> Any:
        """As in NumPy: an element, a FieldArray of one axis, or a Matrix."""
        cells = self._cells[index]
        if cells.ndim == 2:
            return Matrix(self.field, cells)
        return FieldArray(self.field, cells) if cells.ndim else to_element(self.field, cells)

    def __iter__(self) -> Iterator[FieldArray]:
        return (self[i] for i in range(len(self)))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Matrix) and self._native == other._native

    def __hash__(self) -> int:
        return hash((self.shape, self._native.to_bytes()))

    def __repr__(self) -> str:
        return f"<quadrica.Matrix over {self.field}\n{np.asarray(self)}>"

    def __reduce__(self) -> tuple[type[Matrix], tuple[Field, Cells]]:
        return type(self), (self.field, self._cells)
