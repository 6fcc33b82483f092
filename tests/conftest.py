"""Fixtures that tests of every layer share."""

import os

import pytest


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item, call):
    """With STUDIO_NO_SKIPS set, as in CI, a browser test that skips fails."""
    report = yield
    if report.skipped and os.environ.get("STUDIO_NO_SKIPS") and item.get_closest_marker("browser"):
        report.outcome, report.longrepr = "failed", f"A browser test was skipped: {report.longrepr}"
    return report
