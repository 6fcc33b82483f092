"""The plays and daily totals that a workspace holds: reading them, adding an import, and taking one back."""

import gc
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from studio.core.board import Board, digest
from studio.core.errors import InputError
from studio.core.watch import Watch
from studio.files.writing import remove, write_atomic, writing_to
from studio.results.imports import Import, read_import
from studio.results.merging import merged_plays, merged_totals
from studio.results.plays import PlayLog
from studio.results.totals import DayTotals
from studio.workspace.storage.layout import PLAYS
from studio.workspace.workspace import Workspace

Edits = Mapping[Path, bytes | None]  # what each file is to hold, or None to delete it

_PLAYED_HERE = "play-"


class Plays(NamedTuple):
    logs: list[PlayLog]  # each play once
    faults: list[str]  # a sentence for each file that cannot be read
    totals: list[DayTotals]  # each day once
    files: Sequence[Import] = ()

    @property
    def imports(self) -> list[Import]:
        """What was imported, the latest first. Plays that were made in the studio are not among them."""
        found = [each for each in self.files if each.path and not each.path.name.startswith(_PLAYED_HERE)]
        return sorted(found, key=lambda each: (not each.is_early, each.order), reverse=True)

    @property
    def next_order(self) -> int:
        return 1 + max((each.order for each in self.files), default=0)


def read_plays(workspace: Workspace, watch: Watch | None = None, prefix: str = "") -> Plays:
    """Read the files whose names begin with `prefix`. One that cannot be read hides no other."""
    files, faults, watch = [], [], watch or Watch()
    found = [(path, stamp) for path, stamp in stamps(workspace) if path.name.startswith(prefix)]
    with without_collecting():
        for number, (path, stamp) in enumerate(found):
            watch.check()
            watch.report("Reading the plays", number / len(found))
            try:
                files.append(_read(path, stamp))
            except InputError as error:  # not remembered, since the cause may pass
                faults.append(f"{PLAYS}/{path.name}: {error}")
        return merged(files)._replace(faults=faults)


def merged(files: Sequence[Import]) -> Plays:
    """Work out what some files come to. If two branches imported one file in two ways, one of the ways counts."""
    readings = {each.source: each.reading for each in sorted(files, key=lambda each: (each.order, each.reading))}
    counting = [each for each in files if each.reading == readings[each.source]]
    return Plays(merged_plays(counting), [], merged_totals(counting), files)


@lru_cache(maxsize=20_000)
def _read(path: Path, stamp: tuple[int, int]) -> Import:
    return read_import(path)


def stamps(workspace: Workspace) -> list[tuple[Path, tuple[int, int]]]:
    """List the files of plays, each with its size and time. The list changes whenever the plays do."""
    found = []
    for path in sorted((workspace.folder / PLAYS).glob("[!.]*.json")):
        try:
            status = path.stat()
        except OSError:  # removed meanwhile
            continue
        found.append((path, (status.st_size, status.st_mtime_ns)))
    return found


@contextmanager
def without_collecting() -> Iterator[None]:
    """Pause the garbage collector. Plays hold no cycles, and searching them takes a third of the time to read them."""
    enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if enabled:
            gc.enable()


def record(workspace: Workspace, log: PlayLog) -> None:
    """Keep a play made in the studio. It may be recorded as unfinished first, and again when it ends."""
    key = digest(log.id)
    write_atomic(workspace.folder / PLAYS / f"{_PLAYED_HERE}{key}.json", Import(key, "The studio", plays=[log]).text())


def record_all(workspace: Workspace, logs: Iterable[PlayLog], name: str = "A match") -> int:
    """Keep those of some plays whose ids are new, as one import, and return how many they are."""
    stored = read_plays(workspace)
    known = {log.id for log in stored.logs}
    if fresh := [log for log in logs if log.id not in known]:
        source = digest(" ".join(log.id for log in fresh))
        apply(edits_for(workspace, stored.files, [*stored.files, Import(source, name, stored.next_order, plays=fresh)]))
    return len(fresh)


def played_here(workspace: Workspace, board: Board) -> list[PlayLog]:
    """Return the plays of a board that were made in the studio. Imported ones, which may be many, are not read."""
    logs = read_plays(workspace, prefix=_PLAYED_HERE).logs
    return [log for log in logs if log.board.fingerprint == board.fingerprint]


def without_repeats(new: Import, stored: Plays) -> Import:
    """Leave out the plays that earlier imports hold already, so that a growing export is not stored over and over."""
    offered, counting = {log.id: log for log in new.plays}, {id(log) for log in stored.logs}
    repeats: dict[str, list[str]] = {}
    for earlier in reversed(stored.imports):
        days = defaultdict(list)
        for log in earlier.plays if not earlier.is_early and earlier.marks == new.marks else ():
            days[log.date].append(log)
        for date, logs in ((str(day), logs) for day, logs in days.items()):
            # The earlier import may come to hold the plays that it repeats, so the new one must have those too.
            needed = (source for source, dates in earlier.repeats.items() if date in dates)
            if not all(date in repeats.get(source, ()) for source in needed):
                continue
            if all(id(log) in counting and log.id in offered and _says(offered[log.id]) == _says(log) for log in logs):
                repeats.setdefault(earlier.source, []).append(date)
                for log in logs:
                    del offered[log.id]
    return replace(new, plays=list(offered.values()), repeats=repeats)


def _says(log: PlayLog) -> tuple[object, ...]:
    return log.result, log.board.fingerprint, log.tester, log.taps, log.marks


def without_imports(files: Sequence[Import], gone: Sequence[Import]) -> list[Import]:
    """Return the files that remain when some imports go. One that repeated their plays now holds those itself."""
    remaining = []
    for each in files:
        if each in gone:
            continue
        for source in (source for source in gone if source.source in each.repeats):
            dates = set(each.repeats.get(source.source, ()))
            plays = [replace(log, revision=each.order) for log in source.plays if str(log.date) in dates]
            repeats = {key: value for key, value in each.repeats.items() if key != source.source}
            each = replace(each, plays=[*each.plays, *plays], repeats=repeats)
        remaining.append(each)
    return remaining


def edits_for(workspace: Workspace, before: Sequence[Import], after: Sequence[Import]) -> Edits:
    """Return the writes and deletions that turn one set of imports into another."""
    edits: dict[Path, bytes | None] = {each.path: None for each in before if each.path and each not in after}
    for text in (each.text() for each in after if each not in before):
        edits[workspace.folder / PLAYS / f"import-{digest(text)}.json"] = text.encode()
    return edits


def apply(edits: Edits) -> None:
    """Write and delete files. Deletions come last, so that an interruption loses nothing."""
    for path, content in sorted(edits.items(), key=lambda edit: edit[1] is None):
        if content is None:
            with writing_to(path):
                remove(path)
        else:
            write_atomic(path, content)
