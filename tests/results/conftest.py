import pytest

from studio.files.filing import Filing
from studio.workspace import Workspace
from tests.analysis.simulation import day
from tests.workspace.samples import EXAMPLE


@pytest.fixture
def series(tmp_path):
    """A workspace with a board on each of its first two days."""
    workspace = Workspace.create(tmp_path / "boards")
    with workspace.changing() as changes:
        for number, board in enumerate((EXAMPLE, EXAMPLE.painted((1, 1), "#"))):
            changes.add(board, Filing(date=day(number)))
    return workspace
