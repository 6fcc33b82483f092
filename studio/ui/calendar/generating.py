"""The generator in the calendar: filling empty dates, and choosing boards for them from the gallery."""

import datetime as dt
from collections import deque
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from typing import Any

from studio.core.board import Board
from studio.core.errors import Refused
from studio.core.watch import Watch
from studio.core.words import day_name
from studio.files.dates import days_from, span
from studio.ui.calendar import month
from studio.ui.calendar.forms import FillRequest, read_fill, theme_menus
from studio.ui.calendar.state import CalendarState, Page
from studio.ui.cards import Offer
from studio.ui.gallery import GalleryDialog, Source
from studio.ui.kit.controls import button, field, select, switch
from studio.ui.kit.html import Action, act, h
from studio.ui.undoing import announce
from studio.workspace.filling.fill import candidates
from studio.workspace.filling.orders import Seed, Theme, seed_text
from studio.workspace.planning.history import UndoEntry

_DAYS_BROWSED = 7


class GeneratorDialogs(Page):
    def __init__(self, calendar: CalendarState) -> None:
        super().__init__(calendar)
        self._typed: Mapping[str, Any] = {}  # the options of the last fill

    def fill_coming_weeks(self) -> None:
        self.fill_dates(*month.coming_weeks(self.calendar.state, self.calendar.state.today))

    def fill_dates(self, first: dt.date, last: dt.date) -> None:
        self._with_table(act(self._start, FillRequest(first, (last - first).days + 1)))

    def offer_fill(self) -> None:
        self._with_table(self._ask)

    def reroll(self, date: dt.date, then: Action | None = None) -> None:
        """Open the gallery for one day. `then` is called once a board has been chosen."""
        title = ": ".join(filter(None, (day_name(date), self.calendar.state.settings.day_plan(date).title)))
        self._with_table(act(self._browse, f"Choose a board for {title}", [date], Theme(), None, then))

    def _with_table(self, action: Action) -> None:
        """Run an action, first asking whether to save any edits to the weekday table, which the generator follows."""

        def go(save: bool) -> None:
            if save:
                self.calendar.save_table()
            else:
                self.frame.close_dialog()
            action()

        if not self.calendar.table_edits.unsaved(self.calendar.state.settings):
            return go(False)
        choices = [
            button("Use the saved table", act(go, False)),
            button("Save the edits and use them", act(go, True), kind="primary", autofocus=True),
        ]
        question = h("p", "Which table should the new boards follow?")
        self.frame.dialog("The weekday table has unsaved edits", question, h("div.actions", choices))

    def _ask(self) -> None:
        game, typed = self.calendar.state.settings.game, self._typed
        first, last = month.gaps_in_view(self.calendar.state, self.calendar.month, self.calendar.state.today)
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
        menus = [
            field(label, select(label, choices, typed.get(name, ""), None, name=name))
            for name, label, choices in theme_menus(game)
        ]
        seed = field(
            "Seed, to get the same boards again",
            h("input.input", name="seed", value=typed.get("seed"), placeholder="Random"),
        )
        switches = (
            [("Symmetric gems too", "symmetric_gems")]
            if any(wish.name == "gems" for wish in game.generator.wishes)
            else []
        )
        switches += [("May need a guess", "guessing")]
        options = h(
            "div.calendar-pairs",
            dates,
            menus,
            seed,
            wishes,
            [switch(label, bool(typed.get(name)), None, name=name) for label, name in switches],
        )
        browse = button(
            "Choose from a gallery…", None, type="submit", form="ps-browse", title="For the first seven empty days"
        )
        go = button("Generate", None, icon="spark", kind="primary", type="submit", form="ps-fill", autofocus=True)
        advice = "Each empty date gets a board that follows the plan. A day too small for a theme gets an ordinary one."
        self.frame.dialog(
            "Fill the gaps",
            h(
                "div.stack",
                h("p.muted", advice),
                h("form", id="ps-browse", hidden=True, data_submit=self._submit_to_gallery),
                h("form", options, id="ps-fill", data_submit=self._submit),
                h("div.actions", browse, go),
                data_fields=True,
            ),
        )

    def _read(self, form: Mapping[str, Any]) -> FillRequest:
        self._typed = form
        return read_fill(form, self.calendar.state.settings.game)

    def _submit(self, form: dict[str, Any]) -> None:
        self._start(self._read(form))
        self.frame.close_dialog()

    def _submit_to_gallery(self, form: dict[str, Any]) -> None:
        first, days, seed, theme = self._read(form)
        dates = [date for date in days_from(*span(first, days)) if self.calendar.state.is_free(date)]
        if not dates:
            raise Refused("Each of those dates has a board already.")
        self._browse("Choose boards for the empty days", dates[:_DAYS_BROWSED], theme, seed)

    def _start(self, request: FillRequest) -> None:
        first, days, seed, theme = request
        self.frame.task(
            "Generating boards", lambda watch: self.calendar.planner.fill(first, days, watch, seed, theme), self._filled
        )

    def _filled(self, result: tuple[UndoEntry | None, list[dt.date]]) -> None:
        done, dates = result
        if not done:
            return self.frame.say("Each of those dates has a board already.", "info")
        if set(dates).isdisjoint(month.dates_shown(self.calendar.month)):
            self.calendar.month = month.month_of(dates[min(len(dates) - 1, 6)])
        announce(self.calendar.context, done, self.calendar.refresh)  # a dialog that is being typed in stays open

    def _browse(
        self, title: str, dates: Sequence[dt.date], theme: Theme, seed: Seed, then: Action | None = None
    ) -> None:
        calendar, workspace, seed = self.calendar, self.workspace, seed_text(seed)
        made_for: dict[str, dt.date] = {}  # by fingerprint
        several = len(dates) > 1

        def offers(days: Sequence[dt.date], like: Board | None, watch: Watch) -> Iterator[Offer]:
            """Yield a board for each day in turn. A day that has no more drops out."""
            streams = deque((date, candidates(workspace, date, seed, watch, theme, like)) for date in days)
            refusals = []
            while streams:
                date, stream = streams.popleft()
                try:
                    found = next(stream)
                except StopIteration:
                    continue
                except Refused as refusal:
                    refusals.append(str(refusal))
                    if streams:  # the other days go on, perhaps for ever
                        gallery.notes.append(refusals.pop())
                    continue
                streams.append((date, stream))
                made_for.setdefault(found.board.fingerprint, date)
                yield Offer(found.board, found.rating, caption=f"For {day_name(date, year=False)}" if several else "")
            if refusals:
                raise Refused("\n".join(refusals))

        def like(board: Board) -> Source:
            return partial(offers, [made_for[board.fingerprint]], board)

        def choose(board: Board) -> None:
            done = calendar.planner.reroll(made_for[board.fingerprint], board)
            if several:
                announce(calendar.context, done, changed)
            else:
                calendar.tell(done)
            if then:
                then()

        def changed() -> None:
            calendar.refresh()
            gallery.redraw()

        def chosen(board: Board) -> bool:
            return any(entry.board == board for entry in calendar.state.calendar.get(made_for[board.fingerprint], ()))

        band = calendar.state.settings.day_plan(dates[0]).band if not several else None
        gallery = GalleryDialog(
            self.frame,
            calendar.state.settings,
            title,
            choose,
            like=like,
            keep=calendar.keep,
            chosen=chosen if several else None,
            band=band,
            advice="Click a board to put it on its day.",
            answers=not calendar.hides_answers,
        )
        gallery.open(partial(offers, dates, None))
