"""Holds shares of chaos to those that separate programs found, by sampling of their own."""

import csv
import json
import math
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

# On the section x = 0, uniform in (y, y_dot), with SALI below 1e-8 by t = 1000.
HENON_HEILES = {"1/12": 0.003, "0.1": 0.057, "1/8": 0.50, "0.15": 0.80, "1/6": 0.96}
HENON_HEILES_ERROR = 0.011
# With m = l = g = 1, by the energy, which is -3 at rest. There a twin grew by e^15 by t = 1000.
PENDULUM = {-2.5: 0, -2: 0.03, -1.5: 0.46, -1: 0.94, 1: 1.00, 7: 0.97, 17: 0.47}
PENDULUM_ERROR = 0.035
MOST_DEVIATIONS = 2.5


class Share(NamedTuple):
    name: str
    ours: float
    theirs: float
    error: float  # Of their difference.


def henon_heiles(program: str, scratch: Path) -> Iterator[Share]:
    table = scratch / "sali.csv"
    view = "--x=y --x-range=-0.5:1 --y=y_dot --y-range=-0.58:0.58 --size=80 --t-max=1000"
    command = [program, "render", "--quiet", "--system=henon-heiles", "--map=sali", *view.split()]
    for energy, theirs in HENON_HEILES.items():
        subprocess.run([*command, f"--energy={energy}", f"--data={table}"], check=True)
        rows = csv.DictReader(table.read_text().splitlines())
        values = [float(row["value"]) for row in rows if row["status"] == "value"]
        ours = sum(value < -8 for value in values) / len(values)
        error = math.hypot(math.sqrt(ours * (1 - ours) / len(values)), HENON_HEILES_ERROR)
        yield Share(f"Hénon-Heiles at E = {energy}", ours, theirs, error)


def pendulum(program: str) -> Iterator[Share]:
    energies = "--energy=" + ",".join(map(str, PENDULUM))
    command = [program, "fraction", "--quiet", "--json", "--g=1", "--t-max=1000", energies]
    for row in json.loads(subprocess.check_output(command))["rows"]:
        name = f"the double pendulum at E = {row['energy']:g}"
        error = math.hypot(row["error"], PENDULUM_ERROR)
        yield Share(name, row["chaotic"], PENDULUM[row["energy"]], error)


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        shares = [*henon_heiles(sys.argv[1], Path(scratch)), *pendulum(sys.argv[1])]
    deviations = [(share.ours - share.theirs) / share.error for share in shares]
    for share, deviation in zip(shares, deviations, strict=True):
        both = f"{share.ours:6.3f} against {share.theirs:5.3f}"
        print(f"{share.name:<34}{both}, {deviation:+.1f} errors")
    if max(map(abs, deviations)) > MOST_DEVIATIONS:
        sys.exit(f"A share is over {MOST_DEVIATIONS} standard errors from its reference.")


if __name__ == "__main__":
    main()
