"""The second opinion at export: plain Python sets and a SAT library, with none of the compiled search's code.

A step is a cell and the heading with which a beam enters it. A clue's possible steps are listed, and cells that
they leave no doubt about are settled. The rest goes to the library, and the plain tracer checks whatever comes back.
"""

import threading
import time
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import cache, lru_cache
from itertools import chain

from pysat.card import CardEnc
from pysat.formula import IDPool
from pysat.solvers import Solver

from studio.core.board import EMPTY, Answer, overlaid
from studio.core.errors import Cancelled
from studio.core.geometry import Cell, Heading, Port, Size, cells
from studio.core.verdict import Solution, Verdict
from studio.core.watch import Watch
from studio.games.reflection.beams import trace, twin_warps
from studio.games.reflection.board import ReflectionBoard
from studio.games.reflection.clues import Colour
from studio.games.reflection.pieces import HEADINGS, HOLE, ONWARD, WARP

Kinds = frozenset[str]
Step = tuple[int, int, Heading]  # row, column, heading
Ways = list[tuple[Kinds, Step | None]]  # what the cell may hold, and the step that follows; None where the beam ends
Chart = list[dict[Step, Ways]]  # by the number of cells crossed before

_CONFLICTS_PER_LOOK = 300  # at the clock
_SHORT_SHARE = 0.4  # of the beams are written down from the start


def recount(
    board: ReflectionBoard, seconds: float | None = None, watch: Watch | None = None, engine: str = "glucose4"
) -> Solution:
    """Solve a board again, with a limit of two answers. `engine` names a solver of python-sat."""
    board.validate()
    deadline = float("inf") if seconds is None else time.monotonic() + seconds

    abandoned = threading.Event()

    def look() -> None:
        if abandoned.is_set() or (watch and watch.cancelled) or time.monotonic() >= deadline:
            raise Cancelled

    answers: list[Answer] = []
    # On the main thread python-sat takes Ctrl-C for itself, and raises an error of its own from inside the solver.
    with ThreadPoolExecutor(1) as thread:
        try:
            thread.submit(answers.extend, _answers(board, engine, look)).result()
            finished = True
        except Cancelled:
            finished = False
        finally:
            abandoned.set()
    for answer in answers:
        if not board.is_answer(answer):
            raise AssertionError(f"the second solver gave {answer}, which is not an answer")
    answers.sort(key=len)
    if answers and len(answers[0]) < len(board.stock):
        verdict = Verdict.SHORTCUT
    else:
        verdict = (Verdict.NONE, Verdict.UNIQUE, Verdict.MULTIPLE)[len(answers)] if finished else Verdict.UNKNOWN
    return Solution(verdict, len(answers[:2]), finished and len(answers) < 2, tuple(answers[:2]))


@cache
def _by_outcome(kinds: Kinds, heading: Heading) -> list[tuple[Kinds, Heading]]:
    """Group the kinds that let a beam on by where they send it."""
    groups = ((frozenset(k for k in kinds if ONWARD[k].get(heading) == onward), onward) for onward in HEADINGS)
    return [(group, onward) for group, onward in groups if group]


@cache
def _stopping(kinds: Kinds, heading: Heading, colour: Colour) -> Kinds:
    return frozenset(k for k in kinds if heading not in ONWARD[k] and (k == HOLE) == (colour is Colour.GRAY))


class _Charts:
    """What each cell may hold, and each beam's ways of giving its clue."""

    def __init__(self, board: ReflectionBoard, look: Callable[[], None]) -> None:
        self._look = look
        self.size, self.twins = board.size, twin_warps(board.grid)
        self.clues = {port: clue for port, clue in board.clue_at.items() if clue}
        kinds = frozenset(EMPTY + board.stock)
        self.may_hold = {cell: frozenset(WARP) if cell in self.twins else kinds for cell in cells(board.size)}
        self._charts: dict[Port, Chart] = {}
        # Beams with few routes first. Where only two greens are alike, one's beam is the other's, so that goes last.
        alike = {clue: [port for port in self.clues if self.clues[port] == clue] for clue in set(self.clues.values())}
        same = [ports[1] for clue, ports in alike.items() if clue.colour is Colour.GREEN and len(ports) == 2]
        reach = {port: clue.depth * (1 if clue.colour is Colour.GREEN else 2) for port, clue in self.clues.items()}
        self.order = sorted(self.clues, key=lambda port: (port in same, reach[port]))

    def chart(self, port: Port) -> Chart:
        """Return a beam's chart, pruned by what other beams have settled since the last call."""
        self._charts[port] = self._pruned(self._charts.get(port) or self._spread(port))
        return self._charts[port]

    def _spread(self, port: Port) -> Chart:
        """Chart every step that a beam can reach. A step into a warp crosses two cells, and so skips a layer."""
        (row, column), heading, clue = port.outside(self.size), port.inward, self.clues[port]
        green = clue.colour is Colour.GREEN
        exits = [other.outside(self.size) for other, shown in self.clues.items() if shown == clue and other != port]
        gaps = _gaps(self.size, exits) if green and not self.twins else {}
        chart: Chart = [{} for _ in range(clue.depth)]
        chart[0][row + heading[0], column + heading[1], heading] = []
        for left, layer in zip(range(clue.depth - 1, -1, -1), chart, strict=True):
            self._look()
            for (row, column, heading), ways in layer.items():
                kinds = self.may_hold[row, column]
                if WARP in kinds:
                    row, column = self.twins[row, column]
                rest = left - (WARP in kinds)
                if not rest and not green:
                    ways.append((_stopping(kinds, heading, clue.colour), None))
                for group, onward in _by_outcome(kinds, heading):
                    ahead = row + onward[0], column + onward[1]
                    if rest > 0 and ahead in self.may_hold and gaps.get(ahead, 0) <= rest:
                        ways.append((group, after := (*ahead, onward)))
                        chart[-rest][after] = []
                    elif not rest and green and ahead in exits:
                        ways.append((group, None))
        return chart

    def _pruned(self, chart: Chart) -> Chart:
        """Return the chart without the steps that lead nowhere.

        A step that has no rival settles what its cell may hold.
        """
        for crossed in reversed(range(len(chart))):
            self._look()
            layer = {}
            for step, ways in chart[crossed].items():
                kinds = self.may_hold[step[:2]]
                ahead = crossed + 1 + (WARP in kinds)
                if good := [
                    way for way in ways if not kinds.isdisjoint(way[0]) and (not way[1] or way[1] in chart[ahead])
                ]:
                    layer[step] = good
            chart[crossed] = layer
        for crossed, layer in enumerate(chart):
            if crossed:
                sources = chain(*(chart[crossed - back].items() for back in (1, 2)[: crossed if self.twins else 1]))
                reached = {after for _, ways in sources for _, after in ways}
                layer = chart[crossed] = {step: ways for step, ways in layer.items() if step in reached}
            skipped = crossed and any(step[:2] in self.twins for step in chart[crossed - 1]) if self.twins else False
            if len(layer) == 1 and not skipped:
                [(step, ways)] = layer.items()
                self.may_hold[step[:2]] &= frozenset().union(*(kinds for kinds, _ in ways))
        return chart


def _gaps(size: Size, exits: list[Cell]) -> dict[Cell, int]:
    """Return the distance from each cell to the nearest exit."""
    return dict(zip(cells(size), map(min, zip(*(_gaps_to(size, end) for end in exits), strict=True)), strict=True))


@lru_cache(maxsize=512)
def _gaps_to(size: Size, end: Cell) -> list[int]:
    return [abs(row - end[0]) + abs(column - end[1]) for row, column in cells(size)]


def _answers(board: ReflectionBoard, engine: str, look: Callable[[], None]) -> Iterator[Answer]:
    """Yield up to two answers and then, if both use the whole stock, one that does not."""
    charts, pool, stock = _Charts(board, look), IDPool(), Counter(board.stock)
    short = charts.order[: int(len(charts.order) * _SHORT_SHARE)]
    for port in short[: len(short) // 2] + short:
        charts.chart(port)
    holds = {cell: {kind: pool.id((cell, kind)) for kind in sorted(kinds)} for cell, kinds in charts.may_hold.items()}
    pieces = {kind: [options[kind] for options in holds.values() if kind in options] for kind in stock}
    with Solver(name=engine) as solver:
        for options in holds.values():
            solver.add_clause(list(options.values()))
            solver.append_formula([-a, -b] for a in options.values() for b in options.values() if a < b)
        for kind, count in stock.items():
            solver.append_formula(_at_most(pieces[kind], count, pool))
        due, waiting, found, shortcut = short, charts.order[len(short) :], 0, False
        while True:
            for port in due:
                solver.append_formula(_beam_clauses(charts.chart(port), holds, pool))
            if not (true := _model(solver, look)):
                return
            layout = [(cell, kind) for cell, options in holds.items() for kind in options if options[kind] in true]
            answer = tuple((*cell, kind) for cell, kind in layout if kind not in EMPTY + WARP)
            # Long beams cost most to write down, so each waits until a layout gets it wrong.
            paths = trace(overlaid(board.bare_grid, answer))
            if due := [port for port in waiting if paths[port].clue(board.bounce) != charts.clues[port]][:1]:
                waiting.remove(due[0])
                continue
            yield answer
            solver.add_clause([-holds[cell][kind] for cell, kind in layout])
            found, shortcut = found + 1, shortcut or len(answer) < len(board.stock)
            if found >= 2 and shortcut:
                return
            if found == 2:
                solver.add_clause([pool.id(kind) for kind in stock])
                for kind, count in stock.items():
                    solver.append_formula([-pool.id(kind), *c] for c in _at_most(pieces[kind], count - 1, pool))


def _beam_clauses(chart: Chart, holds: dict[Cell, dict[str, int]], pool: IDPool) -> Iterator[list[int]]:
    """Yield a beam's clauses: its first step is taken, each step leads on, and each is reached from another."""
    taken = [{step: pool.id() for step in layer} for layer in chart]
    sources: dict[int, list[int]] = {variable: [] for layer in taken[1:] for variable in layer.values()}
    yield list(taken[0].values())
    for crossed, layer in enumerate(chart):
        for step, ways in layer.items():
            here, options = taken[crossed][step], holds[step[:2]]
            fitting, following = [-here], [-here]
            for kinds, after in ways:
                chosen = [variable for kind, variable in options.items() if kind in kinds]
                fitting += chosen
                if after:
                    following.append(there := taken[crossed + 1 + (WARP in kinds)][after])
                    sources[there].append(here)
                    yield from ([-here, -variable, there] for variable in chosen)
            yield fitting
            if len(following) > len(ways):
                yield following
    yield from ([-variable, *before] for variable, before in sources.items())


def _at_most(variables: list[int], count: int, pool: IDPool) -> list[list[int]]:
    return list(CardEnc.atmost(variables, count, vpool=pool).clauses) if len(variables) > count else []


def _model(solver: Solver, look: Callable[[], None]) -> set[int]:
    while True:
        look()
        solver.conf_budget(_CONFLICTS_PER_LOOK)
        if (solved := solver.solve_limited()) is not None:
            return set(solver.get_model()) if solved else set()
