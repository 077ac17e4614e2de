"""Runs the commands that the manual and the help show, each page's in order in a new folder."""

import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
STAND_INS = Path(__file__).parent / "stand_ins"
PAGES = [*ROOT.glob("*.md"), *sorted(ROOT.glob("docs/*.md"))]

# What builds, installs or measures the project cannot run as printed. These do it in their place.
RUN_ELSEWHERE = {
    r"tools/(test|lint|test-threads|test-wheel)\b|\.ci/run$": ".ci/run",
    r"pip ": "tools/test-wheel",
    r"cmake |cpack |sudo apt install \./": "tests/shell/install_test.cpp",
    r".*completion (zsh|fish)": "tests/shell/completion_test.cpp",
    r".*\| man ": "tests/shell/help_test.cpp",
    r"tools/fuzz": "tests/fuzz/replay.cpp",
    r"tools/(bench-|count-instructions|gpu-check|make-images)": "tests/docs/scripts_test.py",
    r"tools/peers/run": "tests/docs/peers_test.py",
    r"ssh ": "tests/explorer/tunnel_test.py",
}


def help_of(*command):
    return subprocess.check_output([os.environ["CHAOSMAP"], *command, "--help"], text=True)


COMMANDS = re.findall(r"^  ([a-z]+)  ", help_of(), re.MULTILINE)


def commands_in(page):
    """The lines of its shell blocks, and the whole commands among its code spans."""
    pattern = r"```sh\n(.*?)```|`((?:chaosmap |source <|ssh |tools/(?!chaosmap|run))[^`]+)`"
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
    for command in [*earlier, *commands]:
        if any(re.match(pattern, command) for pattern in RUN_ELSEWHERE):
            continue
        if re.match("mpirun|srun", command) and not shutil.which("mpirun"):
            continue
        result = subprocess.run(
            ["bash", "-eo", "pipefail", "-c", command],
            cwd=folder,
            env=environment,
            capture_output=True,
            text=True,
        )
        assert result.returncode == 0, f"{command}\n{result.stderr}"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_commands_on_a_page_work(page, tmp_path):
    run_all(list(commands_in(page)), tmp_path)


@pytest.mark.parametrize("command", COMMANDS)
def test_the_examples_in_the_help_work(command, tmp_path):
    examples = help_of(command).partition("Examples:")[2].replace("\\\n", "").split("\n")
    commands = [line.strip() for line in examples if line.strip()]
    assert commands
    run_all(commands, tmp_path)


def test_the_commands_were_found():
    assert {"render", "explore", "animate"} <= set(COMMANDS)
    assert "tools/run" in commands_in(ROOT / "README.md")
    assert all((ROOT / path).exists() for path in RUN_ELSEWHERE.values())


def anchors_of(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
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
