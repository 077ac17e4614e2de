"""Threads, Ctrl-C and progress."""

import io
import os
import signal
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Any

import numpy as np
import pytest

import chaosmap
from helpers import WINDOW, bits, python

# Each would take hours.
ENDLESS: dict[str, Callable[..., object]] = {
    "render": partial(chaosmap.render, map="lyapunov", size=64, t_max=1e6, dt=0.002),
    "evaluate": partial(
        chaosmap.evaluate, map="lyapunov", theta=np.linspace(1, 3, 4096), t_max=1e6, dt=0.002
    ),
    "trace": partial(chaosmap.trace, theta=2, t_max=1e6, dt=0.002, every=1e3, csv="swing.csv"),
}


@pytest.mark.parametrize("work", ENDLESS.values(), ids=ENDLESS.keys())
def test_ctrl_c_ends_the_work(work: Callable[..., object]) -> None:
    # Python runs the callback only if the work has released the GIL.
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        with pytest.raises(KeyboardInterrupt):
            work(progress=lambda _: os.kill(os.getpid(), signal.SIGINT))
    finally:
        signal.signal(signal.SIGINT, previous)
    assert os.listdir() == []
    assert chaosmap.render(**WINDOW).shape == (17, 23)


@pytest.mark.parametrize("name", ["render", "evaluate"])
def test_work_of_hours_says_so_and_why(name):
    # The tests turn warnings into errors, and that ends the work.
    with pytest.raises(chaosmap.ChaosmapWarning, match=r"will take .*--t-max 1000000.0 makes"):
        ENDLESS[name](progress=False, threads=1, backend="cpu")


def test_a_callback_sees_the_share_grow() -> None:
    def stop_once_begun(share: float) -> None:
        if share > 0:
            raise StopIteration(share)

    with pytest.raises(StopIteration) as stop:
        chaosmap.render(map="lyapunov", size=4096, progress=stop_once_begun, backend="cpu")
    assert 0 < stop.value.value < 1


@pytest.mark.filterwarnings("ignore:at this pace")
@pytest.mark.parametrize(
    ("terminal", "module", "redraws"),
    [(True, "io", True), (False, "ipykernel.iostream", True), (False, "io", False)],
)
def test_long_work_shows_progress(
    terminal: bool, module: str, redraws: bool, monkeypatch: pytest.MonkeyPatch
) -> None:
    class Stream(io.StringIO):
        __module__ = module

        def isatty(self) -> bool:
            return terminal

        def flush(self) -> None:
            raise InterruptedError(self.getvalue())

    monkeypatch.setattr(sys, "stderr", Stream())
    with pytest.raises(InterruptedError, match=r"0%, .* left") as shown:
        ENDLESS["render"](backend="cpu", threads=1)
    assert str(shown.value).startswith("\r░") == redraws


def test_threads_get_the_same_bits() -> None:
    shared = chaosmap.render(**WINDOW, annotate=True)

    def work(t_max: int) -> tuple[Any, ...]:
        shared.save(f"{t_max}.png")
        map = chaosmap.render(shared, t_max=t_max)
        values = chaosmap.evaluate(theta=map.x, t_max=t_max)
        trace = chaosmap.trace(map, pixel=(20, 3))
        return map._repr_png_(), shared._repr_png_(), bits(values), bits(trace.table)

    with ThreadPoolExecutor(6) as pool:
        assert list(pool.map(work, range(1, 7))) == [work(t_max) for t_max in range(1, 7)]


def test_a_forked_child_can_compute() -> None:
    # It would hang if the forking thread had ever run an OpenMP loop. The alarm would then end it.
    script = """
import multiprocessing, signal, chaosmap
def png(_):
    signal.alarm(60)
    return chaosmap.render(size=16, t_max=1, threads=2, backend="cpu")._repr_png_()
first = png(0)
with multiprocessing.get_context("fork").Pool(1) as pool:
    print(pool.map(png, [0]) == [first])
"""
    assert python("-c", script).stdout == "True\n"
