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
# What the other moves do, by their fault.
_FAILINGS = {
    faults.DEAD_END: "is a dead end",
    faults.GEM_CUT_OFF: "cuts off a gem",
    faults.TOO_FAR: "runs out of mirrors",
    faults.GEM_TOO_FAR: "runs out of mirrors",
    faults.TOO_MANY_LINES: "wastes a line",
    faults.NO_SHARE: "keeps the beams from sharing a mirror",
    faults.BOTH_OWN: "runs out of mirrors",
    faults.PAIR_TOO_FAR: "runs out of mirrors",
    faults.NO_SPLIT: "runs out of mirrors",
}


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


def tally(needed: int, turns: int, mirrors: int) -> str:
    return f"{counted(needed, 'more turn')}, with {_left(turns, mirrors)} left"


def _counting(failure: str, count: str) -> str:
    return f"{failure}: that takes {count}" if count else failure


def too_far(mirrors: int, count: str) -> str:
    return "takes a mirror, and the tray is empty" if mirrors < 0 else _counting("cannot get home", count)


def no_share(count: str) -> str:
    return _counting("leaves no mirror that both beams can hit", count)


def stranded(count: str) -> str:
    return _counting("cannot link this stretch to both laser and socket", count)


def out_of_reach(fault: int, cells: Sequence[Cell], count: str) -> str:
    if fault == faults.GEM_TOO_FAR:
        return _counting(f"cannot light {gems(cells)} and get home", count)
    how = {faults.BOTH_OWN: ", one for each beam", faults.NO_SPLIT: ", whichever beam takes each"}.get(fault, "")
    return _counting(f"cannot light both {gems(cells)}{how}", count)


def blocked(action: str, wall: Cell, is_shorter: bool) -> str:
    if is_shorter:
        return f"the short way, {action}, hits the wall at {place(wall)}"
    return f"{action} would win but for the wall at {place(wall)}"


def too_few_lines(turns: int, mirrors: int, rows: int, columns: int, dark: Sequence[Cell]) -> str:
    if min(rows, columns) < 0:
        return f"leaves more loose ends in {AXES[rows >= 0]}s than {_left(turns, mirrors)} can turn"
    spare = [counted(count, f"more {axis}") for count, axis in zip((rows, columns), AXES, strict=True) if count]
    room = f"room for only {listed(spare)}" if spare else "room for no other row or column"
    return f"wastes a line: with {_left(turns, mirrors)} left there is {room}, too little for {gems(dark)}"


def other_moves(found: Collection[int], where: str) -> str:
    """What is true of the wrong moves that a step does not spell out."""
    failings = listed(dict.fromkeys(_FAILINGS[fault] for fault in sorted(found)), "or")
    return f"any other turn {where} {failings}"


def trial(where: str, tries: int, depth: int) -> str:
    if tries >= MOST_TRIES:
        return f"any other turn {where} fails in the end, though only a search of over {MOST_TRIES - 1} tries shows it"
    cost = "1 try" if tries == 1 else f"{tries} tries, up to {counted(depth, 'move')} deep"
    return f"any other turn {where} gets stuck when you follow it through ({cost})"


def further(steps: int, heading: int) -> str:
    """How the right turn lies from the one that hits a wall."""
    count = _NUMBERS[abs(steps)] if abs(steps) < len(_NUMBERS) else abs(steps)
    lines = f"{count} {AXES[1 - (heading & 1)]}{'s' * (abs(steps) > 1)}"
    return f"go {lines} further" if steps > 0 else f"turn {lines} sooner" if steps else "turn the other way"
