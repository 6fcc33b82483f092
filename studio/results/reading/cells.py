"""Reads single cells as games and analytics tools write them. Dates and plain numbers are left to `studio.files`."""

import datetime as dt
import math
import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from unicodedata import normalize
from zlib import crc32

from studio.core.board import digest
from studio.core.errors import InputError
from studio.files.dates import without_time
from studio.files.tables import read_numbers
from studio.results.reading.roles import BLANK, NO, OVERALL, UNITS, YES

Reader = Callable[[str], float]  # gives NaN for a cell that stands for no value

_NO_WORD = ("", "-", "n/a", "#n/a", "na", "nan", "null", "none", "undefined", "(not set)", "\\n")
_NO_DAY = re.compile(r"#(?![0-9]+$)|\W*(?:grand |sub)?total|.* total$|\([0-9]+ rows?\)|\D*$", re.IGNORECASE)
_DATE_IN_A_NAME = re.compile(r"\D*[-_/:=]([0-9]{4}-[0-9]{2}-[0-9]{2})\D*")
NUMBER_IN_A_NAME = re.compile(r"(?:\D*[-_/:=# ])?([0-9][0-9,.'’\s]*)/?")  # as in `Puzzle #12` or `/daily/12`
_UNIX_TIME = re.compile(r"([12][0-9]{9})(?:[0-9]{3}){0,3}(?:\.[0-9]+)?")
_GROUPED = re.compile(r"[0-9]{1,3}(?:[,.'’\s][0-9]{3})+")
_CLOCK = re.compile(r"(?:([0-9]+) days?,? )?(?:([0-9]+):)?([0-9]+):([0-5][0-9](?:[.,][0-9]+)?)")
_PART = re.compile(r"(?:pt)?\s*([0-9]+(?:[.,][0-9]+)?)\s*(ms|h(?:ou)?r?s?|m(?:in(?:ute)?s?)?|s(?:ec(?:ond)?s?)?)\s*")
_SECONDS_IN = {"h": 3600.0, "m": 60.0, "s": 1.0}
# A spreadsheet takes 25:30 for hours and minutes, and saves it as 25:30:00.
WHOLE_MINUTES = re.compile(r"([0-9]+):([0-5][0-9]):00(?: ?[AP]M)?")


def has_value(text: str) -> bool:
    """Return whether a cell holds a figure, unlike "n/a", "inf" or "(not set)"."""
    return bool(re.search(r"\d", text)) and "#DIV/0!" not in text


def word(text: str) -> str:
    plain = " ".join(normalize("NFKC", text[:200]).lower().replace("_", " ").split())
    plain = re.sub(r"(?<=[^\W\d])-(?=\w)", " ", plain)
    return BLANK if plain in _NO_WORD else plain


def is_blank(text: str) -> bool:
    return word(text) == BLANK


def unless_blank(text: str) -> str:
    return "" if is_blank(text) else text


def is_overall(label: str) -> bool:
    """Return whether a segment's label, such as "All", stands for all the players."""
    return bool(OVERALL.fullmatch(word(label)))


def day(text: str) -> str:
    """Return the part of a cell that names a day or a puzzle. It is empty in a row such as a total or a comment."""
    if unix := _UNIX_TIME.fullmatch(text):
        return str(dt.datetime.fromtimestamp(int(unix[1]), dt.UTC).date())
    if named := _DATE_IN_A_NAME.fullmatch(text):
        return named[1]
    return "" if _NO_DAY.match(text) else without_time(text)


def count(text: str) -> float:
    """Read a whole number, or yes or no. In a count, a comma or a point before three digits sets off thousands."""
    text = text.lstrip("'#") if has_value(text) else word(text)
    if not has_value(text):
        return 1 if text in YES else 0 if text in NO else math.nan
    digits = re.sub(r"\D", "", text) if _GROUPED.fullmatch(text) else re.sub(r"[.,]0+$", "", text)
    if not (digits.isdecimal() and len(digits) <= 15):
        raise InputError(f'"{text:.40}" is not a count')
    return int(digits)


def number(text: str) -> int:
    """Read a puzzle's number, alone or at the end of a name."""
    if not (found := NUMBER_IN_A_NAME.fullmatch(text.lstrip("'"))):
        raise InputError(f'"{text:.40}" is not a puzzle’s number')
    return int(count(found[1]))


def with_units(text: str) -> float | None:
    """Return the seconds in `1:23.45`, `0:01:23`, `1m 23s` or `PT83S`, and None for anything else."""
    text = text[:60].lstrip("'").lower()
    if clock := _CLOCK.fullmatch(text):
        days, hours, minutes, seconds = (float((part or "0").replace(",", ".")) for part in clock.groups())
        return round(((days * 24 + hours) * 60 + minutes) * 60 + seconds, 6)
    if (parts := _PART.findall(text)) and not _PART.sub("", text):
        return sum(float(n.replace(",", ".")) * (0.001 if unit == "ms" else _SECONDS_IN[unit[0]]) for n, unit in parts)
    return None


def numbers(sample: Iterable[str]) -> Reader:
    """Return a reader for one column's numbers, with the decimal mark that a sample of them settles."""
    plain = [(text.rstrip("% \xa0"), "") for text in sample if re.fullmatch(r"[-+]?[0-9][0-9.,'’\s]*%?", text)]
    settled: list[tuple[str, str]] = []
    if any("," in text for text, _ in plain):
        with suppress(InputError):  # then the cell that is at fault is refused, on its own line
            read_numbers(plain)
            settled = [("0,5" if read_numbers([*plain, ("1.000", "")])[-1] == 1000 else "0.5", "")]
        settled = settled or [(text, "") for text, _ in plain if re.fullmatch(r"[0-9]+[.,][0-9]{1,2}", text)][:1]
    mark = "," if settled and "," in settled[0][0] else "."

    def read(text: str) -> float:
        if text.replace(mark, "", 1).isdecimal() and len(text) < 40:  # nearly every cell of a long log
            return float(text.replace(mark, "."))
        try:
            return read_numbers([*settled, (text.rstrip("% \xa0"), "")])[-1] if has_value(text) else math.nan
        except InputError as error:
            raise InputError(str(error).removeprefix(": ")) from None

    return read


def seconds(sample: list[str], role: str) -> Reader:
    """Return a reader for one column's times. A value with no unit of its own has that of the role."""
    plain, unit = numbers(sample), UNITS[role.removeprefix("median_")]
    beside_minutes = any(text.count(":") == 1 for text in sample)

    def read(text: str) -> float:
        if not text.replace(".", "").replace(",", "").isdecimal():
            clock = WHOLE_MINUTES.fullmatch(text)
            if clock and (role == "minutes_seconds" or (beside_minutes and int(clock[1]) >= 24)):
                hours = int(clock[1]) % 12 + 12 * text.endswith("PM") if text.endswith("M") else int(clock[1])
                return hours * 60 + int(clock[2])
            if (spelt := with_units(text)) is not None:
                return spelt
        return plain(text) if unit == 1 else round(plain(text) * unit, 6)

    return read


def mark(text: str) -> str:
    """Return the checksum that is stored in place of a cell which only tells rows apart."""
    return f"{crc32(text.casefold().encode(errors='replace')):08x}"


def label_digest(label: str) -> str:
    return digest(label.strip().casefold())


def player_digest(text: str) -> str:
    """Return the digest that is stored in place of a player's id."""
    return "" if is_blank(text) else f"player {digest(f'a player of the studio: {text.casefold()}')[:12]}"


def is_digest(tester: str) -> bool:
    return bool(re.fullmatch("player [0-9a-f]{12}", tester))


def name(text: str, of_a_tester: bool) -> str:
    """Keep a person's name, and hide an address or an id that stands in a column of names."""
    pattern = r"@|[0-9]{4}|^[0-9a-f-]{12,}$" if of_a_tester else r"@|[0-9]{4}|^\S*[0-9_]\S*$"
    return player_digest(text) if is_blank(text) or re.search(pattern, text, re.IGNORECASE) else text
