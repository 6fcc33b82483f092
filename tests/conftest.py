"""Fixtures that tests of every layer share."""

import datetime as dt
import os
import shutil

import pytest

from studio.files import outputs
from studio.workspace import Workspace, clock
from tests.analysis.simulation import ten_weeks


@pytest.hookimpl(tryfirst=True)
def pytest_cmdline_main(config):
    """Run on every core unless paths are named. In `addopts` this would also part a notebook's cells under nbval."""
    whole_suite = config.args_source is pytest.Config.ArgsSource.TESTPATHS
    if whole_suite and config.option.numprocesses is None and not hasattr(config, "workerinput"):
        config.option.numprocesses, config.option.dist = "auto", "worksteal"


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item, call):
    """With STUDIO_NO_SKIPS set, as in CI, a browser test that skips fails."""
    report = yield
    if report.skipped and os.environ.get("STUDIO_NO_SKIPS") and item.get_closest_marker("browser"):
        report.outcome, report.longrepr = "failed", f"A browser test was skipped: {report.longrepr}"
    return report


@pytest.fixture(autouse=True)
def set_today(monkeypatch):
    """Workspaces take today for 31 December 2026, before the tests' boards. `set_today(date)` moves it."""

    def move(date):
        monkeypatch.setattr(clock, "today", lambda: date)

    move(dt.date(2026, 12, 31))
    return move


@pytest.fixture(autouse=True)
def own_output_checksums(monkeypatch, tmp_path_factory):
    monkeypatch.setattr(outputs, "checksums_folder", lambda: tmp_path_factory.getbasetemp() / "checksums")


@pytest.fixture(autouse=True, scope="session")
def own_signing_names(tmp_path_factory):
    """Through the environment, so that the kernels and commands that tests start use the same folder."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_CONFIG_HOME", str(tmp_path_factory.mktemp("config")))
        yield


@pytest.fixture
def weeks(tmp_path, tmp_path_factory):
    """A copy of ten generated weeks, to change at will."""
    return Workspace(shutil.copytree(ten_weeks(tmp_path_factory.getbasetemp()), tmp_path / "boards"))
