"""Edits that are not saved yet, kept so that they outlive a kernel."""

import json
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from studio.core.board import Board, digest
from studio.core.errors import InputError
from studio.files.boards import LARGEST_FILE, dumps, loads
from studio.files.parsing import check_format, parse_json
from studio.files.text import read_text
from studio.files.writing import write_atomic, writing_to
from studio.workspace.entry import Entry, judged, read
from studio.workspace.storage.layout import UNSAVED, private_folder
from studio.workspace.workspace import Workspace

FORMAT = 1


class Unsaved(NamedTuple):
    key: str
    board: Board
    entry: Entry | None  # the file as it was when opened, so that `save` still notices a change since


def stash(workspace: Workspace, key: str, board: Board, entry: Entry | None = None) -> None:
    """Keep an editor's board, finished or not, under any `key`. `entry` is what it was opened from."""
    opened = {"name": entry.name, "text": entry.file.text} if entry and entry.file else None
    with writing_to(workspace.folder / UNSAVED):
        private_folder(workspace.folder, UNSAVED)
    text = json.dumps({"format": FORMAT, "key": key, "board": dumps(board), "opened": opened})
    write_atomic(_path(workspace, key), text)


def discard(workspace: Workspace, key: str) -> None:
    with writing_to(path := _path(workspace, key)):
        path.unlink(missing_ok=True)


def recover(workspace: Workspace) -> list[Unsaved]:
    """Everything stashed and not discarded, latest first. A stash that cannot be read is left where it is."""
    found = []
    for path in (workspace.folder / UNSAVED).glob("*.json"):
        with suppress(InputError, OSError, KeyError, TypeError, AttributeError):
            found.append((path.stat().st_mtime_ns, _read(workspace, path)))
    return [unsaved for _, unsaved in sorted(found, key=lambda pair: -pair[0])]


def _read(workspace: Workspace, path: Path) -> Unsaved:
    values = parse_json(read_text(path, 16 * LARGEST_FILE))
    check_format(values, FORMAT)
    unsaved = Unsaved(values["key"], loads(values["board"], finished=False), None)
    if not (opened := values["opened"]):
        return unsaved
    state = workspace.state()
    then = judged(opened["name"], read(opened["text"].encode()), state.settings, state.record)
    now = state.named.get(then.name)
    return unsaved._replace(entry=now if now and now.board == then.board else then)


def _path(workspace: Workspace, key: str) -> Path:
    return workspace.folder / UNSAVED / f"{digest(ascii(key))}.json"
