"""The share of each energy surface on which the motion is chaotic."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from chaosmap import _core
from chaosmap._evaluate import check_not_input
from chaosmap._settings import RecipeLike, StrPath, request_of, text_of
from chaosmap._systems import word_of
from chaosmap._work import Progress, run, warn


@dataclass(frozen=True, eq=False)
class Fractions:
    """Each array has an item for each energy.

    ``chaotic`` is a share of the starts that did not fail, and ``error`` its standard error.
    ``undecided`` counts the starts whose SALI ended between 1e-8 and 1e-4.
    """

    energy: NDArray[np.float64]
    chaotic: NDArray[np.float64]
    error: NDArray[np.float64]
    undecided: NDArray[np.int64]
    failed: NDArray[np.int64]
    dt: NDArray[np.float64]


def fraction(
    recipe: RecipeLike | None = None,
    *,
    energy: ArrayLike | None = None,
    count: int | float | None = None,
    seed: int | None = None,
    ranges: Mapping[Any, Any] | None = None,
    output: StrPath | None = None,
    progress: Progress = True,
    **settings: Any,
) -> Fractions:
    """Measures the chaotic share at each energy, as ``chaosmap fraction`` does.

    ``count`` starts are drawn from each surface. ``ranges`` has (low, high) by name for each
    coordinate that is not an angle, and ``output`` names a file for the figure.
    """
    if not isinstance(ranges, Mapping | None):
        raise ValueError(f"ranges must be a dict of names and ranges, not {type(ranges).__name__}")
    request = request_of(recipe, settings)
    check_not_input("output", output, recipe, settings.get("system"))
    energies, starts, stream = (None if x is None else text_of(x) for x in (energy, count, seed))
    ends = [f"{word_of(name)}={text_of(ends, ':')}" for name, ends in (ranges or {}).items()]
    study = _core.FractionStudy(request.recipe(), energies, starts, stream, ends, output)
    warn(study.warnings())

    report, warnings = run(partial(study.run, request), progress)
    warn(warnings)
    rows = json.loads(report)["rows"]

    def column(name: str, kind: type) -> NDArray[Any]:
        return np.array([row[name] for row in rows], kind)

    return Fractions(
        energy=column("energy", np.float64),
        chaotic=column("chaotic", np.float64),
        error=column("error", np.float64),
        undecided=column("undecided", np.int64),
        failed=column("failed", np.int64),
        dt=column("dt", np.float64),
    )
