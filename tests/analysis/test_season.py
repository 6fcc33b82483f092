"""Findings and charts under a plan, and the weakest boards."""

from dataclasses import replace

import pandas as pd
import pytest

import studio
from studio.analysis.findings import find
from studio.analysis.rated_boards import EVERYTHING, Selection, rate_boards
from studio.analysis.weakest import better_boards, weakest
from studio.core.board import Labels
from studio.core.errors import Refused
from studio.core.recipe import Band
from studio.core.watch import Watch
from studio.workspace.planning.planner import Planner
from studio.workspace.review.approval import approve_all
from tests.analysis.simulation import day, on
from tests.analysis.test_findings import kinds_and_days, scored, steady  # noqa: F401 - a fixture
from tests.workspace.samples import edit, plan, release


def period(title, first, last, keys):
    return f'[[periods]]\ntitle = "{title}"\nfrom = {day(first)}\nto = {day(last)}\n{keys}\n'


def test_planned_weeks_are_no_finding_and_a_board_that_breaks_the_plan_is_swapped_out(weeks, steady):  # noqa: F811
    harder = {number: steady()(number) * 1.29 for number in range(38, 70)}
    easier = {number: steady()(number) * 0.72 for number in range(3, 14)}  # it begins below Wednesday's score
    assert {"dip", "drift"} <= {each.kind for each in find(scored(weeks, steady(harder | easier)))}
    plan(weeks, period("Easy", 3, 13, 'difficulty = "easier"') + period("Hard", 38, 69, 'difficulty = "harder"'))
    assert find(scored(weeks, steady(harder | easier))) == []

    [found] = find(scored(weeks, steady(harder | easier | {13: 30, 27: 22})))
    assert (found.kind, found.names) == ("band", (on(weeks, 13).name, on(weeks, 27).name)) and "in “Easy”" in found.text


def test_a_new_thursday_typed_into_the_table_makes_no_finding_of_published_ones(weeks, steady):  # noqa: F811
    release(
        weeks, [(entry, steady()(number)) for number, (entry, _) in enumerate(approve_all(weeks, weeks.entries()[:63]))]
    )
    week = list(weeks.settings.week)
    edit(weeks, "series/settings.toml", "thursday = { rows = 7", "thursday = { rows = 9")
    edit(weeks, "series/settings.toml", str(list(week[3].band)), "[1, 2]")
    assert weeks.settings.week[3] == replace(week[3], size=(9, 7), band=Band(1, 2))
    assert {number for _, number in kinds_and_days(find(scored(weeks, steady())))} == {66}
    assert studio.table(weeks).query("weekday == 'Thursday'")["band_low"].count() == 1


def test_the_plan_is_charted_with_players_results_and_charts_split_by_period_month_and_quarter(weeks):
    plan(weeks, period("$Easy^$", 7, 20, 'difficulty = "easier"'))
    table = studio.table(weeks)
    results = table[["date"]].head(21).assign(median_seconds=range(60, 81), solve_rate=0.5)
    boards, players = studio.charts.plan(table, results).axes
    assert [text.get_text() for text in boards.texts] == ["$Easy^$"]
    assert list(players.collections[0].get_offsets()[:, 1]) == list(range(60, 81))
    assert len(studio.charts.plan(table).axes) == 1

    def groups(by):
        return [text.get_text().strip() for text in studio.charts.trend(table, by=by).legends[0].texts]

    assert groups("period") == ["No period (56)", "$Easy^$ (14)"]
    assert groups("month") == ["Jan 2127 (26)", "Feb 2127 (28)", "Mar 2127 (16)"]
    assert groups("quarter") == ["Q1 2127 (70)"]


def test_boards_with_no_date_are_compared(weeks):
    dated = studio.table(weeks).head(14)
    loose = dated.assign(date=pd.NaT, row=["new", "old"] * 7, score=[4.0, 9.0] * 7)
    [axes] = studio.charts.progression(loose, by="row").axes
    assert [label.get_text() for label in axes.get_xticklabels()] == ["new\n(7)", "old\n(7)"]
    assert [bar[0][1] for bar in axes.collections[-1].get_segments()] == [4, 9]
    [axes] = studio.charts.progression(pd.concat([dated.assign(row="now"), loose]), by="row").axes
    assert axes.get_xticklabels()[-1].get_text() == "No date"


def test_the_weakest_are_ranked_within_their_weekday_and_some_are_spared(weeks, steady):  # noqa: F811
    def listed(count, scores=None):
        rated = scored(weeks, steady(scores or {}))
        for name, known in rated.facts.items():  # Mondays are dull, and so are the early weeks
            week, weekday = divmod((rated.state.named[name].date - day(0)).days, 7)
            known.metrics["interest"] = weekday + week / 20
        return weakest(rated, EVERYTHING, count)

    assert {each.date for each in listed(7)} == set(map(day, range(7)))
    assert listed(7)[0].reason.startswith("The least interesting of 10 ")
    [spike] = listed(1, {68: 99})
    assert spike.date == day(68) and "far harder" in spike.reason
    weeks.star(on(weeks, 0))
    weeks.save(on(weeks, 1), on(weeks, 1).board.labelled(Labels(author="Ann")))
    plan(weeks, period("Launch", 2, 2, ""))
    release(weeks, [(weeks.approve(on(weeks, 3)), steady()(3))])
    assert {each.date for each in listed(10)} == set(map(day, range(4, 14)))


def test_boards_are_not_among_the_weakest_for_being_as_easy_as_planned(weeks, steady):  # noqa: F811
    plan(weeks, period("Easy", 0, 13, 'difficulty = "easier"'))
    rated = scored(weeks, steady({number: steady()(number) * 0.72 for number in range(14)}))
    for name, known in rated.facts.items():
        known.metrics["interest"] = (rated.state.named[name].date - day(0)).days // 7
    weak = weakest(rated, EVERYTHING, 14)
    assert {each.date for each in weak} == set(map(day, range(14, 28)))
    assert "of 8 Mondays that are planned alike" in next(each.reason for each in weak if each.date == day(14))


def test_better_boards_replace_the_weakest_together_and_leave_no_new_finding(weeks):
    def faults():
        return {(each.kind, each.date) for each in find(rate_boards(weeks)) if each.kind in ("dip", "band", "guess")}

    rated, planner, before = rate_boards(weeks), Planner(weeks), faults()
    weak = [each for each in weakest(rated, Selection(day(0), day(27)), 50) if each.date.weekday() in (1, 2, 3)][:4]
    offers = [(old, new) for old, new in better_boards(weeks, rated, weak, Watch(), seed=1) if new]
    assert len(offers) >= 2 and all(new.rating.interest > old.interest or old.findings for old, new in offers)
    pairs = [(old.entry, new.board) for old, new in offers]
    planner.replace(pairs)
    assert faults() <= before and {weeks.entry(entry).status for entry, _ in pairs} == {"rejected"}
    planner.history.undo()
    weeks.star(pairs[-1][0])
    with pytest.raises(Refused, match="changed meanwhile, so nothing was replaced"):
        planner.replace(pairs)
    assert all(weeks.entry(entry) == entry for entry, _ in pairs)


def test_days_that_went_out_on_an_earlier_scale_are_no_drift_and_have_no_band(weeks, steady):  # noqa: F811
    approved = approve_all(weeks, weeks.entries()[:31])
    release(weeks, [(entry, steady()(number) * 3) for number, (entry, _) in enumerate(approved)])
    rated = scored(weeks, steady())
    assert find(rated) == []
    assert list(rated.table()["band_low"].isna()) == [True] * 31 + [False] * 39
