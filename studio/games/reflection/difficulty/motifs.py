"""The ideas that a board turns on, read from its layout and from the steps that its solution cannot do without."""

from collections.abc import Iterator, Mapping, Sequence

from studio.core.geometry import Cell, Port, Side, side_length
from studio.core.rating import GUESSES
from studio.games.reflection.beams import Path, trace
from studio.games.reflection.board import ReflectionBoard
from studio.games.reflection.clues import Colour
from studio.games.reflection.difficulty.deductions import Deduction
from studio.games.reflection.pieces import ANGLED, CORNERS, PIECES, WARP
from studio.games.reflection.solver.packed import EMPTY_BIT, cell_of

_TURNING = ANGLED + CORNERS
_WINDING = 3  # mirrors
_NOT_GREEN = 4  # a clue of another colour is as far out as a green that is wrong by so many cells
DECOYS = frozenset({"false_straight", "bent_bounce", "long_way"})


def motifs_of(solved: ReflectionBoard, moves: Sequence[Deduction]) -> frozenset[str]:
    paths = list(trace(solved.grid).values())
    found = {motif for motif in ("hidden_piece", "false_straight") if not shortfall(solved, motif)}
    for move in moves:
        if move.rung == "stock":
            if any(not move.before[index] & EMPTY_BIT for index in move.proved()):
                found.add("by_elimination")
        elif move.rung not in GUESSES:
            found.update(_along(solved, paths[move.subject], move))
    return frozenset(found)


def shortfall(layout: ReflectionBoard, motif: str | None) -> int:
    """Measure how far a layout is from having room for a rare motif, to guide the generator. It is 0 if it has."""
    paths = trace(layout.grid)
    match motif:
        case "hidden_piece":
            return min(sightings(layout).values())
        case "false_straight":
            return min(_from_facing(layout, paths), default=_NOT_GREEN)
        case "winding_way":
            greens = (path for path in paths.values() if path.colour is Colour.GREEN)
            return max(0, _WINDING - max((len(_turns(layout, path)) for path in greens), default=0))
    return 0


def sightings(layout: ReflectionBoard) -> dict[Cell, int]:
    """Count, for each piece, the beams that meet it before they have turned."""
    seen, turning = dict.fromkeys(layout.holding(PIECES), 0), set(layout.holding(_TURNING))
    for path in trace(layout.grid).values():
        for cell in path.cells:
            if cell in seen:
                seen[cell] += 1
                if cell in turning:
                    break
    return seen


def _from_facing(layout: ReflectionBoard, paths: Mapping[Port, Path]) -> Iterator[int]:
    """Yield, for each line that no beam runs straight along, how far its two clues are from saying that one does."""
    for one, other, length in ((Side.TOP, Side.BOTTOM, layout.size[0]), (Side.LEFT, Side.RIGHT, layout.size[1])):
        for number in range(1, side_length(layout.size, one) + 1):
            ends = paths[Port(one, number)], paths[Port(other, number)]
            if ends[0].exit != Port(other, number):
                yield sum(abs(len(end.cells) - length) + _NOT_GREEN * (end.colour is not Colour.GREEN) for end in ends)


def _turns(layout: ReflectionBoard, path: Path) -> set[Cell]:
    return {cell for cell in path.cells[: None if path.colour is Colour.GREEN else -1] if layout[cell] in _TURNING}


def _along(solved: ReflectionBoard, path: Path, move: Deduction) -> Iterator[str]:
    proved = {cell_of(solved.size, index) for index in move.proved()}
    green = path.colour is Colour.GREEN
    turns = _turns(solved, path) & proved
    warps = [index for index, cell in enumerate(path.cells) if solved[cell] == WARP]
    if warps and not proved.isdisjoint(path.cells[warps[0] :]):
        yield "through_the_warp"
    if turns and not green:
        yield "bent_bounce"
    if turns and green:
        first, last = path.cells[0], path.cells[-1]
        if not warps and len(path.cells) > abs(first[0] - last[0]) + abs(first[1] - last[1]) + 1:
            yield "long_way"
        if len(_turns(solved, path)) >= _WINDING:
            yield "winding_way"
