"""Starts the explorer as a user would. CHAOSMAP is the program's path."""

import os
import signal
import subprocess

import pytest

pytest.register_assert_rewrite("page_support")


@pytest.fixture
def explore():
    """Starts `chaosmap explore` with these flags. The process's `address` is its first line."""
    started = []

    def start(flags="--port 0 --no-open", **environment):
        process = subprocess.Popen(
            [os.environ["CHAOSMAP"], "explore", "--quiet", *flags.split()],
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
            env=os.environ | environment,
        )
        started.append(process)
        process.address = process.stdout.readline().strip()
        return process

    yield start
    for process in started:
        if process.poll() is None:
            process.send_signal(signal.SIGINT)
            errors = process.communicate(timeout=60)[1]
            assert (process.returncode, errors.count("\n")) == (130, 1), errors
