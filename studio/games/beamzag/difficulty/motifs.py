"""Which of `model.MOTIFS` a board has."""

from collections.abc import Mapping, Sequence
from itertools import combinations, pairwise

import numpy as np

from studio.core.board import EMPTY, Answer
from studio.core.geometry import Cell
from studio.games.beamzag.beams import Path, follow, trace, turns
from studio.games.beamzag.board import GEM, MIRRORS, WALL, BeamzagBoard
from studio.games.beamzag.difficulty.walks import has_shorter_walk


def of_route(board: BeamzagBoard, paths: Sequence[Path]) -> set[str]:
    """Return the motifs that can be seen in the laid answer, with no search."""
    found, words = {}, [turns(board, beam, path) for beam, path in zip(board.beams, paths, strict=True)]
    found["shared_mirror"] = len(paths) == 2 and any(board[c] in MIRRORS for c in {*paths[0].cells} & {*paths[1].cells})
    found["self_crossing"] = any(len(set(path.cells)) < len(path.cells) for path in paths)
    found["spiral"] = any("LLLL" in word or "RRRR" in word for word in words)
    found["staircase"] = any("LRLR" in word or "RLRL" in word for word in words)
    found["away_start"] = any(_starts_away(board, path) for path in paths)
    found["near_gem_last"] = any(_near_gem_is_last(board, path) for path in paths)
    found["detour"] = is_detour(board, paths)
    found["false_pair"] = _has_false_pair(board, paths)
    return {name for name, has in found.items() if has}


def motifs_of(
    board: BeamzagBoard, metrics: Mapping[str, float], past_walls: Mapping[Cell, Sequence[Answer]]
) -> frozenset[str]:
    paths = trace(board).paths
    found = {
        "blocked_way": any(closes_a_shorter_way(board, wall, rivals) for wall, rivals in past_walls.items()),
        "decoy": metrics["decoys"] > 0,
        "rim_gem": metrics["steps_rim"] > 0,
    }
    return frozenset(of_route(board, paths) | {name for name, has in found.items() if has})


def closes_a_shorter_way(board: BeamzagBoard, wall: Cell, rivals: Sequence[Answer]) -> bool:
    """Return whether an answer that a wall closes has fewer mirrors or a shorter route than the board's own."""
    if any(len(rival) < board.tray for rival in rivals):
        return True
    opened = board.painted(wall, EMPTY)
    length = _length(opened, board.answer)
    return any(_length(opened, rival) < length for rival in rivals)


def is_detour(board: BeamzagBoard, paths: Sequence[Path]) -> bool:
    """Return whether another order of the gems, or another split between twins, makes a shorter walk."""
    stops: dict[Cell, None] = {}
    for beam, path in zip(board.beams, paths, strict=True):
        gems = (cell for cell in path.cells if board[cell] == GEM)
        stops |= dict.fromkeys((beam.laser.outside(board.size), *gems, path.stop))
    second = list(stops).index(board.beams[-1].laser.outside(board.size))
    return has_shorter_walk(np.array(list(stops), np.int64), second)


def _length(board: BeamzagBoard, answer: Answer) -> int:
    mirrors = {piece[:2]: piece[2] for piece in answer}
    return sum(len(follow(board, beam, mirrors).cells) for beam in board.beams)


def _distance(one: Cell, other: Cell) -> int:
    return abs(one[0] - other[0]) + abs(one[1] - other[1])


def _starts_away(board: BeamzagBoard, path: Path) -> bool:
    """Return whether the first mirror turns the beam away from its socket, by more than one cell."""
    first = next((step for step in pairwise([*path.cells, path.stop]) if board[step[0]] in MIRRORS), None)
    if not first:
        return False
    (row, column), onward = first
    return (onward[0] - row) * (path.stop[0] - row) + (onward[1] - column) * (path.stop[1] - column) < -1


def _near_gem_is_last(board: BeamzagBoard, path: Path) -> bool:
    distances = [_distance(path.cells[0], cell) for cell in dict.fromkeys(path.cells) if board[cell] == GEM]
    return len(distances) >= 3 and distances[-1] < min(distances[:-1])


def _has_false_pair(board: BeamzagBoard, paths: Sequence[Path]) -> bool:
    travelled = {frozenset(step) for path in paths for step in pairwise(path.cells)}
    for (row, column), (last_row, last_column) in combinations(board.holding(GEM), 2):
        if row == last_row or column == last_column:
            line = [(r, c) for r in range(row, last_row + 1) for c in range(column, last_column + 1)]
            if all(board[cell] != WALL for cell in line) and not travelled >= set(map(frozenset, pairwise(line))):
                return True
    return False
