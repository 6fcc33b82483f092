"""The Export screen's three cards, and the two things that it does: export and import."""

from dataclasses import replace
from functools import partial
from pathlib import Path

from studio.core.watch import Progress, Watch
from studio.core.words import counted, day_name
from studio.files.text import MB
from studio.packs.assembling import daily_pack
from studio.packs.blocks import Blocked, unplaced
from studio.packs.exporting import Exported, export
from studio.packs.formats import READABLE
from studio.packs.importing import ImportedPack, import_pack
from studio.packs.reading import read_pack
from studio.ui.export.checklist import Checklist
from studio.ui.export.choices import Choices
from studio.ui.export.plan import DayRange, ExportCheck, Plan
from studio.ui.export.preview import PUZZLES_SHOWN, preview
from studio.ui.kit.controls import button, chip, empty, progress, remark, upload
from studio.ui.kit.html import act, h
from studio.ui.kit.icons import icon
from studio.ui.kit.jobs import BackgroundResult
from studio.ui.kit.panel import Panel, Upload, box, reveal
from studio.ui.kit.pictures import thumbnail
from studio.ui.screen import AppContext, Navigation, Screen
from studio.workspace.problems import Kind, Problem
from studio.workspace.state import State

_MOST_THUMBNAILS = 28
_LARGEST_DOWNLOAD = 100 * MB  # a larger message can stall the browser's link to the kernel


class ExportScreen(Screen):
    def __init__(self, context: AppContext) -> None:
        super().__init__(context)
        self.plan = Plan(self.workspace)
        self._choices, self._checklist = Choices(self.plan, self._chosen), Checklist(context, self.plan, self.refresh)
        self._left, self._middle, self._right = (
            Panel(self.frame.guard, f"card stack export-{name}") for name in ("choices", "checklist", "preview")
        )
        self._preview: BackgroundResult[object] = BackgroundResult(self.frame.guard, self._show_preview)
        # What the last export found by proving. It holds for that state of the folder, and that time limit.
        self._disproved: tuple[object, list[Problem]] = None, []
        self._written: tuple[str, list[str]] | None = None
        self.widget = box("screen", self._left, self._middle, self._right)

    def enter(self, visit: Navigation) -> None:
        if visit.date:
            self.plan.near, self.plan.chosen = visit.date, None
        self.refresh()

    def _chosen(self) -> None:
        self._written = None
        self.refresh()

    def refresh(self) -> None:
        state = self.workspace.state()
        run = self.plan.run(state)
        for card in (self._left, self._right):
            reveal(card, bool(run))
        if not run:
            calendar = button("Open the calendar", act(self._checklist.visit, "calendar", None, None), kind="primary")
            advice = "Put boards on dates and approve them, or bring in a pack that you already have."
            return self._middle.show(empty("There is nothing to export yet", advice, calendar, self._importer()))
        outlook = self._outlook(state, run)
        self._show_choices(state, run, outlook)
        self._show_checklist(state, run, outlook)
        first, kind = tuple(outlook.ready[:PUZZLES_SHOWN]), self.plan.format
        options = replace(self.plan.options, release=False)
        key = (first, kind, options, state.settings, state.origin) if first else None
        self._preview.ask(
            key, partial(preview, partial(daily_pack, self.workspace.folder, state, first), kind, options)
        )
        self._show_preview()

    def _outlook(self, state: State, run: DayRange) -> ExportCheck:
        outlook, (when, blocks) = self.plan.outlook(state, run), self._disproved
        holds = when == (state, self.plan.wanted.seconds)
        return outlook._replace(
            blocks=[*outlook.blocks, *(b for b in blocks if holds and run.first <= b.dates[0] <= run.last)]
        )

    def _show_choices(self, state: State, run: DayRange, outlook: ExportCheck) -> None:
        path, why = self.plan.path(state, run), None if outlook.clear else "Clear the checklist first"
        label = "Release" if self.plan.options.release else "Export"
        go = button(label, self.export, icon="download", kind="primary", disabled=bool(why), title=why or "")
        where = h("p.note", "Downloads it, and keeps it as ", h("span", f"packs/{path.name}", title=path))
        self._left.show(h("h3", "Pack"), self._choices.markup(state, run), h("section.export-go", go, where))

    def _show_checklist(self, state: State, run: DayRange, outlook: ExportCheck) -> None:
        stopped = len({block.date for block in outlook.blocks})
        standing = chip("Ready", "good", "check") if outlook.clear else chip("Not ready", "bad", "close")
        numbers = " to ".join(str(state.number(date)) for date in dict.fromkeys(run))
        summary = (
            f"{counted(run.days, 'day')}, No. {numbers}" if state.number(run.first) > 0 else counted(run.days, "day")
        )
        written = self._written and [remark("good", self._written[0]), [remark("warn", w) for w in self._written[1]]]
        body = [
            remark("bad", outlook.fault) if outlook.fault else self._checklist.markup(run, outlook.blocks),
            [remark("warn", text) for text in unplaced(state)],
            not stopped and self._gallery(outlook),
        ]
        self._middle.show(
            h("div.row", h("h3", "Checklist"), standing, h("div.grow"), h("span.note", summary)),
            written and h("div.export-written.stack", written, role="status"),
            h("div.stack.scroll.export-list", body),
        )

    def _gallery(self, outlook: ExportCheck) -> list[object]:
        days = [
            h(
                "button.choice",
                thumbnail(entry.board, self.frame.palette, self.plan.options.answers),
                h("span.row.spread", day_name(entry.date, year=False), entry.publication and icon("lock")),
                type="button",
                title=f"Open {entry.title} ({entry.status})",
                data_click=act(self._checklist.visit, "design", entry.name, None),
            )
            for entry in outlook.ready[:_MOST_THUMBNAILS]
            if entry.board
        ]
        more = len(outlook.ready) - len(days)
        return [h("div.gallery", days), more > 0 and h("p.note", f"And {more:,} more.")]

    def _show_preview(self) -> None:
        result, body = self._preview, self._preview.value
        if result.pending:
            body = h("div.export-waiting", progress(result.progress or Progress("Preparing the preview", None)))
        elif not body:
            advice = str(result.error or "It appears as soon as one of these days is ready.")
            body = empty("No preview", advice)
        scope = "The first few days" + ", as a playtest" * ("playtest" in self.plan.offered)
        heading = h("h3", "Preview"), h("span.note.grow", scope), self._importer()
        self._right.show(h("div.row", heading), body)

    def _importer(self) -> object:
        return upload("Import a pack", self.take_in, accept=",".join(READABLE))

    def export(self) -> None:
        state, options = self.workspace.state(), self.plan.options
        if not (run := self.plan.run(state)):
            return self.refresh()
        path, self._written = self.plan.path(state, run), None

        def work(watch: Watch) -> Exported | Blocked:
            try:
                return export(self.workspace, path, run.first, run.days, options, watch)
            except Blocked as blocked:
                return blocked

        def done(result: Exported | Blocked) -> None:
            if isinstance(result, Exported):
                self._deliver(result, options.release)
            else:
                found = [block for block in result.blocks if block.kind in (Kind.UNSOUND, Kind.SLOW)]
                self._disproved = (state, options.seconds), found
                self.frame.say("Nothing was exported. The checklist shows the days that are in the way.", "bad")
            self.refresh()

        self.frame.task("Exporting", work, done)

    def _deliver(self, exported: Exported, released: bool) -> None:
        warnings = list(exported.warnings)
        if len(exported.data) <= _LARGEST_DOWNLOAD:
            self.frame.download(exported.path.name, exported.data)
        else:
            warnings.append("It is too large to download from here. Take it from that folder.")
        self._written = f"{'Released' if released else 'Exported'} {exported}.", warnings
        # Releasing is asked for each time, so that the next pack is not published by accident.
        self.plan.wanted = replace(self.plan.wanted, release=False)

    def take_in(self, file: Upload) -> None:
        def work(watch: Watch) -> ImportedPack:
            pack = read_pack(Path(file.name), file.data)
            return import_pack(self.workspace, pack, self.plan.wanted.seconds, watch)

        self.frame.task(f"Reading {file.name}", work, self._imported)

    def _imported(self, imported: ImportedPack) -> None:
        self.refresh()
        remarks = [remark("bad", text) for text in imported.faults] + [remark("warn", t) for t in imported.remarks]
        if remarks:
            self.frame.dialog("Imported, with remarks", h("p", str(imported)), remarks)
        else:
            self.frame.say(str(imported))
