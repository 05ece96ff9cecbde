import doctest
import re
import subprocess
import sys
from pathlib import Path

import pytest
from dask.distributed import Client

import quadrica
import sweep


def test_the_manual_s_examples_run():
    page = (Path(__file__).parents[3] / "docs/python.md").read_text(encoding="utf-8")
    examples = doctest.DocTestParser().get_doctest(page.replace("```", ""), {}, "manual", None, 0)
    for outcome in [doctest.DocTestRunner().run(examples), doctest.testmod(quadrica)]:
        assert outcome.attempted > 0 and outcome.failed == 0


@pytest.mark.parametrize("index", [0, 1])
def test_a_worked_attack_succeeds_in_under_40_lines(index):
    page = (Path(__file__).parents[3] / "docs/attacks.md").read_text(encoding="utf-8")
    program = re.findall(r"```python\n(.*?)```", page, re.DOTALL)[index]
    lines = program.splitlines()
    assert len(lines) < 40 and lines[-1].startswith("assert ")
    subprocess.run([sys.executable, "-c", program], check=True, timeout=60)


def test_a_cluster_gives_what_one_process_does():
    grid = [(3, 0), (17, 0), (17, 4)]
    with Client(n_workers=2, threads_per_worker=1, dashboard_address=None) as client:
        ranks = sweep.sweep(client, 20, grid)
    assert ranks == {point: sweep.least_rank(sweep.make_key(20, *point)) for point in grid}
    # For even n, the forms Tr(αX³) have rank n, or n − 2 if α is a cube.
    assert ranks[3, 0] == 18
