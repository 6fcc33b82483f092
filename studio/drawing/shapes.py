"""The four shapes that every painter knows.

The unit is one cell: the centre of row r, column c is at x = c, y = r. Colours are `#rrggbb` or
`#rrggbbaa`, and empty for none. Lines have round ends and joins.
"""

from typing import NamedTuple

Point = tuple[float, float]


class Ink(NamedTuple):
    fill: str = ""
    stroke: str = ""
    width: float = 0.0
    dash: tuple[float, ...] = ()


class Line(NamedTuple):
    points: tuple[Point, ...]
    ink: Ink
    closed: bool = False


class Disc(NamedTuple):
    centre: Point
    radius: float
    ink: Ink


class Box(NamedTuple):
    centre: Point
    width: float
    height: float
    rounding: float
    ink: Ink


class Label(NamedTuple):
    """Bold text, centred on a point."""

    centre: Point
    text: str
    size: float
    colour: str


Shape = Line | Disc | Box | Label


class Picture(NamedTuple):
    """Shapes, back to front, and the rectangle that holds them."""

    shapes: list[Shape]
    left: float
    top: float
    width: float
    height: float
    description: str = ""


def faded(colour: str, opacity: float) -> str:
    return f"{colour[:7]}{round(opacity * 255):02x}"


def pen(colour: str, width: float, *dash: float) -> Ink:
    return Ink(stroke=colour, width=width, dash=dash)


def around(centre: Point, *offsets: Point) -> tuple[Point, ...]:
    return tuple((centre[0] + x, centre[1] + y) for x, y in offsets)


def scaled(shape: Shape, about: Point, scale: float, to: Point | None = None) -> Shape:
    """Return the shape enlarged or shrunk about a point. With `to`, it is also moved so that the point lies there."""
    x, y = to or about

    def moved(point: Point) -> Point:
        return x + (point[0] - about[0]) * scale, y + (point[1] - about[1]) * scale

    if isinstance(shape, Label):
        return shape._replace(centre=moved(shape.centre), size=shape.size * scale)
    ink = shape.ink._replace(width=shape.ink.width * scale, dash=tuple(each * scale for each in shape.ink.dash))
    if isinstance(shape, Line):
        return Line(tuple(map(moved, shape.points)), ink, shape.closed)
    if isinstance(shape, Disc):
        return Disc(moved(shape.centre), shape.radius * scale, ink)
    return Box(moved(shape.centre), shape.width * scale, shape.height * scale, shape.rounding * scale, ink)
