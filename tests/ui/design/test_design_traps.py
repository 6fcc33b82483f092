"""Ways in which the editor could mislead a designer, or lose their work."""

import datetime as dt
import shutil
from dataclasses import replace

import pytest

from studio.core.errors import InputError
from studio.core.watch import Watch
from studio.packs.exporting import export
from studio.packs.pack import Options
from studio.ui.kit.board_view import Touch
from studio.ui.screen import Navigation
from studio.ui.shell import Studio
from studio.workspace import Status, Workspace
from studio.workspace.filling.fill import fill
from studio.workspace.review import designer
from studio.workspace.storage import unsaved
from tests.ui.pressing import Page, press, sees, submit, wait

MONDAY = dt.date(2031, 3, 3)


@pytest.fixture
def app(tmp_path):
    """The editor, on the first of two generated drafts."""
    monday, _ = fill(Workspace.create(tmp_path / "boards"), MONDAY, 2, "traps", quick=True).entries
    Workspace.create(tmp_path / "other")
    app = Studio(tmp_path / "boards")
    app.frame.guard(app.go, "design", Navigation(monday.name))
    sees(app.frame, "Exactly one answer")
    yield app
    app.frame.guard(app.close)


def design(app):
    return app.screens["design"].design


def paint_a_wall(app):
    design(app).editor.pick("wall")
    square = next(iter(design(app).board.holding(".")))
    for phase in ("press", "release"):
        app.frame.guard(app.screens["design"].view.touch, Touch(phase, square, False))


def test_a_notice_stops_offering_undo_at_the_next_edit(app):
    press(app.frame, "Grid")
    press(app.frame, "Clear")
    offer = Page(app.frame).buttons["Undo"]
    assert "The grid is cleared" in Page(app.frame).text
    paint_a_wall(app)
    painted = design(app).board
    app.frame.guard(offer)
    assert design(app).board == painted and "The grid is cleared" not in Page(app.frame).text


def test_an_error_does_not_follow_to_another_screen(app):
    app.frame.guard(app.screens["design"]._details.paste, "nonsense")
    assert "The pasted text" in Page(app.frame).text
    press(app.frame, "Calendar")
    assert "The pasted text" not in Page(app.frame).text


def test_approving_takes_the_date_that_is_typed(app):
    press(app.frame, "Approve")
    sees(app.frame, "It fits a Monday")
    submit(app.frame, date="2031-03-10")
    submit(app.frame, name="Editor")
    sees(app.frame, "is approved, on Mon 10 Mar 2031")


def test_approving_for_a_taken_date_asks_first(app):
    press(app.frame, "Approve")
    sees(app.frame, "It fits a Monday")
    submit(app.frame, date="2031-03-04")
    assert "That date is taken" in Page(app.frame).text and not app.frame.busy
    assert (design(app).document.entry.status, design(app).document.date) == (Status.DRAFT, MONDAY)


def test_edits_to_a_published_board_become_a_new_draft(app, tmp_path):
    workspace, name = app.context.workspace, design(app).document.entry.name
    workspace.approve(name)
    export(workspace, tmp_path / "pack.json", MONDAY, 1, Options(release=True), Watch())
    app.frame.guard(design(app).reread)
    paint_a_wall(app)
    press(app.frame, "Save")
    press(app.frame, "Save as a new draft")
    assert workspace.entry(name).status is Status.PUBLISHED
    assert [entry.board for entry in workspace.entries() if not entry.date] == [design(app).editor.board]


def test_the_toolbar_says_how_a_board_has_strayed_from_its_weekday(app):
    press(app.frame, "Tray: one more")
    sees(app.frame, "Not a Monday yet: 3 mirrors, not 2")


def test_a_vanished_folder_is_announced_and_edits_are_not_dropped_unasked(app, tmp_path):
    paint_a_wall(app)
    wait(app.frame, lambda _: unsaved.recover(app.context.workspace))
    painted = design(app).board
    shutil.rmtree(tmp_path / "boards")
    sees(app.frame, "The folder cannot be read")
    app.frame.guard(app.switch, str(tmp_path / "other"))
    assert design(app).board == painted
    press(app.frame, "Leave without them")
    assert app.context.workspace.folder.name == "other" and "cannot be read" not in Page(app.frame).text


def test_unsaved_edits_come_back_from_a_folder_that_cannot_be_written(app, tmp_path, monkeypatch):
    def refuse(*_):
        raise InputError("It is read-only.")

    paint_a_wall(app)
    painted = design(app).board
    app.frame.guard(app.switch, str(tmp_path / "other"))
    monkeypatch.setattr(unsaved, "stash", refuse)
    app.frame.guard(app.switch, str(tmp_path / "boards"))
    assert design(app).board == painted and len(unsaved.recover(app.context.workspace)) == 1


def test_another_board_is_opened_from_the_library(app):
    press(app.frame, "Open")
    app.frame.guard(wait(app.frame, lambda page: [do for label, do in page.buttons.items() if "4 Mar" in label])[0])
    assert (design(app).document.title, design(app).date) == ("No. 2", MONDAY + dt.timedelta(1))


@pytest.mark.parametrize(("text", "warning"), [(None, "Its file was deleted"), ("grid = ", "Its file cannot be read")])
def test_a_board_whose_file_is_lost_is_not_shown_as_approved(app, text, warning):
    workspace, name = app.context.workspace, design(app).document.entry.name
    workspace.approve(name)
    press(app.frame, "Approve")
    sees(app.frame, "Export it")
    path = workspace.folder / name
    saved = path.read_bytes()
    path.write_text(text) if text else path.unlink()
    sees(app.frame, warning)
    assert not [word for word in ("Approved", "Export it") if word in Page(app.frame).text]
    path.write_bytes(saved)
    sees(app.frame, "Approved")
    assert warning not in Page(app.frame).text


def test_reloading_theirs_shows_what_differs_and_keeps_what_was_typed(app):
    workspace, entry = app.context.workspace, design(app).document.entry
    app.frame.guard(app.screens["design"]._details.label, "title", "Mine")
    theirs = replace(entry.board, tray=7, labels=entry.board.labels._replace(author="Them"))
    workspace.save(entry, theirs)
    press(app.frame, "Save")
    assert "TitleMine–" in Page(app.frame).text and "Tray27" in Page(app.frame).text
    press(app.frame, "Reload theirs")
    assert design(app).editor.board == theirs.labelled(theirs.labels._replace(title="Mine"))
    assert design(app).document.dirty


def test_a_new_kernel_returns_to_the_board_and_its_tab(app):
    tuesday = app.context.workspace.entries()[1].name
    app.frame.guard(app.screens["design"].resume, Navigation(tuesday, page="grid"))
    assert app.screens["design"].bookmark() == Navigation(tuesday, page="grid")


def test_a_star_and_a_comment_on_a_cell_show_in_the_editor(app):
    workspace, name = app.context.workspace, design(app).document.entry.name
    designer.choose_name(workspace.folder, "Editor")
    workspace.send_back(name, "Move this.", (2, 3))
    press(app.frame, "Star")
    assert workspace.activity(name).starred and "Needs changes" in Page(app.frame).text
    press(app.frame, "Comments 1")
    press(app.frame, "Row 2, column 3")
    assert app.screens["design"].view._pane.picture()[1].lit == ((2, 3),)


def test_undoing_the_trash_reopens_the_board_on_its_date(app):
    entry = design(app).document.entry
    press(app.frame, "Move to the trash")
    assert not design(app).document.entry
    press(app.frame, "Undo")
    assert (design(app).document.entry.name, design(app).date) == (entry.name, MONDAY)


def test_the_checks_judge_the_board_on_screen_and_not_its_file(app):
    press(app.frame, "Approve")
    app.frame.guard(design(app).apply, design(app).board.painted(design(app).board.answer[0][:2], "."), "Lifted.")
    sees(app.frame, "The intended mirrors are not the answer")
    press(app.frame, "Undo")
    press(app.frame, "New")
    sees(app.frame, "The verdict is multiple")


def test_clearing_an_empty_grid_offers_no_undo_of_the_edit_before(app):
    for label in ("Grid", "Clear"):
        press(app.frame, label)
    press(app.frame, "Clear")
    assert "That changed nothing" in Page(app.frame).text and "is cleared" not in Page(app.frame).text


def test_a_date_before_number_1_is_asked_about_on_the_spot(app):
    workspace, early = app.context.workspace, MONDAY - dt.timedelta(7)
    app.frame.guard(app.context.planner.place, design(app).document.entry.name, early)
    sees(app.frame, "renumbers the series")
    assert workspace.number(MONDAY) == 1 and early not in workspace.state().calendar
    press(app.frame, "Go ahead")
    assert workspace.number(MONDAY) == 8 and early in workspace.state().calendar
