"""Proving a board afresh with both solvers. Nothing here looks at a cache."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from typing import TypeVar

from studio.core.board import Answer, Board
from studio.core.errors import Cancelled, Refused
from studio.core.rating import Rating
from studio.core.verdict import Solution, Verdict
from studio.core.watch import Deadline, Watch
from studio.core.workers import parallel_map
from studio.games import game_of
from studio.workspace.problems import Kind, Problem
from studio.workspace.rules import verdict_sentence

T = TypeVar("T")
R = TypeVar("R")


class OutOfTime(Refused):
    def __init__(self, what: str, seconds: float) -> None:
        self.brief = f"{what} ran past the time limit of {seconds:g} s for a board."
        super().__init__(f"{self.brief} Raise it with --seconds.")


def disproved(name: str, refusal: Refused) -> Problem:
    """Turn what `prove` or `rate_in_time` raised for a board's file into a problem."""
    kind, brief = (Kind.SLOW, refusal.brief) if isinstance(refusal, OutOfTime) else (Kind.UNSOUND, str(refusal))
    return Problem(kind, f"{name}: {refusal}", names=(name,), brief=brief)


def each_board(
    verb: str, names: Sequence[str], work: Callable[[T, Watch], R], tasks: Sequence[T], watch: Watch
) -> Iterator[R]:
    """Do the tasks on every core. Whatever the work reports, the watch is told only which board is at hand."""

    def report(_: object = None) -> None:
        watch.report(f"{verb} {names[done]}, {done + 1:,} of {len(names):,}", done / len(names))

    with closing(parallel_map(work, tasks, Deadline(float("inf"), watch, report))) as results:
        for done in range(len(tasks)):  # noqa: B007 - `report` reads it
            report()
            yield next(results)


def prove(board: Board, seconds: float, watch: Watch) -> Answer:
    """Return the one answer on which both solvers and the tracer agree. Raises `Refused` with why there is none."""
    game, puzzle = game_of(board), board.puzzle
    first = _finished(game.solver.solve(puzzle, 2, seconds, watch), "Its proof", seconds, watch)
    if first.verdict is not Verdict.UNIQUE:
        raise Refused(verdict_sentence(board, first.verdict))
    second = _finished(game.solver.recount(puzzle, seconds, watch), "Its second proof", seconds, watch)
    answer = tuple(sorted(first.answers[0]))
    if second.verdict is not Verdict.UNIQUE or tuple(sorted(second.answers[0])) != answer:
        found = "another answer" if second.verdict is Verdict.UNIQUE else f'the verdict "{second.verdict}"'
        raise Refused(f"The two solvers disagree: the first finds one answer, and the second finds {found}.")
    if why := game.rules.why_not(puzzle.with_answer(answer)):
        raise Refused(f"The solvers disagree with the rules about its answer. {why}")
    return answer


def _finished(solution: Solution, what: str, seconds: float, watch: Watch) -> Solution:
    watch.check()
    if solution.verdict is Verdict.UNKNOWN:
        raise OutOfTime(what, seconds)
    return solution


def rate_in_time(board: Board, seconds: float, watch: Watch) -> Rating:
    try:
        return game_of(board).difficulty.rate(
            board.puzzle, Deadline(seconds, watch, lambda state: watch.report(*state))
        )
    except Cancelled:
        watch.check()
        raise OutOfTime("Its rating", seconds) from None
