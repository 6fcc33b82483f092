"""Workspaces for the analysis tests."""

import shutil

import pytest

from studio.workspace import Workspace
from tests.analysis.simulation import ten_weeks


@pytest.fixture
def weeks(tmp_path, tmp_path_factory):
    """A copy of ten generated weeks, to change at will."""
    return Workspace(shutil.copytree(ten_weeks(tmp_path_factory.getbasetemp()), tmp_path / "boards"))
