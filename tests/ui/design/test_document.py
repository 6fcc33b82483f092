"""The tie between the editor and a file."""

import datetime as dt

import pytest

from studio.games.beamzag.lessons import WORKED_EXAMPLE
from studio.ui.design.document import Document
from studio.workspace.workspace import Conflict, Workspace

WALLED = WORKED_EXAMPLE.painted((1, 1), "#")
THEIRS = WORKED_EXAMPLE.painted((1, 4), "#")


@pytest.fixture
def workspace(tmp_path):
    workspace = Workspace.create(tmp_path)
    workspace.add(WORKED_EXAMPLE)
    return workspace


@pytest.fixture
def document(workspace):
    return Document.first(workspace)


def test_undoing_back_to_the_saved_board_clears_the_mark(document):
    document.editor.apply(WALLED)
    assert document.dirty
    document.editor.undo()
    assert not document.dirty


def test_unsaved_edits_come_back_and_still_save_to_their_file(workspace, document):
    document.editor.apply(WALLED)
    document.stash()
    again = Document.first(Workspace(workspace.folder))
    assert again.dirty and again.editor.board == WALLED
    again.save()
    assert [entry.board for entry in workspace.entries()] == [WALLED]
    assert not Document.first(workspace).dirty


def test_a_clean_document_follows_its_file(workspace, document):
    workspace.save(document.entry, THEIRS)
    document.follow_disk()
    assert document.editor.board == THEIRS and not document.dirty


def test_saving_over_an_outside_change_is_a_conflict_and_both_can_be_kept(workspace, document):
    document.editor.apply(WALLED)
    workspace.save(document.entry, THEIRS)
    document.follow_disk()
    with pytest.raises(Conflict):
        document.save()
    document.save_copy()
    assert {entry.board for entry in workspace.entries()} == {WALLED, THEIRS}


def test_the_date_on_offer_is_the_next_free_one_that_fits(workspace):
    monday = workspace.game.editing.blank(workspace.settings.week[0])
    workspace.add(monday, "2027-01-04")
    assert Document(workspace, monday).fitting_date(dt.date(2027, 1, 1)) == dt.date(2027, 1, 11)
    assert Document(workspace, WORKED_EXAMPLE).fitting_date(dt.date(2027, 1, 1)) is None


@pytest.mark.parametrize("board", [WALLED, WORKED_EXAMPLE])
def test_locks_come_back_whether_or_not_the_board_was_edited(workspace, document, board):
    document.editor.apply(board)
    document.editor.pick("lock")
    for square in ((1, 2), (2, 0)):
        document.editor.press(square)
    document.stash()
    again = Document.first(Workspace(workspace.folder))
    assert again.editor.locks == ({(1, 2)}, {"laser"}) and again.dirty == (board == WALLED)
    assert bool(Document(workspace, THEIRS).other_stashes()) == again.dirty


def test_a_new_boards_date_and_symmetry_come_back_before_anything_is_painted(workspace):
    document = Document(workspace, workspace.game.editing.blank(workspace.settings.week[0]))
    document.planned, document.editor.pattern = dt.date(2027, 1, 4), document.editor.patterns[0]
    document.stash()
    again = Document.first(Workspace(workspace.folder))
    assert (again.date, again.editor.pattern, again.dirty) == (document.planned, document.editor.pattern, False)


@pytest.mark.parametrize("trashed", [True, False])
def test_the_last_copy_of_a_deleted_board_counts_as_unsaved(workspace, document, trashed):
    workspace.trash(document.entry) if trashed else (workspace.folder / document.entry.name).unlink()
    document.follow_disk()
    document.stash()
    assert document.dirty != trashed
    assert (Document.first(workspace).editor.board == WORKED_EXAMPLE) != trashed
