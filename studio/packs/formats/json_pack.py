"""The JSON pack. `pack.schema.json` describes it, and a CSV pack is the values of its days laid flat."""

import datetime as dt
import json
from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from difflib import get_close_matches
from functools import partial
from typing import Any, BinaryIO

from studio.core import fields
from studio.core.board import Answer
from studio.core.errors import InputError, Refused
from studio.core.hints import hint_frames, wording_of
from studio.core.rating import Hint, Step
from studio.core.watch import Watch
from studio.files.boards import puzzle_values, read_labels, read_puzzle
from studio.files.dates import read_dates
from studio.files.frames import frame_values
from studio.files.parsing import check_format, key_as_typed, parse_json
from studio.files.tables import read_numbers
from studio.files.text import MB, prefix_errors
from studio.packs.pack import (
    FORMAT,
    GRADES,
    LARGEST_TEXT,
    LONGEST_HINT,
    MOST_DAYS,
    Options,
    Output,
    Pack,
    PackPuzzle,
    shown_labels,
    text_of,
)
from studio.workspace.collections.collection import MOST_SECTIONS, Section
from studio.workspace.series.branding import LONGEST_LINE, LONGEST_TEXT, Branding, limited_text, read_branding

_KEYS = ("date", "number", "title", "author", "board", "answer", "par", "difficulty", "grade", "hints")
_BRANDING = tuple(key for key in Branding._fields if key != "logo")
# Each bracket costs some 60 bytes to parse. A pack that the studio wrote has fewer than one in every eight bytes.
_MOST_BRACKETS = LARGEST_TEXT // 8


def write(pack: Pack, options: Options, watch: Watch) -> Output:
    """Write the JSON with a line for each puzzle, so that two packs compare well in a diff."""
    if len(data := f"{_text(pack)}\n".encode()) > LARGEST_TEXT:
        raise Refused(f"The JSON would pass the limit of {LARGEST_TEXT // MB} MB. Export fewer puzzles, or no hints.")
    return Output(data)


def _text(pack: Pack) -> str:
    if not pack.sections:
        return _listing({"format": FORMAT}, "days", map(_line, pack.puzzles))
    sections = (
        _listing(
            {"title": section.title} | ({"text": section.text} if section.text else {}), "puzzles", map(_line, own)
        )
        for section, own in pack.parts()
    )
    return _listing({"format": FORMAT, **pack.branding.write()}, "sections", sections)


def _listing(values: Mapping[str, object], key: str, lines: Iterable[str]) -> str:
    return f'{json.dumps(values)[:-1]}, "{key}": [\n' + ",\n".join(lines) + "\n]}"


def _line(puzzle: PackPuzzle) -> str:
    reworded = {(row, column) for row, column, _ in puzzle.board.labels.hints}
    hints = [_hint_values(hint, hint.piece[:2] in reworded) for hint in puzzle.hints]
    return json.dumps(values_of(puzzle) | ({"hints": hints} if hints else {}))


def _hint_values(hint: Hint, is_reworded: bool) -> dict[str, Any]:
    frames = hint_frames(hint.reason)
    values = {"piece": hint.piece, "text": " ".join(frame.text for frame in frames)}
    return values | ({"reworded": True} if is_reworded else {}) | {"frames": list(map(frame_values, frames))}


def values_of(puzzle: PackPuzzle) -> dict[str, Any]:
    """Return a puzzle's JSON values, except for its hints. A day has no grade, since its weekday serves as one."""
    date, grade = (puzzle.date.isoformat(), None) if puzzle.date else (None, puzzle.grade)
    title, author = puzzle.board.labels.title or None, puzzle.board.labels.author or None
    board = puzzle_values(puzzle.board)
    values = date, puzzle.number, title, author, board, puzzle.answer, puzzle.par, puzzle.difficulty, grade, None
    return {key: value for key, value in zip(_KEYS, values, strict=True) if value is not None}


def read(file: BinaryIO) -> Pack:
    text = text_of(file)
    if text.count("[") + text.count("{") > _MOST_BRACKETS:
        raise InputError(f"there are too many brackets for a pack; the limit is {_MOST_BRACKETS:,}")
    typed = parse_json(text)
    check_format(typed, FORMAT)
    if (
        isinstance(typed, dict)
        and key_as_typed(typed, "days") not in typed
        and key_as_typed(typed, "sections") in typed
    ):
        return _collection(_open_table(typed, ("format", *_BRANDING, "sections"), ("sections",)))
    days = _list(_open_table(typed, ("format", "days"), ("days",)), "days", MOST_DAYS)
    return Pack(read_days([(day, f"day {index}") for index, day in enumerate(days, 1)]))


def _list(values: fields.Fields, key: str, most: int) -> list[object]:
    if not isinstance(items := values.get(key, []), list):
        raise InputError(f"{key}: expected a list")
    if len(items) > most:
        raise InputError(f"there are {len(items):,} {key}; the limit is {most:,}")
    return items


def _collection(values: fields.Fields) -> Pack:
    sections, typed = [], []
    for index, value in enumerate(_list(values, "sections", MOST_SECTIONS)):
        with prefix_errors(f"section {index + 1}"):
            section = _open_table(value, ("title", "text", "puzzles"), ("puzzles",))
            sections.append(
                Section(limited_text(section, "title", LONGEST_LINE), (), limited_text(section, "text", LONGEST_TEXT))
            )
            typed += [(index, *pair) for pair in enumerate(_list(section, "puzzles", MOST_DAYS), 1)]
    if len(typed) > MOST_DAYS:
        raise InputError(f"there are {len(typed):,} puzzles; the limit is {MOST_DAYS:,}")
    puzzles = []
    for index, place, value in typed:
        with prefix_errors(f"section {index + 1}, puzzle {place}"):
            puzzles.append(_puzzle(_open_table(value, _KEYS[1:], ("number", "board")))._replace(section=index))
    return Pack(puzzles, sections, read_branding(values))


def read_days(typed: Sequence[tuple[object, str]]) -> list[PackPuzzle]:
    """Read days from `(values, where)` pairs, and sort them by date.

    Dates are read together, since others can settle a spelling.
    """
    tables, numbers = [], []
    for value, where in typed:
        with prefix_errors(where):
            tables.append((values := _open_table(value, _KEYS, ("date", "number", "board")), where))
            numbers.append(fields.whole_number(values["number"], "number"))
    dates = read_dates(((values["date"], f"{where}, date") for values, where in tables), partial(_in_step, numbers))
    days = []
    for date, (values, where) in sorted(zip(dates, tables, strict=True), key=lambda pair: pair[0]):
        with prefix_errors(f"{where} ({date})"):
            days.append(_puzzle(values)._replace(date=date))
    return days


def _in_step(numbers: Sequence[int], dates: Sequence[dt.date]) -> bool:
    """Return whether most of the dates lie as far apart as their numbers."""
    offsets = Counter(date.toordinal() - number for date, number in zip(dates, numbers, strict=True))
    return max(offsets.values(), default=0) > len(dates) / 2


def _puzzle(values: fields.Fields) -> PackPuzzle:
    with prefix_errors("board"):
        board = read_puzzle(values["board"])
    number = fields.whole_number(values["number"], "number")
    answer = _answer(values["answer"]) if "answer" in values else None
    par, grade = (fields.whole_number(values[key], key) if key in values else None for key in ("par", "grade"))
    if grade is not None and not 1 <= grade <= len(GRADES):
        raise InputError(f"grade is {grade}; the limit is 1 to {len(GRADES)}")
    difficulty = read_numbers([(values["difficulty"], "difficulty")])[0] if "difficulty" in values else None
    hints = [_hint(hint) for hint in _list(values, "hints", board.size[0] * board.size[1])]
    labels = shown_labels(read_labels({key: values[key] for key in ("title", "author") if key in values}))
    labels = labels._replace(hints=tuple(sorted((*hint.piece[:2], wording_of(hint)) for hint, own in hints if own)))
    return PackPuzzle(None, number, board.labelled(labels), answer, par, difficulty, [hint for hint, _ in hints], grade)


def _hint(value: object) -> tuple[Hint, bool]:
    """Return a hint's piece and words, and whether those are the designer's own. Its pictures are not read."""
    with prefix_errors("hints"):
        values = _open_table(value, ("piece", "text", "reworded", "frames"), ("piece", "text"))
        [piece] = _answer([values["piece"]])
        text = limited_text(values, "text", LONGEST_HINT)
        with prefix_errors("frames"):
            frames = [_open_table(frame, ("text",), ("text",)) for frame in _list(values, "frames", LONGEST_HINT)]
            lines = [limited_text(frame, "text", LONGEST_HINT) for frame in frames]
    # The frames only say where the text breaks. If someone has edited the text alone, it has the last word.
    steps = (Step(line, "", (piece[:2],), (piece,)) for line in (lines if " ".join(lines) == text else [text]))
    return Hint(piece, tuple(steps)), values.get("reworded") is True


def _open_table(value: object, known: Collection[str], required: Collection[str]) -> fields.Fields:
    """Read a table to which another program may have added keys. Refuse only a likely misspelling."""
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
