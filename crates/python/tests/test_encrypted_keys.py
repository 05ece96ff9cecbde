"""Encrypted keys and signatures as text, against the stored files."""

from pathlib import Path

import pytest

import quadrica

STORED = Path(__file__).parents[2] / "quadrica/tests/format-1/encrypted-and-text"
PASSPHRASE = "correct horse battery staple"
KEY = quadrica.scheme("mayo-1").secret_key(bytes(range(24)))


def test_the_stored_key_needs_its_passphrase():
    text = (STORED / "mayo-1.key").read_text()
    assert quadrica.load_secret_key(text, passphrase=PASSPHRASE).to_bytes() == KEY.to_bytes()
    for passphrase, cause in [(None, "needs a passphrase"), ("x", "wrong"), (b"", "empty")]:
        with pytest.raises(ValueError, match=cause):
            quadrica.load_secret_key(text, passphrase=passphrase)


def test_each_form_is_encrypted():
    for file in [
        KEY.to_pem(passphrase="pässword"),
        KEY.to_pem("oqs-provider", passphrase="pässword"),
        KEY.to_der("bouncy-castle", passphrase="pässword"),
    ]:
        with pytest.raises(ValueError, match="encrypted"):
            quadrica.load_secret_key(file)
        opened = quadrica.load_secret_key(file, passphrase="pässword".encode())
        assert opened.to_bytes() == KEY.to_bytes()


def test_a_signature_as_text_verifies_or_says_why_not():
    text = (STORED / "mayo-1.sig").read_bytes()
    KEY.public_key().verify(text, b"message")
    with pytest.raises(quadrica.InvalidSignature, match="another key"):
        quadrica.scheme("mayo-1").generate().public_key().verify(text, b"message")


def test_a_batch_takes_signatures_as_text():
    text = (STORED / "mayo-1.sig").read_text()
    KEY.public_key().verify(text, b"message")
    with pytest.raises(quadrica.InvalidSignature) as raised:
        KEY.public_key().verify_batch([text, text.encode(), text], [b"message"] * 2 + [b"other"])
    assert raised.value.invalid == [2]
