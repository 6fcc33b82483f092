"""What a reviewer is told about a draft."""

from typing import NamedTuple

from studio.core.board import Board
from studio.core.rating import Rating
from studio.core.watch import Watch
from studio.games import game_of
from studio.workspace import Entry, Workspace, clock
from studio.workspace.facts import Facts, facts, facts_of
from studio.workspace.review.approval import Checks, checks
from studio.workspace.rules import ROUTE_REST
from studio.workspace.search.library import with_answer_laid
from studio.workspace.search.likeness import likeness, turned_like

_RECENT = ROUTE_REST.days  # boards: those nearest in date


class Similar(NamedTuple):
    entry: Entry
    board: Board  # turned to match the draft
    likeness: float


class ReviewItem(NamedTuple):
    entry: Entry
    checks: Checks
    facts: Facts
    rating: Rating | None  # only of a unique board
    similar: Similar | None


def review_item(workspace: Workspace, entry: Entry, watch: Watch | None = None) -> ReviewItem:
    board = entry.readable().board
    known = facts(workspace, board, watch=watch)
    rating = game_of(board).difficulty.rate(board, watch) if known.metrics else None
    similar = _most_similar(workspace, entry, with_answer_laid(board, known), watch)
    return ReviewItem(entry, checks(workspace, entry, watch=watch), known, rating, similar)


def _most_similar(workspace: Workspace, entry: Entry, board: Board, watch: Watch | None) -> Similar | None:
    date = entry.date or clock.today()
    dated = [other for other in workspace.entries() if other.date and other.board and other.name != entry.name]
    recent = sorted(dated, key=lambda other: abs((other.date or date) - date))[:_RECENT]
    known = facts_of(workspace, [other for other in recent if not other.readable().board.answer], watch=watch)
    if not (boards := [with_answer_laid(other.readable().board, known.get(other.name)) for other in recent]):
        return None
    best = int((shares := likeness(board, boards)).argmax())
    return Similar(recent[best], turned_like(board, boards[best]), float(shares[best]))
