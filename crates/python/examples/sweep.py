"""Spreads a sweep over parameters across a Dask cluster: python sweep.py [SCHEDULER_ADDRESS]

The question is whether a public equation of GeMSS gives itself away by a low rank, as the degree D
and the vinegar v vary. Keys pickle, so one worker can make a key and another study it. Without an
address, the cluster is a process for each core of this machine.
"""

import itertools
import sys
from collections.abc import Sequence

import numpy as np
from dask.distributed import Client

import quadrica
from quadrica import hazmat

Point = tuple[int, int]


def make_key(n: int, degree: int, vinegar: int) -> quadrica.PublicKey:
    name = f"gemss:n={n},d={degree},delta=4,v={vinegar},rounds=1"
    # The cluster already fills the cores.
    scheme = quadrica.scheme(name, allow_insecure=True, threads=1)
    return scheme.generate(seed=bytes(32)).public_key()


def rank(rows: Sequence[int]) -> int:
    """The rank over GF(2) of rows that are given as bits."""
    basis: list[int] = []
    for row in rows:
        for known in basis:
            row = min(row, row ^ known)
        if row:
            basis.append(row)
    return len(basis)


def least_rank(key: quadrica.PublicKey) -> int:
    """The lowest rank among the polar forms of the key's equations."""
    upper, _, _ = hazmat.system(key).to_matrices()
    forms = np.packbits(upper ^ upper.transpose(0, 2, 1), axis=2)
    return min(rank([int.from_bytes(row.tobytes(), "big") for row in form]) for form in forms)


def sweep(client: Client, n: int, grid: Sequence[Point]) -> dict[Point, int]:
    keys = [client.submit(make_key, n, *point) for point in grid]
    return dict(zip(grid, client.gather(client.map(least_rank, keys))))


def main() -> None:
    grid = list(itertools.product([3, 17, 129, 513], [0, 4, 8]))
    with Client(*sys.argv[1:]) as client:
        for (degree, vinegar), least in sweep(client, 100, grid).items():
            print(f"D = {degree:3}, v = {vinegar}: rank {least} of {100 + vinegar}")


if __name__ == "__main__":
    main()
