"""A race of chaosmap against heyoka alone, on one core in one run."""

import argparse
import os
import tempfile
from collections.abc import Callable, Iterable
from pathlib import Path

import with_chaosmap
from compare import ROUNDS, extremes, frontiers, measure, table, time_at
from problem import Array, Entry


def run(
    description: str | None,
    subject: with_chaosmap.Subject,
    heyoka_entries: Callable[..., Iterable[Entry]],
    truth: Callable[[], Array],
    errors: Iterable[float],
) -> None:
    """Reads the command line, races, and prints the ratio of the times at each of the errors."""
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("chaosmap", type=Path)
    parser.add_argument("--quick", action="store_true", help="one round, and two settings each")
    arguments = parser.parse_args()
    os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})

    with tempfile.TemporaryDirectory() as scratch:
        entries = [
            *with_chaosmap.entries(arguments.chaosmap, Path(scratch), subject, on_gpu=False),
            *heyoka_entries(quick=arguments.quick),
        ]
        entries, rounds = (extremes(entries), 1) if arguments.quick else (entries, ROUNDS)
        best = frontiers(measure(entries, truth(), rounds, on_gpu=False))
    print(table(best))
    for error in errors:
        ratio = time_at(error, best["heyoka"]) / time_at(error, best["chaosmap"])
        print(f"At an error of {error:.0e}, chaosmap is {ratio:.2f} times as fast as heyoka.")
