"""The ladder's deductions as steps that a player can read and check."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace

from studio.core.board import EMPTY, Answer
from studio.core.geometry import Cell, inside
from studio.core.rating import Step
from studio.core.scene import Ray
from studio.core.words import place
from studio.games.beamzag.board import GEM, NAMES, WALL
from studio.games.beamzag.difficulty import words
from studio.games.beamzag.difficulty.cases import CaseFinder, WrongMove
from studio.games.beamzag.difficulty.position import NONE, OPEN, PORTS, STEPS, Position
from studio.games.beamzag.difficulty.reasoning import (
    HEADINGS,
    Deduction,
    Reasoning,
    after,
    are_both_loose,
    bound_ports,
    cell_of,
    glyph_of,
    loose_ends,
    moves_of,
    square_of,
    worth_telling,
)
from studio.games.beamzag.difficulty.stretches import corners, proved_ray, shine, stretch

_SHARING = 2.0  # the effort of seeing that twin beams must share a mirror


class Narrator:
    def __init__(self, reasoning: Reasoning, past_walls: Mapping[Cell, Sequence[Answer]]) -> None:
        self._board, self._numbers, self._deductions = reasoning.board, reasoning.numbers, reasoning.deductions
        self._names = [words.beam_name(number, len(self._numbers)) for number in self._numbers]
        self._finder = CaseFinder(self._board, reasoning.work, past_walls)
        self._positions = [reasoning.start]  # before each deduction, and after the last
        for each in self._deductions:
            self._positions.append(after(self._positions[-1], each.end, (each.square, each.heading)))
        self._lined: set[Cell] = set()  # gems whose line the reader knows

    def steps(self) -> Iterator[Step]:
        yield from self._opening()
        told = worth_telling(self._deductions)
        for order, index in enumerate(told):
            deduction = self._deductions[index]
            step = self._gem_line(index) if deduction.end == NONE else self._move(index)
            # What went without saying is drawn with the step before it.
            upto = min([i for i in told[order + 1 :] if not self._deductions[i].is_only_line], default=-1)
            yield replace(step, rays=self._rays(self._positions[upto]), effort=deduction.effort)

    def _opening(self) -> Iterator[Step]:
        board, start = self._board, self._positions[0]
        rays = self._rays(start)
        for end, port in sorted(bound_ports(board), key=lambda pair: self._numbers[pair[0] // 2]):
            line = shine(start, square_of(port.outside(board.size)), HEADINGS.index(port.inward))
            text = words.port_line(port, end % 2 == 0, self._names[end // 2])
            yield Step(text, "ends", self._cells(square for square, _ in line), rays=rays)
        if len(board.beams) == 2:
            beams = [board.beams[self._numbers.index(number)] for number in (0, 1)]
            odd = [abs(laser.inward[0]) != abs(socket.inward[0]) for laser, socket in beams]
            ports = board.fixtures.values()
            mouths = self._cells(square_of(p.outside(board.size)) + STEPS[HEADINGS.index(p.inward)] for p in ports)
            shared = bool(start["shared"])
            yield Step(words.parity(odd, board.tray, shared), "count", mouths, rays=rays, effort=_SHARING * shared)

    def _gem_line(self, index: int) -> Step:
        deduction = self._deductions[index]
        gem, axis = cell_of(deduction.square), deduction.heading & 1
        self._lined.add(gem)
        if deduction.is_only_line:
            return Step(words.only_line(self._board, gem, axis), "gems", (gem,))
        (wrong,) = self._finder.wrong_moves(self._positions[index], deduction, 0)
        text = f"{wrong.case.text} So it is lit along its {words.AXES[axis]}."
        return Step(text, str(deduction.rung), (gem,), cases=(wrong.case,))

    def _move(self, index: int) -> Step:
        position, deduction = self._positions[index], self._deductions[index]
        end, cell = deduction.end, cell_of(deduction.square)
        at, heading = int(position["at"][end]), int(position["heading"][end])
        glyph = glyph_of(position, end, (deduction.square, deduction.heading))
        passed = range(at + STEPS[heading], deduction.square + STEPS[heading] * (not glyph), STEPS[heading])
        is_new = glyph and position["squares"][deduction.square] == OPEN
        if is_new:
            result = f"{glyph} goes at {place(cell)}"
        elif glyph:
            result = f"both beams turn at {place(cell)}"
        else:
            result = f"the beam runs straight on to {self._ahead(position, deduction)}"
        wrong: list[WrongMove] = []
        if deduction.turns == 1:
            text = f"The two loose ends cross in just one cell, so {result}."
        else:
            wrong = self._finder.wrong_moves(position, deduction, self._style(end))
            text = self._why(index, wrong, result)
        cleared = self._cells(square for square in passed if position["squares"][square] == OPEN)
        cells, placed = self._cells([deduction.square, *passed]), ((*cell, glyph),) if is_new else ()
        return Step(text, str(deduction.rung), cells, placed, cleared, tuple(each.case for each in wrong))

    def _why(self, index: int, wrong: list[WrongMove], result: str) -> str:
        position, deduction = self._positions[index], self._deductions[index]
        end, heading = deduction.end, int(position["heading"][deduction.end])
        start, line = self._start(position, end), words.line(cell_of(deduction.square), heading & 1)
        if deduction.rung == "trial":
            turns = f"every turn in {line} but one" if deduction.places else "every turn on the way"
            return f"{start}, {words.trial(turns, deduction.tries, deduction.depth)}. So {result}."
        stop = cell_of(list(shine(position, int(position["at"][end]), heading))[-1][0])
        is_walled = words.line(stop, heading & 1) == line and inside(self._board.size, stop)
        before_wall = f" before the wall at {place(stop)}" * (is_walled and bool(deduction.places))
        if not wrong:
            return f"{start}, only one turn{before_wall or f' in {line}'} stays on the board. So {result}."
        lead, *rest = wrong
        text = f"{start}, {lead.case.text[0].lower()}{lead.case.text[1:]}"
        if rest:
            blamed = list(dict.fromkeys(gem for each in wrong for gem in each.gems))
            found = {each.fault for each in wrong}
            needs = words.needs(found, blamed, lead.gems, both_loose=are_both_loose(position))
            turns = f"Only one turn in {line}" if deduction.places else "No turn on the way"
            text += f" {turns} {needs}."
        elif before_wall and not lead.walled:
            text += f" One turn is left{before_wall}."
        if lead.walled and deduction.places and lead.move[1] == deduction.heading:
            result = f"{words.further((deduction.square - lead.move[0]) // int(STEPS[heading]), heading)}: {result}"
        return f"{text} So {result}."

    def _start(self, position: Position, end: int) -> str:
        if end < PORTS:
            return f"Back from {self._names[end // 2]} socket" if end % 2 else f"From {self._names[end // 2]} laser"
        cells = self._cells(square for square, _ in stretch(position, end))
        self._lined.update(cell for cell in cells if self._board[cell] == GEM)
        last = next(cell for cell in reversed(cells) if self._board[cell] != EMPTY)
        return f"Going {words.WAYS[position['heading'][end]]} from {self._name(last)}"

    def _ahead(self, position: Position, deduction: Deduction) -> str:
        """What a beam that runs straight on comes to: the gem that it must light, or the stretch that it joins."""
        move = deduction.square, deduction.heading
        beam = list(shine(position, *move))[move in moves_of(position, deduction.end) :]
        met = next((cell for cell in self._cells(square for square, _ in beam) if self._board[cell] != EMPTY), None)
        return self._name(met) if met else "the loose end ahead"

    def _name(self, cell: Cell) -> str:
        return f"the {NAMES[self._board[cell]]} at {place(cell)}"

    def _style(self, end: int) -> int:
        return self._numbers[end // 2] if end < PORTS else 0

    def _rays(self, position: Position) -> tuple[Ray, ...]:
        rays, ends = [], loose_ends(position)
        for number, beam in enumerate(self._board.beams):
            if 2 * number not in ends:
                whole = shine(
                    position, square_of(beam.laser.outside(self._board.size)), HEADINGS.index(beam.laser.inward)
                )
                rays.append(Ray(tuple(corners(list(whole))), self._numbers[number]))
        for end in ends:
            if end < PORTS or (
                end < position["mate"][end] and any(cell_of(s) in self._lined for s, _ in stretch(position, end))
            ):
                rays.append(proved_ray(position, end, self._style(end)))
        return tuple(rays)

    def _cells(self, squares: Iterable[int]) -> tuple[Cell, ...]:
        cells = dict.fromkeys(map(cell_of, squares))
        return tuple(cell for cell in cells if inside(self._board.size, cell) and self._board[cell] != WALL)
