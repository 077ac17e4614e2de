"""What the page's tests share. CHROMIUM names the browser, and a console error fails any test."""

import base64
import io
import json
import os
import subprocess
import time
from urllib.parse import parse_qsl, urlsplit
from urllib.request import urlopen

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect, sync_playwright

# The map has a pendulum for each pixel of the window, so both the window and the time are small.
SMALL = "map=flip&t-max=3&center=2,-1&span=2&size=400x400"
QUICK = "map=flip&t-max=0.5&center=2.5,-1&span=2&size=400x400"
# Only a test that fails waits this long, so it can be ample for the most loaded machine.
MOST_MILLISECONDS = 180_000
expect.set_options(timeout=MOST_MILLISECONDS)


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=os.environ["CHROMIUM"], args=["--disable-gpu"]
        )


@pytest.fixture
def flags():
    return ""


@pytest.fixture
def device():
    return {"viewport": {"width": 400, "height": 400}}


@pytest.fixture
def has_cards():
    """Whether the cards of places and systems get their pictures, which take seconds in all."""
    return False


@pytest.fixture
def page(browser, explore, flags, device, has_cards):
    address = explore(f"--port 0 --no-open {flags}").address
    context = browser.new_context(
        base_url=address,
        has_touch=True,
        reduced_motion="reduce",
        permissions=["clipboard-read", "clipboard-write"],
        **device,
    )
    context.set_default_timeout(MOST_MILLISECONDS)
    page = context.new_page()
    if not has_cards:
        page.add_init_script("IntersectionObserver.prototype.observe = () => {}")
    page.errors, page.requests = [], []
    page.on("console", lambda line: line.type == "error" and page.errors.append(line.text))
    page.on("pageerror", lambda error: page.errors.append(str(error)))
    page.on("request", lambda request: page.requests.append(request.url))
    yield page
    context.close()
    assert page.errors == []
    assert all(url.startswith((address, "blob:")) for url in page.requests)


def settings(page):
    return dict(parse_qsl(urlsplit(page.url).query))


def wait_until(page, condition):
    """Waits for what only Python can see. Playwright handles routes and events meanwhile."""
    deadline = time.monotonic() + MOST_MILLISECONDS / 1000
    while not condition():
        assert time.monotonic() < deadline, "it never came true"
        page.wait_for_timeout(50)


def wait_for_picture(page, *states):
    """Waits until the map is at rest in one of these states, by default with any picture."""
    shown = ",".join(f"[data-state={state}]" for state in states or ("coarse", "sharp", "smooth"))
    page.wait_for_selector(f"body.ready:not(.waiting) #map:is({shown})")


def settle(page, **expected):
    """Waits for a picture whose address holds these settings, each to a few digits."""

    def holds(_url):
        found = settings(page)
        return all(
            name in found
            and (
                found[name] == value
                if isinstance(value, str)
                else [float(number) for number in found[name].split(",")]
                == pytest.approx(np.atleast_1d(value), rel=0.01, abs=0)
            )
            for name, value in expected.items()
        )

    page.wait_for_url(holds)
    wait_for_picture(page)


def visit(page, query=SMALL):
    page.goto(f"/?{query}")
    wait_for_picture(page)


def at(page, x, y):
    return x * page.viewport_size["width"], y * page.viewport_size["height"]


def reveal(page, selector):
    """Opens the panel that holds an element, and any fold within that."""
    element = page.locator(selector)
    tab = page.locator(
        "#" + element.evaluate("(e) => e.closest('.panel').id").replace("panel", "tab")
    )
    if tab.get_attribute("aria-expanded") == "false":
        tab.click()
    element.evaluate("(e) => Object.assign(e.closest('details') || {}, { open: true }).open")
    return element


def control(page, name):
    return reveal(page, f'[id="setting-{name}"]')


def enter(page, name, text):
    field = control(page, name)
    field.fill(text)
    field.press("Enter")


def drawing(page, canvas="#map"):
    data = page.locator(canvas).evaluate("(canvas) => canvas.toDataURL()").split(",")[1]
    return Image.open(io.BytesIO(base64.b64decode(data))).convert("RGB")


def finished_drawing(page):
    wait_for_picture(page, "smooth")
    return drawing(page)


def detail(picture):
    """The share of a picture that is not of its commonest colour, to within 16 levels."""
    coarse = np.asarray(picture).reshape(-1, 3) // 16
    counts = np.bincount(coarse @ np.array([256, 16, 1]))
    return 1 - counts.max() / counts.sum()


def forgive_refusals(page):
    """Chromium logs each status 400 as an error."""
    page.errors[:] = [error for error in page.errors if "status of 400" not in error]


def figures(page):
    return json.load(urlopen(page.url.split("?")[0] + "api/figures"))


def copied(page, button):
    page.evaluate("navigator.clipboard.writeText('')")
    reveal(page, button).click()
    wait_until(page, lambda: page.evaluate("navigator.clipboard.readText()"))
    return page.evaluate("navigator.clipboard.readText()")


def run_copied(page, button, flags, folder):
    """Runs the command that a button copies, as a shell would, with these further flags."""
    command = copied(page, button)
    script = f'chaosmap() {{ "$CHAOSMAP" "$@"; }}; {command} -q {flags}'
    subprocess.run(["bash", "-c", script], cwd=folder, check=True)


def render(flags, path):
    subprocess.run([os.environ["CHAOSMAP"], "render", "-q", *flags.split(), "-o", path], check=True)
    return path
