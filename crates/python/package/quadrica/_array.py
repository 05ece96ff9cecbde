"""Arrays of field elements, to and from NumPy and galois.

NumPy only ever moves their bytes, which are called cells here. The arithmetic is native.
"""

from __future__ import annotations

import functools
import math
import operator
import sys
from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

from . import _quadrica
from ._quadrica import Array, Field, FieldElement

Cells = NDArray[Any]
Seed = int | np.random.Generator | None

# NumPy's limit.
MAX_AXES = 64
# The entries of the largest matrix, and the coefficients of the largest system.
MAX_NUMBERS = 1 << 28


def is_large(field: Field) -> bool:
    return field.degree > 8


def cell_type(field: Field) -> np.dtype[Any]:
    if is_large(field):
        return np.dtype((np.void, 8 * math.ceil(field.degree / 64)))
    return np.dtype("u1" if field.characteristic == 2 else "<u2")


def check_field(field: Field, other: Field) -> None:
    if field != other:
        raise ValueError(f"an operand belongs to another field: {other}, not {field}")


def is_galois(values: object) -> bool:
    return "galois" in sys.modules and isinstance(values, sys.modules["galois"].FieldArray)


def galois_field(field: Field) -> Any:
    import galois

    if field.degree == 1:
        return galois.GF(field.order)
    exponents: Any = (_default(field) if field.modulus == "tower" else field).modulus
    return galois.GF(2, field.degree, irreducible_poly=galois.Poly.Degrees(exponents))


def field_of_galois(field: Any) -> Field:
    if not hasattr(field, "irreducible_poly"):
        raise TypeError(f"expected a field of galois, not {field!r}")
    return _quadrica.field(field.order, int(field.irreducible_poly) if field.degree > 1 else None)


def _default(field: Field) -> Field:
    return _quadrica.field(field.order)


def outer_shape(values: Any) -> tuple[int, ...]:
    """The shape of nested sequences, from the first item of each, so that nothing is converted."""
    shape: tuple[int, ...] = ()
    while isinstance(values, list | tuple | range) and values and len(shape) < MAX_AXES:
        shape += (len(values),)
        values = values[0]
    return shape + getattr(values, "shape", ())


def to_numbers(field: Field, values: Any) -> NDArray[Any]:
    """The values as an array of any type, once those that carry a field have shown it."""
    if not isinstance(field, Field):
        raise TypeError(f"expected a field, such as quadrica.field(31), not {field!r}")
    check_size(outer_shape(values), MAX_NUMBERS)
    if isinstance(values, Values):
        check_field(field, values.field)
    elif is_galois(values):
        renamed = field._tower_elements
        check_field(_default(field) if renamed else field, field_of_galois(type(values)))
        numbers = values.view(np.ndarray)
        return np.asarray(np.frombuffer(renamed, np.uint8)[numbers] if renamed else numbers)
    elif isinstance(values, bytes):
        return np.frombuffer(values, np.uint8)
    elif isinstance(values, list | tuple) and values:
        if isinstance(values[0], list | tuple | np.ndarray | Values):
            rows = [to_numbers(field, row) for row in values]
            if len({row.shape for row in rows}) > 1:
                raise ValueError("the rows do not all have one shape")
            return np.array(rows, object if is_large(field) else None)
        # Left to itself, NumPy turns some mixtures of wide integers into floats.
        return np.array(values, object if is_large(field) else None)
    return np.asarray(values)


def to_cells(field: Field, numbers: NDArray[Any]) -> Cells:
    """Refuses what is not an element. NumPy itself would wrap 256 to 0 and round 1.5 to 1."""
    cell = cell_type(field)
    if numbers.dtype == object:
        data = b"".join(bytes(field(x)).ljust(cell.itemsize, b"\0") for x in numbers.flat)
        return np.frombuffer(data, cell).reshape(numbers.shape)
    if numbers.size == 0:
        return np.zeros(numbers.shape, cell)
    if numbers.dtype.kind not in "biu":
        raise TypeError(f"elements are integers, not {numbers.dtype}")
    for extreme in int(numbers.min()), int(numbers.max()):
        if not 0 <= extreme < field.order:
            raise ValueError(f"{extreme} is not an element of {field}")
    if not is_large(field):
        return numbers.astype(cell, copy=False)
    words = np.zeros((numbers.size, cell.itemsize // 8), "<u8")
    words[:, 0] = numbers.ravel()
    return words.view(cell).reshape(numbers.shape)


def random_cells(field: Field, shape: tuple[int, ...], seed: Seed) -> Cells:
    generator, cell = np.random.default_rng(seed), cell_type(field)
    if not is_large(field):
        return generator.integers(field.order, size=shape, dtype=cell.type)
    size = (math.prod(shape), cell.itemsize // 8)
    words = generator.integers(1 << 64, size=size, dtype=np.uint64)
    words[:, -1] >>= np.uint64(-field.degree % 64)
    return words.astype("<u8", copy=False).view(cell).reshape(shape)


def random(field: Field, shape: Any, seed: Seed) -> FieldElement | FieldArray:
    if shape is None:
        return to_element(field, random_cells(field, (), seed))
    shape = tuple(shape) if np.ndim(shape) else (operator.index(shape),)
    check_size(shape)
    return FieldArray._of_cells(field, random_cells(field, shape, seed))


def to_element(field: Field, cell: Any) -> FieldElement:
    return field(int.from_bytes(cell.tobytes(), "little"))


def check_size(shape: tuple[int, ...], limit: int = Array.MAX_LEN) -> None:
    if (size := math.prod(shape)) > limit:
        raise ValueError(f"{size} elements are more than the limit of {limit}")


class Values:
    """What arrays and matrices share: they are immutable, and NumPy reads them as integers."""

    # NumPy's own operators would do the arithmetic of the integers.
    __array_ufunc__ = None

    _field: Field

    @property
    def _cells(self) -> Cells:
        raise NotImplementedError

    @property
    def field(self) -> Field:
        """The field of the elements."""
        return self._field

    @property
    def shape(self) -> tuple[int, ...]:
        """As in NumPy."""
        raise NotImplementedError

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        """A copy of the ints. Past 64 bits they are Python's, in an array of objects."""
        if copy is False:
            raise ValueError("the ints of field elements are always a copy")
        field, cells = self.field, self._cells
        if field.degree > 64:
            numbers = [int.from_bytes(cell.tobytes(), "little") for cell in cells.flat]
            return np.array(numbers, dtype or object).reshape(self.shape)
        cells = cells.view("<u8") if is_large(field) else cells
        return cells.astype(dtype or np.min_scalar_type(field.order - 1))

    def tolist(self) -> Any:
        """The ints, in nested lists."""
        return np.asarray(self).tolist()

    def to_galois(self) -> Any:
        """The same array for galois. The elements of a tower are renamed for Field.to_galois."""
        numbers, renamed = np.asarray(self), self.field._tower_elements
        if renamed:
            numbers = np.argsort(np.frombuffer(renamed, np.uint8))[numbers]
        return galois_field(self.field)(numbers if self.field.degree < 32 else numbers.tolist())

    def __len__(self) -> int:
        if not self.shape:
            raise TypeError("an array with no axes has no length")
        return self.shape[0]

    def _scalar(self, other: object) -> FieldElement | None:
        """What an element or an int stands for in an operation. Other types give None."""
        if isinstance(other, np.integer):
            other = int(other)
        return self.field(0) + other if isinstance(other, FieldElement | int) else None


class FieldArray(Values):
    """Elements of one field, in any shape. Operators go element by element, and broadcast.

    `Field.array` and `Field.random` make one. `np.asarray` gives its ints.
    """

    __module__ = "quadrica"

    def __init__(self, field: Field, values: Any) -> None:
        self._field = field
        if isinstance(values, FieldArray):
            check_field(field, values.field)
            self._native: Array = values._native
            self._shape: tuple[int, ...] = values.shape
            return
        check_size(outer_shape(values))
        numbers = to_numbers(field, values)
        check_size(numbers.shape)
        self._native = Array(field, to_cells(field, numbers).tobytes())
        self._shape = numbers.shape

    @classmethod
    def from_galois(cls, array: Any) -> FieldArray:
        """The array of galois, over its own field."""
        return cls(field_of_galois(type(array)), array)

    @classmethod
    def _wrap(cls, field: Field, shape: tuple[int, ...], native: Array) -> FieldArray:
        array = cls.__new__(cls)
        array._field, array._shape, array._native = field, shape, native
        return array

    @classmethod
    def _of_cells(cls, field: Field, cells: Cells) -> FieldArray:
        check_size(cells.shape)
        return cls._wrap(field, cells.shape, Array(field, cells.tobytes()))

    def _like(self, native: Array) -> FieldArray:
        return self._wrap(self.field, self.shape, native)

    @functools.cached_property
    def _cells(self) -> Cells:
        return np.frombuffer(self._native.to_bytes(), cell_type(self.field)).reshape(self.shape)

    @property
    def shape(self) -> tuple[int, ...]:
        """As in NumPy."""
        return self._shape

    def reshape(self, *shape: Any) -> FieldArray:
        """The same elements in another shape."""
        shape = np.broadcast_to(False, self.shape).reshape(*shape).shape
        return self._wrap(self.field, shape, self._native)

    def __getitem__(self, index: Any) -> Any:
        cells = self._cells[index]
        return self._of_cells(self.field, cells) if cells.ndim else to_element(self.field, cells)

    def __iter__(self) -> Iterator[Any]:
        return (self[i] for i in range(len(self)))

    def _operand(self, other: object) -> FieldArray | None:
        scalar = self._scalar(other)
        if scalar is None and not isinstance(other, FieldArray):
            return None
        return FieldArray(self.field, other if scalar is None else scalar)

    def _spread(self, shape: tuple[int, ...]) -> FieldArray:
        if shape == self.shape:
            return self
        return self._of_cells(self.field, np.broadcast_to(self._cells, shape))

    def _combine(self, other: object, operation: Any) -> FieldArray:
        if (operand := self._operand(other)) is None:
            return NotImplemented  # type: ignore[no-any-return]
        shape = self.shape
        if operand.shape != shape:
            shape = np.broadcast_shapes(shape, operand.shape)
        native = operation(self._spread(shape)._native, operand._spread(shape)._native)
        return self._wrap(self.field, shape, native)

    def __add__(self, other: FieldArray | FieldElement | int) -> FieldArray:
        return self._combine(other, Array.add)

    def __mul__(self, other: FieldArray | FieldElement | int) -> FieldArray:
        return self._combine(other, Array.multiply)

    __radd__ = __add__
    __rmul__ = __mul__

    def __neg__(self) -> FieldArray:
        return self if self.field.characteristic == 2 else self * -1

    def __sub__(self, other: FieldArray | FieldElement | int) -> FieldArray:
        operand = self._operand(other)
        return NotImplemented if operand is None else self + -operand

    def __rsub__(self, other: FieldElement | int) -> FieldArray:
        return (-self).__add__(other)

    def __truediv__(self, other: FieldArray | FieldElement | int) -> FieldArray:
        operand = self._operand(other)
        return NotImplemented if operand is None else self * operand.inverse()

    def __rtruediv__(self, other: FieldElement | int) -> FieldArray:
        operand = self._operand(other)
        return NotImplemented if operand is None else operand / self

    def __pow__(self, exponent: int) -> FieldArray:
        if isinstance(exponent, FieldElement):
            raise TypeError("a power takes an int")
        exponent = operator.index(exponent)
        if exponent == 0:
            return FieldArray(self.field, 1)._spread(self.shape)
        power = base = self.inverse() if exponent < 0 else self
        for bit in bin((abs(exponent) - 1) % (self.field.order - 1) + 1)[3:]:
            power = power * power * base if bit == "1" else power * power
        return power

    def inverse(self) -> FieldArray:
        """The inverse of each element."""
        if is_large(self.field):
            return self._like(self._native.invert())
        if not self._cells.all():
            raise ZeroDivisionError("zero has no inverse")
        return self ** (self.field.order - 2)

    def __eq__(self, other: object) -> Any:
        """An array of bools, as in NumPy. An element equals its int."""
        if isinstance(other, Values | FieldElement) and other.field != self.field:
            return False
        return np.asarray(self) == np.asarray(
            int(other) if isinstance(other, FieldElement) else other
        )

    def __ne__(self, other: object) -> Any:
        return np.logical_not(self == other)

    def __bool__(self) -> bool:
        return bool(np.asarray(self))

    def __repr__(self) -> str:
        return f"<quadrica.FieldArray over {self.field}\n{np.asarray(self)}>"

    def __reduce__(self) -> tuple[Any, tuple[Field, Cells]]:
        return self._of_cells, (self.field, self._cells)
