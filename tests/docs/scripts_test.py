"""Runs the scripts that the manual names, on small work. What they measure is not judged."""

import importlib
import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest
from PIL import Image

ROOT = Path(__file__).parents[2]
PROGRAM = Path(os.environ["CHAOSMAP"])
CHROMIUM = shutil.which(os.environ["CHROMIUM"])


def needs(*programs):
    missing = [program for program in programs if not shutil.which(program)]
    return pytest.mark.skipif(bool(missing), reason=f"it needs {missing}")


def run(*command, folder, status=0, **environment):
    result = subprocess.run(
        command, cwd=folder, env=os.environ | environment, capture_output=True, text=True
    )
    assert result.returncode == status, result.stdout + result.stderr
    return result.stdout


@pytest.fixture
def quick_program(tmp_path):
    """The stand-in, for scripts that take CHAOSMAP to mean it."""
    path = tmp_path / "quick"
    stand_in = Path(__file__).parent / "stand_ins/chaosmap"
    path.write_text(f'#!/bin/sh\nCHAOSMAP="{PROGRAM}" exec "{stand_in}" "$@"\n')
    path.chmod(0o755)
    return str(path)


@pytest.fixture
def explorer_script(monkeypatch):
    """Imports one of tools/explorer, whose wrappers would install things."""
    if not CHROMIUM:
        pytest.skip("it needs Chromium")
    monkeypatch.syspath_prepend(ROOT / "tools/explorer")
    return importlib.import_module


@needs("ffmpeg")
def test_make_images_remakes_what_the_program_draws(quick_program, tmp_path):
    names = [
        path.name for path in ROOT.glob("images/[!.]*") if path.stem not in ("explorer", "peers")
    ]
    run(ROOT / "tools/make-images", *names, folder=tmp_path, CHAOSMAP=quick_program, IMAGES=".")
    for name in names:
        with Image.open(tmp_path / name) as picture:
            assert len(set(picture.convert("L").tobytes())) > 1, name


def test_the_screenshot_can_be_taken(explorer_script, tmp_path):
    explorer_script("screenshot").take_screenshot(str(PROGRAM), CHROMIUM, tmp_path / "new.png")
    with Image.open(tmp_path / "new.png") as new, Image.open(ROOT / "images/explorer.png") as old:
        assert new.size == old.size


def test_bench_explorer_reports_each_view_and_the_memory(explorer_script, monkeypatch, capsys):
    bench = explorer_script("bench")
    monkeypatch.setattr(bench, "REPEATS", 1)
    bench.report_views(str(PROGRAM), CHROMIUM)
    bench.report_abandoned(str(PROGRAM))
    report = capsys.readouterr().out
    assert re.findall(r"  (.+): first [\d.]+ s .*, sharp [\d.]+ s", report) == list(bench.VIEWS)
    assert re.findall(r"(\d+): [\d.]+ MiB", report) == ["0", "1000", "2000", "3000"]


@needs("time")
def test_bench_scaling_reports_each_size(quick_program, tmp_path):
    report = run(
        ROOT / "tools/bench-scaling",
        *(quick_program, "16", "24"),
        folder=tmp_path,
        OMPI_MCA_rmaps_base_oversubscribe="1",
    )
    assert re.findall(r"(\d+)² +[\d.]+ s +\d+ ns a pixel", report) == ["16", "24"] * 2
    assert len(re.findall(r"[\d.]+ times as fast", report)) == (3 if shutil.which("mpirun") else 0)


def test_gpu_check_runs_from_its_kit_and_fails_without_a_gpu(tmp_path):
    run(ROOT / "tools/gpu-check", "--pack", PROGRAM.parent, folder=tmp_path)
    run("gpu-kit/tools/gpu-check", folder=tmp_path, status=1, CUDA_VISIBLE_DEVICES="")
    report = (tmp_path / "gpu-check/report.txt").read_text()
    assert report.endswith("passed   devices\nFAILED   a first map: status 1\n")


@needs("cuobjdump", "nvdisasm")
def test_count_instructions_finds_the_stepping_loops(tmp_path):
    if re.search("cuda +not built", run(PROGRAM, "--version", folder=tmp_path)):
        pytest.skip("it needs a build with CUDA")
    report = run(ROOT / "tools/count-instructions", PROGRAM, folder=tmp_path)
    assert re.search(r"Flip.*float +\d+ instructions +REG:\d+ STACK:0", report)
