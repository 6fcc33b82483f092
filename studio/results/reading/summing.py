"""Merges a table's rows into one for each play, or into totals for each day."""

import datetime as dt
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any

import numpy as np
import pandas as pd

from studio.core.board import digest
from studio.core.errors import InputError
from studio.files.dates import read_dates
from studio.files.text import prefix_errors
from studio.results.reading import cells
from studio.results.reading.roles import BLANK, IGNORE, LABEL_MEANINGS, OVERALL, VOLATILE, words_of
from studio.results.reading.rows import MOST_ROWS_KEPT, PASSED_OVER, STARTED, UNFINISHED, WON, Rows
from studio.results.totals import FIGURES, DayTotals, added_up

Segment = tuple[tuple[str, str], ...]
Figures = dict[str, Any]  # a row of totals by role, with its `line`

_MAYBE_OVERALL = re.compile(r"\W*(all|total|overall|every\w*|sum|combined|both|global|worldwide)\b.*")
_UNLABELLED = "(unlabelled)"
_RATES_OF = {"solve_rate": "solved", "failure_rate": "failed", "flawless_rate": "flawless", "hints": "total_hints"}


def one_row_a_play(rows: Rows, frame: pd.DataFrame) -> pd.DataFrame:
    """Keeps, of the rows of one play, the one that got furthest. Of two finished rows with one id, the later counts."""
    if "who" not in frame:
        return frame
    who, meaning, events = frame["who"].to_numpy().copy(), frame["meaning"].to_numpy(), rows.reading.has("event")
    if events and not rows.reading.names_the_puzzle:
        frame = frame.assign(day=_days_begun(frame["day"].to_numpy(), who, meaning == STARTED))
    nameless = frame[who == 0]
    # With nothing else to go by, each nameless finish ends one of its day's nameless starts.
    turns = nameless.groupby(["day", nameless["meaning"] == STARTED]).cumcount() if events else nameless.index
    who[who == 0] = np.asarray(turns, dtype=np.uint64) + 1
    keys = [frame["seconds"].to_numpy(), meaning] if events else [meaning > UNFINISHED]
    order = np.lexsort([*keys, who, day := frame["day"].to_numpy()])
    last = np.append((who[order[1:]] != who[order[:-1]]) | (day[order[1:]] != day[order[:-1]]), True)[: len(order)]
    rows.account.merged += len(frame) - int(last.sum())
    return frame.iloc[np.sort(order[last])]


def _days_begun(day: Any, who: Any, is_start: Any) -> Any:
    """Moves a finish with no start on its day to the day before, if its player left a play open then."""
    play = who + day.astype(np.uint64)  # `who` is a hash, so the same player's play of the day before is 1 less
    late = np.flatnonzero(~is_start & (who != 0) & ~pd.Series(play).isin(play[is_start]).to_numpy())
    before, day = pd.Series(play[late] - np.uint64(1)), day.copy()
    day[late[before.isin(play[is_start]) & ~before.isin(play[~is_start])]] -= 1
    return day


def days_of_plays(rows: Rows, frame: pd.DataFrame) -> Iterator[DayTotals]:
    """Yields the totals of each day's plays."""
    reading = rows.reading
    # A long log of one platform adds to that of another.
    segment = [(words_of(heading), digest(label.strip().casefold())) for heading, label in rows.only_labels.items()]
    for ordinal, at in frame.groupby("day").indices.items():
        day = frame.iloc[at]
        plays = day["count"].to_numpy() if "count" in day else np.ones(len(day))
        players, won, seconds = plays.sum(), day["meaning"].to_numpy() == WON, day["seconds"].to_numpy()
        if reading.has("event") and "who" not in day:
            starts = plays[day["meaning"] == STARTED].sum()
            players = max(starts, players - starts)
        timed, hints = won & ~np.isnan(seconds), day["hints"].fillna(0).to_numpy() if "hints" in day else None
        yield DayTotals(
            dt.date.fromordinal(int(ordinal)),  # type: ignore[call-overload]
            int(players),
            solve_rate=float(plays[won].sum() / players) if reading.has("outcome", "event", "gave_up") else None,
            hint_rate=None if hints is None else min(float(plays[hints > 0].sum() / players), 1),
            median_seconds=_median(seconds[timed], plays[timed]),
            hints=None if hints is None else float(hints @ plays / players),
            segment=tuple(sorted(segment)),
        )


def _median(values: Any, weights: Any) -> float | None:
    if not len(values):
        return None
    passed = np.cumsum(weights[order := np.argsort(values)])
    middle = [np.searchsorted(passed, passed[-1] / 2, side) for side in ("left", "right")]
    return round(float(values[order[middle]].mean()), 3)


def days_of_totals(rows: Rows, frame: pd.DataFrame) -> Iterator[DayTotals]:
    """Yields a part for each segment of each day, or one for the day if the table has its overall row."""
    if rows.text is None:
        raise InputError(f"there are too many rows of totals; the limit is {MOST_ROWS_KEPT:,}")
    counts, ending = (
        frame.reindex(columns=["players", "started", "solved", "failed"]),
        rows.reading.column("event", "outcome"),
    )
    players = counts["players"].fillna(counts["started"]).fillna(counts["solved"] + counts["failed"])
    frame = rows.account.skip(frame.assign(players=players, line=frame.index), ~(players > 0), "with no players")
    text = rows.text.loc[frame.index]
    frame = frame.assign(
        segment=_segments(rows, frame, text), word=rows.each(text, ending, cells.word, object) if ending else ""
    )
    frame = rows.account.skip(frame, frame["segment"].isna(), PASSED_OVER)
    by_event = set(frame["meaning"]) > {WON}
    days: dict[int, dict[Segment, dict[str, Figures]]] = defaultdict(lambda: defaultdict(dict))
    versions = frame.drop_duplicates([role for role in frame if role != "line"])
    if (turns := versions.groupby(["day", "segment", "word"], sort=False).cumcount()).any():
        stamped = any(each.dated and VOLATILE.search(words_of(each.heading)) for each in rows.reading.columns)
        doubt = "stands for rows of one day that nothing tells apart"
        if rows.ask(_UNLABELLED, "overall" if stamped else "segment", doubt, LABEL_MEANINGS) == "segment":
            rows.account.merged += len(frame) - len(versions)
            numbered = [((_UNLABELLED, str(turn)), *key) for key, turn in zip(versions["segment"], turns, strict=True)]
            frame = versions.assign(segment=pd.Series(numbered, versions.index, object))
    # Of several exports of the same players, the fullest counts.
    for row in frame.sort_values("players", kind="stable").to_dict("records"):
        days[row["day"]][row["segment"]][row["word"]] = {str(role): cell for role, cell in row.items() if cell == cell}
    rows.account.merged += len(frame)
    for ordinal, segments in days.items():
        parts = {
            key: _part(dt.date.fromordinal(ordinal), key, list(found.values()), by_event)
            for key, found in segments.items()
        }
        if whole := parts.pop((), None):
            parts = {(): whole.completed([added_up(list(parts.values()))] if parts else [])}
        rows.account.merged -= len(parts)
        yield from parts.values()


def _segments(rows: Rows, frame: pd.DataFrame, text: pd.DataFrame) -> "pd.Series[Any]":
    """Returns each row's segment, in which an overall label has no part. It is None for a row that is passed over."""
    labels = pd.DataFrame(index=frame.index)
    for column in rows.reading.columns:
        if (role := rows.reading.roles.get(column.heading)) not in ("date", "segment"):
            continue
        own = pd.Series(rows.each(text, column, str, object), frame.index)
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
        return tuple(
            (heading, digest(label.strip().casefold())) for heading, label, meaning in own if meaning != "overall"
        )

    return pd.Series([segment(*row) for _, *row in labels[list(meanings)].itertuples()], frame.index, object)


def _label_meanings(rows: Rows, frame: pd.DataFrame, labels: pd.DataFrame, heading: str) -> Mapping[str, str]:
    """Tells, for each label of a column, whether it stands for a segment or for all the players."""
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
        if word not in rows.answered and OVERALL.fullmatch(word):
            return "overall"
        worded = (_MAYBE_OVERALL.fullmatch(word) or (word == BLANK and len(days) > 1)) and largest[label]
        if not (word in rows.answered or worded or sums.get(label)):
            return "segment"
        # On a single day, a segment may be as large as the others by chance.
        likely = worded or word == BLANK or days[label] > 1 or "solve_rate" in frame or label == own.iloc[-1]
        doubt = "could be an overall row, which repeats the others"
        return rows.ask(label, "overall" if likely else "segment", doubt, LABEL_MEANINGS)

    return {label: meaning(label) for label in own.unique()}


def _part(date: dt.date, segment: Segment, found: Sequence[Figures], by_event: bool) -> DayTotals:
    """Returns one segment's totals from its row, or from its row for each event. A given rate beats a computed one."""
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
