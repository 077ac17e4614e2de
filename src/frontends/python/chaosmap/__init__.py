"""Chaos maps of the double pendulum, and of any Lagrangian.

Every flag of the ``chaosmap`` command is a keyword here, with ``_`` for ``-``:

>>> import chaosmap
>>> chaosmap.render(size=(64, 48), x_range="0:pi", t_max=5).values.shape
(48, 64)
"""

from chaosmap import _core
from chaosmap._devices import Cpu, Devices, Gpu, devices
from chaosmap._evaluate import Evaluation, evaluate
from chaosmap._fraction import Fractions, fraction
from chaosmap._map import Map, Status, load, render
from chaosmap._section import Section, section
from chaosmap._settings import Recipe
from chaosmap._stats import Statistics, stats
from chaosmap._systems import systems
from chaosmap._trace import Trace, trace
from chaosmap._uncertainty import uncertainty
from chaosmap._work import ChaosmapWarning

__version__: str = _core.version

__all__ = [
    "ChaosmapWarning",
    "Cpu",
    "Devices",
    "Evaluation",
    "Fractions",
    "Gpu",
    "Map",
    "Recipe",
    "Section",
    "Statistics",
    "Status",
    "Trace",
    "devices",
    "evaluate",
    "fraction",
    "load",
    "render",
    "section",
    "stats",
    "systems",
    "trace",
    "uncertainty",
]
