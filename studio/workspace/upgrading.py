"""Settings that were stored under an earlier difficulty model, carried over to today's.

This happens as they are read. The file follows when the settings are next changed, so opening writes nothing.
"""

from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from studio.core.recipe import Band, Recipe
from studio.workspace.settings import Settings
from studio.workspace.storage.layout import CACHE, private_folder

# The default bands of each game's earlier models, Monday first. With today's, they relate the two scales.
_DEFAULT_BANDS = {
    ("beamzag", 1): ((2.5, 7), (7, 12.5), (11.5, 19), (13, 21), (16.5, 27), (22.5, 35.5), (21.5, 38.5)),
    ("reflection", 1): ((5, 8), (7, 10.5), (8.5, 12.5), (11, 18.5), (14, 27.5), (16, 44.5), (19, 77)),
}


def upgraded(stored: Settings) -> Settings:
    """A fit weighs metrics that have changed, so it is set aside, and with it the bands that were moved to suit it."""
    version = stored.game.difficulty.model.version
    if stored.model == version:
        return stored
    before = tuple(recipe.band for recipe in stored.week)
    fitted = [fit for fit in stored.fits if fit.model == stored.model]
    rows = zip(stored.week, fitted[0].bands_before if fitted else before, strict=True)
    week = tuple(_carried(stored, weekday, replace(row, band=band)) for weekday, (row, band) in enumerate(rows))
    fits = tuple(fit._replace(bands_before=tuple(row.band for row in week)) for fit in stored.fits)
    return replace(stored, model=version, week=week, fits=fits, earlier_bands=before)


def _carried(stored: Settings, weekday: int, row: Recipe) -> Recipe:
    """A band keeps its place against the default band of the weekday that its row is most like."""
    usual, earlier = stored.game.week, _DEFAULT_BANDS.get((stored.game.name, stored.model))
    if not earlier or row.band == usual[weekday].band:  # a band that was left out of the file is today's already
        return row

    def distance(day: int) -> tuple[bool, float]:
        alike = (usual[day].size, usual[day].options) == (row.size, row.options)
        return not alike, abs(sum(earlier[day]) - sum(row.band))

    like = min(range(len(usual)), key=distance)
    (old_low, old_high), (low, high) = earlier[like], usual[like].band
    ends = (low + (end - old_low) * (high - low) / (old_high - old_low) for end in row.band)
    return replace(row, band=Band(*(round(max(end, 0.0), 1) for end in ends)))


def news(folder: Path, settings: Settings) -> str:
    """What the designer should be told of an upgrade. Empty if there was none, or this computer has been told."""
    told = f"told-of-model-{settings.model}"
    if not settings.earlier_bands or (folder / CACHE / told).exists():
        return ""
    with suppress(OSError):
        (private_folder(folder, CACHE) / told).touch()
    text = (
        "The studio has a new difficulty model, so scores have changed. Published days keep theirs. "
        "The weekday table's bands were moved to the new scale: have a look at them."
    )
    if settings.fits and not settings.weights:
        text += " The fit that you adopted was for the old model and is set aside. Your plays are kept, so fit again."
    return text
