"""What a reviewer is told about a draft."""

from typing import NamedTuple

from studio.core.rating import Rating
from studio.core.watch import Watch
from studio.games import game_of
from studio.workspace import Entry, Workspace
from studio.workspace.approval import Checks, checks
from studio.workspace.facts import Facts, facts


class ReviewItem(NamedTuple):
    checks: Checks
    facts: Facts
    rating: Rating | None  # only of a unique board


def review_item(workspace: Workspace, entry: Entry, watch: Watch | None = None) -> ReviewItem:
    board = entry.readable().board
    known = facts(workspace, board, watch=watch)
    rating = game_of(board).difficulty.rate(board, watch) if known.metrics else None
    return ReviewItem(checks(workspace, entry, watch=watch), known, rating)
