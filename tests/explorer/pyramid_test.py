"""A pyramid's page, opened from the disk in the headless Chromium that CHROMIUM names."""

import io
import os
import subprocess

import numpy as np
from PIL import Image
from playwright.sync_api import expect, sync_playwright


def test_the_page_shows_the_pictures_own_pixels_offline(tmp_path):
    name = "<b> θ #1 50% \"a'"
    for kind in "dzi", "png":
        flags = ["--size", "800x600", "--t-max", "2", "-o", tmp_path / f"{name}.{kind}"]
        subprocess.run([os.environ["CHAOSMAP"], "render", "--quiet", *flags], check=True)
    picture = np.asarray(Image.open(tmp_path / f"{name}.png"))

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=os.environ["CHROMIUM"])
        page = browser.new_page(
            viewport={"width": 200, "height": 150}, device_scale_factor=2, offline=True
        )
        page.goto((tmp_path / f"{name}.html").as_uri())
        expect(page.locator("#status")).to_have_text("800 × 600 at 50%")
        assert page.title() == page.locator("#name").text_content() == name

        # The wheel doubles it about the pointer, in the top left corner, and a drag then moves it.
        page.add_style_tag(content="footer, nav { display: none }")
        page.mouse.wheel(0, -1000)
        expect(page.locator("#status")).to_contain_text("100%")
        page.mouse.move(150, 100)
        page.mouse.down()
        page.mouse.move(50, 50)
        expect(page.locator("canvas")).to_have_attribute("aria-busy", "false")
        shown = np.asarray(Image.open(io.BytesIO(page.screenshot())))[..., :3]
        assert np.array_equal(shown, picture[100:400, 200:600])
