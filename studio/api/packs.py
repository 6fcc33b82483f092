"""Calls on packs, and the calendar's health."""

import datetime as dt
import warnings
from dataclasses import fields
from pathlib import Path
from typing import TYPE_CHECKING, Any

from studio.api import arguments
from studio.api.arguments import File
from studio.core.fields import whole_number
from studio.core.watch import Watch
from studio.files.dates import read_date

if TYPE_CHECKING:
    from studio.workspace import Entry
    from studio.workspace.health import Health


def export(
    out: File,
    boards: File | None = None,
    start: dt.date | str | None = None,
    days: int | None = None,
    *,
    collection: str | None = None,
    watch: Watch | None = None,
    **options: Any,
) -> Path:
    """Prove the days, or a collection, and write a pack. Raises `Refused` with all that is in the way.

    The `options` are `answers`, `hints`, `release`, `preview`, `template`, `give_away`, `seconds`, `paper`, `cover`,
    `supporter` and `playtest`.
    """
    from studio.packs import exporting
    from studio.packs.pack import Options
    from studio.results.fit.refitting import refitted

    readers = {bool: arguments.switch, float: arguments.duration, str: lambda value, _: str(value)}
    kinds = {field.name: readers[field.type] for field in fields(Options)}  # type: ignore[index]
    arguments.check_names(options, [*kinds, "boards", "start", "days", "collection"])
    chosen: dict[str, Any] = {name: kinds[name](value, name) for name, value in options.items()}
    first, count = read_date(start, "start") if start else None, None if days is None else whole_number(days, "days")
    name, file = None if collection is None else str(collection), arguments.path(out, "out")
    exported = exporting.export(
        refitted(arguments.workspace(boards)), file, first, count, Options(**chosen), watch or Watch(), name
    )
    for text in exported.warnings:
        warnings.warn(text, stacklevel=2)
    return exported.path


def verify(pack: File, *, seconds: float | None = None, watch: Watch | None = None) -> list[str]:
    """Check a pack, with no workspace. Return a sentence for each fault, and so an empty list if it is sound."""
    from studio.packs import verifying
    from studio.packs.reading import read_pack

    return verifying.verify(read_pack(arguments.path(pack, "pack")), _limit(seconds), watch or Watch())


def import_pack(
    pack: File,
    boards: File | None = None,
    *,
    published: bool = False,
    seconds: float | None = None,
    watch: Watch | None = None,
) -> list["Entry"]:
    """Prove a pack's boards and add those that are new. Gives their entries, and warns of what was not taken.

    With `published`, every day is taken as published, just as it was, and the warnings list the flaws.
    """
    from studio.packs import history, importing
    from studio.packs.reading import read_pack
    from studio.workspace import Workspace
    from studio.workspace.discovery import default_folder

    read, limit = read_pack(arguments.path(pack, "pack")), _limit(seconds)
    workspace = Workspace.create(default_folder() if boards is None else boards, read.game.name)
    if arguments.switch(published, "published"):
        past = history.import_history(workspace, read, limit, watch or Watch())
        added, texts = past.added, [*past.flaws, *past.remarks]
    else:
        imported = importing.import_pack(workspace, read, limit, watch or Watch())
        added, texts = imported.added, [*imported.faults, *imported.remarks]
    for text in texts:
        warnings.warn(text, stacklevel=2)
    return added


def check(boards: File | None = None, *, watch: Watch | None = None) -> "Health":
    """Return the calendar's health: `.ok`, `.days_left`, `.runs_out` and `.problems`."""
    from studio import checking

    return checking.check(arguments.workspace(boards), watch=watch)


def _limit(seconds: float | None) -> float:
    from studio.packs.pack import SECONDS_TO_PROVE

    return SECONDS_TO_PROVE if seconds is None else arguments.duration(seconds)
