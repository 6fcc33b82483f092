"""The things that stand on a port. Each kind has a shape of its own, so colour is never the only sign."""

from studio.core.scene import Badge, Sprite
from studio.drawing.palette import Palette
from studio.drawing.pieces import halo
from studio.drawing.shapes import Box, Disc, Ink, Label, Line, Point, Shape, around, pen


def badge_shapes(badge: Badge, at: Point, palette: Palette) -> list[Shape]:
    draw = {Sprite.LASER: _laser, Sprite.SOCKET: _socket}.get(badge.sprite, _clue)
    return draw(badge, at, palette)


def _facing(badge: Badge, at: Point, *offsets: Point) -> tuple[Point, ...]:
    """Turn points that are given for a badge that faces right, so that the badge faces the grid."""
    down, right = badge.port.inward
    return around(at, *((x * right - y * down, x * down + y * right) for x, y in offsets))


def _body(badge: Badge, at: Point, radius: float, ink: Ink) -> Shape:
    """Draw the body of a laser or a socket: round for the first beam and square for the second."""
    return Box(at, radius * 1.8, radius * 1.8, radius * 0.2, ink) if badge.style else Disc(at, radius, ink)


def _laser(badge: Badge, at: Point, palette: Palette) -> list[Shape]:
    colour = palette.beams[badge.style]
    nozzle = _facing(badge, at, (0.1, -0.16), (0.42, -0.09), (0.42, 0.09), (0.1, 0.16))
    arrow = _facing(badge, at, (-0.07, -0.11), (0.12, 0), (-0.07, 0.11))
    return [
        *(halo(at, 0.48, colour, palette) if badge.lit else ()),
        Line(nozzle, Ink(palette.metal, palette.ink, 0.025), closed=True),
        Line(_facing(badge, at, (0.42, -0.1), (0.42, 0.1)), pen(colour, 0.06)),
        _body(badge, at, 0.3, Ink(palette.metal, palette.ink, 0.025)),
        _body(badge, at, 0.225, Ink(colour)),
        Line(arrow, Ink("#ffffff"), closed=True),
    ]


def _socket(badge: Badge, at: Point, palette: Palette) -> list[Shape]:
    colour = palette.beams[badge.style]
    shapes = halo(at, 0.56, colour, palette) if badge.lit else []
    shapes += [Line(_facing(badge, at, (0.26, y), (0.42, y * 1.5)), pen(colour, 0.06)) for y in (-0.13, 0.13)]
    shapes.append(_body(badge, at, 0.28, Ink(palette.floor, colour, 0.07)))
    if badge.lit:
        return [*shapes, _body(badge, at, 0.18, Ink(colour)), _body(badge, at, 0.08, Ink("#ffffff"))]
    return [*shapes, _body(badge, at, 0.12, pen(colour, 0.035))]


def _clue_outline(sprite: Sprite, at: Point, radius: float, ink: Ink) -> Shape:
    if sprite is Sprite.GREEN:
        return Disc(at, radius, ink)
    if sprite is Sprite.GRAY:
        return Box(at, radius * 1.76, radius * 1.76, 0.04, ink)
    reach = radius * 1.22
    return Line(around(at, (0, -reach), (reach, 0), (0, reach), (-reach, 0)), ink, closed=True)


def clue_text_size(text: str) -> float:
    return 0.34 if len(text) < 3 else 0.25


def _clue(badge: Badge, at: Point, palette: Palette) -> list[Shape]:
    colour = {Sprite.GREEN: palette.green, Sprite.YELLOW: palette.yellow}.get(badge.sprite, palette.gray)
    shapes: list[Shape] = []
    if badge.lit:
        shapes += [*halo(at, 0.5, palette.accent, palette), Box(at, 0.82, 0.82, 0.2, pen(palette.accent, 0.04))]
    if badge.unmet:
        shapes.append(_clue_outline(badge.sprite, at, 0.385, pen(palette.bad, 0.06)))
    shapes.append(_clue_outline(badge.sprite, at, 0.31, Ink(colour, palette.ink, 0.02)))
    return [*shapes, Label(at, badge.text, clue_text_size(badge.text), palette.clue_text)]
