"""One pendulum's story."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from chaosmap import _core
from chaosmap._settings import RecipeLike, StrPath, request_of, text_of
from chaosmap._work import Progress, run, warn


@dataclass(frozen=True, eq=False)
class Trace:
    """What ``chaosmap trace`` prints. A column of the table is ``trace["t"]``, or ``trace.t``."""

    table: NDArray[np.void] = field(repr=False)
    """A record for each row of the command's CSV."""
    flip: float
    """Seconds until the first flip: inf if there is none, and NaN if the integration failed."""
    divergence: float
    """The same, until a twin diverges."""
    spectrum: NDArray[np.float64]
    """The four Lyapunov exponents in 1/s, largest first."""
    energy_error: float | None
    """The worst along the way, if the energy is conserved."""
    value: float | None
    """What the map holds at ``pixel``."""
    dt: float
    precision: str
    failure: str | None
    """Why the table ends before ``t_max``, if it does."""

    def __getitem__(self, column: str) -> NDArray[np.float64]:
        return self.table[column]

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *(self.table.dtype.names or ())]

    def __getattr__(self, column: str) -> NDArray[np.float64]:
        if column == "table" or column not in (self.table.dtype.names or ()):
            raise AttributeError(f"a Trace has no attribute or column {column!r}")
        return self[column]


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
    """
    request = request_of(recipe, settings)
    pixel_text, every_text = (None if given is None else text_of(given) for given in (pixel, every))
    job = _core.Trace(request.recipe(), pixel_text, every_text, csv, output)
    warn(job.warnings())

    traced = run(partial(job.run, request), progress)
    failure = traced.failure()
    warn([failure] if failure else traced.warnings())
    experiment = job.experiment()
    return Trace(
        table=traced.cells().view([(name, np.float64) for name in traced.names]),
        flip=traced.flip(),
        divergence=traced.divergence(),
        spectrum=np.array(traced.spectrum()),
        energy_error=traced.energy_error() if experiment.conserves_energy() else None,
        value=traced.value(),
        dt=experiment.dt,
        precision=experiment.precision(),
        failure=failure,
    )
