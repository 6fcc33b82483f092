"""The dialog that fills a section with generated boards."""

from collections.abc import Callable
from typing import Any

from studio.core.errors import InputError
from studio.core.fields import whole_number
from studio.core.recipe import Band
from studio.core.words import counted
from studio.ui.kit.controls import field, select, short_form
from studio.ui.kit.html import act, h
from studio.ui.screen import AppContext
from studio.workspace import Entry
from studio.workspace.collections.editing import OpenCollection
from studio.workspace.collections.generating import MOST_GENERATED, generate_drafts
from studio.workspace.collections.grades import GRADES, grade_bands


class GenerateDialog:
    def __init__(self, context: AppContext, opened: OpenCollection, changed: Callable[[], None]) -> None:
        self._context, self._opened, self._changed = context, opened, changed
        self._section, settings = opened.section, context.workspace.settings
        self._bands = grade_bands(settings)
        self._sizes = {"{}×{}".format(*row.size): row.size for row in settings.week}

    def show(self) -> None:
        grades = {
            str(index): f"{name} ({low:.0f} to {high:.0f})"
            for index, (name, (low, high)) in enumerate(zip(GRADES, self._bands, strict=True))
        }
        grids = {"": "Grows with difficulty", **{name: name for name in self._sizes}}
        count = h("input.input", type="number", name="count", value=10, min=1, max=MOST_GENERATED, autofocus=True)
        start = str(min(self._section, len(GRADES) - 2))
        controls = [
            field("Boards", count),
            field("Grid", select("Grid", grids, "", None, name="grid")),
            field("Easiest", select("Easiest", grades, start, None, name="easiest")),
            field("Hardest", select("Hardest", grades, str(int(start) + 1), None, name="hardest")),
        ]
        note = h("p.note", "Fair boards that rise evenly. They join the section as drafts, for you to approve.")
        form = short_form(
            "Generate", self._generate, h("div.export-look", controls), cancel=self._context.frame.close_dialog
        )
        self._context.frame.dialog("Generate boards for this section", note, form)

    def _generate(self, typed: dict[str, Any]) -> None:
        count, easiest, hardest = (whole_number(typed[key], key) for key in ("count", "easiest", "hardest"))
        if hardest < easiest:
            raise InputError(f"The hardest grade, {GRADES[hardest]}, is below the easiest, {GRADES[easiest]}.")
        band, size = Band(self._bands[easiest].low, self._bands[hardest].high), self._sizes.get(typed["grid"])
        workspace, collection = self._context.workspace, self._opened.collection
        self._context.frame.task(
            "Generating",
            lambda watch: generate_drafts(workspace, collection, count, band, size, watch),
            act(self._add, count),
        )
        self._context.frame.close_dialog()

    def _add(self, wanted: int, result: tuple[list[Entry], str]) -> None:
        (entries, shortfall), opened = result, self._opened
        opened.reload()  # it may have been edited meanwhile
        section = min(self._section, len(opened.collection.sections) - 1)
        opened.change(opened.collection.appended([entry.name for entry in entries], section))
        self._changed()
        if shortfall:
            self._context.frame.say(f"Generated {len(entries):,} of {counted(wanted, 'board')}. {shortfall}", "warn")
        else:
            self._context.frame.say(f"Generated {counted(len(entries), 'board')}.")
