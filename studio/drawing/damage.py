"""Which squares of a picture a change touches, so that a canvas repaints only those."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise

from studio.core.geometry import Cell
from studio.drawing.shapes import Box, Disc, Label, Line, Point, Shape

_FRINGE = 0.02  # of a cell: smoothing spills a pixel past a shape


def damage(old: Sequence[Shape], new: Sequence[Shape]) -> tuple[set[Cell], list[Shape]]:
    """Return the squares where two pictures differ, and the new shapes that reach into them, back to front."""
    changed = {square for shape in _parts(old) ^ _parts(new) for square in _squares(shape)}
    return changed, [shape for shape in new if not changed.isdisjoint(_squares(shape))]


def _parts(shapes: Sequence[Shape]) -> set[Shape]:
    """Return the shapes with each solid open line cut into stretches, so that an edit repaints only some."""
    parts: set[Shape] = set()
    for shape in shapes:
        if isinstance(shape, Line) and not shape.closed and not shape.ink.dash:
            parts.update(Line(stretch, shape.ink) for stretch in pairwise(shape.points))
        else:
            parts.add(shape)
    return parts


@lru_cache(maxsize=2048)
def _squares(shape: Shape) -> frozenset[Cell]:
    return frozenset(
        (row, column)
        for (x, y), across, down in _bounds(shape)
        for row in range(round(y - down - _FRINGE), round(y + down + _FRINGE) + 1)
        for column in range(round(x - across - _FRINGE), round(x + across + _FRINGE) + 1)
    )


def _bounds(shape: Shape) -> Iterator[tuple[Point, float, float]]:
    """Yield rectangles that cover a shape, each as its centre, half its width and half its height."""
    if isinstance(shape, Label):
        yield shape.centre, shape.size * 0.4 * len(shape.text), shape.size * 0.7
        return
    edge = shape.ink.width / 2
    match shape:
        case Disc(centre, radius):
            yield centre, radius + edge, radius + edge
        case Box(centre, width, height):
            yield centre, width / 2 + edge, height / 2 + edge
        case Line(points, _, closed):
            for stretch in [points] if closed else pairwise(points):
                xs, ys = zip(*stretch, strict=True)
                across, down = (max(xs) - min(xs)) / 2, (max(ys) - min(ys)) / 2
                yield (min(xs) + across, min(ys) + down), across + edge, down + edge
