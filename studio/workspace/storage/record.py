"""The published record: which puzzle went out on each day, and with what number and difficulty.

Each day is a file named after its content, so git never has two versions of one to merge: branches that release the
same day alike write the same file, and branches that disagree leave two files, which `studio check` reports.

A day that was exported and not released has the same kind of file in another folder. It joins the record when its date
comes, with no change on disk.

Beside the days, `packs/DIGEST.json` has the `first` and `last` date, or the `collection`, of each file that went out.
"""

import datetime as dt
import json
from collections.abc import Mapping
from typing import NamedTuple

from studio.core.board import digest
from studio.core.errors import InputError
from studio.core.fields import table, whole_number
from studio.files.dates import read_date
from studio.files.parsing import check_format, parse_json
from studio.workspace.storage.layout import PUBLISHED

FORMAT = 3  # of an imported day. Any other day is written as format 2, which lacks only the key `imported`


class Publication(NamedTuple):
    date: dt.date
    number: int
    name: str  # the board's file at the time
    fingerprint: str
    difficulty: float | None  # None for an imported board that has no score
    imported: bool = False  # it went out from elsewhere, so it may break any rule, and its number is its own

    @property
    def as_played(self) -> tuple[int, str, float | None]:
        """What a pack shows of it. Two records of a date that share this agree."""
        return self.number, self.fingerprint, self.difficulty


Record = Mapping[dt.date, Publication]


def read_record(text: str) -> list[Publication]:
    """Return the days that one file of the record holds."""
    values = parse_json(text)
    check_format(values, FORMAT)
    days = table(values, "", ("format", "days"), ("days",))["days"]
    if not isinstance(days, list):
        raise InputError("days: expected a list")
    return [_publication(day, f"days, number {index}") for index, day in enumerate(days, 1)]


def _publication(day: object, where: str) -> Publication:
    values = table(day, where, Publication._fields, ("date", "number", "name", "fingerprint"))
    difficulty, imported = values.get("difficulty"), values.get("imported") is True
    if not (isinstance(difficulty, int | float) or (imported and difficulty is None)):
        raise InputError(f"{where}: the difficulty is not a number")
    date, number = read_date(values["date"], where), whole_number(values["number"], where)
    return Publication(date, number, str(values["name"]), str(values["fingerprint"]), difficulty, imported)


def record_file(day: Publication, folder: str = PUBLISHED) -> tuple[str, str]:
    """Return the name and text of a day's file.

    It has the oldest format that can hold the day, so that two versions of the studio write the same file for it.
    """
    values = day._asdict()
    if not day.imported:
        del values["imported"]
    text = json.dumps({"format": FORMAT if day.imported else 2, "days": [values]}, default=str) + "\n"
    return f"{folder}/{day.date}-{digest(text)[:8]}.json", text
