"""Poincaré sections and bifurcation diagrams."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from chaosmap import _core
from chaosmap._settings import RecipeLike, StrPath, request_of, text_of
from chaosmap._trace import Columns, check_outputs
from chaosmap._work import Progress, run, warn

if TYPE_CHECKING:
    from matplotlib.axes import Axes

MOST_VECTOR_DOTS = 20_000


class Shown(NamedTuple):
    """What the figure has on one of its axes."""

    name: str
    title: str
    is_angle: bool
    is_logarithmic: bool
    is_parameter: bool


@dataclass(frozen=True, eq=False)
class Section(Columns):
    """What ``chaosmap section`` finds. A column is ``section["orbit"]``, or ``section.orbit``."""

    table: NDArray[np.void] = field(repr=False)
    """A record for each row of the command's CSV. Its ``orbit`` is a whole number, from 0."""
    dots: NDArray[np.float64] = field(repr=False)
    """For each row, the two values that the figure plots; NaN where an orbit has escaped."""
    shown: tuple[Shown, ...] = field(repr=False)
    starts: dict[str, NDArray[np.float64]] = field(repr=False)
    """Where each orbit started, by the names of the window's sides. Empty without ``orbits``."""
    failures: dict[int, float]
    """For each orbit that ran away or broke down, the last time at which it was sound."""
    energy_error: float | None
    """The worst of the other orbits', if the energy is conserved."""
    dt: float
    precision: str
    _degrees: bool = field(default=False, repr=False)

    def plot(self, ax: Axes | None = None, *, degrees: bool | None = None, **style: Any) -> Axes:
        """Draws the dots as one scatter, which takes the ``style``, such as ``s`` or ``color``."""
        from matplotlib import colors, rcParams

        from chaosmap._plot import angle_title, axes_for, mark_angles

        ax = axes_for(ax)
        degrees = self._degrees if degrees is None else degrees
        x, y = self.shown
        count = len(self.dots)
        defaults: dict[str, Any] = {
            "s": np.clip(6000 / max(count, 1), 0.3, 12),
            "linewidths": 0,
            "rasterized": count > MOST_VECTOR_DOTS,
        }
        if x.is_parameter == y.is_parameter and not {"c", "color"} & style.keys():
            cycle = colors.to_rgba_array(rcParams["axes.prop_cycle"].by_key().get("color", "k"))
            defaults["c"] = cycle[self["orbit"].astype(int) % len(cycle)]
        ax.scatter(self.dots[:, 0], self.dots[:, 1], **(defaults | style))

        ax.set(xscale="log" if x.is_logarithmic else "linear")
        ax.set(yscale="log" if y.is_logarithmic else "linear")
        for axis, shown in ((ax.xaxis, x), (ax.yaxis, y)):
            axis.set_label_text(angle_title(shown.title, degrees and shown.is_angle))
            if shown.is_angle:
                mark_angles(axis, degrees)
        return ax


def section(
    recipe: RecipeLike | None = None,
    *,
    at: str | None = None,
    orbits: int | np.integer[Any] | str | None = None,
    show: str | Sequence[str] | None = None,
    csv: StrPath | None = None,
    output: StrPath | None = None,
    progress: Progress = True,
    **settings: Any,
) -> Section:
    """Finds where orbits cross a section, as ``chaosmap section`` does.

    ``at`` is "period" or such as "x=0". With ``orbits``, so many starts are spread over the window.
    ``show`` is the two names to plot, and ``csv`` and ``output`` name files for the table and the
    figure. If orbits run away or break down, that is a warning, and their rows end there.
    """
    request = request_of(recipe, settings)
    check_outputs(csv, output, recipe, settings.get("system"))
    at, orbits, show = (None if given is None else text_of(given) for given in (at, orbits, show))
    job = _core.Section(request.recipe(), at, orbits, show, csv, output)
    warn(job.warnings())

    found = run(partial(job.run, request), progress)
    warn(found.warnings())
    orbit, *names = job.columns()
    table = found.cells().view([(orbit, np.int64), *((name, np.float64) for name in names)])
    table[orbit] = table[orbit].view(np.float64).copy()
    experiment = job.experiment()
    return Section(
        _degrees=("degrees", "true") in request.recipe().settings(),
        table=table,
        dots=found.dots(),
        shown=tuple(Shown(*(getattr(axis, key) for key in Shown._fields)) for axis in job.shown()),
        starts={name: np.array(values) for name, values in job.starts()},
        failures=dict(found.failures()),
        energy_error=found.error() if job.conserves_energy() else None,
        dt=experiment.dt,
        precision=experiment.precision(),
    )
