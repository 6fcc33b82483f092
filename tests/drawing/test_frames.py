import studio
from studio.core.hints import HintFrame
from studio.core.scene import Ray
from studio.drawing.frames import crossed_cells, frame_picture, frame_view
from studio.drawing.palette import LIGHT
from studio.drawing.shapes import Disc, Label, Line
from studio.games.beamzag.game import BEAMZAG
from studio.games.beamzag.lessons import WORKED_EXAMPLE


def tried(pieces, fault, failing=()):
    rays = BEAMZAG.rules.scene(WORKED_EXAMPLE.with_answer(pieces)).rays
    return HintFrame("", ghosts=pieces, ghost_rays=rays, failing=failing, fault=fault)


def red_discs(frame):
    shapes = frame_picture(WORKED_EXAMPLE, frame).shapes
    return [shape.centre for shape in shapes if isinstance(shape, Disc) and shape.ink.fill == LIGHT.bad]


def test_a_frame_hides_the_answer_and_lights_the_gems_of_its_try():
    scene, marks = frame_view(WORKED_EXAMPLE, tried(((2, 1, "/"),), "lost"))
    assert [(tile.cell, tile.lit) for tile in scene.tiles] == [((2, 2), False), ((3, 3), False), ((4, 3), False)]
    scene, marks = frame_view(WORKED_EXAMPLE, tried(((2, 3, "\\"),), "wall", ((4, 3),)))
    assert [tile.cell for tile in scene.tiles if tile.lit] == [(2, 2), (3, 3)]
    assert [tile.cell for tile in marks.tried.tiles] == [(2, 3)] and scene.supplies[0].laid == 1


def test_a_try_runs_through_the_centres_of_its_cells():
    frame = HintFrame("", ghost_rays=(Ray(((2, 0), (2, 3), (3.5, 3))),))
    lines = [shape for shape in frame_picture(WORKED_EXAMPLE, frame).shapes if isinstance(shape, Line)]
    assert ((0.5, 2), (3, 2), (3, 3.5)) in [line.points for line in lines if line.ink.stroke == LIGHT.ghost]


def test_a_try_is_marked_where_it_fails():
    [(x, y)] = red_discs(tried(((2, 3, "\\"),), "wall", ((4, 3),)))
    assert (round(y), round(x)) == (4, 3)
    [(x, y)] = red_discs(tried(((2, 1, "/"),), "lost"))
    assert x == 1 and 0.4 < y < 0.6


def test_a_try_with_too_many_mirrors_has_them_counted_along_its_beam():
    board = studio.edit(WORKED_EXAMPLE, mirrors=2)
    shapes = frame_picture(board, tried(WORKED_EXAMPLE.answer, "tray"), small=True).shapes
    labels = [(shape.text, *map(round, shape.centre[::-1])) for shape in shapes if isinstance(shape, Label)]
    assert labels == [("1", 2, 4), ("2", 3, 4), ("3", 3, 1)]
    assert sum(isinstance(shape, Disc) and shape.ink.fill == LIGHT.bad for shape in shapes) == 1


def test_a_ray_that_begins_between_two_cells_crosses_only_those_whose_centres_it_passes():
    assert crossed_cells([Ray(((6, 1.5), (6, 1), (4.5, 1)))]) == [(6, 1), (5, 1)]
    assert crossed_cells([Ray(((4.5, 1), (5.5, 1))), Ray(((2, 0), (2, 0.5)))]) == [(5, 1), (2, 0)]
