"""Unique layouts one move away that are harder, or easier."""

from dataclasses import replace

from studio.core.game import Change, Request
from studio.core.verdict import Verdict
from studio.reflection.board import ReflectionBoard
from studio.reflection.difficulty import Appraisal, rate
from studio.reflection.layouts import MOST_OFFERS, change, on_trial, one_move_from
from studio.reflection.model import MODEL

_BUDGET, _PATIENCE = 3000, 200  # in the work of `Trial`


def variants(board: ReflectionBoard, request: Request, harder: bool) -> list[Change]:
    """The largest change of score comes first."""
    rating = rate(board, request.watch)
    start = replace(board.with_answer(rating.answer), fixed_stock=None)
    score, spent, gains = MODEL.score(rating.metrics, request.weights), 0, {}
    for layout in one_move_from(start, (), request.locked):
        if spent >= _BUDGET:
            break
        request.watch.report("Rating nearby layouts", spent / _BUDGET)
        trial = on_trial(layout, _PATIENCE, request.watch)
        spent += trial.work
        if trial.verdict is Verdict.UNIQUE:
            appraisal = Appraisal(layout, request.watch)
            spent += appraisal.work
            gains[layout] = (MODEL.score(appraisal.metrics, request.weights) - score) * (1 if harder else -1)
    best = sorted((layout for layout in gains if gains[layout] > 0), key=gains.__getitem__, reverse=True)
    return [change(board.with_answer(rating.answer), layout) for layout in best[:MOST_OFFERS]]
