"""The analysis screen, with no browser."""

import time

import pytest
from ipywidgets.widgets.widget import _instances

import studio
from studio.analysis.rated_boards import EVERYTHING
from studio.core.errors import Refused
from studio.games import GAMES
from studio.results.reading.answers import Answers
from studio.results.store import read_plays
from studio.ui.analysis.sorted_table import PAGE, SortedTable
from studio.ui.analysis.state import analyse
from studio.ui.kit.panel import Upload
from studio.ui.shell import Studio
from studio.workspace import Workspace
from tests.analysis.simulation import day, on
from tests.ui.pressing import press, sees


def until(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


@pytest.fixture
def opened():
    apps = []

    def open_(workspace):
        apps.append(app := Studio(workspace.folder))
        app.frame.guard(app.go, "analysis")
        screen = app.screens["analysis"]
        until(lambda: screen.state.analysis)
        return screen

    yield open_
    for app in apps:
        app.frame.guard(app.close)


def test_the_table_sorts_both_ways_with_blanks_last_and_stays_on_a_page_that_exists(weeks):
    (weeks.folder / "broken.toml").write_text("?")
    table, paging = studio.table(weeks.folder), SortedTable("Boards", lambda: None)
    for extreme in (table["score"].min(), table["score"].max()):
        paging.sort_by("score")
        assert paging.rows(table)["score"].iloc[0] == extreme
        paging.page = 1
        assert len(rows := paging.rows(table)) == 71 - PAGE and rows["file"].iloc[-1] == "broken.toml"
    assert len(paging.rows(table[:3])) == 3 and paging.page == 0


def test_a_cancelled_rating_shows_the_boards_that_are_rated(weeks):
    weeks.add(GAMES["beamzag"].playing.lessons()[0].board)
    (watch := studio.Watch()).cancel()
    results = analyse(weeks, None, EVERYTHING, watch)
    assert (results.unrated, len(results.table), results.table["score"].count()) == (1, 71, 70)


def test_a_swap_is_refused_once_the_calendar_has_changed_and_can_be_undone(weeks, opened):
    weeks.swap(tuesday := on(weeks, 1).name, saturday := on(weeks, 12).name)
    screen = opened(weeks)
    weeks.trash(on(weeks, 60).name)
    with pytest.raises(Refused, match="has just changed"):
        screen._findings.swap(saturday, tuesday)
    until(lambda: len(screen.state.analysis.table) == 69)
    screen._findings.swap(saturday, tuesday)
    assert weeks.entry(tuesday).date == day(1)
    press(screen.frame, "Undo")
    assert weeks.entry(tuesday).date == day(12)


@pytest.mark.parametrize("game", GAMES)
def test_with_no_sound_board_every_tab_says_what_to_do_and_makes_no_widget(tmp_path, opened, game):
    workspace = Workspace.create(tmp_path / "boards", game)
    (workspace.folder / "a&b.toml").write_text("?")
    screen = opened(workspace)
    widgets = len(_instances)
    for tab, panel, words in (
        ("correlations", screen._chart._panel, "Open the calendar"),
        ("table", screen._rows, "this is not TOML"),
        ("plays", screen._side, "Too few plays"),
    ):
        screen.frame.guard(screen.open_tab, tab)
        until(lambda panel=panel, words=words: words in panel.markup)
    assert len(_instances) == widgets and not screen.frame._notice.markup


def test_an_import_can_be_read_again_with_other_columns_and_undone(weeks, opened):
    frame, uploads = (screen := opened(weeks)).frame, screen._plays._uploads
    frame.guard(screen.open_tab, "plays")
    frame.guard(uploads.upload, Upload("live.csv", f"date,time\n{day(0)},12".encode()))
    sees(frame, "1 play, no solve rate, median 12 s")
    assert studio.plays(weeks).empty
    press(frame, "Import")
    sees(frame, "Imported 1 play")
    frame.guard(uploads.reread, uploads._notices[0], Answers({"time": "minutes"}))
    sees(frame, "median 12 min")
    press(frame, "Import")
    sees(frame, "This replaces what live.csv added before")
    assert studio.plays(weeks)["seconds"].tolist() == [720]
    [outdated] = read_plays(weeks).imports
    press(frame, "Undo")
    assert studio.plays(weeks)["seconds"].tolist() == [12]
    sees(frame, "Imports (1)")
    press(frame, "Take back")
    assert studio.plays(weeks).empty
    press(frame, "Undo")
    assert studio.plays(weeks)["seconds"].tolist() == [12]
    frame.guard(uploads.take_back, outdated)  # as from a list that has not been drawn again yet
    press(frame, "Undo")
    assert studio.plays(weeks)["seconds"].tolist() == [12]
