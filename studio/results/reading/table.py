"""A table of players' results, read to its end as it would be imported."""

import datetime as dt
from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from studio.core.board import digest
from studio.core.errors import InputError
from studio.core.watch import Watch
from studio.core.words import counted, did_you_mean, duration, listed
from studio.files.sheets import Sheet, with_objects_opened
from studio.results.boards import Boards
from studio.results.plays import LONGEST_NAME, PlayLog, PlayOutcome, is_author
from studio.results.reading import cells
from studio.results.reading.answers import Answers, recall
from studio.results.reading.columns import Column
from studio.results.reading.proposing import propose
from studio.results.reading.roles import ALL_MEANINGS, BLANK, IGNORE, ROLES, VOLATILE, known_as, words_of
from studio.results.reading.rows import STARTED, Rows
from studio.results.reading.summing import days_of_plays, days_of_totals, one_row_a_play
from studio.results.totals import DayTotals, added_up

MOST_PLAYS = 100_000  # past this, a log is kept as daily totals
PLAYER_MARK = "@player"

_MOST_MARKS = 12
_OUTCOMES = [
    PlayOutcome.UNFINISHED,
    PlayOutcome.UNFINISHED,
    PlayOutcome.OUT_OF_TIME,
    PlayOutcome.GAVE_UP,
    PlayOutcome.WON,
]


def rank_as_header(row: Sequence[str]) -> tuple[bool, int, int]:
    """Ranks a row of words by how many of them are known headings, and then by how many it has."""
    filled = [cell for cell in row if cell]
    of_words = not any(cell[:1].isdigit() and len(cell) < 30 for cell in filled[:2])
    return of_words and len(filled) > 1, min(sum(bool(known_as(cell)) for cell in filled[:50]), 2), len(filled)


def _find_heading(typed: str, headings: Sequence[str]) -> str:
    for each in sorted(headings, key=lambda each: each != typed):
        if words_of(typed) == words_of(each) or each.endswith(f".{typed}"):
            return each
    raise InputError(f'there is no column "{typed:.40}". {did_you_mean(typed, headings)}')


class Table:
    def __init__(self, sheet: Sheet, given: Answers, folder: Path, boards: Boards, watch: Watch) -> None:
        """Reads the table. If it cannot be read with these roles, `fault` says why, so that others can be chosen."""
        if not rank_as_header(sheet.headings)[0]:
            raise InputError("no header row names the columns, such as date and seconds")
        sheet, self.headings, seen = with_objects_opened(sheet), [], Counter[str]()
        for at, heading in enumerate(sheet.headings, 1):
            seen[heading := heading or f"Unnamed {at}"] += 1
            self.headings.append(heading if seen[heading] == 1 else f"{heading} ({seen[heading]})")
        self.given = given._replace(
            columns={_find_heading(h, self.headings): role for h, role in given.columns.items()}
        )
        self.answers, self._boards = recall(folder, self.headings).then(self.given), boards
        if (first := next((chunk for chunk in sheet.chunks if len(chunk)), None)) is None:
            raise InputError("there are no rows under the header")
        self.reading = propose(self.headings, first, self.answers.columns, boards.date_of)
        self.fault, self.notes = "", list(sheet.notes)
        self.days: list[DayTotals] = []  # of the plays too
        self.strays: list[str] = []  # for each play with no board here, what it named
        self.rows: Rows | None = None
        self._plays: pd.DataFrame | None = None  # None if the table is kept as totals
        try:
            self.rows = Rows(self.reading, self.answers.values, chain([first], sheet.chunks), watch)
            self._sum(self.rows)
        except InputError as error:
            self.fault = str(error)

    def _sum(self, rows: Rows) -> None:
        dates, frame = rows.dates(self._boards), rows.frame
        ordinals = np.zeros(frame["day"].to_numpy().max(initial=0) + 1, np.int32)  # 0 stands for no date
        ordinals[list(dates)] = [date.toordinal() if date else 0 for date in dates.values()]
        frame["day"] = ordinals[frame["day"].to_numpy()]
        if not self.reading.has("fingerprint"):
            frame = rows.account.skip(frame, frame["day"] == 0, "with a number that this series does not have")
        if self.reading.totals:
            self.days = list(days_of_totals(rows, frame))
            if any(count > 1 for count in Counter(day.date for day in self.days if day.median_seconds).values()):
                self.notes.append("A day’s segments are added up, so its median is an estimate.")
            return
        frame = one_row_a_play(rows, frame)
        if self.reading.has("event") and "who" not in frame:
            self.notes.append("Nothing tells whose events these are, so they are kept as daily totals.")
        elif rows.text is None or (frame["count"].sum() if "count" in frame else len(frame)) > MOST_PLAYS:
            self.notes.append("The log is too long to keep each play, so it is kept as daily totals.")
        else:
            self._plays = frame = self._with_boards(rows, frame, rows.text)
            if untimed := int(frame["seconds"].isna().sum()):
                self.notes.append(f"Kept for the solve rate only: {counted(untimed, 'win')} with no time.")
        if self._plays is None:
            frame = rows.account.skip(frame, frame["day"] == 0, "with no date")
        self.days = list(days_of_plays(rows, frame[frame["day"] > 0] if self._plays is not None else frame))

    def _with_boards(self, rows: Rows, frame: pd.DataFrame, text: pd.DataFrame) -> pd.DataFrame:
        dates = {day: dt.date.fromordinal(day) if day else None for day in frame["day"].unique().tolist()}
        frame = frame.assign(date=frame["day"].map(dates))
        if column := self.reading.column("fingerprint"):
            named = pd.Series(rows.each(text.loc[frame.index], column, str.lower, object), frame.index)
            frame["board"] = named.map(self._boards.by_fingerprint.get)
        else:
            frame["board"] = frame["day"].map({day: date and self._boards.on(date) for day, date in dates.items()})
        lost = frame[frame["board"].isna()]
        for day, count in zip(lost["day"], lost["count"] if "count" in lost else [1] * len(lost), strict=True):
            self.strays += [str(dates[day] or "a level")] * int(count)
        return rows.account.skip(frame, frame["board"].isna(), "whose board this workspace lacks")

    @property
    def as_totals(self) -> bool:
        return self._plays is None

    @property
    def doubts(self) -> list[str]:
        return [*self.reading.doubts.values(), *(self.rows.doubts.values() if self.rows else ())]

    @property
    def proposal(self) -> Answers:
        """Returns the answers that were given, with those that would settle every doubt."""
        words = dict(map(self.rows.words.__getitem__, self.rows.doubts)) if self.rows else {}
        roles = {heading: self.reading.roles[heading] for heading in self.reading.doubts}
        return Answers({**self.given.columns, **roles}, {**self.given.values, **words})

    @property
    def taken(self) -> str:
        """Says what each column and each doubtful word stands for."""
        roles, meanings = self.reading.roles, ALL_MEANINGS
        used = [at for at in self.headings if roles.get(at, IGNORE) != IGNORE]
        taken = [f"“{at:.40}” for {ROLES[roles[at]]}" for at in used]
        taken += [
            f"“{text:.40}” for {meanings[meaning]}" for text, meaning in (self.rows.words.values() if self.rows else ())
        ]
        passed = [f"“{at:.40}”" for at in self.headings if at not in used]
        return listed(taken) + (f", and nothing from {listed(passed)}" if passed else "")

    def preview(self, most: int = 5) -> list[str]:
        """Describes the first days that the table gives, a line each."""
        dates, lines = sorted({day.date for day in self.days}), []
        for date in dates[:most]:
            parts = [day for day in self.days if day.date == date]
            day = added_up([part for part in parts if part.split_by == parts[0].split_by])
            solved = "no solve rate" if day.solve_rate is None else f"{day.solve_rate:.0%} solved"
            time = f"median {duration(day.median_seconds)}" if day.median_seconds else "no time"
            lines.append(f"{date}: {counted(day.players, 'player' if self.as_totals else 'play')}, {solved}, {time}")
        return lines + ([f"and {counted(len(dates) - most, 'day')} more"] if len(dates) > most else [])

    def plays(self, revision: int) -> tuple[list[PlayLog], tuple[str, ...] | None]:
        """Returns the plays, and the headings of their marks."""
        rows, frame, reading = self.rows, self._plays, self.reading
        if frame is None or not rows or rows.text is None:
            return [], None
        text, person, marking = rows.text.loc[frame.index], reading.holder("player"), self._marking()

        def read(column: Column | None, reader: Callable[[str], str]) -> Any:
            return rows.each(text, column, reader, object) if column else np.full(len(text), "", object)

        frame = frame.reindex(columns=["day", "date", "board", "seconds", "meaning", "taps", "hints", "count"])
        frame = frame.fillna({"hints": 0, "count": 1, "taps": -1}).assign(
            marks=sum((read(column, cells.mark) for column in marking.values()), read(None, str)),
            name=read(person, str),
            tester=read(person, self._tester_reader()),
            key=read(reading.column("id"), lambda cell: "" if cells.word(cell) == BLANK else cell),
        )
        logs, equals, layout, by_player = [], Counter[str](), " ".join(marking), reading.has("event")
        for day, date, board, seconds, meaning, taps, hints, count, marks, name, tester, key in frame.itertuples(
            False, None
        ):
            taps, own = None if taps < 0 or meaning == STARTED else int(taps), is_author(board, name)
            date, outcome = date if day else None, _OUTCOMES[meaning]
            if reading.of_the_page and key:  # the same play as in the tester's own log
                ids, marks = [key[:LONGEST_NAME]], None
            elif (key := key or (tester if by_player else "")) and count == 1:
                ids = [digest(f"{date} {key}")]
            else:  # known by all that its row says, and by how many equal rows came before it
                equals[said := f"{date} {seconds} {outcome} {hints:g} {layout} {marks}"] += int(count)
                ids = [digest(f"{equals[said] - number} {said}") for number in range(int(count))]
            logs += [
                PlayLog(board, seconds, outcome, tester, taps, int(hints), own, date, each, revision, marks)
                for each in ids
            ]
        return logs, None if reading.of_the_page else tuple(marking)

    def _marking(self) -> dict[str, Column]:
        """Returns the columns that tell equal rows apart, such as a device or a time stamp, by their plain headings."""
        roles, person = self.reading.roles, self.reading.holder("player")
        spare = (each for each in self.reading.columns if roles.get(each.heading, "id") in ("id", "segment", IGNORE))
        steady = [(words, each) for each in spare if not VOLATILE.search(words := words_of(each.heading))]
        marking = dict(steady[:_MOST_MARKS]) | ({PLAYER_MARK: person} if person else {})
        return {words: marking[words] for words in sorted(marking)}

    def _tester_reader(self) -> Callable[[str], str]:
        """Return what gives the name or the digest to store for a player. Among ids, any single word is one too."""
        column = self.reading.column("tester")
        if not column or any(role == "player" for _, role in known_as(column.heading)) or column.says("u?u?id"):
            return cells.player_digest
        name = partial(cells.name, of_a_tester=(of_testers := column.says("(play)?tester")))
        if of_testers or 2 * sum(name(text) != text for text in column.values) <= len(column.values):
            return name
        return lambda text: name(text) if " " in text else cells.player_digest(text)
