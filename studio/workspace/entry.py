"""One board file of a workspace, as it was when read."""

import datetime as dt
import hashlib
import re
from contextlib import suppress
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property
from os import PathLike
from typing import NamedTuple

from studio.core.board import Board
from studio.core.errors import BoardError, InputError
from studio.core.recipe import WEEKDAYS
from studio.core.shown import Shown
from studio.files.boards import BoardFile, parse
from studio.files.dates import read_date
from studio.files.filing import Filing
from studio.files.text import decode
from studio.games import game_of
from studio.workspace.series.settings import Settings
from studio.workspace.storage.record import Publication, Record

_DATE_LINE = re.compile(r"""^[ \t]*date[ \t]*=[ \t]*["']?([-0-9]{10})?""", re.IGNORECASE | re.MULTILINE)
_YEAR = re.compile(r"(?<![0-9])(?:19|2[0-9])[0-9]{2}(?![0-9])")


class Status(StrEnum):
    DRAFT = "draft"
    APPROVED = "approved"
    LAPSED = "lapsed"  # approved once, then changed, sent back, or moved to a weekday that it does not fit
    REJECTED = "rejected"
    PUBLISHED = "published"
    BROKEN = "broken"  # the file cannot be read


@dataclass(frozen=True)
class Entry(Shown):
    """A file's board or fault, and its standing. It does not change when the file does."""

    name: str  # the file's name, such as "board-1a2b3c4d.toml"
    board: Board | None
    fault: str | None  # why there is no board
    date: dt.date | None
    status: Status
    reason: str  # why it was rejected, or why its approval lapsed
    exception: str  # why it need not fit the weekday that it is on
    revision: str  # a digest of the file
    publication: Publication | None  # the number and difficulty that it was published with
    file: BoardFile | None = field(repr=False, compare=False)
    date_unknown: bool = False  # it is broken, and may have a date that cannot be read
    unavailable: bool = False  # it is broken only in that the system refuses to read it, which may pass
    unrecorded: dt.date | None = None  # its date, if its file says that it is published and the record does not
    number: int | None = field(default=None, compare=False)  # that of its day

    def __repr__(self) -> str:
        return f"<Entry {self.mention}, {self.status}>"

    @property
    def title(self) -> str:
        """What to call it. A board with no title goes by its day's number, and a broken file by its name."""
        return title_of(self.board, self.number) if self.board else self.name

    @property
    def approved(self) -> bool:
        """Whether it may be exported: its approval holds, or it is published."""
        return self.status in (Status.APPROVED, Status.PUBLISHED)

    @property
    def mention(self) -> str:
        """How a sentence refers to it."""
        return f"{self.name} ({self.date})" if self.date else self.name

    @cached_property
    def laid_route(self) -> str | None:
        """The route of the intended pieces, if there are any and the game has routes."""
        return game_of(self.board).rules.route(self.board) if self.board and self.board.answer else None

    def readable(self) -> BoardFile:
        """Return the file's content. Raises `BoardError` with the fault of a broken one."""
        if not self.file:
            raise BoardError(f"{self.name}: {self.fault}")
        return self.file


Name = str | PathLike[str] | Entry  # of a board in a workspace


def title_of(board: Board, number: int | None = None) -> str:
    """Return a board's title, or else the number of its day, or else its size."""
    return board.labels.title.strip() or (f"No. {number:,}" if number else "Untitled {}×{}".format(*board.size))


class ParsedFile(NamedTuple):
    """What a file says, before the settings and the published record have their say."""

    revision: str
    file: BoardFile | None
    fault: str | None = None
    date: dt.date | None = None
    date_unknown: bool = False
    unavailable: bool = False


def revision_of(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:16]


def read(data: bytes) -> ParsedFile:
    text = ""
    try:
        file = parse(text := decode(data))
    except InputError as error:
        date = _salvaged_date(text)
        return ParsedFile(revision_of(data), None, str(error), date, not date and _may_be_dated(text))
    return ParsedFile(revision_of(data), file, None, None if file.filing.status == "rejected" else file.filing.date)


def _may_be_dated(text: str) -> bool:
    """Return whether a broken file could be a day's board: it is empty, is cut off, or mentions a year."""
    cut_off = not text.strip() or ("=" in text and "grid" not in text.lower())
    return cut_off or bool(_DATE_LINE.search(text) or _YEAR.search(text))


def _salvaged_date(text: str) -> dt.date | None:
    """Find the date in a broken file, so that it keeps its place and no other board is put there."""
    with suppress(InputError):
        if found := _DATE_LINE.search(text):
            return read_date(found[1], "date")
    return None


def approval_of(board: Board, date: dt.date | None) -> str:
    """Return what a file stores when its board is approved for a date."""
    return f"{board.fingerprint} {WEEKDAYS[date.weekday()].lower()}" if date else board.fingerprint


def voids_approval(old: Board, new: Board) -> bool:
    """Return whether an edit changes the puzzle, or changes its intended pieces to anything but an answer."""
    if new.fingerprint != old.fingerprint:
        return True
    return new.answer != old.answer and bool(game_of(new).rules.why_not(new))


def entry_of(name: str, reading: ParsedFile, settings: Settings, record: Record) -> Entry:
    revision, file, fault, date, date_unknown, unavailable = reading
    if file and file.board.game != settings.game.name:
        fault = f"this is a {game_of(file.board).title} board, in a {settings.game.title} workspace"
        file = None
    if not file:
        return Entry(name, None, fault, date, Status.BROKEN, "", "", revision, None, None, date_unknown, unavailable)
    board, filing = file.board, file.filing
    publication = record.get(date) if date else None
    if publication and publication.fingerprint == board.fingerprint:
        return Entry(name, board, None, date, Status.PUBLISHED, "", filing.exception, revision, publication, file)
    if date and filing.approved_for not in (None, WEEKDAYS[date.weekday()].lower()):
        filing = filing._replace(exception="")  # it was made for another weekday
    status, reason = Status(filing.status), filing.reason
    if status is Status.APPROVED and (reason := _lapse(board, filing, settings, publication)):
        status = Status.LAPSED
    lost = date if _is_unrecorded(board, filing, record) else None
    return Entry(name, board, None, date, status, reason, filing.exception, revision, None, file, unrecorded=lost)


def _is_unrecorded(board: Board, filing: Filing, record: Record) -> bool:
    """Return whether a file says that it is published, although the record lacks it.

    A file that was copied to begin another puzzle has that mark too, but its approval does not match.
    """
    if filing.published is None or filing.date in record or not filing.approves(board):
        return False
    return all(day.fingerprint != board.fingerprint for day in record.values())


def _lapse(board: Board, filing: Filing, settings: Settings, publication: Publication | None) -> str:
    if not filing.approval:
        return "It is marked approved, but has not been through the checks."
    if not filing.approves(board):
        return "The puzzle has changed since it was approved."
    if board.answer and game_of(board).rules.why_not(board):
        return f"The intended {game_of(board).piece}s have changed since it was approved, and are not the answer."
    if publication:
        return f"Another puzzle was published on {publication.date}."
    # On the weekday that it was approved for, it stays approved whatever becomes of the weekday table.
    if filing.date and not filing.exception and filing.approval != approval_of(board, filing.date):
        return settings.misfit(board, filing.date)
    return ""
