"""Boards near a given one: its route with other clues, or part of its route with the rest planted afresh."""

from dataclasses import replace

from studio.core.board import Piece
from studio.games.beamzag.beams import trace
from studio.games.beamzag.board import GEM, MIRRORS, WALL, BeamzagBoard
from studio.games.beamzag.generator.drafts import Drafter, Givens, Route
from studio.games.beamzag.generator.planting import Shape

_SAME_ROUTE = 0.3  # of mutations
_EFFORT = 1_000  # steps: with most mirrors fixed, a route is found at once or not at all


def mutated(drafter: Drafter, givens: Givens, solved: BeamzagBoard, reach: int = 0) -> tuple[Route | None, list[Piece]]:
    """Try for a route near a board's, and return it with the clues to start from. `reach` frees more mirrors."""
    random, clues = drafter.random, [(*cell, solved[cell]) for cell in solved.holding(GEM + WALL)]
    fits = solved.tray == givens.tray and all(piece in clues for piece in givens.pieces)
    if fits and random.random() < _SAME_ROUTE:
        return Route.of(solved), random.sample(clues, max(len(clues) - random.randint(1, 3), 0))
    # Each beam is a chain from its laser through its mirrors to its socket. Moving a stretch frees two links.
    chains = [[cell for cell in path.cells if solved[cell] in MIRRORS] for path in trace(solved).paths]
    links = [
        link for beam, chain in zip(solved.beams, chains, strict=True) for link in (beam.laser, *chain, beam.socket)
    ]
    length = 2 + (random.random() < 0.4) + reach + abs(solved.tray - givens.tray)
    start = random.randint(0, max(len(links) - length, 0))
    freed, taken = links[start : start + length], {piece[:2] for piece in givens.pieces}
    mirrors = [piece for piece in solved.answer if piece[:2] not in freed and piece[:2] not in taken]
    ends = tuple(None if port in freed else port for port in solved.fixtures.values())
    near = replace(givens, ports=ends, pieces=(*givens.pieces, *mirrors[: givens.tray]))
    shares = sum(map(len, chains)) > solved.tray
    return drafter.route(near, Shape(shares=int(shares)), compared=2, effort=_EFFORT), clues
