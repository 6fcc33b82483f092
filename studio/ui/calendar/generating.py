"""The generator in the calendar: filling empty dates, and a gallery of boards for one day."""

import datetime as dt
from collections.abc import Mapping, Sequence
from functools import partial
from itertools import islice

from studio.core.errors import InputError
from studio.core.words import day_name
from studio.ui.calendar import forms, month
from studio.ui.calendar.cards import score_mark
from studio.ui.calendar.page import CalendarState, Page
from studio.ui.kit.controls import button, field, select
from studio.ui.kit.html import act, h
from studio.ui.kit.pictures import thumbnail
from studio.workspace.filling.fill import Filled, candidates, fill
from studio.workspace.filling.orders import Candidate, Theme

_GALLERY = 8


class Generating(Page):
    def __init__(self, place: CalendarState) -> None:
        super().__init__(place)
        self._typed: Mapping[str, str] = {}  # the options of the last fill
        self._gallery: Sequence[Candidate] = ()

    def fill_coming_weeks(self) -> None:
        self.fill_dates(*map(str, month.coming_weeks(self.place.state, dt.date.today())))

    def fill_dates(self, first: str, last: str) -> None:
        self._start(forms.read_errand({"first": first, "last": last}, self.place.state.settings.game))

    def offer_fill(self) -> None:
        game, typed = self.place.state.settings.game, self._typed
        first, last = month.gaps_in_view(self.place.state, self.place.month, dt.date.today())
        dates = [
            field(label, h("input.input", type="date", name=name, value=date, required=True))
            for label, name, date in (("From", "first", first), ("To", "last", last))
        ]
        wishes = [
            field(
                label,
                h("input.input", type="number", name=name, min=low, max=high, value=typed.get(name), placeholder="Any"),
            )
            for name, label, low, high in game.generator.wishes
        ]
        deduction = select(
            "A deduction that it needs",
            {"": "Any", **game.difficulty.model.rungs},
            typed.get("rung", ""),
            None,
            name="rung",
        )
        seed = h("input.input", name="seed", value=typed.get("seed"), placeholder="Random")
        form = h(
            "form.stack",
            h("p.muted", "Each empty date gets a generated draft that follows the weekday table. No board is touched."),
            h(
                "div.calendar-pairs",
                dates,
                wishes,
                field("A deduction that it needs", deduction),
                field("Seed, to get the same boards again", seed),
            ),
            h("div.actions", button("Generate", None, icon="spark", kind="primary", type="submit", autofocus=True)),
            data_submit=self.submit,
        )
        self.frame.dialog("Fill the gaps", form)

    def submit(self, form: dict[str, str]) -> None:
        self._typed = form
        self._start(forms.read_errand(form, self.place.state.settings.game))
        self.frame.close_dialog()

    def _start(self, request: forms.FillRequest) -> None:
        first, days, seed, wishes, rung = request
        self.frame.task(
            "Generating boards",
            lambda watch: fill(self.workspace, first, days, seed, watch, theme=Theme(wishes, rung)),
            self._filled,
        )

    def _filled(self, filled: Filled) -> None:
        if not filled.entries:
            return self.frame.say("Each of those dates has a board already.", "info")
        dates = [entry.date for entry in filled.entries if entry.date]
        if set(dates).isdisjoint(month.dates_shown(self.place.month)):
            self.place.month = month.month_of(dates[min(len(dates) - 1, 6)])
        self.place.tell(self.place.planner.filled(filled))

    def reroll(self, text: str) -> None:
        date = dt.date.fromisoformat(text)
        self.frame.task(
            "Generating boards to choose from",
            lambda watch: list(islice(candidates(self.workspace, date, watch=watch), _GALLERY)),
            partial(self._show_gallery, date),
        )

    def _show_gallery(self, date: dt.date, found: Sequence[Candidate]) -> None:
        self._gallery, place = found, self.place
        settings = place.state.settings
        band, rungs = settings.recipe(date).band, list(settings.game.difficulty.model.rungs.values())
        choices = [
            h(
                "button.choice",
                thumbnail(board, self.frame.palette, not place.hides_answers),
                h(
                    "span.row",
                    score_mark(score, band),
                    h("span.note.clip", rungs[int(rating.metrics["hardest_rung"]) - 1]),
                ),
                type="button",
                aria_label=f"Board {number}, score {score:.1f}",
                data_key=str(number),
                data_click=act(self.choose, str(date), board.fingerprint),
            )
            for number, (board, rating, score, _) in enumerate(found, 1)
        ]
        advice = f"Under each are its score and hardest deduction. {date:%A}'s band is {band.low:g} to {band.high:g}."
        self.frame.dialog(
            f"Choose a board for {day_name(date)}",
            h(
                "div.row.spread",
                h("p.muted", advice),
                button("Show others", act(self.reroll, str(date)), icon="turn", key="r"),
            ),
            h("div.gallery.calendar-candidates", choices),
            wide=True,
        )

    def choose(self, date: str, fingerprint: str) -> None:
        board = next((each.board for each in self._gallery if each.board.fingerprint == fingerprint), None)
        if not board:
            raise InputError("That board is no longer on offer. Choose again.")
        self._gallery = ()
        self.place.tell(self.place.planner.reroll(dt.date.fromisoformat(date), board))
