"""Unique layouts one move away that are harder, or easier."""

from dataclasses import replace

from studio.core.game import Change, Request
from studio.core.verdict import Verdict
from studio.reflection.board import ReflectionBoard
from studio.reflection.difficulty import rate
from studio.reflection.layouts import MOST_OFFERS, Court, change, one_move_from
from studio.reflection.model import MODEL

_BUDGET = 3000  # in the work of a `Court`


def variants(board: ReflectionBoard, request: Request, harder: bool) -> list[Change]:
    """The largest change of score comes first."""
    rating = rate(board, request.watch)
    start = replace(board.with_answer(rating.answer), fixed_stock=None)
    score, court, gains = MODEL.score(rating.metrics, request.weights), Court(request.watch), {}
    for layout in one_move_from(start, (), request.locked):
        if court.spent >= _BUDGET:
            break
        request.watch.report("Rating nearby layouts", court.spent / _BUDGET)
        if court.trial(layout).verdict is Verdict.UNIQUE:
            gain = MODEL.score(court.appraisal(layout).metrics, request.weights) - score
            gains[layout] = gain if harder else -gain
    best = sorted((layout for layout in gains if gains[layout] > 0), key=gains.__getitem__, reverse=True)
    return [change(board.with_answer(rating.answer), layout) for layout in best[:MOST_OFFERS]]
