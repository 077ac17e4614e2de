"""Runs tools/peers/run, which installs a gigabyte, so only tools/check-all does.

No time is judged.
"""

import re
import subprocess
from pathlib import Path

from PIL import Image

RUN = Path(__file__).parents[2] / "tools/peers/run"


def test_every_program_in_the_race_solves_the_same_problem(tmp_path):
    subprocess.run([RUN, "--quick", tmp_path], check=True)
    rows = re.findall(r"^(\S+) .* (\d\.\de-\d+) .* µs$", (tmp_path / "cpu.txt").read_text(), re.M)
    finest = {program: float(error) for program, error in rows}
    assert set(finest) == {"chaosmap", "Boost.odeint", "heyoka", "JAX", "Numba"}
    # RK4's error of about 4e-5 at 300 steps falls with their fourth power: to 6e-10 at 4800.
    assert max(finest.values()) < 1e-9, finest
    with Image.open(tmp_path / "cpu.png") as chart:
        assert len(set(chart.convert("L").tobytes())) > 1


def test_a_refined_map_agrees_with_heyoka():
    report = subprocess.check_output([RUN, "--accuracy", "--quick"], text=True)
    assert "of 2000 pixels" in report
    wrong = {mode: int(n) for mode, n in re.findall(r"^(\w+) .*\((\d+) wrong\)", report, re.M)}
    # The manual's 1.89% and 0.03% are 38 and 0.6 of these, give or take three deviations.
    assert 19 <= wrong["plain"] <= 57
    assert wrong["refine"] <= 3


def test_the_chain_and_heyoka_solve_the_same_problem():
    report = subprocess.check_output([RUN, "--chain", "--quick"], text=True)
    rows = re.findall(r"^(\S+) .* (\d\.\de-\d+) .* µs$", report, re.M)
    finest = {program: float(error) for program, error in rows}
    assert set(finest) == {"chaosmap", "heyoka"}
    assert max(finest.values()) < 1e-10, finest  # The finer of the two errors that it compares at.


def test_heyoka_finds_the_same_sali():
    report = subprocess.check_output([RUN, "--sali", "--quick"], text=True)
    rows = re.findall(r"^(\S+) .* (\d\.\de-\d+) .* µs$", report, re.M)
    finest = {program: float(error) for program, error in rows}
    assert set(finest) == {"chaosmap", "heyoka"}
    assert max(finest.values()) < 1e-9, finest  # The finest error that it compares at.
