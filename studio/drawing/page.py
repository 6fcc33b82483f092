"""Shapes on a matplotlib figure, for PNG and PDF."""

from io import BytesIO

from matplotlib.figure import Figure
from matplotlib.patches import BoxStyle, Circle, FancyBboxPatch, Patch, Polygon
from matplotlib.text import Text
from matplotlib.transforms import Affine2D

from studio.drawing.shapes import Box, Disc, Label, Line, Picture

_POINTS_AN_INCH = 72


def paint(figure: Figure, picture: Picture, left: float, top: float, cell: float) -> None:
    """Put a picture's corner `left` and `top` inches from the figure's, with cells of `cell` inches."""
    to_inches = Affine2D().translate(-picture.left, -picture.top).scale(cell, -cell)
    place = to_inches.translate(left, figure.get_figheight() - top) + figure.dpi_scale_trans
    points = cell * _POINTS_AN_INCH
    for shape in picture.shapes:
        if isinstance(shape, Label):
            x, y = shape.centre
            text = Text(x, y + shape.size * 0.33, shape.text, color=shape.colour, parse_math=False, zorder=1)
            # DejaVu, the one font that matplotlib always has, runs wide.
            text.set(size=shape.size * points * 0.88, weight="bold", ha="center", family="DejaVu Sans", transform=place)
            figure.add_artist(text)
            continue
        patch, ink = _patch(shape), shape.ink
        patch.set(facecolor=ink.fill or "none", edgecolor=ink.stroke or "none", linewidth=ink.width * points)
        patch.set(capstyle="round", joinstyle="round", transform=place, snap=False, zorder=1)
        if ink.dash:
            patch.set_linestyle((0, [length / ink.width for length in ink.dash]))
        figure.add_artist(patch)


def png(picture: Picture, cell_pixels: int = 96) -> bytes:
    figure = Figure(figsize=(picture.width, picture.height), dpi=cell_pixels)
    paint(figure, picture, 0, 0, 1)
    buffer = BytesIO()
    figure.savefig(buffer, format="png", dpi=cell_pixels, facecolor="white", metadata={"Software": None})
    return buffer.getvalue()


def _patch(shape: Line | Disc | Box) -> Patch:
    if isinstance(shape, Line):
        return Polygon(shape.points, closed=shape.closed)
    if isinstance(shape, Disc):
        return Circle(shape.centre, shape.radius)
    (x, y), width, height, rounding, _ = shape
    style = BoxStyle("round", pad=0, rounding_size=rounding)
    return FancyBboxPatch((x - width / 2, y - height / 2), width, height, boxstyle=style)
