"""The problem that every program solves: equal bobs from rest, on a grid of starts, for 3 s."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.floating[Any]]

DURATION = 3.0
SCALED_DURATION = DURATION * 9.81**0.5  # In units of sqrt(l/g), which spares the peers a constant.
CENTER = (0.3, 0.2)  # Off centre, so that chaosmap's mirror cannot help.
CHECKED_SIDE = 16
PRECISIONS = {"f32": np.float32, "f64": np.float64}
RK4_STEPS = {"f32": (150, 200, 300, 400, 600), "f64": (200, 300, 400, 600, 1200, 2400, 4800)}


@dataclass(frozen=True)
class Entry:
    """One program at one setting."""

    program: str
    setting: str
    #: The angles at the end, with a column for each start of the grid of CHECKED_SIDE.
    final_angles: Callable[[], Array]
    #: The time that a grid of this side takes.
    seconds: Callable[[int], float]


def starts(side: int) -> Array:
    """(theta, theta2) at the pixel centres of chaosmap's map, in reading order."""
    offsets = (2 * np.arange(side) + 1 - side) * (np.pi / side)
    theta, phi = np.meshgrid(CENTER[0] + offsets, CENTER[1] - offsets)
    return np.array([theta.ravel(), (theta + phi).ravel()])


def entry(
    program: str,
    setting: str,
    solve: Callable[[Array], Array],
    grid: Callable[[int], Array] = starts,
) -> Entry:
    """For a function from start angles to final angles."""

    def seconds(side: int) -> float:
        angles = grid(side)
        begin = time.perf_counter()
        solve(angles)
        return time.perf_counter() - begin

    return Entry(program, setting, lambda: solve(grid(CHECKED_SIDE)), seconds)


def accelerations(s1: Any, c1: Any, s2: Any, c2: Any, w1: Any, w2: Any, one: Any) -> Any:
    """From each arm's sine, cosine and rate, as numbers, arrays or symbols.

    Time is in units of sqrt(l/g). `one` is 1 in the precision at hand: under Numba a literal would
    widen f32 to f64.
    """
    s = s2 * c1 - c2 * s1
    c = c2 * c1 + s2 * s1
    f1 = s * w2 * w2 - s1 - s1
    f2 = -s * w1 * w1 - s2
    a1 = (f1 - c * f2) / (s * s + one)
    return a1, f2 - c * a1
