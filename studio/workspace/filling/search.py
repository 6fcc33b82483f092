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


def search(
    game: AnyGame, orders: Sequence[Order], watch: Watch, besides: Sequence[Candidate] = ()
) -> Iterator[Candidate]:
    """Yield different boards for the first of `orders` that can be met, and raise `Refused` when no more are found.

    The boards also differ from those `besides`. If the order has a variant, each board takes the next.
    """
    watch = watch.muted()
    seen = {each.board.identity for each in besides}
    chosen, made = None, 0
    while True:
        order, candidate = _first_met(game, orders, seen, watch)
        yield candidate
        watch.check()
        chosen, made = chosen or order, made + 1
        seen.add(candidate.board.identity)
        # Where boards are rare, a fresh search can miss. Another is then likeliest near the last one.
        variant = None if chosen.variant is None else chosen.variant + made
        fresh = replace(chosen, seed=f"{chosen.seed} {made}", variant=variant)
        orders = [fresh] if fresh.like else [fresh, replace(fresh, like=candidate.board)]


def while_found(boards: Iterator[Candidate]) -> Iterator[Candidate]:
    """Yield the boards of a search, and end quietly when it does. A search that finds none still raises `Refused`."""
    yield next(boards)
    try:
        yield from boards
    except Refused:
        return


def _first_met(game: AnyGame, orders: Sequence[Order], seen: set[str], watch: Watch) -> tuple[Order, Candidate]:
    refusals: list[Refused] = []
    for order in orders:
        try:
            board, rating = game.generator.generate(_avoiding(order, seen) if seen else order, watch)
        except Refused as refusal:
            refusals.append(refusal)
        else:
            score = game.difficulty.model.score(rating.metrics, order.weights)
            return order, Candidate(board.labelled(GENERATED), rating, score)
        if sum(not isinstance(each, TooSmall) for each in refusals) >= _ORDERS_TRIED:
            break
    raise next((each for each in refusals if not isinstance(each, TooSmall)), refusals[0])


def _avoiding(order: Order, seen: set[str]) -> Order:
    """Return the order with an objection to the boards that were made."""

    def objection(board: Board) -> str | None:
        if board.identity in seen:
            return "they have all been made already"
        return order.objection(board) if order.objection else None

    return replace(order, objection=objection)
