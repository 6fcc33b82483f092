"""Boards and a workspace for tests of the workspace and its commands."""

import datetime as dt
import shutil
import subprocess
from pathlib import Path

import pytest

import studio
from studio.files.boards import file_text
from studio.files.filing import Filing
from studio.workspace import Workspace
from studio.workspace.publishing import publish
from studio.workspace.storage.record import Publication

FROZEN = Path(__file__).parents[1] / "fixtures" / "workspace-1"
MONDAY = dt.date(2027, 1, 4)


def day(offset):
    return MONDAY + dt.timedelta(offset)


def monday(column=3, wall=1):
    """A unique board that fits a Monday. Each `column` is another route, and each `wall` another board."""
    board = studio.loads(
        'game = "beamzag"\nmirrors = 2\nbeams = [{ laser = "left 1", socket = "right 3" }]\n'
        "grid = ['.....', '.....', '.....', '.....', '.....']"
    )
    return board.painted((2, column), "*").painted((5, wall), "#").with_answer([(1, column, "\\"), (3, column, "\\")])


TUESDAY, WEDNESDAY, THURSDAY = (studio.load(FROZEN / f"{name}.toml") for name in ("approved", "lapsed", "draft"))
EXAMPLE = studio.load(FROZEN / "typed.toml")


def two_mondays(folder):
    """A workspace with drafts on two Mondays in a row."""
    workspace = Workspace.create(folder)
    return workspace, workspace.add(monday(3), day(0)), workspace.add(monday(2), day(7))


def release(workspace, days):
    """Record `(entry, difficulty)` pairs as published, with no pack."""
    with workspace.changing() as changes:
        number = changes.state.number
        publish(changes, [Publication(e.date, number(e.date), e.name, e.board.fingerprint, score) for e, score in days])


def typed_in(workspace, board, date):
    """Put a board on a date as a text editor or a git merge would, with none of the studio's checks."""
    (workspace.folder / "typed-in.toml").write_text(file_text(board, Filing(date)), encoding="utf-8")
    return "typed-in.toml"


def edit(workspace, name, old, new):
    """Change a file as a text editor would."""
    path = workspace.folder / name
    text = path.read_text(encoding="utf-8")
    assert old in text
    path.write_text(text.replace(old, new, 1), encoding="utf-8")


def contents(folder):
    """Every file that git would see."""
    files = (path.relative_to(folder) for path in folder.rglob("*") if path.is_file())
    return {file.as_posix(): (folder / file).read_bytes() for file in files if ".cache" not in file.parts}


def git_in(folder):
    """A function that runs git there, and fails on a conflict."""

    def git(*arguments):
        settings = ["-c", "user.name=test", "-c", "user.email=test@example.com", "-c", "commit.gpgsign=false"]
        return subprocess.run(["git", *settings, *arguments], cwd=folder, check=True, capture_output=True).stdout

    return git


def merged(folder, one, other):
    """Make the changes `one()` and `other()` on two branches of a new repository, and merge them."""
    if not shutil.which("git"):
        pytest.skip("needs git")
    git = git_in(folder)
    git("init", "-b", "base")
    for branch, change in (("base", None), ("one", one), ("other", other)):
        if change:
            git("checkout", "-b", branch, "base")
            change()
        git("add", ".")
        git("commit", "-m", branch)
    git("merge", "--no-edit", "one")


def plan(workspace, text):
    """Type a plan, or the keys of its only period, and return the settings that follow."""
    text = text if "[[periods]]" in text else f"[[periods]]\n{text}\n"
    (workspace.folder / "series" / "plan.toml").write_text(text, encoding="utf-8")
    return workspace.settings


HEART = studio.load(FROZEN.with_name("plan-1") / "series" / "pictures" / "heart.toml")
