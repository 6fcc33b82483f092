"""The tray or the stock, as it is shown under a puzzle that is solved away from a screen."""

from collections.abc import Sequence

from studio.core.scene import Sprite, Supply
from studio.drawing.board import sprite_picture
from studio.drawing.palette import Palette
from studio.drawing.shapes import Box, Ink, Label, Picture, Shape, scaled

_MOST_SINGLY = 6
# In cells.
_LINE, _TEXT, _SINGLE, _COUNTED, _SIDES = 0.8, 0.34, 0.7, 1.35, 0.5


def supply_caption(name: str, supplies: Sequence[Supply]) -> str:
    return f"{name.capitalize()} of {sum(supply.total for supply in supplies)}"


def shown_supply(supplies: Sequence[Supply]) -> list[tuple[Sprite, str]]:
    """Return a sprite for each piece or, where there are too many for that, one of each kind with its count."""
    if sum(supply.total for supply in supplies) <= _MOST_SINGLY:
        return [(supply.sprite, "") for supply in supplies for _ in range(supply.total)]
    return [(supply.sprite, f"×{supply.total}") for supply in supplies if supply.total]


def with_supply(picture: Picture, name: str, supplies: Sequence[Supply], palette: Palette) -> Picture:
    """Return a board's picture with its tray or stock on a panel under it, in as many rows as that needs."""
    pieces = shown_supply(supplies)
    step = _COUNTED if any(count for _, count in pieces) else _SINGLE
    per_row = int((picture.width - _SIDES) / step)
    rows = [pieces[start : start + per_row] for start in range(0, len(pieces), per_row)]
    middle, top = picture.left + picture.width / 2, picture.top + picture.height + 0.1
    height = _LINE * (len(rows) + 1)
    shapes: list[Shape] = [
        Box((middle, top + height / 2), picture.width, height, 0.2, Ink(palette.ground)),
        Label((middle, top + _LINE / 2), supply_caption(name, supplies), _TEXT, palette.ink),
    ]
    for index, row in enumerate(rows):
        y = top + _LINE * (index + 1.3)
        for place, (sprite, count) in enumerate(row):
            x = middle + step * (place - len(row) / 2) + _SINGLE / 2
            shapes += [scaled(shape, (0, 0), 0.65, to=(x, y)) for shape in sprite_picture(sprite, palette).shapes]
            if count:
                shapes.append(Label((x + 0.62, y), count, _TEXT, palette.ink))
    return picture._replace(shapes=picture.shapes + shapes, height=picture.height + 0.1 + height)
