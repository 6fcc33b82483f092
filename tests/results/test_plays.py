"""Logging plays, and importing them."""

import json
import random
import shutil
from dataclasses import replace
from pathlib import Path

import pytest

import studio
from studio.core.board import Labels
from studio.core.errors import InputError
from studio.games import GAMES
from studio.results.importing import import_plays
from studio.results.plays import PlayLog, PlayOutcome
from studio.results.sources import LARGEST_LOG
from studio.results.store import read_plays, record
from studio.workspace import Workspace
from tests.analysis.simulation import day, on, page_log

FIXTURES = Path(__file__).parents[1] / "fixtures" / "plays-1"
CLEAN = "date,seconds,tester,outcome,hints\n2127-01-13,41.5,Zoë,won,0\n2127-01-14,1200,,gave up,2\n"


def logs(workspace):
    return sorted(read_plays(workspace).logs, key=lambda log: log.seconds)


def counts(imported):
    return imported.added, imported.updated, imported.known


def files(workspace):
    return {path.name: path.read_bytes() for path in (workspace.folder / "series/plays").glob("*.json")}


@pytest.mark.parametrize("game", GAMES)
def test_a_play_keeps_its_board_though_the_workspace_lacks_it(tmp_path, game):
    board, workspace = GAMES[game].playing.lessons()[0].board, Workspace.create(tmp_path, game)
    log = PlayLog(board, 12.5, PlayOutcome.WON, "<b>名前", taps=4, hints=1, own=True, date=day(0))
    record(workspace, log)
    [read] = logs(workspace)
    assert replace(read, board=board) == log
    assert read.board.puzzle == board.puzzle and read.board.labels.title == board.labels.title


def test_a_play_that_goes_on_replaces_its_own_file_and_no_other(weeks):
    begun, other = (PlayLog(on(weeks, 0).board, seconds, PlayOutcome.UNFINISHED) for seconds in (5, 6))
    for log in (begun, other, replace(begun, seconds=30, outcome=PlayOutcome.WON)):
        record(weeks, log)
    assert [(log.seconds, log.outcome) for log in logs(weeks)] == [(6, "unfinished"), (30, "won")]
    assert len(files(weeks)) == 2


def test_two_designers_never_write_different_things_under_one_name(weeks, tmp_path):
    theirs = Workspace(shutil.copytree(weeks.folder, tmp_path / "theirs"))
    for workspace, seconds in ((weeks, 10), (theirs, 20)):
        import_plays(workspace, "live.csv", CLEAN.encode())
        import_plays(workspace, "log.json", page_log([PlayLog(on(weeks, 0).board, seconds, "unfinished", id="one")]))
    ours = files(weeks)
    assert all(ours.get(name, data) == data for name, data in files(theirs).items())
    shutil.copytree(theirs.folder, weeks.folder, dirs_exist_ok=True)
    assert [log.seconds for log in logs(weeks)] == [20, 41.5, 1200]


def test_a_page_log_counts_once_and_a_later_one_moves_its_plays_on(weeks):
    begun = PlayLog(on(weeks, 3).board, 20, PlayOutcome.UNFINISHED, "a", taps=2, date=day(3))
    ended = replace(begun, seconds=65, taps=9, outcome=PlayOutcome.WON)
    found = [counts(import_plays(weeks, "log.json", page_log([log]))) for log in (begun, begun, ended, begun)]
    assert found == [(1, 0, 0), (0, 0, 1), (0, 1, 0), (0, 0, 1)]
    assert [replace(log, board=ended.board, revision=0) for log in logs(weeks)] == [ended]


def test_a_corrected_name_is_taken_and_the_old_log_does_not_bring_the_slip_back(weeks):
    log = PlayLog(on(weeks, 3).board, 20, PlayOutcome.WON, id="one")
    for name, told, kept in (
        ("Zo", (1, 0, 0), "Zo"),
        ("Al", (0, 1, 0), "Al"),
        ("Zo", (0, 0, 1), "Al"),
        ("", (0, 0, 1), "Al"),
    ):
        assert counts(import_plays(weeks, "log.json", page_log([replace(log, tester=name)]))) == told
        assert [each.tester for each in logs(weeks)] == [kept]


def test_a_second_tester_on_one_phone_leaves_the_first_ones_plays_alone(weeks):
    first = PlayLog(on(weeks, 0).board, 20, PlayOutcome.WON, "Ann", id="one")
    import_plays(weeks, "log.json", page_log([first]))
    # After "New tester" the page starts afresh. A page of an earlier release saves the old play under the new name.
    import_plays(weeks, "log.json", page_log([replace(first, seconds=30, tester="Ben", id="two")]))
    renamed = page_log([replace(first, tester="Cy"), replace(first, seconds=40, tester="Cy", id="three")])
    assert "Did not take a new name for 1 play" in import_plays(weeks, "log.json", renamed).warning
    assert [(log.tester, log.seconds) for log in logs(weeks)] == [("Ann", 20), ("Ben", 30), ("Cy", 40)]
    import_plays(weeks, "log.json", renamed, replacing=True)
    assert [log.tester for log in logs(weeks)] == ["Cy", "Ben", "Cy"]


def test_the_pages_events_need_no_question_and_are_the_same_plays_as_in_a_testers_log(weeks):
    board, level = on(weeks, 2).board, on(weeks, 5).board

    def event(name, key, seconds, **more):
        sent = {"type": "puzzle-studio-play", "format": 1, "event": name, "id": key, "game": board.game}
        sent |= {"fingerprint": board.fingerprint, "date": str(day(2)), "number": 77, "seconds": seconds}
        return json.dumps(sent | {"taps": 4, "hints": 0, "visitor": "zoe@example.org", "state": "Ohio"} | more)

    starts = [event("started", key, 2) for key in "abc"]
    ends = [event("won", "a", 30), event("won", "a", 30), event("gave_up", "b", 50), '{"type": "resize"}']
    ends.append(event("won", "d", 70, date=None, fingerprint=level.fingerprint))
    assert counts(import_plays(weeks, "monday.jsonl", "\n".join(starts).encode())) == (3, 0, 0)
    imported = import_plays(weeks, "tuesday.jsonl", "\n".join(ends).encode())
    assert counts(imported) == (1, 2, 0) and (imported.rows.kept, imported.rows.merged, imported.rows.skipped) == (
        3,
        1,
        1,
    )
    import_plays(weeks, "log.json", page_log([PlayLog(board, 30, PlayOutcome.WON, "Ann", 4, date=day(2), id="a")]))
    assert [(log.id, log.seconds, log.outcome, log.tester, log.date, log.board.puzzle) for log in logs(weeks)] == [
        ("c", 0, "unfinished", "", day(2), board.puzzle),
        ("a", 30, "won", "Ann", day(2), board.puzzle),
        ("b", 50, "gave up", "", day(2), board.puzzle),
        ("d", 70, "won", "", None, level.puzzle),
    ]
    assert not any(b"example.org" in data for data in files(weeks).values())
    with pytest.raises(InputError, match="format 2 is newer"):
        import_plays(weeks, "later.jsonl", event("won", "e", 5, format=2).encode())


def test_equal_rows_are_two_plays_and_a_longer_export_adds_only_the_new(weeks):
    row = f"{day(0)},30\n"
    found = [counts(import_plays(weeks, "a.csv", f"date,seconds\n{row * rows}".encode())) for rows in (2, 2, 3)]
    assert found == [(2, 0, 0), (0, 0, 2), (1, 0, 2)] and len(logs(weeks)) == 3


def test_an_authors_play_is_marked(weeks):
    weeks.save(entry := on(weeks, 0), entry.board.labelled(Labels(author="The Designer")))
    import_plays(weeks, "a.csv", f"date,seconds,tester\n{day(0)},1,the  designer\n{day(0)},2,b\n{day(0)},3,".encode())
    assert [log.own for log in logs(weeks)] == [True, False, False]


def test_plays_of_missing_boards_are_named_and_those_of_trashed_ones_kept(weeks):
    edited, trashed = on(weeks, 0), on(weeks, 1)
    data = page_log(PlayLog(entry.board, 9, PlayOutcome.WON, date=entry.date) for entry in (edited, trashed))
    weeks.save(edited, edited.board.painted(edited.board.holding(".")[0], "#"))
    weeks.trash(trashed.name)
    imported = import_plays(weeks, "log.json", data)
    assert imported.added == 1 and "Skipped 1 play" in imported.warning and str(day(0)) in imported.warning


@pytest.mark.parametrize(
    "data",
    [
        CLEAN.replace("\n", "\r\n").encode("utf-16"),
        CLEAN.encode("cp1252"),
        b"\xef\xbb\xbfPlays of January\n\n" + CLEAN.upper().replace("GAVE UP", "Gave_Up").encode(),
        'Date;Seconds;Player;Result;Hints\n13.01.2127;41,5;Zoë;won;\n;;;;\n14.01.2127;"1.200,0";;gave up;2\n'.encode(),
    ],
)
def test_a_table_as_a_spreadsheet_saved_it_holds_the_same_plays(weeks, data):
    import_plays(weeks, "live.csv", data)
    assert [(log.date, log.seconds, log.outcome, log.hints) for log in logs(weeks)] == [
        (day(7), 41.5, "won", 0),
        (day(8), 1200, "gave up", 2),
    ]
    assert import_plays(weeks, "live.csv", CLEAN.encode()).added == 0


REFUSALS = {
    "is empty": b" \n",
    "no column seems to be the time": b"date,os\n2127-01-06,3",
    "line 3, seconds": b"date,seconds\n2127-01-06,3\n2127-01-06,3x",
    "a quote is left open": b'date,seconds\n2127-01-06,"3\n2127-01-06,4',
    "line 2 has more cells": b"date,seconds\n2127-01-06,3,5",
    "solve rate is 120%": b"date,players,solved\n2127-01-06,10,12",
    "line 2, column 2: this is not JSON": b'{"date": "2127-01-06", "seconds": 3}\n{date}',
    "line 2: expected an object": b'{"date": "2127-01-06", "seconds": 3}\n7',
    "not an .xlsx workbook": b"PK\x03\x04 and no more",
    "no rows under the header": b"date,seconds\n",
    "format 2 is newer": b'{"format": 2, "plays": []}',
    "this is a pack": b'{"format": 1, "days": []}',
    'play 1: the key "fingerprint" is missing': b'{"plays": [{"id": 1}]}',
    "nested too deeply": b'{"plays":' + b"[" * 50_000,
    "limit is 20 MB": b" " * (LARGEST_LOG + 1),
}


@pytest.mark.parametrize("cause", REFUSALS)
def test_a_bad_file_is_refused_by_its_cause_and_adds_nothing(weeks, cause):
    with pytest.raises(InputError, match=f"^log: .*{cause}"):
        import_plays(weeks, "log", REFUSALS[cause])
    assert not files(weeks)


def test_mutated_files_are_read_or_refused_and_what_is_kept_reads_back(weeks):
    record(weeks, log := PlayLog(on(weeks, 0).board, 9.5, PlayOutcome.WON, "a", 3, date=day(0), id="one"))
    [(name, stored)] = files(weeks).items()
    dice, refused = random.Random(0), 0

    def mutated(data):
        at = dice.randrange(len(data))
        junk = dice.choice([b"", b"null", b"-", b'"', b"[]", b"{}", b"1e999", b"\xff", b",", b"\n", b"9" * 30])
        return data[:at] + junk + data[at + dice.randrange(6) :]

    tables = (
        b"day,os,players,solved %,median\n2127-01-06,a,9,50,1:05\n2127-01-06,all,19,50,1:05",
        b"puzzle,event,user id,seconds\n1,start,a,\n1,won,a,5\n2,start,b,",
        b'{"event": "won", "properties": {"date": "2127-01-06", "seconds": 5}}',
    )
    for data in [CLEAN.encode(), page_log([log]), *tables] * 30:
        try:
            import_plays(weeks, "log", mutated(data))
        except InputError:
            refused += 1
    assert 0 < refused < 150 and not read_plays(weeks).faults
    for number in range(100):
        (weeks.folder / f"series/plays/{number}-{name}").write_bytes(mutated(stored))
    found = read_plays(weeks)
    assert 0 < len(found.faults) < 100 and log.id in {each.id for each in found.logs}


def test_a_stored_file_of_a_newer_format_is_named_and_hides_no_other(weeks):
    record(weeks, PlayLog(on(weeks, 0).board, 9, PlayOutcome.WON))
    (weeks.folder / "series/plays/later.json").write_text(json.dumps({"format": 4}))
    with pytest.warns(UserWarning, match="later.json: format 4 is newer"):
        assert studio.plays(weeks.folder)["seconds"].tolist() == [9]


def test_format_1_still_opens(tmp_path):
    workspace = Workspace(shutil.copytree(FIXTURES / "workspace", tmp_path / "boards"))
    assert counts(import_plays(workspace, "page-log.json", FIXTURES / "page-log.json")) == (2, 0, 0)
    plays = studio.plays(workspace.folder).sort_values("seconds")
    assert plays[["tester", "seconds", "hints", "outcome", "own"]].to_numpy().tolist() == [
        ["simulated 1", 12.5, 0, "won", True],
        ["simulated 2", 48.0, 1, "won", False],
        ["", 90.0, 0, "unfinished", False],
        ["simulated 3", 600.0, 2, "out of time", False],
    ]
    assert {studio.solve(log.board).answers for log in logs(workspace)} == {(((2, 4, "\\"), (3, 1, "/"), (3, 4, "/")),)}
