"""The analysis screen: filters above, a chart or a table, and findings or calibration beside it."""

from functools import partial
from pathlib import PurePath

from markupsafe import Markup

from studio.analysis.charts import observed
from studio.analysis.charts.catalogue import CHARTS
from studio.analysis.charts.style import ClickTarget
from studio.analysis.rated_boards import EVERYTHING, calibration_note
from studio.analysis.report import writer_for
from studio.core.watch import Progress
from studio.core.words import counted, day_name
from studio.files.writing import safe_name
from studio.ui.analysis.chart_view import ChartView
from studio.ui.analysis.filters import AnalysisFilters
from studio.ui.analysis.findings_card import FindingsCard
from studio.ui.analysis.players_view import PlayersView
from studio.ui.analysis.plays_card import PlaysCard
from studio.ui.analysis.state import Analysis, AnalysisState
from studio.ui.analysis.table_view import TableView
from studio.ui.kit.controls import button, empty, progress, select, tabs
from studio.ui.kit.html import act, h
from studio.ui.kit.panel import Panel, box, reveal
from studio.ui.screen import AppContext, Navigation, Screen

_TABS = {name: kind.label for name, kind in CHARTS.items()} | {"table": "Table", "plays": "Plays"}
_PAGES_OF_PLAYS = ("The week", "The fit", "Boards", "Testers")
_SPLITS = {"": "Nothing", "period": "Period", "month": "Month", "quarter": "Quarter"}
_SPLITS |= {"author": "Author", "status": "Status", "tags": "Tag", "motifs": "Motif", "fair": "Fairness"}
_SOURCES = {"play": "play", "export": "download"}  # the screens that plays come from, with their icons


class AnalysisScreen(Screen):
    def __init__(self, context: AppContext) -> None:
        super().__init__(context)
        guard, game = self.frame.guard, self.workspace.game
        self._tabs = {
            name: label for name, label in _TABS.items() if game.can_explain or name not in ("deductions", "motifs")
        }
        self.tab, self.page, self.column, self.by = "progression", _PAGES_OF_PLAYS[0], "score", ""
        self.state = AnalysisState(guard, self.workspace, self._draw)
        self._filters, self._table = AnalysisFilters(self.state, self.refresh), TableView(context, self._draw)
        self._findings = FindingsCard(context, self.state, self.refresh)
        self._plays, self._players = PlaysCard(context, self.refresh), PlayersView(self._draw)
        self._chart = ChartView(self.frame, self._draw, self._spot)
        self._bar, self._head = Panel(guard, "row analysis-bar"), Panel(guard, "analysis-head")
        self._rows, self._side = Panel(guard, "stack analysis-table"), Panel(guard, "card stack analysis-side")
        main = box("card column analysis-main", self._head, self._chart.widget, self._rows)
        self.widget = box("screen column analysis", self._bar, box("analysis-body", main, self._side))

    def bookmark(self) -> Navigation:
        return Navigation(page=self.tab)

    def resume(self, bookmark: Navigation) -> None:
        if bookmark.page in self._tabs:
            self.open_tab(bookmark.page)

    def leave(self) -> None:
        for part in (self.state, self._chart, self._plays):
            part.stop()

    def refresh(self) -> None:
        if self.in_view:  # an upload may end, or an Undo be pressed, while another screen is open
            self.state.follow()
            self._draw()

    def open_tab(self, name: str) -> None:
        self.tab = name
        self._plays.stop()
        self.refresh()

    def open_page(self, page: str) -> None:
        self.page = page
        self._players.show_all()

    def measure(self, column: str) -> None:
        self.column = column
        self._draw()

    def split(self, by: str) -> None:
        self.by = by
        self._draw()

    def visit(self, screen: str, name: str | None = None) -> None:
        self.context.go(screen, Navigation(name=name))

    def save(self, suffix: str) -> None:
        if analysis := self.state.analysis:
            name = f"{safe_name(self.workspace.folder.name)}-report{suffix}"
            write = partial(writer_for(PurePath(name)), self.workspace, analysis.rated, analysis.selection)
            self.frame.task("Writing the report", write, partial(self.frame.download, name))

    def _draw(self) -> None:
        if not self.in_view:
            return
        analysis, work, rows = self.state.analysis, self.state.work, None
        self._show_bar(analysis)
        if work.error:
            self._chart.say(empty("The boards cannot be analysed", str(work.error)))
        elif not analysis:
            self._chart.say(
                h("div.empty", progress(work.progress or Progress("Reading the boards", None), work.cancel))
            )
        elif self.tab == "plays":
            rows = self._show_plays(analysis)
        elif self.tab == "table" and len(analysis.table):
            rows = self._table.markup(analysis)
        else:
            self._side.show(self._findings.markup(analysis))
            self._show_chart(analysis)
        self._rows.show(rows)
        reveal(self._rows, bool(rows))
        reveal(self._chart.widget, not rows)
        reveal(self._side, self.tab != "table")

    def _show_bar(self, analysis: Analysis | None) -> None:
        self._bar.show(
            self._filters.markup(self.tab != "plays"),
            h("div.row.grow", analysis and self._count(analysis)),
            button("Report", act(self.save, ".html"), icon="download", title="Download a page of charts and findings"),
            button("CSV", act(self.save, ".csv"), icon="download", title="Download the table, for a spreadsheet"),
        )
        choices = [(label, name == self.tab, act(self.open_tab, name)) for name, label in self._tabs.items()]
        self._head.show(tabs("Analysis", choices), self._options())

    def _options(self) -> Markup | None:
        if self.tab == "plays":
            pages = (
                button(page, act(self.open_page, page), kind="small quiet", aria_pressed=page == self.page)
                for page in _PAGES_OF_PLAYS
            )
            return h("div.row.analysis-options", pages, role="group", aria_label="Plays")
        if self.tab not in CHARTS:
            return None
        model = self.workspace.game.difficulty.model
        columns = {"score": "Score", **model.menu}
        measure = h("label.row", h("span.note", "Show"), select("Show", columns, self.column, self.measure))
        return h(
            "div.row.analysis-options",
            CHARTS[self.tab].has_column and measure,
            h("label.row", h("span.note", "Split by"), select("Split by", _SPLITS, self.by, self.split)),
            CHARTS[self.tab].has_column and h("span.note.clip", text := model.metrics.get(self.column), title=text),
        )

    def _count(self, analysis: Analysis) -> list[Markup]:
        work = self.state.work
        if work.progress and work.progress.share:
            return [h("div.grow", progress(work.progress, work.cancel))]
        if analysis.unrated:
            rest = button("Rate them", self.state.rate_the_rest, kind="small")
            return [h("span.note", f"Not rated yet: {counted(analysis.unrated, 'board')}."), rest]
        shown, total = len(analysis.table), len(analysis.rated.state.entries)
        count = f"{f'{shown:,} of ' if shown < total else ''}{counted(total, 'board')}."
        standing = calibration_note(analysis.rated.state.settings)
        return [h("span.note.analysis-standing", h("b", count), h("span", f" {standing}"), title=standing)]

    def _show_chart(self, analysis: Analysis) -> None:
        kind = CHARTS.get(self.tab)
        if kind and len(analysis.table.dropna(subset=["date", "score"] if kind.needs_dates else ["score"])):
            second = [self.column] if kind.has_column else [analysis.results] if kind.takes_results else []
            draw = partial(kind.draw, analysis.table, *second, by=self.by or None)
            self._chart.show((analysis, self.tab, self.column, self.by), kind.description, draw)
        elif analysis.selection != EVERYTHING:
            clear = button("Show all boards", self._filters.clear, kind="primary")
            self._chart.say(empty("No board to show", "None that matches the filters has a date and a score.", clear))
        else:
            advice = "Put boards on dates, or fill the calendar with generated ones, and the week’s curve appears here."
            calendar = button("Open the calendar", act(self.visit, "calendar"), icon="calendar", kind="primary")
            self._chart.say(empty("Nothing to chart yet", advice, calendar))

    def _show_plays(self, analysis: Analysis) -> list[Markup] | None:
        """Show the Plays tab. Return the table's markup if the chosen page is a table."""
        self._plays.follow(analysis)
        found = self._findings.of_players(analysis) if self.page == "The week" else None
        self._side.show(self._plays.markup(analysis, found))
        fitting = self._plays.fitting
        if self.page == "The week" and len(analysis.results):
            self._chart.show(
                (analysis, self.page), observed.OF_THE_WEEK, partial(observed.observed_week, analysis.results)
            )
        elif fitting.error:
            self._chart.say(empty("There is no fit", str(fitting.error), button("Try again", self.fit_again)))
        elif not fitting.value:
            waiting = fitting.progress or Progress("Reading the plays", None)
            self._chart.say(h("div.empty", progress(waiting, fitting.cancel)))
        elif self.page == "The fit" and fitting.value.calibration.boards:
            self._chart.show(fitting.value, observed.DESCRIPTION, partial(observed.observed, fitting.value.calibration))
        elif self.page in ("Boards", "Testers") and len(
            fitting.value.played.boards if self.page == "Boards" else analysis.plays.logs
        ):
            return self._players.markup(self.page, fitting.value.played)
        else:
            self._chart.say(self._no_plays(analysis))
        return None

    def _no_plays(self, analysis: Analysis) -> Markup:
        if analysis.plays.logs or analysis.plays.totals:
            lacking = {
                "The week": "The week needs plays on boards with a date, by players who did not know the answer.",
                "The fit": "The fit needs times on rated boards, by players who did not know the answer.",
            }
            return empty("Nothing to show here yet", lacking.get(self.page, "Daily totals name no players."))
        advice = (
            "Have testers play here, or export a page for them and upload the logs that they save. "
            "A live game’s table of plays, events or daily totals will do too."
        )
        screens = {name: mark for name, mark in _SOURCES.items() if self.workspace.game.can_play}
        return empty(
            "No plays yet", advice, [button(n.title(), act(self.visit, n), icon=m) for n, m in screens.items()]
        )

    def fit_again(self) -> None:
        self._plays.fitting.forget()
        self.refresh()

    def _spot(self, spot: ClickTarget) -> Markup | None:
        """Return the clickable spot over a board in the chart.

        The keyboard reaches boards through the table instead.
        """
        rated = self.state.analysis.rated if self.state.analysis else None
        if not rated or spot.file not in rated.scores:
            return None
        entry = rated.state.named[spot.file]
        return h(
            "span.analysis-spot",
            style=f"left: {spot.x:.2%}; top: {spot.y:.2%}",
            title=f"{entry.title}\n{day_name(entry.date)}, score {rated.scores[spot.file]:.1f}\nClick to open",
            data_click=act(self.visit, "design", spot.file),
        )
