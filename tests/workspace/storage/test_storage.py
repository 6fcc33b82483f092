import errno
import json
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import studio
from studio.cli import main
from studio.core.errors import InputError, Refused
from studio.workspace import Workspace
from studio.workspace.series.branding import series_branding
from studio.workspace.storage import journal
from tests.workspace.killing import killed_runs, needs_fork
from tests.workspace.samples import contents, day, edit, git_in, merged, monday, two_mondays


def timeless(folder):
    """A file of activity is named by the time."""
    return sorted(("activity", b"") if "activity/" in name else (name, data) for name, data in contents(folder).items())


@needs_fork
@pytest.mark.parametrize(
    "command",
    [
        "swap 2027-01-04 2027-01-11",
        "move 2027-01-11 2027-01-18",
        "approve --all",
        "generate --start 2027-01-05 --days 3 --seed 1 --workers 1 --quick",
    ],
)
def test_after_a_kill_at_any_step_the_workspace_is_whole_and_the_command_finishes(tmp_path, monkeypatch, command):
    workspace, *_ = two_mondays(tmp_path / "before" / "boards")
    copies = killed_runs(tmp_path / "before", command.split())
    whole = Workspace(tmp_path / "whole" / "boards")
    assert len(copies) >= 2 and whole.entries() != workspace.entries()
    for copy in copies:
        assert set(Workspace(copy / "boards").entries()) <= set(workspace.entries()) | set(whole.entries())
        monkeypatch.chdir(copy)
        if Workspace("boards").entries() != whole.entries():
            with pytest.raises(SystemExit, match="0"):
                main(command.split())
        with Workspace("boards").changing():
            assert timeless(copy / "boards") == timeless(whole.folder)


@needs_fork
def test_an_edit_made_after_a_kill_is_not_undone(tmp_path):
    _, first, second = two_mondays(tmp_path / "before" / "boards")
    last = Workspace(killed_runs(tmp_path / "before", ["swap", first.name, second.name])[-1] / "boards")
    assert (last.folder / ".journal.json").exists()
    edit(last, first.name, "grid", "title = 'Mine'\ngrid")
    assert last.entry(first.name).title == "Mine"


@pytest.mark.parametrize("failing", ["fsync", "replace"])
def test_a_change_that_fails_half_way_leaves_everything_as_it_was(tmp_path, monkeypatch, failing):
    workspace, first, second = two_mondays(tmp_path)
    owner = os if failing == "fsync" else Path
    before, real, calls = contents(tmp_path), getattr(owner, failing), []

    def fail_the_third(*arguments):
        calls.append(arguments)
        if len(calls) == 3:
            raise OSError(errno.ENOSPC, "no")
        return real(*arguments)

    monkeypatch.setattr(owner, failing, fail_the_third)
    with pytest.raises(InputError, match="the disk is full"):
        workspace.swap(first.name, second.name)
    assert contents(tmp_path) == before


def test_a_text_editors_save_during_a_change_is_not_overwritten(tmp_path):
    workspace, first, _ = two_mondays(tmp_path)
    with pytest.raises(Refused, match="changed on disk"), workspace.changing() as changes:
        changes.refile(first, first.file.filing._replace(date=None))
        edit(workspace, first.name, "grid", "title = 'Mine'\ngrid")
    assert (workspace.entry(first.name).title, workspace.entry(first.name).date) == ("Mine", day(0))


def test_a_journal_cannot_reach_outside_its_workspace(tmp_path):
    workspace, *_ = two_mondays(tmp_path / "boards")
    (workspace.folder / ".journal.json").write_text(json.dumps({"format": 1, "steps": [["../a.toml", "x", None]]}))
    with pytest.raises(InputError, match="damaged"):
        workspace.add(monday(4))
    assert not (tmp_path / "a.toml").exists()


def test_threads_and_processes_share_a_workspace_and_never_see_half_a_swap(tmp_path):
    workspace, first, second = two_mondays(tmp_path)
    script = "import sys, studio.workspace as w\nfor _ in range(21): w.Workspace(sys.argv[1]).swap(*sys.argv[2:])"
    others = [subprocess.Popen([sys.executable, "-c", script, tmp_path, first.name, second.name]) for _ in range(2)]

    def look():
        while any(other.poll() is None for other in others):
            assert len(workspace.entries()) >= 2
            assert all(len(entries) == 1 for entries in workspace.state().calendar.values())

    def fill(column):
        return [entry for n in range(10, 20) for entry in workspace.add_all([(monday(column), day(n))])]

    with ThreadPoolExecutor() as pool:
        looking, filled = pool.submit(look), pool.map(fill, (1, 4, 5))
        assert sum(map(len, filled)) == 10
        looking.result()
    assert [other.wait() for other in others] == [0, 0]
    assert workspace.entries()[:2] == (first, second) and len(workspace.entries()) == 12


def test_two_designers_merge_without_a_conflict(tmp_path):
    def add(column, date):
        workspace.approve(workspace.add(monday(column), date).name)
        workspace.trash(workspace.add(monday()).name)

    workspace, *_ = two_mondays(tmp_path / "boards")
    merged(tmp_path, lambda: add(4, day(21)), lambda: add(5, day(14)))
    assert [entry.date for entry in workspace.entries() if entry.approved] == [day(14), day(21)]
    assert len(git_in(tmp_path)("ls-files", "*.toml").split()) == 5


def refusing(monkeypatch, owner, method, name, times):
    """Make a call fail for one file, as Windows does while another program holds it."""
    real, left = getattr(owner, method), [times]

    def call(*arguments, **options):
        if left[0] and any(str(each).endswith(name) for each in arguments):
            left[0] -= 1
            raise PermissionError(errno.EACCES, "Held by another program")
        return real(*arguments, **options)

    monkeypatch.setattr(owner, method, call)
    monkeypatch.setattr("studio.files.system._PAUSES", (0, 0, 0))
    return left


@pytest.mark.parametrize("method", ["open", "replace"])
def test_a_refusal_that_passes_is_waited_out(tmp_path, monkeypatch, method):
    _, first, second = two_mondays(tmp_path)
    left = refusing(monkeypatch, Path, method, first.name, 2)
    assert [entry.date for entry in Workspace(tmp_path).swap(first.name, second.name)] == [day(7), day(0)]
    assert left == [0]


@pytest.mark.parametrize("settings", [False, True])
def test_a_failed_read_is_not_remembered_and_gives_no_date_away(tmp_path, monkeypatch, settings):
    _, first, second = two_mondays(tmp_path)
    monkeypatch.setattr("studio.workspace.storage.reader._SETTLING_NANOSECONDS", 0)
    left = refusing(monkeypatch, Path, "open", "settings.toml" if settings else first.name, 1000)
    workspace = Workspace(tmp_path)
    with pytest.raises((InputError, Refused), match="Held by another program"):
        workspace.schedule(second.name, day(0))
    left[0] = 0
    assert workspace.state().sound().entries == (first, second)


def test_a_linked_board_stays_a_link_through_saving_and_the_trash(tmp_path):
    workspace, first, second = two_mondays(tmp_path / "boards")
    link = workspace.folder / first.name
    link.rename(tmp_path / "shared.toml")
    link.symlink_to("../shared.toml")
    workspace.swap(first.name, second.name)
    workspace.save(workspace.entry(first.name), monday(4))
    name = workspace.trash(first.name)
    assert [entry.board for entry in workspace.trashed()] == [monday(4)]
    workspace.schedule(second.name, day(7))
    restored = workspace.restore(name)
    assert (restored.board, restored.date, link.is_symlink()) == (monday(4), None, True)
    assert studio.load(tmp_path / "shared.toml") == monday(4)


def test_a_truncated_journal_stops_only_changes_and_says_what_to_do(tmp_path, capsys):
    workspace, first, second = two_mondays(tmp_path)
    (tmp_path / ".journal.json").write_text('{"format": 1, "ste')
    with pytest.raises(SystemExit, match="0"):
        main(["list", "--boards", str(tmp_path)])
    out, errors = capsys.readouterr()
    assert first.name in out and "Delete the file" in errors
    with pytest.raises(InputError, match="Delete the file"):
        workspace.swap(first.name, second.name)
    assert workspace.state().unfinished
    (tmp_path / ".journal.json").unlink()
    assert not workspace.state().unfinished and workspace.swap(first.name, second.name)


def test_a_tilde_is_the_home_folder(tmp_path, monkeypatch):
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(tmp_path / "home"))
    monkeypatch.chdir(tmp_path)
    workspace, first, _ = two_mondays("~/boards")
    workspace.approve(first.name)
    commands = ("export --out ~/a.json --days 1 --release --boards ~/boards", "verify ~/a.json")
    commands += (f"picture ~/boards/{first.name} --out ~/a.svg", f"star ~/boards/{first.name}")
    for command in commands:
        with pytest.raises(SystemExit, match="0"):
            main(command.split())
    assert [path.name for path in tmp_path.iterdir()] == ["home"]
    assert sorted(path.name for path in (tmp_path / "home").glob("[!.]*")) == ["a.json", "a.svg", "boards"]


def test_a_file_that_the_system_cannot_look_at_is_not_taken_for_missing(tmp_path, monkeypatch):
    workspace, first, second = two_mondays(tmp_path)
    (tmp_path / "series/branding.toml").write_text('title = "Ours"')
    before, state = contents(tmp_path), workspace.state()
    with monkeypatch.context() as patch:
        patch.setattr("studio.files.system._PAUSES", ())
        patch.setattr(Path, "exists", lambda path: os.path.exists(path))  # noqa: PTH110 - as in Python 3.14
        for name in (first.name, "branding.toml"):
            refusing(patch, os, "stat", name, 99)
        assert series_branding(tmp_path).title == "Ours"
        with pytest.raises(InputError, match=first.name), journal.locked(tmp_path):
            journal.commit(tmp_path, {first.name: "new", second.name: state.named[second.name].file.text + " "}, {})
    assert contents(tmp_path) == before
