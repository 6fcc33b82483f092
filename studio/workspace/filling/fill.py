"""Fill a workspace's empty dates with generated drafts."""

import datetime as dt
import time
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, closing, contextmanager, suppress
from typing import NamedTuple

from studio.core.board import Board
from studio.core.errors import Cancelled, InputError, Refused
from studio.core.recipe import WEEKDAYS
from studio.core.watch import Watch
from studio.core.words import counted, listed
from studio.files.dates import days_from, read_date, span
from studio.files.writing import writing_to
from studio.workspace import facts
from studio.workspace.changes import refuse_too_early
from studio.workspace.entry import Entry
from studio.workspace.filling.choosing import Choice, Pick
from studio.workspace.filling.dated import DatedSearch
from studio.workspace.filling.day_orders import UnmetPlan
from studio.workspace.filling.orders import Candidate, Seed, Theme, seed_text
from studio.workspace.filling.week import Week
from studio.workspace.problems import Kind, Problem
from studio.workspace.rules import band, unplanned_dips
from studio.workspace.series.settings import Settings
from studio.workspace.storage.layout import CACHE, private_folder
from studio.workspace.workspace import Day, Workspace

_SECONDS_BETWEEN_WRITES = 0.5
_DATES_NAMED = 4


class Filled(NamedTuple):
    entries: list[Entry]  # the new drafts, by date
    uneven: list[Problem]  # for each week that got boards and does not rise, dated by its Monday
    seed: str  # the one given, or the one drawn
    off_theme: Mapping[dt.date, str]  # the days that got an ordinary board, and why
    shortfalls: list[str]  # sentences on those days, and on days that left a band of the plan

    @property
    def warnings(self) -> list[str]:
        return self.shortfalls + [week.text for week in self.uneven]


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
    `written` has been told of each batch. If it is the plan that cannot be met, nothing is kept.
    """
    dates, watch, seed = days_from(*span(read_date(start, "start"), days)), watch or Watch(), seed_text(seed)
    if workers is not None and workers < 1:
        raise InputError(f"workers is {workers}; it must be at least 1")
    with _one_at_a_time(workspace, watch):
        state = workspace.state().sound()
        empty = [date for date in dates if state.is_free(date)]
        if empty:
            refuse_too_early(workspace.folder, state, empty[0])
        planned = [date for date in empty if state.settings.day_plan(date).changed_by]
        run = _Run(workspace, state.settings, max(planned, default=dt.date.min), written)
        try:
            with closing(DatedSearch(workspace, state, empty, watch, seed, theme).weeks(workers, quick)) as weeks:
                for choice in weeks:
                    run.take(choice)
        except UnmetPlan as refusal:
            run.discard()
            raise Refused(f"{refusal} Nothing was changed.") from None
        except (Cancelled, Refused) as stop:
            run.write()
            raise _stopped(stop, len(run.entries)) from None
        finally:
            run.write()
    off_theme = {date: candidate.off_theme for date, candidate in run.chosen.items() if candidate.off_theme}
    entries = sorted(run.entries, key=lambda entry: entry.date or dt.date.max)
    return Filled(entries, run.uneven, seed, off_theme, shortfalls(state.settings, run.chosen))


def shortfalls(settings: Settings, chosen: Mapping[dt.date, Candidate]) -> list[str]:
    """Say which new boards lack their theme, and which lie outside a band that the plan asks for."""
    ordinary, outside = defaultdict(list), []
    for date, candidate in sorted(chosen.items()):
        if candidate.off_theme:
            ordinary[candidate.off_theme].append(date)
        if settings.day_plan(date).changed_by and band(settings, date, candidate.score):
            outside.append(date)
    sentences = [
        f"{_days(dates)} got {'an ordinary board' if len(dates) == 1 else 'ordinary boards'}. {why}"
        for why, dates in ordinary.items()
    ]
    if outside:
        sentences.append(f"{_days(outside)} left the plan's band, since no board was found in it that is new enough.")
    return sentences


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
    """Yield different boards that could each take a date from the board now on it, for as long as more are found.

    Nothing is written. Raises `Refused` if there is none, or none with the theme.
    """
    date, state = read_date(date, "date"), workspace.state().sound()
    for candidate in DatedSearch(workspace, state, [date], watch or Watch(), seed, theme).alternatives(date, like):
        facts.remember(workspace, [candidate[:2]])
        yield candidate


@contextmanager
def _one_at_a_time(workspace: Workspace, watch: Watch) -> Iterator[None]:
    """Wait until no other run is filling, since two runs could break each other's rise. Other changes go on."""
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
    """Takes the weeks as they are chosen, and writes them in batches.

    It writes nothing before the last planned date is filled, since a period that cannot be met must change nothing.
    """

    def __init__(
        self,
        workspace: Workspace,
        settings: Settings,
        last_planned: dt.date,
        written: Callable[[list[Entry]], object] | None,
    ) -> None:
        self.entries: list[Entry] = []
        self.uneven: list[Problem] = []
        self.chosen: dict[dt.date, Candidate] = {}
        self._workspace, self._settings, self._last_planned, self._written = workspace, settings, last_planned, written
        self._pending: list[Pick] = []
        self._due = time.monotonic() + _SECONDS_BETWEEN_WRITES

    def take(self, choice: Choice) -> None:
        week = choice.week
        self.chosen |= {pick.date: pick.candidate for pick in choice.picks}
        self._pending += choice.picks
        if choice.refusal:
            return
        if dips := unplanned_dips(self._settings, week.monday, week.scores):
            self.uneven.append(Problem(Kind.ORDER, _uneven(week, dips), (week.monday,)))
        if time.monotonic() > self._due and week.date(6) >= self._last_planned:
            self.write()

    def discard(self) -> None:
        self._pending = []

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


def _days(dates: Sequence[dt.date]) -> str:
    if len(dates) <= _DATES_NAMED:
        return listed(f"{WEEKDAYS[date.weekday()]} {date}" for date in dates)
    weekdays = listed(f"{WEEKDAYS[day]}s" for day in sorted({date.weekday() for date in dates}))
    return f"{len(dates):,} days from {dates[0]} to {dates[-1]} ({weekdays})"


def _uneven(week: Week, dips: Sequence[tuple[int, int]]) -> str:
    def scored(day: int) -> str:
        return f"{WEEKDAYS[day]} ({week.scores[day]:.1f})"

    falls = listed(f"{scored(later)} is no harder than {scored(earlier)}" for earlier, later in dips)
    return f"The week of {week.monday} does not rise: {falls}. Move or reroll a board, or look at the weekday table."
