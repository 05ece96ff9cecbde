import pickle
from pathlib import Path

import numpy as np
import pytest

import quadrica
from quadrica import Matrix, QuadraticSystem, hazmat


@pytest.mark.parametrize("q", [2, 31, 251])
def test_values_are_those_of_numpy(q):
    rng = np.random.default_rng(q)
    a, b, c, x = (rng.integers(q, size=shape) for shape in [(5, 7, 7), (5, 7), 5, (3, 4, 7)])
    expected = (np.einsum("kij,...i,...j->...k", a, x, x) + x @ b.T + c) % q
    modulus = QuadraticSystem.random(q, 1, 1).modulus
    system = QuadraticSystem.from_matrices(q, a, b, c, modulus)
    assert np.array_equal(system.evaluate(x), expected)
    assert not system.with_target(expected[0, 0]).evaluate(x[0, 0]).any()
    assert QuadraticSystem.from_matrices(q, *system.to_matrices(), modulus) == system
    assert QuadraticSystem(q, np.asfortranarray(system.to_numpy()), modulus) == system


@pytest.mark.parametrize("order, modulus", [(2, None), (16, "tower"), (256, 0x11B), (31, None)])
def test_polar_forms_and_compositions_follow_their_definitions(order, modulus):
    field = quadrica.field(order, modulus)
    system, other = (QuadraticSystem.random(field, 7, 5, seed=seed) for seed in [1, 2])
    assert system.field == field == QuadraticSystem(field, system.to_numpy()).field

    def at(point, system=system):
        return field.array(system.evaluate(point))

    (x, y, offset), z = field.random((3, 7), seed=3), field.random(4, seed=4)
    polar = at(x + y) - at(x) - at(y) + at(x - x)
    assert system.polar(x, y).tolist() == polar.tolist() == (y @ system.polar_matrix(x)).tolist()
    inner, outer = Matrix.random(field, 4, 7, seed=5), Matrix.random(field, 5, 4, seed=6)
    assert all(at(z, system.compose_input(inner, offset)) == at(z @ inner + offset))
    assert all(at(z, system.compose_input(inner.tolist())) == at(z @ inner))
    assert all(at(x, system.compose_output(outer, z)) == at(x) @ outer + z)
    assert all(at(list(x), system + other) == at(x) + at(x, other))


def test_the_modulus_matters():
    product = [[0, 1, 0, 0, 0, 0]]
    assert QuadraticSystem(256, product, modulus=0x11B).evaluate([0x80, 2]) == [0x1B]
    assert QuadraticSystem(256, product, "x^8+x^4+x^3+x^2+1").evaluate(b"\x80\x02") == [0x1D]


def test_systems_are_those_of_the_command_line(cli):
    text = cli("system random --field 256 --variables 4 --equations 6 --seed 3 --solution p")
    system, solution = QuadraticSystem.planted(256, 4, 6, seed=3)
    assert (system.export(), QuadraticSystem.parse(text)) == (text, system)
    assert np.array_equal(system.parse_point(Path("p").read_text()), solution)
    with open("s", "wb") as file:
        system.write(file)
    assert cli("system export s --format cnf-xor") == system.export("cnf-xor")
    unplanted = QuadraticSystem.random(256, 4, 6, seed=3)
    assert unplanted.with_target(unplanted.evaluate(solution)) == system


@pytest.mark.parametrize("name", ["rainbow-2005", "sflash-v2", "uov:q=256,n=9,m=3"])
def test_a_preimage_is_a_signature(name):
    key = quadrica.scheme(name, allow_insecure=True).generate()
    system = pickle.loads(pickle.dumps(hazmat.system(key.public_key())))
    target = hazmat.target(key.scheme, b"message")
    assert np.array_equal(hazmat.target(key.public_key(), b"message"), target)
    preimage = hazmat.invert(key, target)
    assert np.array_equal(system.evaluate(preimage), target)
    key.public_key().verify(hazmat.signature(key.scheme, preimage), b"message")


def test_qr_uov_has_a_system_over_its_prime():
    key = quadrica.scheme("qr-uov:q=31,l=3,v=9,m=6", allow_insecure=True).generate()
    system, target = hazmat.system(key.public_key()), [30, 0, 1, 2, 3, 4]
    assert (system.order, system.variables, system.equations) == (31, 15, 6)
    assert np.array_equal(system.evaluate(hazmat.invert(key, target)), target)
    preimage = hazmat.invert(key, hazmat.target(key.public_key(), b"message"))
    key.public_key().verify(hazmat.signature(key.scheme, preimage), b"message")
    with pytest.raises(ValueError, match="depend on the public key"):
        hazmat.target(key.scheme, b"message")


def test_pmi_and_quad_have_systems():
    key, block = quadrica.scheme("pmi-plus-84").generate(bytes(32)), np.arange(84) % 2
    assert np.array_equal(hazmat.preimages(key, hazmat.system(key).evaluate(block)), [block])
    first = hazmat.cipher_systems(quadrica.scheme("quad-16-40"))[0]
    assert (first.order, first.variables, first.equations) == (16, 40, 80)


SMALL = QuadraticSystem(31, [[1, 2, 3]])


@pytest.mark.parametrize(
    "call, error, cause",
    [
        (lambda: QuadraticSystem(31, [[1, 2, 31]]), ValueError, "not an element"),
        (lambda: QuadraticSystem(256, [[1, 2, 256]], 0x11B), ValueError, "0 to 255"),
        (lambda: QuadraticSystem(31, [[1, 2, 0.5]]), TypeError, "float"),
        (lambda: QuadraticSystem(31, [[1, 2, 3, 4]]), ValueError, "shape"),
        (lambda: QuadraticSystem(16, [[1, 2, 3]], 0x11B), ValueError, "degree 8, not 4"),
        (lambda: QuadraticSystem.from_matrices(31, [[[31]]]), ValueError, "not an element"),
        (lambda: QuadraticSystem.random(2, 4000, 4000), ValueError, "limit"),
        (lambda: QuadraticSystem.parse(SMALL.export()[:-3]), ValueError, "line 8: .* cut short"),
        (lambda: SMALL.evaluate([1, 2]), ValueError, "shape"),
        (lambda: SMALL.evaluate([-1]), ValueError, "0 to 255"),
        (lambda: SMALL.evaluate(np.array([-1], np.int8)), ValueError, "0 to 255"),
        (lambda: SMALL.evaluate(quadrica.field(37).array([1])), ValueError, "another field"),
        (
            lambda: SMALL.compose_input(Matrix(quadrica.field(2), [[1]])),
            ValueError,
            "another field",
        ),
        (lambda: SMALL.compose_input([[1, 2]]), ValueError, "expected 1 columns, found 2"),
        (lambda: SMALL.compose_output([[1]], [31]), ValueError, "not below 31"),
        (lambda: SMALL + QuadraticSystem.random(31, 2, 1), ValueError, "no sum"),
        (lambda: QuadraticSystem(257, [[1, 2, 3]]), ValueError, "at most 256"),
        (lambda: SMALL.export("anf"), ValueError, "binary field"),
    ],
)
def test_bad_input_raises(call, error, cause):
    with pytest.raises(error, match=cause):
        call()
