"""How fractal the boundaries in a map of labels are."""

import json
import os
from functools import partial
from typing import Any

from chaosmap import _core
from chaosmap._settings import RecipeLike, StrPath, request_of, text_of
from chaosmap._work import Progress, run, warn


def uncertainty(
    recipe: RecipeLike | None = None,
    *,
    epsilon_range: str | tuple[float, float] | None = None,
    count: int | None = None,
    seed: int | None = None,
    output: StrPath | None = None,
    progress: Progress = True,
    **settings: Any,
) -> dict[str, Any]:
    """Measures the boundaries between outcomes, or with ``map="basin"`` between basins.

    The result is what ``chaosmap uncertainty --json`` prints: ``rows`` has each displacement, and
    ``fit`` the ``exponent``, the ``dimension`` and their ``standard_error``. Without a ``fit``,
    ``no_fit`` says why. ``output`` names a plot to write, as PNG or SVG.
    """
    request = request_of(recipe, settings)
    for source in recipe, settings.get("system"):
        if output is not None and isinstance(source, str | os.PathLike):
            _core.check_not_input("output", output, source)
    epsilons, pairs, start = (
        None if value is None else text_of(value, ":") for value in (epsilon_range, count, seed)
    )
    study = _core.UncertaintyStudy(request.recipe(), epsilons, pairs, start, output)
    warn(study.warnings())
    text, warnings = run(partial(study.run, request), progress)
    warn(warnings)
    return dict(json.loads(text))
