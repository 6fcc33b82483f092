"""What each row of the weekday table gives: sample boards, their scores, and how long its routes last."""

from collections.abc import Callable, Sequence
from functools import partial
from statistics import median

from markupsafe import Markup

from studio.core.errors import Cancelled, StudioError
from studio.core.recipe import WEEKDAYS, Band, Recipe
from studio.core.watch import Progress, Watch
from studio.ui.calendar.state import CalendarState, Page
from studio.ui.gallery import GalleryDialog, Offer
from studio.ui.kit.controls import button, progress, remark
from studio.ui.kit.html import act, h
from studio.ui.kit.jobs import BackgroundResult
from studio.ui.kit.pictures import thumbnail
from studio.workspace.filling.samples import WeekdaySample, route_life, sample

_SECONDS_TO_TYPE = 0.3
_MOST_KEPT = 64


class WeekSamples(Page):
    """Rows are sampled one at a time in the background, and kept, so that trying a value and going back is free."""

    def __init__(self, calendar: CalendarState, set_band: Callable[[int, float, float], object]) -> None:
        super().__init__(calendar)
        self._set_band = set_band
        self._known: dict[str, WeekdaySample | StudioError] = {}
        self._asked = ""
        self._job = BackgroundResult[WeekdaySample](self.frame.guard, self._heard)

    def stop(self) -> None:
        self._job.forget()

    def markup(self, week: Sequence[Recipe]) -> list[object]:
        settings, keys = self.calendar.state.settings, [self._key(row) for row in week]
        day = next((day for day, key in enumerate(keys) if key not in self._known), None)
        if day is None:
            self.stop()
        else:
            self._asked, work = keys[day], partial(sample, settings.game, week[day], settings.weights)
            self._job.ask(self._asked, work, _SECONDS_TO_TYPE if self.calendar.table_edits.typed else 0)
        samples = [found for key in keys if isinstance(found := self._known.get(key), WeekdaySample)]
        top = max([*(row.band.high for row in week), *(each.boards[-1].score for each in samples), 1])
        return [self._row(week, day, key, top) for day, key in enumerate(keys)]

    def _key(self, row: Recipe) -> str:
        return repr((row.size, dict(row.options), row.guessing, self.calendar.state.settings.weights))

    def _heard(self) -> None:
        if result := self._job.value or self._job.error:
            self._known = dict(list(self._known.items())[-_MOST_KEPT:])
            self._known[self._asked] = (
                result if isinstance(result, WeekdaySample | StudioError) else StudioError(str(result))
            )
        self.calendar.draw()

    def _retry(self, key: str) -> None:
        self._known.pop(key, None)
        self.stop()
        self.calendar.draw()

    def _row(self, week: Sequence[Recipe], day: int, key: str, top: float) -> object:
        found, band = self._known.get(key), week[day].band
        if isinstance(found, Cancelled):
            return button("Sample this row", act(self._retry, key), kind="small")
        if isinstance(found, StudioError):
            return remark("bad", str(found))
        if not found:
            state = self._job.progress or Progress("Sampling boards", None)
            return key == self._asked and h("div.late.grow", progress(state, self._job.cancel))
        boards, scores = found.boards, [each.score for each in found.boards]
        pictures = h(
            "button.week-boards",
            [thumbnail(boards[index].board, self.frame.palette) for index in (0, len(boards) // 2, -1)],
            type="button",
            aria_label=f"{WEEKDAYS[day]}: see the sample",
            title="The easiest, the middle and the hardest. Click to see them all",
            data_click=act(self._show, day, found, band),
        )
        inside = sum(map(band.holds, scores))
        words = f"{scores[0]:.1f} to {scores[-1]:.1f}, median {median(scores):.1f}; {inside} of {len(scores)} in band"
        fitted = found.band
        use = button(
            f"Use {fitted.low:g} to {fitted.high:g}",
            act(self._set_band, day, fitted.low, fitted.high),
            kind="small",
            disabled=fitted == band,
            aria_label=f"{WEEKDAYS[day]}: set the band from the sample",
            title="Set the band from the sample",
        )
        game = self.calendar.state.settings.game
        life, plenty = route_life(game, week, day), game.rules.route(boards[0].board) and "It has routes to spare"
        short = life and life.short
        spread = h(
            "div.grow.week-spread",
            _spread(scores, band, top),
            h("span.note", words, cls="week-alarm" if inside < len(scores) / 4 else None),
            h("span.note", str(life) if short else life.brief if life else plenty, cls="week-alarm" if short else None),
        )
        return [pictures, spread, use]

    def _show(self, day: int, found: WeekdaySample, band: Band) -> None:
        def source(_: Watch) -> list[Offer]:
            return [Offer(each.board, each.rating) for each in found.boards]

        calendar, advice = self.calendar, "Made with no band. Click a board to keep it as an unscheduled draft."
        gallery = GalleryDialog(
            self.frame,
            calendar.state.settings,
            f"Sample boards for {WEEKDAYS[day]}",
            lambda board: calendar.keep([board]),
            keep=calendar.keep,
            band=band,
            advice=advice,
        )
        gallery.open(source)


def _spread(scores: Sequence[float], band: Band, top: float) -> Markup:
    """The band as a bar, and a tick for each score, on the scale that all rows share."""
    start, stop = (min(max(score / top, 0), 1) for score in band)
    ticks = [h("i", style=f"left: {max(score, 0) / top:.1%}") for score in scores]
    return h("div.week-scale", h("span", style=f"left: {start:.1%}; width: {stop - start:.1%}"), ticks)
