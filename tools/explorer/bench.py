"""How soon the explorer shows a picture in Chromium, and how it bears abandoned requests."""

import contextlib
import re
import socket
import statistics
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import urlopen

from playwright.sync_api import Browser, Page, ViewportSize, sync_playwright

from launch import explorer

REPEATS = 9
SCREEN: ViewportSize = {"width": 1920, "height": 1080}
# The first has no settings, as when the explorer opens the browser.
VIEWS = {"default": "", "off centre": "map=flip&center=0.3,0.2"}

# When the frame that follows each state of the map was painted, in seconds since navigation began.
STOPWATCH = """
window.times = {};
new MutationObserver(([{ target }]) => {
  const { state } = target.dataset;
  setTimeout(() => (times[state] ??= performance.now() / 1000));
}).observe(document, { subtree: true, attributeFilter: ["data-state"] });
"""

# Types into the formulas, and gives the seconds until the new system's first picture was painted.
EDIT = """async (area) => {
  const begun = performance.now();
  const address = location.search;
  area.value = area.value.replace(/lagrangian = "+/, "$&0.1*cos(2*theta) + ");
  area.dispatchEvent(new Event("input"));
  const isShown = () => location.search !== address && /coarse|sharp/.test(map.dataset.state);
  await new Promise((done) =>
    new MutationObserver(() => isShown() && setTimeout(done)).observe(map, { attributes: true }));
  return (performance.now() - begun) / 1000;
}"""


@contextlib.contextmanager
def opened(browser: Browser, program: str, query: str) -> Iterator[Page]:
    with explorer(program) as (address, _), browser.new_context(viewport=SCREEN) as context:
        page = context.new_page()
        page.set_default_timeout(300_000)
        page.add_init_script(STOPWATCH)
        page.wait_for_timeout(1000)  # For the browser to finish making the tab.
        page.goto(f"{address}?{query}")
        yield page


def time_until(page: Page, *states: str) -> float:
    """The seconds from the start of navigation until the map first had one of these states."""
    earliest = "(states) => states.map((state) => times[state]).find(Boolean)"
    return float(page.wait_for_function(earliest, arg=states, polling=200).json_value())


def time_first_picture(browser: Browser, program: str, query: str) -> float:
    with opened(browser, program, query) as page:
        return time_until(page, "coarse", "sharp")


def time_view(browser: Browser, program: str, query: str) -> tuple[float, float]:
    with opened(browser, program, query) as page:
        return time_until(page, "coarse", "sharp"), time_until(page, "sharp")


def time_edit(browser: Browser, program: str) -> float:
    """From a keystroke, so with the pause for which the editor waits, and with compiling."""
    with opened(browser, program, "") as page:
        time_until(page, "sharp")
        page.wait_for_selector("body.ready")
        return float(page.locator("#formulas").evaluate(EDIT))


def spread(seconds: list[float]) -> str:
    return f"{statistics.median(seconds):.2f} s ({min(seconds):.2f} to {max(seconds):.2f})"


def report_views(program: str, chromium: str, earlier: str | None = None) -> None:
    """`earlier` is another build, whose first pictures are timed in turn with this one's."""
    size = f"{SCREEN['width']}x{SCREEN['height']}"
    print(f"From navigation to the screen, {size}, median and range of {REPEATS}")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium)
        time_first_picture(browser, program, "t-max=0.1")  # The browser's own first page is slow.
        for name, query in VIEWS.items():
            runs, others = [], []
            for _ in range(REPEATS):
                runs.append(time_view(browser, program, query))
                if earlier:
                    others.append(time_first_picture(browser, earlier, query))
            first, sharp = map(list, zip(*runs, strict=True))
            other = f"; the earlier program's first {spread(others)}" if earlier else ""
            print(f"  {name}: first {spread(first)}, sharp {spread(sharp)}{other}")
        edits = [time_edit(browser, program) for _ in range(REPEATS)]
        print(f"From a keystroke in a formula to its first picture: {spread(edits)}")


def abandon(address: str, count: int, first: int) -> None:
    """Each is for a tile of another view, and is dropped as soon as it has been accepted."""
    for i in range(first, first + count):
        path = f"/api/tile?map=lyapunov&t-max=300&precision=f32&m1={1 + i / 1e4}"
        with socket.create_connection(("127.0.0.1", urlsplit(address).port or 0)) as connection:
            connection.sendall(f"GET {path} HTTP/1.1\r\nHost: 127.0.0.1\r\n\r\n".encode())
            connection.recv(1)


def report_abandoned(program: str) -> None:
    print("After abandoned requests: memory, and the time for a fresh 64² view's tile")
    with explorer(program) as (address, pid):
        for done in range(0, 4000, 1000):
            abandon(address, 1000 if done else 0, done)
            start = time.perf_counter()
            urlopen(f"{address}api/tile?size=64&m2={1 + done / 1e6}").read()
            seconds = time.perf_counter() - start
            kib = int(re.findall(r"VmRSS:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())[0])
            print(f"  {done:4}: {kib / 1024:.1f} MiB, {1000 * seconds:.0f} ms")


if __name__ == "__main__":
    report_views(*sys.argv[1:4])
    report_abandoned(sys.argv[1])
