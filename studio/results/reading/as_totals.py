"""Merges the rows of a table of totals into each day's, so that no player is counted twice."""

import datetime as dt
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any

import pandas as pd

from studio.core.errors import InputError
from studio.files.dates import read_dates
from studio.files.text import prefix_errors
from studio.results.reading import cells
from studio.results.reading.roles import BLANK, IGNORE, LABEL_MEANINGS, OVERALL, VOLATILE, words_of
from studio.results.reading.rows import MOST_ROWS_KEPT, PASSED_OVER, Rows
from studio.results.reading.words import STARTED, WON
from studio.results.totals import FIGURES, DayTotals, added_up

Segment = tuple[tuple[str, str], ...]
Figures = dict[str, Any]  # a row of totals by role, with its `line`

_MAYBE_OVERALL = re.compile(r"\W*(all|total|overall|every\w*|sum|combined|both|global|worldwide)\b.*")
_UNLABELLED = "(unlabelled)"
_RATES_OF = {"solve_rate": "solved", "failure_rate": "failed", "flawless_rate": "flawless", "hints": "total_hints"}


def days_of_totals(rows: Rows, frame: pd.DataFrame) -> Iterator[DayTotals]:
    """Yield a part for each segment of each day, or one for the day if the table has its overall row."""
    if rows.text is None:
        raise InputError(f"there are too many rows of totals; the limit is {MOST_ROWS_KEPT:,}")
    counts = frame.reindex(columns=["players", "started", "solved", "failed"])
    players = counts["players"].fillna(counts["started"]).fillna(counts["solved"] + counts["failed"])
    frame = rows.account.skip(frame.assign(players=players, line=frame.index), ~(players > 0), "with no players")
    text, ending = rows.text.loc[frame.index], rows.reading.column("event", "outcome")
    frame = frame.assign(segment=_segments(rows, frame, text), word=ending.read(text, cells.word) if ending else "")
    frame = rows.account.skip(frame, frame["segment"].isna(), PASSED_OVER)
    by_event = set(frame["meaning"]) > {WON}
    rows.account.merged += len(frame)  # less one for each part that comes of them
    days: dict[int, dict[Segment, dict[str, Figures]]] = defaultdict(lambda: defaultdict(dict))
    # Of several exports of the same players, the fullest comes last, and so counts.
    for row in _told_apart(rows, frame).sort_values("players", kind="stable").to_dict("records"):
        given = {str(role): cell for role, cell in row.items() if not pd.isna(cell)}
        days[row["day"]][row["segment"]][row["word"]] = given
    for ordinal, segments in days.items():
        date = dt.date.fromordinal(ordinal)
        parts = {key: _part(date, key, list(found.values()), by_event) for key, found in segments.items()}
        if whole := parts.pop((), None):
            parts = {(): whole.completed([added_up(list(parts.values()))] if parts else [])}
        rows.account.merged -= len(parts)
        yield from parts.values()


def _told_apart(rows: Rows, frame: pd.DataFrame) -> pd.DataFrame:
    """Ask about different rows of one day and segment. If they are of different players, give each its own segment."""
    versions = frame.drop_duplicates([role for role in frame if role != "line"])
    if not (turns := versions.groupby(["day", "segment", "word"], sort=False).cumcount()).any():
        return frame
    are_snapshots = any(each.dated and VOLATILE.search(words_of(each.heading)) for each in rows.reading.columns)
    doubt = "stands for rows of one day that nothing tells apart"
    if rows.words.ask(_UNLABELLED, "overall" if are_snapshots else "segment", doubt, LABEL_MEANINGS) != "segment":
        return frame
    numbered = [((_UNLABELLED, str(turn)), *key) for key, turn in zip(versions["segment"], turns, strict=True)]
    return versions.assign(segment=pd.Series(numbered, versions.index, object))


def _segments(rows: Rows, frame: pd.DataFrame, text: pd.DataFrame) -> "pd.Series[Any]":
    """Return each row's segment, in which an overall label has no part. It is None for a row that is passed over."""
    labels = pd.DataFrame(index=frame.index)
    for column in rows.reading.columns:
        if (role := rows.reading.role(column)) not in ("date", "segment"):
            continue
        own = column.read(text, str)
        days = own.map(cells.day) if column.dated else own
        if role == "segment":
            labels[words_of(column.heading)] = days
            with suppress(InputError):  # a date is one label, however a later file spells it
                dates = read_dates((day, "") for day in days) if column.dated else days
                labels[words_of(column.heading)] = list(map(str, dates))
        if column.mostly(lambda cell: ":" in cell) and own.groupby([frame["day"], days]).nunique().max() > 1:
            labels["time of day"] = own.map(lambda cell: cell.removeprefix(cells.day(cell)))
    meanings = {heading: _label_meanings(rows, frame, labels, heading) for heading in sorted(map(str, labels))}

    def segment(*row: str) -> Segment | None:
        own = [(heading, label, meanings[heading][label]) for heading, label in zip(meanings, row, strict=True)]
        if any(meaning == IGNORE for _, _, meaning in own):
            return None
        return tuple((heading, cells.label_digest(label)) for heading, label, meaning in own if meaning != "overall")

    return pd.Series([segment(*row) for _, *row in labels[list(meanings)].itertuples()], frame.index, object)


def _label_meanings(rows: Rows, frame: pd.DataFrame, labels: pd.DataFrame, heading: str) -> Mapping[str, str]:
    """Return whether each label of a column stands for a segment or for all the players."""
    keys = [frame["day"], frame["meaning"], *(labels[other] for other in labels if other != heading)]
    players, own = frame["players"], labels[heading]
    solvers = (players * frame["solve_rate"] if "solve_rate" in frame else frame.get("solved", players)).fillna(players)
    largest = (players >= players.groupby(keys).transform("max")).groupby(own).all()
    # An overall row has as many players as the others together, and but for rounding as many solvers.
    is_sum = (2 * players == players.groupby(keys).transform("sum")) & (
        (2 * solvers - solvers.groupby(keys).transform("sum")).abs() <= 0.01 * players
    )
    sums, days = is_sum[players.groupby(keys).transform("size") > 2].groupby(own).all(), own.value_counts()

    def meaning(label: str) -> str:
        word = cells.word(label)
        if word not in rows.words.answered and OVERALL.fullmatch(word):
            return "overall"
        worded = (_MAYBE_OVERALL.fullmatch(word) or (word == BLANK and len(days) > 1)) and largest[label]
        if not (word in rows.words.answered or worded or sums.get(label)):
            return "segment"
        # On a single day, a segment may be as large as the others by chance.
        likely = worded or word == BLANK or days[label] > 1 or "solve_rate" in frame or label == own.iloc[-1]
        doubt = "could be an overall row, which repeats the others"
        return rows.words.ask(label, "overall" if likely else "segment", doubt, LABEL_MEANINGS)

    return {label: meaning(label) for label in own.unique()}


def _part(date: dt.date, segment: Segment, found: Sequence[Figures], by_event: bool) -> DayTotals:
    """Return one segment's totals from its row, or from its row for each event. A given rate beats a computed one."""
    given = dict(max(found, key=lambda row: (row["meaning"] == WON, row["players"])))
    starts, solved = (sum(row["players"] for row in found if row["meaning"] == each) for each in (STARTED, WON))
    players = max(starts, sum(row["players"] for row in found) - starts)
    if by_event or given["meaning"] != WON:  # only the figures of the wins say anything of solving
        given = {"seconds": given.get("seconds") if solved else None} | ({"solved": solved} if by_event else {})
    for rate, total in _RATES_OF.items():
        if total in given:
            given.setdefault(rate, given[total] / (given.get("started") or players))
    if "failure_rate" in given:
        given.setdefault("solve_rate", round(1 - given["failure_rate"], 10))
    figures: Figures = {name: given.get(name) for name in FIGURES} | {"median_seconds": given.get("seconds") or None}
    with prefix_errors(f"line {found[0]['line']}"):
        return DayTotals(date, int(players), segment=segment, **figures)
