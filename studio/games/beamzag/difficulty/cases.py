"""The wrong moves that a deduction rules out, each with its beam and the reason that it fails."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from studio.core.board import EMPTY, Answer, Piece
from studio.core.geometry import Cell, inside
from studio.core.rating import Case
from studio.core.words import place
from studio.games.beamzag.board import GEM, WALL, BeamzagBoard
from studio.games.beamzag.difficulty import faults, words
from studio.games.beamzag.difficulty.counting import Work
from studio.games.beamzag.difficulty.motifs import closes_a_shorter_way
from studio.games.beamzag.difficulty.position import DARK, NONE, OPEN, PORTS, SOLID, STEPS, Position
from studio.games.beamzag.difficulty.reasoning import (
    HEADINGS,
    Deduction,
    Move,
    after,
    are_both_loose,
    cell_of,
    glyph_of,
    moves_of,
    square_of,
)
from studio.games.beamzag.difficulty.stretches import shine, stopped_ray, stretch

_MOST_TO_A_WALL = 2  # mirrors. Nobody sees a wall that is further off as the reason
_COUNTED_PAST = 6  # turns beyond those left, so that a case can say how many it needs


class WrongMove(NamedTuple):
    move: Move
    case: Case
    fault: int
    gems: tuple[Cell, ...]  # those that it cannot light
    walled: bool  # it would do, or at least light a gem, but for a wall
    temptation: tuple[int, ...]


class Failure(NamedTuple):
    text: str  # what the move does, as in "cuts off the gem at …"
    cells: tuple[Cell, ...] = ()
    excess: int = 2  # turns too many. A failure that has no count tempts like a near miss
    tally: str = ""  # as in "4 more turns, with 2 mirrors left"


class CaseFinder:
    def __init__(self, board: BeamzagBoard, work: Work, past_walls: Mapping[Cell, Sequence[Answer]]) -> None:
        """`past_walls` has the answers that would win if each wall were gone."""
        self._board, self._work, self._answer = board, work, set(board.intended)
        self._floor = {square_of(cell): cell for cell in board.holding(board.GLYPHS.replace(WALL, ""))}
        self._rivals: dict[Piece, list[tuple[Cell, Answer]]] = defaultdict(list)  # by each of their mirrors
        for wall, rivals in past_walls.items():
            for rival in rivals:
                for piece in rival:
                    self._rivals[piece].append((wall, rival))

    def wrong_moves(self, position: Position, deduction: Deduction, style: int) -> list[WrongMove]:
        """The most tempting first. A turn straight off the board tempts nobody, and is left out."""
        end, right = deduction.end, (deduction.square, deduction.heading)
        if end == NONE:
            moves = [(deduction.square, deduction.heading & 1 ^ 1)]
        else:
            moves = moves_of(position, end)
            if right not in moves:  # it runs on to a gem, so only the turns before that are wrong
                step = STEPS[deduction.heading]
                moves = [move for move in moves if (deduction.square - move[0]) * step > 0]
        found = [self._judged(position, deduction, move, style) for move in moves if move != right]
        return sorted(filter(None, found), key=lambda wrong: wrong.temptation, reverse=True)

    def _judged(self, position: Position, deduction: Deduction, move: Move, style: int) -> WrongMove | None:
        board, end, moved = self._board, deduction.end, after(position, deduction.end, move)
        fault = faults.fault(moved, self._work, deduction.hardest, int(moved["turns"]) + _COUNTED_PAST)
        if deduction.rung == "trial" and fault > faults.TOO_MANY_LINES:
            fault = faults.NO_FAULT
        glyph = glyph_of(position, end, move) if end != NONE else ""
        laid = {move[0]: glyph} if glyph else {}
        if end == NONE:
            behind = [(square, way ^ 2) for square, way in shine(position, move[0], move[1] ^ 2)][:0:-1]
            behind = behind[next((i for i in range(len(behind) - 1, 0, -1) if behind[i][1] != move[1]), 0) :]
            start = move
        else:
            *behind, start = stretch(position, end)
        beam = list(shine(position, *start, laid))
        stop = cell_of(beam[-1][0])
        if fault == faults.DEAD_END and beam[-2][0] == move[0] and not inside(board.size, stop) and glyph:
            return None
        turned = next((i for i, (square, _) in enumerate(beam) if i and square == move[0]), 0)
        lit = sum(board[cell] == GEM for cell in self._cells(beam[turned + 1 :]))
        failure = self._failure(moved, fault, end)
        gems = tuple(cell for cell in failure.cells if board[cell] == GEM and fault != faults.DEAD_END)
        hits_wall = fault == faults.DEAD_END and failure.cells == (stop,) and board[stop] == WALL
        walled = hits_wall and lit > 0
        action = words.action(cell_of(move[0]), move[1], turns=bool(glyph), at_gem=end == NONE)
        text = f"{action} {failure.text}"
        if end == NONE and failure.tally and gems == (cell_of(move[0]),):
            text = f"{action} takes {failure.tally}"
        if glyph and (hits_wall or failure.tally) and (way := self._way_to_a_wall(position, start, move[0], glyph)):
            beam, laid, shorter = way
            wall, walled = cell_of(beam[-1][0]), True
            text = words.blocked(action, wall, shorter) + f". {words.way_round(gems, failure.tally)}" * (not hits_wall)
            failure = failure._replace(cells=tuple(dict.fromkeys((wall, *failure.cells))))
        pieces = tuple(p for s, g in laid.items() if (p := (*cell_of(s), g)) not in self._answer)
        ray = stopped_ray([*behind, *beam] if end == NONE else beam, style)
        path, attempt = self._cells([*behind, *beam[:-1]]), tuple((*cell_of(s), g) for s, g in laid.items())
        kind = "wall" if walled or hits_wall else "dark" if gems else "tray" if failure.tally else "lost"
        case = Case(pieces, path, words.sentence(text), failure.cells, (ray,), attempt, kind)
        temptation = walled, -len(laid) * walled, fault != faults.DEAD_END, -failure.excess, lit, fault
        return WrongMove(move, case, fault, gems, walled, temptation)

    def _way_to_a_wall(
        self, position: Position, start: Move, square: int, glyph: str
    ) -> tuple[list[Move], dict[int, str], bool] | None:
        """A way on from a turn that would win but for one wall: its beam, its new mirrors, and if it is shorter."""
        squares, ways = position["squares"].tobytes(), []
        proved = {piece for piece in self._answer if squares[square_of(piece[:2])] > SOLID}
        for wall, rival in self._rivals.get((*cell_of(square), glyph), ()):
            if proved.issubset(rival):
                mirrors = {square_of(piece[:2]): piece[2] for piece in rival if piece[:2] != wall}
                beam = list(shine(position, *start, mirrors))
                laid = {s: mirrors[s] for s, _ in beam[1:] if s in mirrors and squares[s] == OPEN}
                is_wrong = self._answer.isdisjoint((*cell_of(s), g) for s, g in laid.items())
                is_near = len(laid) <= _MOST_TO_A_WALL and next(iter(laid), None) == square
                if cell_of(beam[-1][0]) == wall and is_near and is_wrong:
                    ways.append((beam, laid, wall, rival))
        if not ways:
            return None
        beam, laid, wall, _ = min(ways, key=lambda way: len(way[1]))
        return beam, laid, closes_a_shorter_way(self._board, wall, [way[3] for way in ways if way[0] == beam])

    def _failure(self, moved: Position, fault: int, end: int) -> Failure:
        work, left, mirrors = self._work, int(moved["turns"]), int(moved["turns"] - moved["shared"])
        first, second = work["blamed"].tolist()
        if fault == faults.NO_FAULT:
            return Failure("gets stuck when you follow it through")
        if fault == faults.DEAD_END:
            return self._dead_end(moved, end, first, cell_of(second))
        if fault == faults.GEM_CUT_OFF:
            gem = self._gem(moved, first)
            return Failure(f"leaves {words.gems([gem])} dark, with no line to light it", (gem,))
        if fault == faults.TOO_MANY_LINES:
            squares = enumerate(work["gems"][: work["gem_count"]])
            dark = tuple(cell_of(s) for gem, s in squares if moved["squares"][s] == DARK and not work["ahead"][gem])
            rows, columns = work["spare"].tolist()
            return Failure(words.too_few_lines(left, mirrors, rows, columns, dark), dark * (min(rows, columns) >= 0))
        if fault == faults.TOO_FAR and mirrors < 0:
            return Failure("takes a mirror, and the tray is empty")
        doors = {faults.TOO_FAR: (), faults.NO_SHARE: (), faults.GEM_TOO_FAR: (first,)}.get(fault, (first, second))
        gems = tuple(self._gem(moved, door) for door in doors)
        if gems and max(moved["at"][:PORTS]) == NONE:
            return Failure(f"goes home with {words.gems(gems)} dark", gems, 0)
        goal, needed = words.goal(fault, gems), int(work["needed"])
        # A gem on the stretch that has just moved is lit already. What it lacks is a way to the ports.
        others = tuple(gem for gem, door in zip(gems, doors, strict=True) if not self._is_own(moved, door, end))
        if others != gems and fault in (faults.GEM_TOO_FAR, faults.PAIR_TOO_FAR):
            goal, gems = words.linking(others), others
        count = words.tally(needed, left, mirrors, between_two=are_both_loose(moved))
        count *= needed <= left + _COUNTED_PAST
        if fault == faults.NO_SHARE and count:
            gems = (cell_of(first),)
            goal += f", even at the handiest cell, {place(gems[0])}"
        return Failure(words.cannot(goal, count), gems, needed - left, count)

    def _is_own(self, moved: Position, door: int, end: int) -> bool:
        other = int(moved["met"][door])
        return bool(moved["squares"][door >> 2] != DARK and end in (other, moved["mate"][other]) and end != NONE)

    def _dead_end(self, moved: Position, end: int, stuck: int, stop: Cell) -> Failure:
        board, heading = self._board, int(moved["heading"][stuck])
        cells = (stop,) if inside(board.size, stop) else ()
        # A stretch that the move joined carries on under another number.
        if stuck != end and end != NONE and moved["at"][end] != NONE:
            line = words.line(cell_of(moved["at"][stuck]), heading & 1)
            return Failure(f"leaves the beam in {line} with nowhere to turn", cells)
        met = moved["met"][4 * square_of(stop) + heading]
        if met != NONE:
            return Failure("closes a loop" if met >= PORTS else "runs into the other beam's end", cells)
        if not cells:
            last = stop[0] - HEADINGS[heading][0], stop[1] - HEADINGS[heading][1]
            hemmed = inside(board.size, last) and board[last] == EMPTY
            return Failure("leaves the board, with no room to turn again" if hemmed else "leaves the board")
        return Failure(f"hits the {'wall' if board[stop] == WALL else 'back of the mirror'} at {place(stop)}", cells)

    def _gem(self, position: Position, door: int) -> Cell:
        """The dark gem behind a door, or a gem of the stretch behind it."""
        if position["squares"][door >> 2] == DARK:
            return cell_of(door >> 2)
        cells = self._cells(stretch(position, int(position["met"][door])))
        return next(cell for cell in cells if self._board[cell] == GEM)

    def _cells(self, moves: list[Move]) -> tuple[Cell, ...]:
        return tuple(self._floor[square] for square, _ in moves if square in self._floor)
