"""Exact verdicts, counts and answers, from a layout or from clues and stock alone."""

import time
from collections.abc import Callable
from itertools import islice

from studio.core.board import Answer
from studio.core.verdict import KEPT_ANSWERS, Solution, Verdict
from studio.core.watch import Watch
from studio.core.words import counted
from studio.games.reflection.board import ReflectionBoard
from studio.games.reflection.solver.family import Family
from studio.games.reflection.solver.search import Search


def solve(
    board: ReflectionBoard, limit: int | None = 2, seconds: float | None = None, watch: Watch | None = None
) -> Solution:
    board.validate()
    deadline = float("inf") if seconds is None else time.monotonic() + seconds

    def stop(proof: Proof) -> bool:
        if watch:
            watch.report(f"{counted(proof.count, 'answer')} found, {counted(proof.dead_ends, 'dead end')} ruled out")
        return (watch is not None and watch.cancelled) or time.monotonic() >= deadline

    return Proof(board, limit).run(stop)


class Proof:
    """One solve of a valid board. `stop` is asked before each step of the search."""

    def __init__(self, board: ReflectionBoard, limit: int | None) -> None:
        self.board, self.limit = board, limit
        self.count, self.shortcut = 0, False
        self.doubt = self.dead_ends = 0
        self.answers: list[Answer] = []

    def run(self, stop: Callable[["Proof"], bool]) -> Solution:
        board = self.board
        as_laid = board.fixed_stock is None or board.is_answer(board.answer)
        family = self._take(board.answer) if as_laid else None
        if self.shortcut and self._counted:
            return self._solution(Verdict.SHORTCUT, complete=False)
        search, counting = Search(board), True
        self.doubt = search.doubt
        while True:
            if family:
                search.forbid(family.allowed)
            if counting and self._counted and not search.exhausted:
                if self.shortcut:
                    break
                if self.count > 1:
                    search.only_shortcuts()
                    counting = False
            if search.exhausted or (self.shortcut and not counting) or stop(self):
                break
            layout, self.dead_ends = search.step(), search.dead_ends
            family = None if layout is None else self._take(layout)
        if self.shortcut or not search.exhausted:
            verdict = Verdict.SHORTCUT if self.shortcut else Verdict.UNKNOWN
        else:
            verdict = (Verdict.NONE, Verdict.UNIQUE, Verdict.MULTIPLE)[min(self.count, 2)]
        return self._solution(verdict, complete=search.exhausted and counting)

    @property
    def _counted(self) -> bool:
        return self.limit is not None and self.count >= self.limit

    def _take(self, layout: Answer) -> Family:
        family, room = Family(self.board, layout), min(self.limit or KEPT_ANSWERS, KEPT_ANSWERS)
        self.count += family.count
        if family.spare and not self.shortcut:
            # A shortcut is kept even if answers that came before it must make way.
            self.shortcut = True
            del self.answers[room - 1 :]
        self.answers += islice(family, room - len(self.answers))
        return family

    def _solution(self, verdict: Verdict, complete: bool) -> Solution:
        count = min(self.count, self.limit or self.count)
        return Solution(verdict, count, complete and count == self.count, tuple(self.answers))
