"""The sentences of a walkthrough."""

from collections.abc import Collection, Sequence

from studio.core.geometry import Cell, Port, Side, inside
from studio.core.words import counted, listed, place
from studio.games.beamzag.board import WALL, BeamzagBoard
from studio.games.beamzag.difficulty import faults
from studio.games.beamzag.difficulty.reasoning import MOST_TRIES

_SOCKET_STANDS = {Side.TOP: "above", Side.BOTTOM: "under", Side.LEFT: "left of", Side.RIGHT: "right of"}
AXES = ("row", "column")
WAYS = ("right", "down", "left", "up")
_MOST_NAMED = 2  # gems that a sentence names
_NUMBERS = ("no", "one", "two", "three")


def beam_name(number: int, beams: int) -> str:
    """What goes before "beam", "laser" or "socket"."""
    return ("the first", "the second")[number] if beams == 2 else "the"


def line(cell: Cell, axis: int) -> str:
    return f"{AXES[axis]} {cell[axis]}"


def gems(cells: Sequence[Cell]) -> str:
    if len(cells) > _MOST_NAMED:
        return f"{len(cells)} dark gems"
    return f"the gem{'s' * (len(cells) > 1)} {listed(f'at {place(cell)}' for cell in cells)}"


def sentence(text: str) -> str:
    return f"{text[0].upper()}{text[1:]}."


def port_line(port: Port, is_laser: bool, name: str) -> str:
    axis = AXES[port.inward[0] != 0]
    whose = "the" if name == "the" else "its beam's"
    if is_laser:
        return sentence(f"{name} laser fires along {axis} {port.number}, so {whose} first mirror is in that {axis}")
    stands = f"{_SOCKET_STANDS[port.side]} {axis} {port.number}"
    return sentence(f"{name} socket is {stands}, so {whose} last mirror is in that {axis}")


def parity(odd: Sequence[bool], mirrors: int, shared: bool) -> str:
    kinds = [("an even", "an odd")[each] for each in odd]
    text = f"The first beam turns {kinds[0]} number of times, and "
    text += "so does the second" if kinds[0] == kinds[1] else f"the second {kinds[1]} number"
    if shared:
        return f"{text}. With a tray of {mirrors}, one mirror must turn both: {mirrors + 1} turns in all."
    return f"{text}. That fits the tray of {mirrors}, so they share no mirror."


def only_line(board: BeamzagBoard, gem: Cell, axis: int) -> str:
    beside = [(gem[0] + step * (1 - axis), gem[1] + step * axis) for step in (-1, 1)]
    closed, way = line(gem, 1 - axis), f"{gems([gem])} is lit along its {AXES[axis]}"
    if any(inside(board.size, other) and board[other] == WALL for other in beside):
        return f"A wall closes {closed}, so {way}."
    if not all(inside(board.size, other) for other in beside):
        return f"The edge closes {closed}, so {way}."
    return f"On one side there is no room to turn in {closed}, so {way}."


def action(cell: Cell, heading: int, *, turns: bool, at_gem: bool) -> str:
    if at_gem:
        return f"crossing {gems([cell])} along its {AXES[heading & 1]}"
    return f"turning {WAYS[heading]} at {place(cell)}" if turns else "running straight on"


def _left(turns: int, mirrors: int) -> str:
    return counted(turns, "mirror" if turns == mirrors else "turn") if turns else "no mirror"


def tally(needed: int, turns: int, mirrors: int, *, between_two: bool) -> str:
    return f"{counted(needed, 'more turn')}{' for the two beams' * between_two}, with {_left(turns, mirrors)} left"


def goal(fault: int, cells: Sequence[Cell]) -> str:
    """What a move with a counting fault cannot do."""
    if fault == faults.NO_SHARE:
        return "share a mirror and get home"
    if len(cells) < 2:
        return f"light {gems(cells)} and get home" if cells else "get home"
    how = {faults.BOTH_OWN: ", one for each beam", faults.NO_SPLIT: ", whichever beam takes each"}.get(fault, "")
    return f"light both {gems(cells)}{how}"


def linking(cells: Sequence[Cell]) -> str:
    link = "link this stretch to both laser and socket"
    return f"light {gems(cells)} and {link}" if cells else link


def cannot(goal: str, count: str) -> str:
    return f"cannot {goal}. That takes {count}" if count else f"cannot {goal}"


def blocked(action: str, wall: Cell, is_shorter: bool) -> str:
    if is_shorter:
        return f"the short way, {action}, hits the wall at {place(wall)}"
    return f"{action} would win but for the wall at {place(wall)}"


def way_round(cells: Sequence[Cell], count: str) -> str:
    return f"Going round{f' by {gems(cells)}' if cells else ''} takes {count}"


def too_few_lines(turns: int, mirrors: int, rows: int, columns: int, dark: Sequence[Cell]) -> str:
    if min(rows, columns) < 0:
        ends = f"{counted(turns - 2 * min(rows, columns), 'loose end')} in {AXES[rows > columns]}s"
        return f"leaves {ends}, each needing a turn, with {_left(turns, mirrors)} left"
    spare = [counted(count, f"more {axis}") for count, axis in zip((rows, columns), AXES, strict=True) if count]
    room = f"room for only {listed(spare)}" if spare else "room for no other row or column"
    return f"wastes a line: with {_left(turns, mirrors)} left there is {room}, too little for {gems(dark)}"


def needs(found: Collection[int], blamed: Sequence[Cell], named: Collection[Cell], *, both_loose: bool) -> str:
    """What none of a step's wrong moves does, by their faults and the gems that they miss. Some are `named` already."""
    lit = gems(blamed) if len(blamed) == 1 else "every gem"
    if set(blamed) == set(named) and len(blamed) <= _MOST_NAMED:
        lit = "that gem" if len(blamed) == 1 else "both gems"
    if max(found) <= faults.GEM_CUT_OFF:
        return "avoids a dead end" + f" and leaves a line for {lit}" * bool(blamed)
    home = "get both beams home" if both_loose else "get home"
    aim = f"light {lit} and " * bool(blamed) + home + " with one mirror shared" * (faults.NO_SHARE in found)
    return f"leaves enough mirrors to {aim}"


def trial(turns: str, tries: int, depth: int) -> str:
    if tries >= MOST_TRIES:
        return f"{turns} fails in the end, though only a search of over {MOST_TRIES - 1} tries shows it"
    cost = "1 try" if tries == 1 else f"{tries} tries, up to {counted(depth, 'move')} deep"
    return f"{turns} gets stuck when you follow it through ({cost})"


def further(steps: int, heading: int) -> str:
    """How the right turn lies from the one that hits a wall."""
    count = _NUMBERS[abs(steps)] if abs(steps) < len(_NUMBERS) else abs(steps)
    lines = f"{count} {AXES[1 - (heading & 1)]}{'s' * (abs(steps) > 1)}"
    return f"go {lines} further" if steps > 0 else f"turn {lines} sooner" if steps else "turn the other way"
