"""Recording days as published, taking that back, and rebuilding a record that is lost or disputed."""

import datetime as dt
from collections.abc import Iterable
from dataclasses import replace

from studio.core.errors import Refused
from studio.workspace import rules
from studio.workspace.changes import Changes
from studio.workspace.folder import Folder
from studio.workspace.state import State
from studio.workspace.storage.record import Publication


def renumbering(state: State) -> str:
    """Return a sentence on how an export would renumber the series, which needs `accept_numbering` first.

    Empty if it would not.
    """
    if not (state.numbering_warning and state.origin and (stored := state.settings.first_date)):
        return ""
    return (
        f"Exporting would renumber the series for good: {state.origin[0]} becomes number 1, and {stored} becomes "
        f"number {state.number(stored):,} in place of {state.settings.first_number:,}."
    )


def accept_numbering(workspace: Folder) -> None:
    """Store the numbers as the calendar now shows them."""
    with workspace.changing() as changes:
        _store_numbering(changes)


def _store_numbering(changes: Changes) -> None:
    if origin := changes.state.origin:
        changes.settings = replace(changes.settings, first_date=origin[0], first_number=origin[1])


def refuse_to_publish(state: State) -> None:
    """Raise `Refused` if no day at all can go out."""
    if (text := renumbering(state)) and state.origin:
        raise Refused(
            f"Nothing was exported. {text} To agree, run `studio number {state.origin[0]} 1`. "
            "To keep the numbers, move the boards before the first date."
        )
    if problem := rules.renumbered(state) or rules.unrecorded(state):
        raise Refused(f"Nothing was exported. {problem.text}")


def publish(changes: Changes, days: Iterable[Publication], *, at_once: bool = True) -> None:
    """Record days as a pack has them: as published `at_once`, or else each when its date comes.

    Raises `Refused` if the workspace has come to differ from the pack while its boards were proved.
    """
    refuse_to_publish(state := changes.state)
    only_exported = {days[0].date for days in state.exported_files.values()}
    for day in days:
        _refuse_if_changed(state, day)
        if not at_once:
            changes.note_export(day)
        elif day.date not in state.record or day.date in only_exported:
            changes.record_day(day.date, state.record.get(day.date, day))
    _store_numbering(changes)


def _refuse_if_changed(state: State, day: Publication) -> None:
    entry, recorded = state.named.get(day.name), state.record.get(day.date)
    if not (entry and entry.board and entry.approved):
        raise Refused(f"{day.name} is not an approved board any more, so nothing went out.")
    moved = (entry.date, entry.board.fingerprint) != (day.date, day.fingerprint)
    differs = recorded and (recorded.number, recorded.fingerprint) != (day.number, day.fingerprint)
    if moved or differs or len(state.calendar[day.date]) > 1:
        raise Refused(f"{day.name} ({day.date}) changed during the export, so nothing went out.")
    if state.number(day.date) != day.number and not day.imported:
        raise Refused(
            f"The numbering changed during the export: {day.date} is now number {state.number(day.date):,}, "
            f"not {day.number:,}. Nothing went out."
        )


def published_between(state: State, first: dt.date, last: dt.date) -> list[dt.date]:
    """List the published days of a range."""
    return sorted(date for date in state.published_dates if first <= date <= last)


def withdraw(workspace: Folder, dates: Iterable[dt.date]) -> list[Publication]:
    """Take days off the published record, or forget that they were exported. Their boards stay approved."""
    with workspace.changing() as changes:
        gone = sorted(set(dates))
        out = changes.state.published_dates | changes.state.exported.keys()
        if missing := [date for date in gone if date not in out]:
            raise Refused(f"{missing[0]} is not published or exported, so nothing was withdrawn.")
        for date in gone:
            changes.record_day(date, None)
    state = changes.state
    lost = {date: Publication(date, state.number(date), e.name, "", None) for date, e in state.unrecorded.items()}
    known = {date: days[0] for date, days in state.exported.items()} | lost | dict(state.record)
    return [known[date] for date in gone]


def rebuild(changes: Changes, days: Iterable[Publication]) -> tuple[list[dt.date], list[str]]:
    """Record, from packs, the days that the record lacks or disputes. Their `name`s need not be known.

    Returns the dates that were recorded, and a sentence for each day on which a pack was not believed.
    """
    state, recorded, differences = changes.state, dict[dt.date, Publication](), []
    names = {entry.board.fingerprint: entry.name for entry in state.entries if entry.board}
    # A day that was withdrawn and released again is in two packs, and the calendar tells which came last.
    for day in sorted(days, key=lambda day: not _holder(state, day)):
        known = recorded.get(day.date) or (None if day.date in state.disputes else state.record.get(day.date))
        if not known:
            recorded[day.date] = day._replace(name=_holder(state, day) or names.get(day.fingerprint, day.name))
            changes.record_day(day.date, recorded[day.date])
        elif (known.number, known.fingerprint) != (day.number, day.fingerprint):
            what = "another board" if known.fingerprint != day.fingerprint else f"number {known.number:,}"
            differences.append(f"{day.date} is on the record with {what}. To change that, withdraw the day first.")
    if recorded and not state.record:  # the numbering may have been lost or changed too
        first = recorded[min(recorded)]
        if not state.settings.first_date or state.numbering_warning or state.number(first.date) != first.number:
            changes.settings = replace(changes.settings, first_date=first.date, first_number=first.number)
    return sorted(recorded), differences


def _holder(state: State, day: Publication) -> str | None:
    entries = state.calendar.get(day.date, ())
    return next((entry.name for entry in entries if entry.board and entry.board.fingerprint == day.fingerprint), None)
