"""The steps that count the beam's straight runs, and those that say which lines it still wants."""

from studio.core.rating import Number
from studio.core.words import counted, listed
from studio.games.beamzag.difficulty import words
from studio.games.beamzag.difficulty.knowledge import AXES, Fact, Kind, Knowledge, Line
from studio.games.beamzag.difficulty.view import View
from studio.games.beamzag.solver.squares import AXIS, EMPTY

_MOST_SPELT_OUT = 6  # mirrors, for which a sentence names each run


def want_text(view: View, known: Knowledge, fact: Fact) -> str:
    (want,) = fact.wants
    line, other = words.line(view, want.axis), words.line(view, want.axis ^ AXIS)
    if want.source in known.gems and not known.is_crossed(want.source):
        side = words.direction(view, known, want.source, want.heading)
        return f"Light takes this gem's {line}, or takes its {other} and needs a {line} further {side}."
    lines = f"one of these {line}s" if len(want.lines) > 1 else f"this {line}"
    return f"{words.start(view, known, want.source, want.heading)} light needs {lines}."


def count_text(view: View, known: Knowledge, fact: Fact) -> str:
    return _text_of_all(known, fact) if fact.kind is Kind.LEG_A_GEM else _text_of_an_axis(view, known, fact)


def _text_of_all(known: Knowledge, fact: Fact) -> str:
    tray, legs, gems = known.packed.tray, sum(known.legs), len(fact.squares)
    if known.is_odd:
        runs = f"With one mirror hit twice, {legs + 2} runs lie on just {legs} lines"
    else:
        whose = "two beams " if len(known.ports) > 2 else ""
        runs = f"{counted(tray, 'mirror')} give{'s' * (tray == 1)} {whose}{legs} straight runs"
    others = "this gem needs the last" if gems == 1 else f"these {gems} gems need one each"
    return f"{runs}. {legs - gems} are taken, and {others}."


def _text_of_an_axis(view: View, known: Knowledge, fact: Fact) -> str:
    (axis,), tray = fact.axes, known.packed.tray
    word, mirrors = words.line(view, axis), counted(tray, "mirror")
    lines = counted(known.legs[axis], word) if known.legs[axis] else f"no {word}"
    which = "" if not fact.lines else ", one for each number" if fact.wants else ": this" if len(fact.lines) == 1 else ": these"
    earlier = [each.axes for each in known.facts if each.kind is Kind.ALL_LINES]
    if fact.axes in earlier:
        return f"That settles the {lines}{which}." if not fact.wants else f"That narrows down the {lines}."
    # A player who has a mirror down has met the count before, or has got by without it.
    is_brief = any(each.kind is Kind.SKETCHED for each in known.facts)
    if len(known.ports) > 2 or known.is_odd:
        kinds = [words.port(known, port) for port in ports_along(known, axis)]
        ends = [mirrors, *(counted(kinds.count(kind), kind) for kind in ("laser", "socket") if kind in kinds)]
        limit = f"{listed(ends)} can end only {lines}{which}."
        return f"At two ends each, {limit}" if is_brief else f"Each lit {word} has two ends. {limit}"
    if earlier:
        return f"The same count gives only {lines}{which}."
    if is_brief or tray > _MOST_SPELT_OUT:
        return f"{mirrors} make {tray + 1} runs, so only {lines}{which}."
    runs = ", ".join(words.line(view, (known.inward[0] + run) & AXIS) for run in range(tray + 1))
    return f"With {mirrors} the beam runs {runs}. That is {lines}{which}."


def ports_along(known: Knowledge, axis: int) -> list[int]:
    return [port for port, heading in zip(known.ports, known.inward, strict=True) if heading & AXIS == axis]


def numbers(view: View, known: Knowledge, fact: Fact) -> tuple[Number, ...]:
    """Return a number on each line of a count. Lines of which the light takes just one have the same number."""
    choices = [want.lines for want in fact.wants]
    choices += [tuple(known.line(gem, axis) for axis in AXES) for gem in fact.squares]
    lit = [(line,) for line in fact.lines if not any(line in lines for lines in choices)]
    if fact.kind is Kind.LEG_A_GEM:
        slots = lit + choices
    else:
        slots = sorted(lit + choices, key=lambda lines: view.cell(lines[0][1])[view.axis(fact.axes[0])])
    found: dict[int, int] = {}
    for number, lines in enumerate(slots, 1):
        for line in lines:
            if free := [square for square in known.leg_cells(line) if square not in found]:
                found[min(free, key=lambda square: _clutter(known, fact, line, square))] = number
    return tuple((*view.cell(square), number) for square, number in found.items())


def _clutter(known: Knowledge, fact: Fact, line: Line, square: int) -> tuple[bool, ...]:
    """Return what else a number on a cell would cover, or could be taken to mean."""
    holds_a_piece = known.packed.squares[square] != EMPTY or square in known.mirrors
    is_lit = any(known.is_lit(square, heading) for heading in range(4))
    return holds_a_piece, known.line(square, line[0] ^ AXIS) in fact.lines, is_lit
