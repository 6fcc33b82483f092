"""The words that steps use for a line, a direction or a beam, as they are on the designer's own board."""

from collections.abc import Sequence

from studio.games.beamzag.difficulty.knowledge import Knowledge
from studio.games.beamzag.difficulty.view import View
from studio.games.beamzag.scene import beam_name
from studio.games.beamzag.solver.squares import BACK

_DIRECTIONS = {(0, 1): "right", (0, -1): "left", (1, 0): "down", (-1, 0): "up"}
_SIDES = {"right": "Right of", "left": "Left of", "down": "Below", "up": "Above"}
_MOST_IN_A_FRAME = 25  # words
_NUMBERS = ("no", "one", "two", "three", "four", "five")


def fits_a_frame(text: str) -> bool:
    return len(text.split()) <= _MOST_IN_A_FRAME


def line(view: View, axis: int) -> str:
    return ("row", "column")[view.axis(axis)]


def direction(view: View, known: Knowledge, square: int, heading: int) -> str:
    (row, column), (next_row, next_column) = view.cell(square), view.cell(square + known.steps[heading])
    return _DIRECTIONS[next_row - row, next_column - column]


def side(view: View, known: Knowledge, square: int, heading: int) -> str:
    """Return the opening of a sentence about one side of a thing, such as "Left of"."""
    return _SIDES[direction(view, known, square, heading)]


def beside(view: View, known: Knowledge, square: int, heading: int) -> str:
    """Return where something lies from a square, such as "above" or "further left"."""
    way = direction(view, known, square, heading)
    return {"up": "above", "down": "below"}.get(way, f"further {way}")


def start(view: View, known: Knowledge, source: int, heading: int) -> str:
    """Return the opening of a sentence about the light that leaves a port, a gem or a mirror."""
    if source in known.ports:
        index = known.ports.index(source)
        whose = beam(view, index // 2).removesuffix("beam")
        return f"Back from {whose}socket," if index % 2 else f"From {whose}laser,"
    return f"{side(view, known, source, heading)} {'this gem' if source in known.gems else 'the earlier mirror'},"


def obstacles(known: Knowledge, squares: Sequence[int], axis: int) -> str:
    """Return the words for the gems and the light that keep some squares from being turns onto an axis.

    They are empty if there is no square, or if one of them has neither.
    """
    others = [square for square in squares if square not in known.gems]
    is_lit = (at in known.turns or (known.is_lit(at, axis) and known.is_lit(at, axis ^ BACK)) for at in others)
    if not squares or not all(is_lit):
        return ""
    return "a gem" if not others else "known light" if len(others) == len(squares) else "gems or light"


def meeting(obstacle: str) -> str:
    """Return what a mirror would do to an obstacle, such as "block known light"."""
    return f"{'block' if obstacle == 'known light' else 'cover'} {obstacle}"


def port(known: Knowledge, square: int) -> str:
    return ("laser", "socket")[known.ports.index(square) % 2]


def source(known: Knowledge, square: int) -> str:
    """Return the word for a port, a gem or a turn that light is known to leave."""
    if square in known.ports:
        return port(known, square)
    return "gem" if square in known.gems else "mirror" if square in known.mirrors else "turn"


def beam(view: View, index: int) -> str:
    return beam_name(view.board, view.beams[index])


def turns(count: int) -> str:
    return f"{_NUMBERS[count] if count < len(_NUMBERS) else count} turn{'s' * (count != 1)}"
