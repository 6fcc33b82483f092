"""The dialog in which a period of the plan is made, changed or removed."""

from collections.abc import Mapping
from typing import Any

from markupsafe import Markup

from studio.core.errors import InputError, Refused
from studio.core.recipe import WEEKDAYS
from studio.core.watch import Watch
from studio.ui.calendar.forms import BAND_ENDS, shape_columns, theme_menus
from studio.ui.calendar.period_form import PeriodForm
from studio.ui.calendar.state import CalendarState, Page
from studio.ui.kit.controls import button, field, remark, select, switch
from studio.ui.kit.html import Action, act, h
from studio.ui.kit.pictures import thumbnail
from studio.ui.library.dialog import LibraryDialog
from studio.ui.undoing import announce
from studio.workspace.planning.history import UndoEntry
from studio.workspace.planning.periods import change_period, picture_of
from studio.workspace.series.plan import Period
from studio.workspace.series.plan_file import LONGEST_TITLE
from studio.workspace.series.weekday_table import write_recipe

_DIFFICULTIES = {"": "No change", "easier": "Easier", "harder": "Harder"}


class PeriodDialog(Page):
    """One opening of the dialog. `saved` says whether `period` is in the plan already, or only fills the form."""

    def __init__(self, calendar: CalendarState, period: Period, saved: bool, then: Action | None = None) -> None:
        super().__init__(calendar)
        self._form, self._then, self._game = PeriodForm(period, saved), then, calendar.state.settings.game
        self._trouble = ""  # why the last Save did not work

    def open(self) -> None:
        form, game = self._form, self._game
        self.frame.dismiss()  # a notice would cover Save
        title = self._input("title", maxlength=LONGEST_TITLE, required=True, autofocus=True)
        fields = [
            h("div.period-wide", field("Title", title)),
            field("From", self._input("from", type="date", required=True)),
            field("To (empty for no end)", self._input("to", type="date")),
            self._menus(),
        ]
        rerolls = switch("Replace the generated drafts that do not follow the plan", form.rerolls, self._set_rerolls)
        self.frame.dialog(
            "Change a period" if form.old else "Plan a period",
            h(
                "form.stack.period-form",
                h("div.calendar-pairs", fields),
                game.generator.kept_glyphs and self._picture(),
                self._rows(),
                game.can_generate and rerolls,
                h(
                    "div",
                    self._trouble and remark("bad", self._trouble),
                    role="alert",
                    cls=None if self._trouble else "hidden",
                ),
                h(
                    "div.actions",
                    form.old and button("Remove", act(self._change, None), icon="trash", kind="danger quiet"),
                    h("span.grow"),
                    button("Cancel", self.frame.close_dialog),
                    button("Save", None, icon="save", kind="primary", type="submit", key="mod+s"),
                ),
                data_submit=self._save,
            ),
            on_close=self._closed,
        )

    def _closed(self) -> None:
        """Do nothing. The frame tells this dialog from any other by this method."""

    def _input(self, name: str, **attributes: Any) -> Markup:
        value = self._form.typed.get(name, "")
        return h("input.input", name=name, value=value, data_input=act(self._type, name), **attributes)

    def _menus(self) -> list[Markup]:
        can_cancel = any(period.difficulty for period in self.calendar.state.settings.plan.periods)
        cancelling = {"usual": "Usual, even within another period"} if can_cancel else {}
        menus = [("difficulty", "Difficulty", {**_DIFFICULTIES, **cancelling}), *theme_menus(self._game)]
        return [
            field(label, select(label, options, self._form.typed[name], act(self._choose, name), name=name))
            for name, label, options in menus
        ]

    def _picture(self) -> Markup:
        if not (picture := self._form.picture):
            choose = button("Keep a picture…", self._choose_picture, icon="eye")
            return h("div.row", choose, h("span.note", "Every board is built round one that you painted."))
        return h(
            "div.row.period-picture",
            thumbnail(picture.board, self.frame.palette),
            h("span.grow.clip", "Keeps ", h("b", title) if (title := picture.board.labels.title) else "this picture"),
            button("Change…", self._choose_picture, kind="small"),
            button("Remove the picture", self._drop_picture, icon="close", kind="bare quiet small"),
        )

    def _rows(self) -> Markup:
        shown, columns = sorted(self._form.weekdays), shape_columns(self._game)
        titles = [*(column.label for column in columns), *BAND_ENDS.values()]
        others = {str(day): name for day, name in enumerate(WEEKDAYS) if day not in shown}
        advice = "An empty field follows the weekday table. A new grid or number of pieces gets a band that suits it."
        return h(
            "div.stack.period-rows",
            h("div.period-row.note", h("b"), [h("span", title) for title in titles], h("i")) if shown else None,
            map(self._row, shown),
            h("p.note", advice) if shown else None,
            select("Change a weekday", {"": "Change a weekday’s row…", **others}, "", self._add_row)
            if others
            else None,
        )

    def _row(self, weekday: int) -> Markup:
        day, usual = WEEKDAYS[weekday], write_recipe(self.calendar.state.settings.week[weekday])
        cells = [
            self._input(
                f"{day} {name}", type="number", min=low, max=high, placeholder=usual[name], aria_label=f"{day}: {label}"
            )
            for name, label, low, high in shape_columns(self._game)
        ]
        cells += [
            self._input(f"{day} {end}", type="number", step="any", aria_label=f"{day}: {label}")
            for end, label in BAND_ENDS.items()
        ]
        drop = button(f"Leave {day} as it is", act(self._drop_row, weekday), icon="close", kind="bare quiet small")
        return h("div.period-row", h("b", day[:3]), cells, drop, id=f"ps-period-{day}")

    # What the controls do

    def _type(self, name: str, value: str) -> None:
        self._form.typed[name] = value

    def _choose(self, name: str, value: str) -> None:
        self._type(name, value)
        self.open()

    def _set_rerolls(self, on: bool) -> None:
        self._form.rerolls = on
        self.open()

    def _add_row(self, weekday: str) -> None:
        if weekday:
            self._form.weekdays.add(int(weekday))
        self.open()

    def _drop_row(self, weekday: int) -> None:
        self._form.weekdays.discard(weekday)
        self.open()

    def _choose_picture(self) -> None:
        back = button("Back to the period", self.open, icon="left")
        LibraryDialog(self.calendar.context, "Choose the picture", self._take_picture, tools=back).open()

    def _take_picture(self, name: str) -> None:
        board = self.workspace.entry(name).readable().board
        if not board.holding(self._game.generator.kept_glyphs):
            raise Refused("Nothing that a picture keeps is painted on that board. Choose another.")
        self._form.picture = picture_of(board)
        self._form.typed["title"] = self._form.typed["title"] or board.labels.title[:LONGEST_TITLE]
        self.open()

    def _drop_picture(self) -> None:
        self._form.picture = None
        self.open()

    def _save(self, typed: Mapping[str, str]) -> None:
        self._form.typed |= typed
        try:
            period = self._form.period(self._game)
        except InputError as error:
            return self._changed(error)
        if period == self._form.old:
            return self.frame.close_dialog()
        self._change(period)

    def _change(self, period: Period | None) -> None:
        """Save or remove the period. The dialog stays open meanwhile, so that one which is refused can be mended."""
        history, form = self.calendar.planner.history, self._form

        def work(watch: Watch) -> UndoEntry | Refused:
            try:
                return change_period(self.workspace, history, form.old, period, form.rerolls, watch)
            except Refused as refusal:
                return refusal

        self._trouble = ""
        self.open()
        self.frame.task("Trying the period" if period else "Removing the period", work, self._changed)

    def _changed(self, done: UndoEntry | InputError | Refused) -> None:
        if not isinstance(done, UndoEntry):
            if not self.frame.shows_dialog(self._closed):
                raise done
            self._trouble = str(done)
            return self.open()
        if self.frame.shows_dialog(self._closed):
            self.frame.close_dialog()
        if self._then:
            self._then()
        announce(self.calendar.context, done, self.calendar.refresh)
