"""A scene as shapes."""

from dataclasses import replace

from studio.core.board import Board
from studio.core.geometry import Port, Side, Size, ports
from studio.core.scene import EITHER_BEAM, Badge, Light, Ray, Scene, Sprite
from studio.drawing.badges import badge_shapes
from studio.drawing.palette import LIGHT, Palette
from studio.drawing.pieces import PIECES, halo
from studio.drawing.shapes import Box, Disc, Ink, Label, Line, Picture, Point, Shape, around, faded, pen
from studio.games import game_of

# Cells of room on each side of the grid: the ports, and row and column numbers beyond a full ring of clues.
MARGIN = 1.2
_MOST_GLOWING = 5  # more beams from the edge than this are drawn thin, or they would drown the pieces


def flag_mark(at: Point, palette: Palette) -> list[Shape]:
    """Return the exclamation mark on a piece that no beam touches."""
    return [Disc(at, 0.13, Ink(palette.warn)), Label(at, "!", 0.2, palette.floor)]


def floor(size: Size, palette: Palette) -> list[Shape]:
    """Draw the empty grid."""
    height, width = size
    centre = ((width + 1) / 2, (height + 1) / 2)
    rule = pen(palette.rule, 0.02)
    return [
        Box(centre, width + 2 * MARGIN, height + 2 * MARGIN, (max(size) + 2) * 0.025, Ink(palette.ground)),
        Box(centre, width, height, 0.12, Ink(palette.floor)),
        *(Line(((0.5, y + 0.5), (width + 0.5, y + 0.5)), rule) for y in range(1, height)),
        *(Line(((x + 0.5, 0.5), (x + 0.5, height + 0.5)), rule) for x in range(1, width)),
        Box(centre, width, height, 0.12, pen(palette.rule if palette.ground else palette.ink, 0.035)),
    ]


def numbers(scene: Scene, palette: Palette) -> list[Shape]:
    """Draw the row and column numbers beside the grid, or further out where a badge stands."""
    taken = {badge.port for badge in scene.badges}
    size = 0.13 + 0.012 * max(scene.size)
    shapes: list[Shape] = []
    for port in ports(scene.size):
        if port.side in (Side.TOP, Side.LEFT):
            away = -0.53 if port in taken else 0.16
            at = (port.number, away) if port.side is Side.TOP else (away, port.number)
            shapes.append(Label(at, str(port.number), size, palette.numbers))
    return shapes


def _beam(ray: Ray, palette: Palette, crowded: bool) -> list[Shape]:
    points = tuple((x, y) for y, x in ray.points)
    colour = palette.warn if ray.style == EITHER_BEAM else palette.beams[ray.style % 2]
    dash = (0.2, 0.16) if ray.style % 2 else ()
    if crowded and not ray.style:
        return [Line(points, pen(faded(colour, 0.6), 0.04))]
    shapes: list[Shape] = []
    if palette.glows:
        glow = ((0.42, 0.03), (0.35, 0.04), (0.28, 0.06), (0.22, 0.08), (0.17, 0.11), (0.125, 0.18))
        shapes += [Line(points, pen(faded(colour, opacity), width)) for width, opacity in glow]
    shapes.append(Line(points, pen(colour, 0.08, *dash)))
    if palette.beam_core:
        shapes.append(Line(points, pen(palette.beam_core, 0.026, *dash)))
    return shapes


def _spark(ray: Ray, palette: Palette) -> list[Shape]:
    at, colour = ray.points[-1][::-1], palette.beams[ray.style % 2]
    spokes = ((0.11, 0.11), (0.11, -0.11))
    return [
        *halo(at, 0.26, colour, palette),
        *(Line(around(at, (x, y), (-x, -y)), pen(colour, 0.045)) for x, y in spokes),
        Disc(at, 0.04, Ink(palette.beam_core or colour)),
    ]


def contents(scene: Scene, palette: Palette) -> list[Shape]:
    """Draw the beams, pieces and badges."""
    (rows, columns), starts = scene.size, [ray.points[0] for ray in scene.rays]
    crowded = sum(not (1 <= y <= rows and 1 <= x <= columns) for y, x in starts) > _MOST_GLOWING
    shapes = [shape for ray in scene.rays for shape in _beam(ray, palette, crowded)]
    for (row, column), sprite, lit, flagged in scene.tiles:
        shapes += PIECES[sprite]((column, row), lit, palette)
        if flagged:
            corner = (column + 0.31, row - 0.31) if sprite is not Sprite.SLASH else (column - 0.31, row - 0.31)
            shapes += flag_mark(corner, palette)
    shapes += [shape for ray in scene.rays if ray.stopped for shape in _spark(ray, palette)]
    for badge in scene.badges:
        shapes += badge_shapes(badge, badge.port.outside(scene.size)[::-1], palette)
    return shapes


def framed(size: Size, shapes: list[Shape], description: str = "") -> Picture:
    return Picture(shapes, 0.5 - MARGIN, 0.5 - MARGIN, size[1] + 2 * MARGIN, size[0] + 2 * MARGIN, description)


def scene_picture(scene: Scene, palette: Palette = LIGHT, small: bool = False) -> Picture:
    """Draw a scene. A `small` picture has no glow and no numbers, which a thumbnail could not show."""
    if small:
        palette = replace(palette, glows=False, beam_core="")
    labels = [] if small else numbers(scene, palette)
    return framed(scene.size, floor(scene.size, palette) + labels + contents(scene, palette), scene.description)


def board_picture(board: Board, palette: Palette = LIGHT, answer: bool = True, small: bool = False) -> Picture:
    """Draw the board with its laid pieces and their beams or, without `answer`, as the player is given it."""
    game = game_of(board)
    scene = game.rules.scene(board) if answer else game.rules.scene(board.puzzle, Light.OFF)
    return scene_picture(scene, palette, small)


def sprite_picture(sprite: Sprite, palette: Palette = LIGHT, style: int = 0, text: str = "") -> Picture:
    """Draw one piece or badge alone, for a tool, a stock or a legend."""
    flat = replace(palette, glows=False)
    if sprite in PIECES:
        shapes = PIECES[sprite]((0, 0), sprite is Sprite.GEM, flat)
    else:
        shapes = badge_shapes(Badge(Port(Side.LEFT, 1), sprite, text, style), (0, 0), flat)
    return Picture(shapes, -0.48, -0.48, 0.96, 0.96)
