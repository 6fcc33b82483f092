"""What the editor draws over a board: a rival, a step of reasoning, the assistant's findings."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from studio.core.geometry import Cell, Port, Size
from studio.core.scene import Ray, Scene, Sprite
from studio.core.verdict import Verdict
from studio.drawing.palette import Palette
from studio.drawing.pieces import PIECES, padlock
from studio.drawing.shapes import Box, Disc, Ink, Label, Line, Point, Shape, around, faded, pen

# A ghost runs beside the intended route, so that shared stretches show both.
_GHOST_OFFSET = 0.16


@dataclass(frozen=True)
class Marks:
    ghost: Scene | None = None  # another answer
    wrong: Scene | None = None  # a tempting wrong move: only its pieces, and its beam
    failing: tuple[Cell, ...] = ()  # what that move fails on
    lit: tuple[Cell, ...] = ()  # the cells that a sentence or a change concerns
    cleared: tuple[Cell, ...] = ()  # proved empty
    idle: tuple[Cell, ...] = ()
    locked: tuple[Cell, ...] = ()
    locked_ports: tuple[Port, ...] = ()
    pattern: str | None = None  # the symmetry that painting follows
    verdicts: Mapping[Cell, Verdict] = field(default_factory=dict)
    unique_already: bool = False  # then most cells keep it so, and need not stand out


def mark_shapes(scene: Scene, marks: Marks, palette: Palette) -> list[Shape]:
    shapes = _ghost(scene, marks.ghost, palette) if marks.ghost else []
    for row, column in marks.lit:
        shapes.append(Box((column, row), 0.92, 0.92, 0.12, Ink(faded(palette.accent, 0.16), palette.accent, 0.04)))
    if marks.pattern:
        shapes += _axis(scene.size, marks.pattern, palette)
    if marks.wrong:
        shapes += _wrong_move(scene, marks.wrong, marks.failing, palette)
    for row, column in marks.cleared:
        shapes.append(Disc((column, row), 0.05, Ink(palette.numbers)))
    for row, column in marks.idle:
        shapes += idle_mark((column - 0.3, row + 0.3), palette)
    for row, column in (*marks.locked, *(port.outside(scene.size) for port in marks.locked_ports)):
        corner = (column + 0.3, row + 0.3)
        shapes += [Disc(corner, 0.16, Ink(palette.floor)), *padlock(corner, 0.38, palette)]
    filled = {tile.cell for tile in scene.tiles}
    for (row, column), verdict in marks.verdicts.items():
        if verdict is Verdict.UNIQUE and not marks.unique_already:
            shapes.append(Box((column, row), 0.9, 0.9, 0.12, Ink(faded(palette.good, 0.1))))
        at = (column - 0.3, row - 0.3)
        if (row, column) in filled:
            shapes.append(Disc(at, 0.15, Ink(palette.floor)))
        shapes += verdict_mark(at, verdict, palette, quiet=marks.unique_already)
    return shapes


def verdict_mark(at: Point, verdict: Verdict, palette: Palette, quiet: bool = False) -> list[Shape]:
    """A tick, two dots, a chevron or a cross."""
    match verdict:
        case Verdict.UNIQUE:
            tick = around(at, (-0.06, 0), (-0.015, 0.045), (0.06, -0.045))
            if quiet:
                return [Line(tick, pen(faded(palette.good, 0.7), 0.03))]
            return [Disc(at, 0.125, Ink(palette.good)), Line(tick, pen(palette.floor, 0.035))]
        case Verdict.MULTIPLE:
            return [Disc(dot, 0.04, Ink(faded(palette.warn, 0.85))) for dot in around(at, (-0.055, 0), (0.055, 0))]
        case Verdict.SHORTCUT:
            return [Line(around(at, (-0.03, -0.06), (0.04, 0), (-0.03, 0.06)), pen(faded(palette.ghost, 0.8), 0.035))]
        case Verdict.NONE:
            cross = pen(faded(palette.numbers, 0.7), 0.028)
            return [Line(around(at, (-0.05, y), (0.05, -y)), cross) for y in (-0.05, 0.05)]
    return [Label(at, "?", 0.18, palette.numbers)]


def idle_mark(at: Point, palette: Palette) -> list[Shape]:
    return [Disc(at, 0.125, Ink(palette.floor, palette.warn, 0.028)), Label(at, "z", 0.19, palette.warn)]


def _axis(size: Size, pattern: str, palette: Palette) -> list[Shape]:
    """The line of a reflection, or the centre of a half turn."""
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
            shapes += _ghost_piece(cell, theirs.get(cell), ours.get(cell), palette)
    return shapes


def _wrong_move(scene: Scene, wrong: Scene, failing: tuple[Cell, ...], palette: Palette) -> list[Shape]:
    beams = [_ghost_points(ray, wrong.size) for ray in wrong.rays]
    shapes = [shape for points in beams for shape in _ghost_beam(points, palette)]
    ours = {tile.cell: tile.sprite for tile in scene.tiles}
    for tile in wrong.tiles:
        shapes += _ghost_piece(tile.cell, tile.sprite, ours.get(tile.cell), palette)
    shapes += [Box(cell[::-1], 0.94, 0.94, 0.14, pen(palette.bad, 0.055)) for cell in failing]
    ends = [points[-1] for points in beams[-1:] if points]
    for at in [(column + 0.36, row - 0.36) for row, column in failing] or ends:
        shapes.append(Disc(at, 0.14, Ink(palette.bad)))
        shapes += [Line(around(at, (-0.055, y), (0.055, -y)), pen(palette.floor, 0.04)) for y in (-0.055, 0.055)]
    return shapes


def _ghost_points(ray: Ray, size: Size) -> tuple[Point, ...]:
    """They stop at the frame, since marks lie over whatever stands on a port."""

    def within(at: float, side: int) -> float:
        return min(max(at + _GHOST_OFFSET, 0.5), side + 0.5)

    return tuple((within(x, size[1]), within(y, size[0])) for y, x in ray.points)


def _ghost_beam(points: tuple[Point, ...], palette: Palette) -> list[Shape]:
    return [Line(points, pen(faded(palette.ghost, 0.16), 0.17)), Line(points, pen(palette.ghost, 0.07, 0.001, 0.13))]


def _ghost_piece(cell: Cell, sprite: Sprite | None, held: Sprite | None, palette: Palette) -> list[Shape]:
    """Where the cell holds another piece, the ghost is small and keeps to a corner, so that both can be read."""
    at, colour = cell[::-1], palette.ghost
    spectral = replace(palette, glows=False, ink=colour, frame=colour, glass=(palette.floor,) * 2, metal=colour)
    box = Box(at, 0.9, 0.9, 0.12, Ink(faded(colour, 0.1), colour, 0.025, (0.1, 0.08)))
    piece = PIECES[sprite](at, False, spectral) if sprite else []
    if not held or sprite in (None, held):
        return [box, *piece]
    backing = box._replace(ink=Ink(palette.floor, colour, 0.05, (0.16, 0.12)))
    return [_shrunk(shape, (at[0] + 0.5, at[1] + 0.5), 0.48) for shape in (backing, *piece)]


def _shrunk(shape: Shape, toward: Point, scale: float) -> Shape:
    def moved(point: Point) -> Point:
        return toward[0] + (point[0] - toward[0]) * scale, toward[1] + (point[1] - toward[1]) * scale

    if isinstance(shape, Label):
        return shape._replace(centre=moved(shape.centre), size=shape.size * scale)
    ink = shape.ink._replace(width=shape.ink.width * scale, dash=tuple(each * scale for each in shape.ink.dash))
    if isinstance(shape, Line):
        return Line(tuple(map(moved, shape.points)), ink, shape.closed)
    if isinstance(shape, Disc):
        return Disc(moved(shape.centre), shape.radius * scale, ink)
    return Box(moved(shape.centre), shape.width * scale, shape.height * scale, shape.rounding * scale, ink)
