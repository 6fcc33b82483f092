"""Gives each column of a table a role. A role that is neither certain nor an answer is only a proposal."""

import datetime as dt
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

import pandas as pd

from studio.results.reading import cells
from studio.results.reading.columns import Column, Reading
from studio.results.reading.roles import (
    HINTS,
    IGNORE,
    NOT_DAILY,
    OF_PLAYS,
    OF_TOTALS,
    PAGE_EVENT,
    PLAYERS,
    ROLES,
    UNITS,
    VOLATILE,
    WORDS,
    family,
    known_as,
    names_the_puzzle,
    words_of,
)

DateOf = Callable[[int], dt.date | None]  # gives the date of a puzzle's number

_PAGE_KEYS = ("event", "id", "fingerprint", "date", "seconds", "taps", "hints")
_MOST_OUTCOMES = 12  # a column of more different words than this is not taken for a possible outcome


def propose(headings: Sequence[str], first_rows: pd.DataFrame, answered: Mapping[str, str], date_of: DateOf) -> Reading:
    columns = [Column(heading, at, first_rows[at]) for at, heading in enumerate(headings)]
    if kind := next((each for each in columns if each.says("type") and PAGE_EVENT in each.values), None):
        return Reading(columns, {kind.heading.removesuffix("type") + key: key for key in _PAGE_KEYS}, of_the_page=True)
    # A total or a row of units must not be taken for a column's values. Unlike the others, it names no day.
    if day := next((each for each in columns if each.dated or names_the_puzzle(each.heading)), None):
        dated = day.cells.isin([text for text in day.cells.unique() if cells.day(text.strip())])
        columns = [replace(each, cells=each.cells[dated]) for each in columns] if dated.any() else columns
    found = {each: (-1, answered[each.heading]) if each.heading in answered else _certain(each) for each in columns}
    known = {column: role for column, (_, role) in sorted(found.items(), key=lambda item: item[1][0]) if role}
    reading = Reading(columns, totals=_are_totals(columns, known, answered))
    for column, role in known.items():
        _take(reading, column, role, answered)
    if reading.totals and reading.names_the_puzzle and (day := reading.holder("date")):
        # The players of one puzzle on several dates add up, even if each date comes in a file of its own.
        for column in (each for each in known if known[each] == "date" and not reading.role(each)):
            reading.roles[column.heading] = "segment"
            if column.differs_from(day, date_of):
                reading.propose(column, "segment", "may be the date of play, so that a puzzle’s rows add up")
    # Dates come first, since what a column could change depends on what the table lacks.
    for column in sorted(columns, key=lambda column: not column.dated):
        if not reading.role(column) and column.values and (guess := _guess(reading, column, date_of)):
            reading.propose(column, guess)
    return reading


def _certain(column: Column) -> tuple[int, str]:
    """Return the rank and role of a column whose whole heading is known, if its values suit that role."""
    for rank, role in known_as(column.heading):
        suits = {
            "date": column.dated or words_of(column.heading) == "date",
            "number": column.whole,
            "outcome": column.yes_no or not column.numeric,
            "status": column.words <= WORDS.keys(),
            "gave_up": column.yes_no,
            **dict.fromkeys(("clock", "median_clock"), column.has_units),
            **dict.fromkeys(("players", "started", "solved", "flawless"), not column.fractional),
        }
        taken = {"status": "outcome"}.get(role, role.replace("clock", "seconds"))
        if suits.get(role, True) and not (taken in UNITS and column.may_be_minutes_as_hours):
            return rank, taken
    return 0, ""


def _are_totals(columns: Sequence[Column], known: Mapping[Column, str], answered: Mapping[str, str]) -> bool:
    """Return whether a row counts players. Otherwise it is a play, or an event of one."""
    counts = {
        column: role for column, role in known.items() if role in OF_TOTALS and (role == "players" or not column.yes_no)
    }
    roles, figures = set(known.values()), set(counts.values())
    if any(column.heading in answered for column in counts):
        return True
    if roles & {"tester", "player", "id"} or UNITS.keys() & answered.values():
        return False
    if roles & UNITS.keys():  # a row for each time, with its number of players, repeats its day
        repeats = any(column.cells.duplicated().any() for column, role in known.items() if family(role) == "date")
        return "players" in figures and (len(figures) > 1 or "segment" in roles or not repeats)
    counted_events = (
        "count" in roles and bool(roles & {"event", "outcome"}) and not any(each.has_units for each in columns)
    )
    return bool(figures) or counted_events or any(each.says(f"{PLAYERS}|median") for each in columns if each.numeric)


def _take(reading: Reading, column: Column, role: str, answered: Mapping[str, str]) -> None:
    """Give a column its role, unless the role means something else in this kind of table, or is another column's."""
    if reading.totals and role == "count" and reading.has("event", "outcome"):
        role = "players"
    elif role in ("solved", "outcome") and (column.numeric or not reading.totals):
        role = "solved" if reading.totals and not (column.yes_no and len(column.words) > 1) else "outcome"
    if column.heading not in answered and role in (OF_PLAYS | {"hints"} if reading.totals else OF_TOTALS):
        return
    role = {"mean_hints": "hints", "count": "players" if reading.totals else role}.get(role, role)
    role = f"median_{role}" if reading.totals and f"median_{role}" in ROLES else role
    rival = None if role in (IGNORE, "segment") else reading.holder(role)
    if not rival:
        reading.roles[column.heading] = role
        if role == "outcome" and column.heading not in answered and column.has_starts:
            starts = column.cells.map(lambda text: WORDS.get(cells.word(text)) == "started").mean()
            reading.propose(column, "event" if starts >= 0.5 else role, "has starts, so a play may have several rows")
    elif family(role) == "date" and column.heading in answered:
        reading.roles |= {rival.heading: IGNORE, column.heading: role} if role == "number" else {column.heading: IGNORE}
    elif family(role) == "date" and names_the_puzzle(column.heading) and not reading.names_the_puzzle:
        reading.propose(column, role, "names the puzzle, which beats the date of play")
    elif (
        family(role) in ("time", "outcome", "solved")
        and rival.heading not in answered
        and not column.cells.equals(rival.cells)
    ):
        reading.propose(column, IGNORE, f"could be {ROLES[role]}, and so could “{rival.heading:.40}”")
    elif not (reading.totals and family(role) == "date"):  # there, a second date may tell segments apart
        reading.roles[column.heading] = IGNORE


def _guess(reading: Reading, column: Column, date_of: DateOf) -> str | None:
    """Return a role to propose for a column of no certain meaning, or None if it cannot change the result."""
    day = reading.holder("date")
    if column.dated and not day:
        return "date"
    if VOLATILE.search(words_of(column.heading)):
        return None
    if column.names_puzzles and not reading.names_the_puzzle:
        return "date" if column.dated else "number"
    if column.words & NOT_DAILY and not reading.totals:
        return "segment"
    for words, kind, *roles in HINTS:
        if (role := roles[reading.totals]) and column.says(words) and getattr(column, kind) and _lacks(reading, role):
            return _fitted(column, role)
        if role and column.says(words) and column.numeric and not column.coded and kind == "numeric":
            return None  # a second figure of a kind that the table has
    if not reading.has("event") and column.has_starts:
        return "event"
    if column.words & WORDS.keys():
        return IGNORE if reading.has("outcome") else "outcome"
    if reading.totals and reading.tells_apart(column):
        return "segment"
    if day and not reading.names_the_puzzle and column.follows(day, date_of):
        return "other_puzzle"
    if column.dated or column.weekdays:
        return None
    if reading.totals:
        if column.numeric:
            return None if reading.has("solve_rate", "solved", "failure_rate", "event", "outcome") else IGNORE
        return "segment" if len(column.words) == 1 else IGNORE
    if column.numeric and not column.coded:
        return None if reading.has("seconds") else "seconds" if reading.missing else "other_time"
    unexplained = not reading.has("outcome") and 1 < column.cells.nunique() <= _MOST_OUTCOMES
    return IGNORE if unexplained and not column.says(r"u?u?id|e ?mail|user\w*|device|session|name") else None


def _lacks(reading: Reading, role: str) -> bool:
    """Return whether a column in this role would add to what the table has."""
    if family(role) == "date" or role == "other_puzzle":
        return not reading.names_the_puzzle
    if role == "player":
        return reading.has("event") and not reading.has("player", "id")
    others = {"id": ["event"], "failed": ["solved", "solve_rate"], "other_time": ["seconds"], "total_hints": ["hints"]}
    others["other_score"] = ["outcome", "event", "gave_up"]
    return role in ("other_outcome", "segment") or not reading.has(role, *others.get(role, ()))


def _fitted(column: Column, role: str) -> str:
    """Turn a hinted role into the one that suits the column's unit and values."""
    if role == "id" and not column.cells.is_unique:
        return IGNORE
    if role == "seconds" and column.may_be_minutes_as_hours:
        return "minutes_seconds"
    if family(role) == "time":
        long = column.mostly(re.compile(r"[0-9]{5,}").fullmatch)
        return role.replace("seconds", column.unit or ("milliseconds" if long else "seconds"))
    shares = {"solved": "solve_rate", "failed": "failure_rate", "flawless": "flawless_rate", "total_hints": "hint_rate"}
    if column.says("rate|pct|percent|share") or "%" in column.values[0]:
        return shares.get(role, role)
    return (shares | {"total_hints": "hints"}).get(role, role) if column.fractional else role
