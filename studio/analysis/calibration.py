"""The score set against plays: how well it agrees, which boards surprised, and weights that agree better."""

import datetime as dt
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from studio.analysis.counted_plays import left_out
from studio.analysis.rated_boards import RatedBoards
from studio.analysis.regression import Correlation, Indices, fit_weights, held_out_scores, rank_correlation
from studio.analysis.timings import Array, Timing, is_exact, timings
from studio.core.board import Board
from studio.core.game import AnyGame
from studio.core.rating import Weights
from studio.core.watch import Watch
from studio.workspace.facts import facts
from studio.workspace.plays.log import PlayLog, read_plays
from studio.workspace.workspace import Workspace

FEWEST_BOARDS, FEWEST_WINS = 20, 40
UNRATED, TOO_BRIEF = "on a board that has no score", "left too early to tell anything"

_FEWEST_FOR_A_LINE = 8
_UNEXPLAINED = 0.25  # log seconds of a board's level that no metric could predict, however many plays there are
_SURPRISE = np.log(1.5)
# Held-out scores are not independent, so on pure noise the interval clears 0 more often than its 2.5%.
_CONVINCING = 0.1


class Observed(NamedTuple):
    """A board that has been played."""

    board: Board
    name: str | None  # None once it has been edited or deleted
    date: dt.date | None
    title: str
    metrics: Mapping[str, float]
    score: float
    timing: Timing

    @property
    def seconds(self) -> float:
        return float(np.exp(self.timing.level))


class Surprise(NamedTuple):
    observed: Observed
    expected: float  # seconds


class Agreement(NamedTuple):
    label: str
    overall: Correlation | None
    within_weekdays: Correlation | None


class Fit(NamedTuple):
    weights: Weights  # on the scale of the model's own
    held_out: Array  # each observed board's score, from a fit that did not see it
    fitted: Agreement
    own: Agreement  # the model's own weights
    baseline: Agreement

    @property
    def agreements(self) -> tuple[Agreement, ...]:
        return self.fitted, self.own, self.baseline

    @property
    def convincing(self) -> bool:
        return bool(self.fitted.overall and self.fitted.overall.low > _CONVINCING)


@dataclass(frozen=True, eq=False)
class Calibration:
    used: Sequence[PlayLog]
    left_out: Mapping[str, int]  # plays, by reason
    faults: Sequence[str]
    boards: Sequence[Observed]
    fit: Fit | None  # None with too few plays

    @property
    def wins(self) -> int:
        return sum(map(is_exact, self.used))

    def line(self, scores: Sequence[float] | Array) -> tuple[float, float] | None:
        """The slope and intercept of log seconds on some score of each board."""
        if len(self.boards) < _FEWEST_FOR_A_LINE or np.ptp(scores) < 1e-9:
            return None
        slope, intercept = np.polyfit(scores, _levels(self.boards), 1, w=np.sqrt(_trust(self.boards)))
        return float(slope), float(intercept)

    @property
    def surprises(self) -> list[Surprise]:
        """Boards whose time is off the score's line by half again and by two standard errors, the furthest first."""
        if not (line := self.line([board.score for board in self.boards])):
            return []
        misses = [(board, board.timing.level - line[0] * board.score - line[1]) for board in self.boards]
        return [
            Surprise(board, float(np.exp(board.timing.level - miss)))
            for board, miss in sorted(misses, key=lambda pair: -abs(pair[1]))
            if abs(miss) > max(_SURPRISE, 2 * board.timing.error)
        ]


def calibrate(workspace: Workspace, rated: RatedBoards, watch: Watch | None = None) -> Calibration:
    """Changes nothing. The same plays give the same result."""
    watch, game = watch or Watch(), rated.game
    found, faults = read_plays(workspace, watch)
    logs = sorted((log for log in found if log.board.game == game.name), key=lambda log: log.id)
    reasons = left_out(logs)
    counting = [log for log, reason in zip(logs, reasons, strict=True) if not reason]
    metrics_of = _metrics(workspace, rated, counting, watch)
    watch.report("Fitting the score to the plays")
    timed = timings([log for log in counting if log.board.fingerprint in metrics_of], watch)
    used = [log for log in counting if log.board.fingerprint in timed]
    untimed = (log.board.fingerprint for log in counting if log.board.fingerprint not in timed)
    reasons += [TOO_BRIEF if fingerprint in metrics_of else UNRATED for fingerprint in untimed]
    boards = _observed(rated, used, metrics_of, timed)
    enough = len(boards) >= FEWEST_BOARDS and sum(map(is_exact, used)) >= FEWEST_WINS
    fit = _fit(game, boards, watch) if enough else None
    return Calibration(used, Counter(filter(None, reasons)), faults, boards, fit)


def _metrics(
    workspace: Workspace, rated: RatedBoards, logs: Sequence[PlayLog], watch: Watch
) -> dict[str, Mapping[str, float]]:
    """By fingerprint, for the played boards that can be rated."""
    entries = rated.state.entries
    known = {e.board.fingerprint: rated.facts[e.name] for e in entries if e.board and e.name in rated.facts}
    gone = {log.board.fingerprint: log.board for log in logs if log.board.fingerprint not in known}
    for index, (fingerprint, board) in enumerate(gone.items()):
        watch.report("Rating boards that have changed since they were played", index / len(gone))
        known[fingerprint] = facts(workspace, board, watch=watch)
    return {fingerprint: found.metrics for fingerprint, found in known.items() if found.metrics}


def _observed(
    rated: RatedBoards,
    logs: Sequence[PlayLog],
    metrics_of: Mapping[str, Mapping[str, float]],
    timed: Mapping[str, Timing],
) -> list[Observed]:
    entries = {entry.board.fingerprint: entry for entry in reversed(rated.state.entries) if entry.board}
    sample = {log.board.fingerprint: log for log in sorted(logs, key=lambda log: bool(log.date))}
    boards = []
    for fingerprint, timing in timed.items():
        log, entry, metrics = sample[fingerprint], entries.get(fingerprint), metrics_of[fingerprint]
        name, date = (entry.name, entry.date or log.date) if entry else (None, log.date)
        title = entry.title if entry else log.board.labels.title or "A board that has since changed"
        score = rated.game.difficulty.model.score(metrics, rated.state.settings.weights)
        boards.append(Observed(log.board, name, date, title, metrics, score, timing))
    return boards


def _levels(boards: Sequence[Observed]) -> Array:
    return np.array([board.timing.level for board in boards])


def _trust(boards: Sequence[Observed]) -> Array:
    """A board with a thousand plays is still one board."""
    return np.array([1 / (board.timing.error**2 + _UNEXPLAINED**2) for board in boards])


def _fit(game: AnyGame, boards: Sequence[Observed], watch: Watch) -> Fit:
    model, levels, trust = game.difficulty.model, _levels(boards), _trust(boards)
    weekdays = np.array([board.date.weekday() if board.date else -1 for board in boards])
    metrics, sizes = (
        np.array([[board.metrics[name] for name in names] for board in boards], dtype=float)
        for names in (model.weights, model.baseline)
    )
    own = np.array(list(model.weights.values()))

    def held_out(columns: Array, prior: Array) -> Array:
        def fit(rows: Indices) -> Array:
            watch.check()
            return fit_weights(columns[rows], levels[rows], trust[rows], prior)

        return held_out_scores(columns, weekdays, fit)

    def agreement(label: str, scores: Array) -> Agreement:
        overall, within = (rank_correlation(scores, levels, groups, watch) for groups in (weekdays * 0, weekdays))
        return Agreement(label, overall, within)

    scores = held_out(metrics, own)
    return Fit(
        dict(zip(model.weights, fit_weights(metrics, levels, trust, own).round(4).tolist(), strict=True)),
        scores,
        agreement("Fitted weights", scores),
        agreement("The model’s own weights", metrics @ own),
        agreement(f"Size and {game.supply} alone", held_out(sizes, np.ones(len(model.baseline)))),
    )
