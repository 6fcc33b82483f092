"""How far a player gets on an unfinished board, as marks that lie over the board while it is being painted."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from studio.core.board import EMPTY, Board
from studio.core.geometry import Cell, Size, inside
from studio.core.rating import Run, Step
from studio.core.scene import Light, Ray
from studio.drawing.frames import crossed_cells
from studio.drawing.marks import Marks
from studio.games import game_of


def with_deduced(marks: Marks, board: Board, steps: Sequence[Step]) -> Marks:
    """Add what the steps prove, and where the player then sticks. The designer's own pieces and beams stay on view."""
    facts = [step for step in steps if not step.stuck and not step.sketch]
    placed = {piece for step in facts for piece in step.placed}
    cleared = {cell for step in facts for cell in step.cleared}
    # The last fact may draw several ways that a beam could take, whereas the step that sticks draws only what is known.
    rays = next((step.rays for step in reversed(steps) if step.rays and not step.sketch), ())
    runs = [*(run for step in facts for run in step.lines), *_runs(rays, board.size)]
    # Where every cell of a run has its dot or its ring already, shading would say nothing more.
    settled = cleared.union(piece[:2] for piece in placed)
    lines = [run for run in runs if not settled.issuperset(crossed_cells([Ray(run)]))]
    # A deduced piece that the designer has not laid is drawn as a ghost.
    missing = {piece[:2] for piece in placed.difference(board.answer)}
    scene = game_of(board).rules.scene(board.with_answer(placed), Light.OFF)
    ghosts = tuple(tile for tile in scene.tiles if tile.cell in missing)
    return replace(
        marks,
        lines=_longest(lines),
        lit=tuple(sorted(piece[:2] for piece in placed)),
        tried=replace(scene, tiles=ghosts) if ghosts else None,
        cleared=tuple(sorted(cell for cell in cleared if board[cell] == EMPTY)),
        stuck=tuple(cell for step in steps if step.stuck for cell in step.cells),
    )


def _runs(rays: Sequence[Ray], size: Size) -> Iterator[Run]:
    """Yield the cells of each straight stretch of the rays, as far as it lies on the grid."""
    for ray in rays:
        for stretch in pairwise(ray.points):
            if cells := [cell for cell in crossed_cells([Ray(stretch)]) if inside(size, cell)]:
                yield cells[0], cells[-1]


def _longest(runs: Sequence[Run]) -> tuple[Run, ...]:
    """Leave out each run that lies within another, since the shading would darken where they overlap."""
    ordered = dict.fromkeys((min(run), max(run)) for run in runs)

    def covers(run: Run, cell: Cell) -> bool:
        return all(run[0][axis] <= cell[axis] <= run[1][axis] for axis in (0, 1))

    return tuple(
        run for run in ordered if not any(other != run and all(covers(other, end) for end in run) for other in ordered)
    )
