"""Solve a unique board as a person would: extend whichever loose end has the easiest forced move."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from studio.core.watch import Watch
from studio.games.beamzag.difficulty import faults
from studio.games.beamzag.difficulty.model import RUNGS
from studio.games.beamzag.difficulty.position import EndChoices, Position, Turn

# No person follows a longer refutation. The solver has proved that it ends, so counting can stop here.
MOST_TRIES = 200
# Two ends that face each other need this many turns to do anything but join.
_SHORTEST_DETOUR = 4

RUNG_OF_FAULT = {
    faults.DEAD_END: "ends",
    faults.GEM_CUT_OFF: "gems",
    faults.TOO_FAR: "count",
    faults.GEM_TOO_FAR: "count",
    faults.TOO_MANY_LINES: "count",
    faults.OUT_OF_REACH: "reach",
    faults.BOTH_OWN: "owner",
    faults.NO_SPLIT: "split",
    faults.NO_FAULT: "trial",
}
HEIGHT = {rung: height for height, rung in enumerate(RUNGS, 1)}


class Refutation(NamedTuple):
    tries: int = 0
    depth: int = 0


class Advance(NamedTuple):
    """One forced move, and what it took to see."""

    position: Position  # before the move
    survey: EndChoices
    move: Turn
    hardest: int  # the least plain fault among the end's other moves
    choices: int  # moves that are not plain dead ends, the right one included
    openings: int = 1  # loose ends that offered a move on the same rung
    refutation: Refutation = Refutation()

    @property
    def rung(self) -> str:
        return RUNG_OF_FAULT[self.hardest]


def climb(position: Position, answer: Mapping[int, str], watch: Watch) -> Iterator[Advance]:
    """The moves that finish a position. `answer`, by square, serves only to spare the right move a trial."""
    while ends := position.ends:
        watch.check()
        watch.report("Reasoning through the board", 1 - position.mirrors / len(answer))
        surveys = [position.survey(end) for end in ends]
        if joined := _joined(position, surveys):
            position = joined
            continue
        forced = [_forced(position, survey) for survey in surveys if len(survey.standing) == 1]
        advance = _easiest(forced) if forced else _by_trial(position, surveys, answer, watch)
        yield advance
        position = position.after(advance.survey.end, advance.move)


def _joined(position: Position, surveys: list[EndChoices]) -> Position | None:
    """The position after a join that goes without saying."""
    for end, moves, _ in surveys:
        if moves[-1].heading == faults.JOIN and (len(moves) == 1 or position.turns < _SHORTEST_DETOUR):
            return position.after(end, moves[-1])
    return None


def _forced(position: Position, survey: EndChoices) -> Advance:
    (move,) = survey.standing
    # The last mirror goes where the two ends' lines cross, which takes no counting.
    others = [] if position.turns == 1 else [other.fault for other in survey.moves if other != move]
    choices = 1 + sum(fault > faults.DEAD_END for fault in others)
    return Advance(position, survey, move, max(others, default=faults.DEAD_END), choices)


def _easiest(forced: list[Advance]) -> Advance:
    best = min(forced, key=lambda advance: (HEIGHT[advance.rung], advance.choices, advance.hardest))
    return best._replace(openings=sum(advance.rung == best.rung for advance in forced))


def _by_trial(position: Position, surveys: list[EndChoices], answer: Mapping[int, str], watch: Watch) -> Advance:
    """The move of the end whose other moves are cheapest to refute."""
    advances: list[Advance] = []
    for survey in sorted(surveys, key=lambda survey: len(survey.standing)):
        end, moves = survey.end, survey.moves
        move = next((m for m in moves if answer.get(m.square, "") == position.glyph(end, m)), moves[-1])
        most = min((advance.refutation.tries for advance in advances), default=MOST_TRIES)
        refutation = _refute(position, end, [other for other in survey.standing if other != move], most, watch)
        choices = sum(other.fault > faults.DEAD_END for other in moves)
        advances.append(Advance(position, survey, move, faults.NO_FAULT, choices, refutation=refutation))
    return min(advances, key=lambda advance: advance.refutation.tries)


def _refute(position: Position, end: int, moves: list[Turn], most: int, watch: Watch) -> Refutation:
    """Follow wrong moves until each fails. At `most` tries the result does not depend on their order."""
    tries = depth = 0
    for move in moves:
        watch.check()
        below = Refutation()
        if tries + 1 < most:
            after = position.after(end, move)
            below = _refute(after, *_narrowest(after), most - tries - 1, watch)
        tries, depth = tries + 1 + below.tries, max(depth, 1 + below.depth)
        if tries >= most:
            return Refutation(most, position.mirrors)
    return Refutation(tries, depth)


def _narrowest(position: Position) -> tuple[int, list[Turn]]:
    """The end with the fewest moves that stand, and those moves."""
    found = []
    for end in position.ends:
        found.append((end, standing := position.survey(end).standing))
        if not standing:
            break
    if not found:
        raise AssertionError("a move that is not in the answer led to a win")
    return min(found, key=lambda pair: len(pair[1]))
