"""Complete a sketch: the given pieces stay, and the rest of the stock is placed round them."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import islice
from random import Random

from studio.core.board import EMPTY, Board
from studio.core.errors import Refused
from studio.core.game import Change, Request
from studio.core.geometry import Cell
from studio.core.recipe import ANY_SCORE, Order, Recipe
from studio.core.symmetry import PATTERNS
from studio.core.words import counted, listed, place
from studio.games.reflection.board import ReflectionBoard
from studio.games.reflection.difficulty.model import MODEL
from studio.games.reflection.difficulty.rating import Appraisal
from studio.games.reflection.generator.generating import LayoutSearch
from studio.games.reflection.generator.givens import Givens
from studio.games.reflection.generator.layouts import LayoutJudge, change
from studio.games.reflection.generator.stock import rest_of_stock
from studio.games.reflection.pieces import CORNERS, HOLE, LARGEST_STOCK, NAMES, PIECES, WARP
from studio.games.reflection.solver.family import Family
from studio.games.reflection.week import OPTIONS, WEEK

_MOST_OFFERS = 18
_BUDGET, _WISH_BUDGET, _CONCESSION_BUDGET = 400, 1600, 100  # for each offer, in the work of a `LayoutJudge`
_MOST_UNLOCKED = 8  # cells that are tried as concessions


def complete(board: ReflectionBoard, request: Request) -> Iterator[Change]:
    """Yield completions of a sketch. It gives up the band first, then the unlocked pieces, and fairness last."""
    if board.typed_clues is not None:
        raise Refused("Typed clues leave nothing to choose. Switch off Type the clues to design round these pieces.")
    if len(board.holding(WARP)) not in (0, 2):
        raise Refused("Warps come as a pair. Paint the second one, or erase the first.")
    recipes = _recipes(board, request)
    Order(recipes[0], "", symmetry=request.symmetry, motif=request.motif, rung=request.deduction).check(MODEL, OPTIONS)
    keeping = replace(request, locked=request.locked | set(board.holding(PIECES)))
    loose = [replace(recipe, band=ANY_SCORE) for recipe in recipes]
    stages = [(keeping, recipes), (keeping, loose), (request, loose)]
    stages += [(request, [replace(recipe, guessing=True) for recipe in loose])]
    for index, (asked, allowed) in enumerate(stages):
        if (asked, allowed) not in stages[:index]:
            offers = _offers(board, asked, allowed, _WISH_BUDGET if _wishes(request) else _BUDGET)
            if first := next(offers, None):
                yield first
                yield from islice(offers, _MOST_OFFERS - 1)
                return
    raise Refused(f"{_obstacle(board, request, recipes[0])} {_concession(board, request, recipes[0])}")


def _recipes(board: ReflectionBoard, request: Request) -> list[Recipe]:
    """List a recipe for each size of stock that will do, smallest first. A fixed stock allows only its own."""
    extras = {"holes": int(HOLE in board.laid), "warps": 0, "corners": int(any(c in board.laid for c in CORNERS))}
    recipe = request.recipe or Recipe(board.size, extras, ANY_SCORE)
    if board.fixed_stock:
        counts = [len(board.fixed_stock)]
    elif request.recipe:
        counts = [recipe.options["pieces"]]
    else:
        usual = min(WEEK, key=lambda day: abs(day.size[0] ** 2 - board.size[0] * board.size[1])).options["pieces"]
        least = max(len(board.laid), usual // 2)
        counts = sorted({min(count, LARGEST_STOCK) for count in (least, least + 1, least + 2, max(usual, least + 3))})
        if request.symmetry:
            counts.append(min(2 * least, LARGEST_STOCK))
    band = recipe.band if (board.size, counts) == (recipe.size, [recipe.options.get("pieces")]) else ANY_SCORE
    return [Recipe(board.size, {**recipe.options, "pieces": count}, band) for count in counts]


def _offers(board: ReflectionBoard, request: Request, recipes: list[Recipe], budget: float) -> Iterator[Change]:
    """Yield offers from each recipe in turn, until none has more."""
    random, judge, seen = Random(request.seed), LayoutJudge(request.watch.muted()), set[str]()
    waiting = list(recipes)

    def objection(new: Board) -> str | None:
        return "it is offered already" if new.identity in seen else None

    def wanted(appraisal: Appraisal) -> bool:
        if request.deduction not in (None, appraisal.crux):
            return False  # seen without putting the steps into words, which costs more
        return not _wishes(request) or request.is_met_by(appraisal.rating())

    while waiting:
        recipe = waiting.pop(0)
        request.watch.report(f"Completing the sketch: {len(seen)} found")
        order = Order(
            recipe, request.seed, weights=request.weights, objection=objection, keep=board, motif=request.motif
        )
        try:
            found = LayoutSearch(order, partial(_start, board, request, recipe, random), judge, random, wanted).run(
                budget
            )
        except Refused:  # so many pieces cannot be laid out, which `_obstacle` tells if no recipe can
            continue
        if found:
            layout, appraisal = found
            seen.add(layout.identity)
            yield change(board, replace(board, grid=layout.grid), fair=not appraisal.metrics["guesses"])
            waiting.append(recipe)


def _wishes(request: Request) -> str:
    """Return what the reasoning of every offer was asked to have, or nothing if it is free."""
    wishes = [f'the opening "{MODEL.rungs[request.opening]}"'] if request.opening else []
    wishes += [f'the crux "{MODEL.rungs[request.deduction]}"'] if request.deduction else []
    wishes += [f'the motif "{MODEL.motifs[request.motif].label}"'] if request.motif else []
    return listed(wishes)


def _start(board: ReflectionBoard, request: Request, recipe: Recipe, random: Random) -> tuple[Givens, ReflectionBoard]:
    sketch = _trimmed(board, request, recipe, random)
    givens = Givens(ReflectionBoard(grid=sketch.grid, bounce=board.bounce), request.locked, request.symmetry)
    return givens, givens.filled(rest_of_stock(sketch, recipe, random), random)


def _unnoticed(board: ReflectionBoard) -> list[Cell]:
    """List the painted pieces that no beam notices."""
    laid = ReflectionBoard(grid=board.grid)
    return sorted(piece[:2] for piece in set(laid.answer) - set(Family(laid, laid.answer).needed))


def _trimmed(board: ReflectionBoard, request: Request, recipe: Recipe, random: Random) -> ReflectionBoard:
    """Return the board without those unlocked pieces that the stock has no room for."""
    loose = [cell for cell in board.holding(PIECES) if cell not in request.locked]
    for cell in random.sample(loose, len(loose)):
        if board.fixed_stock:
            over = board.laid.count(board[cell]) > board.fixed_stock.count(board[cell])
        else:
            over = len(board.laid) > recipe.options["pieces"]
        board = board.painted(cell, EMPTY) if over else board
    return board


def _obstacle(board: ReflectionBoard, request: Request, recipe: Recipe) -> str:
    try:
        _start(board, request, recipe, Random(0))
    except Refused as refusal:
        return str(refusal)
    if locked := [cell for cell in _unnoticed(board) if cell in request.locked]:
        return f"No beam can tell that the {NAMES[board[locked[0]]]} at {place(locked[0])} is there."
    pieces, has = counted(recipe.options["pieces"], "piece"), f" and has {_wishes(request)}" if _wishes(request) else ""
    return f"No unique layout of {pieces} was found that keeps the locked cells{has}."


def _concession(board: ReflectionBoard, request: Request, recipe: Recipe) -> str:
    """Name the first small concession that gives an offer."""
    recipe, count = replace(recipe, band=ANY_SCORE), recipe.options["pieces"]
    unfixed, given = replace(board, fixed_stock=None), sum(board[cell] in PIECES for cell in request.locked)
    pieces = set(board.holding(PIECES))
    images = {PATTERNS[request.symmetry].cell(board.size, cell) for cell in pieces} if request.symmetry else set()
    counts = {count + 1, count - 1, count + 2, given, given + 1, given + 2, len(pieces | images)} - {count}
    tries = [
        (f"with {counted(n, 'piece')}", unfixed, request, replace(recipe, options={**recipe.options, "pieces": n}))
        for n in sorted(counts, key=lambda n: abs(n - count))
        if max(given, 1) <= n <= LARGEST_STOCK
    ]
    suspects = {*_unnoticed(board), *(images - pieces)}
    for cell in sorted(request.locked, key=lambda at: (at not in suspects, at not in pieces, at))[:_MOST_UNLOCKED]:
        tries.append((f"if {place(cell)} is unlocked", board, replace(request, locked=request.locked - {cell}), recipe))
    if request.symmetry:
        tries.append(("without the symmetry", board, replace(request, symmetry=None), recipe))
    if _wishes(request):
        free = replace(request, opening=None, deduction=None, motif=None)
        tries.append((f"without {_wishes(request)}", board, free, recipe))
    for words, sketch, asked, allowed in tries:
        if next(_offers(sketch, asked, [allowed], _CONCESSION_BUDGET), None):
            return f"It can be completed {words}."
    return "No one concession helps: unlock more cells, or use a larger grid."
