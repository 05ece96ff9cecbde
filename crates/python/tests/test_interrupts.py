"""Ctrl-C ends a long call within a second, and then the work."""

import os
import signal
import threading
import time
from collections.abc import Callable

import numpy as np
import pytest

import quadrica

FIELD = quadrica.BinaryField(576)
MEDS = quadrica.scheme("meds-21595").generate()
SIGNATURE = MEDS.sign(b"")
MATRIX = quadrica.Matrix.random(quadrica.field(4093), 3000, 3000, seed=1)
SYSTEM = quadrica.QuadraticSystem.random(31, 300, 100)


def wait_until_idle() -> None:
    for _ in range(200):
        before = time.process_time()
        time.sleep(0.1)
        if time.process_time() - before < 0.01:
            return
    pytest.fail("the work goes on")


@pytest.mark.parametrize(
    "call",
    [
        lambda: MEDS.sign_batch([b"message"] * 20_000),
        lambda: MEDS.public_key().verify_batch([SIGNATURE] * 20_000, [b""] * 20_000),
        lambda: FIELD.roots({2**17: 1, 3: 5, 0: 7}),
        lambda: FIELD.polynomial(range(1, 30_000)).frobenius(),
        lambda: FIELD.polynomial(range(1, 3_000)).factor(),
        lambda: pow(FIELD.polynomial([2, 1]), 3**10**5, FIELD.polynomial(range(1, 300))),
        lambda: MATRIX.inverse() ** 10**9,
        lambda: MATRIX.charpoly(),
        lambda: quadrica.scheme("quad-2-160").keystream(bytes(10), bytes(10)).read(1 << 28),
        lambda: SYSTEM.evaluate(np.zeros((100_000, 300), np.uint8)),
    ],
)
def test_ctrl_c_is_answered(call: Callable[[], object]) -> None:
    sent: list[float] = []

    def press() -> None:
        sent.append(time.monotonic())
        os.kill(os.getpid(), signal.SIGINT)

    timer = threading.Timer(0.3, press)
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        with pytest.raises(KeyboardInterrupt):
            timer.start()
            call()
    finally:
        timer.cancel()
        signal.signal(signal.SIGINT, previous)
    assert time.monotonic() - sent[0] < 1
    wait_until_idle()


def test_a_power_of_x_costs_nothing() -> None:
    start = time.process_time()
    assert FIELD.roots({2**20: 1}) == [0]
    assert time.process_time() - start < 2
