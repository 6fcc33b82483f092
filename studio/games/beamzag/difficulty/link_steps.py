"""The mirrors of the winning sketch as steps, each shown with the link of the route that it is on."""

from collections.abc import Sequence
from dataclasses import replace

from studio.core.rating import Step
from studio.core.scene import Ray
from studio.games.beamzag.difficulty import pictures, words
from studio.games.beamzag.difficulty.knowledge import Knowledge
from studio.games.beamzag.difficulty.model import EFFORTS
from studio.games.beamzag.difficulty.outline import Link, Outline, sketched
from studio.games.beamzag.solver.squares import AXIS, EMPTY, WALL


def link_step(outline: Outline, known: Knowledge, square: int, link: Link, follows_an_idea: bool) -> Step:
    """Lay one mirror of the winning sketch, and show the link that it is part of."""
    known.learn(fact := sketched([link], square))
    view, route = outline.reasoning.view, outline.route
    (start, heading), (end, last_heading) = link.path[0], link.path[-1]
    beam, count = words.beam(view, link.beam), len(link.turns)
    origin = "this gem" if start in known.gems else "its laser"
    goal = "this gem" if end in known.gems else "its socket"
    way = "between these gems" if origin == goal else f"from {origin} to {goal}"
    opening = "Now" if follows_an_idea else "Sketch the obvious route:"
    step = Step(
        f"{opening} {words.turns(count)} take {beam} {way}. One is here.",
        "sketch",
        pictures.cells_at(view, known, (square, start, end)),
        placed=(view.piece(square, fact.glyph),),
        rays=(pictures.link_light(view, link),),
        effort=EFFORTS["sketch"],
        sketch=tuple(view.piece(turn, route.mirrors[turn]) for turn in link.turns),
        ports=pictures.ports_at(view, (start, end)),
    )
    if count == 1:
        lines = (known.line(square, heading & AXIS), known.line(square, last_heading & AXIS))
        meet = "The shaded lines meet here" if follows_an_idea else f"{opening} the shaded lines meet here"
        ends = "these gems" if origin == goal else f"{origin} to {goal}".replace("its", "the")
        text = f"{meet}, so one mirror joins {ends}."
        return replace(step, text=text, lines=pictures.whole_lines(view, known, lines))
    if known.mirrors.keys() >= set(link.turns):
        return replace(step, text=f"One more turn here takes {beam} {way}.")
    if count == 2 and (walls := _walls_that_leave_one_crossing(known, link)) is not None:
        across = words.line(view, heading & AXIS ^ AXIS)
        headings = heading, dict(link.path)[link.turns[0]], last_heading
        going, then, arriving = (words.direction(view, known, link.turns[0], each) for each in headings)
        goal = "the socket" if end in known.ports else "the next gem" if start in known.gems else "this gem"
        text = f"{beam.capitalize()} goes {going}, {then}, and {arriving} to {goal}."
        text += f" Only the shaded {across} leads across."
        lines = pictures.run_between(view, link.turns[0], link.turns[1])
        return replace(step, text=text, cells=(*step.cells, *pictures.cells_at(view, known, walls)), lines=(lines,))
    return step


def shared_step(outline: Outline, square: int, links: Sequence[Link]) -> Step:
    """Lay the mirror that is hit twice, and show the leg on each side of it for both beams."""
    view, known, route = outline.reasoning.view, outline.reasoning.known, outline.route
    rays = []
    anchors: dict[int, int] = {}  # by axis, a port or a gem that is in line with the mirror
    for link in links:
        corners = [link.path[0][0], *link.turns, link.path[-1][0]]
        before, _, after = legs = corners[corners.index(square) - 1 : corners.index(square) + 2]
        rays.append(Ray(tuple(map(view.cell, legs)), view.beams[link.beam]))
        for end in (end for end in (before, after) if end not in route.mirrors):
            axis = int(abs(end - square) % known.width == 0)
            anchors[axis] = min(anchors.get(axis, end), end, key=lambda each: each not in known.ports)
    piece = view.piece(square, route.mirrors[square])
    # A mirror stands where two lines meet, and a player can find those that lead to a port or a gem.
    meeting = "The shaded lines meet here, so the beams can too" if len(anchors) == 2 else "Let the beams meet here"
    if len(anchors) == 2 and set(anchors.values()) <= set(known.ports):
        kinds = sorted(words.port(known, port) for port in anchors.values())
        whose = f"the two {kinds[0]}s" if kinds[0] == kinds[1] else "a laser and a socket"
        meeting = f"Light runs along the lines of {whose}, and they cross here"
    lines = [known.line(square, axis) for axis in anchors if len(anchors) == 2]
    return Step(
        f"{meeting}. One mirror turns both beams, one on each face.",
        "share",
        (piece[:2], *pictures.cells_at(view, known, anchors.values())),
        (piece,),
        rays=tuple(rays),
        effort=EFFORTS["share"],
        lines=pictures.whole_lines(view, known, lines),
        sketch=(piece,),
        ports=pictures.ports_at(view, anchors.values()),
    )


def is_evident(known: Knowledge, link: Link) -> bool:
    """Return whether a link can be drawn in only one way, once its ends and its number of turns are known."""
    return len(link.turns) == 1 or (len(link.turns) == 2 and _walls_that_leave_one_crossing(known, link) is not None)


def _walls_that_leave_one_crossing(known: Knowledge, link: Link) -> tuple[int, ...] | None:
    """Return the walls that close the other ways to join a link's ends in two turns. None if another way is open.

    A way is open if it reaches the far end on the same heading.
    """
    squares, (start, heading), (end, arriving) = known.packed.squares, link.path[0], link.path[-1]
    step, axis = known.steps[heading], heading & AXIS
    target = [at for at in known.cells_of(known.line(link.turns[1], axis)) if (end - at) * known.steps[arriving] > 0]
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
