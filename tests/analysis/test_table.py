"""The tidy table, the charts and the report."""

import csv
import re
import shutil
import subprocess
import sys
from dataclasses import replace

import pandas as pd
import pytest
from matplotlib.figure import Figure

import studio
from studio.analysis.charts.catalogue import CHARTS
from studio.analysis.rated_boards import Selection, rate_boards
from studio.cli import main
from studio.core.board import Labels
from studio.core.recipe import WEEKDAYS
from studio.games import GAMES
from studio.workspace import Workspace
from tests.analysis.simulation import day, on


def test_each_board_is_a_row_with_its_rating(weeks):
    table, rating = studio.table(weeks.folder), studio.rate(on(weeks, 5).board)
    row = table.iloc[5]
    assert len(table) == 70 and (row["date"].date(), row["weekday"]) == (day(5), "Saturday")
    assert (row["status"], row["verdict"], row["score"]) == ("draft", "unique", pytest.approx(rating.score))
    assert row[list(rating.metrics)].to_dict() == dict(rating.metrics)
    assert table["weekday"].cat.ordered and tuple(table["weekday"].cat.categories) == WEEKDAYS
    kinds = table.dtypes[["date", "status", "score", "par", "interest"]]
    assert list(map(str, kinds)) == ["datetime64[s]", "category", "float64", "Int64", "float64"]


def test_broken_and_faulty_boards_are_rows_with_their_fault(weeks):
    (weeks.folder / "typo.toml").write_text('game = "beamzag"\nmirors = 3')
    faulty = weeks.add(replace(on(weeks, 0).board, tray=3))
    table = studio.table(weeks.folder).set_index("file")
    assert table.at["typo.toml", "status"] == "broken" and "mirors" in table.at["typo.toml", "fault"]
    assert table.loc[faulty.name, ["verdict", "rows", "mirrors"]].tolist() == ["shortcut", 5, 3]
    assert (table["fault"].count(), table["score"].count(), str(table["par"].dtype)) == (2, 70, "Int64")


def test_the_cache_is_safe_to_delete(weeks, tmp_path):
    bare = shutil.copytree(weeks.folder, tmp_path / "bare", ignore=shutil.ignore_patterns(".cache"))
    pd.testing.assert_frame_equal(studio.table(bare, day(0), day(6)), studio.table(weeks.folder, day(0), day(6)))


def test_rows_are_chosen_by_date_status_and_author(weeks):
    weeks.save(entry := on(weeks, 2), entry.board.labelled(Labels(author="someone")))
    weeks.approve(on(weeks, 9).name)
    weeks.schedule(on(weeks, 3).name, None)
    assert studio.table(weeks.folder, str(day(2)), day(4))["date"].dt.date.tolist() == [day(2), day(4)]
    assert rate_boards(weeks).table(Selection(status="approved"))["date"].dt.date.tolist() == [day(9)]
    assert rate_boards(weeks).table(Selection(author="someone"))["file"].tolist() == [entry.name]
    with pytest.raises(ValueError, match="is after the end"):
        studio.table(weeks.folder, day(4), day(2))


@pytest.mark.parametrize("game", GAMES)
def test_every_chart_draws_for_an_empty_workspace_and_a_lone_board(tmp_path, game):
    workspace = Workspace.create(tmp_path, game)
    empty = studio.table(tmp_path)
    entry = workspace.add(GAMES[game].playing.lessons()[0].board, day(2))
    lone = studio.table(tmp_path)
    assert list(empty) == list(lone) and set(GAMES[game].difficulty.model.metrics) < set(lone)
    for name in CHARTS:
        assert not getattr(studio.charts, name)(empty).axes
        chart = getattr(studio.charts, name)(lone, dark=True)
        assert chart.png(0.5).startswith(b"\x89PNG")
        assert [spot.file for spot in chart.click_targets()] == [entry.name] * (
            name not in ("deductions", "motifs", "correlations")
        )


def test_a_mistyped_century_does_not_stop_the_charts(weeks):
    weeks.schedule(on(weeks, 0).name, "2927-01-06")
    table = studio.table(weeks.folder)
    for draw in (studio.charts.heat_map, studio.charts.trend):
        assert len(draw(table).click_targets()) == 70


def test_the_progression_puts_each_board_at_its_weekday_and_score(weeks):
    table = studio.table(weeks.folder)
    chart = studio.charts.progression(table)
    assert isinstance(chart, Figure) and chart.canvas.manager is None
    chart.png(0.5)
    spots = pd.DataFrame(chart.click_targets()).merge(table)
    assert spots["y"].corr(spots["score"]) == pytest.approx(-1)
    assert spots.sort_values("x")["weekday"].is_monotonic_increasing
    bands = [(bar.get_y(), bar.get_y() + bar.get_height()) for bar in chart.axes[0].patches]
    assert bands == [pytest.approx(recipe.band) for recipe in weeks.settings.week]


def test_the_grids_hold_the_tables_figures(weeks):
    table = studio.table(weeks.folder)

    def cells(draw):
        return draw(table).axes[0].collections[-1].get_array()

    assert cells(studio.charts.heat_map).T.ravel().tolist() == table["score"].tolist()
    assert cells(studio.charts.deductions)[
        -1 - list(weeks.game.difficulty.model.rungs).index("count"), 3
    ] == pytest.approx((table["steps_count"][3::7] > 0).mean() * 100)
    first = next(iter(weeks.game.difficulty.model.motifs))
    assert cells(studio.charts.motifs)[0, 5] == pytest.approx(10 * sum(first in each for each in table["motifs"][5::7]))
    with_mirrors = table["score"].rank().corr(table["mirrors"].astype(float).rank())
    assert pytest.approx(with_mirrors) in cells(studio.charts.correlations)[:, 0].tolist()
    labels = studio.charts.correlations(table.assign(mine=range(len(table)))).axes[0].get_yticklabels()
    assert {label.get_text() for label in labels} == {"Mine", *weeks.game.difficulty.model.menu.values()}


def test_any_boards_make_a_table_with_metrics_of_ones_own(weeks):
    other, faulty = GAMES["reflection"].playing.lessons()[0].board, replace(on(weeks, 0).board, tray=3)
    tagged = on(weeks, 5).board.labelled(Labels(tags=("a", "b")))
    table = studio.table(iter([tagged, on(weeks, 1), other, faulty]), metrics={"side": lambda board: board.size[0]})
    assert table["board"].tolist() == [tagged, on(weeks, 1).board, other, faulty]
    assert table["side"].tolist() == [8, 6, other.size[0], 5] and table["side"].dtype == "int64"
    assert table["score"][:3].tolist() == pytest.approx([studio.rate(board).score for board in table["board"][:3]])
    assert (table.at[0, "tags"], set(table.at[0, "motifs"])) == (("a", "b"), studio.rate(tagged).motifs)
    assert table.at[3, "verdict"] == "shortcut" and studio.table([]).empty
    for slip, advice in (({"score": len}, "already"), ({"side": 3}, "functions"), ([len], "functions")):
        with pytest.raises(ValueError, match=advice):
            studio.table([tagged], metrics=slip)


def test_charts_take_any_column_a_split_and_an_ax(weeks):
    table = studio.table(weeks, metrics={"$own^$": lambda board: -len(board.holding("*"))})
    both = pd.concat([table.assign(series="_$a^$"), table.assign(series="b", **{"$own^$": table["$own^$"] * 2})])
    figure = Figure()
    for (name, kind), ax in zip(CHARTS.items(), figure.subplots(len(CHARTS)), strict=True):
        assert kind.draw(both, *["$own^$"] * kind.has_column, by="series", ax=ax) is figure, name
    medians = table.groupby("weekday", observed=True)["$own^$"].median()
    assert [list(line.get_ydata()) for line in figure.axes[0].lines] == [list(medians), list(medians * 2)]
    assert [text.get_text().strip() for text in figure.axes[0].get_legend().texts] == ["_$a^$ (70)", "b (70)"]
    figure.draw_without_rendering()
    for slip, advice in (({"column": "scor"}, 'mean "score"'), ({"column": "title"}, "numbers"), ({"ax": 1}, "Axes")):
        with pytest.raises(ValueError, match=advice):
            studio.charts.trend(table, **slip)


def report(workspace, name, *flags):
    with pytest.raises(SystemExit) as stop:
        main(["report", "--out", str(workspace.folder.parent / name), "--boards", str(workspace.folder), *flags])
    return stop.value.code


def test_the_csv_report_keeps_formulas_as_text(weeks, tmp_path):
    weeks.save(entry := on(weeks, 7), entry.board.labelled(Labels("=1+1", "@名前")))
    assert report(weeks, "report.csv", "--start", str(day(7)), "--days", "3") == 0
    rows = list(csv.DictReader((tmp_path / "report.csv").read_text("utf-8-sig").splitlines()))
    assert [row["date"] for row in rows] == [str(day(number)) for number in (7, 8, 9)]
    assert (rows[0]["title"], rows[0]["author"]) == ("'=1+1", "'@名前")
    assert float(rows[0]["score"]) == pytest.approx(studio.rate(entry.board).score)


def test_the_html_report_is_one_page_in_which_titles_stay_text(weeks, tmp_path):
    weeks.save(entry := on(weeks, 0), entry.board.labelled(Labels("<script>$x^$")))
    weeks.swap(on(weeks, 1).name, on(weeks, 5).name)
    assert report(weeks, "report.html") == 0
    page = (tmp_path / "report.html").read_text("utf-8")
    assert "&lt;script&gt;$x^$" in page and "<script" not in page
    assert set(re.findall(r'(?:src|href)="(\w+)', page)) == {"data"} and page.count("<img") == len(CHARTS) + 1
    assert "not yet calibrated on players" in page and "far harder than a usual Tuesday" in page


def test_another_kind_of_report_is_refused(weeks, capsys):
    assert report(weeks, "report.xlsx") == 2
    assert ".csv or .html" in capsys.readouterr().err


def test_charts_are_imported_when_used_and_never_bring_pyplot():
    script = "import studio, sys; assert 'pandas' not in sys.modules; studio.charts.trend; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout.split()
    assert "matplotlib.figure" in loaded and "matplotlib.pyplot" not in loaded
