"""Prove a Beamzag board."""

import sys

from studio.core.verdict import KEPT_ANSWERS, Solution
from studio.core.watch import Watch
from studio.games.beamzag.beams import is_answer
from studio.games.beamzag.board import BeamzagBoard
from studio.games.beamzag.solver.packed import PackedBoard


def solve(
    board: BeamzagBoard, limit: int | None = 2, seconds: float | None = None, watch: Watch | None = None
) -> Solution:
    limit = sys.maxsize if limit is None else limit
    # One answer past the limit tells whether the count is complete, and makes the verdict exact at a limit of 1.
    finds = PackedBoard.of(board).search(limit + 1, keep=min(limit, KEPT_ANSWERS), seconds=seconds, watch=watch)
    answers = tuple(finds.answers)
    for answer in answers:
        if not is_answer(board, answer):
            raise AssertionError(f"the search gave {answer}, which the tracer refuses, for {board}")
    return Solution(finds.verdict, min(finds.found, limit), finds.finished, answers)
