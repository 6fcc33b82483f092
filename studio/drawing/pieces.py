"""The things that stand in a cell."""

from collections.abc import Callable
from functools import partial

from studio.core.scene import Sprite
from studio.drawing.palette import Palette
from studio.drawing.shapes import Box, Disc, Ink, Line, Point, Shape, around, faded, pen


def halo(at: Point, radius: float, colour: str, palette: Palette) -> list[Shape]:
    """Draw a glow as stacked faint discs, since not every painter has gradients."""
    rings, ink = range(7) if palette.glows else (), Ink(faded(colour, 0.055))
    return [Disc(at, radius * (1 - ring / 14), ink) for ring in rings]


def _gem(at: Point, lit: bool, palette: Palette) -> list[Shape]:
    light, middle, dark = palette.gem if lit else palette.dark_gem
    left, top_left, top_right, right, tip = (-0.3, -0.07), (-0.17, -0.24), (0.17, -0.24), (0.3, -0.07), (0, 0.29)
    outline = around(at, left, top_left, top_right, right, tip)
    shapes = halo(at, 0.47, middle, palette) if lit else []
    shapes += [
        Line(outline, Ink(middle), closed=True),
        Line(around(at, (0.11, -0.07), top_right, right, tip), Ink(dark), closed=True),
        Line(around(at, (-0.11, -0.07), top_left, top_right, (0.11, -0.07)), Ink(light), closed=True),
        Line(around(at, left, (-0.11, -0.07), tip), Ink(faded(light, 0.55)), closed=True),
        Line(outline, pen(palette.ink, 0.025), closed=True),
    ]
    if lit and palette.glows:
        star = (
            (0, -0.12),
            (0.03, -0.03),
            (0.12, 0),
            (0.03, 0.03),
            (0, 0.12),
            (-0.03, 0.03),
            (-0.12, 0),
            (-0.03, -0.03),
        )
        shapes.append(Line(around((at[0] + 0.27, at[1] - 0.28), *star), Ink(light, dark, 0.012), closed=True))
    return shapes


def _wall(at: Point, lit: bool, palette: Palette) -> list[Shape]:
    top, body, mortar = palette.wall
    joint = pen(mortar, 0.028)
    return [
        Box(at, 0.88, 0.88, 0.1, Ink(body)),
        Box((at[0], at[1] - 0.29), 0.88, 0.3, 0.1, Ink(top)),
        Box((at[0], at[1] - 0.2), 0.88, 0.12, 0, Ink(top)),
        Line(around(at, (-0.43, -0.14), (0.43, -0.14), (0, -0.14), (0, 0.15), (-0.43, 0.15), (0.43, 0.15)), joint),
        *(Line(around(at, (x, y), (x, y + 0.28)), joint) for x in (-0.2, 0.2) for y in (-0.43, 0.15)),
        Box(at, 0.88, 0.88, 0.1, pen(palette.ink, 0.02)),
    ]


def _pane(at: Point, start: Point, end: Point, palette: Palette, width: float = 0.17) -> list[Shape]:
    """Draw a strip of glass in a dark frame, with a glint along it."""
    face, glint = palette.glass
    whole = around(at, start, end)

    def part(first: float, last: float) -> tuple[Point, ...]:
        (x, y), (far_x, far_y) = whole
        return tuple((x + (far_x - x) * share, y + (far_y - y) * share) for share in (first, last))

    return [
        Line(whole, pen(palette.frame, width)),
        Line(whole, pen(face, width - 0.055)),
        Line(part(0.17, 0.58), pen(glint, width * 0.24)),
        Line(part(0.69, 0.78), pen(glint, width * 0.24)),
    ]


def _angled(lean: int, at: Point, lit: bool, palette: Palette) -> list[Shape]:
    ends = (0.31 * lean, -0.31), (-0.31 * lean, 0.31)
    mounts = [Disc(end, 0.085, Ink(palette.frame)) for end in around(at, *ends)]
    return [*_pane(at, *ends, palette, 0.19), *mounts]


def _double(upright: bool, at: Point, lit: bool, palette: Palette) -> list[Shape]:
    bars = [((gap, -0.33), (gap, 0.33)) if upright else ((-0.33, gap), (0.33, gap)) for gap in (-0.11, 0.11)]
    return [shape for start, end in bars for shape in _pane(at, start, end, palette, 0.14)]


def _square(at: Point, lit: bool, palette: Palette) -> list[Shape]:
    face, glint = palette.glass
    return [
        Box(at, 0.68, 0.68, 0.08, Ink(face, palette.ink, 0.03)),
        Box(at, 0.46, 0.46, 0.03, Ink(palette.metal)),
        Line(around(at, (-0.13, 0.04), (0.04, -0.13)), pen(glint, 0.04)),
        Line(around(at, (-0.04, 0.12), (0.12, -0.04)), pen(face, 0.03)),
    ]


def _corner(x: int, y: int, at: Point, lit: bool, palette: Palette) -> list[Shape]:
    """Draw a corner mirror: a wedge whose solid back fills the corner toward (x, y)."""
    one, other = (0.32 * x, -0.32 * y), (-0.32 * x, 0.32 * y)
    back = Line(around(at, one, (0.37 * x, 0.37 * y), other), Ink(palette.metal, palette.metal, 0.08), closed=True)
    return [back, *_pane(at, one, other, palette, 0.15)]


def _hole(at: Point, lit: bool, palette: Palette) -> list[Shape]:
    return [
        *halo(at, 0.48, palette.gray, palette),
        Disc(at, 0.32, Ink(palette.hole, palette.gray, 0.035)),
        Disc(at, 0.21, pen(faded(palette.gray, 0.4), 0.025, 0.24, 0.2)),
    ]


def _warp(at: Point, lit: bool, palette: Palette) -> list[Shape]:
    return [
        *halo(at, 0.5, palette.warp, palette),
        Disc(at, 0.33, Ink(palette.floor, palette.warp, 0.06, (0.4, 0.118))),
        Disc(at, 0.19, pen(palette.warp, 0.05, 0.28, 0.118)),
        Disc(at, 0.07, Ink(palette.warp)),
    ]


def _eraser(at: Point, lit: bool, palette: Palette) -> list[Shape]:
    body = around(at, (0.08, -0.32), (0.34, -0.06), (-0.02, 0.3), (-0.16, 0.3), (-0.35, 0.11))
    tip = around(at, (-0.14, -0.1), (0.12, 0.16), (-0.02, 0.3), (-0.16, 0.3), (-0.35, 0.11))
    return [
        Line(body, Ink(palette.accent, palette.ink, 0.03), closed=True),
        Line(tip, Ink(palette.glass[1], palette.ink, 0.03), closed=True),
    ]


def padlock(at: Point, scale: float, palette: Palette) -> list[Shape]:
    return [
        Disc((at[0], at[1] - 0.11 * scale), 0.15 * scale, pen(palette.accent, 0.07 * scale)),
        Box((at[0], at[1] + 0.1 * scale), 0.5 * scale, 0.38 * scale, 0.07 * scale, Ink(palette.accent)),
        Disc((at[0], at[1] + 0.1 * scale), 0.05 * scale, Ink(palette.floor)),
    ]


PIECES: dict[Sprite, Callable[[Point, bool, Palette], list[Shape]]] = {
    Sprite.GEM: _gem,
    Sprite.WALL: _wall,
    Sprite.SLASH: partial(_angled, 1),
    Sprite.BACKSLASH: partial(_angled, -1),
    Sprite.DOUBLE_VERTICAL: partial(_double, True),
    Sprite.DOUBLE_HORIZONTAL: partial(_double, False),
    Sprite.SQUARE: _square,
    Sprite.HOLE: _hole,
    Sprite.WARP: _warp,
    Sprite.CORNER_UP_RIGHT: partial(_corner, -1, 1),
    Sprite.CORNER_LEFT_DOWN: partial(_corner, 1, -1),
    Sprite.CORNER_LEFT_UP: partial(_corner, 1, 1),
    Sprite.CORNER_DOWN_RIGHT: partial(_corner, -1, -1),
    Sprite.ERASER: _eraser,
    Sprite.LOCK: lambda at, lit, palette: padlock(at, 1, palette),
}
