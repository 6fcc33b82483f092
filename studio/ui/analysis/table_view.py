"""The table of boards, which is also a way into the editor."""

from collections.abc import Callable

from markupsafe import Markup

from studio.analysis.table_words import band_places, cell_text, heading
from studio.core.words import duration
from studio.ui.analysis.sorted_table import Heading, Row, SortedTable
from studio.ui.analysis.state import Analysis
from studio.ui.kit.controls import chip
from studio.ui.kit.html import act, h
from studio.ui.screen import AppContext
from studio.ui.wording import status_chip
from studio.workspace.entry import Status

_NOTE = "Click a heading to sort, and a title to open that board in the editor."


class TableView:
    def __init__(self, context: AppContext, changed: Callable[[], object]) -> None:
        self._context, self._sorted = context, SortedTable("Boards", changed)

    def markup(self, analysis: Analysis) -> list[Markup]:
        model, table = analysis.rated.game.difficulty.model, analysis.table
        motifs = table["motifs"].map(lambda names: ", ".join(model.motifs[name].label for name in names))
        table = table.assign(
            band=band_places(table), motifs=motifs.astype("string"), tags=table["tags"].map(cell_text).astype("string")
        )
        metrics = {name: Heading(label, True, model.metrics[name]) for name, label in model.menu.items()}
        headings = {name: Heading(heading(name)) for name in ("title", "date", "status", "author", "verdict")}
        headings |= {"score": Heading("Score", True), "band": Heading("Band")}
        if table["expected_seconds"].count():
            headings["expected_seconds"] = Heading("Expected time", True, "By the fit to players’ times")
        headings |= {
            "interest": metrics["interest"],
            "guesses": Heading("Guesses", True, model.metrics.get("guesses", "")),
        }
        headings |= {"motifs": Heading("Motifs"), "tags": Heading("Tags")} | metrics
        if self._sorted.column not in headings:  # the fit was undone
            self._sorted.column = "score"
        return self._sorted.markup(table, headings, lambda row: self._cells(row, headings), _NOTE)

    def _cells(self, row: Row, headings: dict[str, Heading]) -> list[object]:
        """Return a row's cells. A board with no score shows its fault in place of its figures."""
        fault, columns = cell_text(row["fault"]), list(headings)
        shown = columns[: columns.index("score")] if fault else columns
        why = h("td.analysis-fault", fault, colspan=len(columns) - len(shown)) if fault else None
        return [*(self._cell(row, column, headings[column].numeric) for column in shown), why]

    def _cell(self, row: Row, column: str, numeric: bool) -> Markup:
        text = cell_text(row[column])
        if column == "title":
            link = h(
                "button.clip", text, type="button", title=row["file"], data_click=act(self._context.edit, row["file"])
            )
            return h("td", link)
        if column == "status":
            return h("td", status_chip(Status(text)))
        if column == "band" and text in ("below", "above"):
            band = f"The band is {row['band_low']:.1f} to {row['band_high']:.1f}"
            return h("td", chip(text, "warn", "up" if text == "above" else "down"), title=band)
        if column == "expected_seconds" and text:
            text = duration(row[column])
        return h("td.number", text) if numeric else h("td.clip", text, title=text if len(text) > 24 else None)
