"""The models give the vectors that no authors' code does. They share no code with the library.

They need pytest, numpy and cryptography, and take a minute.
"""

from functools import partial
from hashlib import sha256
from pathlib import Path

import gemss
import pmi
import pytest
import quad
import rainbow
import sflash
import uov
from nist import first_record

VECTORS = Path(__file__).parent.parent / "vectors"


def lines(name):
    return (VECTORS / f"{name}.txt").read_text().splitlines()


def model(name):
    """The functions that make keys and that sign."""
    if name.startswith("sflash"):
        return sflash.keypair, sflash.sign
    if name.startswith(("uov", "rainbow")):
        scheme = uov.Uov(name) if name.startswith("uov") else rainbow.Rainbow(name)
        return scheme.keypair, scheme.sign
    params = gemss.by_name(name)
    return partial(gemss.keypair, params), partial(gemss.sign, params)


@pytest.mark.parametrize("name", ["uov-is-pkc", "redgemss128", "rainbow-2005", "sflash-v2"])
def test_first_record(name):
    digests = [sha256(field).hexdigest() for field in first_record(*model(name))]
    assert digests == lines(name)[0].split()[1:]


@pytest.mark.parametrize("line", lines("models/custom"))
def test_custom_set(line):
    name, digest = line.split(" = ")
    assert sha256(b"".join(first_record(*model(name)))).hexdigest() == digest


@pytest.mark.parametrize("line", lines("models/zeros"))
def test_generator_of_zeros(line):
    name, message, _, digest = line.split()
    keypair, sign = model(name)
    assert sha256(sign(keypair(bytes)[1], message.encode(), bytes)).hexdigest() == digest


@pytest.mark.parametrize("name", quad.MODULI)
def test_quad(name):
    cipher = quad.Quad(name)
    for line in lines(f"quad/{name}"):
        words, results = line.split("=")
        assert [value.hex() for value in quad.run(cipher, words.split())] == results.split()


@pytest.mark.parametrize("line", lines("pmi/pmi-plus-84"))
def test_pmi(line):
    words, results = line.split("=")
    operation, seed, *data = words.split()
    found = pmi.run(operation, pmi.SecretKey(bytes.fromhex(seed)), *map(bytes.fromhex, data))
    assert [value.hex() for value in found] == results.split()
