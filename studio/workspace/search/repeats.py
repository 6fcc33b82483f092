"""Whether a board, or its route, has been seen before."""

from collections.abc import Sequence
from typing import NamedTuple

from studio.core.board import Board
from studio.core.watch import Watch
from studio.games import game_of
from studio.workspace.entry import Entry
from studio.workspace.facts import facts_of
from studio.workspace.folder import Folder
from studio.workspace.rules import copies, too_soon


class Sighting(NamedTuple):
    entry: Entry
    same_board: bool  # if not, only the route is the same
    text: str


def routes(workspace: Folder, entries: Sequence[Entry], watch: Watch | None = None) -> dict[str, str]:
    """Return each entry's route, by name. It is that of the intended pieces or, with none laid, of the one answer."""
    found = {entry.name: entry.laid_route for entry in entries if entry.laid_route}
    bare = [entry for entry in entries if entry.board and not entry.board.answer]
    solved = facts_of(workspace, bare, watch=watch) if bare else {}
    return found | {name: known.route for name, known in solved.items() if known.route}


def seen_before(
    workspace: Folder, board: Board, *, besides: str | None = None, watch: Watch | None = None
) -> list[Sighting]:
    """List the entries that have this board or its route, perhaps turned, flipped or reversed.

    `besides` names its own file.
    """
    state = workspace.state()
    twins = copies(state, board, besides)
    found = [Sighting(entry, True, f"The same board as {_named(entry)}.") for entry in twins]
    if route := game_of(board).rules.route(board) if board.answer else None:
        others = [entry for entry in state.entries if entry.name != besides and entry not in twins]
        taken = routes(workspace, others, watch)
        same = [entry for entry in others if taken.get(entry.name) == route]
        found += [Sighting(entry, False, f"The same route as {_named(entry)}.") for entry in same]
    return found


def _named(entry: Entry) -> str:
    return f"“{entry.title}” ({entry.date or entry.status})"


def route_returns(workspace: Folder, entry: Entry, route: str, watch: Watch | None = None) -> list[Entry]:
    """List the other boards that have `route` too near a scheduled entry's date."""
    near = [
        other
        for other in workspace.entries()
        if other.date and entry.date and other.name != entry.name and too_soon(other.date, entry.date)
    ]
    taken = routes(workspace, near, watch)
    return [other for other in near if taken.get(other.name) == route]
