"""How the build and tools/run choose their tools. Scripts stand in for what a machine may have.

The project that they build is a tiny one with the real tools/run and cmake/, so it takes seconds.
"""

import os
import shutil
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
CMAKE = os.environ["CMAKE"]
NVCC = shutil.which("nvcc")
needs_nvcc = pytest.mark.skipif(not NVCC, reason="it needs nvcc on the path")

PROJECT = """
cmake_minimum_required(VERSION 3.25)
project(tiny LANGUAGES CXX)
option(CHAOSMAP_CUDA "" ON)
list(APPEND CMAKE_MODULE_PATH "${PROJECT_SOURCE_DIR}/cmake")
include(Cuda)
file(CONFIGURE OUTPUT main.cpp CONTENT [[
extern "C" int puts(const char*);
int main() { puts("cuda @CHAOSMAP_WITH_CUDA@"); }
]] @ONLY)
add_executable(chaosmap "${PROJECT_BINARY_DIR}/main.cpp")
"""


class Machine:
    """A checkout, and a path that has none of NVIDIA's driver and no package manager."""

    def __init__(self, folder):
        self.folder = folder
        self.programs = folder / "bin"
        self.programs.mkdir()
        (self.programs / "cmake").symlink_to(CMAKE)
        for place in os.environ["PATH"].split(":"):
            for program in Path(place).glob("*"):
                link = self.programs / program.name
                if program.name not in ("apt-get", "nvidia-smi") and not link.is_symlink():
                    link.symlink_to(program)
        self.script("ldconfig", "")
        if NVCC:  # It finds its headers from the path by which it is called.
            self.script("nvcc", f'exec "{NVCC}" "$@"')

        (folder / "CMakeLists.txt").write_text(PROJECT)
        (folder / "cmake").symlink_to(ROOT / "cmake")
        (folder / "tools").mkdir()
        for name in ("run", "common.sh"):
            shutil.copy(ROOT / "tools" / name, folder / "tools")

    def script(self, name, text):
        path = self.programs / name
        path.unlink(missing_ok=True)
        path.write_text(f"#!/bin/sh\n{text}\n")
        path.chmod(0o755)
        return path

    def run(self, *command, status=0, **environment):
        """Returns all that it printed, with CMake's line breaks undone."""
        result = subprocess.run(
            command,
            cwd=self.folder,
            env={"PATH": str(self.programs), "HOME": str(self.folder)} | environment,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )
        assert result.returncode == status, result.stdout
        return " ".join(result.stdout.split())


@pytest.fixture
def machine(tmp_path):
    return Machine(tmp_path)


@needs_nvcc
def test_cuda_is_left_out_until_there_is_a_driver(machine):
    first = machine.run("tools/run")
    assert "no NVIDIA driver" in first
    assert first.endswith("CHAOSMAP_CUDA=ON tools/run cuda OFF")
    assert machine.run("tools/run") == "cuda OFF"

    machine.script("ldconfig", "echo 'libcuda.so.1 (libc6,x86-64) => /lib/libcuda.so.1'")
    assert machine.run("tools/run").endswith("cuda ON")
    assert machine.run("tools/run") == "cuda ON"


@needs_nvcc
@pytest.mark.parametrize(
    "command", [["env", "CHAOSMAP_CUDA=ON", "tools/run"], ["cmake", "-B", "build"]], ids=" ".join
)
def test_cuda_can_be_had_without_a_driver_and_then_stays(machine, command):
    assert machine.run("tools/run").endswith("cuda OFF")
    machine.run(*command)
    (machine.folder / "CMakeLists.txt").touch()  # As a pull would.
    assert machine.run("tools/run").endswith("cuda ON")


def test_cuda_that_was_refused_stays_out(machine):
    machine.script("nvidia-smi", "echo 8.6")
    assert machine.run("tools/run", CHAOSMAP_CUDA="OFF").endswith("cuda OFF")
    assert machine.run("tools/run") == "cuda OFF"


@needs_nvcc
def test_an_nvcc_that_refuses_the_host_compiler_gives_way_to_the_cpu(machine):
    machine.script("nvidia-smi", "echo 8.6")
    future = machine.script("g++-99", 'exec g++ -U__GNUC__ -D__GNUC__=99 "$@"')
    warning = machine.run("tools/run", CUDAHOSTCXX=str(future))
    for words in ("CMake Warning", "unsupported GNU version", "CUDAHOSTCXX", "CHAOSMAP_CUDA=OFF"):
        assert words in warning
    assert warning.endswith("cuda OFF")

    # The failure is not remembered, so following the advice works.
    assert machine.run("tools/run", CUDAHOSTCXX="g++").endswith("cuda ON")


def test_an_old_nvcc_is_an_error_only_where_cuda_is_required(machine):
    machine.script("nvcc", "echo \"nvcc fatal : Value 'c++20' is not defined\" >&2; exit 1")
    assert "CPU only" in machine.run("cmake", "-B", "build")
    error = machine.run("cmake", "-B", "build", "-DCHAOSMAP_REQUIRE_NVCC=ON", status=1)
    assert "'c++20' is not defined" in error
    assert "CUDA 12 or newer" in error


@pytest.mark.parametrize(
    ("nvidia_smi", "chosen", "too_old"),
    [
        ("echo 8.6; echo 8.6", "86", False),
        ("echo 12.0; echo 8.6", "86;120", False),
        ("echo 8.9", "86", False),
        ("echo 7.0; echo 9.0", "90", True),
        ("echo 7.0", "75", True),
        ("echo 'Driver/library version mismatch: 550.54'; exit 18", "75", False),
    ],
)
def test_each_kind_of_gpu_gets_its_architecture(machine, nvidia_smi, chosen, too_old):
    machine.script("nvidia-smi", nvidia_smi)
    machine.script("nvcc", "printf 'compute_%s\\n' 100 120 75 80 86 90")
    (machine.folder / "choose.cmake").write_text(
        "cmake_minimum_required(VERSION 3.25)\n"
        "include(cmake/CudaArchitectures.cmake)\n"
        "chaosmap_cuda_architectures(result nvcc)\n"
        'message("chose ${result}")\n'
    )
    output = machine.run("cmake", "-P", "choose.cmake")
    assert output.endswith(f"chose {chosen}")
    assert ("7.0, which is too old" in output) == too_old


def test_a_cmake_that_is_too_old_is_replaced(machine):
    machine.script("cmake", '[ "$1" = --version ] && echo cmake version 3.22.1')
    pip = machine.folder / ".cache/chaosmap/cmake/bin/pip"
    pip.parent.mkdir(parents=True)
    pip.symlink_to(machine.script("pip", f'ln -s "{CMAKE}" "{pip.parent}/cmake"'))

    first = machine.run("tools/run", CHAOSMAP_CUDA="OFF")
    assert "no CMake 3.25 or newer" in first
    assert first.endswith("cuda OFF")
    assert machine.run("tools/run") == "cuda OFF"
