"""For a sketch that cannot be completed: what is in the way, and the least that the designer could give up."""

from collections.abc import Iterator
from dataclasses import replace

from studio.core.board import Piece
from studio.core.errors import Refused
from studio.core.words import counted, listed, place
from studio.games.beamzag.assistant.sketch import Completer, Sketch
from studio.games.beamzag.board import LARGEST_TRAY, NAMES, BeamzagBoard, fixture_labels

_STEPS, _STEPS_FOR_CELLS = 8_000_000, 16_000_000  # for one concession, and for one number of cells
_MOST_NAMED_CELLS = 5


def refusal(sketch: Sketch, completer: Completer) -> Refused:
    tray = f" with {counted(sketch.tray, 'mirror')}" if sketch.tray else ""
    if cause := sketch.obstacle():
        problem = f"This sketch cannot be completed: {cause}."
    elif completer.routed:
        problem = f"Routes{tray} fit this sketch, but each has a rival that no gem or wall in a free cell rules out."
    else:
        problem = f"No route{tray} was found that passes every locked gem, wall, mirror and port."
    concession = next(_concessions(replace(sketch, loose=()), completer), None)
    return Refused(f"{problem} It can be completed {concession}." if concession else f"{problem} Lock less of it.")


def _concessions(sketch: Sketch, completer: Completer) -> Iterator[str]:
    """Yield the concessions that were seen to work, smallest first."""

    def completed(changed: Sketch, slack: int = 0, steps: int = _STEPS) -> BeamzagBoard | None:
        drafter, end = completer.drafter, completer.drafter.spent + (0 if changed.obstacle() else steps)
        while drafter.spent < end:
            drafter.watch.report("Looking for the smallest concession")
            if made := completer.attempt(changed, slack):
                return made[0].board()
        return None

    def trays(*changes: int) -> Iterator[str]:
        for tray in (sketch.tray + change for change in changes if sketch.tray):
            if sketch.tray and 1 <= tray <= LARGEST_TRAY and completed(replace(sketch, tray=tray)):
                yield f"with {counted(tray, 'mirror')} in place of {sketch.tray}"

    def cells(*counts: int) -> Iterator[str]:
        freed = replace(sketch, locked=(), loose=sketch.locked)
        for count in counts:
            if count <= len(sketch.locked) and (board := completed(freed, count, _STEPS_FOR_CELLS)):
                yield _without(freed.lost(board))

    yield from trays(1, -1)
    for name, port in zip(fixture_labels(len(sketch.ports)), sketch.ports, strict=True):
        if port and completed(replace(sketch, ports=tuple(None if p == port else p for p in sketch.ports))):
            yield f"if the {name} may move"
    yield from cells(1)
    yield from trays(2, -2)
    if sketch.symmetry and completed(replace(sketch, symmetry=None)):
        yield "without the symmetry"
    if sum(map(bool, sketch.ports)) > 1 and completed(replace(sketch, ports=(None,) * len(sketch.ports))):
        yield "if the lasers and sockets may move" if len(sketch.ports) > 2 else "if the laser and the socket may move"
    yield from cells(2)
    if sketch.tray and (
        board := completed(replace(sketch, tray=None, board=replace(sketch.board, tray=sketch.tray)), 1)
    ):
        yield f"with {counted(board.tray, 'mirror')} in place of {sketch.tray}"
    yield from cells(*(count for count in (3, 5, 8, 16) if count < len(sketch.locked)), len(sketch.locked))


def _without(lost: list[Piece]) -> str:
    if not lost:
        return "after all, with a longer search: try again with another seed"
    named = [f"the {NAMES.get(glyph, 'empty cell')} at {place((row, column))}" for row, column, glyph in sorted(lost)]
    rest = [counted(len(named) - _MOST_NAMED_CELLS, "more cell")] if len(named) > _MOST_NAMED_CELLS else []
    return f"if you unlock {listed(named[:_MOST_NAMED_CELLS] + rest)}"
