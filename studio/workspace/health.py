"""What is wrong with the calendar, and how long it will last."""

import datetime as dt
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import count, pairwise

from studio.core.recipe import WEEKDAYS
from studio.core.shown import Shown
from studio.core.verdict import Verdict
from studio.core.watch import Watch
from studio.core.words import counted
from studio.files.dates import monday_of
from studio.workspace import rules
from studio.workspace.entry import Entry, Status
from studio.workspace.facts import Facts, facts_of
from studio.workspace.folder import Folder
from studio.workspace.problems import Kind, Problem
from studio.workspace.rules import DAY
from studio.workspace.state import State

# These say that the workspace's files are damaged or disagree, which can be mended however old the day is.
_MENDED_IN_FILES = {Kind.BROKEN, Kind.PUBLISHED, Kind.CLASH, Kind.NUMBERING}


@dataclass(frozen=True)
class Health(Shown):
    problems: list[Problem]  # faults first
    days_left: int  # approved days in a row, from today or from the series' start if that is later
    runs_out: dt.date  # the first day from then that has no approved board

    @property
    def ok(self) -> bool:
        return not any(problem.fault for problem in self.problems)

    @property
    def outlook(self) -> str:
        left = counted(self.days_left, "approved day") if self.days_left else "No approved days"
        return f"{left} left: {self.runs_out} is the first day without an approved board."


def health(
    workspace: Folder, today: dt.date | None = None, *, watch: Watch | None = None, compute: bool = True
) -> Health:
    """Find the calendar's problems, and how many approved days are left.

    With `compute=False` nothing is proved or rated, so a board with no cached facts skips those checks.
    """
    state = workspace.state()
    today = today or state.today
    known = facts_of(workspace, [entry for entry in state.entries if entry.date], watch=watch, compute=compute)
    start = _start(state, today)
    found = [*_files(state, today), *_days(state, start), *_repeats(state)]
    found += [*_verdicts(state, known), *_routes(state, known), *_order(state, known)]
    open_problems = filter(None, (_still_open(state, problem) for problem in found if problem))
    problems = sorted(open_problems, key=lambda problem: (not problem.fault, problem.dates[:1]))
    left = next(n for n in count() if not any(entry.approved for entry in state.calendar.get(start + n * DAY, ())))
    return Health(problems, left, start + left * DAY)


def _still_open(state: State, problem: Problem) -> Problem | None:
    """Return the part of a problem that can still be put right. Nothing can change a day that players have had."""
    if problem.kind in _MENDED_IN_FILES or not problem.dates:
        return problem
    if all(map(state.is_over, problem.dates)):
        return None
    if problem.kind is Kind.GAP and state.is_over(problem.dates[0]):
        return rules.gap(state.today, problem.dates[-1])
    return problem


def _start(state: State, today: dt.date) -> dt.date:
    """Return the first day that needs a board, whether or not it still has one.

    A first date that is long past only numbers a game that was live before this workspace's boards.
    """
    stored = state.settings.first_date
    firsts = [*state.calendar, *([stored] if stored and today - stored <= 7 * DAY else [])]
    return max(today, min(firsts, default=today))


def _files(state: State, today: dt.date) -> Iterator[Problem | None]:
    yield from (Problem(Kind.SETTINGS, fault) for fault in (state.fault, state.unfinished) if fault)
    yield from (Problem(Kind.ACTIVITY, f"{fault}. Mend or delete the file.") for fault in state.unread_events)
    for entry in state.entries:
        if (day := entry.publication) and day.date > today and (objection := state.activity(entry).objection):
            text = f"It is published, but {objection} Withdraw the day to change it, or hand the board back."
            yield rules.with_board_named(entry, Problem(Kind.SENT_BACK, text))
        if entry.status in (Status.BROKEN, Status.LAPSED):
            yield rules.unapproved(entry)
        elif entry.board and entry.date and entry.date >= today and _should_fit(state, entry, entry.date):
            misfit = rules.misfit(state.settings, entry.board, entry.date)
            yield misfit and rules.with_board_named(entry, misfit)


def _should_fit(state: State, entry: Entry, date: dt.date) -> bool:
    """Return whether a board must fit its date. An approved one need not fit a new table, but must fit the plan."""
    planned = state.settings.day_plan(date).changed_by and not state.is_settled(date)
    return not entry.exception and bool(planned or not entry.approved)


def _days(state: State, start: dt.date) -> Iterator[Problem | None]:
    yield from (rules.altered(state, state.record[date]) for date in {*state.disputes, *(d.date for d in state.astray)})
    yield None if state.fault else rules.unrecorded(state)
    yield rules.renumbered(state)
    yield from (rules.changed_since_export(state, date) for date in state.exported)
    yield from (rules.collected(state, entry) for entry in state.entries)
    yield from (rules.clash(date, entries) for date, entries in state.calendar.items())
    yield from rules.gaps(state.calendar)
    first = min(state.calendar, default=start)
    if start < first:
        gap = rules.gap(start, first - DAY)
        yield gap._replace(text=f"{gap.text} If the series is to begin later, change its first date.")
    if state.numbering_warning:
        yield Problem(Kind.NUMBERING, state.numbering_warning, (first,))


def _repeats(state: State) -> Iterator[Problem]:
    for group in state.by_identity.values():
        scheduled = [(entry.date, entry) for entry in group if entry.date]
        for (before, one), (after, other) in pairwise(scheduled):
            text = f"{other.mention} repeats {one.mention}, perhaps turned or flipped."
            yield Problem(Kind.REPEAT, text, (before, after), (one.name, other.name))
        # A published board that was only moved is reported as that.
        for _, entry in scheduled[:1]:
            past = state.published_as(board := entry.readable().board)
            if past and past.name != entry.name and (repeat := rules.repeat(state, board, counts=lambda _: False)):
                yield rules.with_board_named(entry, repeat)


def _verdicts(state: State, known: Mapping[str, Facts]) -> Iterator[Problem]:
    for entry in state.entries:
        if not (entry.board and entry.name in known):
            continue
        if known[entry.name].out_of_time:
            text = "It is too hard to prove and rate in passing, so it was not checked. `studio rate` takes its time."
            yield rules.with_board_named(entry, Problem(Kind.SLOW, text))
        elif (verdict := known[entry.name].verdict) is not Verdict.UNIQUE:
            kind = Kind.UNSOUND if entry.approved else Kind.FAULTY
            yield rules.with_board_named(entry, Problem(kind, rules.verdict_sentence(entry.board, verdict)))


def _routes(state: State, known: Mapping[str, Facts]) -> Iterator[Problem]:
    uses = rules.RouteUses()
    for entry in state.entries:
        if entry.board and entry.date and entry.name in known:
            route = known[entry.name].route
            for date, name in uses.near(route, entry.date)[-1:]:
                if state.named[name] not in rules.copies(state, entry.board):
                    rest = f"{rules.REST_WEEKS} weeks"
                    text = f"The route of {name} ({date}) comes back within {rest}, in {entry.mention}."
                    yield Problem(Kind.ROUTE, text, (date, entry.date), (name, entry.name))
            uses.add(route, entry.date, entry.name)


def _order(state: State, known: Mapping[str, Facts]) -> Iterator[Problem]:
    weeks: dict[dt.date, dict[int, tuple[Entry, float]]] = defaultdict(dict)
    for entry in state.entries:
        if entry.date and entry.name in known and (score := known[entry.name].score) is not None:
            weeks[monday_of(entry.date)][entry.date.weekday()] = entry, score
    for monday, week in weeks.items():
        for pair in rules.unplanned_dips(state.settings, monday, {day: score for day, (_, score) in week.items()}):
            days = pair[::-1]
            later, earlier = (f"{WEEKDAYS[day]} {monday + day * DAY} ({week[day][1]:.1f})" for day in days)
            dates, names = tuple(monday + day * DAY for day in days), tuple(week[day][0].name for day in days)
            yield Problem(Kind.ORDER, f"{later} is no harder than {earlier}.", dates, names)
