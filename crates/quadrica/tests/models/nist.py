"""NIST's known-answer procedure."""

from collections.abc import Callable

from cryptography.hazmat.primitives.ciphers import Cipher, algorithms, modes

RandomBytes = Callable[[int], bytes]


class Drbg:
    """AES-256 CTR_DRBG without derivation function. Calling it is one `randombytes` call."""

    def __init__(self, entropy: bytes) -> None:
        self._key, self._counter = bytes(32), 0
        self._update(entropy)

    def _keystream(self, length: int) -> bytes:
        first = ((self._counter + 1) % 2**128).to_bytes(16, "big")
        self._counter += -(-length // 16)
        return Cipher(algorithms.AES(self._key), modes.CTR(first)).encryptor().update(bytes(length))

    def _update(self, provided: bytes) -> None:
        state = bytes(a ^ b for a, b in zip(self._keystream(48), provided, strict=True))
        self._key, self._counter = state[:32], int.from_bytes(state[32:], "big")

    def __call__(self, length: int) -> bytes:
        out = self._keystream(length)
        self._update(bytes(48))
        return out


def first_record(keypair, sign) -> tuple[bytes, bytes, bytes]:
    """The pk, sk and sm of record 0, from `keypair(rng)` and `sign(sk, message, rng)`."""
    requests = Drbg(bytes(range(48)))
    rng = Drbg(requests(48))
    pk, sk = keypair(rng)
    return pk, sk, sign(sk, requests(33), rng)


def options(name: str) -> tuple[str, dict[str, int]]:
    """The base of a custom name, and what follows its colon."""
    base, _, rest = name.partition(":")
    pairs = (option.split("=") for option in rest.split(",") if option)
    return base, {key: int(value) for key, value in pairs}
