"""Two editors: who decided, comments, sending back and stars."""

import datetime as dt
import json
import os
import shutil
from functools import partial

import pytest

from studio.core.board import Labels
from studio.core.errors import InputError, Refused
from studio.workspace import Status
from studio.workspace.health import health
from studio.workspace.review import designer
from studio.workspace.review.approval import approve_all
from tests.packs import series
from tests.workspace.samples import contents, day, git_in, merged, monday, release, two_mondays


@pytest.fixture
def two(tmp_path):
    workspace, first, second = two_mondays(tmp_path / "boards")
    designer.choose_name(workspace.folder, " Editor  A ")
    return workspace, first.name, second.name


def test_a_decision_says_who_and_when_for_as_long_as_it_holds(two):
    workspace, first, second = two
    workspace.approve(first)
    workspace.reject(second, "Dull")
    approval, rejection = workspace.activity(first).decision, workspace.activity(second).decision
    assert (approval.act, approval.by, rejection.act, rejection.text) == ("approved", "Editor A", "rejected", "Dull")
    assert abs(approval.at - dt.datetime.now(dt.UTC)) < dt.timedelta(minutes=5)
    workspace.save(workspace.entry(first), monday(4))
    workspace.schedule(second, day(7))
    assert workspace.activity(first).decision is workspace.activity(second).decision is None


def test_the_name_is_git_s_until_one_is_chosen_and_stays_out_of_git(tmp_path):
    workspace, *_ = two_mondays(tmp_path / "boards")
    (git := git_in(tmp_path))("init")
    git("config", "user.name", "Éditeur")
    assert (designer.chosen_name(workspace.folder), designer.name(workspace.folder)) == (None, "Éditeur")
    designer.choose_name(workspace.folder, "Editor B")
    assert designer.name(workspace.folder / "reflection") == "Editor B"
    assert not any(b"Editor B" in content for content in contents(workspace.folder).values())


def test_two_people_on_one_folder_each_sign_with_their_own_name(two, monkeypatch):
    workspace, first, _ = two
    with monkeypatch.context() as other:
        other.setenv("LOGNAME", "somebody-else")
        assert designer.chosen_name(workspace.folder) is None
        designer.choose_name(workspace.folder, "Editor B")
        assert workspace.comment(first, "Hello").by == "Editor B"
    assert workspace.comment(first, "Hello").by == "Editor A"


def test_two_browsers_on_one_account_each_sign_with_their_own_name(tmp_path, monkeypatch):
    for browser in ("A", "B"):
        monkeypatch.setattr(designer, "_browser", browser)
        assert designer.chosen_name(tmp_path) is None
        designer.choose_name(tmp_path, f"Editor {browser}")
    for browser, name in (("A", "Editor A"), ("B", "Editor B"), ("", "Editor A")):
        designer.use_browser(browser)
        assert designer.name(tmp_path) == name


@pytest.mark.skipif(not hasattr(os, "getuid"), reason="needs owners of files")
def test_a_name_that_was_stored_in_the_folder_still_signs_for_its_owner_alone(tmp_path, monkeypatch):
    (tmp_path / ".personal").mkdir()
    (tmp_path / ".personal/designer.json").write_text('{"format": 1, "name": "Editor A"}')
    assert designer.chosen_name(tmp_path) == "Editor A"
    monkeypatch.setattr(os, "getuid", lambda: -1)
    assert designer.chosen_name(tmp_path) is None


def test_nothing_said_touches_a_board_or_reaches_a_pack(two):
    workspace, first, _ = two
    approved = workspace.approve(first)
    before = series.exported(workspace, "a.json", days=1).read_bytes()
    workspace.comment(first, "Nice wall", (5, 1))
    workspace.comment(first, "But too plain")
    workspace.star(first)
    assert workspace.entry(first) == approved and series.exported(workspace, "b.json", days=1).read_bytes() == before
    found = workspace.activity(first)
    assert [(each.text, each.cell) for each in found.comments] == [("Nice wall", (5, 1)), ("But too plain", None)]
    assert found.starred and found.decision


@pytest.mark.parametrize("answer", ["edit", "resubmit"])
def test_a_board_that_is_sent_back_passes_between_the_two(two, answer):
    def waiting():
        return [name for name in ("editor a", "Editor B") if workspace.activity(first).awaits(name)]

    workspace, first, _ = two
    workspace.save(workspace.entry(first), monday().labelled(Labels(author="Editor B")))
    assert waiting() == ["editor a"]
    workspace.send_back(first, "Move the gem")
    assert waiting() == ["Editor B"]
    workspace.save(workspace.entry(first), monday(4)) if answer == "edit" else workspace.resubmit(first)
    assert waiting() == ["editor a"] and not workspace.activity(first).needs_changes
    assert workspace.approve(first).status is Status.APPROVED and waiting() == []


def test_two_people_comment_on_star_and_approve_one_board_without_a_conflict(two, tmp_path):
    def review(name):
        designer.choose_name(workspace.folder, name)
        workspace.comment(first, f"From {name}")
        workspace.star(first)
        workspace.approve(first)

    workspace, first, _ = two
    merged(tmp_path, partial(review, "Editor A"), partial(review, "Editor B"))
    assert [each.by for each in workspace.activity(first).comments] == ["Editor A", "Editor B"]
    workspace.star(first, on=False)
    assert not workspace.activity(first).starred


@pytest.mark.parametrize("how", ["in turn", "approved on a branch first", "approved on a branch later"])
def test_a_board_that_was_sent_back_does_not_go_out_until_someone_answers_that(two, tmp_path, how):
    workspace, first, _ = two
    acts = [partial(workspace.approve, first), partial(workspace.send_back, first, "Do not ship")]
    if how == "in turn":
        for act in acts:
            act()
    else:
        merged(tmp_path, *(acts if "first" in how else acts[::-1]))
    report = health(workspace, day(0), compute=False)
    assert report.days_left == 0 and any(each.fault and "Do not ship" in each.text for each in report.problems)
    with pytest.raises(Refused, match="Editor A sent it back"):
        series.exported(workspace, "a.json", days=1)
    assert [bool(each.failures) for each in approve_all(workspace, workspace.entries())] == [True, False]
    assert workspace.schedule(first, day(14)).status is Status.LAPSED
    assert workspace.approve(first).approved and workspace.entry(first).approved


def test_a_request_after_a_release_is_refused_and_one_that_crossed_with_it_shows_in_health(two, tmp_path):
    workspace, first, _ = two
    entry = workspace.approve(first)
    merged(tmp_path, partial(workspace.send_back, first, "Do not ship"), partial(release, workspace, [(entry, 1.0)]))
    assert "sent_back" in [each.kind for each in health(workspace, day(-1), compute=False).problems]
    with pytest.raises(Refused, match="withdraw"):
        workspace.send_back(first, "Again")


@pytest.mark.parametrize(("approved_at", "status"), [("09", "lapsed"), ("11", "approved")])
def test_events_of_format_1_answer_a_request_by_being_later(two, approved_at, status):
    workspace, first, _ = two
    boards = {first: workspace.approve(first).board.fingerprint}
    shutil.rmtree(folder := workspace.folder / "series/activity")
    folder.mkdir()
    for act, hour in (("sent back", "10"), ("approved", approved_at)):
        event = {"format": 1, "act": act, "by": "B", "at": f"2026-01-01T{hour}:00:00+00:00", "boards": boards}
        (folder / f"{hour}.json").write_text(json.dumps(event))
    assert workspace.entry(first).status == status


def test_comments_follow_a_renamed_file_and_a_damaged_one_is_a_fault(two):
    workspace, first, _ = two
    workspace.comment(first, "Keep")
    (workspace.folder / first).rename(workspace.folder / "heart.toml")
    (workspace.folder / "series/activity/bad.json").write_text('{"act": "commented"}')
    assert [each.text for each in workspace.activity("heart").comments] == ["Keep"]
    [problem] = [each for each in health(workspace, compute=False).problems if each.kind == "activity"]
    assert "bad.json" in problem.text and problem.fault


def test_a_bad_comment_is_refused_and_writes_nothing(two):
    workspace, first, _ = two
    before = contents(workspace.folder)
    for text, cell, words in ((" ", None, "limit"), ("x" * 10_001, None, "limit"), ("a", (6, 1), "off the grid")):
        with pytest.raises(InputError, match=words):
            workspace.comment(first, text, cell)
    with pytest.raises(Refused, match="not waiting"):
        workspace.resubmit(first)
    assert contents(workspace.folder) == before


def test_the_commands(two, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    run, (_, first, second) = partial(series.run, capsys), two
    assert run(f"comment {day(0)} Crowded --cell 2,3 --needs-changes")[1].startswith("Sent back on row 2, column 3")
    assert run(f"star {second}")[0] == run(f"approve {second}")[0] == 0
    [starred] = map(json.loads, run("list --starred --json")[1].splitlines())
    assert (starred["file"], starred["decided_by"]) == (second, "Editor A")
    status, _, complaint = run("approve --all")
    assert status == 1 and "Editor A sent it back: “Crowded”" in complaint
    assert run("list --awaits-me")[1] == "" and run("name B")[1] == "B\n"
    assert f"{first}  (needs changes)" in run("list --awaits-me")[1]
    assert json.loads(run(f"activity {first} --json")[1])["cell"] == [2, 3]
