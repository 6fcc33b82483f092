"""`check` reads all that a workspace stores."""

import shutil
from pathlib import Path

import pytest

import studio
from studio.core.board import Labels
from studio.workspace import Workspace

FIXTURES = Path(__file__).parent / "fixtures"


@pytest.fixture
def workspace(tmp_path):
    """A workspace with a file of every kind under `series`."""
    folder = shutil.copytree(FIXTURES / "collection-1/boards", tmp_path / "boards")
    shutil.copytree(FIXTURES / "plays-2/series/plays", folder / "series/plays")
    shutil.copytree(Path(__file__).parents[1] / "boards/series/templates", folder / "series/templates")
    (folder / "series/plan.toml").write_text('[[periods]]\ntitle = "Soft"\nfrom = 2027-04-05\ndifficulty = "easier"\n')
    studio.export(tmp_path / "book.json", folder, collection="book")
    return Workspace(folder)


def faults(workspace):
    return [problem for problem in studio.check(workspace).problems if problem.fault]


def test_a_git_conflict_in_any_stored_file_is_one_fault_that_names_it(workspace):
    assert not faults(workspace)
    paths = [path for path in (workspace.folder / "series").rglob("*.*") if path.suffix != ".png"]
    assert {path.parent.name for path in paths} >= {"series", "collections", "plays", "columns", "templates", "packs"}
    for path in paths:
        text = path.read_text(encoding="utf-8")
        path.write_text(f"<<<<<<< HEAD\n{text}\n=======\n{text}\n>>>>>>> other\n", encoding="utf-8")
        [fault] = faults(workspace)
        assert path.name in fault.text and "conflict" in fault.text
        path.write_text(text, encoding="utf-8")


def test_a_lost_board_of_a_collection_and_a_lost_logo_are_faults(workspace):
    (workspace.folder / "board-253cf0ed.toml").unlink()
    [fault] = faults(workspace)
    assert fault.kind == "missing" and "The collection book" in fault.text and "board-253cf0ed.toml" in fault.text
    next(workspace.folder.glob("series/logo-*")).unlink()
    assert "the logo logo-" in faults(workspace)[0].text


def test_a_damaged_earlier_version_is_a_warning(workspace):
    entry = workspace.entries()[0]
    workspace.save(entry, entry.board.labelled(Labels("Renamed")))
    (path := min(workspace.folder.glob(".versions/*/*.toml"))).write_text("grid =")
    report = studio.check(workspace)
    assert report.ok and [path.name in each.text for each in report.problems if each.kind == "version"] == [True]
    with pytest.warns(UserWarning, match="cannot be restored"):
        assert len(workspace.versions(entry)) == 1
