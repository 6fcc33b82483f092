"""The card beside players' results: uploading logs, the fit, and adopting or undoing it."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from markupsafe import Markup

from studio.analysis.charts.observed import MOST_NUMBERED
from studio.analysis.rated_boards import RatedBoards
from studio.analysis.table_words import heading
from studio.analysis.who_played import WhoPlayed, who_played
from studio.core.watch import Watch
from studio.core.words import day_name
from studio.results.fit import calibration_words as words
from studio.results.fit.adoption import adopt, is_adopted
from studio.results.fit.calibration import Calibration, Fit, Surprise, calibrate
from studio.results.fit.regression import Correlation
from studio.ui.analysis.state import Analysis
from studio.ui.analysis.uploads import Uploads
from studio.ui.kit.controls import Tone, button, remark, upload
from studio.ui.kit.html import act, h
from studio.ui.kit.jobs import BackgroundResult
from studio.ui.screen import AppContext
from studio.ui.undoing import announce, undo
from studio.workspace.planning.history import UndoEntry
from studio.workspace.series.settings import AdoptedFit
from studio.workspace.series.weights import undo_weights


@dataclass(frozen=True, eq=False)
class Fitted:
    rated: RatedBoards
    calibration: Calibration
    played: WhoPlayed


class PlaysCard:
    def __init__(self, context: AppContext, changed: Callable[[], object]) -> None:
        self._context, self._workspace, self._changed = context, context.workspace, changed
        self.fitting = BackgroundResult[Fitted](context.frame.guard, changed)
        self._uploads = Uploads(context, changed)
        self._adoptions: dict[str, UndoEntry] = {}  # by the fit's repr, since a fit cannot be hashed

    def follow(self, analysis: Analysis) -> None:
        def work(watch: Watch) -> Fitted:
            played = who_played(analysis.rated, analysis.plays, analysis.results)
            return Fitted(analysis.rated, calibrate(self._workspace, analysis.rated, watch), played)

        self.fitting.ask(analysis, work)

    def stop(self) -> None:
        if self.fitting.pending:
            self.fitting.forget()

    def markup(self, analysis: Analysis, findings: list[Markup] | None) -> list[Markup]:
        fitted = self.fitting.value
        body = h(
            "div.stack.scroll",
            self._uploads.markup(),
            findings,
            self._uploads.imports_markup(analysis.plays.imports),
            h("h4.analysis-section", "Calibration"),
            self._in_force(analysis.rated),
            self._outcome(fitted.rated, fitted.calibration)
            if fitted
            else self.fitting.pending and h("p.note", "Fitting…"),
        )
        chooser = upload("Upload logs", self._uploads.upload, "small", multiple=True)
        return [h("div.row", h("h3.grow", "Players’ results"), chooser), body]

    def _in_force(self, rated: RatedBoards) -> Markup | None:
        settings = rated.state.settings
        if not settings.fits:
            return None
        if not settings.weights:
            return h(
                "p.note", "A fit for an earlier difficulty model is set aside. The model’s own weights are in force."
            )
        text = f"A fit is in force. {settings.fits[-1].note}"
        back = button("Undo the fit", act(self.undo, settings.fits[-1]), icon="undo", kind="small")
        return h("div.row.analysis-adopted", h("div.grow", text), back)

    def _outcome(self, rated: RatedBoards, calibration: Calibration) -> list[object]:
        fit, surprises = calibration.fit, calibration.surprises[:MOST_NUMBERED]
        tone: Tone = "info" if not fit else "good" if fit.convincing else "warn"
        offer = fit and fit.convincing and not is_adopted(rated, calibration)
        return [
            [remark("bad", fault) for fault in calibration.faults],
            remark(tone, h("b", words.conclusion(calibration))),
            fit and [self._agreements(fit), h("p.note", words.AGREEMENT)],
            offer and self._offer(),
            h(
                "p.note",
                " ".join(([f"From {words.evidence(calibration)}."] if fit else []) + words.accounts(calibration)),
            ),
            fit and self._weights(rated, fit),
            surprises
            and [h("h4", "Boards that surprised"), h("ol.analysis-surprises", map(self._surprise, surprises))],
        ]

    def _offer(self) -> Markup:
        effect = h("span.note", "Scores and bands move together. Published days stay as they are.")
        return h("div.row", button("Adopt this fit", self.adopt, icon="check", kind="primary"), effect)

    def _agreements(self, fit: Fit) -> Markup:
        def cell(correlation: Correlation | None) -> Markup:
            value, _, interval = words.correlation_text(correlation).partition(" (")
            return h("td", [h("b", value), h("div.note", interval[:-1])] if correlation else h("span.note", value))

        rows = (h("tr", h("td", label), map(cell, correlations)) for label, *correlations in fit.agreements)
        return _table("Agreement with players", ("Score", "Overall", "Within weekdays"), rows)

    def _weights(self, rated: RatedBoards, fit: Fit) -> Markup:
        model = rated.game.difficulty.model
        rows = (
            h("tr", h("td", heading(name), title=model.metrics[name]), (h("td", f"{w:.2f}") for w in (own, fitted)))
            for (name, own), fitted in zip(model.weights.items(), fit.weights.values(), strict=True)
        )
        return h("details", h("summary", "The weights"), _table("Weights", ("Metric", "Model’s own", "Fitted"), rows))

    def _surprise(self, surprise: Surprise) -> Markup:
        board = surprise.observed
        return h(
            "li",
            h(
                "div.row",
                h("b.clip", board.title),
                h("span.note.grow", day_name(board.date)),
                board.name and button("Open", act(self._context.edit, board.name), kind="small quiet"),
            ),
            h("p.note", words.surprise_text(surprise)),
        )

    def adopt(self) -> None:
        if fitted := self.fitting.value:
            adopt(self._workspace, fitted.rated, fitted.calibration)
            announce(self._context, self._recorded(self._workspace.settings.fits[-1]), self._changed)

    def undo(self, fit: AdoptedFit) -> None:
        undo(self._context, self._recorded(fit), self._changed)

    def _recorded(self, fit: AdoptedFit) -> UndoEntry:
        """Return a fit's entry in the history, adding one if the fit was adopted elsewhere."""
        history, entry = self._context.planner.history, self._adoptions.get(repr(fit))
        if not (entry and entry in history):
            entry = UndoEntry("Adopted the fit’s weights and bands.", partial(undo_weights, self._workspace, fit))
            self._adoptions[repr(fit)] = history.record(entry)
        return entry


def _table(label: str, headings: tuple[str, ...], rows: object) -> Markup:
    head = h("thead", h("tr", (h("th", name, scope="col") for name in headings)))
    return h("table.table", head, h("tbody", rows), aria_label=label)
