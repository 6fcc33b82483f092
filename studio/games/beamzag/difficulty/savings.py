"""Say why a mend helps: the place where the mended route spends fewer turns than the try that failed."""

from collections import Counter
from collections.abc import Iterator

from studio.core.rating import Step
from studio.core.scene import Ray
from studio.games.beamzag.difficulty import pictures, words
from studio.games.beamzag.difficulty.model import EFFORTS
from studio.games.beamzag.difficulty.outline import Outline, links_of
from studio.games.beamzag.difficulty.routes import Mend, Route

# A link with no turn, by whether it starts at a gem and whether it ends at one.
_STRAIGHT = {
    (False, True): "The laser's own line can light this gem.",
    (True, False): "The socket's own line can light this gem.",
    (True, True): "One straight run can light both these gems.",
}


def saving_step(outline: Outline, mend: Mend, old: Route) -> Step | None:
    """Return the plainest saving, and if possible one that concerns the mend's gems. There may be none."""
    view, known, *_ = outline.reasoning
    crossings = Counter(square for path in outline.route.paths for square, _ in path if square in known.gems)
    # Nothing is saved on a gem that the route lights twice.
    savings = [each for each in _savings(outline, old) if all(crossings[square] < 2 for square in each[1])]
    savings.sort(key=lambda saving: not set(saving[1]) & set(mend.gems))
    if not savings:
        return None
    text, corners, beam = savings[0]
    ends = corners[0], corners[-1]
    cells, ports = pictures.cells_at(view, known, ends), pictures.ports_at(view, ends)
    ray = Ray(tuple(map(view.cell, corners)), view.beams[beam])
    return Step(text, mend.rung, cells, effort=EFFORTS[mend.rung], ports=ports, tried_rays=(ray,))


def _savings(outline: Outline, old: Route) -> Iterator[tuple[str, list[int], int]]:
    """Yield each saving's sentence, the corners of the light that shows it, and its beam."""
    known, new = outline.reasoning.known, outline.route
    now, was = links_of(known, new), links_of(known, old)
    were_straight = {frozenset((link.path[0][0], link.path[-1][0])) for link in was if not link.turns}
    for link in now:
        ends = [link.path[0][0], link.path[-1][0]]
        if not link.turns and frozenset(ends) not in were_straight and set(ends) & set(known.gems):
            yield _STRAIGHT[ends[0] in known.gems, ends[1] in known.gems], ends, link.beam
    for beam in range(len(new.paths)):
        mine, rivals = ([link for link in links if link.beam == beam] for links in (now, was))
        if sum(len(link.turns) for link in mine) >= sum(len(link.turns) for link in rivals):
            continue  # the saving is on the other twin
        for at, spent_on, port in ((-1, "after its last gem", "socket"), (0, "before its first gem", "laser")):
            link, spent = mine[at], len(rivals[at].turns)
            if len(link.turns) == 1 < min(spent, len(mine), len(rivals)):
                text = f"{words.beam(outline.reasoning.view, beam).capitalize()} spent {words.turns(spent)} {spent_on}."
                text += f" This gem is one turn from the {port}."
                yield text, [link.path[0][0], *link.turns, link.path[-1][0]], beam
