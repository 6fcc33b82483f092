"""The weekday table, with a sample of what each row gives, and the series' numbering."""

from collections.abc import Sequence

from markupsafe import Markup

from studio.core.errors import InputError
from studio.core.recipe import WEEKDAYS, Option, Recipe
from studio.core.words import listed
from studio.ui.calendar.forms import BAND_ENDS, Typed, row_fields, shape_columns
from studio.ui.calendar.month import first_free, series_start
from studio.ui.calendar.period_dialog import PeriodDialog
from studio.ui.calendar.state import CalendarState, Page
from studio.ui.calendar.week_samples import WeekSamples
from studio.ui.kit.controls import button, remark
from studio.ui.kit.html import act, h
from studio.ui.undoing import undo_button
from studio.workspace.series.plan import Period

_GUESSING = Option("guessing", "May need a guess", 0, 1)


class WeekPage(Page):
    def __init__(self, calendar: CalendarState) -> None:
        super().__init__(calendar)
        self._edits, self._samples = calendar.table_edits, WeekSamples(calendar, self._set_band)

    def stop(self) -> None:
        self._samples.stop()

    def markup(self) -> Markup:
        settings = self.calendar.state.settings
        game, fields, unsaved = settings.game, self._edits.fields(settings), self._edits.unsaved(settings)
        columns = [*shape_columns(game), *([_GUESSING] if game.can_generate and game.can_explain else [])]
        week: list[Recipe | InputError] = []
        for day in range(len(WEEKDAYS)):
            try:
                week.append(self._edits.recipe(settings, day))
            except InputError as error:
                week.append(error)
        sound = [row if isinstance(row, Recipe) else saved for row, saved in zip(week, settings.week, strict=True)]
        samples = self._samples.markup(sound) if game.can_generate else [None] * len(WEEKDAYS)
        rows = [
            h(
                "div.week-row",
                h("div.week-fields", h("b", name), self._fields(name, columns, fields, unsaved)),
                h("div.week-sample", remark("bad", str(row)) if isinstance(row, InputError) else sample),
                game.can_generate and isinstance(row, Recipe) and self._samples.comparison(sound, WEEKDAYS.index(name)),
                role="group",
                aria_label=name,
            )
            for name, row, sample in zip(WEEKDAYS, week, samples, strict=True)
        ]
        titles = [h("span", title) for title in (*(column.label for column in columns), *BAND_ENDS.values())]
        head = h(
            "div.week-row.week-head",
            h("div.week-fields", h("b"), titles),
            game.can_generate
            and h("div.week-sample", "What the row gives: sample boards, and their scores against its band"),
        )
        table = h("div.card.scroll.week-table", head, rows, style=f"--columns: {len(titles)}")
        return h("form.calendar-week", table, self._foot(fields, unsaved), data_submit=self._save)

    def _fields(self, day: str, columns: Sequence[Option], fields: dict[str, Typed], unsaved: set[str]) -> list[Markup]:
        cells = [
            self._input(f"{day} {name}", f"{day}: {label}", fields, unsaved, type="number", min=low, max=high)
            for name, label, low, high in columns
        ]
        cells += [
            self._input(f"{day} {end}", f"{day}: {label}", fields, unsaved, type="number", step="any")
            for end, label in BAND_ENDS.items()
        ]
        return [h("span", cell) for cell in cells]

    def _input(self, name: str, label: str, fields: dict[str, Typed], unsaved: set[str], **kind: str | int) -> Markup:
        value, change, look = fields[name], act(self._type, name), "week-edited" if name in unsaved else None
        if isinstance(value, bool):
            return h("input", type="checkbox", checked=value, aria_label=label, cls=look, data_change=change)
        return h("input.input", value=value, aria_label=label, cls=look, data_input=change, **kind)  # type: ignore[arg-type]

    def _foot(self, fields: dict[str, Typed], unsaved: set[str]) -> Markup:
        calendar, settings = self.calendar, self.calendar.state.settings
        first_date = self._input("first_date", "First date", fields, unsaved, type="date")
        first_number = self._input("first_number", "Its number", fields, unsaved, type="number", min=1)
        usual = settings.week == settings.game.week and not unsaved
        return h(
            "div.row.wrap.week-foot",
            h("label.row", "First date", first_date, title="Every day's number counts from here"),
            h("label.row", "Its number", first_number, title="A live game can carry on from its own"),
            h("span.note.grow.clip", "Past days keep their table, and approved boards stay approved."),
            button("Discard edits", self._discard, kind="quiet")
            if unsaved
            else undo_button(calendar.context, calendar.refresh),
            button("Use the studio's defaults", self._use_defaults, kind="quiet", disabled=usual),
            any(name.startswith(WEEKDAYS) for name in unsaved)
            and button(
                "From a date on…", self._plan, icon="calendar", title="Keep the changed rows as a period of the plan"
            ),
            button("Save", None, icon="save", kind="primary", type="submit", key="mod+s"),
        )

    def _type(self, name: str, value: Typed) -> None:
        self._edits.typed[name] = value
        self.calendar.draw()

    def _set_band(self, day: int, low: float, high: float) -> None:
        self._edits.typed |= {f"{WEEKDAYS[day]} low": f"{low:g}", f"{WEEKDAYS[day]} high": f"{high:g}"}
        self.calendar.draw()

    def _use_defaults(self) -> None:
        game = self.calendar.state.settings.game
        for day, recipe in zip(WEEKDAYS, game.week, strict=True):
            self._edits.typed |= row_fields(day, recipe, game)
        self.calendar.draw()

    def _plan(self) -> None:
        state = self.calendar.state
        if not (rows := self._edits.changed_rows(state.settings)):
            raise InputError("No row differs from the saved table.")
        title = f"New {listed(f'{WEEKDAYS[day]}s' for day in rows)}" if len(rows) <= 2 else "A new week"
        first = first_free(state, max(state.today, series_start(state, state.today)))
        PeriodDialog(self.calendar, Period(title, first, week=rows), saved=False, then=self._edits.discard_rows).open()

    def _discard(self) -> None:
        self._edits.typed.clear()
        self.calendar.draw()

    def _save(self, _: object) -> None:
        self.calendar.save_table()
