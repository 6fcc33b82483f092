"""Why a gem or a wall is on the board: a route that would win without it."""

from studio.core.board import EMPTY
from studio.core.errors import Refused
from studio.core.game import Purpose
from studio.core.geometry import Cell
from studio.core.watch import Watch
from studio.core.words import counted
from studio.games.beamzag.beams import is_answer
from studio.games.beamzag.board import NAMES, WALL, BeamzagBoard
from studio.games.beamzag.solver.packed import Finds, PackedBoard, Spared

# How many answers to look through. Two settle it on a unique board, and a sketch may need many more.
_BATCHES = (2, 200, 20_000)


def purpose(board: BeamzagBoard, cell: Cell, watch: Watch | None = None) -> Purpose:
    """Return the shortest route that only this clue rules out, or say that the clue is idle."""
    watch, name = watch or Watch(), NAMES[board[cell]]
    lifted = PackedBoard.of(board).painted(cell, EMPTY)
    for wanted in _BATCHES:
        finds = lifted.search(wanted, watch=watch)
        watch.check()
        index = Spared(lifted, finds.grids).first_lost(cell, board[cell])
        if index is not None:
            return _ruling_out(board, cell, finds, index)
        if finds.finished and finds.found:
            return Purpose(f"This {name} is idle: it rules out no route.")
        if finds.finished:
            return Purpose(f"The board has no answer without this {name} either.")
    raise Refused(f"This {name} rules out none of the first {_BATCHES[-1]:,} answers.")


def _ruling_out(board: BeamzagBoard, cell: Cell, finds: Finds, index: int) -> Purpose:
    route, lifted = finds.answer(index), board.painted(cell, EMPTY)
    if not is_answer(lifted, route):
        raise AssertionError(f"the search gave {route}, which the tracer refuses, for {lifted}")
    if any(mirror[:2] == cell for mirror in route):
        reason = "needs a mirror on its cell"
    else:
        reason = "runs into it" if board[cell] == WALL else "leaves it dark"
    kind = f"shortcut of {counted(len(route), 'mirror')}" if len(route) < board.tray else "route"
    text = f"This {NAMES[board[cell]]} rules out the dotted {kind}, which {reason}."
    return Purpose(text, lifted.with_answer(route))
