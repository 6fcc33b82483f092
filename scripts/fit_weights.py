"""Fit Beamzag's score and interest to the model-labelled boards: `python scripts/fit_weights.py`.

It prints the weights for `studio/games/beamzag/difficulty/model.py`, and the figures of docs/difficulty.md.
"""

import json
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import pandas as pd
from scipy.optimize import nnls

import studio
from studio.games.beamzag.difficulty.model import INTEREST_WEIGHTS, WEIGHTS

LABELLED = Path(__file__).parents[1] / "tests/games/beamzag/difficulty/labelled.jsonl"
POINTS_A_LABEL = 5  # the labels run from 1 to 10. Scores are about five times that
RIDGE = 10.0  # shrinks the weights of measures that overlap towards each other
UNSHRUNK = ("mirrors", "twin")  # these set the weekday's level, so they are fitted freely
FOLDS, SHUFFLES = 8, 20


def labelled() -> pd.DataFrame:
    rows = []
    for case in map(json.loads, LABELLED.read_text(encoding="utf-8").splitlines()):
        labels = {name: np.mean(case[name]) for name in ("difficulty", "enjoyment")}
        metrics = studio.rate(studio.loads(case["board"])).metrics
        rows.append({**metrics, **labels, "failed": sum(case["tries"]), "group": case["batch"] + case["weekday"]})
    return pd.DataFrame(rows)


def fitted(table: pd.DataFrame, names: Sequence[str], label: str) -> pd.Series:
    """Return the weights of a ridge regression in which none may be negative."""
    measures = table[list(names)].astype(float)
    shrinking = np.diag(np.sqrt(RIDGE) * measures.std() * [name not in UNSHRUNK for name in names])
    target = np.concatenate([table[label] - table[label].mean(), np.zeros(len(names))])
    return pd.Series(nnls(np.vstack([measures - measures.mean(), shrinking]), target)[0], names)


def within_weekdays(table: pd.DataFrame, one: pd.Series, other: pd.Series) -> float:
    return one.groupby(table.group).rank(pct=True).corr(other.groupby(table.group).rank(pct=True))


def held_out(table: pd.DataFrame, names: Sequence[str], label: str, seed: int) -> pd.Series:
    """Return each board's estimate by weights that were fitted without it."""
    folds, estimates = np.random.default_rng(seed).permutation(len(table)) % FOLDS, pd.Series(0.0, table.index)
    for fold in range(FOLDS):
        rest, left_out = table[folds != fold], table[folds == fold]
        centred = left_out[list(names)] - rest[list(names)].mean()
        estimates[folds == fold] = centred @ fitted(rest, names, label) + rest[label].mean()
    return estimates


def main() -> None:
    table = labelled()
    for label, names, scale in (
        ("difficulty", list(WEIGHTS), POINTS_A_LABEL),
        ("enjoyment", list(INTEREST_WEIGHTS), 1),
    ):
        weights = fitted(table, names, label)
        estimates = [held_out(table, names, label, seed) for seed in range(SHUFFLES)]
        within = np.mean([within_weekdays(table, each, table[label]) for each in estimates])
        across = np.mean([each.corr(table[label], method="spearman") for each in estimates])
        start = table[label].mean() - table[names].mean() @ weights
        print(f"{label}: {(scale * weights).round(2).to_dict()}, from {scale * start:.2f}")
        print(f"  held out, rank correlation {within:.2f} within a weekday and {across:.2f} across the week")
    tries = within_weekdays(table, table.tries, table.failed)
    print(f"tries: rank correlation {tries:.2f} with the labelled failed tries, within a weekday")


if __name__ == "__main__":
    main()
