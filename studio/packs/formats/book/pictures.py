"""Pictures made for their printed size: no line or number is too fine for a printer, and nothing is see-through."""

from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache

from studio.core.geometry import Side, ports
from studio.core.scene import Scene, Sprite
from studio.drawing.badges import clue_text_size
from studio.drawing.board import contents, floor, sprite_picture
from studio.drawing.marks import Marks, mark_shapes
from studio.drawing.palette import PRINT
from studio.drawing.shapes import Ink, Label, Picture, Shape, scaled
from studio.drawing.svg import svg
from studio.packs.formats.book.fonts import USUAL
from studio.packs.formats.book.layout import Extent
from studio.packs.formats.book.typesetter import Data

# In inches: a hair over the 0.75 and 7 points that print-on-demand asks for, since an SVG's numbers are rounded.
_THINNEST_LINE, _SMALLEST_TEXT = 0.78 / 72, 7.05 / 72
_LARGEST_CELL = 0.5
_NUMBERS = 0.14  # inches above and to the left of a board, for its row and column numbers
_MOST_GROWTH = 1.3  # a clue that grew more would touch its neighbours
_GRID = replace(PRINT, floor="")
_PALE_GRID = replace(_GRID, rule="#d0d0d0")  # in a hint's small picture, a beam is no thicker than the grid's lines


def cell_within(scene: Scene, room: Extent, numbered: bool = False) -> float:
    """Return the side, in inches, of the largest cell with which the board and its ports fit the room."""
    (rows, columns), strip = scene.size, _NUMBERS if numbered else 0
    return min((room.width - strip) / (columns + 2), (room.height - strip) / (rows + 2), _LARGEST_CELL)


def least_cell(scene: Scene, wanted: float) -> float:
    """Return the wanted side of a cell, or a larger one if the board's clues could not be read at that size."""
    sizes = [clue_text_size(badge.text) * _MOST_GROWTH for badge in scene.badges if badge.text]
    return max(wanted, _SMALLEST_TEXT / min(sizes)) if sizes else wanted


def board_image(scene: Scene, cell: float, numbered: bool = False, marks: Marks | None = None) -> Data:
    """Return a board in black ink, with cells of `cell` inches."""
    over = mark_shapes(scene, marks, PRINT) if marks else []
    # On a screen a mark tints what lies under it. Solid ink would hide that, so here the tint goes under the grid.
    tinted = [shape for shape in over if _is_tinted(shape)]
    tints = [shape._replace(ink=shape.ink._replace(stroke="")) for shape in tinted if not isinstance(shape, Label)]
    grid = floor(scene.size, _PALE_GRID if marks else _GRID)
    shapes = [*tints, *grid, *contents(scene, PRINT), *map(_untinted, over)]
    if numbered:
        shapes += _numbers(scene, max(0.25, _SMALLEST_TEXT / cell))
    (rows, columns), strip = scene.size, _NUMBERS / cell if numbered else 0
    corner = -0.5 - strip
    return image(Picture(shapes, corner, corner, columns + 2 + strip, rows + 2 + strip, scene.description), cell)


@lru_cache(maxsize=256)
def sprite_image(sprite: Sprite, side: float, style: int = 0, text: str = "") -> Data:
    """Return one piece or badge, `side` inches across."""
    picture = sprite_picture(sprite, PRINT, style, text)._replace(description=sprite.replace("_", " "))
    return image(picture, side / picture.width)


def image(picture: Picture, cell: float) -> Data:
    """Return a picture as a template takes it. A template may enlarge it, but must not make it smaller."""
    shapes = [_in_solid_ink(shape, _THINNEST_LINE / cell) for shape in _readable(picture.shapes, _SMALLEST_TEXT / cell)]
    return {
        "svg": svg(picture._replace(shapes=shapes, description=""), font=USUAL, weight="normal"),
        "width": picture.width * cell,
        "height": picture.height * cell,
        "alt": picture.description,
    }


def _numbers(scene: Scene, size: float) -> list[Shape]:
    """Return the row and column numbers: next to the grid, or further out where something stands on the port."""
    taken = {badge.port for badge in scene.badges}
    labels: list[Shape] = []
    for port in ports(scene.size):
        text, edge = str(port.number), -0.5 if port in taken else 0.38
        if port.side is Side.TOP:
            labels.append(Label((port.number, edge - size * 0.5), text, size, PRINT.numbers))
        elif port.side is Side.LEFT:
            labels.append(Label((edge - size * 0.35 * len(text), port.number), text, size, PRINT.numbers))
    return labels


def _is_tinted(shape: Shape) -> bool:
    return not isinstance(shape, Label) and len(shape.ink.fill) > len("#rrggbb")


def _untinted(shape: Shape) -> Shape:
    if isinstance(shape, Label) or not _is_tinted(shape):
        return shape
    return shape._replace(ink=shape.ink._replace(fill=""))


def _readable(shapes: Iterable[Shape], smallest: float) -> list[Shape]:
    """Enlarge each label that is too small, together with the shape before it, which is the one that it stands on."""
    result: list[Shape] = []
    for shape in shapes:
        if isinstance(shape, Label) and shape.size < smallest:
            result[-1:] = [scaled(each, shape.centre, smallest / shape.size) for each in (*result[-1:], shape)]
        else:
            result.append(shape)
    return result


@lru_cache(maxsize=16384)  # boards of one size share most of their shapes
def _in_solid_ink(shape: Shape, thinnest: float) -> Shape:
    if isinstance(shape, Label):
        return shape
    fill, stroke, width, dash = shape.ink
    if stroke and width < thinnest:
        # A wider line has larger round ends, which would close the gaps between its dashes.
        dash = tuple(length + (thinnest - width) * (index % 2) for index, length in enumerate(dash))
        width = thinnest
    return shape._replace(ink=Ink(_on_white(fill), _on_white(stroke), width, dash))


def _on_white(colour: str) -> str:
    """Return the solid colour that a see-through one gives on white paper."""
    if len(colour) <= len("#rrggbb"):
        return colour
    *channels, opacity = bytes.fromhex(colour[1:])
    return "#" + bytes(255 - (255 - channel) * opacity // 255 for channel in channels).hex()
