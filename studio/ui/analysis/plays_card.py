"""Plays and calibration: uploading logs, the fit, and adopting or undoing it."""

from collections.abc import Callable

from markupsafe import Markup

from studio.analysis import calibration_words as words
from studio.analysis.adoption import adopt, is_adopted
from studio.analysis.calibration import Calibration, Fit, Surprise, calibrate
from studio.analysis.charts.observed import MOST_NUMBERED
from studio.analysis.rated_boards import RatedBoards
from studio.analysis.regression import Correlation
from studio.analysis.table_words import heading
from studio.core.errors import StudioError
from studio.core.watch import Progress
from studio.core.words import day_name
from studio.ui.kit.controls import Tone, button, progress, remark, upload
from studio.ui.kit.html import act, h
from studio.ui.kit.jobs import BackgroundResult, Job
from studio.ui.kit.panel import Upload
from studio.ui.screen import AppContext, Navigation
from studio.workspace.plays.importing import ImportedPlays, import_plays
from studio.workspace.plays.log import stamps
from studio.workspace.weights import undo_weights

_SECONDS_BETWEEN_LOOKS = 2.0


class PlaysCard:
    def __init__(self, context: AppContext, changed: Callable[[], object]) -> None:
        self._context, self._workspace, self._changed = context, context.workspace, changed
        guard = context.frame.guard
        self.fitting: BackgroundResult[Calibration] = BackgroundResult(guard, changed)
        self._importing, self._looking = Job(guard), Job(guard)
        self._rated: RatedBoards | None = None
        self._uploads: list[Upload] = []  # the first is being read
        self._news: list[tuple[Tone, str]] = []

    def follow(self, rated: RatedBoards) -> None:
        """The shell watches boards and not plays, so this looks again every little while."""
        self._rated = rated
        if not self._uploads:
            self.fitting.ask((rated, stamps(self._workspace)), lambda watch: calibrate(self._workspace, rated, watch))
        if not self._looking.running:
            self._looking.later(_SECONDS_BETWEEN_LOOKS, self._changed)

    def stop(self) -> None:
        self._looking.abandon()
        self._news = []
        if self.fitting.pending:
            self.fitting.forget()

    def markup(self, rated: RatedBoards) -> list[Markup]:
        chooser = upload("Upload logs", self.upload, "small", multiple=True)
        reading = self._uploads and progress(Progress(f"Reading {self._uploads[0].name}", None), self.cancel)
        calibration = self.fitting.value
        body = h(
            "div.stack.scroll",
            reading,
            (remark(*news) for news in self._news),
            self._in_force(rated),
            calibration and self._outcome(rated, calibration),
        )
        return [h("div.row", h("h3.grow", "Calibration"), chooser), body]

    def _in_force(self, rated: RatedBoards) -> Markup | None:
        settings = rated.state.settings
        if not settings.fits:
            return None
        lapsed = "A fit was adopted, but the model has changed since, so its own weights are in force. Fit again."
        text = f"A fit is in force. {settings.fits[-1].note}" if settings.weights else lapsed
        undo = button("Undo the fit", self.undo, icon="undo", kind="small")
        return h("div.row.analysis-adopted", h("div.grow", text), undo)

    def _outcome(self, rated: RatedBoards, calibration: Calibration) -> list[object]:
        fit, surprises = calibration.fit, calibration.surprises[:MOST_NUMBERED]
        tone: Tone = "info" if not fit else "good" if fit.convincing else "warn"
        offer = fit and fit.convincing and not is_adopted(rated, calibration)
        return [
            [remark("bad", fault) for fault in calibration.faults],
            remark(tone, h("b", words.conclusion(calibration))),
            fit and [self._agreements(fit), h("p.note", words.AGREEMENT)],
            offer and self._offer(),
            h("p.note", " ".join([f"From {words.evidence(calibration)}."] * bool(fit) + words.accounts(calibration))),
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
                board.name and button("Open", act(self.open, board.name), kind="small quiet"),
            ),
            h("p.note", words.surprise_text(surprise)),
        )

    def open(self, name: str) -> None:
        self._context.go("design", Navigation(name=name))

    def adopt(self) -> None:
        if self._rated and self.fitting.value:
            adopt(self._workspace, self._rated, self.fitting.value)
            self._context.frame.say("The score now uses the fitted weights.", offer=("Undo", self.undo))
            self._changed()

    def undo(self) -> None:
        undo_weights(self._workspace)
        self._context.frame.say("The weights and bands are as they were before the fit.")
        self._changed()

    def upload(self, file: Upload) -> None:
        self._uploads.append(file)
        if len(self._uploads) == 1:
            self._read_next()

    def cancel(self) -> None:
        del self._uploads[1:]
        self._importing.cancel()

    def _read_next(self) -> None:
        if self._uploads:
            file = self._uploads[0]
            self._importing.start(
                lambda watch: import_plays(self._workspace, *file, watch), self._imported, failed=self._refused
            )
        self._changed()

    def _imported(self, imported: ImportedPlays) -> None:
        text = f"{self._uploads[0].name}: {imported.summary} {imported.warning}"
        self._tell("warn" if imported.strays else "good", text)

    def _refused(self, error: Exception) -> None:
        self._tell("bad", str(error) if isinstance(error, StudioError) else f"That did not work. {error!r}")
        if not isinstance(error, StudioError):
            raise error  # so that the guard keeps its traceback

    def _tell(self, tone: Tone, text: str) -> None:
        self._news.insert(0, (tone, text))
        del self._uploads[0]
        self._read_next()


def _table(label: str, headings: tuple[str, ...], rows: object) -> Markup:
    head = h("thead", h("tr", (h("th", name, scope="col") for name in headings)))
    return h("table.table", head, h("tbody", rows), aria_label=label)
