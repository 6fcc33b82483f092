"""Plays from outside the studio: a tester page's log, or a live game's table of plays or of daily totals."""

import datetime as dt
import io
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path
from zlib import crc32

from studio.core.board import Board, digest
from studio.core.errors import InputError
from studio.core.fields import table, word
from studio.core.watch import Watch
from studio.core.words import counted, listed
from studio.files.dates import LONGEST_RUN
from studio.files.parsing import check_format, parse_json
from studio.files.text import MB, check_length, decode, naming, read_bytes, refuse_conflicts
from studio.files.writing import writing_to
from studio.games import GAMES
from studio.results.columns import SAMPLE_LENGTH, Choices, Columns, columns_of, recall, remember, sample_of
from studio.results.headings import words_of
from studio.results.matching import KnownRows, said
from studio.results.plays import PlayLog, is_author
from studio.results.rows import MOST_PLAYS, PlayRow, Table
from studio.results.store import read_log, read_plays, record_all, record_totals
from studio.results.totals import DayTotals
from studio.workspace.workspace import Workspace

PAGE_FORMAT = 1
LARGEST_LOG = 20 * MB  # that is read whole. A larger table is read line by line, as UTF-8
LARGEST_TABLE = 1024 * MB

_PAGE_KEYS = ("id", "game", "fingerprint", "date", "tester", "seconds", "taps", "hints", "outcome")
_MOST_MARKS = 12


@dataclass(repr=False)
class ImportedPlays:
    """What became of a file. The counts are of plays, or with `totals`, of days."""

    added: int = 0
    updated: int = 0
    known: int = 0
    totals: bool = False
    strays: list[str] = field(default_factory=list)  # for each play or day with no board here, what it named
    fewer: int = 0  # days that were not taken, since more of their players are known already
    skipped: bool = False  # whether some rows were
    notes: list[str] = field(default_factory=list)  # on a table's columns and rows
    columns: Columns | None = None  # None for a tester page's log
    files: Sequence[Path] = ()  # those that were written

    def __repr__(self) -> str:
        return "\n".join(filter(None, (self.summary, *self.notes, self.warning)))

    @property
    def empty(self) -> bool:
        return not (self.added or self.updated or self.known or self.fewer)

    @property
    def summary(self) -> str:
        what = f"the totals of {counted(self.added, 'day')}" if self.totals else counted(self.added, "play")
        known = f"; {self.known:,} {'was' if self.known == 1 else 'were'} here already" if self.known else ""
        return f"Imported {what}{f'; updated {self.updated:,}' * bool(self.updated)}{known}."

    @property
    def warning(self) -> str:
        places = sorted(set(self.strays))
        shown = listed(places[:3] + [f"{len(places) - 3:,} more"] * (len(places) > 3))
        lacking = (
            f"No board is on {shown}, so the fit cannot use {counted(len(places), 'day')}."
            if self.totals
            else f"Skipped {counted(len(self.strays), 'play')}, since this workspace lacks the board that was played: "
            f"{shown}. Put it back as it was, and import the file again."
        )
        kept = f"Did not take {counted(self.fewer, 'day')} with fewer players than were imported before."
        return " ".join([lacking] * bool(places) + [kept] * bool(self.fewer))

    def undo(self) -> None:
        for path in self.files:
            with writing_to(path):
                path.unlink(missing_ok=True)


def import_plays(
    workspace: Workspace,
    name: str,
    source: bytes | Path,
    watch: Watch | None = None,
    *,
    chosen: Choices | None = None,
    replacing: bool = False,
) -> ImportedPlays:
    """Keep a file's plays or totals. A file with a fault, or with a column in doubt, adds none.

    `name` is for messages. With `replacing`, a day's totals replace those of more players too.
    """
    watch = watch or Watch()
    with naming(name), _opened(source) as (head, lines):
        if _is_page_log(name, head):
            return _keep_plays(workspace, list(_from_page(head, _Boards(workspace, watch))))
        columns = _columns(workspace, head, chosen or {})
        if columns.doubts:
            headings = listed(f"“{heading:.40}”" for heading in columns.sample.headings[:20] if heading)
            raise InputError(
                f"{' '.join(columns.doubts)} Say which of {headings} is what, with --column ROLE=HEADING, "
                "or pass one over with --column ignore=HEADING. --help lists the roles"
            )
        boards = _Boards(workspace, watch)
        rows = Table(io.StringIO(head) if lines is None else lines, columns, boards.date_of, watch)
        found = rows.totals() if columns.totals else rows.plays()
        days, plays = [row for row in found if isinstance(row, DayTotals)], [r for r in found if isinstance(r, PlayRow)]
        fresh, known = _from_rows(plays, rows.dates(), columns, boards)
        watch.check()
    imported = _keep_totals(workspace, days, boards, replacing) if days else _keep_plays(workspace, fresh)
    if chosen:
        remember(workspace.folder, columns)
    notes = list(filter(None, (columns.account, rows.skipped, *rows.notes)))
    return replace(imported, known=imported.known + known, skipped=bool(rows.skipped), notes=notes, columns=columns)


def examine(workspace: Workspace, name: str, data: bytes, chosen: Choices | None = None) -> Columns | None:
    """How a table would be read. None for a tester page's log."""
    with naming(name), _opened(data) as (head, _):
        return None if _is_page_log(name, head) else _columns(workspace, head, chosen or {})


@contextmanager
def _opened(source: bytes | Path) -> Iterator[tuple[str, Iterable[str] | None]]:
    """The whole text and None, or for a large file, its beginning and all its lines."""
    size = source.stat().st_size if isinstance(source, Path) and source.is_file() else 0
    if isinstance(source, Path) and size > LARGEST_LOG:
        check_length(size, LARGEST_TABLE)
        with source.open(encoding="utf-8-sig", errors="replace") as file:
            if "\0" in (head := file.read(SAMPLE_LENGTH + 1)):
                raise InputError(f"a file of over {LARGEST_LOG // MB} MB must be text in UTF-8")
            if _is_page_log(source.name, head):
                check_length(size, LARGEST_LOG)
            file.seek(0)
            yield head, file
    else:
        data = read_bytes(source, LARGEST_LOG) if isinstance(source, Path) else source
        check_length(len(data), LARGEST_LOG)
        if not (text := decode(data)).strip():
            raise InputError("the file is empty")
        yield text, None


def _is_page_log(name: str, head: str) -> bool:
    return head.lstrip().startswith("{") or name.lower().endswith(".json")


def _columns(workspace: Workspace, head: str, chosen: Choices) -> Columns:
    refuse_conflicts(head)
    sample = sample_of(head, chosen)
    return columns_of(sample, chosen, recall(workspace.folder, sample))


class _Boards:
    """Every board that a play could have been made on: in the workspace, in its trash, or in an earlier play."""

    def __init__(self, workspace: Workspace, watch: Watch) -> None:
        self._state, self.stored = workspace.state().sound(), read_plays(workspace, watch)
        self.game = self._state.settings.game
        kept = [entry.board for entry in (*workspace.trashed(), *self._state.entries) if entry.board]
        played = [*(log.board for log in self.stored.logs), *(day.board for day in self.stored.totals if day.board)]
        self.by_fingerprint = {board.fingerprint: board for board in (*played, *kept)}

    def on(self, date: dt.date) -> Board | None:
        if publication := self._state.record.get(date):
            return self.by_fingerprint.get(publication.fingerprint)
        entries = self._state.calendar.get(date, ())
        return entries[0].board if len(entries) == 1 else None

    def date_of(self, number: int) -> dt.date | None:
        if not (origin := self._state.origin) or not 0 < number <= origin[1] + LONGEST_RUN:
            return None
        return origin[0] + dt.timedelta(max(number - origin[1], -LONGEST_RUN))


def _keep_plays(workspace: Workspace, found: Sequence[PlayLog | str]) -> ImportedPlays:
    logs = [play for play in found if isinstance(play, PlayLog)]
    added, updated, files = record_all(workspace, logs)
    known = len({log.id for log in logs}) - added - updated
    return ImportedPlays(added, updated, known, strays=[play for play in found if isinstance(play, str)], files=files)


def _keep_totals(workspace: Workspace, days: Sequence[DayTotals], boards: _Boards, replacing: bool) -> ImportedPlays:
    """A day's totals only grow, so a file with fewer players is an older one, or has only that day's late plays."""
    known = {day.date: day for day in boards.stored.totals}
    taken = [day for day in days if replacing or day.players >= known.get(day.date, day).players]
    taken = [replace(day, board=known.get(day.date, day).board or boards.on(day.date)) for day in taken]
    added, updated, files = record_totals(workspace, taken, known)
    strays = [str(day.date) for day in taken if not (day.board or boards.on(day.date))]
    same, fewer = len(taken) - added - updated, len(days) - len(taken)
    return ImportedPlays(added, updated, same, totals=True, strays=strays, fewer=fewer, files=files)


def _from_page(text: str, boards: _Boards) -> Iterator[PlayLog | str]:
    typed = parse_json(text)
    check_format(typed, PAGE_FORMAT)
    if isinstance(typed, dict) and "days" in typed:
        raise InputError("this is a pack, not a log of plays. `studio import` reads packs")
    plays = table(typed, "", ("format", "plays"), ("plays",))["plays"]
    if not isinstance(plays, list):
        raise InputError("plays: expected a list")
    if len(plays) > MOST_PLAYS:
        raise InputError(f"there are too many plays; the limit is {MOST_PLAYS:,}")
    for number, play in enumerate(plays, 1):
        with naming(f"play {number}"):
            values = table(play, "", _PAGE_KEYS, ("id", "fingerprint", "seconds", "outcome"))
            game = GAMES[word(values.get("game", boards.game.name), "game", GAMES)]
            fingerprint = str(values["fingerprint"]).strip().lower()
            if board := boards.by_fingerprint.get(fingerprint):
                yield read_log(values, board, is_author(board, str(values.get("tester") or "")))
            else:
                yield f"{values.get('date') or fingerprint!s:.20}" if game is boards.game else f"a {game.title} board"


def _from_rows(
    rows: Sequence[PlayRow], dates: dict[str, dt.date], columns: Columns, boards: _Boards
) -> tuple[list[PlayLog | str], int]:
    """The plays that are new, or the date of each that has no board. Also how many are here already."""
    at, days = columns.at, set(dates.values())
    marking = {words_of(columns.sample.headings[column]): column for column in columns.marking[:_MOST_MARKS]}
    stored = [log for log in boards.stored.logs if log.date in days]
    # Only plays from a table have ids of 16 digits. Those of the studio and of the page are other people's.
    earlier, taken = KnownRows((log for log in stored if len(log.id) == 16), marking), {log.id for log in stored}
    # Plays of format 1 took their names from these headings only.
    once_nameless = "tester" in at and words_of(columns.sample.headings[at["tester"]]) not in (
        "tester",
        "player",
        "user",
    )
    found: list[PlayLog | str] = []
    known, equals = 0, Counter[str]()
    for day, seconds, outcome, hints, plays, cells in rows:
        if not (board := boards.on(date := dates[day])):
            found += [str(date)] * plays
            continue
        tester, taps, own_id = (cells[at[role]].strip() if role in at else "" for role in ("tester", "taps", "id"))
        marks = {name: crc32(cells[column].strip().casefold().encode()) for name, column in marking.items()}
        tapped = int(taps) if taps.isdecimal() and len(taps) < 10 else None
        log = PlayLog(
            board, seconds, outcome, tester, tapped, hints, is_author(board, tester), date, "", 0, marks or None
        )
        text = f"{said(log)} {marks}" if marks else said(log)
        for _ in range(plays):
            if earlier.claim(log) or (once_nameless and earlier.claim(replace(log, tester=""))):
                known += 1
                continue
            identifier = digest(f"{date} {own_id}") if own_id and plays == 1 else ""
            while not identifier or (identifier in taken and not (own_id and plays == 1)):
                equals[text] += 1
                identifier = digest(f"{equals[text]} {text}")
            found.append(replace(log, id=identifier))
    return found, known
