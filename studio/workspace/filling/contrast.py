"""What makes one candidate a better choice than another: its interest, and how little it is like the days around it."""

import datetime as dt
from collections.abc import Mapping
from math import fsum
from typing import NamedTuple

from studio.core.board import Board
from studio.games import game_of
from studio.workspace.search.likeness import likeness

WEEKS = 12  # that a player is taken to remember, each less than the one after it
YEAR = 52  # weeks
_FADING = 0.9
_WEIGHTS = {7 * (weeks + 1): _FADING**weeks for weeks in range(WEEKS)} | dict.fromkeys((1, 2, 3), 0.3)  # by days apart

# In points of interest: what it costs to share a trait with all of those days.
_PATTERN, _RUNG, _MOTIFS = 16.0, 1.5, 2.0
# A weekday with few turn patterns would favour its most interesting one, so beyond this share of a year it costs more.
_FAIR_SHARE, _OVERUSED_PATTERN = 0.17, 120.0
_LOOK, _FAINT_LIKENESS = 6.0, 0.5


class Traits(NamedTuple):
    board: Board  # with its answer laid
    pattern: str | None
    motifs: frozenset[str]
    hardest_rung: float

    @classmethod
    def of(cls, board: Board, motifs: frozenset[str], metrics: Mapping[str, float]) -> "Traits":
        return cls(board, game_of(board).rules.pattern(board), motifs, metrics["hardest_rung"])


def sameness(traits: Traits, date: dt.date, calendar: Mapping[dt.date, Traits]) -> float:
    """Measure how much a board would repeat its weekday in the weeks around it, and the days beside it."""
    near = [
        (other, weight)
        for days, weight in _WEIGHTS.items()
        for way in (-1, 1)
        if (other := calendar.get(date + dt.timedelta(way * days)))
    ]
    if not near:
        return 0.0
    total = fsum(weight for _, weight in near)
    shared = fsum(weight * in_common(traits, other) for other, weight in near) / total
    # Rounded, so that the last bits of a sum, which differ between processors, do not choose the board.
    look = round(float(likeness(traits.board, [other.board for other, _ in near]).max()), 2)
    return shared + _LOOK * max(look - _FAINT_LIKENESS, 0)


def overuse(pattern: str | None, date: dt.date, patterns: Mapping[dt.date, str | None]) -> float:
    """Measure how far a turn pattern has more than its share of a weekday, within a year either way."""
    days = (date + dt.timedelta(weeks=weeks) for weeks in range(-YEAR, YEAR + 1) if weeks)
    used = [patterns[day] for day in days if day in patterns]
    return _OVERUSED_PATTERN * max(used.count(pattern) / len(used) - _FAIR_SHARE, 0) if pattern and used else 0.0


def in_common(one: Traits, other: Traits) -> float:
    motifs = len(one.motifs & other.motifs) / len(one.motifs | other.motifs) if one.motifs or other.motifs else 1
    same_turns = one.pattern is not None and one.pattern == other.pattern
    return _PATTERN * same_turns + _RUNG * (one.hardest_rung == other.hardest_rung) + _MOTIFS * motifs
