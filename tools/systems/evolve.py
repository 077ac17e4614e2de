"""What an evolve film's integration costs against one render, on one core in one run."""

import argparse
import re
import subprocess
import tempfile
from pathlib import Path

from speed import PREFIXES

CASES = {
    "built-in, f32": ["--precision=f32"],
    "built-in, f64": ["--precision=f64"],
    "a rate, f32": ["--precision=f32", "--show=theta,alpha"],
    "chain-3, f32": ["--system=chain-3", "--precision=f32"],
}


def computing_seconds(program: Path, command: list[str], output: str) -> float:
    """The summary's steps over their rate, which has more digits than its time."""
    with tempfile.TemporaryDirectory() as scratch:
        words = [str(program), *command, "--backend=cpu", "--threads=1", "-o", output]
        summary = subprocess.run(
            words, check=True, capture_output=True, text=True, cwd=scratch
        ).stderr
    work = re.search(r"(\d+) steps run, ([\d.]+) (\w?) ?steps/s", summary)
    if work is None:
        raise RuntimeError(f"chaosmap did not say what it did:\n{summary}")
    return int(work[1]) / (float(work[2]) * PREFIXES[work[3]])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", type=Path)
    parser.add_argument("--quick", action="store_true", help="on a small map")
    parser.add_argument("--rounds", type=int, default=3)
    arguments = parser.parse_args()
    program = arguments.program.resolve()
    size, rounds = 128 if arguments.quick else 512, arguments.rounds

    print(f"{size} x {size} to 8 s, in real time at 30 frames a second; the least of {rounds}")
    print(f"{'':16}{'render':>10}{'evolve':>10}{'ratio':>8}")
    for name, own in CASES.items():
        flags = [*own, "--map=state", "--t-max=8", f"--size={size}"]
        renders, films = [], []
        for _ in range(rounds):
            renders.append(computing_seconds(program, ["render", *flags], "state.png"))
            films.append(computing_seconds(program, ["animate", "evolve", *flags], "frames/"))
        render, film = min(renders), min(films)
        print(f"{name:16}{render:8.3f} s{film:8.3f} s{film / render:8.2f}", flush=True)


if __name__ == "__main__":
    main()
