"""The plays and daily totals that a workspace has logged.

Each file holds the boards that its plays were made on, so a play outlives an edit or a deletion. A file is named
after its play or its content, so two designers never write different things under one name.
"""

import datetime as dt
import gc
import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import lru_cache
from operator import index
from pathlib import Path
from typing import Any, NamedTuple

from studio.core.board import Board, digest
from studio.core.errors import InputError
from studio.core.fields import table, whole_number, word
from studio.core.watch import Watch
from studio.files.boards import puzzle_values, read_puzzle
from studio.files.dates import read_date
from studio.files.parsing import check_format, parse_json
from studio.files.text import MB, decode, naming, read_bytes
from studio.files.writing import write_atomic
from studio.results.plays import LONGEST_NAME, PlayLog, PlayOutcome
from studio.results.totals import DayTotals
from studio.workspace.storage.layout import PLAYS
from studio.workspace.workspace import Workspace

FORMAT = 2

_PLAYS_A_FILE = 2000
_LARGEST_FILE = 32 * MB
_KEYS = ("id", "board", "date", "tester", "seconds", "taps", "hints", "outcome", "own")
_LATER_KEYS = ("revision", "marks")  # since format 2, and written only where they are set


class Plays(NamedTuple):
    logs: list[PlayLog]  # each play once, at its furthest
    faults: list[str]  # a sentence for each file that cannot be read
    totals: list[DayTotals]  # each day once, at its latest


class Recorded(NamedTuple):
    added: int
    updated: int  # further on than before, or corrected
    files: list[Path]


def record(workspace: Workspace, log: PlayLog) -> None:
    """Keep a play made in the studio. It may be recorded as unfinished first, and again when it ends."""
    write_atomic(workspace.folder / PLAYS / f"play-{digest(log.id)}.json", _text([log]))


def record_all(workspace: Workspace, logs: Iterable[PlayLog]) -> Recorded:
    """Keep those plays that are new, further on than before, or under a name that they have not had."""
    offered = {log.id: log for log in furthest(logs)}
    with _without_collecting():
        past = [log for file in _files(workspace) for log in file.logs if log.id in offered]
    names, known = {(log.id, log.tester) for log in past}, {log.id: log for log in furthest(past)}
    added, updated = [log for log in offered.values() if log.id not in known], []
    for old in known.values():
        log = offered[old.id]
        renamed = log.tester and (log.id, log.tester) not in names
        if log.progress > old.progress or (renamed and log.progress == old.progress):
            tester, own = (log.tester, log.own) if renamed else (old.tester, old.own)
            updated.append(replace(log, tester=tester, own=own, revision=old.revision + 1))
    # By board, so that each file holds few boards.
    fresh = sorted(added + updated, key=lambda log: log.board.fingerprint)
    texts = (_text(fresh[start : start + _PLAYS_A_FILE]) for start in range(0, len(fresh), _PLAYS_A_FILE))
    return Recorded(len(added), len(updated), _write(workspace, "plays", texts))


def record_totals(workspace: Workspace, days: Sequence[DayTotals], known: Mapping[dt.date, DayTotals]) -> Recorded:
    """Keep those days that differ from the `known` ones, in their place."""
    added = [day for day in days if day.date not in known]
    updated = [replace(day, revision=old.revision + 1) for day in days if (old := known.get(day.date, day)) != day]
    fresh = sorted(added + updated, key=lambda day: day.date)
    texts = (_text((), fresh[start : start + _PLAYS_A_FILE]) for start in range(0, len(fresh), _PLAYS_A_FILE))
    return Recorded(len(added), len(updated), _write(workspace, "totals", texts))


def _write(workspace: Workspace, kind: str, texts: Iterable[str]) -> list[Path]:
    paths = []
    for text in texts:
        paths.append(path := workspace.folder / PLAYS / f"{kind}-{digest(text)}.json")
        write_atomic(path, text)
    return paths


def read_plays(workspace: Workspace, watch: Watch | None = None) -> Plays:
    """A file that cannot be read hides no other."""
    with _without_collecting():
        files = list(_files(workspace, watch))
    days = sorted((day for file in files for day in file.totals), key=lambda day: (day.date, day.revision, day.players))
    return Plays(
        furthest(log for file in files for log in file.logs),
        [fault for file in files for fault in file.faults],
        list({day.date: day for day in days}.values()),
    )


def played_here(workspace: Workspace, board: Board) -> list[PlayLog]:
    """The plays of a board that were made in the studio. Imported ones, which may be very many, are not read."""
    logs = (log for file in _files(workspace, prefix="play-") for log in file.logs)
    return [log for log in logs if log.board.fingerprint == board.fingerprint]


@contextmanager
def _without_collecting() -> Iterator[None]:
    """Plays hold no cycles, and searching them for some takes a third of the time to read them."""
    enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if enabled:
            gc.enable()


def _files(workspace: Workspace, watch: Watch | None = None, prefix: str = "") -> Iterator[Plays]:
    files, watch = [each for each in stamps(workspace) if each[0].name.startswith(prefix)], watch or Watch()
    for number, (path, stamp) in enumerate(files):
        watch.check()
        watch.report("Reading the plays", number / len(files))
        try:
            yield _read(path, stamp)
        except InputError as error:  # not remembered, since the cause may pass
            yield Plays([], [f"{PLAYS}/{path.name}: {error}"], [])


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
        if log.id not in best or log.precedence > best[log.id].precedence:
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


def _text(logs: Sequence[PlayLog], days: Sequence[DayTotals] = ()) -> str:
    """A line a board and a line a play or a day, so that it reads well in a diff."""
    played = [*(log.board for log in logs), *(day.board for day in days if day.board)]
    boards = {board.fingerprint: board for board in played}
    board_lines = (f'"{fingerprint}": {json.dumps(_board_values(board))}' for fingerprint, board in boards.items())
    rows = [day.write() for day in days] if days else map(_log_values, logs)
    lines = (json.dumps(values, default=str) for values in rows)
    return '{{"format": {}, "boards": {{\n{}\n}}, "{}": [\n{}\n]}}\n'.format(
        FORMAT, ",\n".join(board_lines), "totals" if days else "plays", ",\n".join(lines)
    )


def _board_values(board: Board) -> dict[str, Any]:
    labels = {"title": board.labels.title[:LONGEST_NAME], "author": board.labels.author[:LONGEST_NAME]}
    return {"game": board.game} | labels | puzzle_values(board)


def _log_values(log: PlayLog) -> dict[str, Any]:
    values = {key: getattr(log, key) for key in _KEYS} | {"board": log.board.fingerprint, "own": bool(log.own)}
    return values | {key: value for key, value in zip(_LATER_KEYS, (log.revision, log.marks), strict=True) if value}


@lru_cache(maxsize=20_000)
def _read(path: Path, stamp: tuple[int, int]) -> Plays:
    data = read_bytes(path, _LARGEST_FILE)
    try:
        typed = json.loads(data.decode("ascii"))  # as the studio writes it. The strict reader takes ten times as long
    except (ValueError, RecursionError):
        typed = parse_json(decode(data))
    check_format(typed, FORMAT)
    values = table(typed, "", ("format", "boards", "plays", "totals"), ("boards",))
    plays, totals = values.get("plays", []), values.get("totals", [])
    if not (isinstance(values["boards"], dict) and isinstance(plays, list) and isinstance(totals, list)):
        raise InputError("expected a table of boards and a list of plays")
    boards = {key: _board(key, board) for key, board in values["boards"].items()}
    with naming("totals"):
        days = [DayTotals.read(day, boards) for day in totals]
    return Plays([_log(play, boards, number) for number, play in enumerate(plays, 1)], [], days)


def _log(play: Any, boards: Mapping[str, Board], number: int) -> PlayLog:
    try:  # as the studio writes it, which is read several times as fast
        taps, date, marks = play["taps"], play["date"], play.get("marks")
        return PlayLog(
            boards[play["board"]],
            float(play["seconds"]),
            play["outcome"],
            play["tester"],
            taps if taps is None else index(taps),
            index(play["hints"]),
            play["own"] is True,
            _date(date) if date else None,
            str(play["id"]),
            index(play.get("revision", 0)),
            marks if isinstance(marks, dict) else None,
        )
    except (KeyError, TypeError, ValueError, AttributeError, OverflowError):
        with naming(f"play {number}"):
            keys = table(play, "", _KEYS + _LATER_KEYS, ("id", "board", "seconds", "outcome"))
            if not (board := boards.get(str(keys["board"]))):
                raise InputError("its board is not in the file") from None
            return read_log(keys, board, keys.get("own") is True)


_parsed: dict[str, tuple[object, Board]] = {}  # by fingerprint, with what it was read from


def _board(key: str, values: object) -> Board:
    """Many files hold the same board, which is parsed once."""
    if not (known := _parsed.get(key)) or known[0] != values:
        with naming(f"boards, {key:.40}"):
            known = _parsed[key] = values, read_puzzle(values, ("title", "author"))
    return known[1]
