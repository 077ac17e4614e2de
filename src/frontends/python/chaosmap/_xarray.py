"""A map under the names, units and coordinates that its store would have."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np
import xarray

from chaosmap import _core

if TYPE_CHECKING:
    from chaosmap._map import Map


def labelled(map: Map, labels: _core.StoreLabels) -> xarray.DataArray:
    dims: tuple[str, ...] = (labels.y.name, labels.x.name)
    coords: dict[str, Any] = {}
    for axis in (labels.y, labels.x):
        nearest, rest = np.array(axis.words()).T
        coords[axis.name] = (axis.name, nearest, {"units": axis.units})
        if rest.any():
            coords[f"{axis.name}_rest"] = (axis.name, rest, {"units": axis.units})
    coords["status"] = (dims, map.status)
    if map.confirmed is not None:
        coords["confirmed"] = (dims, map.confirmed)
    if map.times is not None:
        coords["times"] = (dims, map.times, {"units": "s"})
    attrs: dict[str, Any] = {"long_name": labels.long_name, "recipe": str(map.recipe)}
    if map.channels:
        dims = (*dims, labels.channel_dimension)
        attrs["channels"] = coords[labels.channel_dimension] = list(map.channels)
    else:
        attrs["units"] = labels.units
    return xarray.DataArray(map.values, coords, dims, name="values", attrs=attrs)
