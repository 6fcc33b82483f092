"""What a step says and shades where a loose end has one cell left to turn on."""

from studio.core.rating import Run
from studio.games.beamzag.difficulty import pictures, words
from studio.games.beamzag.difficulty.knowledge import Closed, Fact, Kind, Knowledge
from studio.games.beamzag.difficulty.view import View
from studio.games.beamzag.solver.squares import AXIS, BACK, EMPTY


def turn_lines(view: View, known: Knowledge, fact: Fact) -> tuple[Run, ...]:
    """Return the counted lines that the words speak of, or else the line that the light is now known to take."""
    assert fact.end
    if axes := _shaded_axes(known, fact):
        return tuple(run for axis in axes for run in pictures.counted_lines(view, known, axis))
    if fact.kind is Kind.TURN:
        return pictures.whole_lines(view, known, [known.line(fact.squares[0], fact.heading & AXIS)])
    return (pictures.run_between(view, fact.end.square + known.steps[fact.end.heading], fact.squares[0]),)


def turn_text(view: View, known: Knowledge, fact: Fact) -> str:
    assert fact.end
    start, cell = words.start(view, known, fact.end.source, fact.end.heading), fact.squares[0]
    along, across = fact.end.heading & AXIS, fact.heading & AXIS
    line, crossing, shaded = words.line(view, along), words.line(view, across), _shaded_axes(known, fact)
    if all(square == cell for square, _ in fact.closed_ways):
        return f"{start} {_only_cell(known, fact, crossing)}. {_which_way(view, known, fact)}"
    way, then = ("a turn here", f" {_which_way(view, known, fact)}") if fact.kind is Kind.TURN else ("this turn", "")
    if along not in shaded:
        onto = f" onto a shaded {crossing}" if across in shaded else ""
        return f"{start} only {way}{onto} avoids a dead end.{then}"
    goal = f"another shaded {line}"
    if any(_shading_passed(known, square, heading) for square, heading in fact.closed_ways):
        goal = f"a free cell of {goal}"
    onward = known.ahead(cell, fact.heading)
    if onward.stop in known.ports and all(known.grid[square] != EMPTY for square in onward):
        goal = f"the {words.port(known, onward.stop)} or {goal}"
    by = f"follow a shaded {crossing}" if across in shaded else "cross"
    return f"{start} light must {by} to {goal}. Only {way} gets there."


def _only_cell(known: Knowledge, fact: Fact, crossing: str) -> str:
    assert fact.end
    if fact.squares[0] in known.turns:
        return "light is known to turn here"
    if fact.heading & AXIS in _shaded_axes(known, fact) and fact.rivals:
        if _shading_passed(known, fact.end.square, fact.end.heading) != [fact.squares[0]]:
            return f"this is the only free cell of a shaded {crossing}"
        return f"light meets only this shaded {crossing}"
    return "this is the only free cell to turn on" if fact.rivals else "light can turn only here"


def _which_way(view: View, known: Knowledge, fact: Fact) -> str:
    assert fact.end
    crossing = words.line(view, fact.heading & AXIS)
    if fact.closed is None:
        return f"So it uses this cell's {crossing}."
    if fact.closed is Closed.FACES_AWAY:
        whose = "Its" if fact.rivals else f"That {crossing}'s"
        return f"{whose} one run must reach the {goal_of(known, fact)[0]}."
    if fact.closed is Closed.NO_MEETING and fact.end.heading & AXIS in known.counts:
        return f"The other way meets {shading_met(view, known, fact.squares[0], fact.heading ^ BACK)}."
    endings = {Closed.EDGE: "leaves the board", Closed.WALL: "hits a wall"}
    return f"The other way {endings.get(fact.closed, 'is a dead end')}."


def shading_met(view: View, known: Knowledge, square: int, heading: int) -> str:
    """Return the words for the counted lines that light meets as it leaves a square, none of which it can turn onto."""
    word, passed = words.line(view, heading & AXIS ^ AXIS), _shading_passed(known, square, heading)
    if not passed:
        return f"no shaded {word}"
    return f"a shaded {word} only at a gem" if set(passed) <= set(known.gems) else f"no free cell of a shaded {word}"


def goal_of(known: Knowledge, fact: Fact) -> tuple[str, int]:
    """Return the name and the square of the first known thing that the light meets after a turn."""
    square = fact.squares[0] + known.steps[fact.heading]
    while known.packed.squares[square] == EMPTY and square not in known.turns:
        square += known.steps[fact.heading]
    if square in known.ports:
        return words.port(known, square), square
    gem = "other gem" if fact.end and fact.end.source in known.gems else "gem"
    return gem if square in known.gems else "mirror" if square in known.mirrors else "other turn", square


def _shaded_axes(known: Knowledge, fact: Fact) -> list[int]:
    """Return the axes whose count a turn rests on."""
    assert fact.end
    along, reasons = fact.end.heading & AXIS, {*fact.rivals, fact.closed}
    spoken_of = {along: {Closed.NO_MEETING}, along ^ AXIS: {Closed.NO_LEG, Closed.FACES_AWAY}}
    return [axis for axis, closed in spoken_of.items() if axis in known.counts and reasons & closed]


def _shading_passed(known: Knowledge, square: int, heading: int) -> list[int]:
    """Return the cells where light that leaves a square meets a counted line from the side."""
    if (axis := heading & AXIS ^ AXIS) not in known.counts:
        return []
    shaded = {at for line in known.counted(axis) for at in known.leg_cells(line)}
    ahead = known.ahead(square, heading)
    return [at for at in (*ahead, ahead.stop) if at in shaded]
