"""The published record: which puzzle went out on each day, and with what number and difficulty."""

import datetime as dt
import json
from collections.abc import Mapping
from typing import NamedTuple

from studio.core.errors import InputError
from studio.core.fields import table, whole_number
from studio.files.dates import read_date
from studio.files.parsing import check_format, parse_json

FORMAT = 1


class Publication(NamedTuple):
    date: dt.date
    number: int
    name: str  # the board's file at the time
    fingerprint: str
    difficulty: float


Record = Mapping[dt.date, Publication]


def read_record(text: str) -> Record:
    values = parse_json(text)
    check_format(values if isinstance(values, dict) else {}, FORMAT)
    days = table(values, "", ("format", "days"), ("days",))["days"]
    if not isinstance(days, list):
        raise InputError("days: expected a list")
    record: dict[dt.date, Publication] = {}
    for index, day in enumerate(days, 1):
        publication = _publication(day, f"days, number {index}")
        if record.setdefault(publication.date, publication) != publication:
            raise InputError(f"{publication.date} is recorded twice")
    return record


def _publication(day: object, where: str) -> Publication:
    values = table(day, where, Publication._fields, Publication._fields)
    if not isinstance(difficulty := values["difficulty"], int | float):
        raise InputError(f"{where}: the difficulty is not a number")
    date, number = read_date(values["date"], where), whole_number(values["number"], where)
    return Publication(date, number, str(values["name"]), str(values["fingerprint"]), difficulty)


def record_text(record: Record) -> str:
    """A line a day, so that a release reads well in a diff."""
    days = (json.dumps(record[date]._asdict(), default=str) for date in sorted(record))
    return f'{{"format": {FORMAT}, "days": [\n' + ",\n".join(days) + "\n]}\n"
