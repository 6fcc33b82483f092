"""Fill a workspace's empty dates with generated drafts."""

import datetime as dt
import secrets
import time
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, closing, contextmanager, suppress
from functools import partial
from itertools import groupby
from typing import NamedTuple

from studio.core.board import Board
from studio.core.errors import Cancelled, InputError, Refused
from studio.core.recipe import WEEKDAYS
from studio.core.watch import Watch
from studio.core.words import counted, listed
from studio.files.dates import days_from, read_date, span
from studio.files.writing import encoded, writing_to
from studio.workspace import facts
from studio.workspace.entry import Entry
from studio.workspace.filling.week import Candidate, FillOptions, Week, choose
from studio.workspace.filling.workers import drafted
from studio.workspace.repeats import routes
from studio.workspace.rules import RouteUses, repeat, too_soon
from studio.workspace.state import State
from studio.workspace.storage.layout import CACHE, private_folder
from studio.workspace.workspace import Day, Workspace

_SECONDS_BETWEEN_WRITES = 0.5

Seed = int | str | None


class Uneven(NamedTuple):
    """A week that got boards, and whose score does not rise."""

    monday: dt.date
    text: str


class Filled(NamedTuple):
    entries: list[Entry]  # the new drafts, by date
    uneven: list[Uneven]
    seed: str  # the one given, or the one drawn


def fill(
    workspace: Workspace,
    start: Day,
    days: int,
    seed: Seed = None,
    watch: Watch | None = None,
    workers: int | None = None,
    wishes: Mapping[str, int] | None = None,
    rung: str | None = None,
) -> Filled:
    """Put a draft on each empty date. The same seed and workspace give the same boards, whatever the `workers`.

    Raises `Refused` for a day that cannot be made, and `Cancelled`. The boards finished by then are kept.
    """
    dates, watch = days_from(*span(read_date(start, "start"), days)), watch or Watch()
    if workers is not None and workers < 1:
        raise InputError(f"workers is {workers}; it must be at least 1")
    with _one_at_a_time(workspace, watch):
        state = workspace.state().sound()
        options = _fill_options(state, seed, wishes, rung)
        empty = [date for date in dates if date not in state.calendar and date not in state.record]
        if empty:
            state.refuse_too_early(empty[0])
        run = _Filler(workspace, _Taken(workspace, state, empty, watch), len(empty), watch)
        weeks = _weeks(workspace, state, options, empty, watch)
        try:
            with closing(drafted(weeks, workers, watch.muted())) as drafts:
                for week, found in zip(weeks, drafts, strict=True):
                    run.settle(week, found)
        except (Cancelled, Refused) as stop:
            run.write()
            kept = f" Kept the {counted(len(run.entries), 'board')} made so far."
            raise type(stop)(f"{stop}{kept if run.entries else ''}") from None
        finally:
            run.write()
    return Filled(sorted(run.entries, key=lambda entry: entry.date or dt.date.max), run.uneven, options.seed)


def candidates(
    workspace: Workspace, date: Day, count: int = 6, seed: Seed = None, watch: Watch | None = None
) -> list[Candidate]:
    """Different boards, easiest first, that could each take a date from the board now on it. Nothing is written.

    There are fewer than `count` if no more can be found.
    """
    date, watch, state = read_date(date, "date"), watch or Watch(), workspace.state().sound()
    [week] = _weeks(workspace, state, _fill_options(state, seed, None, None), [date], watch)
    taken, found = _Taken(workspace, state, [date], watch), list[Candidate]()
    objection = partial(taken.objection, date)
    for number in range(count):
        watch.report(f"Generating candidate {number + 1} of {count}", number / count)
        try:
            candidate = choose(week, date.weekday(), f"candidate {number}", watch.muted(), objection)
        except Refused:
            if found:
                break
            raise
        if found and not _rises(week, date.weekday(), candidate) and _rises(week, date.weekday(), found[0]):
            break
        taken.add(date, candidate.board)
        found.append(candidate)
    facts.remember(workspace, [candidate[:2] for candidate in found])
    return sorted(found, key=lambda candidate: candidate.score)


def _rises(week: Week, day: int, candidate: Candidate) -> bool:
    return week.window(day).holds(candidate.score)


def _fill_options(state: State, seed: Seed, wishes: Mapping[str, int] | None, rung: str | None) -> FillOptions:
    settings, seed = state.settings, secrets.randbelow(10**9) if seed is None else seed
    return FillOptions(
        settings.game.name, settings.week, settings.weights, encoded(str(seed)).decode(), dict(wishes or {}), rung
    )


def _monday(date: dt.date) -> dt.date:
    return date - dt.timedelta(date.weekday())


def _weeks(
    workspace: Workspace, state: State, options: FillOptions, empty: Sequence[dt.date], watch: Watch
) -> list[Week]:
    """The weeks of some dates, with the scores of the boards on their other days."""
    days = {monday: tuple(date.weekday() for date in dates) for monday, dates in groupby(empty, _monday)}
    beside = [e for e in state.entries if e.date and e.date.weekday() not in days.get(_monday(e.date), range(7))]
    known = facts.facts_of(workspace, beside, watch=watch)
    scores: dict[dt.date, dict[int, float]] = defaultdict(dict)
    for entry in beside:
        if entry.date and entry.name in known and (score := known[entry.name].score) is not None:
            scores[_monday(entry.date)][entry.date.weekday()] = score
    return [Week(options, monday, scores[monday], days[monday]) for monday in days]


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


class _Taken:
    """The boards that may not come again, rejected and unscheduled ones too, and when each route is used."""

    def __init__(self, workspace: Workspace, state: State, dates: Sequence[dt.date], watch: Watch) -> None:
        self._state, self._rules, self._made = state, state.settings.game.rules, set[str]()
        self._routes = RouteUses()
        near = {
            entry.name: (entry, entry.date)
            for entry in state.entries
            if dates and entry.date and too_soon(entry.date, min(max(entry.date, dates[0]), dates[-1]))
        }
        for name, route in routes(workspace, [entry for entry, _ in near.values()], watch).items():
            self._routes.add(route, near[name][1])

    def objection(self, date: dt.date, board: Board) -> str | None:
        if self._routes.near(self._rules.route(board), date):
            return "the routes are all in use within 26 weeks"
        taken = board.identity in self._made or repeat(self._state, board)
        return "the workspace has them all already" if taken else None

    def add(self, date: dt.date, board: Board) -> None:
        self._made.add(board.identity)
        self._routes.add(self._rules.route(board), date)


class _Filler:
    """Takes drafts in order, replaces those that clash with what came before, and writes them in batches."""

    def __init__(self, workspace: Workspace, taken: _Taken, total: int, watch: Watch) -> None:
        self.entries: list[Entry] = []
        self.uneven: list[Uneven] = []
        self._workspace, self._taken, self._total, self._watch = workspace, taken, total, watch
        self._pending: dict[dt.date, Candidate] = {}
        self._made = 0
        self._due = time.monotonic() + _SECONDS_BETWEEN_WRITES

    def settle(self, week: Week, drafts: Iterable[Candidate]) -> None:
        as_drafted = True
        self._report(week.monday)
        for day, candidate in zip(week.order(), drafts, strict=True):
            date = week.date(day)
            objection = partial(self._taken.objection, date)
            if objection(candidate.board) or not (as_drafted or _rises(week, day, candidate)):
                candidate, as_drafted = choose(week, day, "again", self._watch.muted(), objection), False
            week = week.filled(day, candidate.score)
            self._taken.add(date, candidate.board)
            self._pending[date] = candidate
            self._made += 1
            self._report(date)
        if week.dips():
            self.uneven.append(Uneven(week.monday, _uneven(week)))
        if time.monotonic() > self._due:
            self.write()

    def _report(self, date: dt.date) -> None:
        self._watch.report(
            f"Generated {self._made:,} of {self._total:,} boards, up to {date}", self._made / self._total
        )
        self._watch.check()

    def write(self) -> None:
        pending, self._pending, began = self._pending, {}, time.monotonic()
        if pending:
            facts.remember(self._workspace, [candidate[:2] for candidate in pending.values()])
            self.entries += self._workspace.add_all((candidate.board, date) for date, candidate in pending.items())
        # Each write looks at the whole folder, so in a large one they come less often.
        now = time.monotonic()
        self._due = now + min(max(_SECONDS_BETWEEN_WRITES, 8 * (now - began)), 8 * _SECONDS_BETWEEN_WRITES)


def _uneven(week: Week) -> str:
    def scored(day: int) -> str:
        return f"{WEEKDAYS[day]} ({week.scores[day]:.1f})"

    dips = listed(f"{scored(later)} is no harder than {scored(earlier)}" for earlier, later in week.dips())
    return f"The week of {week.monday} does not rise: {dips}. Move or reroll a board, or look at the weekday table."
