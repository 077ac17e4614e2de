"""A map's values on Matplotlib's axes, and what other plots share with it."""

import textwrap
from fractions import Fraction
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias

import matplotlib.axis
import numpy as np
from matplotlib import pyplot, ticker
from matplotlib.axes import Axes
from matplotlib.cm import ScalarMappable
from matplotlib.collections import QuadMesh
from matplotlib.colors import Colormap, ListedColormap, LogNorm, Normalize
from matplotlib.image import AxesImage
from matplotlib.patches import Patch
from matplotlib.transforms import ScaledTranslation
from numpy.typing import NDArray

from chaosmap import _core

if TYPE_CHECKING:
    from chaosmap._map import Map

Layer: TypeAlias = AxesImage | QuadMesh

RAMP_COLORS = 4096
LONGEST_SIDE = 4096
"""In samples. Of a larger map, evenly spaced rows and columns are drawn."""
NARROWEST_WINDOW = 1e-9
"""As a share of its distance from zero. A narrower one is labelled with offsets from its centre."""
MOST_LABELS = 12
"""In a legend."""
SQUARE_STEPS = 96
"""Each way, in the key to colours of two numbers."""
MEASURED = 1
"""The status of a sample that has a value."""


def axes_for(ax: Axes | None, figsize: tuple[float, float] | None = None) -> Axes:
    """Those given, or else new ones. Alone on a figure, they make room for their own labels."""
    if ax is None:
        return pyplot.subplots(figsize=figsize, layout="compressed")[1]
    if figsize is not None:
        raise ValueError("figsize is for a new figure, and cannot go with ax")
    figure = ax.figure.figure
    if figure.get_layout_engine() is None and figure.axes == [ax] and ax.get_subplotspec():
        figure.set_layout_engine("tight")
    return ax


class AngleLocator(ticker.Locator):
    """For radians: multiples of π/8, π/4 and so on, or round numbers in a narrow view."""

    def __init__(self, degrees: bool) -> None:
        self.unit = np.pi / 180 if degrees else 1.0

    def __call__(self) -> Any:
        axis: Any = self.axis
        lo, hi = sorted(axis.get_view_interval())
        most = int(np.clip(axis.get_tick_space(), 2, 8))
        if not is_wide(lo, hi):
            plain = ticker.MaxNLocator(most, steps=[1, 2, 5, 10])
            return self.unit * np.asarray(plain.tick_values(lo / self.unit, hi / self.unit))
        finest = np.pi / (8 if self.unit == 1 else 4)
        step = finest * 2 ** max(np.ceil(np.log2((hi - lo) / (most * finest)) - 1e-9), 0)
        return step * np.arange(np.floor(lo / step), np.ceil(hi / step) + 1)


class AngleFormatter(ticker.Formatter):
    def __init__(self, degrees: bool) -> None:
        self.degrees = degrees

    def __call__(self, x: float, pos: int | None = None) -> str:
        axis: Any = self.axis
        eighths = 8 * x / np.pi
        is_round = abs(eighths - round(eighths)) < 1e-9
        if self.degrees or not is_round or not is_wide(*sorted(axis.get_view_interval())):
            return self.fix_minus(f"{np.degrees(x) if self.degrees else x:.12g}")
        top, bottom = Fraction(round(eighths), 8).as_integer_ratio()
        factor = {0: "0", 1: "π", -1: "-π"}.get(top, f"{top}π")
        return self.fix_minus(factor if bottom == 1 else f"{factor}/{bottom}")


def is_wide(lo: float, hi: float) -> bool:
    return hi - lo > np.pi / 2 - 1e-9 and max(-lo, hi) < 1000 * np.pi


def mark_angles(axis: matplotlib.axis.Axis, degrees: bool = False) -> None:
    """The data stay in radians, and the ticks follow the view as it changes."""
    axis.set_major_locator(AngleLocator(degrees))
    axis.set_major_formatter(AngleFormatter(degrees))


def angle_title(title: str, degrees: bool) -> str:
    if not degrees:
        return title
    return title.replace("(rad", "(deg") if "(rad" in title else f"{title} (deg)"


class ZeroInTheMiddle(Normalize):
    """Each sign has half of the colours. Unlike a TwoSlopeNorm, it may have limits of one sign."""

    def knots(self) -> tuple[list[float], list[float]]:
        lo, hi = self.vmin or 0.0, self.vmax or 0.0
        if lo < 0 < hi:
            return [lo, 0, hi], [0, 0.5, 1]
        return [lo, hi], [0, 0.5] if lo < 0 else [0.5, 1]

    def __call__(self, value: Any, clip: bool | None = None) -> Any:
        values, is_scalar = self.process_value(value)
        self.autoscale_None(values)
        shares = np.ma.array(np.interp(values.data, *self.knots()), mask=np.ma.getmask(values))
        return shares[0] if is_scalar else shares

    def inverse(self, value: Any) -> Any:
        return np.interp(value, *self.knots()[::-1])


class Axis(NamedTuple):
    label: str
    edges: NDArray[np.float64]
    scale: str
    """One of linear, log and angle."""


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
    return Axis(axis.title, axis.center + offsets, "angle" if axis.angle else "linear")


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


def colors_of(annotation: _core.Annotation) -> tuple[Colormap, Normalize]:
    scale = annotation.scale()
    if scale.labels:
        colors = [annotation.color_of(label + 1, MEASURED) for label in range(scale.labels)]
        return ListedColormap(np.array(colors) / 255), Normalize(scale.lo, scale.hi)
    color_at = annotation.ramp if annotation.is_even() else annotation.along
    colors = [color_at((step + 0.5) / RAMP_COLORS) for step in range(RAMP_COLORS)]
    colormap = ListedColormap(np.array(colors) / 255)
    if annotation.is_diverging() and annotation.is_even():
        return colormap, ZeroInTheMiddle(scale.lo, scale.hi)
    beyond = np.array(annotation.color_of(np.inf, MEASURED)) / 255
    norm = (LogNorm if scale.logarithmic else Normalize)(scale.lo, scale.hi)
    return colormap.with_extremes(over=tuple(beyond)), norm


def shades_of(annotation: _core.Annotation) -> ScalarMappable:
    """The greys by which a shaded map's colour bar shows the time that a label took."""
    scale = annotation.times()
    greys = [annotation.along((step + 0.5) / RAMP_COLORS) for step in range(RAMP_COLORS)]
    norm = (LogNorm if scale.logarithmic else Normalize)(scale.lo, scale.hi)
    return ScalarMappable(norm, ListedColormap(np.array(greys) / 255))


def cover_of(
    annotation: _core.Annotation, status: NDArray[np.uint8], confirmed: NDArray[np.bool_] | None
) -> NDArray[np.uint8]:
    """RGBA over the values: solid where there is none, and translucent where they are in doubt."""
    solid = np.array([(*annotation.color_of(0, code), 255) for code in range(status.max() + 1)])
    doubtful = np.array((*annotation.doubtful(), 255))
    dimmed = (solid + 3 * doubtful) // 4
    if len(solid) > MEASURED:
        solid[MEASURED], dimmed[MEASURED] = 0, (*doubtful[:3], 191)
    table = np.stack([dimmed, solid]).astype(np.uint8)
    return np.asarray(table[1 if confirmed is None else confirmed.view(np.uint8), status])


def thinned(samples: NDArray[Any]) -> NDArray[Any]:
    if max(samples.shape) <= LONGEST_SIDE:
        return samples
    picks = [
        (np.arange(min(n, LONGEST_SIDE)) + 0.5) * max(n / LONGEST_SIDE, 1) for n in samples.shape
    ]
    return samples[np.ix_(*(pick.astype(int) for pick in picks))]


def draw_layer(ax: Axes, x: Axis, y: Axis, samples: NDArray[Any], **colors: Any) -> Layer:
    if "log" in (x.scale, y.scale):
        return ax.pcolormesh(x.edges, y.edges[::-1], samples, rasterized=True, **colors)
    extent = (x.edges[0], x.edges[-1], y.edges[0], y.edges[-1])
    # Colours are averaged, and not values: the mean of two labels is neither of them.
    return ax.imshow(
        samples, origin="upper", extent=extent, aspect="auto", interpolation_stage="rgba", **colors
    )


def draw_map(ax: Axes, map: "Map", annotation: _core.Annotation, degrees: bool) -> Layer:
    status = thinned(map.status)
    firsts = thinned(map.values[..., 0] if map.values.ndim == 3 else map.values)
    values = np.ma.array(firsts, mask=status != MEASURED)
    x, y = axis_of(annotation.x, status.shape[1]), axis_of(annotation.y, status.shape[0])
    colormap, norm = colors_of(annotation)
    if isinstance(norm, LogNorm) and (values <= 0).filled(False).any():
        colormap = colormap.with_extremes(bad=colormap(0))
    image = draw_layer(ax, x, y, values, cmap=colormap, norm=norm)
    if annotation.is_tabulated():
        confirmed = None if map.confirmed is None else thinned(map.confirmed)
        if (cover := cover_of(annotation, status, confirmed)).any():
            draw_layer(ax, x, y, cover)
    else:
        image.set_visible(False)  # It still serves the colour bar.
        bare = map.recolor(annotate=False, bits=8)
        draw_layer(ax, x, y, bare._pixels((status.shape[0], status.shape[1]), progress=False))

    for axis, (label, _, scale), set_scale in (
        (ax.xaxis, x, ax.set_xscale),
        (ax.yaxis, y, ax.set_yscale),
    ):
        set_scale("log" if scale == "log" else "linear")
        axis.set_label_text(angle_title(label, degrees and scale == "angle"))
        if scale == "angle":
            mark_angles(axis, degrees)
        tick_plainly(axis)
    ax.set_box_aspect(map.shape[0] / map.shape[1])
    return image


def width_in_points(ax: Axes) -> float:
    return float(ax.get_position(original=True).width * ax.figure.bbox.width / ax.figure.dpi * 72)


def draw_caption(ax: Axes, caption: str) -> None:
    """It labels a bare axis along the top, which any title keeps clear of."""
    size = 8 if width_in_points(ax) > 250 else 6
    letters = max(int(width_in_points(ax) / (0.55 * size)), 20)
    # Lines break only between clauses.
    clauses = caption.replace(" · ", ", ").replace(" ", "\xa0").replace(",\xa0", ", ")
    lines = textwrap.wrap(clauses, letters, break_on_hyphens=False)
    top = ax.secondary_xaxis("top")
    top.tick_params(which="both", top=False, labeltop=False)
    top.spines["top"].set_visible(False)
    top.set_xlabel(literal("\n".join(lines)), fontsize=size, alpha=0.7, wrap=True)


def draw_colorbar(ax: Axes, image: ScalarMappable | Layer, annotation: _core.Annotation) -> None:
    bar = ax.figure.colorbar(image, ax=ax, label=literal(annotation.color_title))
    if isinstance(image.norm, ZeroInTheMiddle):
        bar.ax.set_yscale("linear")
    if annotation.landmark is not None:
        bar.ax.axhline(annotation.landmark, color="white", linewidth=1)
    tick_plainly(bar.ax.yaxis)


def draw_square(ax: Axes, annotation: _core.Annotation, degrees: bool) -> None:
    """The key to colours of two numbers, in the place of a bar."""
    shares = (np.arange(SQUARE_STEPS) + 0.5) / SQUARE_STEPS
    colors = [[annotation.color_of_pair(across, up) for across in shares] for up in shares[::-1]]
    x, y = (axis_of(axis, SQUARE_STEPS) for axis in annotation.pair())
    # In inches from the map's corner. If it grew with the map, a layout would not settle.
    side = max(0.18 * width_in_points(ax) / 72, 0.6)
    of_axes: Any = ax.transAxes
    corner = ax.figure.dpi_scale_trans + ScaledTranslation(1, 1, of_axes)
    key = ax.inset_axes((0.3, -side, side, side), transform=corner)
    draw_layer(key, x, y, np.array(colors, np.uint8))
    key.yaxis.tick_right()
    key.yaxis.set_label_position("right")
    key.tick_params(labelsize=8)
    key.set_xlabel("", loc="left")  # In the middle, a long one would reach over the map.
    for axis, (label, _, scale) in (key.xaxis, x), (key.yaxis, y):
        axis.set_label_text(angle_title(label, degrees and scale == "angle"), fontsize=8)
        if scale == "angle":
            mark_angles(axis, degrees)


def draw_legend(ax: Axes, annotation: _core.Annotation, labels: int) -> None:
    key = annotation.key()
    if not key:
        return
    swatches = [
        Patch(facecolor=(*np.array(rgb) / 255, alpha), edgecolor="gray") for _, rgb, alpha in key
    ]
    texts = [literal(text) for text, *_ in key]
    if labels > MOST_LABELS:
        swatches[MOST_LABELS - 1 : labels] = [Patch(visible=False)]
        texts[MOST_LABELS - 1 : labels] = [f"and {labels - MOST_LABELS + 1} more"]
    size = 8 if width_in_points(ax) > 250 else 6
    column = size * (4 + 0.55 * max(len(text) for text in texts))
    label_lines = 1 + ax.get_xlabel().count("\n")
    below_the_label = 14 + 1.3 * (1 + label_lines) * float(ax.xaxis.label.get_fontsize())
    ax.legend(
        handles=swatches,
        labels=texts,
        loc="upper center",
        bbox_to_anchor=(0.5, 0),
        borderaxespad=below_the_label / size,
        borderpad=0,
        handlelength=1,
        ncols=int(np.clip(width_in_points(ax) // column, 1, 4)),
        fontsize=size,
        frameon=False,
    )


def plot(
    map: "Map",
    ax: Axes | None,
    *,
    colorbar: bool,
    legend: bool,
    caption: bool,
    degrees: bool | None,
    figsize: tuple[float, float] | None,
) -> Axes:
    is_new = ax is None
    annotation = map.recolor(degrees=False)._native.annotation()
    usual_size = (7.8, 6) if annotation.pair() else (6.4, 6)
    ax = axes_for(ax, figsize or (usual_size if is_new else None))
    in_degrees = map.recipe.get("degrees") == "true" if degrees is None else degrees
    image = draw_map(ax, map, annotation, in_degrees)
    if is_new:
        pyplot.sci(image)
    ax.set_title(literal(annotation.title[:200]), wrap=True)
    if caption:
        draw_caption(ax, annotation.subtitle)
    if legend:
        draw_legend(ax, annotation, len(map.outcomes))
    if colorbar and annotation.pair():
        draw_square(ax, annotation, in_degrees)
    elif colorbar and annotation.is_shaded():
        draw_colorbar(ax, shades_of(annotation), annotation)
    elif colorbar and not annotation.scale().labels:
        draw_colorbar(ax, image, annotation)
    return ax
