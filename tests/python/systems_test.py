"""Systems that a user writes, through the package and through each of the command's features."""

import json
import pickle
from pathlib import Path
from typing import Any

import numpy as np
import pytest
import xarray
from PIL import Image

import chaosmap
from helpers import bits, command, python

# Released from rest at x, it is at x cos(w t). Its names are also those of settings and arrays.
TEXT = """
[system]
name = "A $5 <spring> of $2"
coordinates = ["x"]
parameters = { size = 4, M = 1, m = "2*M", values = 0 }
let = { flip = "2*x" }
lagrangian = "m/2*x_dot^2 - size/2*x^2"
events = [{ name = "left", when = "x < -1" }, { name = "_right's", when = "x > 3" }]
"""
TABLE: dict[str, Any] = {
    "name": "A $5 <spring> of $2",
    "coordinates": ["x"],
    "parameters": {"size": 4, "M": 1, "m": "2*M", "values": 0},
    "let": {"flip": "2*x"},
    "lagrangian": "m/2*x_dot^2 - size/2*x^2",
    "events": [{"name": "left", "when": "x < -1"}, {"name": "_right's", "when": "x > 3"}],
}
VIEW: dict[str, Any] = {"size": "8x5", "x_range": "0:4", "y_range": "-1:1", "t_max": 8}
FINE: dict[str, Any] = {"precision": "f64", "integrator": "rk8", "dt": 0.02}

# A bead on a circle, which starts at the angle a from the bottom.
BEAD: dict[str, Any] = {
    "system": {
        "coordinates": ["x", "y"],
        "parameters": {"a": 1, "r": 1},
        "lagrangian": "(x_dot^2 + y_dot^2)/2 - y",
        "constraints": ["x^2 + y^2 - r^2"],
        "events": [{"name": "bottom", "when": "x < 0"}],
    },
    "set": {"x": "r*sin(a)", "y": "-r*cos(a)"},
}


def time_to_the_left(x, w):
    return np.arccos(-1 / x) / w


def test_text_a_file_and_a_dict_are_one_system_with_the_commands_bits() -> None:
    Path("spring").write_text(TEXT)  # The gallery has one of that name too.
    command("render --system ./spring --set M=3 --data cli.npy", **VIEW)
    for system in (TEXT, Path("spring"), TABLE, {"system": TABLE, "t-max": 1}):
        ours = chaosmap.render(system=system, set={"M": 3}, **VIEW)
        assert bits(ours.values) == bits(np.load("cli.npy"))
    assert ours.recipe["set.M"] == "3"
    assert "chain-N" in chaosmap.systems()
    named, spelled = (
        chaosmap.render(system=system, size=4, t_max=3).values
        for system in ("chain-2", chaosmap.systems("chain-2"))
    )
    assert bits(named) == bits(spelled)


def test_a_map_carries_its_system_through_every_file_and_copy() -> None:
    made = chaosmap.render(system=TABLE, set={"m": "3*M"}, **VIEW)
    for name in ("map.png", "map.zarr"):
        made.save(name)
    copies = [
        chaosmap.load("map.zarr"),
        pickle.loads(pickle.dumps(made)),
        made.recolor(palette="gray"),
    ]
    copies += [chaosmap.render(recipe) for recipe in ("map.png", made, dict(made.recipe))]
    for copy in copies:
        assert bits(copy.values) == bits(made.values)
    assert bits(chaosmap.render("map.png", set={"M": 2}).values) != bits(made.values)
    under = chaosmap.render('[set]\nm = "3*M"\n', system=TABLE, **VIEW)
    assert bits(under.values) == bits(made.values)


def test_an_axis_may_have_the_name_of_a_stores_array() -> None:
    made = chaosmap.render(system=TABLE, y="values", **VIEW)
    made.save("map.zarr")
    stored = xarray.open_zarr("map.zarr", chunks=None)["values"]
    assert stored.dims == made.to_xarray().dims == ("values_", "x")
    assert bits(stored.to_numpy()) == bits(made.values)


def test_arrays_in_set_broadcast_and_formulas_follow_them() -> None:
    x, mass = np.linspace(1.2, 2.9, 7), np.array([[0.5], [2]])
    times = chaosmap.evaluate(system=TABLE, set={"x": x, "M": mass}, **FINE)
    # A step turns the state by 0.04 at most, at which rk8's error is near the rounding of f64.
    np.testing.assert_allclose(times, time_to_the_left(x, np.sqrt(2 / mass)), rtol=1e-10)
    labels = chaosmap.evaluate(system=TABLE, map="outcome", set={"x": [0.5, 2, 4]}, refine=True)
    assert labels.tolist() == [np.inf, 1, 2]
    assert chaosmap.evaluate(system=TABLE, set={"x": []}).shape == (0,)


def test_an_ensemble_keeps_to_a_constraint_that_the_corners_of_its_box_would_break() -> None:
    a = np.array([0.3, 0.8, 1.4])
    starts = {"x": np.sin(a), "y": -np.cos(a)}
    times = chaosmap.evaluate(system=BEAD["system"], set=starts, **FINE)
    # A quarter of the period is the elliptic integral K, which the trapezoid rule gets to rounding.
    turn = np.linspace(0, np.pi, 64, endpoint=False)[:, None]
    quarter = np.pi / 2 * np.mean(1 / np.sqrt(1 - (np.sin(a / 2) * np.sin(turn)) ** 2), axis=0)
    np.testing.assert_allclose(times, quarter, rtol=1e-9)
    with pytest.raises(ValueError, match="a start breaks it"):
        chaosmap.evaluate(system=BEAD["system"], set={**starts, "y": -np.ones(3)})


def test_many_arrays_cost_no_more_than_their_number() -> None:
    names = [f"k{i}" for i in range(40)]
    system = {**TABLE, "parameters": {"m": 1, **dict.fromkeys(names, 1), "size": "+".join(names)}}
    springs = np.random.default_rng(1).uniform(0.05, 0.1, (40, 3))
    values = {"x": 2, **dict(zip(names, springs, strict=True))}
    times = chaosmap.evaluate(system=system, set=values, **FINE)
    np.testing.assert_allclose(times, time_to_the_left(2, np.sqrt(springs.sum(0))), rtol=1e-10)


def test_a_trace_has_the_systems_columns_and_its_event() -> None:
    swing = chaosmap.trace(system=TABLE, set={"x": 2}, t_max=3, output="trace.svg", **FINE)
    assert swing.table.dtype.names == ("t", "x", "x_dot", "p_x", "energy", "flip")
    np.testing.assert_allclose(swing.x, 2 * np.cos(np.sqrt(2) * swing.t), atol=1e-10)
    assert np.isnan(swing.flip) and bits(swing["flip"]) == bits(2 * swing.x)
    assert swing.event_name == "left"
    assert swing.event == pytest.approx(time_to_the_left(2, np.sqrt(2)), rel=1e-10)
    assert swing.confirmed_event == pytest.approx(swing.event, rel=1e-10)
    assert swing.spectrum.shape == (2,) and abs(swing.spectrum.sum()) < 1e-9  # Liouville's theorem.
    assert "A $5 &#60;spring" in Path("trace.svg").read_text()

    bead = chaosmap.trace(system=BEAD, t_max=2)
    assert bead.spectrum.shape == (2,) and "lambda1" in dir(bead)
    assert chaosmap.trace(theta=1, t_max=1).event is None


def test_the_command_reports_only_the_findings_that_a_system_has() -> None:
    Path("spring.toml").write_text(TEXT)
    line = "trace --system spring.toml --set x=2 --t-max 3"
    summary = command(line).stdout
    assert "first event        left, at 1.48096" in summary and "first flip" not in summary
    pixel = command("trace --system spring.toml --pixel 4,2", **VIEW).stdout
    assert "x = 2.25, x_dot = 0\n" in pixel
    found = json.loads(command(f"{line} --json").stdout)
    assert found["flip"] is None and found["event"]["own_name"] == "left"

    chain = "trace --system chain-6 --set theta1=1 --t-max 0.2 --no-verify --json -o chain.png"
    found = json.loads(command(chain).stdout)
    assert len(found["spectrum"]["value"]) == 12 and "event" not in found
    assert found["flip"]["status"] in ("not_yet", "never")


def test_an_outcome_map_names_its_labels_as_text() -> None:
    made = chaosmap.render(system=TABLE, map="outcome", **VIEW)
    assert made.outcomes == {1: "left", 2: "_right's"}
    assert set(made.values.flat) == {1, 2, np.inf}
    pixel = chaosmap.trace(made, pixel=(4, 2))
    assert pixel.value == made.values[2, 4] == 1 and pixel.value_confirmed

    ax = made.plot()
    ax.figure.canvas.draw()
    assert len(ax.figure.axes) == 1  # There is no colour bar.
    assert [text.get_text() for text in ax.get_legend().get_texts()][:2] == ["left", "_right's"]
    assert chaosmap.render(size=2, t_max=1).outcomes == {}


def test_the_boundary_between_a_springs_outcomes_is_smooth() -> None:
    Path("spring.toml").write_text(TEXT)
    line = "uncertainty --system spring.toml --count 30000 --epsilon-range 1e-3:3e-2 --json"
    view = {"x_range": "0:4", "y_range": "-1:1", "t_max": 8}
    assert "1 is 4 in x, or 2 in x_dot" in command(line.removesuffix("--json"), **view).stdout
    fit = json.loads(command(line, **view).stdout)["fit"]
    assert abs(fit["exponent"] - 1) < 3 * fit["standard_error"] < 0.3
    Path("spring.toml").write_text(TEXT.partition("events")[0])
    assert "events or angles" in command(line, status=2, **view).stderr


def test_a_swing_is_framed_to_hold_its_motion() -> None:
    Path("spring.toml").write_text(TEXT + 'draw = [["100 + x", "-50"]]\n')
    line = "animate swing --system spring.toml --set x=2 --neighbours 0 --trail 0 -o frames/"
    command(line, frames=3, size=200, t_max="pi/sqrt(2)")
    places = []
    for path in sorted(Path("frames").glob("*.png")):
        rows, columns = np.nonzero(np.array(Image.open(path).convert("L")) > 128)
        places.append((columns.mean(), rows.mean()))
    # Half a period takes it from one side to the other, and the view is 1.08 / 0.92 times as wide.
    np.testing.assert_allclose(places, [(184.7, 99.5), (99.5, 99.5), (14.3, 99.5)], atol=1)


@pytest.mark.parametrize("film", ["zoom --to 2,0", "sweep --vary size --to 9", "time"])
def test_a_films_frame_is_the_map_of_its_recipe(film: str) -> None:
    Path("spring.toml").write_text(TEXT)
    command(f"animate {film} --system spring.toml --map outcome --frames 3 -o frames/", **VIEW)
    first, _, last = (np.array(Image.open(path)) for path in sorted(Path("frames").glob("*.png")))
    chaosmap.render("frames/frame-0002.png").save("again.png")
    assert bits(np.array(Image.open("again.png"))) == bits(last)
    if not film.startswith("sweep"):
        assert bits(first) != bits(last)


def test_sympy_gives_formulas_to_their_last_digit() -> None:
    sympy = pytest.importorskip("sympy")
    t, k = sympy.symbols("t k")
    x = sympy.Function("x")(t)
    third = 1 / 3
    potential = k * sympy.cosh(x) + sympy.Abs(x - 9) / sympy.E
    system = {
        "coordinates": [x],
        "parameters": {k: sympy.pi},
        "lagrangian": third * sympy.Derivative(2 * x, t) ** 2 - potential,
        "events": [{"name": "back", "when": (x < 0) & (x.diff(t) > 0)}],
    }
    swing = chaosmap.trace(system=system, set={x: k / 3}, t_max=5)
    assert swing.x[0] == pytest.approx(np.pi / 3, rel=1e-15) and swing.event_name == "back"
    energy = 4 * third * swing.x_dot**2 + np.pi * np.cosh(swing.x) + abs(swing.x - 9) / np.e
    np.testing.assert_allclose(swing.energy, energy, rtol=1e-14)
    with pytest.raises(ValueError, match="only first derivatives"):
        chaosmap.trace(system={**system, "lagrangian": x.diff(t, 2)})


def test_sympy_is_not_imported_for_text() -> None:
    script = f"import sys, chaosmap; chaosmap.evaluate(system={TABLE!r})"
    assert python("-c", f"{script}; print('sympy' in sys.modules)").stdout == "False\n"


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"system": TABLE, "M": 2}, "--set M=VALUE"),
        ({"system": TABLE, "set": {"sizes": 2}}, "did you mean size"),
        ({"system": TABLE, "set": "M=2"}, "set must be a dict"),
        ({"system": TABLE, "set": {"x": ["1", "2*M"]}}, "must be an array of real numbers"),
        ({"system": {**TABLE, "lagrangian": "x_dot^2 - y"}}, 'unknown name "y"'),
        ({"system": 3}, "system must be a name"),
        ({"system": "dufing"}, "duffing"),
        ({"set": {"g": 2}}, "--system"),
    ],
)
def test_bad_input_names_its_cause(settings: dict[str, Any], message: str) -> None:
    with pytest.raises(ValueError, match=message):
        chaosmap.evaluate(**settings)


def test_a_trace_does_not_overwrite_its_system() -> None:
    Path("spring.svg").write_text(TEXT)
    with pytest.raises(ValueError, match="would overwrite"):
        chaosmap.trace(system="spring.svg", output="spring.svg")
