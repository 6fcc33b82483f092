"""Lamps, the smallest game, to copy: put down the lamps so that every gem has one beside it, above it or below it."""

from dataclasses import dataclass, replace
from itertools import combinations
from typing import ClassVar

from studio.core import fields
from studio.core.board import EMPTY, Board, Labels, digest, reframed_grid
from studio.core.game import Editing, Game, Rules, Setting, Solver, Tool, TraceReport
from studio.core.recipe import Band, Option, Recipe
from studio.core.scene import Light, Scene, Sprite, Supply, Tile
from studio.core.symmetry import SYMMETRIES
from studio.core.verdict import KEPT_ANSWERS, Solution, Verdict
from studio.core.words import place

GEM, LAMP = "*", "O"
SPRITES = {GEM: Sprite.GEM, LAMP: Sprite.WARP}


@dataclass(frozen=True, kw_only=True)
class LampsBoard(Board):
    game: ClassVar = "lamps"
    GLYPHS: ClassVar = EMPTY + GEM + LAMP
    PLACED: ClassVar = LAMP
    lamps: int

    @property
    def puzzle(self):
        return replace(self, grid=self.bare_grid, labels=Labels())

    @property
    def fingerprint(self):
        return digest(f"lamps {self.lamps} {self.bare_grid}")

    @property
    def identity(self):
        return min(self.transformed(symmetry).fingerprint for symmetry in SYMMETRIES)

    def transformed(self, symmetry):
        return replace(self, grid=symmetry.grid(self.grid))

    def reframed(self, size, shift):
        grid, lost = reframed_grid(self, size, shift)
        return replace(self, grid=grid), [f"{place(cell)} is lost" for cell in lost]

    def dark(self):
        lamps = self.holding(LAMP)
        return [gem for gem in self.holding(GEM) if all(abs(gem[0] - r) + abs(gem[1] - c) > 1 for r, c in lamps)]


class LampsRules(Rules):
    text = ("Put down the lamps so that every gem has one next to it.",)
    keys = ("lamps", "grid")

    def read(self, values):
        fields.table(values, "", self.keys, required=self.keys)
        return LampsBoard(grid=fields.grid(values["grid"]), lamps=fields.whole_number(values["lamps"], "lamps"))

    def write(self, board):
        return {"lamps": board.lamps, "grid": list(board.grid)}

    def trace(self, board):
        return TraceReport([self.why_not(board) or "Every gem is lit."], {"beams": []})

    def scene(self, board, light=Light.USUAL, focus=None):
        dark = board.dark()
        tiles = tuple(Tile(cell, SPRITES[board[cell]], lit=cell not in dark) for cell in board.holding(GEM + LAMP))
        box = Supply(LAMP, SPRITES[LAMP], board.lamps, len(board.answer))
        return Scene(board.size, tiles, (), (), (box,), f"{len(dark)} gems are dark.")

    def why_not(self, board):
        if dark := board.dark():
            return f"The gem at {place(dark[0])} is dark."
        return None if len(board.answer) == board.lamps else f"The box holds {board.lamps}."

    def supply_size(self, board):
        return board.lamps

    def misfits(self, board, recipe):
        return [] if board.lamps == recipe.options["lamps"] else [f"{board.lamps} lamps, not {recipe.options['lamps']}"]


class LampsEditing(Editing):
    def blank(self, recipe):
        return LampsBoard(grid=(EMPTY * recipe.size[1],) * recipe.size[0], lamps=recipe.options["lamps"])

    def tools(self, board):
        return [Tool("gem", "Gem", "g", SPRITES[GEM], GEM), Tool("lamp", "Lamp", "l", SPRITES[LAMP], LAMP)]

    def settings(self, board):
        return [Setting("lamps", "Lamps", board.lamps, (1, 3))]

    def with_setting(self, board, name, value):
        return replace(board, lamps=value)


class LampsSolver(Solver):
    def solve(self, board, limit=2, seconds=None, watch=None):
        places = [(*cell, LAMP) for cell in board.puzzle.holding(EMPTY)]
        tries = (pieces for count in range(board.lamps + 1) for pieces in combinations(places, count))
        found = [pieces for pieces in tries if not board.with_answer(pieces).dark()]
        verdict = {0: Verdict.NONE, 1: Verdict.UNIQUE}.get(len(found), Verdict.MULTIPLE)
        verdict = Verdict.SHORTCUT if found and len(found[0]) < board.lamps else verdict
        counted = found[:limit]
        return Solution(verdict, len(counted), counted == found, tuple(counted[:KEPT_ANSWERS]))

    def recount(self, board, seconds=None, watch=None):
        return self.solve(board)  # trying every layout is plain enough to be its own check


LAMPS = Game(
    name="lamps",
    title="Lamps",
    piece="lamp",
    supply="box",
    options=(Option("lamps", "Lamps", 1, 3),),
    week=(Recipe((4, 4), {"lamps": 1}, Band(1, 3)),) * 7,
    rising_days=0,
    rules=LampsRules(),
    editing=LampsEditing(),
    solver=LampsSolver(),
)
