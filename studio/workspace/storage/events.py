"""What people have said and decided about boards.

Each event is a file of its own that is never edited, so git has nothing to merge, and no board file is touched.
"""

import datetime as dt
import json
from collections.abc import Mapping
from enum import StrEnum
from typing import NamedTuple

from studio.core.board import digest
from studio.core.errors import InputError
from studio.core.fields import table, whole_number, word
from studio.core.geometry import Cell
from studio.files.filing import text_value
from studio.files.parsing import check_format, parse_json
from studio.workspace.storage.layout import ACTIVITY

FORMAT = 2


class Act(StrEnum):
    COMMENTED = "commented"
    SENT_BACK = "sent back"  # it needs changes
    RESUBMITTED = "resubmitted"  # it no longer does
    APPROVED = "approved"
    REJECTED = "rejected"
    STARRED = "starred"
    UNSTARRED = "unstarred"
    TRASHED = "trashed"  # the trash stays out of git, so this keeps a teammate from generating the board again


ANSWERING = (Act.APPROVED, Act.REJECTED, Act.RESUBMITTED)  # these can close a request for changes
_ACTS = tuple(map(str, Act))


class Event(NamedTuple):
    act: Act
    by: str
    at: dt.datetime  # in UTC
    boards: Mapping[str, str]  # the fingerprint that each file had
    text: str = ""
    cell: Cell | None = None
    # The times of the requests for changes that it closes. Being later is not enough, because on another git branch
    # its signer may never have seen them. None in a file that does not say.
    answers: tuple[dt.datetime, ...] | None = None

    @property
    def when(self) -> str:
        return local_time(self.at)

    def __str__(self) -> str:
        where = " on row {}, column {}".format(*self.cell) if self.cell else ""
        return f"{self.act.capitalize()}{where} by {self.by}, {self.when}" + (f": {self.text}" if self.text else ".")


def local_time(at: dt.datetime) -> str:
    """Return a time as this computer's clock showed it."""
    local = at.astimezone()
    return f"{local.day} {local:%b %Y, %H:%M}"


def read_event(text: str) -> Event:
    typed = parse_json(text)
    check_format(typed, FORMAT)
    values = table(typed, "", ("format", *Event._fields), ("act", "by", "at", "boards"))
    if not isinstance(boards := values["boards"], dict):
        raise InputError("boards: expected a table of files")
    act, names = Act(word(values["act"], "act", _ACTS)), {name: str(boards[name]) for name in boards}
    by, comment = text_value(values, "by"), text_value(values, "text")
    if not isinstance(answers := values.get("answers"), list | None):
        raise InputError("answers: expected a list of times")
    times = None if answers is None else tuple(_time(each, "answers") for each in answers)
    return Event(act, by, _time(values["at"], "at"), names, comment, _cell(values.get("cell")), times)


def _time(value: object, key: str) -> dt.datetime:
    try:
        at = dt.datetime.fromisoformat(str(value))
    except ValueError:
        at = None
    if not (at and at.tzinfo and 1971 <= at.year <= 2999):
        raise InputError(f'{key}: "{value!s:.40}" is not a time such as 2027-01-04T09:30:00+00:00')
    return at.astimezone(dt.UTC)


def _cell(value: object) -> Cell | None:
    if value is None:
        return None
    if not isinstance(value, list) or len(value) != 2:
        raise InputError("cell: expected a row and a column")
    return whole_number(value[0], "cell"), whole_number(value[1], "cell")


def event_file(event: Event) -> tuple[str, str]:
    """Return the name and text of an event's file."""
    values = {key: value for key, value in event._asdict().items() if value} | {"at": event.at.isoformat()}
    if event.answers is not None:
        values["answers"] = [at.isoformat() for at in event.answers]
    text = json.dumps({"format": FORMAT, **values}, ensure_ascii=False) + "\n"
    return f"{ACTIVITY}/{event.at:%Y%m%d-%H%M%S}-{digest(ascii(text))[:8]}.json", text
