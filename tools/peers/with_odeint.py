"""Boost.odeint: odeint.cpp, built for this very CPU."""

import ctypes
import subprocess
from collections.abc import Iterator, Mapping
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from problem import RK4_STEPS, SCALED_DURATION, Array, Entry, entry

STEPS: dict[str, Mapping[str, tuple[int, ...]]] = {
    "rk4": RK4_STEPS,
    "rkf78": {"f32": (40, 50, 60, 80, 110), "f64": (60, 80, 110, 160, 240, 360, 540, 800)},
}


def solve(function: Any, steps: int, angles: Array) -> Array:
    state = np.array(angles, dtype=np.float64, order="C")
    function(state.ctypes, state.shape[1], ctypes.c_double(SCALED_DURATION / steps), steps)
    return state


def entries(scratch: Path) -> Iterator[Entry]:
    source, built = Path(__file__).with_name("odeint.cpp"), scratch / "odeint.so"
    flags = ["-std=c++20", "-O3", "-march=native", "-ffast-math", "-fPIC"]
    # Linked without fast math, which would otherwise flush denormals in this whole process.
    subprocess.run(["c++", *flags, "-c", source, "-o", scratch / "odeint.o"], check=True)
    subprocess.run(["c++", "-shared", scratch / "odeint.o", "-o", built, "-lm"], check=True)
    library = ctypes.CDLL(str(built))
    for method, by_precision in STEPS.items():
        for precision, counts in by_precision.items():
            for count in counts:
                solver = partial(solve, library[f"{method}_{precision}"], count)
                yield entry("Boost.odeint", f"{method} {precision}, {count} steps", solver)
