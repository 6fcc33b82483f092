"""The gems and walls that a unique board can do without."""

from studio.core.board import EMPTY
from studio.core.errors import Refused
from studio.core.game import Change, Request
from studio.core.geometry import Cell
from studio.core.watch import Watch
from studio.games.beamzag.assistant.changes import change, respects_locks, unique_answer
from studio.games.beamzag.assistant.rivals import stripped
from studio.games.beamzag.board import GEM, WALL, BeamzagBoard
from studio.games.beamzag.solver.packed import PackedBoard
from studio.games.beamzag.solver.prover import Prover

_ALLOWANCE, _EACH = 30_000_000, 3_000_000  # steps for one offer, and for one search


def idle(board: BeamzagBoard, watch: Watch | None = None) -> list[Cell]:
    packed, prover = PackedBoard.of(board), Prover(watch or Watch())
    if not prover.unique(packed):
        return []
    clues, found = board.holding(GEM + WALL), []
    for done, cell in enumerate(clues):
        prover.watch.report("Looking for idle clues", done / len(clues))
        if prover.unique(packed.painted(cell, EMPTY)):
            found.append(cell)
    return found


def strip_idle(board: BeamzagBoard, request: Request) -> list[Change]:
    """Offer the board without its idle clues. Lifting one can make another needed, so there may be several ways."""
    packed = PackedBoard.of(board)
    answer, spare = unique_answer(packed, Prover(request.watch)), idle(board, request.watch)
    if not spare:
        raise Refused("Every gem and wall is needed.")
    if not respects_locks(board, request.locked, answer):
        raise Refused("The answer would change a locked cell. Unlock it, or lay the answer first.")
    gems, walls = ([c for c in spare if board[c] == glyph and c not in request.locked] for glyph in (GEM, WALL))
    if not gems and not walls:
        raise Refused("Every idle clue is locked.")
    orders = [walls + gems, gems + walls, walls[::-1] + gems[::-1], gems[::-1] + walls[::-1], walls, gems]
    # The first of each order is known to be idle. Each clue lifted makes the next proof longer, so they are bounded.
    offers = dict.fromkeys(
        stripped(packed.painted(order[0], EMPTY), order[1:], Prover(request.watch, _ALLOWANCE, _EACH))
        for order in orders
        if order
    )
    return sorted((change(board, new, answer) for new in offers), key=lambda offer: (not offer.fair, -len(offer.cells)))
