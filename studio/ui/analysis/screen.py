"""The analysis screen: filters above, a chart or the table, and findings or calibration beside it."""

from functools import partial
from pathlib import PurePath

from markupsafe import Markup

from studio.analysis.charts import observed
from studio.analysis.charts.catalogue import CHARTS
from studio.analysis.charts.style import ClickTarget
from studio.analysis.rated_boards import EVERYTHING, standing_of_score
from studio.analysis.report import writer_for
from studio.core.watch import Progress
from studio.core.words import counted, day_name
from studio.files.writing import safe_name
from studio.ui.analysis.chart_view import ChartView
from studio.ui.analysis.filters import Filters
from studio.ui.analysis.findings_card import FindingsCard
from studio.ui.analysis.plays_card import PlaysCard
from studio.ui.analysis.state import AnalysisState, Results
from studio.ui.analysis.table_view import TableView
from studio.ui.kit.controls import button, empty, progress, tabs
from studio.ui.kit.html import act, h
from studio.ui.kit.panel import Panel, box, reveal
from studio.ui.screen import AppContext, Navigation, Screen

_TABS = {name: kind.label for name, kind in CHARTS.items()} | {"table": "Table", "plays": "Plays"}
_SOURCES = {"play": "play", "export": "download"}  # the screens that plays come from, with their icons


class AnalysisScreen(Screen):
    def __init__(self, context: AppContext) -> None:
        super().__init__(context)
        guard = self.frame.guard
        self.tab = "progression"
        self.analysis = AnalysisState(guard, self.workspace, self._draw)
        self._filters, self._table = Filters(self.analysis, self.refresh), TableView(context, self._draw)
        self._findings, self._plays = (
            FindingsCard(context, self.analysis, self.refresh),
            PlaysCard(context, self.refresh),
        )
        self._chart = ChartView(self.frame, self._draw, self._spot)
        self._bar, self._tabs = Panel(guard, "row analysis-bar"), Panel(guard, "analysis-tabs")
        self._rows, self._side = Panel(guard, "stack analysis-table"), Panel(guard, "card stack analysis-side")
        main = box("card column analysis-main", self._tabs, self._chart.widget, self._rows)
        self.widget = box("screen column analysis", self._bar, box("analysis-body", main, self._side))

    def leave(self) -> None:
        for part in (self.analysis, self._chart, self._plays):
            part.stop()

    def refresh(self) -> None:
        if self.in_view:  # an upload may end, or an Undo be pressed, while another screen is open
            self.analysis.follow()
            self._draw()

    def open_tab(self, name: str) -> None:
        self.tab = name
        self._plays.stop()
        self.refresh()

    def visit(self, screen: str, name: str | None = None) -> None:
        self.context.go(screen, Navigation(name=name))

    def save(self, suffix: str) -> None:
        if results := self.analysis.results:
            name = f"{safe_name(self.workspace.folder.name)}-report{suffix}"
            write = partial(writer_for(PurePath(name)), self.workspace, results.rated, results.selection)
            self.frame.task("Writing the report", write, partial(self.frame.download, name))

    def _draw(self) -> None:
        if not self.in_view:
            return
        results = self.analysis.results
        tabled = bool(results and not self.analysis.work.error and self.tab == "table" and len(results.table))
        self._show_bar(results)
        reveal(self._rows, tabled)
        reveal(self._chart.widget, not tabled)
        reveal(self._side, self.tab != "table")
        if error := self.analysis.work.error:
            self._chart.say(empty("The boards cannot be analysed", str(error)))
        elif not results:
            waiting = self.analysis.work.progress or Progress("Reading the boards", None)
            self._chart.say(h("div.empty", progress(waiting, self.analysis.work.cancel)))
        elif self.tab == "plays":
            self._show_plays(results)
        elif tabled:
            self._rows.show(self._table.markup(results))
        else:
            self._side.show(self._findings.markup(results))
            self._show_chart(results)

    def _show_bar(self, results: Results | None) -> None:
        self._bar.show(
            self._filters.markup(self.tab != "plays"),
            h("div.row.grow", results and self._count(results)),
            button("Report", act(self.save, ".html"), icon="download", title="Download a page of charts and findings"),
            button("CSV", act(self.save, ".csv"), icon="download", title="Download the table, for a spreadsheet"),
        )
        choices = [(label, name == self.tab, act(self.open_tab, name)) for name, label in _TABS.items()]
        self._tabs.show(tabs("Analysis", choices))

    def _count(self, results: Results) -> list[Markup]:
        if self.analysis.work.progress and self.analysis.work.progress.share:
            return [h("div.grow", progress(self.analysis.work.progress, self.analysis.work.cancel))]
        if results.unrated:
            rest = button("Rate them", self.analysis.rate_the_rest, kind="small")
            return [h("span.note", f"Not rated yet: {counted(results.unrated, 'board')}."), rest]
        shown, total = len(results.table), len(results.rated.state.entries)
        count = f"{f'{shown:,} of ' if shown < total else ''}{counted(total, 'board')}."
        standing = standing_of_score(results.rated.state.settings)
        return [h("span.note.analysis-standing", h("b", count), f" {standing}", title=standing)]

    def _show_chart(self, results: Results) -> None:
        needs = ["score"] if self.tab == "correlations" else ["date", "score"]
        if len(results.table.dropna(subset=needs)):
            _, description, draw, _ = CHARTS[self.tab]
            self._chart.show((results, self.tab), description, partial(draw, results.table))
        elif results.selection != EVERYTHING:
            clear = button("Show all boards", self._filters.clear, kind="primary")
            self._chart.say(empty("No board to show", "None that matches the filters has a date and a score.", clear))
        else:
            advice = "Put boards on dates, or fill the calendar with generated ones, and the week’s curve appears here."
            calendar = button("Open the calendar", act(self.visit, "calendar"), icon="calendar", kind="primary")
            self._chart.say(empty("Nothing to chart yet", advice, calendar))

    def _show_plays(self, results: Results) -> None:
        self._plays.follow(results.rated)
        self._side.show(self._plays.markup(results.rated))
        fitting = self._plays.fitting
        if fitting.error:
            self._chart.say(empty("There is no fit", str(fitting.error), button("Try again", self.fit_again)))
        elif not fitting.value:
            self._chart.say(
                h("div.empty", progress(fitting.progress or Progress("Reading the plays", None), fitting.cancel))
            )
        elif fitting.value.boards:
            self._chart.show(fitting.value, observed.DESCRIPTION, partial(observed.observed, fitting.value))
        else:
            advice = (
                "Have testers play here, or export a page for them and upload the logs that they save. "
                "A live game’s CSV of date and seconds will do too."
            )
            ways = (button(name.title(), act(self.visit, name), icon=mark) for name, mark in _SOURCES.items())
            self._chart.say(empty("No testers’ wins yet", advice, ways))

    def fit_again(self) -> None:
        self._plays.fitting.forget()
        self.refresh()

    def _spot(self, spot: ClickTarget) -> Markup | None:
        """For the pointer. The keyboard reaches every board through the table."""
        rated = self.analysis.results.rated if self.analysis.results else None
        if not rated or spot.file not in rated.scores:
            return None
        entry = rated.state.named[spot.file]
        return h(
            "span.analysis-spot",
            style=f"left: {spot.x:.2%}; top: {spot.y:.2%}",
            title=f"{entry.title}\n{day_name(entry.date)}, score {rated.scores[spot.file]:.1f}\nClick to open",
            data_click=act(self.visit, "design", spot.file),
        )
