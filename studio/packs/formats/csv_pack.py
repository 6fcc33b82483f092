"""The CSV pack: a row a day, and a column for each value of the JSON pack, such as `beams_1_laser`."""

import csv
import io
import re
from collections.abc import Iterator, Mapping
from typing import Any, BinaryIO

from studio.core.errors import InputError
from studio.core.watch import Watch
from studio.files.parsing import check_format
from studio.files.tables import Row, escape_formula, read_numbers, read_table, table_bytes, unescape_formula
from studio.files.text import prefix_errors
from studio.games import GAMES
from studio.packs.formats.json_pack import read_days, values_of
from studio.packs.pack import FORMAT, MOST_DAYS, Options, Output, Pack, PackPuzzle, text_of

_FIRST, _LAST = ("date", "number", "title", "author"), ("answer", "par", "difficulty")
_BOARD_KEYS = {"game", *(key for game in GAMES.values() for key in game.rules.keys)}
_PIECE = re.compile(r"r ?([0-9]{1,3}) ?c ?([0-9]{1,3}) +(\S)", re.IGNORECASE)


def write(pack: Pack, options: Options, watch: Watch) -> Output:
    rows = [_row(day) for day in pack.puzzles]
    found = dict.fromkeys(column for row in sorted(rows, key=len, reverse=True) for column in row)
    middle = [column for column in found if column not in _FIRST + _LAST]
    text = io.StringIO()
    table = csv.DictWriter(text, [*_FIRST, *middle, *(column for column in _LAST if column in found), "format"])
    table.writeheader()
    table.writerows({column: escape_formula(cell) for column, cell in row.items()} | {"format": FORMAT} for row in rows)
    return Output(table_bytes(text.getvalue()))


def _row(day: PackPuzzle) -> dict[str, object]:
    values = values_of(day)
    board = values.pop("board")
    board["grid"] = " ".join(board["grid"])
    if day.answer:
        values["answer"] = ", ".join(f"r{row}c{column} {glyph}" for row, column, glyph in day.answer)
    return values | dict(_flat(board))


def _flat(values: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, object]]:
    for key, value in values.items():
        if isinstance(value, list):
            words = all(isinstance(item, str) for item in value)
            value = ", ".join(value) if words else {str(number): item for number, item in enumerate(value, 1)}
        yield from _flat(value, f"{prefix}{key}_") if isinstance(value, dict) else [(prefix + key, value)]


def read(file: BinaryIO) -> Pack:
    rows = read_table(text_of(file), ("date", "number", "game", "grid"), most_rows=MOST_DAYS)
    for row in rows[:1]:  # in a row of totals at the foot, the column says nothing of the format
        with prefix_errors(f"line {row.line}"):
            check_format({"format": row.cells.get("format") or FORMAT}, FORMAT)
    days = [_values(row) for row in rows]
    rated = [(day, row.at("difficulty")[1]) for day, row in zip(days, rows, strict=True) if "difficulty" in day]
    for (day, _), score in zip(rated, read_numbers((day["difficulty"], where) for day, where in rated), strict=True):
        day["difficulty"] = score
    return Pack(read_days([(day, f"line {row.line}") for day, row in zip(days, rows, strict=True)]))


def _values(row: Row) -> dict[str, Any]:
    """Return a row as the JSON pack would hold it. Columns that a designer added are passed over."""
    cells = {column: unescape_formula(cell) for column, cell in row.cells.items() if cell}
    with prefix_errors(f"line {row.line}"):
        values: dict[str, Any] = {column: cells[column] for column in _FIRST + _LAST if column in cells}
        if "answer" in values:
            values["answer"] = [_piece(text) for text in re.split("[,;]", values["answer"]) if text.strip()]
    parts = {tuple(column.split("_", 3)): cell for column, cell in cells.items()}
    board = _nested({path: cell for path, cell in parts.items() if path[0] in _BOARD_KEYS})
    return values | {"board": board | ({"grid": cells["grid"].split()} if "grid" in cells else {})}


def _piece(text: str) -> list[str]:
    if not (found := _PIECE.fullmatch(text.strip())):
        raise InputError(f'answer: "{text.strip():.40}" is not a row, a column and a glyph, as in "r3c1 /"')
    return list(found.groups())


def _nested(cells: Mapping[tuple[str, ...], str]) -> Any:
    """Rebuild nested values from each cell's path. This is the inverse of `_flat`."""
    if () in cells:
        return [item.strip() for item in cells[()].split(",")] if "," in cells[()] else cells[()]
    keys = sorted({path[0] for path in cells})
    inner = {key: _nested({path[1:]: cell for path, cell in cells.items() if path[0] == key}) for key in keys}
    return list(inner.values()) if keys and all(key.isdigit() for key in keys) else inner
