"""The Versions dialog, and a save that has to wait."""

import threading

import pytest

from studio.games import GAMES
from studio.ui.screen import Navigation
from studio.ui.shell import Studio
from studio.workspace import Workspace
from studio.workspace.filling.fill import fill
from studio.workspace.storage import journal
from tests.ui.pressing import Page, press, sees, wait
from tests.workspace.samples import MONDAY


@pytest.fixture(params=GAMES)
def opened(tmp_path, request):
    """The editor on a generated board that was saved again with one more piece. Gives the two boards too."""
    workspace = Workspace.create(tmp_path, request.param)
    [entry] = fill(workspace, MONDAY, 1, "versions", workers=1, quick=True).entries
    old = entry.board
    workspace.save(entry, new := old.painted(old.holding(".")[0], "#"))
    app = Studio(tmp_path)
    app.frame.guard(app.go, "design", Navigation(entry.name))
    yield app.frame, app.screens["design"].design, old, new
    app.frame.guard(app.close)


def saved(design):
    return [version.board for version in design.workspace.versions(design.document.entry)]


def test_two_versions_are_compared_and_restoring_one_loses_neither(opened):
    frame, design, old, new = opened
    press(frame, "Versions")
    sees(frame, " at {},{}".format(*old.holding(".")[0]))
    sees(frame, design.workspace.game.difficulty.rate(old).steps[-1].text)
    assert "Restore the right version" not in Page(frame).buttons
    press(frame, "Restore the left version")
    assert (design.editor.board, design.document.dirty, saved(design)) == (old, False, [old, new, old])
    sees(frame, "Restored the version of")
    press(frame, "Undo")
    assert design.editor.board == design.document.entry.board == new


def test_unsaved_edits_are_compared_too_and_can_be_saved_before_a_restore(opened):
    frame, design, old, new = opened
    frame.guard(design.apply, edited := new.painted(new.holding(".")[0], "#"), "Edited.")
    press(frame, "Versions")
    sees(frame, "Unsaved edits")
    press(frame, "Restore the left version")
    press(frame, "Save first")
    assert (design.editor.board, design.document.dirty, saved(design)) == (new, False, [new, edited, new, old])


@pytest.mark.parametrize("opened", ["beamzag"], indirect=True)
def test_a_save_waits_for_the_folder_in_the_background(opened):
    frame, design, old, new = opened
    held, release = threading.Event(), threading.Event()

    def hold():
        with journal.locked(design.workspace.folder):
            held.set()
            release.wait(30)

    threading.Thread(target=hold).start()
    held.wait(30)
    frame.guard(design.apply, old, "Edited.")
    press(frame, "Save")
    assert "saved as soon as it has finished" in Page(frame).text and saved(design) == [new, old]
    release.set()
    wait(frame, lambda page: "Saved as" in page.text)
    assert saved(design) == [old, new, old]


@pytest.mark.parametrize("opened", ["beamzag"], indirect=True)
def test_saving_another_puzzle_asks_whether_reworded_hints_still_hold(opened):
    frame, design, old, new = opened
    design.editor.reword([old.answer[0][:2]], "Start here.")
    press(frame, "Save")
    for board, answer, kept in ((old, "They still hold", 1), (new, "Use the studio's words", 0)):
        frame.guard(design.apply, board, "Edited.")
        press(frame, "Save")
        assert design.document.dirty
        press(frame, answer)
        assert (saved(design)[0].grid, len(saved(design)[0].labels.hints)) == (board.grid, kept)
