"""A fact as a step: one or two short sentences that point at their picture."""

from dataclasses import replace
from itertools import chain

from studio.core.rating import Run, Step
from studio.games.beamzag.difficulty import count_steps, pictures, turn_steps, words
from studio.games.beamzag.difficulty.knowledge import Closed, Fact, Kind, Knowledge
from studio.games.beamzag.difficulty.model import EFFORTS
from studio.games.beamzag.difficulty.view import View
from studio.games.beamzag.solver.squares import AXIS


def fact_step(view: View, known: Knowledge, fact: Fact, rung: str) -> Step:
    """Tell a fact, and learn it. `known` must hold all that the fact needs."""
    text, lines, squares = _text(view, known, fact), _shaded(view, known, fact), _pointed_at(known, fact)
    tried = pictures.tried_light(view, known, fact)
    known.learn(fact)
    step = Step(
        text,
        rung,
        pictures.cells_at(view, known, squares),
        rays=pictures.known_light(view, known),
        effort=EFFORTS[rung],
        lines=lines,
        tried_rays=tried,
        ports=pictures.ports_at(view, squares),
    )
    if fact.kind is Kind.GEMS_LINES:
        return replace(step, lines=pictures.leg_lines(view, known, fact.lines))
    if fact.lines:
        # Numbers could not be read among both lines of every gem, so those are shaded a step later.
        shaded = pictures.leg_lines(view, known, chain(*count_steps.numbered_lines(known, fact)))
        return replace(step, lines=shaded, numbers=count_steps.numbers(view, known, fact))
    if not (fact.places_a_mirror and fact.end):
        return step
    cleared = pictures.cleared_between(view, known, fact.end.square, fact.squares[0], fact.end.heading)
    return replace(step, placed=(view.piece(fact.squares[0], fact.glyph),), cleared=cleared)


def _pointed_at(known: Knowledge, fact: Fact) -> tuple[int, ...]:
    if fact.kind is Kind.SHARED:
        return tuple(known.ports)
    if fact.kind in (Kind.ENDS, Kind.ALL_LINES):
        walls = count_steps.splitting_walls(known, fact.axes[0]) if fact.kind is Kind.ENDS else []
        return (*count_steps.ports_along(known, fact.axes[0]), *walls)
    if fact.end and fact.kind is not Kind.IMPOSSIBLE:
        # A wall that closes another way has a cross on it already.
        wall = (fact.squares[0] - known.steps[fact.heading],) if fact.closed is Closed.WALL else ()
        goal = known.next_source(fact.squares[0], fact.heading)
        is_one_of_several = fact.closed is Closed.FACES_AWAY and goal not in (*known.ports, *known.mirrors)
        return (*fact.squares, fact.end.source, *wall, *((goal,) if is_one_of_several else ()))
    return (*fact.squares, *(fact.walls if fact.kind in (Kind.WALL_GEM, Kind.IMPOSSIBLE) else ()))


def _shaded(view: View, known: Knowledge, fact: Fact) -> tuple[Run, ...]:
    if fact.end:
        return turn_steps.turn_lines(view, known, fact)
    if fact.kind is Kind.ENDS:
        return pictures.whole_lines(view, known, (line for line in known.lit if line[0] == fact.axes[0]))
    if fact.kind is Kind.WANTED:
        return pictures.whole_lines(view, known, fact.wants[0].lines)
    if fact.kind is Kind.JOINED:
        return pictures.counted_lines(view, known, fact.axes[0])
    if fact.kind is Kind.COUNTED_GEM and len(set(fact.axes)) == 1:
        return pictures.counted_lines(view, known, fact.axes[0] ^ AXIS)
    if _is_stranded_between_counted_lines(known, fact):
        return pictures.counted_lines(view, known, fact.axes[0])
    lines = (known.line(gem, axis) for gem, axis in zip(fact.squares, fact.axes, strict=False))
    return pictures.whole_lines(view, known, lines)


def _is_stranded_between_counted_lines(known: Knowledge, fact: Fact) -> bool:
    return fact.kind is Kind.STRANDED_GEM and len(fact.squares) == 1 and fact.axes[0] in known.counts


def _text(view: View, known: Knowledge, fact: Fact) -> str:
    if fact.kind is Kind.SHARED:
        return _parity_text(view, known)
    if fact.kind is Kind.IMPOSSIBLE:
        return _impossible_text(view, known, fact)
    if fact.kind is Kind.WANTED:
        return count_steps.want_text(view, known, fact)
    if fact.kind is Kind.ENDS:
        return count_steps.ends_text(view, known, fact)
    if fact.kind is Kind.JOINED:
        return f"This {words.line(view, fact.axes[0])} has just one run, so these two join up."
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
        if barred := words.obstacles(known, passed, fact.axes[0]):
            turn = f"its next turn {side.lower()} it would {words.meeting(barred)}"
            return f"If light took this gem's {other}, {turn}. So it takes the {along}."
        return f"{side} {gem} is no {'free ' * bool(passed)}shaded {along} to turn onto. So light takes {line}."
    if is_one and any(known.is_lit(square, fact.axes[0]) for square in known.ahead(fact.squares[0], fact.heading)):
        return f"{side} {gem}, a turn would cut known light. So light takes {line}."
    return f"{side} {gem}, there is nowhere to turn, so light takes {line}."
