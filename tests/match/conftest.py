import pytest

from studio.workspace import Workspace
from tests.match.playing import Clock


@pytest.fixture
def workspace(tmp_path):
    return Workspace.create(tmp_path / "boards", "reflection")


@pytest.fixture
def clock():
    return Clock()
