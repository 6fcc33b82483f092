"""What went out stays as it went out, and nothing goes out before its day."""

import datetime as dt
import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import studio
from studio.core.errors import NeedsConsent, Refused
from studio.core.symmetry import FLIP_SIDEWAYS
from studio.packs.exporting import export
from studio.packs.pack import Options
from studio.workspace import Status
from studio.workspace.planning.planner import Planner
from studio.workspace.review.queue import ReviewQueue
from tests.packs.series import FROZEN, collected, exported, small_boards, small_series
from tests.workspace.samples import contents, day, edit, git_in, merged, monday, release


def problems(run):
    status, out, _ = run("check --json")
    faults = [each for each in json.loads(out)["problems"] if each["fault"] or each["kind"] == "exported"]
    return status, [(each["kind"], each["dates"][0]) for each in faults]


def replace_day(workspace, date, board):
    workspace.trash(workspace.state().calendar[date][0])
    workspace.approve(workspace.add(board, date), "For a test")


def test_an_exported_day_is_published_when_its_date_comes(run, workspace, set_today):
    assert "will count as published when its date comes" in run("export --out pack.json")[1]
    assert not workspace.state().record
    set_today(day(1))
    assert [entry.status for entry in workspace.entries()] == [Status.PUBLISHED] * 2 + [Status.APPROVED] * 3
    before = contents(workspace.folder)
    for command in (f"swap {day(1)} {day(3)}", f"move {day(0)} none", f"trash {day(1)}", f"number {day(0)} 9"):
        assert (run(command)[0], contents(workspace.folder)) == (1, before), command
    again = workspace.add(workspace.entries()[0].board.transformed(FLIP_SIDEWAYS), day(7))
    assert "repeats" in run(f"approve {again.name}")[2]
    assert run(f"withdraw {day(1)} --days 2")[0] == 0
    set_today(day(3))
    assert list(workspace.state().record) == [day(0), day(3)]


def test_a_change_before_the_date_is_told_until_the_day_is_exported_again(run, workspace, set_today):
    old = exported(workspace, "pack.json").read_bytes()
    replace_day(workspace, day(2), monday(4, 5))
    assert problems(run) == (0, [("exported", str(day(2)))])
    assert f"{day(2)} has changed since it was exported" in run("export --out other.json --days 1")[2]
    assert "Replace that pack with this one" in run("export --out pack.json")[2]
    [copy] = Path().glob("pack-*")
    assert copy.name.startswith("pack-exported-") and copy.read_bytes() == old
    set_today(day(2))
    assert problems(run) == (0, []) and workspace.state().record[day(2)].fingerprint == monday(4, 5).fingerprint


def test_a_day_that_was_not_exported_again_is_published_as_its_pack_has_it(run, workspace, set_today):
    first = workspace.entries()[0]
    run("export --out pack.json")
    replace_day(workspace, day(0), monday(4, 5))
    set_today(day(0))
    assert workspace.state().record[day(0)].fingerprint == first.board.fingerprint
    assert problems(run) == (1, [("published", str(day(0)))]) and run("export --out again.json")[0] == 1


def test_renumbering_exported_days_is_told(run, workspace):
    run("export --out pack.json --days 1")
    assert run(f"number {day(0)} 9")[0] == 0
    assert "number 1 in the pack, and 9 in the calendar" in run("check")[1]


def test_a_preview_and_a_playtest_are_not_noted(run, workspace, set_today):
    set_today(day(4))
    before = contents(workspace.folder)
    for flags in ("a.json --preview", "a.json --preview --days 2", "a.html --playtest", "a.html --preview"):
        assert run(f"export --out {flags}")[0] == 0
    assert contents(workspace.folder) == before and run("export --out a.json --preview --release")[0] == 2
    assert run("export --out a.json")[0] == 0 and sorted(Path().glob("a*")) == [Path("a.html"), Path("a.json")]


def test_two_branches_that_export_merge_and_a_disagreement_is_told(run, workspace, tmp_path):
    def change_and_export():
        replace_day(workspace, day(2), monday(4, 5))
        run("export --out b.json")

    merged(tmp_path, lambda: run("export --out a.json --days 3"), change_and_export)
    assert problems(run) == (0, [("exported", str(day(2)))])
    run("export --out b.json")
    assert problems(run) == (0, [])


def test_no_command_destroys_a_pack_that_went_out_or_a_file_that_the_studio_did_not_write(run, workspace):
    run("export --out jan.csv --days 2 --preview")
    run("export --out jan.csv --days 2")
    Path("results.csv").write_text("date,seconds\n2027-01-04,48\n")
    Path("logo.svg").write_text("<svg/>")
    assert run("report --out edited.csv")[0] == run("report --out edited.csv --days 1")[0] == 0
    Path("edited.csv").write_text(Path("edited.csv").read_text() + "my own row\n")
    before, board = contents(Path()), f"boards/{workspace.entries()[0].name}"
    for command in (
        "report --out jan.csv",
        "export --out jan.csv --preview",
        "report --out results.csv",
        "export --out results.csv",
        "export --out results.csv --release",
        "report --out edited.csv",
        f"picture {board} --out logo.svg",
    ):
        status, _, errors = run(command)
        assert (status, contents(Path())) == (2, before) and "Choose another name" in errors, command


def test_a_pack_is_called_released_only_if_it_was(run, workspace):
    run("export --out a.json --release")
    run("export --out b.csv")
    assert "released" not in run("export --out b.csv --days 1")[2]
    assert [path.name[:11] for path in Path().glob("b-*")] == ["b-exported-"]


@pytest.mark.parametrize("flag", ["--preview", ""])
def test_rebuild_does_not_publish_a_pack_that_was_not_released(run, workspace, flag):
    run(f"export --out a.json {flag}")
    status, _, errors = run("rebuild a.json")
    assert status == 1 and "--published" in errors and not workspace.state().record


def test_rebuild_takes_only_the_lost_days_of_an_unknown_pack(run, workspace):
    run("export --out a.json --days 2 --release")
    run("export --out all.json --preview")
    shutil.rmtree("boards/series/published")
    assert run("rebuild all.json")[0] == 1 and list(workspace.state().record) == [day(0), day(1)]


def test_a_published_day_refuses_a_stray_mirror(workspace):
    release(workspace, [(entry := workspace.entries()[0], 1.0)])
    for board in (entry.board.painted((4, 4), "/"), entry.board.puzzle):
        with pytest.raises(Refused, match="withdraw that day"):
            workspace.save(entry.name, board)


def page_dates(name):
    text = Path(name).read_text(encoding="utf-8")
    return [number for number in range(15) if re.search(f'"date": ?"{day(number)}"', text)]


def test_the_page_holds_only_what_players_may_have_now(run, tmp_path, set_today):
    workspace = small_series(tmp_path / "boards", 14)
    assert run("export --out a.html")[::2] == (0, "") and page_dates("a.html") == [0]
    set_today(day(9))
    assert run("export --out a.html")[0] == 0 and page_dates("a.html") == [*range(2, 11)]
    assert not any(entry.board.fingerprint in Path("a.html").read_text("utf-8") for entry in workspace.entries()[11:])
    assert [*Path().glob("*.html")] == [Path("a.html")] and len([*Path("boards/.replaced").glob("a-exported-*")]) == 1
    assert list(workspace.state().exported) == [day(10)]

    assert run("export --out b.html --supporter")[0] == 0 and page_dates("b.html") == [*range(11)]
    status, _, errors = run(f"export --out c.html --start {day(1)}")
    assert status == 1 and "--supporter" in errors
    status, _, errors = run(f"export --out c.html --start {day(12)} --days 1")
    assert status == 0 and f"gives away 1 coming day ({day(12)})" in errors
    assert page_dates("c.html") == [*range(2, 11), 12]


def test_a_bad_past_day_is_left_off_the_page_but_a_bad_tomorrow_stops_it(run, workspace, set_today):
    set_today(day(2))
    edit(workspace, workspace.entries()[0].name, '"approved"', '"draft"')
    assert f"lacks 1 past day that cannot go out: {day(0)}" in run("export --out a.html")[2]
    assert page_dates("a.html") == [1, 2, 3]
    set_today(day(3))
    edit(workspace, workspace.entries()[4].name, '"approved"', '"draft"')
    assert run("export --out a.html")[0] == 1


def test_a_collection_needs_consent_for_a_day_until_it_has_come(run, tmp_path, set_today):
    workspace, names = collected(tmp_path / "boards", small_boards(3))
    workspace.schedule(names[0], day(0))
    release(workspace, [(workspace.entry(names[0]), 1.0)])
    workspace.add(workspace.entry(names[2]).board.transformed(FLIP_SIDEWAYS), day(7))
    command = "export --collection book --out a.json"
    status, _, errors = run(command)
    assert status == 1 and "2 coming days" in errors and not Path("a.json").exists()
    assert run(f"{command} --preview")[0] == 0
    set_today(day(0))
    assert f"No. 3: {names[2]} is the daily puzzle of {day(7)}" in run(command)[2] and "1 coming day" in run(command)[2]
    assert run(f"{command} --give-away")[0] == 0
    assert "collected" not in dict(problems(run)[1])


def test_a_board_that_went_out_in_a_collection_needs_consent_to_be_scheduled(run, tmp_path):
    workspace, names = collected(tmp_path / "boards", small_boards(3))
    run("export --collection book --out a.json --preview")
    workspace.schedule(names[2], day(0))
    workspace.schedule(names[2], None)
    run("export --collection book --out a.json")
    with pytest.raises(NeedsConsent):
        workspace.add(workspace.entry(names[0]).board.transformed(FLIP_SIDEWAYS), day(0))
    status, _, errors = run(f"move {names[0]} {day(0)}")
    assert status == 1 and f"studio allow {names[0]}" in errors
    edit(workspace, names[0], "status =", f"date = {day(0)}\nstatus =")
    assert problems(run) == (1, [("collected", str(day(0)))]) and run("export --out b.json")[0] == 1
    assert run(f"allow {names[0]}")[0] == run("export --out b.json")[0] == 0
    with pytest.raises(NeedsConsent):
        studio.Workspace("boards").schedule(names[1], day(7))


@pytest.mark.skipif(not (shutil.which("git") and shutil.which("sh")), reason="needs git and sh")
def test_the_sample_job_publishes_the_page_and_shares_its_notes(tmp_path):
    small_series(tmp_path / "clone/boards", 8, first=(dt.date.today() - day(0)).days + 30)
    git = git_in(tmp_path / "clone")
    git("init", "--bare", "-b", "main", tmp_path / "remote")
    git("init", "-b", "main")
    for key, value in (("user.name", "test"), ("user.email", "test@example.com"), ("commit.gpgsign", "false")):
        git("config", key, value)
    git("add", ".")
    git("commit", "-m", "Boards")
    git("push", "-u", tmp_path / "remote", "main")
    script = Path(__file__).parents[2] / "scripts/publish-page.sh"
    path = {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
    subprocess.run(
        ["sh", script, "boards", "../site/index.html"], cwd=tmp_path / "clone", env=os.environ | path, check=True
    )
    shared = git_in(tmp_path / "remote")("ls-tree", "-r", "--name-only", "main").decode()
    assert [file.name for file in (tmp_path / "site").iterdir()] == ["index.html"] and "series/exported/20" in shared


def test_a_renamed_collection_keeps_its_players_progress(tmp_path):
    def identity(name):
        return export(workspace, tmp_path / f"{name}.json", None, None, Options(), studio.Watch(), name).pack.identity

    workspace, _ = collected(tmp_path / "boards", small_boards(2))
    folder, first = workspace.folder / "series/collections", identity("book")
    shutil.copy(folder / "book.toml", folder / "copy.toml")
    assert identity("copy") != first
    (folder / "book.toml").rename(folder / "new.toml")
    assert identity("new") == first


def test_notes_of_exports_and_an_imported_day_open_in_their_first_formats(tmp_path, set_today):
    set_today(day(1))
    state = studio.Workspace(shutil.copytree(FROZEN.with_name("workspace-3"), tmp_path / "boards")).state()
    assert [(each.number, each.imported) for each in state.record.values()] == [(40, True), (41, False)]
    assert list(state.exported) == [day(2)] and state.record[day(0)].difficulty is None and not state.fault
    assert state.collection_of(monday(4, 5)) == "book" and state.is_allowed(monday(4, 5))


def test_lost_notes_of_exports_stop_everything_until_they_are_back(run, workspace, set_today):
    run("export --out pack.json")
    set_today(day(1))
    shutil.move(notes := workspace.folder / "series/exported", "elsewhere")
    for command in ("check", f"swap {day(0)} {day(3)}", "export --out again.json"):
        status, _, errors = run(command)
        assert status == 2 and "notes what has gone out, and it is missing" in errors
    shutil.copytree("elsewhere", notes)
    assert run("check")[0] == 0
    shutil.rmtree(notes)
    edit(workspace, "series/settings.toml", "exported = true\n", "")
    assert run("import pack.json --published")[0] == run("check")[0] == 0
    assert workspace.state().is_published(day(0))


def test_rejecting_or_trashing_a_board_of_a_book_says_so_everywhere(run, tmp_path):
    workspace, names = collected(tmp_path / "boards", small_boards(5))
    assert "“A Book”" in run(f"reject {names[0]} --reason Dull")[2]
    assert [each.kind for each in studio.check(workspace).problems] == ["missing"]
    assert "“A Book”" in Planner(workspace).reject("Dull", names[1]).warning
    assert "“A Book”" in ReviewQueue(workspace).reject(workspace.entry(names[2]), "Dull").warning
    with pytest.warns(UserWarning, match="“A Book”"):
        workspace.reject(names[3], "Dull")
    with pytest.warns(UserWarning, match="“A Book”"):
        workspace.trash(names[4])


def test_a_board_in_a_teammates_trash_is_not_generated_again(run):
    run(fill := f"generate --start {day(0)} --days 1 --seed 4 --quick")
    [first] = (workspace := studio.Workspace("boards")).entries()
    loose = next(studio.generate("monday", boards=workspace, seed=4))
    workspace.restore(workspace.trash(first))
    assert not workspace.activity(first).events
    workspace.trash(first)
    workspace.trash(workspace.add(loose.transformed(FLIP_SIDEWAYS)))
    shutil.rmtree("boards/.trash")  # git does not carry it
    assert next(studio.generate("monday", boards=workspace, seed=4)).identity != loose.identity
    assert run(fill)[0] == 0 and workspace.entries()[0].board.identity != first.board.identity
