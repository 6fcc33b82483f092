"""Sketches, mends and the links of the winning route, as steps."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import takewhile

from studio.core.rating import Case, Step
from studio.core.scene import Ray
from studio.games.beamzag.beams import trace
from studio.games.beamzag.difficulty import pictures
from studio.games.beamzag.difficulty.fact_steps import line_word
from studio.games.beamzag.difficulty.facts import learn_facts
from studio.games.beamzag.difficulty.knowledge import Fact, Knowledge
from studio.games.beamzag.difficulty.model import EFFORTS
from studio.games.beamzag.difficulty.outline import Link, Outline, key_mend, links_of, sketched
from studio.games.beamzag.difficulty.player import sketch_across, sketch_without
from studio.games.beamzag.difficulty.routes import Mend, Route
from studio.games.beamzag.difficulty.sketching import THE_TRAY
from studio.games.beamzag.difficulty.view import View
from studio.games.beamzag.scene import beam_name
from studio.games.beamzag.solver.squares import AXIS, EMPTY, WALL
from studio.games.beamzag.tries import failed_try

_NUMBERS = {2: "two", 3: "three", 4: "four", 5: "five"}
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


def key_steps(outline: Outline) -> list[Step]:
    """Return the one try and the one mend that a hint tells."""
    mend = key_mend(outline.reasoning, outline.mends[-1])
    tempting = [_tempting_step(outline, mend)] if outline.reasoning.tries else []
    return [*tempting, _mend_step(outline, mend, outline.route)]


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
    if gem is None or view.cell(gem) not in trace(view.board.with_answer(case.attempt)).crossed:
        text = "This route is tempting." if mend.start else "Sketch the obvious route."
        return Step(text, "sketch", (), cases=(case,), rays=case.rays, effort=EFFORTS["sketch"], sketch=case.attempt)
    beam, heading = next((beam, dict(order)[gem]) for beam, order in enumerate(route.orders) if gem in dict(order))
    if mend.rung == "owner":
        text = f"It is tempting to give this gem to {_beam(view, beam)}."
    elif mend.rung == "cross":
        text = f"It is tempting to go {_direction(view, known, gem, heading)} through this gem."
    else:
        whose = f"for {_beam(view, beam)} " if len(view.beams) > 1 else ""
        text = f"It is tempting {whose}to take this gem {_place(known, route, beam, gem) or 'early'}."
    lines = pictures.whole_lines(view, known, [known.line(gem, heading & AXIS)])
    return Step(text, "sketch", (view.cell(gem),), cases=(case,), effort=EFFORTS["sketch"], lines=lines)


def _mend_step(outline: Outline, mend: Mend, new: Route) -> Step:
    view, known, tries, *_ = outline.reasoning
    if mend.rung == "trial":
        return Step(
            "No fact and no mend shows the way on. From here it takes a guess.", "trial", (), effort=EFFORTS["trial"]
        )
    text, squares = _mend_text(view, known, mend, tries[mend.start], new)
    headings = dict(visit for order in new.orders for visit in order)
    gems = [square for square in squares if square in headings]
    lines = pictures.whole_lines(view, known, (known.line(gem, headings[gem] & AXIS) for gem in gems))
    cells, ports = pictures.cells_at(view, known, squares), pictures.ports_at(view, squares)
    return Step(text, mend.rung, cells, effort=EFFORTS[mend.rung], lines=lines, ports=ports)


def _mend_text(view: View, known: Knowledge, mend: Mend, old: Route, new: Route) -> tuple[str, tuple[int, ...]]:
    """Return a mend's sentence, and the squares that it points at."""
    gems, beam = mend.gems[:1], _beam(view, mend.beam)
    if mend.rung == "owner":
        return f"Give this gem to {beam} instead.", gems
    if mend.rung == "share":
        return "Keep that plan, but shift the beams until they share a mirror.", ()
    if mend.rung == "cross":
        heading = dict(new.orders[mend.beam])[gems[0]]
        return f"Go {_direction(view, known, gems[0], heading)} through this gem instead.", gems
    if mend.rung in ("order", "backwards"):
        idea = "Run that loop backwards" if mend.rung == "backwards" else "Leave that gem for later"
        takes = f"{beam} takes this gem {_place(known, new, mend.beam, gems[0]) or 'sooner'} instead."
        if mend.rung == "order" and _is_on_the_last_leg(new, mend.beam, mend.gems[-1]):
            return f"That gem can wait: it lies on the way into the socket. So {takes}", gems
        return f"{idea}: {takes}", gems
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


def _is_on_the_last_leg(route: Route, beam: int, gem: int) -> bool:
    squares = (square for square, _ in reversed(route.paths[beam]))
    return gem in takewhile(lambda square: square not in route.mirrors, squares)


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
    text = f"This gem is crossed along its row or its column. Try its {line_word(view, axis ^ AXIS)}."
    step = Step(text, "sketch", (view.cell(gem),), cases=(case,), effort=EFFORTS["sketch"], lines=wrong)
    return [step, replace(step, text=f"Take its {line_word(view, axis)} instead.", cases=(), lines=right)]


def steps_apart(outline: Outline, known: Knowledge, shared: int) -> list[Step]:
    """Return the step that shows twins fail where they share no mirror. There may be no such try."""
    learn_facts(known := known.copy(), counting=False)
    if shared in known.turns or not (route := sketch_without(known, shared)) or route.shared:
        return []
    case, text = _case(outline, route), "See what happens if each beam keeps to its own mirrors."
    return [Step(text, "sketch", (), cases=(case,), rays=case.rays, effort=EFFORTS["sketch"], sketch=case.attempt)]


def shared_step(outline: Outline, square: int, links: Sequence[Link]) -> Step:
    """Lay the mirror that is hit twice, and show the leg on each side of it for both hits."""
    view, route = outline.reasoning.view, outline.route
    rays = []
    for link in links:
        corners = [link.path[0][0], *link.turns, link.path[-1][0]]
        at = corners.index(square)
        rays.append(Ray(tuple(map(view.cell, corners[at - 1 : at + 2])), view.beams[link.beam]))
    piece = view.piece(square, route.mirrors[square])
    text = "Let the beams meet here. One mirror turns them both, one on each face, and that saves a mirror."
    return Step(text, "share", (piece[:2],), (piece,), rays=tuple(rays), effort=EFFORTS["share"], sketch=(piece,))


def link_step(outline: Outline, known: Knowledge, square: int, link: Link, follows_an_idea: bool) -> Step:
    """Lay one mirror of the winning sketch, and show the link that it is part of."""
    known.learn(fact := sketched([link], square))
    view, route = outline.reasoning.view, outline.route
    opening = "Now" if follows_an_idea else "Sketch the obvious route:"
    (start, heading), (end, last_heading) = link.path[0], link.path[-1]
    beam, count = _beam(view, link.beam), len(link.turns)
    origin = "this gem" if start in known.gems else "its laser"
    goal = "this gem" if end in known.gems else "its socket"
    way = "from one of these gems to the other" if origin == goal else f"from {origin} to {goal}"
    step = Step(
        f"{opening} one turn here takes {beam} {way}.",
        "sketch",
        pictures.cells_at(view, known, (square, start, end)),
        placed=(view.piece(square, fact.glyph),),
        rays=(pictures.link_light(view, link),),
        effort=EFFORTS["sketch"],
        sketch=tuple(view.piece(turn, route.mirrors[turn]) for turn in link.turns),
        ports=pictures.ports_at(view, (start, end)),
    )
    if count > 1 and known.mirrors.keys() >= set(link.turns):
        return replace(step, text=f"One more turn here completes the way of {beam} {way}.")
    if count == 2 and (walls := _walls_that_leave_one_crossing(known, link)) is not None:
        along, across = (line_word(view, axis & AXIS) for axis in (heading, heading ^ AXIS))
        ahead = known.cells_of(known.line(link.turns[0], heading & AXIS))[-1 if known.steps[heading] > 0 else 0]
        far = pictures.whole_lines(view, known, [known.line(link.turns[1], heading & AXIS)])
        return replace(
            step,
            text=f"Only this {across} can carry {beam} from one shaded {along} to the other, so it turns here.",
            cells=(*step.cells, *pictures.cells_at(view, known, walls)),
            lines=(pictures.run_between(view, start + known.steps[heading], ahead), *far),
        )
    if count > 1:
        return replace(step, text=f"{opening} {_NUMBERS.get(count, 'several')} turns take {beam} {way}. One is here.")
    ends = pictures.run_between(view, start + known.steps[heading], square)
    return replace(step, lines=(ends, pictures.run_between(view, square, end - known.steps[last_heading])))


def is_evident(known: Knowledge, link: Link) -> bool:
    """Return whether a link can be drawn in only one way, once its ends and its number of turns are known."""
    return len(link.turns) == 1 or (len(link.turns) == 2 and _walls_that_leave_one_crossing(known, link) is not None)


def _walls_that_leave_one_crossing(known: Knowledge, link: Link) -> tuple[int, ...] | None:
    """Return the walls that close the other ways to join a link's ends in two turns. None if another way is open.

    A way is open if it reaches the far end at all, from either side.
    """
    squares, (start, heading) = known.packed.squares, link.path[0]
    step, axis = known.steps[heading], heading & AXIS
    target = known.cells_of(known.line(link.turns[1], axis))
    walls, first = [], link.turns[0]
    leap = link.turns[1] - first
    across = known.steps[axis ^ AXIS] * (1 if leap > 0 else -1)
    turn = start + step
    while squares[turn] != WALL:
        if turn != first and squares[turn] == EMPTY and turn + leap in target and squares[turn + leap] == EMPTY:
            wall = next((at for at in range(turn, turn + leap, across) if squares[at] == WALL), None)
            if wall is None:
                return None
            walls.append(wall)
        turn += step
    return tuple(walls)


def _case(outline: Outline, route: Route) -> Case:
    """Lay a try as far as its light gets, and let the tracer say how it fails."""
    view = outline.reasoning.view
    bare, meant = view.board.with_answer(()), [view.piece(*mirror) for mirror in route.mirrors.items()]
    reached = trace(bare, meant).crossed
    answer = {view.piece(*mirror) for mirror in outline.route.mirrors.items()}
    return failed_try(bare, tuple(sorted(piece for piece in meant if piece[:2] in reached)), answer)


def _direction(view: View, known: Knowledge, square: int, heading: int) -> str:
    (row, column), (next_row, next_column) = view.cell(square), view.cell(square + known.steps[heading])
    return {(0, 1): "right", (0, -1): "left", (1, 0): "down", (-1, 0): "up"}[next_row - row, next_column - column]


def _beam(view: View, beam: int) -> str:
    return beam_name(view.board, view.beams[beam])


def _place(known: Knowledge, route: Route, beam: int, gem: int) -> str:
    """Return a word such as "second" for a gem's place along a beam. It is empty for a place too late to count."""
    place = list(dict.fromkeys(square for square, _ in route.paths[beam] if square in known.gems)).index(gem)
    return _ORDINALS[place] if place < len(_ORDINALS) else ""
