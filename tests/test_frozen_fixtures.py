"""Frozen samples of small stored formats open in every later version. The larger ones are tested with their readers."""

import datetime as dt
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from studio.match.match import Match
from studio.results.importing import import_plays
from studio.results.store import read_plays
from studio.workspace import Workspace
from studio.workspace.review import designer
from studio.workspace.storage import unsaved
from studio.workspace.storage.stashes import FormStash

FROZEN = Path(__file__).parent / "fixtures" / "unfinished-1"


def test_unsaved_edits_come_back(tmp_path):
    (tmp_path / ".unsaved").mkdir()
    shutil.copy(FROZEN / "unsaved.json", tmp_path / ".unsaved")
    [found] = unsaved.recover(Workspace(tmp_path))
    assert (found.board.grid[0], found.entry.board.grid[0]) == ("#...", "....")


def test_a_simulated_match_carries_on_in_mid_round(tmp_path):
    with closing(sqlite3.connect(tmp_path / "match.sqlite")) as database:
        database.executescript((FROZEN / "match.sql").read_text(encoding="utf-8"))
    match = Match(tmp_path / "match.sqlite", lambda: 1020.0)
    assert len(match.play(2).board.answer) == 1
    match.give_up(2)
    standings = [(player.name, points, seconds) for _, player, points, seconds in match.snapshot().standings]
    assert standings == [("A", 2, 12), ("B", 0, 60)]


@pytest.mark.parametrize(("folder", "laid"), [("match-1-reset", 1), ("match-2", 3)])
def test_an_undo_after_a_reset_in_a_match_does_what_it_did_when_it_was_made(tmp_path, folder, laid):
    with closing(sqlite3.connect(tmp_path / "match.sqlite")) as database:
        database.executescript((FROZEN.with_name(folder) / "match.sql").read_text(encoding="utf-8"))
    for _ in range(2):  # the second opening finds it upgraded
        play = Match(tmp_path / "match.sqlite", lambda: 1020.0).play(2)
        assert (len(play.board.answer), play.taps) == (laid, 3)


def test_unsaved_edits_come_back_with_their_locks(tmp_path):
    (tmp_path / ".unsaved").mkdir()
    shutil.copy(FROZEN.with_name("unsaved-with-locks.json"), tmp_path / ".unsaved")
    [found] = unsaved.recover(Workspace(tmp_path))
    assert found.locks == ({(1, 1)}, {"laser"})


def test_a_new_board_comes_back_with_its_date_and_symmetry_and_a_form_with_its_text(tmp_path):
    shutil.copytree(FROZEN.with_name("unfinished-2"), tmp_path / ".unsaved")
    [found] = unsaved.recover(Workspace(tmp_path))
    assert (found.entry, found.edited, found.intent) == (None, True, (dt.date(2027, 1, 8), "half-turn", False))
    assert FormStash(tmp_path, "comments").recover() == {"board-f391f87a.toml": "Half a thought"}


def test_a_browser_keeps_its_signing_name(tmp_path, monkeypatch):
    monkeypatch.setattr(designer, "_path", lambda _: FROZEN.with_name("signing-name-2") / "names.json")
    for browser, name in (("", "Editor B"), ("0f1e2d3c", "Editor B"), ("another", None)):
        monkeypatch.setattr(designer, "_browser", browser)
        assert designer.chosen_name(tmp_path) == name


def test_settings_keep_their_past_table_and_fit_and_a_play_made_in_the_studio_is_read(tmp_path):
    workspace = Workspace(shutil.copytree(FROZEN.with_name("workspace-4"), tmp_path / "boards"))
    settings = workspace.state().sound().settings
    assert [settings.recipe(dt.date(2027, 1, day)).size for day in (4, 11)] == [(5, 5), (6, 6)]
    [fit] = settings.fits
    assert (fit.weights, fit.pace, len(fit.bands_after)) == ({"mirrors": 2.0}, (0.1, 3.0), 7)
    plays = read_plays(workspace)
    assert [(log.tester, log.seconds, log.own) for log in plays.logs] == [("Editor A", 48.5, True)]
    assert not plays.faults and not plays.imports


def test_the_events_that_a_site_logged_from_the_page_are_imported(tmp_path):
    shutil.copy(FROZEN.with_name("plays-3") / "the-worked-example-0ba7ae78.toml", tmp_path)
    import_plays(workspace := Workspace(tmp_path), "events.jsonl", FROZEN.with_name("page-events-1") / "events.jsonl")
    found = {log.id: (log.outcome, log.seconds) for log in read_plays(workspace).logs}
    assert found == {"a1": ("won", 48.5), "b2": ("unfinished", 0), "c3": ("gave up", 90)}
