"""Undo takes back the change that it names and nothing else, and is not used up if it fails."""

from dataclasses import replace

import pytest

from studio.core.errors import Refused
from studio.core.recipe import Band
from studio.workspace.collections import files
from studio.workspace.collections.collection import Collection, Section
from studio.workspace.collections.editing import OpenCollection
from studio.workspace.planning.planner import Planner
from studio.workspace.review.approval import approve_all
from studio.workspace.review.queue import ReviewQueue
from studio.workspace.series.branding import Branding
from studio.workspace.series.weights import adopt_weights, undo_weights
from tests.workspace.samples import contents, day, monday, two_mondays


@pytest.fixture
def workspace(tmp_path):
    return two_mondays(tmp_path)[0]


def with_row(workspace, weekday, **changes):
    return [replace(row, **changes) if at == weekday else row for at, row in enumerate(workspace.settings.week)]


def bands(workspace):
    return [row.band for row in workspace.settings.week]


def adopt(workspace, fitted):
    adopt_weights(workspace, dict.fromkeys(workspace.game.difficulty.model.weights, 1.0), bands=[fitted] * 7)


def test_a_named_change_is_undone_though_others_came_after_it(workspace):
    planner, (first, second) = Planner(workspace), workspace.entries()
    moved = planner.place(first.name, day(14))
    planner.place(second.name, day(21))
    planner.history.undo(moved)
    assert [entry.date for entry in workspace.entries()] == [day(0), day(21)]
    with pytest.raises(Refused, match="undone already"):
        planner.history.undo(moved)


def test_a_refused_undo_works_once_the_obstacle_is_gone_or_can_be_passed_over(workspace):
    planner, (first, second) = Planner(workspace), workspace.entries()
    starred, moved = planner.star(True, second.name), planner.place(first.name, day(14))
    workspace.schedule(second, day(0))
    with pytest.raises(Refused, match="move that one first"):
        planner.history.undo()
    workspace.schedule(second, day(7))
    assert planner.history.undo().text == moved.text and workspace.entry(first).date == day(0)
    planner.history.forget(planner.place(first.name, day(14)))
    assert planner.history.last == starred


def test_undoing_a_saved_table_keeps_a_teammates_later_edits(workspace):
    planner, week = Planner(workspace), workspace.settings.week
    planner.configure(with_row(workspace, 0, size=(9, 9)), str(day(0)), 1)
    workspace.configure(week=with_row(workspace, 0, band=Band(1, 2)), first_number=40)
    planner.history.undo()
    assert workspace.settings.week == (replace(week[0], band=Band(1, 2)), *week[1:])
    assert workspace.settings.first_number == 40
    planner.configure(with_row(workspace, 1, size=(9, 9)), str(day(0)), 40)
    workspace.configure(week=with_row(workspace, 1, size=(10, 9)))
    with pytest.raises(Refused, match="changed again"):
        planner.history.undo()
    assert workspace.settings.week[1].size == (10, 9)


def test_a_raised_band_is_undone_only_after_the_fit_that_followed_it(workspace):
    planner, before = Planner(workspace), bands(workspace)
    planner.set_band(3, Band(50, 60))
    adopt(workspace, Band(10, 20))
    with pytest.raises(Refused, match="Undo the fit first"):
        planner.history.undo()
    assert bands(workspace) == [Band(10, 20)] * 7
    undo_weights(workspace)
    planner.history.undo()
    assert bands(workspace) == before


def test_undoing_a_fit_keeps_a_band_edited_since_and_leaves_a_later_fit_alone(workspace):
    workspace.configure(week=[replace(row, band=Band(100, 200)) for row in workspace.settings.week])
    adopt(workspace, Band(10, 20))
    first = workspace.settings.fits[-1]
    adopt(workspace, Band(1, 2))
    with pytest.raises(Refused, match="another fit"):
        undo_weights(workspace, first)
    assert not undo_weights(workspace)
    Planner(workspace).set_band(0, Band(15, 25))
    assert "Monday (150 to 250)" in undo_weights(workspace, first)
    assert bands(workspace) == [Band(150, 250)] + [Band(100, 200)] * 6


def test_undone_decisions_stars_and_requests_leave_no_trace(workspace):
    queue, before = ReviewQueue(workspace), contents(workspace.folder)
    first, second = workspace.entries()
    queue.approved([first], approve_all(workspace, [first]))
    Planner(workspace, queue.history).star(True, second.name)
    queue.sent_back(second, workspace.send_back(second, "Too plain"))
    queue.reject(workspace.entry(second), "Dull")
    for _ in range(3):
        queue.history.undo()
    assert workspace.entry(first).approved and queue.history.last_message == "Undone: Starred Mon 11 Jan 2027."
    queue.history.undo()
    assert contents(workspace.folder) == before


def test_an_approval_that_someone_has_given_again_is_not_undone(workspace):
    queue, first = ReviewQueue(workspace), workspace.entries()[0]
    queue.approved([first], approve_all(workspace, [first]))
    workspace.approve(first)
    with pytest.raises(Refused, match="has approved"):
        queue.history.undo()


def test_a_deleted_section_comes_back_without_taking_a_later_edit_back(workspace):
    sections = Section("One", ("a.toml",)), Section("Two", ("b.toml",))
    opened = OpenCollection(workspace.folder, files.create(workspace.folder, Collection(Branding("B"), sections)).name)
    deleted = opened.delete_section(0)
    opened.change(opened.collection.appended(["c.toml"], 0))
    assert opened.to_undo.text == "Added 1 board."
    deleted.undo()
    assert opened.collection.sections == (sections[0], Section("Two", ("b.toml", "c.toml")))


def test_a_board_in_a_collection_is_trashed_with_a_word_and_is_not_deleted_by_an_undo(workspace):
    planner, first = Planner(workspace), workspace.entries()[0]
    planner.keep([monday(4)])
    names = tuple(entry.name for entry in workspace.entries())
    files.create(workspace.folder, Collection(Branding("Book"), (Section("", names),)))
    with pytest.raises(Refused, match="“Book”"):
        planner.history.undo()
    assert tuple(entry.name for entry in workspace.entries()) == names
    assert "It is in the collection “Book”" in planner.trash(first.name).warning
