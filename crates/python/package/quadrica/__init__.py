"""Multivariate and matrix-code cryptography, and the algebra under it.

Most of these schemes are broken, and nothing here has been audited.

>>> import quadrica
>>> key = quadrica.scheme("uov-ip").generate()
>>> key.public_key().verify(key.sign(b"message"), b"message")
"""

from typing import TYPE_CHECKING

from . import _quadrica
from ._quadrica import (
    BinaryField,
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
    load_public_key,
    load_secret_key,
    scheme,
    schemes,
)

__version__ = _quadrica.VERSION

__all__ = [
    "BinaryField",
    "FieldElement",
    "InsecureScheme",
    "InsecureSchemeWarning",
    "InvalidSignature",
    "Keystream",
    "Polynomial",
    "PublicKey",
    "QuadraticSystem",
    "Scheme",
    "SecretKey",
    "backends",
    "load_public_key",
    "load_secret_key",
    "scheme",
    "schemes",
]

if TYPE_CHECKING:
    from ._system import QuadraticSystem
else:

    def __getattr__(name: str) -> type:
        # NumPy is slow to import, and a program that only signs does not need it.
        if name == "QuadraticSystem":
            from ._system import QuadraticSystem

            return QuadraticSystem
        raise AttributeError(f"module 'quadrica' has no attribute {name!r}")
