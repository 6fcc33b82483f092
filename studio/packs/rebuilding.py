"""Puts days back on a published record that has lost or disputes them, from the packs that went out."""

import datetime as dt
from collections.abc import Sequence
from pathlib import Path

from studio.core.errors import InputError, Refused
from studio.core.words import counted, from_to
from studio.files.outputs import held_by
from studio.packs.delivering import how_it_went_out, publication
from studio.packs.pack import PackPuzzle
from studio.packs.reading import read_pack
from studio.workspace import Workspace, publishing
from studio.workspace.changes import Changes
from studio.workspace.state import State
from studio.workspace.storage.record import Publication


def rebuild_record(workspace: Workspace, paths: Sequence[Path]) -> tuple[list[dt.date], list[str]]:
    """Record the days of packs that the workspace has reason to believe went out.

    Returns the dates that were recorded, and sentences about the days that were not believed. Every pack is read
    before anything is recorded.
    """
    packs = [
        (path, _days_of(workspace, path), how_it_went_out(workspace.folder, held_by(path) or b"")) for path in paths
    ]
    with workspace.changing() as changes:
        state, believed, doubts = changes.state, [], []
        for path, days, way in packs:
            doubted = []
            for day in days:
                went_out = way == "released" or (way == "exported" and day.date <= state.today)
                if went_out or _is_missed(state, day) or (day.date in state.record and day.date not in state.disputes):
                    believed.append(day)
                else:
                    doubted.append(day.date)
            if doubted:
                span = from_to(doubted[0], doubted[-1])
                doubts.append(
                    f"{path}: nothing in the workspace shows that {counted(len(doubted), 'day')} of it ({span}) can "
                    f"be taken as published. If players did have this pack, run `studio import {path} --published`."
                )
        recorded, differences = publishing.rebuild(changes, believed)
    return recorded, doubts + differences


def mend_record(workspace: Workspace, path: Path, data: bytes) -> list[dt.date]:
    """Record those days of an uploaded pack that the record has lost or disputes."""
    days = _days_of(workspace, path, data)
    with workspace.changing() as changes:
        if not (days := [day for day in days if _is_missed(changes.state, day)]):
            raise Refused(f"{path} has none of the days that the record has lost or disputes.")
        return publishing.rebuild(changes, days)[0]


def restore_record(changes: Changes, puzzles: Sequence[PackPuzzle]) -> list[dt.date]:
    """Record those days of any pack that the boards' own files say were published."""
    days = [publication(each) for each in puzzles if each.date and each.difficulty is not None]
    return publishing.rebuild(changes, [day for day in days if _is_marked(changes.state, day)])[0]


def _is_missed(state: State, day: Publication) -> bool:
    """Return whether the day is one that the record has lost, or is one side of a dispute."""
    return _is_marked(state, day) or day.as_played in {side.as_played for side in state.disputes.get(day.date, ())}


def _is_marked(state: State, day: Publication) -> bool:
    if not (entry := state.unrecorded.get(day.date)):
        return False
    board, filing, _ = entry.readable()
    return (board.fingerprint, filing.published) == (day.fingerprint, day.number)


def _days_of(workspace: Workspace, path: Path, data: bytes | None = None) -> list[Publication]:
    pack, game = read_pack(path, data), workspace.game
    if pack.damage:
        raise Refused("\n".join([f"Nothing was recorded, because {path} is damaged:", *pack.damage]))
    if pack.game is not game:
        raise InputError(f"{path} holds {pack.game.title} boards, but the workspace is for {game.title}")
    if any(not day.date or day.difficulty is None for day in pack.puzzles):
        raise InputError(
            f"{path} is not a pack of days from the studio: a board in it has no date or no difficulty. "
            "A history from elsewhere comes in with `studio import --published`"
        )
    return [publication(day) for day in pack.puzzles]
