import errno
import json
import os
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from studio.cli import main
from studio.core.errors import InputError, Refused
from studio.workspace import Workspace
from tests.workspace.samples import contents, day, edit, monday, two_mondays

ROOT = Path(__file__).parents[2]
needs_fork = pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork and kill -9")


def killed_runs(folder, command):
    subprocess.run([sys.executable, "-m", "tests.workspace.killing", folder, *command], cwd=ROOT, check=True)
    return sorted(folder.parent.glob("killed-*"), key=lambda path: int(path.name.partition("-")[2]))


@needs_fork
@pytest.mark.parametrize(
    "command",
    [
        "swap 2027-01-04 2027-01-11",
        "move 2027-01-11 2027-01-18",
        "approve --all",
        "generate --start 2027-01-05 --days 3 --seed 1 --workers 1",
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
            assert contents(copy / "boards") == contents(whole.folder)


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
        workspace.entries()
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


@pytest.mark.skipif(not shutil.which("git"), reason="needs git")
def test_two_designers_merge_without_a_conflict(tmp_path):
    def git(*arguments):
        settings = ["-c", "user.name=test", "-c", "user.email=test@example.com", "-c", "commit.gpgsign=false"]
        return subprocess.run(["git", *settings, *arguments], cwd=tmp_path, check=True, capture_output=True).stdout

    def commit():
        git("add", ".")
        git("commit", "-m", "Add boards")

    workspace, *_ = two_mondays(tmp_path / "boards")
    git("init", "-b", "base")
    commit()
    for branch, column, date in (("one", 4, day(-7)), ("other", 5, day(14))):
        git("checkout", "-b", branch, "base")
        workspace.approve(workspace.add(monday(column), date).name)
        workspace.trash(workspace.add(monday()).name)
        commit()
    git("merge", "--no-edit", "one")
    assert [entry.date for entry in workspace.entries() if entry.approved] == [day(-7), day(14)]
    assert len(git("ls-files").split()) == 5
