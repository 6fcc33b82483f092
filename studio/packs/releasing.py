"""Putting a pack's file in place: with the record if it is a release, and never at the cost of a released one."""

import datetime as dt
import json
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from studio.core.errors import InputError, Refused
from studio.files.writing import write_atomic, writing_to
from studio.packs.pack import PackPuzzle
from studio.packs.reading import read_pack
from studio.workspace import Entry, Workspace, publishing
from studio.workspace.changes import Changes
from studio.workspace.entry import revision_of
from studio.workspace.storage.journal import locked
from studio.workspace.storage.layout import RELEASED_PACKS
from studio.workspace.storage.record import Publication

FORMAT = 1


def deliver(workspace: Workspace, out: Path, data: bytes) -> list[str]:
    """Write a pack that is no release. Returns warnings."""
    with _sparing(workspace, out, data) as warnings:
        write_atomic(out, data)
    return warnings


def release(
    workspace: Workspace, out: Path, data: bytes, entries: Sequence[Entry], days: Sequence[PackPuzzle]
) -> list[str]:
    """Write a pack and record its days as published: both or neither, even if killed. Returns warnings."""
    with locked(workspace.folder), _sparing(workspace, out, data) as warnings, workspace.changing() as changes:
        publishing.publish(changes, [publication(day, entry.name) for entry, day in zip(entries, days, strict=True)])
        note = {"format": FORMAT, "first": days[0].date, "last": days[-1].date}
        changes.files[_note_name(data)] = json.dumps(note, default=str) + "\n"
        changes.outside = out, data
    return warnings


def rebuild_record(workspace: Workspace, paths: Sequence[Path]) -> tuple[list[dt.date], list[str]]:
    """See `publishing.rebuild`. Every pack is read before anything is recorded."""
    days = [day for path in paths for day in _released_days(workspace, path)]
    with workspace.changing() as changes:
        return publishing.rebuild(changes, days)


def mend_record(workspace: Workspace, path: Path, data: bytes) -> list[dt.date]:
    """Of an uploaded pack, record just the days that the record has lost or disputes."""
    days = _released_days(workspace, path, data)
    with workspace.changing() as changes:
        wanted = {*changes.state.unrecorded, *changes.state.disputes}
        if not (days := [day for day in days if day.date in wanted]):
            raise Refused(f"{path} has none of the days that the record has lost or disputes.")
        return publishing.rebuild(changes, days)[0]


def _released_days(workspace: Workspace, path: Path, data: bytes | None = None) -> list[Publication]:
    pack, game = read_pack(path, data), workspace.game
    if pack.damage:
        raise Refused("\n".join([f"Nothing was recorded, because {path} is damaged:", *pack.damage]))
    if pack.game is not game:
        raise InputError(f"{path} holds {pack.game.title} boards, but the workspace is for {game.title}")
    if any(not day.date or day.difficulty is None for day in pack.puzzles):
        raise InputError(f"{path} is not a released pack: a board in it has no date or no difficulty")
    return [publication(day) for day in pack.puzzles]


def restore_record(changes: Changes, puzzles: Sequence[PackPuzzle]) -> list[dt.date]:
    """Of any pack, record just the days that the boards' own files say were published."""
    marked = {(date, entry.readable().board.fingerprint) for date, entry in changes.state.unrecorded.items()}
    days = [each for each in puzzles if (each.date, each.board.fingerprint) in marked and each.difficulty is not None]
    return publishing.rebuild(changes, map(publication, days))[0]


def publication(day: PackPuzzle, name: str = "") -> Publication:
    assert day.date
    fingerprint = day.board.fingerprint
    return Publication(
        day.date, day.number, name or f"board-{fingerprint[:8]}.toml", fingerprint, day.difficulty or 0.0
    )


def _note_name(data: bytes) -> str:
    return f"{RELEASED_PACKS}/{revision_of(data)}.json"


@contextmanager
def _sparing(workspace: Workspace, out: Path, data: bytes) -> Iterator[list[str]]:
    """A released pack is what players have and what a lost record is rebuilt from, so it is copied aside first."""
    with writing_to(out):
        old = out.read_bytes() if out.is_file() else data
    if old == data or not _was_released(workspace, out, old):
        yield []
        return
    copy = out.with_name(f"{out.stem:.100}-released-{revision_of(old)[:8]}{out.suffix}")
    is_new = not copy.exists()
    write_atomic(copy, old)
    try:
        yield [f"{out} held a different, released pack. That one is kept as {copy.name}."]
    except BaseException:
        with suppress(OSError):
            if is_new and out.read_bytes() == old:
                copy.unlink()
        raise


def _was_released(workspace: Workspace, out: Path, data: bytes) -> bool:
    """By its note. Releases had no notes at first, so also by its days, where the format can be read."""
    if (workspace.folder / _note_name(data)).exists():
        return True
    if record := workspace.state().record:
        with suppress(InputError):
            days = read_pack(out, data).puzzles
            return all(
                d.date and d.date in record and record[d.date].as_played == publication(d).as_played for d in days
            )
    return False
