"""Several imports together: later files, two git branches, taking one back, and what earlier releases stored."""

import random
import shlex
import shutil
from pathlib import Path

import pytest

import studio
from studio.cli import main
from studio.results.importing import import_plays
from studio.results.removing import find_import, take_back
from studio.results.store import read_plays
from studio.workspace import Workspace
from studio.workspace.migrations.plays import is_outdated
from tests.results.tables import LEFT, LOST, WON, days, plays, table, take

FIXTURES = Path(__file__).parents[1] / "fixtures"


def run(capsys, command):
    with pytest.raises(SystemExit) as stop:
        main(shlex.split(command))
    return stop.value.code, *capsys.readouterr()


def remove(workspace, name):
    take_back(workspace, find_import(workspace, name).source)


def branch(workspace, folder):
    return Workspace(shutil.copytree(workspace.folder, folder))


def merge(ours, theirs):
    shutil.copytree(theirs.folder / "series/plays", ours.folder / "series/plays", dirs_exist_ok=True)


def test_equal_rows_of_different_players_all_count_and_a_wider_export_adds_none(series):
    tables = (
        "date,seconds,device,exported / @,5,a,Monday",
        "date,seconds,device / @,5,b / @,5,a",
        "row,date,seconds,device,town,exported / 1,@,5,b,x,Friday / 2,@,5,a,y,Friday",
        "date,seconds / @,5 / @,5 / @,5",
    )
    assert [take(series, text).added for text in tables] == [1, 1, 0, 1] and len(plays(series)) == 3


def test_a_corrected_play_replaces_the_old_one_and_an_old_export_does_not_undo_that(series):
    first = "play_id,date,seconds,solved / a,@,800,1 / b,@,5,0 / c,@,7,1"
    take(series, first)
    imported = take(series, "play_id,date,seconds,solved / a,@,80,1 / b,@,9,1 / c,@,7,0", name="fixed.csv")
    assert imported.summary == "Imported 0 plays; updated 3."
    for text in (first, "play_id,date,seconds,solved / b,@,6,0"):
        assert not take(series, text).updated and plays(series) == [(7, LEFT), (9, WON), (80, WON)]
    remove(series, "fixed.csv")
    assert plays(series) == [(6, LEFT), (7, WON), (800, WON)]


def test_a_finish_in_a_later_file_ends_the_play_that_an_earlier_one_started(series):
    for rows in ("@,start,a, / @,won,b,7", "@,won,a,5 / @,start,b,"):
        take(series, f"date,event,user id,seconds / {rows}")
    assert plays(series) == [(5, WON), (7, WON)]


def test_segments_add_up_across_files_and_a_missing_figure_is_not_erased(series):
    take(series, "date,platform,players,solve_rate,median_seconds / @,ios,400,0.9,40")
    take(series, "date,platform,players,solve_rate,median_seconds / @,android,600,0.5,40")
    assert days(series) == [(1000, 0.66, 40)]
    take(series, "date,platform,players,solve_rate / @,iOS,600,0.9")
    take(series, "date,country,players / @,NZ,700 / @,FJ,400")
    assert days(series) == [(1200, 0.7, 40)]
    take(series, "date,players,median_seconds / @,1200,44")
    assert days(series) == [(1200, 0.7, 44)]


def test_later_totals_replace_earlier_ones_and_fewer_players_only_on_request(series):
    for players, replacing, kept in ((30, False, 30), (40, False, 40), (30, False, 40), (30, True, 30)):
        imported = take(series, f"date,players,median_seconds / @,{players},80", replacing=replacing)
        assert days(series) == [(kept, None, 80)] and ("fewer players" in imported.warning) == (players != kept)
    imported.undo()
    assert days(series) == [(40, None, 80)]


def test_two_branches_merge_to_the_right_totals_and_count_shared_plays_once(series, tmp_path):
    theirs = branch(series, tmp_path / "theirs")
    for workspace, players in ((series, 100), (series, 200), (theirs, 5000)):
        take(workspace, f"date,players / @@,{players}")
    take(series, "date,seconds,device,user id / @,5,a,u / @,5,b,v / @,7,c,w")
    take(theirs, "os,device,seconds,date / x,b,5,@ / x,c,7,@ / x,d,7,@")
    merge(series, theirs)
    assert days(series) == [(5000, None, None)] and plays(series) == [(5, WON), (5, WON), (7, WON), (7, WON)]


def test_whichever_imports_are_taken_back_the_plays_are_those_of_the_rest(series):
    dice, rows = random.Random(1), [f"{'@' * (1 + n // 3)},{n + 1}" for n in range(6)]
    files = {
        f"{first}-{last}.csv": range(first, last)
        for first, last in ((0, 2), (0, 3), (0, 5), (0, 6), (1, 3), (2, 6), (3, 6))
    }
    held = set()
    for name in dice.choices(list(files), k=30):
        remove(series, name) if name in held else take(
            series, " / ".join(["date,seconds", *(rows[n] for n in files[name])]), name=name
        )
        held ^= {name}
        assert plays(series) == [(n + 1, WON) for n in sorted({n for each in held for n in files[each]})]


def test_a_growing_export_is_stored_once(series):
    for count in range(1, 5):
        take(series, " / ".join(["date,seconds", *(f"@,{n + 1}" for n in range(count))]))
    assert sum(len(each.plays) for each in read_plays(series).files) == 4


def test_importing_again_with_other_columns_replaces_what_was_added_even_by_a_shorter_export(series):
    take(series, "date,time / @,2", "seconds=time")
    assert take(series, "date,time / @,2", "minutes=time").updated == 1 and plays(series) == [(120, WON)]
    imported = take(series, "date,time / @,2 / @,3", "milliseconds=time")
    assert plays(series) == [(0.002, WON), (0.003, WON)]
    imported.undo()
    assert plays(series) == [(120, WON)]


def test_the_printed_command_accepts_the_proposal_and_remove_takes_it_back(series, tmp_path, capsys):
    (file := tmp_path / "a log.csv").write_bytes(
        table("date,Event name,uid,time (ms) / @,it's a start,a, / @,level_end,b,5000")
    )
    boards = f"--boards {shlex.quote(str(series.folder))}"
    status, _, question = run(capsys, f"plays import {shlex.quote(str(file))} {boards}")
    assert status == 2 and "2 plays, 50% solved, median 5 s" in question and not plays(series)
    assert run(capsys, question.partition("run:\n  studio ")[2])[0] == 0 and plays(series) == [(0, LEFT), (5, WON)]
    assert "a log.csv: 2 plays" in run(capsys, f"plays list {boards}")[1]
    assert run(capsys, f"plays remove log.csv {boards}")[0] == 2
    assert run(capsys, f"plays remove 'a log.csv' {boards}")[0] == 0 and not plays(series)
    assert run(capsys, f"plays import {shlex.quote(str(file))} {boards}")[0] == 2  # the answer went with it
    studio.import_plays(file, series, values={"won": "level_end", "ignore": ["it's a start"]})
    assert plays(series) == [(5, WON)]


def opened(name, tmp_path):
    return Workspace(shutil.copytree(FIXTURES / name, tmp_path / "boards"))


def test_a_table_that_format_1_took_adds_nothing_now(tmp_path):
    workspace = opened("plays-1-table/workspace", tmp_path)
    imported = import_plays(workspace, "live.csv", FIXTURES / "plays-1-table/live.csv")
    assert (imported.added, imported.known) == (0, 3) and len(plays(workspace)) == 3


@pytest.mark.parametrize("name", ["plays-2", "plays-3"])
def test_formats_2_and_3_open_with_their_remembered_columns(tmp_path, name):
    found = read_plays(workspace := opened(name, tmp_path))
    assert not found.faults and [(log.tester, log.seconds) for log in found.logs] == [("simulated b", 45)]
    assert days(workspace) == [(120, 0.75, 48.5)]
    again = b"play_id,date,zeit,player\np1,2027-01-04,45,simulated b"
    assert import_plays(workspace, "live.csv", again).known == 1


def test_importing_again_mends_what_an_earlier_release_misread_and_nothing_else(tmp_path):
    workspace, folder = opened("plays-2-misread/workspace", tmp_path), FIXTURES / "plays-2-misread"
    assert plays(workspace) == [(12, WON), (40, WON), (77, LOST), (135, WON), (560, WON), (91800, WON)]
    assert days(workspace) == [(2000, 0.86, 43.731), (10, None, 1500)]
    answers = {"time-left": {"ignore": "time_remaining"}, "summed": {"players": "visitors", "ignore": "visit_duration"}}
    for name in ("blank-outcome", "time-left", "spreadsheet", "overall", "summed"):
        studio.import_plays(folder / f"{name}.csv", workspace, columns=answers.get(name))
    # This shares a row with an earlier import, and says less of it.
    import_plays(workspace, "other.csv", b"date,seconds\n2027-01-04,77")
    assert plays(workspace) == [(-1, WON), (12, LEFT), (40, WON), (77, LOST), (77, WON), (135, WON), (1530, WON)]
    assert days(workspace) == [(1000, 0.86, 44), (10, None, None)]
    assert not any("example.org" in path.read_text() for path in workspace.folder.rglob("*.json"))


def test_importing_again_loses_no_play_of_a_board_that_has_since_been_edited_or_removed(tmp_path):
    workspace, file = opened("plays-1-table/workspace", tmp_path), FIXTURES / "plays-1-table/live.csv"
    [entry] = workspace.state().entries
    removed = branch(workspace, tmp_path / "removed")
    removed.trash(entry.name)
    workspace.save(entry, entry.board.painted((1, 1), "#"))
    for each in (workspace, removed):
        import_plays(each, "live.csv", file)
        assert [log.board.fingerprint for log in read_plays(each).logs] == [entry.board.fingerprint] * 3


def test_totals_of_earlier_releases_follow_their_revisions_but_not_across_branches():
    def standing(*days):
        return [players for revision, players in days if not is_outdated(revision, players, days)]

    assert max(standing((0, 100), (1, 200), (0, 5000))) == 5000
    assert standing((0, 30), (1, 40), (2, 30)) == [30]  # the last with --replace


def test_any_import_hides_the_ids_that_an_earlier_release_stored_and_loses_no_play(tmp_path):
    workspace = opened("plays-2-misread/workspace", tmp_path)
    before = {(log.id, log.result) for log in read_plays(workspace).logs}
    assert "clear_ids" in [problem.kind for problem in studio.check(workspace).problems]
    told = import_plays(workspace, "other.csv", b"date,tester,seconds\n2027-01-04,Ada,33")
    assert "Hid 2 ids" in told.notes[-1]
    assert not any("example.org" in path.read_text() for path in workspace.folder.rglob("*.json"))
    assert {(log.id, log.result) for log in read_plays(workspace).logs if log.tester != "Ada"} == before
    assert "clear_ids" not in [problem.kind for problem in studio.check(workspace).problems]
