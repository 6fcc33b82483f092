"""Work that was left half done in format 1 can be carried on in every later version."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

from studio.match.match import Match
from studio.workspace import Workspace
from studio.workspace.storage import unsaved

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


def test_unsaved_edits_come_back_with_their_locks(tmp_path):
    (tmp_path / ".unsaved").mkdir()
    shutil.copy(FROZEN.with_name("unsaved-with-locks.json"), tmp_path / ".unsaved")
    [found] = unsaved.recover(Workspace(tmp_path))
    assert found.locks == ({(1, 1)}, {"laser"})
