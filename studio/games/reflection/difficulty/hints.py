"""Hints in the order of their use to a player, each with a reason that stands alone.

A player gets the first hint whose piece they lack, so they hold the pieces of all the hints before it. Its reason
starts from those pieces and from nothing else: it shows again any beam that it rests on. Where telling each of those
beams would make it long, one frame draws them all.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from studio.core.hints import hint_frames
from studio.core.rating import Hint, Step
from studio.games.reflection.beams import trace
from studio.games.reflection.board import ReflectionBoard
from studio.games.reflection.difficulty.deductions import Deduction
from studio.games.reflection.difficulty.moves import MoveFinder
from studio.games.reflection.difficulty.sentences import Telling, tellings
from studio.games.reflection.difficulty.viewpoint import Viewpoint
from studio.games.reflection.solver.packed import Ints

_SHORT_REASON = 4  # ways to look at, over all of a reason's moves
_MOST_TRIED = 4  # pieces for which a short reason is looked for
_MOST_WORDS, _MOST_WORDS_A_FRAME = 90, 25


def hints_for(solved: ReflectionBoard) -> list[Hint]:
    """Return a hint for each piece of a unique board that has its answer laid."""
    return list(_Hinter(solved).hints())


class _Hinter:
    def __init__(self, solved: ReflectionBoard) -> None:
        self._view = view = Viewpoint(solved, solved.answer)
        self._finder = MoveFinder(view.puzzle)
        self._pieces = {view.square(piece[:2]): piece for piece in solved.answer}
        self._beams_at = Counter(cell for path in trace(solved.grid).values() for cell in set(path.cells))

    def hints(self) -> Iterator[Hint]:
        given, waiting = self._view.puzzle.blank, set(self._pieces)
        while waiting:
            square, moves = self._best(given, waiting)
            yield Hint(self._pieces[square], self._reason(moves))
            given = self._with_piece(given, square)
            waiting.remove(square)

    def _with_piece(self, domain: Ints, square: int) -> Ints:
        domain = domain.copy()
        domain[square] = self._view.kind(self._pieces[square][2])
        return domain

    def _best(self, given: Ints, waiting: set[int]) -> tuple[int, list[Deduction]]:
        """Return the square that unlocks most among those with a short reason, or else that with the shortest."""
        proofs = self._proofs(given)
        ranked = sorted(proofs or waiting, key=lambda square: self._worth(given, square), reverse=True)
        if not proofs:
            after = self._with_piece(given, ranked[0])
            return ranked[0], [Deduction("deep", ranked[0], 0, 1, 0.0, 0, given, after, 0)]
        found = []
        for square in dict.fromkeys([*ranked[:_MOST_TRIED], *list(proofs)[:_MOST_TRIED]]):
            found.append((square, self._trimmed(proofs[square], square)))
            if _length(found[-1][1]) <= _SHORT_REASON:
                return found[-1]
        return min(found, key=lambda each: _length(each[1]))

    def _worth(self, given: Ints, square: int) -> tuple[int, int, int]:
        """Return how much a piece unlocks: the pieces that then follow in one step, and the beams that meet it."""
        following = {at for move in self._finder.available(self._with_piece(given, square)) for at in move.proved()}
        return len(following), self._beams_at[self._pieces[square][:2]], -square

    def _proofs(self, given: Ints) -> dict[int, list[Deduction]]:
        """Return, by square, moves that prove its piece without placing another first. The easiest come first.

        Moves that place nothing are made in rounds. There is at least one round, so that a piece which takes two steps
        can be chosen over an easy one.
        """
        proofs: dict[int, list[Deduction]] = {}
        made: list[Deduction] = []
        while True:
            moves, count = self._finder.available(made[-1].after if made else given), len(made)
            for move in moves:
                for square in move.proved():
                    proofs.setdefault(square, [*made, move])
            if proofs and made:
                return proofs
            for move in moves:
                again = self._finder.again(move, made[-1].after if made else given)
                if again and not again.proved():
                    made.append(again)
            if len(made) == count:
                return proofs

    def _trimmed(self, moves: list[Deduction], square: int) -> list[Deduction]:
        """Return the moves without those that the proof of a square's piece does not need."""
        for index in reversed(range(len(moves) - 1)):
            shorter = self._replayed(moves[index + 1 :], moves[index].before)
            if shorter and square in shorter[-1].proved() and _length(shorter) <= _length(moves[index:]):
                moves = moves[:index] + shorter
        return moves

    def _replayed(self, moves: Sequence[Deduction], domain: Ints) -> list[Deduction]:
        """Return the moves as they go from another position, or none if one of them tells nothing there."""
        replayed = []
        for move in moves:
            if not (again := self._finder.again(move, domain)):
                return []
            replayed.append(again)
            domain = again.after
        return replayed

    def _reason(self, moves: Sequence[Deduction]) -> tuple[Step, ...]:
        *groundwork, last = tellings(self._view, moves)
        steps = [step for told in (*groundwork, last) for step in _framed(told)]
        if groundwork and sum(len(frame.text.split()) for frame in hint_frames(steps)) > _MOST_WORDS:
            steps = [*_summed_up(groundwork, last), *_framed(last)]
        return tuple(replace(step, given=self._view.pieces(moves[0].before)) for step in steps)


def _length(moves: Sequence[Deduction]) -> int:
    return sum(move.ways for move in moves)


def _summed_up(groundwork: Sequence[Telling], last: Telling) -> list[Step]:
    """Return one step in place of the moves that lead up to a long reason's last. It draws the beams that they fix."""
    clues = [told.step.ports[0] for told in groundwork if told.rule]
    if not clues:
        return [groundwork[-1].step]
    text = "Work out the marked clues first. Given the stock, their beams must run as drawn."
    if len(set(clues)) == 1:
        text = "Work out the marked clue first. Given the stock, its beam must run as drawn."
    known = tuple(ray for ray in last.step.rays if not ray.style)
    return [Step(text, groundwork[-1].step.rung, (), rays=known, ports=tuple(dict.fromkeys(clues)))]


def _framed(told: Telling) -> list[Step]:
    """Return a move as one step, or as its rule with the ways that fail and then its conclusion."""
    step = told.step
    if not told.rule or not (step.cases or len(step.text.split()) > _MOST_WORDS_A_FRAME):
        return [step]
    known = tuple(ray for ray in step.rays if not ray.style)
    opening = Step(told.rule, step.rung, (), cases=step.cases, rays=known, ports=step.ports[:1])
    return [opening, replace(step, text=told.conclusion, cases=())]
