"""Putting a fit in force, with the bands moved along so that they keep their meaning."""

from statistics import fmean, pstdev

from studio.core.errors import Refused
from studio.core.rating import Weights
from studio.core.recipe import Band
from studio.results.fit.calibration import Calibration, Rated
from studio.results.fit.calibration_words import conclusion, evidence
from studio.workspace.series.weights import adopt_weights
from studio.workspace.workspace import Workspace

_FEWEST_FOR_A_SPREAD = 8


def is_adopted(rated: Rated, calibration: Calibration) -> bool:
    return bool(calibration.fit and calibration.fit.weights == rated.state.settings.weights)


def adopt(workspace: Workspace, rated: Rated, calibration: Calibration) -> None:
    """Put a convincing fit in force, with the bands rescaled. `undo_weights` takes it back."""
    if not (calibration.fit and calibration.fit.convincing):
        raise Refused(f"Nothing was adopted. {conclusion(calibration)}")
    if workspace.settings != rated.state.settings:
        raise Refused("The workspace’s settings changed during the fit, so nothing was adopted. Try again.")
    if not is_adopted(rated, calibration):
        weights = calibration.fit.weights
        bands = [_carried(rated, calibration, weights, weekday) for weekday in range(7)]
        pace = calibration.line(
            [rated.state.settings.game.difficulty.model.score(b.metrics, weights) for b in calibration.boards]
        )
        adopt_weights(workspace, weights, f"It was fitted to {evidence(calibration)}.", bands, pace)


def _carried(rated: Rated, calibration: Calibration, weights: Weights, weekday: int) -> Band:
    """Return a weekday's band, moved and stretched as its scores are, so that about the same boards lie in it."""
    settings, model = rated.state.settings, rated.state.settings.game.difficulty.model
    low, high = settings.week[weekday].band
    days = (entry for entry in rated.state.entries if entry.date and entry.date.weekday() == weekday)
    sample = [known.metrics for entry in days if (known := rated.facts.get(entry.name)) and known.metrics]
    if not sample:
        nearest = sorted(calibration.boards, key=lambda board: abs(board.score - (low + high) / 2))
        sample = [board.metrics for board in nearest[:_FEWEST_FOR_A_SPREAD]]
    old, new = ([model.score(metrics, each) for metrics in sample] for each in (settings.weights, weights))
    stretch = fmean(new) / fmean(old) if fmean(old) else 1.0
    if len(sample) >= _FEWEST_FOR_A_SPREAD and pstdev(old):
        # Never much narrower, or the generator could not hit it.
        stretch = max(pstdev(new) / pstdev(old), stretch / 2)
    return Band(*(round(max(fmean(new) + (end - fmean(old)) * stretch, 0.0), 1) for end in (low, high)))
