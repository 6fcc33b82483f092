"""Works out what a set of imports comes to, with each play and each player counted once.

The result depends only on which imports there are. So it is right after git has merged two branches, and after an
import has been taken back.
"""

import datetime as dt
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from studio.results.imports import Import
from studio.results.plays import PlayLog, PlayOutcome
from studio.results.totals import DayTotals, added_up
from studio.workspace.migrations.plays import is_outdated

_MARK = 8  # the characters of one checksum


def merged_plays(imports: Sequence[Import]) -> list[PlayLog]:
    """Return each play once. Two logs are of one play if they have the same id, or are the same row of two tables."""
    best: dict[str, PlayLog] = {}
    for each in sorted(imports, key=lambda each: each.order):
        for log in each.plays:
            best[log.id] = later_log(best[log.id], log) if log.id in best else log
    # Equal rows under the same headings have equal ids already, unless an earlier release made one of the ids.
    layouts = defaultdict(list)
    for each in imports:
        if each.marks is not None and each.plays:
            layouts[tuple(each.marks), not each.is_early].append(each)
    if len(layouts) > 1:
        kept: list[tuple[Sequence[str], list[PlayLog]]] = []
        for layout in sorted(layouts, key=lambda layout: (-len(layout[0]), layout)):
            logs = [log for each in layouts[layout] for log in each.plays if best.get(log.id) is log]
            for headings, others in kept:
                for log in _same_rows(logs, layout[0], others, headings):
                    del best[log.id]
                logs = [log for log in logs if log.id in best]
            kept.append((layout[0], logs))
    return list(best.values())


def later_log(one: PlayLog, other: PlayLog) -> PlayLog:
    """Choose between two logs of one play: the one that got further, or a table's correction of a row."""
    old, new = (one, other) if one.revision <= other.revision else (other, one)
    if new.marks is None or new.revision == old.revision:
        stale = new.progress < old.progress
    else:  # an export from before the play had ended is no correction
        stale = new.outcome is PlayOutcome.UNFINISHED and (not new.seconds or new.seconds < old.seconds)
    taken, dropped = (old, new) if stale else (new, old)
    return taken if taken.tester or not dropped.tester else replace(taken, tester=dropped.tester, own=dropped.own)


def _same_rows(
    logs: Sequence[PlayLog], headings: Sequence[str], others: Sequence[PlayLog], other_headings: Sequence[str]
) -> Iterable[PlayLog]:
    """Yield the logs that say what one of the others says, and agree with it in each column that both tables had."""

    def key_for(own: Sequence[str]) -> Callable[[PlayLog], object]:
        starts = [own.index(heading) * _MARK for heading in sorted({*headings} & {*other_headings})]
        return lambda log: (log.result, *[(log.marks or "")[start : start + _MARK] for start in starts])

    dates, key, other_key = {log.date for log in logs}, key_for(headings), key_for(other_headings)
    unmatched = Counter(other_key(log) for log in others if log.date in dates)
    for log in logs if unmatched else ():
        if unmatched[found := key(log)] > 0:
            unmatched[found] -= 1
            yield log


class _Part(NamedTuple):
    totals: DayTotals
    stands: bool  # False once an import has overridden it. It can still supply a figure that the others lack

    @property
    def rank(self) -> tuple[bool, int, bool, int]:
        """A day's players only grow, so the fuller export is the later one. An overall row has the exact median."""
        return self.stands, self.totals.players, not self.totals.segment, self.totals.revision


def merged_totals(imports: Sequence[Import]) -> list[DayTotals]:
    """Return each day's totals once, by date."""
    days: dict[dt.date, list[tuple[Import, DayTotals]]] = defaultdict(list)
    for each in imports:
        for part in each.totals:
            days[part.date].append((each, part))
    return [_day(list(_standing(days[date]))) for date in sorted(days)]


def _standing(day: Sequence[tuple[Import, DayTotals]]) -> Iterable[_Part]:
    earlier = [(part.revision, part.players) for each, part in day if each.is_early]
    forced = [(each.overrides, part) for each, part in day if each.overrides]
    for each, part in day:
        if not (each.is_early and is_outdated(part.revision, part.players, earlier)):
            # Overriding one platform's totals says nothing of another platform's.
            rivals = (
                sources for sources, new in forced if new.segment == part.segment or new.split_by != part.split_by
            )
            yield _Part(part, not any(each.source in sources for sources in rivals))


def _day(parts: Sequence[_Part]) -> DayTotals:
    """Return one day's totals from its parts.

    Segments under the same headings add up. Those under other headings are another view of the same players.
    """
    versions, views = defaultdict(list), defaultdict(list)
    for part in parts:
        versions[part.totals.segment].append(part)
    for rivals in versions.values():
        best = _best(rivals)
        views[best.totals.split_by, best.stands].append(best.totals)
    sums = [
        _Part(replace(added_up(segments), segment=segments[0].segment if segments[1:] else ()), stands)
        for (_, stands), segments in views.items()
    ]
    return replace(_best(sums).totals, segment=())


def _best(rivals: Sequence[_Part]) -> _Part:
    first, *rest = sorted(rivals, key=lambda part: part.rank, reverse=True)
    return first._replace(totals=first.totals.completed([part.totals for part in rest])) if rest else first
