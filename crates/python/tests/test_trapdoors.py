"""A trapdoor comes from the secret key, and must explain the system that the public key gives."""

import numpy as np
import pytest

import quadrica
from quadrica import Matrix, QuadraticSystem, hazmat


def generate(name):
    return quadrica.scheme(name, allow_insecure=True).generate(bytes(32))


@pytest.mark.parametrize(
    "name, dimension",
    [
        ("uov:q=16,n=24,m=8", 8),
        ("uov-ip-pkc-skc", 45),
        ("mayo:n=24,m=16,o=4,k=4", 16),
        ("snova:v=6,o=2,d=3,r=4,m=2", 24),
        ("rainbow-i-compressed", 32),
        ("rainbow-2005", 11),
    ],
)
def test_the_public_map_vanishes_on_the_oil_space(name, dimension):
    key = generate(name)
    system, oil = hazmat.system(key.public_key()), hazmat.trapdoor(key)["oil"]
    assert (oil.field, oil.shape, oil.rank()) == (
        system.field,
        (dimension, system.variables),
        dimension,
    )
    assert not system.compose_input(oil).to_numpy().any()


@pytest.mark.parametrize("name", ["qr-uov-i-q127-l3-aes", "qr-uov-i-q31-l10-aes"])
def test_the_oil_space_of_qr_uov(name):
    key = generate(name)
    system, oil = hazmat.system(key.public_key()), hazmat.trapdoor(key)["oil"]
    assert oil.rank() == key.scheme.parameters["m"]
    assert not system.evaluate(Matrix.random(oil.field, 3, len(oil), seed=1) @ oil).any()


@pytest.mark.parametrize(
    "name",
    [
        *["rainbow:q=16,v1=8,o1=4,o2=6", "rainbow-2005", "sflash-v2", "pmi-plus-84"],
        *[
            "gemss:n=41,d=32,delta=4,v=3,rounds=1",
            "gui-184",
            "gui:n=48,d=9,a=8,v=3",
            "dualmodems-toy",
        ],
    ],
)
def test_the_parts_compose_to_the_public_map(name):
    key = generate(name)
    system, parts = hazmat.system(key), hazmat.trapdoor(key)
    inner = parts["central"].compose_input(parts["input"], parts["input_offset"])
    kept = slice(system.equations)
    assert inner.compose_output(parts["output"][:, kept], parts["output_offset"][kept]) == system


def test_central_maps_have_their_shape():
    quadratic, _, _ = hazmat.trapdoor(generate("rainbow-2005"))["central"].to_matrices()
    assert quadratic[:6, :6, :12].any() and not quadratic[:6, 6:].any()

    parts = hazmat.trapdoor(generate("gemss:n=41,d=34,delta=4,v=3,rounds=1,sparse=2"))
    f = parts["polynomial"]
    assert sorted(f.terms()) == [0, 1, 2, 3, 4, 5, 6, 8, 9, 10, 12, 16, 18, 20, 24, 32, 34]
    x = f.field.random(seed=1)
    point, image = ([int(a) >> i & 1 for i in range(41)] for a in [x, f(x)])
    assert parts["central"].evaluate([*point, 0, 0, 0]).tolist() == image

    parts = hazmat.trapdoor(generate("pmi-plus-84"))
    unperturbed = parts["central"] + parts["rho"].compose_input(parts["Z"])
    assert QuadraticSystem(2, unperturbed.to_numpy()[84:]) == parts["q"]


def test_the_isometries_of_meds_invert_those_in_its_key():
    key = generate("meds:q=251,m=5,s=3,t=8,w=2")
    parts, stored = hazmat.trapdoor(key), key.to_bytes()[64:]
    # With 8 bits to an entry, the key has each A⁻¹ and then each B⁻¹ as plain bytes.
    for name, start, size in [("A1", 0, 5), ("A2", 25, 5), ("B1", 50, 6), ("B2", 86, 6)]:
        inverse = np.frombuffer(stored, np.uint8, size * size, start).reshape(size, size)
        assert parts[name] @ inverse == Matrix.identity(quadrica.field(251), size)


def test_a_scheme_gives_its_parameters():
    assert quadrica.scheme("mayo-2").parameters == {"q": 16, "n": 86, "m": 64, "o": 13, "k": 5}
    assert quadrica.scheme("rainbow-i").parameters == {
        "q": 16,
        "v1": 36,
        "o1": 32,
        "o2": 32,
        "n": 100,
        "m": 64,
    }
    assert quadrica.scheme("quad-16-40").parameters == {"q": 16, "n": 40, "m": 80}
    assert all(scheme.parameters for scheme in quadrica.schemes())
    assert any(
        "truncated rings" in attack for attack in quadrica.scheme("uov-ip").uncovered_attacks
    )
    with pytest.raises(TypeError, match="SecretKey"):
        hazmat.trapdoor(generate("uov:q=16,n=24,m=8").public_key())
