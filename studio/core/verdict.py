"""What a solver finds."""

from enum import StrEnum
from typing import NamedTuple

from studio.core.board import Answer

KEPT_ANSWERS = 100
MOST_COUNTED = 100  # what-if stops counting a board's answers here


class Verdict(StrEnum):
    NONE = "none"
    SHORTCUT = "shortcut"
    MULTIPLE = "multiple"
    UNIQUE = "unique"
    UNKNOWN = "unknown"


class Outlook(NamedTuple):
    """What one edit would leave of a board."""

    verdict: Verdict
    answers: int  # shortcuts included, up to `MOST_COUNTED`
    shortcuts: int = 0  # how many of those leave a piece over


class Solution(NamedTuple):
    """A board's verdict and its answers.

    `count` stops at the limit that was asked for, and is the full number if `complete`. `answers` holds at most 100.
    With the verdict `shortcut`, at least one of them is a shortcut.
    """

    verdict: Verdict
    count: int  # type: ignore[assignment]
    complete: bool
    answers: tuple[Answer, ...]
