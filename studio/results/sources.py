"""Opens a file of players' results, whichever kind it is."""

import hashlib
import io
import json
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TextIO

from studio.core.errors import InputError
from studio.files.parsing import parse_json
from studio.files.sheets import Sheet, json_lines, read_csv, read_records, read_workbook
from studio.files.text import MB, check_length, decode, read_bytes
from studio.results.reading.table import rank_as_header

LARGEST_LOG = 20 * MB  # that is read whole. A larger table is read in chunks, as UTF-8
LARGEST_TABLE = 1024 * MB

_OWN_KEYS = {"plays", "days"}  # of a tester's log, and of a pack
_KEYS_OF_ROWS = ("results", "data", "rows", "events", "records", "items")

Content = Sheet | Mapping[str, object]  # a table, or a tester page's log


@contextmanager
def opened(name: str, source: bytes | Path) -> Iterator[tuple[str, Content]]:
    """Give a digest of the file, and its content."""
    if isinstance(source, Path) and source.is_file() and (size := source.stat().st_size) > LARGEST_LOG:
        check_length(size, LARGEST_TABLE)
        with source.open("rb") as binary:
            if b"\0" in binary.read(1000):
                raise InputError(f"a file of over {LARGEST_LOG // MB} MB must be CSV or JSON Lines, in UTF-8")
            binary.seek(0)
            key = hashlib.file_digest(binary, "sha256").hexdigest()[:16]
        with source.open(encoding="utf-8-sig", errors="replace") as file:
            yield key, _content(name, file, small=False)
        return
    data = read_bytes(source, LARGEST_LOG) if isinstance(source, Path) else source
    check_length(len(data), LARGEST_LOG)
    if data.startswith(b"PK\x03\x04"):
        yield hashlib.sha256(data).hexdigest()[:16], read_workbook(data, rank_as_header)
    else:  # by its text, since git may change a file's line ends
        text = decode(data)
        yield hashlib.sha256(text.encode()).hexdigest()[:16], _content(name, io.StringIO(text), small=True)


def _content(name: str, file: TextIO, *, small: bool) -> Content:
    def lines() -> Iterable[tuple[int, object]]:
        file.seek(0)
        return json_lines(file)

    head = file.read(MB).lstrip()
    file.seek(0)
    if name.lower().endswith((".jsonl", ".ndjson")) and not head.startswith("["):
        return read_records(lines)
    if not (head.startswith("{") or (head.startswith("[") and head[1:].lstrip()[:1] in "{[]")):
        return read_csv(file, rank_as_header)
    first, _, rest = head.partition("\n")
    if _is_record(first, alone=not rest.strip()):
        return read_records(lines)
    if not small:
        check_length(LARGEST_LOG + 1, LARGEST_LOG)
    whole = parse_json(file.read())
    whole = _rows_within(whole) or whole
    return whole if isinstance(whole, dict) else read_records(lambda: enumerate(whole, 1))


def _is_record(line: str, *, alone: bool) -> bool:
    """Return whether a first line is one of JSON Lines, and not that of a log, a pack or a reply."""
    with suppress(ValueError, RecursionError):
        found = json.loads(line)
        if isinstance(found, dict) and not (alone and _rows_within(found)):
            return not any(isinstance(found.get(key), list) for key in _OWN_KEYS)
    return False


def _rows_within(whole: object) -> list[object] | None:
    """Return the rows of a service's reply, such as `{"results": [...]}`."""
    if not isinstance(whole, dict) or whole.keys() & _OWN_KEYS:
        return None
    return next((rows for key in _KEYS_OF_ROWS if isinstance(rows := whole.get(key), list)), None)
