"""How the lines of a count are shaded and lettered. A line keeps its letter from one step to the next."""

from collections.abc import Collection, Iterable
from itertools import chain, takewhile
from string import ascii_lowercase, ascii_uppercase
from typing import NamedTuple

from studio.core.rating import Letter, Run
from studio.games.beamzag.difficulty import pictures
from studio.games.beamzag.difficulty.knowledge import Fact, Kind, Knowledge, Line, Want
from studio.games.beamzag.difficulty.view import View
from studio.games.beamzag.solver.squares import EMPTY

# The end of the alphabet is kept for lines that are still open, as it is for unknowns. An X would look like a cross.
_SURE, _OPEN = ascii_uppercase[:20] + ascii_lowercase, "YZUVW"


class Leg(NamedTuple):
    """One leg that a count takes in. It lies on one of its lines."""

    letter: str
    lines: tuple[Line, ...]
    gem: int = 0  # the square of the dark gem whose two lines they are, if they are

    @property
    def name(self) -> str:
        return self.letter if self.gem or len(self.lines) == 1 else f"one {self.letter}"


class Shading(NamedTuple):
    lines: tuple[Run, ...] = ()
    possible_lines: tuple[Run, ...] = ()
    letters: tuple[Letter, ...] = ()


def letter_of(known: Knowledge, want: Want) -> str:
    """Return the letter of a want of several lines. Such wants are lettered in the order in which they are told."""
    told = [each.wants[0].lines for each in known.facts if each.kind is Kind.WANTED and len(each.wants[0].lines) > 1]
    return _OPEN[[*told, want.lines].index(want.lines) % len(_OPEN)]


def count_before(known: Knowledge, count: Fact) -> Fact | None:
    """Return the count of the same rows or columns that a count narrows down."""
    earlier = [each for each in takewhile(count.__ne__, known.facts) if each.kind is Kind.ALL_LINES]
    return next((each for each in reversed(earlier) if count.kind is each.kind and count.axes == each.axes), None)


def legs_of(view: View, known: Knowledge, count: Fact) -> list[Leg]:
    """Return the legs of a count: first its sure lines as the eye meets them, then its wants, then its gems."""
    wants = [Leg(letter_of(known, want), want.lines) for want in count.wants if len(want.lines) > 1]
    crosses = {gem: (known.line(gem, 0), known.line(gem, 1)) for gem in sorted(count.squares, key=view.cell)}
    unsure = {*chain(*crosses.values(), *(leg.lines for leg in wants))}

    def place(line: Line) -> tuple[int, ...]:
        axis, cell = view.axis(line[0]), view.cell(line[1])
        return axis, cell[axis], min(view.cell(square)[1 - axis] for square in (line[1], *known.cells_of(line)))

    letters, lines = iter(_SURE), sorted(set(count.lines) - unsure, key=place)
    if earlier := count_before(known, count):
        kept = {line: leg.letter for leg in legs_of(view, known, earlier) for line in leg.lines}
        legs = [*sorted(Leg(kept[line], (line,)) for line in lines), *wants]
        if len({leg.letter for leg in legs}) == len(legs):
            return legs
    sure = [Leg(next(letters), (line,)) for line in lines]
    return [*sure, *wants, *(Leg(next(letters), cross, gem) for gem, cross in crosses.items())]


def counted_legs(view: View, known: Knowledge, axes: Collection[int]) -> list[Leg]:
    """Return the legs of the latest counts of some axes, with only their lines along those axes."""
    legs = []
    for index in dict.fromkeys(known.counts[axis] for axis in axes):
        for leg in legs_of(view, known, known.facts[index]):
            # A gem's leg may lie along the other axis, so it keeps its mark as a gem's.
            lines = tuple(line for line in leg.lines if line[0] in axes and known.counts[line[0]] == index)
            legs += [leg._replace(lines=lines)] if lines else []
    # Two counts each begin at A, and the same letter must not name two things.
    is_ambiguous = len({leg.letter for leg in legs}) < len(legs)
    return [leg._replace(letter="") if is_ambiguous or leg.gem else leg for leg in legs]


def shading(
    view: View, known: Knowledge, legs: Iterable[Leg], busy: Collection[int] = (), taken: Collection[Line] = ()
) -> Shading:
    """Return the shading of some legs. Their letters keep off the `busy` squares, and the `taken` lines are sure."""
    legs, lit = list(legs), {*known.lit, *taken}
    lines = {line: line in lit or (len(leg.lines) == 1 and not leg.gem) for leg in legs for line in leg.lines}
    letters: dict[int, str] = {}

    def is_filled(square: int) -> bool:
        return known.packed.squares[square] != EMPTY or square in known.turns or square in busy

    def clutter(line: Line, square: int) -> tuple:
        return is_filled(square), known.line(square, 1 - line[0]) in lines, view.cell(square)

    for leg in (leg for leg in legs if leg.letter):
        if leg.gem:
            letters[leg.gem] = leg.letter
        for line in () if leg.gem else leg.lines:
            if free := [square for square in known.leg_cells(line) if square not in letters]:
                letters[min(free, key=lambda square: clutter(line, square))] = leg.letter
    places = (pictures.corner(view, square) if is_filled(square) else view.cell(square) for square in letters)
    return Shading(
        pictures.leg_lines(view, known, (line for line, is_sure in lines.items() if is_sure)),
        pictures.leg_lines(view, known, (line for line, is_sure in lines.items() if not is_sure)),
        tuple((row, column, letter) for (row, column), letter in zip(places, letters.values(), strict=True)),
    )
