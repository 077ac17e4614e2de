"""Python's values as settings, and what is said of bad ones."""

from decimal import Decimal
from fractions import Fraction
from pathlib import Path
from typing import Any

import numpy as np
import pytest

import chaosmap
from helpers import WINDOW, bits, command


@pytest.mark.parametrize(
    ("key", "value", "text"),
    [
        ("m1", "3π/4", "3pi/4"),
        ("m1", "100 g", "100g"),
        ("l1", "√2 m", "sqrt2m"),
        ("m1", 0.1 + 0.2, "0.30000000000000004"),
        ("m1", np.float32(0.1), "0.1"),
        ("m1", np.array(2.5), "2.5"),
        ("m1", Fraction(1, 3), "1/3"),
        ("m1", Decimal("1.0000000000000000000000001E-3"), "0.0010000000000000000000000001"),
        ("samples", np.int64(2), "2"),
        ("annotate", np.True_, "true"),
        ("annotate", False, "false"),
        ("x_range", ("-pi", Fraction(1, 2)), "-pi:1/2"),
        ("y_range", np.array([-1.5, 2]), "-1.5:2.0"),
        ("center", [2.2, "-60deg"], "2.2,-60deg"),
        ("size", (3, 2), "3x2"),
        ("precision", np.dtype("f8"), "f64"),
        ("dt", None, "auto"),
    ],
)
def test_a_value_keeps_its_digits(key: str, value: object, text: str) -> None:
    settings: dict[str, Any] = {"size": 2, "t_max": 0.1, key: value}
    assert chaosmap.render(**settings).recipe[key] == text


@pytest.mark.parametrize(
    "settings",
    [
        {"dt": -1},
        {"t_max": float("nan")},
        {"model": "rod"},
        {"size": 0},
        {"l1": "10s"},
        {"x_range": "2:1"},
        {"theta": 1},
        {"x": "m1", "x_range": "1:2", "y": "m2", "y_range": "1:2", "phi": 1, "theta2": 1},
        {"map": "lyapunov", "palette": "classic"},
        {"threads": 0},
        {"backend": "abacus"},
        {"recipe": "absent.toml"},
    ],
    ids=str,
)
def test_a_refusal_has_the_programs_words(settings: dict[str, Any]) -> None:
    with pytest.raises(ValueError) as refusal:
        chaosmap.render(**settings)
    assert command("render", status=2, **settings).stderr == f"chaosmap: {refusal.value}\n"


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"tmax": 3}, 'unknown setting "tmax"; did you mean t-max'),
        ({"tmax": None}, 'unknown setting "tmax"'),
        ({"m1": True}, 'm1 "True"'),
        ({"m1": 1j}, 'm1 "1j"'),
        ({"m1": (1, 2)}, "m1 takes one value.*evaluate"),
        ({"x_range": (0, 1, 2)}, 'x-range "0:1:2"'),
        ({"recipe": 3}, "recipe must be a path, a map or a dict, not int"),
    ],
    ids=str,
)
def test_what_only_python_can_get_wrong(settings: dict[str, Any], message: str) -> None:
    with pytest.raises(ValueError, match=message):
        chaosmap.render(**settings)


def test_units_give_the_bits_of_their_values() -> None:
    typed = chaosmap.render(size=4, l1="9.1cm", alpha="300deg/s", t_max="2s")
    in_si = chaosmap.render(size=4, l1=0.091, alpha="300deg", t_max=2)
    assert bits(typed.values) == bits(in_si.values)


def test_every_form_of_a_recipe_remakes_the_map() -> None:
    map = chaosmap.render(**WINDOW, preset="classic")
    map.save("map.png")
    Path("map.toml").write_text(str(map.recipe))
    forms = [map, map.recipe, dict(map.recipe), str(map.recipe), "map.png", Path("map.toml")]
    for form in forms:
        assert bits(chaosmap.render(form).values) == bits(map.values)  # type: ignore[arg-type]
    changed = chaosmap.render(map, model="point", size=3).recipe
    assert (changed["model"], changed["t-max"], changed["y"]) == ("point", "6", "theta2")


def test_a_recipe_says_what_auto_became() -> None:
    recipe = chaosmap.render(**WINDOW).recipe
    assert recipe["dt"] == "auto"
    assert (recipe.resolved["dt"], recipe.resolved["precision"]) == ("0.01", "f32")


def test_the_processor_changes_no_bit() -> None:
    scalar = chaosmap.render(**WINDOW, backend="cpu", threads=3, isa="scalar")
    assert scalar.backend == "cpu (scalar, 3 threads)"
    assert bits(scalar.values) == bits(chaosmap.render(**WINDOW).values)


def test_warnings_are_the_programs_and_blame_the_caller() -> None:
    settings: dict[str, Any] = {**WINDOW, "dt": 0.5, "drive_y": 1}
    with pytest.warns(chaosmap.ChaosmapWarning) as caught:
        chaosmap.render(**settings)
    printed = command("render --quiet", **settings).stderr.splitlines()
    assert len(printed) >= 2
    assert [f"chaosmap: warning: {warning.message}" for warning in caught] == printed
    assert {warning.filename for warning in caught} == {__file__}
