"""Shapes as SVG."""

from base64 import b64encode
from functools import lru_cache
from html import escape

from studio.core.board import Board
from studio.drawing.board import board_picture
from studio.drawing.shapes import Box, Disc, Ink, Label, Line, Picture, Shape

FONT = "Helvetica, Arial, sans-serif"
# Coordinates are scaled up because browsers misplace text whose font size is under one unit.
_UNIT = 100


def png_address(data: bytes) -> str:
    """Return a PNG as a data URL, for a page that holds its own pictures."""
    return f"data:image/png;base64,{b64encode(data).decode()}"


def svg(picture: Picture, cell_pixels: float = 48, font: str = FONT, weight: str = "bold") -> str:
    box = " ".join(map(_n, (picture.left, picture.top, picture.width, picture.height)))
    title = f"<title>{escape(picture.description)}</title>" if picture.description else ""
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{box}" role="img" '
        f'width="{picture.width * cell_pixels:.0f}" height="{picture.height * cell_pixels:.0f}" '
        f'fill="none" stroke-linecap="round" stroke-linejoin="round" '
        f'font-family="{font}" font-weight="{weight}" text-anchor="middle">'
        f"{title}{elements(picture.shapes)}</svg>"
    )


def elements(shapes: list[Shape]) -> str:
    """Return the shapes as the elements inside an `<svg>`, at 100 units a cell."""
    return "".join(map(_element, shapes))


def board_svg(board: Board) -> str:
    return svg(board_picture(board))


def _n(length: float) -> str:
    return f"{round(length * _UNIT, 1):g}"


def _colour(role: str, colour: str) -> str:
    opacity = f' {role}-opacity="{int(colour[7:], 16) / 255:.2f}"' if colour[7:] else ""
    return f' {role}="{colour[:7]}"{opacity}' if colour else ""


def _ink(ink: Ink) -> str:
    width = f' stroke-width="{_n(ink.width)}"' if ink.stroke else ""
    dash = f' stroke-dasharray="{" ".join(map(_n, ink.dash))}"' if ink.dash else ""
    return _colour("fill", ink.fill) + _colour("stroke", ink.stroke) + width + dash


@lru_cache(maxsize=8192, typed=True)  # the boards of a series share most of their shapes
def _element(shape: Shape) -> str:
    match shape:
        case Line(points, ink, closed):
            path = " ".join(f"{_n(x)},{_n(y)}" for x, y in points)
            return f'<path d="M{path}{"z" if closed else ""}"{_ink(ink)}/>'
        case Disc((x, y), radius, ink):
            return f'<circle cx="{_n(x)}" cy="{_n(y)}" r="{_n(radius)}"{_ink(ink)}/>'
        case Box((x, y), width, height, rounding, ink):
            return (
                f'<rect x="{_n(x - width / 2)}" y="{_n(y - height / 2)}" width="{_n(width)}" height="{_n(height)}" '
                f'rx="{_n(rounding)}"{_ink(ink)}/>'
            )
        case Label((x, y), text, size, colour):
            where = f'x="{_n(x)}" y="{_n(y + size * 0.35)}" font-size="{_n(size)}"'
            return f"<text {where}{_colour('fill', colour)}>{escape(text)}</text>"
    raise AssertionError(shape)
