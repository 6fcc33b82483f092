"""The searches behind Complete my sketch."""

from itertools import islice

import pytest

import studio
from studio.core.game import Request
from studio.core.watch import Watch
from studio.games import GAMES
from studio.games.beamzag.lessons import WORKED_EXAMPLE
from studio.ui.editor.sketch import all_completions, completions_like, summary


@pytest.mark.parametrize(("name", "glyph"), [("beamzag", "*"), ("reflection", "/")])
def test_boards_like_a_completion_keep_the_sketch_and_half_of_its_answer(name, glyph):
    game, cells = GAMES[name], frozenset({(2, 2), (4, 5)})
    sketch = game.editing.blank(recipe := game.week[2])
    for cell in cells:
        sketch = sketch.painted(cell, glyph)
    request = Request(Watch(), cells | {(3, 3)}, recipe=recipe)
    first = next(all_completions(sketch, request, Watch())).board
    others = [offer.board for offer in islice(completions_like(sketch, request, first, Watch()), 3)]
    assert len(others) == 3 and first not in others
    for board in others:
        assert [board[cell] for cell in (*cells, (3, 3))] == [glyph, glyph, "."]
        assert 2 * len(set(board.answer) & set(first.answer)) >= len(first.answer)
        assert studio.solve(board).verdict == "unique"


def test_a_summary_names_what_is_dropped_and_added():
    board = WORKED_EXAMPLE.painted((2, 2), ".").painted((1, 1), "#").painted((1, 2), "#")
    assert summary(WORKED_EXAMPLE, board, [(1, 1), (1, 2), (2, 2)]) == "Drops 1 gem; adds 2 walls"
