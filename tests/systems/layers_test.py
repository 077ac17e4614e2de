"""The layout that docs/architecture.md describes."""

import re
from pathlib import Path

ROOT = Path(__file__).parents[2]
SOURCES = [
    path
    for top in ("kernels", "src", "tools/chaosmap")
    for path in (ROOT / top).rglob("*")
    if path.suffix in {".h", ".cpp", ".cu", ".cuh", ".js"}
]
LAYERS = (
    *("numbers", "integrate", "tape", "backend.h", "painting.h", "cpu", "cuda", "systems"),
    *("base", "recipe", "graphics", "store", "system", "plan", "compute", "output"),
    *("features", "frontends"),
)


def layer_of(path):
    top, folder, *_ = path.relative_to(ROOT).parts
    return LAYERS.index("frontends" if top == "tools" else folder)


def includes_of(path):
    return re.findall(r'^#include "([^"]+)"', path.read_text(), re.MULTILINE)


def test_a_layer_includes_only_those_before_it():
    upward = [
        (path.name, name)
        for path in SOURCES
        for name in includes_of(path)
        if name.split("/")[0] in LAYERS and LAYERS.index(name.split("/")[0]) > layer_of(path)
    ]
    assert sum(len(includes_of(path)) for path in SOURCES) > 500
    assert upward == []


def test_only_front_ends_and_the_benchmark_choose_the_double_pendulum():
    users = {
        path.relative_to(ROOT).parent.as_posix()
        for path in SOURCES
        if "double_pendulum" not in path.parts
        and any("double_pendulum/" in name for name in includes_of(path))
    }
    assert users == {"src/features/bench", "src/frontends", "tools/chaosmap"}


def test_no_other_file_names_its_arms_or_its_coefficients():
    own = re.compile(
        r"\b(arms?|elbow|theta2?|phi|omega2|[ml][12]|G[12]|(Si|Lane)?Coefficients|PendulumConfig)\b"
    )
    # The program's examples are of the built-in system, and the golden ratio is another phi.
    example = re.compile(r'"  chaosmap |; try |numbers::phi')
    found = [
        (path.name, line.strip())
        for path in SOURCES
        # The gallery's chains have a theta1 and an m1 of their own.
        if "double_pendulum" not in path.parts and path.name != "gallery.cpp"
        for line in path.read_text().splitlines()
        if own.search(line) and not example.search(line)
    ]
    assert found == []
