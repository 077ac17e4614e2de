"""screenshot.py PROGRAM CHROMIUM FILE: the explorer, as the manual shows it."""

import sys

from playwright.sync_api import sync_playwright

from launch import explorer

VIEW = "center=2.22,-0.95&span=1.25&size=1312x760&t-max=auto&color-range=fit&start=2.1706,-0.8365"


def take_screenshot(program: str, chromium: str, file: str) -> None:
    with explorer(program) as (address, _), sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium)
        page = browser.new_page(viewport={"width": 1312, "height": 760}, reduced_motion="reduce")
        page.set_default_timeout(300_000)
        page.goto(f"{address}?{VIEW}")
        page.fill("#time", "0.345")
        page.click("#colours-tab")
        page.wait_for_selector("#map[data-state=smooth]")
        page.screenshot(path=file)


if __name__ == "__main__":
    take_screenshot(*sys.argv[1:])
