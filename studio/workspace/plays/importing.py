"""Plays from outside the studio: a tester page's log, or a live game's table of dates and seconds."""

import datetime as dt
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from studio.core.board import Board, digest
from studio.core.errors import InputError
from studio.core.fields import table, whole_number, word
from studio.core.watch import Watch
from studio.core.words import counted, listed
from studio.files.dates import read_dates
from studio.files.parsing import check_format, parse_json
from studio.files.tables import Row, read_numbers, read_table
from studio.files.text import MB, check_length, decode, naming
from studio.games import GAMES
from studio.workspace.plays.log import (
    FORMAT,
    PlayLog,
    PlayOutcome,
    furthest,
    is_author,
    read_log,
    read_plays,
    record_all,
)
from studio.workspace.workspace import Workspace

LARGEST_LOG = 20 * MB
MOST_PLAYS = 100_000

_PAGE_KEYS = ("id", "game", "fingerprint", "date", "tester", "seconds", "taps", "hints", "outcome")
_COLUMNS = {
    "date": ("day", "puzzle_date", "board_date"),
    "seconds": ("secs", "time_(s)", "time_(seconds)", "seconds_(s)", "active_seconds", "solve_seconds"),
    "tester": ("player", "user"),
    "outcome": ("result",),
    "hints": ("hints_used",),
}
_OUTCOMES = {outcome.value: outcome for outcome in PlayOutcome} | {
    "win": PlayOutcome.WON,
    "solved": PlayOutcome.WON,
    "give up": PlayOutcome.GAVE_UP,
    "timeout": PlayOutcome.OUT_OF_TIME,
    "timed out": PlayOutcome.OUT_OF_TIME,
}
_ALIASES = {alias: name for name, aliases in _COLUMNS.items() for alias in aliases}


class ImportedPlays(NamedTuple):
    added: int  # new, or further on than before
    known: int
    strays: list[str]  # for each play whose board is not here, the date or fingerprint that it named

    @property
    def summary(self) -> str:
        known = f"; {self.known:,} {'was' if self.known == 1 else 'were'} here already" if self.known else ""
        return f"Imported {counted(self.added, 'play')}{known}."

    @property
    def warning(self) -> str:
        if not self.strays:
            return ""
        places = sorted(set(self.strays))
        shown = places[:3] + [f"{len(places) - 3:,} more"] * (len(places) > 3)
        return (
            f"Skipped {counted(len(self.strays), 'play')}, since this workspace lacks the board that was played: "
            f"{listed(shown)}. Put it back as it was, and import the file again."
        )


def import_plays(workspace: Workspace, name: str, data: bytes, watch: Watch | None = None) -> ImportedPlays:
    """Keep a file's plays. A file with a fault adds none. `name` is for messages."""
    boards, watch = _Boards(workspace, watch), watch or Watch()
    found: list[PlayLog | str] = []
    with naming(name):
        check_length(len(data), LARGEST_LOG)
        if not (text := decode(data)).strip():
            raise InputError("the file is empty")
        is_json = text.lstrip().startswith("{") or name.lower().endswith(".json")
        for play in _from_page(text, boards) if is_json else _from_table(text, boards):
            watch.check()
            watch.report(f"Read {counted(len(found), 'play')}")
            found.append(play)
    logs = furthest(play for play in found if isinstance(play, PlayLog))
    added = len(record_all(workspace, logs))
    return ImportedPlays(added, len(logs) - added, [play for play in found if isinstance(play, str)])


class _Boards:
    """Every board that a play could have been made on: in the workspace, in its trash, or in an earlier play."""

    def __init__(self, workspace: Workspace, watch: Watch | None) -> None:
        self._state = workspace.state().sound()
        self.game = self._state.settings.game
        kept = [entry.board for entry in (*workspace.trashed(), *self._state.entries) if entry.board]
        played = [log.board for log in read_plays(workspace, watch).logs]
        self.by_fingerprint = {board.fingerprint: board for board in (*played, *kept)}

    def on(self, date: dt.date) -> Board | None:
        if publication := self._state.record.get(date):
            return self.by_fingerprint.get(publication.fingerprint)
        entries = self._state.calendar.get(date, ())
        return entries[0].board if len(entries) == 1 else None


def _from_page(text: str, boards: _Boards) -> Iterator[PlayLog | str]:
    typed = parse_json(text)
    check_format(typed if isinstance(typed, dict) else {}, FORMAT)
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


def _from_table(text: str, boards: _Boards) -> Iterator[PlayLog | str]:
    rows = read_table(text, ("date", "seconds"), most_rows=MOST_PLAYS, aliases=_ALIASES)
    spellings: dict[str, str] = {}  # each with the first place that has it
    for row in rows:
        spellings.setdefault(*row.at("date"))
    dates = dict(zip(spellings, read_dates(spellings.items()), strict=True))
    seen: Counter[str] = Counter()
    for row, seconds in zip(rows, read_numbers(row.at("seconds") for row in rows), strict=True):
        date = dates[row.cells["date"]]
        tester, outcome = " ".join(row.cells.get("tester", "").split()), _outcome(row)
        hints = whole_number(*row.at("hints")) if row.cells.get("hints") else 0
        # A row has no id, so it is known by what it says and by how many equal rows come before it.
        seen[said := f"{date} {seconds} {outcome} {hints} {tester.casefold()}"] += 1
        if not (board := boards.on(date)):
            yield str(date)
            continue
        with naming(f"line {row.line}"):
            own, identifier = is_author(board, tester), digest(f"{seen[said]} {said}")
            yield PlayLog(board, seconds, outcome, tester, hints=hints, own=own, date=date, id=identifier)


def _outcome(row: Row) -> PlayOutcome:
    typed, where = row.at("outcome")
    return _OUTCOMES[word(" ".join(typed.replace("_", " ").replace("-", " ").split()) or "won", where, _OUTCOMES)]
