import array
import ctypes
import io
import json
import os
import pickle
import threading
from pathlib import Path

import numpy as np
import pytest

import quadrica

SEED = bytes(range(32))
SIGNATURES = [
    "uov-ip-pkc-skc",
    "redgemss128",
    "gui-184",
    "dualmodems-toy",
    "rainbow-i-cz",
    "sflash-v2",
    "meds-13220",
    "uov:q=16,n=24,m=8",
]


def generate(name, **options):
    return quadrica.scheme(name, allow_insecure=True, **options).generate(seed=SEED)


@pytest.fixture(scope="module")
def key():
    return generate("uov:q=16,n=24,m=8,pkc=1,skc=1")


@pytest.mark.parametrize("name", SIGNATURES)
def test_each_family_signs(name):
    key = generate(name)
    # The second use of a key prepares it.
    for message in [b"first", b"second"]:
        signature = key.sign(message)
        assert len(signature) == key.scheme.signature_size
        key.public_key().verify(signature, message)
    for bad_signature, message in [(signature, b"first"), (signature[:-1], b"second"), (b"", b"")]:
        with pytest.raises(quadrica.InvalidSignature):
            key.public_key().verify(bad_signature, message)


def test_a_seed_gives_the_keys_of_the_manual():
    key = generate("RedGeMSS128")
    assert key.to_bytes().hex() == "a157cdfc1f0d03f5df2d1f931f861899"
    assert key.public_key().fingerprint().hex().startswith("fa74bba2a5fe65123a39ecfb4d01b865")
    assert "a157" not in repr(key)


@pytest.mark.parametrize("name", ["uov-is-pkc", "redgemss128"])
def test_the_command_line_has_the_same_keys_and_files(cli, name):
    cli(f"keygen {name} --allow-insecure --seed {SEED.hex()} --out a")
    key = generate(name)
    assert Path("a.key").read_text() == key.to_pem()
    assert quadrica.load_public_key(Path("a.pub").read_bytes()) == key.public_key()

    Path("letter").write_bytes(b"Dear Bob")
    cli("sign --key a.key letter")
    with open("letter", "rb") as letter:
        key.public_key().verify(Path("letter.sig").read_bytes(), letter)
    loaded = quadrica.load_secret_key(Path("a.key").read_text())
    Path("letter.sig").write_bytes(loaded.sign(b"Dear Bob"))
    assert cli("verify --pub a.pub letter").startswith("valid")


@pytest.mark.skipif("QUADRICA_LIBRARY" not in os.environ, reason="needs libquadrica")
def test_c_has_the_same_keys(key):
    library, expected = ctypes.CDLL(os.environ["QUADRICA_LIBRARY"]), [key.public_key(), key]
    buffers = [ctypes.create_string_buffer(len(half.to_bytes())) for half in expected]
    sized = [item for b in buffers for item in (b, ctypes.c_size_t(len(b)))]
    name = key.scheme.name.encode()
    assert library.quadrica_keygen_from_seed(name, *sized, 1, SEED, ctypes.c_size_t(32)) == 0
    assert [b.raw for b in buffers] == [half.to_bytes() for half in expected]


def test_the_catalogue_is_that_of_the_command_line(cli):
    for scheme, row in zip(quadrica.schemes(), json.loads(cli("list --json")), strict=True):
        for fact in [
            "name",
            "family",
            "purpose",
            "status",
            "insecure",
            "claimed_bits",
            "best_attack",
            "source",
        ]:
            assert getattr(scheme, fact) == row[fact]
        assert scheme.public_key_size == row.get("public_key_bytes")
    assert quadrica.backends() == cli("backends").split()
    attacks = quadrica.scheme("gemss128").attacks()
    assert [a["bits"] for a in attacks if a["evidence"] == "published"] == [72]


def test_standard_key_files():
    key = generate("uov-r2-is-pkc-skc")
    header = bytes.fromhex("3034 020100 300d060b2b0601040181b01a020e03 0420")
    assert key.to_der("bouncy-castle") == header + key.to_bytes()
    assert quadrica.load_secret_key(key.to_der("oqs-provider")).to_bytes() == key.to_bytes()
    assert quadrica.load_public_key(key.public_key().to_pem("oqs-provider")) == key.public_key()


def test_any_bytes_like_object_is_a_message(key):
    signature = bytearray(key.sign(b"abcd"))
    for message in [
        bytearray(b"abcd"),
        memoryview(b"a-b-c-d-")[::2],
        array.array("H", b"abcd"),
        np.frombuffer(b"abcd", np.uint8).reshape(2, 2),
        io.BytesIO(b"abcd"),
    ]:
        key.public_key().verify(signature, message)
    for message in ["abcd", 4, [97], None, io.StringIO("abcd")]:
        with pytest.raises(TypeError):
            key.sign(message)


def test_a_batch_names_its_bad_signatures(key):
    messages = [bytes([i]) for i in range(50)]
    signatures = key.sign_batch(iter(messages))
    key.public_key().verify_batch(signatures, messages)
    signatures[3], signatures[40] = signatures[4], b"short"
    with pytest.raises(quadrica.InvalidSignature) as caught:
        key.public_key().verify_batch(zip(signatures, messages))
    assert pickle.loads(pickle.dumps(caught.value)).invalid == [3, 40]


@pytest.mark.parametrize("protocol", range(pickle.HIGHEST_PROTOCOL + 1))
def test_a_pickled_scheme_keeps_its_permission(protocol):
    name = "uov:q=16,n=24,m=8"
    pair = quadrica.Scheme(name, allow_insecure=True, threads=2), quadrica.Scheme(name)
    allowed, refused = pickle.loads(pickle.dumps(pair, protocol))
    assert allowed.generate(SEED).to_bytes() == generate(name).to_bytes()
    with pytest.raises(quadrica.InsecureScheme):
        refused.generate()


def test_keys_pickle():
    key = generate("redgemss128", threads=1, oblivious=True)
    copy, public = pickle.loads(pickle.dumps((key, key.public_key())))
    assert (copy.to_bytes(), copy.scheme, public) == (key.to_bytes(), key.scheme, key.public_key())
    public.verify(copy.sign(b"message"), b"message")
    assert copy.scheme.generate(SEED).to_bytes() == key.to_bytes()


def test_other_threads_run_during_work():
    scheme = quadrica.scheme("dualmodems128", allow_insecure=True, threads=1)
    turns, done = [], threading.Event()

    def count():
        while not done.wait(0.001):
            turns.append(None)

    counter = threading.Thread(target=count)
    counter.start()
    before = len(turns)
    scheme.generate()
    during = len(turns) - before
    done.set()
    counter.join()
    assert during > 3


def test_encapsulation_agrees_with_the_command_line(cli):
    key = generate("pmi-plus-84")
    secret, ciphertext = key.public_key().encapsulate()
    assert key.decapsulate(ciphertext) == secret
    cli(f"keygen pmi-plus-84 --seed {SEED.hex()} --out a")
    Path("capsule").write_bytes(ciphertext)
    assert cli("decapsulate --key a.key capsule").strip() == secret.hex()


def test_a_keystream_is_the_known_one():
    vectors = Path(__file__).parents[2] / "quadrica/tests/vectors/quad/quad-16-40.txt"
    case = next(line for line in vectors.read_text().splitlines() if " 61 = " in line)
    _, key, iv, size, _, expected, _ = case.split()
    stream = quadrica.scheme("quad-16-40").keystream(bytes.fromhex(key), bytes.fromhex(iv))
    found = stream.read(7) + bytes(b ^ 0xFF for b in stream.apply(b"\xff" * (int(size) - 7)))
    assert found.hex() == expected
    with pytest.raises(ValueError, match="at most"):
        stream.read(1 << 62)


def test_bad_input_raises(key):
    for call, cause in [
        (lambda: quadrica.scheme("gemss128").generate(), "allow_insecure=True"),
        (lambda: quadrica.scheme("gems128"), "did you mean gemss128"),
        (lambda: quadrica.scheme("uov:q=3,n=4,m=2"), "q must be"),
        (lambda: quadrica.scheme("quad-2-160").generate(), "stream cipher"),
        (lambda: key.scheme.generate(seed=b"short"), "32 bytes"),
        (lambda: key.scheme.public_key(b"short"), "not 5"),
        (lambda: key.scheme.keystream(b"", b""), "not a stream cipher"),
        (lambda: key.decapsulate(b""), "signature scheme"),
        (lambda: key.to_der("oqs-provider"), "no identifier"),
        (lambda: quadrica.load_public_key(key.to_pem()), "holds a secret key"),
        (lambda: quadrica.load_secret_key(key.to_pem()[:-30]), "cut short"),
    ]:
        with pytest.raises(ValueError, match=cause):
            call()


def test_a_file_s_own_exception_comes_through(key):
    class Failing:
        def read(self, size):
            raise LookupError

    with pytest.raises(LookupError):
        key.sign(Failing())
