"""Hazardous: public keys as quadratic systems, and trapdoors without their hashing.

A preimage of a chosen target is a forgery, and enough of them can reveal the key. Never use a key
here that protects anything.
"""

from typing import Any

from numpy.typing import ArrayLike

from . import _quadrica
from ._matrix import Matrix
from ._quadrica import Dense, PublicKey, Scheme, SecretKey, System
from ._system import Elements, QuadraticSystem, to_array, to_vector

__all__ = ["cipher_systems", "invert", "preimages", "signature", "system", "target", "trapdoor"]


def system(key: PublicKey | SecretKey) -> QuadraticSystem:
    """The public map of a key. DualModeMS only commits to its map, so it takes the secret key."""
    return QuadraticSystem._wrap(_quadrica.key_system(key))


def trapdoor(key: SecretKey) -> dict[str, Any]:
    """The named parts of a secret key: matrices, arrays, systems and polynomials.

    For oil and vinegar, "oil" is a Matrix whose rows span a space on which `system(key)` vanishes.
    Where the public map hides a central one, it is the first equations of
    central.compose_input(input, input_offset).compose_output(output, output_offset).
    """
    parts: dict[str, Any] = {}
    for name, field, native in _quadrica.trapdoor(key):
        if isinstance(native, Dense):
            parts[name] = Matrix._wrap(field, native)
        elif isinstance(native, System):
            parts[name] = QuadraticSystem._wrap(native)
        else:
            parts[name] = field.array(native) if isinstance(native, bytes) else native
    return parts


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


def target(scheme: Scheme | PublicKey, message: bytes) -> Elements:
    """The value that a signature of `message` must give, with a salt of zeros.

    A public key serves in place of its scheme. QR-UOV hashes its key, and so needs one.
    """
    if isinstance(scheme, PublicKey):
        return to_array(_quadrica.key_target(scheme, message))
    return to_array(_quadrica.target(scheme, message))


def signature(scheme: Scheme, preimage: ArrayLike) -> bytes:
    """The signature that stands for a preimage of a message's `target`. It is not checked."""
    return _quadrica.signature(scheme, to_vector(_quadrica.system_field(scheme), preimage))
