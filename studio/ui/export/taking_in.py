"""Imports an uploaded pack, as boards to publish or as a history that players have had."""

from collections.abc import Callable
from pathlib import Path

from studio.core.words import counted, day_name
from studio.packs.history import ImportedHistory, import_history
from studio.packs.importing import ImportedPack, import_pack
from studio.packs.pack import Pack
from studio.packs.reading import read_pack
from studio.ui.export.plan import ExportPlan
from studio.ui.kit.controls import button, remark
from studio.ui.kit.html import h
from studio.ui.kit.panel import Upload
from studio.ui.screen import AppContext


class PackImport:
    def __init__(self, context: AppContext, plan: ExportPlan, changed: Callable[[str], None]) -> None:
        """Set up the import. `changed` gets the name of the collection that an import made, or else empty text."""
        self._workspace, self._frame, self._plan, self._changed = context.workspace, context.frame, plan, changed

    def take(self, file: Upload) -> None:
        self._frame.task(f"Reading {file.name}", lambda _: read_pack(Path(file.name), file.data), self._ask)

    def _ask(self, pack: Pack) -> None:
        """Ask whether players have had the pack's days. A pack with no past day is simply taken as boards."""
        today, first, last = self._workspace.state().today, pack.puzzles[0].date, pack.puzzles[-1].date
        if not first or first > today:
            return self._as_boards(pack)
        self._frame.dialog(
            "Have players had these days?",
            h("p", f"The pack has {counted(len(pack.puzzles), 'day')}, from {day_name(first)} to {day_name(last)}."),
            h(
                "p.muted",
                "If they have, every day is published just as it was, with its reruns and flaws, and the numbers "
                "carry on from the last. If not, the boards are checked like any others, and can still be changed.",
            ),
            h(
                "div.actions",
                button("Cancel", self._frame.close_dialog),
                button("No, add the boards", lambda: self._as_boards(pack)),
                button("Yes, import as published", lambda: self._as_history(pack), kind="primary"),
            ),
        )

    def _as_boards(self, pack: Pack) -> None:
        def done(imported: ImportedPack) -> None:
            self._changed(imported.collection)
            self._report(str(imported), imported.faults, imported.remarks)

        seconds = self._plan.wanted.seconds
        self._frame.close_dialog()
        self._frame.task("Importing", lambda watch: import_pack(self._workspace, pack, seconds, watch), done)

    def _as_history(self, pack: Pack) -> None:
        def done(history: ImportedHistory) -> None:
            self._changed("")
            self._report(str(history), [], [*history.remarks, *history.flaws])

        seconds = self._plan.wanted.seconds
        self._frame.close_dialog()
        self._frame.task("Importing", lambda watch: import_history(self._workspace, pack, seconds, watch), done)

    def _report(self, summary: str, faults: list[str], remarks: list[str]) -> None:
        if not (faults or remarks):
            return self._frame.say(summary)
        lines = [remark("bad", text) for text in faults] + [remark("warn", text) for text in remarks]
        self._frame.dialog("Imported, with remarks", h("p", summary), lines)
