"""The JSON pack. `pack.schema.json` describes it, and a CSV pack is these same values laid flat."""

import json
from collections.abc import Collection, Mapping, Sequence
from difflib import get_close_matches
from typing import Any, BinaryIO

from studio.core import fields
from studio.core.board import Answer
from studio.core.errors import InputError
from studio.core.watch import Watch
from studio.files.boards import puzzle_values, read_labels, read_puzzle
from studio.files.dates import read_dates
from studio.files.parsing import check_format, key_as_typed, parse_json
from studio.files.tables import read_numbers
from studio.files.text import naming
from studio.packs.pack import FORMAT, MOST_DAYS, Day, Options, Output, Pack, shown_labels, text_of

_KEYS = ("date", "number", "title", "author", "board", "answer", "par", "difficulty")
# Each bracket costs some 60 bytes to parse. No pack within the other limits comes near this many.
_MOST_BRACKETS = 500_000


def write(days: Sequence[Day], options: Options, watch: Watch) -> Output:
    """A line a day, so that two packs compare well in a diff."""
    lines = (json.dumps(day_values(day)) for day in days)
    return Output((f'{{"format": {FORMAT}, "days": [\n' + ",\n".join(lines) + "\n]}\n").encode())


def day_values(day: Day) -> dict[str, Any]:
    title, author = day.board.labels.title or None, day.board.labels.author or None
    board = puzzle_values(day.board)
    values = day.date.isoformat(), day.number, title, author, board, day.answer, day.par, day.difficulty
    return {key: value for key, value in zip(_KEYS, values, strict=True) if value is not None}


def read(file: BinaryIO) -> Pack:
    text = text_of(file)
    if text.count("[") + text.count("{") > _MOST_BRACKETS:
        raise InputError(f"there are too many brackets for a pack; the limit is {_MOST_BRACKETS:,}")
    typed = parse_json(text)
    check_format(typed if isinstance(typed, dict) else {}, FORMAT)
    days = _open_table(typed, ("format", "days"), ("days",))["days"]
    if not isinstance(days, list):
        raise InputError("days: expected a list")
    if len(days) > MOST_DAYS:
        raise InputError(f"there are {len(days):,} days; the limit is {MOST_DAYS:,}")
    return Pack(read_days([(day, f"day {index}") for index, day in enumerate(days, 1)]))


def read_days(typed: Sequence[tuple[object, str]]) -> list[Day]:
    """Days from `(values, where)` pairs. Dates are read together, since one can settle how the rest are spelt."""
    tables = []
    for value, where in typed:
        with naming(where):
            tables.append((_open_table(value, _KEYS, ("date", "number", "board")), where))
    days = []
    dates = read_dates((values["date"], f"{where}, date") for values, where in tables)
    for date, (values, where) in zip(dates, tables, strict=True):
        with naming(f"{where} ({date})"):
            with naming("board"):
                board = read_puzzle(values["board"])
            board = board.labelled(shown_labels(read_labels(values)))
            number = fields.whole_number(values["number"], "number")
            answer = _answer(values["answer"]) if "answer" in values else None
            par = fields.whole_number(values["par"], "par") if "par" in values else None
            difficulty = read_numbers([(values["difficulty"], "difficulty")])[0] if "difficulty" in values else None
        days.append(Day(date, number, board, answer, par, difficulty))
    return days


def _open_table(value: object, known: Collection[str], required: Collection[str]) -> fields.Fields:
    """Another program may add keys of its own. Only one that looks like a misspelling of a missing key is refused."""
    if isinstance(value, Mapping):
        missing = [key for key in known if key_as_typed(value, key) not in value]
        value = {
            key: item
            for key, item in value.items()
            if item is not None and ((name := key.strip().lower()) in known or _resembles(name, missing))
        }
    return fields.table(value, "", known, required)


def _resembles(name: str, keys: Sequence[str]) -> bool:
    return bool(get_close_matches(name[:40], keys, n=1, cutoff=0.75))


def _answer(value: object) -> Answer:
    if not isinstance(value, list) or not all(isinstance(piece, list) and len(piece) == 3 for piece in value):
        raise InputError('answer: expected a list of [row, column, glyph], such as [[3, 1, "/"]]')
    pieces = (
        (fields.whole_number(row, "answer"), fields.whole_number(column, "answer"), str(glyph).strip().upper())
        for row, column, glyph in value
    )
    return tuple(sorted(pieces))
