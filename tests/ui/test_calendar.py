"""What the calendar decides, with no widget."""

import datetime as dt

import pytest

from studio.core.board import Labels
from studio.core.errors import InputError, Refused
from studio.core.recipe import WEEKDAYS
from studio.games import GAMES
from studio.ui.calendar import forms, month
from studio.workspace import Workspace
from studio.workspace.approval import approve_all
from studio.workspace.filling.fill import candidates, fill
from studio.workspace.health import health
from studio.workspace.planner import Planner
from studio.workspace.review_item import review_item
from studio.workspace.review_queue import ReviewQueue
from tests.workspace.samples import release


def day(number):
    """Day 6 is a Monday."""
    return dt.date(2031, 1, 1) + dt.timedelta(number - 1)


@pytest.fixture
def workspace(tmp_path):
    workspace = Workspace.create(tmp_path / "boards")
    fill(workspace, day(6), 9, seed=1, workers=1)
    return workspace


def on(workspace, number):
    return next(iter(workspace.state().calendar.get(day(number), ())), None)


def standing(workspace):
    return {entry.name: (entry.date, entry.status) for entry in workspace.entries()}


def test_a_month_is_whole_weeks_and_stays_within_the_years_of_a_workspace():
    dates = month.dates_shown(dt.date(2028, 2, 1))
    assert (dates[0], dates[-1], len(dates)) == (dt.date(2028, 1, 31), dt.date(2028, 3, 5), 35)
    assert month.month_of(dt.date(2030, 12, 31), 1) == day(1)
    assert month.month_of(dt.date(2999, 12, 5), 1) == dt.date(2999, 12, 1)


@pytest.mark.parametrize("today", [dt.date(2020, 5, 5), day(10), dt.date(2040, 1, 1)])
def test_the_first_look_shows_boards_whatever_the_date(workspace, today):
    assert month.opening_month(workspace.state(), today) == day(1)


@pytest.mark.parametrize(("today", "first", "last"), [(-300, 15, 47), (8, 15, 47), (20, 20, 47), (26, 26, 54)])
def test_the_coming_weeks_run_from_the_next_free_day_to_a_sunday(workspace, today, first, last):
    assert month.coming_weeks(workspace.state(), day(today)) == (day(first), day(last))


def test_each_problem_marks_its_days(workspace):
    workspace.approve(on(workspace, 7).name)
    workspace.swap(on(workspace, 7).name, on(workspace, 10).name)
    for number in (11, 12, 13):
        workspace.trash(on(workspace, number).name)
    workspace.add(on(workspace, 6).board, day(13))
    shown = month.days(workspace.state(), health(workspace).problems, month.dates_shown(day(1)))
    kinds = {each.date.day: {problem.kind for problem in each.problems} for each in shown if each.problems}
    assert kinds == {
        6: {"repeat"},
        7: {"misfit"},
        8: {"order"},
        10: {"lapsed", "order"},
        11: {"gap"},
        12: {"gap"},
        13: {"repeat"},
    }
    assert month.gaps_in_view(workspace.state(), day(1), day(1)) == (day(11), day(33))
    assert month.suited(workspace.state(), on(workspace, 10)) == "Tuesday"


def test_every_change_is_undone_in_turn(workspace):
    planner, past = Planner(workspace), []
    workspace.approve(on(workspace, 6).name)
    monday, tuesday = on(workspace, 6).name, on(workspace, 7).name
    rejected = workspace.reject(on(workspace, 14).name, "Too easy").name
    for change in (
        lambda: planner.place(monday, day(13)),
        lambda: planner.place(tuesday, day(21)),
        lambda: planner.place(monday, None),
        lambda: planner.place(monday, day(8)),
        lambda: planner.trash(tuesday),
        lambda: planner.reconsider(rejected),
        lambda: planner.reroll(day(9), candidates(workspace, day(9), 1, seed=1)[0].board),
        lambda: planner.filled(fill(workspace, day(6), 12, seed=2, workers=1)),
    ):
        past.append(standing(workspace))
        change()
        assert standing(workspace) != past[-1]
    while past:
        planner.history.undo()
        assert standing(workspace) == past.pop()
    assert planner.history.undo() is None


def test_a_move_to_the_wrong_weekday_says_so(workspace):
    name = workspace.approve(on(workspace, 6).name).name
    assert not Planner(workspace).place(name, day(20)).warning
    warning = Planner(workspace).place(name, day(21)).warning
    assert "does not fit a Tuesday" in warning and "lapsed" in warning


@pytest.mark.parametrize("later", ["approve", "edit"])
def test_undo_does_not_take_later_work_with_it(workspace, later):
    planner = Planner(workspace)
    planner.filled(filled := fill(workspace, day(15), 2, seed=1, workers=1))
    entry = filled.entries[1]
    workspace.approve(entry.name) if later == "approve" else workspace.save(entry, entry.board.labelled(Labels("Mine")))
    before = standing(workspace)
    with pytest.raises(Refused, match="changed since"):
        planner.history.undo()
    assert standing(workspace) == before


def test_a_reroll_rejects_a_generated_draft_but_keeps_any_other_board(workspace):
    workspace.approve(on(workspace, 7).name)
    release(workspace, [(workspace.approve(on(workspace, 8).name), 1.0)])
    planner, old = Planner(workspace), [on(workspace, number).name for number in (6, 7)]
    for number in (6, 7):
        planner.reroll(day(number), board := candidates(workspace, day(number), 1, seed=1)[0].board)
        assert on(workspace, number).board == board
    assert [standing(workspace)[name] for name in old] == [(None, "rejected"), (None, "approved")]
    with pytest.raises(Refused, match="Withdraw"):
        planner.reroll(day(8), board)


def test_the_queue_approves_rejects_skips_and_undoes(workspace):
    queue, before = ReviewQueue(workspace), standing(workspace)

    def current():
        return queue.current(workspace.state())

    assert not review_item(workspace, current()).failures
    queue.approved([current()], approve_all(workspace, [current()]))
    queue.reject(current(), "Too easy")
    queue.skip(current())
    assert (current().date, on(workspace, 6).status, on(workspace, 7)) == (day(9), "approved", None)
    for number in (8, 7, 6):
        queue.history.undo()
        assert current().date == day(number)
    assert standing(workspace) == before


def test_the_draft_in_hand_stays_when_an_earlier_one_arrives_and_a_failure_says_why(workspace):
    queue = ReviewQueue(workspace)
    held = queue.current(workspace.state())
    misfit = workspace.add(on(workspace, 8).board, day(5))
    assert queue.current(workspace.state()) == held
    assert review_item(workspace, misfit).failures == ["weekday"]
    with pytest.raises(Refused, match="does not fit a Sunday"):
        queue.approved([misfit], approve_all(workspace, [misfit]))
    both = [misfit, held]
    assert queue.approved(both, approve_all(workspace, both)).text == "Approved 1 draft. 1 did not pass."


def test_the_fill_form():
    form = {"first": "2031-01-06", "last": "2031-01-08", "gems": "3", "walls": "", "seed": " ", "rung": "trial"}
    assert forms.read_errand(form, GAMES["beamzag"]) == (day(6), 3, None, {"gems": 3}, "trial")
    for change, cause in (
        ({"last": "2031-01-01"}, "before"),
        ({"last": "2931-01-01"}, "limit"),
        ({"gems": "x"}, "Gems"),
    ):
        with pytest.raises(InputError, match=cause):
            forms.read_errand(form | change, GAMES["beamzag"])


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_the_weekday_form(game):
    form = {
        f"{weekday} {key}": str(value)
        for weekday, recipe in zip(WEEKDAYS, game.week, strict=True)
        for key, value in {**recipe.band._asdict(), **recipe.options, "rows": recipe.size[0], "columns": 9}.items()
    }
    week = forms.read_week(form, game)
    assert [(r.size, r.options, r.band) for r in week] == [((r.size[0], 9), r.options, r.band) for r in game.week]
    for key, value, cause in (("Friday rows", "17", "Friday.*3 to 16"), ("Monday low", "9999", "Monday.*wrong way")):
        with pytest.raises(InputError, match=cause):
            forms.read_week(form | {key: value}, game)
