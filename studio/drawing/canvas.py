"""Shapes on an HTML canvas, through the calls that ipycanvas offers."""

from collections.abc import Sequence
from math import tau
from typing import Any

from studio.drawing.damage import damage
from studio.drawing.shapes import Box, Disc, Label, Line, Point, Shape
from studio.drawing.svg import FONT


class CanvasPainter:
    """Paints shapes with the point `origin` at the canvas's top left corner, and `scale` pixels to a cell."""

    def __init__(self, canvas: Any, origin: Point, scale: float) -> None:
        self._canvas, self._origin, self._scale = canvas, origin, scale
        self._state: dict[str, object] = {}

    def paint(self, shapes: Sequence[Shape], old: Sequence[Shape] | None = None) -> None:
        """Paint the shapes. Given the `old` ones that the canvas shows, repaint only where they differ."""
        if not old or not shapes:
            self._canvas.clear()
            return self._draw(shapes)
        squares, needed = damage(old, shapes)
        self._canvas.begin_path()
        for row, column in squares:
            # On whole pixels, or the seams would show.
            left, top, right, bottom = map(round, self._at(column - 0.5, row - 0.5) + self._at(column + 0.5, row + 0.5))
            self._canvas.rect(left, top, right - left, bottom - top)
            self._canvas.clear_rect(left, top, right - left, bottom - top)
        # The page may resize the canvas between two calls, which forgets a `save` and would leave the clip for good.
        self._canvas.save()
        self._canvas.clip()
        self._draw(needed)
        self._canvas.restore()

    def _draw(self, shapes: Sequence[Shape]) -> None:
        self._set(line_cap="round", line_join="round", text_align="center")
        for shape in shapes:
            if isinstance(shape, Label):
                x, y = shape.centre
                self._set(fill_style=shape.colour, font=f"bold {shape.size * self._scale:.0f}px {FONT}")
                self._canvas.fill_text(shape.text, *self._at(x, y + shape.size * 0.35))
            elif isinstance(shape, Disc) and not shape.ink.stroke:  # the commonest shape, in one call
                self._set(fill_style=shape.ink.fill)
                self._canvas.fill_circle(*self._at(*shape.centre), round(shape.radius * self._scale, 1))
            else:
                self._outline(shape)
                self._ink(shape)

    def _at(self, x: float, y: float) -> Point:
        return round((x - self._origin[0]) * self._scale, 1), round((y - self._origin[1]) * self._scale, 1)

    def _set(self, **values: object) -> None:
        """Set those of the canvas's attributes that have changed, since setting one costs more than drawing does."""
        for name, value in values.items():
            if self._state.get(name) != value:
                self._state[name] = value
                if name == "dash":
                    self._canvas.set_line_dash(value)
                else:
                    setattr(self._canvas, name, value)

    def _outline(self, shape: Line | Disc | Box) -> None:
        canvas = self._canvas
        canvas.begin_path()
        match shape:
            case Line(points, _, closed):
                for point in points:
                    canvas.line_to(*self._at(*point))
                if closed:
                    canvas.close_path()
            case Disc(centre, radius):
                canvas.arc(*self._at(*centre), round(radius * self._scale, 1), 0, tau)
            case Box((x, y), width, height, rounding):
                signs = ((1, -1), (1, 1), (-1, 1), (-1, -1), (1, -1))
                corners = [self._at(x + across * width / 2, y + down * height / 2) for across, down in signs]
                canvas.move_to(*self._at(x, y - height / 2))
                for index in range(4):
                    canvas.arc_to(*corners[index], *corners[index + 1], round(rounding * self._scale, 1))
                canvas.close_path()

    def _ink(self, shape: Line | Disc | Box) -> None:
        fill, stroke, width, dash = shape.ink
        if fill:
            self._set(fill_style=fill)
            self._canvas.fill()
        if stroke:
            self._set(stroke_style=stroke, line_width=width * self._scale, dash=[n * self._scale for n in dash])
            self._canvas.stroke()
