"""One board as an SVG or PNG file."""

from studio.core.board import Board
from studio.core.errors import InputError
from studio.drawing.board import board_picture
from studio.drawing.svg import svg
from studio.packs.pack import shown_labels

KINDS = (".svg", ".png")


def picture_file(board: Board, extension: str, answer: bool, cell_pixels: int = 96) -> bytes:
    """With `answer`, the board's laid pieces and their beams. Without, only what the player is given."""
    picture = board_picture(board, answer=answer)
    if extension == ".png":
        from studio.drawing.page import png

        return png(picture, cell_pixels)
    if extension != ".svg":
        raise InputError("a picture's format is chosen by its extension. Use .svg or .png")
    title = shown_labels(board.labels).title
    return svg(picture._replace(description=f"{title}: " * bool(title) + picture.description), cell_pixels).encode()
