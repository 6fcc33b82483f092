"""Shapes as a PNG. They go straight to matplotlib's renderer, since an artist for each would take twice as long."""

from functools import lru_cache
from io import BytesIO
from typing import Any

from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.colors import to_rgba
from matplotlib.font_manager import FontProperties
from matplotlib.image import imsave
from matplotlib.patches import BoxStyle
from matplotlib.path import Path
from matplotlib.textpath import TextPath, text_to_path
from matplotlib.transforms import Affine2D

from studio.drawing.shapes import Box, Disc, Ink, Label, Line, Picture, Shape

_POINTS_AN_INCH = 72
_FONT = FontProperties(family=["DejaVu Sans"], weight="bold", size=100)  # the one font that matplotlib always has
_NARROWING = 0.88  # DejaVu runs wide
_rgba = lru_cache(maxsize=256)(to_rgba)


def png(picture: Picture, cell_pixels: int = 96) -> bytes:
    size = round(picture.width * cell_pixels), round(picture.height * cell_pixels)
    renderer: Any = RendererAgg(*size, cell_pixels)  # at this resolution a cell is an inch
    paper = Box((picture.left, picture.top), 4 * picture.width, 4 * picture.height, 0, Ink("#ffffff"))
    to_pixels = Affine2D().translate(-picture.left, -picture.top).scale(cell_pixels, -cell_pixels).translate(0, size[1])
    pen = renderer.new_gc()
    pen.set_capstyle("round")
    pen.set_joinstyle("round")
    pen.set_snap(False)
    for shape in (paper, *picture.shapes):
        ink = Ink(shape.colour) if isinstance(shape, Label) else shape.ink
        pen.set_foreground(_rgba(ink.stroke or "none"), isRGBA=True)
        pen.set_linewidth(ink.width * _POINTS_AN_INCH if ink.stroke else 0)
        pen.set_dashes(0, [length * _POINTS_AN_INCH for length in ink.dash] or None)
        renderer.draw_path(pen, _outline(shape), to_pixels, _rgba(ink.fill) if ink.fill else None)
    buffer, pixels = BytesIO(), renderer.buffer_rgba()
    options: dict[str, Any] = {"metadata": {"Software": None}, "pil_kwargs": {"compress_level": 3}}
    imsave(buffer, pixels, format="png", origin="upper", dpi=cell_pixels, **options)
    return buffer.getvalue()


@lru_cache(maxsize=8192)  # the boards of a series share most of their shapes
def _outline(shape: Shape) -> Path:
    if isinstance(shape, Line):
        return Path([*shape.points, *shape.points[: shape.closed]], closed=shape.closed)
    if isinstance(shape, Disc):
        return Path.circle(shape.centre, shape.radius)
    x, y = shape.centre
    if isinstance(shape, Label):
        letters, width = _lettering(shape.text)
        scale = shape.size * _NARROWING / _FONT.get_size()
        return letters.transformed(
            Affine2D().translate(-width / 2, 0).scale(scale, -scale).translate(x, y + shape.size * 0.33)
        )
    style = BoxStyle.Round(pad=0, rounding_size=shape.rounding)
    return style(x - shape.width / 2, y - shape.height / 2, shape.width, shape.height, 1)


@lru_cache(maxsize=256)
def _lettering(text: str) -> tuple[Path, float]:
    """Return a label's outline and width."""
    width = text_to_path.get_text_width_height_descent(text, _FONT, ismath=False)[0]
    return TextPath((0, 0), text.replace("$", r"\$"), prop=_FONT), width
