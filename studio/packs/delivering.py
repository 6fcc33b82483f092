"""Puts a pack's file in place together with the note that it went out, and never at the cost of an earlier pack."""

import json
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from typing import Literal

from studio.core.errors import InputError
from studio.files.outputs import held_by, protect, refuse_to_destroy
from studio.files.system import expand_home
from studio.files.writing import free_stem, write_atomic, writing_to
from studio.packs.formats import FORMATS
from studio.packs.pack import Pack, PackPuzzle
from studio.workspace import Workspace, publishing
from studio.workspace.changes import Changes
from studio.workspace.collections import files
from studio.workspace.entry import revision_of
from studio.workspace.storage.collected import CollectionNote, collection_note_file
from studio.workspace.storage.journal import locked
from studio.workspace.storage.layout import EXPORTED_PACKS, RELEASED_PACKS, REPLACED, private_folder
from studio.workspace.storage.record import Publication

FORMAT = 1

Way = Literal["released", "exported"]
_NOTES: dict[Way, str] = {"released": RELEASED_PACKS, "exported": EXPORTED_PACKS}


def deliver_days(workspace: Workspace, out: Path, data: bytes, days: Sequence[Publication], release: bool) -> list[str]:
    """Write a pack and note its days: both or neither, even if the program is killed. Returns warnings."""
    note = {"first": days[0].date, "last": days[-1].date}
    with _delivering(workspace, out, data, "released" if release else "exported", note) as (changes, warnings):
        publishing.publish(changes, days, at_once=release)
        changes.settings = replace(changes.settings, exported=changes.settings.exported or not release)
    return warnings


def deliver_collection(
    workspace: Workspace, out: Path, data: bytes, pack: Pack, allowed: Sequence[PackPuzzle], name: str
) -> list[str]:
    """Write a collection's pack and note its boards, of which those `allowed` are coming days. Returns warnings."""
    boards, consented = (tuple(sorted(each.board.fingerprint for each in some)) for some in (pack.puzzles, allowed))
    with _delivering(workspace, out, data, "exported", {"collection": name}) as (changes, warnings):
        changes.files |= [collection_note_file(CollectionNote(name, boards, consented, pack.identity))]
    return warnings


def earlier_identity(workspace: Workspace, name: str, pack: Pack) -> str | None:
    """Return the identity under which a collection went out before, so that renaming its file loses no progress.

    A collection was renamed if most of the boards of one whose file is gone are in it.
    """
    notes = [note for note in workspace.state().collection_notes if note.identity]
    present, boards = files.names(workspace.folder), {puzzle.board.fingerprint for puzzle in pack.puzzles}
    same = [note for note in notes if note.collection == name]
    renamed = [n for n in notes if n.collection not in present and 2 * len(boards & {*n.boards}) > len(n.boards)]
    return next((note.identity for note in same + renamed), None)


def publication(day: PackPuzzle, name: str = "") -> Publication:
    """Return what the record keeps of a pack's day, whose board is in the file `name`."""
    assert day.date
    fingerprint = day.board.fingerprint
    return Publication(day.date, day.number, name or f"board-{fingerprint[:8]}.toml", fingerprint, day.difficulty)


def how_it_went_out(folder: Path, data: bytes) -> Way | None:
    """Return whether a workspace has released or exported a file with exactly this content. None means neither."""
    return next((way for way in _NOTES if held_by(folder / _note_name(way, data)) is not None), None)


def free_path(folder: Path, path: Path, goes_out: bool) -> Path:
    """Return the path, or a numbered one beside it if an export could not replace the file that is there."""

    def is_taken(stem: str) -> bool:
        if not (old := held_by(path.with_stem(stem))) or (goes_out and how_it_went_out(folder, old)):
            return False
        with suppress(InputError):
            refuse_to_destroy(path.with_stem(stem))
            return False
        return True

    return path.with_stem(free_stem(path.stem, is_taken))


def _note_name(way: Way, data: bytes) -> str:
    return f"{_NOTES[way]}/{revision_of(data)}.json"


@contextmanager
def _delivering(
    workspace: Workspace, out: Path, data: bytes, way: Way, note: Mapping[str, object]
) -> Iterator[tuple[Changes, list[str]]]:
    with locked(workspace.folder), _keeping_old(workspace.folder, out, data) as warnings:
        with workspace.changing() as changes:
            yield changes, warnings
            changes.files[_note_name(way, data)] = json.dumps({"format": FORMAT, **note}, default=str) + "\n"
            changes.outside = out, data
        protect(out)


@contextmanager
def _keeping_old(folder: Path, out: Path, data: bytes) -> Iterator[list[str]]:
    """Copy aside a pack that went out, since it is what players have, and refuse to replace a stranger's file."""
    if not (old := held_by(out)) or old == data:
        yield []
        return
    if not (way := how_it_went_out(folder, old)):
        refuse_to_destroy(out)
        yield []
        return
    copy = out.with_name(f"{out.stem:.100}-{way}-{revision_of(old)[:8]}{out.suffix}")
    if (kind := FORMATS.get(out.suffix.lower())) and kind.public:
        # The page's folder is probably a web site, where a copy would go on showing days that have closed.
        with writing_to(folder):
            copy = private_folder(folder, REPLACED) / copy.name
    if is_new := held_by(copy) != old:
        refuse_to_destroy(copy)
        write_atomic(copy, old)
    try:
        yield [f"{out} held a different pack, which was {way}. That one is kept as {copy}."]
    except BaseException:
        with suppress(OSError):
            if is_new and expand_home(out).read_bytes() == old:
                copy.unlink()
        raise
