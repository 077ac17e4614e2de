"""Finds where `--precision auto` switches, and holds the maps on both sides to a finer one."""

import re
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from decimal import Decimal
from itertools import pairwise
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

Values = NDArray[np.float64]
Mask = NDArray[np.bool_]

SIDE = 96
ALLOWED = 0.02
NEXT = {"f32": "f64", "f64": "f64x2"}
WHOLE = ("0.01", "0.02", "6.283185307179586")  # Off centre, so that no pixel mirrors another.
SMALL_SWINGS = ("0.3", "0.3", "0.4")
EYE = ("2.258336", "-1.006414")
DEEP = ("2.17006144788465323223415870", "-1.10527730255966668151647967")


@dataclass(frozen=True)
class Family:
    """Maps that differ in one setting, whose values run from the easiest to the hardest."""

    title: str
    window: tuple[str, ...]  # The centre and the span.
    flags: str
    setting: str
    values: str


DURATIONS = "3 4 5 6 7 8 10 12 15 20 25 30 35 40 50 60 80 100 120 150 200 300 400"
FAMILIES = [
    Family("`flip`", WHOLE, "", "t-max", DURATIONS),
    Family("`flip`, rods", WHOLE, "--model rods", "t-max", DURATIONS),
    Family("`flip`, zoomed", (*EYE, "0.06"), "", "t-max", DURATIONS),
    Family("`flip` to 30 s", (*EYE, "1"), "", "span", "6 3 2 1 0.3"),
    Family("`divergence`", WHOLE, "--map divergence", "t-max", DURATIONS),
    Family("`separation`", WHOLE, "--map separation", "t-max", DURATIONS),
    Family("`separation`, small swings", SMALL_SWINGS, "--map separation", "t-max", DURATIONS),
    Family("`lyapunov`", WHOLE, "--map lyapunov", "t-max", DURATIONS),
    Family("`tension`", WHOLE, "--map tension", "t-max", DURATIONS),
    Family("`flip` to 34 s", (*DEEP, "1"), "--t-max 34", "span", "1e-10 3e-11 2e-11 1e-11"),
    Family("`flip` to 48 s", (*DEEP, "1"), "--t-max 48", "span", "4e-11 3e-11 2e-11 1e-11"),
    Family("`lyapunov` to 30 s", (*DEEP, "1"), "--map lyapunov", "span", "3e-11 2e-11 1e-11"),
    Family("`divergence`", WHOLE, "--map divergence", "epsilon", "2e-12 1e-12 5e-13"),
    Family("`separation` to 10 s", WHOLE, "--map separation --t-max 10", "epsilon", "1e-12 5e-13"),
    Family(
        "`separation`, damped",
        WHOLE,
        "--map separation --damping 1",
        "t-max",
        "100 150 200 250 300 400",
    ),
]


def render(family: Family, value: str, *flags: str, shift: float = 0) -> tuple[Values, str]:
    """The values, and the precision that they were computed in."""
    x, y, span = family.window
    settings = {
        "size": str(SIDE),
        "center": f"{Decimal(x) + Decimal(shift):.28f},{y}",
        "span": span,
        family.setting: value,
    }
    with tempfile.TemporaryDirectory() as folder:
        data = Path(folder) / "map.npy"
        command = [sys.argv[1], "render", "--data", str(data), *family.flags.split(), *flags]
        command += [f"--{name}={text}" for name, text in settings.items()]
        log = subprocess.run(command, check=True, capture_output=True, text=True).stderr
        return np.load(data).astype(np.float64), re.findall(r"rk4 in (\w+)", log)[0]


def differ(family: Family, values: Values, truth: Values) -> Mask:
    """By over 1%, as `--verify` judges the default pendulum."""
    floor = 1 if re.search("separation|lyapunov|tension", family.flags) else 0
    with np.errstate(invalid="ignore"):
        near = np.abs(values - truth) <= 0.01 * np.maximum(np.abs(truth), floor)
    far: Mask = ~((values == truth) | (near & np.isfinite(truth)))
    return far


def shares_of(family: Family, value: str, precision: str) -> tuple[float, float]:
    """The shares that the next precision has otherwise: those that are wrong, and noise in both."""
    truth, _ = render(family, value, f"--precision={NEXT[precision]}")
    wrong = differ(family, render(family, value, f"--precision={precision}")[0], truth)
    if precision == "f32" or wrong.mean() <= ALLOWED:
        return float(wrong.mean()), 0
    span = float(value if family.setting == "span" else family.window[2])
    shift = min(span / SIDE / 10, 1e-12)
    # Noise often lands within 1% of other noise, so one neighbour is not enough to tell it.
    moved = (render(family, value, "--precision=f64x2", shift=k * shift)[0] for k in (1, -1, 0.5))
    noise = np.logical_or.reduce([differ(family, values, truth) for values in moved])
    return float((wrong & ~noise).mean()), float((wrong & noise).mean())


def cell_of(wrong: float, noise: float) -> str:
    return f"{wrong:.1%} (and {noise:.0%} noise)" if noise else f"{wrong:.1%}"


def report(family: Family) -> float:
    """Prints the family's row, and returns the largest share that is wrong under `auto`."""
    chosen = ((value, render(family, value)[1]) for value in family.values.split())
    (last, cheap), (first, fine) = next(
        (before, after) for before, after in pairwise(chosen) if before[1] != after[1]
    )
    before = shares_of(family, last, cheap)
    after = shares_of(family, first, fine) if fine in NEXT else None
    cells = [
        f"{family.title} | `{family.setting}`",
        f"{last}: {cheap} | {cell_of(*before)}",
        f"{first}: {fine} | {cell_of(*after) if after else 'none is finer'}",
        cell_of(*shares_of(family, first, cheap)),
    ]
    print(f"| {' | '.join(cells)} |", flush=True)
    return max(before[0], after[0] if after else 0)


if __name__ == "__main__":
    print("| Map | Setting | Before | Wrong | After | Wrong | Without the switch |")
    print("| --- | --- | --- | --- | --- | --- | --- |")
    if (worst := max(map(report, FAMILIES))) > ALLOWED:
        sys.exit(f"{worst:.1%} of a map is wrong under auto")
