"""Time against error for a chain of three links, which chaosmap and heyoka each derive from its
Lagrangian, on one core in one run."""

import itertools
from collections.abc import Iterator
from functools import partial
from typing import Any

import heyoka
import numpy as np

import duel
import with_chaosmap
import with_heyoka
from problem import CHECKED_SIDE, PRECISIONS, Array, Entry, entry, starts

LINKS = 3
ANGLES = [f"theta{link + 1}" for link in range(LINKS)]
ERRORS = (1e-5, 1e-10)

# Each program's settings lie on both sides of those errors.
CHAIN = with_chaosmap.Subject(
    [f"--system=chain-{LINKS}"],
    ANGLES,
    {
        "rk4": {"f32": (500, 700, 1000), "f64": (700,)},
        "rk8": {"f32": (120, 160, 220), "f64": (160, 500, 700)},
    },
)
TOLERANCES = {"f32": (1e-4, 1e-5, 1e-6), "f64": (1e-5, 1e-7, 1e-9, 1e-11, 1e-13)}


def chain_starts(side: int) -> Array:
    """The first two angles are the map's axes, and the last link hangs."""
    x, x_plus_y = starts(side)
    return np.array([x, x_plus_y - x, np.zeros_like(x)])


def equations(real: Any) -> with_heyoka.System:
    """Time is in units of sqrt(l/g). The kinetic energy is already reduced to its fewest terms,
    which is work that chaosmap does for itself."""
    angles = heyoka.make_vars(*ANGLES)
    rates = heyoka.make_vars(*(f"{angle}_dot" for angle in ANGLES))
    masses = [real(LINKS - link) for link in range(LINKS)]  # What hangs from each link.
    terms = []
    for mass, angle, rate in zip(masses, angles, rates, strict=True):
        terms += [mass / real(2) * rate**2, mass * heyoka.cos(angle)]
    for i, j in itertools.combinations(range(LINKS), 2):
        terms.append(masses[j] * rates[i] * rates[j] * heyoka.cos(angles[i] - angles[j]))
    return list(heyoka.lagrangian(heyoka.sum(terms), angles, rates))


def heyoka_entries(*, quick: bool) -> Iterator[Entry]:
    settings = [
        (precision, tolerance, vectors)
        for precision, tolerances in TOLERANCES.items()
        for tolerance in tolerances
        for vectors in (1, 2, 4)
    ]
    # Compiling takes most of the time, so only those that will race are compiled.
    for precision, tolerance, vectors in (settings[0], settings[-1]) if quick else settings:
        real = PRECISIONS[precision]
        taylor = with_heyoka.integrator(equations(real), real, tolerance, vectors)
        setting = f"{precision}, tolerance {tolerance:g}, batch {taylor.batch_size}"
        yield entry("heyoka", setting, partial(with_heyoka.solve, taylor), chain_starts)


def truth() -> Array:
    return with_heyoka.truth(equations(np.longdouble), chain_starts(CHECKED_SIDE))


if __name__ == "__main__":
    duel.run(__doc__, CHAIN, heyoka_entries, truth, ERRORS)
