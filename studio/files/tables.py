"""Small tables and their numbers, as spreadsheets save them, and cells that a spreadsheet will not run."""

import io
import math
import re
from collections.abc import Collection, Iterable, Mapping
from typing import NamedTuple
from unicodedata import normalize

from studio.core.errors import InputError
from studio.core.words import listed
from studio.files.text import refuse_conflicts

# A spreadsheet would run a cell that begins like this. An apostrophe before it makes it text.
# One that splits at another separator than the file's begins a cell there, whatever the quotes say.
_CELL_START, _FORMULA = r"(?:^|(?<=[;\t\r\n]))", r"""(?=['"\s]*[-=+@＝＋－＠])"""


class Row(NamedTuple):
    line: int
    cells: Mapping[str, str]  # by column name in lower case, with _ for spaces; values are stripped

    def at(self, column: str) -> tuple[str, str]:
        """Return a cell and where it is, as `read_dates`, `read_numbers` and `whole_number` take them."""
        return self.cells.get(column, ""), f"line {self.line}, {column}"


def escape_formula(cell: object) -> object:
    return re.sub(_CELL_START + _FORMULA, "'", cell) if isinstance(cell, str) else cell


def unescape_formula(cell: str) -> str:
    return re.sub(f"{_CELL_START}'{_FORMULA}", "", cell) if "'" in cell else cell


def table_bytes(text: str) -> bytes:
    """Encode a table as UTF-8, with a byte-order mark only if it is not all ASCII.

    Excel needs the mark to see UTF-8, and many scripts trip on it.
    """
    return text.encode("utf-8" if text.isascii() else "utf-8-sig", errors="replace")


def read_table(text: str, required: Collection[str], *, most_rows: int) -> list[Row]:
    """Return the rows under the first header that has the `required` columns."""
    from studio.files.sheets import read_csv, too_many_cells  # which loads pandas

    refuse_conflicts(text)
    sheet = read_csv(io.StringIO(text), lambda cells: (len({*required} & {*_names(cells)}),))
    header, rows = _names(sheet.headings), list[Row]()
    if missing := [name for name in required if name not in header]:
        lacking = "" if len(missing) == len(required) else f" The nearest lacks {listed(missing)}."
        raise InputError(f"no header row names the columns {listed(required)}.{lacking}")
    if twice := next((name for name in header if name and header.count(name) > 1), None):
        raise InputError(f'line {sheet.line}: the column "{twice:.40}" is given twice')
    for line, *cells, surplus in (row for chunk in sheet.chunks for row in chunk.itertuples()):
        if surplus.strip():
            raise too_many_cells(line)
        if any(map(str.strip, cells)) and _names(cells) != header:
            if len(rows) == most_rows:
                raise InputError(f"there are too many rows; the limit is {most_rows:,}")
            rows.append(Row(line, {name: cell.strip() for name, cell in zip(header, cells, strict=True) if name}))
    return rows


def _names(cells: Iterable[str]) -> list[str]:
    return ["_".join(cell.lower().replace("-", " ").lstrip("#").split()) for cell in cells]


def read_numbers(column: Iterable[tuple[object, str]]) -> list[float]:
    """Read a column of numbers from `(value, where)` pairs. One such as `12,5` settles the decimal mark for all.

    With nothing to settle it, `1.234` has a decimal point and `1,234` is refused as ambiguous.
    """
    cells = [(_ungrouped(value), value, where) for value, where in column]
    marks = [".", ","]
    for text, value, where in cells:
        if not (marks := [mark for mark in marks if _number(text, mark) is not None]):
            mixed = _number(text, ".") is not None or _number(text, ",") is not None
            cause = "has another decimal mark than the numbers before it" if mixed else "is not a number"
            raise InputError(f'{where}: "{value!s:.40}" {cause}')
    for text, value, where in cells:
        if len(marks) == 2 and "," in text:
            raise InputError(
                f'{where}: "{value!s:.40}" is ambiguous: it could be {_number(text, "."):g} or {_number(text, ",")}. '
                "Write it with a decimal point and no commas"
            )
    return [number for text, _, _ in cells if (number := _number(text, marks[0])) is not None]


def _ungrouped(value: object) -> str:
    """Remove the spaces and apostrophes that set off thousands. Others stay, so "12 5" is no number."""
    text = normalize("NFKC", str(value)[:80]).strip().lstrip("'").replace("−", "-")
    return re.sub(r"(?<=[0-9])[ '’](?=[0-9]{3}(?![0-9]))", "", text)


def _number(text: str, mark: str) -> float | None:
    plain = text if mark == "." else text.translate(str.maketrans(".,", ",."))
    whole = r"(?:[0-9]+|[1-9][0-9]{0,2}(?:,[0-9]{3})+)"
    if not re.fullmatch(rf"[-+]?(?:{whole}(?:\.[0-9]*)?|\.[0-9]+)(?:[eE][-+]?[0-9]+)?", plain):
        return None
    number = float(plain.replace(",", ""))
    return number if math.isfinite(number) else None
