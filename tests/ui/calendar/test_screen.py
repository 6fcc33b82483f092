"""The calendar's widgets, with no browser."""

import datetime as dt
import gc
import re
import shutil
import threading
import tracemalloc
from dataclasses import replace
from functools import partial

import pytest
from ipywidgets.widgets.widget import _instances

import studio
from studio.core.board import Labels
from studio.core.watch import Watch
from studio.games import GAMES
from studio.ui.kit.panel import Upload
from studio.ui.shell import Studio
from studio.workspace import Workspace
from studio.workspace.filling.fill import fill
from studio.workspace.filling.samples import sample
from studio.workspace.review import designer
from tests.ui.pressing import Page, press, sees, submit, wait, widgets
from tests.workspace.samples import plan, release

MONDAY = dt.date(2131, 1, 1)


@pytest.fixture
def opened(tmp_path):
    """`opened(days)` gives the frame and workspace of a calendar with that many generated drafts."""
    apps = []

    def start(days, game="beamzag"):
        workspace = Workspace.create(tmp_path / "boards", game)
        designer.choose_name(workspace.folder, "Editor")
        if days:
            fill(workspace, MONDAY, days, seed=1, workers=1, quick=True)
        apps.append(app := Studio(workspace.folder))
        app.frame.guard(app.go, "calendar")
        sees(app.frame, "approved days left")
        return app.frame, workspace

    yield start
    for app in apps:
        app.frame.guard(app.close)


def test_200_month_changes_leave_widgets_and_memory_flat(opened):
    frame, _ = opened(9)
    turns = [Page(frame).buttons[label] for label in ("Next month", "Next month", "Previous month", "Previous month")]

    def change(count):
        for action in turns * (count // 4):
            frame.guard(action)
        gc.collect()
        return len(_instances), tracemalloc.get_traced_memory()[0]

    before, _ = change(160)  # tracing is slow, so only the last are traced
    tracemalloc.start()
    try:
        (count, memory), after = change(8), change(32)
    finally:
        tracemalloc.stop()
    assert after[0] == count == before
    assert after[1] - memory < 32 * 2000, "a month's markup is over 20,000 bytes"
    assert "January 2131" in Page(frame).text


@pytest.mark.parametrize("game", GAMES)
def test_every_page_of_an_empty_workspace_says_what_to_do_and_the_gaps_can_be_filled(opened, game):
    frame, workspace = opened(0, game)
    for page, words in (("Review", "No draft is waiting"), ("Health", "Nothing is wrong"), ("Trash", "trash is empty")):
        press(frame, page)
        sees(frame, words)
    press(frame, "Month")
    press(frame, "Fill the gaps")
    submit(frame, first=str(MONDAY), last=str(MONDAY + dt.timedelta(1)))
    sees(frame, "Generated 2 drafts")
    sees(frame, "awaits review")
    press(frame, "Review")
    sees(frame, "It fits a Monday")
    press(frame, "Approve all")
    press(frame, "Approve those")
    sees(frame, "2 approved days left")
    sees(frame, "has no approved board")
    assert [entry.status for entry in workspace.entries()] == ["approved"] * 2


def test_a_key_pressed_twice_decides_only_the_draft_that_was_seen(opened):
    frame, workspace = opened(3)
    press(frame, "Review")
    approve = wait(frame, lambda page: page.buttons.get("Approve"))
    for _ in range(2):
        frame.guard(approve)
        frame.guard(approve)
        sees(frame, "Approved Mon 1 Jan 2131")
    assert [entry.status for entry in workspace.entries()] == ["approved", "draft", "draft"]


def test_a_published_day_is_locked_until_it_is_withdrawn_and_the_trash_gives_it_back(opened):
    frame, workspace = opened(2)
    release(workspace, [(workspace.approve(workspace.entries()[0].name), 1.0)])
    wait(frame, lambda page: any("Published" in label for label in page.buttons))
    press(frame, "More for Mon 1 Jan")
    assert not [label for label in Page(frame).buttons if label.startswith(("Move", "Reroll"))]
    for label in ("Withdraw…", "Withdraw 1 day", "More for Mon 1 Jan", "Move to the trash", "Trash"):
        press(frame, label)
    assert len(workspace.entries()) == 1
    press(frame, "Restore")
    assert (workspace.entries()[0].date, workspace.entries()[0].status) == (MONDAY, "approved")


def test_broken_files_and_markup_in_titles_hide_nothing(opened):
    frame, workspace = opened(1)
    workspace.add(workspace.entries()[0].board.labelled(Labels("<b>&amp;")))
    (workspace.folder / "bad.toml").write_text(f"date = {MONDAY}\ngrid = [")
    sees(frame, "Clash")
    assert "<b>&amp;" in Page(frame).text
    press(frame, "Health")
    sees(frame, "bad.toml cannot be read")


def test_the_library_approves_what_is_selected_and_one_undo_takes_it_back(opened):
    frame, workspace = opened(3)
    for label in ("Library", "Like Tue 2 Jan"):
        press(frame, label)
    sees(frame, "100% alike")
    workspace.send_back(workspace.entries()[2], "Do not ship")
    for label in ("Select all", "Approve"):
        press(frame, label)
    sees(frame, "Approved 2 drafts.\nLeft out Wed 3 Jan 2131. Editor sent it back")
    assert {workspace.activity(entry.name).decision.by for entry in workspace.entries()[:2]} == {"Editor"}
    press(frame, "Undo")
    assert {entry.status for entry in workspace.entries()} == {"draft"}


def test_a_band_set_from_the_sample_is_unsaved_until_it_is_saved(opened, monkeypatch):
    monkeypatch.setattr("studio.ui.calendar.week_samples.sample", partial(sample, count=2))
    frame, workspace = opened(0)
    week = workspace.settings.week
    for label in ("Weekday table", "Monday: set the band", "Month"):
        press(frame, label)
    assert "unsaved" in Page(frame).text and workspace.settings.week == week
    press(frame, "Weekday table")
    submit(frame)
    assert workspace.settings.week[0].band == sample(workspace.game, week[0], None, Watch(), 2).band != week[0].band
    assert "unsaved" not in Page(frame).text


def test_sending_a_draft_back_moves_on_and_undo_hands_it_back(opened):
    frame, workspace = opened(2)
    first = workspace.entries()[0].name
    for label in ("Review", "Comments", "Needs changes"):
        press(frame, label)
    sees(frame, "Write what should change first")
    [(panel, token)] = [
        (each, found[1])
        for each in widgets(frame.widget)
        if (found := re.search(r'<textarea[^>]* data-input="(\d+)"', getattr(each, "markup", "")))
    ]
    frame.guard(panel.perform, token, "Too plain")
    press(frame, "Needs changes")
    sees(frame, "Sent Mon 1 Jan 2131 back")
    assert workspace.activity(first).needs_changes.text == "Too plain" and "Tue 2 Jan 2131" in Page(frame).text
    press(frame, "Undo")
    assert not workspace.activity(first).needs_changes


def test_a_gallery_for_several_days_stays_open_and_names_the_day_that_is_too_small(opened):
    frame, workspace = opened(0)
    press(frame, "Fill the gaps")
    frame.guard(Page(frame).forms[0], {"first": str(MONDAY), "last": "2131-01-03", "motif": "self_crossing"})
    sees(frame, "No board for a Monday")
    for label in ("For Tue", "For Wed"):
        press(frame, label)
    assert [entry.date.day for entry in workspace.entries()] == [2, 3] and Page(frame).text.count("Chosen") == 2


def test_health_rebuilds_a_lost_record_from_a_pack_and_publishes_no_other_day(opened, tmp_path):
    frame, workspace = opened(2)
    first, _ = (workspace.approve(entry.name) for entry in workspace.entries())
    studio.export(pack := tmp_path / "both.json", boards=workspace.folder)
    release(workspace, [(first, 1.0)])
    shutil.rmtree(workspace.folder / "series" / "published")
    press(frame, "Health")
    sees(frame, "Rebuild from a pack")
    frame.guard(Page(frame).uploads[0], Upload(pack.name, pack.read_bytes()))
    sees(frame, "Put 1 day back")
    assert list(workspace.state().record) == [MONDAY]


def test_undo_in_the_month_takes_back_a_later_decision_of_review_first(opened):
    frame, workspace = opened(2)
    for label in ("More for Tue 2 Jan", "Take off its date", "Review", "Reject…", "Too easy", "Month", "Undo"):
        press(frame, label)
    assert [(entry.date, entry.status) for entry in workspace.entries()] == [(MONDAY, "draft"), (None, "draft")]
    press(frame, "Review")
    assert "Undo" not in Page(frame).buttons


def test_the_weekday_tables_unsaved_edits_come_back_in_a_new_studio(opened):
    frame, workspace = opened(0)
    workspace.configure(week=[replace(row, size=(9, 9)) for row in workspace.settings.week])
    press(frame, "Weekday table")
    press(frame, "Use the studio's defaults")
    again, _ = opened(0)
    sees(again, "unsaved")
    press(again, "Weekday table")
    submit(again)
    assert workspace.settings.week == workspace.game.week and not list(workspace.folder.glob(".unsaved/*.table"))


def test_undo_in_review_takes_back_a_star_and_not_the_approval_before_it(opened):
    frame, workspace = opened(2)
    press(frame, "Review")
    frame.guard(wait(frame, lambda page: page.buttons.get("Approve")))
    sees(frame, "Approved Mon 1 Jan 2131")
    for label in ("Star", "Undo"):
        press(frame, label)
    first, second = workspace.entries()
    assert first.approved and not workspace.activity(second).starred
    assert "Undone: Starred Tue 2 Jan" in Page(frame).text and "Approved Mon" not in Page(frame).text


def test_review_decides_while_a_long_job_runs(opened):
    frame, workspace = opened(3)
    finish = threading.Event()
    frame.guard(frame.task, "Generating boards", lambda watch: finish.wait(60), bool)
    press(frame, "Review")
    frame.guard(wait(frame, lambda page: page.buttons.get("Approve")))
    sees(frame, "Approved Mon 1 Jan 2131")
    for label in ("Skip", "Reject…"):
        press(frame, label)
    submit(frame, why="Typed meanwhile")
    assert frame.busy
    finish.set()
    assert [(each.status, each.reason) for each in workspace.entries()] == [
        ("approved", ""),
        ("draft", ""),
        ("rejected", "Typed meanwhile"),
    ]


def test_review_asks_before_it_overrules_a_request_and_undo_opens_the_request_again(opened):
    frame, workspace = opened(1)
    workspace.send_back(name := workspace.approve(workspace.entries()[0]).name, "Do not ship")
    for label in ("Review", "Approve anyway…"):
        press(frame, label)
    assert not workspace.entry(name).approved
    press(frame, "Approve it anyway")
    sees(frame, "Approved Mon 1 Jan 2131")
    assert workspace.entry(name).approved
    press(frame, "Undo")
    assert not workspace.entry(name).approved and workspace.activity(name).needs_changes


def test_a_typed_period_is_changed_and_removed_from_its_stripe(opened):
    frame, workspace = opened(1, "reflection")
    keys = "week.monday = { rows = 5, holes = true, guessing = true, band = [0, 99.5] }"
    [typed] = plan(workspace, f'title = "Odd"\nfrom = {MONDAY}\ndifficulty = "usual"\n{keys}').plan.periods
    press(frame, "Health")
    sees(frame, "does not fit a Monday of “Odd”")
    assert "Reroll…" in Page(frame).buttons
    press(frame, "Month")
    press(frame, "Period: Odd")
    submit(frame, **{"Monday low": ""})
    sees(frame, "Give Monday both its lowest and its highest score")
    submit(frame, title="Odder", **{"Monday low": "0"})
    sees(frame, "Changed “Odder”")
    assert workspace.settings.plan.periods == (replace(typed, title="Odder"),)
    press(frame, "Period: Odder")
    press(frame, "Remove")
    sees(frame, "Removed “Odder”")
    assert not workspace.settings.plan.periods
