"""Rendering, saving and loading."""

import gc
import os
import pickle
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import pytest
import xarray

import chaosmap
from chaosmap import ChaosmapWarning, Status
from helpers import WINDOW, bits, command, files, python

CASES: dict[str, dict[str, Any]] = {
    "plain": WINDOW,
    "mirrored, in several chunks": {"size": "270x300", "t_max": 1},
    "annotated": {**WINDOW, "samples": 2, "annotate": True, "verify": True, "tolerance": 1e-5},
    "refined": {**WINDOW, "map": "lyapunov", "t_max": 2, "refine": True},
    "parameters": {"preset": "proportions", "size": 12, "t_max": 3},
    "states": {**WINDOW, "map": "state", "energy": 0, "t_max": 1, "verify": True},
    "shaded": {**WINDOW, "map": "outcome", "shade": True},
    "deep": {"center": "2.2,-1.1", "span": "1e-20", "size": 5, "t_max": 3},
}
each_case = pytest.mark.parametrize("settings", CASES.values(), ids=CASES.keys())


@each_case
def test_saves_the_files_that_the_program_writes(settings: dict[str, Any]) -> None:
    command("render -o theirs.png --data theirs.npy", **settings)
    command("render -o theirs.jpg --data theirs.zarr", **settings)
    ours = chaosmap.render(**settings)
    assert bits(ours.values) == bits(np.load("theirs.npy"))
    assert ours._repr_png_() == Path("theirs.png").read_bytes()
    for map, name in ((ours, "ours"), (chaosmap.load("theirs.zarr"), "loaded")):
        for extension in (".png", ".jpg", ".npy", ".zarr"):
            map.save(name + extension)
            assert files(name + extension) == files("theirs" + extension), name + extension


@each_case
def test_to_xarray_matches_the_store(settings: dict[str, Any]) -> None:
    map = chaosmap.render(**settings)
    map.save("map.zarr")
    store, array = xarray.open_zarr("map.zarr"), map.to_xarray()
    assert np.shares_memory(array.values, map.values)
    assert array.attrs == {**store["values"].attrs, "recipe": store.attrs["recipe"]}
    if map.channels:
        store = store.assign_coords(channel=store["values"].channels)
    xarray.testing.assert_equal(array.reset_coords(), store.reset_coords())


def test_labels_have_times_and_can_be_shaded_later() -> None:
    settings: dict[str, Any] = {**WINDOW, "damping": 0.01, "precision": "f32"}
    map, flips = chaosmap.render(map="outcome", **settings), chaosmap.render(**settings)
    assert map.times is not None and flips.times is None
    assert bits(map.times) == bits(flips.values)
    shaded = chaosmap.render(map="outcome", shade=True, **settings)
    assert map.recolor(shade=True)._repr_png_() == shaded._repr_png_() != map._repr_png_()


@each_case
def test_survives_pickle(settings: dict[str, Any]) -> None:
    map = chaosmap.render(**settings)
    copy = pickle.loads(pickle.dumps(map))
    assert bits(copy.values) == bits(map.values)
    assert copy._repr_png_() == map._repr_png_()


def test_values_are_the_engines_memory_and_outlive_the_map() -> None:
    map = chaosmap.render(**WINDOW)
    values, expected = map.values, map.values.copy()
    assert np.shares_memory(values, map.recolor(palette="gray").values)
    with pytest.raises(ValueError, match="read-only"):
        values[0, 0] = 0
    del map
    gc.collect()
    chaosmap.render(**{**WINDOW, "t_max": 1})
    assert bits(values) == bits(expected)


def test_coordinates_are_centres_and_row_zero_is_the_top() -> None:
    map = chaosmap.render(size=(4, 2), x_range=(0, 2), y="l2", y_range=(1, 16), y_scale="log")
    assert map.x.tolist() == [0.25, 0.75, 1.25, 1.75]
    assert map.y.tolist() == [8, 2]


def test_status_tells_the_infinities_apart() -> None:
    map = chaosmap.render(**WINDOW)
    assert set(map.status.flat) == {Status.value, Status.not_yet, Status.never}
    assert np.array_equal(map.status == Status.value, np.isfinite(map.values))
    chaosmap.render(energy=0, **WINDOW).save("map.zarr")
    attributes = xarray.open_zarr("map.zarr")["status"].attrs
    assert attributes["flag_values"] == list(Status)
    assert attributes["flag_meanings"].split() == [status.name for status in Status]


def test_confirmed_is_the_programs_mask() -> None:
    command("render --mask mask.npy", **CASES["annotated"])
    confirmed = chaosmap.render(**CASES["annotated"]).confirmed
    assert confirmed is not None and not confirmed.all()
    assert bits(confirmed) == bits(np.load("mask.npy"))
    assert chaosmap.render(**WINDOW).confirmed is None


def test_recoloring_is_rendering_with_those_colors() -> None:
    colors: dict[str, Any] = {"palette": "viridis", "color_range": (1, 4), "annotate": True}
    map = chaosmap.render(**WINDOW)
    assert map.recolor(**colors)._repr_png_() == chaosmap.render(**WINDOW, **colors)._repr_png_()
    with pytest.raises(ValueError, match='size "8": is more than a change of colours'):
        map.recolor(size=8)


def test_loads_an_npy_file_with_its_recipe() -> None:
    command("render -o map.png --data map.npy --verify", **WINDOW)
    map = chaosmap.load("map.npy", recipe="map.png")
    assert bits(map.status) == bits(chaosmap.render(**WINDOW).status)
    assert map.confirmed is None
    with pytest.raises(ValueError, match="which values are confirmed"):
        map.save("map.zarr")


def test_gaps_are_reported_and_never_saved_over_results() -> None:
    whole = chaosmap.render(size=(300, 2), t_max=1)
    whole.save("map.zarr")
    complete = files("map.zarr")
    Path("map.zarr/values/c/0/1").unlink()
    with pytest.warns(ChaosmapWarning, match="88 of the store's 600 samples are missing"):
        partial = chaosmap.load("map.zarr")
    assert (partial.status[:, 256:] == Status.not_computed).all()
    whole.save("map.zarr")
    partial.save("map.zarr")
    assert files("map.zarr") == complete


def test_misplaced_chunks_are_gaps() -> None:
    chaosmap.render(size=(512, 2), t_max=1).save("map.zarr")
    Path("map.zarr/values/c/0/0").write_bytes(Path("map.zarr/values/c/0/1").read_bytes())
    with pytest.warns(ChaosmapWarning, match="512 of the store's 1024 samples"):
        assert np.isnan(chaosmap.load("map.zarr").values[:, :256]).all()


def test_a_store_keeps_its_warnings() -> None:
    def drift_warnings(call: Callable[[], object]) -> list[str]:
        with pytest.warns(ChaosmapWarning) as caught:
            call()
        return [str(warning.message) for warning in caught if "drifted" in str(warning.message)]

    coarse: dict[str, Any] = {**WINDOW, "dt": 0.03}
    first = drift_warnings(
        lambda: pickle.loads(pickle.dumps(chaosmap.render(**coarse))).save("ours.zarr")
    )
    assert len(first) == 1
    command("render --data theirs.zarr", **coarse)
    assert drift_warnings(lambda: chaosmap.load("theirs.zarr").save("again.zarr")) == first
    assert files("ours.zarr") == files("theirs.zarr") == files("again.zarr")


def test_an_empty_recipe_earns_a_warning() -> None:
    Path("empty.toml").write_text("# t-max = 3\n")
    with pytest.warns(ChaosmapWarning, match='"empty.toml" is empty'):
        chaosmap.render("empty.toml", size=2, t_max=1)


def test_a_trace_spares_its_recipe() -> None:
    chaosmap.render(**WINDOW).save("map.png")
    before = files(".")
    with pytest.raises(ValueError, match="would overwrite the input"):
        chaosmap.trace("map.png", pixel=(1, 1), output="./map.png")
    assert files(".") == before


@pytest.mark.parametrize("name", ["map.png", "map.npy", "map.zarr", "map.dzi"])
def test_no_file_takes_the_place_of_a_closed_descriptor(name: str) -> None:
    host = f"""if True:
        import contextlib, os, threading, chaosmap
        def chatter():
            while True:
                for number in range(3):
                    with contextlib.suppress(OSError):
                        os.write(number, b"chatter")
        map = chaosmap.render(**{WINDOW})
        os.closerange(0, 3)
        threading.Thread(target=chatter, daemon=True).start()
        map.save("closed/{name}")
        reserved = all(os.path.samefile(f"/dev/fd/{{number}}", os.devnull) for number in range(3))
        os._exit(0 if reserved else 1)"""
    for folder in ("open", "closed"):
        Path(folder).mkdir()
    assert python("-c", host).returncode == 0
    chaosmap.render(**WINDOW).save(f"open/{name}")
    assert files("closed") == files("open")


def test_a_table_for_a_closed_output_is_an_error() -> None:
    host = "import os, chaosmap; os.close(1); chaosmap.trace(theta=1, t_max=0.02, csv='-')"
    assert "OSError" in python("-c", host).stderr


def test_saving_refuses_what_would_lose_something() -> None:
    chaosmap.render(**WINDOW).save("map.zarr")
    before = files(".")
    other = chaosmap.render(**WINDOW, model="rods")
    with pytest.raises(ValueError, match="holds another map: model is point there and rods here"):
        other.save("map.zarr")
    with pytest.raises(ValueError, match=r"must end in \.png.* \.npy, \.csv or \.zarr"):
        other.save("map.txt")
    with pytest.raises(ValueError, match="nowhere"):
        other.save("nowhere/map.png")
    assert files(".") == before


def test_a_full_disk_is_an_os_error() -> None:
    Path("full.npy").symlink_to("/dev/full")
    with pytest.raises(OSError, match="No space left"):
        chaosmap.render(**WINDOW).save("full.npy")


@pytest.mark.skipif(
    os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGESIZE") > 5e11, reason="it fits"
)
def test_a_map_too_large_for_memory_is_refused() -> None:
    with pytest.raises(ValueError, match="would take 576 GB of memory"):
        chaosmap.render(size=(100_000, 40_000), samples=4, precision="f64")


def test_load_does_not_round_values_to_another_recipes_precision(tmp_path):
    chaosmap.render(size=8, t_max=2, precision="f64").save(tmp_path / "double.npy")
    chaosmap.render(size=8, t_max=2).save(tmp_path / "single.png")
    with pytest.raises(ValueError, match="more digits"):
        chaosmap.load(tmp_path / "double.npy", recipe=tmp_path / "single.png")


def test_an_option_of_the_processor_is_refused_where_it_would_be_lost():
    with pytest.raises(ValueError, match="backend"):
        chaosmap.render(recipe={"backend": "cuda"}, size=2)
    with pytest.raises(ValueError, match="threads"):
        chaosmap.render(size=2).recolor(threads=1)


def test_a_state_has_a_named_channel_for_each_coordinate_and_rate() -> None:
    map = chaosmap.render(system="duffing", map="state", size=(3, 2), t_max=1e-9)
    assert map.channels == ("x", "x_dot")
    assert (map.shape, map.status.shape, map.values.shape) == ((2, 3), (2, 3), (2, 3, 2))
    starts = np.stack(np.meshgrid(map.x, map.y), axis=-1)
    np.testing.assert_allclose(map.values, starts, atol=1e-6)  # The rounding of f32.
    assert bits(map.to_xarray().sel(channel="x_dot").values) == bits(map.values[..., 1])
    assert bits(pickle.loads(pickle.dumps(map)).values) == bits(map.values)


def test_reuse_takes_a_store_to_a_later_t_max() -> None:
    settings: dict[str, Any] = {"system": "chain-2", "size": 12, "precision": "f32", "dt": 0.01}
    chaosmap.render(t_max=2, **settings).save("map.zarr")
    longer, fresh = chaosmap.render(reuse="map.zarr", t_max=4), chaosmap.render(t_max=4, **settings)
    assert bits(longer.values) == bits(fresh.values)
    assert str(longer.recipe) == str(fresh.recipe)
    with pytest.raises(ValueError, match="give a later --t-max"):
        chaosmap.render(reuse="map.zarr")
