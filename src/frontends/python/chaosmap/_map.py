"""Maps: making them, opening them, and all that can be done with one."""

from __future__ import annotations

import enum
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from chaosmap import _core
from chaosmap._settings import Recipe, RecipeLike, StrPath, request_of, settings_request, text_of
from chaosmap._work import Progress, run, warn

if TYPE_CHECKING:
    import xarray
    from matplotlib.axes import Axes

PREVIEW_SIDE = 2048


class Status(enum.IntEnum):
    """How a pendulum's integration ended. The codes are those of a store."""

    not_computed = 0
    value = 1
    not_yet = 2
    never = 3
    failed = 4
    forbidden = 5


class Map:
    """What `render` and `load` return. It never changes, so it always agrees with its recipe."""

    def __init__(self, native: _core.Map, backend: str | None = None) -> None:
        self._native = native
        self._backend = backend
        self._x, self._y = np.array(native.x()), np.array(native.y())
        self._x.flags.writeable = self._y.flags.writeable = False
        self._values, self._status, self._confirmed = native.arrays()

    @cached_property
    def _recipe(self) -> Recipe:
        """Made when first asked for, since that takes longer than computing a small map."""
        return Recipe(self._native.recipe().toml())

    @property
    def values(self) -> NDArray[np.floating[Any]]:
        """The engine's own memory, read-only, with row 0 at the top.

        +inf is no event by ``t_max``, and NaN a failed integration or a forbidden start. A state
        map has a third dimension, for its `channels`.
        """
        has_channels = self._values.size > self._status.size
        return self._values.reshape((*self.shape, -1) if has_channels else self.shape)

    @property
    def channels(self) -> tuple[str, ...]:
        """For a state map, the name of each of a sample's values."""
        return tuple(self._native.channels())

    @property
    def status(self) -> NDArray[np.uint8]:
        """A `Status` for each sample."""
        return self._status.reshape(self.shape)

    @property
    def confirmed(self) -> NDArray[np.bool_] | None:
        """With ``verify`` or ``refine``, whether a finer integration agrees at each sample."""
        return self._confirmed.reshape(self.shape) if self._confirmed.size else None

    @property
    def outcomes(self) -> dict[int, str]:
        """For an outcome or basin map, what each label that it can hold stands for."""
        return {label: name for label, name in enumerate(self._native.outcomes(), 1) if name}

    @property
    def times(self) -> NDArray[np.floating[Any]] | None:
        """For an outcome or basin map, the seconds that each label took. A ``.npy`` has none."""
        times = self._native.times()
        return None if times is None else times.reshape(self.shape)

    @property
    def shape(self) -> tuple[int, int]:
        """Rows and columns of samples."""
        return self._y.size, self._x.size

    @property
    def x(self) -> NDArray[np.float64]:
        """The centre of each column."""
        return self._x

    @property
    def y(self) -> NDArray[np.float64]:
        """The centre of each row, from the top down."""
        return self._y

    @property
    def recipe(self) -> Recipe:
        """The settings that make this map again, bit for bit."""
        return self._recipe

    @property
    def backend(self) -> str | None:
        """What computed it, unless it was loaded."""
        return self._backend

    def save(self, path: StrPath, *, data: bool = False, progress: Progress = True) -> None:
        """Writes a picture, or the values as ``.npy``, ``.csv`` or ``.zarr``, like the command.

        With ``data`` it is always the values, so a ``.tif`` holds them as 32-bit floats.
        """
        run(partial(self._native.save, path, data), progress)

    def to_image(self, *, progress: Progress = True) -> NDArray[np.unsignedinteger[Any]]:
        """The pixels that a PNG or a TIFF of it would have, with any margins.

        The shape is (H, W, 3), or (H, W, 4) if a colour is not opaque. The type is uint8, or with
        ``bits=16`` uint16.
        """
        return self._pixels(None, progress)

    def _pixels(
        self, shape: tuple[int, int] | None, progress: Progress
    ) -> NDArray[np.unsignedinteger[Any]]:
        data, rows, columns, channels, bits = run(partial(self._native.pixels, shape), progress)
        return np.frombuffer(data, f"uint{bits}").reshape(rows, columns, channels)

    def recolor(self, **settings: Any) -> Map:
        """The same values with other settings of the picture, such as ``palette``."""
        return Map(self._native.recolored(settings_request(settings)), self._backend)

    def plot(
        self,
        ax: Axes | None = None,
        *,
        colorbar: bool = True,
        legend: bool = True,
        caption: bool = True,
        degrees: bool | None = None,
        figsize: tuple[float, float] | None = None,
    ) -> Axes:
        """Draws the values in the map's own colours, on a new figure unless there is an ``ax``.

        They are ``ax.images[0]``, or with a log axis ``ax.collections[0]``. Angles stay in radians,
        whether or not they are labelled in ``degrees``, which by default is as the recipe says.
        Where a colour needs more than a colormap, as with ``relief``, the values are hidden and
        the finished picture is the next image.
        """
        from chaosmap._plot import plot

        return plot(
            self,
            ax,
            colorbar=colorbar,
            legend=legend,
            caption=caption,
            degrees=degrees,
            figsize=figsize,
        )

    def to_xarray(self) -> xarray.DataArray:
        """The values without a copy, labelled as in a store, with ``status`` as a coordinate."""
        from chaosmap._xarray import labelled

        return labelled(self, self._native.labels())

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> NDArray[Any]:
        return np.array(self.values, dtype) if copy else np.asarray(self.values, dtype)

    def __repr__(self) -> str:
        recipe = {**self.recipe, **self.recipe.resolved}
        axes = f"{self._x.size} {recipe['x']} by {self._y.size} {recipe['y']}"
        method = f"{recipe['integrator']} in {recipe['precision']}, dt = {recipe['dt']} s"
        return f"<chaosmap.Map: {recipe['map']}, {axes}, {method}>"

    def _repr_png_(self) -> bytes:
        return run(partial(self._native.png, PREVIEW_SIDE), progress=False)

    def __reduce__(self) -> tuple[Any, ...]:
        times = self._native.times()
        values = self._values if times is None else np.column_stack([self._values, times]).ravel()
        arrays = values, self._status, self._confirmed
        return restore, (self._recipe, *arrays, self._backend, self._native.drift())


def restore(
    recipe: Recipe,
    values: NDArray[np.floating[Any]],
    status: NDArray[np.uint8],
    confirmed: NDArray[np.bool_],
    backend: str | None,
    drift: tuple[int, int] = (0, 0),
) -> Map:
    doubles, flags = np.asarray(values, np.float64), confirmed.view(np.uint8)
    return Map(_core.Map.restore(recipe._native, doubles, status, flags, drift), backend)


def render(
    recipe: RecipeLike | None = None,
    *,
    reuse: StrPath | None = None,
    pixel: tuple[int, int] | str | None = None,
    zoom: float | str | None = None,
    seek: bool = False,
    progress: Progress = True,
    **settings: Any,
) -> Map:
    """Computes a map, as ``chaosmap render`` does.

    The settings are the command's flags, as its strings or as numbers, tuples and bools, and they
    override the ``recipe``. ``system`` is a name from `systems`, a path, TOML text or a dict, and
    ``set`` a dict of its values. Any formula in a dict may be SymPy's. Bad input raises ValueError.

    ``reuse`` names a store whose map is taken to a later ``t_max``. Its recipe lies beneath the
    settings, and only the samples that it leaves open are computed.

    ``pixel`` centres the window on that (column, row) of the ``recipe``'s map, ``zoom`` makes it so
    many times narrower, and ``seek`` then moves it to the nearest saddle or eye, or else stripes.
    """
    if recipe is None and "set" in settings and "system" not in settings:
        recipe = reuse  # Only its system says what those names mean.
    request = request_of(recipe, settings)
    given = request.recipe()
    if pixel is not None or zoom is not None or seek:
        where, factor = (None if part is None else text_of(part) for part in (pixel, zoom))
        move = partial(_core.move_window, request, recipe is not None, where, factor, bool(seek))
        given, doubts = run(move, progress=False)
        warn(doubts)
    plan = _core.Plan(given if reuse is None else _core.Reuse.recipe(reuse, given))
    earlier = None if reuse is None else _core.Reuse(reuse, plan)
    warn(plan.warnings + (earlier.warnings() if earlier else []))
    native, backend = run(partial(_core.Map.render, plan, request, earlier), progress)
    warn(native.warnings())
    return Map(native, backend)


def load(path: StrPath, recipe: StrPath | None = None, *, progress: Progress = True) -> Map:
    """Reads a store into memory, or a ``.npy`` file with the TOML file or PNG that made it."""
    native = run(partial(_core.Map.load, path, recipe), progress)
    warn(native.warnings())
    return Map(native)
