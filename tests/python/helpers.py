"""The program is the reference for most of what the package does."""

import shlex
import subprocess
import sys
from pathlib import Path
from typing import Any

from numpy.typing import NDArray

ROOT = Path(__file__).resolve().parents[2]

# Off the centre and oblong, since the default map would hide swapped or inverted axes.
WINDOW: dict[str, Any] = {"size": "23x17", "x_range": "0.5:3", "y_range": "-1:2", "t_max": "6"}


def python(*arguments: str) -> subprocess.CompletedProcess[str]:
    return subprocess.run([sys.executable, *arguments], capture_output=True, text=True)


def command(line: str, status: int = 0, **settings: Any) -> subprocess.CompletedProcess[str]:
    flags = [f"--{key.replace('_', '-')}={value}" for key, value in settings.items()]
    result = python("-m", "chaosmap", *shlex.split(line), *flags)
    assert result.returncode == status, result.stderr
    return result


def bits(array: NDArray[Any]) -> tuple[object, ...]:
    return array.dtype, array.shape, array.tobytes()


def files(path: str) -> dict[str, bytes]:
    """A file's bytes, or those of each file in a folder."""
    top = Path(path)
    every = top.rglob("*") if top.is_dir() else [top]
    return {str(file.relative_to(top)): file.read_bytes() for file in every if file.is_file()}
