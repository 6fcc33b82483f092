"""Fill a workspace's empty dates with generated drafts."""

import datetime as dt
import time
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import replace
from functools import partial
from itertools import groupby
from typing import NamedTuple

from studio.core.board import Board
from studio.core.errors import Cancelled, InputError, Refused
from studio.core.recipe import ANY_SCORE, WEEKDAYS, Order
from studio.core.watch import Watch
from studio.core.words import counted, listed
from studio.core.workers import shared
from studio.files.dates import days_from, monday_of, read_date, span
from studio.files.writing import writing_to
from studio.workspace import facts
from studio.workspace.changes import refuse_too_early
from studio.workspace.entry import Entry
from studio.workspace.filling.choosing import Choice, Neighbours, Pick, choose
from studio.workspace.filling.orders import Candidate, Seed, Theme, seed_text
from studio.workspace.filling.shortlist import DaySearch, shortlists
from studio.workspace.filling.themes import week_orders
from studio.workspace.filling.week import Week
from studio.workspace.problems import Kind, Problem
from studio.workspace.state import State
from studio.workspace.storage.layout import CACHE, private_folder
from studio.workspace.workspace import Day, Workspace

_SECONDS_BETWEEN_WRITES = 0.5
_DATES_NAMED = 4


class Filled(NamedTuple):
    entries: list[Entry]  # the new drafts, by date
    uneven: list[Problem]  # for each week that got boards and does not rise, dated by its Monday
    seed: str  # the one given, or the one drawn
    off_theme: Mapping[dt.date, str]  # the days that got an ordinary board, and why

    @property
    def warnings(self) -> list[str]:
        days = defaultdict(list)
        for date, why in sorted(self.off_theme.items()):
            days[why].append(date)
        return [_ordinary(dates, why) for why, dates in days.items()] + [week.text for week in self.uneven]


def fill(
    workspace: Workspace,
    start: Day,
    days: int,
    seed: Seed = None,
    watch: Watch | None = None,
    workers: int | None = None,
    theme: Theme | None = None,
    quick: bool = False,
    written: Callable[[list[Entry]], object] | None = None,
) -> Filled:
    """Put a draft on each empty date. The same seed and workspace give the same boards, whatever the `workers`.

    Raises `Refused` for a day that cannot be made, and `Cancelled`. The boards finished by then are kept, and
    `written` has been told of each batch.
    """
    dates, watch, seed = days_from(*span(read_date(start, "start"), days)), watch or Watch(), seed_text(seed)
    if workers is not None and workers < 1:
        raise InputError(f"workers is {workers}; it must be at least 1")
    with _one_at_a_time(workspace, watch):
        state = workspace.state().sound()
        empty = [date for date in dates if state.is_free(date)]
        if empty:
            refuse_too_early(workspace.folder, state, empty[0])
        orders, off_theme = week_orders(state.settings, theme or Theme(), seed, {d.weekday() for d in empty}, watch)
        neighbours = Neighbours(workspace, state, empty, watch)
        weeks = [replace(week, quick=quick) for week in _weeks(state, orders, empty, neighbours)]
        run = _Run(workspace, off_theme, written)
        try:
            watch.report(f"Generating {counted(len(empty), 'board')}", 0)
            with closing(shared(shortlists, weeks, watch.muted(), workers)) as made:
                for week, lists in zip(weeks, made, strict=True):
                    run.take(choose(week, lists, neighbours, watch.muted()), neighbours)
                    text = f"Generated {run.count:,} of {len(empty):,} boards, up to {week.date(week.empty[-1])}"
                    watch.report(text, run.count / len(empty))
                    watch.check()
        except (Cancelled, Refused) as stop:
            run.write()
            raise _stopped(stop, len(run.entries)) from None
        finally:
            run.write()
    return Filled(sorted(run.entries, key=lambda entry: entry.date or dt.date.max), run.uneven, seed, run.off_theme)


def keep_as_drafts(workspace: Workspace, made: Iterable[Candidate], total: int, watch: Watch) -> list[Entry]:
    """Add boards with no date. As in `fill`, those made before a refusal or a cancel are kept."""
    found: list[Candidate] = []
    try:
        for candidate in made:
            found.append(candidate)
            watch.report(f"Generated {len(found):,} of {total:,} boards", len(found) / total)
    except (Cancelled, Refused) as stop:
        raise _stopped(stop, len(found)) from None
    finally:
        facts.remember(workspace, [candidate[:2] for candidate in found])
        entries = workspace.add_all((candidate.board, None) for candidate in found)
    return entries


def _stopped(stop: Cancelled | Refused, kept: int) -> Cancelled | Refused:
    return type(stop)(f"{stop} Kept the {counted(kept, 'board')} made so far." if kept else str(stop))


def candidates(
    workspace: Workspace,
    date: Day,
    seed: Seed = None,
    watch: Watch | None = None,
    theme: Theme | None = None,
    like: Board | None = None,
) -> Iterator[Candidate]:
    """Different boards that could each take a date from the board now on it, for as long as more are found.

    Nothing is written. Raises `Refused` if there is none, or none with the theme.
    """
    date, watch, state = read_date(date, "date"), watch or Watch(), workspace.state().sound()
    day, theme = date.weekday(), theme or Theme()
    orders, off_theme = week_orders(state.settings, theme, seed_text(seed), [day], watch)
    if off_theme:
        raise Refused(f"No board for a {WEEKDAYS[day]}. {off_theme[day]}")
    neighbours = Neighbours(workspace, state, [date], watch)
    [week] = _weeks(state, orders, [date], neighbours)
    found: list[Pick] = []
    search = DaySearch(week, day, orders[day], "candidate", watch.muted(), partial(neighbours.objection, date, found))
    first, band = None if like else search.best(), ANY_SCORE
    if first:  # the rest are asked for in the narrowest band that it met
        band = next(each for each in (week.aim(day), orders[day].recipe.band, band) if each.holds(first.score))
    if first and first.off_theme:
        first, band = None, ANY_SCORE
    while True:
        try:
            candidate = first or search.make(band, like, () if like else [pick.candidate for pick in found])
        except Refused:
            if found:
                return
            raise
        first = None
        pick = neighbours.pick(date, candidate)
        # Boards like one another may well share its route, and only one of them will take the day.
        found.append(pick._replace(route=None) if like else pick)
        facts.remember(workspace, [candidate[:2]])
        yield candidate


def _weeks(state: State, orders: tuple[Order, ...], empty: Sequence[dt.date], neighbours: Neighbours) -> list[Week]:
    """The weeks of some dates, with the scores of the boards on their other days."""
    weeks = []
    for monday, dates in groupby(empty, monday_of):
        days = tuple(date.weekday() for date in dates)
        others = {day: neighbours.scores.get(monday + dt.timedelta(day)) for day in range(7) if day not in days}
        scores = {day: score for day, score in others.items() if score is not None}
        weeks.append(Week(state.settings.game.name, orders, monday, scores, days))
    return weeks


@contextmanager
def _one_at_a_time(workspace: Workspace, watch: Watch) -> Iterator[None]:
    """Two runs that took turns at a week would each break the other's rise. Other changes need not wait."""
    from filelock import FileLock, Timeout

    with ExitStack() as stack:
        with writing_to(workspace.folder):
            lock = FileLock(private_folder(workspace.folder, CACHE) / "filling.lock")
            while True:
                watch.check()
                with suppress(Timeout):
                    stack.enter_context(lock.acquire(timeout=0.1))
                    break
                watch.report("Waiting for another run to finish")
        yield


class _Run:
    """Takes the weeks as they are chosen, and writes them in batches."""

    def __init__(
        self, workspace: Workspace, off_theme: Mapping[int, str], written: Callable[[list[Entry]], object] | None
    ) -> None:
        self.entries: list[Entry] = []
        self.uneven: list[Problem] = []
        self.off_theme: dict[dt.date, str] = {}
        self.count = 0
        self._workspace, self._weekdays_off_theme, self._written = workspace, off_theme, written
        self._pending: list[Pick] = []
        self._due = time.monotonic() + _SECONDS_BETWEEN_WRITES

    def take(self, choice: Choice, neighbours: Neighbours) -> None:
        for pick in choice.picks:
            neighbours.add(pick)
            if why := pick.candidate.off_theme or self._weekdays_off_theme.get(pick.date.weekday()):
                self.off_theme[pick.date] = why
        self._pending += choice.picks
        self.count += len(choice.picks)
        if choice.refusal:
            raise Refused(choice.refusal)
        if choice.week.dips():
            self.uneven.append(Problem(Kind.ORDER, _uneven(choice.week), (choice.week.monday,)))
        if time.monotonic() > self._due:
            self.write()

    def write(self) -> None:
        pending, self._pending, began = self._pending, [], time.monotonic()
        if pending:
            facts.remember(self._workspace, [pick.candidate[:2] for pick in pending])
            self.entries += (new := self._workspace.add_all((pick.candidate.board, pick.date) for pick in pending))
            if self._written:
                self._written(new)
        # Each write looks at the whole folder, so in a large one they come less often.
        now = time.monotonic()
        self._due = now + min(max(_SECONDS_BETWEEN_WRITES, 8 * (now - began)), 8 * _SECONDS_BETWEEN_WRITES)


def _ordinary(dates: Sequence[dt.date], why: str) -> str:
    if len(dates) <= _DATES_NAMED:
        days = listed(f"{WEEKDAYS[date.weekday()]} {date}" for date in dates)
    else:
        weekdays = listed(f"{WEEKDAYS[day]}s" for day in sorted({date.weekday() for date in dates}))
        days = f"{len(dates):,} days from {dates[0]} to {dates[-1]} ({weekdays})"
    return f"{days} got {'an ordinary board' if len(dates) == 1 else 'ordinary boards'}. {why}"


def _uneven(week: Week) -> str:
    def scored(day: int) -> str:
        return f"{WEEKDAYS[day]} ({week.scores[day]:.1f})"

    dips = listed(f"{scored(later)} is no harder than {scored(earlier)}" for earlier, later in week.dips())
    return f"The week of {week.monday} does not rise: {dips}. Move or reroll a board, or look at the weekday table."
