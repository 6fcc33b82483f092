"""What a step says and shades where a loose end has one cell left to turn on."""

from itertools import product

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
    """Return the fullest words for a turn that fit a frame. Crosses show whatever the shorter ones leave out."""
    assert fact.end
    start = words.start(view, known, fact.end.source, fact.end.heading)
    if all(square == fact.squares[0] for square, _ in fact.closed_ways):
        parts = product(_only_cell(view, known, fact), _which_way(view, known, fact))
        endings = [f"{where}. {way}" for where, way in parts]
    else:
        endings = _only_turn(view, known, fact)
    return next(filter(words.fits_a_frame, texts := [f"{start} {ending}" for ending in endings]), texts[-1])


def must_lead_on(known: Knowledge, fact: Fact) -> bool:
    """Return whether a turn is chosen because no other leads to a counted line, so that its own way is drawn too."""
    assert fact.end
    return fact.end.heading & AXIS in shaded_axes(known, fact) and fact.closed is not Closed.FACES_AWAY


def _only_turn(view: View, known: Knowledge, fact: Fact) -> list[str]:
    """Return the words that say that turns on other cells all fail, the fullest first."""
    assert fact.end
    along, across, shaded = fact.end.heading & AXIS, fact.heading & AXIS, shaded_axes(known, fact)
    line, crossing = words.line(view, along), words.line(view, across)
    way, then = "this turn", ""
    if fact.kind is Kind.TURN:
        way, then = "a turn here", f" {_which_way(view, known, fact)[0]}"
    if along not in shaded:
        onto = f" onto a shaded {crossing}" if across in shaded else ""
        return [f"only {way}{onto} avoids a dead end.{then}"]
    goal, onward = f"another shaded {line}", known.ahead(fact.squares[0], fact.heading)
    if is_home := onward.stop in known.ports:
        goal = f"{'the' if len(known.ports) == 2 else 'a'} {words.port(known, onward.stop)} or {goal}"
    passed = [at for way in fact.closed_ways for at in pictures.shading_passed(known, *way)]
    if barred := words.obstacles(known, passed, along):
        must = f"light must {'follow shading to' if across in shaded and not is_home else 'reach'} {goal}"
        return [
            f"{must}. A second mirror goes there, and cannot {words.meeting(barred)}. Only this works.",
            f"{must}. Its mirror there cannot {words.meeting(barred)}. Only this works.",
            f"{must}, and have room to turn. Only this works.",
        ]
    return [f"light must {f'take a shaded {crossing} to' if across in shaded else 'reach'} {goal}. Only {way} does."]


def _only_cell(view: View, known: Knowledge, fact: Fact) -> list[str]:
    """Return the words that say that light turns on a fact's cell, the fullest first."""
    assert fact.end
    cell, across, only_here = fact.squares[0], fact.heading & AXIS, "light can turn only here"
    if cell in known.turns:
        return ["light is known to turn here"]
    if across in shaded_axes(known, fact) and fact.rivals:
        line, passed = words.line(view, across), pictures.shading_passed(known, fact.end.source, fact.end.heading)
        if not (others := [at for at in passed if at != cell]):
            return [f"light meets only this shaded {line}"]
        if barred := words.obstacles(known, others, across):
            would = f"would {words.meeting(barred)}"
            return [
                f"light turns here: on another shaded {line}, a mirror {would}",
                f"a mirror on any other shaded {line} {would}",
                only_here,
            ]
    return [f"{only_here} without blocking known light", only_here] if Closed.TAKEN in fact.rivals else [only_here]


def _which_way(view: View, known: Knowledge, fact: Fact) -> list[str]:
    """Return the words that say which way light turns on a fact's cell, the fullest first."""
    assert fact.end
    along = fact.end.heading & AXIS
    if fact.closed is None:
        return [f"So it uses this cell's {words.line(view, along ^ AXIS)}."]
    if fact.closed is Closed.FACES_AWAY:
        return [f"{_line_turned_onto(view, known, fact)}'s one run must reach {_goal(known, fact)}."]
    if fact.closed is Closed.NO_MEETING and along in known.counts:
        line, passed = words.line(view, along), pictures.shading_passed(known, fact.squares[0], fact.heading ^ BACK)
        brief = f"The other tilt meets no {'free ' * bool(passed)}shaded {line}."
        if barred := words.obstacles(known, passed, along):
            return [f"The other tilt meets a shaded {line} only where a mirror would {words.meeting(barred)}.", brief]
        return [brief]
    endings = {Closed.EDGE: "leaves the board", Closed.WALL: "hits a wall"}
    return [f"The other tilt {endings.get(fact.closed, 'is a dead end')}."]


def _line_turned_onto(view: View, known: Knowledge, fact: Fact) -> str:
    """Return the name of a counted line at the start of a sentence. It goes by its letter, if no other has that."""
    cell, across = fact.squares[0], fact.heading & AXIS
    word, legs = words.line(view, across), counted_legs(view, known, shaded_axes(known, fact))
    if letter := next((leg.letter for leg in legs if leg.lines == (known.line(cell, across),)), ""):
        return f"{word.capitalize()} {letter}"
    place = view.cell(cell)[view.axis(across)]
    is_split = sum(view.cell(line[1])[view.axis(across)] == place for line in known.counted(across)) > 1
    return f"This {'part' if is_split else word}"


def _goal(known: Knowledge, fact: Fact) -> str:
    """Return the name of the first known thing that the light meets after a turn."""
    assert fact.end
    name = words.source(known, known.next_source(fact.squares[0], fact.heading))
    if name == "gem" and fact.end.source in known.gems:
        return "its own gem"
    return f"the other {name}" if name in ("mirror", "turn") else f"the {name}"


def shaded_axes(known: Knowledge, fact: Fact) -> list[int]:
    """Return the axes whose count a turn rests on."""
    assert fact.end
    along, reasons = fact.end.heading & AXIS, {*fact.rivals, fact.closed}
    spoken_of = {along: {Closed.NO_MEETING}, along ^ AXIS: {Closed.NO_LEG, Closed.FACES_AWAY}}
    return [axis for axis, closed in spoken_of.items() if axis in known.counts and reasons & closed]
