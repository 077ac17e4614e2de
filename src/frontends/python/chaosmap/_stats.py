"""What a whole map says, where its single pixels may say little."""

import json
import os
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from chaosmap import _core
from chaosmap._map import Map
from chaosmap._settings import StrPath, settings_request, text_of
from chaosmap._work import Progress, run, warn


class Survival(NamedTuple):
    """The share of the starts that have had no event by each time."""

    t: NDArray[np.float64]
    share: NDArray[np.float64]


class Histogram(NamedTuple):
    """As `numpy.histogram` returns it, so that ``ax.stairs(*histogram)`` draws it."""

    counts: NDArray[np.int64]
    edges: NDArray[np.float64]


@dataclass(frozen=True)
class Statistics:
    """What `stats` returns. What a map does not have is None, or empty."""

    shares: dict[str | int, float]
    """Of all samples, by the name of each `Status` and by the number of each label."""
    labels: dict[int, str]
    basin_entropy: float | None
    boundary_entropy: float | None
    survival: Survival | None
    histograms: dict[str, Histogram]
    """By the name of each channel of a state map, or else by the map's own."""


def statistics_from(found: dict[str, Any]) -> Statistics:
    curve = found.get("survival")
    return Statistics(
        shares={int(key) if key.isdigit() else key: part for key, part in found["shares"].items()},
        labels=dict(sorted((int(key), name) for key, name in found.get("labels", {}).items())),
        basin_entropy=found.get("basin_entropy"),
        boundary_entropy=found.get("boundary_entropy"),
        survival=Survival(np.array(curve["t"]), np.array(curve["share"])) if curve else None,
        histograms={
            one["name"]: Histogram(np.array(one["counts"], np.int64), np.array(one["edges"]))
            for one in found.get("histograms", [])
        },
    )


def stats(
    map: Map | StrPath,
    recipe: StrPath | None = None,
    *,
    box: int | None = None,
    output: StrPath | None = None,
    theme: str | None = None,
    title: str | None = None,
    degrees: bool | None = None,
    progress: Progress = True,
) -> Statistics:
    """Sums up a map, as ``chaosmap stats`` does.

    It takes a `Map`, or what `load` takes, which it reads in bounded memory. ``box`` is the side
    of the boxes for the basin entropy, 5 by default, and ``output`` names a file for the figure.
    """
    if not isinstance(map, Map | str | os.PathLike):
        raise ValueError(f"stats takes a Map or a path, not {type(map).__name__}")
    if isinstance(map, Map) and recipe is not None:
        raise ValueError("recipe is only for a .npy file; a Map has its own")
    for source in (map, recipe):
        if output is not None and isinstance(source, str | os.PathLike):
            _core.check_not_input("output", output, source)
    job = _core.Statistics(
        None if box is None else text_of(box),
        None if output is None else os.fspath(output),
        settings_request({"theme": theme, "title": title, "degrees": degrees}),
    )
    if isinstance(map, Map):
        found = json.loads(run(partial(job.of_map, map._native), progress))
    else:
        found = json.loads(run(partial(job.of_file, map, recipe), progress))
    warn(found["warnings"])
    return statistics_from(found)
