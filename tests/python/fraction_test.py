"""The chaotic share of energy surfaces. tests/fraction has the mathematics."""

import json
from xml.etree import ElementTree

import numpy as np
import pytest

import chaosmap
from helpers import command

TRIANGLE = {"x": (-1, 1), "y": "-0.5:1"}


def test_the_call_gives_what_the_command_prints():
    line = "fraction --system henon-heiles --range x=-1:1 --range y=-0.5:1 --energy 0.05:0.15:3"
    rows = json.loads(command(f"{line} --json", count=60, seed=3, t_max=400).stdout)["rows"]
    found = chaosmap.fraction(
        system="henon-heiles",
        ranges=TRIANGLE,
        energy=np.array([0.05, 0.1, 0.15]),
        count=60,
        seed=3,
        t_max=400,
        output="shares.svg",
        title="Stars & <orbits>",
    )
    for name in ("energy", "chaotic", "error", "undecided", "failed", "dt"):
        assert getattr(found, name).tolist() == [row[name] for row in rows]
    assert found.chaotic[0] == 0
    assert found.chaotic[2] > 0.3
    assert "Stars & <orbits>" in ElementTree.parse("shares.svg").getroot().itertext()


def test_starts_that_all_fail_leave_no_share():
    with pytest.warns(chaosmap.ChaosmapWarning) as caught:
        found = chaosmap.fraction(energy=500, dt=0.5, count=20)
    assert any("failed for 20 of 20" in str(warning.message) for warning in caught)
    assert np.isnan(found.chaotic[0])
    assert found.failed.tolist() == [20]


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({}, "needs energies"),
        ({"energy": 0, "ranges": [1, 2]}, "ranges must be a dict"),
        ({"energy": 0, "output": "shares.txt"}, "svg"),
    ],
    ids=str,
)
def test_refuses(settings, message):
    with pytest.raises(ValueError, match=message):
        chaosmap.fraction(**settings)
