"""Numba: RK4 a pendulum at a time, with fast math, on the CPU or one GPU thread each."""

import math
from collections.abc import Iterator
from functools import partial
from typing import Any

import numba
from numba import cuda

from problem import PRECISIONS, RK4_STEPS, SCALED_DURATION, Array, Entry, accelerations, entry

inlined = numba.njit(fastmath=True, error_model="numpy", inline="always")
compiled_accelerations = inlined(accelerations)


@inlined
def slope(y: Any, one: Any) -> Any:
    theta, theta2, w1, w2 = y
    s1, c1, s2, c2 = math.sin(theta), math.cos(theta), math.sin(theta2), math.cos(theta2)
    a1, a2 = compiled_accelerations(s1, c1, s2, c2, w1, w2, one)
    return w1, w2, a1, a2


@inlined
def along(y: Any, h: Any, k: Any) -> Any:
    return y[0] + h * k[0], y[1] + h * k[1], y[2] + h * k[2], y[3] + h * k[3]


@inlined
def integrate(angles: Any, index: int, h: Any, steps: int, one: Any) -> None:
    two = one + one
    half, sixth = h / two, h / (two + two + two)
    y = (angles[0, index], angles[1, index], one - one, one - one)
    for _ in range(steps):
        k1 = slope(y, one)
        k2 = slope(along(y, half, k1), one)
        k3 = slope(along(y, half, k2), one)
        k4 = slope(along(y, h, k3), one)
        y = along(y, sixth, along(along(along(k1, two, k2), two, k3), one, k4))
    angles[0, index], angles[1, index] = y[0], y[1]


@numba.njit(fastmath=True, error_model="numpy")
def integrate_on_cpu(angles: Any, h: Any, steps: int, one: Any) -> None:
    for index in range(angles.shape[1]):
        integrate(angles, index, h, steps, one)


def one_thread_each(angles: Any, h: Any, steps: int, one: Any) -> None:
    index = cuda.grid(1)
    if index < angles.shape[1]:
        integrate(angles, index, h, steps, one)


def solve(kernel: Any, real: Any, steps: int, angles: Array) -> Array:
    state: Array = angles.astype(real)
    run = integrate_on_cpu if kernel is None else kernel[(state.shape[1] + 127) // 128, 128]
    run(state, real(SCALED_DURATION / steps), steps, real(1))
    return state


def entries(*, on_gpu: bool) -> Iterator[Entry]:
    kernel = cuda.jit(one_thread_each, fastmath=True) if on_gpu else None
    for precision, counts in RK4_STEPS.items():
        for count in counts:
            solver = partial(solve, kernel, PRECISIONS[precision], count)
            yield entry("Numba", f"rk4 {precision}, {count} steps", solver)
