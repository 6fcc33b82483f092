"""Filling and rerolling under a plan, and changing a period together with its drafts."""

from dataclasses import replace
from itertools import islice

import pytest

import studio
from studio.cli import main
from studio.core.board import Labels
from studio.core.errors import Refused
from studio.core.watch import Watch
from studio.workspace import Workspace
from studio.workspace.filling.fill import candidates, fill
from studio.workspace.planning.periods import change_period, picture_of
from studio.workspace.planning.planner import Planner
from studio.workspace.series.plan import Period
from tests.workspace.samples import HEART, contents, day, plan

SEASON = """
[[periods]]
title = "Compact Thursdays"
from = 2027-01-11
week.thursday = { rows = 6, columns = 6, mirrors = 5 }

[[periods]]
title = "Holiday"
from = 2027-01-04
to = 2027-01-06
difficulty = "harder"

[[periods]]
title = "Rest"
from = 2027-01-07
to = 2027-01-10
difficulty = "easier"

[[periods]]
title = "Valentine"
from = 2027-01-11
to = 2027-01-11
keep = "heart.toml"
"""
CORNER = """
game = "beamzag"
mirrors = 2
beams = [{ laser = "left 2", socket = "right 2" }]
grid = ["*...", "....", "..*.", "...."]
"""
IMPOSSIBLE = Period("Tiny", day(7), week={1: {"rows": 3, "columns": 3, "mirrors": 9}})


@pytest.fixture
def workspace(tmp_path):
    return Workspace.create(tmp_path / "boards")


def on(workspace, number):
    return workspace.state().calendar[day(number)][0]


def change(planner, workspace, old, new):
    return change_period(workspace, planner.history, old, new, True, Watch())


def has_heart(board):
    return set(HEART.holding("*")) <= set(board.holding("*"))


def test_a_season_is_filled_and_rerolled_as_planned_and_nothing_planned_is_a_finding(workspace):
    (workspace.folder / "series" / "heart.toml").write_text(studio.dumps(HEART))
    settings = plan(workspace, SEASON)
    assert fill(workspace, day(0), 14, seed=1, workers=1, quick=True).warnings == []
    table = studio.table(workspace)
    assert list(table["period"]) == [*["Holiday"] * 3, *["Rest"] * 4, "Valentine", *["Compact Thursdays"] * 6]
    assert list(table.index[~table["score"].between(table["band_low"], table["band_high"])]) == [7]
    low, high = settings.week[6].band
    assert table.at[6, "band_high"] == pytest.approx(low + (high - low) / 3, abs=0.01)
    assert (on(workspace, 10).board.size, len(on(workspace, 10).board.answer)) == ((6, 6), 5)
    assert settings.recipe(day(10)).band != settings.week[3].band
    assert set(studio.findings(workspace)["kind"]) <= {"sameness", "trick"}
    assert on(workspace, 3).name.startswith("2027-01-07-thursday-") and "2027-01-11-valentine" in on(workspace, 7).name

    assert all(each.score <= table.at[6, "band_high"] for each in islice(candidates(workspace, day(6), seed=1), 2))
    old = on(workspace, 7)
    Planner(workspace).reroll(day(7), next(candidates(workspace, day(7), seed=2)).board)
    new = workspace.approve(on(workspace, 7))
    assert has_heart(new.board) and (new.title, new.exception) == ("Valentine", "") and new.board != old.board
    assert workspace.entry(old).status == "rejected"


@pytest.mark.parametrize(
    "keys", ["week.tuesday = { rows = 3, columns = 3, mirrors = 9 }", 'to = 2027-01-12\nmotif = "shared_mirror"']
)
def test_a_fill_under_a_period_that_cannot_be_met_names_it_and_writes_nothing(workspace, keys):
    plan(workspace, f'title = "Tiny"\nfrom = 2027-01-11\n{keys}')
    before = contents(workspace.folder)
    with pytest.raises(Refused, match=r"“Tiny” cannot be met.*Nothing was changed"):
        fill(workspace, day(0), 10, seed=1, workers=1, quick=True)
    assert contents(workspace.folder) == before


def test_a_period_replaces_only_plain_generated_drafts_and_undo_takes_it_all_back(workspace):
    fill(workspace, day(0), 5, seed=1, workers=1, quick=True)
    planner, names = Planner(workspace), [entry.name for entry in workspace.entries()]
    workspace.star(names[1])
    workspace.approve(names[2])
    workspace.save(names[3], on(workspace, 3).board.labelled(Labels(author="Ann")))
    workspace.save(names[4], (board := on(workspace, 4).board).painted(board.holding(".")[0], "*"))
    before = contents(workspace.folder)
    with pytest.raises(Refused, match="“Tiny” cannot be met"):
        change(planner, workspace, None, IMPOSSIBLE)
    assert contents(workspace.folder) == before

    wide = Period("Wide", day(0), day(4), week={n: {"columns": 8, "band": [0.0, 999.0]} for n in range(5)})
    done = change(planner, workspace, None, wide)
    assert done.text == "Planned “Wide”, and replaced 1 draft." and done.warning.startswith("4 boards stay")
    assert on(workspace, 0).board.size == (5, 8) and [on(workspace, n).name for n in range(1, 5)] == names[1:]
    planner.history.undo()
    assert contents(workspace.folder) == before


def test_a_special_keeps_its_own_copy_of_the_picture_and_wins_over_a_longer_period_made_later(workspace):
    planner, special = Planner(workspace), Period("Valentine", day(4), day(4), picture=picture_of(HEART))
    made = change(planner, workspace, None, special)
    change(planner, workspace, None, spring := Period("Spring", day(0), day(90)))
    assert Workspace(workspace.folder).settings.plan.periods == (spring, special)
    fill(workspace, day(4), 1, seed=1, quick=True)
    board = on(workspace, 4).board
    renamed = change(planner, workspace, special, replace(special, title="Hearts"))
    assert (board.labels.title, on(workspace, 4).title, on(workspace, 4).board.grid) == (
        "Valentine",
        "Hearts",
        board.grid,
    )
    with pytest.raises(Refused, match="“Valentine” has been changed"):
        planner.history.undo(made)
    for done in (renamed, made):
        planner.history.undo(done)
    assert workspace.settings.plan.periods == (spring,) and not list(workspace.folder.glob("series/pictures/*"))


def test_a_picture_made_of_pieces_gets_more_of_them_so_that_it_can_be_rerolled(tmp_path):
    workspace = Workspace.create(tmp_path, "reflection")
    picture = studio.loads('game = "reflection"\ngrid = [".....", "././.", ".....", "././.", "....."]')
    workspace.add(picture)
    change(Planner(workspace), workspace, None, Period("Square", day(0), day(0), picture=picture_of(picture)))
    [first] = fill(workspace, day(0), 1, seed=1, quick=True).entries
    for board in (first.board, next(candidates(workspace, day(0), seed=1)).board):
        assert set(picture.answer) < set(board.answer) and board.labels.title == "Square"


def test_a_picture_whose_routes_are_used_up_gets_more_pieces(workspace):
    picture = studio.loads(CORNER)
    change(Planner(workspace), workspace, None, Period("Corner", day(0), day(7 * 8), picture=picture_of(picture)))
    mondays = [fill(workspace, day(7 * week), 1, seed=1, quick=True).entries[0].board for week in range(8)]
    assert all(board[1, 1] == "*" for board in mondays)
    assert len(mondays[0].answer) == 2 < len(mondays[-1].answer)


def test_a_move_warns_of_a_band_that_the_plan_asks_for(workspace, capsys):
    [entry] = fill(workspace, day(0), 1, seed=1, quick=True).entries
    plan(workspace, 'title = "Steep"\nfrom = 2027-01-11\nweek.monday = { band = [900, 999] }')
    assert (
        "below the band of 900 to 999 for a Monday of “Steep”" in Planner(workspace).place(entry.name, day(7)).warning
    )
    with pytest.raises(SystemExit):
        main(["move", entry.name, str(day(14)), "--boards", str(workspace.folder)])
    assert "900 to 999" in capsys.readouterr().err
