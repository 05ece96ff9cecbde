"""Calls that could give a wrong result in silence."""

import ctypes
import io
import pickle
import warnings
from pathlib import Path

import numpy as np
import pytest

import quadrica
from quadrica import BinaryField, QuadraticSystem, hazmat

KEY = quadrica.scheme("uov-ip-pkc-skc").generate(seed=bytes(32))


class Either(ctypes.Union):
    _fields_ = (("text", ctypes.c_char_p), ("number", ctypes.c_int))


@pytest.mark.parametrize(
    "pointers",
    [
        np.array(["pay 100"], dtype=object),
        np.array([(1, "pay 100")], dtype=[("n", "i4"), ("text", "O")]),
        (ctypes.c_char_p * 1)(b"pay 100"),
        (ctypes.c_wchar_p * 1)("pay 100"),
        (ctypes.py_object * 1)("pay 100"),
        ctypes.pointer(ctypes.c_int(100)),
        ctypes.c_void_p(100),
        Either(b"pay 100"),
    ],
)
def test_a_buffer_of_pointers_is_refused(pointers: bytes) -> None:
    with pytest.raises(TypeError):
        KEY.sign(pointers)
    with pytest.raises(TypeError):
        KEY.public_key().verify(KEY.sign(b""), pointers)
    with pytest.raises(TypeError):
        KEY.sign_batch([pointers])


def test_a_buffer_of_numbers_is_its_bytes() -> None:
    for array in [np.arange(3) * 1j, np.zeros(2, dtype=[("Opz", "i4"), ("Z", "c8")])]:
        KEY.public_key().verify(KEY.sign(array.data), array.tobytes())


def test_a_batch_with_a_signature_missing_is_refused() -> None:
    messages = [b"one", b"two"]
    signatures = KEY.sign_batch(messages)
    public = KEY.public_key()
    public.verify_batch(signatures, messages)
    public.verify_batch(zip(signatures, messages))
    with pytest.raises(ValueError, match="1 signatures for 2 messages"):
        public.verify_batch(signatures[:1], messages)
    with pytest.raises(ValueError, match="longer"):
        public.verify_batch(zip(signatures[:1], messages))


def test_a_signature_in_hexadecimal_is_named() -> None:
    with pytest.raises(quadrica.InvalidSignature, match="hexadecimal"):
        KEY.public_key().verify(KEY.sign(b"").hex().encode(), b"")


def test_bytes_of_an_element_are_its_encoding() -> None:
    field = BinaryField(64)
    assert bytes(field(5)) == b"\x05" + bytes(7)
    assert field.from_bytes(bytes(field(0x1F00))) == field(0x1F00)
    with pytest.raises(ValueError, match="8 bytes"):
        field.from_bytes(b"\x05")


def test_a_modulus_is_read_in_every_notation() -> None:
    for modulus in [0x11B, np.uint16(0x11B), "x^8+x^4+x^3+x+1", "8 4 3 1 0", [0, 1, 3, 4, 8]]:
        assert BinaryField(8, modulus).modulus == (8, 4, 3, 1, 0)
        assert QuadraticSystem(256, [[1, 2, 3]], modulus).modulus == 0x11B


def test_coefficients_in_an_extension_need_their_modulus() -> None:
    system = hazmat.system(KEY.public_key())
    with pytest.raises(ValueError, match="need their modulus"):
        QuadraticSystem.from_matrices(system.order, *system.to_matrices())
    with pytest.raises(ValueError, match="need their modulus"):
        QuadraticSystem(system.order, system.to_numpy())
    assert QuadraticSystem.from_matrices(256, *system.to_matrices(), system.modulus) == system


def test_an_export_says_that_it_changes_the_field() -> None:
    # x + 3, where UOV's 3 is the challenge's 2.
    system = QuadraticSystem(256, [[0, 1, 3]], 0x11B)
    with pytest.warns(UserWarning, match="changes the field") as caught:
        assert system.export().endswith("00 01 02 ;\n")
    assert caught[0].filename == __file__
    assert system.parse_point("[02]") == [3]
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        system.export("sage")


def test_a_planted_solution_does_not_follow_from_the_header() -> None:
    system, solution = QuadraticSystem.planted(256, 20, 20)
    assert not system.evaluate(solution).any()
    assert "Seed : 0\n" in system.export()
    assert (QuadraticSystem.planted(256, 20, 20, seed=0)[1] != solution).any()


def test_an_insecure_set_warns_as_the_command_line_does() -> None:
    key = quadrica.scheme("sflash-v2", allow_insecure=True).generate()
    for call in [
        lambda: quadrica.scheme("quad-256-20").keystream(bytes(10), bytes(10)),
        lambda: key.sign(b""),
        lambda: key.sign_batch([]),
        lambda: key.public_key().verify_batch([], []),
    ]:
        with pytest.warns(quadrica.InsecureSchemeWarning, match="is insecure"):
            call()
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        KEY.public_key().verify(KEY.sign(b""), b"")


def test_a_damaged_key_is_refused() -> None:
    scheme = quadrica.scheme("uov-ip")
    damaged = bytearray(scheme.generate().to_bytes())
    damaged[100_000] ^= 1
    with pytest.raises(ValueError, match="its own seed"):
        scheme.secret_key(damaged)


def test_a_pickle_keeps_a_public_key_that_cannot_be_computed() -> None:
    key = quadrica.scheme("rainbow-i-cz", allow_insecure=True).generate()
    assert pickle.loads(pickle.dumps(key)).public_key() == key.public_key()


def test_a_file_that_fits_two_rounds_needs_its_scheme() -> None:
    public = quadrica.scheme("uov-iii-pkc").generate().public_key()
    with pytest.raises(ValueError, match="round 3.*round 2.*scheme="):
        quadrica.load_public_key(public.to_der("oqs-provider"))
    assert quadrica.load_public_key(public.to_der("oqs-provider"), scheme="uov-iii-pkc") == public


def test_a_large_file_is_signed_by_a_scheme_that_needs_its_length(tmp_path: Path) -> None:
    key = quadrica.scheme("dualmodems-toy", allow_insecure=True).generate()
    size = 101 << 20
    with open(tmp_path / "large", "w+b") as file:
        file.truncate(size + 5)
        file.seek(5)
        signature = key.sign(file)
    key.public_key().verify(signature, bytes(size))
    key.public_key().verify(key.sign(io.BytesIO(b"short")), b"short")
