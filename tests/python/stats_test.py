"""A map's statistics, against what NumPy makes of its values."""

import json
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest

import chaosmap
from chaosmap import ChaosmapWarning, Status
from helpers import WINDOW, command


def test_shares_and_entropy_are_those_of_the_labels() -> None:
    # Two rows of chunks, with a box that lies across their edge, and some forbidden starts.
    map = chaosmap.render(map="outcome", energy=15, size=(31, 270), t_max=2)
    map.save("map.zarr")
    found = chaosmap.stats("map.zarr", box=7)
    assert found == chaosmap.stats(map, box=7)
    assert found.labels == map.outcomes
    by_status = {status.name: np.mean(map.status == status) for status in Status}
    assert found.shares == by_status | {n: np.mean(map.values == n) for n in map.outcomes}
    assert min(found.shares["forbidden"], found.shares["not_yet"]) > 0

    entropies = []
    for box in map.values[:266, :28].reshape(38, 7, 4, 7).swapaxes(1, 2).reshape(-1, 49):
        counts = np.unique(box[~np.isnan(box)], return_counts=True)[1]
        if counts.size:
            entropies.append(-np.sum(counts / counts.sum() * np.log(counts / counts.sum())))
    assert found.basin_entropy == pytest.approx(np.mean(entropies), rel=1e-12)
    assert found.boundary_entropy == pytest.approx(np.mean([s for s in entropies if s]), rel=1e-12)

    printed = json.loads(command("stats map.zarr --box 7 --json").stdout)
    assert printed["shares"] == {str(key): share for key, share in found.shares.items()}
    assert printed["basin_entropy"] == found.basin_entropy
    assert f"{found.boundary_entropy:.4f}" in command("stats map.zarr --box 7").stdout


def test_the_survival_curve_counts_the_starts_that_exist() -> None:
    command("render --data map.npy -o map.png", energy=15, **WINDOW)
    values = np.load("map.npy")
    times = values[~np.isnan(values)]
    assert times.size < values.size
    curve = chaosmap.stats("map.npy", "map.png").survival
    assert curve is not None
    assert (curve.t[0], curve.t[-1]) == (0, 6)
    assert np.array_equal(curve.share, [np.mean(times > t) for t in curve.t])


def test_each_channel_has_a_histogram() -> None:
    map = chaosmap.render(map="state", energy=0, **WINDOW)
    histograms = chaosmap.stats(map).histograms
    assert tuple(histograms) == map.channels
    for values, (counts, edges) in zip(map.values.T, histograms.values(), strict=True):
        assert counts.sum() == np.sum(map.status == Status.value)
        assert np.array_equal(counts, np.histogram(values[~np.isnan(values)], edges)[0])


@pytest.mark.parametrize("kind", ["flip", "outcome", "lyapunov", "state", "energy-error"])
@pytest.mark.parametrize("energy", [20, -100])
def test_any_map_has_a_table_and_a_figure(kind: str, energy: int) -> None:
    command("render --data map.zarr", map=kind, energy=energy, size=6, t_max=1)
    result = command("stats map.zarr -o theirs.svg --title 'a < b' --degrees")
    assert "forbidden" in result.stdout
    assert "nan" not in result.stdout
    assert ("every start is forbidden" in result.stderr) == (energy < 0)
    assert "a < b" in ElementTree.parse("theirs.svg").getroot().itertext()
    if energy > 0:
        chaosmap.stats("map.zarr", output="ours.svg", title="a < b", degrees=True)
        assert Path("ours.svg").read_text() == Path("theirs.svg").read_text()


def test_bad_input_and_gaps_are_named() -> None:
    command("render --map outcome --size 300x4 --t-max 1 --data map.zarr -o map.png")
    command("render --size 300x4 --t-max 1 --data times.npy")
    for line, cause in {
        "": "needs values",
        "map.zarr --box 5": "use 4 or less",
        "map.zarr --box 0": "box",
        "map.zarr -o map.zarr/figure.png": "lies inside",
        "map.zarr -o figure.gif": "svg",
        "map.png": "holds no values",
        "map.csv": "is a table",
        "times.npy --recipe map.png": "none of this map's 4 labels",
        "times.npy --recipe map.png -o map.png": "would overwrite",
    }.items():
        assert cause in command(f"stats {line}", status=2).stderr
    with pytest.raises(ValueError, match="would overwrite"):
        chaosmap.stats("times.npy", "map.png", output="map.png")

    Path("map.zarr/values/c/0/1").unlink()
    with pytest.warns(ChaosmapWarning, match="missing or damaged"):
        assert chaosmap.stats("map.zarr", box=2).shares["not_computed"] == 44 / 300
