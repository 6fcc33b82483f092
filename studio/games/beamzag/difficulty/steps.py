"""The walkthrough of a board, its hints, and the facts of a board that is not finished."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice

from studio.core.rating import Hint, Step
from studio.games.beamzag.board import BeamzagBoard
from studio.games.beamzag.difficulty import pictures
from studio.games.beamzag.difficulty.fact_steps import fact_step
from studio.games.beamzag.difficulty.facts import learn_facts, open_facts, open_turns
from studio.games.beamzag.difficulty.knowledge import Fact, Kind, Knowledge
from studio.games.beamzag.difficulty.model import EFFORTS
from studio.games.beamzag.difficulty.outline import Outline, link_with, links_of, rung_of, sketched, with_needs
from studio.games.beamzag.difficulty.sketch_steps import key_steps, link_step, sketch_steps, step_without
from studio.games.beamzag.difficulty.view import View
from studio.games.beamzag.solver.squares import AXIS

_MOST_OTHERS = 3
# In one hint. A proof that is longer than this is harder to follow than the link of the route that it proves.
_MOST_WORDS = 70


def facts_of(board: BeamzagBoard) -> list[Step]:
    """Return the facts of any board, in the order in which a player finds them, and then where they give out."""
    view = View.of(board)
    learn_facts(learnt := Knowledge(view.packed), counting=True)
    known = Knowledge(view.packed)
    steps = [fact_step(view, known, fact, rung_of(known, learnt.facts, fact)) for fact in learnt.facts]
    is_over = len(known.mirrors) >= board.tray or any(fact.kind is Kind.IMPOSSIBLE for fact in known.facts)
    return (steps or [_ports_step(view, known)]) + ([] if is_over else _sticking_step(view, known))


def _sticking_step(view: View, known: Knowledge) -> list[Step]:
    """Return the step that shows where the facts give out: the loose end with the fewest cells to choose from."""
    choices = [squares for end in known.ends if (squares := open_turns(known, end))]
    if not choices:
        return []
    squares = min(choices, key=lambda squares: (len(squares) == 1, len(squares)))
    where = "this cell" if len(squares) == 1 else f"any of these {len(squares)} cells"
    text = f"The facts give out. None rules out a turn on {where}, so a player must start to sketch."
    cells, rays = pictures.cells_at(view, known, squares), pictures.known_light(view, known)
    return [Step(text, "sketch", cells, rays=rays, stuck=True)]


def _ports_step(view: View, known: Knowledge) -> Step:
    ends = zip(known.ports, known.inward, strict=True)
    lines = [known.line(port + known.steps[heading], heading & AXIS) for port, heading in ends]
    text = "The light starts along each laser's line, and ends along each socket's."
    if len(known.ports) == 2:
        text = "The beam starts along the laser's line, and ends along the socket's."
    shaded, ports = pictures.whole_lines(view, known, lines), pictures.ports_at(view, known.ports)
    return Step(text, "ends", (), effort=EFFORTS["ends"], lines=shaded, ports=ports)


def walkthrough(outline: Outline) -> Iterator[Step]:
    """Yield every step, each with what else could have been deduced in its place."""
    view = outline.reasoning.view
    known, thinking = Knowledge(view.packed), Knowledge(view.packed)
    for index, fact in enumerate(outline.facts):
        if index == outline.glanced and outline.mends:
            others = _others(view, thinking, None)
            yield from (replace(step, others=others) for step in sketch_steps(outline))
        if index in outline.told:
            yield replace(_step(outline, known, fact), others=_others(view, thinking, fact))
        thinking.learn(fact)


def _others(view: View, known: Knowledge, taken: Fact | None) -> tuple[Step, ...]:
    """Return the other facts that are open. A count is one only if something follows from it."""
    steps, seen = [], {(taken.squares, taken.axes)} if taken else set()
    for fact in islice(open_facts(known, counting=True), 2 * _MOST_OTHERS):
        if (fact.squares, fact.axes) not in seen:
            seen.add((fact.squares, fact.axes))
            step = fact_step(view, after := known.copy(), fact, rung_of(known, known.facts, fact))
            if not fact.lines or any(after.is_counted(each.needs) for each in open_facts(after, counting=False)):
                steps.append(step)
    return tuple(steps[:_MOST_OTHERS])


def _step(outline: Outline, known: Knowledge, fact: Fact) -> Step:
    view = outline.reasoning.view
    if fact.kind is Kind.SKETCHED:
        link = link_with(links_of(known, outline.route), fact.squares[0])
        return link_step(outline, known, fact, link)
    return fact_step(view, known, fact, rung_of(known, outline.facts, fact))


def hints(outline: Outline) -> Iterator[Hint]:
    """Yield a hint for each mirror, the one that unlocks most first.

    That is the mirror at which the facts first give out. Then come those that facts prove from there, and last
    those that can be seen at a glance. When a hint is given, the mirrors of the hints before it are on the board.
    """
    facts = outline.facts
    mirrors = [index for index, fact in enumerate(facts) if fact.places_a_mirror]
    key = next((index for index in mirrors if facts[index].kind is Kind.SKETCHED), None)
    given: list[int] = []

    def rank(index: int) -> tuple[bool, ...]:
        rests_on = [facts[each] for each in with_needs(facts, [index], given) if facts[each].places_a_mirror]
        gives_much_away, is_unproved = len(rests_on) > 2, any(fact.kind is Kind.SKETCHED for fact in rests_on)
        return index != key, gives_much_away, index < outline.glanced, is_unproved, len(rests_on) > 1

    while len(given) < len(mirrors):
        index = min((each for each in mirrors if each not in given), key=rank)
        reason = _proof(outline, index, given) if facts[index].kind is not Kind.SKETCHED else []
        if not reason or sum(len(step.text.split()) for step in reason) > _MOST_WORDS:
            reason = _link_reason(outline, index, given, is_key=index == key)
        pieces = tuple(
            sorted(outline.reasoning.view.piece(facts[each].squares[0], facts[each].glyph) for each in given)
        )
        yield Hint(reason[-1].placed[0], tuple(replace(step, given=pieces) for step in reason))
        given.append(index)


def _proof(outline: Outline, index: int, given: Sequence[int]) -> list[Step]:
    """Return the facts that a mirror rests on. Those that led only to a given mirror are drawn, but not told."""
    known, steps = Knowledge(outline.reasoning.view.packed), []
    told = with_needs(outline.facts, [index], besides=given)
    for each in with_needs(outline.facts, [index]):
        if each in told:
            steps.append(_step(outline, known, outline.facts[each]))
        else:
            known.learn(outline.facts[each])
    return steps


def _link_reason(outline: Outline, index: int, given: Sequence[int], is_key: bool) -> list[Step]:
    """Return the link of the route that a mirror is on, after the lines of its gems and a try that fails."""
    known, square = Knowledge(outline.reasoning.view.packed), outline.facts[index].squares[0]
    links = links_of(known, outline.route)
    link, steps = link_with(links, square), []
    for fact in outline.facts[: outline.glanced]:
        is_about_the_link = not fact.end and not fact.needs and {link.path[0][0], link.path[-1][0]} & set(fact.squares)
        if is_about_the_link or (fact.kind is Kind.SHARED and (is_key or square in outline.route.shared)):
            steps.append(_step(outline, known, fact))
    if is_key and outline.mends:
        return [*steps[:1], *key_steps(outline), link_step(outline, known, sketched(links, square), link)]
    with_given = outline.reasoning.known.copy()
    for each in given:
        if outline.facts[each].squares[0] not in with_given.mirrors:
            with_given.learn(sketched(links, outline.facts[each].squares[0]))
    if square not in with_given.turns and (without := step_without(outline, with_given, square)):
        return [*steps[:1], without, link_step(outline, known, sketched(links, square), link, "Instead,")]
    return [*steps, link_step(outline, known, sketched(links, square), link)]
