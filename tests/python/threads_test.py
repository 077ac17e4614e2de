"""OpenMP reads its variables once, so each test of the number of threads has its own process."""

import pytest

from helpers import python


def test_an_impossible_number_in_the_environment_is_ignored(
    monkeypatch: pytest.MonkeyPatch,
) -> None:
    script = """
import chaosmap, zlib
map = chaosmap.render(size="260x2", t_max=1, backend="cpu")
map.save("map.zarr")
print(map.backend, zlib.crc32(chaosmap.load("map.zarr")._repr_png_()))
print(chaosmap.evaluate(theta=[2, 3], t_max=1), chaosmap.trace(theta=2, t_max=1).table[-1])
"""
    monkeypatch.delenv("OMP_NUM_THREADS", raising=False)
    usual = python("-c", script)
    monkeypatch.setenv("OMP_NUM_THREADS", "100000")
    result = python("-c", script)
    assert (result.returncode, result.stdout) == (0, usual.stdout), result.stderr


def test_threads_follow_an_affinity_that_is_set_after_the_import(
    monkeypatch: pytest.MonkeyPatch,
) -> None:
    script = """
import chaosmap, os
os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})
print(chaosmap.render(size=2, t_max=1, backend="cpu").backend)
"""
    monkeypatch.delenv("OMP_NUM_THREADS", raising=False)
    assert " 1 thread)" in python("-c", script).stdout
