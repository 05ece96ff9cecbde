"""Hazardous: public keys as quadratic systems, and trapdoors without their hashing.

A preimage of a chosen target is a forgery, and enough of them can reveal the key. Never use a key
here that protects anything.
"""

from numpy.typing import ArrayLike

from . import _quadrica
from ._quadrica import PublicKey, Scheme, SecretKey
from ._system import Elements, QuadraticSystem, to_array, to_vector

__all__ = ["cipher_systems", "invert", "preimages", "signature", "system", "target"]


def system(key: PublicKey | SecretKey) -> QuadraticSystem:
    """The public map of a key. DualModeMS only commits to its map, so it takes the secret key."""
    return QuadraticSystem._wrap(_quadrica.key_system(key))


def cipher_systems(scheme: Scheme) -> list[QuadraticSystem]:
    """The fixed systems of a stream cipher."""
    return [QuadraticSystem._wrap(native) for native in _quadrica.cipher_systems(scheme)]


def invert(key: SecretKey, target: ArrayLike) -> Elements:
    """A point at which the system of a signing key takes the value `target`."""
    return to_array(_quadrica.invert(key, to_vector(_quadrica.system_field(key.scheme), target)))


def preimages(key: SecretKey, image: ArrayLike) -> list[Elements]:
    """Every point at which the system of a decapsulation key takes the value `image`.

    Its time and addresses depend on the secret key.
    """
    bits = to_vector(_quadrica.field(2), image)
    return [to_array(point) for point in _quadrica.preimages(key, bits)]


def target(scheme: Scheme, message: bytes) -> Elements:
    """The value that a signature of `message` must give, with a salt of zeros."""
    return to_array(_quadrica.target(scheme, message))


def signature(scheme: Scheme, preimage: ArrayLike) -> bytes:
    """The signature that stands for a preimage of a message's `target`. It is not checked."""
    return _quadrica.signature(scheme, to_vector(_quadrica.system_field(scheme), preimage))
