"""Count the lines that the light must use against the legs that the tray allows.

A line counts once it is lit. So does a *want*: some unlit lines of which the light must use one. So does a dark gem,
which needs its row or its column. Wants and gems that share no line each take a leg of their own.
"""

from collections.abc import Iterator, Sequence
from itertools import combinations

from studio.games.beamzag.difficulty.knowledge import (
    AXES,
    NO_MIRROR,
    NOTHING_NEEDED,
    Fact,
    Kind,
    Knowledge,
    Line,
    Needs,
    Want,
)
from studio.games.beamzag.solver.squares import AXIS, EMPTY, GEM, HEADINGS, WALL

_MOST_WANTS = 2  # in one count. Each takes a frame to tell


def counts(known: Knowledge) -> Iterator[Fact]:
    """Yield each count that leaves no leg over. If it rests on something not yet told, yield that instead."""
    if known.facts and (last := known.facts[-1]).kind is Kind.LEG_A_GEM:
        yield last._replace(kind=Kind.GEMS_LINES, needs=frozenset({len(known.facts) - 1}))
        return
    lit = [tuple(line for line in known.lit if line[0] == axis) for axis in AXES]
    spare = [known.legs[axis] - len(lit[axis]) for axis in AXES]
    if min(spare) < 0:
        axis = spare.index(min(spare))
        yield Fact(Kind.IMPOSSIBLE, (), _lighting(known, lit[axis]), (axis,), lines=lit[axis])
        return
    told = {fact.wants[0].lines: index for index, fact in enumerate(known.facts) if fact.kind is Kind.WANTED}
    wants = sorted(_wants(known) if max(spare) else (), key=lambda want: (want.lines not in told, len(want.lines)))
    found = [_axis_count(known, axis, lit[axis], spare[axis], wants) for axis in AXES]
    if min(spare) > 0:
        found.append(_gem_count(known, sum(spare), wants))
    news = [count for count in found if count and (count.kind is Kind.IMPOSSIBLE or _is_news(known, count))]
    for count in sorted(news, key=lambda count: sum(want.lines not in told for want in count.wants)):
        if want := next((want for want in count.wants if want.lines not in told), None):
            yield Fact(Kind.WANTED, (want.source,), want.needs, heading=want.heading, wants=(want,))
            continue
        needs = count.needs.union(told[want.lines] for want in count.wants)
        if count.kind is not Kind.ALL_LINES or known.alternates:
            yield count._replace(needs=needs)
        elif (ends := Fact(Kind.ENDS, (), axes=count.axes)) in known.facts:
            yield count._replace(needs=needs | {known.facts.index(ends)})
        else:
            yield ends


def _axis_count(known: Knowledge, axis: int, lit: tuple[Line, ...], spare: int, wants: list[Want]) -> Fact | None:
    """Return the count of the rows, or of the columns, if it leaves no leg over."""
    along = [want for want in wants if want.axis == axis]
    for size in (spare + 1, spare) if spare else (0,):
        for chosen in _apart(along, size):
            kind = Kind.IMPOSSIBLE if size > spare else Kind.ALL_LINES
            lines = (*lit, *(line for want in chosen for line in want.lines))
            return Fact(kind, (), _lighting(known, lit), (axis,), lines=lines, wants=chosen)
    return None


def _gem_count(known: Knowledge, spare: int, wants: list[Want]) -> Fact | None:
    """Return the count of all the legs, if dark gems and the fewest wants take those that are left."""
    crosses = {gem: (known.line(gem, 0), known.line(gem, 1)) for gem in known.gems}
    dark = {gem: lines for gem, lines in crosses.items() if known.lit.keys().isdisjoint(lines)}
    for size in range(max(spare - len(dark), 0), min(spare, _MOST_WANTS + 1)):
        for chosen in _apart(wants, size):
            taken, gems = [line for want in chosen for line in want.lines], []
            for gem, lines in dark.items():
                if lines[0] not in taken and lines[1] not in taken:
                    taken += lines
                    gems.append(gem)
            if len(gems) + size >= spare:
                kind = Kind.LEG_A_GEM if len(gems) + size == spare else Kind.IMPOSSIBLE
                needs = _lighting(known, tuple(known.lit))
                return Fact(kind, tuple(gems), needs, AXES, lines=(*known.lit, *taken), wants=chosen)
    return None


def _is_news(known: Knowledge, count: Fact) -> bool:
    """Return whether a count leaves the light fewer lines than the counts before it, and none that they ruled out."""
    if not all(map(known.may_use, count.lines)):
        return False
    return any(axis not in known.counts or set(known.counted(axis)) - set(count.lines) for axis in count.axes)


def _apart(wants: Sequence[Want], size: int) -> Iterator[tuple[Want, ...]]:
    """Yield each choice of so many wants that share no line."""
    for chosen in combinations(wants, size) if size <= _MOST_WANTS else ():
        lines = [line for want in chosen for line in want.lines]
        if len(set(lines)) == len(lines):
            yield chosen


def _wants(known: Knowledge) -> Iterator[Want]:
    """Yield what each loose end wants to turn onto, and what each dark gem wants on each of its sides."""
    for end in known.ends:
        if want := _want(known, end.square, end.heading):
            yield want._replace(source=end.source, needs=want.needs | end.needs)
    for gem in (gem for gem in known.gems if not known.is_crossed(gem)):
        for heading in range(HEADINGS):
            # Light that does not leave the gem on this side crosses it the other way, along the gem's own line.
            own = known.line(gem, heading & AXIS ^ AXIS)
            if own not in known.lit and (want := _want(known, gem, heading)):
                yield want._replace(lines=(own, *want.lines))


def _want(known: Knowledge, source: int, heading: int) -> Want | None:
    """Return the lines that light could turn onto as it leaves a square, if it must turn and none of them is lit."""
    grid, step, needs, lines = known.grid, known.steps[heading], NOTHING_NEEDED, []
    square = source + step
    while grid[square] in (EMPTY, GEM, NO_MIRROR):
        if grid[square] == EMPTY:
            lines.append(known.line(square, heading & AXIS ^ AXIS))
            if lines[-1] in known.lit:
                return None
        elif grid[square] == NO_MIRROR:
            needs |= known.marked_by[square]
        square += step
    must_turn = grid[square] == WALL and square not in known.ports
    return Want(source, heading, tuple(lines), needs) if must_turn and lines else None


def _lighting(known: Knowledge, lines: tuple[Line, ...]) -> Needs:
    """Return the earliest fact that lit each of some lines. A port's line needs none."""
    return NOTHING_NEEDED.union(*(known.lit[line].needs for line in lines))
