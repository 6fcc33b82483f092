"""The published record: which puzzle went out on each day, and with what number and difficulty.

Each day is a file named after its content, so git never has two versions of one to merge: branches that release the
same day alike write the same file, and branches that disagree leave two files, which `studio check` reports.
"""

import datetime as dt
import json
import re
from collections.abc import Mapping
from typing import NamedTuple

from studio.core.board import digest
from studio.core.errors import InputError
from studio.core.fields import table, whole_number
from studio.files.dates import read_date
from studio.files.parsing import check_format, parse_json
from studio.files.text import conflict_line
from studio.workspace.storage.layout import PUBLISHED

FORMAT = 2  # format 1 held every day in one file
_DAY_LINE = re.compile(r'^\s*(\{\s*"date".*\}),?\s*$', re.MULTILINE)


class Publication(NamedTuple):
    date: dt.date
    number: int
    name: str  # the board's file at the time
    fingerprint: str
    difficulty: float

    @property
    def as_played(self) -> tuple[int, str, float]:
        """What a pack shows of it. Two records of a date that share this agree."""
        return self.number, self.fingerprint, self.difficulty


Record = Mapping[dt.date, Publication]


def read_record(text: str) -> list[Publication]:
    """The days of a file in either format."""
    if conflict_line(text) and len(lines := _DAY_LINE.findall(text)) == text.count('"date"') > 0:
        text = f'{{"days": [{",".join(lines)}]}}'  # both sides of a conflict in format 1 were released
    values = parse_json(text)
    check_format(values, FORMAT)
    days = table(values, "", ("format", "days"), ("days",))["days"]
    if not isinstance(days, list):
        raise InputError("days: expected a list")
    return [_publication(day, f"days, number {index}") for index, day in enumerate(days, 1)]


def _publication(day: object, where: str) -> Publication:
    values = table(day, where, Publication._fields, Publication._fields)
    if not isinstance(difficulty := values["difficulty"], int | float):
        raise InputError(f"{where}: the difficulty is not a number")
    date, number = read_date(values["date"], where), whole_number(values["number"], where)
    return Publication(date, number, str(values["name"]), str(values["fingerprint"]), difficulty)


def record_file(day: Publication) -> tuple[str, str]:
    """The name and text of a day's file."""
    text = json.dumps({"format": FORMAT, "days": [day._asdict()]}, default=str) + "\n"
    return f"{PUBLISHED}/{day.date}-{digest(text)[:8]}.json", text
