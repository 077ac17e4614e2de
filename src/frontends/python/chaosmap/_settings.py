"""From Python's values to the command line's text. The library's table says what is allowed."""

import os
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, Protocol, TypeAlias, runtime_checkable

import numpy as np

from chaosmap import _core
from chaosmap._systems import SystemLike, system_text, word_of
from chaosmap._work import warn

StrPath: TypeAlias = str | os.PathLike[str]

SEPARATORS = {
    _core.Kind.range: ":",
    _core.Kind.point: ",",
    _core.Kind.size: "x",
    _core.Kind.palette: ",",
}


class Recipe(Mapping[str, str]):
    """Every setting that decides a map, as text. ``str`` gives it as a TOML file.

    For a system, "system" is its table as TOML, and "set.NAME" each value that was given.
    """

    def __init__(self, toml: str) -> None:
        self._native = _core.Recipe.parse(toml)
        self._settings = {keyword(name): text for name, text in self._native.settings()}

    @property
    def resolved(self) -> dict[str, str]:
        """What each ``auto`` became."""
        return {name: text for name in self if (text := self._native.resolved(name))}

    def __getitem__(self, name: str) -> str:
        return self._settings[keyword(name)]

    def __iter__(self) -> Iterator[str]:
        return iter(self._settings)

    def __len__(self) -> int:
        return len(self._settings)

    def __str__(self) -> str:
        return self._native.toml()

    def __repr__(self) -> str:
        shown = dict(self._settings)
        if len(shown.get("palette", "")) > 200:  # It may hold a whole picture.
            shown["palette"] = shown["palette"][:40] + "..."
        return f"<chaosmap.Recipe {shown}>"

    def __reduce__(self) -> tuple[type["Recipe"], tuple[str]]:
        return Recipe, (str(self),)


@runtime_checkable
class HasRecipe(Protocol):
    @property
    def recipe(self) -> Recipe: ...


RecipeLike: TypeAlias = StrPath | HasRecipe | Mapping[str, Any]
"""A file or store that has a recipe, a recipe's TOML text, a map, or settings."""


def keyword(name: str) -> str:
    return str(name).replace("-", "_")


def separator_of(request: _core.Request, key: str) -> str | None:
    """What stands between the parts of its value, if that has parts."""
    return "," if key in _core.processor_options else SEPARATORS.get(request.kind_of(key))


def is_array(value: object) -> bool:
    """Whether it has parts, as a tuple or an array has and a string has not."""
    if isinstance(value, str | bytes):
        return False
    return isinstance(value, Sequence) or getattr(value, "ndim", 0) > 0


def warn_of_quantity(value: object) -> None:
    """NumPy drops the unit of Pint's or Astropy's kind of number without a word."""
    if any(kind.__name__ == "Quantity" for kind in type(value).__mro__):
        warn(['a Quantity loses its unit and is read as SI; give numbers, or text such as "9.1cm"'])


def text_of(value: Any, separator: str = ",") -> str:
    """A number keeps all the digits that it prints with."""
    warn_of_quantity(value)
    if isinstance(value, os.PathLike):
        return os.fsdecode(value)
    if is_array(value):
        return separator.join(text_of(part) for part in value)
    return word_of(np.asarray(value)[()] if hasattr(value, "__array__") else value)


def use_recipe(request: _core.Request, recipe: RecipeLike, system: SystemLike | None) -> None:
    if isinstance(recipe, Recipe):
        request.use_recipe(recipe._native)
    elif isinstance(recipe, Mapping):
        request.use_recipe(settings_request({"system": system, **recipe}).recipe())
    elif isinstance(recipe, str | os.PathLike):
        if isinstance(recipe, str) and "\n" in recipe:
            request.set("recipe", recipe)
        else:
            request.load_recipe(recipe)
        warn(_core.recipe_warnings(request.base, os.fspath(recipe)))
    elif isinstance(recipe, HasRecipe):
        use_recipe(request, recipe.recipe, system)
    else:
        raise ValueError(f"recipe must be a path, a map or a dict, not {type(recipe).__name__}")


def begun(
    recipe: RecipeLike | None, settings: Mapping[str, Any]
) -> tuple[_core.Request, dict[str, Any]]:
    """A request with only the system and the recipe, which say what other settings there are.

    Those others come with it, and each entry of ``set`` is among them as ``set.NAME``.
    """
    others = dict(settings)
    system, values = others.pop("system", None), others.pop("set", None)
    request = _core.Request()
    if system is not None:
        request.set("system", system_text(system))
    if recipe is not None:
        use_recipe(request, recipe, system)
    if values is None:
        return request, others
    if not isinstance(values, Mapping):
        raise ValueError(f"set must be a dict of names and values, not {type(values).__name__}")
    return request, others | {f"set.{word_of(name)}": value for name, value in values.items()}


def give(request: _core.Request, settings: Mapping[str, Any]) -> None:
    """A setting that is None counts as not given."""
    for key, value in settings.items():
        separator = separator_of(request, key)
        if separator is None and is_array(value):
            raise ValueError(f"{key} takes one value here; for arrays, use chaosmap.evaluate")
        if value is not None:
            request.set(key, text_of(value, separator or ","))


def request_of(recipe: RecipeLike | None, settings: Mapping[str, Any]) -> _core.Request:
    request, others = begun(recipe, settings)
    give(request, others)
    return request


def settings_request(settings: Mapping[str, Any]) -> _core.Request:
    """For calls that compute nothing. It refuses the processor's options, which would be lost."""
    for option in _core.processor_options:
        if option in settings:
            raise ValueError(f"{option} is no setting of a map; give it to the call that computes")
    return request_of(None, settings)
