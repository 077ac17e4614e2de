"""What this machine can compute with."""

import json
from typing import TypedDict, cast

from chaosmap import _core


class Cpu(TypedDict):
    name: str
    threads: int
    instruction_sets: list[str]


class Gpu(TypedDict):
    index: int
    name: str
    compute_capability: str
    multiprocessors: int
    memory_bytes: int
    usable: bool
    problem: str


class Devices(TypedDict):
    cpu: Cpu
    gpus: list[Gpu]
    gpu_problem: str


def devices() -> Devices:
    """The CPU and the GPUs, or why none is usable, as ``chaosmap devices --json`` prints them."""
    return cast(Devices, json.loads(_core.devices_json()))
