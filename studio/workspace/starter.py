"""Starter boards for a new workspace."""

import datetime as dt
import secrets
from dataclasses import replace
from pathlib import Path

from studio.files.dates import monday_of
from studio.files.system import exists, expand_home
from studio.files.toml_text import toml_text
from studio.files.writing import writing_to
from studio.workspace import clock
from studio.workspace.series.templates import load_template, template_paths
from studio.workspace.storage import journal
from studio.workspace.storage.layout import SETTINGS, TEMPLATES, is_board_name
from studio.workspace.workspace import Workspace

_PACKAGE = Path(__file__).parents[1]


def copy_starter(target: Path, today: dt.date | None = None) -> None:
    """Make a new or empty folder a copy of the starter workspaces, beginning on this week's Monday.

    A folder that is a workspace already, even one with no boards left, is not touched.
    """
    target = expand_home(target)
    if _is_workspace(target) and not journal.interrupted(target):
        return
    monday = monday_of(today or clock.today())
    with writing_to(target):
        target.mkdir(parents=True, exist_ok=True)
    with journal.locked(target):
        if _is_workspace(target):
            return
        # A wheel carries the boards inside the package; a checkout has them beside it.
        source = next(folder for folder in (_PACKAGE / "boards", _PACKAGE.parent / "boards") if folder.is_dir())
        files = _redated(source, monday)
        for inner in source.iterdir():
            if inner.name[0] != "." and (inner / SETTINGS).is_file() and not _is_workspace(target / inner.name):
                files |= {f"{inner.name}/{name}": text for name, text in _redated(inner, monday).items()}
        journal.commit(target, files, dict.fromkeys(files))


def _is_workspace(folder: Path) -> bool:
    with writing_to(folder):
        return exists(folder) and (exists(folder / SETTINGS) or any(is_board_name(p.name) for p in folder.iterdir()))


def _redated(folder: Path, monday: dt.date) -> dict[str, str]:
    """Return a workspace's files by name, moved by whole weeks so that each board keeps its weekday and approval."""
    state = Workspace(folder).state()
    first = min(state.calendar, default=monday)
    shift = monday - monday_of(first)
    files = {
        SETTINGS: toml_text(
            replace(state.settings, first_date=first + shift, earlier_bands=(), id=secrets.token_hex(6)).write()
        )
    }
    for name in template_paths(folder):
        files[f"{TEMPLATES}/{name}.j2"] = load_template(folder, name).text
    for entry in state.entries:
        if file := entry.file:
            files[entry.name] = file.changed(file.board, file.filing._replace(date=entry.date and entry.date + shift))
    return files
