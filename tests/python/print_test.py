"""Files for print, as Pillow and tifffile read them."""

import io
import os
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

import numpy as np
import pytest
import tifffile
from PIL import Image, ImageCms

import chaosmap
from helpers import WINDOW, bits, command, files


@pytest.mark.parametrize(
    "settings",
    [
        {},
        {"bits": 16, "annotate": True, "title": "θ"},
        {"dither": True, "relief": 1},
        {"color_never": "transparent"},
    ],
    ids=str,
)
def test_every_picture_has_the_same_pixels(settings: dict[str, Any]) -> None:
    map = chaosmap.render(**WINDOW, **settings)
    image = map.to_image()
    map.save("a.tif")
    map.save("a.png")
    assert bits(tifffile.imread("a.tif")) == bits(image)
    assert map._repr_png_() == Path("a.png").read_bytes()
    # Pillow keeps only the high byte of 16 bits.
    assert np.array_equal(Image.open("a.png"), image >> (8 * image.itemsize - 8))
    assert (image.dtype == np.uint16 and (image % 257).any()) == ("bits" in settings)

    command("render --recipe a.tif -o b.tif")
    assert files("a.tif") == files("b.tif")


def test_files_say_that_they_are_srgb_and_have_a_dpi_only_if_given() -> None:
    map = chaosmap.render(**WINDOW)
    for name in "a.png", "a.tif", "a.jpg", "a.bmp":
        map.recolor(dpi=300).save(name)
        # A PNG and a BMP count whole pixels in a metre.
        assert Image.open(name).info["dpi"] == pytest.approx((300, 300), abs=0.0254 / 2)
        map.save(name)
        assert Image.open(name).info.get("dpi", (0, 0))[0] <= 1
    assert Image.open("a.png").info.keys() >= {"srgb", "gamma", "chromaticity"}
    profile = io.BytesIO(Image.open("a.tif").info["icc_profile"])
    assert "sRGB" in ImageCms.getProfileDescription(profile)

    map.recolor(dpi=150).save("a.svg")
    svg = ElementTree.parse("a.svg").getroot().attrib
    inches = float(svg["width"].removesuffix("in"))
    assert 150 * inches == pytest.approx(int(svg["viewBox"].split()[2]))


@pytest.mark.parametrize(
    "settings", [{"size": "300x250"}, {"map": "state", "energy": 0, "precision": "f64"}], ids=str
)
def test_a_data_tiff_has_the_values_as_floats(settings: dict[str, Any]) -> None:
    map = chaosmap.render(**WINDOW | {"t_max": 1} | settings)
    assert not np.isfinite(map.values).all()
    map.save("a.tif", data=True)
    assert bits(tifffile.imread("a.tif")) == bits(map.values.astype(np.float32))
    command("render --recipe a.tif --data b.tif")
    assert files("a.tif") == files("b.tif")


def test_a_tiff_that_would_lose_something_is_refused() -> None:
    chaosmap.render(**WINDOW).save("a.tif", data=True)
    assert "would overwrite" in command("render --recipe a.tif -o a.tif", 2).stderr
    assert "also the picture" in command("render -o b.tif --data ./b.tif", 2).stderr
    os.symlink(os.devnull, "device.tif")
    with pytest.raises(ValueError, match="a pipe or a device"):
        chaosmap.render(**WINDOW).save("device.tif")


def test_a_tiff_without_a_recipe_is_named_as_such() -> None:
    tifffile.imwrite("other.tif", np.zeros((2, 2), np.uint8), bigtiff=True, byteorder=">")
    with pytest.raises(ValueError, match="a TIFF with no recipe"):
        chaosmap.render("other.tif")
    chaosmap.render(**WINDOW).save("a.tif")
    os.truncate("a.tif", 100)
    with pytest.raises(ValueError, match="a damaged TIFF"):
        chaosmap.render("a.tif")
