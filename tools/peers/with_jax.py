"""JAX: RK4 on whole arrays, compiled by XLA into one loop."""

from collections.abc import Iterator
from functools import partial
from typing import Any

import jax
import jax.numpy as jnp
import numpy as np

from problem import PRECISIONS, RK4_STEPS, SCALED_DURATION, Array, Entry, accelerations, entry

jax.config.update("jax_enable_x64", True)

CPU_CHUNK = 1024  # Pendulums whose stages stay in the cache.


def slope(y: Any) -> Any:
    theta, theta2, w1, w2 = y
    s1, c1, s2, c2 = jnp.sin(theta), jnp.cos(theta), jnp.sin(theta2), jnp.cos(theta2)
    return (w1, w2, *accelerations(s1, c1, s2, c2, w1, w2, 1.0))


def along(y: Any, h: Any, k: Any) -> Any:
    return tuple(part + h * change for part, change in zip(y, k, strict=True))


@partial(jax.jit, static_argnames="unroll")
def integrate(angles: Any, h: Any, steps: int, unroll: int) -> Any:
    def step(_: int, y: Any) -> Any:
        for _ in range(unroll):
            k1 = slope(y)
            k2 = slope(along(y, h / 2, k1))
            k3 = slope(along(y, h / 2, k2))
            k4 = slope(along(y, h, k3))
            y = along(y, h / 6, along(along(along(k1, 2.0, k2), 2.0, k3), 1.0, k4))
        return y

    rest = jnp.zeros_like(angles[0])
    return jnp.stack(jax.lax.fori_loop(0, steps // unroll, step, (*angles, rest, rest))[:2])


def solve(device: Any, real: Any, steps: int, angles: Array) -> Array:
    on_cpu = device.platform == "cpu"
    # On a GPU each turn of the loop is a launch and a trip through memory, so it takes ten steps.
    chunks, unroll = (max(angles.shape[1] // CPU_CHUNK, 1), 1) if on_cpu else (1, 10)
    h = real(SCALED_DURATION / steps)
    parts = np.array_split(angles.astype(real), chunks, axis=1)
    return np.hstack([integrate(jax.device_put(part, device), h, steps, unroll) for part in parts])


def entries(*, on_gpu: bool) -> Iterator[Entry]:
    device = jax.devices("gpu" if on_gpu else "cpu")[0]
    for precision, counts in RK4_STEPS.items():
        for count in counts:
            solver = partial(solve, device, PRECISIONS[precision], count)
            yield entry("JAX", f"rk4 {precision}, {count} steps", solver)
