import pickle
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
import pytest
from matplotlib import pyplot
from matplotlib.axes import Axes

import chaosmap
from helpers import command

TORI: dict[str, Any] = {"energy": -20, "orbits": 5, "t_max": 20}


@pytest.fixture(autouse=True)
def close_figures() -> Iterator[None]:
    yield
    pyplot.close("all")


def test_it_has_the_commands_table_and_files() -> None:
    found = chaosmap.section(**TORI, at="phi=0", csv="own.csv", output="own.svg")
    command("section --at phi=0 --csv a.csv -o a.svg", **TORI)
    for suffix in ("csv", "svg"):
        assert Path(f"own.{suffix}").read_bytes() == Path(f"a.{suffix}").read_bytes()
    table = np.genfromtxt("a.csv", delimiter=",", names=True)
    assert found.table.dtype.names == table.dtype.names
    assert found.table.tolist() == table.tolist()
    assert found.starts["theta"][found.orbit].shape == found.t.shape
    assert pickle.loads(pickle.dumps(found)).shown == found.shown


def test_escapes_and_empty_sections_are_warnings() -> None:
    with pytest.warns(chaosmap.ChaosmapWarning, match="ran away"):
        found = chaosmap.section(system="henon-heiles", set={"y_dot": 1}, t_max=9)
    assert list(found.failures) == [0]
    assert found.dots.shape == (0, 2)
    found.plot().figure.canvas.draw()
    with pytest.raises(ValueError, match="period"):
        chaosmap.section(at="period")


def expect_it_to_fit_a_column(ax: Axes) -> None:
    title = ax.set_title("A title")
    ax.figure.canvas.draw()
    page = ax.figure.bbox
    for words in (title, ax.xaxis.label, ax.yaxis.label):
        assert all(page.contains(*corner) for corner in words.get_window_extent().corners())
    assert ax.bbox.width > 0.6 * page.width


def test_a_section_is_one_scatter_coloured_by_orbit() -> None:
    found = chaosmap.section(**TORI, show=("phi", "beta"))
    ax = found.plot(pyplot.subplots(figsize=(3.4, 3))[1], degrees=True)
    (dots,) = ax.collections
    np.testing.assert_array_equal(dots.get_offsets(), np.column_stack([found.phi, found.beta]))
    assert len(np.unique(dots.get_facecolor(), axis=0)) == 5
    assert ax.get_xlabel().endswith("(deg)")
    expect_it_to_fit_a_column(ax)


def test_a_bifurcation_diagram_has_its_parameter() -> None:
    found = chaosmap.section(
        system="driven", x="w", x_range=(0.5, 2), x_scale="log", orbits=4, t_max=30
    )
    np.testing.assert_array_equal(found.w, found.starts["w"][found.orbit])
    ax = found.plot(color="black")
    assert (ax.get_xlabel(), ax.get_xscale()) == ("w", "log")


def test_a_trace_is_lines_that_are_pale_once_unconfirmed() -> None:
    swing = chaosmap.trace(theta=2.5, phi=1, t_max=8)
    ax = swing.plot(pyplot.subplots(figsize=(3.4, 3))[1])
    firm, pale = ax.lines[:2]
    assert [line.get_label() for line in ax.lines[::2]] == ["theta", "phi"]
    assert np.max(firm.get_xdata()) == pytest.approx(swing.confirmed_until, abs=swing.dt)
    assert (np.max(pale.get_xdata()), pale.get_color()) == (8, firm.get_color())
    expect_it_to_fit_a_column(ax)
    assert swing.plot(x="x2", y="y2").get_ylabel() == "y2"


def test_a_pixel_of_a_state_map_has_all_its_values() -> None:
    states = chaosmap.render(map="state", size=2, t_max=1)
    np.testing.assert_array_equal(chaosmap.trace(states, pixel=(1, 0)).value, states.values[0, 1])
