"""What is drawn over a board: a rival, a frame of reasoning, the assistant's findings."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from itertools import pairwise

from studio.core.geometry import Cell, Port, Size
from studio.core.rating import Letter, Run
from studio.core.scene import Ray, Scene, Sprite
from studio.core.verdict import Outlook
from studio.drawing.outlooks import outlook_shapes
from studio.drawing.palette import PRINT, Palette
from studio.drawing.pieces import PIECES, padlock
from studio.drawing.shapes import Box, Disc, Ink, Label, Line, Point, Shape, around, faded, pen, scaled

# A ghost runs beside the intended route, so that shared stretches show both.
_GHOST_OFFSET = 0.16
_ARROWHEAD = ((-0.12, -0.16), (0.16, 0), (-0.12, 0.16))  # for a beam that runs to the right


@dataclass(frozen=True)
class Marks:
    ghost: Scene | None = None  # another answer
    tried: Scene | None = None  # a sketch or a try: only its pieces and its beams
    failing: tuple[Cell, ...] = ()  # what that try fails on. With none, it fails where a beam of it is stopped
    counted: tuple[Cell, ...] = ()  # the pieces of a try that needs too many, to be numbered in this order
    lines: tuple[Run, ...] = ()  # straight runs of cells to shade
    possible_lines: tuple[Run, ...] = ()  # runs that light may or may not take
    letters: tuple[Letter, ...] = ()  # on those lines
    lit: tuple[Cell, ...] = ()  # the cells that a sentence or a change concerns
    cleared: tuple[Cell, ...] = ()  # proved empty
    idle: tuple[Cell, ...] = ()
    locked: tuple[Cell, ...] = ()
    locked_ports: tuple[Port, ...] = ()
    pattern: str | None = None  # the symmetry that painting follows
    stuck: tuple[Cell, ...] = ()  # where a player can deduce no more
    outlooks: Mapping[Cell, Outlook] = field(default_factory=dict)  # what a click on each cell would leave
    closest: tuple[Cell, ...] = ()  # the cells among those whose click comes nearest to one answer


def mark_shapes(scene: Scene, marks: Marks, palette: Palette) -> list[Shape]:
    shapes = _ghost(scene, marks.ghost, palette) if marks.ghost else []
    shapes += [shaded_line(run, palette, is_sure=False) for run in marks.possible_lines]
    shapes += [shaded_line(run, palette) for run in marks.lines]
    shapes += [shape for cell in dict.fromkeys(marks.lit) for shape in lit_mark(cell, palette)]
    if marks.pattern:
        shapes += _axis(scene.size, marks.pattern, palette)
    if marks.tried:
        shapes += _try(scene, marks.tried, marks.failing, palette)
    supply = sum(each.total for each in scene.supplies)
    for number, cell in enumerate(marks.counted, 1):
        shapes += count_mark(cell, number, number > supply, palette)
    for row, column, letter in marks.letters:
        shapes += line_letter((column, row), letter, palette)
    for row, column in marks.cleared:
        shapes.append(cleared_mark((column, row), palette))
    for row, column in marks.stuck:
        shapes += stuck_mark((column + 0.3, row - 0.3), palette)
    for row, column in marks.idle:
        shapes += idle_mark((column - 0.3, row + 0.3), palette)
    for row, column in (*marks.locked, *(port.outside(scene.size) for port in marks.locked_ports)):
        corner = (column + 0.3, row + 0.3)
        shapes += [Disc(corner, 0.16, Ink(palette.floor)), *padlock(corner, 0.38, palette)]
    return shapes + outlook_shapes(marks.outlooks, marks.closest, {tile.cell for tile in scene.tiles}, palette)


def cleared_mark(at: Point, palette: Palette) -> Shape:
    """Return the dot on a cell that is proved to hold no piece."""
    return Disc(at, 0.05, Ink(palette.numbers))


def stuck_mark(at: Point, palette: Palette) -> list[Shape]:
    """Return the question mark on a cell where a player can deduce no more."""
    return [Disc(at, 0.145, Ink(palette.warn)), Label(at, "?", 0.23, palette.floor)]


def idle_mark(at: Point, palette: Palette) -> list[Shape]:
    return [Disc(at, 0.125, Ink(palette.floor, palette.warn, 0.028)), Label(at, "z", 0.19, palette.warn)]


def _axis(size: Size, pattern: str, palette: Palette) -> list[Shape]:
    """Draw the line of a reflection, or the centre of a half turn."""
    (bottom, right), (y, x) = (side + 0.5 for side in size), ((side + 1) / 2 for side in size)
    ink = pen(faded(palette.accent, 0.55), 0.025, 0.12, 0.1)
    ends = {
        "left-right": ((x, 0.5), (x, bottom)),
        "top-bottom": ((0.5, y), (right, y)),
        "diagonal": ((0.5, 0.5), (right, bottom)),
    }
    if pattern in ends:
        return [Line(ends[pattern], ink)]
    return [Disc((x, y), 0.21, ink), Disc((x, y), 0.04, Ink(ink.stroke))]


def _ghost(scene: Scene, ghost: Scene, palette: Palette) -> list[Shape]:
    ours, theirs = ({tile.cell: tile.sprite for tile in each.tiles} for each in (scene, ghost))
    shapes = [shape for ray in ghost.rays for shape in _ghost_beam(_ghost_points(ray, scene.size), palette)]
    for cell in sorted(ours.keys() | theirs.keys()):
        if ours.get(cell) != theirs.get(cell):
            shapes += ghost_piece(cell, theirs.get(cell), ours.get(cell), palette)
    return shapes


def shaded_line(run: Run, palette: Palette, is_sure: bool = True) -> Shape:
    """Return a band over a straight run of cells. One that light only may take is narrow, faint and dashed."""
    (row, column), (last_row, last_column) = run
    centre, colour = ((column + last_column) / 2, (row + last_row) / 2), palette.accent
    if is_sure:
        ink, width = Ink(faded(colour, 0.2), faded(colour, 0.5), 0.02), 0.8
    else:
        ink, width = Ink(faded(colour, 0.1), faded(colour, 0.75), 0.025, (0.1, 0.09)), 0.62
    return Box(centre, abs(last_column - column) + width, abs(last_row - row) + width, 0.2, ink)


def line_letter(at: Point, letter: str, palette: Palette) -> list[Shape]:
    """Return the name of a shaded line, in a count of the lines."""
    return [Disc(at, 0.25, Ink(palette.accent, palette.floor, 0.03)), Label(at, letter, 0.34, palette.floor)]


def lit_mark(cell: Cell, palette: Palette) -> list[Shape]:
    """Return the ring round a cell or a port that a sentence points at."""
    glow = [Box(cell[::-1], 0.92, 0.92, 0.16, pen(faded(palette.accent, 0.2), 0.15))] if palette.glows else []
    return [*glow, Box(cell[::-1], 0.92, 0.92, 0.16, Ink(faded(palette.accent, 0.07), palette.accent, 0.055))]


def count_mark(cell: Cell, number: int, too_many: bool, palette: Palette) -> list[Shape]:
    """Return a piece's number in its try. A number that is beyond the supply is red."""
    at = cell[1] + 0.38, cell[0] - 0.38
    if too_many:
        disc, text = Disc(at, 0.24, Ink(palette.bad)), Label(at, str(number), 0.33, palette.floor)
        return [disc, text]
    return [Disc(at, 0.21, Ink(palette.floor, palette.ghost, 0.03)), Label(at, str(number), 0.3, palette.ghost)]


def failing_mark(cell: Cell, palette: Palette) -> list[Shape]:
    """Return the ring and the cross on a cell where a try fails."""
    ring = Box(cell[::-1], 0.96, 0.96, 0.16, pen(palette.bad, 0.07))
    return [ring, *cross_mark((cell[1] + 0.38, cell[0] - 0.38), palette)]


def cross_mark(at: Point, palette: Palette) -> list[Shape]:
    """Return the cross that says that a try fails here."""
    strokes = [Line(around(at, (-0.075, y), (0.075, -y)), pen(palette.floor, 0.055)) for y in (-0.075, 0.075)]
    return [Disc(at, 0.21, Ink(palette.bad, palette.floor, 0.035)), *strokes]


def tried_beam(ray: Ray, size: Size, palette: Palette) -> list[Shape]:
    """Return the beam of a try, with an arrowhead on each leg. The second of two beams is dashed, as it is in play."""
    # Marks lie over whatever stands on a port, so the beam stops at the frame.
    points = tuple((min(max(x, 0.5), size[1] + 0.5), min(max(y, 0.5), size[0] + 0.5)) for y, x in ray.points)
    dash = (0.17, 0.17) if ray.style % 2 else ()
    shapes: list[Shape] = [Line(points, pen(faded(palette.ghost, 0.14), 0.2))] if palette.glows else []
    shapes.append(Line(points, pen(palette.ghost, 0.06, *dash)))
    for (x, y), (next_x, next_y) in pairwise(points):
        length = abs(next_x - x) + abs(next_y - y)
        if length >= 1:
            right, down = (next_x - x) / length, (next_y - y) / length
            # The arrowhead stands on the line between two cells, and clear of the leg's first piece if there is room.
            along = 1 if (x + y) % 1 else 1.5 if length > 2 else 0.5
            if along < length:
                head = [(a * right - b * down, a * down + b * right) for a, b in _ARROWHEAD]
                shapes.append(Line(around((x + right * along, y + down * along), *head), Ink(palette.ghost), True))
    return shapes


def _try(scene: Scene, tried: Scene, failing: tuple[Cell, ...], palette: Palette) -> list[Shape]:
    shapes = [shape for ray in tried.rays for shape in tried_beam(ray, tried.size, palette)]
    ours = {tile.cell: tile.sprite for tile in scene.tiles}
    for tile in tried.tiles:
        shapes += ghost_piece(tile.cell, tile.sprite, ours.get(tile.cell), palette)
    shapes += [shape for cell in failing for shape in failing_mark(cell, palette)]
    if not failing:
        shapes += [shape for ray in tried.rays if ray.stopped for shape in cross_mark(ray.points[-1][::-1], palette)]
    return shapes


def _ghost_points(ray: Ray, size: Size) -> tuple[Point, ...]:
    """Return the points of a ghost beam, cut off at the frame so that it does not cover what stands on a port."""

    def within(at: float, side: int) -> float:
        return min(max(at + _GHOST_OFFSET, 0.5), side + 0.5)

    return tuple((within(x, size[1]), within(y, size[0])) for y, x in ray.points)


def _ghost_beam(points: tuple[Point, ...], palette: Palette) -> list[Shape]:
    return [Line(points, pen(faded(palette.ghost, 0.16), 0.17)), Line(points, pen(palette.ghost, 0.07, 0.001, 0.13))]


def ghost_piece(cell: Cell, sprite: Sprite | None, held: Sprite | None, palette: Palette) -> list[Shape]:
    """Draw a piece that is only proposed. If the cell holds another, it is small and in a corner, so both show."""
    at, colour = cell[::-1], palette.ghost
    # On paper the ghost is solid gray, since a tint or a glint would drop out.
    glass = (colour, colour) if palette is PRINT else (faded(colour, 0.35), palette.floor)
    spectral = replace(palette, glows=False, ink=colour, frame=colour, glass=glass, metal=colour)
    box = Box(at, 0.9, 0.9, 0.12, Ink(faded(colour, 0.1), colour, 0.025, (0.1, 0.08)))
    piece = PIECES[sprite](at, False, spectral) if sprite else []
    if not held or sprite in (None, held):
        return [box, *piece]
    backing = box._replace(ink=Ink(palette.floor, colour, 0.05, (0.16, 0.12)))
    return [scaled(shape, (at[0] + 0.5, at[1] + 0.5), 0.48) for shape in (backing, *piece)]
