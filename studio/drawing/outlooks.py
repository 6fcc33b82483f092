"""The what-if overlay: in the corner of each cell, how many answers a click there would leave."""

from collections.abc import Callable, Collection, Mapping

from studio.core.geometry import Cell
from studio.core.verdict import MOST_COUNTED, Outlook, Verdict
from studio.drawing.palette import Palette
from studio.drawing.shapes import Box, Disc, Ink, Label, Line, Point, Shape, around, faded, pen

_DIGIT_HEIGHT, _DIGIT_WIDTH = 0.24, 0.14


def closest(outlooks: Mapping[Cell, Outlook], is_welcome: Callable[[Cell], bool]) -> list[Cell]:
    """Return the cells whose click comes nearest to one answer: the fewest shortcuts, and then the fewest answers.

    A click that leaves nothing but shortcuts is a dead end, since more clues can only take answers away. So is
    one that is not welcome.
    """
    distances = {
        cell: (shortcuts, answers)
        for cell, (_, answers, shortcuts) in outlooks.items()
        if shortcuts < answers < MOST_COUNTED
    }
    for least in sorted(set(distances.values())):
        if found := [cell for cell, distance in distances.items() if distance == least and is_welcome(cell)]:
            return found
    return []


def outlook_shapes(
    outlooks: Mapping[Cell, Outlook], best: Collection[Cell], filled: Collection[Cell], palette: Palette
) -> list[Shape]:
    """Draw the overlay. The `best` cells stand out, and a mark on a `filled` cell gets a backing to be read on."""
    shapes: list[Shape] = []
    for (row, column), outlook in outlooks.items():
        is_best = (row, column) in best
        if is_best:
            shapes.append(best_mark((column, row), palette))
        left, y, width = column - 0.43, row - 0.3, outlook_width(outlook)
        if (row, column) in filled:
            shapes.append(Box((left + width / 2, y), width + 0.06, 0.3, 0.12, Ink(palette.floor)))
        shapes += outlook_mark((left + width / 2, y), outlook, palette, is_best)
    return shapes


def best_mark(at: Point, palette: Palette) -> Shape:
    """Return the tint on a cell whose click comes nearest to one answer."""
    return Box(at, 0.92, 0.92, 0.12, Ink(faded(palette.good, 0.13), faded(palette.good, 0.5), 0.02))


def outlook_width(outlook: Outlook) -> float:
    """Return the width of an outlook's mark, in cells."""
    return max(0.25, _DIGIT_WIDTH * len(_figure(outlook)))


def outlook_mark(at: Point, outlook: Outlook, palette: Palette, is_best: bool = False) -> list[Shape]:
    """Return a tick for one answer, a cross for none, and otherwise the number, with an arrow for a shortcut."""
    if outlook.verdict is Verdict.UNIQUE:
        tick = around(at, (-0.06, 0), (-0.015, 0.045), (0.06, -0.045))
        if is_best:
            return [Disc(at, 0.125, Ink(palette.good)), Line(tick, pen(palette.floor, 0.035))]
        return [Line(tick, pen(faded(palette.good, 0.7), 0.03))]
    if outlook.verdict is Verdict.NONE:
        cross = pen(faded(palette.numbers, 0.7), 0.028)
        return [Line(around(at, (-0.05, y), (0.05, -y)), cross) for y in (-0.05, 0.05)]
    if outlook.answers >= MOST_COUNTED:
        return [Label(at, _figure(outlook), _DIGIT_HEIGHT, faded(palette.numbers, 0.7))]
    colour = palette.ghost if outlook.verdict is Verdict.SHORTCUT else palette.warn
    return [Label(at, _figure(outlook), _DIGIT_HEIGHT, palette.good if is_best else colour)]


def _figure(outlook: Outlook) -> str:
    if outlook.answers >= MOST_COUNTED:
        return "+"
    return f"{outlook.answers}›" if outlook.verdict is Verdict.SHORTCUT else str(outlook.answers)
