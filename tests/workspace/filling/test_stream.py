"""`studio.generate`."""

from dataclasses import replace
from itertools import islice

import numpy as np
import pytest

import studio
from studio.core.errors import Cancelled, InputError
from studio.workspace import Workspace
from studio.workspace.filling import stream


def some(count, *arguments, **options):
    return list(islice(studio.generate(*arguments, **options), count))


@pytest.mark.parametrize(("game", "size"), [("beamzag", (6, 6)), ("reflection", (5, 5))])
def test_boards_are_different_unique_laid_and_the_same_for_a_seed(game, size):
    boards = some(6, " Tuesday", game=game, seed=np.int64(4))
    assert len({board.identity for board in boards}) == 6
    assert all(board.size == size and studio.solve(board).answers == (board.answer,) for board in boards)
    assert boards == some(6, "tue", game=game, seed="4") != some(6, "tuesday", game=game, seed=5)


def test_a_recipe_overrides_the_row_and_where_filters():
    boards = some(3, "monday", columns=7, mirrors=np.int64(3), gems=3, seed=1, where=lambda board: board[1, 1] == ".")
    assert {(b.size, len(b.answer), len(b.holding("*")), b[1, 1]) for b in boards} == {((5, 7), 3, 3, ".")}
    assert {len(board.beams) for board in some(1, lasers=2, seed=1)} == {2}


def test_a_workspace_gives_its_table_and_its_boards_are_not_made_again(tmp_path):
    workspace = Workspace.create(tmp_path)
    workspace.configure(week=[replace(row, size=(5, 6)) for row in workspace.settings.week])
    [first] = some(1, "monday", boards=tmp_path, seed=1)
    workspace.add(first)
    assert first.size == (5, 6)
    assert first.identity not in {board.identity for board in some(3, "monday", boards=workspace, seed=1)}


@pytest.mark.parametrize(
    ("options", "named"),
    [
        ({"weekday": "satruday"}, '"saturday"'),
        ({"mirors": 3}, '"mirrors"'),
        ({"symetry": "diagonal"}, '"symmetry"'),
        ({"symmetry": "half"}, "half-turn"),
        ({"rows": 17}, "3 to 16"),
        ({"gems": "many"}, "whole number"),
        ({"game": "reflection", "gems": 2}, "not an option for Reflection"),
        ({"guessing": "no"}, "True or False"),
        ({"where": "score > 3"}, "function"),
    ],
)
def test_a_slip_is_named_before_any_board_is_asked_for(options, named):
    with pytest.raises(InputError, match=named):
        studio.generate(**options)


def test_it_refuses_when_it_finds_no_more_and_can_be_cancelled(monkeypatch):
    monkeypatch.setattr(stream, "_MOST_MISSES", 10)
    with pytest.raises(studio.Refused, match="last 10 boards"):
        some(1, "monday", where=lambda board: False)
    boards = studio.generate("monday", watch=(watch := studio.Watch()))
    next(boards)
    watch.cancel()
    with pytest.raises(Cancelled):
        next(boards)
