"""Following one start through time."""

from __future__ import annotations

import os
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from chaosmap import _core
from chaosmap._settings import RecipeLike, StrPath, request_of, text_of
from chaosmap._work import Progress, run, warn

if TYPE_CHECKING:
    from matplotlib.axes import Axes


class Columns:
    """Gives the columns of a ``table`` as items, and as attributes."""

    table: NDArray[np.void]

    def __getitem__(self, column: str) -> NDArray[np.float64]:
        return self.table[column]

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *(self.table.dtype.names or ())]

    def __getattr__(self, column: str) -> NDArray[np.float64]:
        if column == "table" or column not in (self.table.dtype.names or ()):
            raise AttributeError(f"a {type(self).__name__} has no attribute or column {column!r}")
        return self[column]


@dataclass(frozen=True, eq=False)
class Trace(Columns):
    """What ``chaosmap trace`` finds. A column of the table is ``trace["t"]``, or ``trace.t``.

    ``flip``, ``divergence`` and ``spectrum`` belong to the run in the table, which chaos may have
    led astray. The ``confirmed_`` values are the pendulum's, or None where finer runs did not agree
    or were not asked.
    """

    table: NDArray[np.void] = field(repr=False)
    """A record for each row of the command's CSV."""
    flip: float
    """Seconds until the first flip: inf for none, and NaN for a failure or with no angles."""
    divergence: float
    """The same, until a twin diverges."""
    spectrum: NDArray[np.float64]
    """The Lyapunov exponents in 1/s, largest first."""
    energy_error: float | None
    """The worst along the way, if the energy is conserved."""
    value: float | NDArray[np.float64] | None
    """What the map holds at ``pixel``. For the map "state" that is an array."""
    dt: float
    precision: str
    failure: str | None
    """Why the table ends before ``t_max``, if it does."""
    confirmed_until: float | None = None
    """Up to this time, the table's angles and rates are within ``tolerance`` of a finer run's."""
    confirmed_flip: float | None = None
    confirmed_divergence: float | None = None
    confirmed_spectrum: NDArray[np.float64] | None = None
    confirmed_errors: dict[str, float] = field(default_factory=dict)
    """A bound on the error of each confirmed "flip", "event", "divergence" and "spectrum"."""
    value_confirmed: bool | None = None
    """Whether finer runs agree with ``value``."""
    limit_exponent: float | None = None
    """The leading exponent's limit, if friction stops the pendulum: ``spectrum`` is transient."""
    event: float | None = None
    """Like ``flip``, until the first of a system's events, if it has any."""
    event_name: str | None = None
    """Which of them that was, if one happened."""
    confirmed_event: float | None = None
    _is_angle: dict[str, bool] = field(default_factory=dict, repr=False)
    """For each of the coordinates."""
    _degrees: bool = field(default=False, repr=False)

    def plot(
        self,
        ax: Axes | None = None,
        *,
        x: str = "t",
        y: str | Sequence[str] | None = None,
        degrees: bool | None = None,
        **style: Any,
    ) -> Axes:
        """Draws a line for each column in ``y``, by default the coordinates, against ``x``.

        Past ``confirmed_until`` a line is pale. ``style`` goes to Matplotlib's ``plot``.
        """
        from chaosmap._plot import angle_title, axes_for, mark_angles

        names = [y] if isinstance(y, str) else list(self._is_angle if y is None else y)
        across, ups = self[x], [self[name] for name in names]
        ax = axes_for(ax)
        degrees = self._degrees if degrees is None else degrees
        until = np.inf if self.confirmed_until is None else self.confirmed_until
        firm = np.searchsorted(self["t"], until, side="right")
        for name, up in zip(names, ups, strict=True):
            (line,) = ax.plot(across[:firm], up[:firm], **({"label": name} | style))
            if firm < len(up):
                (pale,) = ax.plot(across[firm - 1 :], up[firm - 1 :], color=line.get_color())
                pale.update_from(line)
                pale.set(alpha=0.35, label="_unconfirmed")

        for axis, columns in ((ax.xaxis, [x]), (ax.yaxis, names)):
            title = columns[0] if len(columns) == 1 else ""
            if all(self._is_angle.get(name) for name in columns):
                title = angle_title(f"{title or 'angle'} (rad)", degrees)
                mark_angles(axis, degrees)
            axis.set_label_text("t (s)" if title == "t" else title)
        if len(names) > 1:
            ax.legend(fontsize="small", ncols=1 + (len(names) - 1) // 6)
        return ax


def times_of(check: _core.TraceCheck) -> dict[str, _core.ConfirmedTime | None]:
    return {"flip": check.flip, "event": check.event, "divergence": check.divergence}


def contradictions(trace: Trace, check: _core.TraceCheck) -> list[str]:
    return [
        f"{name} is {getattr(trace, name):.4g} s in this run, but {time.value:.4g} s in finer "
        f"ones; use confirmed_{name}"
        for name, time in times_of(check).items()
        if time and not time.matches_own
    ]


def checked(trace: Trace, check: _core.TraceCheck) -> Trace:
    findings = {**times_of(check), "spectrum": check.spectrum}
    return replace(
        trace,
        confirmed_until=check.until,
        confirmed_flip=check.flip.value if check.flip else None,
        confirmed_event=check.event.value if check.event else None,
        confirmed_divergence=check.divergence.value if check.divergence else None,
        confirmed_spectrum=np.array(check.spectrum.value) if check.spectrum else None,
        confirmed_errors={name: found.error for name, found in findings.items() if found},
        value_confirmed=None if trace.value is None else check.confirms_pixel,
    )


def check_outputs(csv: StrPath | None, output: StrPath | None, *inputs: object) -> None:
    for name, path in (("csv", csv), ("output", output)):
        for source in inputs:
            if path is not None and isinstance(source, str | os.PathLike):
                _core.check_not_input(name, path, source)


def trace(
    recipe: RecipeLike | None = None,
    *,
    pixel: str | Sequence[int | np.integer[Any]] | None = None,
    every: str | float | None = None,
    csv: StrPath | None = None,
    output: StrPath | None = None,
    progress: Progress = True,
    **settings: Any,
) -> Trace:
    """Follows one pendulum, as ``chaosmap trace`` does.

    ``pixel`` is (column, row) in the map of the ``recipe``, and ``every`` the seconds between the
    table's rows. ``csv`` and ``output`` name files for the table and the figure. If the integration
    breaks down, that is a warning, and the trace covers the time before.

    Finer runs check the trace unless ``verify`` is False, whatever the ``recipe`` says of its map.
    """
    if settings.get("verify") is None:
        settings["verify"] = True
    request = request_of(recipe, settings)
    check_outputs(csv, output, recipe, settings.get("system"))
    pixel_text, every_text = (None if given is None else text_of(given) for given in (pixel, every))
    job = _core.Trace(request.recipe(), pixel_text, every_text, csv, output)
    warn(job.warnings())

    traced = run(partial(job.run, request), progress)
    failure = traced.failure()
    warn([failure] if failure else traced.warnings())
    experiment = job.experiment()
    channels = _core.pixel_channels(traced)
    own = Trace(
        _degrees=("degrees", "true") in request.recipe().settings(),
        table=traced.cells().view([(name, np.float64) for name in traced.names]),
        flip=traced.flip(),
        divergence=traced.divergence(),
        spectrum=np.array(traced.spectrum()),
        energy_error=traced.energy_error() if job.conserves_energy() else None,
        value=np.array(channels) if len(channels) > 1 else traced.value(),
        dt=experiment.dt,
        precision=experiment.precision(),
        failure=failure,
        limit_exponent=job.limit_exponent(),
        event=traced.event(),
        event_name=traced.event_name() or None,
        _is_angle=dict(_core.coordinates_of(job)),
    )
    check = traced.check()
    if check is None:
        return own
    if pixel is None and not failure:  # Whoever asks for a pixel wants the map's own run.
        warn(contradictions(own, check))
    return checked(own, check)
