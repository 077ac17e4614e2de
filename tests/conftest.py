import os

import pytest


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """In .ci/run, fails a test that skips for what it needs: ctest would say that it passed."""
    report = yield
    if report.skipped and os.environ.get("CHAOSMAP_NO_SKIPS") and " need" in report.longrepr[2]:
        report.outcome = "failed"
        report.longrepr = f"CHAOSMAP_NO_SKIPS is set. {report.longrepr[2]}"
    return report
