"""Unique layouts one move away that are harder, or easier."""

from dataclasses import replace

from studio.core.game import Change, Request
from studio.core.verdict import Verdict
from studio.games.reflection.board import ReflectionBoard
from studio.games.reflection.difficulty.model import MODEL
from studio.games.reflection.difficulty.rating import rate
from studio.games.reflection.generator.layouts import MOST_OFFERS, LayoutJudge, change, one_move_from

_BUDGET = 3000  # in the work of a `LayoutJudge`


def variants(board: ReflectionBoard, request: Request, harder: bool) -> list[Change]:
    """The largest change of score comes first."""
    rating = rate(board, request.watch)
    start = replace(board.with_answer(rating.answer), fixed_stock=None)
    score, judge, gains = MODEL.score(rating.metrics, request.weights), LayoutJudge(request.watch), {}
    for layout in one_move_from(start, (), request.locked):
        if judge.spent >= _BUDGET:
            break
        request.watch.report("Rating nearby layouts", judge.spent / _BUDGET)
        if judge.trial(layout).verdict is Verdict.UNIQUE:
            gain = MODEL.score(judge.appraisal(layout).metrics, request.weights) - score
            gains[layout] = gain if harder else -gain
    best = sorted((layout for layout in gains if gains[layout] > 0), key=gains.__getitem__, reverse=True)
    return [change(board.with_answer(rating.answer), layout) for layout in best[:MOST_OFFERS]]
