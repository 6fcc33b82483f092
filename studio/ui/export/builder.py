"""The card in which a collection is built: its curve, what is in the way, and its sections of boards."""

from collections.abc import Callable, Mapping, Sequence

from markupsafe import Markup

from studio.core.watch import Watch
from studio.core.words import counted
from studio.ui.cards import board_card, card_picture
from studio.ui.export.curve import curve
from studio.ui.export.fixes import MOST_ROWS, Fixes, row, rows
from studio.ui.export.generating import GenerateDialog
from studio.ui.kit.controls import button, remark
from studio.ui.kit.html import act, h
from studio.ui.kit.icons import icon
from studio.ui.kit.paging import paged
from studio.ui.screen import AppContext
from studio.ui.undoing import announce
from studio.workspace import Entry, Workspace
from studio.workspace.collections.checks import Level
from studio.workspace.collections.collection import Collection, Position, Section
from studio.workspace.collections.editing import OpenCollection
from studio.workspace.collections.grades import GRADES, grade_bands, grade_of
from studio.workspace.facts import facts_of
from studio.workspace.series.branding import LONGEST_LINE, LONGEST_TEXT
from studio.workspace.state import State

_PAGE = 60  # boards of a section that are shown at once
_MOST_SHOWN = 100  # past this many in all, only the chosen section is open
_OWN_TILE = "/"  # begins the drag text of a board that is in the collection, as no file's name can


class Builder:
    def __init__(self, context: AppContext, opened: OpenCollection, fixes: Fixes, changed: Callable[[], None]) -> None:
        self._context, self.opened, self._fixes, self._changed = context, opened, fixes, changed
        self._page = 0
        self._follow = False  # whether the focus goes with the selected board
        self._added: int | None = None  # a section that is new, and takes the focus

    def tools(self) -> list[Markup]:
        opened = self.opened
        return [
            button(
                label,
                edit and act(self._step, step, f"{done}: {edit.text}"),
                icon=label.lower(),
                kind="bare quiet small",
                key=key,
                disabled=not edit,
                title=f"{label}: {edit.text}" if edit else f"Nothing to {label.lower()}",
            )
            for label, done, step, edit, key in (
                ("Undo", "Undone", opened.undo, opened.to_undo, "mod+z u"),
                ("Redo", "Done again", opened.redo, opened.to_redo, "mod+y mod+shift+z"),
            )
        ]

    def markup(self, state: State, levels: Sequence[Level], scores: Mapping[str, float]) -> list[object]:
        collection, selected = self.opened.collection, self.opened.selected
        chosen = levels[collection.positions.index(selected)] if selected else None
        sections = [
            self._section(state, index, [level for level in levels if level.section == index], scores, len(levels))
            for index in range(len(collection.sections))
        ]
        everything = tuple(range(len(collection.sections)))
        order = button(
            "Order by difficulty",
            act(self.order, everything),
            kind="small",
            title="Easiest first, through all the sections. Each keeps its length",
            disabled=len(levels) < 2,
        )
        return [
            h(
                "div.stack",
                bool(levels) and curve(levels, scores, grade_bands(state.settings), chosen and chosen.number),
            ),
            h("div.stack.scroll.grow.export-list", h("div.stack", self._problems(levels)), sections),
            h(
                "div.row.wrap.export-bar",
                button("Add a section", self.add_section, icon="plus", kind="small"),
                order,
                h("div.grow"),
                chosen and selected and self._board_tools(chosen, selected),
            ),
        ]

    def _problems(self, levels: Sequence[Level]) -> list[Markup]:
        positions, parts = self.opened.collection.positions, []
        faults = [(level, level.fault) for level in levels if level.fault]
        warnings = [(level, level.warning) for level in levels if level.warning]
        for found, heading in (
            (faults, remark("bad", h("b", f"{counted(len(faults), 'board')} cannot be exported yet"))),
            (warnings, remark("warn", h("b", f"{counted(len(warnings), 'board')} to think twice about"))),
        ):
            items = [
                row(
                    f"No. {level.number}",
                    problem.brief or problem.text,
                    [
                        *self._fixes.buttons(problem),
                        button("Take out", act(self.remove, positions[level.number - 1]), kind="small"),
                    ],
                )
                for level, problem in found[:MOST_ROWS]
            ]
            every = self._fixes.approve_all([problem for _, problem in found])
            listing = h("details.grow", h("summary", heading), rows(items, len(found)))
            if found:
                parts.append(h("div.export-problems", listing, every))
        return parts

    def _section(
        self, state: State, index: int, levels: Sequence[Level], scores: Mapping[str, float], total: int
    ) -> Markup:
        section, chosen = self.opened.collection.sections[index], index == self.opened.section
        places = list(enumerate(levels)) if chosen or total <= _MOST_SHOWN else []
        shown, pager = paged(places, self._page * chosen, _PAGE, lambda page: act(self._turn, index, page))
        tiles = [self._tile(state, Position(index, at), level, scores.get(level.name)) for at, level in shown]
        title = h(
            "input.input.grow",
            value=section.title,
            placeholder=f"Part {index + 1}",
            aria_label=f"Title of section {index + 1}",
            maxlength=LONGEST_LINE,
            autofocus=index == self._added,
            data_change=act(self.write, index, "title"),
        )
        text = h(
            "textarea.input",
            section.text,
            rows=1,
            placeholder="An introduction, if you like",
            aria_label="Introduction",
            maxlength=LONGEST_TEXT,
            data_change=act(self.write, index, "text"),
        )
        choose = button(
            "Choose", act(self._turn, index, 0), kind="small", title="Add boards to this section, or edit it"
        )
        advice = "Drag boards here from the library, or choose them there." if chosen else "No boards yet."
        return h(
            "section.export-section",
            h(
                "div.row",
                title,
                h("span.note", counted(len(levels), "board")),
                self._section_tools(state, index) if chosen else choose,
            ),
            h("div.stack", chosen and text),
            h("div.gallery", tiles) if levels else h("p.note.export-advice", advice),
            pager,
            aria_label=section.title or f"Part {index + 1}",
            aria_current=chosen or None,
            data_drop=act(self.drop, Position(index, len(levels))),
        )

    def _section_tools(self, state: State, index: int) -> Markup:
        sections, kind = self.opened.collection.sections, "bare quiet small"
        return h(
            "div.row.export-tools",
            state.settings.game.can_generate and button("Generate…", self.offer_generating, icon="spark", kind="small"),
            button("Order this section by difficulty", act(self.order, (index,)), icon="chart", kind=kind),
            button(
                "Move the section up",
                act(self.move_section, index, index - 1),
                icon="up",
                kind=kind,
                disabled=not index,
            ),
            button(
                "Move the section down",
                act(self.move_section, index, index + 1),
                icon="down",
                kind=kind,
                disabled=index + 1 == len(sections),
            ),
            button("Delete the section", act(self.delete_section, index), icon="trash", kind=kind),
        )

    def _tile(self, state: State, at: Position, level: Level, score: float | None) -> Markup:
        board, problem = level.entry.board if level.entry else None, level.fault or level.warning
        grade = GRADES[grade_of(state.settings, score) - 1] if score is not None else ""
        rated = f", {grade} ({score:.1f})" if grade else ""
        about = f"No. {level.number}: {level.entry.title if level.entry else level.name}{rated}"
        return board_card(
            card_picture(board, self._context.frame.palette, why_not=level.name),
            h("span.row", h("b", level.number), h("span.grow.clip.muted", grade), problem and icon("warning")),
            cls=problem and ("bad" if level.fault else "warn"),
            title=f"{about}. {problem.brief or problem.text}" if problem else about,
            aria_label=about,
            aria_pressed=at == self.opened.selected,
            autofocus=self._follow and at == self.opened.selected,
            draggable="true",
            data_drag=f"{_OWN_TILE}{level.number}",
            data_drop=act(self.drop, at),
            choose=act(self.select, at),
        )

    def _board_tools(self, level: Level, at: Position) -> Markup:
        kind = "bare small"
        earlier, later = (self._beside(at, step) for step in (-1, 1))
        return h(
            "div.row.export-tools",
            h("span.note", f"No. {level.number}"),
            button(
                "Move earlier",
                earlier and act(self.move, at, earlier),
                icon="left",
                kind=kind,
                key=", <",
                disabled=not earlier,
            ),
            button(
                "Move later",
                later and act(self.move, at, later),
                icon="right",
                kind=kind,
                key=". >",
                disabled=not later,
            ),
            button(
                "Open in the editor",
                act(self._fixes.visit, "design", level.name, None),
                icon="edit",
                kind=kind,
                disabled=not level.entry,
            ),
            button("Take out", act(self.remove, at), icon="close", kind=kind, key="delete backspace"),
        )

    def _beside(self, at: Position, step: int) -> Position | None:
        """Return the position one place earlier or later, which may be in the next section."""
        sections = self.opened.collection.sections
        if 0 <= at.board + step < len(sections[at.section].boards):
            return Position(at.section, at.board + step)
        if not 0 <= (index := at.section + step) < len(sections):
            return None
        return Position(index, 0 if step > 0 else len(sections[index].boards))

    def _change(self, collection: Collection, selected: Position | None = None, section: int | None = None) -> None:
        self._added = section if section == len(self.opened.collection.sections) else None
        try:
            self.opened.change(collection)
            self.opened.selected, self._follow = None, bool(selected)
            if selected:
                self.opened.select(selected)
                self._page = selected.board // _PAGE
            elif section is not None:
                self.opened.section = section
        finally:
            self._changed()

    def _step(self, step: Callable[[], None], message: str) -> None:
        try:
            step()
            self._context.frame.say(message, "info")
        finally:
            self._changed()

    def _turn(self, section: int, page: int) -> None:
        self.opened.section, self.opened.selected, self._page = section, None, page
        self._changed()

    def select(self, at: Position) -> None:
        self.opened.select(at)
        self._page, self._follow = at.board // _PAGE, False
        self._changed()

    def add(self, names: Sequence[str], at: Position | None = None) -> None:
        """Add boards at a position, or else at the end of the chosen section.

        A board that is here already is not added.
        """
        collection, section = self.opened.collection, at.section if at else self.opened.section
        if not (new := [name for name in names if name not in collection.boards]):
            text = f"{'Those boards are' if names[1:] else 'That board is'} in the collection already."
            return self._context.frame.say(text, "info")
        self._change(collection.inserted(new, at) if at else collection.appended(new, section), section=section)
        if len(new) < len(names):
            self._context.frame.say(
                f"Added {len(new):,}. The other {len(names) - len(new):,} were here already.", "info"
            )

    def drop(self, at: Position, dragged: str) -> None:
        if not dragged.startswith(_OWN_TILE):
            named = self._context.workspace.state().named
            return self.add([name for name in dragged.split("\n") if name in named], at)
        start = self.opened.collection.positions[int(dragged.removeprefix(_OWN_TILE)) - 1]
        last = len(self.opened.collection.sections[at.section].boards) - (start.section == at.section)
        self.move(start, at._replace(board=min(at.board, last)))

    def move(self, start: Position, end: Position) -> None:
        self._change(self.opened.collection.moved(start, end), end)

    def remove(self, at: Position) -> None:
        collection = self.opened.collection.removed(at)
        left = len(collection.sections[at.section].boards) if at == self.opened.selected else 0
        self._change(collection, at._replace(board=min(at.board, left - 1)) if left else None)

    def write(self, index: int, key: str, text: str) -> None:
        section = self.opened.collection.sections[index]
        section = section._replace(title=text.strip()) if key == "title" else section._replace(text=text.strip())
        self._change(self.opened.collection.with_section(index, section), section=index)

    def add_section(self) -> None:
        count = len(self.opened.collection.sections)
        self._change(self.opened.collection.with_section(count, Section()), section=count)

    def move_section(self, index: int, to: int) -> None:
        self._change(self.opened.collection.section_moved(index, to), section=to)

    def delete_section(self, index: int) -> None:
        done = self._context.planner.history.record(self.opened.delete_section(index))
        self.opened.selected = None
        announce(self._context, done, self._changed)

    def order(self, sections: tuple[int, ...]) -> None:
        workspace, named = self._context.workspace, self._context.workspace.state().named
        entries = [named[name] for name in self.opened.collection.boards if name in named]

        def done(scores: Mapping[str, float]) -> None:
            still = [index for index in sections if index < len(self.opened.collection.sections)]
            self._change(self.opened.collection.ordered(scores, still))

        self._context.frame.task("Rating", lambda watch: scores_of(workspace, entries, watch), done)

    def offer_generating(self) -> None:
        GenerateDialog(self._context, self.opened, self._changed).show()


def scores_of(workspace: Workspace, entries: Sequence[Entry], watch: Watch) -> dict[str, float]:
    found = facts_of(workspace, entries, watch=watch)
    return {name: facts.score for name, facts in found.items() if facts.score is not None}
