"""The keys that a workspace adds to a board file: its date, and what the designer decided about it."""

import datetime as dt
from typing import NamedTuple

from studio.core.board import Board
from studio.core.errors import BoardError
from studio.core.fields import Fields, whole_number, word
from studio.files.dates import read_date

DECISIONS = ("draft", "approved", "rejected")


class Filing(NamedTuple):
    date: dt.date | None = None
    status: str = "draft"  # one of `DECISIONS`
    approval: str = ""  # the fingerprint that was approved, then the weekday that it was approved for
    reason: str = ""  # why it was rejected
    exception: str = ""  # why it need not fit its weekday
    published: int | None = None  # the number that it was released as, by which a lost record is noticed

    @classmethod
    def read(cls, values: Fields) -> "Filing":
        return cls(
            read_date(values["date"], "date") if values.get("date", "") != "" else None,
            word(values.get("status", "draft"), "status", DECISIONS),
            " ".join(text_value(values, "approval").lower().split()),
            text_value(values, "reason"),
            text_value(values, "exception").strip(),
            whole_number(values["published"], "published") if "published" in values else None,
        )

    @property
    def approved_for(self) -> str | None:
        """The weekday, in lower case. None for a board that was not approved on a date."""
        return self.approval.partition(" ")[2] or None

    def approves(self, board: Board) -> bool:
        return self.status == "approved" and self.approval.partition(" ")[0] == board.fingerprint

    def write(self) -> dict[str, object]:
        return {key: value for key, value in self._asdict().items() if value != self._field_defaults[key]}


def text_value(values: Fields, key: str) -> str:
    """Return a key's text. A title such as 1984 is often typed without its quotes."""
    value = values.get(key, "")
    if isinstance(value, list | dict):
        raise BoardError(f"{key}: expected text between quotes")
    return "" if value is None else str(value)
