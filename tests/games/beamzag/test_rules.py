"""The tracer, and what it shows and says."""

from dataclasses import replace

import pytest

from studio.core.scene import Light, Sprite
from studio.core.symmetry import SYMMETRIES
from studio.games.beamzag.beams import first_difference, is_answer, par, route, trace
from studio.games.beamzag.board import Beam
from studio.games.beamzag.lessons import WORKED_EXAMPLE
from studio.games.beamzag.scene import report, scene, why_not
from tests.games.beamzag.literal import assorted, drawn, shine

ANSWER = WORKED_EXAMPLE.answer
SWAPPED = drawn("... ./. ...", 1, "left 2", "bottom 2", "right 2", "top 2")


@pytest.mark.parametrize(
    ("mirrors", "end", "port", "dark"),
    [([], "lost", "right 2", [(3, 3)]), ([(2, 3, "\\")], "wall", "None", []), (ANSWER, "socket", "bottom 1", [])],
)
def test_the_worked_example_step_by_step(mirrors, end, port, dark):
    outcome = trace(WORKED_EXAMPLE, mirrors)
    assert (outcome.paths[0].end, str(outcome.paths[0].port), outcome.dark) == (end, port, dark)
    assert outcome.won == (end == "socket")


def test_twin_beams_must_each_reach_their_own_socket():
    assert [path.end for path in trace(SWAPPED).paths] == ["wrong socket"] * 2
    assert is_answer(SWAPPED, ((2, 2, "\\"),))


def test_beams_go_where_the_literal_rules_send_them():
    for board in assorted(1, 80, (3, 5, 8), (2, 4, 6)):
        mirrors = {piece[:2]: piece[2] for piece in board.answer}
        expected = [shine(board.size, board.holding("#"), beam.laser, mirrors) for beam in board.beams]
        assert [(path.cells, path.stop) for path in trace(board).paths] == expected


def test_what_is_not_an_answer():
    assert is_answer(WORKED_EXAMPLE, ANSWER)
    assert is_answer(replace(WORKED_EXAMPLE, tray=4), ANSWER)
    assert not is_answer(replace(WORKED_EXAMPLE, tray=2), ANSWER)
    assert not is_answer(replace(WORKED_EXAMPLE, tray=4), ((1, 1, "/"), *ANSWER))
    assert not is_answer(WORKED_EXAMPLE.painted((2, 4), "*"), ANSWER)
    assert not is_answer(WORKED_EXAMPLE.painted((2, 4), "#"), ANSWER)
    assert not is_answer(WORKED_EXAMPLE.painted((1, 1), "*"), ANSWER)


def test_par_and_where_answers_part():
    assert par(ANSWER) == 4
    assert first_difference(WORKED_EXAMPLE, ANSWER, ((2, 3, "\\"), (4, 1, "/"), (4, 3, "/"))) == (2, 3)
    assert first_difference(WORKED_EXAMPLE, ANSWER, ((1, 1, "/"), (2, 4, "/"))) == (2, 4)


def test_a_route_ignores_clues_symmetry_and_direction():
    laser, socket = WORKED_EXAMPLE.beams[0]
    copies = [WORKED_EXAMPLE.transformed(symmetry) for symmetry in SYMMETRIES]
    copies += [WORKED_EXAMPLE.painted((1, 1), "#"), replace(WORKED_EXAMPLE, beams=(Beam(socket, laser),))]
    assert {route(copy) for copy in copies} == {route(WORKED_EXAMPLE)}
    assert route(WORKED_EXAMPLE.with_answer([(2, 1, "\\")])) != route(WORKED_EXAMPLE)


@pytest.mark.parametrize(
    ("board", "reason"),
    [
        (WORKED_EXAMPLE, None),
        (WORKED_EXAMPLE.puzzle, "The beam is lost at right 2."),
        (WORKED_EXAMPLE.painted((3, 2), "#"), "The beam stops at the wall in row 3, column 2."),
        (WORKED_EXAMPLE.painted((1, 1), "*"), "The gem at row 1, column 1 stays dark."),
        (WORKED_EXAMPLE.painted((1, 1), "*").painted((1, 2), "*"), "2 gems stay dark: (1,1) and (1,2)."),
        (WORKED_EXAMPLE.painted((1, 1), "/"), "4 mirrors are laid, but the tray holds 3."),
        (replace(WORKED_EXAMPLE, tray=4).painted((1, 1), "/"), "No beam hits the mirror at row 1, column 1."),
        (replace(WORKED_EXAMPLE, tray=4), "They win with 1 mirror left in the tray."),
        (SWAPPED, "The round beam ends in the wrong socket at top 2."),
    ],
)
def test_why_the_intended_mirrors_are_not_an_answer(board, reason):
    assert why_not(board) == reason


def test_the_report_names_each_beam_s_ends():
    assert [(beam["from"], beam["to"]) for beam in report(SWAPPED).data["beams"]] == [
        ("left 2", "top 2"),
        ("right 2", "bottom 2"),
    ]
    blocked = report(WORKED_EXAMPLE.painted((2, 1), "#"))
    assert (blocked.data["beams"][0]["to"], blocked.data["won"]) == (None, False)


def test_a_scene_lights_what_the_beam_touches():
    seen = scene(WORKED_EXAMPLE.painted((1, 1), "/"), Light.USUAL)
    assert seen.rays[0].points == ((2, 0), (2, 4), (3, 4), (3, 1), (5, 1))
    assert [tile.cell for tile in seen.tiles if tile.lit and tile.sprite is Sprite.GEM] == [(2, 2), (3, 3)]
    assert [tile.cell for tile in seen.tiles if tile.flagged] == [(1, 1)]
    assert (seen.supplies[0].total, seen.supplies[0].laid) == (3, 4)
    assert "Every gem is lit." in seen.description


def test_a_beam_that_is_blocked_at_once_stops_short_of_the_wall():
    (ray,) = scene(WORKED_EXAMPLE.painted((2, 1), "#"), Light.USUAL).rays
    assert ray.stopped
    assert 0 < ray.points[-1][1] < 1


def test_a_scene_with_the_light_off_gives_nothing_away():
    seen = scene(WORKED_EXAMPLE.puzzle, Light.OFF)
    assert not seen.rays
    assert not any(thing.lit for thing in (*seen.tiles, *seen.badges))
    assert "beam" not in seen.description
