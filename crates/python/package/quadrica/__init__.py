"""Multivariate and matrix-code cryptography, and the algebra under it.

Most of these schemes are broken, and nothing here has been audited.

>>> import quadrica
>>> key = quadrica.scheme("uov-ip").generate()
>>> key.public_key().verify(key.sign(b"message"), b"message")
"""

from collections.abc import Sequence
from importlib import import_module
from typing import TYPE_CHECKING

from . import _quadrica
from ._quadrica import (
    BinaryField,
    Field,
    FieldElement,
    InsecureScheme,
    InsecureSchemeWarning,
    InvalidSignature,
    Keystream,
    Polynomial,
    PublicKey,
    Scheme,
    SecretKey,
    backends,
    field,
    load_public_key,
    load_secret_key,
    scheme,
    schemes,
)

Sequence.register(Polynomial)

__version__ = _quadrica.VERSION

__all__ = [
    "BinaryField",
    "Field",
    "FieldArray",
    "FieldElement",
    "InsecureScheme",
    "InsecureSchemeWarning",
    "InvalidSignature",
    "Keystream",
    "Matrix",
    "Polynomial",
    "PublicKey",
    "QuadraticSystem",
    "Scheme",
    "SecretKey",
    "backends",
    "field",
    "hazmat",
    "load_public_key",
    "load_secret_key",
    "scheme",
    "schemes",
]

if TYPE_CHECKING:
    from . import hazmat
    from ._array import FieldArray
    from ._matrix import Matrix
    from ._system import QuadraticSystem
else:
    # NumPy is slow to import, and a program that only signs does not need it.
    _NEED_NUMPY = {"FieldArray": "._array", "Matrix": "._matrix", "QuadraticSystem": "._system"}

    def __getattr__(name: str) -> object:
        if name == "hazmat":
            return import_module(".hazmat", __name__)
        if name in _NEED_NUMPY:
            return getattr(import_module(_NEED_NUMPY[name], __name__), name)
        raise AttributeError(f"module 'quadrica' has no attribute {name!r}")
