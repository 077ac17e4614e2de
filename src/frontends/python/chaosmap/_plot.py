"""A map's picture on Matplotlib's axes. The engine has chosen every colour and word."""

import textwrap
from typing import NamedTuple

import matplotlib.axis
import numpy as np
from matplotlib import pyplot, ticker
from matplotlib.axes import Axes
from matplotlib.cm import ScalarMappable
from matplotlib.colors import ListedColormap, LogNorm, Normalize
from matplotlib.patches import Patch
from numpy.typing import NDArray

from chaosmap import _core

BAR_COLORS = 1024
NARROWEST_WINDOW = 1e-9
"""As a share of its distance from zero. A narrower one is labelled with offsets from its centre."""


class Axis(NamedTuple):
    label: str
    edges: NDArray[np.float64]
    scale: str


def literal(text: str) -> str:
    """A system's words are its author's, and Matplotlib would read dollars in them as TeX."""
    return text.replace("$", r"\$")


def axis_of(axis: _core.AxisLabel, pixels: int) -> Axis:
    offsets = np.linspace(-axis.width / 2, axis.width / 2, pixels + 1)
    size = max(abs(axis.center), 1) if axis.logarithmic else abs(axis.center)
    if axis.width < NARROWEST_WINDOW * size:
        what = "logarithm's offset" if axis.logarithmic else "offset"
        return Axis(f"{axis.title}\n{what} from {axis.center_text()}", offsets, "linear")
    if axis.logarithmic:
        return Axis(axis.title, np.exp(axis.center + offsets), "log")
    return Axis(axis.title, axis.center + offsets, "linear")


def tick_plainly(axis: matplotlib.axis.Axis) -> None:
    """Over a few decades, Matplotlib's powers of ten are either scarce or crowded."""
    lo, hi = axis.get_view_interval()
    if axis.get_scale() != "log" or hi > 1000 * lo:
        return
    if hi >= 10 * lo:
        axis.set_major_locator(ticker.LogLocator(subs=(1, 2, 5)))
        axis.set_major_formatter("{x:g}")
    else:
        axis.set_major_locator(ticker.AutoLocator())
        axis.set_major_formatter(ticker.ScalarFormatter())
    axis.set_minor_formatter(ticker.NullFormatter())


def draw_picture(ax: Axes, picture: _core.Image, annotation: _core.Annotation) -> None:
    pixels = np.frombuffer(picture.channels(), np.uint8).reshape(picture.shape())
    height, width, _ = pixels.shape
    x, y = axis_of(annotation.x, width), axis_of(annotation.y, height)
    if "log" in (x.scale, y.scale):
        ax.pcolormesh(x.edges, y.edges[::-1], pixels, rasterized=True)
    else:
        extent = (x.edges[0], x.edges[-1], y.edges[0], y.edges[-1])
        ax.imshow(pixels, origin="upper", extent=extent, aspect="auto")
    ax.set(xscale=x.scale, yscale=y.scale, xlabel=x.label, ylabel=y.label)
    ax.set_box_aspect(height / width)
    tick_plainly(ax.xaxis)
    tick_plainly(ax.yaxis)


def draw_titles(ax: Axes, annotation: _core.Annotation) -> None:
    lines = [line for part in annotation.subtitle.split(" · ") for line in textwrap.wrap(part, 72)]
    ax.set_title(annotation.title, pad=8 + 10 * len(lines))
    ax.annotate(
        literal("\n".join(lines)),
        (0.5, 1),
        xytext=(0, 4),
        xycoords="axes fraction",
        textcoords="offset points",
        ha="center",
        va="bottom",
        fontsize=8,
        alpha=0.7,
    )


def draw_colorbar(ax: Axes, annotation: _core.Annotation) -> None:
    scale = annotation.scale()
    norm = (LogNorm if scale.logarithmic else Normalize)(scale.lo, scale.hi)
    shares = (np.arange(BAR_COLORS) + 0.5) / BAR_COLORS
    colors = ListedColormap(np.array([annotation.color_along(share) for share in shares]) / 255)
    bar = ax.figure.colorbar(ScalarMappable(norm, colors), ax=ax, label=annotation.color_title)
    tick_plainly(bar.ax.yaxis)


def draw_legend(ax: Axes, annotation: _core.Annotation) -> None:
    swatches = [
        Patch(facecolor=(red / 255, green / 255, blue / 255), edgecolor="gray")
        for _, (red, green, blue) in annotation.key()
    ]
    if swatches:
        below_the_label = 4.5 + 1.5 * ax.get_xlabel().count("\n")
        ax.legend(
            handles=swatches,
            labels=[literal(label) for label, _ in annotation.key()],
            loc="upper center",
            bbox_to_anchor=(0.5, 0),
            borderaxespad=below_the_label,
            ncols=2,
            fontsize="small",
            frameon=False,
        )


def plot(
    picture: _core.Image,
    annotation: _core.Annotation,
    ax: Axes | None,
    *,
    colorbar: bool,
    legend: bool,
) -> Axes:
    if ax is None:
        _, ax = pyplot.subplots(figsize=(6.4, 6), layout="compressed")
    draw_picture(ax, picture, annotation)
    draw_titles(ax, annotation)
    if colorbar and not annotation.scale().labels:
        draw_colorbar(ax, annotation)
    if legend:
        draw_legend(ax, annotation)
    return ax
