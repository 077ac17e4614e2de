"""heyoka: Taylor series, compiled for batches that fill the SIMD lanes."""

from collections.abc import Iterator
from functools import partial
from typing import Any

import heyoka
import numpy as np

from problem import PRECISIONS, SCALED_DURATION, Array, Entry, accelerations, entry

System = list[tuple[Any, Any]]  # Each variable and its derivative: the angles, then their rates.

TOLERANCES = {
    "f32": (1e-3, 1e-4, 1e-5, 1e-6, 1e-7),
    "f64": (1e-5, 1e-7, 1e-9, 1e-11, 1e-13, 1e-15),
}


def equations(real: Any) -> System:
    theta, theta2, w1, w2 = heyoka.make_vars("theta", "theta2", "w1", "w2")
    arms = [function(angle) for angle in (theta, theta2) for function in (heyoka.sin, heyoka.cos)]
    a1, a2 = accelerations(arms[0], arms[1], arms[2], arms[3], w1, w2, heyoka.expression(real(1)))
    return [(theta, w1), (theta2, w2), (w1, a1), (w2, a2)]


def integrator(system: System, real: Any, tolerance: float, vectors: int) -> Any:
    batch = vectors * heyoka.recommended_simd_size(fp_type=real)
    return heyoka.taylor_adaptive_batch(
        system,
        np.zeros((len(system), batch), dtype=real),
        tol=real(tolerance),
        fp_type=real,
        fast_math=True,
    )


def at_rest(angles: Array) -> Array:
    return np.concatenate([angles, np.zeros_like(angles)])


def propagate(taylor: Any, starts: Array) -> Array:
    """Each column is a state."""
    state = taylor.state
    batch = taylor.batch_size
    zero, end = state.dtype.type(0), state.dtype.type(SCALED_DURATION)
    states: Array = starts.astype(state.dtype)
    for first in range(0, states.shape[1], batch):
        state[:] = states[:, first : first + batch]
        taylor.set_time(zero)
        taylor.propagate_until(end)
        states[:, first : first + batch] = state
    return states


def solve(taylor: Any, angles: Array) -> Array:
    return propagate(taylor, at_rest(angles))[: len(angles)]


def true_ends(system: System, starts: Array) -> Array:
    """In long doubles, so that its own error is far below any entry's."""
    real = np.longdouble
    taylor = heyoka.taylor_adaptive(
        system, np.zeros(len(system), dtype=real), fp_type=real, compact_mode=True
    )
    ends = []
    for start in starts.T:
        taylor.time = real(0)
        taylor.state[:] = start
        taylor.propagate_until(real(SCALED_DURATION))
        ends.append(taylor.state.astype(np.float64))
    return np.array(ends).T


def truth(system: System, angles: Array) -> Array:
    return true_ends(system, at_rest(angles))[: len(angles)]


def entries() -> Iterator[Entry]:
    for precision, tolerances in TOLERANCES.items():
        for tolerance in tolerances:
            for vectors in (1, 2, 4):
                real = PRECISIONS[precision]
                taylor = integrator(equations(real), real, tolerance, vectors)
                setting = f"{precision}, tolerance {tolerance:g}, batch {taylor.batch_size}"
                yield entry("heyoka", setting, partial(solve, taylor))
