"""The walkthrough of a board, and the facts of a board that is not finished."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import islice

from studio.core.rating import LazySequence, Step
from studio.games.beamzag.board import BeamzagBoard
from studio.games.beamzag.difficulty import pictures
from studio.games.beamzag.difficulty.counts import counts
from studio.games.beamzag.difficulty.fact_steps import fact_step
from studio.games.beamzag.difficulty.facts import learn_facts, open_facts, open_turns
from studio.games.beamzag.difficulty.knowledge import BEFORE_A_COUNT, Fact, Kind, Knowledge
from studio.games.beamzag.difficulty.link_steps import link_step
from studio.games.beamzag.difficulty.model import EFFORTS
from studio.games.beamzag.difficulty.outline import Outline, link_with, links_of, rung_of
from studio.games.beamzag.difficulty.sketch_steps import sketch_steps
from studio.games.beamzag.difficulty.view import View
from studio.games.beamzag.solver.squares import AXIS

_MOST_OTHERS = 3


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
            others = LazySequence(partial(_others, view, thinking.copy(), None))
            yield from (replace(step, others=others) for step in sketch_steps(outline))
        if index in outline.told:
            others = LazySequence(partial(_others, view, thinking.copy(), fact))
            yield replace(_step(outline, known, fact), others=others)
        thinking.learn(fact)


def _others(view: View, known: Knowledge, taken: Fact | None) -> tuple[Step, ...]:
    """Return the other facts that are open. A count, or a want for one, is open only if it leads on."""
    steps, seen = [], {(taken.squares, taken.axes)} if taken else set()
    for fact in islice(open_facts(known, counting=True), 2 * _MOST_OTHERS):
        is_a_known_turn = fact.kind is Kind.WANTED and len(fact.wants[0].lines) == 1  # which is listed as such
        if (fact.squares, fact.axes) not in seen and not is_a_known_turn:
            seen.add((fact.squares, fact.axes))
            step = fact_step(view, after := known.copy(), fact, rung_of(known, known.facts, fact))
            while after.facts[-1].kind in BEFORE_A_COUNT:
                after.learn(next(counts(after)))
            leads_on = any(after.is_counted(each.needs) for each in open_facts(after, counting=False))
            if leads_on or not after.facts[-1].lines:
                steps.append(step)
    return tuple(steps[:_MOST_OTHERS])


def _step(outline: Outline, known: Knowledge, fact: Fact) -> Step:
    view = outline.reasoning.view
    if fact.kind is Kind.SKETCHED:
        link = link_with(links_of(known, outline.route), fact.squares[0])
        return link_step(outline, known, fact.squares[0], link, follows_an_idea=bool(outline.mends))
    return fact_step(view, known, fact, rung_of(known, outline.facts, fact))
