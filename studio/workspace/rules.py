"""Each rule of the calendar, once. Approval, health, filling, findings, export, verify and import choose from these.

A rule gives the `Problem` that breaks it, or None. Nothing here reads a file, proves or rates.
"""

import datetime as dt
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import pairwise
from typing import TYPE_CHECKING

from studio.core.board import Board
from studio.core.recipe import WEEKDAYS, Band
from studio.core.verdict import Verdict
from studio.core.words import counted, from_to, listed
from studio.games import game_of
from studio.workspace.entry import Entry, Status
from studio.workspace.problems import Kind, Problem
from studio.workspace.series.plan import DayPlan
from studio.workspace.series.settings import Settings
from studio.workspace.state import State
from studio.workspace.storage.record import Publication

if TYPE_CHECKING:
    from studio.workspace.facts import Facts

DAY = dt.timedelta(1)
REST_WEEKS = 26  # until a route may come back
ROUTE_REST = dt.timedelta(weeks=REST_WEEKS)

_VERDICTS = {
    Verdict.UNIQUE: "It has exactly one answer, which uses the whole {supply}.",
    Verdict.NONE: "It has no answer.",
    Verdict.SHORTCUT: "It has a shortcut: an answer that leaves a {piece} in the {supply}.",
    Verdict.MULTIPLE: "It has more than one answer.",
    Verdict.UNKNOWN: "Its proof did not finish in time.",
}


def entry_problem(entry: Entry, kind: Kind, text: str, brief: str = "") -> Problem:
    return Problem(kind, text, (entry.date,) if entry.date else (), (entry.name,), brief=brief)


def with_board_named(entry: Entry, problem: Problem) -> Problem:
    """Return a problem with its board's name put in front, for a list about many boards."""
    return entry_problem(entry, problem.kind, f"{entry.mention}: {problem.text}", problem.text)


# A board


def verdict_sentence(board: Board, verdict: Verdict) -> str:
    return _VERDICTS[verdict].format(piece=game_of(board).piece, supply=game_of(board).supply)


def unapproved(entry: Entry) -> Problem | None:
    """Check that a board can be read and that its approval holds."""
    if not entry.board:
        return entry_problem(entry, Kind.BROKEN, f"{entry.name} cannot be read: {entry.fault}")
    if entry.status is Status.LAPSED:
        return entry_problem(
            entry, Kind.LAPSED, f"The approval of {entry.mention} has lapsed. {entry.reason}", entry.reason
        )
    if entry.approved:
        return None
    standing = "rejected" if entry.status is Status.REJECTED else "a draft"
    return entry_problem(
        entry, Kind.DRAFT, f"{entry.name} is {standing}, not approved.", f"It is {standing}, not approved."
    )


def misfit(settings: Settings, board: Board, date: dt.date) -> Problem | None:
    """Check that a board has the size and pieces that its date asks for, and the plan's picture if there is one."""
    text = settings.misfit(board, date)
    return Problem(Kind.MISFIT, text, (date,)) if text else None


def guess(settings: Settings, date: dt.date | None, fair: bool | None) -> Problem | None:
    """Check that a board needs no guess, unless its weekday's row allows one."""
    if fair is not False or (date and settings.day_plan(date).shape.guessing):
        return None
    return Problem(Kind.GUESS, "A player needs a guess to solve it.", (date,) if date else ())


def band(settings: Settings, date: dt.date, score: float) -> Problem | None:
    """Check that a score is within its date's band.

    The band gives way to a theme or a picture that the plan asks for.
    """
    asked = settings.day_plan(date)
    if asked.band_gives_way or asked.recipe.band.holds(score):
        return None
    return Problem(Kind.BAND, band_sentence(settings, date, score), (date,))


def band_of_day(state: State, entry: Entry) -> Band | None:
    """Return the band to show a dated board against. A past board that was made to another row has none."""
    if not entry.date:
        return None
    asked = state.settings.day_plan(entry.date)
    return None if entry.board and state.is_settled(entry.date) and asked.misfits(entry.board) else asked.band


def band_sentence(settings: Settings, date: dt.date, score: float) -> str:
    asked = settings.day_plan(date)
    if not (ends := asked.band):
        return f"Its score is {score:.1f}. A picture has no band."
    where = f"Its score, {score:.1f}, is {ends.side(score)}"
    if asked.band_gives_way and not ends.holds(score):
        return f"{where} the band of {ends}, which gives way to the period's theme."
    if asked.changed_by:
        return f"{where} the band of {ends} for {settings.kind_of_day(date)}."
    return f"{where} {WEEKDAYS[date.weekday()]}'s band of {ends}."


def off_theme(settings: Settings, date: dt.date, board: Board, known: "Facts") -> Problem | None:
    """Check that a board has the motif, the deduction and the symmetry that the plan gives its date."""
    asked = settings.day_plan(date)
    if not (known.metrics and (lacking := asked.lacks(board.with_answer(known.answer), known.motifs, known.metrics))):
        return None
    return Problem(Kind.MISFIT, f"It lacks {listed(lacking)}, which {settings.kind_of_day(date)} asks for.", (date,))


def off_plan(settings: Settings, date: dt.date, board: Board, known: "Facts") -> Problem | None:
    """Check that a board follows the plan: it fits its date, has the theme, and is within the band."""
    outside = None if known.score is None else band(settings, date, known.score)
    return misfit(settings, board, date) or off_theme(settings, date, board, known) or outside


# Repeats


def copies(state: State, board: Board, besides: str | None = None) -> list[Entry]:
    """Return the entries that hold this puzzle, perhaps turned, flipped or reversed. `besides` names its own file."""
    return [entry for entry in state.by_identity.get(board.identity, ()) if entry.name != besides]


def repeat(
    state: State, board: Board, besides: str | None = None, counts: Callable[[Entry], bool] = lambda other: True
) -> Problem | None:
    """Check that a board repeats no published board, with or without its file, and no entry that `counts`."""
    other = next(filter(counts, copies(state, board, besides)), None)
    if other:
        return Problem(Kind.REPEAT, f"It repeats {other.mention}, perhaps turned or flipped.")
    if past := state.published_as(board):
        return Problem(Kind.REPEAT, f"It repeats the board published on {past.date}, perhaps turned or flipped.")
    return None


def first_copies(boards: Iterable[Board]) -> dict[int, int]:
    """Find the repeats within a list. Return the index of each, with that of its first copy."""
    first: dict[str, int] = {}
    found = {index: first.setdefault(board.identity, index) for index, board in enumerate(boards)}
    return {index: earlier for index, earlier in found.items() if earlier != index}


class RouteUses:
    """When each route is used. A route may come back after `ROUTE_REST`, and no sooner."""

    def __init__(self) -> None:
        self._uses: dict[str, list[tuple[dt.date, str]]] = defaultdict(list)

    def add(self, route: str | None, date: dt.date, name: str = "") -> None:
        if route:
            self._uses[route].append((date, name))

    def near(self, route: str | None, date: dt.date) -> list[tuple[dt.date, str]]:
        """Return the dates and names that keep `route` from `date`, in the order that they were added."""
        return [use for use in self._uses.get(route or "", ()) if too_soon(use[0], date)]


def too_soon(one: dt.date, other: dt.date) -> bool:
    """Return whether two dates are too near to share a route."""
    return abs(one - other) < ROUTE_REST


# The days


def dips(scores: Mapping[int, float], rising_days: int) -> list[tuple[int, int]]:
    """List each pair of days in which the later is no harder. `scores` are by weekday, Monday being 0."""
    days = sorted(day for day in scores if day < rising_days)
    return [(earlier, later) for earlier, later in pairwise(days) if scores[later] <= scores[earlier]]


def unplanned_dips(settings: Settings, monday: dt.date, scores: Mapping[int, float]) -> list[tuple[int, int]]:
    """List the `dips` of a week, less those that the plan asks for.

    A picture stands outside the rise, and so does a day whose band the plan has put below that of the day before.
    """
    asked = {day: settings.day_plan(monday + day * DAY) for day in scores}

    def planned(earlier: DayPlan, later: DayPlan) -> bool:
        return bool(earlier.changed_by or later.changed_by) and sum(later.recipe.band) <= sum(earlier.recipe.band)

    found = dips({day: score for day, score in scores.items() if not asked[day].picture}, settings.game.rising_days)
    return [(earlier, later) for earlier, later in found if not planned(asked[earlier], asked[later])]


def gaps(dates: Iterable[dt.date]) -> Iterator[Problem]:
    """Yield each run of days with no board between the first date and the last."""
    for before, after in pairwise(sorted(dates)):
        if after - before > DAY:
            yield gap(before + DAY, after - DAY)


def gap(first: dt.date, last: dt.date) -> Problem:
    span = f"on {first}" if first == last else f"from {first} to {last} ({(last - first).days + 1:,} days)"
    return Problem(Kind.GAP, f"There is a gap: no board {span}.", (first, last))


def clash(date: dt.date, entries: Sequence[Entry]) -> Problem | None:
    """Check that a date has only one board."""
    names = tuple(entry.name for entry in entries)
    text = f"{listed(names)} share the date {date}. Keep one."
    return Problem(Kind.CLASH, text, (date,), names) if len(names) > 1 else None


# What has gone out


def collected(state: State, entry: Entry) -> Problem | None:
    """Check that a board which has gone out in a collection is not on a coming day, unless that was allowed."""
    if not (entry.board and entry.date and entry.date > state.today):
        return None
    if not (collection := state.collection_of(entry.board)) or state.is_allowed(entry.board):
        return None
    brief = f"It has gone out in the collection {collection}, so players may know it before {entry.date}."
    text = f"{entry.name}: {brief} To use it all the same, run `studio allow {entry.name}`."
    return entry_problem(entry, Kind.COLLECTED, text, brief)


def changed_since_export(state: State, date: dt.date) -> Problem | None:
    """Check that a coming day is still as its pack has it."""
    entries = state.calendar.get(date, ())
    fingerprints = {entry.board.fingerprint for entry in entries if entry.board}
    for day in state.exported.get(date, ()):
        if day.fingerprint not in fingerprints:
            now = "no board" if not entries else "an edited one" if entries[0].name == day.name else entries[0].name
            change = f"the pack has {day.name}, and the calendar has {now}"
        elif day.number != state.number(date):
            change = f"it is number {day.number:,} in the pack, and {state.number(date):,} in the calendar"
        else:
            continue
        brief = f"{date} has changed since it was exported: {change}."
        text = f"{brief} Export it again and replace that pack, or the pack's version is published on that day."
        return Problem(Kind.EXPORTED, text, (date,), tuple(entry.name for entry in entries), brief=brief)
    return None


def altered(state: State, day: Publication) -> Problem | None:
    """Check that a published day still has its board, and has only one record."""
    if rivals := state.disputes.get(day.date):
        ways = listed(f"{each.name} as number {each.number} at {each.difficulty or 0:.2f}" for each in rivals)
        text = (
            f"{day.date} was released in different ways: {ways}. "
            "Run `studio rebuild` on the pack that players have, or withdraw the day and release it again."
        )
        return Problem(Kind.PUBLISHED, text, (day.date,), tuple(each.name for each in rivals))
    if any(entry.publication for entry in state.calendar.get(day.date, ())):
        return None
    entry = state.named.get(day.name)
    same = entry and entry.board and entry.board.fingerprint == day.fingerprint
    fate = "is missing" if not entry else "was moved off its date" if same else "was edited"
    text = f"{day.name}, published on {day.date} as number {day.number}, {fate}. Put it back, or withdraw the day."
    return Problem(Kind.PUBLISHED, text, (day.date,), (day.name,))


def renumbered(state: State) -> Problem | None:
    """Check that the published days keep their numbers."""
    if not (dates := state.renumbered):
        return None
    day = state.record[dates[0]]
    text = (
        f"The settings renumber {counted(len(dates), 'published day')}: {day.date} was number {day.number} and would "
        f"be {state.number(day.date)}. Put the first date and number back: `studio number {day.date} {day.number}`."
    )
    return Problem(Kind.PUBLISHED, text, tuple(dates))


def unrecorded(state: State) -> Problem | None:
    """Check that every published day is on the record."""
    if not (dates := sorted(state.unrecorded)):
        return None
    span = from_to(dates[0], dates[-1])
    text = (
        f"The published record has lost {counted(len(dates), 'day')} ({span}). Restore series/published from git, "
        "import the released packs, or run `studio rebuild` on them. If players never had those days, withdraw them."
    )
    return Problem(Kind.PUBLISHED, text, tuple(dates), tuple(state.unrecorded[date].name for date in dates))
