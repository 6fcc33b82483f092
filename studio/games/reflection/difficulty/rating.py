"""How hard a unique board is, and why."""

from collections import Counter
from collections.abc import Sequence
from math import fsum, log2

from studio.core.rating import Rating, answer_to_rate
from studio.core.watch import Watch
from studio.games.reflection.beams import trace
from studio.games.reflection.board import ReflectionBoard
from studio.games.reflection.clues import Colour
from studio.games.reflection.difficulty.ladder import Deduction, Ladder
from studio.games.reflection.difficulty.model import METRICS, MODEL, RUNGS
from studio.games.reflection.difficulty.sentences import Narrator
from studio.games.reflection.pieces import ANGLED, CORNERS
from studio.games.reflection.solver.solving import solve


def rate(board: ReflectionBoard, watch: Watch | None = None) -> Rating:
    watch = watch or Watch()
    answer = answer_to_rate(solve(board, watch=watch), watch)
    return Appraisal(board.with_answer(answer), watch).rating()


class Appraisal:
    """The metrics of a board that is proved unique and has its answer laid. Sentences are made only on request."""

    def __init__(self, solved: ReflectionBoard, watch: Watch) -> None:
        # Every turned or flipped copy is worked in the same position, so ties between deductions fall alike.
        self._solved, self._symmetry = solved, solved.normal_form[1]
        turned = solved.transformed(self._symmetry)
        self.moves: list[Deduction] = []
        for move in Ladder(turned, turned.intended).moves(watch):
            self.moves.append(move)
            watch.report(f"Reasoning: step {len(self.moves)}")
        found = _of_layout(solved) | _of_reasoning(self.moves)
        self.metrics = {name: found[name] for name in METRICS}

    def rating(self) -> Rating:
        steps = tuple(map(Narrator(self._solved, self._symmetry).step, self.moves))
        return Rating(MODEL.score(self.metrics), steps, self.metrics, self._solved.intended)


def _of_layout(solved: ReflectionBoard) -> dict[str, float]:
    paths = trace(solved.grid).values()
    turning, in_sight, bends = set(solved.holding(ANGLED + CORNERS)), set(), 0
    for path in paths:
        green = path.colour is Colour.GREEN
        turns = [index for index, cell in enumerate(path.cells if green else path.cells[:-1]) if cell in turning]
        in_sight.update(path.cells[: turns[0] + 1] if turns else path.cells)
        bends += len(turns) * (1 if green else 2)
    greens = Counter(len(path.cells) for path in paths if path.colour is Colour.GREEN)
    return {
        "rows": solved.size[0],
        "columns": solved.size[1],
        "pieces": len(solved.stock),
        "kinds": len(set(solved.stock)),
        "mean_beam": sum(len(path.cells) for path in paths) / len(paths),
        "longest_beam": max(len(path.cells) for path in paths),
        "bends": bends // 2,
        "hidden_pieces": sum(piece[:2] not in in_sight for piece in solved.intended),
        "lookalike_greens": sum(count for count in greens.values() if count > 2),
    }


def _of_reasoning(moves: Sequence[Deduction]) -> dict[str, float]:
    steps = Counter(move.rung for move in moves)
    return {
        "hardest_rung": max(list(RUNGS).index(rung) for rung in steps) + 1,
        **{f"steps_{rung}": steps[rung] for rung in RUNGS},
        "choice_bits": fsum(log2(1 + move.doubt) for move in moves),
        "refutation_effort": sum(move.effort for move in moves),
        "refutation_bits": fsum(log2(1 + move.effort) for move in moves),
        "openings": sum(move.openings for move in moves) / len(moves),
        "scarcity": fsum(1 / (1 + move.openings) for move in moves),
    }
