"""Judging a pack by itself, with no workspace."""

import datetime as dt
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from studio.core.board import Answer
from studio.core.errors import Refused
from studio.core.watch import Watch
from studio.packs.pack import Day, Pack
from studio.packs.proof import prove, step_of
from studio.workspace import rules


class VerifiedDay(NamedTuple):
    day: Day
    answer: Answer = ()  # the proved one, unless there is a fault
    fault: str = ""


def verify(pack: Pack, seconds: float, watch: Watch) -> list[str]:
    """A sentence for everything that is wrong."""
    faults = [(day.date, fault) for day, _, fault in judge(pack.days, seconds, watch) if fault]
    faults += [(day.date, "Its board gives the answer away.") for day in pack.days if day.board.intended]
    if any(day.answer for day in pack.days):
        faults += [(day.date, "Its answer is missing from the pack.") for day in pack.days if day.answer is None]
    faults += [*_calendar(pack.days), *_repeats(pack.days)]
    return [*pack.damage, *(f"{date}: {fault}" for date, fault in sorted(faults))]


def judge(days: Sequence[Day], seconds: float, watch: Watch) -> Iterator[VerifiedDay]:
    """Prove each board with both solvers, and hold the pack's answer and par against the proof."""
    for index, day in enumerate(days):
        try:
            answer = prove(day.board, seconds, step_of(watch, f"Proving {day.date}", index / len(days)))
        except Refused as refusal:
            yield VerifiedDay(day, fault=str(refusal))
            continue
        if day.answer not in (None, answer):
            yield VerifiedDay(day, fault="The pack's answer is not the board's answer.")
        elif day.par not in (None, par := day.game.rules.par(answer)):
            yield VerifiedDay(day, fault=f"The pack gives a par of {day.par}, but the answer has {par or 'no par'}.")
        else:
            yield VerifiedDay(day, answer)


def _calendar(days: Sequence[Day]) -> Iterator[tuple[dt.date, str]]:
    dates = Counter(day.date for day in days)
    yield from ((date, "This date has more than one board.") for date in dates if dates[date] > 1)
    yield from ((gap.dates[0], gap.text) for gap in rules.gaps(dates))
    # The numbering that most days agree on is believed, so that the fault names the day that slipped.
    [(offset, _)] = Counter(day.number - day.date.toordinal() for day in days).most_common(1)
    for day in days:
        if day.number != (number := day.date.toordinal() + offset):
            yield day.date, f"Its number is {day.number}, but the other days make it {number}."
        elif number < 1:
            yield day.date, f"Its number is {number}, but numbers start at 1."


def _repeats(days: Sequence[Day]) -> Iterator[tuple[dt.date, str]]:
    for index, first in rules.first_copies(day.board for day in days).items():
        yield days[index].date, f"It repeats the board of {days[first].date}, perhaps turned or flipped."
