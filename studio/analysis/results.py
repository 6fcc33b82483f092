"""What players made of each day: a live game's totals, or else the same figures from the logged plays."""

import datetime as dt
from collections import defaultdict
from collections.abc import Sequence
from statistics import fmean, median

import numpy as np
import pandas as pd

from studio.analysis.rated_boards import DATE, WEEKDAY, RatedBoards
from studio.core.recipe import WEEKDAYS
from studio.results.counted_plays import left_out
from studio.results.plays import PlayLog, PlayOutcome
from studio.results.store import Plays
from studio.results.totals import DayTotals, with_boards
from studio.workspace.entry import Entry
from studio.workspace.state import State

_OUTCOME = pd.CategoricalDtype([outcome.value for outcome in PlayOutcome])
_COLUMNS: dict[str, str | pd.CategoricalDtype] = {
    "date": DATE,
    "players": "int64",
    **dict.fromkeys(("solve_rate", "median_seconds", "flawless_rate", "hint_rate", "hints"), "float64"),
    "source": pd.CategoricalDtype(["totals", "plays"]),
    "weekday": WEEKDAY,
    **dict.fromkeys(("score", "expected_seconds"), "float64"),
    **dict.fromkeys(("title", "author", "file", "game"), "string"),
}


def results(rated: RatedBoards, plays: Plays) -> pd.DataFrame:
    """Return a row for each day that has been played. Plays follow their board to the date that it has now."""
    state = rated.state
    entries = state.by_fingerprint
    days: dict[dt.date, dict[str, list[PlayLog]]] = defaultdict(lambda: defaultdict(list))
    alike = defaultdict(list)
    for log, reason in zip(plays.logs, left_out(plays.logs), strict=True):
        if not reason:
            alike[log.board.fingerprint, log.date].append(log)
    for (fingerprint, date), logs in alike.items():
        if (entry := entries.get(fingerprint)) and entry.date and not _is_on(state, logs[0]):
            date = entry.date
        if date and logs[0].board.game == rated.game.name:
            days[date][fingerprint] += logs
    rows = {}
    for date, versions in days.items():
        # Of a day whose board was edited or replaced, the board that is there now, else the one played most.
        logs = max(versions.values(), key=lambda logs: (logs[0].board.fingerprint in entries, len(logs)))
        entry = entries.get(logs[0].board.fingerprint)
        known = rated.facts.get(entry.name) if entry else None
        par = rated.game.rules.par(known.answer) if known and known.answer else None
        rows[date] = _row(rated, _summed(date, logs, par), entry, "plays")
    for day in with_boards(state, plays.totals):
        rows[day.date] = _row(rated, day, entries.get(day.board.fingerprint) if day.board else None, "totals")
    ordered = [rows[date] for date in sorted(rows)]
    return pd.DataFrame({name: pd.Series([row.get(name) for row in ordered], dtype=t) for name, t in _COLUMNS.items()})


def _is_on(state: State, log: PlayLog) -> bool:
    entries = state.calendar.get(log.date, ()) if log.date else ()
    return any(entry.board and entry.board.fingerprint == log.board.fingerprint for entry in entries)


def _summed(date: dt.date, logs: Sequence[PlayLog], par: int | None) -> DayTotals:
    wins = [log for log in logs if log.outcome is PlayOutcome.WON]
    times = [log.seconds for log in wins if log.timed]
    tapped = par is not None and all(log.taps is not None for log in wins) and any(log.taps for log in logs)
    return DayTotals(
        date,
        len(logs),
        solve_rate=len(wins) / len(logs),
        flawless_rate=sum(log.taps == par and not log.hints for log in wins) / len(logs) if tapped else None,
        hint_rate=fmean(log.hints > 0 for log in logs),
        median_seconds=median(times) if times else None,
        hints=fmean(log.hints for log in logs),
    )


def _row(rated: RatedBoards, day: DayTotals, entry: Entry | None, source: str) -> dict[str, object]:
    row = {"date": day.date, "players": day.players, **day.figures, "source": source, "game": rated.game.name}
    if entry and entry.board:
        row |= {"title": entry.title, "author": entry.board.labels.author.strip(), "file": entry.name}
        row |= {"score": rated.scores.get(entry.name), "expected_seconds": rated.expected_seconds(entry.name)}
    return row | {"weekday": WEEKDAYS[day.date.weekday()]}


def plays_table(logs: Sequence[PlayLog]) -> pd.DataFrame:
    """Return a row for each play, by date, tester and id. They are sorted last, since logs read faster unsorted."""
    codes, days = pd.factorize(np.array([log.date for log in logs], dtype=object))  # few, so each is converted once
    ids, outcomes = [log.id for log in logs], {outcome: code for code, outcome in enumerate(PlayOutcome)}
    columns = {
        "date": pd.Series([*days, None], dtype=DATE).to_numpy()[codes],
        "title": pd.array([log.board.labels.title for log in logs], dtype="string"),
        "tester": pd.array([log.tester for log in logs], dtype="string"),
        "seconds": np.array([log.seconds for log in logs], dtype=float),
        "taps": _whole([log.taps for log in logs]),
        "hints": _whole([log.hints for log in logs]),
        "outcome": pd.Categorical.from_codes([outcomes[log.outcome] for log in logs], dtype=_OUTCOME),
        "own": np.array([log.own for log in logs], dtype=bool),
        "fingerprint": pd.array([log.board.fingerprint for log in logs], dtype="string"),
        "id": pd.array(ids, dtype="string"),
    }
    by_id = pd.DataFrame(columns).take(sorted(range(len(ids)), key=ids.__getitem__))
    return by_id.sort_values(["date", "tester"], ignore_index=True)  # stable, on several columns


def _whole(counts: Sequence[int | None]) -> pd.arrays.IntegerArray:
    values = np.array([-1 if count is None else count for count in counts], dtype="int64")
    return pd.arrays.IntegerArray(values, values < 0)
