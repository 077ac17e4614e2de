"""What a map measures, for pendulums that need not lie on a grid."""

import re
from dataclasses import dataclass
from decimal import Decimal
from functools import partial
from typing import Any, Literal, overload

import numpy as np
from numpy.typing import NDArray

from chaosmap import _core
from chaosmap._settings import RecipeLike, begun, give, is_array, separator_of, warn_of_quantity
from chaosmap._work import Progress, run, warn


@dataclass(frozen=True, eq=False)
class Evaluation:
    """The arrays are those of a `Map`; ``dt`` and ``precision`` are what any ``auto`` became."""

    values: NDArray[np.floating[Any]]
    status: NDArray[np.uint8]
    confirmed: NDArray[np.bool_] | None
    dt: float
    precision: str


def varies(request: _core.Request, key: str, value: object) -> bool:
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
        if np.iscomplexobj(value) or np.ma.is_masked(value):
            raise TypeError("some are complex or masked")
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


@overload
def evaluate(
    recipe: RecipeLike | None = None,
    *,
    full_output: Literal[False] = False,
    progress: Progress = True,
    **settings: Any,
) -> NDArray[np.floating[Any]]: ...
@overload
def evaluate(
    recipe: RecipeLike | None = None,
    *,
    full_output: Literal[True],
    progress: Progress = True,
    **settings: Any,
) -> Evaluation: ...
def evaluate(
    recipe: RecipeLike | None = None,
    *,
    full_output: bool = False,
    progress: Progress = True,
    **settings: Any,
) -> NDArray[np.floating[Any]] | Evaluation:
    """A map's value for each pendulum, in the shape to which the arrays broadcast.

    The settings are those of `render`. Any that could be an axis may be an array, as may a
    system's values in ``set``, and those of the view are ignored. ``dt`` and ``precision`` are
    resolved once, for all the pendulums.
    """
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
    flat = [
        (key, np.broadcast_to(own, shape).ravel(), own.size, has_angle_unit(settings[key]))
        for key, own in arrays.items()
    ]
    ensemble = _core.Ensemble(request, flat)
    warn(ensemble.warnings())

    evaluated = run(partial(ensemble.run, request), progress)
    warn(evaluated.warnings)
    values, status, confirmed = evaluated.arrays()
    if full_output:
        experiment = ensemble.experiment()
        return Evaluation(
            values.reshape(shape),
            status.reshape(shape),
            confirmed.reshape(shape) if ensemble.verifies() else None,
            experiment.dt,
            experiment.precision(),
        )
    if doubtful := np.count_nonzero(~confirmed):
        warn([f"{doubtful} of {values.size} values are not confirmed; full_output=True says which"])
    return values.reshape(shape)
