"""From a workspace to a file, or to a refusal that lists everything in the way."""

import datetime as dt
import re
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from studio.core.errors import InputError
from studio.core.watch import Watch
from studio.core.words import likely, listed
from studio.files.system import expanded
from studio.files.text import naming
from studio.packs.assembling import collection_pack, daily_pack
from studio.packs.blocks import Blocked, dates_of, survey, unplaced
from studio.packs.earlier_days import with_earlier_days
from studio.packs.formats import FORMATS, Format, format_of
from studio.packs.pack import PAPERS, Options, Pack
from studio.packs.releasing import deliver, release
from studio.workspace import Workspace
from studio.workspace.collections import files
from studio.workspace.collections.checks import levels
from studio.workspace.publishing import refuse_to_publish
from studio.workspace.storage.layout import JOURNAL, SERIES


class Exported(NamedTuple):
    path: Path
    pack: Pack
    data: bytes
    warnings: list[str]

    def __str__(self) -> str:
        return f"{self.pack.extent} to {self.path}"


def export(
    workspace: Workspace,
    out: Path,
    start: dt.date | None,
    count: int | None,
    options: Options,
    watch: Watch,
    collection: str | None = None,
) -> Exported:
    """The file is written in one step at the very end, so a refusal or a cancel leaves an existing one untouched."""
    options = replace(options, paper=re.sub(r"\s|in(ch(es)?)?$", "", options.paper.lower().replace("×", "x")))
    kind = _format(workspace, out := expanded(out), options)
    if collection is not None:
        if start or count is not None or options.release or options.supporter:
            raise InputError("a collection has no dates, so it takes no --start, --days, --release or --supporter")
        return _export_collection(workspace, out, kind, collection, options, watch)
    state = workspace.state().sound()
    entries, blocks = survey(state, dates_of(state, start, count), options.playtest)
    if options.release and not blocks:
        refuse_to_publish(state)  # now, and not after the proofs
    pack, failures = daily_pack(workspace.folder, state, entries, kind.suited(options), watch)
    if blocks or failures:
        raise Blocked(blocks + failures)
    if kind.looks_back and not options.playtest:
        pack = with_earlier_days(pack, workspace.folder, state, kind.suited(options), watch)
    output = kind.write(pack, options, watch)
    watch.check()
    data, warnings = output.data, [*unplaced(state), *filter(None, [state.shift]), *output.warnings]
    warnings += (
        release(workspace, out, data, entries, pack.puzzles) if options.release else deliver(workspace, out, data)
    )
    return Exported(out, pack, data, warnings)


def _export_collection(
    workspace: Workspace, out: Path, kind: Format, name: str, options: Options, watch: Watch
) -> Exported:
    if not kind.collections:
        others = listed((extension for extension, other in FORMATS.items() if other.collections), "or")
        raise InputError(f"{out}: a {kind.name} pack holds days, and a collection has none. Use {others}")
    state, file = workspace.state().sound(), files.load(workspace.folder, name)
    found = levels(state, file.collection, options.playtest)
    pack, blocks = collection_pack(workspace.folder, state, file, found, kind.suited(options), watch)
    if blocks:
        raise Blocked(blocks, "board")
    output = kind.write(pack, options, watch)
    watch.check()
    warnings = deliver(workspace, out, output.data)
    warnings += [level.said(level.warning) for level in found if level.warning]
    empty = [number for number, section in enumerate(pack.sections, 1) if not section.boards]
    warnings += [f"Section {number} has no boards, and was left out." for number in empty]
    return Exported(out, pack, output.data, [*warnings, *output.warnings])


def _format(workspace: Workspace, out: Path, options: Options) -> Format:
    """That of the file, once the request is seen to make sense."""
    with naming(out):
        kind = format_of(out)
    if any(out.resolve().is_relative_to((workspace.folder / name).resolve()) for name in (SERIES, JOURNAL)):
        raise InputError(f"{out}: that place holds the workspace's own records. Write the pack elsewhere")
    if (options.playtest or options.supporter) and "playtest" not in kind.options:
        raise InputError(f"{out}: --playtest and --supporter are for the playable page, whose name ends in .html")
    if options.playtest and options.release:
        raise InputError("a playtest may hold drafts, so it cannot be released. Leave out --playtest or --release")
    if options.hints and not options.answers:
        raise InputError("hints give pieces of the answer away. Leave out --hints or --no-answers")
    if options.hints and not kind.suited(options).hints:
        raise InputError(f"{out}: a {kind.name} pack has no place for hints. Leave out --hints")
    if options.paper not in PAPERS:
        raise InputError(f'paper: "{options.paper:.40}" is not known. {likely(options.paper, PAPERS)}')
    if not options.seconds >= 0:
        raise InputError(f"seconds is {options.seconds}; it must be at least 0")
    return kind
