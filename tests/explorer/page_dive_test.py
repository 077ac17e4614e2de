"""A dive from the whole map to a span of 1e-20, with nothing but the page's own help."""

import pytest
from page_support import detail, drawing, settings, visit, wait_for_picture

pytest_plugins = ["page_support"]


@pytest.mark.parametrize("device", [{"viewport": {"width": 32, "height": 24}}])
def test_find_detail_keeps_detail_in_the_picture_down_to_1e_20(page):
    visit(page, "")
    span = 8.0
    for _ in range(24):  # Each step should be tenfold.
        before = page.url
        page.keyboard.press("d")
        page.wait_for_url(lambda url, before=before: url != before)
        wait_for_picture(page)
        span = float(settings(page)["span"])
        assert detail(drawing(page)) > 0.25, page.url
        if span <= 1e-20:
            break
    assert span <= 1e-20
