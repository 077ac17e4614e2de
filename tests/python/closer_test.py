"""Going closer from Python."""

import numpy as np
import pytest

import chaosmap


def test_a_pixel_of_the_recipes_own_map_becomes_the_middle() -> None:
    first = chaosmap.render(size=(12, 8), center=(2.2, -1.1), span=0.6, t_max=2)
    closer = chaosmap.render(first, pixel=(3, 6), zoom=10, size=5)
    # A window is written to a thousandth of a sample, which is 0.012 wide.
    np.testing.assert_allclose([closer.x[2], closer.y[2]], [first.x[3], first.y[6]], atol=1.2e-5)
    assert float(closer.recipe["span"]) == 0.06


def test_seeking_in_a_blank_window_says_so() -> None:
    with pytest.raises(ValueError, match="no detail"):
        chaosmap.render(span=0.01, size=4, seek=True, t_max="auto")
