"""A ghost must not hide what it is compared with."""

from dataclasses import replace

from studio.core.scene import Ray, Sprite, Tile
from studio.drawing.marks import Marks, mark_shapes
from studio.drawing.palette import LIGHT
from studio.drawing.shapes import Box, Line
from studio.games.beamzag.game import BEAMZAG
from studio.games.beamzag.lessons import WORKED_EXAMPLE

SCENE = BEAMZAG.rules.scene(WORKED_EXAMPLE)


def drawn(tiles=(), rays=()):
    return mark_shapes(SCENE, Marks(tried=replace(SCENE, tiles=tiles, rays=rays)), LIGHT)


def test_a_ghost_beam_keeps_off_the_ports():
    beam = next(shape for shape in drawn(rays=(Ray(((2, 0), (2, 3), (5, 3))),)) if isinstance(shape, Line))
    assert (beam.points[0][0], beam.points[-1][1]) == (0.5, 4.5)


def test_a_ghost_piece_is_small_only_where_the_cell_holds_another():
    def width(cell):
        return max(shape.width for shape in drawn((Tile(cell, Sprite.SLASH),)) if isinstance(shape, Box))

    assert width((2, 4)) < 0.5 < width((1, 1))
