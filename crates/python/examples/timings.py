"""Times calls from Python, and GF(2^174) beside the `galois` package: python timings.py"""

import random
import time
import timeit
from collections.abc import Callable

import galois

import quadrica


def best(call: Callable[[], object]) -> float:
    """Seconds of CPU time for one call, as the best of five batches."""
    timer = timeit.Timer(call, timer=time.process_time)
    number, _ = timer.autorange()
    return min(timer.repeat(5, number)) / number


def compare(what: str, ours: float, theirs: float) -> None:
    print(f"{what}: {ours * 1e6:.2f} µs, galois {theirs * 1e6:.0f} µs, ratio {theirs / ours:.0f}")


def fields() -> None:
    ours, rng = quadrica.BinaryField(174), random.Random(0)
    # Without a generator galois would factor 2^174 - 1 to find one, which nothing here needs.
    theirs = galois.GF(2, 174, irreducible_poly="x^174+x^13+1", primitive_element="x", verify=False)
    x, y = rng.getrandbits(174), rng.getrandbits(174)
    a, b, c, d = ours(x), ours(y), theirs(x), theirs(y)
    assert int(a * b) == int(c * d)
    compare("a product", best(lambda: a * b), best(lambda: c * d))

    # Poly.roots tries every element, so galois gets gcd(f, X^q - X), the product of the X - root.
    def linear_part(f: galois.Poly) -> galois.Poly:
        power = identity = galois.Poly.Identity(theirs)
        for _ in range(174):
            power = power * power % f
        return galois.gcd(f, power - identity)

    terms = [rng.getrandbits(174) for _ in range(17)] + [1]
    terms[0] ^= int(ours.polynomial(terms)(a))
    f = galois.Poly(terms, field=theirs, order="asc")
    start, factor = time.process_time(), linear_part(f)
    elapsed, roots = time.process_time() - start, ours.roots(terms)
    assert a in roots and factor == galois.Poly.Roots([int(r) for r in roots], field=theirs)
    compare("roots at degree 17", best(lambda: ours.roots(terms)), elapsed)


def calls() -> None:
    key = quadrica.scheme("uov:q=16,n=4,m=2", allow_insecure=True).generate(bytes(32))
    public, signature = key.public_key(), key.sign(b"")
    stream = quadrica.scheme("quad-16-40").keystream(bytes(10), bytes(10))
    empty, system = bytearray(), quadrica.QuadraticSystem.random(16, 4, 2)
    point = system.to_numpy()[0, :4]
    for what, call in [
        ("a call with no work", lambda: stream.apply(b"")),
        ("the same from a bytearray", lambda: stream.apply(empty)),
        ("verify with a tiny key", lambda: public.verify(signature, b"")),
        ("evaluate a tiny system at an array", lambda: system.evaluate(point)),
    ]:
        print(f"{what}: {best(call) * 1e6:.2f} µs")


if __name__ == "__main__":
    calls()
    fields()
