import json
import pickle
from pathlib import Path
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
    command("trace --csv theirs.csv -o theirs.svg", **settings)
    printed = command("trace --no-verify", **settings).stdout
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


def json_of(flags: str, status: int = 0) -> Any:
    printed = command(f"trace --json {flags}", status).stdout
    return json.loads(printed, parse_constant=pytest.fail)


def test_tells_the_true_flip_from_its_own() -> None:
    with pytest.warns(chaosmap.ChaosmapWarning, match="flip is 20.91 s in this run, but 24.71 s"):
        trace = chaosmap.trace(theta=1.5886, t_max=25)
    # The truth is heyoka's, in long doubles.
    assert trace.confirmed_flip == pytest.approx(24.7130325677, abs=trace.confirmed_errors["flip"])

    facts = json_of("--theta 1.5886 --t-max 25")
    assert facts["confirmed_until"] == trace.confirmed_until < trace.flip
    for name in ("flip", "divergence", "spectrum"):
        assert facts[name]["confirmed"]
        assert facts[name]["error"] == trace.confirmed_errors[name]
        assert np.array_equal(facts[name]["value"], getattr(trace, f"confirmed_{name}"))
        assert np.array_equal(facts[name]["own_value"], getattr(trace, name))


def test_confirms_nothing_unless_it_checks() -> None:
    trace = chaosmap.trace(theta=2, t_max=5, damping=0.1, verify=False)
    assert trace.confirmed_until is trace.confirmed_flip is trace.confirmed_spectrum is None
    facts = json_of("--theta 2 --t-max 5 --damping 0.1 --no-verify")
    assert facts["confirmed_until"] is facts["energy_error"] is None
    assert not facts["spectrum"]["confirmed"]
    assert facts["limit_exponent"] == trace.limit_exponent == pytest.approx(-0.008579, abs=1e-6)


def test_json_has_no_inf_or_nan() -> None:
    calm = json_of("--theta 0.1 --t-max 1")
    assert (calm["flip"]["value"], calm["flip"]["status"]) == (None, "never")
    assert (calm["divergence"]["value"], calm["divergence"]["status"]) == (None, "not_yet")
    broken = json_of("--theta 2 --dt 5 --t-max 5", status=1)
    assert broken["spectrum"]["own_value"] == [None] * 4
    assert "failed" in broken["failure"]


def test_keeps_a_table_that_it_did_not_write() -> None:
    Path("measurements.csv").write_text("t,angle\n")
    with pytest.raises(ValueError, match="would be overwritten"):
        chaosmap.trace(theta=1, csv="measurements.csv")
    assert Path("measurements.csv").read_text() == "t,angle\n"


@pytest.mark.parametrize("refine", [False, True])
def test_a_pixel_has_the_maps_value(refine: bool) -> None:
    map = chaosmap.render(**WINDOW, refine=refine)
    trace = chaosmap.trace(map, pixel=(20, 3))
    assert trace.value == trace.flip == map.values[3, 20] < 6
    assert trace.value_confirmed
    assert trace.theta[0] == pytest.approx(map.x[20], rel=1e-15)


def test_a_breakdown_keeps_what_came_before() -> None:
    with (
        pytest.warns(chaosmap.ChaosmapWarning, match="20 times the step that suits"),
        pytest.warns(chaosmap.ChaosmapWarning, match="the trace ends there"),
    ):
        trace = chaosmap.trace(theta=3, dt=0.2)
    assert trace.failure is not None
    assert 0 < trace.t[-1] < 30


def test_refuses_a_pixel_outside_the_map() -> None:
    with pytest.raises(ValueError, match='pixel "23,0": must be whole numbers'):
        chaosmap.trace(WINDOW, pixel=(23, 0))
