"""A fact as a step: one or two short sentences that point at their picture."""

from collections.abc import Sequence
from dataclasses import replace

from studio.core.rating import Step
from studio.games.beamzag.difficulty import count_steps, pictures, turn_steps, words
from studio.games.beamzag.difficulty.knowledge import Closed, Fact, Kind, Knowledge
from studio.games.beamzag.difficulty.model import EFFORTS
from studio.games.beamzag.difficulty.shading import Leg, Shading, counted_legs, legs_of, letter_of, shading
from studio.games.beamzag.difficulty.view import View
from studio.games.beamzag.solver.squares import AXIS, EMPTY


def fact_step(view: View, known: Knowledge, fact: Fact, rung: str) -> Step:
    """Tell a fact, and learn it. `known` must hold all that the fact needs."""
    text, shaded, squares = fact_text(view, known, fact), _shaded(view, known, fact), _pointed_at(known, fact)
    tried = pictures.tried_light(view, known, fact)
    leads_on = fact.kind is Kind.MIRROR and turn_steps.must_lead_on(known, fact)
    known.learn(fact)
    step = Step(
        text,
        rung,
        pictures.cells_at(view, known, squares),
        rays=pictures.light_leading_on(view, known, fact) if leads_on else pictures.known_light(view, known),
        effort=EFFORTS[rung],
        tried_rays=tried,
        ports=pictures.ports_at(view, squares),
        **(_shaded_count(view, known, fact) if fact.lines else shaded)._asdict(),
    )
    if not (fact.places_a_mirror and fact.end):
        return step
    cleared = pictures.cleared_between(view, known, fact.end.square, fact.squares[0], fact.end.heading)
    return replace(step, placed=(view.piece(fact.squares[0], fact.glyph),), cleared=cleared)


def _pointed_at(known: Knowledge, fact: Fact) -> tuple[int, ...]:
    if fact.kind is Kind.SHARED:
        return tuple(known.ports)
    if fact.kind in (Kind.ENDS, Kind.ALL_LINES, Kind.LEG_A_GEM) and not count_steps.settled_want(known, fact):
        return count_steps.sources_along(known, fact.axes)
    if fact.end and fact.kind is not Kind.IMPOSSIBLE:
        goal = known.next_source(fact.squares[0], fact.heading)
        # A second ring on a gem would leave "this gem" in doubt, so the words name that one by its line.
        is_named = fact.closed is Closed.FACES_AWAY and not (goal in known.gems and fact.end.source in known.gems)
        stop = known.ahead(fact.end.source, fact.end.heading).stop
        is_walled = bool(fact.rivals) and stop in fact.walls
        return (*fact.squares, fact.end.source, *[goal] * is_named, *[stop] * is_walled)
    return (*fact.squares, *(fact.walls if fact.kind in (Kind.WALL_GEM, Kind.IMPOSSIBLE) else ()))


def _shaded_count(view: View, known: Knowledge, count: Fact) -> Shading:
    """Return the shading of a count that has just been learnt. Its gems come a step after its other legs."""
    legs = legs_of(view, known, count)
    return shading(view, known, (leg for leg in legs if not (leg.gem and count.kind is Kind.LEG_A_GEM)))


def _shaded(view: View, known: Knowledge, fact: Fact) -> Shading:
    if fact.kind is Kind.WANTED:
        (want,) = fact.wants
        return shading(view, known, [Leg(letter_of(known, want) * (len(want.lines) > 1), want.lines)], fact.squares)
    if axes := _counted_axes(known, fact):
        taken = [known.line(fact.squares[0], fact.heading & AXIS)] if fact.end else []
        return shading(view, known, counted_legs(view, known, axes), _drawn_on(known, fact), taken)
    if fact.end:
        return Shading((turn_steps.turn_line(view, known, fact),))
    if fact.kind is Kind.ENDS:
        wanted = (want.lines[0] for each in known.facts for want in each.wants if len(want.lines) == 1)
        sure = (line for line in dict.fromkeys((*known.lit, *wanted)) if line[0] == fact.axes[0])
        return Shading(pictures.leg_lines(view, known, sure))
    lines = (known.line(gem, axis) for gem, axis in zip(fact.squares, fact.axes, strict=False))
    return Shading(pictures.whole_lines(view, known, lines))


def _drawn_on(known: Knowledge, fact: Fact) -> set[int]:
    """Return the squares of a fact's own marks, which letters keep off."""
    squares = {*fact.squares, *(pictures.shading_passed(known, *fact.end[:2]) if fact.end else ())}
    for square, heading in fact.closed_ways:
        ahead = known.ahead(square, heading)
        # A way with no cell to turn on is drawn to its end. Any other has a cross at its start.
        squares.update((square, *(ahead if all(known.grid[at] != EMPTY for at in ahead) else ahead[:1])))
    return squares


def _counted_axes(known: Knowledge, fact: Fact) -> Sequence[int]:
    """Return the axes whose counted lines a fact's words speak of."""
    if fact.end:
        return turn_steps.shaded_axes(known, fact)
    if fact.kind is Kind.COUNTED_GEM and len(set(fact.axes)) == 1:
        return [fact.axes[0] ^ AXIS]
    return fact.axes if fact.kind is Kind.JOINED or _is_stranded_between_counted_lines(known, fact) else ()


def _is_stranded_between_counted_lines(known: Knowledge, fact: Fact) -> bool:
    return fact.kind is Kind.STRANDED_GEM and len(fact.squares) == 1 and fact.axes[0] in known.counts


def fact_text(view: View, known: Knowledge, fact: Fact) -> str:
    if fact.kind is Kind.SHARED:
        return _parity_text(view, known)
    if fact.kind is Kind.IMPOSSIBLE:
        return _impossible_text(view, known, fact)
    if fact.kind is Kind.WANTED:
        return count_steps.want_text(view, known, fact)
    if fact.kind is Kind.ENDS:
        return count_steps.ends_text(view, fact)
    if fact.kind is Kind.JOINED:
        one, other = (words.source(known, square) for square in fact.squares)
        both = f"{one}s" if one == other else f"{one} and {other}"
        return f"This {words.line(view, fact.axes[0])} has just one run, so the ringed {both} join up."
    if fact.lines:
        return count_steps.count_text(view, known, fact)
    return turn_steps.turn_text(view, known, fact) if fact.end else _gem_text(view, known, fact)


def _parity_text(view: View, known: Knowledge) -> str:
    """A beam whose laser and socket are on one axis turns an even number of times, and any other an odd number."""
    ends = zip(known.inward[::2], known.inward[1::2], strict=True)
    first, *second = ("an odd" if (laser ^ socket) & AXIS else "an even" for laser, socket in ends)
    needs = f"{words.beam(view, 0)} needs {first} number of turns"
    if second == [first]:
        needs = f"both beams need {first} number of turns"
    elif second:
        needs += f", the other {second[0]} number"
    return f"{needs.capitalize()}. So with a tray of {known.packed.tray}, some mirror is hit twice."


def _impossible_text(view: View, known: Knowledge, fact: Fact) -> str:
    if fact.lines:
        lines = "rows and columns" if len(fact.axes) > 1 else f"{words.line(view, fact.axes[0])}s"
        return f"The light would need more {lines} than the tray can give it, so there is no answer."
    if fact.squares[0] in known.gems and not known.is_crossed(fact.squares[0]):
        return "Light can cross this gem neither along its row nor along its column, so there is no answer."
    return "The light from here has no turn that leads on, so there is no answer."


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
            return f"No shaded {other} passes this gem, so light takes its {along}."
        return f"No shaded {other} passes these gems, so light takes their {along}s."
    side = words.side(view, known, fact.squares[0], fact.heading) if is_one else "On one side of"
    if _is_stranded_between_counted_lines(known, fact):
        passed = pictures.shading_passed(known, fact.squares[0], fact.heading)
        needs = f"This gem's {other} would need a mirror {words.beside(view, known, fact.squares[0], fact.heading)}"
        if barred := words.obstacles(known, passed, fact.axes[0]):
            return f"{needs}, on a shaded {along}. That would {words.meeting(barred)}, so light takes {line}."
        return f"{needs}, but meets no {'free ' * bool(passed)}shaded {along} there. So light takes {line}."
    if is_one and any(known.is_lit(square, fact.axes[0]) for square in known.ahead(fact.squares[0], fact.heading)):
        return f"{side} {gem}, a mirror would block known light. So light takes {line}."
    return f"{side} {gem}, there is nowhere to turn, so light takes {line}."
