"""A live game's tables, in the layouts that games and analytics tools write."""

import shutil
from pathlib import Path

import pytest

from studio.core.errors import InputError
from studio.results import importing, rows
from studio.results.columns import read_choices
from studio.results.importing import import_plays
from studio.results.store import read_plays
from studio.results.totals import DayTotals
from studio.workspace import Workspace
from tests.analysis.simulation import day

FIXTURES = Path(__file__).parents[1] / "fixtures"


def take(workspace, text, *columns, **options):
    """`@` stands for the first day, and `/` between spaces ends a line."""
    data = text.replace("@", str(day(0))).replace(" / ", "\n").encode()
    return import_plays(workspace, "live.csv", data, chosen=read_choices(columns), **options)


def plays(workspace):
    return sorted((log.seconds, str(log.outcome)) for log in read_plays(workspace).logs)


WON, LOST, LEFT = "won", "gave up", "unfinished"
PLAYS = {
    "date,secs,is_complete / @,5,TRUE / @,7,false / @,9,": [(5, WON), (7, LEFT), (9, LEFT)],
    "date,seconds,solved / ,s,1=yes / @,5,1 / @,6,1 / @,7,0 / @,8,n/a / Total,26,2": [
        (5, WON),
        (6, WON),
        (7, LEFT),
        (8, LEFT),
    ],
    "date,seconds,gaveUp / @,5,0 / @,7,1": [(5, WON), (7, LOST)],
    "date,seconds,how it ended / @,5,Success / @,7,quit": [(5, WON), (7, LOST)],
    "date,seconds,won,abandoned / @,5,1,0 / @,7,0,1 / @,9,0,0": [(5, WON), (7, LOST), (9, LEFT)],
    "date,seconds,state,is_mobile / @,5,Ohio,1 / @,7,Utah,0": [(5, WON), (7, WON)],
    "# From 2127-01-06, on / Date,Seconds,Plays / Total,,3 / @,5,2 / @,7,1": [(5, WON), (5, WON), (7, WON)],
    "date,seconds,undo_count,attempts / @,5,3,2": [(5, WON)],
    "Day,Date,Time,Seconds / Mon,@,14:05:10,5": [(5, WON)],
    "played_at,puzzle_date,duration_ms / 2001-01-01T10:00:00Z,@,45250": [(45.25, WON)],
    "when;minutes / @ 09:30;1,5": [(90, WON)],
    "date,elapsed / @,1:02.5 / @,0:02:00 / @,3m 4s / @,50": [(50, WON), (62.5, WON), (120, WON), (184, WON)],
    "puzzle #,seconds / #1,5": [(5, WON)],
    "date,seconds,result / @,,gave up / @,n/a,won / @,-4,won / @,5,won": [(0, LOST), (5, WON)],
}


@pytest.mark.parametrize("text", PLAYS)
def test_plays_are_read_as_they_are_meant_and_only_once(weeks, text):
    assert take(weeks, text).added == len(PLAYS[text]) and plays(weeks) == PLAYS[text]
    assert {log.date for log in read_plays(weeks).logs} == {day(0)}
    assert take(weeks, text).known == len(PLAYS[text]) and plays(weeks) == PLAYS[text]


def test_it_says_what_it_took_passed_over_and_skipped(weeks):
    imported = take(weeks, "Day,Time (ms),Country / @,5000,NZ / @,,NZ / @,null,NZ / Sum,5000,")
    assert imported.notes == [
        "Took “Day” for the puzzle’s date and “Time (ms)” for the time in milliseconds. Passed over “Country”.",
        "Skipped 2 rows with no time (first on line 3) and 1 row with no date, such as a total (line 5).",
    ]


def test_equal_rows_of_different_players_all_count_and_a_wider_export_adds_none(weeks):
    tables = (
        "date,seconds,phone,exported / @,5,a,Monday",
        "date,seconds,phone / @,5,b / @,5,a",
        "row,date,seconds,phone,town,exported / 1,@,5,b,x,Friday / 2,@,5,a,y,Friday",
        "date,seconds / @,5 / @,5 / @,5",
    )
    assert [take(weeks, text).added for text in tables] == [1, 1, 0, 1] and len(plays(weeks)) == 3


def test_a_row_with_a_plays_id_updates_that_play(weeks):
    take(weeks, "play_id,date,seconds,solved / a,@,5,0 / b,@,5,0")
    imported = take(weeks, "play_id,date,seconds,solved / a,@,9,1 / b,@,5,0")
    assert imported.summary == "Imported 0 plays; updated 1; 1 was here already."
    assert plays(weeks) == [(5, LEFT), (9, WON)]


DOUBTS = {
    "date,time / @,45000": ("does not say its unit", "milliseconds=time", [(45, WON)]),
    "date,seconds,ok / @,5,1 / @,7,0": ("might say who won", "solved=OK", [(5, WON), (7, LEFT)]),
    "date,seconds,solved / @,5,1 / @,5,2": ("not only yes and no", "ignore=solved", [(5, WON), (5, WON)]),
    "date,seconds,status / @,5,200": ("may say who won", "ignore=status", [(5, WON)]),
    "date,a_secs,b_secs / @,5,7": ("Both “a_secs” and “b_secs”", "seconds=b secs", [(7, WON)]),
    "Tag,Zeit / @,5": ("No column seems to be the time", "seconds=Zeit", [(5, WON)]),
}


@pytest.mark.parametrize("text", DOUBTS)
def test_a_doubt_is_asked_once_and_the_choice_serves_the_next_file(weeks, text):
    doubt, choice, expected = DOUBTS[text]
    with pytest.raises(InputError, match=f"{doubt}.*--column ROLE=HEADING"):
        take(weeks, text)
    assert not plays(weeks)
    take(weeks, text, choice)
    assert plays(weeks) == expected and take(weeks, text.replace("@", str(day(1)))).added == len(expected)


def test_a_choice_does_not_spread_to_other_layouts_and_a_misspelt_one_is_named(weeks):
    take(weeks, "date,seconds,crowd / @,5,9", "median_seconds=seconds", "players=crowd")
    assert not take(weeks, "date,seconds / @,5").totals
    for choice, advice in (("secnds=seconds", '"seconds"'), ("seconds=secnds", '"seconds"'), ("x", "ROLE=HEADING")):
        with pytest.raises(InputError, match=advice):
            take(weeks, "date,seconds / @,5", choice)


TOTALS = {
    "puzzle,n_players,n_started,n_solved,median_duration_s / @,12,10,6,80.5": DayTotals(
        day(0), 12, 0.6, None, None, 80.5
    ),
    'Date,Players,Solve rate,Median time,Flawless rate,Hints / @,"1,200",85%,1:20,0.5%,300': DayTotals(
        day(0), 1200, 0.85, 0.005, None, 80, 0.25
    ),
    "date;users;completion_pct;p50_ms;avg_hints / @;1.200;62,5;80000;0,4": DayTotals(
        day(0), 1200, 0.625, None, None, 80, 0.4
    ),
    "date,players,win_rate,median_seconds / @,30,0.4,inf": DayTotals(day(0), 30, 0.4),
    "date,players,median_s,hints / @,40,#DIV/0!,10.0": DayTotals(day(0), 40, hints=0.25),
    "date,players,seconds / @,30,80": DayTotals(day(0), 30, median_seconds=80),
    "date,os,players,solve_rate,median_s / @,a,30,0.5,64 / @,b,10,0.9,64": DayTotals(day(0), 40, 0.6, None, None, 64),
}


@pytest.mark.parametrize("text", TOTALS)
def test_daily_totals_are_read_as_totals(weeks, text):
    assert take(weeks, text).summary == "Imported the totals of 1 day." and not plays(weeks)
    [found] = read_plays(weeks).totals
    assert found.players == TOTALS[text].players and found.figures == pytest.approx(TOTALS[text].figures)
    assert found.board and take(weeks, text).known == 1


def test_an_average_is_not_taken_for_the_median_unasked(weeks):
    with pytest.raises(InputError, match="is an average"):
        take(weeks, "date,players,avg_seconds / @,30,80")


def test_later_totals_replace_earlier_ones_and_fewer_players_only_on_request(weeks):
    for players, replacing, kept in ((30, False, 30), (40, False, 40), (30, False, 40), (30, True, 30)):
        imported = take(weeks, f"date,players,median_seconds / @,{players},80", replacing=replacing)
        assert [each.players for each in read_plays(weeks).totals] == [kept]
        assert ("fewer players" in imported.warning) == (players != kept)
    imported.undo()
    assert [each.players for each in read_plays(weeks).totals] == [40]


def test_a_long_log_is_read_line_by_line_and_kept_as_totals(weeks, tmp_path, monkeypatch):
    monkeypatch.setattr(rows, "MOST_PLAYS", 10)
    monkeypatch.setattr(importing, "LARGEST_LOG", 100)
    lines = [f"{day(n % 2)}T10:{n:02}:00,{n}.5,{int(n < 16)},{int(n == 0) * 2}" for n in range(20)]
    (log := tmp_path / "raw.csv").write_text("\n".join(["date,seconds,solved,hints", *lines]))
    assert "kept as daily totals" in import_plays(weeks, log.name, log).notes[-1] and not plays(weeks)
    assert read_plays(weeks).totals == [
        DayTotals(day(0), 10, 0.8, None, 0.1, 7.5, 0.2),
        DayTotals(day(1), 10, 0.8, None, 0.0, 8.5, 0.0),
    ]


def test_a_table_that_format_1_took_adds_nothing_now(tmp_path):
    workspace = Workspace(shutil.copytree(FIXTURES / "plays-1-table/workspace", tmp_path / "boards"))
    imported = import_plays(workspace, "live.csv", FIXTURES / "plays-1-table/live.csv")
    assert (imported.added, imported.known) == (0, 3)


def test_format_2_still_opens(tmp_path):
    workspace = Workspace(shutil.copytree(FIXTURES / "plays-2", tmp_path / "boards"))
    found = read_plays(workspace)
    assert not found.faults and [(log.tester, log.seconds, log.revision) for log in found.logs] == [
        ("simulated b", 45, 1)
    ]
    assert [(str(each.date), each.players, each.solve_rate) for each in found.totals] == [("2027-01-04", 120, 0.75)]
    again = b"play_id,date,zeit,player\np1,2027-01-04,45,simulated b"
    assert import_plays(workspace, "live.csv", again).known == 1
