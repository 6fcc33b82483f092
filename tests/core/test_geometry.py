from itertools import product

import pytest

from studio.core.errors import BoardError
from studio.core.geometry import DOWN, LEFT, RIGHT, UP, Port, Side, cells, inside, port_at, ports, reflected
from studio.core.symmetry import FLIP_SIDEWAYS, FLIP_UPSIDE_DOWN, SYMMETRIES, TURN_RIGHT

SIZE = (3, 5)
GRID = ("/\\|=.", "L7JF#", "*OW..")
JOINS = {
    "|": [{UP, DOWN}],
    "=": [{LEFT, RIGHT}],
    "L": [{UP, RIGHT}],
    "7": [{LEFT, DOWN}],
    "J": [{LEFT, UP}],
    "F": [{DOWN, RIGHT}],
    "/": [{LEFT, UP}, {DOWN, RIGHT}],
    "\\": [{UP, RIGHT}, {LEFT, DOWN}],
}


def test_every_port_is_a_square_beside_the_grid_that_faces_it():
    assert len(set(ports(SIZE))) == 16
    for port in ports(SIZE):
        row, column = port.outside(SIZE)
        assert not inside(SIZE, (row, column))
        assert inside(SIZE, (row + port.inward[0], column + port.inward[1]))
        assert port_at(SIZE, (row, column)) == Port.parse(str(port)) == port
    assert Port(Side.RIGHT, 2).outside(SIZE) == (2, 6)


def test_corners_and_cells_have_no_port():
    assert {port_at(SIZE, square) for square in [(0, 0), (4, 6), (0, 6), (-1, 2), *cells(SIZE)]} == {None}


@pytest.mark.parametrize("text", ["", "left", "2 left", "left two", "left 2 3", "left " + "9" * 5000, None, 3])
def test_what_is_not_a_port(text):
    with pytest.raises(BoardError, match="is not a port") as refusal:
        Port.parse(text)
    assert len(str(refusal.value)) < 150


def test_mirrors_turn_on_either_face():
    assert [reflected(heading, "/") for heading in (RIGHT, UP, LEFT, DOWN)] == [UP, RIGHT, DOWN, LEFT]
    assert [reflected(heading, "\\") for heading in (RIGHT, UP, LEFT, DOWN)] == [DOWN, LEFT, UP, RIGHT]


def test_the_named_symmetries():
    grid = ("*..", "..#")
    assert TURN_RIGHT.grid(grid) == (".*", "..", "#.")
    assert FLIP_SIDEWAYS.grid(grid) == ("..*", "#..")
    assert FLIP_UPSIDE_DOWN.grid(grid) == ("..#", "*..")
    assert len({symmetry.grid(GRID) for symmetry in SYMMETRIES}) == 8


@pytest.mark.parametrize("symmetry", SYMMETRIES)
def test_cells_ports_and_grids_move_together(symmetry):
    turned, size = symmetry.grid(GRID), symmetry.size(SIZE)
    assert symmetry.inverse.grid(turned) == GRID
    for row, column in cells(SIZE):
        new_row, new_column = symmetry.cell(SIZE, (row, column))
        assert turned[new_row - 1][new_column - 1] == symmetry.glyphs(GRID[row - 1][column - 1])
    assert [symmetry.inverse.port(size, symmetry.port(SIZE, port)) for port in ports(SIZE)] == ports(SIZE)


def test_a_turned_piece_joins_the_turned_sides():
    for symmetry, (glyph, joins) in product(SYMMETRIES, JOINS.items()):
        moved = [{symmetry.cell((3, 3), (2 + down, 2 + right)) for down, right in join} for join in joins]
        for join in JOINS[symmetry.glyphs(glyph)]:
            assert {(2 + down, 2 + right) for down, right in join} in moved
