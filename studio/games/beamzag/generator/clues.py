"""Paint gems and walls until a planted route is the only answer, then lift those that are not needed."""

from collections import Counter
from collections.abc import Mapping
from itertools import groupby
from random import Random

from studio.core.board import EMPTY, Answer, overlaid
from studio.core.geometry import Cell, Size, cells
from studio.core.verdict import Verdict
from studio.core.watch import Watch
from studio.games.beamzag.board import GEM, WALL
from studio.games.beamzag.generator.routes import Route
from studio.games.beamzag.solver.packed import Finds, PackedBoard

Clues = dict[Cell, str]

_RIVALS = 4  # looked at together, to tell a sweeping clue from a slight one
# Steps for one search. A board that needs more gets another clue, so every generated board is quick to prove.
_EFFORT = 300_000
SEARCH_COST = 6_000  # what setting up a search and reading its answers costs, in steps


def _cells(answer: Answer) -> list[Cell]:
    return [piece[:2] for piece in answer]


class Painter:
    """Paints one route. `counts` fixes how many gems or walls there must be, by glyph."""

    def __init__(self, size: Size, route: Route, counts: Mapping[str, int], random: Random, watch: Watch) -> None:
        self.route = route
        self.spent = 0
        self._size, self._counts, self._random, self._watch = size, counts, random, watch
        self._ours = route.cells
        self._open = self._ours - route.mirrors  # where a gem can go
        self._own = route.own_cells()
        # Each board has its own leaning to gems or walls, which is most of the variety from week to week.
        self._walled = random.uniform(0.7, 1.0)

    def grid(self, clues: Clues) -> tuple[str, ...]:
        pieces = [(*cell, glyph) for cell, glyph in clues.items()]
        return overlaid((EMPTY * self._size[1],) * self._size[0], [*pieces, *self.route.answer])

    def first_gems(self) -> Clues:
        """A gem on some of the stretches, so that the gems trace the route's whole length."""
        mirrors = self.route.mirrors
        stretches = [
            list(run) for path in self.route.paths for turn, run in groupby(path, mirrors.__contains__) if not turn
        ]
        wanted = min(
            len(stretches), len(mirrors) // 2 + self._random.randint(0, 1) or 1, self._counts.get(GEM, len(stretches))
        )
        return {self._random.choice(stretch): GEM for stretch in self._random.sample(stretches, wanted)}

    def loosened(self, clues: Clues) -> Clues:
        kept = max(len(clues) - self._random.randint(1, 3), 0)
        return dict(self._random.sample(sorted(clues.items()), kept))

    def eased(self, clues: Clues, count: int) -> Clues | None:
        """More clues, which are idle but may help the player. None if there can be no more."""
        more = dict(clues)
        return more if self._top_up(more, count) and more != clues else None

    def paint(self, start: Clues, idle: int) -> Clues | None:
        """Clues that make the route unique, grown from `start`, with about `idle` to spare. None if stuck."""
        clues = dict(start)
        packed = PackedBoard.of_rows(self.grid(clues), self.route.beams, len(self.route.answer))
        while (finds := self._search(packed, _RIVALS)).verdict is not Verdict.UNIQUE:
            cure = self._cure(finds, clues)
            if not cure:
                return None
            clues[cure[0]] = cure[1]
            packed = packed.painted(*cure)
        self._strip(packed, clues)
        return clues if self._top_up(clues, idle) else None

    def _search(self, packed: PackedBoard, wanted: int) -> Finds:
        finds = packed.search(wanted, effort=_EFFORT)
        self._watch.check()
        self.spent += finds.effort + SEARCH_COST
        return finds

    def _room_for(self, clues: Clues) -> list[str]:
        have = Counter(clues.values())
        return [glyph for glyph in (GEM, WALL) if glyph not in self._counts or have[glyph] < self._counts[glyph]]

    def _free(self, clues: Clues, glyph: str) -> list[Cell]:
        """Where a clue can go without harm to the route."""
        fitting = self._open if glyph == GEM else set(cells(self._size)) - self._ours
        return sorted(fitting - clues.keys())

    def _cure(self, finds: Finds, clues: Clues) -> tuple[Cell, str] | None:
        """A clue that breaks a rival and spares the route; any clue at all if the search met no rival."""
        rivals = [(rival, index) for index, rival in enumerate(finds.answers) if rival != self.route.answer]
        glyphs = self._room_for(clues)
        if self._random.random() < self._walled:
            glyphs.reverse()
        for glyph in glyphs:
            broken = Counter(() if rivals else self._free(clues, glyph))
            for rival, index in rivals:
                theirs = finds.crossed(index)
                broken.update(theirs - self._ours if glyph == WALL else self._open - theirs.difference(_cells(rival)))
            # Walls that each do a little furnish a board, where a sweeping one leaves it bare.
            power = -1 if glyph == WALL and WALL not in self._counts else 1
            offers = [
                (count**power * self._looks(cell, glyph, clues) * (1 + self._random.random()), cell)
                for cell, count in sorted(broken.items())
                if cell not in clues
            ]
            if offers:
                return max(offers)[1], glyph
        return None

    @staticmethod
    def _looks(cell: Cell, glyph: str, clues: Clues) -> float:
        """Gems look best apart, and walls joined into shapes."""
        row, column = cell
        beside = (row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1)
        if glyph not in map(clues.get, beside):
            return 1.0
        return 0.25 if glyph == GEM else 1.2

    def _strip(self, packed: PackedBoard, clues: Clues) -> None:
        """Lift idle clues, walls first, but leave each beam a gem of its own."""
        for cell in sorted(clues, key=lambda cell: (clues[cell] == GEM, self._random.random())):
            if clues[cell] == GEM and any(clues.keys() & own == {cell} for own in self._own):
                continue
            lighter = packed.painted(cell, EMPTY)
            if self._search(lighter, 2).verdict is Verdict.UNIQUE:
                packed = lighter
                del clues[cell]

    def _top_up(self, clues: Clues, idle: int) -> bool:
        """Add what is wished for but not needed. A clue that spares the route never makes a rival."""
        for own in self._own:
            if own and own.isdisjoint(clues) and GEM in self._room_for(clues):
                clues[self._random.choice(sorted(own))] = GEM
        have = Counter(clues.values())
        extra = [glyph for glyph, count in self._counts.items() for _ in range(count - have[glyph])]
        unfixed = [glyph for glyph in (GEM, WALL) if glyph not in self._counts]
        for glyph in extra + (self._random.choices(unfixed, k=idle) if unfixed else []):
            if free := self._free(clues, glyph):
                picks = self._random.choices(free, k=2)
                clues[max(picks, key=lambda cell: self._looks(cell, glyph, clues))] = glyph
        have = Counter(clues.values())
        return have[GEM] > 0 and all(have[glyph] == count for glyph, count in self._counts.items())
