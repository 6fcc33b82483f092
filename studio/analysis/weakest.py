"""Finds the weakest boards of a range of dates, and a better board for each.

A board is ranked only against those of its weekday that the plan asks the same of, since a small or an easy board can
never be as interesting as a large or a hard one.
"""

import datetime as dt
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import islice
from statistics import median
from typing import NamedTuple

from studio.analysis.findings import find
from studio.analysis.rated_boards import RatedBoards, Selection
from studio.core.errors import Refused
from studio.core.recipe import WEEKDAYS
from studio.core.watch import Watch
from studio.files.dates import monday_of
from studio.workspace import rules
from studio.workspace.entry import Entry
from studio.workspace.facts import remember
from studio.workspace.filling.dated import DatedSearch
from studio.workspace.filling.orders import Candidate, Seed
from studio.workspace.planning.replacing import is_replaceable
from studio.workspace.problems import Kind
from studio.workspace.workspace import Workspace

_CURED_BY_A_REROLL = (Kind.GUESS, Kind.DIP, Kind.SPIKE, Kind.BAND)
_FEWEST_COMPARED, _MOST_COMPARED = 8, 24  # new boards for each day


class WeakBoard(NamedTuple):
    entry: Entry
    date: dt.date
    score: float
    interest: float
    rank: int  # by interest among its peers, 1 being the least interesting
    peers: int  # how many boards in the range are asked to be like it, itself included
    peer_name: str  # what they are called, such as "Sundays"
    usual: float  # their median interest
    findings: Sequence[str]  # those that a new board would end
    has_motif: bool

    @property
    def reason(self) -> str:
        """Why the board is among the weakest, in sentences."""
        if self.findings:
            return " ".join(self.findings)
        place = "The least" if self.rank == 1 else f"Among the {self.rank} least"
        among = f"{self.peers:,} {self.peer_name}"
        text = f"{place} interesting of {among}: {self.interest:.1f}, where {self.usual:.1f} is usual."
        return text if self.has_motif else f"{text} Its answer turns on no motif."


def weakest(rated: RatedBoards, selection: Selection, count: int) -> list[WeakBoard]:
    """List up to `count` weak boards, the weakest first. Those with a finding come before those that are only dull.

    Specials, starred boards, a designer's own and days that have gone out are compared with, but never listed.
    """
    state, groups = rated.state, defaultdict(list)
    for entry in rated.entries(selection):
        if entry.date and entry.name in rated.scores_now:
            kind = entry.date.weekday(), state.settings.day_plan(entry.date).kind
            groups[kind].append((rated.facts[entry.name].interest or 0.0, entry.date, entry))
    findings = defaultdict(list)
    for finding in find(rated, selection):
        if finding.kind in _CURED_BY_A_REROLL:
            findings[finding.name].append(finding.text)
    weak, kinds_of = [], Counter(weekday for weekday, _ in groups)
    for (weekday, _), boards in groups.items():
        peer_name = f"{WEEKDAYS[weekday]}s" + " that are planned alike" * (kinds_of[weekday] > 1)
        usual = median(interest for interest, _, _ in boards)
        for rank, (interest, date, entry) in enumerate(sorted(boards, key=lambda each: each[:2]), 1):
            asked = state.settings.day_plan(date)
            spared = asked.special or asked.picture or not is_replaceable(state, entry)
            if not spared and (findings[entry.name] or interest < usual):
                figures = rated.scores_now[entry.name], interest, rank, len(boards), peer_name, usual
                has_motif = bool(rated.facts[entry.name].motifs)
                weak.append(WeakBoard(entry, date, *figures, findings[entry.name], has_motif))
    # The rank counts as a share of the peers, since to be the duller of two says little.
    weak.sort(key=lambda each: (not each.findings, each.rank / (each.peers + 1), each.interest - each.usual))
    return weak[:count]


def better_boards(
    workspace: Workspace, rated: RatedBoards, weak: Sequence[WeakBoard], watch: Watch, seed: Seed = None
) -> Iterator[tuple[WeakBoard, Candidate | None]]:
    """Yield each weak board with a better one, or with None if there is none. Any offers can be taken together."""
    search = DatedSearch(workspace, rated.state, sorted(each.date for each in weak), watch, seed)
    scores = {
        entry.date: rated.scores_now[entry.name]
        for entry in rated.state.entries
        if entry.date and entry.name in rated.scores_now
    }
    offered: dict[dt.date, float] = {}
    for board in weak:
        best = None
        with suppress(Refused):
            for tried, candidate in enumerate(islice(search.alternatives(board.date), _MOST_COMPARED), 1):
                fits = all(_fits(rated, board.date, candidate, week) for week in (scores, scores | offered))
                if fits and (not best or candidate.rating.interest > best.rating.interest):
                    best = candidate
                if tried >= _FEWEST_COMPARED and best and best.rating.interest >= board.usual:
                    break
        if best and (board.findings or round(best.rating.interest, 1) > round(board.interest, 1)):
            search.reserve(board.date, best)
            remember(workspace, [best[:2]])
            offered[board.date] = best.score
            yield board, best
        else:
            yield board, None


def _fits(rated: RatedBoards, date: dt.date, candidate: Candidate, scores: Mapping[dt.date, float]) -> bool:
    """Return whether a new board would be within its day's band, and in no dip."""
    settings, monday = rated.state.settings, monday_of(date)
    week = {day: scores[other] for day in range(7) if (other := monday + day * rules.DAY) in scores}
    dips = rules.unplanned_dips(settings, monday, week | {date.weekday(): candidate.score})
    return not rules.band(settings, date, candidate.score) and not any(date.weekday() in pair for pair in dips)
