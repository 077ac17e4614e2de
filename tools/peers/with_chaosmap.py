"""chaosmap itself, through its command line."""

import re
import subprocess
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import numpy as np

from problem import CENTER, CHECKED_SIDE, DURATION, RK4_STEPS, Array, Entry

STEPS = {
    "rk4": RK4_STEPS,
    "rk8": {"f32": (50, 65, 80, 100), "f64": (65, 90, 125, 175, 250, 350, 500, 700)},
}
PREFIXES = {"": 1.0, "k": 1e3, "M": 1e6, "G": 1e9, "T": 1e12}


@dataclass(frozen=True)
class Subject:
    """A system, and the settings to try on it."""

    flags: Sequence[str]
    angles: Sequence[str]  # Their columns in a trace. With none, the map's values are compared.
    steps: Mapping[str, Mapping[str, Sequence[int]]]  # By method, and then by precision.
    map: str = "energy-error"


PENDULUM = Subject((), ("theta", "theta2"), STEPS)


def final_angles(program: Path, flags: list[str], columns: Sequence[str]) -> Array:
    """A trace of a pixel has the very bits that the map's kernels give it, on any back end."""
    angles = []
    for index in range(CHECKED_SIDE**2):
        pixel = f"--pixel={index % CHECKED_SIDE},{index // CHECKED_SIDE}"
        command = [str(program), "trace", *flags, f"--size={CHECKED_SIDE}", pixel, "--csv=-"]
        table = subprocess.run(
            [*command, "--no-verify", f"--every={DURATION}"],
            check=True,
            capture_output=True,
            text=True,
        ).stdout.split()
        last = dict(zip(table[0].split(","), table[-1].split(","), strict=True))
        angles.append([float(last[column]) for column in columns])
    return np.array(angles).T


def map_values(program: Path, flags: list[str], data: Path) -> Array:
    command = [str(program), "render", *flags, f"--size={CHECKED_SIDE}", f"--data={data}"]
    subprocess.run(command, check=True, capture_output=True)
    return np.array([np.load(data).ravel()])


def seconds(program: Path, flags: list[str], data: Path, side: int) -> float:
    """Its own time in the back end, without starting the process or writing the file."""
    command = [str(program), "render", *flags, f"--size={side}", f"--data={data}"]
    summary = subprocess.run(command, check=True, capture_output=True, text=True).stderr
    work = re.search(r"(\d+) steps run, ([\d.]+) (\w?) ?steps/s", summary)
    if work is None:
        raise RuntimeError(f"chaosmap did not say what it did:\n{summary}")
    return int(work[1]) / (float(work[2]) * PREFIXES[work[3]])


def entries(
    program: Path, scratch: Path, subject: Subject = PENDULUM, *, on_gpu: bool
) -> Iterator[Entry]:
    where = ["--backend=cuda"] if on_gpu else ["--backend=cpu", "--threads=1"]
    for method, by_precision in subject.steps.items():
        for precision, count in ((p, n) for p, counts in by_precision.items() for n in counts):
            flags = [
                *subject.flags,
                f"--map={subject.map}",
                f"--center={CENTER[0]},{CENTER[1]}",
                f"--t-max={DURATION}",
                f"--dt={DURATION}/{count}",
                f"--integrator={method}",
                f"--precision={precision}",
            ]
            yield Entry(
                "chaosmap",
                f"{method} {precision}, {count} steps",
                partial(final_angles, program, flags, subject.angles)
                if subject.angles
                else partial(map_values, program, flags, scratch / "values.npy"),
                partial(seconds, program, flags + where, scratch / "values.npy"),
            )
