"""The saved versions of a board."""

import shutil

import pytest

from studio.core.board import Labels
from studio.core.errors import Refused
from studio.workspace import Workspace
from studio.workspace.storage import versions
from tests.workspace.samples import FROZEN, contents, day, edit, git_in, monday, release


def boards(workspace, name):
    return [version.board for version in Workspace(workspace.folder).versions(name)]


def test_each_save_is_kept_newest_first_and_nothing_else_makes_a_version(tmp_path):
    workspace = Workspace.create(tmp_path)
    name = workspace.add(monday(2)).name
    titled = monday(3).labelled(Labels("Heart", notes="Two\nlines"))
    for board in (monday(3), monday(3), titled, monday(2)):
        workspace.save(name, board)
    workspace.approve(workspace.schedule(name, day(0)))
    assert boards(workspace, name) == [monday(2), titled, monday(3), monday(2)]
    times = [version.at for version in workspace.versions(name)]
    assert times == sorted(set(times), reverse=True) and times[0].tzinfo


def test_a_board_that_was_generated_or_edited_outside_is_kept_by_the_next_save(tmp_path):
    workspace = Workspace.create(tmp_path)
    [name] = [entry.name for entry in workspace.add_all([(monday(2), None)])]
    assert boards(workspace, name) == [monday(2)]
    workspace.save(name, monday(3))
    edit(workspace, name, "mirrors = 2", "mirrors = 3")
    outside = workspace.entry(name).board
    assert boards(workspace, name) == [outside, monday(3), monday(2)]
    workspace.save(name, monday(4))
    (tmp_path / name).write_text("grid = [")
    assert boards(workspace, name) == [monday(4), outside, monday(3), monday(2)]


def test_the_oldest_go_beyond_the_limit(tmp_path):
    workspace = Workspace.create(tmp_path)
    name = workspace.add(monday()).name
    for number in range(versions.MOST_VERSIONS + 2):
        workspace.save(name, monday().labelled(Labels(str(number))))
    assert [int(board.labels.title) for board in boards(workspace, name)] == list(range(51, 1, -1))
    assert len(list(tmp_path.glob(".versions/*/*"))) == 50


def test_versions_follow_a_rename_and_the_trash_and_a_damaged_one_hides_no_other(tmp_path):
    workspace = Workspace.create(tmp_path)
    name = workspace.add(monday(2)).name
    workspace.save(name, monday(3))
    (tmp_path / name).rename(tmp_path / "heart.toml")
    workspace.save("heart", monday(4))
    workspace.restore(workspace.trash("heart"))
    assert boards(workspace, "heart") == [monday(4), monday(3), monday(2)]
    sorted(tmp_path.glob(".versions/heart.toml/*"))[1].write_text("grid = [")
    workspace.save("heart", monday(5))
    assert boards(workspace, "heart") == [monday(5), monday(4), monday(2)]


def test_a_refused_save_keeps_no_version_and_git_sees_none(tmp_path):
    workspace = Workspace.create(tmp_path)
    release(workspace, [(entry := workspace.approve(workspace.add(monday(), day(0))), 1.0)])
    before = contents(tmp_path)
    with pytest.raises(Refused):
        workspace.save(entry, monday(4))
    assert contents(tmp_path) == before
    (git := git_in(tmp_path))("init")
    assert b".versions" not in git("status", "--porcelain", "-uall")


def test_the_frozen_sample_of_versions_and_answered_requests_opens(tmp_path):
    shutil.copytree(FROZEN.parent / "versions-1", tmp_path, dirs_exist_ok=True)
    (tmp_path / "versions").rename(tmp_path / ".versions")
    workspace = Workspace(tmp_path)
    [entry] = workspace.entries()
    assert boards(workspace, entry) == [monday(3), monday(2)]
    assert entry.approved and [event.act for event in workspace.activity(entry).events] == ["sent back", "approved"]
