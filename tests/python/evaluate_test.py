"""Pendulums off the grid."""

import csv
import re
from decimal import Decimal
from pathlib import Path
from typing import Any

import numpy as np
import pytest

import chaosmap
from chaosmap import ChaosmapWarning, Status, evaluate
from helpers import WINDOW, bits, command

# These centres are doubles, so even a general map, which keeps 32 digits, starts from them.
DYADIC: dict[str, Any] = {"size": (8, 4), "x_range": (1, 3), "y_range": (1, 2), "t_max": 4}


@pytest.mark.parametrize(
    "settings",
    [
        {"size": 64, "t_max": 3},  # With diagonals that start upright.
        {"size": 400, "t_max": 0.5},  # In several batches.
        {**WINDOW, "precision": "f64", "model": "rods", "alpha": "3pi/7", "beta": 0.3},
        {**WINDOW, "precision": "f64", "y": "theta2", "omega2": 1, "alpha": 0.1},
        {**WINDOW, "x": "beta", "y": "alpha", "theta": "2pi/3", "dt": 0.005},
        *({**WINDOW, "map": map} for map in ("divergence", "separation", "lyapunov")),
        {"center": (2.2, -1.1), "span": 1e-9, "size": 9, "t_max": 6, "map": "lyapunov"},
        {**DYADIC, "map": "tension", "precision": "f64", "drive_y": 0.1, "drive_frequency": 9},
        {**DYADIC, "precision": "f64x2", "integrator": "rk8", "damping": 0.1},
        {**DYADIC, "x": "l2", "y": "m1", "theta": 2.5, "precision": "f64", "dt": 0.005},
        {**DYADIC, "verify": True, "tolerance": 1e-6},
        {**DYADIC, "refine": True, "map": "lyapunov", "tolerance": 1e-8},
    ],
    ids=str,
)
def test_a_maps_starts_give_its_bits(settings: dict[str, Any]) -> None:
    map = chaosmap.render(**settings)
    starts: dict[str, Any] = {map.recipe["x"]: map.x, map.recipe["y"]: map.y[:, None]}
    result = evaluate(map, full_output=True, **starts)
    assert np.isfinite(map.values).any()
    assert bits(result.values) == bits(map.values)
    assert bits(result.status) == bits(map.status)
    assert np.array_equal(np.asarray(result.confirmed), np.asarray(map.confirmed))


def test_any_shapes_broadcast() -> None:
    theta, l2, g = np.linspace(2, 3, 8)[::-2], [[0.5], [2]], np.array([5, 10, 20])[:, None, None]
    settings: dict[str, Any] = {"map": "lyapunov", "t_max": 1, "dt": 0.001, "precision": "f64"}
    values = evaluate(theta=theta, l2=l2, g=g, **settings)
    assert values.shape == (3, 2, 4)
    # The kernels for shared parameters round differently.
    alone = evaluate(theta=theta[3], l2=0.5, g=20, **settings)
    assert alone.shape == ()
    assert values[2, 0, 3] == pytest.approx(alone, rel=1e-10)
    assert evaluate(theta=np.empty((0, 3)), m1=[1, 2, 3]).shape == (0, 3)


def test_auto_suits_the_whole_set() -> None:
    def resolved(**settings: Any) -> tuple[float, str]:
        result = evaluate(t_max=0.1, full_output=True, **settings)
        return result.dt, result.precision

    assert resolved(theta=[1, 2]) == (0.01, "f32")
    assert resolved(theta=[1, 1 + 1e-9]) == (0.01, "f64")
    assert resolved(alpha=[0, -30, 1]) == resolved(alpha=30) < resolved(alpha=1)
    assert resolved(l2=[1, 0.1, 2]) == resolved(l2=0.1) < resolved(l2=1)
    assert resolved(recipe=chaosmap.render(size=1, t_max=0.1), phi=[0], theta=[1, 1 + 1e-9]) == (
        0.01,
        "f64",
    )


def test_starts_that_share_an_energy_take_the_step_of_that_energy():
    # The energy of both arms level and at rest, as the room counts heights from the pivot, is 0.
    theta, theta2, turn = np.random.default_rng(5).uniform(-np.pi, np.pi, (3, 600))
    kinetic = 9.81 * (2 * np.cos(theta) + np.cos(theta2))
    w1, w2 = np.cos(turn), np.sin(turn)
    speed = np.sqrt(np.abs(kinetic) / (w1**2 + w1 * w2 * np.cos(theta - theta2) + w2**2 / 2))
    columns = {"theta": theta, "theta2": theta2, "alpha": speed * w1, "omega2": speed * w2}
    starts = {name: column[kinetic > 0] for name, column in columns.items()}
    common = {"map": "energy-error", "t_max": 5, "precision": "f64", "full_output": True}

    shell = evaluate(**starts, **common)
    from_rest = evaluate(theta=np.pi / 2, phi=[0], **common)
    assert shell.dt == from_rest.dt
    assert shell.values.max() < 1e-4  # A tenth of what counts as drift.
    faster = evaluate(**{**starts, "alpha": 10 * starts["alpha"]}, **common)
    assert faster.dt < shell.dt / 5


def test_auto_tries_f32_on_the_starts_themselves():
    theta = np.linspace(2, 3, 200)
    assert evaluate(map="lyapunov", theta=theta, t_max=2).dtype == np.float32
    assert evaluate(map="lyapunov", theta=theta, t_max=15).dtype == np.float64


def test_a_quantity_of_any_kind_keeps_its_number_and_earns_a_warning():
    quantity = type("Quantity", (np.ndarray,), {})
    for kind in (quantity, type("Distance", (quantity,), {})):
        for value in (np.array(0.5), np.array([0.5, 2])):
            with pytest.warns(ChaosmapWarning, match="loses its unit") as caught:
                times = evaluate(theta=3, l1=value.view(kind))
            assert {warning.filename for warning in caught} == {__file__}
            assert np.isfinite(times).all()
            assert np.array_equal(times, evaluate(theta=3, l1=value))


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"m1": [1, -2]}, r'm1 "-2": must be positive.*\(pendulum 1\)'),
        ({"g": [0, 1e-12, 1]}, 'g "1e-12": must be 0 or from 1e-09'),
        ({"m1": [np.nan, 1, -2]}, r"pendulum 2"),
        ({"t_max": np.nan}, 't-max "nan"'),
        ({"csv": "out.csv"}, "give starts too"),
        ({"starts": "in.csv", "l1": [1, 2]}, "either the path of a table"),
        ({"energy": 1, "alpha": [1], "beta": [1]}, "needs a rate to take it up"),
        ({"energy": 1, "alpha": [0, 1], "solve": "alpha"}, "as alpha is given"),
        ({"beta": [np.inf]}, 'beta "inf"'),
        ({"m1": [1e-7, 1]}, 'm1 "1e-07": must be within a factor of a million of m2'),
        ({"phi": 1, "theta2": [1]}, "cannot go with phi"),
        ({"theta": [1, 2], "theta1": [2, 1]}, "theta is given twice"),
        ({"t_max": [1, 2]}, "t-max must be one value for all"),
        ({"theta": [1, 2], "phi": [1, 2, 3]}, r"broadcast together: theta \(2,\), phi \(3,\)"),
        ({"l2": ["1m", "1s"]}, 'l2 "1s": s is for a time'),
        ({"theta": [1j]}, "theta must be an array of real numbers"),
        ({"theta": [[1], [1, 2]]}, "theta must be an array of real numbers"),
        ({"map": "tension", "damping": [0, 1]}, "without damping"),
        ({"map": "energy-error", "refine": True}, "could never agree"),
        ({"map": "divergence", "threshold": 1e-9}, "the twins start"),
    ],
    ids=str,
)
def test_refuses(settings: dict[str, Any], message: str) -> None:
    with pytest.raises(ValueError, match=message):
        evaluate(**settings)


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"theta": [1, 1 + 1e-9], "precision": "f32"}, "1e-09 apart, which is too close for f32"),
        ({"theta": [2, 3], "map": "lyapunov", "dt": 0.03}, "the energy .* drifted"),
        ({"theta": [0, 3], "verify": True, "tolerance": 1e-12}, "1 of 2 values are not confirmed"),
        ({"theta": [0, 90, 180]}, "without a unit is in radians"),
        ({"theta": 1, "l1": ["90deg", "1m"], "t_max": 1}, "l1 is a length, not an angle"),
        ({"theta": [1, 2], "l1": 150, "l2": 150, "g": 0.1}, "--t-max 3600"),
    ],
    ids=str,
)
def test_warns(settings: dict[str, Any], message: str) -> None:
    with pytest.warns(ChaosmapWarning) as caught:
        evaluate(**settings)
    assert any(re.search(message, str(warning.message)) for warning in caught)


def test_the_strings_in_an_array_may_have_units():
    typed = evaluate(theta=[["170deg"], [3]], l2=["9.1cm", "sqrt(4)"], t_max=3)
    in_si = evaluate(theta=[[170 / 180 * np.pi], [3]], l2=[0.091, 2], t_max=3)
    assert np.isfinite(typed).any()
    assert np.array_equal(typed, in_si)
    assert evaluate(theta=["90rad", "100rad"], t_max=1).shape == (2,)  # With no warning.


def test_a_long_side_of_a_broadcast_decides_the_precision():
    theta = np.linspace(2, 2.01, 1000)
    both = {"theta": theta, "t_max": 0.1, "full_output": True}
    assert chaosmap.evaluate(phi=[[0], [1], [2]], **both).precision == "f64"
    assert chaosmap.evaluate(phi=np.linspace(0, 2, 1000), **both).precision == "f32"


@pytest.mark.parametrize("count", [200, 100_000])
def test_starts_are_told_from_their_disturbed_copies(count):
    theta, phi = np.random.default_rng(1).uniform(2, 3, (2, count))
    settings = {"phi": phi, "map": "lyapunov", "t_max": 0.05, "full_output": True}
    pairs = evaluate(theta=[theta, theta + 1e-10], **settings)
    assert pairs.precision == "f64"
    assert np.mean(pairs.values[0] != pairs.values[1]) > 0.99
    with pytest.warns(chaosmap.ChaosmapWarning, match="too close to another for f32"):
        evaluate(theta=[theta, theta + 1e-10], precision="f32", **settings)
    for offset in (0, 1e-4):
        assert evaluate(theta=[theta, theta + offset], **settings).precision == "f32"


@pytest.mark.parametrize("seed", range(4))
def test_a_few_large_clouds_of_starts_raise_the_precision(seed):
    random = np.random.default_rng(seed)
    theta, phi = random.uniform(2, 3, (2, 3, 1)) + 1e-9 * random.standard_normal((2, 3, 50_000))
    assert evaluate(theta=theta, phi=phi, t_max=0.01, full_output=True).precision == "f64"


@pytest.mark.parametrize("kind", [str, Decimal])
def test_says_when_an_array_drops_digits(kind):
    with pytest.warns(ChaosmapWarning, match="theta has values of more than 17 digits"):
        evaluate(theta=[kind("1"), kind("2.170061447884653232234")], t_max=0.01)
    short = [kind("0.10000000000000001"), kind("2.5000000000000000000000")]
    assert np.array_equal(evaluate(theta=short, t_max=3), evaluate(theta=[0.1, 2.5], t_max=3))


@pytest.mark.parametrize("settings", [{}, {"map": "state", "verify": True}], ids=str)
def test_gaps_keep_their_places_and_affect_nothing(settings):
    common = {"t_max": 2, "full_output": True, **settings}
    # The gaps' other values would need a far shorter step and a finer precision, or be refused.
    theta = np.ma.array([np.nan, 2, 2 + 1e-12, 3, np.nan], mask=[0, 0, 1, 0, 0])
    holed = evaluate(theta=theta, l2=[1e-3, 1, 1, 0.8, -999], **common)
    whole = evaluate(theta=[2, 3], l2=[1, 0.8], **common)
    assert (holed.dt, holed.precision) == (whole.dt, whole.precision)
    assert bits(holed.values[1::2]) == bits(whole.values)
    assert bits(holed.status[1::2]) == bits(whole.status)
    assert np.isnan(holed.values[::2]).all()
    assert (holed.status[::2] == Status.not_computed).all()


def test_gaps_may_be_all_or_lone_or_text_and_are_not_unconfirmed():
    assert np.isnan(evaluate(theta=[np.nan, None], map="state")).all()
    assert np.isnan(evaluate(theta=np.ma.masked))
    assert np.isnan(evaluate(theta=np.nan, phi=[1, 2])).all()
    text = np.ma.array(["170deg", "no"], mask=[0, 1])
    assert np.isnan(evaluate(theta=text, t_max=1, verify=True)).tolist() == [False, True]


def test_gaps_do_not_lengthen_a_side_of_a_broadcast():
    theta = np.full(1000, np.nan)
    theta[:3] = [2, 2.001, 2.002]
    phi = np.linspace(0, 1, 30)[:, None]
    assert evaluate(theta=theta, phi=phi, t_max=0.01).dtype == np.float32
    assert evaluate(theta=np.linspace(2, 2.002, 1000), phi=phi, t_max=0.01).dtype == np.float64


def test_state_and_value_are_where_a_trace_ends():
    fine = {"t_max": 1, "dt": 0.002, "precision": "f64"}
    ends = evaluate(map="state", theta=[[1], [2.5]], p2=[0, 1, 2], full_output=True, **fine)
    assert (ends.values.shape, ends.status.shape) == ((2, 3, 4), (2, 3))
    last = chaosmap.trace(theta=2.5, p2=1, verify=False, **fine).table[-1]
    # The two sets of kernels differ by RK4's own error.
    assert ends.values[1, 1] == pytest.approx([last[name] for name in ends.channels], abs=1e-6)
    heights = evaluate(map="value", of="y2", theta=[1, 2.5], p2=1, **fine)
    assert heights[1] == pytest.approx(last["y2"], abs=1e-6)


def test_starts_by_energy_have_it_or_are_forbidden():
    theta, energy = np.linspace(-3, 3, 7), np.array([[-25], [0], [300]])
    got = evaluate(map="value", of="energy", theta=theta, energy=energy, t_max=1, full_output=True)
    allowed = energy > -3 * 9.81 * np.cos(theta)
    assert np.array_equal(got.status, np.where(allowed, Status.value, Status.forbidden))
    assert np.abs(got.values - energy)[allowed].max() < 0.03  # 1e-4 of the largest.
    assert got.dt == evaluate(energy=300, map="state", t_max=1, full_output=True).dt

    first = evaluate(map="state", energy=[-20, 5], alpha=[1, 2], solve="omega2", t_max=1e-9)
    alpha, omega2 = first[:, 2], first[:, 3]
    assert alpha == pytest.approx([1, 2])
    assert alpha**2 + alpha * omega2 + omega2**2 / 2 - 3 * 9.81 == pytest.approx([-20, 5], abs=1e-4)


def test_the_few_starts_that_an_energy_allows_set_a_systems_step():
    stiff = {"coordinates": ["x"], "lagrangian": "x_dot^2/2 - 1e6*x^2/2"}
    x = np.full(500, 1.0)
    x[7] = 0
    common = {"system": stiff, "energy": 0.5, "map": "state", "t_max": 0.01, "full_output": True}
    many = evaluate(set={"x": x}, **common)
    assert many.dt == evaluate(set={"x": [0]}, **common).dt
    assert many.values[7, 1] == pytest.approx(np.cos(10), abs=0.01)


def test_starts_keep_the_labels_of_a_basin_map():
    wells = {
        "coordinates": ["x"],
        "lagrangian": "x_dot^2/2 + x^2/2 - x^4/4",
        "dissipation": "x_dot^2/4",
    }
    alone = evaluate(system=wells, map="basin", set={"x": [1.1]}, t_max=60, full_output=True)
    assert (alone.values.tolist(), len(alone.labels)) == ([1], 1)
    map = chaosmap.render(
        system=wells, map="basin", x_range="-2:2", y_range="-1:1", size=8, t_max=60
    )
    known = evaluate(map, set={"x": [1.1], "x_dot": [0]}, full_output=True)
    assert known.values.tolist() == [2]
    assert known.labels[1] == alone.labels[0]


SHEET = "Rig 2;;\r\nrun;theta (°);l2\r\n=A1;150,5;30 cm\r\n;;\r\nB;;1 m\r\nC;10;0,5 m\r\n"


def test_the_command_and_the_call_give_a_table_the_values_of_its_arrays():
    Path("rig.csv").write_bytes(SHEET.encode("cp1252"))
    values = evaluate(theta=["150.5deg", None, "10deg"], l2=[0.3, 1, 0.5], t_max=5)
    assert bits(evaluate(starts="rig.csv", csv="out.csv", t_max=5)) == bits(values)
    printed = command("evaluate --starts rig.csv --t-max 5")
    assert printed.stdout == Path("out.csv").read_text()
    assert list(csv.reader(printed.stdout.splitlines())) == [
        ["run", "theta (°)", "l2", "value", "status"],
        ["'=A1", "150.5", "30 cm", repr(float(values[0])), "value"],
        ["B", "", "1 m", "nan", "not_computed"],
        ["C", "10", "0.5 m", "inf", "never"],
    ]
    assert '2 starts by theta, l2, and 1 gap; only copied: "run"' in printed.stderr


def test_a_table_replaces_only_the_results_of_another():
    Path("in.csv").write_text("theta\n2\n")
    Path("notes.csv").write_text("theta,phi,value,status\n1,1,2,ok\n")
    for name, cause in (
        ("./in.csv", "the input"),
        ("notes.csv", "not a table that evaluate wrote"),
    ):
        before = Path(name).read_text()
        assert cause in command(f"evaluate --starts in.csv --csv {name}", status=2).stderr
        with pytest.raises(ValueError, match=cause):
            evaluate(starts="in.csv", csv=name)
        assert Path(name).read_text() == before
    command("evaluate --starts in.csv --csv out.csv --t-max 1")
    command("evaluate --starts in.csv --csv out.csv --t-max 1 --map state --verify")
    header = "theta,end_theta,end_theta2,end_alpha,end_omega2,status,confirmed\n"
    assert Path("out.csv").read_text().startswith(header)
    assert "the input" in command("evaluate --starts out.csv --csv out.csv", status=2).stderr
    with pytest.warns(ChaosmapWarning, match="takes the place of --theta 1"):
        assert evaluate(starts="out.csv", theta=1, t_max=1).shape == (1,)


def test_masks_count_within_a_list():
    rows = [np.ma.array([2, 2.5], mask=mask) for mask in ([0, 1], [1, 0])]
    assert np.isnan(evaluate(theta=rows, t_max=1)).tolist() == [[False, True], [True, False]]
