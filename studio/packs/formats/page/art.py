"""The studio's own drawings, as pieces of SVG for the page's script to put together. Each is at row 0, column 0."""

from collections.abc import Iterator, Sequence
from itertools import product

from studio.core.geometry import Port, Side
from studio.core.scene import EITHER_BEAM, Badge, Ray, Scene, Sprite
from studio.drawing import marks
from studio.drawing.badges import badge_shapes
from studio.drawing.board import contents, floor
from studio.drawing.palette import Palette
from studio.drawing.pieces import PIECES, padlock
from studio.drawing.shapes import Disc, Ink, Label, Line, Shape
from studio.drawing.svg import elements

_ORIGIN = (0, 0)
_TEXT = "@"  # where the script puts a number or a letter
_CROWD = 100  # so many beams are drawn thin

Drawings = Iterator[tuple[str, list[Shape]]]


def art(scenes: Sequence[Scene], palette: Palette) -> dict[str, str]:
    """Return all that these scenes and their hints need, by the names that the script asks for."""
    longest = max(side for scene in scenes for side in scene.size)
    badges = {(badge.sprite, badge.style, bool(badge.text)) for scene in scenes for badge in scene.badges}
    drawings = (*_board(scenes, palette), *_badges(badges, palette), *_marks(longest, palette))
    return {name: elements(shapes) for name, shapes in drawings}


def _board(scenes: Sequence[Scene], palette: Palette) -> Drawings:
    for size in sorted({scene.size for scene in scenes}):
        yield "floor {} {}".format(*size), floor(size, palette)[1:]  # the page itself is the ground
    for (sprite, draw), lit in product(PIECES.items(), (False, True)):
        yield f"{sprite} {lit:d}", draw(_ORIGIN, lit, palette)
    yield "hinted", [Disc(_ORIGIN, 0.16, Ink(palette.floor)), *padlock(_ORIGIN, 0.38, palette)]
    for style in (0, 1, EITHER_BEAM):
        beam, both = (_rays([Ray((_ORIGIN,), style, stopped)], palette) for stopped in (False, True))
        yield f"beam {style}", beam
        yield f"spark {style}", both[len(beam) :]
    yield "thin beam", _rays([Ray((_ORIGIN,))] * _CROWD, palette)[:1]


def _badges(kinds: set[tuple[Sprite, int, bool]], palette: Palette) -> Drawings:
    for (sprite, style, has_text), side, lit in product(sorted(kinds), Side, (False, True)):
        for unmet in (False, True) if has_text else (False,):
            badge = Badge(Port(side, 1), sprite, _TEXT if has_text else "", style, lit, unmet)
            yield f"{sprite} {side} {style} {lit:d} {unmet:d}", badge_shapes(badge, _ORIGIN, palette)


def _marks(longest: int, palette: Palette) -> Drawings:
    """Yield the parts of a hint's frames, for boards with at most `longest` cells a side."""
    yield "lit", marks.lit_mark(_ORIGIN, palette)
    yield "failing", marks.failing_mark(_ORIGIN, palette)
    yield "cross", marks.cross_mark(_ORIGIN, palette)
    yield "cleared", [marks.cleared_mark(_ORIGIN, palette)]
    # A shaded line may run out to a port at each end.
    for length in range(longest + 2):
        for last in (0, length), (length, 0):
            yield "line {} {}".format(*last), [marks.shaded_line((_ORIGIN, last), palette)]
            yield "possible line {} {}".format(*last), [marks.shaded_line((_ORIGIN, last), palette, is_sure=False)]
    for too_many in (False, True):
        yield f"count {too_many:d}", _with_any_text(marks.count_mark(_ORIGIN, 0, too_many, palette))
    yield "letter", marks.line_letter(_ORIGIN, _TEXT, palette)
    for sprite, over_another in product(PIECES, (False, True)):
        held = Sprite.LASER if over_another else None  # any sprite but its own
        yield f"ghost {sprite} {over_another:d}", marks.ghost_piece(_ORIGIN, sprite, held, palette)
    for style in (0, 1):
        yield f"tried beam {style}", marks.tried_beam(Ray((_ORIGIN,), style), (1, 1), palette)
    for down, right in (0, 1), (1, 0), (0, -1), (-1, 0):
        yield f"arrow {down},{right}", [_arrowhead(down, right, palette)]


def _with_any_text(shapes: list[Shape]) -> list[Shape]:
    return [each._replace(text=_TEXT) if isinstance(each, Label) else each for each in shapes]


def _arrowhead(down: int, right: int, palette: Palette) -> Shape:
    """Return the arrowhead of a try's beam, taken from a beam that runs one cell from the middle of a 3×3 grid."""
    head = marks.tried_beam(Ray(((2, 2), (2 + down, 2 + right))), (3, 3), palette)[-1]
    assert isinstance(head, Line)
    return head._replace(points=tuple((x - 2 - right / 2, y - 2 - down / 2) for x, y in head.points))


def _rays(rays: Sequence[Ray], palette: Palette) -> list[Shape]:
    return contents(Scene((1, 1), (), (), tuple(rays), (), ""), palette)
