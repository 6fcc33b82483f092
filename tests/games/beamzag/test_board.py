"""Boards as values, their keys in a file, and the editor's operations on them."""

from dataclasses import replace
from itertools import product

import pytest

from studio.core.board import Labels
from studio.core.errors import BoardError
from studio.core.geometry import Port
from studio.core.symmetry import SYMMETRIES
from studio.games.beamzag import editing, fields
from studio.games.beamzag.beams import is_answer
from studio.games.beamzag.board import Beam
from studio.games.beamzag.lessons import WORKED_EXAMPLE
from studio.games.beamzag.week import WEEK
from tests.games.beamzag.literal import assorted, drawn

BOARDS = list(assorted(1, 30, (3, 4, 6), (1, 2, 3)))
KEYS = fields.write(WORKED_EXAMPLE)


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"mirrors": 0}, "limit is 1 to 20"),
        ({"mirrors": 21}, "limit is 1 to 20"),
        ({"mirrors": "three"}, 'mirrors: "three"'),
        ({"grid": ["...", "..."]}, "2 rows; the limit is 3 to 16"),
        ({"grid": ["." * 17] * 3}, "17 columns"),
        ({"grid": ["....", "....", "...", "...."]}, "row 3 has 3 cells"),
        ({"grid": ["....", "..?.", "...."]}, 'row 2, column 3: unknown glyph "?"'),
        ({"beams": []}, "limit is 1 or 2"),
        ({"beams": KEYS["beams"] * 3}, "limit is 1 or 2"),
        ({"beams": KEYS["beams"] * 2}, 'the laser and the second laser share the port "left 2"'),
        ({"beams": [{"laser": "left 5", "socket": "top 1"}]}, '"left 5" is off the edge'),
        ({"beams": [{"laser": "left 1", "socket": "top 0"}]}, '"top 0" is off the edge'),
        ({"beams": [{"laser": "west 1", "socket": "top 1"}]}, 'number 1: "west 1" is not a port'),
        ({"beams": [{"laser": "left 1"}]}, '"socket" is missing'),
        ({"mirors": 3}, 'Did you mean "mirrors"?'),
    ],
)
def test_a_board_that_cannot_exist_says_why(keys, message):
    with pytest.raises(BoardError) as refusal:
        fields.read(KEYS | keys)
    assert message in str(refusal.value)


def test_reading_undoes_writing():
    assert [fields.read(fields.write(board)) for board in BOARDS] == BOARDS
    assert fields.read(KEYS | {"beams": {"Laser": "LEFT2", "socket": " bottom 1 "}}) == WORKED_EXAMPLE.labelled(
        Labels()
    )


def test_an_edit_gives_a_new_board():
    assert WORKED_EXAMPLE.painted((1, 1), "#")[1, 1] == "#"
    assert WORKED_EXAMPLE[1, 1] == "."
    assert len({WORKED_EXAMPLE, WORKED_EXAMPLE.painted((1, 1), "#").painted((1, 1), ".")}) == 1
    assert WORKED_EXAMPLE.puzzle.with_answer(WORKED_EXAMPLE.answer).grid == WORKED_EXAMPLE.grid
    with pytest.raises(BoardError, match="off the grid"):
        WORKED_EXAMPLE.painted((0, 1), "#")


def test_the_fingerprint_is_of_the_puzzle_alone_and_never_changes():
    assert WORKED_EXAMPLE.fingerprint == WORKED_EXAMPLE.puzzle.fingerprint == "7737129d4ba08104"
    others = [
        WORKED_EXAMPLE.painted((1, 1), "#"),
        replace(WORKED_EXAMPLE, tray=4),
        WORKED_EXAMPLE.moved("laser", Port.parse("left 1")),
    ]
    for name in ("fingerprint", "identity"):
        assert len({getattr(board, name) for board in (WORKED_EXAMPLE, *others)}) == 4


def test_identity_ignores_turns_flips_and_the_order_and_direction_of_beams():
    for board in [*BOARDS, drawn("... .*. ...", 2, "left 1", "top 2", "right 2", "top 3")]:
        backwards = replace(board, beams=(*board.beams[1:], Beam(*reversed(board.beams[0]))))
        assert {copy.transformed(s).identity for copy in (board, backwards) for s in SYMMETRIES} == {board.identity}


def test_identity_tells_which_laser_goes_with_which_socket():
    one = drawn("#.. ... ...", 2, "left 2", "top 3", "right 2", "bottom 1")
    assert one.identity != drawn("#.. ... ...", 2, "left 2", "bottom 1", "right 2", "top 3").identity


def test_turning_carries_the_answer_along_and_can_be_undone():
    for board, symmetry in product(BOARDS, SYMMETRIES):
        turned = board.transformed(symmetry)
        assert is_answer(turned, turned.answer) == is_answer(board, board.answer)
        assert turned.transformed(symmetry.inverse) == board


def test_a_fixture_moved_onto_another_changes_places_with_it():
    laser, socket = WORKED_EXAMPLE.beams[0]
    assert WORKED_EXAMPLE.moved("laser", socket).beams == (Beam(socket, laser),)
    with pytest.raises(BoardError, match="no second laser"):
        WORKED_EXAMPLE.moved("second laser", socket)


def test_growing_loses_nothing_and_shrinking_names_every_loss():
    grown, losses = WORKED_EXAMPLE.reframed((6, 7), (1, 2))
    assert not losses
    assert is_answer(grown, grown.answer)
    assert grown.reframed((4, 4), (-1, -2)) == (WORKED_EXAMPLE, [])
    assert WORKED_EXAMPLE.reframed((3, 3), (0, -1))[1] == [
        "the mirror at row 3, column 1 is gone",
        "the wall at row 4, column 3 is gone",
        "the socket moved to bottom 1",
    ]


def test_fixtures_crowded_off_a_side_each_find_a_port():
    board = drawn("... ... ... ... ... ... ...", 1, "left 4", "left 5", "left 6", "left 7")
    shrunk, losses = board.reframed((3, 3), (0, 0))
    assert len(set(shrunk.fixtures.values())) == len(losses) == 4


@pytest.mark.parametrize("recipe", [*WEEK, replace(WEEK[6], size=(3, 3))])
def test_a_blank_board_fits_its_recipe(recipe):
    board = editing.blank(recipe)
    assert (board.size, editing.misfits(board, recipe), board.holding("*#/\\")) == (recipe.size, [], [])


def test_misfits_are_named():
    assert editing.misfits(WORKED_EXAMPLE, WEEK[6]) == ["3 mirrors, not 6", "1 laser, not 2"]


def test_settings_set_what_they_show():
    for board, (name, value) in product(BOARDS, [("twin", 1), ("twin", 0), ("mirrors", 20)]):
        new = editing.with_setting(board, name, value)
        assert {setting.name: setting.value for setting in editing.settings(new)}[name] == value
        assert (new.grid, new.beams[0]) == (board.grid, board.beams[0])
        tools = editing.tools(new)
        assert {tool.name for tool in tools if not tool.glyphs} == set(new.fixtures)
        assert len({tool.key for tool in tools} - set("euyz")) == len(tools)
