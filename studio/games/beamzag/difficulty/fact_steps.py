"""A fact as a step: one or two short sentences that point at their picture."""

import itertools
from dataclasses import replace

from studio.core.rating import Run, Step
from studio.core.words import counted
from studio.games.beamzag.difficulty import pictures, words
from studio.games.beamzag.difficulty.knowledge import NO_MIRROR, Closed, Fact, Kind, Knowledge
from studio.games.beamzag.difficulty.model import EFFORTS
from studio.games.beamzag.difficulty.view import View
from studio.games.beamzag.solver.squares import AXIS, BACK, EMPTY, GEM

_DEAD_ENDS = {Closed.EDGE, Closed.WALL, Closed.NO_ROOM}


def fact_step(view: View, known: Knowledge, fact: Fact, rung: str) -> Step:
    """Tell a fact, and learn it. `known` must hold all that the fact needs."""
    source: tuple[int, ...] = (fact.end.source,) if fact.end else ()
    if fact.closed is Closed.FACES_AWAY:
        source += (_goal(known, fact)[1],)
    text, lines = _text(view, known, fact), _shaded(view, known, fact)
    known.learn(fact)
    step = Step(
        text,
        rung,
        pictures.cells_at(view, known, (*fact.squares, *source, *fact.walls)),
        rays=pictures.known_light(view, known),
        effort=EFFORTS[rung],
        lines=lines,
        ports=pictures.ports_at(view, known.ports if fact.kind is Kind.SHARED else (*source, *fact.squares)),
    )
    if not (fact.places_a_mirror and fact.end):
        return step
    cleared = pictures.cleared_between(view, known, fact.end.square, fact.squares[0], fact.end.heading)
    return replace(step, placed=(view.piece(fact.squares[0], fact.glyph),), cleared=cleared)


def _shaded(view: View, known: Knowledge, fact: Fact) -> tuple[Run, ...]:
    if fact.lines:
        return pictures.whole_lines(view, known, fact.lines)
    if fact.kind is Kind.COUNTED_GEM and len(set(fact.axes)) == 1:
        closed = fact.axes[0] ^ AXIS
        counted_lines = known.facts[known.counts[closed]].lines
        return pictures.whole_lines(view, known, (line for line in counted_lines if line[0] == closed))
    if _is_stranded_between_counted_lines(known, fact):
        return pictures.open_parts(view, known, fact.axes[0])
    if fact.end and _rests_on_a_count(fact):
        runs = [run for axis in _counted_axes(known, fact) for run in pictures.open_parts(view, known, axis)]
        # The turn may lead to a mirror that ends a counted line, and is waiting for this light.
        cells = known.cells_of(known.line(fact.squares[0], fact.heading & AXIS))
        onward = [square for square in cells if (square - fact.squares[0]) * known.steps[fact.heading] > 0]
        waiting = [square for square in onward if square in known.mirrors and known.is_lit(square, fact.heading ^ BACK)]
        return (*runs, *(pictures.run_between(view, square, square) for square in waiting))
    if fact.end:
        return (pictures.run_between(view, fact.end.square + known.steps[fact.end.heading], fact.squares[0]),)
    lines = (known.line(gem, axis) for gem, axis in zip(fact.squares, fact.axes, strict=False))
    return pictures.whole_lines(view, known, lines)


def _is_stranded_between_counted_lines(known: Knowledge, fact: Fact) -> bool:
    return fact.kind is Kind.STRANDED_GEM and len(set(fact.axes)) == 1 and fact.axes[0] in known.counts


def _lines_met(view: View, known: Knowledge, square: int, heading: int) -> str:
    """Return the words for the counted lines that light meets as it leaves a square, none of which it can turn onto.

    They are empty if the shading does not show why, as when other light is in the way.
    """
    if (axis := heading & AXIS ^ AXIS) not in known.counts:
        return ""
    line, word = known.cells_of(known.line(square, heading & AXIS)), words.line(view, axis)
    ahead = [at for at in line if (at - square) * known.steps[heading] > 0]
    runs = pictures.open_parts(view, known, axis)
    if shaded := {at for at in ahead for run in runs if pictures.is_on(view.cell(at), run)}:
        return f"a shaded {word} only at a gem" if shaded <= set(known.gems) else ""
    is_used = any(known.may_use(known.line(at, axis)) for at in ahead)
    return f"only a {word} that is already used" if is_used else f"no shaded {word}"


def _passes_other_shading(view: View, known: Knowledge, fact: Fact) -> bool:
    """Return whether a loose end's line has an empty, shaded cell besides the one where it turns."""
    assert fact.end
    runs, step = pictures.open_parts(view, known, fact.heading & AXIS), known.steps[fact.end.heading]
    ahead = itertools.takewhile(
        lambda at: known.grid[at] in (EMPTY, GEM, NO_MIRROR), itertools.count(fact.end.square + step, step)
    )
    others = (at for at in ahead if at != fact.squares[0] and at not in known.gems)
    return any(pictures.is_on(view.cell(at), run) for at in others for run in runs)


def _rests_on_a_count(fact: Fact) -> bool:
    return bool({*fact.rivals, fact.closed} & {Closed.NO_LEG, Closed.NO_MEETING, Closed.FACES_AWAY})


def _counted_axes(known: Knowledge, fact: Fact) -> list[int]:
    """Return the axes whose counted lines a turn's sentences speak of."""
    assert fact.end
    along, reasons = fact.end.heading & AXIS, {*fact.rivals, fact.closed}
    spoken_of = (along, along ^ AXIS) if Closed.NO_MEETING in reasons else (along ^ AXIS,)
    return [axis for axis in spoken_of if axis in known.counts]


def _text(view: View, known: Knowledge, fact: Fact) -> str:
    if fact.kind is Kind.SHARED:
        return _parity_text(view, known)
    if fact.kind is Kind.IMPOSSIBLE:
        return _impossible_text(view, known, fact)
    if fact.lines:
        return _count_text(view, known, fact)
    return _turn_text(view, known, fact) if fact.end else _gem_text(view, known, fact)


def _parity_text(view: View, known: Knowledge) -> str:
    """A beam whose laser and socket are on one axis turns an even number of times, and any other an odd number."""
    ends = zip(known.inward[::2], known.inward[1::2], strict=True)
    first, *second = ("an odd" if (laser ^ socket) & AXIS else "an even" for laser, socket in ends)
    needs = f"{words.beam(view, 0)} needs {first} number of turns"
    if second:
        needs += f", {words.beam(view, 1)} {second[0]} number"
    return f"{needs.capitalize()}. So with {counted(known.packed.tray, 'mirror')}, one is hit twice."


def _impossible_text(view: View, known: Knowledge, fact: Fact) -> str:
    if fact.lines:
        lines = "rows and columns" if len(fact.axes) > 1 else f"{words.line(view, fact.axes[0])}s"
        return f"The light would need more {lines} than the tray can give it, so there is no answer."
    if fact.squares[0] in known.gems and not known.is_crossed(fact.squares[0]):
        return "Light can cross this gem neither along its row nor along its column, so there is no answer."
    return "The light from here has no turn that leads on, so there is no answer."


def _count_text(view: View, known: Knowledge, fact: Fact) -> str:
    tray, legs = known.packed.tray, sum(known.legs)
    mirrors, ending = counted(tray, "mirror"), "s" if tray == 1 else ""
    if fact.kind is Kind.LEG_A_GEM:
        gems = len(fact.squares)
        others = "this gem needs one" if gems == 1 else f"these {gems} gems need one each"
        runs = f"{mirrors} give{ending} {legs} straight runs"
        return f"{runs}. {legs - gems} are known, and {others}. So only shaded lines are used."
    word, count = words.line(view, fact.axes[0]), known.legs[fact.axes[0]]
    lines = f"only these {count} {word}s" if count > 1 else f"only this {word}" if count else f"no {word}"
    if len({view.cell(known.cells_of(line).start)[view.axis(line[0])] for line in fact.lines}) < count:
        lines = f"only these {count} parts of {word}s"
    ends = zip(known.ports, known.inward, strict=True)
    if len(known.ports) == count == 2 and set(fact.lines) == {
        known.line(at + known.steps[way], way & AXIS) for at, way in ends
    }:
        lines = f"only 2 {word}s: the laser's and the socket's"
    if known.is_odd:
        return f"A mirror that is hit twice uses one {word} twice, so {mirrors} allow{ending} {lines}."
    return f"Rows and columns alternate, so {mirrors} allow{ending} {lines}."


def _gem_text(view: View, known: Knowledge, fact: Fact) -> str:
    is_one, is_alike = len(fact.squares) == 1, len(set(fact.axes)) == 1
    along, other = words.line(view, fact.axes[0]), words.line(view, fact.axes[0] ^ AXIS)
    gem = "this gem" if is_one else "each of these gems"
    line = f"its {along}" if is_alike else "the shaded line"
    if fact.kind is Kind.EDGE_GEM:
        return f"Light must cross {'this gem' if is_one else 'these gems'} along the edge."
    if fact.kind is Kind.WALL_GEM:
        return f"A wall beside {gem} leaves only {line}."
    if fact.kind is Kind.COUNTED_GEM:
        if not is_alike:
            return "That count leaves each of these gems only the shaded line."
        if is_one:
            return f"This gem is in no shaded {other}, so light takes its {along}."
        return f"These gems are in no shaded {other}, so light takes their {along}s."
    side = words.side(view, known, fact.squares[0], fact.heading) if is_one else "On one side of"
    is_stranded = is_one and _is_stranded_between_counted_lines(known, fact)
    if is_stranded and (met := _lines_met(view, known, fact.squares[0], fact.heading)):
        return f"{side} {gem}, its {other} meets {met}. So light takes {line}."
    return f"{side} {gem} light has nowhere to turn, so it takes {line}."


def _turn_text(view: View, known: Knowledge, fact: Fact) -> str:
    assert fact.end
    along, across = words.line(view, fact.end.heading & AXIS), words.line(view, fact.heading & AXIS)
    start, rivals = _start(view, known, fact), fact.rivals
    which_way = {
        None: "",
        Closed.EDGE: " The other way leaves the board.",
        Closed.WALL: " The other way hits a wall.",
        Closed.NO_ROOM: " The other way is a dead end.",
        Closed.NO_MEETING: " The other way is a dead end.",
        Closed.FACES_AWAY: f" It must join up with the {_goal(known, fact)[0]}.",
    }[fact.closed]
    is_across_counted = fact.heading & AXIS in known.counts and _rests_on_a_count(fact)
    if fact.closed is Closed.NO_MEETING and (met := _lines_met(view, known, fact.squares[0], fact.heading ^ BACK)):
        which_way = f" The other way meets {met}."
    if fact.kind is Kind.TURN:
        which_way = f" So it uses this cell's {across}."
    if fact.squares[0] in known.turns:
        return f"{start} light is known to turn here.{which_way}"
    if not rivals:
        return f"{start} light can turn only here.{which_way}"
    if rivals <= {Closed.NO_LEG, Closed.TAKEN} and is_across_counted:
        if not _passes_other_shading(view, known, fact):
            return f"{start} light can join a shaded {across} only here.{which_way}"
        return f"{start} other light bars every shaded cell but this.{which_way}"
    if rivals == {Closed.TAKEN}:
        return f"{start} light can turn only here without cutting other light.{which_way}"
    where = "only this cell" if fact.kind is Kind.TURN else "only this turn"
    if rivals <= _DEAD_ENDS and fact.closed in (*_DEAD_ENDS, None):
        return f"{start} {where} avoids a dead end."
    if not is_across_counted and Closed.NO_MEETING in (*rivals, fact.closed):
        square = fact.squares[0] + known.steps[fact.heading]
        while known.grid[square] in (GEM, NO_MIRROR):
            square += known.steps[fact.heading]
        if square in known.ports:
            return (
                f"{start} light must reach the {_port_word(known, square)} or another shaded {along}, and {where} can."
            )
        return f"{start} light must cross to another shaded {along}, and {where} gets there."
    if not is_across_counted:
        return f"{start} {where} avoids both a dead end and cutting other light."
    return f"{start} {where} joins a shaded {across} and leads on along it."


def _goal(known: Knowledge, fact: Fact) -> tuple[str, int]:
    """Return the name and the square of the first known thing that the light meets after a turn."""
    square = fact.squares[0] + known.steps[fact.heading]
    while known.packed.squares[square] == EMPTY and square not in known.turns:
        square += known.steps[fact.heading]
    if square in known.ports:
        return _port_word(known, square), square
    gem = "other gem" if fact.end and fact.end.source in known.gems else "gem"
    return gem if square in known.gems else "mirror" if square in known.mirrors else "other turn", square


def _port_word(known: Knowledge, square: int) -> str:
    return ("laser", "socket")[known.ports.index(square) % 2]


def _start(view: View, known: Knowledge, fact: Fact) -> str:
    """Return the words that say which loose end is meant."""
    assert fact.end
    source = fact.end.source
    if source in known.ports:
        index = known.ports.index(source)
        whose = words.beam(view, index // 2).removesuffix("beam")
        return f"Back from {whose}socket," if index % 2 else f"From {whose}laser,"
    thing = "gem" if known.packed.squares[source] == GEM else "mirror"
    return f"{words.side(view, known, source, fact.end.heading)} this {thing},"
