"""Settings that were stored under an earlier difficulty model, carried over to today's.

This happens as they are read. The file follows when the settings are next changed, so opening writes nothing.
"""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import tomli

from studio.core.rating import Weights
from studio.core.recipe import WEEKDAYS, Band, Recipe
from studio.workspace.series.settings import Settings, read_settings
from studio.workspace.series.weekday_table import same_shape
from studio.workspace.state import State
from studio.workspace.storage.layout import CACHE, private_folder

# The default bands of each game's earlier models, Monday first. With today's, they relate the two scales.
_DEFAULT_BANDS = {
    ("beamzag", 1): ((2.5, 7), (7, 12.5), (11.5, 19), (13, 21), (16.5, 27), (22.5, 35.5), (21.5, 38.5)),
    ("beamzag", 2): ((3.5, 8), (9, 14), (12, 20), (13.5, 21.5), (17, 25.5), (20.5, 30), (23.5, 36)),
    ("reflection", 1): ((5, 8), (7, 10.5), (8.5, 12.5), (11, 18.5), (14, 27.5), (16, 44.5), (19, 77)),
}
# The earlier models whose metrics today's model still has. A fit for any other is set aside.
_SAME_METRICS = {("reflection", 1)}


def upgraded(stored: Settings) -> Settings:
    """Return the settings with every set of bands on the scale of the score that is now in force.

    A fit that is set aside stays in the settings under its old model, where `Settings.weights` passes it over.
    """
    version = stored.game.difficulty.model.version
    if stored.model == version:
        return stored
    before, fits, weights = tuple(row.band for row in stored.week), [], None
    for fit in stored.fits:
        bands_before = _carried_bands(stored, fit.bands_before, weights)
        weights = fit.weights if fit.model == stored.model else None
        bands_after = fit.bands_after and _carried_bands(stored, fit.bands_after, weights)
        model = version if weights and _keeps_fits(stored) else fit.model
        fits.append(fit._replace(model=model, bands_before=bands_before, bands_after=bands_after))
    rows = zip(stored.week, _carried_bands(stored, before, weights), strict=True)
    week = tuple(replace(row, band=band) for row, band in rows)
    return replace(stored, model=version, week=week, fits=tuple(fits), earlier_bands=before)


def _keeps_fits(stored: Settings) -> bool:
    return (stored.game.name, stored.model) in _SAME_METRICS


def _carried_bands(stored: Settings, bands: Sequence[Band], weights: Weights | None) -> tuple[Band, ...]:
    rows = enumerate(zip(stored.week, bands, strict=True))
    return tuple(_carried(stored, weekday, replace(row, band=band), weights) for weekday, (row, band) in rows)


def _carried(stored: Settings, weekday: int, row: Recipe, weights: Weights | None) -> Band:
    """Find the most similar default weekday, and rescale a row's band in the same way as that day's."""
    game, usual = stored.game, stored.game.week
    earlier = _DEFAULT_BANDS.get((game.name, stored.model))
    if not earlier or row.band == usual[weekday].band:  # a band that was left out of the file is today's already
        return row.band
    was = _scales(game.name, stored.model, weights)
    now = _scales(game.name, game.difficulty.model.version, weights if _keeps_fits(stored) else None)

    def distance(day: int) -> tuple[bool, float]:
        return not same_shape(usual[day], row), abs(sum(earlier[day]) - sum(row.band) / was[day])

    like = min(range(len(usual)), key=distance)
    (old_low, old_high), (low, high) = earlier[like], usual[like].band
    ends = (low + (end / was[like] - old_low) * (high - low) / (old_high - old_low) for end in row.band)
    return Band(*(round(max(end * now[like], 0.0), 1) for end in ends))


def _scales(game: str, model: int, weights: Weights | None) -> list[float]:
    """Return, for each weekday, a typical board's score under `weights` divided by its score under the model's own."""
    days = range(len(WEEKDAYS))
    if not weights:
        return [1.0 for _ in days]
    table = tomli.loads(Path(__file__).with_name("typical_metrics.toml").read_text(encoding="utf-8"))[game][str(model)]
    return [sum(weights.get(name, 0) * shares[day] for name, shares in table.items()) or 1.0 for day in days]


def upgrade_notice(folder: Path, settings: Settings) -> str:
    """Return what to tell the designer of an upgrade. It is empty if there was none, or this computer was told."""
    told = f"told-of-model-{settings.model}"
    if not settings.earlier_bands or (folder / CACHE / told).exists():
        return ""
    with suppress(OSError):
        (private_folder(folder, CACHE) / told).touch()
    text = (
        "The studio has a new difficulty model, so scores have changed. Published days keep theirs. "
        "The weekday table's bands were moved to the new scale: have a look at them."
    )
    if settings.weights:
        text += " The fit that you adopted stays in force. The metrics have changed, so you may want to fit again."
    elif settings.fits:
        text += " The fit that you adopted weighed measures that are gone, so it has been kept and set aside."
    return text


def refit_is_due(folder: Path, state: State) -> bool:
    """Return whether a fit has just been set aside, and this computer has not yet tried to make it again.

    Once the settings have been stored under today's model it is never due, so a refit that was undone stays undone.
    """
    settings = state.settings
    if state.fault or settings.weights or not (settings.fits and state.settings_text):
        return False
    stored = read_settings(state.settings_text)
    was_in_force = stored.fits[-1].model == stored.model != settings.model
    return was_in_force and not (folder / CACHE / _refit_marker(settings)).exists()


def note_refit_tried(folder: Path, settings: Settings) -> None:
    with suppress(OSError):
        (private_folder(folder, CACHE) / _refit_marker(settings)).touch()


def _refit_marker(settings: Settings) -> str:
    return f"refit-tried-for-model-{settings.model}"
