"""Proved changes that make a board unique. They move as few pieces as could be found."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, zip_longest
from random import Random

from studio.core.board import EMPTY
from studio.core.errors import Refused
from studio.core.game import Change, Request
from studio.core.verdict import Verdict
from studio.games.reflection.assistant.typos import spare_pieces, typos
from studio.games.reflection.board import ReflectionBoard
from studio.games.reflection.difficulty.rating import is_fair
from studio.games.reflection.generator.layouts import (
    MOST_OFFERS,
    JudgedLayout,
    LayoutJudge,
    change,
    one_move_from,
)
from studio.games.reflection.pieces import without
from studio.games.reflection.solver.solving import solve

# In the work of a `LayoutJudge`.
_FIRST_ROUND, _LATER_ROUND, _ALL_ROUNDS = 3000, 800, 20_000
_CHOICE = 2 * MOST_OFFERS  # unique layouts, of which the fair ones are offered first
_KEPT = 4  # layouts from which the next round moves on


def repair(board: ReflectionBoard, request: Request) -> list[Change]:
    solution = solve(board, watch=request.watch)
    request.watch.check()
    if solution.verdict is Verdict.UNIQUE:
        return []
    removals = spare_pieces(board, request) if board.typed_clues and solution.verdict is Verdict.SHORTCUT else []
    if board.typed_clues is None:
        start, lead = board, ""
    elif solution.answers:
        answer = board.answer if board.is_answer(board.answer) else max(solution.answers, key=len)
        start, lead = board.with_answer(answer), "Take the clues from a new layout: "
    else:
        return typos(board, request)
    start = _with_whole_stock(start, request)
    kept = [new for new in _unique_near(start, request) if all(new[cell] == board[cell] for cell in request.locked)]
    changes = [change(board, new, is_fair(new, request.watch), lead) for new in kept]
    return [*removals, *sorted(changes, key=lambda each: (not each.fair, len(each.cells)))][:MOST_OFFERS]


def _with_whole_stock(board: ReflectionBoard, request: Request) -> ReflectionBoard:
    """Return a layout of exactly the stock. Extra pieces are taken away, and missing ones go anywhere."""
    stock, over, missing = board.stock, without(board.laid, board.stock), without(board.stock, board.laid)
    board = replace(board, fixed_stock=None, typed_clues=None)
    random = Random(0)
    for old, new in [(glyph, EMPTY) for glyph in over] + [(EMPTY, glyph) for glyph in missing]:
        if not (free := [cell for cell in board.holding(old) if cell not in request.locked]):
            raise Refused(f"The stock of {len(stock)} cannot be laid out with the cells that are free to change.")
        board = board.painted(random.choice(free), new)
    return board


def _unique_near(start: ReflectionBoard, request: Request) -> list[ReflectionBoard]:
    """Find unique layouts near one. Each round moves one more piece of the last round's most promising layouts."""
    judge = LayoutJudge(request.watch)
    frontier = [LayoutJudge(request.watch).trial(start)]  # by another judge, lest a hard start set the bar for the rest
    if frontier[0].verdict is Verdict.UNIQUE:
        return [start]
    seen, budget = {start.grid}, float(_FIRST_ROUND)
    while frontier and judge.spent < _ALL_ROUNDS:
        unique: list[ReflectionBoard] = []
        others: list[JudgedLayout] = []
        for board in _moves(frontier, request):
            if board.grid in seen:
                continue
            seen.add(board.grid)
            request.watch.report(f"Looking for repairs: {len(seen):,} layouts tried")
            if (trial := judge.trial(board)).verdict is Verdict.UNIQUE:
                unique.append(board)
            else:
                others.append(trial)
            if judge.spent >= budget or len(unique) == _CHOICE:
                break
        if unique:
            return unique
        frontier, budget = sorted(others, key=judge.faults)[:_KEPT], judge.spent + _LATER_ROUND
    return []


def _moves(frontier: list[JudgedLayout], request: Request) -> Iterator[ReflectionBoard]:
    """Yield the layouts that are one move away, taking one from each layout of the frontier in turn."""
    each = [one_move_from(trial.board, trial.culprits, request.locked) for trial in frontier]
    return filter(None, chain.from_iterable(zip_longest(*each)))
