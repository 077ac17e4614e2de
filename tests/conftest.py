import os

import pytest


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """With CHAOSMAP_NO_SKIPS set, as in .ci/run, fails a test that skips because it "needs" a tool.

    ctest sees a whole pytest run as one test, and would report it as passed.
    """
    report = yield
    if report.skipped and os.environ.get("CHAOSMAP_NO_SKIPS") and " need" in report.longrepr[2]:
        report.outcome = "failed"
        report.longrepr = f"CHAOSMAP_NO_SKIPS is set. {report.longrepr[2]}"
    return report
