"""The sentences of a walkthrough. A move's makes sense alone, because a hint shows only that."""

from collections.abc import Mapping, Sequence

from studio.core.geometry import Cell, Port, Side, inside
from studio.core.words import counted, listed, place
from studio.games.beamzag.board import WALL, BeamzagBoard
from studio.games.beamzag.difficulty import faults
from studio.games.beamzag.difficulty.ladder import MOST_TRIES, Advance
from studio.games.beamzag.difficulty.position import cell_of

_SOCKET_STANDS = {Side.TOP: "above", Side.BOTTOM: "under", Side.LEFT: "left of", Side.RIGHT: "right of"}
_AXES = ("row", "column")


def beam_name(number: int, beams: int) -> str:
    """What goes before "beam", "laser" or "socket"."""
    return ("the first", "the second")[number] if beams == 2 else "the"


def _line(cell: Cell, axis: int) -> str:
    return f"{_AXES[axis]} {cell[axis]}"


def _gems(cells: Sequence[Cell]) -> str:
    return f"the gem{'s' * (len(cells) > 1)} {listed(f'at {place(cell)}' for cell in cells)}"


def _sentence(text: str) -> str:
    return f"{text[0].upper()}{text[1:]}."


def port_line(port: Port, is_laser: bool, name: str) -> str:
    axis = _AXES[port.inward[0] != 0]
    whose = "the" if name == "the" else "its beam's"
    if is_laser:
        return _sentence(f"{name} laser fires along {axis} {port.number}, so {whose} first mirror is in that {axis}")
    stands = f"{_SOCKET_STANDS[port.side]} {axis} {port.number}"
    return _sentence(f"{name} socket is {stands}, so {whose} last mirror is in that {axis}")


def _splits(first: int, second: int, turns: int) -> str:
    return listed((f"{count} + {turns - count}" for count in range(first, turns - second + 1, 2)), "or")


def split(first: int, second: int, turns: int) -> str:
    return (
        f"That takes the first beam at least {counted(first, 'turn')} and the second at least {second}, "
        f"so the {turns} turns left split {_splits(first, second, turns)}."
    )


def parity(first: int, second: int, mirrors: int, turns: int) -> str:
    kinds = [("an even", "an odd")[least % 2] for least in (first, second)]
    text = f"The first beam turns {kinds[0]} number of times and "
    text += "so does the second" if kinds[0] == kinds[1] else f"the second {kinds[1]} number"
    splits = _splits(first, second, turns)
    if turns > mirrors:
        return f"{text}. With a tray of {mirrors}, one mirror must turn both beams, and the turns split {splits}."
    return f"{text}, so the tray of {mirrors} splits {splits}."


def gem_lines(board: BeamzagBoard, lines: Mapping[Cell, int]) -> str:
    if len(lines) > 1:
        groups = {name: [cell for cell in lines if lines[cell] == axis] for axis, name in enumerate(_AXES)}
        ways = ", and ".join(f"{_gems(cells)} along a {name}" for name, cells in groups.items() if cells)
        return f"With no room to turn on their other lines, the light must cross {ways}."
    ((cell, axis),) = lines.items()
    row, column = cell
    beside = [(row + step * (1 - axis), column + step * axis) for step in (-1, 1)]
    closed, way = _line(cell, 1 - axis), f"the light must cross {_gems([cell])} along its {_AXES[axis]}"
    if any(inside(board.size, other) and board[other] == WALL for other in beside):
        return f"A wall closes {closed}, so {way}."
    if not all(inside(board.size, other) for other in beside):
        return f"The edge closes {closed}, so {way}."
    return f"On one side there is no room to turn in {closed}, so {way}."


def out_of_reach(cells: Sequence[Cell], mirrors: int) -> str:
    return f"No route with {counted(mirrors, 'mirror')} to spend reaches these {len(cells)} cells, so ignore them."


def owners(owned: Mapping[str, Sequence[Cell]]) -> str:
    claims = [f"only {name} beam can reach {_gems(gems)}" for name, gems in sorted(owned.items()) if gems]
    return _sentence(f"with the mirrors that each can spare, {'; '.join(claims)}")


def move(advance: Advance, name: str, gems: Sequence[Cell] | None) -> str:
    """Why a move is forced. `gems` are those that rule out the others, or None if there are too many to name."""
    position, end = advance.position, advance.survey.end
    cell, glyph = cell_of(advance.move.square), position.glyph(end, advance.move)
    line = _line(cell, position.heading(end) & 1)
    if not glyph:
        result = f"{name} beam runs straight on and is complete"
    elif position.is_open(advance.move.square):
        result = f"{glyph} goes at {place(cell)}"
    else:
        result = f"it shares the mirror at {place(cell)}"
    if position.turns == 1:
        return f"The two ends of {name} beam cross in just one cell, so {result}."
    start = f"Working back from {name} socket" if end % 2 else f"From {name} laser"
    others = f"any other turn in {line}" if glyph else f"any turn in {line}"
    return f"{start}, {others} {_failure(advance, gems)}, so {result}."


def _failure(advance: Advance, gems: Sequence[Cell] | None) -> str:
    """What is wrong with the other moves, in words that are true of them all."""
    tries, depth = advance.refutation
    named = _gems(gems) if gems else "every gem"
    goal = "the laser" if advance.survey.end % 2 else "the socket"
    home = f"reach {goal}" if len(advance.position.ends) == 2 else "bring both beams home"
    if advance.hardest == faults.NO_FAULT:
        if tries >= MOST_TRIES:
            return f"fails in the end, though only a search of over {MOST_TRIES - 1} tries shows it"
        cost = "1 try" if tries == 1 else f"{tries} tries, up to {counted(depth, 'move')} deep"
        return f"gets stuck when you follow it through ({cost})"
    return {
        faults.DEAD_END: "is a dead end",
        faults.GEM_CUT_OFF: f"is a dead end or cuts off {named if gems and len(gems) == 1 else 'a gem'}",
        faults.TOO_FAR: f"leaves too few mirrors to {f'light {named} and ' if gems != () else ''}{home}",
        faults.GEM_TOO_FAR: f"leaves too few mirrors to light {named} and {home}",
        faults.TOO_MANY_LINES: "leaves too few turns for all the rows and columns that the dark gems need",
        faults.OUT_OF_REACH: "leaves too few lines within reach to cross every dark gem",
        faults.BOTH_OWN: "leaves too few mirrors for each beam to light the gems that only it can reach",
        faults.NO_SPLIT: "leaves a gem dark however the tray is split between the beams",
    }[advance.hardest]
