import io
from collections.abc import Iterator
from itertools import pairwise
from typing import Any

import numpy as np
import pytest
from matplotlib import pyplot
from matplotlib.axes import Axes
from numpy.typing import NDArray

import chaosmap
from helpers import WINDOW


@pytest.fixture(autouse=True)
def close_figures() -> Iterator[None]:
    yield
    pyplot.close("all")


def drawn_at(ax: Axes, points: NDArray[Any]) -> NDArray[np.int_]:
    """The colours on the canvas at these data coordinates."""
    canvas: Any = ax.figure.canvas
    canvas.draw()
    columns, rows = ax.transData.transform(points).astype(int).T
    return np.asarray(canvas.buffer_rgba(), int)[::-1][rows, columns, :3]


def pixels_of(map: chaosmap.Map) -> NDArray[np.int_]:
    picture = pyplot.imread(io.BytesIO(map.recolor(annotate=False)._repr_png_()))
    return np.asarray(np.rint(255 * picture), int)


@pytest.mark.parametrize(
    "settings",
    [
        WINDOW,
        {"preset": "proportions", "size": (9, 7), "t_max": 5},
        {**WINDOW, "map": "state", "energy": 0, "t_max": 1},
        {**WINDOW, "map": "outcome"},
        {**WINDOW, "palette": "classic"},
        {**WINDOW, "color_scale": "equalize", "relief": 1, "bits": 16},
        {**WINDOW, "color_scale": "cycle", "color_range": "1:3"},
        {"preset": "proportions", "size": (9, 7), "t_max": 5, "relief": 1},
    ],
    ids=str,
)
def test_each_pixel_is_drawn_at_its_coordinates(settings: dict[str, Any]) -> None:
    map = chaosmap.render(**settings)
    centres = np.stack(np.meshgrid(map.x, map.y), axis=-1).reshape(-1, 2)
    # Matplotlib's table and the engine's have steps of their own, which can round a level apart.
    assert abs(drawn_at(map.plot(), centres) - pixels_of(map).reshape(-1, 3)).max() <= 1


@pytest.mark.parametrize(
    "settings", [{"map": "flip"}, {"map": "tension"}, {"color_scale": "equalize"}], ids=str
)
def test_the_bar_has_each_values_color(settings: dict[str, Any]) -> None:
    map = chaosmap.render(**WINDOW, **settings)
    bar = map.plot().figure.axes[1]
    lo, hi = bar.get_ylim()
    inside = (map.values > lo + (hi - lo) / 50) & (map.values < hi - (hi - lo) / 50)
    assert inside.sum() > 50
    points = np.column_stack([np.full(inside.sum(), 0.5), map.values[inside]])
    # One row of the bar spans a few levels where the palette is steep.
    assert abs(drawn_at(bar, points) - pixels_of(map)[inside]).max() <= 10


def test_a_state_has_a_square_key_with_each_pairs_color() -> None:
    map = chaosmap.render(**WINDOW | {"t_max": 1}, map="state")
    ax = map.plot()
    key = ax.child_axes[-1]
    assert ax.figure.axes == [ax]
    angles = (map.values[..., :2].reshape(-1, 2) + np.pi) % (2 * np.pi) - np.pi
    inside = abs(angles).max(axis=1) < 3
    assert inside.sum() > 50
    # The key has under a hundred pixels to a turn, over which a channel rises and falls in full.
    assert abs(drawn_at(key, angles[inside]) - pixels_of(map).reshape(-1, 3)[inside]).max() <= 20
    assert key.yaxis.label.get_window_extent().x1 <= ax.figure.bbox.x1


def test_is_labelled_on_the_axes_given() -> None:
    _, ax = pyplot.subplots()
    assert chaosmap.render(**WINDOW).plot(ax) is ax
    assert ax.get_title() == "Time until either arm flips"
    assert ax.get_xlabel() == "upper arm θ (rad)"
    assert ax.figure.axes[1].get_ylabel() == "time to flip (s)"
    legend = ax.get_legend()
    assert legend is not None
    assert [text.get_text() for text in legend.texts] == ["not by 6 s", "never: too little energy"]


def test_a_shaded_map_has_a_bar_of_times() -> None:
    map = chaosmap.render(map="outcome", **WINDOW)
    assert len(map.plot().figure.axes) == 1
    bar = map.recolor(shade=True, color_range=(1, 3)).plot().figure.axes[1]
    assert bar.get_ylabel() == "time to flip (s)"
    assert bar.get_ylim() == pytest.approx((1, 3))


def test_the_image_is_of_the_values_and_takes_other_limits() -> None:
    map = chaosmap.render(**WINDOW)
    ax = map.plot()
    shown: Any = ax.images[0].get_array()
    assert np.array_equal(shown.filled(np.inf), map.values)
    ax.images[0].set_clim(1, 3)
    centres = np.stack(np.meshgrid(map.x, map.y), axis=-1).reshape(-1, 2)
    expected = pixels_of(map.recolor(color_range=(1, 3))).reshape(-1, 3)
    assert abs(drawn_at(ax, centres) - expected).max() <= 1
    assert ax.figure.axes[1].get_ylim() == pytest.approx((1, 3))


@pytest.mark.parametrize("layout", [None, "constrained"])
def test_survives_a_title_and_a_narrow_column(layout: Any) -> None:
    figure, ax = pyplot.subplots(figsize=(3.4, 3), layout=layout)
    chaosmap.render(size=8).plot(ax).set_title("Mine")
    figure.canvas.draw()
    legend = ax.get_legend()
    assert legend is not None
    caption = ax.child_axes[0].xaxis.label
    boxes = [part.get_window_extent() for part in (ax.title, caption, ax, ax.xaxis.label, legend)]
    assert all(upper.y0 >= lower.y1 for upper, lower in pairwise(boxes))
    assert boxes[0].y1 <= figure.bbox.y1 and boxes[-1].y0 >= 0
    assert boxes[2].height > 1.2 * figure.dpi


def test_angles_are_multiples_of_pi_or_degrees() -> None:
    def labels(ax: Axes) -> set[str]:
        return {ax.get_xlabel(), *(label.get_text() for label in ax.get_xticklabels())}

    map = chaosmap.render(size=4, t_max=1)
    assert labels(map.plot()) >= {"0", "π/2", "π", "upper arm θ (rad)"}
    for ax in map.plot(degrees=True), map.recolor(degrees=True).plot():
        assert labels(ax) >= {"0", "90", "180", "upper arm θ (deg)"}
        assert ax.get_xlim() == (-np.pi, np.pi)


def test_a_deep_zoom_is_labelled_with_offsets() -> None:
    centre = "2.2000000000000000000001"
    ax = chaosmap.render(center=(centre, 1), span=1e-20, size=2, t_max=1).plot()
    assert ax.get_xlim() == (-5e-21, 5e-21)
    assert centre in ax.get_xlabel()


def test_a_notebook_gets_a_small_picture_of_a_large_map() -> None:
    assert pixels_of(chaosmap.render(size=(4096, 8), t_max=0.1)).shape == (4, 2048, 3)
