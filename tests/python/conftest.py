import os
from pathlib import Path

import pytest

os.environ["MPLBACKEND"] = "agg"


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.chdir(tmp_path)


def pytest_configure(config: pytest.Config) -> None:
    config.addinivalue_line("filterwarnings", "error::chaosmap.ChaosmapWarning")
