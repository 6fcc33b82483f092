"""Checks a whole workspace: the calendar's health, and every other file that the series stores."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path

from studio.core.errors import InputError
from studio.core.watch import Watch
from studio.core.words import counted
from studio.files.parsing import parse_json, parse_toml
from studio.files.text import MB, prefix_errors, read_text
from studio.packs.formats.template_pack import check_syntax
from studio.results.old_ids import clear_ids
from studio.results.store import read_plays, stamps
from studio.workspace import Workspace
from studio.workspace.collections import files
from studio.workspace.collections.checks import levels
from studio.workspace.entry import Status
from studio.workspace.health import Health, health
from studio.workspace.migrations.difficulty_model import refit_is_due
from studio.workspace.problems import Kind, Problem
from studio.workspace.series.branding import BRANDING, read_logo, series_branding
from studio.workspace.series.templates import load_template, template_paths
from studio.workspace.state import State
from studio.workspace.storage.layout import SERIES
from studio.workspace.storage.reader import signatures
from studio.workspace.storage.versions import damaged_versions

_PARSERS = {".json": parse_json, ".toml": parse_toml}
_LARGEST_FILE = 16 * MB
_REFIT_IS_DUE = (
    "The fit that you adopted is for an earlier difficulty model, so these scores are the model’s own. "
    "Open the studio or run `studio plays fit`, and it is made again from the stored plays."
)


def check(workspace: Workspace, *, watch: Watch | None = None, compute: bool = True) -> Health:
    """Return the calendar's health, with a fault added for each stored file that is damaged.

    With `compute=False`, no board is proved or rated, and the boards' earlier versions are not read.
    """
    report = health(workspace, watch=watch, compute=compute)
    found = list(_stored_faults(workspace, watch or Watch()))
    if compute:
        found += [Problem(Kind.VERSION, text) for text in damaged_versions(workspace.folder)]
        found += [Problem(Kind.FIT, _REFIT_IS_DUE)] if refit_is_due(workspace.folder, workspace.state()) else []
    return replace(report, problems=sorted([*report.problems, *found], key=lambda problem: not problem.fault))


def _stored_faults(workspace: Workspace, watch: Watch) -> Iterator[Problem]:
    folder, state = workspace.folder, workspace.state()
    readers: list[Callable[[], list[Problem] | None]] = [partial(_read_branding, folder)]
    readers += [partial(_lost_boards, folder, state, name) for name in files.names(folder)]
    readers += [partial(_read_template, folder, name) for name in template_paths(folder)]
    readers += [partial(_parse, path) for path in _other_files(workspace)]
    for read in readers:
        watch.check()
        try:
            yield from read() or ()
        except InputError as error:
            yield Problem(Kind.STORED, str(error))
    plays = read_plays(workspace, watch)
    yield from (Problem(Kind.STORED, fault) for fault in plays.faults)
    if ids := clear_ids(plays.files):
        text = f"An earlier release stored {counted(len(ids), 'id')} of players in clear text."
        yield Problem(Kind.CLEAR_IDS, f"{text} The next import of results hides them.")


def _read_branding(folder: Path) -> None:
    logo = series_branding(folder).logo
    with prefix_errors(folder / BRANDING):
        read_logo(folder, logo)


def _read_template(folder: Path, name: str) -> None:
    check_syntax(load_template(folder, name))


def _lost_boards(folder: Path, state: State, name: str) -> list[Problem]:
    collection = files.load(folder, name).collection
    with prefix_errors(f"the collection {name}"):
        read_logo(folder, collection.branding.logo)
    gone = (level for level in levels(state, collection) if not level.entry or level.entry.status is Status.REJECTED)
    lost = ((level, level.fault) for level in gone if level.fault)
    return [
        fault._replace(kind=Kind.MISSING, text=f"The collection {name}, {level.describe(fault)}")
        for level, fault in lost
    ]


def _other_files(workspace: Workspace) -> list[Path]:
    """Return the series' JSON and TOML files that nothing else here reads, such as the notes of packs."""
    folder = workspace.folder
    known = {folder / name for name in (*signatures(folder), BRANDING)} | {path for path, _ in stamps(workspace)}
    found = (path for path in (folder / SERIES).rglob("[!.~]*") if path.suffix in _PARSERS and path not in known)
    return sorted(path for path in found if path.parent != folder / files.COLLECTIONS)


def _parse(path: Path) -> None:
    with prefix_errors(path):
        _PARSERS[path.suffix](read_text(path, _LARGEST_FILE))
