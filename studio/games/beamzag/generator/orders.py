"""What an order fixes, orders that can be refused without a search, and an order in words."""

from dataclasses import replace

from studio.core.errors import InputError, Refused
from studio.core.recipe import Order, TooSmall
from studio.core.watch import Watch
from studio.core.words import counted, listed
from studio.games.beamzag.beams import is_answer
from studio.games.beamzag.board import GEM, WALL, BeamzagBoard
from studio.games.beamzag.difficulty.model import MODEL
from studio.games.beamzag.generator.drafts import Givens
from studio.games.beamzag.generator.obstacles import obstacle, symmetric
from studio.games.beamzag.solver.packed import PackedBoard
from studio.games.beamzag.solver.prover import Prover
from studio.games.beamzag.week import OPTIONS, WISHES

SYMMETRIC_WALLS = 2  # the fewest that show a symmetry
_PARENT_EFFORT = 10_000_000
_TWIN_THEMES = ("share", "owner", "shared_mirror")
# The fewest mirrors with which the generator meets a theme: with one beam, and with two.
_LEAST_TRAYS = {
    "gems": (2, 2),
    "rim": (2, 2),
    "further": (2, 2),
    "share": (0, 1),
    "cross": (2, 2),
    "order": (3, 3),
    "backwards": (3, 3),
    "owner": (0, 2),
    "trial": (4, 4),
    "detour": (3, 2),
    "blocked_way": (2, 3),
    "self_crossing": (3, 3),
    "decoy": (3, 3),
    "away_start": (3, 3),
    "near_gem_last": (4, 4),
    "false_pair": (2, 3),
    "spiral": (4, 5),
    "staircase": (4, 4),
    "rim_gem": (2, 2),
}


def wished(order: Order) -> str:
    return f"number of {listed(order.wishes, 'or')}"


def described(order: Order) -> str:
    """Put an order into words, such as "5×5 boards with 2 mirrors and 3 gems"."""
    (rows, columns), options = order.recipe.size, order.recipe.options
    counts = {"mirrors": options["mirrors"], **order.wishes}
    contents = [counted(count, name.removesuffix("s")) for name, count in counts.items()]
    if order.symmetry:
        contents.append(f"{order.symmetry} symmetry")
    if order.keep:
        contents.append("the kept picture")
    return f"{rows}×{columns} {'twin boards' if options['lasers'] == 2 else 'boards'} with {listed(contents)}"


def theme(order: Order) -> str:
    return listed(_theme(name, order) for name in (order.rung, order.motif) if name)


def _theme(name: str, order: Order) -> str:
    if name == order.rung:
        return f'the deduction "{name}" ({MODEL.rungs[name]})'
    return f'the motif "{name}" ({MODEL.motifs[name].label})'


def givens(order: Order) -> Givens:
    keep, options = order.keep, order.recipe.options
    pieces = tuple((*cell, keep[cell]) for cell in keep.holding(GEM + WALL)) if keep else ()
    kept = Givens(order.recipe.size, options["mirrors"], (None, None) * options["lasers"], pieces, order.symmetry)
    return symmetric(kept, WALL + GEM * order.symmetric_gems)


def parent(order: Order, watch: Watch) -> BeamzagBoard | None:
    """Return the board to mutate, with an answer laid, or None if it has another size or other beams."""
    like = order.like
    if not isinstance(like, BeamzagBoard) or (like.size, len(like.beams)) != (
        order.recipe.size,
        order.recipe.options["lasers"],
    ):
        return None
    if len(like.answer) == like.tray and is_answer(like, like.answer):
        return like
    finds = Prover(watch, _PARENT_EFFORT).settle(PackedBoard.of(like))
    if not finds.found or not finds.answer(0):
        raise Refused("A board like this one cannot be made, because this one has no answer with a mirror in it.")
    return replace(like.with_answer(finds.answer(0)), tray=len(finds.answer(0)))


def checked(order: Order) -> Order:
    """Refuse an order that cannot be met. Otherwise return it, with the size of any board that it keeps."""
    for board in (order.keep, order.like):
        if board and not isinstance(board, BeamzagBoard):
            raise InputError(f"A Beamzag board cannot be made from a {board.game.title()} board.")
    if order.keep:
        order = replace(order, recipe=replace(order.recipe, size=order.keep.size))
    order.check(MODEL, OPTIONS, WISHES)
    _check_theme(order)
    _check_clues(order)
    weights, band = order.weights or MODEL.weights, order.recipe.band
    least = weights.get("mirrors", 0) * order.recipe.options["mirrors"]
    if min(weights.values()) >= 0 and band.high < least:
        raise Refused(
            f"The band of {band.low:g} to {band.high:g} cannot be met: {described(order)} score at least {least:g}."
        )
    return order


def _check_theme(order: Order) -> None:
    tray, lasers = order.recipe.options["mirrors"], order.recipe.options["lasers"]
    for name in filter(None, (order.rung, order.motif)):
        if name in _TWIN_THEMES and lasers == 1:
            raise TooSmall(f"Only twin boards can depend on {_theme(name, order)}.")
        if tray < (least := _LEAST_TRAYS.get(name, (1, 1))[lasers - 1]):
            raise TooSmall(f"It takes at least {least} mirrors to depend on {_theme(name, order)}.")


def _check_clues(order: Order) -> None:
    (rows, columns), wishes, kept = order.recipe.size, order.wishes, givens(order)
    needed = kept.tray + wishes.get("gems", 1) + wishes.get("walls", 0)
    if needed > rows * columns:
        cause = f"the mirrors, gems and walls need {needed} cells, and the grid has {rows * columns}"
    elif order.symmetry and wishes.get("walls", SYMMETRIC_WALLS) < SYMMETRIC_WALLS:
        cause = f"a symmetry takes at least {SYMMETRIC_WALLS} walls"
    elif order.motif == "blocked_way" and wishes.get("walls") == 0:
        cause = "a blocked way takes a wall"
    elif over := [
        name
        for name, glyph in (("gems", GEM), ("walls", WALL))
        if wishes.get(name, needed + rows * columns) < kept.count(glyph)
    ]:
        cause = f"the picture has more {over[0]} than that"
    elif not (cause := obstacle(kept, WALL + GEM * order.symmetric_gems) or ""):
        return
    raise Refused(f"There are no {described(order)}: {cause}.")
