"""The steps that count the beam's straight runs, and those that say which lines it still wants."""

from collections.abc import Collection

from studio.core.rating import Number
from studio.core.words import counted
from studio.games.beamzag.difficulty import pictures, words
from studio.games.beamzag.difficulty.knowledge import Fact, Kind, Knowledge, Line
from studio.games.beamzag.difficulty.view import View
from studio.games.beamzag.solver.squares import AXIS, EMPTY

_MOST_SPELT_OUT = 6  # mirrors, for which a sentence names each run


def want_text(view: View, known: Knowledge, fact: Fact) -> str:
    (want,) = fact.wants
    line, other = words.line(view, want.axis), words.line(view, want.axis ^ AXIS)
    closed = [square for square in known.ahead(want.source, want.heading) if known.grid[square] != EMPTY]
    barred = words.obstacles(known, closed, want.axis)
    if want.source in known.gems and not known.is_crossed(want.source):
        side, so = words.side(view, known, want.source, want.heading).lower(), f" So a shaded {line} is used."
        if barred:
            return f"Light takes this gem's {line}, or its {other} and a mirror {side} it, not on {barred}.{so}"
        return f"Light takes this gem's {line}, or takes its {other} and needs a mirror {side} it.{so}"
    lines = f"one of these {line}s" if len(want.lines) > 1 else f"this {line}"
    text = f"{words.start(view, known, want.source, want.heading)} light must turn onto {lines}."
    return f"{text} It cannot turn on {barred}." if barred else text


def ends_text(view: View, known: Knowledge, fact: Fact) -> str:
    (axis,), word = fact.axes, words.line(view, fact.axes[0])
    text = f"Light in a {word} runs between two pieces there: mirrors, or a laser or socket facing along it."
    return f"{text} A wall splits a {word} in two." if splitting_walls(known, axis) else text


def splitting_walls(known: Knowledge, axis: int) -> list[int]:
    """Return the walls that end the lit lines along an axis."""
    runs = (known.cells_of(line) for line in known.lit if line[0] == axis)
    return [at for cells in runs for at in (cells.start - cells.step, cells[-1] + cells.step) if known.is_inside(at)]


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
        return f"{mirrors} give{ending} two beams {legs} lines, or fewer if shared. {need}, one run per number."
    return f"{mirrors} make{ending} {legs} runs. No run can serve two different numbers, so these need all {legs}."


def _text_of_an_axis(view: View, known: Knowledge, fact: Fact) -> str:
    (axis,), tray = fact.axes, known.packed.tray
    word, mirrors = words.line(view, axis), counted(tray, "mirror")
    earlier = {each.axes: each for each in known.facts if each.kind is Kind.ALL_LINES}
    if fact.axes in earlier and len(earlier[fact.axes].wants) == len(fact.wants) + 1:
        return f"That {word} is the one for its number, so the others with that number drop out."
    if not known.alternates:
        ports, legs = len(ports_along(known, axis)), known.legs[axis]
        kinds = {words.port(known, port) for port in ports_along(known, axis)}
        ringed = f"the ringed {kinds.pop()}{'s' * (ports > 1)}" if len(kinds) == 1 else f"the {ports} ringed"
        total = f"{mirrors} and {ringed} make {tray + ports}" if ports else f"Here that is just the {mirrors}"
        most = f"only {_so_many(view, known, fact)} fit{'s' * (legs == 1)}"
        return f"{total}. Each {word} needs two pieces, so {most}, {'one' if known.is_odd else 'one run'} per number."
    used = _lines_used(view, known, fact)
    # A player who has a mirror down needs less spelt out.
    if earlier or tray > _MOST_SPELT_OUT or any(each.kind is Kind.SKETCHED for each in known.facts):
        return f"{mirrors} make{'s' * (tray == 1)} {tray + 1} alternating runs: {used}."
    runs = ", ".join(words.line(view, (known.inward[0] + run) & AXIS) for run in range(tray + 1))
    return f"With {mirrors} the beam runs {runs}: {used}."


def _lines_used(view: View, known: Knowledge, fact: Fact) -> str:
    lines, legs = _so_many(view, known, fact), known.legs[fact.axes[0]]
    if fact.wants:
        return f"only {lines}, one of each number"
    return f"only these {lines}, once each" if legs > 1 else f"only this {words.line(view, fact.axes[0])}"


def _so_many(view: View, known: Knowledge, fact: Fact) -> str:
    """Return the number of a count's rows or columns. If a wall splits one between two legs, they are called parts."""
    (axis,), word, legs = fact.axes, words.line(view, fact.axes[0]), known.legs[fact.axes[0]]
    places = [{view.cell(line[1])[view.axis(axis)] for line in lines} for lines in numbered_lines(known, fact)]
    is_split = len(set[int]().union(*places)) < sum(map(len, places))
    return f"{legs} parts of {word}s" if is_split else counted(legs, word)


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
    places = (pictures.corner(view, at) if _holds_a_piece(known, at) else view.cell(at) for at in found)
    return tuple((row, column, number) for (row, column), number in zip(places, found.values(), strict=True))


def _clutter(view: View, known: Knowledge, shaded: Collection[Line], line: Line, square: int) -> tuple:
    """Return how bad a cell is for a line's number, which should cover nothing and lie on no other shaded line."""
    return _holds_a_piece(known, square), known.line(square, line[0] ^ AXIS) in shaded, view.cell(square)


def _holds_a_piece(known: Knowledge, square: int) -> bool:
    return known.packed.squares[square] != EMPTY or square in known.turns
