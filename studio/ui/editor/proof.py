"""The solver's findings, as the editor tells them."""

from dataclasses import replace
from typing import NamedTuple

from studio.core.board import Answer, Board
from studio.core.game import Purpose
from studio.core.rating import Rating
from studio.core.verdict import KEPT_ANSWERS, Solution, Verdict
from studio.core.watch import Watch
from studio.core.words import counted, place
from studio.games import game_of
from studio.games.warming import early_rating, early_solution

_SECONDS_TO_COUNT = 0.15
_NUMBERS = dict(enumerate(("Two", "Three", "Four", "Five", "Six", "Seven", "Eight", "Nine"), 2))


class VerdictText(NamedTuple):
    headline: str
    detail: str


def prove(board: Board, watch: Watch) -> Solution:
    """Find the verdict, however long it takes, and then as many rivals as can be found in a moment."""
    game = game_of(board)
    if early := early_solution(board, watch):
        return early
    solution = game.solver.solve(board, 2, None, watch)
    if not solution.complete and solution.verdict is not Verdict.UNKNOWN:
        fuller = game.solver.solve(board, KEPT_ANSWERS, _SECONDS_TO_COUNT, watch)
        if fuller.verdict is solution.verdict and fuller.count > solution.count:
            return fuller
    return solution


def rated_in_words(board: Board, watch: Watch) -> Rating:
    """Rate a board and word its steps at once, since wording them when they are first read would delay a click."""
    rating = early_rating(board, watch) or game_of(board).difficulty.rate(board, watch)
    return replace(rating, steps=tuple(rating.steps))


def describe_click(board: Board, watch: Watch) -> Purpose:
    """Name the opening and the crux of the unique board that a click would make."""
    rating, rungs = rated_in_words(board, watch), game_of(board).difficulty.model.rungs
    text = "A click here leaves one answer" if rating.fair else "A click here leaves one answer, which needs a guess"
    if board.answer and board.answer != rating.answer:
        text += ", but not the one that you laid"
    if rating.opening and rating.crux:
        text += f". Opening: {rungs[rating.opening.rung]}. Crux: {rungs[rating.crux.rung]}"
    return Purpose(f"{text}.")


def rivals(board: Board, solution: Solution) -> list[Answer]:
    """Return every answer found but the intended one, shortcuts first."""
    intended = board.answer
    return sorted((answer for answer in solution.answers if answer != intended), key=len)


def verdict_text(board: Board, solution: Solution, shown: Answer | None) -> VerdictText:
    """Put a verdict into words. `shown` is the rival that is on view, if any."""
    game, others = game_of(board), rivals(board, solution)
    piece, supply = game.piece, game.supply
    match solution.verdict:
        case Verdict.UNIQUE:
            return VerdictText("Exactly one answer", f"It uses the whole {supply}, so the board is fit to approve.")
        case Verdict.NONE:
            return VerdictText("No answer", f"No way of placing the {supply}'s {piece}s wins.")
        case Verdict.SHORTCUT:
            fewest, size = min(map(len, solution.answers)), game.rules.supply_size(board)
            return VerdictText(
                f"A shortcut wins with {fewest} of the {counted(size, piece)}",
                f"A player could finish with {counted(size - fewest, piece)} left in the {supply}.",
            )
        case Verdict.MULTIPLE:
            count = _NUMBERS.get(solution.count, f"{solution.count:,}")
            rival = others[0] if shown is None else shown
            base = (
                board.answer if game.rules.why_not(board) is None else next(a for a in solution.answers if a != rival)
            )
            who = "they" if solution.complete and solution.count == 2 else "two of them"
            many = f"{count} answers" if solution.complete else f"At least {count.lower()} answers"
            return VerdictText(
                f"{many}: {who} part at {place(game.rules.parting(board, base, rival))}", "A board needs exactly one."
            )
    found = f"It had found {counted(solution.count, 'answer')}." if solution.count else "It had found no answer yet."
    return VerdictText("Not known: the search was stopped", found)
