"""Imports players' results from a file, or asks what its columns mean."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from studio.core.board import digest
from studio.core.errors import InputError
from studio.core.watch import Watch
from studio.core.words import counted
from studio.files.sheets import Sheet
from studio.files.text import prefix_errors
from studio.results.boards import Boards
from studio.results.imported import ImportedPlays, count_days, count_plays
from studio.results.imports import Import
from studio.results.old_ids import clear_ids, hide_ids
from studio.results.page_log import keeping_names, read_page_log
from studio.results.plays import PlayLog
from studio.results.reading.answers import Answers, answers_file, answers_text, layout_of
from studio.results.reading.table import Table
from studio.results.removing import take_back
from studio.results.sources import opened
from studio.results.store import (
    Plays,
    apply,
    edits_for,
    merged,
    read_plays,
    without_collecting,
    without_imports,
    without_repeats,
)
from studio.results.tracing import Tracer
from studio.workspace.workspace import Workspace

NO_ANSWERS = Answers()


class Question(InputError):
    """A table that is not imported until the designer has said what its columns or words stand for."""

    def __init__(self, name: str, table: Table) -> None:
        self.name, self.table = name, table
        columns, values = ({m: [k for k in kind if kind[k] == m] for m in kind.values()} for kind in table.proposal)
        super().__init__(self.text(f"import it with columns={columns}, values={values}"))

    def text(self, accepting: str) -> str:
        """Write the question. `accepting` says how its proposal is accepted."""
        table = self.table
        if table.fault:
            advice = f". The proposal was to take {table.taken}. Say what a column holds with --column ROLE=HEADING"
            return f"{self.name}: {table.fault}{advice if table.doubts or table.reading.missing else ''}"
        days = "".join(f"\n  {line}" for line in table.preview() or ["no day"])
        return (
            f"{self.name} is not imported yet. {' '.join(table.doubts)}\nThe proposal is to take {table.taken}. "
            f"That gives:{days}\nTo accept it, {accepting}"
        )


def examine(workspace: Workspace, name: str, source: bytes | Path, answers: Answers = NO_ANSWERS) -> Table | None:
    """Read a table as it would be imported, and store nothing. Returns None for a tester page's log."""
    with prefix_errors(name), opened(name, source) as (key, content):
        boards = Boards(workspace, read_plays(workspace), key)
        return Table(content, answers, workspace.folder, boards, Watch()) if isinstance(content, Sheet) else None


def import_plays(
    workspace: Workspace,
    name: str,
    source: bytes | Path,
    watch: Watch | None = None,
    *,
    answers: Answers = NO_ANSWERS,
    replacing: bool = False,
) -> ImportedPlays:
    """Keep a file's plays or totals, in place of what the same file added before. A file with a fault adds none.

    Raises `Question` if a meaning is in doubt. With `replacing`, a day's totals replace those of more players too,
    and a tester's log renames the plays that it shares with an earlier one.
    """
    watch, imported, table = watch or Watch(), ImportedPlays(), None
    stored = read_plays(workspace, watch)
    with prefix_errors(name), opened(name, source) as (key, content), without_collecting():
        boards, gone = Boards(workspace, stored, key), [each for each in stored.files if each.source == key]
        # An old file that is imported again does not overrule what a later one has corrected.
        new = Import(key, Path(name).name, gone[0].order if gone and not replacing else stored.next_order)
        if isinstance(content, Sheet):
            table = Table(content, answers, workspace.folder, boards, watch)
        else:
            new = _from_page(list(read_page_log(content, boards, new.order)), new, stored, imported, replacing)
    with without_collecting():
        if table:
            if table.fault or table.doubts:
                raise Question(name, table)
            new = _from_table(table, new, stored, boards, imported)
            gone += _misread(table, new, stored, boards)
            new = new if table.reading.has("fingerprint") else _on_boards_of(gone, new)
        dates = {day.date for day in new.totals} if replacing else set()
        overrides = {each.source for each in stored.files if any(day.date in dates for day in each.totals)}
        new = replace(new, overrides=sorted(overrides.union(*(each.overrides for each in gone)) - {key}))
        rest = merged(without_imports(stored.files, gone)) if gone else stored
        after = merged([*rest.files, new])
        (count_days if imported.totals else count_plays)(imported, new, stored, rest, after)
        watch.check()
        edits = {}
        if not _changes_nothing(new, gone, stored, after):
            kept = [without_repeats(new, rest)] if new.plays or new.totals else []
            edits = dict(edits_for(workspace, stored.files, [*rest.files, *kept]))
            imported.files = [path for path, content in edits.items() if content]
            imported.undo = partial(take_back, workspace, key, gone)
            imported.notes += [f"This replaces {_described(each)}." for each in gone]
    if table and any(answers):
        edits[answers_file(workspace.folder, new.layout)] = answers_text(table.headings, table.answers).encode()
    apply(edits)
    if clear_ids(stored.files) and (hidden := hide_ids(workspace)):
        imported.notes.append(f"Hid {counted(hidden, 'id')} of players that an earlier release stored in clear text.")
    imported.source, imported.from_table = key, bool(table)
    return imported


def _from_page(
    found: Sequence[PlayLog | str], new: Import, stored: Plays, imported: ImportedPlays, replacing: bool
) -> Import:
    logs = [play for play in found if isinstance(play, PlayLog)]
    named = logs if replacing else keeping_names(logs, stored.logs)
    imported.strays = [play for play in found if isinstance(play, str)]
    imported.unrenamed = sum(
        bool(log.tester) and log.tester != kept.tester for log, kept in zip(logs, named, strict=True)
    )
    imported.rows.read, imported.rows.merged = len(found), len(logs) - len({log.id for log in logs})
    if imported.strays:
        imported.rows.skips["whose board this workspace lacks"] = len(imported.strays), 0
    return replace(new, plays=merged([replace(new, plays=named)]).logs)


def _from_table(table: Table, new: Import, stored: Plays, boards: Boards, imported: ImportedPlays) -> Import:
    assert table.rows  # since it has no fault
    imported.totals, imported.strays, imported.rows = table.as_totals, table.strays, table.rows.account
    imported.notes = [f"Took {table.taken}.", str(imported.rows), *table.notes, *dict.fromkeys(table.rows.notes)]
    words = {word: (each.text, each.meaning) for word, each in table.words.uncertain.items()}
    reading = digest(repr((sorted(table.reading.roles.items()), sorted(words.items()))))
    new = replace(new, layout=layout_of(table.headings), reading=reading)
    if not table.as_totals:
        plays, marks = table.plays(new.order)
        return replace(new, plays=plays, marks=marks)
    earlier = {day.date: day.board for day in stored.totals}
    days = [replace(day, board=earlier.get(day.date) or boards.on(day.date), revision=new.order) for day in table.days]
    imported.strays = [str(day.date) for day in days if not day.board]
    return replace(new, totals=sorted(days, key=lambda day: day.date))


def _misread(table: Table, new: Import, stored: Plays, boards: Boards) -> list[Import]:
    """Find what an earlier release made of these rows, or what a shorter export of them gave with other columns."""
    if not table.rows or table.rows.text is None:
        return []
    tracer = Tracer(table.rows, table.rows.text, boards)
    others = (each for each in stored.imports if each.source != new.source)
    suspects = (
        each
        for each in others
        if each.is_early or (each.layout == new.layout and each.reading != new.reading and any(table.given))
    )
    lost = set(table.strays)  # to replace the plays of a day that has no board now would lose them
    return [
        each
        for each in suspects
        if not any(str(log.date) in lost for log in each.plays) and tracer.finds(each, table.days)
    ]


def _on_boards_of(replaced: Sequence[Import], new: Import) -> Import:
    """Keep plays on the boards that they were first imported with, though those have been edited or moved since."""
    boards = {log.date: log.board for each in replaced for log in each.plays}
    return (
        replace(new, plays=[replace(log, board=boards.get(log.date, log.board)) for log in new.plays])
        if boards
        else new
    )


def _changes_nothing(new: Import, gone: Sequence[Import], before: Plays, after: Plays) -> bool:
    """Return whether the same file was imported before with the same result, so that nothing need be written."""
    if len(gone) != 1 or (gone[0].source, gone[0].reading) != (new.source, new.reading):
        return False
    old, now = ({(log.id, log.result, log.tester) for log in plays.logs} for plays in (before, after))
    return old == now and before.totals == after.totals


def _described(earlier: Import) -> str:
    return f"what {earlier.name or 'an earlier release'} added before: {earlier.contents}"
