"""Sketches that fail, and the ideas that mend them, as steps."""

from dataclasses import replace

from studio.core.board import Piece
from studio.core.rating import Case, Step
from studio.games.beamzag.beams import trace
from studio.games.beamzag.difficulty import pictures, words
from studio.games.beamzag.difficulty.facts import learn_facts
from studio.games.beamzag.difficulty.knowledge import Fact, Knowledge
from studio.games.beamzag.difficulty.model import EFFORTS
from studio.games.beamzag.difficulty.outline import Outline, key_mend, links_of
from studio.games.beamzag.difficulty.player import sketch_across, sketch_round
from studio.games.beamzag.difficulty.routes import Mend, Route
from studio.games.beamzag.difficulty.savings import saving_step
from studio.games.beamzag.difficulty.sketching import THE_TRAY
from studio.games.beamzag.difficulty.view import View
from studio.games.beamzag.solver.squares import AXIS, WALL
from studio.games.beamzag.tries import failed_try

_MOST_TEMPTING_TURNS = 2  # before the first gem
_ORDINALS = ("first", "second", "third", "fourth")


def sketch_steps(outline: Outline) -> list[Step]:
    """Return the steps from the obvious sketch to the last mend. Each try is the case of the step that led to it."""
    tries = outline.reasoning.tries
    steps = [_tempting_step(outline, outline.mends[0])] if tries else []
    for index, mend in enumerate(outline.mends):
        is_last = index == len(outline.mends) - 1
        step = _mend_step(outline, mend, outline.route if is_last else tries[index + 1])
        if mend.start < index and tries:
            step = replace(step, text=f"Go back to the {_ORDINALS[mend.start]} sketch. {step.text}")
        steps.append(step if is_last else replace(step, cases=(_case(outline, tries[index + 1]),)))
    return steps


def tempting_steps(outline: Outline, besides: Piece) -> list[Step]:
    """Return the step that shows the obvious sketch fail, for a hint that goes on to give a mirror.

    There is none if the sketch has that mirror, or takes the gems rightly, since to see it fail would then mislead.
    Nor is there one if it would tempt few: it takes a gem across a port's own line, or winds before its first gem.
    """
    if not outline.reasoning.tries or not (mend := key_mend(outline.reasoning, outline.mends[-1])).gems:
        return []
    known, step = outline.reasoning.known, _tempting_step(outline, mend)
    ends = zip(known.ports, known.inward, strict=True)
    is_far_fetched = mend.rung == "cross" and any(mend.gems[0] in known.ahead(*end) for end in ends)
    is_far_fetched |= len(links_of(known, outline.reasoning.tries[mend.start])[0].turns) > _MOST_TEMPTING_TURNS
    return [] if is_far_fetched or besides in step.cases[0].attempt else [step]


def key_steps(outline: Outline) -> list[Step]:
    """Return the one try that a hint tells, where the mended route saves on it, and the mend."""
    mend, (_, known, tries, *_) = key_mend(outline.reasoning, outline.mends[-1]), outline.reasoning
    mended = _mend_step(outline, mend, outline.route)
    if not tries:
        return [mended]
    tempting, old = _tempting_step(outline, mend), tries[mend.start]
    if not mend.gems:
        return [tempting, mended]
    # A player who meets a wall asks first whether they can go round it.
    if tempting.cases[0].fault == "wall" and (rounded := sketch_round(known, old)):
        case, old = _case(outline, rounded), rounded
        text = f"This way round the wall takes {len(case.attempt)} mirrors, and the tray holds {known.packed.tray}."
        tempting = replace(tempting, cases=(*tempting.cases, replace(case, text=text)))
    saving = saving_step(outline, mend, old) if old.overlooked == THE_TRAY else None
    return [tempting, saving, mended] if saving else [tempting, mended]


def _tempting_step(outline: Outline, mend: Mend) -> Step:
    """Introduce the try that a mend starts from by the very choice that the mend will change, and show it fail."""
    view, known, tries, *_ = outline.reasoning
    route, case = tries[mend.start], _case(outline, tries[mend.start])
    gem = mend.gems[0 if mend.rung in ("owner", "cross") else -1] if mend.gems else None
    if gem is None and case.fault == "wall":
        goal, name = _beyond_the_wall(known, route)
        text, cells, ports = f"It is tempting to head for {name} this way.", (goal,), pictures.ports_at(view, [goal])
        step = Step(text, "sketch", pictures.cells_at(view, known, cells), cases=(case,), ports=ports)
        return replace(step, rays=case.rays, effort=EFFORTS["sketch"], sketch=case.attempt)
    visits = ((beam, heading) for beam, order in enumerate(route.orders) for at, heading in order if at == gem)
    beam, heading = next(visits, (0, 0))
    if gem is None or view.cell(gem) not in trace(view.board.with_answer(case.attempt)).paths[view.beams[beam]].cells:
        text = "This route is tempting." if mend.start else "Sketch the obvious route."
        return Step(text, "sketch", (), cases=(case,), rays=case.rays, effort=EFFORTS["sketch"], sketch=case.attempt)
    whose = f"for {words.beam(view, beam)} " if len(view.beams) > 1 else ""
    if mend.rung == "owner":
        text = f"It is tempting to give this gem to {words.beam(view, beam)}."
    elif mend.rung == "cross":
        text = f"It is tempting {whose}to cross this gem going {words.direction(view, known, gem, heading)}."
    else:
        text = f"It is tempting {whose}to take this gem {_place(known, route, beam, gem)}."
    lines = pictures.whole_lines(view, known, [known.line(gem, heading & AXIS)])
    step = Step(text, "sketch", (view.cell(gem),), cases=(case,), effort=EFFORTS["sketch"], lines=lines)
    return replace(step, tried_rays=(pictures.light_as_far_as(view, route, beam, gem),))


def _mend_step(outline: Outline, mend: Mend, new: Route) -> Step:
    view, known, tries, *_ = outline.reasoning
    if mend.rung == "trial":
        return Step(
            "No fact and no mend shows the way on. From here it takes a guess.", "trial", (), effort=EFFORTS["trial"]
        )
    text, squares = _mend_text(view, known, mend, tries[mend.start], new)
    headings = dict(visit for order in new.orders for visit in order)
    gems = [square for square in squares[:1] if square in headings]
    lines = pictures.whole_lines(view, known, (known.line(gem, headings[gem] & AXIS) for gem in gems))
    cells, ports = pictures.cells_at(view, known, squares), pictures.ports_at(view, squares)
    arrows = tuple(pictures.light_through(view, known, gem, headings[gem], mend.beam) for gem in gems if mend.gems)
    return Step(text, mend.rung, cells, effort=EFFORTS[mend.rung], lines=lines, ports=ports, tried_rays=arrows)


def _mend_text(view: View, known: Knowledge, mend: Mend, old: Route, new: Route) -> tuple[str, tuple[int, ...]]:
    """Return a mend's sentence, and the squares that it points at."""
    gems, beam = mend.gems[:1], words.beam(view, mend.beam)
    if mend.rung == "owner":
        return f"Give this gem to {beam} instead.", gems
    if mend.rung == "share":
        return "Keep that plan, but shift the beams until they share a mirror.", ()
    if mend.rung == "cross":
        way = words.direction(view, known, gems[0], dict(new.orders[mend.beam])[gems[0]])
        return f"{f'Let {beam} cross' if len(view.beams) > 1 else 'Cross'} this gem going {way} instead.", gems
    if mend.rung in ("order", "backwards"):
        take = f"let {beam} take" if len(view.beams) > 1 else "take"
        idea = f"{take} this gem {_place(known, new, mend.beam, gems[0])}"
        return f"Go round the other way: {idea}." if mend.rung == "backwards" else f"{idea.capitalize()} instead.", gems
    if old.overlooked == THE_TRAY:
        return "Keep that plan, but join it up with fewer turns.", ()
    if known.grid[old.overlooked] == WALL:
        goal, name = _beyond_the_wall(known, old)
        return f"Reach {name} by another line, clear of this wall.", (old.overlooked, goal)
    return "Keep that plan, but bring the light through this gem too.", (old.overlooked,)


def _beyond_the_wall(known: Knowledge, route: Route) -> tuple[int, str]:
    """Return the square and the name of the gem or socket that a try was making for when it hit its wall."""
    link = next(link for link in links_of(known, route) if route.overlooked in dict(link.path))
    goal = link.path[-1][0]
    return goal, "this gem" if goal in known.gems else "the socket"


def steps_of_either_line(outline: Outline, known: Knowledge, choice: Fact) -> list[Step]:
    """Return the steps that try a gem along its wrong line and then choose the right one. There may be no try."""
    view, (gem,), (axis,) = outline.reasoning.view, choice.squares, choice.axes
    learn_facts(known := known.copy(), counting=False)
    if not (route := sketch_across(known, gem, axis ^ AXIS)):
        return []
    case = _case(outline, route)
    if view.cell(gem) not in trace(view.board.with_answer(case.attempt)).crossed:
        return []
    wrong, right = (pictures.whole_lines(view, known, [known.line(gem, each)]) for each in (axis ^ AXIS, axis))
    text = f"To light this gem, try its {words.line(view, axis ^ AXIS)}."
    step = Step(text, "sketch", (view.cell(gem),), cases=(case,), effort=EFFORTS["sketch"], lines=wrong)
    return [step, replace(step, text=f"Take its {words.line(view, axis)} instead.", cases=(), lines=right)]


def _case(outline: Outline, route: Route) -> Case:
    """Lay a try as far as its light gets, and let the tracer say how it fails."""
    view = outline.reasoning.view
    bare, meant = view.board.with_answer(()), [view.piece(*mirror) for mirror in route.mirrors.items()]
    reached = trace(bare, meant).crossed
    answer = {view.piece(*mirror) for mirror in outline.route.mirrors.items()}
    return failed_try(bare, tuple(sorted(piece for piece in meant if piece[:2] in reached)), answer)


def _place(known: Knowledge, route: Route, beam: int, gem: int) -> str:
    """Return "first" for a beam's first gem, and "next" for any other."""
    return "first" if gem == next(square for square, _ in route.paths[beam] if square in known.gems) else "next"
