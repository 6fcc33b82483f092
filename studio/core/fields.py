"""Values of a board file or a pack, read as people type them."""

import re
from collections.abc import Collection, Mapping

from studio.core.board import check_size
from studio.core.errors import BoardError
from studio.core.words import did_you_mean

Fields = Mapping[str, object]


def table(value: object, where: str, known: Collection[str], required: Collection[str] = ()) -> Fields:
    """Return a table with its keys in lower case. Raises if a key is unknown, doubled or missing."""
    prefix = f"{where}: " if where else ""
    if not isinstance(value, Mapping):
        raise BoardError(f"{prefix}expected a table with the keys {', '.join(required or known)}")
    found: dict[str, object] = {}
    for typed, item in value.items():
        key = str(typed).strip().lower()
        if key not in known:
            raise BoardError(f'{prefix}unknown key "{typed:.40}". {did_you_mean(key, known)}')
        if key in found:
            raise BoardError(f'{prefix}the key "{key}" is given twice')
        found[key] = item
    for key in required:
        if key not in found:
            raise BoardError(f'{prefix}the key "{key}" is missing')
    return found


def whole_number(value: object, where: str) -> int:
    if not isinstance(value, bool) and (found := re.fullmatch(r"\s*([-+]?[0-9]{1,18})(\.0*)?\s*", str(value))):
        return int(found[1])
    raise BoardError(f'{where}: "{value!s:.40}" is not a whole number')


def word(value: object, where: str, known: Collection[str]) -> str:
    typed = str(value).strip().lower()
    if typed not in known:
        raise BoardError(f'{where}: "{value!s:.40}" is not known. {did_you_mean(typed, known)}')
    return typed


def grid(value: object) -> tuple[str, ...]:
    """Read a grid's rows from a block of text or a list, whatever the spacing, indentation and case."""
    if isinstance(value, list) and all(isinstance(row, str) for row in value):
        value = "\n".join(value)
    if not isinstance(value, str):
        raise BoardError("grid: expected rows of cells between ''' quotes")
    rows = tuple(row for line in value.splitlines() if (row := "".join(line.split()).upper()))
    if not rows:
        raise BoardError("the grid is empty")
    check_size((len(rows), sorted(map(len, rows))[len(rows) // 2]))
    return rows
