"""The plays that a workspace has logged.

Each file holds the boards that its plays were made on, so a play outlives an edit or a deletion. A file is named
after its play or its content, so two designers never write different things under one name.
"""

import datetime as dt
import json
import math
import uuid
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from studio.core.board import Board, digest
from studio.core.errors import InputError
from studio.core.fields import table, whole_number, word
from studio.core.watch import Watch
from studio.files.boards import puzzle_values, read_puzzle
from studio.files.dates import read_date
from studio.files.parsing import check_format, parse_json
from studio.files.text import MB, naming, read_text
from studio.files.writing import write_atomic
from studio.workspace.storage.layout import PLAYS
from studio.workspace.workspace import Workspace

FORMAT = 1
LONGEST_PLAY = 7 * 24 * 3600  # seconds
LONGEST_NAME = 100

_PLAYS_A_FILE = 2000
_LARGEST_FILE = 32 * MB
_KEYS = ("id", "board", "date", "tester", "seconds", "taps", "hints", "outcome", "own")


class PlayOutcome(StrEnum):
    WON = "won"
    GAVE_UP = "gave up"
    UNFINISHED = "unfinished"
    OUT_OF_TIME = "out of time"


@dataclass(frozen=True)
class PlayLog:
    """One attempt at a board. Recording the same `id` again, further on, replaces it."""

    board: Board
    seconds: float  # active ones
    outcome: PlayOutcome
    tester: str = ""
    taps: int | None = None  # None where the source does not count them
    hints: int = 0
    own: bool = False  # the player made the board or had seen its answer, so calibration leaves the play out
    date: dt.date | None = None  # the board's day in the calendar, if it had one
    id: str = field(default_factory=lambda: uuid.uuid4().hex)

    def __post_init__(self) -> None:
        if not (math.isfinite(self.seconds) and 0 <= self.seconds <= LONGEST_PLAY):
            raise InputError(f"seconds is {self.seconds:g}; the limit is 0 to {LONGEST_PLAY:,}")
        for name, count in (("taps", self.taps or 0), ("hints", self.hints)):
            if count < 0:
                raise InputError(f"{name} is {count}; it must be at least 0")
        object.__setattr__(self, "outcome", PlayOutcome(self.outcome))
        object.__setattr__(self, "tester", " ".join(self.tester.split())[:LONGEST_NAME])

    @property
    def progress(self) -> tuple[bool, float, bool, bool]:
        """Orders the logs of one play. A tester may give a name only afterwards."""
        return (
            self.outcome is not PlayOutcome.UNFINISHED,
            self.seconds,
            self.outcome is PlayOutcome.WON,
            bool(self.tester),
        )


class Plays(NamedTuple):
    logs: list[PlayLog]  # each play once, at its furthest
    faults: list[str]  # a sentence for each file that cannot be read


def is_author(board: Board, tester: str) -> bool:
    return bool(tester.strip()) and tester.casefold().split() == board.labels.author.casefold().split()


def record(workspace: Workspace, log: PlayLog) -> None:
    """Keep a play made in the studio. It may be recorded as unfinished first, and again when it ends."""
    write_atomic(workspace.folder / PLAYS / f"play-{digest(log.id)}.json", _text([log]))


def record_all(workspace: Workspace, logs: Iterable[PlayLog]) -> list[PlayLog]:
    """Keep those plays that are new or further on than before, and return them."""
    known = {log.id: log.progress for log in read_plays(workspace).logs}
    fresh = [log for log in furthest(logs) if log.id not in known or log.progress > known[log.id]]
    for start in range(0, len(fresh), _PLAYS_A_FILE):
        text = _text(fresh[start : start + _PLAYS_A_FILE])
        write_atomic(workspace.folder / PLAYS / f"plays-{digest(text)}.json", text)
    return fresh


def read_plays(workspace: Workspace, watch: Watch | None = None) -> Plays:
    """A file that cannot be read hides no other."""
    logs: list[PlayLog] = []
    faults, files, watch = [], stamps(workspace), watch or Watch()
    for index, (path, stamp) in enumerate(files):
        watch.check()
        watch.report("Reading the plays", index / len(files))
        found = _read(path, stamp)
        logs += found.logs
        faults += found.faults
    return Plays(furthest(logs), faults)


def stamps(workspace: Workspace) -> list[tuple[Path, tuple[int, int]]]:
    """The files of plays, each with its size and time. This changes whenever the plays do."""
    found = []
    for path in sorted((workspace.folder / PLAYS).glob("[!.]*.json")):
        try:
            status = path.stat()
        except OSError:  # removed meanwhile
            continue
        found.append((path, (status.st_size, status.st_mtime_ns)))
    return found


def furthest(logs: Iterable[PlayLog]) -> list[PlayLog]:
    best: dict[str, PlayLog] = {}
    for log in logs:
        if log.id not in best or log.progress > best[log.id].progress:
            best[log.id] = log
    return list(best.values())


def read_log(values: Mapping[str, object], board: Board, own: bool) -> PlayLog:
    """A play from the keys that stored plays and a tester page's log have in common."""
    try:
        seconds = float(str(values["seconds"]))
    except ValueError:
        raise InputError(f'seconds: "{values["seconds"]!s:.40}" is not a number') from None
    taps, date = values.get("taps"), values.get("date")
    return PlayLog(
        board,
        seconds,
        PlayOutcome(word(values["outcome"], "outcome", tuple(PlayOutcome))),
        tester=str(values.get("tester") or ""),
        taps=None if taps is None else whole_number(taps, "taps"),
        hints=whole_number(values.get("hints") or 0, "hints"),
        own=own,
        date=_date(str(date)) if date else None,
        id=str(values["id"])[:LONGEST_NAME],
    )


@lru_cache(maxsize=4096)
def _date(text: str) -> dt.date:
    """A live game's plays are many, and their dates few."""
    return read_date(text, "date")


def _text(logs: Sequence[PlayLog]) -> str:
    """A line a board and a line a play, so that it reads well in a diff."""
    boards = {log.board.fingerprint: log.board for log in logs}
    board_lines = (f'"{fingerprint}": {json.dumps(_board_values(board))}' for fingerprint, board in boards.items())
    play_lines = (json.dumps(_log_values(log), default=str) for log in logs)
    return '{{"format": {}, "boards": {{\n{}\n}}, "plays": [\n{}\n]}}\n'.format(
        FORMAT, ",\n".join(board_lines), ",\n".join(play_lines)
    )


def _board_values(board: Board) -> dict[str, Any]:
    labels = {"title": board.labels.title[:LONGEST_NAME], "author": board.labels.author[:LONGEST_NAME]}
    return {"game": board.game} | labels | puzzle_values(board)


def _log_values(log: PlayLog) -> dict[str, Any]:
    return {key: getattr(log, key) for key in _KEYS} | {"board": log.board.fingerprint, "own": bool(log.own)}


@lru_cache(maxsize=20_000)
def _read(path: Path, stamp: tuple[int, int]) -> Plays:
    try:
        with naming(f"{PLAYS}/{path.name}"):
            return Plays(_stored(parse_json(read_text(path, _LARGEST_FILE))), [])
    except InputError as error:
        return Plays([], [str(error)])


def _stored(typed: object) -> list[PlayLog]:
    check_format(typed if isinstance(typed, dict) else {}, FORMAT)
    values = table(typed, "", ("format", "boards", "plays"), ("boards", "plays"))
    if not isinstance(values["boards"], dict) or not isinstance(values["plays"], list):
        raise InputError("expected a table of boards and a list of plays")
    boards = {key: _board(board, f"boards, {key:.40}") for key, board in values["boards"].items()}
    logs = []
    for number, play in enumerate(values["plays"], 1):
        with naming(f"play {number}"):
            keys = table(play, "", _KEYS, ("id", "board", "seconds", "outcome"))
            if not (board := boards.get(str(keys["board"]))):
                raise InputError("its board is not in the file")
            logs.append(read_log(keys, board, keys.get("own") is True))
    return logs


def _board(values: object, where: str) -> Board:
    with naming(where):
        return read_puzzle(values, ("title", "author"))
