"""Bytes and text from a file, within a limit, in whatever encoding it was saved."""

import math
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from charset_normalizer import from_bytes

from studio.core.errors import InputError
from studio.files.system import exists, expand_home, retry_if_busy

MB = 1 << 20

# The encodings to choose from, and how many bytes to judge by. The library judges text as prose, which a grid is not,
# so among the narrow ones it gets nothing to judge and takes the first that is valid.
_NARROW = ["utf_8", "cp1252"], 1
_WIDE = ["utf_16", "utf_16_le", "utf_16_be", "utf_32"], 512
_STRAY_ZEROS = 8  # a wide encoding has one for each Latin letter, and the smallest grid has nine
_CONFLICT = re.compile(r"^(?:<{7}|>{7})(?: |$)", re.MULTILINE)


@contextmanager
def prefix_errors(source: object, kind: type[InputError] = InputError) -> Iterator[None]:
    """Put the name of a file, or of a place in one, before the message of any `InputError`."""
    try:
        yield
    except InputError as error:
        raise (type(error) if isinstance(error, kind) else kind)(f"{source}: {error}") from None


def check_length(length: int, limit: int) -> None:
    if length > limit:
        raise InputError(f"the file is too large; the limit is {limit / MB:g} MB")


class Unavailable(InputError):
    """The system refused a read. That says nothing of the file, and may pass."""


def read_bytes(path: Path, limit: int, *, patient: bool = True) -> bytes:
    """Read a file, and refuse one of more than `limit` bytes. The caller's `prefix_errors` names the file."""
    path = expand_home(path) if str(path).startswith("~") else path

    def read() -> bytes:
        with path.open("rb") as file:
            # Asking for the whole limit at once would allocate it for every small file.
            data = file.read(min(limit + 1, 8192))
            return data + file.read(limit + 1 - len(data)) if len(data) == 8192 else data

    try:
        data = retry_if_busy(read) if patient else read()
    except FileNotFoundError:
        raise InputError("it is a link to nothing" if path.is_symlink() else "there is no such file") from None
    except (OSError, ValueError) as error:
        cause = "it is a folder" if os.path.isdir(path) else getattr(error, "strerror", None) or error  # noqa: PTH112
        raise Unavailable(f"the file cannot be read: {cause}") from None
    check_length(len(data), limit)
    return data


def decode(data: bytes) -> str:
    """Decode UTF-8, UTF-16 or cp1252 into text with no byte-order mark and with plain line ends."""
    encodings, sample = _WIDE if data.count(0) > _STRAY_ZEROS else _NARROW
    found = from_bytes(data, 1, sample, threshold=math.inf, cp_isolation=encodings, preemptive_behaviour=False).best()
    if found is not None and "\0" not in str(found):
        return clean_line_ends(str(found))
    if data.startswith(b"PK\x03\x04"):
        raise InputError("this is a ZIP archive or a spreadsheet's own format, not text. Save it as text or CSV")
    raise InputError("this is not text in UTF-8, UTF-16 or Windows-1252. Save it as UTF-8")


def clean_line_ends(text: str) -> str:
    return text.lstrip("\ufeff").rstrip("\x1a").replace("\r\n", "\n").replace("\r", "\n")


def read_text(path: Path, limit: int) -> str:
    return decode(read_bytes(path, limit))


def conflict_line(text: str) -> int | None:
    """Return the line of the first marker that git leaves in a file it could not merge."""
    found = _CONFLICT.search(text) if "<<<<<<<" in text or ">>>>>>>" in text else None
    return text.count("\n", 0, found.start()) + 1 if found else None


def refuse_conflicts(text: str) -> None:
    if line := conflict_line(text):
        raise InputError(
            f"line {line}: a git conflict marker. Keep one side of the conflict, "
            "and delete the lines of <<<<<<<, ======= and >>>>>>>"
        )


def read_if_present(path: Path, limit: int) -> str | None:
    """Return a file's text, or None only if it is certain that there is no such file."""
    with suppress(OSError):  # reading it then gives the reason
        if not exists(path):
            return None
    return read_text(path, limit)
