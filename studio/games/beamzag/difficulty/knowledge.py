"""What a player knows of a board, and how each fact adds to it.

A *line* is a straight run of cells between two walls or edges. It is named by its axis and by the square of the wall
before it. A line is *lit* once light is known to run along it. A *loose end* is known light whose next turn is not.

All that is kept here holds in every answer, even one that leaves a mirror over or hits a mirror twice.
"""

from collections.abc import Iterable
from copy import copy
from enum import Enum, auto
from typing import NamedTuple

from studio.games.beamzag.solver.packed import PackedBoard
from studio.games.beamzag.solver.squares import (
    AXIS,
    BACK,
    BACKSLASH,
    BY_SLASH,
    CROSSED,
    EMPTY,
    GEM,
    SLASH,
    WALL,
)

Line = tuple[int, int]  # its axis, and the square of the wall before it
Needs = frozenset[int]  # earlier facts, by their places in `Knowledge.facts`
NOTHING_NEEDED: Needs = frozenset()
NO_MIRROR = CROSSED  # the mark on an empty cell that is known to stay empty
AXES = (0, 1)


class Kind(Enum):
    """What a fact says, and why it holds."""

    SHARED = auto()  # the ports' parity is not the tray's, so a mirror is hit twice
    EDGE_GEM = auto()  # the edge closes one of a gem's two lines
    WALL_GEM = auto()  # a wall does
    HEMMED_GEM = auto()  # one of its lines has no cell to turn on, on one side
    COUNTED_GEM = auto()  # the tray has no leg left for one of its lines
    STRANDED_GEM = auto()  # one of its lines meets no counted line on one side
    WANTED = auto()  # the light must use one of some lines that are not lit
    ENDS = auto()  # how twins, or a beam that hits a mirror twice, have their lines along an axis counted
    ALL_LINES = auto()  # every leg that the tray allows along one axis is lit or wanted
    LEG_A_GEM = auto()  # as many legs are left as there are gems that need one each
    GEMS_LINES = auto()  # so the light keeps to the lit or wanted lines, and the two lines of each of those gems
    JOINED = auto()  # a line holds one leg, so the light that is known on it joins up
    TURN = auto()  # a loose end has one cell to turn on, and could go either way
    MIRROR = auto()  # a loose end has one turn that leads on
    CHOSEN_GEM = auto()  # not a fact: the line of a gem, after a try along its other line has failed
    SKETCHED = auto()  # not a fact: a mirror of the sketch that won
    IMPOSSIBLE = auto()  # a gem or a loose end has no way at all


BEFORE_A_COUNT = (Kind.WANTED, Kind.ENDS, Kind.LEG_A_GEM)  # these add nothing, until the count that follows them


class Closed(Enum):
    """Why light cannot leave a cell in some direction."""

    EDGE = auto()
    WALL = auto()
    NO_ROOM = auto()  # it finds no cell to turn on before a wall or the edge
    NO_LEG = auto()  # the tray has no leg left for that line
    NO_MEETING = auto()  # it meets no counted line to turn onto
    FACES_AWAY = auto()  # the line has one leg, which lies on the other side
    TAKEN = auto()  # other light crosses the cell


class End(NamedTuple):
    """Light that leaves `square` on `heading`. It comes from the gem, port or mirror on `source`."""

    square: int
    heading: int
    source: int
    needs: Needs


class Want(NamedTuple):
    """Unlit lines of which the light must use one: those that it could turn onto on one side of a square."""

    source: int  # a gem, a port or a mirror. If it is a dark gem, its own line comes first among the lines
    heading: int  # the side
    lines: tuple[Line, ...]
    needs: Needs

    @property
    def axis(self) -> int:
        return self.heading & AXIS ^ AXIS


class Fact(NamedTuple):
    kind: Kind
    squares: tuple[int, ...]  # the gems that it is about, or the cell of the turn
    needs: Needs = frozenset()
    axes: tuple[int, ...] = ()  # the one along which each gem is crossed, or those whose legs are counted
    heading: int = 0  # on which the light leaves its turn, or the side on which the first gem is closed
    end: End | None = None  # the light that turns
    walls: tuple[int, ...] = ()  # those that close the other ways
    closed: Closed | None = None  # why the light cannot turn the other way on that cell
    rivals: frozenset[Closed] = frozenset()  # why it cannot turn on the other free cells of its line
    closed_ways: tuple[tuple[int, int], ...] = ()  # each free cell or gem, and the heading, that was ruled out
    lines: tuple[Line, ...] = ()  # those that a count leaves to the light
    wants: tuple[Want, ...] = ()  # the one that it states, or those that a count takes in

    @property
    def glyph(self) -> int:
        assert self.end
        return SLASH if self.end.heading ^ self.heading == BY_SLASH else BACKSLASH

    @property
    def places_a_mirror(self) -> bool:
        return self.kind in (Kind.MIRROR, Kind.SKETCHED)


class Extent(NamedTuple):
    """The two squares between which a line is known to carry light somewhere, and the facts that say so."""

    low: int
    high: int
    low_needs: Needs
    high_needs: Needs
    needs: Needs  # the fact that first lit the line


class Knowledge:
    """What a player knows of a board. It starts with only the light at the ports, and grows by `learn`."""

    def __init__(self, packed: PackedBoard) -> None:
        puzzle = packed.puzzle()
        self.packed, self.width = packed, packed.width
        self.steps = (1, self.width, -1, -self.width)
        self.grid = bytearray(packed.squares)  # with the known mirrors, and NO_MIRROR
        self.ports: list[int] = puzzle.ports.tolist()
        self.inward: list[int] = puzzle.inward.tolist()
        self.gems = [square for square, glyph in enumerate(packed.squares) if glyph == GEM]
        # Each leg ends at two mirrors or ports, and each mirror ends one leg along each axis.
        leg_ends = [packed.tray + sum(heading & AXIS == axis for heading in self.inward) for axis in AXES]
        self.legs = [count // 2 for count in leg_ends]
        self.is_odd = leg_ends[0] % 2 == 1  # the whole tray can be used only if a mirror is hit twice
        self._lines: tuple[dict[int, Line], ...] = {}, {}  # by axis and square. Copies share it
        self._cells: dict[Line, range] = {}  # and this
        self.facts: list[Fact] = []
        self.ends: list[End] = []
        self.lit: dict[Line, Extent] = {}
        self.lit_gaps: set[tuple[int, int]] = set()  # the axis, and the lower of the two squares
        self.turns: set[int] = set()  # the cells that are known to hold a mirror, whichever way it leans
        self.marked_by: dict[int, Needs] = {}  # for each cell with NO_MIRROR or a mirror
        self.counts: dict[int, int] = {}  # by axis, the latest fact that counted its legs
        for port, heading in zip(self.ports, self.inward, strict=True):
            self._shine(port, heading, frozenset())

    def copy(self) -> "Knowledge":
        twin = copy(self)
        for name in ("grid", "facts", "ends", "lit", "lit_gaps", "turns", "marked_by", "counts"):
            setattr(twin, name, getattr(self, name).copy())
        return twin

    def line(self, square: int, axis: int) -> Line:
        if (line := self._lines[axis].get(square)) is None:
            before = square
            while self.packed.squares[before] != WALL:
                before -= self.steps[axis]
            line = self._lines[axis][square] = axis, before
        return line

    def cells_of(self, line: Line) -> range:
        if (cells := self._cells.get(line)) is None:
            step, last = self.steps[line[0]], line[1]
            while self.packed.squares[last + step] != WALL:
                last += step
            cells = self._cells[line] = range(line[1] + step, last + 1, step)
        return cells

    def ahead(self, square: int, heading: int) -> range:
        """Return the cells that light could pass straight over as it leaves a square."""
        step, stop = self.steps[heading], square + self.steps[heading]
        while self.grid[stop] in (EMPTY, GEM, NO_MIRROR):
            stop += step
        return range(square + step, stop, step)

    def next_source(self, square: int, heading: int) -> int:
        """Return the first port, turn or gem after a square that is known to have light along that line."""
        square += self.steps[heading]
        while not (self.grid[square] == WALL or square in self.turns or self._shines(square, heading)):
            square += self.steps[heading]
        return square

    def _shines(self, gem: int, heading: int) -> bool:
        return self.grid[gem] == GEM and self.is_lit(gem, heading)

    def leg_cells(self, line: Line) -> range:
        """Return the cells of a counted line, without those that lie beyond a mirror which ends its one leg."""
        cells, leg = self.cells_of(line), self.lit.get(line)
        if not (leg and leg.low < leg.high) or self.is_odd:
            return cells
        start = leg.low if self.grid[leg.low] in (SLASH, BACKSLASH) else cells.start
        return range(start, leg.high + 1 if self.grid[leg.high] in (SLASH, BACKSLASH) else cells.stop, cells.step)

    def ending(self, line: Line) -> Needs:
        """Return the facts that placed a mirror at either end of a line's known light."""
        leg = self.lit[line]
        return NOTHING_NEEDED.union(*(self.marked_by.get(at, ()) for at in (leg.low, leg.high) if at in self.turns))

    def is_counted(self, needs: Needs) -> bool:
        """Return whether one of some facts is a count of the legs."""
        return any(self.facts[index].lines for index in needs)

    def is_inside(self, square: int) -> bool:
        return self.width < square < len(self.grid) - self.width and 0 < square % self.width < self.width - 1

    def is_lit(self, square: int, heading: int) -> bool:
        """Return whether light is known to cross the gap that lies on that side of a square."""
        return (heading & AXIS, square + self.steps[heading] if heading & BACK else square) in self.lit_gaps

    def is_crossed(self, gem: int) -> bool:
        return (0, gem) in self.lit_gaps or (1, gem) in self.lit_gaps

    def counted(self, axis: int) -> list[Line]:
        """Return the lines that the latest count of an axis leaves to the light."""
        return [line for line in self.facts[self.counts[axis]].lines if line[0] == axis]

    def may_use(self, line: Line) -> bool:
        return line[0] not in self.counts or line in self.facts[self.counts[line[0]]].lines

    @property
    def alternates(self) -> bool:
        """Whether the legs can be counted off one by one: there is one beam, and it need hit no mirror twice."""
        return len(self.ports) == 2 and not self.is_odd

    def has_one_leg_a_line(self, axis: int) -> bool:
        """Return whether each line along an axis holds one leg: they are all counted, and no mirror is shared."""
        return axis in self.counts and not self.is_odd

    @property
    def mirrors(self) -> dict[int, int]:
        return {fact.squares[0]: fact.glyph for fact in self.facts if fact.places_a_mirror}

    def learn(self, fact: Fact) -> None:
        needs = frozenset({len(self.facts)})
        self.facts.append(fact)
        if fact.kind in (Kind.ALL_LINES, Kind.GEMS_LINES):
            self.counts |= dict.fromkeys(fact.axes, len(self.facts) - 1)
            self._clear_unused_lines(needs)
        elif fact.kind is Kind.TURN:
            self.turns.add(square := fact.squares[0])
            self._extend(self.line(square, fact.heading & AXIS), square, square, needs)
        elif fact.kind is Kind.JOINED:
            self._join(fact.squares[0], fact.squares[1], fact.axes[0], needs)
        elif fact.places_a_mirror:
            self._place(fact, needs)
        elif fact.kind not in (Kind.SHARED, Kind.IMPOSSIBLE, *BEFORE_A_COUNT):
            for gem, axis in zip(fact.squares, fact.axes, strict=True):
                self._shine(gem, axis, needs)
                self._shine(gem, axis ^ BACK, needs)
        if fact.lines or fact.end:
            self._clear_beyond_legs()

    def join(self, one: int, other: int, heading: int) -> None:
        """Take it as known that light runs straight from one square to another, each a mirror, a gem or a port."""
        needs = frozenset({len(self.facts) - 1})
        for gem, onward in (one, heading ^ BACK), (other, heading):
            if gem in self.gems and not self.is_lit(gem, onward):
                self._shine(gem, onward, needs)
        inside = one if self.is_inside(one) else other
        self._extend(self.line(inside, heading & AXIS), min(one, other), max(one, other), needs)
        self._join(one, other, heading, needs)

    def _join(self, one: int, other: int, heading: int, needs: Needs) -> None:
        """Light the stretch between two squares, and drop the loose ends that it takes up."""
        run = range(one, other + self.steps[heading], self.steps[heading])
        self._fill(heading & AXIS, min(one, other), max(one, other), needs)
        self.ends = [
            end for end in self.ends if not (end.square in run and end.square + self.steps[end.heading] in run)
        ]

    def _place(self, fact: Fact, needs: Needs) -> None:
        square, end = fact.squares[0], fact.end
        assert end
        joins_up = fact.kind is Kind.MIRROR and fact.closed is Closed.FACES_AWAY
        goal = self.next_source(square, fact.heading) if joins_up else None
        self.turns.add(square)
        self.grid[square], self.marked_by[square] = fact.glyph, needs
        self._shine(square, fact.heading, needs)
        if fact.kind is Kind.SKETCHED:
            self._shine(square, end.heading ^ BACK, needs)
        else:
            self.ends = [other for other in self.ends if other[:2] != end[:2]]
            self._fill(end.heading & AXIS, min(end.square, square), max(end.square, square), needs)
            self._extend(self.line(square, end.heading & AXIS), square, square, needs)
        if goal is not None:
            self._join(square, goal, fact.heading, needs)

    def _shine(self, source: int, heading: int, needs: Needs) -> None:
        """Add the light that leaves a square, as far as the first cell on which it could turn."""
        step, axis, last = self.steps[heading], heading & AXIS, source
        while self.grid[last + step] == GEM:
            last += step
        low, high = sorted((source, last + step))
        self._fill(axis, low, high, needs)
        if self.packed.squares[source] != WALL or self.packed.squares[source + step] != WALL:
            inside = source if self.packed.squares[source] != WALL else source + step
            self._extend(self.line(inside, axis), low, high, needs)
        self.ends.append(End(last, heading, source, needs))

    def _extend(self, line: Line, low: int, high: int, needs: Needs) -> None:
        known = self.lit.get(line) or Extent(low, high, needs, needs, needs)
        if low < known.low:
            known = known._replace(low=low, low_needs=needs)
        self.lit[line] = known._replace(high=high, high_needs=needs) if high > known.high else known

    def _fill(self, axis: int, low: int, high: int, needs: Needs) -> None:
        """Light every gap from one square to another. Light passes straight over the cells between."""
        step = self.steps[axis]
        self.lit_gaps.update((axis, square) for square in range(low, high, step))
        self._clear(range(low + step, high, step), needs)

    def _clear(self, squares: Iterable[int], needs: Needs) -> None:
        for square in squares:
            if self.grid[square] == EMPTY:
                self.grid[square], self.marked_by[square] = NO_MIRROR, needs

    def _clear_unused_lines(self, needs: Needs) -> None:
        """Mark that no mirror stands on a line that the light cannot use, since a mirror joins two lines."""
        for axis in self.counts:
            self._clear(set(range(len(self.grid))).difference(*map(self.cells_of, self.counted(axis))), needs)

    def _clear_beyond_legs(self) -> None:
        """Mark that no mirror stands on a line beyond the mirror that ends its one leg."""
        for line, leg in self.lit.items() if self.counts else ():
            if self.has_one_leg_a_line(line[0]) and (leg.low in self.turns or leg.high in self.turns):
                cells, needs = self.leg_cells(line), self.ending(line) | {self.counts[line[0]]}
                self._clear((square for square in self.cells_of(line) if square not in cells), needs)
