"""Merges a table's rows into one for each play, and gives those as logged plays or as each day's totals."""

import datetime as dt
from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from studio.core.board import digest
from studio.results.plays import LONGEST_NAME, PlayLog, PlayOutcome, is_author
from studio.results.reading import cells
from studio.results.reading.columns import Column, Reading
from studio.results.reading.roles import IGNORE, VOLATILE, known_as, words_of
from studio.results.reading.rows import Rows
from studio.results.reading.words import GAVE_UP, OUT_OF_TIME, STARTED, UNFINISHED, WON
from studio.results.totals import DayTotals

PLAYER_MARK = "@player"

_MOST_MARKS = 12
_OUTCOMES = {OUT_OF_TIME: PlayOutcome.OUT_OF_TIME, GAVE_UP: PlayOutcome.GAVE_UP, WON: PlayOutcome.WON}


def one_row_a_play(rows: Rows, frame: pd.DataFrame) -> pd.DataFrame:
    """Keep only the row of each play that got furthest. Of two finished rows with one id, the later counts."""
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
    """Move a finish with no start on its day to the day before, if its player left a play open then."""
    play = who + day.astype(np.uint64)  # `who` is a hash, so the same player's play of the day before is 1 less
    late = np.flatnonzero(~is_start & (who != 0) & ~pd.Series(play).isin(play[is_start]).to_numpy())
    before, day = pd.Series(play[late] - np.uint64(1)), day.copy()
    day[late[before.isin(play[is_start]) & ~before.isin(play[~is_start])]] -= 1
    return day


def days_of_plays(rows: Rows, frame: pd.DataFrame) -> Iterator[DayTotals]:
    """Yield the totals of each day's plays."""
    reading = rows.reading
    # A long log of one platform adds to that of another.
    segment = sorted((words_of(column.heading), cells.label_digest(text)) for column, text in rows.only_labels.items())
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
            segment=tuple(segment),
        )


def _median(values: Any, weights: Any) -> float | None:
    if not len(values):
        return None
    passed = np.cumsum(weights[order := np.argsort(values)])
    middle = [np.searchsorted(passed, passed[-1] / 2, side) for side in ("left", "right")]
    return round(float(values[order[middle]].mean()), 3)


def play_logs(reading: Reading, frame: pd.DataFrame, text: pd.DataFrame, revision: int) -> Iterator[PlayLog]:
    """Yield the plays of rows that have their `board`. A play gets the same id from any export that holds it."""
    marking, person, by_player = marking_columns(reading), reading.holder("player"), reading.has("event")

    def read(column: Column | None, reader: Callable[[str], str]) -> Any:
        return column.read(text, reader).to_numpy() if column else np.full(len(text), "", object)

    frame = frame.reindex(columns=["day", "board", "seconds", "meaning", "taps", "hints", "count"])
    frame = frame.fillna({"hints": 0, "count": 1, "taps": -1}).assign(
        marks=sum((read(column, cells.mark) for column in marking.values()), read(None, str)),
        name=read(person, str),
        tester=read(person, _tester_reader(reading)),
        key=read(reading.column("id"), cells.unless_blank),
    )
    equal_rows, layout = Counter[str](), " ".join(marking)
    for day, board, seconds, meaning, taps, hints, count, marks, name, tester, key in frame.itertuples(False, None):
        date, outcome = dt.date.fromordinal(day) if day else None, _OUTCOMES.get(meaning, PlayOutcome.UNFINISHED)
        taps, own = None if taps < 0 or meaning == STARTED else int(taps), is_author(board, name)
        if reading.of_the_page and key:  # the same play as in the tester's own log
            ids, marks = [key[:LONGEST_NAME]], None
        elif (key := key or (tester if by_player else "")) and count == 1:
            ids = [digest(f"{date} {key}")]
        else:  # known by all that its row says, and by how many equal rows came before it
            play_key = f"{date} {seconds} {outcome} {hints:g} {layout} {marks}"
            equal_rows[play_key] += int(count)
            ids = [digest(f"{equal_rows[play_key] - number} {play_key}") for number in range(int(count))]
        for each in ids:
            yield PlayLog(board, seconds, outcome, tester, taps, int(hints), own, date, each, revision, marks)


def marking_columns(reading: Reading) -> dict[str, Column]:
    """Return the columns that tell equal rows apart, such as a device or a time stamp, by their plain headings."""
    spare = (each for each in reading.columns if reading.role(each) in ("", "id", "segment", IGNORE))
    steady = [(words, each) for each in spare if not VOLATILE.search(words := words_of(each.heading))]
    marking = dict(steady[:_MOST_MARKS]) | ({PLAYER_MARK: person} if (person := reading.holder("player")) else {})
    return {words: marking[words] for words in sorted(marking)}


def _tester_reader(reading: Reading) -> Callable[[str], str]:
    """Return what gives the name or the digest to store for a player. Among ids, any single word is one too."""
    column = reading.column("tester")
    if not column or any(role == "player" for _, role in known_as(column.heading)) or column.says("u?u?id"):
        return cells.player_digest
    name = partial(cells.name, of_a_tester=(of_testers := column.says("(play)?tester")))
    if of_testers or 2 * sum(name(text) != text for text in column.values) <= len(column.values):
        return name
    return lambda text: name(text) if " " in text else cells.player_digest(text)
