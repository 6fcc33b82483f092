"""Uploading logs of play, one after another, and asking what a table's columns hold."""

from collections.abc import Callable
from typing import NamedTuple

from markupsafe import Markup

from studio.core.errors import StudioError
from studio.core.watch import Progress, Watch
from studio.results.columns import Choices, Columns, columns_of
from studio.results.headings import IGNORE, ROLES
from studio.results.importing import ImportedPlays, examine, import_plays
from studio.ui.kit.controls import Tone, button, progress, remark, select
from studio.ui.kit.html import act, h
from studio.ui.kit.jobs import Job
from studio.ui.kit.panel import Upload
from studio.ui.screen import AppContext

_ROWS_SHOWN, _NEWS_KEPT = 3, 20
_REMEMBERED = "Your choice is remembered for the next file."
_CHOICES = {"": "Pass over"} | {role: text[0].upper() + text[1:] for role, text in ROLES.items() if role != IGNORE}


class _Waiting(NamedTuple):
    file: Upload
    chosen: Choices | None = None
    replacing: bool = False
    instead_of: ImportedPlays | None = None  # an import of the same file with other columns


class _News(NamedTuple):
    tone: Tone
    text: str
    file: Upload
    imported: ImportedPlays | None = None
    columns: Columns | None = None


class Uploads:
    def __init__(self, context: AppContext, changed: Callable[[], object]) -> None:
        self._frame, self._workspace, self._changed = context.frame, context.workspace, changed
        self._job = Job(context.frame.guard)
        self._waiting: list[_Waiting] = []  # the first is being read
        self._news: list[_News] = []
        self._asking: _News | None = None

    def markup(self) -> list[object]:
        reading = self._waiting and progress(Progress(f"Reading {self._waiting[0].file.name}", None), self.cancel)
        return [reading, list(map(self._item, self._news))]

    def _item(self, news: _News) -> Markup:
        imported = news.imported
        ways = [
            news.columns
            and button("Change the columns…" if imported else "Choose the columns…", act(self.ask, news), kind="small"),
            imported and imported.fewer > 0 and button("Take them", act(self.replace, news), kind="small"),
            imported and bool(imported.files) and button("Undo", act(self.undo, news), kind="small quiet"),
            button("Dismiss", act(self.dismiss, news), kind="small quiet"),
        ]
        notes = imported and imported.notes and h("p.note", " ".join(imported.notes))
        return h(
            "div.analysis-news", remark(news.tone, h("p", news.text), notes, h("div.row.wrap", ways)), role="status"
        )

    def upload(self, file: Upload) -> None:
        self._queue(_Waiting(file))

    def replace(self, news: _News) -> None:
        self.dismiss(news)
        self._queue(_Waiting(news.file, replacing=True))

    def undo(self, news: _News) -> None:
        if news.imported:
            news.imported.undo()
        self._frame.say(f"What {news.file.name} added is taken out again.")
        self.dismiss(news)

    def dismiss(self, news: _News) -> None:
        self._news = [each for each in self._news if each is not news]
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

    def _read(self, waiting: _Waiting, watch: Watch) -> _News:
        file, chosen, replacing, instead_of = waiting
        columns = examine(self._workspace, *file, chosen)
        if columns and columns.doubts:
            return _News("warn", f"{file.name} is not imported yet. {' '.join(columns.doubts)}", file, None, columns)
        if instead_of:
            instead_of.undo()
        try:
            imported = import_plays(self._workspace, *file, watch, chosen=chosen, replacing=replacing)
        except StudioError as error:  # the cause may be a column that was taken wrongly
            undone = " Its earlier import is undone." if instead_of and instead_of.files else ""
            return _News("bad", f"{str(error).rstrip('.')}.{undone}", file, None, columns)
        tone: Tone = "warn" if imported.warning or imported.empty else "good"
        return _News(tone, f"{file.name}: {imported.summary} {imported.warning}", file, imported, columns)

    def _fail(self, error: Exception) -> None:
        known = isinstance(error, StudioError)
        self._tell(_News("bad", str(error) if known else f"That did not work. {error!r}", self._waiting[0].file))
        if not known:
            raise error  # so that the guard keeps its traceback

    def _tell(self, news: _News) -> None:
        self._news = [news, *self._news][:_NEWS_KEPT]
        del self._waiting[0]
        if news.columns and news.columns.doubts and not self._asking:
            self.ask(news)
        self._read_next()

    def ask(self, news: _News) -> None:
        if news.columns:
            self._show(news, news.columns, {})

    def _show(self, news: _News, columns: Columns, picked: Choices) -> None:
        """`columns` is how the table reads with what the designer has `picked` so far."""
        sample = columns.sample
        shown = {at: columns.roles.get(at, "").replace(IGNORE, "") for at, name in enumerate(sample.headings) if name}
        rows = (
            h(
                "tr",
                h("th.clip", heading := sample.headings[at], scope="row"),
                h("td.clip.muted", "  ·  ".join(sample.values(at)[:_ROWS_SHOWN])),
                h("td", select(f"Take {heading} for", _CHOICES, role, act(self._pick, news, columns, picked, at))),
            )
            for at, role in shown.items()
        )
        head = h("tr", (h("th", name, scope="col") for name in ("Column", "Its first values", "Take it for")))
        # To press Import is to confirm all that is shown, so only what is still lacking stands in its way.
        confirmed = {**columns.chosen, **{sample.headings[at]: role for at, role in shown.items() if role}}
        lacking = columns_of(sample, confirmed, {}).doubts
        self._frame.dialog(
            f"The columns of {news.file.name}",
            [remark("warn", doubt) for doubt in columns.doubts],
            h("div.scroll", h("table.table.analysis-columns", h("thead", head), h("tbody", rows))),
            h("p.note", f"Each row is read as {'a day’s totals' if columns.totals else 'a play'}. ", _REMEMBERED),
            h(
                "div.actions",
                button("Cancel", self._frame.close_dialog),
                button("Import", act(self._confirm, news, confirmed), kind="primary", disabled=bool(lacking)),
            ),
            wide=True,
            on_close=self._closed,
        )
        self._asking = news

    def _pick(self, news: _News, columns: Columns, picked: Choices, at: int, role: str) -> None:
        """A role goes to one column only."""
        heading, earlier = columns.sample.headings[at], news.columns.chosen if news.columns else {}
        picked = {name: IGNORE if held == role else held for name, held in picked.items()} | {heading: role or IGNORE}
        self._show(news, columns_of(columns.sample, picked, earlier), picked)

    def _closed(self) -> None:
        self._asking = None

    def _confirm(self, news: _News, chosen: Choices) -> None:
        self._frame.close_dialog()
        self.dismiss(news)
        self._queue(_Waiting(news.file, chosen, instead_of=news.imported))
