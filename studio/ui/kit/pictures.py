"""Boards and pieces as markup, for places where a live canvas would be too much."""

from base64 import b64encode
from collections.abc import Sequence
from functools import lru_cache

from markupsafe import Markup

from studio.core.board import Board
from studio.core.geometry import Cell
from studio.core.scene import Sprite
from studio.drawing.board import board_picture, sprite_picture
from studio.drawing.marks import Marks, mark_shapes
from studio.drawing.palette import Palette
from studio.drawing.shapes import Picture
from studio.drawing.svg import svg
from studio.games import game_of
from studio.ui.kit.html import h


def data_address(picture: Picture) -> str:
    return "data:image/svg+xml;base64," + b64encode(svg(picture._replace(description="")).encode()).decode()


def image(picture: Picture, cls: str, alt: str = "") -> Markup:
    return h("img", src=data_address(picture), alt=alt, cls=cls, draggable="false")


def small_picture(board: Board, palette: Palette, answer: bool = True, lit: Sequence[Cell] = ()) -> Picture:
    picture = board_picture(board, palette, answer, small=True)
    if lit:
        picture.shapes.extend(mark_shapes(game_of(board).rules.scene(board), Marks(lit=tuple(lit)), palette))
    return picture


@lru_cache(maxsize=256)
def thumbnail(board: Board, palette: Palette, answer: bool = True, lit: Sequence[Cell] = ()) -> Markup:
    """Return a small picture of a board that fills the width it is given, with the `lit` cells pointed out."""
    return image(small_picture(board, palette, answer, lit), "thumbnail")


@lru_cache(maxsize=128)
def sprite(kind: Sprite, palette: Palette, style: int = 0, text: str = "") -> Markup:
    return image(sprite_picture(kind, palette, style, text), "sprite")
