"""What a map measures, for pendulums that need not lie on a grid."""

import os
import re
from dataclasses import dataclass
from decimal import Decimal
from functools import partial
from typing import Any, Literal, overload

import numpy as np
from numpy.typing import NDArray

from chaosmap import _core
from chaosmap._map import Status
from chaosmap._settings import (
    RecipeLike,
    StrPath,
    begun,
    give,
    is_array,
    separator_of,
    warn_of_quantity,
)
from chaosmap._work import Progress, run, warn


@dataclass(frozen=True, eq=False)
class Evaluation:
    """The arrays are those of a `Map`; ``dt`` and ``precision`` are what any ``auto`` became.

    ``channels`` names the last axis of a ``state``, and ``labels`` the values of an ``outcome`` or
    a ``basin``, from 1 on.
    """

    values: NDArray[np.floating[Any]]
    status: NDArray[np.uint8]
    confirmed: NDArray[np.bool_] | None
    dt: float
    precision: str
    channels: tuple[str, ...] = ()
    labels: tuple[str, ...] = ()


def check_not_input(name: str, output: StrPath | None, *sources: object) -> None:
    for source in sources:
        if output is not None and isinstance(source, str | os.PathLike):
            _core.check_not_input(name, output, source)


def varies(request: _core.Request, key: str, value: object) -> bool:
    """A lone gap counts as an array too, as one that is taken out of an array may be."""
    if np.ma.is_masked(value) or (isinstance(value, float | np.floating) and np.isnan(value)):
        return _core.Ensemble.can_vary(request, key) or is_array(value)
    return is_array(value) and separator_of(request, key) is None


def read_text(request: _core.Request, key: str, value: Any) -> Any:
    """The array with a number for each string, which may have a unit as a single value may."""
    if np.asarray(value).dtype.kind not in "OU":
        return value
    read = np.frompyfunc(lambda x: request.number_of(key, x) if isinstance(x, str) else x, 1, 1)
    return read(np.asarray(value, object))


def doubles_of(request: _core.Request, key: str, value: Any) -> NDArray[np.float64]:
    warn_of_quantity(value)
    try:
        if np.iscomplexobj(value):
            raise TypeError("some are complex")
        if isinstance(value, list | tuple) and any(map(np.ma.isMaskedArray, value)):
            value = np.ma.stack(value)
        if np.ma.is_masked(value):
            kind = object if value.dtype.kind in "OU" else np.float64
            value = np.ma.filled(value.astype(kind), np.nan)
        return np.asarray(read_text(request, key, value), np.float64)
    except (TypeError, ValueError, OverflowError) as error:
        raise ValueError(f"{key} must be an array of real numbers: {error}") from None


def texts_in(value: Any) -> list[str]:
    given = np.asarray(value)
    if given.dtype.kind not in "OU":
        return []
    return [str(part) for part in given.ravel().tolist() if isinstance(part, str | Decimal)]


def has_angle_unit(value: Any) -> bool:
    return any(re.search("deg|rad|°", text, re.IGNORECASE) for text in texts_in(value))


def outruns_doubles(value: Any) -> bool:
    """Whether an array holds text or a Decimal with more digits than a double keeps."""
    decimals = (digits for text in texts_in(value) for digits in re.findall(r"\d+\.?\d*", text))
    return any(any(Decimal(digits).as_tuple().digits[17:]) for digits in decimals)


def common_shape(arrays: dict[str, NDArray[np.float64]]) -> tuple[int, ...]:
    try:
        return np.broadcast_shapes(*(array.shape for array in arrays.values()))
    except ValueError:
        shapes = ", ".join(f"{key} {array.shape}" for key, array in arrays.items())
        raise ValueError(f"the arrays cannot be broadcast together: {shapes}") from None


def flattened(
    arrays: dict[str, NDArray[np.float64]], shape: tuple[int, ...]
) -> dict[str, tuple[NDArray[np.float64], int]]:
    """Each array in the common shape, and how many of its own values are in more than gaps."""
    is_start = np.ones(shape, bool)
    for own in arrays.values():
        is_start &= ~np.isnan(own)

    def count_used(own: NDArray[np.float64]) -> int:
        sides = (1,) * (len(shape) - own.ndim) + own.shape
        repeated = tuple(axis for axis, side in enumerate(sides) if side == 1)
        return int(np.count_nonzero(is_start.any(axis=repeated)))

    return {
        key: (np.broadcast_to(own, shape).ravel(), count_used(own)) for key, own in arrays.items()
    }


@overload
def evaluate(
    recipe: RecipeLike | None = None,
    *,
    starts: StrPath | None = None,
    csv: StrPath | None = None,
    full_output: Literal[False] = False,
    progress: Progress = True,
    **settings: Any,
) -> NDArray[np.floating[Any]]: ...
@overload
def evaluate(
    recipe: RecipeLike | None = None,
    *,
    starts: StrPath | None = None,
    csv: StrPath | None = None,
    full_output: Literal[True],
    progress: Progress = True,
    **settings: Any,
) -> Evaluation: ...
def evaluate(
    recipe: RecipeLike | None = None,
    *,
    starts: StrPath | None = None,
    csv: StrPath | None = None,
    full_output: bool = False,
    progress: Progress = True,
    **settings: Any,
) -> NDArray[np.floating[Any]] | Evaluation:
    """A map's value for each pendulum, in the shape to which the arrays broadcast.

    The settings are those of `render`. Any that could be an axis may be an array, as may a
    system's values in ``set``, and those of the view are ignored. ``dt`` and ``precision`` are
    resolved once, for all the pendulums. A start with a NaN or a masked value is a gap, whose value
    is NaN. The map ``state`` adds a last axis, of the coordinates and then their rates.

    In place of arrays, ``starts`` may name a table, as for ``chaosmap evaluate``. Then ``csv`` may
    name a file for that table with its results.
    """
    system = settings.get("system")
    request, settings = begun(recipe, settings)
    arrays = {
        key: doubles_of(request, key, value)
        for key, value in settings.items()
        if varies(request, key, value)
    }
    shape = common_shape(arrays)
    warn(
        f"{key} has values of more than 17 digits, which an array drops; give them one at a time"
        for key in arrays
        if outruns_doubles(settings[key])
    )
    give(request, {key: settings[key] for key in settings if key not in arrays})
    if starts is None:
        if csv is not None:
            raise ValueError("csv is for the results of a table; give starts too")
        flat = [
            (key, values, count, has_angle_unit(settings[key]))
            for key, (values, count) in flattened(arrays, shape).items()
        ]
        ensemble = _core.Ensemble(request, flat)
    else:
        if arrays or not isinstance(starts, str | os.PathLike):
            raise ValueError("give either the path of a table as starts, or arrays by their names")
        check_not_input("csv", csv, recipe, system)
        ensemble = _core.Ensemble(request, starts, csv)
    warn(ensemble.warnings())

    evaluated = run(partial(ensemble.run, request), progress)
    warn(evaluated.warnings)
    values, status, confirmed = evaluated.arrays()
    if starts is not None:
        shape = status.shape
    channels = tuple(ensemble.channels())
    values = values.reshape((*shape, len(channels)) if channels else shape)
    if full_output:
        experiment = ensemble.experiment()
        return Evaluation(
            values,
            status.reshape(shape),
            confirmed.reshape(shape) if ensemble.verifies() else None,
            experiment.dt,
            experiment.precision(),
            channels,
            tuple(ensemble.labels()),
        )
    if ensemble.verifies():
        checked = confirmed[status != Status.not_computed]
        if doubtful := np.count_nonzero(~checked):
            count = f"{doubtful} of {checked.size} values"
            warn([f"{count} are not confirmed; full_output=True says which"])
    return values
