"""Generates boards for dates, following the plan and keeping every rule against the calendar. Nothing is written."""

import datetime as dt
from collections.abc import Generator, Iterator, Sequence
from contextlib import closing
from dataclasses import replace
from functools import partial
from itertools import groupby

from studio.core.board import Board
from studio.core.errors import Refused
from studio.core.recipe import ANY_SCORE, WEEKDAYS
from studio.core.watch import Watch
from studio.core.words import counted
from studio.core.workers import parallel_map
from studio.files.dates import days_from, monday_of
from studio.workspace.filling.choosing import Choice, Neighbours, Pick, choose
from studio.workspace.filling.day_orders import DayOrders, UnmetPlan
from studio.workspace.filling.orders import Candidate, Seed, Theme, seed_text
from studio.workspace.filling.search import while_found
from studio.workspace.filling.shortlist import DaySearch, shortlists
from studio.workspace.filling.week import Week
from studio.workspace.rules import DAY
from studio.workspace.state import State
from studio.workspace.workspace import Workspace


class DatedSearch:
    """The search for boards on some dates, in order. A board that is on one of them now is taken to be giving way."""

    def __init__(
        self,
        workspace: Workspace,
        state: State,
        dates: Sequence[dt.date],
        watch: Watch,
        seed: Seed = None,
        theme: Theme | None = None,
    ) -> None:
        self._settings, self._dates, self._watch = state.settings, dates, watch
        self._orders = DayOrders(state, theme or Theme(), seed_text(seed), watch)
        self._neighbours = Neighbours(workspace, state, dates, watch)
        self._state = state

    def weeks(self, workers: int | None = None, quick: bool = False) -> Generator[Choice]:
        """Yield the boards that are chosen for each week.

        At a day that cannot be made, it yields that week as far as it got, and then raises `Refused`.
        """
        weeks = [replace(self._week(list(dates)), quick=quick) for _, dates in groupby(self._dates, monday_of)]
        watch, made, total = self._watch, 0, len(self._dates)
        watch.report(f"Generating {counted(total, 'board')}", 0)
        with closing(parallel_map(shortlists, weeks, watch.muted(), workers)) as shortlisted:
            for week, lists in zip(weeks, shortlisted, strict=True):
                choice = choose(week, lists, self._neighbours, watch.muted())
                for pick in choice.picks:
                    self._neighbours.add(pick)
                picks = [pick._replace(candidate=self._finished(pick.date, pick.candidate)) for pick in choice.picks]
                yield choice._replace(picks=tuple(picks))
                if choice.refusal:
                    raise self._refusal(week.date(week.filling_order()[len(picks)]), choice.refusal)
                made += len(picks)
                watch.report(f"Generated {made:,} of {total:,} boards, up to {week.date(week.empty[-1])}", made / total)
                watch.check()

    def alternatives(self, date: dt.date, like: Board | None = None) -> Iterator[Candidate]:
        """Yield different boards that could each take one date while the other days stay as they are.

        Raises `Refused` if there is none, or none with a theme that the caller asked for.
        """
        week, day, asked = self._week([date]), date.weekday(), self._settings.day_plan(date)
        order, off_theme = self._orders.tried(date)
        if off_theme and not (asked.motif or asked.deduction):
            raise Refused(f"No board for a {WEEKDAYS[day]}. {off_theme}")
        found: list[Pick] = []
        objection = partial(self._neighbours.objection, date, found)
        search = DaySearch(week, day, order, "candidate", self._watch, objection)
        try:
            for candidate in while_found(self._from_the_best(search, like)):
                pick = self._neighbours.pick(date, candidate)
                # Boards like one another may well share its route, and only one of them will take the day.
                found.append(pick._replace(route=None) if like else pick)
                yield self._finished(date, candidate)
        except Refused as refusal:
            raise self._refusal(date, refusal) from None

    def reserve(self, date: dt.date, candidate: Candidate) -> None:
        """Keep later boards from repeating one that may take a date."""
        self._neighbours.add(self._neighbours.pick(date, candidate))

    def _from_the_best(self, search: DaySearch, like: Board | None) -> Iterator[Candidate]:
        """Yield the board that keeps most of the day's conditions, and then others that keep as many."""
        asked, own_band = self._settings.day_plan(search.week.date(search.day)), search.order.recipe.band
        first = None if like else search.best()
        if not first or first.off_theme:  # likeness and the theme go before the rise, since each score is on show
            yield from search.boards(own_band if asked.difficulty else ANY_SCORE, like)
        else:
            yield first
            bands = search.week.aim(search.day), own_band, ANY_SCORE
            yield from search.boards(next(band for band in bands if band.holds(first.score)), besides=[first])

    def _week(self, dates: Sequence[dt.date]) -> Week:
        """Describe the week in which some dates are to be filled."""
        monday = monday_of(dates[0])
        days = days_from(monday, monday + 6 * DAY)
        orders = tuple(self._orders.tried(date).order if date in dates else self._orders.untried(date) for date in days)
        known, asked = self._neighbours.scores, list(map(self._settings.day_plan, days))
        return Week(
            self._settings.game.name,
            orders,
            monday,
            scores={date.weekday(): known[date] for date in days if date in known and date not in dates},
            empty=tuple(date.weekday() for date in dates),
            keeps_bands=any(each.changed_by for each in asked),
            pictures=frozenset(day for day, each in enumerate(asked) if each.picture),
            any_pieces=frozenset(day for day, each in enumerate(asked) if each.any_pieces),
        )

    def _finished(self, date: dt.date, candidate: Candidate) -> Candidate:
        """Give a special its title, and say why a day that cannot have its theme has an ordinary board."""
        board = candidate.board
        if title := self._special_title(date):
            board = board.labelled(board.labels._replace(title=title))
        return candidate._replace(board=board, off_theme=candidate.off_theme or self._orders.tried(date).off_theme)

    def _special_title(self, date: dt.date) -> str:
        """Return the title of a one-day period, or the one that a designer has given the picture on that day."""
        asked = self._settings.day_plan(date)
        boards = [entry.board for entry in self._state.calendar.get(date, ()) if entry.board]
        titles = [board.labels.title for board in boards if asked.picture and not asked.misfits(board)]
        return asked.special and next(filter(None, titles), asked.special)

    def _refusal(self, date: dt.date, why: object) -> Refused:
        asked = self._settings.day_plan(date)
        return UnmetPlan(asked, why) if asked.changed_by else Refused(str(why))
