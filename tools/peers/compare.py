"""Time against error for chaosmap and its peers, all on one core (or one GPU) in one run."""

import argparse
import itertools
import math
import os
import statistics
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from matplotlib.figure import Figure

from problem import CHECKED_SIDE, Array, Entry, starts

ROUNDS = 5
LEAST_SECONDS = 0.04  # For one timed run.
GPU_SIDE = 4096
ERRORS = tuple(10.0**-digits for digits in range(4, 13))


@dataclass(frozen=True)
class Result:
    entry: Entry
    error: float
    microseconds: float  # A pendulum.


def error_of(angles: Array, truth: Array) -> float:
    """The median, over the pendulums, of the largest of the angles' errors."""
    wrapped = (angles - truth + np.pi) % (2 * np.pi) - np.pi
    return float(np.median(np.nan_to_num(np.abs(wrapped).max(axis=0), nan=np.pi)))


def fitting_side(entry: Entry) -> int:
    side = CHECKED_SIDE
    while side < 4096:
        entry.seconds(side)  # It may compile for this size.
        if entry.seconds(side) >= LEAST_SECONDS:
            break
        side *= 2
    return side


def microseconds(entry: Entry, side: int, *, on_gpu: bool) -> float:
    """For one pendulum. On a GPU, from the difference of two sizes, so that starting up cancels."""
    if on_gpu:
        return 1e6 * (entry.seconds(side) - entry.seconds(side // 2)) / (0.75 * side**2)
    return 1e6 * entry.seconds(side) / side**2


def measure(entries: list[Entry], truth: Array, rounds: int, *, on_gpu: bool) -> list[Result]:
    """The entries take turns, so that a slow spell of the machine falls on all of them."""
    errors = [error_of(entry.final_angles(), truth) for entry in entries]
    sides = [GPU_SIDE if on_gpu else fitting_side(entry) for entry in entries]
    times: list[list[float]] = [[] for _ in entries]
    for round_number in range(rounds):
        print(f"round {round_number + 1} of {rounds}", file=sys.stderr)
        for entry, side, taken in zip(entries, sides, times, strict=True):
            taken.append(microseconds(entry, side, on_gpu=on_gpu))
    return list(map(Result, entries, errors, map(statistics.median, times)))


def extremes(entries: list[Entry]) -> list[Entry]:
    """Each program's first and last settings: its coarsest and its finest."""
    programs = [list(group) for _, group in itertools.groupby(entries, lambda e: e.program)]
    return [settings[index] for settings in programs for index in (0, -1)]


def frontiers(results: list[Result]) -> dict[str, list[Result]]:
    """Each program's settings that none of its others beats on both counts, quickest first."""
    best: dict[str, list[Result]] = {result.entry.program: [] for result in results}
    for result in sorted(results, key=lambda result: result.microseconds):
        frontier = best[result.entry.program]
        if not frontier or result.error < frontier[-1].error:
            frontier.append(result)
    return best


def time_at(error: float, frontier: list[Result]) -> float:
    """Along a straight line in the log-log chart; NaN if no setting is that accurate."""
    if frontier[0].error <= error:
        return frontier[0].microseconds
    for loose, tight in itertools.pairwise(frontier):
        if tight.error <= error:
            share = math.log(loose.error / error) / math.log(loose.error / tight.error)
            return float(loose.microseconds * (tight.microseconds / loose.microseconds) ** share)
    return math.nan


def table(best: dict[str, list[Result]]) -> str:
    lines = ["µs a pendulum at error" + "".join(f"{error:>8.0e}" for error in ERRORS)]
    for program, frontier in best.items():
        lines.append(f"{program:<22}" + "".join(f"{time_at(e, frontier):>8.3g}" for e in ERRORS))
    lines.append("")
    for program, frontier in best.items():
        lines += [
            f"{program:<14}{r.entry.setting:<36}{r.error:>9.1e}{r.microseconds:>10.3g} µs"
            for r in frontier
        ]
    return "\n".join(lines) + "\n"


def draw(best: dict[str, list[Result]], title: str, path: Path) -> None:
    figure = Figure(figsize=(7.5, 4.8), dpi=120, layout="constrained")
    axes = figure.subplots()
    for program, frontier in best.items():
        errors, times = [r.error for r in frontier], [r.microseconds for r in frontier]
        axes.loglog(errors, times, "o-", markersize=4, label=program)
    axes.set(title=title, xlabel="median error in the angles (rad)", ylabel="µs a pendulum")
    axes.invert_xaxis()
    axes.grid(alpha=0.3)
    axes.legend()
    figure.savefig(path)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("chaosmap", type=Path)
    parser.add_argument("folder", type=Path, nargs="?", default=Path("peers"))
    parser.add_argument("--gpu", action="store_true", help="race on the GPU as well")
    parser.add_argument("--quick", action="store_true", help="one round, and two settings each")
    arguments = parser.parse_intermixed_args()
    arguments.folder.mkdir(parents=True, exist_ok=True)

    # Before the peers start any thread or claim the whole GPU.
    os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
    os.environ.setdefault("XLA_PYTHON_CLIENT_PREALLOCATE", "false")
    import with_chaosmap
    import with_heyoka
    import with_jax
    import with_numba
    import with_odeint

    truth = with_heyoka.truth(with_heyoka.equations(np.longdouble), starts(CHECKED_SIDE))
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        for on_gpu in (False, True) if arguments.gpu else (False,):
            entries = [
                *with_chaosmap.entries(arguments.chaosmap, scratch, on_gpu=on_gpu),
                *with_jax.entries(on_gpu=on_gpu),
                *with_numba.entries(on_gpu=on_gpu),
            ]
            if not on_gpu:
                entries += [*with_heyoka.entries(), *with_odeint.entries(scratch)]
            entries, rounds = (extremes(entries), 1) if arguments.quick else (entries, ROUNDS)
            best = frontiers(measure(entries, truth, rounds, on_gpu=on_gpu))
            stem, where = ("gpu", "one GPU") if on_gpu else ("cpu", "one core")
            print(f"On {where}\n{table(best)}")
            (arguments.folder / f"{stem}.txt").write_text(table(best), encoding="utf-8")
            draw(best, f"3 s of a double pendulum, on {where}", arguments.folder / f"{stem}.png")


if __name__ == "__main__":
    main()
