"""The Export screen's three cards, and the two things that it does: export and import."""

import datetime as dt
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from markupsafe import Markup

from studio.core.watch import Progress, Watch
from studio.core.words import counted
from studio.files.text import MB
from studio.packs.blocks import Blocked
from studio.packs.delivering import free_path
from studio.packs.exporting import Exported
from studio.packs.formats import READABLE
from studio.packs.pack import Options
from studio.ui.export.branding import BrandingDialog
from studio.ui.export.builder import Builder, scores_of
from studio.ui.export.choices import FormatChooser
from studio.ui.export.collection_menu import CollectionMenu
from studio.ui.export.days import DaysCard
from studio.ui.export.fixes import Fixes
from studio.ui.export.plan import ExportPlan, Subject
from studio.ui.export.preview import preview
from studio.ui.export.taking_in import PackImport
from studio.ui.kit.controls import button, chip, empty, progress, remark, tabs, upload
from studio.ui.kit.html import Action, act, h
from studio.ui.kit.jobs import BackgroundResult, Job
from studio.ui.kit.panel import Panel, box, reveal
from studio.ui.library import Library
from studio.ui.screen import AppContext, Navigation, Screen
from studio.workspace.collections.editing import OpenCollection
from studio.workspace.series.branding import Branding, brand_series, series_branding
from studio.workspace.state import State

_SECONDS_BETWEEN_LOOKS = 2.0
_LARGEST_DOWNLOAD = 100 * MB  # a larger message can stall the browser's link to the kernel


class Receipt(NamedTuple):
    """What the last export did. It is shown while it is true, and while the same pack is chosen."""

    text: str
    warnings: list[str]
    released: list[dt.date]

    def holds(self, state: State) -> bool:
        return all(date in state.record for date in self.released)


class ExportScreen(Screen):
    def __init__(self, context: AppContext) -> None:
        super().__init__(context)
        self.plan, guard = ExportPlan(self.workspace), self.frame.guard
        self._fixes, self._choices = Fixes(context, self.plan, self.refresh), FormatChooser(self.plan, self._chosen)
        self._days = DaysCard(context, self.plan, self._fixes, self._chosen)
        self._menu = CollectionMenu(context, self._chosen)
        self.take_in = PackImport(context, self.plan, self._imported).take
        self._builder: Builder | None = None
        self._library = Library(context, self._show_right, pick=self._add, label="Add", marked=self._collected)
        self._browsing = True  # for a collection, whether the library is shown in place of the preview
        self._left, self._middle, self._right = (
            Panel(guard, f"card stack export-{name}") for name in ("choices", "checklist", "preview")
        )
        self._preview: BackgroundResult[object] = BackgroundResult(guard, self._show_right)
        self._scores: BackgroundResult[dict[str, float]] = BackgroundResult(guard, self._scored, keep=True)
        self._watching = Job(guard)
        self._subject: Subject | None = None
        self._receipt: Receipt | None = None
        self._format_shown = self.plan.format
        self.widget = box("screen export", self._left, self._middle, self._right)

    def enter(self, visit: Navigation) -> None:
        if visit.date:
            self.plan.near, self.plan.chosen = visit.date, None
            self.plan.switch_to(of_collection=False)
        self.refresh()

    def leave(self) -> None:
        self._library.stop()
        self._watching.abandon()

    def close(self) -> None:
        self.leave()
        super().close()

    def bookmark(self) -> Navigation:
        opened = self._menu.open
        return (
            Navigation(page="collection", name=opened.name if opened else None)
            if self.plan.of_collection
            else Navigation()
        )

    def resume(self, bookmark: Navigation) -> None:
        if bookmark.page == "collection":
            self.plan.switch_to(of_collection=True)
            self._menu.choose(bookmark.name or "")

    def _chosen(self) -> None:
        self._receipt = None
        self.refresh()

    def _scored(self) -> None:
        if not self._scores.pending:
            self.refresh()

    def refresh(self) -> None:
        state = self.workspace.state()
        if self._receipt and not self._receipt.holds(state):
            self._receipt = None
        self._subject = (self._show_collection if self.plan.of_collection else self._show_days)(state)
        reveal(self._right, bool(self._subject))
        kind, options = self.plan.format, replace(self.plan.options, release=False, preview=False)
        self._format_shown = kind
        self._watching.later(_SECONDS_BETWEEN_LOOKS, self._look_again)
        if self._subject and self._subject.sample_key and not (self.plan.of_collection and self._browsing):
            work = partial(preview, self._subject.sample, kind, options)
            self._preview.ask((self._subject.sample_key, kind, options), work, delay=0.1)
        else:
            self._preview.forget()
        self._show_right()

    def _show_days(self, state: State) -> Subject | None:
        if not (run := self.plan.run(state)):
            calendar = button("Open the calendar", act(self._fixes.visit, "calendar", None, None), kind="primary")
            advice = "Put boards on dates and approve them, or bring in a pack that you already have."
            self._show_left(None, None, self._offer_branding)
            self._middle.show(empty("There is nothing to export yet", advice, calendar))
            return None
        subject = self.plan.days(state, run)
        self._show_left(subject, self._days.chooser(state, run), self._offer_branding)
        checklist = h("div.stack.scroll.export-list", self._days.checklist(state, run, subject.check))
        aside = [h("span.note", self._days.summary(state, run)), self._days.withdraw_button(state, run)]
        self._show_middle("Checklist", subject, aside, checklist)
        return subject

    def _show_collection(self, state: State) -> Subject | None:
        self._menu.reload()
        if not (opened := self._menu.open) or not opened.file:
            self._show_left(None, self._menu.chooser(opened) if opened else None, None)
            self._middle.show(self._unreadable(opened) if opened else self._menu.invitation())
            return None
        if not self._builder or self._builder.opened is not opened:
            self._builder = Builder(self.context, opened, self._fixes, self._chosen)
        levels = self.plan.levels(state, opened.file)
        subject, entries = self.plan.collection(state, opened.file, levels), [e.entry for e in levels if e.entry]
        key = frozenset((entry.name, entry.revision) for entry in entries), state.settings
        self._scores.ask(key, partial(scores_of, self.workspace, entries))
        self._show_left(subject, self._menu.chooser(opened), self._menu.offer_branding)
        aside = [h("span.note", counted(len(levels), "board")), self._builder.tools()]
        fault = h("div.stack", subject.check.fault and remark("bad", subject.check.fault))
        body = [fault, self._builder.markup(state, levels, self._scores.value or {})]
        self._show_middle(opened.file.title, subject, aside, body)
        return subject

    def _look_again(self) -> None:
        """Redraw if a collection or a template has been edited, which the shell does not watch for."""
        if not self.in_view:
            return
        if self.plan.format != self._format_shown or (self.plan.of_collection and self._menu.reload()):
            self.refresh()
        self._watching.later(_SECONDS_BETWEEN_LOOKS, self._look_again)

    def _unreadable(self, opened: OpenCollection) -> Markup:
        return empty("This collection cannot be read", opened.fault)

    def _show_left(self, subject: Subject | None, chooser: Markup | None, brand: Action | None) -> None:
        kinds = [
            (label, on == self.plan.of_collection, act(self._switch, on))
            for label, on in (("Days", False), ("Collection", True))
        ]
        self._left.show(
            tabs("What to export", kinds),
            chooser,
            subject and [self._choices.markup(), self._export_button(subject)],
            h(
                "div.row.export-foot",
                brand and button("Title and look…", brand, kind="small grow"),
                upload("Import a pack", self.take_in, "small grow", accept=",".join(READABLE)),
            ),
        )

    def _export_button(self, subject: Subject) -> Markup:
        path, why = self.plan.path(subject.stem), "" if subject.check.clear else "It is not ready yet"
        label = "Release" if self.plan.options.release else "Export"
        go = button(label, self.export, icon="download", kind="primary", disabled=bool(why), title=why)
        where = h("p.note", "Downloads it, and keeps it as ", h("span", f"packs/{path.name}", title=path))
        return h("section.export-go", go, where)

    def _show_middle(self, title: str, subject: Subject, aside: object, body: object) -> None:
        ready, receipt = subject.check.clear, self._receipt
        standing = chip("Ready", "good", "check") if ready else chip("Not ready", "bad", "close")
        written = receipt and [remark("good", receipt.text), [remark("warn", text) for text in receipt.warnings]]
        self._middle.show(
            h("div.row", h("h3.clip", title, title=title), standing, h("div.grow"), aside),
            h("div.export-written.stack", written, role="status"),
            body,
        )

    def _show_right(self) -> None:
        if not self._subject:
            return
        heading: object = h("h3", "Preview")
        if self.plan.of_collection:
            views = [
                (label, on == self._browsing, act(self._browse, on))
                for label, on in (("Library", True), ("Preview", False))
            ]
            heading = tabs("Beside the collection", views)
            if self._browsing:
                return self._right.show(h("div.row", heading), self._library.markup())
        result, body = self._preview, self._preview.value
        if result.pending:
            body = h("div.export-waiting", progress(result.progress or Progress("Preparing the preview", None)))
        elif not body:
            body = empty("No preview", str(result.error or "It appears as soon as one puzzle is ready."))
        scope = "With a few of its puzzles" + (", as a playtest" if "playtest" in self.plan.offered else "")
        self._right.show(h("div.row", heading, h("span.note.grow", scope)), body)

    def _switch(self, of_collection: bool) -> None:
        self.plan.switch_to(of_collection)
        self._chosen()

    def _browse(self, browsing: bool) -> None:
        self._browsing = browsing
        self.refresh()

    def _add(self, names: list[str]) -> None:
        if self._builder:
            self._builder.add(names)

    def _collected(self) -> set[str]:
        opened = self._menu.open
        return set(opened.collection.boards) if opened and opened.file else set()

    def _offer_branding(self) -> None:
        def save(branding: Branding) -> None:
            brand_series(self.workspace.folder, branding)
            self._chosen()

        branding, game = series_branding(self.workspace.folder), Branding(self.workspace.game.title)
        BrandingDialog(self.context, "The series' title and look", branding, game, save).show()

    def export(self) -> None:
        """Export what is on show, even if the calendar has changed since. Ask first if that gives days away."""
        if not (subject := self._subject):
            return
        if not (coming := subject.check.gives_away):
            return self._export(subject, self.plan.options)
        options = replace(self.plan.options, give_away=True)
        agree = button("Give them away", lambda: self._export(subject, options), kind="danger")
        self.frame.dialog(
            f"Give away {counted(len(coming), 'coming day')}?",
            h("p", "Whoever has this collection could solve these daily puzzles before their dates."),
            [remark("warn", text) for text in coming],
            h("div.actions", button("Cancel", self.frame.close_dialog, autofocus=True), agree),
        )

    def _export(self, subject: Subject, options: Options) -> None:
        self.frame.close_dialog()
        path, self._receipt = free_path(self.workspace.folder, self.plan.path(subject.stem), options.goes_out), None

        def work(watch: Watch) -> Exported | Blocked:
            try:
                return subject.export(path, options, watch)
            except Blocked as blocked:
                return blocked

        def done(result: Exported | Blocked) -> None:
            if isinstance(result, Exported):
                self._deliver(result, options.release)
            else:
                self.plan.note_failed_proofs(subject.check.ready, result.blocks, options.seconds)
                self.frame.say("Nothing was exported. The screen now lists what is in the way.", "bad")
            self.refresh()

        self.frame.task("Exporting", work, done)

    def _deliver(self, exported: Exported, released: bool) -> None:
        warnings = list(exported.warnings)
        if len(exported.data) <= _LARGEST_DOWNLOAD:
            self.frame.download(exported.path.name, exported.data)
        else:
            warnings.append("It is too large to download from here. Take it from that folder.")
        dates = [puzzle.date for puzzle in exported.pack.puzzles if puzzle.date and released]
        self._receipt = Receipt(
            f"{'Released' if released else 'Exported'} {exported}. {exported.outcome}", warnings, dates
        )
        # Both are asked for each time, so that the next pack is not published, or left unnoted, by accident.
        self.plan.wanted = replace(self.plan.wanted, release=False, preview=False)

    def _imported(self, collection: str) -> None:
        if collection:
            self.plan.switch_to(of_collection=True)
            self._menu.choose(collection)
        self.refresh()
