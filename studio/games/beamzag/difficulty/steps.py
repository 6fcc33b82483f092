"""The ladder's moves as an explanation: each move, after the observations that it rests on."""

from collections.abc import Iterable, Iterator

import numpy as np

from studio.core.board import Answer
from studio.core.geometry import Cell, inside
from studio.core.rating import Step
from studio.games.beamzag.board import BeamzagBoard
from studio.games.beamzag.difficulty import faults, words
from studio.games.beamzag.difficulty.ladder import Advance
from studio.games.beamzag.difficulty.position import Position, cell_of, square_of

_MOST_NAMED = 2  # gems that a sentence names before it says "every gem"
_WORTH_IGNORING = 3  # fewer cells out of reach do not help the reader
_AMPLE = 25  # spare turns with which a route reaches whatever is not walled off


class Narrator:
    """Remembers what the reader has been told, so that nothing is said twice or without a use."""

    def __init__(self, board: BeamzagBoard, numbers: tuple[int, ...], opening: Position) -> None:
        """`numbers` gives each of the board's beams its place in the designer's own order."""
        self._board, self._opening = board, opening
        self._names = [words.beam_name(number, len(numbers)) for number in numbers]
        self._numbers = numbers
        self._begun: set[int] = set()
        self._lined: set[int] = set()
        self._owned: set[int] = set()
        self._unreached: set[int] = set()

    def tell(self, advance: Advance) -> Iterator[Step]:
        position, rung, beam = advance.position, advance.rung, advance.survey.end // 2
        gems = _culprits(advance)
        first = not self._begun
        if beam not in self._begun:
            self._begun.add(beam)
            yield from self._ends(beam)
        if first and len(self._names) == 2:
            yield self._parity()
        yield from self._lines(position, position.dark() if rung == "trial" else gems)
        if rung in ("reach", "trial"):
            yield from self._out_of_reach(position)
        if rung in ("owner", "split", "trial") and len(position.ends) == 4:
            yield from self._owners(position, split=rung != "owner")
        yield self._move(advance, gems)

    def _ends(self, beam: int) -> Iterator[Step]:
        for end, port in enumerate(self._board.beams[beam], 2 * beam):
            last = self._opening.survey(end).moves[-1]
            if last.heading == faults.JOIN and len(self._names) == 2:
                return  # this beam may need no mirror at all
            line = self._cells([*self._opening.passed(end, last), last.square])
            yield Step(words.port_line(port, end % 2 == 0, self._names[beam]), "ends", line)

    def _parity(self) -> Step:
        position = self._opening
        first, second = self._as_written(position.reach()[0])
        mouths = [_mouth(self._board, end) for end in range(4)]
        return Step(words.parity(first, second, position.mirrors, position.turns), "count", tuple(sorted(set(mouths))))

    def _lines(self, position: Position, gems: list[int]) -> Iterator[Step]:
        axes = {gem: position.only_axis(gem) for gem in gems if gem not in self._lined}
        if lines := {cell_of(gem): axis for gem, axis in axes.items() if axis is not None}:
            self._lined.update(map(square_of, lines))
            yield Step(words.gem_lines(self._board, lines), "gems", tuple(lines))

    def _out_of_reach(self, position: Position) -> Iterator[Step]:
        # Space that is walled off for good goes without saying.
        lost = position.reach(_AMPLE)[1].any(axis=0) & ~position.reach()[1].any(axis=0)
        squares = [s for s in np.flatnonzero(lost).tolist() if position.is_open(s) and s not in self._unreached]
        if len(squares) >= _WORTH_IGNORING:
            self._unreached.update(squares)
            cells = self._cells(squares)
            yield Step(words.out_of_reach(cells, position.mirrors), "reach", cells, cleared=cells)

    def _owners(self, position: Position, split: bool) -> Iterator[Step]:
        """The gems that only one beam can reach, and with `split`, what they leave of the ways to split the tray."""
        least, reached = position.reach()
        gems = [gem for gem in position.dark() if gem not in self._owned and not reached[:, gem].all()]
        if not gems:
            return
        self._owned.update(gems)
        owned = [[gem for gem in gems if reached[beam, gem]] for beam in (0, 1)]
        claims = {name: self._cells(own) for name, own in zip(self._names, owned, strict=True)}
        yield Step(words.owners(claims), "owner", self._cells(gems))
        needs = [position.turns_to_reach(beam, owned[beam]) for beam in (0, 1)] if split else least
        if needs != least:
            yield Step(words.split(*self._as_written(needs), position.turns), "split", self._cells(gems))

    def _as_written(self, counts: list[int]) -> tuple[int, int]:
        return counts[self._numbers.index(0)], counts[self._numbers.index(1)]

    def _move(self, advance: Advance, gems: list[int]) -> Step:
        position, end, move = advance.position, advance.survey.end, advance.move
        passed, glyph = position.passed(end, move), position.glyph(end, move)
        placed: Answer = ((*cell_of(move.square), glyph),) if glyph and position.is_open(move.square) else ()
        named = self._cells(gems) if len(gems) <= _MOST_NAMED else None
        tried = [other.square for other in advance.survey.standing]
        cells = self._cells(dict.fromkeys([move.square, *passed, *tried, *gems]))
        text = words.move(advance, self._names[end // 2], named)
        return Step(text, advance.rung, cells, placed, self._cells(filter(position.is_open, passed)))

    def _cells(self, squares: Iterable[int]) -> tuple[Cell, ...]:
        return tuple(cell for cell in map(cell_of, squares) if inside(self._board.size, cell))


def _mouth(board: BeamzagBoard, end: int) -> Cell:
    port = board.beams[end // 2][end % 2]
    row, column = port.outside(board.size)
    return row + port.inward[0], column + port.inward[1]


def _culprits(advance: Advance) -> list[int]:
    """The squares of a few gems that between them rule out every move that some gem rules out."""
    if advance.choices == 1:
        return []
    gems, blamed = advance.position.gems[:, 0], advance.survey.blamed
    if advance.hardest >= faults.TOO_MANY_LINES:
        return gems[blamed.any(axis=0)].tolist() if advance.hardest != faults.NO_FAULT else []
    found = []
    left = blamed[blamed.any(axis=1)]
    while len(left):
        gem = left.sum(axis=0).argmax()
        found.append(int(gems[gem]))
        left = left[~left[:, gem]]
    return found
