"""What compiled systems and the indicators of chaos cost, on one core in one run."""

import argparse
import os
import re
import subprocess
import tempfile
import time
from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path

ROUNDS = 15
PREFIXES = {"": 1.0, "k": 1e3, "M": 1e6, "G": 1e9}
BUILT_IN = "built-in"
DOUBLE_PENDULUMS = {
    BUILT_IN: [],
    "chain-2": ["--system=chain-2"],
    "double.toml": [f"--system={Path(__file__).with_name('double.toml')}"],
}
CHAINS = {BUILT_IN: [], "chain-3": ["--system=chain-3"], "chain-10": ["--system=chain-10"]}
# The windows are off centre, so that no mirror helps.
FLIP_MAP = ["--map=flip", "--center=0.3,0.2"]
# Each has regular motion, so that no SALI stops early.
INDICATED = {
    BUILT_IN: ["--center=0.3,0.2", "--span=0.2", "--t-max=50", "--dt=0.01"],
    "chain-3": ["--system=chain-3", "--center=0.3,0.2", "--span=0.2", "--t-max=50", "--dt=0.01"],
    "henon-heiles": ["--system=henon-heiles", "--center=0.2,0.1", "--span=0.1", "--dt=0.02"],
}
INDICATORS = {name: [f"--map={name}"] for name in ("energy-error", "lyapunov", "megno", "sali")}


def render(program: Path, flags: list[str]) -> str:
    """Returns its summary."""
    with tempfile.TemporaryDirectory() as scratch:
        command = [str(program), "render", *flags, "--backend=cpu", "--threads=1"]
        command.append(f"--data={scratch}/values.npy")
        return subprocess.run(command, check=True, capture_output=True, text=True).stderr


def seconds_a_step(program: Path, flags: list[str]) -> float:
    summary = render(program, flags)
    rate = re.search(r"steps run, ([\d.]+) (\w?) ?steps/s", summary)
    if rate is None:
        raise RuntimeError(f"chaosmap did not say what it did:\n{summary}")
    return 1 / (float(rate[1]) * PREFIXES[rate[2]])


def seconds_in_all(program: Path, flags: list[str]) -> float:
    begin = time.perf_counter()
    render(program, flags)
    return time.perf_counter() - begin


def least_times(
    measure: Callable[[list[str]], float],
    systems: Mapping[str, list[str]],
    flags: list[str],
    rounds: int,
) -> dict[str, float]:
    """The systems take turns, so that a slow spell of the machine falls on all of them."""
    times = [{name: measure(own + flags) for name, own in systems.items()} for _ in range(rounds)]
    return {name: min(each[name] for each in times) for name in systems}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("chaosmap", type=Path)
    parser.add_argument("--quick", action="store_true", help="one round, on a small map")
    arguments = parser.parse_args()
    rounds, side = (1, 16) if arguments.quick else (ROUNDS, 256)
    os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})

    for precision in ("f32", "f64"):
        print(f"An RK4 step of the flip map in {precision}")
        flags = [*FLIP_MAP, f"--size={side}", "--dt=0.01", f"--precision={precision}"]
        step = least_times(
            partial(seconds_a_step, arguments.chaosmap), DOUBLE_PENDULUMS, flags, rounds
        )
        for name, seconds in step.items():
            print(f"  {name:<12}{1e9 * seconds:7.2f} ns{seconds / step[BUILT_IN]:7.2f} times")

    print("An RK4 step of each indicator in f64, against one of the motion alone")
    for system, own in INDICATED.items():
        flags = [*own, f"--size={side // 4}", "--precision=f64"]
        step = least_times(partial(seconds_a_step, arguments.chaosmap), INDICATORS, flags, rounds)
        plain = step.pop("energy-error")
        ratios = "".join(f"  {name} {seconds / plain:.2f}" for name, seconds in step.items())
        print(f"  {system:<14}{1e9 * plain:5.1f} ns:{ratios}")

    print("From text to running code: a whole run of a few steps, less the built-in pendulum's")
    flags = [*FLIP_MAP, "--size=8", "--t-max=0.01", "--dt=0.005", "--precision=f32"]
    run = least_times(partial(seconds_in_all, arguments.chaosmap), CHAINS, flags, rounds)
    overhead = run.pop(BUILT_IN)
    for name, seconds in run.items():
        print(f"  {name:<12}{1e3 * (seconds - overhead):7.1f} ms")


if __name__ == "__main__":
    main()
