"""What sharing samples saves in a slow zoom, in processor time on one core in one run."""

import argparse
import resource
import subprocess
import tempfile
from pathlib import Path

# Each window is a tenth as wide at the end. Pendulums flip later in the deeper one.
WINDOWS = {"span 1": "1", "span 0.001": "0.001"}
ZOOM = ["animate", "zoom", "--center=2.258336,-1.006414", "--factor=10"]


def processor_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def seconds_for(program: Path, flags: list[str]) -> float:
    """The whole command, with its pilots, its colouring and the writing of its PNGs."""
    with tempfile.TemporaryDirectory() as scratch:
        before = processor_seconds()
        command = [str(program), *ZOOM, *flags, "--backend=cpu", "--threads=1", "--quiet"]
        subprocess.run([*command, f"--output={scratch}/frames/"], check=True)
        return processor_seconds() - before


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", type=Path)
    parser.add_argument("--size", default="640x360")
    parser.add_argument("--quick", action="store_true", help="only check that it runs")
    options = parser.parse_args()
    size, frames, sampled = ("32x18", 30, 2) if options.quick else (options.size, 300, 10)

    print(f"A tenfold zoom in {frames} frames of {size}, in seconds of one core.")
    print(f"Every frame is timed on {sampled} that are evenly spaced, with no pilots for colours.")
    print(f"{'from':12}{'every frame':>12}{'shared, fit':>13}{'ratio':>8}")
    for name, span in WINDOWS.items():
        film = [f"--span={span}", f"--size={size}"]
        each = seconds_for(options.program, [*film, f"--frames={sampled}"]) * frames / sampled
        shared = seconds_for(
            options.program, [*film, f"--frames={frames}", "--share", "--color-range=fit"]
        )
        print(f"{name:12}{each:12.1f}{shared:13.1f}{shared / each:8.3f}", flush=True)


if __name__ == "__main__":
    main()
