"""Beamzag for two general solvers. Each model counts answers up to two, on one thread.

A *state* is a beam entering a square on a heading. What a cell holds decides the state that follows.
"""

from collections.abc import Iterator
from itertools import product

from ortools.sat.python import cp_model
from pysat.card import CardEnc, EncType
from pysat.formula import IDPool
from pysat.solvers import Cadical195

from studio.core.board import EMPTY
from studio.core.geometry import INWARD, Cell, Heading, Port, cells, reflected
from studio.games.beamzag.board import GEM, MIRRORS, WALL, BeamzagBoard

State = tuple[Cell, Heading]
HEADINGS = list(INWARD.values())


def _after(state: State, holds: str) -> State:
    (row, column), heading = state
    down, right = heading if holds == EMPTY else reflected(heading, holds)
    return (row + down, column + right), (down, right)


def _first(board: BeamzagBoard, laser: Port) -> State:
    return _after((laser.outside(board.size), laser.inward), EMPTY)


def _last(board: BeamzagBoard, socket: Port) -> State:
    return socket.outside(board.size), (-socket.inward[0], -socket.inward[1])


def _choices(board: BeamzagBoard) -> dict[Cell, str]:
    """What each cell that a beam can enter may hold."""
    return {c: EMPTY if board[c] == GEM else EMPTY + MIRRORS for c in cells(board.size) if board[c] != WALL}


def cp_sat(board: BeamzagBoard) -> int:
    """The beams, each socket wired to the next laser, are one circuit through some of the states."""
    model, choices = cp_model.CpModel(), _choices(board)
    holds = {(cell, kind): model.new_bool_var("") for cell, kinds in choices.items() for kind in kinds}
    dark = {state: model.new_bool_var("") for state in product(choices, HEADINGS)}
    nodes = {state: number for number, state in enumerate(dark)}
    arcs = [(nodes[state], nodes[state], unlit) for state, unlit in dark.items()]
    for beam, following in zip(board.beams, board.beams[1:] + board.beams[:1], strict=True):
        if (start := _first(board, following.laser)) not in dark:
            return 0
        socket = nodes[_last(board, beam.socket)] = len(nodes)
        arcs.append((socket, nodes[start], model.new_constant(1)))
    for state in dark:
        for kind in choices[state[0]]:
            if (following_state := _after(state, kind)) in nodes:
                arcs.append((nodes[state], nodes[following_state], taken := model.new_bool_var("")))
                model.add_implication(taken, holds[state[0], kind])
    model.add_circuit(arcs)
    for cell, kinds in choices.items():
        model.add_exactly_one(holds[cell, kind] for kind in kinds)
        excuse = [] if board[cell] == GEM else [holds[cell, EMPTY]]
        model.add_bool_or(excuse + [~dark[cell, heading] for heading in HEADINGS])
    model.add(sum(held for (_, kind), held in holds.items() if kind != EMPTY) <= board.tray)
    solver, counter = cp_model.CpSolver(), _Counter()
    solver.parameters.num_workers, solver.parameters.linearization_level = 1, 0
    solver.parameters.enumerate_all_solutions = True
    solver.solve(model, counter)
    return counter.count


class _Counter(cp_model.CpSolverSolutionCallback):
    count = 0

    def on_solution_callback(self) -> None:
        self.count += 1
        if self.count == 2:
            self.stop_search()


def cadical(board: BeamzagBoard) -> int:
    """A state is lit if and only if the one after it is. Loops of light with no laser are cut as they turn up."""
    choices, pool, count = _choices(board), IDPool(), 0
    with Cadical195(bootstrap_with=list(_clauses(board, choices, pool))) as solver:
        while count < 2 and solver.solve():
            true = {literal for literal in solver.get_model() if literal > 0}
            held = {cell: kind for cell, kinds in choices.items() for kind in kinds if pool.id((cell, kind)) in true}
            cuts = list(_cuts(board, held, true, pool))
            count += not cuts
            solver.append_formula(cuts or [[-pool.id(choice) for choice in held.items()]])
    return count


def _clauses(board: BeamzagBoard, choices: dict[Cell, str], pool: IDPool) -> Iterator[list[int]]:
    beams, yes = range(len(board.beams)), pool.id("yes")
    yield [yes]
    for beam, (laser, socket) in enumerate(board.beams):
        first, last = _first(board, laser), _last(board, socket)
        yield [pool.id((beam, first)) if first[0] in choices else -yes]
        for state in product(choices, HEADINGS):
            (row, column), (down, right) = state
            lit = pool.id((beam, state))
            if (row - down, column - right) not in choices and state != first:
                yield [-lit]
            for kind in choices[state[0]]:
                after, held = _after(state, kind), pool.id((state[0], kind))
                then = pool.id((beam, after)) if after[0] in choices else yes if after == last else -yes
                yield from ([-held, -lit, then], [-held, lit, -then])
    for cell, kinds in choices.items():
        options = [pool.id((cell, kind)) for kind in kinds]
        yield from CardEnc.equals(options, 1, vpool=pool, encoding=EncType.pairwise).clauses
        excuse = [] if board[cell] == GEM else options[:1]
        yield excuse + [pool.id((beam, (cell, heading))) for beam in beams for heading in HEADINGS]
    mirrors = [-pool.id((cell, EMPTY)) for cell in choices if board[cell] != GEM]
    yield from CardEnc.atmost(mirrors, board.tray, vpool=pool).clauses


def _cuts(board: BeamzagBoard, held: dict[Cell, str], true: set[int], pool: IDPool) -> Iterator[list[int]]:
    """For each loop of light, a clause that leaves it dark while its cells hold what they do."""
    for beam, (laser, _) in enumerate(board.beams):
        lit = {state for state in product(held, HEADINGS) if pool.id((beam, state)) in true}
        for start in [_first(board, laser), *sorted(lit)]:
            state, passed = start, set()
            while state in lit:
                lit.remove(state)
                passed.add(state[0])
                state = _after(state, held[state[0]])
            if passed and state == start:
                yield [-pool.id((beam, start)), *(-pool.id((cell, held[cell])) for cell in passed)]
