"""What the tests of the explorer's server share."""

import json
import time
from urllib.request import urlopen

import pytest

# Hours of work: every pendulum runs a million steps in double-double.
ENDLESS = "map=separation&precision=f64x2&t-max=1e4&dt=0.01"


def figures(server):
    return json.load(urlopen(server.address + "api/figures"))


def wait_until(condition):
    for _ in range(6000):
        if condition():
            return
        time.sleep(0.02)
    pytest.fail("it never came true")
