"""Adds, changes or removes a period of the plan, together with the generated drafts that no longer follow it."""

import datetime as dt
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial

from studio.core.board import Board, Labels, digest
from studio.core.errors import Refused
from studio.core.watch import Watch
from studio.core.words import counted
from studio.files.boards import dumps
from studio.files.dates import LAST_YEAR
from studio.files.writing import safe_name
from studio.workspace import facts, rules
from studio.workspace.changes import Changes
from studio.workspace.entry import Entry, Status
from studio.workspace.filling.dated import DatedSearch
from studio.workspace.filling.fill import shortfalls
from studio.workspace.filling.orders import Candidate
from studio.workspace.planning.history import History, UndoEntry
from studio.workspace.planning.replacing import is_as_generated, is_replaceable, replace_boards
from studio.workspace.series.plan import Period, Picture, Plan
from studio.workspace.series.plan_file import MOST_PERIODS
from studio.workspace.series.sampled_bands import sampled_band
from studio.workspace.state import State
from studio.workspace.storage import journal
from studio.workspace.storage.layout import SERIES
from studio.workspace.storage.plan_reader import picture_file
from studio.workspace.workspace import Workspace

_DAYS_TRIED = 7


def picture_of(board: Board) -> Picture:
    """Return a copy of a board for the plan to keep in a file of its own, so that the board can change or go."""
    name = f"{safe_name(board.labels.title, 'picture')[:24].rstrip('-')}-{digest(repr(board.grid))[:6]}"
    return Picture(f"pictures/{name}.toml", board.labelled(Labels(title=board.labels.title)))


def change_period(
    workspace: Workspace, history: History, old: Period | None, new: Period | None, reroll: bool, watch: Watch
) -> UndoEntry:
    """Put `new` in the place of `old`. With `reroll`, generated drafts that no longer follow the plan are replaced.

    Boards are generated first, to show that the period can be met. If it cannot, this raises and writes nothing.
    """
    state = workspace.state().sound()
    periods = _edited(state.settings.plan.periods, old, new)
    find_band = partial(sampled_band, workspace.folder, state.settings.game.name, state.settings.weights, watch=watch)
    planned = replace(state, settings=replace(state.settings, plan=Plan(periods, find_band)))
    strays = _strays(workspace, state, planned, [period for period in (old, new) if period], watch)
    rerolled = [entry for entry in strays if reroll and entry.status is Status.DRAFT and is_replaceable(state, entry)]
    dates = [entry.date for entry in rerolled if entry.date]
    found = _generated(workspace, planned, dates, watch)
    if new:
        _generated(workspace, planned, _untried_days(planned, new, dates), watch, quick=True)
    watch.check()
    facts.remember(workspace, [candidate[:2] for candidate in found.values()])
    with workspace.changing() as changes:
        now = changes.state
        if now.settings != state.settings or any(now.named.get(each.name) != each for each in rerolled):
            raise Refused("The calendar or the plan changed meanwhile, so nothing was saved. Try again.")
        copied = _write(workspace, changes, periods)
        replaced = replace_boards(changes, {date: candidate.board for date, candidate in found.items()})
        for before, after in _retitled(changes, planned, old, new, found):
            replaced.before.append(before)
            replaced.after.append(after)

    def undo() -> None:
        with journal.locked(workspace.folder):
            before = _restored(workspace.state().sound().settings.plan.periods, state.settings.plan.periods, old, new)
            history.put_back(replaced.before, replaced.after, replaced.events)
            with workspace.changing() as changes:
                _write(workspace, changes, before)
                in_use = {f"{SERIES}/{period.picture.path}" for period in before if period.picture}
                changes.files |= dict.fromkeys(copied - in_use)

    title = (new or old or periods[0]).title
    text = f"{'Removed' if not new else 'Changed' if old else 'Planned'} “{title}”"
    text += f", and replaced {counted(len(found), 'draft')}." if found else "."
    return history.record(UndoEntry(text, undo, _warning(planned, len(strays) - len(found), found)))


def _edited(periods: Sequence[Period], old: Period | None, new: Period | None) -> tuple[Period, ...]:
    """Return the periods with the change made. A new one goes before any that lie within it, so that those win."""
    if old and old not in periods:
        raise Refused(f"“{old.title}” has been changed or removed meanwhile. Open it again.")
    edited = list(periods)
    if old:
        at = edited.index(old)
        del edited[at]
    else:
        at = next((index for index, other in enumerate(periods) if new and _lies_within(other, new)), len(periods))
    edited[at:at] = [new] if new else []
    if len(edited) > MOST_PERIODS:
        raise Refused(f"The plan has {MOST_PERIODS:,} periods, which is the limit.")
    return tuple(edited)


def _lies_within(inner: Period, outer: Period) -> bool:
    same_days = (inner.first, inner.last) == (outer.first, outer.last)
    return bool(inner.last and outer.covers(inner.first) and outer.covers(inner.last) and not same_days)


def _restored(
    now: Sequence[Period], before: Sequence[Period], old: Period | None, new: Period | None
) -> tuple[Period, ...]:
    """Return today's periods without one earlier change."""
    if new and new not in now:
        raise Refused(f"That cannot be undone, because “{new.title}” has been changed or removed since.")
    if new or not old:
        return _edited(now, new, old)
    at = before.index(old)
    return (*now[:at], old, *now[at:])


def _strays(workspace: Workspace, state: State, planned: State, periods: Sequence[Period], watch: Watch) -> list[Entry]:
    """List the boards that could still be changed, and that do not suit their day under the new plan."""
    before, after, concerned = state.settings, planned.settings, []
    for entry in state.entries:
        date = entry.date
        if date and any(period.covers(date) for period in periods) and not state.is_settled(date):
            concerned += [entry] if before.day_plan(date).kind != after.day_plan(date).kind else []
    known, strays = facts.facts_of(workspace, concerned, watch=watch), []
    for entry in concerned:
        if not (entry.board and entry.date) or entry.exception:
            continue
        lost_its_picture = before.day_plan(entry.date).picture and not after.day_plan(entry.date).picture
        if lost_its_picture or rules.off_plan(after, entry.date, entry.board, known[entry.name]):
            strays.append(entry)
    return strays


def _untried_days(planned: State, period: Period, generated: Sequence[dt.date]) -> list[dt.date]:
    """List a date of each weekday that the period changes and that has not just been given a board."""
    if not planned.settings.game.can_generate:
        return []
    tried = {date.weekday() for date in generated if period.covers(date)}
    week = (period.first + dt.timedelta(days) for days in range(_DAYS_TRIED))
    dates = [date for date in week if period.covers(date) and date.year <= LAST_YEAR]
    return [date for date in dates if period.changes(date.weekday()) and date.weekday() not in tried]


def _generated(
    workspace: Workspace, planned: State, dates: Sequence[dt.date], watch: Watch, quick: bool = False
) -> dict[dt.date, Candidate]:
    if not dates:
        return {}
    weeks = DatedSearch(workspace, planned, dates, watch, seed="plan").weeks(quick=quick)
    return {pick.date: pick.candidate for week in weeks for pick in week.picks}


def _write(workspace: Workspace, changes: Changes, periods: Sequence[Period]) -> set[str]:
    """Write the plan, and each picture that has no file yet. Returns the names of those new files."""
    changes.replan(periods)
    copied = {
        f"{SERIES}/{picture.path}": dumps(picture.board)
        for picture in (period.picture for period in periods)
        if picture and not picture_file(workspace.folder, picture.path)
    }
    if lost := next((name for name in copied if not name.startswith(f"{SERIES}/pictures/") or ".." in name), None):
        raise Refused(f"The picture {lost.removeprefix(f'{SERIES}/')} is no longer there.")
    changes.files |= copied
    return set(copied)


def _retitled(
    changes: Changes, planned: State, old: Period | None, new: Period | None, replaced: Collection[dt.date]
) -> Iterator[tuple[Entry, Entry]]:
    """Give a generated board that stays on a one-day period its new title. Yields each as it was and as it is."""
    state = changes.state
    for date in {period.first for period in (old, new) if period and period.first == period.last} - set(replaced):
        for entry in state.calendar.get(date, ()):
            if is_as_generated(state, entry) and not state.is_settled(date):
                board, filing, _ = entry.readable()
                title = planned.settings.day_plan(date).special
                yield entry, changes.refile(entry, filing, board.labelled(board.labels._replace(title=title)))


def _warning(planned: State, left: int, found: Mapping[dt.date, Candidate]) -> str:
    sentences = []
    if left:
        stay = "stays" if left == 1 else "stay"
        sentences.append(f"{counted(left, 'board')} {stay} without following the plan. Reroll any that should.")
    sentences += shortfalls(planned.settings, found)
    return "\n".join(sentences)
