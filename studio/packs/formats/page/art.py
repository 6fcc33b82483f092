"""The studio's own drawings, as pieces of SVG for the page's script to put together. Each is at row 0, column 0."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import product

from studio.core.geometry import Cell, Port, Side
from studio.core.scene import Badge, Ray, Scene, Sprite, Tile
from studio.drawing.badges import badge_shapes
from studio.drawing.board import contents, floor
from studio.drawing.marks import Marks, mark_shapes
from studio.drawing.palette import Palette
from studio.drawing.pieces import PIECES, padlock
from studio.drawing.shapes import Disc, Ink, Shape
from studio.drawing.svg import elements

_ORIGIN = (0, 0)
_TEXT = "@"  # where the script puts a clue's number


def art(scenes: Sequence[Scene], palette: Palette) -> dict[str, str]:
    """By the names that `drawing.js` asks for."""
    return {name: elements(shapes) for name, shapes in _drawings(scenes, palette)}


def _drawings(scenes: Sequence[Scene], palette: Palette) -> Iterator[tuple[str, list[Shape]]]:
    for size in sorted({scene.size for scene in scenes}):
        yield "floor {} {}".format(*size), floor(size, palette)[1:]  # the page itself is the ground
    for (sprite, draw), lit in product(PIECES.items(), (False, True)):
        yield f"{sprite} {lit:d}", draw(_ORIGIN, lit, palette)
    yield "hinted", [Disc(_ORIGIN, 0.16, Ink(palette.floor)), *padlock(_ORIGIN, 0.38, palette)]
    yield from _badges({(b.sprite, b.style, bool(b.text)) for scene in scenes for b in scene.badges}, palette)
    yield from _wrong_moves(palette)
    for style in (0, 1):
        beam, both = (_ray(Ray((_ORIGIN,), style, stopped), palette) for stopped in (False, True))
        yield f"beam {style}", beam
        yield f"spark {style}", both[len(beam) :]


def _badges(kinds: set[tuple[Sprite, int, bool]], palette: Palette) -> Iterator[tuple[str, list[Shape]]]:
    for (sprite, style, has_text), side, lit in product(sorted(kinds), Side, (False, True)):
        for unmet in (False, True)[: 1 + has_text]:
            badge = Badge(Port(side, 1), sprite, _TEXT * has_text, style, lit, unmet)
            yield f"{sprite} {side} {style} {lit:d} {unmet:d}", badge_shapes(badge, _ORIGIN, palette)


def _wrong_moves(palette: Palette) -> Iterator[tuple[str, list[Shape]]]:
    """The parts of a hint's case, as the studio draws them."""
    blank = Scene((1, 1), (), (), (), (), "")

    def drawn(wrong: Scene, failing: tuple[Cell, ...] = ()) -> list[Shape]:
        return mark_shapes(blank, Marks(tried=wrong, failing=failing), palette)

    yield "failing", (failing := drawn(blank, (_ORIGIN,)))
    both = drawn(replace(blank, rays=(Ray((_ORIGIN,), stopped=True),)))
    beam = drawn(replace(blank, rays=(Ray((_ORIGIN,)),)), (_ORIGIN,))[: -len(failing)]
    yield "wrong beam", beam
    yield "wrong end", both[len(beam) :]
    for sprite in PIECES:
        yield f"wrong {sprite}", drawn(replace(blank, tiles=(Tile(_ORIGIN, sprite),)))


def _ray(ray: Ray, palette: Palette) -> list[Shape]:
    return contents(Scene((1, 1), (), (), (ray,), (), ""), palette)
