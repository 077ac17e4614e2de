"""The command, the stubs, the manual and the example."""

import ast
import doctest
import json
import re
import runpy
from pathlib import Path

import pytest

import chaosmap
from chaosmap import _core
from helpers import ROOT, command


def test_devices_mirrors_the_command() -> None:
    assert chaosmap.devices() == json.loads(command("devices --json").stdout)


def test_the_command_has_the_modules_version() -> None:
    assert command("--version").stdout.split()[:2] == ["chaosmap", chaosmap.__version__]


def test_the_stub_names_what_the_module_has() -> None:
    def check(body: list[ast.stmt], real: object) -> None:
        names = set()
        for node in body:
            match node:
                case ast.ClassDef(name=name):
                    check(node.body, getattr(real, name))
                    names.add(name)
                case (
                    ast.FunctionDef(name=name)
                    | ast.AnnAssign(target=ast.Name(id=name))
                    | ast.Assign(targets=[ast.Name(id=name)])
                ):
                    names.add(name)
        assert {name for name in names ^ set(vars(real)) if not name.startswith("_")} == set()

    check(ast.parse(Path(_core.__file__).with_name("_core.pyi").read_text()).body, _core)


def test_the_docstring_is_true() -> None:
    assert doctest.testmod(chaosmap) == (0, 2)


@pytest.mark.parametrize("page", ["python", "figures", "sections", "statistics", "studies"])
def test_the_manual_runs(page: str) -> None:
    manual = (ROOT / f"docs/{page}.md").read_text()
    blocks = re.findall(r"^```python\n(.*?)^```", manual, re.DOTALL | re.MULTILINE)
    assert blocks
    exec("\n".join(blocks), {})


def test_the_example_goes_from_a_pixel_to_its_exponent() -> None:
    example = runpy.run_path(str(ROOT / "examples/pixel_to_exponent.py"))
    assert example["swing"].flip == example["flips"].values[example["row"], example["column"]]
    neighbours = example["neighbours"]
    assert example["exponent"] == pytest.approx(neighbours.mean(), abs=4 * neighbours.std())
    assert neighbours.mean() > 4 * neighbours.std()
    assert Path("pixel_to_exponent.png").exists()
