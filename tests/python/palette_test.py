"""The ways in which Python gives a palette."""

from pathlib import Path

import numpy as np
from PIL import Image

import chaosmap


def test_a_palette_may_be_a_list_or_a_path(tmp_path: Path) -> None:
    path = tmp_path / "coals.csv"
    path.write_text("r,g,b\n0,0,0\n200,40,0\n")
    map = chaosmap.render(size=2, t_max=1, palette=["#000", "#c82800"])
    assert map.recipe["palette"] == "#000000,#c82800"
    assert map.recolor(palette=path).recipe["palette"] == "#000000,#c82800"
    assert map.recolor(palette=f"{path}_r").recipe["palette"] == "#c82800,#000000"


def test_a_state_map_starts_as_the_picture_in_which_it_is_looked_up(tmp_path: Path) -> None:
    corners = np.array([[[200, 0, 0], [0, 200, 0]], [[0, 0, 200], [90, 90, 90]]], np.uint8)
    picture = corners.repeat(8, 0).repeat(8, 1)
    Image.fromarray(picture).save(tmp_path / "in.png")
    map = chaosmap.render(map="state", y="theta2", size=2, t_max=0.01, palette=tmp_path / "in.png")
    map.save(tmp_path / "out.png")
    np.testing.assert_array_equal(Image.open(tmp_path / "out.png"), corners)
    assert len(repr(map.recipe)) < 1500
