"""How hard a unique board is, and why."""

from collections import Counter
from collections.abc import Sequence
from functools import partial
from math import fsum, log2

from studio.core.errors import BoardError
from studio.core.rating import GUESSES, LazySequence, Rating, Step, answer_to_rate
from studio.core.watch import Watch
from studio.games.reflection.beams import trace
from studio.games.reflection.board import ReflectionBoard
from studio.games.reflection.clues import Colour
from studio.games.reflection.difficulty.deductions import Deduction, Reasoning
from studio.games.reflection.difficulty.hints import hints_for
from studio.games.reflection.difficulty.interest import interest
from studio.games.reflection.difficulty.model import METRICS, MODEL, RUNGS
from studio.games.reflection.difficulty.motifs import DECOYS, motifs_of, sightings
from studio.games.reflection.difficulty.sentences import steps_of, stuck_step
from studio.games.reflection.difficulty.viewpoint import Viewpoint
from studio.games.reflection.pieces import ANGLED, CORNERS
from studio.games.reflection.solver.packed import overlong
from studio.games.reflection.solver.solving import solve


def rate(board: ReflectionBoard, watch: Watch | None = None) -> Rating:
    watch = watch or Watch()
    answer = answer_to_rate(solve(board, watch=watch), watch)
    return Appraisal(board.with_answer(answer), watch).rating()


def reason(board: ReflectionBoard, watch: Watch | None = None) -> list[Step]:
    """Return the steps that need no guess, and where they stick. A board whose clues cannot be right has none."""
    (watch or Watch()).check()
    try:
        board.validate()
    except BoardError:
        return []
    if overlong(board):
        return []
    view, moves = Viewpoint(board), Reasoning(board.transformed(board.normal_form[1])).facts()
    steps = steps_of(Viewpoint(board, view.pieces(moves[-1].after)), moves) if moves else []
    return [*steps, stuck] if (stuck := stuck_step(view, moves)) else steps


def is_fair(solved: ReflectionBoard, watch: Watch) -> bool:
    """Return whether a unique board needs no guess, at less cost than rating it."""
    watch.check()
    return not Reasoning(solved.transformed(solved.normal_form[1])).unplaced


class Appraisal:
    """The metrics of a board that is proved unique and has its answer laid. Sentences are made only on request."""

    def __init__(self, solved: ReflectionBoard, watch: Watch) -> None:
        # Every turned or flipped copy is worked in the same position, so ties between deductions fall alike.
        self._solved, turned = solved, solved.transformed(solved.normal_form[1])
        self.moves = Reasoning(turned).deductions(watch)
        found = _of_layout(solved) | _of_reasoning(self.moves)
        self.motifs = motifs_of(turned, self.moves)
        found["interest"] = interest(
            [move.effort for move in self.moves],
            len({move.rung for move in self.moves}),
            decoy=bool(self.motifs & DECOYS),
            motifs=len(self.motifs),
            # A piece on the rim nearly gives itself away, so those beyond half the stock are clutter.
            idle=max(0, int(found["rim_pieces"]) - (len(solved.stock) + 1) // 2),
            guesses=int(found["guesses"]),
        )
        self.crux = max(self.moves, key=lambda move: move.effort).rung
        self.metrics = {name: found[name] for name in METRICS}

    def depends_on(self, rung: str) -> bool:
        """Return whether a step is on that rung, and the ladder is stuck without it."""
        if not self.metrics[f"steps_{rung}"]:
            return False
        # Counting a beam's turns does all that counting the stock does.
        return Reasoning(self._solved, (rung, "count") if rung == "stock" else (rung,)).unplaced > 0

    def rating(self) -> Rating:
        steps = LazySequence(lambda: steps_of(Viewpoint(self._solved, self._solved.answer), self.moves))
        hints = LazySequence(partial(hints_for, self._solved))
        return Rating(MODEL.score(self.metrics), steps, self.metrics, self._solved.answer, self.motifs, hints=hints)


def _of_layout(solved: ReflectionBoard) -> dict[str, float]:
    paths = trace(solved.grid).values()
    turning, bends = set(solved.holding(ANGLED + CORNERS)), 0
    for path in paths:
        green = path.colour is Colour.GREEN
        bends += sum(cell in turning for cell in path.cells[: None if green else -1]) * (1 if green else 2)
    greens = Counter(len(path.cells) for path in paths if path.colour is Colour.GREEN)
    return {
        "rows": solved.size[0],
        "columns": solved.size[1],
        "pieces": len(solved.stock),
        "kinds": len(set(solved.stock)),
        "mean_beam": sum(len(path.cells) for path in paths) / len(paths),
        "longest_beam": max(len(path.cells) for path in paths),
        "bends": bends // 2,
        "hidden_pieces": list(sightings(solved).values()).count(0),
        "rim_pieces": sum(r in (1, solved.size[0]) or c in (1, solved.size[1]) for r, c, _ in solved.answer),
        "lookalike_greens": sum(count for count in greens.values() if count > 2),
    }


def _of_reasoning(moves: Sequence[Deduction]) -> dict[str, float]:
    steps = Counter(move.rung for move in moves)
    return {
        "hardest_rung": max(list(RUNGS).index(rung) for rung in steps) + 1,
        **{f"steps_{rung}": steps[rung] for rung in RUNGS},
        "choice_bits": fsum(log2(move.ways) for move in moves),
        "refutation_effort": sum(move.followed for move in moves),
        "refutation_bits": fsum(log2(1 + move.followed) for move in moves),
        "openings": sum(move.openings for move in moves) / len(moves),
        "scarcity": fsum(1 / (1 + move.openings) for move in moves),
        "crux": max(move.effort for move in moves),
        "guesses": sum(steps[rung] for rung in GUESSES),
    }
