from itertools import islice

import pytest

import studio
from studio.core.symmetry import SYMMETRIES
from studio.workspace.search.likeness import likeness


@pytest.mark.parametrize(
    "options", [{"mirrors": 4}, {"game": "reflection", "pieces": 6, "corners": True}], ids=["beamzag", "reflection"]
)
def test_a_turned_copy_is_nearest_then_a_board_one_cell_away(options):
    board, *others = islice(studio.generate(rows=5, columns=6, seed=1, **options), 8)
    near = board.painted(board.holding(".")[0], "#")
    for symmetry in SYMMETRIES:
        copy, close, *rest = likeness(board, [board.transformed(symmetry), near.transformed(symmetry), *others])
        assert copy == pytest.approx(1, abs=1e-4)
        assert copy > close > max(rest)
