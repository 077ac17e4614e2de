"""Runs the scripts that the manual names, on small work. What they measure is not judged."""

import importlib
import os
import re
import shutil
import subprocess
import tomllib
from pathlib import Path

import pytest
from PIL import Image, ImageChops, ImageStat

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


def difference(new, old):
    """In grey levels: the mean over both pictures, once they are 48 pixels a side."""
    with Image.open(new) as a, Image.open(old) as b:
        small = [
            picture.convert("RGB").resize((48, 48), Image.Resampling.BOX) for picture in (a, b)
        ]
    return max(ImageStat.Stat(ImageChops.difference(*small)).mean)


def settings_of(path):
    """Those of a picture's recipe that do not follow from its size."""
    with Image.open(path) as picture:
        recipe = tomllib.loads(picture.text["chaosmap"])
    return {key: value for key, value in recipe.items() if key not in ("size", "resolved")}


CHARTS = (
    "bench",
    "bifurcations",
    "explorer",
    "fraction",
    "peers",
    "section",
    "trace",
    "uncertainty",
)
MAPS = [path.name for path in ROOT.glob("images/*.png") if path.stem not in CHARTS]


def test_make_images_gives_each_map_its_stored_recipe(quick_program, tmp_path):
    """The Gallery tests go on from the recipe to the pixels."""
    run(ROOT / "tools/make-images", *MAPS, folder=tmp_path, CHAOSMAP=quick_program, IMAGES=".")
    assert len(MAPS) > 20
    for name in MAPS:
        # A picture that is older than a setting does not have it.
        new, stored = settings_of(tmp_path / name), settings_of(ROOT / "images" / name)
        assert new.items() >= stored.items(), name


def test_make_images_makes_each_jpeg(quick_program, tmp_path):
    """A JPEG holds no recipe, so one is compared at its full size, and the rest only run."""
    names = [path.name for path in ROOT.glob("images/*.jpg")]
    run(ROOT / "tools/make-images", *names, folder=tmp_path, CHAOSMAP=quick_program, IMAGES=".")
    assert sorted(path.name for path in tmp_path.glob("*.jpg")) == sorted(names)
    run(ROOT / "tools/make-images", "colors-relief.jpg", folder=tmp_path, IMAGES=".")
    assert difference(tmp_path / "colors-relief.jpg", ROOT / "images/colors-relief.jpg") < 1


@needs("ffmpeg")
@pytest.mark.parametrize("name", ["trace.png", "uncertainty.png", "swing.gif"])
def test_make_images_remakes_a_figure(name, tmp_path):
    run(ROOT / "tools/make-images", name, folder=tmp_path, IMAGES=".")
    # The numbers are exact, but ffmpeg chooses a GIF's colours. Two different figures are 16 apart.
    assert difference(tmp_path / name, ROOT / "images" / name) < 1


def test_make_images_draws_the_benchmark(quick_program, tmp_path):
    run(
        ROOT / "tools/make-images", "bench.png", folder=tmp_path, CHAOSMAP=quick_program, IMAGES="."
    )
    # Its bars are as long as this machine makes them, so only their colours can be compared.
    with Image.open(tmp_path / "bench.png") as new, Image.open(ROOT / "images/bench.png") as old:
        drawn, stored = (chart.convert("RGB").getcolors(1 << 24) for chart in (new, old))
    _, of_bars = max((count, rgb) for count, rgb in stored if max(rgb) - min(rgb) > 100)
    assert sum(count for count, rgb in drawn if rgb == of_bars) > 1000


def test_the_screenshot_shows_what_the_manual_does(explorer_script, tmp_path):
    explorer_script("screenshot").take_screenshot(str(PROGRAM), CHROMIUM, tmp_path / "new.png")
    with Image.open(tmp_path / "new.png") as new, Image.open(ROOT / "images/explorer.png") as old:
        assert new.size == old.size
    # The browser's fonts may differ. An empty page is 44 away.
    assert difference(tmp_path / "new.png", ROOT / "images/explorer.png") < 3


def test_bench_explorer_reports_each_view_and_the_memory(explorer_script, monkeypatch, capsys):
    bench = explorer_script("bench")
    monkeypatch.setattr(bench, "REPEATS", 1)
    monkeypatch.setattr(bench, "SCREEN", {"width": 320, "height": 200})
    bench.report_views(str(PROGRAM), CHROMIUM, earlier=str(PROGRAM))
    bench.report_abandoned(str(PROGRAM))
    report = capsys.readouterr().out
    views = re.findall(r"  (.+): first [\d.]+ s .*, sharp [\d.]+ s .* first [\d.]+ s", report)
    assert views == list(bench.VIEWS)
    assert re.search(r"formula to its first picture: [\d.]+ s", report)
    assert re.findall(r"(\d+): [\d.]+ MiB", report) == ["0", "1000", "2000", "3000"]


@needs("time")
def test_bench_scaling_reports_each_size(quick_program, tmp_path):
    report = run(
        ROOT / "tools/bench-scaling",
        *(quick_program, "16", "24"),
        folder=tmp_path,
        OMPI_MCA_rmaps_base_oversubscribe="1",
    )
    assert re.findall(r"(\d+)² +[\d.]+ s +\d+ ns a pixel", report) == ["16", "24"] * 4
    assert len(re.findall(r"[\d.]+ times as fast", report)) == (3 if shutil.which("mpirun") else 0)


def test_bench_systems_reports_each_system(tmp_path):
    report = run(ROOT / "tools/bench-systems", "--quick", folder=tmp_path)
    steps = re.findall(r"(\S+) +[\d.]+ ns +[\d.]+ times", report)
    assert steps == ["built-in", "chain-2", "double.toml"] * 2
    assert re.findall(r"(\S+) +-?[\d.]+ ms", report) == ["chain-3", "chain-10"]
    indicated = re.findall(r"(\S+) +[\d.]+ ns: +lyapunov [\d.]+ +megno [\d.]+ +sali [\d.]+", report)
    assert indicated == ["built-in", "chain-3", "henon-heiles"]


def test_bench_evolve_reports_a_ratio_for_each_case(tmp_path):
    report = run(ROOT / "tools/bench-evolve", "--quick", "--rounds", "1", folder=tmp_path)
    assert len(re.findall(r" s +[\d.]+\n", report)) == 4


def test_bench_zoom_reports_a_ratio_for_each_window(tmp_path):
    report = run(ROOT / "tools/bench-zoom", "--quick", folder=tmp_path)
    assert re.findall(r"span ([\d.]+)(?: +[\d.]+){3}\n", report) == ["1", "0.001"]


def test_gpu_check_runs_from_its_kit_and_fails_without_a_gpu(tmp_path):
    run(ROOT / "tools/gpu-check", "--pack", PROGRAM.parent, folder=tmp_path)
    run("gpu-kit/tools/gpu-check", folder=tmp_path, status=1, CUDA_VISIBLE_DEVICES="")
    report = (tmp_path / "gpu-check/report.txt").read_text()
    assert report.endswith("passed   devices\nFAILED   a first map: status 1\n")


def test_gpu_check_passes_if_every_program_that_it_runs_does(tmp_path):
    """Scripts that note their arguments stand in for the programs that would need a GPU."""
    build = tmp_path / "build"
    tests = ("tests/backends/backends_test", "tests/tape/tape_cuda_test")
    for name in ("chaosmap", "compute-sanitizer", *tests):
        (build / name).parent.mkdir(parents=True, exist_ok=True)
        (build / name).write_text(
            '#!/bin/sh\necho "${0##*/} $*" >>calls\n'
            '[ "$CHAOSMAP_REQUIRE_CUDA" ] && [ "${0##*/}" != "$FAILING" ]\n'
        )
        (build / name).chmod(0o755)
    path = f"{build}:{os.environ['PATH']}"

    report = run(ROOT / "tools/gpu-check", build, folder=tmp_path, PATH=path)
    verdicts = report.partition("== Summary")[2].splitlines()[1:]
    steps = ["devices", "a first map", "CUDA tests", "CUDA tests of compiled systems"]
    for tool in ("memcheck", "initcheck", "synccheck"):
        steps += [f"compute-sanitizer {tool}", f"compute-sanitizer {tool}, compiled systems"]
    steps.append("benchmark")
    assert verdicts == [f"passed   {step}" for step in steps]

    # A filter that matched no test would pass too.
    calls = (tmp_path / "calls").read_text()
    for name, expected in zip(tests, ("Bits/cuda", "CudaTape."), strict=True):
        filters = set(re.findall(rf"{Path(name).name} .*(--gtest_filter=\S+)", calls))
        assert len(filters) == 2
        for pattern in filters:
            listed = run(PROGRAM.parent / name, "--gtest_list_tests", pattern, folder=tmp_path)
            assert "ChangeNoBit" in listed
            assert expected in listed

    report = run(
        ROOT / "tools/gpu-check",
        build,
        folder=tmp_path,
        status=1,
        PATH=path,
        FAILING="backends_test",
    )
    assert "FAILED   CUDA tests: status 1" in report


@needs("cuobjdump", "nvdisasm")
def test_count_instructions_finds_the_stepping_loops(tmp_path):
    if re.search("cuda +not built", run(PROGRAM, "--version", folder=tmp_path)):
        pytest.skip("it needs a build with CUDA")
    report = run(ROOT / "tools/count-instructions", PROGRAM, folder=tmp_path)
    assert re.search(r"Flip.*float +\d+ instructions +REG:\d+ STACK:0", report)


@needs("ptxas", "cuobjdump", "nvdisasm")
def test_a_compiled_chains_loop_is_mostly_arithmetic_and_does_not_spill(tmp_path):
    system = ("--system", "chain-3", "map=flip precision=f32", PROGRAM.parent)
    report = run(ROOT / "tools/count-instructions", *system, folder=tmp_path)
    counts = re.search(r"chain-3 .* instructions +REG:\d+ STACK:0 +([\d.]+)% arithmetic", report)
    assert counts, report
    assert float(counts[1]) >= 85  # The built-in flip kernel has 87%.
