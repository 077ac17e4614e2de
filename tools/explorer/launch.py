"""Runs the explorer for as long as a script needs it."""

import contextlib
import subprocess
from collections.abc import Iterator


@contextlib.contextmanager
def explorer(program: str) -> Iterator[tuple[str, int]]:
    """A new one, with nothing in its cache: its address and its process's id."""
    command = [program, "explore", "--quiet", "--no-open", "--port", "0"]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True
    ) as process:
        assert process.stdout is not None
        try:
            yield process.stdout.readline().strip(), process.pid
        finally:
            process.terminate()
