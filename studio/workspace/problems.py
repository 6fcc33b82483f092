"""The one way to say that something is wrong with a board, a day or the calendar."""

import datetime as dt
from collections.abc import Iterable
from enum import StrEnum
from typing import NamedTuple


class Kind(StrEnum):
    """The kinds of problem. A fault blocks an approval or an export, and any other kind only warns.

    The values are printed in JSON and DataFrames, so they never change.
    """

    label: str  # the word that a screen shows
    fault: bool

    def __new__(cls, value: str, label: str = "", fault: bool = False) -> "Kind":
        kind = str.__new__(cls, value)
        kind._value_, kind.label, kind.fault = value, label, fault
        return kind

    SETTINGS = "settings", "Settings", True
    BROKEN = "broken", "Unreadable", True
    PUBLISHED = "published", "Altered", True
    CLASH = "clash", "Clash", True
    GAP = "gap", "Gap", True
    REPEAT = "repeat", "Repeat", True
    LAPSED = "lapsed", "Lapsed", True
    UNSOUND = "unsound", "Not unique", True
    FAULTY = "faulty", "Not unique"  # of a draft
    MISFIT = "misfit", "Wrong weekday"
    ROUTE = "route", "Same route"
    ORDER = "order", "Out of order"
    NUMBERING = "numbering", "Numbering"
    GUESS = "guess", "Needs a guess"
    SLOW = "slow", "Out of time"
    SENT_BACK = "sent_back", "Sent back"  # of a published day. Any other approval lapses
    ACTIVITY = "activity", "Unreadable comment", True
    EXPORTED = "exported", "Changed since export"
    COLLECTED = "collected", "Out in a collection", True
    VERSION = "version", "Unreadable version"
    CLEAR_IDS = "clear_ids", "Players’ ids"
    FIT = "fit", "Fit set aside"
    STORED = "stored", "Unreadable file", True  # any but a board, the settings, the record or a comment

    # Found by approval, export and verify
    DRAFT = "draft", "Draft", True
    INTENDED = "intended", "Wrong answer", True
    NUMBER = "number", "Wrong number", True

    # Found in a collection
    MISSING = "missing", "Missing", True
    UNPUBLISHED = "unpublished", "Coming day"

    # Found on the difficulty curve
    DRIFT = "drift", "Drift"
    TRICK = "trick", "One trick"
    DIP = "dip", "Dip"  # `ORDER`, as findings spell it
    SPIKE = "spike", "Spike"
    BAND = "band", "Outside its band"
    SAMENESS = "sameness", "Sameness"
    OBSERVED = "observed", "Players"


class Problem(NamedTuple):
    kind: Kind
    text: str  # stands alone, so it names its files
    dates: tuple[dt.date, ...] = ()  # for a gap, its first and last
    names: tuple[str, ...] = ()  # board files
    fix: str = ""  # what would put it right, where `text` does not say
    brief: str = ""  # for a screen that shows the board and its buttons, where `text` would say too much

    @property
    def fault(self) -> bool:
        return self.kind.fault

    @property
    def date(self) -> dt.date | None:
        return self.dates[0] if self.dates else None

    @property
    def name(self) -> str | None:
        return self.names[0] if self.names else None

    def on(self, date: dt.date) -> "Problem":
        """Return the same problem with one date."""
        return self._replace(dates=(date,))

    def __str__(self) -> str:
        return f"{self.date}: {self.text}" if self.date else self.text


def by_date(problems: Iterable[Problem]) -> list[Problem]:
    return sorted(problems, key=lambda problem: problem.dates[:1])
