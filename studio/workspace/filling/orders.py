"""What is asked of the generator, and what comes back."""

import secrets
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from studio.core.board import Board, Labels
from studio.core.errors import InputError
from studio.core.game import AnyGame
from studio.core.rating import Rating, Weights
from studio.core.recipe import Band, Order, Recipe
from studio.files.writing import encoded
from studio.games import game_of

GENERATED = Labels(author="Generator", tags=("generated",))

Seed = int | str | None
Objection = Callable[[Board], str | None]


class Candidate(NamedTuple):
    board: Board  # with its answer laid, and labelled as generated
    rating: Rating
    score: float  # under the workspace's weights
    off_theme: str = ""  # why it is an ordinary board, where a motif or a deduction was asked for


@dataclass(frozen=True)
class Theme:
    """What every board of a run must have, besides its row of the weekday table."""

    wishes: Mapping[str, int] = field(default_factory=dict)
    rung: str | None = None
    motif: str | None = None
    symmetry: str | None = None
    symmetric_gems: bool = False
    keep: Board | None = None
    guessing: bool = False
    score_only: bool = False  # see `Order`

    @property
    def moves_scores(self) -> bool:
        """Whether its boards may lie outside their band, which then gives way."""
        return bool(self.rung or self.motif or self.symmetry or self.keep)

    def check(self, game: AnyGame) -> None:
        if self.keep and self.keep.game != game.name:
            raise InputError(f"The board to keep is a {game_of(self.keep).title} board, not a {game.title} board")
        if self.symmetric_gems and not self.symmetry:
            raise InputError("Symmetric gems need a symmetry, such as half-turn")

    def order(self, recipe: Recipe, seed: str, weights: Weights | None) -> Order:
        size = self.keep.size if self.keep else recipe.size
        return Order(
            replace(recipe, size=size, guessing=recipe.guessing or self.guessing),
            seed,
            self.wishes,
            self.rung,
            weights,
            motif=self.motif,
            symmetry=self.symmetry,
            symmetric_gems=self.symmetric_gems,
            keep=self.keep,
            score_only=self.score_only,
        )


def seed_text(seed: Seed) -> str:
    """Return a seed as text, drawing one at random if none is given."""
    return encoded(str(secrets.randbelow(10**9) if seed is None else seed)).decode()


def with_band(order: Order, band: Band) -> Order:
    return replace(order, recipe=replace(order.recipe, band=band))


def with_option(order: Order, name: str, value: int) -> Order:
    return replace(order, recipe=replace(order.recipe, options={**order.recipe.options, name: value}))
