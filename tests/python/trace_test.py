import pickle
from typing import Any

import numpy as np
import pytest

import chaosmap
from helpers import WINDOW, bits, command, files


@pytest.mark.parametrize(
    "settings",
    [{"theta": "150deg", "t_max": 5}, {"theta": 3, "damping": 0.1, "t_max": 2, "every": 0.123}],
    ids=str,
)
def test_mirrors_the_command(settings: dict[str, Any]) -> None:
    printed = command("trace --csv theirs.csv -o theirs.svg", **settings).stdout
    trace = chaosmap.trace(csv="ours.csv", output="ours.svg", **settings)
    assert files("ours.csv") == files("theirs.csv")
    assert files("ours.svg") == files("theirs.svg")
    table = np.genfromtxt("theirs.csv", delimiter=",", names=True)
    assert bits(chaosmap.trace(**settings).table) == bits(table)
    assert bits(trace.omega2) == bits(pickle.loads(pickle.dumps(trace))["omega2"])
    assert f"first flip         {trace.flip}" in printed
    assert f"divergence time    {trace.divergence}" in printed
    assert " ".join(f"{exponent:.6f}" for exponent in trace.spectrum) in printed
    assert (trace.energy_error is None) == ("damping" in settings)
    assert hasattr(trace, "tension1") == ("damping" not in settings)


@pytest.mark.parametrize("refine", [False, True])
def test_a_pixel_has_the_maps_value(refine: bool) -> None:
    map = chaosmap.render(**WINDOW, refine=refine)
    trace = chaosmap.trace(map, pixel=(20, 3))
    assert trace.value == trace.flip == map.values[3, 20] < 6
    assert trace.theta[0] == pytest.approx(map.x[20], rel=1e-15)


def test_a_breakdown_keeps_what_came_before() -> None:
    with pytest.warns(chaosmap.ChaosmapWarning, match="the trace ends there"):
        trace = chaosmap.trace(theta=3, dt=0.2)
    assert trace.failure is not None
    assert 0 < trace.t[-1] < 30


def test_refuses_a_pixel_outside_the_map() -> None:
    with pytest.raises(ValueError, match='pixel "23,0": must be whole numbers'):
        chaosmap.trace(WINDOW, pixel=(23, 0))
