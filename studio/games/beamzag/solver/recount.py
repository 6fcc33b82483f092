"""A second, plain solver that checks boards before they ship.

It shares no code with the compiled search. It follows the beams in one pass, tries each mirror on each cell that they
first touch, and prunes by two facts about runs (wall-free lines of cells):

- A new mirror opens at most one new run, and every gem and socket needs an open run.
- No more mirrors are hit twice than the tray and the lasers together exceed the open runs. So the beams have only
  so many turns left in which to light the rest of the gems and get home.
"""

import math
import time
from collections.abc import Callable
from contextlib import suppress
from functools import cache, lru_cache

from studio.core.board import Answer
from studio.core.geometry import DOWN, RIGHT, Cell, Heading, cells, reflected
from studio.core.verdict import Solution, Verdict
from studio.core.watch import Watch
from studio.core.words import counted
from studio.games.beamzag.beams import is_answer
from studio.games.beamzag.board import GEM, MIRRORS, WALL, BeamzagBoard

_LIMIT = 2
_REMEMBERED = 1 << 18
_STEPS_BETWEEN_CHECKS = 200

Run = tuple[Cell, Heading]  # the square that ends it, rightward or downward


class _Stop(Exception):
    """Leaves the recursion: the verdict is settled, or time is up."""


def recount(board: BeamzagBoard, seconds: float | None = None, watch: Watch | None = None) -> Solution:
    count, finished = _Count(board, seconds, watch or Watch()), False
    with suppress(_Stop):
        count.run()
        finished = True
    answers = sorted(count.answers, key=len)
    if answers and len(answers[0]) < board.tray:
        verdict = Verdict.SHORTCUT
    elif finished:
        verdict = (Verdict.NONE, Verdict.UNIQUE, Verdict.MULTIPLE)[min(len(answers), 2)]
    else:
        verdict = Verdict.UNKNOWN
    return Solution(verdict, min(len(answers), _LIMIT), finished and len(answers) <= _LIMIT, tuple(answers[:_LIMIT]))


class _Runs:
    """Which *targets* (gems and sockets) each run would serve. A set of targets is the bits of a number."""

    def __init__(self, board: BeamzagBoard, tick: Callable[[], None]) -> None:
        self.tick = tick
        self.ahead = cache(self._ahead)
        self.free = {cell for cell in cells(board.size) if board[cell] != WALL}
        gems, sockets = board.holding(GEM), [beam.socket for beam in board.beams]
        squares = gems + [socket.outside(board.size) for socket in sockets]
        self.bits = {square: 1 << index for index, square in enumerate(squares)}
        self.choices = [(self.serves(gem, RIGHT), self.serves(gem, DOWN)) for gem in gems]
        self.choices += [(self.serves(port.outside(board.size), port.inward),) * 2 for port in sockets]
        self.needed = lru_cache(maxsize=_REMEMBERED)(self._needed)

    def _ahead(self, square: Cell, heading: Heading) -> list[Cell]:
        """List the squares after this one, up to and including the wall or port that ends the run."""
        line = [(square[0] + heading[0], square[1] + heading[1])]
        return line + self.ahead(line[0], heading) if line[0] in self.free else line

    def name(self, square: Cell, heading: Heading) -> frozenset[Run]:
        """Return the run through a cell, or in from a port, as a set of one."""
        forward = DOWN if heading[0] else RIGHT
        last = square if square not in self.free and heading != forward else self.ahead(square, forward)[-1]
        return frozenset([(last, forward)])

    def serves(self, square: Cell, heading: Heading) -> int:
        run = [square, *self.ahead(square, heading), *self.ahead(square, (-heading[0], -heading[1]))]
        return sum([self.bits[each] for each in run if each in self.bits])

    def _needed(self, targets: int) -> int:
        """Return the fewest runs that serve all of these targets."""
        if not targets:
            return 0
        self.tick()
        one, other = self.choices[targets.bit_length() - 1]
        return 1 + min(self.needed(targets & ~one), self.needed(targets & ~other))


class _Count:
    def __init__(self, board: BeamzagBoard, seconds: float | None, watch: Watch) -> None:
        self.board, self.watch = board, watch
        self.deadline = time.monotonic() + (math.inf if seconds is None else seconds)
        self.runs = _Runs(board, self._tick)
        self.stretch = cache(self._stretch)
        self.hopeful = lru_cache(maxsize=_REMEMBERED)(self._hopeful)
        self.sockets = [beam.socket.outside(board.size) for beam in board.beams]
        self.lasers = [(beam.laser.outside(board.size), beam.laser.inward) for beam in board.beams]
        self.last_laser_serves = self.runs.serves(*self.lasers[-1])
        self.tray = board.tray
        self.mirrors: dict[Cell, str] = {}
        self.touched: set[Cell] = set()
        self.answers: list[Answer] = []
        self.steps = 0

    def run(self) -> None:
        self._tick()
        unserved = dark = sum(self.runs.bits.values())
        opened = frozenset[Run]()
        for laser in self.lasers:
            unserved &= ~self.runs.serves(*laser)
            opened |= self.runs.name(*laser)
        self._fire(0, opened, unserved, dark)

    def _stretch(self, square: Cell, heading: Heading) -> tuple[list[tuple[Cell, int, int, frozenset[Run]]], Cell]:
        """Return the cells ahead, and the square that ends them.

        With each cell come its gem's bit, and the targets that a mirror there would leave and the run it would open.
        """
        runs, across = self.runs, reflected(heading, "/")
        *line, end = runs.ahead(square, heading)
        return [(c, runs.bits.get(c, 0), ~runs.serves(c, across), runs.name(c, across)) for c in line], end

    def _fire(self, beam: int, opened: frozenset[Run], unserved: int, dark: int) -> None:
        if beam < len(self.board.beams):
            self._follow(beam, *self.lasers[beam], opened, unserved, dark)
        elif not dark and len(self.mirrors) <= self.tray:
            self._record(tuple(sorted((*cell, glyph) for cell, glyph in self.mirrors.items())))

    def _follow(
        self, beam: int, square: Cell, heading: Heading, opened: frozenset[Run], unserved: int, dark: int
    ) -> None:
        """Try every way on from a square, and leave `mirrors` and `touched` as they were.

        `unserved` are the targets on no open run, and `dark` those that no beam has reached.
        """
        self._tick()
        mirrors, touched = self.mirrors, self.touched
        (line, end), left, fresh = self.stretch(square, heading), self.tray - len(mirrors) - 1, []
        for cell, gem, leaves, run in line:
            if gem:
                dark &= ~gem
            elif cell in mirrors:
                self._follow(beam, cell, reflected(heading, mirrors[cell]), opened, unserved, dark)
                break
            elif cell not in touched:
                touched.add(cell)
                fresh.append(cell)
                if (needed := self.runs.needed(unserved & leaves)) > left:
                    continue
                hit_twice = self.tray + len(self.lasers) - len(wider := opened | run) - needed
                if self.hopeful(beam, cell, heading, dark, left + hit_twice):
                    for glyph in MIRRORS:
                        mirrors[cell] = glyph
                        self._follow(beam, cell, reflected(heading, glyph), wider, unserved & leaves, dark)
                    del mirrors[cell]
        else:
            if end == self.sockets[beam]:
                self._fire(beam + 1, opened, unserved, dark & ~self.runs.bits[end])
        touched.difference_update(fresh)

    def _hopeful(self, beam: int, cell: Cell, heading: Heading, dark: int, turns: int) -> bool:
        """Return whether a turn on this cell and so many more could win, if mirrors never stood in the way."""
        self._tick()
        return any(self._reaches(beam, cell, reflected(heading, glyph), dark, turns) for glyph in MIRRORS)

    def _reaches(self, beam: int, square: Cell, heading: Heading, dark: int, turns: int) -> bool:
        line, end = self.stretch(square, heading)
        last = beam + 1 == len(self.sockets)
        owed = -1 if last else ~self.last_laser_serves
        for cell, gem, leaves, _ in line:
            if gem:
                dark &= ~gem
            elif self.runs.needed(dark & leaves & owed) < turns and self.hopeful(beam, cell, heading, dark, turns - 1):
                return True
        if end != self.sockets[beam]:
            return False
        dark &= ~self.runs.bits[end]
        return not dark if last else self._reaches(beam + 1, *self.lasers[beam + 1], dark, turns)

    def _record(self, answer: Answer) -> None:
        if not is_answer(self.board, answer):
            raise AssertionError(f"the recount gave {answer}, which the tracer refuses, for {self.board}")
        self.answers.append(answer)
        if len(self.answers) > _LIMIT:
            if min(map(len, self.answers)) < self.board.tray:
                raise _Stop
            self.tray = self.board.tray - 1  # only a shortcut could still change the verdict

    def _tick(self) -> None:
        if self.steps % _STEPS_BETWEEN_CHECKS == 0:
            if self.watch.cancelled or time.monotonic() >= self.deadline:
                raise _Stop
            self.watch.report(f"Recounting: {counted(self.steps, 'step')} so far")
        self.steps += 1
