"""Shapes as the operators of a PDF page. Boards share most of their shapes, so each is worked out once."""

from functools import lru_cache

from matplotlib.path import Path

from studio.drawing.page import outline
from studio.drawing.shapes import Ink, Label, Picture, Shape


def operators(picture: Picture, x: float, y: float, cell: float) -> bytes:
    """With its top left corner `x` and `y` points from the bottom left of the page, and cells of `cell` points."""
    place = f"{cell:.4f} 0 0 {-cell:.4f} {x - picture.left * cell:.3f} {y + picture.top * cell:.3f}"
    return f"\nq {place} cm 1 J 1 j\n{''.join(map(_shape, picture.shapes))}Q\n".encode()


@lru_cache(maxsize=16384)
def _shape(shape: Shape) -> str:
    ink = Ink(shape.colour) if isinstance(shape, Label) else shape.ink
    if not (ink.fill or ink.stroke):
        return ""
    fill = fill_colour(ink.fill) if ink.fill else ""
    stroke = f"{fill_colour(ink.stroke).upper()}{ink.width:.4f} w [{_numbers(*ink.dash)}] 0 d " if ink.stroke else ""
    return f"{fill}{stroke}{_path(outline(shape))} {'B' if fill and stroke else 'f' if fill else 'S'}\n"


@lru_cache(maxsize=256)
def fill_colour(colour: str) -> str:
    """What is see-through is mixed with white, and a gray takes black ink alone, as printers ask."""
    red, green, blue, opacity = (byte / 255 for byte in bytes.fromhex(f"{colour[1:]}ff"[:8]))
    mixed = [1 - (1 - share) * opacity for share in (red, green, blue)]
    return f"{_numbers(mixed[0])} g " if red == green == blue else f"{_numbers(*mixed)} rg "


def _path(path: Path) -> str:
    parts, x, y = [], 0.0, 0.0
    for array, code in path.iter_segments(simplify=False):
        points = array.tolist()
        if code == Path.CURVE3:  # PDF has only cubic curves
            a, b, c, d = points
            points = [(x + 2 * a) / 3, (y + 2 * b) / 3, (c + 2 * a) / 3, (d + 2 * b) / 3, c, d]
        word = "m" if code == Path.MOVETO else "l" if code == Path.LINETO else "c"
        parts.append("h" if code == Path.CLOSEPOLY else f"{_numbers(*points)} {word}")
        x, y = points[-2:]
    return " ".join(parts)


def _numbers(*values: float) -> str:
    return " ".join(f"{round(value, 3) + 0:g}" for value in values)
