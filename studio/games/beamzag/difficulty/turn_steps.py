"""What a step says and shades where a loose end has one cell left to turn on."""

from studio.core.rating import Run
from studio.games.beamzag.difficulty import pictures, words
from studio.games.beamzag.difficulty.knowledge import Closed, Fact, Kind, Knowledge
from studio.games.beamzag.difficulty.shading import counted_legs
from studio.games.beamzag.difficulty.view import View
from studio.games.beamzag.solver.squares import AXIS, BACK


def turn_line(view: View, known: Knowledge, fact: Fact) -> Run:
    """Return the line that the light is now known to take."""
    assert fact.end
    if fact.kind is Kind.TURN:
        return pictures.whole_lines(view, known, [known.line(fact.squares[0], fact.heading & AXIS)])[0]
    return pictures.run_between(view, fact.end.square + known.steps[fact.end.heading], fact.squares[0])


def turn_text(view: View, known: Knowledge, fact: Fact) -> str:
    assert fact.end
    start, cell = words.start(view, known, fact.end.source, fact.end.heading), fact.squares[0]
    along, across = fact.end.heading & AXIS, fact.heading & AXIS
    line, crossing, shaded = words.line(view, along), words.line(view, across), shaded_axes(known, fact)
    if all(square == cell for square, _ in fact.closed_ways):
        (where, caveat), which_way = _only_cell(known, fact, crossing), _which_way(view, known, fact)
        whole = f"{start} {where}{caveat}. {which_way}"
        return whole if words.fits_a_frame(whole) else f"{start} {where}. {which_way}"  # a cross marks the other cell
    way, then = ("a turn here", f" {_which_way(view, known, fact)}") if fact.kind is Kind.TURN else ("this turn", "")
    if along not in shaded:
        onto = f" onto a shaded {crossing}" if across in shaded else ""
        return f"{start} only {way}{onto} avoids a dead end.{then}"
    goal, onward = f"another shaded {line}", known.ahead(cell, fact.heading)
    if is_home := onward.stop in known.ports:
        goal = f"{'the' if len(known.ports) == 2 else 'a'} {words.port(known, onward.stop)} or {goal}"
    passed = [at for way in fact.closed_ways for at in pictures.shading_passed(known, *way)]
    if barred := words.obstacles(known, passed, along):
        by = "follow shading to" if across in shaded and not is_home else "reach"
        caveat = "without cutting known light" if barred == "known light" else f"but not turn on {barred}"
        return f"{start} light must {by} {goal}, {caveat}. Only this works."
    by = f"take a shaded {crossing} to" if across in shaded else "reach"
    return f"{start} light must {by} {goal}. Only {way} does."


def _only_cell(known: Knowledge, fact: Fact, crossing: str) -> tuple[str, str]:
    """Return the words that say that light turns on a fact's cell, and any on what keeps it from another."""
    assert fact.end
    cell, across = fact.squares[0], fact.heading & AXIS
    if cell in known.turns:
        return "light is known to turn here", ""
    if across in shaded_axes(known, fact) and fact.rivals:
        others = [at for at in pictures.shading_passed(known, fact.end.source, fact.end.heading) if at != cell]
        if not others:
            return f"light meets only this shaded {crossing}", ""
        barred = words.obstacles(known, others, across)
        return f"light can join a shaded {crossing} only here", f", not on {barred}" if barred else ""
    if Closed.TAKEN in fact.rivals:
        return "light can turn only here", ", not on known light"
    return "light can turn only here", ""


def _which_way(view: View, known: Knowledge, fact: Fact) -> str:
    assert fact.end
    crossing = words.line(view, fact.heading & AXIS)
    if fact.closed is None:
        return f"So it uses this cell's {crossing}."
    if fact.closed is Closed.FACES_AWAY:
        return f"{_line_turned_onto(view, known, fact)}'s one run must reach the {_goal(view, known, fact)}."
    if fact.closed is Closed.NO_MEETING and fact.end.heading & AXIS in known.counts:
        passed = pictures.shading_passed(known, fact.squares[0], fact.heading ^ BACK)
        if barred := words.obstacles(known, passed, fact.end.heading & AXIS):
            return f"The other tilt's next turn would {words.meeting(barred)}."
        return f"The other tilt meets no {'free ' * bool(passed)}shaded {words.line(view, fact.end.heading & AXIS)}."
    endings = {Closed.EDGE: "leaves the board", Closed.WALL: "hits a wall"}
    return f"The other tilt {endings.get(fact.closed, 'is a dead end')}."


def _line_turned_onto(view: View, known: Knowledge, fact: Fact) -> str:
    """Return the name of a counted line at the start of a sentence. It goes by its letter, if no other has that."""
    cell, across = fact.squares[0], fact.heading & AXIS
    word, legs = words.line(view, across), counted_legs(view, known, shaded_axes(known, fact))
    if letter := next((leg.letter for leg in legs if leg.lines == (known.line(cell, across),)), ""):
        return f"{word.capitalize()} {letter}"
    place = view.cell(cell)[view.axis(across)]
    is_split = sum(view.cell(line[1])[view.axis(across)] == place for line in known.counted(across)) > 1
    return f"This {'part' if is_split else word}"


def _goal(view: View, known: Knowledge, fact: Fact) -> str:
    """Return the name of the first known thing that the light meets after a turn."""
    assert fact.end
    square = known.next_source(fact.squares[0], fact.heading)
    if square in known.ports:
        return words.port(known, square)
    if square in known.gems:
        return (
            f"gem {words.beside(view, known, fact.squares[0], fact.heading)}"
            if fact.end.source in known.gems
            else "gem"
        )
    return "other mirror" if square in known.mirrors else "other turn"


def shaded_axes(known: Knowledge, fact: Fact) -> list[int]:
    """Return the axes whose count a turn rests on."""
    assert fact.end
    along, reasons = fact.end.heading & AXIS, {*fact.rivals, fact.closed}
    spoken_of = {along: {Closed.NO_MEETING}, along ^ AXIS: {Closed.NO_LEG, Closed.FACES_AWAY}}
    return [axis for axis, closed in spoken_of.items() if axis in known.counts and reasons & closed]
