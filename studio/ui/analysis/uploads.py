"""Uploads files of players' results one after another, says what became of each, and lists the imports."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from markupsafe import Markup

from studio.core.errors import StudioError
from studio.core.watch import Progress, Watch
from studio.results.imported import ImportedPlays
from studio.results.importing import NO_ANSWERS, Question, examine, import_plays
from studio.results.imports import Import
from studio.results.reading.answers import Answers
from studio.results.reading.table import Table
from studio.results.removing import take_back
from studio.results.store import read_plays
from studio.ui.analysis.columns_dialog import columns_dialog
from studio.ui.kit.controls import Tone, button, progress, remark
from studio.ui.kit.html import act, h
from studio.ui.kit.jobs import Job
from studio.ui.kit.panel import Upload
from studio.ui.screen import AppContext
from studio.ui.undoing import announce, undo
from studio.workspace.planning.history import UndoEntry

_NOTICES_KEPT, _IMPORTS_SHOWN = 20, 50


class _Waiting(NamedTuple):
    file: Upload
    answers: Answers = NO_ANSWERS
    replacing: bool = False


class _Notice(NamedTuple):
    tone: Tone
    text: str
    file: Upload
    imported: ImportedPlays | None = None
    asked: Table | None = None  # a table that waits for an answer
    done: UndoEntry | None = None


class Uploads:
    def __init__(self, context: AppContext, changed: Callable[[], object]) -> None:
        self._context, self._frame, self._workspace, self._changed = context, context.frame, context.workspace, changed
        self._job = Job(context.frame.guard)
        self._waiting: list[_Waiting] = []  # the first is being read
        self._notices: list[_Notice] = []
        self._asking = False

    def markup(self) -> list[object]:
        reading = self._waiting and progress(Progress(f"Reading {self._waiting[0].file.name}", None), self.cancel)
        current = (
            notice for notice in self._notices if not notice.done or notice.done in self._context.planner.history
        )
        return [reading, list(map(self._item, current))]

    def _item(self, notice: _Notice) -> Markup:
        imported = notice.imported
        ways = [
            notice.asked and button("Choose the columns…", act(self.ask, notice, notice.asked), kind="small"),
            imported and imported.from_table and button("Change the columns…", act(self.reread, notice), kind="small"),
            imported
            and bool(imported.fewer or imported.unrenamed)
            and button("Take them", act(self.import_again, notice, NO_ANSWERS, True), kind="small"),
            notice.done and button("Undo", act(undo, self._context, notice.done, self._changed), kind="small quiet"),
            button("Dismiss", act(self.dismiss, notice), kind="small quiet"),
        ]
        # The first note is what each column was taken for, which the dialog shows better.
        told = imported.notes[imported.from_table :] if imported else []
        notes = told and h("p.note", " ".join(told))
        return h(
            "div.analysis-news", remark(notice.tone, h("p", notice.text), notes, h("div.row.wrap", ways)), role="status"
        )

    def imports_markup(self, imports: Sequence[Import]) -> Markup | None:
        """List the latest imports, each with a button that takes it back."""
        rows = [
            h(
                "div.row.analysis-import",
                h("div.grow", h("div.clip", each.name or "From an earlier release"), h("div.note", each.contents)),
                button("Take back", act(self.take_back, each), kind="small quiet", title=f"Take back {each.title}"),
            )
            for each in imports[:_IMPORTS_SHOWN]
        ]
        more = len(imports) > len(rows) and h("p.note", "The command “studio plays list” shows the older ones.")
        return h("details", h("summary", f"Imports ({len(imports):,})"), rows, more) if imports else None

    def take_back(self, gone: Import) -> None:
        # Undo must bring back what is stored now, and the list on screen may be older.
        removed = [each for each in read_plays(self._workspace).files if each.source == gone.source]
        take_back(self._workspace, gone.source)
        self._notices = [
            notice for notice in self._notices if not (notice.imported and notice.imported.source == gone.source)
        ]
        done = UndoEntry(f"Took back {gone.title}.", partial(take_back, self._workspace, gone.source, removed))
        announce(self._context, self._context.planner.history.record(done), self._changed)

    def upload(self, file: Upload) -> None:
        self._queue(_Waiting(file))

    def import_again(self, notice: _Notice, answers: Answers, replacing: bool = False) -> None:
        self._frame.close_dialog()
        self.dismiss(notice)
        self._queue(_Waiting(notice.file, answers, replacing))

    def dismiss(self, notice: _Notice) -> None:
        self._notices = [each for each in self._notices if each is not notice]
        self._changed()

    def cancel(self) -> None:
        del self._waiting[1:]
        self._job.cancel()

    def _queue(self, waiting: _Waiting) -> None:
        self._waiting.append(waiting)
        if len(self._waiting) == 1:
            self._read_next()

    def _read_next(self) -> None:
        if self._waiting:
            waiting = self._waiting[0]
            self._job.start(lambda watch: self._read(waiting, watch), self._tell, failed=self._fail)
        self._changed()

    def _read(self, waiting: _Waiting, watch: Watch) -> _Notice:
        file, answers, replacing = waiting
        try:
            imported = import_plays(self._workspace, *file, watch, answers=answers, replacing=replacing)
        except Question as question:
            table = question.table
            if table.fault:
                return _Notice("bad", f"{file.name}: {table.fault.rstrip('.')}.", file, asked=table)
            return _Notice("warn", f"{file.name} is not imported yet. {' '.join(table.doubts[:3])}", file, asked=table)
        tone: Tone = "warn" if imported.warning or imported.empty else "good"
        return _Notice(tone, f"{file.name}: {imported.summary} {imported.warning}", file, imported)

    def _fail(self, error: Exception) -> None:
        known = isinstance(error, StudioError)
        self._tell(_Notice("bad", str(error) if known else f"That did not work. {error!r}", self._waiting[0].file))

    def _tell(self, notice: _Notice) -> None:
        if notice.imported and notice.imported.files:
            done = UndoEntry(f"Imported {notice.file.name}.", notice.imported.undo)
            notice = notice._replace(done=self._context.planner.history.record(done))
        self._notices = [notice, *self._notices][:_NOTICES_KEPT]
        del self._waiting[0]
        if notice.asked and (notice.asked.doubts or notice.asked.reading.missing) and not self._asking:
            self.ask(notice, notice.asked)
        self._read_next()

    def reread(self, notice: _Notice, answers: Answers = NO_ANSWERS) -> None:
        if table := examine(self._workspace, *notice.file, answers):
            self.ask(notice, table)

    def ask(self, notice: _Notice, table: Table) -> None:
        change, accept = partial(self.reread, notice), partial(self.import_again, notice)
        content = columns_dialog(table, change, accept, self._frame.close_dialog)
        self._frame.dialog(f"How to read {notice.file.name}", *content, wide=True, on_close=self._closed)
        self._asking = True

    def _closed(self) -> None:
        self._asking = False
