"""How long each board takes a typical tester, from plays of which some were cut short.

The model: log seconds = the board's level + the tester's slowness + normal noise. A play that ended without an
unaided win says only that the time would have been longer, so it enters by its survival function (it is censored).
"""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import scipy  # its parts are slow to load, and load when first used
from numpy.typing import NDArray

from studio.core.watch import Watch
from studio.results.plays import PlayLog, PlayOutcome
from studio.results.totals import DayTotals

Array = NDArray[np.float64]

# Standard deviations, in log seconds, that are expected before any play is seen.
_BOARDS_DIFFER, _TESTERS_DIFFER, _NOISE = 1.5, 0.6, 0.5
_NOISE_WORTH = 5  # plays
SPREAD_OF_A_MEDIAN = 1.0  # of one player's log seconds, times the 1.25 by which a median is less sure than a mean
UNEXPLAINED = 0.25  # log seconds of a board's level that no metric could predict, however many plays there are


class Timing(NamedTuple):
    level: float  # log seconds
    error: float  # its standard error
    plays: int
    cut_short: int


def is_exact(log: PlayLog) -> bool:
    return log.outcome is PlayOutcome.WON and not log.hints


def timing_of(day: DayTotals) -> Timing | None:
    """Return the timing of a live game's day, which is surer the more solvers it had."""
    if not day.median_seconds:
        return None
    error = SPREAD_OF_A_MEDIAN / max(day.solvers, 1) ** 0.5
    return Timing(float(np.log(max(day.median_seconds, 1))), error, day.players, day.players - round(day.solvers))


def merged(one: Timing, other: Timing) -> Timing:
    trust = np.array([one.error, other.error]) ** -2
    level = float(np.average([one.level, other.level], weights=trust))
    return Timing(level, float(trust.sum() ** -0.5), one.plays + other.plays, one.cut_short + other.cut_short)


def timings(logs: Sequence[PlayLog], watch: Watch) -> dict[str, Timing]:
    """Estimate each board's timing, by fingerprint. A board that was only ever left early gets none."""
    if not any(map(is_exact, logs)):
        return {}
    fingerprints, board = np.unique([log.board.fingerprint for log in logs], return_inverse=True)
    tester = np.unique([log.tester.casefold() for log in logs], return_inverse=True)[1]
    time, exact = np.log([max(log.seconds, 1.0) for log in logs]), np.array([is_exact(log) for log in logs])
    typical = float(time[exact].mean())
    levels, information = _Likelihood(board, tester, time - typical, exact, watch).maximum()
    telling = np.bincount(board, exact | (time > typical))
    plays, cut_short = Counter(board.tolist()), Counter(board[~exact].tolist())
    return {
        str(fingerprint): Timing(typical + float(levels[i]), float(information[i] ** -0.5), plays[i], cut_short[i])
        for i, fingerprint in enumerate(fingerprints)
        if telling[i]
    }


class _Likelihood:
    """The likelihood of the plays, as a function of the boards' levels, the testers' slowness and the noise."""

    def __init__(
        self, board: NDArray[np.intp], tester: NDArray[np.intp], time: Array, exact: NDArray[np.bool_], watch: Watch
    ) -> None:
        self._boards = int(board.max()) + 1
        self._board, self._tester = board, tester + self._boards
        self._time, self._exact, self._watch = time, exact, watch
        self._prior = np.repeat([_BOARDS_DIFFER**-2, _TESTERS_DIFFER**-2], [self._boards, tester.max() + 1])
        self._wins = self._totals(exact.astype(float))
        # The search runs in these units, in which the curvature is about the same in every direction.
        self._units = np.append(self._wins / _NOISE**2 + self._prior, 2 * exact.sum() + _NOISE_WORTH) ** -0.5

    def maximum(self) -> tuple[Array, Array]:
        """Return each board's level, and the inverse of its variance."""
        start = np.append(np.zeros(len(self._prior)), np.log(_NOISE)) / self._units
        found = scipy.optimize.minimize(self._cost, start, jac=True, method="L-BFGS-B", options={"ftol": 1e-12})
        best = found.x * self._units
        surprise, pull = self._residuals(best)
        curvature = self._totals(np.where(self._exact, 1.0, pull * (pull - surprise)))
        return best[: self._boards], (curvature * np.exp(-2 * best[-1]) + self._prior)[: self._boards]

    def _totals(self, values: Array) -> Array:
        size = len(self._prior)
        return np.bincount(self._board, values, size).astype(float) + np.bincount(self._tester, values, size)

    def _residuals(self, point: Array) -> tuple[Array, Array]:
        """Return each play's residual in units of noise, and the slope of its cost in that."""
        surprise = (self._time - point[self._board] - point[self._tester]) * np.exp(-point[-1])
        hazard = np.exp(-(surprise**2) / 2 - scipy.special.log_ndtr(-surprise)) / np.sqrt(2 * np.pi)
        return surprise, np.where(self._exact, surprise, hazard)

    def _cost(self, scaled: Array) -> tuple[float, Array]:
        self._watch.check()
        point = scaled * self._units
        effects, log_noise = point[:-1], point[-1]
        surprise, pull = self._residuals(point)
        cost = np.where(self._exact, surprise**2 / 2 + log_noise, -scipy.special.log_ndtr(-surprise)).sum()
        cost += self._prior @ effects**2 / 2
        # Laplace's term for integrating the effects out. Without it, one play a board would be fitted with no noise.
        data = self._wins * np.exp(-2 * log_noise)
        doubt = _NOISE**2 * np.exp(-2 * log_noise)
        cost += np.log(data + self._prior).sum() / 2 + _NOISE_WORTH * (doubt / 2 + log_noise)
        by_effects = self._prior * effects - self._totals(pull) * np.exp(-log_noise)
        by_noise = self._exact.sum() - pull @ surprise - (data / (data + self._prior)).sum()
        return float(cost), np.append(by_effects, by_noise + _NOISE_WORTH * (1 - doubt)) * self._units
