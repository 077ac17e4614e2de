"""Long work runs on a thread of its own, while the caller's handles Ctrl-C and shows progress.

OpenMP's threads end with that thread, so none outlives a call and a later fork is safe.
"""

import inspect
import sys
import threading
import time
import warnings
from collections.abc import Callable, Iterable
from concurrent.futures import Future
from typing import TypeAlias, TypeVar

from chaosmap import _core

Result = TypeVar("Result")

Progress: TypeAlias = bool | Callable[[float], object]
"""Whether to show progress on standard error, or a function that takes the share that is done."""

BAR_CELLS = 32


class ChaosmapWarning(UserWarning):
    """What the command line would print as a warning."""


def warn(messages: Iterable[str]) -> None:
    """Attributes each warning to the user's line that called this package."""
    for message in messages:
        level, frame = 1, inspect.currentframe()
        while frame is not None and frame.f_globals.get("__package__") == __package__:
            level, frame = level + 1, frame.f_back
        warnings.warn(message, ChaosmapWarning, stacklevel=level)


class Display:
    """After a second: a bar in a terminal or a notebook, and ever rarer lines in a log."""

    def __init__(self, forecast: _core.Forecast) -> None:
        self._stream = sys.stderr
        in_notebook = type(self._stream).__module__.startswith("ipykernel")
        self._redraws = in_notebook or (self._stream is not None and self._stream.isatty())
        self._forecast = forecast
        self._due = 1.0
        self._drawn = 0

    def show(self, share: float, elapsed: float) -> None:
        if elapsed < self._due or self._stream is None:
            return
        text = self._forecast.text()
        if self._redraws:
            line = ("█" * round(share * BAR_CELLS)).ljust(BAR_CELLS, "░") + " " + text
            self._write("\r" + line.ljust(self._drawn))
            self._drawn = max(self._drawn, len(line))
        else:
            self._write(text + "\n")
            self._due = elapsed + min(max(elapsed / 4, 1), 300)

    def erase(self) -> None:
        if self._drawn:
            self._write("\r" + " " * self._drawn + "\r")

    def _write(self, text: str) -> None:
        print(text, end="", file=self._stream, flush=True)


def run(work: Callable[[_core.Watch], Result], progress: Progress) -> Result:
    """Any exception in the waiting thread cancels the work, and is raised once that has stopped."""
    watch = _core.Watch()
    outcome: Future[Result] = Future()
    done = threading.Event()

    def labour() -> None:
        try:
            outcome.set_result(work(watch))
        except BaseException as error:
            outcome.set_exception(error)
        done.set()

    forecast = _core.Forecast()
    display = Display(forecast)
    start = time.monotonic()
    thread = threading.Thread(target=labour, name="chaosmap", daemon=False)
    try:
        thread.start()
        while not done.wait(0.1):
            share, elapsed = watch.share(), time.monotonic() - start
            forecast.update(share, elapsed)
            if share > 0 and (message := forecast.take_warning(watch.cause)):
                display.erase()
                warn([message])
            if callable(progress):
                progress(share)
            elif progress:
                display.show(share, elapsed)
    finally:
        watch.cancel()
        if thread.is_alive():
            thread.join()
        display.erase()
    result = outcome.result()
    if callable(progress):
        progress(1.0)
    return result
