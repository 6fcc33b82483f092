"""The plan's file, and what it makes a date ask for."""

import datetime as dt
from dataclasses import replace

import pytest

import studio
from studio.core.errors import InputError, Refused
from studio.core.recipe import Band
from studio.workspace import Workspace
from studio.workspace.health import health
from studio.workspace.series.plan import Period
from studio.workspace.series.plan_file import plan_text
from studio.workspace.series.weights import adopt_weights, undo_weights
from tests.workspace.samples import FROZEN, THURSDAY, contents, day, monday, plan, release

TYPED = """# Our spring
[[periods]]
title = "Gentle"  # after the launch
from = 2027-01-04
to = 2027-01-17
difficulty = "easier"
week.monday = { guessing = true }

# The bank holiday
[[periods]]
Title = "Holiday"
from = "11 January 2027"
to = 2027-01-11
difficulty = "Harder"
"""


@pytest.fixture
def workspace(tmp_path):
    """Every weekday has the band 10 to 19."""
    workspace = Workspace.create(tmp_path / "boards")
    workspace.configure(week=[replace(row, band=Band(10, 19)) for row in workspace.settings.week], first_date=day(0))
    return workspace


def test_the_later_period_wins_key_by_key(workspace):
    settings = plan(workspace, TYPED)
    asked = [settings.day_plan(day(number)) for number in (-1, 0, 7, 13, 14)]
    assert [(each.title, each.band, each.recipe.guessing) for each in asked] == [
        ("", (10, 19), False),
        ("Gentle", (10, 13), True),
        ("Holiday", (16, 19), True),
        ("Gentle", (10, 13), False),
        ("", (10, 19), False),
    ]
    assert [each.special for each in asked] == ["", "", "Holiday", "", ""]


def test_a_row_with_the_shape_of_another_weekday_takes_its_band_and_a_typed_band_holds(workspace):
    week = list(workspace.settings.week)
    workspace.configure(week=[week[0], replace(week[1], band=Band(3, 6)), *week[2:]])
    rows = "week.monday = { rows = 6, columns = 6, mirrors = 3 }\nweek.friday = { mirrors = 9, band = [40, 70] }"
    settings = plan(workspace, f'title = "New"\nfrom = 2027-01-11\ndifficulty = "harder"\n{rows}')
    assert (settings.recipe(day(700)).size, settings.recipe(day(700)).band) == ((6, 6), (5, 6))
    assert settings.recipe(day(11)).band == (60, 70)
    assert not settings.misfit(monday(), day(0))
    assert "a Monday of “New”: a grid of 5×5, not 6×6" in settings.misfit(monday(), day(7))


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ('difficulty = "easy"', 'Did you mean "easier"'),
        ("difficulty = easier", "line 9.*words need quotes"),
        ("to = 2027-01-01", "ends on 2027-01-01, before"),
        ('to = "02/03/2027"', "ambiguous"),
        ("to = 2027-02-30", "line 9"),
        ("week.thursday = { mirrors = 99 }", "thursday: mirrors is 99"),
        ("week.thurs = { mirrors = 5 }", 'Did you mean "thursday"'),
        ('motif = "blocked"', 'Did you mean "blocked_way"'),
        ('keep = "heart.toml"', "heart.toml: there is no such file"),
        ('colour = "red"', 'unknown key "colour"'),
    ],
)
def test_a_plan_that_cannot_be_read_names_its_period_and_lets_nothing_change(workspace, line, cause):
    fine = '[[periods]]\ntitle = "Fine"\nfrom = 2027-01-04\n'
    plan(workspace, f'{fine}\n# next\n[[periods]]\ntitle = "Spring"\nfrom = 2027-01-04\n{line}\n\n{fine}')
    before = contents(workspace.folder)
    with pytest.raises(InputError, match=f"plan.toml: the period “Spring”: .*{cause}"):
        workspace.add(monday(), day(0))
    assert contents(workspace.folder) == before and not health(workspace).ok


def test_a_picture_is_followed_as_its_file_comes_and_changes(workspace):
    plan(workspace, 'title = "Gem"\nfrom = 2027-01-07\nto = 2027-01-07\nkeep = "gem.toml"')
    (workspace.folder / "gem.toml").write_text(studio.dumps(monday(3)))
    assert not workspace.state().fault and not workspace.settings.misfit(monday(3), day(3))
    assert "lacks the picture" in workspace.settings.misfit(monday(2), day(3))
    with pytest.raises(Refused, match="picture of the period “Gem”"):
        workspace.trash("gem.toml")
    (workspace.folder / "series" / "gem.toml").write_text(studio.dumps(monday(2)))
    assert not workspace.settings.misfit(monday(2), day(3))


def test_writing_keeps_what_was_typed(workspace):
    gentle, holiday = (settings := plan(workspace, TYPED)).plan.periods
    new = Period('"Quoted" # \\ <b>', day(30), week={3: {"mirrors": 5, "band": [1.0, 2.5]}, 0: {"guessing": True}})
    periods = (replace(gentle, last=day(20)), new, holiday)
    text = plan_text(periods, settings.game, TYPED, (gentle, holiday))
    assert plan(workspace, text).plan.periods == periods
    assert TYPED[TYPED.index("# The bank") :] in text and "# Our spring" in text and "# after the launch" in text


def test_the_frozen_plan_opens():
    settings = Workspace(FROZEN.with_name("plan-1")).state().sound().settings
    assert settings.day_plan(dt.date(2027, 2, 15)).picture.size == (7, 7)
    assert [settings.day_plan(day(number)).shape.size for number in (3, 10, 31)] == [(8, 8), (7, 7), (6, 6)]


def test_a_new_table_leaves_the_past_its_rows_until_it_is_taken_back(workspace, set_today):
    release(workspace, [(workspace.approve(workspace.add(THURSDAY, day(3))), 12.0)])
    set_today(day(12))
    old = workspace.settings.week
    for band in (Band(30, 40), Band(50, 60)):
        workspace.configure(week=[replace(row, size=(9, 9), band=band) for row in old])
        settings = Workspace(workspace.folder).settings
        assert [settings.recipe(day(number)).band for number in (3, 11, 12)] == [(10, 19), (10, 19), band]
    assert workspace.configure(week=old).past == ()


def test_a_fit_moves_a_typed_band_with_its_weekday_and_back(workspace):
    plan(workspace, 'title = "Narrow"\nfrom = 2027-01-04\nweek.monday = { band = [13, 16] }')
    adopt_weights(workspace, workspace.game.difficulty.model.weights, bands=[Band(100, 190)] * 7)
    assert workspace.settings.recipe(day(0)).band == (130, 160)
    undo_weights(workspace)
    assert workspace.settings.recipe(day(0)).band == (13, 16)


def test_approval_and_health_follow_the_plan(workspace):
    early, late = workspace.add(THURSDAY, day(3)), workspace.add(monday(), day(7))
    for entry in (early, late):
        workspace.approve(entry)
    plan(workspace, 'title = "Wide"\nfrom = 2027-01-11\nweek.thursday = { columns = 9, band = [0, 99] }')
    assert workspace.schedule(early, day(10)).status == "lapsed"
    with pytest.raises(Refused, match="does not fit a Thursday of “Wide”"):
        workspace.approve(early)
    assert workspace.schedule(early, day(3)).status == "approved"
    plan(workspace, 'title = "Wide"\nfrom = 2027-01-11\nweek.monday = { columns = 9, band = [0, 99] }')
    assert [problem.name for problem in health(workspace).problems if problem.kind == "misfit"] == [late.name]


def test_an_untitled_board_goes_by_its_number(workspace):
    entry = workspace.add(monday(), day(7))
    assert entry.title == workspace.entry(entry).title == "No. 8"
    workspace.configure(first_number=1405)
    assert workspace.entry(entry).title == "No. 1,412"
    assert workspace.schedule(entry, None).title == "Untitled 5×5"
