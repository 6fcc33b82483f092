import datetime as dt

import pytest

from studio.ui.calendar import month
from studio.workspace.health import health
from studio.workspace.search.library import fitting_weekdays
from tests.workspace.january import day, generated, on


@pytest.fixture
def workspace(tmp_path):
    return generated(tmp_path / "boards")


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
    assert fitting_weekdays(workspace.state(), on(workspace, 10)) == "Tuesday"
