"""One board as an SVG or PNG file."""

from studio.core.board import Board
from studio.core.errors import InputError
from studio.core.scene import Light
from studio.drawing.board import board_picture
from studio.drawing.palette import LIGHT
from studio.drawing.shapes import Picture
from studio.drawing.supply import with_supply
from studio.drawing.svg import svg
from studio.games import game_of
from studio.packs.pack import shown_labels

KINDS = (".svg", ".png")


def picture_of(board: Board, answer: bool) -> Picture:
    """Return the board with its laid pieces and their beams or, without `answer`, all that its player is given."""
    picture, game = board_picture(board, answer=answer), game_of(board)
    if answer:
        return picture
    return with_supply(picture, game.supply, game.rules.scene(board.puzzle, Light.OFF).supplies, LIGHT)


def picture_file(board: Board, extension: str, answer: bool, cell_pixels: int = 96) -> bytes:
    picture = picture_of(board, answer)
    if extension == ".png":
        from studio.drawing.png import png

        return png(picture, cell_pixels)
    if extension != ".svg":
        raise InputError("a picture's format is chosen by its extension. Use .svg or .png")
    if title := shown_labels(board.labels).title:
        picture = picture._replace(description=f"{title}: {picture.description}")
    return svg(picture, cell_pixels).encode()
