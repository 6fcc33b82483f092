"""Adopting fitted weights for the score, and going back."""

from collections.abc import Sequence
from dataclasses import replace

from studio.core.errors import InputError, Refused
from studio.core.rating import Weights
from studio.core.recipe import Band, Recipe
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
        fit = AdoptedFit(
            plain,
            old.game.difficulty.model.version,
            note,
            tuple(recipe.band for recipe in old.week),
            pace and (float(pace[0]), float(pace[1])),
        )
        changes.settings = replace(old, fits=(*old.fits, fit), week=_banded(old.week, bands or fit.bands_before))


def undo_weights(workspace: Workspace) -> None:
    """Go back to the weights and bands from before the latest adoption."""
    with workspace.changing() as changes:
        old = changes.settings
        if not old.fits:
            raise Refused("No fit has been adopted.")
        changes.settings = replace(old, fits=old.fits[:-1], week=_banded(old.week, old.fits[-1].bands_before))


def _banded(week: Sequence[Recipe], bands: Sequence[Band]) -> tuple[Recipe, ...]:
    return tuple(replace(recipe, band=Band(*map(float, band))) for recipe, band in zip(week, bands, strict=True))
