"""Runs the commands that the manual and the help show, each page's in order in a new folder."""

import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
STAND_INS = Path(__file__).parent / "stand_ins"
PAGES = [*ROOT.glob("*.md"), *sorted(ROOT.glob("docs/**/*.md"))]

WITHOUT_COMMANDS = {"NOTICE.md", "compiler.md", "explorer-api.md", "physics.md"}

# What builds, installs or measures the project cannot run here as printed. Each of these gives the
# file that runs it, and a pattern for the line there that does.
RUN_ELSEWHERE = {
    r"\.ci/run$": (".github/workflows/ci.yml", r"run: \.ci/run$"),
    r"tools/test\b(?!-)": (".ci/run", r" tools/test$"),
    r"tools/tidy": ("tools/lint", r"^tools/tidy$"),
    r"tools/lint": (".ci/run", r" tools/lint;"),
    r"tools/check-all": (".github/workflows/scheduled.yml", r"run: tools/check-all$"),
    r"tools/test-toolchains": (".github/workflows/scheduled.yml", r" tools/test-toolchains$"),
    r"tools/test-threads": ("tools/check-all", r"^tools/test-threads$"),
    r"tools/test-wheel": ("tools/check-all", r"^tools/test-wheel$"),
    r"tools/fuzz": ("tools/check-all", r"^tools/fuzz \d+$"),
    r"tools/bench-explorer": ("tools/check-all", r" tools/bench-explorer "),
    r"tools/measure-precision": ("tools/check-all", r" tools/measure-precision$"),
    r"tools/check-statistics": ("tools/check-all", r" tools/check-statistics$"),
    r"tools/bench-scaling": ("tests/docs/scripts_test.py", r'ROOT / "tools/bench-scaling",'),
    r"tools/bench-systems": ("tests/docs/scripts_test.py", r'ROOT / "tools/bench-systems",'),
    r"tools/bench-zoom": ("tests/docs/scripts_test.py", r'ROOT / "tools/bench-zoom",'),
    r"tools/bench-evolve": ("tests/docs/scripts_test.py", r'ROOT / "tools/bench-evolve",'),
    r"tools/count-instr": ("tests/docs/scripts_test.py", r'run\(ROOT / "tools/count-instr'),
    r"tools/gpu-check": ("tests/docs/scripts_test.py", r'run\(ROOT / "tools/gpu-check"'),
    r"tools/make-images": ("tests/docs/scripts_test.py", r'run\(ROOT / "tools/make-images"'),
    r"tools/peers/run": ("tests/docs/peers_test.py", r"subprocess\.run\(\[RUN, "),
    r"pip ": ("tools/test-wheel", r"^pip wheel "),
    r"cmake -B": ("tools/common.sh", r"^  cmake -S "),
    r"cmake --build": ("tools/common.sh", r"^  cmake --build "),
    r"cmake --install": ("tests/shell/install_test.cpp", r"CHAOSMAP_CMAKE .* --install "),
    r"cpack ": ("tests/shell/install_test.cpp", r"CHAOSMAP_CPACK .* --config "),
    r"sudo apt install \./": ("tests/shell/install_test.cpp", r"dpkg-deb --extract "),
    r".*completion (zsh|fish)": ("tests/shell/completion_test.cpp", r'"completion " \+ GetParam'),
    r".*\| man ": ("tests/shell/help_test.cpp", r"chaosmap manual.*groff"),
    r"ssh ": ("tests/explorer/tunnel_test.py", r"re\.search\(.*ssh .*MANUAL"),
}


def help_of(*command):
    return subprocess.check_output([os.environ["CHAOSMAP"], *command, "--help"], text=True)


COMMANDS = re.findall(r"^  ([a-z]+)  ", help_of(), re.MULTILINE)


def commands_in(page):
    """The lines of its shell blocks, and the whole commands among its code spans."""
    pattern = r"```sh\n(.*?)```|`((?:chaosmap |source <|ssh |tools/(?!chaosmap|run)|\.ci/)[^`]+)`"
    for block, span in re.findall(pattern, page.read_text(), re.DOTALL):
        if span.removeprefix("chaosmap ") in COMMANDS:
            continue  # Only a command's name.
        for line in block.splitlines() or [span.replace("\n", " ").replace(r"\|", "|")]:
            if command := re.sub(r"(^|\s)#.*", "", line).strip():
                yield command


def run_all(commands, folder):
    (folder / "images").symlink_to(ROOT / "images")
    (folder / "tools").mkdir()
    (folder / "tools/run").symlink_to(STAND_INS / "chaosmap")
    environment = os.environ | {
        "PATH": f"{STAND_INS}:{os.environ['PATH']}",
        "OMPI_ALLOW_RUN_AS_ROOT": "1",
        "OMPI_ALLOW_RUN_AS_ROOT_CONFIRM": "1",
        "OMPI_MCA_rmaps_base_oversubscribe": "1",
    }
    # The files that a reader is taken to have.
    earlier = [
        "chaosmap render -o map.png --data map.npy",
        "cp map.png zoom.png",
        "cp map.png flip.png",
        "chaosmap render --data poster.zarr",
    ]
    not_run = []
    for command in [*earlier, *commands]:
        if any(re.match(pattern, command) for pattern in RUN_ELSEWHERE):
            continue
        if re.match("mpirun|srun", command) and not shutil.which("mpirun"):
            not_run.append(command)
            continue
        result = subprocess.run(
            ["bash", "-eo", "pipefail", "-c", command],
            cwd=folder,
            env=environment,
            capture_output=True,
            text=True,
        )
        assert result.returncode == 0, f"{command}\n{result.stderr}"
        assert "chaosmap: warning" not in result.stderr, command
    if not_run:
        pytest.skip(f"these need mpirun: {not_run}")


def name_of(page):
    return str(page.relative_to(ROOT)).removeprefix("docs/")


@pytest.mark.parametrize("page", [page for page in PAGES if any(commands_in(page))], ids=name_of)
def test_the_commands_on_a_page_work(page, tmp_path):
    # A block of TOML that begins with a file's name is one that the reader is told to save.
    for text, name in re.findall(r"```toml\n(# (\w+\.toml)\n.*?)```", page.read_text(), re.DOTALL):
        (tmp_path / name).write_text(text)
    run_all(list(commands_in(page)), tmp_path)


@pytest.mark.parametrize("pattern", RUN_ELSEWHERE)
def test_a_command_that_is_not_run_here_is_run_elsewhere(pattern):
    assert any(re.match(pattern, command) for page in PAGES for command in commands_in(page))
    path, line = RUN_ELSEWHERE[pattern]
    code = re.sub(r"^\s*(#|//).*", "", (ROOT / path).read_text(), flags=re.MULTILINE)
    assert re.search(line, code, re.MULTILINE)


@pytest.mark.parametrize("command", COMMANDS)
def test_the_examples_in_the_help_work(command, tmp_path):
    examples = help_of(command).partition("Examples:")[2].replace("\\\n", "").split("\n")
    commands = [line.strip() for line in examples if line.strip()]
    assert commands
    run_all(commands, tmp_path)


def test_the_commands_were_found():
    assert {"render", "explore", "animate"} <= set(COMMANDS)
    assert "tools/run" in commands_in(ROOT / "README.md")
    assert ROOT / "docs/guide/picture.md" in PAGES
    assert {page.name for page in PAGES if not any(commands_in(page))} == WITHOUT_COMMANDS


def test_the_observer_that_contributors_are_shown_is_the_one_that_is_tested():
    (shown,) = re.findall(r"```cpp\n(.*?)```", (ROOT / "CONTRIBUTING.md").read_text(), re.DOTALL)
    assert shown in (ROOT / "tests/physics/height_test.cpp").read_text()


def anchors_of(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=name_of)
def test_the_links_on_a_page_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text()):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors_of(target), f"{path}#{anchor}"


def test_every_picture_is_shown_and_can_be_remade_and_all_are_small():
    manual = "".join(page.read_text() for page in PAGES)
    cases = re.findall(r"^    ([\w |-]+)\)", (ROOT / "tools/make-images").read_text(), re.MULTILINE)
    pictures = list((ROOT / "images").iterdir())
    assert {picture.stem for picture in pictures} == set(" | ".join(cases).split(" | "))
    assert [picture.name for picture in pictures if f"images/{picture.name}" not in manual] == []
    assert sum(picture.stat().st_size for picture in pictures) < 15e6
