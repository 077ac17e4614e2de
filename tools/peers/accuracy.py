"""How much of the default map is true, plain and refined, and what refining costs."""

import argparse
import statistics
import subprocess
import tempfile
import time
from pathlib import Path
from typing import Any

import heyoka
import numpy as np

from problem import Array
from with_heyoka import equations

SIDE = 1024
T_MAX = 30
TOLERANCE = 0.01
PIXELS = 20_000
ROUNDS = 5
FLAGS = {"plain": [], "verify": ["--verify"], "refine": ["--refine"]}

Real = np.longdouble
PI = 4 * np.arctan(Real(1))
RATE = np.sqrt(Real("9.81"))  # The equations count time in units of sqrt(l/g).


def flip_integrator() -> Any:
    system = equations(Real)
    half = heyoka.expression(Real("0.5"))
    # The cosine of half an angle is zero at the odd multiples of pi.
    flips = [heyoka.t_event(heyoka.cos(half * angle), fp_type=Real) for angle, _ in system[:2]]
    return heyoka.taylor_adaptive(system, np.zeros(4, dtype=Real), fp_type=Real, t_events=flips)


def true_flip_time(taylor: Any, row: int, column: int) -> float:
    # In half pixels, so that an arm that starts upright is known to.
    theta = 2 * column + 1 - SIDE
    theta2 = (theta + SIDE - 1 - 2 * row + SIDE) % (2 * SIDE) - SIDE
    taylor.time = Real(0)
    taylor.state[:] = [theta * PI / SIDE, theta2 * PI / SIDE, 0, 0]
    taylor.reset_cooldowns()
    if 2 * np.cos(taylor.state[0]) + np.cos(taylor.state[1]) > 1:
        return np.inf  # Too little energy.
    while taylor.propagate_until(T_MAX * RATE)[0] != heyoka.taylor_outcome.time_limit:
        leaving_upright = theta2 == -SIDE and taylor.time < 1e-4
        if not leaving_upright:
            return float(taylor.time / RATE)
    return np.inf


def render(program: Path, flags: list[str], scratch: Path) -> float:
    """Returns the seconds that the whole command took."""
    outputs = [f"--data={scratch}/values.npy", f"--output={scratch}/map.png"]
    mask = [f"--mask={scratch}/mask.npy"] if flags else []
    begin = time.perf_counter()
    subprocess.run([program, "render", "--quiet", *flags, *outputs, *mask], check=True)
    return time.perf_counter() - begin


def is_right(values: Array, truth: Array) -> Any:
    return np.isclose(values, truth, rtol=TOLERANCE, atol=0)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("chaosmap", type=Path)
    parser.add_argument("--pixels", type=int, help=f"how many to check ({PIXELS})")
    parser.add_argument("--quick", action="store_true", help="one round, and a tenth of them")
    arguments = parser.parse_args()
    pixels = arguments.pixels or (PIXELS // 10 if arguments.quick else PIXELS)

    picks = np.random.default_rng(1).choice(SIDE**2, pixels, replace=False)
    taylor = flip_integrator()
    truth = np.array([true_flip_time(taylor, *divmod(int(pick), SIDE)) for pick in picks])
    periods = np.minimum(truth, T_MAX + 1) // 5

    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        rounds = [
            {mode: render(arguments.chaosmap, flags, scratch) for mode, flags in FLAGS.items()}
            for _ in range(1 if arguments.quick else ROUNDS)
        ]
        print(f"Within {TOLERANCE:.0%} of heyoka, of {truth.size} pixels")
        for mode, flags in FLAGS.items():
            render(arguments.chaosmap, flags, scratch)
            right = is_right(np.load(scratch / "values.npy").ravel()[picks], truth)
            cost = statistics.median(seconds[mode] / seconds["plain"] for seconds in rounds)
            print(f"{mode:<8}{right.mean():.3%} ({np.sum(~right)} wrong), in {cost:.2f}x the time")
            shares = " ".join(f"{right[periods == period].mean():.2%}" for period in range(7))
            print(f"        by true flip time, 5 s apart and then none: {shares}")
            if flags:
                confirmed = np.load(scratch / "mask.npy").ravel()[picks]
                print(f"        {np.sum(confirmed & ~right)} wrong but confirmed, ", end="")
                print(f"{np.sum(~confirmed & right)} right but not")


if __name__ == "__main__":
    main()
