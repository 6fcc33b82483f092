"""Adopting fitted weights for the score, and going back."""

from collections.abc import Sequence
from dataclasses import replace

from studio.core.errors import InputError, Refused
from studio.core.rating import Weights
from studio.core.recipe import WEEKDAYS, Band, Recipe
from studio.core.words import listed
from studio.workspace.series.settings import AdoptedFit
from studio.workspace.workspace import Workspace


def adopt_weights(
    workspace: Workspace,
    weights: Weights,
    note: str = "",
    bands: Sequence[Band] | None = None,
    pace: tuple[float, float] | None = None,
) -> None:
    """Score with `weights` from now on, and with new `bands` if given. Published days keep their difficulty."""
    with workspace.changing() as changes:
        old = changes.settings
        if unknown := set(weights) - set(old.game.difficulty.model.metrics):
            raise InputError(f"weights: {old.game.title} has no metric {listed(sorted(unknown), 'or')}")
        plain = {name: float(weight) for name, weight in weights.items()}
        week = _banded(old.week, bands) if bands else old.week
        fit = AdoptedFit(
            plain,
            old.game.difficulty.model.version,
            note,
            tuple(recipe.band for recipe in old.week),
            pace and (float(pace[0]), float(pace[1])),
            tuple(recipe.band for recipe in week),
        )
        changes.settings = replace(old, fits=(*old.fits, fit), week=week)


def undo_weights(workspace: Workspace, fit: AdoptedFit | None = None) -> str:
    """Go back to the weights from before the latest adoption, which must be `fit` if that is given.

    A band that was edited since keeps its edit, on the earlier scale. Returns a sentence on any such band.
    """
    with workspace.changing() as changes:
        old = changes.settings
        if not old.fits:
            raise Refused("No fit has been adopted.")
        if fit and fit != old.fits[-1]:
            why = "another fit has been adopted since. Undo that first" if fit in old.fits else "it is not in force"
            raise Refused(f"That fit cannot be undone, because {why}.")
        fit, now = old.fits[-1], [recipe.band for recipe in old.week]
        fitted = fit.bands_after or now
        bands = [
            before if band == after else band.rescaled(after, before)
            for band, after, before in zip(now, fitted, fit.bands_before, strict=True)
        ]
        changes.settings = replace(old, fits=old.fits[:-1], week=_banded(old.week, bands))
    edited = listed(
        f"{day} ({band})" for day, band, one, other in zip(WEEKDAYS, bands, now, fitted, strict=True) if one != other
    )
    return edited and f"Bands that were edited after the fit keep their edits, on the earlier scale: {edited}."


def _banded(week: Sequence[Recipe], bands: Sequence[Band]) -> tuple[Recipe, ...]:
    return tuple(replace(recipe, band=Band(*map(float, band))) for recipe, band in zip(week, bands, strict=True))
