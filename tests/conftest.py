"""Fixtures that tests of every layer share."""

import os
import shutil

import pytest

from studio.workspace import Workspace
from tests.analysis.simulation import ten_weeks


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item, call):
    """With STUDIO_NO_SKIPS set, as in CI, a browser test that skips fails."""
    report = yield
    if report.skipped and os.environ.get("STUDIO_NO_SKIPS") and item.get_closest_marker("browser"):
        report.outcome, report.longrepr = "failed", f"A browser test was skipped: {report.longrepr}"
    return report


@pytest.fixture
def weeks(tmp_path, tmp_path_factory):
    """A copy of ten generated weeks, to change at will."""
    return Workspace(shutil.copytree(ten_weeks(tmp_path_factory.getbasetemp()), tmp_path / "boards"))
