"""screenshot.py PROGRAM CHROMIUM FILE: the explorer, as the manual shows it."""

import sys

from playwright.sync_api import sync_playwright

from launch import explorer

VIEW = "center=2.05,-0.95&span=1.1&size=700&samples=2&color-range=1:30"


def take_screenshot(program: str, chromium: str, file: str) -> None:
    with explorer(program) as (address, _), sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium)
        page = browser.new_page(viewport={"width": 1500, "height": 880})
        page.goto(f"{address}?{VIEW}")
        page.click("#map[data-state=sharp]", position={"x": 400, "y": 260}, timeout=120_000)
        page.fill("#time", "0.345")
        page.locator("#time").blur()
        page.wait_for_timeout(500)
        page.screenshot(path=file)


if __name__ == "__main__":
    take_screenshot(*sys.argv[1:])
