"""Workspaces of the first difficulty model.

Each fixture has Tuesday's row on Monday, the upper half of the band on Wednesday, a fit that multiplies scores and
bands by ten, and two released days.
"""

import json
import shutil
from functools import partial
from pathlib import Path

import pytest

from studio.core.errors import InputError
from studio.core.recipe import Order
from studio.workspace import Workspace
from studio.workspace.migrations.difficulty_model import upgraded
from studio.workspace.series.settings import read_settings
from studio.workspace.series.weights import undo_weights
from tests.packs import series
from tests.workspace.samples import FROZEN, contents

FITTED = FROZEN.with_name("fitted-1")


@pytest.fixture(params=series.GAMES)
def workspace(request, tmp_path):
    return Workspace(shutil.copytree(FITTED / request.param, tmp_path / "boards"))


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    return partial(series.run, capsys)


def test_a_fit_is_kept_and_the_bands_hold_the_boards_that_they_should(workspace):
    """It stays in force only if today's model still has what it weighed."""
    settings, game = workspace.settings, workspace.game
    assert settings.weights == (settings.fits[-1].weights if game.name == "reflection" else None)
    assert settings.fits[-1].weights["hardest_rung"] > 0 and settings.earlier_bands[1].low == 70
    for day in (1, 4, 6):
        ratings = [game.generator.generate(Order(game.week[day], str(seed)))[1] for seed in range(9)]
        scores = [game.difficulty.model.score(rating.metrics, settings.weights) for rating in ratings]
        assert sum(map(settings.week[day].band.holds, scores)) >= 6


def test_the_bands_from_before_a_fit_move_to_the_new_scale(workspace):
    undo_weights(workspace)
    usual, bands = [row.band for row in workspace.game.week], [row.band for row in workspace.settings.week]
    assert bands[0] == bands[1] == usual[1] and bands[3:] == usual[3:]
    assert bands[2] == pytest.approx((sum(usual[2]) / 2, usual[2].high), abs=0.06)


def test_they_move_once_and_the_designer_is_told_once(workspace, run):
    before, week = contents(workspace.folder), workspace.settings.week
    told = run("list")[2]
    assert "new difficulty model" in told and ("fit again" if workspace.settings.weights else "set aside") in told
    assert run("list")[2] == "" and contents(workspace.folder) == before
    workspace.configure(first_date="2027-01-05", first_number=2)
    assert f"\nmodel = {workspace.game.difficulty.model.version}\n" in workspace.state().settings_text
    assert Workspace("boards").settings.week == week and run("list")[2] == ""


def test_approvals_hold_and_published_days_keep_their_scores(workspace, run):
    def days(path):
        return [(day["date"], day["number"], day["difficulty"]) for day in json.loads(path.read_text())["days"]]

    assert [entry.status for entry in workspace.entries()] == ["published", "published", "approved"]
    released = Path(shutil.copy(FITTED / f"{workspace.game.name}.json", "pack.json"))
    old = days(released)
    status, _, _ = run("export --out again.json --release")
    assert status == 0 and days(Path("again.json"))[:2] == old


def test_typed_settings_are_on_today_s_scale_and_a_newer_model_is_refused():
    typed = "game = 'beamzag'\n[week]\nmonday = { band = [1, 99], guessing = 'Yes' }\n"
    monday = upgraded(read_settings(typed)).week[0]
    assert (monday.band, monday.guessing) == ((1, 99), True)
    assert upgraded(read_settings("format = 1\ngame = 'beamzag'")).week == read_settings("game = 'beamzag'").week
    with pytest.raises(InputError, match="Update the studio"):
        read_settings(f"model = 99\n{typed}")


def test_a_workspace_with_a_record_of_format_2_and_activity_opens_whole():
    state = Workspace(FROZEN.with_name("workspace-2")).state().sound()
    first, second = state.entries
    assert (first.publication.number, first.board.labels.hints) == (1, ((1, 3, "Turn down to the gem"),))
    assert (state.activity(first).decision.by, state.activity(first).starred) == ("Editor A", True)
    assert state.activity(second).needs_changes.cell == (5, 1)
    assert state.series_id == state.settings.id != "" and state.settings.week[6].guessing
    assert state.settings.fits[-1].model == 2 and state.settings.fits[-1].pace and not state.settings.weights
