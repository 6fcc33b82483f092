"""Weights from boards' timings, and how well a score ranks boards that it was not fitted on."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
import scipy
from numpy.typing import NDArray

from studio.core.watch import Watch
from studio.results.fit.timings import Array

Indices = NDArray[np.intp]

_FOLDS = 10
_RESAMPLES = 1000
_STRENGTHS = np.logspace(-1, 4, 16)  # of the ridge, each worth about that many boards
# No metric drops out altogether, so that the score still tells the boards of one weekday apart.
_FLOOR = 0.02


class Correlation(NamedTuple):
    """Spearman's rank correlation, with a 95% interval from resampling boards."""

    value: float
    low: float
    high: float

    def __str__(self) -> str:
        return f"{self.value:.2f} ({self.low:.2f} to {self.high:.2f})".replace("-", "−")


def fit_weights(metrics: Array, levels: Array, trust: Array, prior: Array) -> Array:
    """Fit weights by ridge regression towards a multiple of the `prior` weights, with none negative.

    `metrics` has a row for each board, and `trust` weighs the rows. Leave-one-out error chooses the ridge's strength.
    The result is scaled so that the mean score stays the prior's.
    """
    root = np.sqrt(trust / trust.mean())
    spread = np.where(np.ptp(metrics, axis=0) > 1e-9, metrics.std(axis=0), 1.0)
    design = (metrics - np.average(metrics, axis=0, weights=trust)) / spread * root[:, None]
    target = (levels - np.average(levels, weights=trust)) * root
    guess = design @ (prior * spread)
    centre = prior * spread * max(guess @ target / max(guess @ guess, 1e-9), 0.0)
    ridge = np.sqrt(_best_strength(design, target - design @ centre))
    system = np.vstack([design, ridge * np.eye(len(prior))]), np.append(target, ridge * centre)
    found = scipy.optimize.nnls(*system)[0] / spread
    means = metrics.mean(axis=0)
    if means @ found <= 1e-9:
        return prior
    return (1 - _FLOOR) * found * (means @ prior) / (means @ found) + _FLOOR * prior


def _best_strength(design: Array, target: Array) -> float:
    axes, lengths, _ = np.linalg.svd(design, full_matrices=False)

    def error(strength: float) -> float:
        kept = lengths**2 / (lengths**2 + strength)
        leverage = np.minimum(axes**2 @ kept + 1 / len(target), 0.99)
        return float(np.mean(((target - axes @ (kept * (axes.T @ target))) / (1 - leverage)) ** 2))

    return float(min(_STRENGTHS, key=error))


def held_out_scores(metrics: Array, weekdays: Indices, fit: Callable[[Indices], Array]) -> Array:
    """Score each board with the weights that `fit` gives for the other folds. Weekdays are dealt evenly to folds."""
    dealt = np.lexsort((np.random.default_rng(0).random(len(metrics)), weekdays))
    scores = np.empty(len(metrics))
    for fold in range(_FOLDS):
        held = dealt[fold::_FOLDS]
        scores[held] = metrics[held] @ fit(np.setdiff1d(dealt, held))
    # Boards with equal metrics must tie, or the luck of their folds would be ranked.
    alike = np.unique(metrics, axis=0, return_inverse=True)[1].ravel()
    return (np.bincount(alike, scores) / np.bincount(alike))[alike]


def rank_correlation(
    scores: Array, levels: Array, groups: Indices, watch: Watch, trust: Array | None = None
) -> Correlation | None:
    """Correlate ranks within each group, leaving out group -1. Return None if the scores tell no two apart."""
    random, sums = np.random.default_rng(0), np.zeros((3, _RESAMPLES + 1))
    trust = np.ones(len(scores)) if trust is None else trust
    for group in np.unique(groups[groups >= 0]):
        members = np.flatnonzero(groups == group)
        samples = np.vstack([members, random.choice(members, (_RESAMPLES, len(members)))])
        for rows in np.array_split(np.arange(len(samples)), 10):
            watch.check()
            weights = trust[samples[rows]]
            one, other = (_centred_ranks(values[samples[rows]], weights) for values in (scores.round(9), levels))
            sums[:, rows] += np.sum(np.array([one * other, one**2, other**2]) * weights, axis=2)
    scale = np.sqrt(sums[1] * sums[2])
    if scale[0] < 1e-12:
        return None
    values = sums[0] / np.where(scale > 1e-12, scale, 1.0)
    return Correlation(float(values[0]), *map(float, np.percentile(values[1:], [2.5, 97.5])))


def _centred_ranks(samples: Array, weights: Array) -> Array:
    ranks = scipy.stats.rankdata(samples, axis=1) / samples.shape[1]
    return ranks - np.average(ranks, axis=1, weights=weights, keepdims=True)
