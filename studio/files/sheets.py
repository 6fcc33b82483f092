"""Reads a table from CSV, an Excel workbook or JSON Lines, as chunks of text cells. All tables come through here."""

import io
import json
import zipfile
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from datetime import timedelta
from itertools import chain, islice
from typing import Any, NamedTuple, TextIO

import pandas as pd

from studio.core.errors import InputError
from studio.files.parsing import parse_json
from studio.files.text import MB, refuse_conflicts

SURPLUS = "\0"  # the name of a column that holds whatever a row has beyond the header's last cell
MOST_COLUMNS = 1000

_SEPARATORS = ",;\t|"
_ROWS_ABOVE_HEADER, _HEAD_LENGTH = 50, 200_000
_CELLS_A_CHUNK = 1_000_000
_LARGEST_UNPACKED = 200 * MB

Rank = Callable[[list[str]], tuple[int, ...]]  # the header is the first of the rows that rank highest


class Sheet(NamedTuple):
    headings: list[str]
    # Their columns are the headings' positions and SURPLUS, and their index is the line. Empty rows are left out.
    chunks: Iterator[pd.DataFrame]
    line: int = 0  # of the header
    notes: Sequence[str] = ()  # sentences on a workbook's other sheets


def too_many_cells(line: object) -> InputError:
    return InputError(f"line {line} has more cells than the header. Put quotes round a cell that holds the separator")


def read_csv(file: TextIO, rank: Rank) -> Sheet:
    """Read text with any separator, and with any title above the header."""
    refuse_conflicts(head := file.read(_HEAD_LENGTH))
    found = [(*row, separator) for separator in _SEPARATORS for row in _top_rows(head, separator)]
    if not found:
        raise InputError("a quote is left open" if head.strip() else "the file is empty")
    line, headings, separator = max(found, key=lambda each: rank(_trimmed(each[1])))
    width = 2 + max(len(cells) for _, cells, used in found if used == separator)
    if width > MOST_COLUMNS:
        raise InputError(f"a line has too many cells; the limit is {MOST_COLUMNS:,}")
    headings = _trimmed(headings)
    file.seek(0)
    return Sheet(headings, _below(_csv_chunks(file, separator, width, _CELLS_A_CHUNK // width), line, headings), line)


def _top_rows(head: str, separator: str) -> list[tuple[int, list[str]]]:
    """Return the rows that could be the header, each with its line."""
    width = min(1 + max(line.count(separator) for line in head.split("\n")[:1000]), MOST_COLUMNS)
    rows: list[tuple[int, list[str]]] = []
    if head.strip() and (width > 1 or separator == ","):
        for size in (_ROWS_ABOVE_HEADER, 1):  # one by one, the rows above a quote that is left open can still be read
            with suppress(InputError):
                for chunk in islice(_csv_chunks(io.StringIO(head), separator, width, size), _ROWS_ABOVE_HEADER // size):
                    rows += [(line, [cell.strip() for cell in cells]) for line, *cells in chunk.itertuples()]
                break
    return rows


def _csv_chunks(file: TextIO, separator: str, width: int, rows: int) -> Iterator[pd.DataFrame]:
    options: dict[str, Any] = {"dtype": object, "na_filter": False, "skip_blank_lines": False, "low_memory": False}
    options |= {"sep": separator, "names": range(width), "skipinitialspace": True, "chunksize": rows}
    line = 1
    try:
        for chunk in pd.read_csv(file, **options):
            if not isinstance(chunk.index, pd.RangeIndex):  # pandas takes a first row's extra cells for its labels
                raise too_many_cells(line)
            cells, heights = chunk.to_numpy(), pd.Series(1, range(len(chunk)))
            if "\n" in "".join(cells.ravel()):
                heights += ["".join(row).count("\n") for row in cells]
            yield chunk.set_axis(pd.Index(line + heights.cumsum() - heights))
            line += int(heights.sum())
    except pd.errors.ParserError as error:
        if "fields in line" in str(error):
            raise too_many_cells(str(error).partition("fields in line ")[2].partition(",")[0]) from None
        raise InputError("a quote is left open") from None


def _trimmed(row: Iterable[str]) -> list[str]:
    cells = [cell.strip() for cell in row]
    while cells and not cells[-1]:
        cells.pop()
    return cells


def _below(chunks: Iterable[pd.DataFrame], line: int, headings: Sequence[str]) -> Iterator[pd.DataFrame]:
    for chunk in chunks:
        chunk = chunk[(chunk.index > line) & chunk.to_numpy().astype(bool).any(axis=1)]
        spare: Any = chunk.to_numpy()[:, len(headings) :]
        surplus = spare.sum(axis=1, initial="")
        yield chunk.iloc[:, : len(headings)].assign(**{SURPLUS: pd.Series(surplus, chunk.index, object)})


def read_workbook(data: bytes, rank: Rank) -> Sheet:
    """Read the sheet of an .xlsx file that has the likeliest header, and below it any others that have the same."""
    with _unpacking():
        if sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(data)).infolist()) > _LARGEST_UNPACKED:
            raise InputError(f"the workbook unpacks to over {_LARGEST_UNPACKED // MB} MB. Save it as CSV")
        read = pd.read_excel(io.BytesIO(data), None, header=None, dtype=object, na_filter=False, engine="openpyxl")
    sheets = {name: _as_text(sheet, range(1, len(sheet) + 1)) for name, sheet in read.items() if len(sheet)}
    tops = ((name, sheet.head(_ROWS_ABOVE_HEADER)) for name, sheet in sheets.items())
    if not (found := [(_trimmed(cells), line, name) for name, top in tops for line, *cells in top.itertuples()]):
        raise InputError("the file is empty")
    headings, line, name = max(found, key=lambda each: rank(each[0]))
    alike = {name: line for cells, line, name in reversed(found) if cells == headings}
    notes = [f"Did not read the sheet “{name:.40}”." for name in sheets if name not in alike]
    if len(alike) == 1:
        return Sheet(headings, _below([sheets[name]], line, headings), line, notes)
    parts, above = [], 0
    for name in (name for name in sheets if name in alike):
        (part,) = _below([sheets[name].set_axis(sheets[name].index + above)], above + alike[name], headings)
        part.insert(len(headings), len(headings), pd.Series(name, part.index, object))
        notes.append(f"Read the sheet “{name:.40}” as lines {above + 1:,} to {(above := above + len(sheets[name])):,}.")
        parts.append(part)
    return Sheet([*headings, "sheet"], iter([pd.concat(parts)]), line, notes)


def with_objects_opened(sheet: Sheet) -> Sheet:
    """Add a column, such as `properties.seconds`, for each key of the JSON objects that a column's cells hold."""

    def values(text: str) -> dict[str, object]:
        with suppress(ValueError, RecursionError):
            return dict(_flattened(json.loads(text))) if text.startswith("{") else {}
        return {}

    if (first := next((chunk for chunk in sheet.chunks if len(chunk)), None)) is None:
        return sheet
    chunks, columns = chain([first], sheet.chunks), range(len(sheet.headings))
    holders = [at for at in columns if any(map(values, first[at][:_ROWS_ABOVE_HEADER]))]
    keys = {at: list({key: None for text in first[at].unique() for key in values(text)}) for at in holders}
    headings = [sheet.headings[at] for at in columns if at not in keys]
    headings += [f"{sheet.headings[at]}.{key}" for at in keys for key in keys[at]]
    if len(headings) > MOST_COLUMNS:
        raise InputError(f"the objects have too many different keys; the limit is {MOST_COLUMNS:,}")

    def opened(chunk: pd.DataFrame) -> pd.DataFrame:
        rows = ([list(map(values(text).get, keys[at])) for text in chunk[at]] for at in keys)
        new = (_as_text(pd.DataFrame(each, dtype=object), chunk.index) for each in rows)
        whole = pd.concat([chunk.drop(columns=[*keys, SURPLUS]), *new, chunk[SURPLUS]], axis=1)
        return whole.set_axis(pd.Index([*range(len(headings)), SURPLUS]), axis=1)

    return sheet._replace(headings=headings, chunks=map(opened, chunks) if keys else chunks)


@contextmanager
def _unpacking() -> Iterator[None]:
    try:
        yield
    except InputError:
        raise
    except Exception:  # a damaged workbook fails with whatever the ZIP or XML reader raises
        raise InputError("this is not an .xlsx workbook that can be read. Save it as .xlsx or CSV") from None


def read_records(records: Callable[[], Iterable[tuple[int, object]]]) -> Sheet:
    """Read JSON objects, each with its line. A nested key gives a heading such as `properties.seconds`.

    `records` is called twice, since the last object may have a key that no other has.
    """
    keys: dict[str, object] = {}
    for line, record in records():
        if not isinstance(record, dict):
            raise InputError(f"line {line}: expected an object, between {{ and }}")
        keys.update(_flattened(record))
        if len(keys) > MOST_COLUMNS:
            raise InputError(f"the objects have too many different keys; the limit is {MOST_COLUMNS:,}")

    def chunks() -> Iterator[pd.DataFrame]:
        rows = ((line, list(map(dict(_flattened(record)).get, keys))) for line, record in records())
        while batch := dict(islice(rows, _CELLS_A_CHUNK // (len(keys) + 1))):
            yield _as_text(pd.DataFrame(list(batch.values()), dtype=object), batch)

    return Sheet(list(keys), _below(chunks(), 0, list(keys)))


def json_lines(lines: Iterable[str]) -> Iterator[tuple[int, object]]:
    for number, line in enumerate(lines, 1):
        try:
            yield number, json.loads(line)
        except (ValueError, RecursionError):
            if line.strip():
                parse_json("\n" * (number - 1) + line)  # which says what is wrong


def _flattened(value: object, heading: str = "") -> Iterator[tuple[str, object]]:
    if isinstance(value, list) and all(isinstance(item, dict) and item.keys() == {"key", "value"} for item in value):
        value = {item["key"]: _typed_value(item["value"]) for item in value}  # as Google Analytics exports parameters
    if not isinstance(value, dict) or heading.count(".") > 8:
        yield heading, value
        return
    for key, item in value.items():
        name = f"{heading}.{key}" if heading else str(key)
        yield from _flattened(item, name) if isinstance(item, dict | list) else [(name, item)]


def _typed_value(value: object) -> object:
    return next((each for each in value.values() if each is not None), None) if isinstance(value, dict) else value


def _as_text(frame: pd.DataFrame, lines: Iterable[int]) -> pd.DataFrame:
    def text(value: object) -> str:
        if isinstance(value, timedelta):  # as a spreadsheet shows a length of time
            minutes, seconds = divmod(value.total_seconds(), 60)
            return f"{minutes // 60:.0f}:{minutes % 60:02.0f}:{seconds:06.3f}".removesuffix(".000")
        return "" if value is None or value != value else str(value)

    columns = {at: [text(value) for value in frame[at]] for at in frame}
    return pd.DataFrame(columns, index=list(lines), dtype=object)
