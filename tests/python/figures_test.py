"""Maps as SVG and CSV, the look of figures, and the colours that a pilot chooses."""

import base64
import csv
import io
import json
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

import numpy as np
import pytest
from matplotlib import pyplot

import chaosmap
from helpers import WINDOW, command, files

SVG = "{http://www.w3.org/2000/svg}"


def texts_of(path: str) -> list[str | None]:
    return [text.text for text in ElementTree.parse(path).iter(SVG + "text")]


def test_an_svg_holds_the_maps_pixels_its_words_and_its_recipe() -> None:
    title = "<b>θ</b> &#60; 'x' \"y\" </metadata>"
    assert "warning" not in command("render -o a.svg", **WINDOW, title=title, degrees=True).stderr
    assert {"upper arm θ (deg)", "90", "time to flip (s)"} <= set(texts_of("a.svg"))
    assert title in " ".join(map(str, texts_of("a.svg")))

    assert "add --annotate" in command("render --recipe a.svg -o a.png").stderr
    (image,) = ElementTree.parse("a.svg").iter(SVG + "image")
    png = base64.b64decode(image.attrib["{http://www.w3.org/1999/xlink}href"].split(",")[1])
    assert np.array_equal(pyplot.imread(io.BytesIO(png)), pyplot.imread("a.png"))
    chaosmap.render("a.png").save("b.svg")
    assert files("b.svg") == files("a.svg")


def test_a_title_may_be_any_bytes() -> None:
    command("render -o a.svg", **WINDOW, title="a\udcff" + "W" * 19_000)
    assert str(texts_of("a.svg")).count("a\ufffdWWW") == 1
    assert int(ElementTree.parse("a.svg").getroot().attrib["width"]) < 1000
    assert chaosmap.render("a.svg").recipe["title"].startswith("a\ufffdW")


def test_margins_are_dark_unless_the_theme_is_light() -> None:
    for theme, is_white in (None, False), ("dark", False), ("light", True):
        chaosmap.render(**WINDOW, annotate=True, theme=theme).save("a.png")
        assert (pyplot.imread("a.png")[0, 0] == 1).all() == is_white


@pytest.mark.parametrize(
    ("settings", "columns"),
    [
        ({}, ["value", "status"]),
        ({"verify": True}, ["value", "status", "confirmed"]),
        (
            {"map": "state", "energy": 0},
            ["end_theta", "end_theta2", "end_alpha", "end_omega2", "status"],
        ),
    ],
)
def test_a_table_has_a_row_for_each_sample(settings: dict[str, Any], columns: list[str]) -> None:
    command("render --data a.csv", **WINDOW, **settings)
    map = chaosmap.render(**WINDOW, **settings)
    header, *rows = csv.reader(Path("a.csv").read_text().splitlines())
    assert header == ["theta", "phi", *columns]
    status = header.index("status")
    numbers = np.array([row[:status] for row in rows], float)
    expected = np.dstack([*np.meshgrid(map.x, map.y), map.values])
    assert np.array_equal(numbers.reshape(expected.shape), expected, equal_nan=True)
    assert [chaosmap.Status[row[status]] for row in rows] == list(map.status.flat)
    map.save("b.csv")
    assert files("b.csv") == files("a.csv")


def test_a_table_replaces_only_its_like() -> None:
    command("render --size 2 --data a.csv")
    command("render --size 3 --data a.csv")
    assert len(Path("a.csv").read_text().splitlines()) == 10
    Path("a.csv").write_text("theta,phi\n1,2\n")
    assert "overwritten" in command("render --size 2 --data a.csv", status=2).stderr
    assert Path("a.csv").read_text() == "theta,phi\n1,2\n"


def test_a_range_from_a_pilot_fits_the_values_at_any_size() -> None:
    settings: dict[str, Any] = {"map": "value", "of": "100 + sin(theta)", "t_max": 1}
    small, large = (chaosmap.render(size=size, **settings).recipe.resolved for size in (2, 9))
    assert small == large
    assert (small["color_range"], small["palette"]) == ("99:101", "viridis")


def test_exponents_of_either_sign_get_a_palette_that_marks_zero() -> None:
    map = chaosmap.render(map="lyapunov", damping=0.1, t_max=100, size=4)
    lo, hi = (float(end) for end in map.recipe.resolved["color_range"].split(":"))
    assert map.recipe.resolved["palette"] == "frostfire"
    assert lo < 0 < hi < lo + 4 * np.ptp(map.values)


def test_fixed_bands_say_that_they_ignore_a_range() -> None:
    assert "ignored" in command("render --size 2 --palette classic --color-range 4:12").stderr


def test_uncertainty_is_the_commands_json() -> None:
    settings: dict[str, Any] = {"t_max": 3, "count": 300, "seed": 2, "title": "Mine"}
    printed = command("uncertainty --json --epsilon-range 0.005:0.05", **settings).stdout
    found = chaosmap.uncertainty(epsilon_range=(0.005, 0.05), output="a.svg", **settings)
    assert found == json.loads(printed) and "Mine" in texts_of("a.svg")


@pytest.mark.parametrize(("energy", "exponent"), [(0.2, 0.11), (0.25, 0.23), (0.3, 0.35)])
def test_the_exits_of_henon_heiles_have_their_exponents(energy: float, exponent: float) -> None:
    window: dict[str, Any] = {"x": "y", "x_range": "-0.7:1", "y": "y_dot", "y_range": "-0.8:0.8"}
    found = chaosmap.uncertainty(
        system="henon-heiles", energy=energy, t_max=1000, count=20_000, **window
    )
    assert found["map"] == "outcome" and found["forbidden"] > 0
    # The exponents are from a separate program, and are good to 0.02. Ours are good to 0.008.
    assert found["fit"]["exponent"] == pytest.approx(exponent, abs=0.02)
