"""Rate a Beamzag board: reason through it, measure the reasoning, and weigh the measures."""

from collections import Counter
from dataclasses import replace

from studio.core.hints import hints_from_steps
from studio.core.interest import interest
from studio.core.rating import LazySequence, Rating, Step, answer_to_rate
from studio.core.watch import Watch
from studio.games.beamzag.beams import trace
from studio.games.beamzag.board import BeamzagBoard
from studio.games.beamzag.difficulty import metrics as measure
from studio.games.beamzag.difficulty.model import MODEL
from studio.games.beamzag.difficulty.motifs import motifs_of
from studio.games.beamzag.difficulty.reasoning import (
    Reasoning,
    deduce,
    loose_ends,
    opening,
    reason,
    square_of,
    worth_telling,
)
from studio.games.beamzag.difficulty.steps import Narrator
from studio.games.beamzag.difficulty.upright import beam_order, reordered
from studio.games.beamzag.solver.solving import solve


def rate(board: BeamzagBoard, watch: Watch | None = None) -> Rating:
    watch = watch or Watch()
    answer = answer_to_rate(solve(board, watch=watch), watch)
    solved = board.with_answer(answer)
    return completed(solved, appraise(solved, watch), watch)


def _opened(solved: BeamzagBoard) -> Reasoning:
    board = reordered(solved, numbers := beam_order(solved))
    paths = trace(board).paths
    return Reasoning(board, numbers, paths, *opening(board, paths), [])


def fair_reasoning(solved: BeamzagBoard, watch: Watch | None = None) -> Reasoning | None:
    """For a unique board with its answer laid. None as soon as it needs a guess."""
    opened = _opened(solved)
    deductions = deduce(position := opened.start.copy(), opened.work, watch or Watch())
    return None if loose_ends(position) else opened._replace(deductions=deductions)


def is_fair(solved: BeamzagBoard, watch: Watch | None = None) -> bool:
    return fair_reasoning(solved, watch) is not None


def steps_by_rung(reasoning: Reasoning) -> Counter[str]:
    return measure.rungs(reasoning.board, [reasoning.deductions[i] for i in worth_telling(reasoning.deductions)])


class _Steps(LazySequence[Step]):
    def __init__(self, reasoning: Reasoning) -> None:
        super().__init__(lambda: Narrator(reasoning, measure.past_walls(reasoning.board, Watch())).steps())
        self.told = [reasoning.deductions[index] for index in worth_telling(reasoning.deductions)]


def appraise(solved: BeamzagBoard, watch: Watch, reasoning: Reasoning | None = None) -> Rating:
    """The score of a unique board with its answer laid. It lacks motifs, `clutter` and `interest`, which cost more."""
    board, numbers, paths, start, work, deductions = reasoning or _opened(solved)
    answer = board.intended
    deductions = deductions or reason(start, work, {square_of(piece[:2]): piece[2] for piece in answer}, watch)
    steps = _Steps(Reasoning(board, numbers, paths, start, work, deductions))
    metrics = {
        **measure.structure(board, paths),
        **measure.reasoning(board, steps.told),
        **measure.near_misses(board, watch),
        "twin_interplay": measure.twin_interplay(start, work, paths),
    }
    return Rating(MODEL.score(metrics), steps, metrics, answer, hints=LazySequence(lambda: hints_from_steps(steps)))


def completed(solved: BeamzagBoard, appraisal: Rating, watch: Watch) -> Rating:
    assert isinstance(appraisal.steps, _Steps)
    told, rivals = appraisal.steps.told, measure.past_walls(solved, watch)
    motifs, idle = motifs_of(solved, appraisal.metrics, rivals), measure.clutter(solved, len(rivals), watch)
    liking = interest(
        [deduction.effort for deduction in told if not deduction.is_only_line],
        len({deduction.rung for deduction in told}),
        decoy=not motifs.isdisjoint(("blocked_way", "decoy")),
        motifs=len(motifs),
        idle=idle,
        guesses=int(appraisal.metrics["guesses"]),
    )
    metrics = {**appraisal.metrics, "clutter": idle, "interest": liking}
    return replace(appraisal, metrics={name: metrics[name] for name in MODEL.metrics}, motifs=motifs)
