"""The second opinion at export: plain Python sets and a SAT library, with none of the compiled search's code.

A step is a cell and the heading with which a beam enters it. Each clue's possible steps are listed, and cells that
they leave no doubt about are settled. The rest goes to Glucose, and the plain tracer checks whatever comes back.
"""

import time
from collections import Counter
from collections.abc import Callable, Iterator

from pysat.card import CardEnc
from pysat.formula import IDPool
from pysat.solvers import Glucose4

from studio.core.board import EMPTY, Answer
from studio.core.errors import Cancelled
from studio.core.geometry import Cell, Heading, Port, cells
from studio.core.verdict import Solution, Verdict
from studio.core.watch import Watch
from studio.reflection.beams import twin_warps
from studio.reflection.board import ReflectionBoard
from studio.reflection.clues import Clue, Colour
from studio.reflection.pieces import HOLE, ONWARD, WARP

Step = tuple[Cell, Heading, int]  # and the cells that the beam has still to cross, this one included
Ways = dict[str, Step | None]  # by what the cell holds: the next step, or None where the beam rightly ends
Chart = dict[Step, Ways]

_CONFLICTS_PER_LOOK = 300  # at the clock


def recount(board: ReflectionBoard, seconds: float | None = None, watch: Watch | None = None) -> Solution:
    board.validate()
    deadline = float("inf") if seconds is None else time.monotonic() + seconds

    def look() -> None:
        if (watch and watch.cancelled) or time.monotonic() >= deadline:
            raise Cancelled

    answers: list[Answer] = []
    try:
        for answer in _answers(board, look):
            if not board.is_answer(answer):
                raise AssertionError(f"the second solver gave {answer}, which is not an answer")
            answers.append(answer)
        finished = True
    except Cancelled:
        finished = False
    answers.sort(key=len)
    if answers and len(answers[0]) < len(board.stock):
        verdict = Verdict.SHORTCUT
    else:
        verdict = (Verdict.NONE, Verdict.UNIQUE, Verdict.MULTIPLE)[len(answers)] if finished else Verdict.UNKNOWN
    return Solution(verdict, len(answers[:2]), finished and len(answers) < 2, tuple(answers[:2]))


class _Charts:
    """What each cell may hold, and each beam's ways of giving its clue."""

    def __init__(self, board: ReflectionBoard) -> None:
        self.board, self.twins = board, twin_warps(board.grid)
        self.clues = {port: clue for port, clue in board.clue_at.items() if clue}
        kinds = {EMPTY, *board.stock}
        self.may_hold = {cell: {WARP} if cell in self.twins else kinds for cell in cells(board.size)}
        self.charts: dict[Port, Chart] = {}

    def draw(self, look: Callable[[], None]) -> bool:
        """False if a beam has no way. Short beams go first and twice, to spare work on the long ones."""
        order = sorted(self.clues, key=lambda port: self.clues[port].depth * (1 + (self.clues[port].colour != "green")))
        for port in order[: len(order) * 3 // 4] + order:
            look()
            if port not in self.charts or any(len(ways) > 1 for ways in self.charts[port].values()):
                self.charts[port] = self._chart(port, self.clues[port])
            if not self.charts[port]:
                return False
        return True

    def _chart(self, port: Port, clue: Clue) -> Chart:
        """The steps of every route, with the beam's first step last."""
        (row, column), heading = port.outside(self.board.size), port.inward
        exits = [other.outside(self.board.size) for other, c in self.clues.items() if c == clue and other != port]
        reached: list[Chart] = [{} for _ in range(clue.depth + 1)]
        reached[-1][(row + heading[0], column + heading[1]), heading, clue.depth] = {}
        for layer in reversed(reached):
            for step in layer:
                layer[step] = self._ways(step, clue.colour, exits)
                for after in filter(None, layer[step].values()):
                    reached[after[2]][after] = {}
        chart: Chart = {}
        for layer in reached:
            alive = []
            for step, ways in layer.items():
                if good := {kind: after for kind, after in ways.items() if after is None or after in chart}:
                    chart[step] = good
                    alive.append(step)
            if len(alive) == 1 and not self.twins:  # through a warp, a beam skips a layer
                self.may_hold[alive[0][0]] = self.may_hold[alive[0][0]] & chart[alive[0]].keys()
        return chart if alive else {}

    def _ways(self, step: Step, colour: Colour, exits: list[Cell]) -> Ways:
        cell, heading, left = step
        (row, column), left = self.twins.get(cell, cell), left - 1 - (cell in self.twins)
        ways: Ways = {}
        for kind in self.may_hold[cell]:
            if (onward := ONWARD[kind].get(heading)) is None:
                if not left and colour is (Colour.GRAY if kind == HOLE else Colour.YELLOW):
                    ways[kind] = None
                continue
            ahead = row + onward[0], column + onward[1]
            if ahead not in self.may_hold:
                if not left and colour is Colour.GREEN and ahead in exits:
                    ways[kind] = None
            elif left > 0 and (colour is not Colour.GREEN or self.twins or _within(ahead, exits, left)):
                ways[kind] = (ahead, onward, left)
        return ways


def _within(cell: Cell, exits: list[Cell], steps: int) -> bool:
    return any(abs(cell[0] - row) + abs(cell[1] - column) <= steps for row, column in exits)


def _answers(board: ReflectionBoard, look: Callable[[], None]) -> Iterator[Answer]:
    """Up to two answers and then, if both use the whole stock, one that does not."""
    charts, pool = _Charts(board), IDPool()
    if not charts.draw(look):
        return
    holds = {cell: {kind: pool.id((cell, kind)) for kind in sorted(kinds)} for cell, kinds in charts.may_hold.items()}
    with Glucose4() as solver:
        for options in holds.values():
            solver.add_clause(list(options.values()))
            solver.append_formula([-a, -b] for a in options.values() for b in options.values() if a < b)
        for port, chart in charts.charts.items():
            look()
            solver.append_formula(_beam_clauses(port, chart, holds, pool))
        stock, pieces = (
            Counter(board.stock),
            {kind: [h[kind] for h in holds.values() if kind in h] for kind in board.stock},
        )
        for kind, count in stock.items():
            solver.append_formula(_at_most(pieces[kind], count, pool))
        for number in range(3):
            if number == 2:
                solver.add_clause([pool.id(kind) for kind in stock])
                for kind, count in stock.items():
                    solver.append_formula([-pool.id(kind), *c] for c in _at_most(pieces[kind], count - 1, pool))
            if not (true := _model(solver, look)):
                return
            layout = [(cell, kind) for cell, options in holds.items() for kind in options if options[kind] in true]
            yield tuple((*cell, kind) for cell, kind in layout if kind not in EMPTY + WARP)
            solver.add_clause([-holds[cell][kind] for cell, kind in layout])


def _beam_clauses(port: Port, chart: Chart, holds: dict[Cell, dict[str, int]], pool: IDPool) -> Iterator[list[int]]:
    """The first step is taken, a step that is taken leads on, and none is taken without one that leads to it."""
    taken = {step: pool.id((port, step)) for step in chart}
    sources: dict[Step, set[int]] = {step: set() for step in chart}
    yield [taken[first := next(reversed(chart))]]
    for step, ways in chart.items():
        options = holds[step[0]]
        yield [-taken[step], *(options[kind] for kind in options if kind in ways)]
        for kind, after in ways.items():
            if after and kind in options:
                sources[after].add(taken[step])
                yield [-taken[step], -options[kind], taken[after]]
        if None not in ways.values():
            yield [-taken[step], *{taken[after] for after in ways.values() if after}]
    yield from ([-taken[step], *before] for step, before in sources.items() if step != first)


def _at_most(variables: list[int], count: int, pool: IDPool) -> list[list[int]]:
    return list(CardEnc.atmost(variables, count, vpool=pool).clauses) if len(variables) > count else []


def _model(solver: Glucose4, look: Callable[[], None]) -> set[int]:
    while True:
        look()
        solver.conf_budget(_CONFLICTS_PER_LOOK)
        if (solved := solver.solve_limited()) is not None:
            return set(solver.get_model()) if solved else set()
