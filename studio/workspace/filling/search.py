"""The one loop that drives the generator. Filling, rerolling, sampling, collections and `studio.generate` read it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from studio.core.board import Board
from studio.core.errors import Refused
from studio.core.game import AnyGame
from studio.core.recipe import Order, TooSmall
from studio.core.watch import Watch
from studio.workspace.filling.orders import GENERATED, Candidate

_ORDERS_TRIED = 3  # not counting those that are refused at once as too small
_PATTERN_OBJECTIONS = 3  # for each board. A small recipe has few turn patterns, so the wish for a new one gives way


def search(
    game: AnyGame, orders: Sequence[Order], watch: Watch, besides: Sequence[Candidate] = (), varied: bool = False
) -> Iterator[Candidate]:
    """Yield different boards for the first of `orders` that can be met, and raise `Refused` when no more are found.

    The boards also differ from those `besides`. If `varied`, each prefers a turn pattern that the others lack.
    """
    watch = watch.muted()
    seen = {each.board.identity for each in besides}
    patterns = {game.rules.pattern(each.board) for each in besides if varied} - {None}
    chosen, made = None, 0
    while True:
        order, candidate = _first_met(game, orders, seen, patterns, watch)
        yield candidate
        watch.check()
        chosen, made = chosen or order, made + 1
        seen.add(candidate.board.identity)
        if varied:
            patterns |= {game.rules.pattern(candidate.board)} - {None}
        # Where boards are rare, a fresh search can miss. Another is then likeliest near the last one.
        fresh = replace(chosen, seed=f"{chosen.seed} {made}")
        orders = [fresh] if fresh.like else [fresh, replace(fresh, like=candidate.board)]


def while_found(boards: Iterator[Candidate]) -> Iterator[Candidate]:
    """Yield the boards of a search, and end quietly when it does. A search that finds none still raises `Refused`."""
    yield next(boards)
    try:
        yield from boards
    except Refused:
        return


def _first_met(
    game: AnyGame, orders: Sequence[Order], seen: set[str], patterns: set[str | None], watch: Watch
) -> tuple[Order, Candidate]:
    refusals: list[Refused] = []
    for order in orders:
        try:
            board, rating = game.generator.generate(_avoiding(game, order, seen, patterns) if seen else order, watch)
        except Refused as refusal:
            refusals.append(refusal)
        else:
            score = game.difficulty.model.score(rating.metrics, order.weights)
            return order, Candidate(board.labelled(GENERATED), rating, score)
        if sum(not isinstance(each, TooSmall) for each in refusals) >= _ORDERS_TRIED:
            break
    raise next((each for each in refusals if not isinstance(each, TooSmall)), refusals[0])


def _avoiding(game: AnyGame, order: Order, seen: set[str], patterns: set[str | None]) -> Order:
    """Return the order with an objection to the boards that were made, and a passing one to their turn patterns."""
    objections_left = _PATTERN_OBJECTIONS

    def objection(board: Board) -> str | None:
        nonlocal objections_left
        if patterns and objections_left and game.rules.pattern(board) in patterns:
            objections_left -= 1
            return "their turns are all alike"
        if board.identity in seen:
            return "they have all been made already"
        return order.objection(board) if order.objection else None

    return replace(order, objection=objection)
