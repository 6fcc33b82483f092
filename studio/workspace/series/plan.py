"""A series' plan: titled periods that change what their dates ask for.

`Settings.day_plan` is the one function that says what a date asks for. Everything that makes or judges a dated board
calls it, or calls `Settings.recipe` and `Settings.misfit`, which do.
"""

import datetime as dt
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from math import ceil, floor
from typing import NamedTuple

from studio.core.board import Board
from studio.core.game import AnyGame
from studio.core.recipe import Band, Recipe
from studio.core.symmetry import PATTERNS
from studio.workspace.series.weekday_table import read_recipe, same_shape

DIFFICULTIES = ("easier", "harder", "usual")  # "usual" cancels the difficulty of an earlier period

Row = Mapping[str, object]  # some keys of a row of the weekday table
BandFinder = Callable[[Recipe], Band]  # gives the band that suits a row's grid and pieces


class Picture(NamedTuple):
    """A board whose size and painted cells stay in every board of a period."""

    path: str  # as the plan's file names it
    board: Board


@dataclass(frozen=True)
class Period:
    title: str
    first: dt.date
    last: dt.date | None = None  # included. None means that the period has no end
    difficulty: str | None = None
    week: Mapping[int, Row] = field(default_factory=dict)  # by weekday, Monday being 0
    motif: str | None = None
    deduction: str | None = None
    symmetry: str | None = None
    picture: Picture | None = None

    def covers(self, date: dt.date) -> bool:
        return self.first <= date <= (self.last or date)

    def changes(self, weekday: int) -> bool:
        """Return whether the period asks anything of a weekday, as opposed to only naming it."""
        asks = self.difficulty, self.motif, self.deduction, self.symmetry, self.picture, self.week.get(weekday)
        return any(asks)


@dataclass(frozen=True)
class Plan:
    periods: tuple[Period, ...] = ()  # in the order of the file, where the later one wins
    find_band: BandFinder = field(default=lambda recipe: recipe.band, compare=False, repr=False)


class DayPlan:
    """What one date asks for: its weekday's row, as changed by the periods that cover the date."""

    def __init__(
        self, game: AnyGame, week: Sequence[Recipe], weekday: int, periods: Sequence[Period], find_band: BandFinder
    ) -> None:
        self._game, self._week, self._find_band = game, week, find_band
        self.periods = tuple(periods)
        self.changed_by = tuple(period for period in periods if period.changes(weekday))
        self.difficulty: str | None = None
        self.motif: str | None = None
        self.deduction: str | None = None
        self.symmetry: str | None = None
        self.picture: Board | None = None
        self._row, self._needs_band, self._given = week[weekday], False, set[str]()
        for period in self.changed_by:
            self._apply(period, period.week.get(weekday, {}))

    def _apply(self, period: Period, keys: Row) -> None:
        if period.difficulty:
            self.difficulty = None if period.difficulty == "usual" else period.difficulty
        self.motif, self.deduction = period.motif or self.motif, period.deduction or self.deduction
        self.symmetry = period.symmetry or self.symmetry
        self.picture = period.picture.board if period.picture else self.picture
        row = read_recipe(keys, period.title, self._game, self._row)
        self._needs_band = "band" not in keys and (self._needs_band or not same_shape(row, self._row))
        self._row = row
        self._given |= set(keys)

    @property
    def title(self) -> str:
        """The title of the latest period that covers the date. It is empty outside the plan."""
        return self.periods[-1].title if self.periods else ""

    @property
    def special(self) -> str:
        """The title of a period of this one day, which the day's board carries. It is empty if there is none."""
        return next((period.title for period in reversed(self.periods) if period.first == period.last), "")

    @property
    def has_theme(self) -> bool:
        """Whether a theme or a picture is asked for."""
        return bool(self.motif or self.deduction or self.symmetry or self.picture)

    @property
    def any_pieces(self) -> bool:
        """Whether the board may have as many pieces as its picture needs, since the plan gives no number."""
        return bool(self.picture) and self._game.options[0].name not in self._given

    @property
    def gives_band(self) -> bool:
        """Whether a period names the band itself."""
        return "band" in self._given and not self._needs_band

    @property
    def band_gives_way(self) -> bool:
        """Whether a board may lie outside the band, because its theme or picture moves its score."""
        return self.has_theme and not self.gives_band

    @cached_property
    def shape(self) -> Recipe:
        """The grid, pieces and guessing that are asked for. Its band means nothing: `recipe` has the real one."""
        return replace(self._row, size=self.picture.size) if self.picture else self._row

    @cached_property
    def recipe(self) -> Recipe:
        """The whole row. The first call samples boards if the plan gives a new grid or tray with no band."""
        band = self._row.band
        if self._needs_band and not self.picture:
            alike = [row.band for row in self._week if same_shape(row, self._row)]
            band = alike[0] if alike else self._find_band(self._row)
        return replace(self.shape, band=_third(band, self.difficulty))

    @property
    def needs_sample(self) -> bool:
        """Whether asking for the band would have to generate boards first, which a screen should not wait for."""
        return self._needs_band and not self.picture and "recipe" not in vars(self)

    @property
    def band(self) -> Band | None:
        """The band that a board is shown against. A picture has none, unless the plan gives it one."""
        return None if self.picture and not self.gives_band else self.recipe.band

    @cached_property
    def kind(self) -> str:
        """A text that is equal for any two dates that ask for the same kind of board."""
        picture = self.picture and self.picture.grid
        return repr((self.recipe, self.motif, self.deduction, self.symmetry, picture))

    def misfits(self, board: Board) -> list[str]:
        """List how a board differs from the grid, pieces and picture that are asked for."""
        if self.picture and board.size == self.picture.size:
            kept = self.picture.holding(self._game.generator.kept_glyphs)
            if any(board[cell] != self.picture[cell] for cell in kept):
                return ["it lacks the picture"]
            if self.any_pieces:
                return []
        return misfits(self._game, board, self.shape)

    def lacks(self, board: Board, motifs: frozenset[str], metrics: Mapping[str, float]) -> list[str]:
        """List the parts of the theme that a rated board, with its answer laid, does not have."""
        model, missing = self._game.difficulty.model, []
        if self.motif and self.motif not in motifs:
            missing.append(f"the motif “{model.motifs[self.motif].label}”")
        if self.deduction and not metrics.get(f"steps_{self.deduction}"):
            missing.append(f"the deduction “{model.rungs[self.deduction]}”")
        if self.symmetry:
            cells = set(board.holding(self._game.generator.symmetric_glyphs))
            if {PATTERNS[self.symmetry].cell(board.size, cell) for cell in cells} != cells:
                missing.append(f"{self.symmetry} symmetry")
        return missing


def misfits(game: AnyGame, board: Board, recipe: Recipe) -> list[str]:
    """List how a board differs from a row's grid and pieces."""
    size = ["a grid of {}×{}, not {}×{}".format(*board.size, *recipe.size)] if board.size != recipe.size else []
    return size + game.rules.misfits(board, recipe)


def _third(band: Band, difficulty: str | None) -> Band:
    """Return the lowest or highest third of a band. Its new end is rounded inward, to two decimals."""
    third = (band.high - band.low) / 3
    if difficulty == "easier":
        return Band(band.low, max(floor(round(100 * (band.low + third), 6)) / 100, band.low))
    if difficulty == "harder":
        return Band(min(ceil(round(100 * (band.high - third), 6)) / 100, band.high), band.high)
    return band
