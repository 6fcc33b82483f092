"""A typed puzzle that is not unique was most likely miscopied: find the one slip that explains it."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import islice

from studio.core.board import overlaid
from studio.core.errors import Refused
from studio.core.game import Change, Request
from studio.core.verdict import Verdict
from studio.core.watch import Watch
from studio.games.reflection.board import ReflectionBoard
from studio.games.reflection.clues import Colour
from studio.games.reflection.difficulty.rating import is_fair
from studio.games.reflection.generator.layouts import MOST_OFFERS, LayoutJudge, differing
from studio.games.reflection.pieces import PIECES, named, stock_words, without
from studio.games.reflection.solver.family import Family
from studio.games.reflection.solver.narrowing import NO_LIMIT, settle
from studio.games.reflection.solver.packed import overlong, prepare
from studio.games.reflection.solver.search import Search

_DEAD_ENDS, _LAYOUTS = 1000, 4  # for each supposed slip


def typos(board: ReflectionBoard, request: Request) -> list[Change]:
    """List the single slips that would explain the clues.

    Raises `Refused`, with the clue at which the reasoning breaks down, if no one slip explains the clues.
    """
    if not (found := _proved(board, _slips(board, request.watch), request)):
        raise Refused(f"No layout gives these clues, and no one slip explains it. {_breakdown(board)}")
    return found


def spare_pieces(board: ReflectionBoard, request: Request) -> list[Change]:
    """Return the ways to make typed clues unique by taking from the stock what an answer leaves over."""
    layouts = islice(_layouts(board, request.watch), _LAYOUTS)
    spares = ((without(board.stock, layout.stock), layout) for layout in layouts)
    slips = ((f"Remove {stock_words(spare)} from the stock", layout) for spare, layout in spares if spare)
    return _proved(board, slips, request)


def _proved(board: ReflectionBoard, slips: Iterable[tuple[str, ReflectionBoard]], request: Request) -> list[Change]:
    """Return those of the mended layouts that are unique and keep the locked cells, the fair ones first."""
    found: dict[str, Change] = {}
    for text, layout in slips:
        kept = all(layout[cell] == board[cell] for cell in request.locked)
        if kept and LayoutJudge(request.watch).trial(layout).verdict is Verdict.UNIQUE:
            fair = is_fair(layout, request.watch)
            found[text] = Change(layout, text, differing(board, layout), layout.grid == board.grid, fair)
    return sorted(found.values(), key=lambda change: not change.fair)[:MOST_OFFERS]


def _slips(board: ReflectionBoard, watch: Watch) -> Iterator[tuple[str, ReflectionBoard]]:
    """Yield each slip that could explain the puzzle, with the layout that mending it gives.

    A wrong green is not looked for. It would have no partner, so the board was refused when it was read.
    """
    for index, (port, clue) in enumerate(board.clue_at.items()):
        if clue and clue.colour is not Colour.GREEN:
            watch.report(f"Trying the puzzle without the clue at {port}", index / len(board.clues))
            blanked = replace(board, typed_clues=(*board.clues[:index], None, *board.clues[index + 1 :]))
            for layout in islice(_layouts(blanked, watch), _LAYOUTS):
                if layout.stock == board.stock:
                    yield f"Change the clue at {port} from {clue} to {layout.clue_at[port]}", layout
    for glyph in PIECES:
        for layout in islice(_layouts(replace(board, fixed_stock=board.stock + glyph), watch), _LAYOUTS):
            spare = without(board.stock, layout.stock)
            if len(spare) <= 1:
                instead = f", in place of {stock_words(spare)}" if spare else ""
                yield f"Add {named(glyph)} to the stock{instead}", layout


def _layouts(puzzle: ReflectionBoard, watch: Watch) -> Iterator[ReflectionBoard]:
    """Yield layouts that give every clue that is not blank, each without the pieces that no beam notices."""
    search = Search(puzzle)
    while not search.exhausted and search.dead_ends < _DEAD_ENDS:
        watch.check()
        if (pieces := search.step()) is not None:
            layout = replace(puzzle, grid=overlaid(puzzle.bare_grid, pieces), fixed_stock=None, typed_clues=None)
            family = Family(layout, pieces)
            search.forbid(family.allowed)
            if family.needed:
                yield replace(layout, grid=overlaid(puzzle.bare_grid, family.needed))


def _breakdown(board: ReflectionBoard) -> str:
    if overlong(board):
        return "Together the beams cross more cells than the grid has room for."
    beam, _ = settle(*prepare(board), NO_LIMIT)
    if beam < 0:
        return "Check the stock first, then the warps."
    port, clue = list(board.clue_at.items())[beam]
    return f"Start with {clue} at {port}: the stock and the clues around it leave it no route."
