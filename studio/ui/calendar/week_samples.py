"""What each row of the weekday table gives: sample boards, their scores, and how long its routes last."""

from collections.abc import Callable, Sequence
from functools import partial
from statistics import median

from markupsafe import Markup

from studio.core.errors import Cancelled, StudioError
from studio.core.recipe import WEEKDAYS, Band, Recipe
from studio.core.watch import Progress, Watch
from studio.ui.calendar.state import CalendarState, Page
from studio.ui.cards import Offer
from studio.ui.gallery import GalleryDialog
from studio.ui.kit.controls import button, progress, remark
from studio.ui.kit.html import act, h
from studio.ui.kit.jobs import BackgroundResult
from studio.ui.kit.pictures import thumbnail
from studio.workspace.filling.samples import WeekdaySample, compared, route_life, sample

_SECONDS_TO_TYPE = 0.3
_MOST_KEPT = 64


class WeekSamples(Page):
    """Samples the rows one at a time in the background, and keeps each sample, so going back to a value is free."""

    def __init__(self, calendar: CalendarState, set_band: Callable[[int, float, float], object]) -> None:
        super().__init__(calendar)
        self._set_band = set_band
        self._known: dict[str, WeekdaySample | StudioError] = {}
        self._asked, self._top = "", 1.0  # `_top` is the highest score of the scale that all rows share
        self._job = BackgroundResult[WeekdaySample](self.frame.guard, self._heard)

    def stop(self) -> None:
        self._job.forget()

    def markup(self, week: Sequence[Recipe]) -> list[object]:
        """Return each row's sample. The saved rows are sampled too, to set beside those that are changed."""
        settings = self.calendar.state.settings
        rows = {self._key(row): row for row in (*week, *settings.week)}
        if missing := next((key for key in rows if key not in self._known), None):
            self._asked, work = missing, partial(sample, settings.game, rows[missing], settings.weights)
            self._job.ask(self._asked, work, _SECONDS_TO_TYPE if self.calendar.table_edits.typed else 0)
        else:
            self.stop()
        samples = filter(None, map(self._sample, rows.values()))
        self._top = max([*(row.band.high for row in week), *(each.boards[-1].score for each in samples), 1])
        return [self._row(week, day) for day in range(len(week))]

    def comparison(self, week: Sequence[Recipe], day: int) -> Markup | None:
        """Return the saved row's sample and a verdict, to stand under a row whose grid or pieces are changed."""
        settings = self.calendar.state.settings
        saved, name = settings.week[day], WEEKDAYS[day]
        old, new = self._sample(saved), self._sample(week[day])
        if not (old and new) or old is new:
            return None
        rising = range(settings.game.rising_days)
        before, after = (
            self._sample(week[other]) if {day, other} <= set(rising) else None for other in (day - 1, day + 1)
        )
        pieces = settings.game.options[0]
        shape = "{}×{}, {} {}".format(*saved.size, saved.options[pieces.name], pieces.label.lower())
        pictures = self._pictures(old, saved.band, f"{name} as saved")
        spread = h(
            "div.grow.week-spread",
            _spread(old.scores, saved.band, self._top),
            _figures(old, saved.band),
            h("span.note", f"As saved: {shape}"),
        )
        return h(
            "div.week-comparison",
            h("p", compared(day, old, new, before, after), role="status"),
            h("div.week-sample", pictures, spread, h("span.week-spacer")),
        )

    def _sample(self, row: Recipe) -> WeekdaySample | None:
        return found if isinstance(found := self._known.get(self._key(row)), WeekdaySample) else None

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

    def _row(self, week: Sequence[Recipe], day: int) -> object:
        key = self._key(week[day])
        found, band = self._known.get(key), week[day].band
        if isinstance(found, Cancelled):
            return button("Sample this row", act(self._retry, key), kind="small")
        if isinstance(found, StudioError):
            return remark("bad", str(found))
        if not found:
            state = self._job.progress or Progress("Sampling boards", None)
            return key == self._asked and h("div.late.grow", progress(state, self._job.cancel))
        fitted = found.band
        use = button(
            f"Use {fitted}",
            act(self._set_band, day, fitted.low, fitted.high),
            kind="small",
            disabled=fitted == band,
            aria_label=f"{WEEKDAYS[day]}: set the band from the sample",
            title="Set the band from the sample",
        )
        game = self.calendar.state.settings.game
        life, plenty = route_life(game, week, day), game.rules.route(found.boards[0].board) and "It has routes to spare"
        short = life and life.short
        spread = h(
            "div.grow.week-spread",
            _spread(found.scores, band, self._top),
            _figures(found, band),
            h("span.note", str(life) if short else life.brief if life else plenty, cls="week-alarm" if short else None),
        )
        return [self._pictures(found, band, WEEKDAYS[day]), spread, use]

    def _pictures(self, found: WeekdaySample, band: Band, name: str) -> Markup:
        boards = found.boards
        return h(
            "button.week-boards",
            [thumbnail(boards[index].board, self.frame.palette) for index in (0, len(boards) // 2, -1)],
            type="button",
            aria_label=f"{name}: see the sample",
            title="The easiest, the middle and the hardest. Click to see them all",
            data_click=act(self._show, name, found, band),
        )

    def _show(self, name: str, found: WeekdaySample, band: Band) -> None:
        def source(_: Watch) -> list[Offer]:
            return [Offer(each.board, each.rating) for each in found.boards]

        calendar, advice = self.calendar, "Made with no band. Click a board to keep it as an unscheduled draft."
        gallery = GalleryDialog(
            self.frame,
            calendar.state.settings,
            f"Sample boards for {name}",
            lambda board: calendar.keep([board]),
            keep=calendar.keep,
            band=band,
            advice=advice,
        )
        gallery.open(source)


def _figures(found: WeekdaySample, band: Band) -> Markup:
    scores, inside = found.scores, sum(map(band.holds, found.scores))
    words = f"Median {median(scores):.1f}, interest {median(found.interests):.1f}; {inside} of {len(scores)} in band"
    alarm = "week-alarm" if inside < len(scores) / 4 else None
    return h("span.note", words, cls=alarm, title=f"Scores from {scores[0]:.1f} to {scores[-1]:.1f}")


def _spread(scores: Sequence[float], band: Band, top: float) -> Markup:
    """Draw the band as a bar with a tick for each score, on the scale that all rows share."""
    start, stop = (min(max(score / top, 0), 1) for score in band)
    ticks = [h("i", style=f"left: {max(score, 0) / top:.1%}") for score in scores]
    return h("div.week-scale", h("span", style=f"left: {start:.1%}; width: {stop - start:.1%}"), ticks)
