"""Rate a Beamzag board: reason through it, measure the reasoning, and weigh the measures."""

from dataclasses import replace
from itertools import pairwise

from studio.core.geometry import Side
from studio.core.rating import Rating, answer_to_rate
from studio.core.symmetry import SYMMETRIES
from studio.core.watch import Watch
from studio.games.beamzag.beams import Path, trace
from studio.games.beamzag.board import GEM, MIRRORS, BeamzagBoard
from studio.games.beamzag.difficulty import metrics as measure
from studio.games.beamzag.difficulty.ladder import climb
from studio.games.beamzag.difficulty.model import MODEL
from studio.games.beamzag.difficulty.position import Position, square_of
from studio.games.beamzag.difficulty.steps import Narrator
from studio.games.beamzag.solver.solving import solve


def rate(board: BeamzagBoard, watch: Watch | None = None) -> Rating:
    watch = watch or Watch()
    answer = answer_to_rate(solve(board, watch=watch), watch)
    solved = board.with_answer(answer)
    return completed(solved, appraise(solved, watch), watch)


def appraise(solved: BeamzagBoard, watch: Watch) -> Rating:
    """The rating of a board known to be unique, with its answer laid. It lacks `clutter`, which has no weight."""
    numbers = _beam_order(solved)
    board = _reordered(solved, numbers)
    paths = trace(board).paths
    # Ties go to the first end and the first gem along the answer, which turning and flipping leave alone.
    gems = list(dict.fromkeys(cell for path in paths for cell in path.cells if board[cell] == GEM))
    opening, answer = Position.opening(board, gems), board.intended
    advances = list(climb(opening, {square_of(piece[:2]): piece[2] for piece in answer}, watch))
    narrator = Narrator(board, numbers, opening)
    steps = tuple(step for advance in advances for step in narrator.tell(advance))
    metrics = {
        **measure.structure(board, paths),
        **measure.reasoning(advances, steps),
        **measure.near_misses(_upright(board), watch),
        "twin_interplay": measure.twin_interplay(opening, paths),
    }
    return Rating(MODEL.score(metrics), steps, metrics, answer)


def completed(solved: BeamzagBoard, appraisal: Rating, watch: Watch) -> Rating:
    metrics = {**appraisal.metrics, "clutter": measure.clutter(solved, watch)}
    return replace(appraisal, metrics={name: metrics[name] for name in MODEL.metrics})


def _reordered(board: BeamzagBoard, numbers: tuple[int, ...]) -> BeamzagBoard:
    return replace(board, beams=tuple(board.beams[number] for number in numbers))


def _beam_order(board: BeamzagBoard) -> tuple[int, ...]:
    """An order of twin beams that depends on the puzzle, and not on how it is turned, padded or written."""
    if len(board.beams) == 1:
        return (0,)
    first, second = (_shape(board, path) for path in trace(board).paths)
    if first != second:
        return (0, 1) if first > second else (1, 0)
    uprights = {numbers: _upright(_reordered(board, numbers)) for numbers in ((0, 1), (1, 0))}
    return min(uprights, key=lambda numbers: (uprights[numbers].grid, uprights[numbers].beams))


def _shape(board: BeamzagBoard, path: Path) -> tuple[int, list[int], list[bool]]:
    marks = [(index, board[cell] == GEM) for index, cell in enumerate(path.cells) if board[cell] in GEM + MIRRORS]
    gaps = [after[0] - before[0] for before, after in pairwise(marks)]
    return sum(not gem for _, gem in marks), gaps, [gem for _, gem in marks]


def _upright(board: BeamzagBoard) -> BeamzagBoard:
    """The copy with its first laser on the left and `/` as the first mirror hit.

    A search that is cut short finds the same in every copy only if it is always given the same one.
    """
    first = next(board[cell] for path in trace(board).paths for cell in path.cells if board[cell] in MIRRORS)
    laser = board.beams[0].laser
    return board.transformed(
        next(s for s in SYMMETRIES if s.glyphs(first) == "/" and s.port(board.size, laser).side is Side.LEFT)
    )
