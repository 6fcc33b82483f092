from dataclasses import replace
from types import SimpleNamespace

import pytest

from studio.core.watch import Watch
from studio.games import GAMES
from studio.workspace.filling.samples import band_of, compared, route_life, sample

BEAMZAG = GAMES["beamzag"]


def test_a_row_says_how_long_its_routes_last_and_what_would_give_more():
    week = BEAMZAG.week
    assert str(route_life(BEAMZAG, week, 0)) == (
        "Its 56 routes run out in about a year, and then come back. 6×6 gives 99; one more mirror gives 210."
    )
    assert "18 weeks, and then filling stops" in str(route_life(BEAMZAG, [week[0]] * 3 + list(week[3:]), 0))
    assert route_life(BEAMZAG, week, 5) is route_life(GAMES["reflection"], GAMES["reflection"].week, 0) is None


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_a_sample_ignores_the_band_that_it_is_to_set(game):
    row = game.week[1]
    found = sample(game, row, None, Watch(), 6)
    moved = sample(game, replace(row, band=row.band._replace(low=900, high=999)), None, Watch(), 6)
    assert [each.board for each in found.boards] == [each.board for each in moved.boards]
    assert found.band.holds(found.boards[3].score)


def test_a_band_leaves_out_the_extremes():
    assert band_of([0, *[10.2] * 10, *[12.7] * 10, 50]) == (10, 13)


def test_a_changed_row_is_compared_with_the_saved_one_and_its_neighbours():
    def around(score, interest=5):
        return SimpleNamespace(scores=[score - 2, score + 2] * 12, interests=[interest - 1, interest + 1] * 12)

    saved, wednesday, friday = around(15), around(10), around(20)
    assert compared(3, saved, around(17, 6), wednesday, friday) == (
        "Harder than the saved Thursday, and more interesting. "
        "It is harder than Wednesday and easier than Friday, so the week still rises."
    )
    assert compared(3, saved, around(19.5, 4), wednesday, friday).endswith(
        "less interesting. It is harder than Wednesday, but not clearly easier than Friday."
    )
    assert (
        compared(6, saved, around(15.5), None, None) == "About as hard as the saved Sunday, and about as interesting."
    )
