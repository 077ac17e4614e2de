"""Opens the program's stores with zarr and xarray. CHAOSMAP is the program's path."""

import os
import subprocess
from fractions import Fraction
from pathlib import Path

import numpy as np
import pytest
import xarray as xr
import zarr

pytestmark = pytest.mark.filterwarnings("error")

WIDTH, HEIGHT = 300, 270
OFF_CENTRE = "--center 0.3,0.2"
DRIVEN = "--x drive-y --x-range 0:0.1 --drive-frequency 5 --y-range 1:3"


def render(flags: str, data: Path, *more: str | Path) -> Path:
    command = f"render --size {WIDTH}x{HEIGHT} --t-max 3 {flags}".split()
    subprocess.run([os.environ["CHAOSMAP"], *command, "--data", data, *more], check=True)
    return data


def assert_same_bits(found: object, expected: np.ndarray) -> None:
    array = np.asarray(found)
    assert (array.dtype, array.shape) == (expected.dtype, expected.shape)
    assert array.tobytes() == expected.tobytes()


def centres(first_edge: float, last_edge: float, count: int) -> np.ndarray:
    return first_edge + (np.arange(count) + 0.5) * (last_edge - first_edge) / count


@pytest.mark.parametrize(
    "flags", [OFF_CENTRE, f"{OFF_CENTRE} --verify", f"{OFF_CENTRE} --precision f64", DRIVEN]
)
def test_values_have_the_bits_of_the_npy_file(tmp_path: Path, flags: str) -> None:
    store = render(flags, tmp_path / "map.zarr")
    expected = np.load(render(flags, tmp_path / "map.npy"))
    assert_same_bits(zarr.open_group(store, mode="r")["values"], expected)
    assert_same_bits(xr.open_zarr(store)["values"], expected)


def test_status_says_what_each_value_is(tmp_path: Path) -> None:
    data = xr.open_zarr(render(OFF_CENTRE, tmp_path / "map.zarr"))
    status, values = data["status"], data["values"]
    assert status.dtype == np.uint8
    code = dict(zip(status.flag_meanings.split(), status.flag_values, strict=True))
    assert code == {"not_computed": 0, "value": 1, "not_yet": 2, "never": 3, "failed": 4}
    assert set(np.unique(status)) == {code["value"], code["not_yet"], code["never"]}
    np.testing.assert_array_equal(status == code["value"], np.isfinite(values))
    assert set(data.data_vars) == {"values", "status"}


def test_format_2_has_channels_and_forbidden_starts(tmp_path: Path) -> None:
    flags = f"{OFF_CENTRE} --map state --energy 0 --t-max 0.1"
    store = render(flags, tmp_path / "map.zarr")
    data = xr.open_zarr(store)
    xr.testing.assert_identical(xr.open_zarr(store, consolidated=False), data)
    assert data.chaosmap_store_format == 2
    status, values = data["status"], data["values"]
    assert_same_bits(values, np.load(render(flags, tmp_path / "map.npy")))
    assert values.dims == ("phi", "theta", "channel")
    assert values.channels == ["theta", "theta2", "alpha", "omega2"]
    assert (status.flag_meanings.split()[-1], status.flag_values[-1]) == ("forbidden", 5)
    np.testing.assert_array_equal(status == 5, values.isnull().all("channel"))


def test_times_lie_beside_labels(tmp_path: Path) -> None:
    flags = f"{OFF_CENTRE} --damping 0.01 --precision f32 --map"
    data = xr.open_zarr(render(f"{flags} outcome", tmp_path / "map.zarr"))
    assert data.chaosmap_store_format == 2
    assert data["times"].units == "s"
    assert_same_bits(data["values"], np.load(render(f"{flags} outcome", tmp_path / "map.npy")))
    assert_same_bits(data["times"], np.load(render(f"{flags} flip", tmp_path / "flip.npy")))


def test_confirmed_is_the_mask(tmp_path: Path) -> None:
    flags = f"{OFF_CENTRE} --verify"
    data = xr.open_zarr(render(flags, tmp_path / "map.zarr"))
    render(flags, tmp_path / "map.npy", "--mask", tmp_path / "mask.npy")
    assert_same_bits(data["confirmed"], np.load(tmp_path / "mask.npy"))


def test_axes_are_named_and_start_at_the_top_left(tmp_path: Path) -> None:
    data = xr.open_zarr(render(DRIVEN, tmp_path / "map.zarr"))
    assert data["values"].dims == data["status"].dims == ("phi", "drive_y")
    np.testing.assert_allclose(data.drive_y, centres(0, 0.1, WIDTH), rtol=1e-12)
    np.testing.assert_allclose(data.phi, centres(3, 1, HEIGHT), rtol=1e-12)
    assert (data.drive_y.units, data.phi.units, data["values"].units) == ("m", "rad", "s")


def test_a_deep_zoom_keeps_its_coordinates(tmp_path: Path) -> None:
    values = xr.open_zarr(render(f"{OFF_CENTRE} --span 3e-20", tmp_path / "map.zarr"))["values"]
    words = zip(values.theta.values, values.theta_rest.values, strict=True)
    offsets = [float(Fraction(hi) + Fraction(lo) - Fraction("0.3")) for hi, lo in words]
    # Two doubles hold about 32 digits.
    np.testing.assert_allclose(offsets, centres(-1.5e-20, 1.5e-20, WIDTH), rtol=0, atol=1e-30)


def test_the_group_holds_the_recipe(tmp_path: Path) -> None:
    store = render(OFF_CENTRE, tmp_path / "map.zarr")
    attributes = xr.open_zarr(store).attrs
    assert attributes["chaosmap_store_format"] == 1
    assert attributes["arithmetic"]
    assert "t-max = 3" in attributes["recipe"].splitlines()


def test_the_consolidated_metadata_is_a_true_copy(tmp_path: Path) -> None:
    store = render(f"{OFF_CENTRE} --verify --dt 0.05", tmp_path / "map.zarr")
    assert (store / "status/drift.json").exists()  # Which must not disturb the listing.
    xr.testing.assert_identical(xr.open_zarr(store, consolidated=False), xr.open_zarr(store))


def test_a_missing_chunk_is_not_computed_until_the_next_run(tmp_path: Path) -> None:
    store = render(OFF_CENTRE, tmp_path / "map.zarr")
    whole = xr.open_zarr(store).load()
    for array in ("values", "status"):
        (store / array / "c/0/1").unlink()

    hole = np.zeros((HEIGHT, WIDTH), bool)
    hole[:256, 256:] = True
    data = xr.open_zarr(store)
    np.testing.assert_array_equal(data["status"], np.where(hole, 0, whole["status"]))
    np.testing.assert_array_equal(data["values"], np.where(hole, np.nan, whole["values"]))

    xr.testing.assert_identical(xr.open_zarr(render(OFF_CENTRE, store)), whole)


def test_a_users_attribute_survives_the_next_run(tmp_path: Path) -> None:
    store = render(OFF_CENTRE, tmp_path / "map.zarr")
    zarr.open_group(store, mode="r+").attrs["note"] = "for the poster"
    assert xr.open_zarr(render(OFF_CENTRE, store)).note == "for the poster"
