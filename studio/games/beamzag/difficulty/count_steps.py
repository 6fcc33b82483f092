"""The steps that count the beam's straight runs, and those that say which lines it still wants."""

from collections.abc import Collection

from studio.core.rating import Number
from studio.core.words import counted
from studio.games.beamzag.difficulty import words
from studio.games.beamzag.difficulty.knowledge import Fact, Kind, Knowledge, Line
from studio.games.beamzag.difficulty.view import View
from studio.games.beamzag.solver.squares import AXIS, EMPTY

_MOST_SPELT_OUT = 6  # mirrors, for which a sentence names each run
_CORNER = 0.375  # in cells: how far up and right a number stands from a piece that it would hide


def want_text(view: View, known: Knowledge, fact: Fact) -> str:
    (want,) = fact.wants
    line, other = words.line(view, want.axis), words.line(view, want.axis ^ AXIS)
    closed = [square for square in known.ahead(want.source, want.heading) if known.grid[square] != EMPTY]
    barred = words.obstacles(known, closed, want.axis)
    if want.source in known.gems and not known.is_crossed(want.source):
        side = words.side(view, known, want.source, want.heading).lower()
        text = f"Light takes this gem's {line}, or takes its {other} and turns {side} it"
        text += f", not on {barred}." if barred else "."
        return text if _is_brief(known) else f"{text} So it needs a shaded {line}."
    lines = f"one of these {line}s" if len(want.lines) > 1 else f"this {line}"
    text = f"{words.start(view, known, want.source, want.heading)} light must turn onto {lines}."
    return f"{text} It cannot turn on {barred}." if barred else text


def count_text(view: View, known: Knowledge, fact: Fact) -> str:
    if fact.kind is Kind.GEMS_LINES:
        gems = "this gem" if len(fact.squares) == 1 else "these gems"
        return f"So light can use only those lines, and lines through {gems}."
    return _text_of_all(known) if fact.kind is Kind.LEG_A_GEM else _text_of_an_axis(view, known, fact)


def _text_of_all(known: Knowledge) -> str:
    tray, legs = known.packed.tray, sum(known.legs)
    mirrors, ending, need = counted(tray, "mirror"), "s" * (tray == 1), f"The numbered lines and gems need all {legs}"
    if known.is_odd:
        return f"With one hit twice, {mirrors} allow{ending} only {legs} lines. {need}."
    if len(known.ports) > 2:
        return f"{mirrors} give{ending} two beams {legs} lines, or fewer if shared. {need}, one run each."
    return f"{mirrors} make{ending} {legs} runs. {need}, one each."


def _text_of_an_axis(view: View, known: Knowledge, fact: Fact) -> str:
    (axis,), tray = fact.axes, known.packed.tray
    word, mirrors, used = words.line(view, axis), counted(tray, "mirror"), _lines_used(view, known, fact)
    earlier = {each.axes: each for each in known.facts if each.kind is Kind.ALL_LINES}
    if fact.axes in earlier and len(earlier[fact.axes].wants) == len(fact.wants) + 1:
        return f"That {word} is the one for its number, so the others with that number drop out."
    if not known.alternates:
        ports = len(ports_along(known, axis))
        pieces, pairs = f"{mirrors} and {ports} ringed" if ports else mirrors, counted(known.legs[axis], "pair")
        return f"Shared or not, each stands in one {word}. {pieces} make{'s' * (tray + ports == 1)} {pairs}: {used}."
    if earlier or tray > _MOST_SPELT_OUT or _is_brief(known):
        return f"{mirrors} make{'s' * (tray == 1)} {tray + 1} alternating runs: {used}."
    runs = ", ".join(words.line(view, (known.inward[0] + run) & AXIS) for run in range(tray + 1))
    return f"With {mirrors} the beam runs {runs}: {used}."


def _is_brief(known: Knowledge) -> bool:
    """Return whether a mirror was given. A player who has got that far needs less spelt out."""
    return any(fact.kind is Kind.SKETCHED for fact in known.facts)


def _lines_used(view: View, known: Knowledge, fact: Fact) -> str:
    (axis,), word, legs = fact.axes, words.line(view, fact.axes[0]), known.legs[fact.axes[0]]
    if fact.wants:
        return f"only {counted(legs, word)}, one of each number"
    if legs < 2:
        return f"{'only this' if legs else 'no'} {word}"
    is_split = len({view.cell(line[1])[view.axis(axis)] for line in fact.lines}) < legs  # by a wall
    return f"only these {legs} {word}{' parts' if is_split else 's'}{'' if known.is_odd else ', once each'}"


def numbered_lines(known: Knowledge, fact: Fact) -> list[tuple[Line, ...]]:
    """Return each lit line of a count by itself, and the lines of each of its wants together."""
    return [(line,) for line in fact.lines if line in known.lit] + [want.lines for want in fact.wants]


def ports_along(known: Knowledge, axis: int) -> list[int]:
    return [port for port, heading in zip(known.ports, known.inward, strict=True) if heading & AXIS == axis]


def numbers(view: View, known: Knowledge, fact: Fact) -> tuple[Number, ...]:
    """Return a number for each leg of a count: on its lit line, on each line of its want, or beside its gem."""
    legs = numbered_lines(known, fact)
    if fact.kind is Kind.ALL_LINES:
        legs.sort(key=lambda lines: min(view.cell(line[1])[view.axis(line[0])] for line in lines))
    found, shaded = dict[int, int](), {line for lines in legs for line in lines}
    for number, lines in enumerate(legs, 1):
        for line in lines:
            if free := [square for square in known.leg_cells(line) if square not in found]:
                found[min(free, key=lambda square: _clutter(view, known, shaded, line, square))] = number
    found |= {gem: number for number, gem in enumerate(sorted(fact.squares, key=view.cell), len(legs) + 1)}
    places = ((view.cell(square), _CORNER * _holds_a_piece(known, square), n) for square, n in found.items())
    return tuple((row - aside, column + aside, number) for (row, column), aside, number in places)


def _clutter(view: View, known: Knowledge, shaded: Collection[Line], line: Line, square: int) -> tuple:
    """Return how bad a cell is for a line's number, which should cover nothing and lie on no other shaded line."""
    return _holds_a_piece(known, square), known.line(square, line[0] ^ AXIS) in shaded, view.cell(square)


def _holds_a_piece(known: Knowledge, square: int) -> bool:
    return known.packed.squares[square] != EMPTY or square in known.turns
