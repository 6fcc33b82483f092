"""Finish my route: gems and walls that make the laid mirrors the one answer."""

from collections import Counter
from dataclasses import replace
from itertools import product
from random import Random

from studio.core.errors import Refused
from studio.core.game import Change, Request
from studio.core.geometry import Cell
from studio.core.verdict import Verdict
from studio.core.words import place
from studio.games.beamzag.assistant.changes import MOST_OFFERS, change
from studio.games.beamzag.assistant.rivals import RivalRemover, laid_route, lifted, obstacles
from studio.games.beamzag.beams import Lighting, parting
from studio.games.beamzag.board import GEM, LARGEST_TRAY, MIRRORS, NAMES, WALL, Beam, BeamzagBoard
from studio.games.beamzag.generator.clues import Style
from studio.games.beamzag.generator.drafts import Drafter, Givens, Route
from studio.games.beamzag.generator.fairness import made_fair
from studio.games.beamzag.solver.packed import ENDLESS, PackedBoard
from studio.games.beamzag.solver.prover import Prover

_ALLOWANCE, _EACH = 200_000_000, 400_000  # steps in all, and for one search
_LEANINGS = ({GEM: 1.0, WALL: 1.0}, {GEM: 1.0, WALL: 8.0}, {GEM: 8.0, WALL: 1.0}) * 3


def finish(board: BeamzagBoard, request: Request) -> list[Change]:
    """The first offers keep the clues that suit the route. The rest keep only the locked ones."""
    route, locked = laid_route(board), request.locked
    _check(board, route, locked)
    suited = lifted(PackedBoard.of(board), obstacles(board, route.crossed))._replace(beams=_beams(board, route))
    for name, port in replace(board, beams=suited.beams).fixtures.items():
        if name in request.locked_fixtures and port != board.fixtures[name]:
            raise Refused(f"The {name} is locked at {board.fixtures[name]}, and the route ends at {port}.")
    bare = lifted(suited, set(board.holding(GEM + WALL)) - locked)
    removers = [RivalRemover(start, board.intended, route.crossed, locked) for start in dict.fromkeys((suited, bare))]
    prover = Prover(request.watch, _ALLOWANCE, _EACH)
    _check_rivals_can_go(board, route, removers[-1], prover, bool(locked))
    offers: dict[PackedBoard, None] = {}
    for number, (remover, leaning) in enumerate(tries := list(product(removers, _LEANINGS))):
        request.watch.report("Finishing the route", number / len(tries))
        room = MOST_OFFERS if remover is removers[-1] else MOST_OFFERS // 2
        if len(offers) < room and (packed := remover.without_rivals(prover, ENDLESS, leaning)):
            offers[_with_a_gem(packed, remover, number)] = None
    if not offers:
        raise Refused("This route has too many rivals to rule out at once. Paint a few gems and walls, and try again.")
    offers.pop(PackedBoard.of(board), None)
    if not offers:
        raise Refused("Your route is the one answer already, and no other set of gems and walls was found for it.")
    changes = [change(board, packed, board.intended) for packed in offers]
    if not any(offer.fair for offer in changes) and (
        fair := _made_fair(next(iter(offers)).board(board, board.intended), request)
    ):
        changes = [change(board, PackedBoard.of(fair), board.intended), *changes[: MOST_OFFERS - 1]]
    return sorted(changes, key=lambda offer: not offer.fair)


def _made_fair(unique: BeamzagBoard, request: Request) -> BeamzagBoard | None:
    pieces = tuple((*cell, unique[cell]) for cell in sorted({*unique.holding(GEM + WALL), *request.locked}))
    givens = Givens(unique.size, unique.tray, tuple(unique.fixtures.values()), pieces)
    drafter, room = Drafter(Random(0), request.watch), unique.size[0] * unique.size[1]
    draft = drafter.painted(givens, Route.of(unique), style := Style(0, 1.0, room, room, paired_gems=False))
    fair = made_fair(drafter, draft, style, room) if draft else None
    return fair.board if fair else None


def _check(board: BeamzagBoard, route: Lighting, locked: frozenset[Cell]) -> None:
    mirrors = board.holding(MIRRORS)
    if not mirrors:
        raise Refused("Lay the mirrors of your route first.")
    if len(mirrors) > LARGEST_TRAY:
        raise Refused(f"{len(mirrors)} mirrors are laid, and a tray holds at most {LARGEST_TRAY}.")
    for cell in mirrors:
        if cell not in route.crossed:
            raise Refused(f"No beam hits the mirror at {place(cell)}. Move it onto the route, or erase it.")
    for cell in obstacles(board, route.crossed):
        if cell in locked:
            where = "on" if board[cell] == WALL else "off"
            raise Refused(f"The {NAMES[board[cell]]} at {place(cell)} is locked, and it is {where} the route.")


def _beams(board: BeamzagBoard, route: Lighting) -> tuple[Beam, ...]:
    """The beams with each socket where the route leaves the grid."""
    exits = [path.port for path in route.paths if path.port]
    if any(beam.laser in exits for beam in board.beams):
        raise Refused("The route runs from one laser into the other. Each beam needs a port for its socket.")
    return tuple(Beam(beam.laser, port) for beam, port in zip(board.beams, exits, strict=True))


def _check_rivals_can_go(
    board: BeamzagBoard, route: Lighting, remover: RivalRemover, prover: Prover, locked: bool
) -> None:
    for path in route.paths:
        for cell, hits in Counter(path.cells).items():
            if hits > 1 and board[cell] in MIRRORS:
                raise Refused(
                    f"One beam hits the mirror at {place(cell)} twice, so it could run that loop backwards. "
                    "No gem or wall can stop that: change the route."
                )
    finds = prover.settle(remover.fullest)
    if finds.verdict in (Verdict.UNIQUE, Verdict.UNKNOWN):
        return
    rival = next(answer for answer in finds.answers if answer != board.intended)
    fork = parting(replace(board, grid=remover.fullest.rows), board.intended, rival)
    kind = "A shortcut" if len(rival) < len(board.intended) else "Another answer"
    mend = "Change the route there, or unlock some cells" if locked else "Change the route there"
    raise Refused(f"{kind} parts from your route at {place(fork)}, and no gem or wall can rule it out. {mend}.")


def _with_a_gem(packed: PackedBoard, remover: RivalRemover, number: int) -> PackedBoard:
    """A board needs a gem to be worth playing. One on the route cannot make a rival."""
    spots = [cell for cell, glyph in remover.edits if glyph == GEM]
    if packed.holding(GEM) or not spots:
        return packed
    return packed.painted(spots[(len(spots) // 2 + number) % len(spots)], GEM)
