"""Finish my route: gems and walls that make the laid mirrors the one answer."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from random import Random

from studio.core.errors import Refused
from studio.core.game import Change, Request
from studio.core.geometry import Cell
from studio.core.verdict import Verdict
from studio.core.words import place
from studio.games.beamzag.assistant.changes import MOST_OFFERS, change
from studio.games.beamzag.assistant.rivals import KeptAnswer, laid_route, lifted, obstacles
from studio.games.beamzag.assistant.wishes import Wishes
from studio.games.beamzag.beams import Lighting, first_difference
from studio.games.beamzag.board import GEM, LARGEST_TRAY, MIRRORS, NAMES, WALL, Beam, BeamzagBoard
from studio.games.beamzag.generator.clues import Style
from studio.games.beamzag.generator.drafts import Drafter
from studio.games.beamzag.generator.fairness import made_fair
from studio.games.beamzag.solver.packed import PackedBoard
from studio.games.beamzag.solver.prover import Prover

_STEPS, _EACH = 100_000_000, 400_000  # for each set of clues to start from, and for one search
_GEM_WEIGHTS = (1.0, 0.125, 8.0)  # against a wall's 1
_TRIES, _TRIES_FOR_WISHES = 12, 400
_MOST_IDLE = 3  # clues that are tried beyond the needed ones, since a wish may rest on one


def finish(board: BeamzagBoard, request: Request) -> list[Change]:
    """Return unique boards for the laid route. The first keep the clues that suit it, and the rest only the locked."""
    route, locked, wishes = laid_route(board), request.locked, Wishes(request)
    _check(board, route, locked)
    suited = lifted(PackedBoard.of(board), obstacles(board, route.crossed))._replace(beams=_beams(board, route))
    for name, port in replace(board, beams=suited.beams).fixtures.items():
        if name in request.locked_fixtures and port != board.fixtures[name]:
            label = board.fixture_label(name)
            raise Refused(f"The {label} is locked at {board.fixtures[name]}, and the route ends at {port}.")
    bare = lifted(suited, set(board.holding(GEM + WALL)) - locked)
    starts = [KeptAnswer(board, start, board.answer, locked) for start in dict.fromkeys((suited, bare))]
    _check_rivals_can_go(board, route, starts[-1], Prover(request.watch, each=_EACH), bool(locked))
    offers: dict[PackedBoard, None] = {}
    for number, start in enumerate(starts):
        request.watch.report("Finishing the route", number / len(starts))
        room = (MOST_OFFERS if start is starts[-1] else MOST_OFFERS // 2) - len(offers)
        found = (new for new in _finished(start, wishes) if PackedBoard.of(new) not in offers)
        offers |= dict.fromkeys(map(PackedBoard.of, islice(filter(wishes.are_met_by, found), room)))
    if not offers:
        too_many = "This route has too many rivals to rule out at once. Paint a few gems and walls, and try again."
        raise wishes.refusal("your route") or Refused(too_many)
    offers.pop(PackedBoard.of(board), None)
    if not offers:
        raise Refused("Your route is the one answer already, and no other set of gems and walls was found for it.")
    return sorted((change(board, packed, board.answer) for packed in offers), key=lambda offer: not offer.fair)


def _finished(start: KeptAnswer, wishes: Wishes) -> Iterator[BeamzagBoard]:
    """Yield different unique boards for a route. Each has a gem if one can be painted, and is fair if it can be."""
    request, room, seen = wishes.request, len(start.packed.squares), set()
    drafter = Drafter(random := Random(request.seed), request.watch.muted())
    for number in range(_TRIES_FOR_WISHES if wishes.any else _TRIES):
        if drafter.spent > _STEPS:
            return
        first_gems = random.randint(0, start.packed.tray) if wishes.any else 0
        style = wishes.styled(Style(first_gems, _GEM_WEIGHTS[number % len(_GEM_WEIGHTS)], room, room, False), random)
        if not (
            draft := drafter.painted(start.givens, start.route, style, wishes.first_clues(start.givens, start.route))
        ):
            continue
        drafter.top_up(draft, style, 1, 0)
        # The plainest boards come first, so idle clues are tried only when those have not met the wishes.
        for _ in range(random.randint(0, _MOST_IDLE) if number > _TRIES_FOR_WISHES // 2 else 0):
            drafter.add_idle(draft, style)
        new = draft.board()
        if request.deduction != "trial" and (fair := made_fair(drafter, draft, style, 0 if number else room)):
            new = fair.board
        if new.grid not in seen:
            seen.add(new.grid)
            yield new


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
    """Return the beams with each socket moved to where the route leaves the grid."""
    exits = [path.port for path in route.paths if path.port]
    if any(beam.laser in exits for beam in board.beams):
        raise Refused("The route runs from one laser into the other. Each beam needs a port for its socket.")
    return tuple(Beam(beam.laser, port) for beam, port in zip(board.beams, exits, strict=True))


def _check_rivals_can_go(board: BeamzagBoard, route: Lighting, kept: KeptAnswer, prover: Prover, locked: bool) -> None:
    for path in route.paths:
        for cell, hits in Counter(path.cells).items():
            if hits > 1 and board[cell] in MIRRORS:
                raise Refused(
                    f"One beam hits the mirror at {place(cell)} twice, so it could run that loop backwards. "
                    "No gem or wall can stop that: change the route."
                )
    finds = prover.settle(kept.fullest)
    if finds.verdict in (Verdict.UNIQUE, Verdict.UNKNOWN):
        return
    rival = next(answer for answer in finds.answers if answer != board.answer)
    fork = first_difference(replace(board, grid=kept.fullest.rows), board.answer, rival)
    kind = "A shortcut" if len(rival) < len(board.answer) else "Another answer"
    mend = "Change the route there, or unlock some cells" if locked else "Change the route there"
    raise Refused(f"{kind} parts from your route at {place(fork)}, and no gem or wall can rule it out. {mend}.")
