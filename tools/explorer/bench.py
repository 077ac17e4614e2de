"""How soon the explorer shows a picture in Chromium, and how it bears abandoned requests."""

import re
import socket
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import urlopen

from playwright.sync_api import Browser, sync_playwright

from launch import explorer

REPEATS = 9
VIEWS = {"default": "map=flip", "off centre": "map=flip&center=0.3,0.2"}

# When the frame that follows each state of the map was painted, in seconds since navigation began.
STOPWATCH = """
window.times = {};
new MutationObserver(([{ target }]) => {
  const { state } = target.dataset;
  setTimeout(() => (times[state] ??= performance.now() / 1000));
}).observe(document, { subtree: true, attributeFilter: ["data-state"] });
"""


def time_view(browser: Browser, program: str, query: str) -> tuple[float, float]:
    with (
        explorer(program) as (address, _),
        browser.new_context(viewport={"width": 1920, "height": 1200}) as context,
    ):
        page = context.new_page()
        page.add_init_script(STOPWATCH)
        page.wait_for_timeout(1000)  # For the browser to finish making the tab.
        page.goto(f"{address}?{query}")
        page.wait_for_function("() => times.sharp", polling=200)
        times = page.evaluate("times")
        return times.get("coarse", times["sharp"]), times["sharp"]


def time_render(program: str, query: str) -> float:
    flags = [f"--{setting}" for setting in query.split("&")]
    with tempfile.TemporaryDirectory() as folder:
        start = time.perf_counter()
        subprocess.run([program, "render", "--quiet", *flags], cwd=folder, check=True)
        return time.perf_counter() - start


def spread(seconds: list[float]) -> str:
    return f"{statistics.median(seconds):.2f} s ({min(seconds):.2f} to {max(seconds):.2f})"


def report_views(program: str, chromium: str) -> None:
    print(f"From navigation to the screen, 1024², median and range of {REPEATS}")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium)
        time_view(browser, program, "size=16")  # The browser's own first page is slow.
        for name, query in VIEWS.items():
            runs = [
                (*time_view(browser, program, query), time_render(program, query))
                for _ in range(REPEATS)
            ]
            first, sharp, render = map(list, zip(*runs, strict=True))
            ratio = statistics.median(sharp) / statistics.median(render)
            print(f"  {name}: first {spread(first)}, sharp {spread(sharp)}, {ratio:.1f} x render")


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
    report_views(*sys.argv[1:3])
    report_abandoned(sys.argv[1])
