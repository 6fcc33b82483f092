"""A live game's tables, in the layouts that games and analytics tools write."""

import datetime as dt
import io
import json

import openpyxl
import pytest

from studio.core.errors import InputError
from studio.files import sheets
from studio.results import sources
from studio.results.importing import Question, import_plays
from studio.results.reading import rows
from studio.results.store import read_plays
from studio.results.totals import DayTotals
from tests.analysis.simulation import day
from tests.results.tables import LEFT, LOST, WON, accept, days, plays, take

NO_TIME = -1
PLAIN_PLAYS = {
    "date,os,seconds,count / @,a,5,1 / @,b,7,1 / @,All,5,1 / @,All,7,1": [(5, WON), (7, WON)],
    "date,secs,is_complete / @,5,TRUE / @,7,false / @,9,": [(5, WON), (7, LEFT), (9, LEFT)],
    "date,seconds,solved / ,s,1=yes / @,5,1 / @,7,0 / @,8,n/a / Total,26,2": [(5, WON), (7, LEFT), (8, LEFT)],
    "date,seconds,outcome / @,5,solved / @,7, / @,9,null": [(5, WON), (7, LEFT), (9, LEFT)],
    "date,seconds,gaveUp / @,5,0 / @,7,1 / @,9,": [(5, WON), (7, LOST), (9, LEFT)],
    "date,seconds,status / @,5,Success / @,7,quit": [(5, WON), (7, LOST)],
    "date,seconds,won,abandoned / @,5,1,0 / @,7,0,1 / @,9,0,0": [(5, WON), (7, LOST), (9, LEFT)],
    "# From 2127-01-06, on / Date,Seconds,Plays / Total,,3 / @,5,2 / @,7,1": [(5, WON), (5, WON), (7, WON)],
    "date,seconds,undo_count,attempts,score / @,5,3,2,900": [(5, WON)],
    "Day,Date,Time,Seconds / Mon,@,14:05:10,5": [(5, WON)],
    "played_at,puzzle_date,duration_ms / 2001-01-01T10:00:00Z,@,45250": [(45.25, WON)],
    "date,puzzle_number,seconds / @@,1,5 / @@ 23:10,1,7": [(5, WON), (7, WON)],
    "when;minutes / @ 09:30;1,5": [(90, WON)],
    "date,elapsed / @,1:02.5 / @,0:02:00 / @,3m 4s": [(62.5, WON), (120, WON), (184, WON)],
    "date,solve time / @,2:15 / @,25:30:00 / @,1:00:05": [(135, WON), (1530, WON), (3605, WON)],
    "puzzle #,seconds / #1,5": [(5, WON)],
    "date,seconds,result / @,,gave up / @,n/a,won / @,-4,won / @,5,won": [(NO_TIME, WON), (0, LOST), (5, WON)],
    "play id,date,seconds,solved / a,@,9,1 / a,@,4,0 / b,@,70,1 / b,@,7,1 / ,@,3,1 / ,@,3,1": [
        (3, WON),
        (3, WON),
        (7, WON),
        (9, WON),
    ],
    "date,event,user_id,seconds / @,solved,a,5 / @,start,a,1 / @,start,a, / @,start,b,2": [(0, LEFT), (5, WON)],
    "date,seconds,solved / @,5,1 / @,-1,0 / @,0,1": [(NO_TIME, WON), (0, LEFT), (5, WON)],
    "date,solve_seconds / @,5 / @,0": [(5, WON)],
    "puzzle_date,elapsed,won / @,00:01:23.000,t / @,\\N,f / (2 rows)": [(0, LEFT), (83, WON)],
    "timestamp,user_id,event,seconds / @ 23:59,a,start, / @@ 00:01,a,solved,120": [(120, WON)],
    'date,properties / @@,"{""puzzle"": 1, ""seconds"": 5}" / @@,"{""seconds"": 7, ""puzzle"": 1}"': [
        (5, WON),
        (7, WON),
    ],
    "date,event,user_id / @,start,a / @,start, / @,start, / @,won,": [(NO_TIME, WON), (0, LEFT), (0, LEFT)],
}


@pytest.mark.parametrize("text", PLAIN_PLAYS)
def test_plain_plays_need_no_question_and_count_once(series, text):
    expected = PLAIN_PLAYS[text]
    assert take(series, text).added == len(expected) and plays(series) == expected
    assert {log.date for log in read_plays(series).logs} == {day(0)}
    assert take(series, text).known == take(series, f"{text} / ").known == len(expected) and plays(series) == expected


DOUBTFUL_PLAYS = {
    "date,seconds,solved / @,5,1 / @,7,-1": [(5, WON), (7, LEFT)],
    "date,seconds,dnf / @,5, / @,7,x": [(5, WON), (7, LOST)],
    "date,seconds,completed_at / @,5,@ 10:00 / @,7,": [(5, WON), (7, LEFT)],
    "date,seconds,puzzle / @@,5,Beamzag #1": [(5, WON)],
    "date,time / @,45000": [(45, WON)],
    "date,time / @,02:15:00 / @,25:30:00": [(135, WON), (1530, WON)],
    "date,seconds,ok / @,5,1 / @,7,0": [(5, WON), (7, LEFT)],
    "date,seconds,not_solved / @,5,0 / @,7,1": [(5, WON), (7, LOST)],
    "date,seconds,how it ended / @,5,Success / @,7,stuck": [(5, WON), (7, LEFT)],
    "date,seconds,outcome / @,5,won / @,7,gaev up": [(5, WON), (7, LEFT)],
    "date,seconds,ergebnis / @,5,gut / @,7,schlecht": [(5, WON), (7, WON)],
    "date,seconds,solved / @,5,1 / @,5,2": [(5, WON), (5, LEFT)],
    "date,seconds,status / @,5,200": [(5, WON)],
    "date,seconds_left,outcome / @,560,won": [(NO_TIME, WON)],
    "date,level,seconds / @@,1,5": [(5, WON)],
    "Tag,Zeit / @,5": [(5, WON)],
    "Datum;Sekunden;Gelöst / @;5;ja / @;7;nein": [(5, WON), (7, LEFT)],
    "date,seconds,completed,won / @,5,1,1 / @,7,1,0": [(5, WON), (7, LEFT)],
    "date,seconds,score / @,5,300 / @,7,0": [(5, WON), (7, WON)],
    "date,seconds,solved,mode / @,5,1,daily / @,7,1,archive / @,9,1,Practice": [(5, WON)],
    "date,seconds,solved,page / @@,5,1,/puzzle/1": [(5, WON)],
    "date,seconds,solved,puzzle_id / @@,5,1,daily-@": [(5, WON)],
    "date,seconds,users / @,5,2 / @,7,1": [(5, WON), (5, WON), (7, WON)],
    "date,player,status,seconds / @,a,started,1 / @,a,won,5 / @,b,started,1": [(0, LEFT), (5, WON)],
    "date,action,session,ms / @,game_begin,a, / @,page_view,a,x / @,game_over_win,a,5000 / @,game_begin,b,": [
        (0, LEFT),
        (5, WON),
    ],
    "date,event,uid,success,seconds / @,level_end,a,true,5 / @,level_end,b,false,7 / @,level_end,c,,9": [
        (5, WON),
        (7, LEFT),
        (9, LEFT),
    ],
}


@pytest.mark.parametrize("text", DOUBTFUL_PLAYS)
def test_a_guess_only_proposes_and_the_answer_serves_the_next_file(series, text):
    expected = DOUBTFUL_PLAYS[text]
    assert f"{day(0)}: {len(expected)} play" in accept(series, text)
    assert plays(series) == sorted(expected) and {log.date for log in read_plays(series).logs} == {day(0)}
    assert take(series, f"{text} / ").known == len(expected)


def test_it_says_what_it_took_and_accounts_for_every_row(series):
    text = 'Day,Time (ms),Country,play id / @,5000,"N\nZ",a / @,,NZ,b /  / @,null,NZ,c / @,6000,NZ,a'
    text += " / 2001-01-01,1,NZ,d / Sum,5,,"
    assert take(series, text).notes[1] == (
        "Read 6 rows: 1 kept, 1 merged with another, 4 skipped. Skipped 1 with no date, such as a total (line 9), "
        "2 with no time (first on line 4) and 1 whose board this workspace lacks (line 8)."
    )
    assert take(series, "Day,Time (ms),Notes / @,5000,x").notes[0] == (
        "Took “Day” for the puzzle’s date and “Time (ms)” for the time in milliseconds, and nothing from “Notes”."
    )


def test_an_answer_beats_the_proposal_does_not_spread_to_other_layouts_and_is_checked(series):
    take(
        series,
        "date,seconds,ergebnis / @,5,gut / @,7,schlecht",
        "outcome=Ergebnis",
        values=["won=gut", "gave_up=schlecht"],
    )
    assert plays(series) == [(5, WON), (7, LOST)]
    take(series, "date,seconds,crowd / @,5,9", "median_seconds=seconds", "players=crowd")
    assert not take(series, "date,seconds / @,5").totals
    for choice, advice in (("secnds=seconds", '"seconds"'), ("seconds=secnds", '"seconds"'), ("x", "ROLE=HEADING")):
        with pytest.raises(InputError, match=advice):
            take(series, "date,seconds / @,5", choice)
    with pytest.raises(InputError, match='Did you mean "started"'):
        take(series, "date,seconds / @,5", values=["startd=x"])


def test_the_day_of_play_is_not_taken_over_a_puzzles_number_without_a_question(series):
    with pytest.raises(InputError, match="beats the date of play"):
        take(series, "played,puzzle,seconds / @@,1,5", "date=played")
    with pytest.raises(InputError, match="“raetsel” may say which puzzle was played"):
        take(series, "date,raetsel,seconds / @@,1,5")
    take(series, "played,puzzle,seconds / @@,1,5", "date=played", "number=puzzle")
    assert [log.date for log in read_plays(series).logs] == [day(0)]


PLAIN_TOTALS = {
    "date,country,players / @,US,60 / @,NA,10 / @,(not set),5 / @,,2": (77, None, None),
    "puzzle,n_players,n_started,n_solved,median_duration_s / @,12,10,6,80.5": (12, 0.6, 80.5),
    'Date,Players,Solve rate,Median time / @,"1,200",85%,1:20': (1200, 0.85, 80),
    "date;users;completion_pct;p50_ms;avg_hints / @;1.200;62,5;80000;0,4": (1200, 0.625, 80),
    "date,players,win_rate,median_seconds / @,30,0.4,inf": (30, 0.4, None),
    "date,players,solved,median_s / @,4,1,#DIV/0!": (4, 0.25, None),
    "date,os,players,solve_rate,median_s / @,a,30,0.5,64 / @,b,10,0.9,64": (40, 0.6, 64),
    "date,age,players,solve_rate / @,18-24,100,0.9 / @,25-34,300,0.5 / @,,200,0.2": (600, 0.467, None),
    "date,version,players / @,1.0,5 / @,2.0,7": (12, None, None),
    "date,os,players,solve_rate,median_s / @,a,60,0.5,40 / @,b,50,0.5,90 / @,All platforms,100,,70": (100, 0.5, 70),
    "date,os,country,players / @,a,x,1 / @,a,y,2 / @,b,x,4 / @,a,Total,3 / @,b,Total,4": (7, None, None),
    "date,players,solve_rate / @ 09:00,10,0.5 / @ 10:00,30,0.9": (40, 0.8, None),
    "date,players,solve_rate / @,30,0.9 / @,30,0.9": (30, 0.9, None),
    "date,event,users,event count / @,start,90,95 / @,solved,60,60 / @,gave up,20,20": (90, 0.667, None),
    "date,os,event,count / @,a,start,6 / @,a,won,3 / @,b,start,4 / @,all,start,10 / @,all,won,3": (10, 0.3, None),
    "date,outcome,players,median_s / @,won,30,50 / @,gave up,10,400": (40, 0.75, 50),
    "date,event,seconds / @,start, / @,start, / @,won,50": (2, 0.5, 50),
}
DOUBTFUL_TOTALS = {
    "date,players,solve_rate / @,30,0.9 / @,10,0.5": (40, 0.8, None),
    "date,players,non_solvers / @,1000,100": (1000, 0.9, None),
    "date,players,avg_seconds / @,30,80": (30, None, None),
    "date,visitors,visit_duration / @,10,1500": (10, None, None),
    "date,players,seconds / @,30,80": (30, None, None),
    "date,shop,players / @,north,5 / @,south,7": (12, None, None),
    "date,bucket,players / @,1,5 / @,2,7": (12, None, None),
    "date,os,players,solved / @,a,6,3 / @,b,4,1 / @,,10,4": (10, 0.4, None),
    "date,os,players / @,a,6 / @,b,5 / @,Everyone,10": (10, None, None),
    "date,os,players / @,a,5 / @,b,3 / @,c,2": (10, None, None),
    "Date,Event name,Total users / @,level_start,90 / @,level_end,60 / @,page_view,500": (90, 0.667, None),
    "date,os,players / @,a,6 / @,b,5 / @,NULL,10": (10, None, None),
    "date,os,players,solved / @ 00:00:00,a,4,4 / ,b,6,1 / @ Total,,10,5": (10, 0.5, None),
    "date,players,as_of / @,5,@ / @,9,@@": (9, None, None),
    "played on,puzzle,players / @,1,50 / @@,1,7": (57, None, None),
}


@pytest.mark.parametrize("text", PLAIN_TOTALS | DOUBTFUL_TOTALS)
def test_daily_totals_add_up(series, text):
    take(series, text) if text in PLAIN_TOTALS else accept(series, text)
    assert days(series) == [(PLAIN_TOTALS | DOUBTFUL_TOTALS)[text]] and not plays(series)
    imported = take(series, text)
    assert imported.known == 1 and imported.rows.read == text.count(" / ") and read_plays(series).totals[0].board


def test_a_puzzles_players_on_later_dates_add_up_though_each_date_has_its_own_file(series):
    take(series, "date,puzzle_number,players / @ 12:00,1,60")
    take(series, f"date,puzzle_number,players / {day(0):%d %B %Y} 23:00,1,100")
    assert days(series) == [(100, None, None)]
    accept(series, "date,puzzle_number,players / @@,1,30 / @@,2,80")
    assert days(series) == [(130, None, None), (80, None, None)]


def test_dates_that_could_be_in_either_order_are_asked_about_once(series):
    assert day(0).day <= 11 and day(0).day != day(0).month
    assert "could have the day first or the month" in accept(series, f"date,players / {day(0):%m/%d/%Y},5")
    take(series, f"date,players / {day(1):%m/%d/%Y},7")
    assert [each.date for each in read_plays(series).totals] == [day(0), day(1)]
    take(series, f"date,players / {day(1):%m/%d/%Y},7", values=["day_first=(dates)"])
    assert read_plays(series).totals[1].date == dt.date(day(1).year, day(1).day, day(1).month)


def test_a_workbooks_sheets_with_the_same_headings_are_one_table(series):
    book = openpyxl.Workbook()
    for sheet, players in ((book.active, 400), (book.create_sheet("Android"), 600)):
        sheet.append(["Date", "Players"])
        sheet.append([day(0), players])
    book.save(data := io.BytesIO())
    with pytest.raises(Question, match="“sheet” could be a segment") as asked:
        import_plays(series, "totals.xlsx", data.getvalue())
    imported = import_plays(series, "totals.xlsx", data.getvalue(), answers=asked.value.table.proposal)
    assert days(series) == [(1000, None, None)] and "Read the sheet “Android” as lines 3 to 4." in imported.notes


def test_hints_in_totals_may_be_a_sum_or_an_average(series):
    accept(series, "date,players,hints,flawless rate / @,1200,300,0.5%")
    assert read_plays(series).totals == [DayTotals(day(0), 1200, flawless_rate=0.005, hints=0.25)]


def test_a_workbook_and_json_lines_give_the_same_plays_as_csv(series):
    book = openpyxl.Workbook()
    book.active.append(["About this export"])
    sheet, times = book.create_sheet("Plays"), (dt.time(0, 2, 15), dt.timedelta(seconds=3605), dt.time(0, 0, 9))
    for row in (
        ["January"],
        [],
        ["Date", "Solve time", "Solved"],
        *zip([day(0)] * 3, times, (True, 1, None), strict=True),
    ):
        sheet.append(row)
    book.save(data := io.BytesIO())
    imported = import_plays(series, "plays.xlsx", data.getvalue())
    assert plays(series) == [(9, LEFT), (135, WON), (3605, WON)] and "Did not read the sheet “Sheet”." in imported.notes
    records = [{"properties": {"date": str(day(0)), "seconds": 9}}]
    records += [{"properties": {"date": str(day(0)), "seconds": each, "solved": True}} for each in (135, 3605.0)]
    for text in ("\n\n".join(map(json.dumps, records)), json.dumps(records, indent=1), json.dumps({"rows": records})):
        assert import_plays(series, "plays.json", text.encode()).known == 3
    parameters = [{"key": "seconds", "value": {"string_value": None, "int_value": 7}}]
    analytics = {
        "event_date": f"{day(0):%Y%m%d}",
        "event_name": "solved",
        "user_pseudo_id": 2**60 + 1,
        "event_params": parameters,
    }
    twin = analytics | {"user_pseudo_id": 2**60 + 2}
    assert import_plays(series, "plays.jsonl", f"{json.dumps(analytics)}\n{json.dumps(twin)}".encode()).added == 2
    assert plays(series)[:2] == [(7, WON), (7, WON)]


def test_a_long_log_is_read_in_chunks_and_kept_as_totals(series, tmp_path, monkeypatch):
    monkeypatch.setattr(rows, "MOST_ROWS_KEPT", 10)
    monkeypatch.setattr(sheets, "_CELLS_A_CHUNK", 40)
    monkeypatch.setattr(sources, "LARGEST_LOG", 100)
    lines = [f"{day(n % 2)}T10:{n:02}:00,{n},start,," for n in range(20)]
    lines += [f"{day(n % 2)}T11:{n:02}:00,{n},won,{n}.5,{int(n == 0) * 2}" for n in range(16)]
    (log := tmp_path / "raw.csv").write_text("\n".join(["date,user id,event,seconds,hints", *lines]))
    imported = import_plays(series, log.name, log)
    assert "kept as daily totals" in imported.notes[-1] and not plays(series)
    assert (imported.rows.read, imported.rows.kept, imported.rows.merged) == (36, 20, 16)
    assert read_plays(series).totals == [
        DayTotals(day(0), 10, 0.8, None, 0.1, 7.5, 0.2),
        DayTotals(day(1), 10, 0.8, None, 0.0, 8.5, 0.0),
    ]
    log.write_text(f"{log.read_text()}\n{day(0)},5,stuck,,")
    with pytest.raises(InputError, match="“stuck” is not an event that is known"):
        import_plays(series, log.name, log)


@pytest.mark.parametrize("heading", ["user_id", "email", "player", "tester", "device"])
def test_a_live_games_ids_are_stored_as_digests_and_testers_names_stay(series, heading):
    take(series, f"date,seconds,{heading} / @,5,zoe(at)example.org / @@,6,ZOE(at)example.org / @,7,Ann Lee")
    stored = "".join(path.read_text() for path in (series.folder / "series/plays").rglob("*.json")).lower()
    assert "zoe" not in stored and ("ann lee" in stored) == (heading in ("player", "tester"))
    assert len({log.tester for log in read_plays(series).logs}) == (1 if heading == "device" else 2)


def test_numbers_that_could_all_be_earlier_puzzles_are_asked_about(series):
    with pytest.raises(Question, match="“issue” may say which puzzle was played"):
        import_plays(series, "a.csv", f"date,issue,seconds\n{day(21)},1,40\n{day(22)},2,50\n{day(22)},9,55".encode())


def test_a_handle_among_players_ids_is_hidden_with_them(series):
    take(series, "date,player,seconds / @,u_1,40 / @,u_2,50 / @,slayer,55")
    assert [log.tester[:7] for log in read_plays(series).logs] == ["player "] * 3


def test_a_json_list_is_read_even_if_its_name_says_lines(series):
    text = json.dumps([{"date": str(day(0)), "seconds": seconds} for seconds in (5, 7)], indent=2)
    import_plays(series, "plays.jsonl", text.encode())
    assert plays(series) == [(5, WON), (7, WON)]
