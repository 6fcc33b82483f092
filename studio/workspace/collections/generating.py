"""New boards for a section, rising evenly through a range of difficulty."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from studio.core.board import Board
from studio.core.errors import Cancelled, InputError, Refused
from studio.core.geometry import Size
from studio.core.rating import Rating
from studio.core.recipe import Band, Order, Recipe
from studio.core.watch import Watch
from studio.workspace import Entry, Workspace, rules
from studio.workspace.collections.collection import Collection
from studio.workspace.facts import remember
from studio.workspace.filling.search import search, while_found
from studio.workspace.series.settings import Settings
from studio.workspace.state import State

MOST_GENERATED = 200
_CANDIDATES = 3  # for each place, of which the most interesting is kept
_NARROWEST = 0.08  # of its score: how far a board may lie from its place in the rise


def generate_drafts(
    workspace: Workspace, collection: Collection, count: int, band: Band, size: Size | None, watch: Watch
) -> tuple[list[Entry], str]:
    """Add generated drafts for a collection. Return them, easiest first, and the reason if there are too few.

    What was made before a cancel or a refusal is kept.
    """
    state, rated, shortfall = workspace.state().sound(), [], ""
    routes = {entry.laid_route for name in collection.boards if (entry := state.named.get(name)) and entry.laid_route}
    seed = f"{collection.branding.title} {len(state.entries)}"
    try:
        for board, rating in rising_boards(state, count, band, size, seed, watch, routes):
            rated.append((board, rating))
    except (Refused, Cancelled) as stop:
        if not rated:
            raise
        shortfall = str(stop)
    rated.sort(key=lambda pair: state.settings.score(pair[1].metrics))
    remember(workspace, rated)
    return workspace.add_all((board, None) for board, _ in rated), shortfall


def rising_boards(
    state: State, count: int, band: Band, size: Size | None, seed: str, watch: Watch, routes: set[str]
) -> Iterator[tuple[Board, Rating]]:
    """Yield fair boards that the workspace lacks, with scores that rise evenly through the band.

    They keep off `routes` while they can, and add their own. Raises `Refused` when no more can be found.
    """
    if not 1 <= count <= MOST_GENERATED:
        raise InputError(f"{count:,} boards were asked for; the limit is 1 to {MOST_GENERATED}")
    settings, game = state.settings, state.settings.game
    made: set[str] = set()

    def known(board: Board) -> str | None:
        return "it is in the workspace already" if board.identity in made or rules.repeat(state, board) else None

    def familiar(board: Board) -> str | None:
        return known(board) or ("its route is in the collection" if game.rules.route(board) in routes else None)

    step = (band.high - band.low) / count
    for index in range(count):
        watch.report(f"Generating board {index + 1} of {count}", index / count)
        aim = band.low + step * (index + 0.5)
        reach = max(step, aim * _NARROWEST)
        near = Band(max(band.low, aim - reach), min(band.high, aim + reach))
        recipe = _recipe(settings, aim, size)
        order = Order(replace(recipe, band=near), f"{seed} {index}", weights=settings.weights, objection=familiar)
        # The top of a range can be out of a row's reach, and a small row runs out of routes.
        loose = replace(order, recipe=replace(recipe, band=band), objection=known)
        found = islice(while_found(search(game, [order, loose], watch)), _CANDIDATES)
        board, rating, *_ = max(found, key=lambda each: each.rating.interest)
        made.add(board.identity)
        routes.update(filter(None, [game.rules.route(board)]))
        yield board, rating


def _recipe(settings: Settings, score: float, size: Size | None) -> Recipe:
    """Return the row of that `size`, or of any, whose band is centred nearest to the score.

    Days past the rising ones hold another kind of board, so they are used only if no other has the size.
    """
    rising = settings.week[: settings.game.rising_days]
    rows = [row for row in rising if size in (None, row.size)] or [row for row in settings.week if size == row.size]
    if not rows:
        raise Refused("No row of the weekday table has a grid of {}×{}.".format(*size or ()))
    return replace(min(rows, key=lambda row: abs(sum(row.band) / 2 - score)), guessing=False)
