"""The score set against plays: how well it agrees, which boards surprised, and weights that agree better."""

import datetime as dt
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Protocol

import numpy as np

from studio.core.board import Board
from studio.core.game import AnyGame
from studio.core.rating import Weights
from studio.core.watch import Watch
from studio.results.counted_plays import left_out
from studio.results.fit.regression import Correlation, Indices, fit_weights, held_out_scores, rank_correlation
from studio.results.fit.timings import UNEXPLAINED, Array, Timing, is_exact, merged, timing_of, timings
from studio.results.plays import PlayLog
from studio.results.store import read_plays
from studio.results.totals import DayTotals, with_boards
from studio.workspace.facts import Facts, facts
from studio.workspace.state import State
from studio.workspace.workspace import Workspace

FEWEST_BOARDS, FEWEST_WINS = 20, 40
UNRATED, TOO_BRIEF = "on a board that has no score", "left too early to tell anything"
UNTIMED = "won with no time"

_FEWEST_FOR_A_LINE = 8
_SURPRISE = np.log(1.5)
# Held-out scores are not independent, so on pure noise the interval clears 0 more often than its 2.5%.
_CONVINCING = 0.1


class Rated(Protocol):
    """A workspace at one moment, with what proving and rating say of its boards."""

    @property
    def state(self) -> State: ...

    @property
    def facts(self) -> Mapping[str, Facts]: ...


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
    live: bool  # whether it rests on daily totals

    @property
    def agreements(self) -> tuple[Agreement, ...]:
        return self.fitted, self.own, self.baseline

    @property
    def convincing(self) -> bool:
        """Whether the fit ranks boards clearly better than chance.

        With a live game it must also do so within weekdays, because its audience changes through the week too.
        """
        overall, within = self.fitted.overall, self.fitted.within_weekdays
        return bool(overall and overall.low > _CONVINCING and (not self.live or (within and within.low > 0)))


@dataclass(frozen=True, eq=False)
class Calibration:
    used: Sequence[PlayLog]
    totals: Sequence[DayTotals]  # those that are used
    totals_left_out: int  # days with no time, or no board that has a score
    left_out: Mapping[str, int]  # plays, by reason
    faults: Sequence[str]
    boards: Sequence[Observed]
    fit: Fit | None  # None with too few plays

    @property
    def wins(self) -> int:
        return _wins(self.used, self.totals)

    def line(self, scores: Sequence[float] | Array) -> tuple[float, float] | None:
        """Return the slope and intercept of log seconds on some score of each board."""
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


def calibrate(workspace: Workspace, rated: Rated, watch: Watch | None = None) -> Calibration:
    """Compare the score with the plays, and fit new weights. It changes nothing, and its result is repeatable."""
    watch, game = watch or Watch(), rated.state.settings.game
    found = read_plays(workspace, watch)
    logs = sorted((log for log in found.logs if log.board.game == game.name), key=lambda log: log.id)
    reasons = [reason or (None if log.timed else UNTIMED) for log, reason in zip(logs, left_out(logs), strict=True)]
    counting = [log for log, reason in zip(logs, reasons, strict=True) if not reason]
    days = [(day, day.board, timing_of(day)) for day in with_boards(rated.state, found.totals)]
    played = [*(log.board for log in counting), *(board for _, board, timing in days if board and timing)]
    metrics_of = _metrics(workspace, rated, played, watch)
    watch.report("Fitting the score to the plays")
    timed = timings([log for log in counting if log.board.fingerprint in metrics_of], watch)
    used = [log for log in counting if log.board.fingerprint in timed]
    untimed = (log.board.fingerprint for log in counting if log.board.fingerprint not in timed)
    reasons += [TOO_BRIEF if fingerprint in metrics_of else UNRATED for fingerprint in untimed]
    entries = rated.state.by_fingerprint

    def observed(board: Board, date: dt.date | None, timing: Timing) -> Observed:
        entry, metrics = entries.get(board.fingerprint), metrics_of[board.fingerprint]
        name, date = (entry.name, entry.date or date) if entry else (None, date)
        title = entry.title if entry else board.labels.title or "A board that has since changed"
        return Observed(board, name, date, title, metrics, rated.state.settings.score(metrics), timing)

    sample = {log.board.fingerprint: log for log in sorted(used, key=lambda log: bool(log.date))}
    tested = [observed(sample[key].board, sample[key].date, timing) for key, timing in timed.items()]
    live = {
        day: observed(b, day.date, timing) for day, b, timing in days if b and timing and b.fingerprint in metrics_of
    }
    boards, totals = _together(tested, list(live.values())), list(live)
    enough = len(boards) >= FEWEST_BOARDS and _wins(used, totals) >= FEWEST_WINS
    fit = _fit(game, boards, bool(totals), watch) if enough else None
    unused = Counter(filter(None, reasons))
    return Calibration(used, totals, len(days) - len(totals), unused, found.faults, boards, fit)


def _wins(logs: Sequence[PlayLog], totals: Sequence[DayTotals]) -> int:
    return sum(map(is_exact, logs)) + round(sum(day.solvers for day in totals))


def _together(tested: Sequence[Observed], live: Sequence[Observed]) -> list[Observed]:
    """Merge testers' timings with a live game's. Testers' are first shifted, since they differ from the public."""
    shift = 0.0
    if tested and live:
        boards, root = [*tested, *live], np.sqrt(_trust([*tested, *live]))
        design = np.array([(1, board.score, index < len(tested)) for index, board in enumerate(boards)], dtype=float)
        shift = float(np.linalg.lstsq(design * root[:, None], _levels(boards) * root)[0][2])
    found = {b.board.fingerprint: b._replace(timing=b.timing._replace(level=b.timing.level - shift)) for b in tested}
    for board in live:
        other = found.get(board.board.fingerprint)
        found[board.board.fingerprint] = board._replace(timing=merged(board.timing, other.timing)) if other else board
    return list(found.values())


def _metrics(
    workspace: Workspace, rated: Rated, boards: Sequence[Board], watch: Watch
) -> dict[str, Mapping[str, float]]:
    """Return the metrics of each played board that can be rated, by fingerprint."""
    entries = rated.state.entries
    known = {e.board.fingerprint: rated.facts[e.name] for e in entries if e.board and e.name in rated.facts}
    gone = {board.fingerprint: board for board in boards if board.fingerprint not in known}
    for index, (fingerprint, board) in enumerate(gone.items()):
        watch.report("Rating boards that have changed since they were played", index / len(gone))
        known[fingerprint] = facts(workspace, board, watch=watch)
    return {fingerprint: found.metrics for fingerprint, found in known.items() if found.metrics}


def _levels(boards: Sequence[Observed]) -> Array:
    return np.array([board.timing.level for board in boards])


def _trust(boards: Sequence[Observed]) -> Array:
    """Return each board's weight in the fit. It levels off, since a board with a thousand plays is still one."""
    return np.array([1 / (board.timing.error**2 + UNEXPLAINED**2) for board in boards])


def _fit(game: AnyGame, boards: Sequence[Observed], live: bool, watch: Watch) -> Fit:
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
        overall, within = (
            rank_correlation(scores, levels, groups, watch, trust) for groups in (weekdays * 0, weekdays)
        )
        return Agreement(label, overall, within)

    scores = held_out(metrics, own)
    return Fit(
        dict(zip(model.weights, fit_weights(metrics, levels, trust, own).round(4).tolist(), strict=True)),
        scores,
        agreement("Fitted weights", scores),
        agreement("The model’s own weights", metrics @ own),
        agreement(f"Size and {game.supply} alone", held_out(sizes, np.ones(len(model.baseline)))),
        live,
    )
