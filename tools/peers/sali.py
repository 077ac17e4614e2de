"""Time against error for a SALI map of the race's pendulums, by chaosmap and by heyoka, on one core
in one run. The error is in log10 of the SALI."""

import itertools
from collections.abc import Iterator
from functools import partial
from typing import Any

import heyoka
import numpy as np

import duel
import with_chaosmap
import with_heyoka
from problem import CHECKED_SIDE, DURATION, PRECISIONS, SCALED_DURATION, Array, Entry, entry, starts

ERRORS = (1e-4, 1e-5, 1e-6, 1e-9)

# Each program's settings lie on both sides of those errors.
STEPS = {
    "rk4": {"f32": (150, 200, 300, 450), "f64": (300, 600, 1000)},
    "rk8": {"f32": (50, 70, 100), "f64": (100, 150, 220, 330, 500)},
}
TOLERANCES = {"f32": (1e-3, 1e-4, 1e-5, 1e-6), "f64": (1e-5, 1e-7, 1e-9, 1e-11, 1e-13)}

# Both tangents, in (theta, theta2) and their rates in rad/s. heyoka's unit of time is sqrt(l/g).
TANGENTS = np.array([[1, 1, 1, 1], [1, -1, 1, -1]])
TO_SECONDS = np.array([1, 1, SCALED_DURATION / DURATION, SCALED_DURATION / DURATION])


def equations(real: Any) -> with_heyoka.System:
    """The pendulum and only two tangents, where heyoka's own variational system would have four."""
    motion = with_heyoka.equations(real)
    jacobian = heyoka.diff_tensors([rate for _, rate in motion], [x for x, _ in motion]).jacobian
    system = list(motion)
    for name in "uv":
        tangent = heyoka.make_vars(*(f"{name}{i}" for i in range(len(motion))))
        rates = [heyoka.sum([a * x for a, x in zip(row, tangent, strict=True)]) for row in jacobian]
        system += zip(tangent, rates, strict=True)
    return system


def first_states(angles: Array) -> Array:
    tangents = np.repeat((TANGENTS / TO_SECONDS).reshape(-1, 1), angles.shape[1], axis=1)
    return np.concatenate([with_heyoka.at_rest(angles), tangents])


def sali(states: Array) -> Array:
    """In so short a time the tangents need no rescaling, so heyoka is never interrupted."""
    tangents = states[4:].reshape(2, 4, -1) * TO_SECONDS[:, None]
    u, v = tangents / np.linalg.norm(tangents, axis=1, keepdims=True)
    least = np.minimum(np.linalg.norm(u + v, axis=0), np.linalg.norm(u - v, axis=0))
    return np.array([np.log10(least)])


def solve(taylor: Any, angles: Array) -> Array:
    return sali(with_heyoka.propagate(taylor, first_states(angles)))


def heyoka_entries(*, quick: bool) -> Iterator[Entry]:
    settings = [
        (p, t, n) for p, each in TOLERANCES.items() for t, n in itertools.product(each, (1, 2))
    ]
    # Compiling takes most of the time, so only those that will race are compiled.
    for precision, tolerance, vectors in (settings[0], settings[-1]) if quick else settings:
        real = PRECISIONS[precision]
        taylor = with_heyoka.integrator(equations(real), real, tolerance, vectors)
        setting = f"{precision}, tolerance {tolerance:g}, batch {taylor.batch_size}"
        yield entry("heyoka", setting, partial(solve, taylor))


def truth() -> Array:
    return sali(with_heyoka.true_ends(equations(np.longdouble), first_states(starts(CHECKED_SIDE))))


if __name__ == "__main__":
    duel.run(__doc__, with_chaosmap.Subject((), (), STEPS, "sali"), heyoka_entries, truth, ERRORS)
