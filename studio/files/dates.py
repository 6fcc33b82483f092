"""Calendar days as people and spreadsheets spell them."""

import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from datetime import date, datetime, timedelta
from unicodedata import normalize

from studio.core.errors import InputError

FIRST_YEAR, LAST_YEAR = 1900, 2999
LONGEST_RUN = 36_600  # days

_MONTHS = "january february march april may june july august september october november december".split()  # noqa: SIM905
_TIME = re.compile(r"(?:t|,?\s+(?:at\s+)?)\d{1,2}:\d\d.*", re.IGNORECASE)
_WEEKDAY = re.compile(r"^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,?\s*")
_SPREADSHEET_EPOCH = date(1899, 12, 30)


def read_date(value: object, where: str) -> date:
    """Read one date. `01/02/2027` could be either of two, and is refused."""
    return read_dates([(value, where)])[0]


def read_dates(column: Iterable[tuple[object, str]], fit: Callable[[list[date]], bool] | None = None) -> list[date]:
    """Read a column of dates from `(value, where)` pairs.

    One date such as `25/01/2027` settles the order of day and month for all. So does `fit`, if it accepts the dates in
    just one of the two orders.
    """
    cells = [(_readings(value, where), value, where) for value, where in column]
    orders = [0, 1]
    for readings, value, where in cells:
        if not (orders := [order for order in orders if readings[order]]):
            raise InputError(
                f'{where}: "{value!s:.40}" has day and month in another order than the dates before it. '
                "Write dates as year-month-day"
            )
    if fit and len(orders) > 1:
        orders = [order for order in orders if fit([day for found, _, _ in cells if (day := found[order])])] or orders
    for readings, value, where in cells:
        if readings[orders[0]] != readings[orders[-1]]:
            raise InputError(
                f'{where}: the date "{value!s:.40}" is ambiguous: it could be {readings[0]} or {readings[1]}. '
                "Write dates as year-month-day"
            )
    return [day for readings, _, _ in cells if (day := readings[orders[0]])]


def is_date(text: str) -> bool:
    """Return whether some text spells a date, with the day and the month in either order."""
    return any(day and FIRST_YEAR <= day.year <= LAST_YEAR for day in _spelt(text[:80]))


def without_time(text: str) -> str:
    """Return the part of a time stamp that spells the day."""
    return _TIME.sub("", text)


def _readings(value: object, where: str) -> tuple[date | None, date | None]:
    """Return the date that a value means if days come before months, and the one if they come after."""
    day = value.date() if isinstance(value, datetime) else value
    readings = (day, day) if isinstance(day, date) else _spelt(str(value)[:80])
    if not (found := readings[0] or readings[1]):
        raise InputError(f'{where}: "{value!s:.40}" is not a date. Write it as year-month-day, such as 2027-01-04')
    if not FIRST_YEAR <= found.year <= LAST_YEAR:
        raise InputError(f"{where}: the year is {found.year}; the limit is {FIRST_YEAR} to {LAST_YEAR}")
    return readings


def _spelt(text: str) -> tuple[date | None, date | None]:
    text = _WEEKDAY.sub("", _TIME.sub("", normalize("NFKC", text).strip().lstrip("'").lower()))
    if found := re.fullmatch(r"([0-9]{1,2})([-/ ])([0-9]{1,2})\2([0-9]{4}|[0-9]{2})", text):
        first, separator, second, year = found.groups()
        if separator == "/" or len(year) == 4:  # 27-01-04 could also begin with its year
            return _day(year, second, first), _day(year, first, second)
    day = _plain(text)
    return day, day


def _plain(text: str) -> date | None:
    """Read a date whose spelling can mean only one day, or return None."""
    if found := re.fullmatch(r"([0-9]{4})([0-9]{2})([0-9]{2})", text):
        return _day(*found.groups())
    if found := re.fullmatch(r"([0-9]{4})[-/.年 ] ?([0-9]{1,2})[-/.月 ] ?([0-9]{1,2})[.日]?", text):
        return _day(*found.groups())
    if found := re.fullmatch(r"([0-9]{1,2})\. ?([0-9]{1,2})\. ?([0-9]{4}|[0-9]{2})", text):
        return _day(*found.groups()[::-1])  # wherever dots are used, the day comes first
    if found := re.fullmatch(r"([3-7][0-9]{4})(?:[.,][0-9]+)?", text):
        return _SPREADSHEET_EPOCH + timedelta(int(found[1]))
    words = re.findall(r"[a-z]+", re.sub(r"(?<=[0-9])(st|nd|rd|th)\b|\bof\b", "", text))
    numbers = re.findall(r"[0-9]+", text)
    if len(words) == 1 and len(words[0]) >= 3 and len(numbers) == 2:
        day, year = numbers[::-1] if len(numbers[0]) == 4 else numbers
        for month, name in enumerate(_MONTHS, 1):
            if name.startswith(words[0]) and len(year) in (2, 4):
                return _day(year, str(month), day)
    return None


def _day(year: str, month: str, day: str) -> date | None:
    with suppress(ValueError, OverflowError):
        return date(int(year) + (2000 if len(year) == 2 else 0), int(month), int(day))
    return None


def span(start: date, days: int, most: int = LONGEST_RUN) -> tuple[date, date]:
    """Return the first and last dates of a run of days. Raises `InputError` if it is past the limits."""
    if not 1 <= days <= most:
        raise InputError(f"a run of {days:,} days was asked for; the limit is 1 to {most:,}")
    if days > (date(LAST_YEAR, 12, 31) - start).days + 1:
        raise InputError(f"{days:,} days from {start} run past the year {LAST_YEAR}")
    return start, start + timedelta(days - 1)


def monday_of(day: date) -> date:
    return day - timedelta(day.weekday())


def days_from(first: date, last: date) -> list[date]:
    """List every day from `first` to `last`, both included."""
    return [first + timedelta(offset) for offset in range((last - first).days + 1)]
