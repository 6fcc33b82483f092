import shutil
from dataclasses import replace

import pytest

import studio
from studio.core.board import Labels
from studio.core.errors import InputError, NeedsConsent, Refused
from studio.core.recipe import Band
from studio.workspace import Conflict, Status, Workspace
from studio.workspace.discovery import neighbours
from studio.workspace.storage import unsaved
from tests.workspace.samples import EXAMPLE, FROZEN, contents, day, edit, monday, two_mondays, typed_in

REFLECTION = studio.loads("game = 'reflection'\ngrid = ['./.', '...', '...']")


def test_a_workspace_of_format_1_opens_and_is_not_changed_by_that():
    before = contents(FROZEN)
    workspace = Workspace(FROZEN)
    assert [(entry.name, entry.date, entry.status) for entry in workspace.entries()] == [
        ("published.toml", day(0), "published"),
        ("approved.toml", day(1), "approved"),
        ("lapsed.toml", day(2), "lapsed"),
        ("draft.toml", day(3), "draft"),
        ("typed.toml", day(4), "approved"),
        ("rejected.toml", None, "rejected"),
    ]
    assert workspace.entry("typed").exception == "A holiday special"
    assert workspace.entry("rejected").reason == "Too like last week's"
    assert (workspace.entry("published").publication.number, workspace.number("2027-01-08")) == (101, 105)
    assert workspace.settings.fits[0].weights == {"hardest_rung": 2.5}
    assert contents(FROZEN) == before


def test_a_folder_of_plain_files_opens_and_a_bad_file_hides_nothing(tmp_path):
    (tmp_path / "inner").mkdir()
    for name in ("a.toml", "B.TOML", "._a.toml", "inner/c.toml"):
        (tmp_path / name).write_text(studio.dumps(REFLECTION))
    (tmp_path / "bad.toml").write_text("date = 2027-01-04\n<<<<<<< HEAD\n")
    (tmp_path / "other.toml").write_text(studio.dumps(monday()))
    workspace = Workspace(tmp_path)
    assert workspace.game.name == "reflection"
    bad, upper, plain, other = workspace.entries()
    assert (bad.status, bad.date) == (Status.BROKEN, day(0)) and "conflict" in bad.fault
    assert upper.board == plain.board == REFLECTION
    assert "a Beamzag board, in a Reflection workspace" in other.fault
    assert workspace.add_all([(REFLECTION, day(0))]) == []


def test_outside_changes_are_noticed_even_at_once_and_at_the_same_size(tmp_path):
    workspace, first, _ = two_mondays(tmp_path)
    state = workspace.state()
    assert workspace.state() is state
    for tray in (3, 4, 5):
        edit(workspace, first.name, f"mirrors = {tray - 1}", f"mirrors = {tray}")
        assert workspace.entry(first.name).board.tray == tray
    (tmp_path / first.name).unlink()
    assert len(workspace.entries()) == 1


def test_adding_never_takes_a_date_or_a_name_that_is_in_use(tmp_path):
    workspace, first, _ = two_mondays(tmp_path)
    with pytest.raises(Refused, match=f"already has a board, {first.name}"):
        workspace.add(monday(4), day(0))
    board = monday(4).labelled(Labels("../<b>"))
    added = workspace.add_all([(board, day(7)), (board, day(14)), (board, day(14)), (board, None), (board, None)])
    assert [entry.date for entry in added] == [day(14), None, None]
    assert all(entry.name.startswith("b-") for entry in added) and len(workspace.entries()) == 5
    with pytest.raises(Refused, match="Reflection board"):
        workspace.add(REFLECTION)


def test_saving_keeps_what_was_decided_meanwhile_but_not_over_another_edit(tmp_path):
    workspace, opened, _ = two_mondays(tmp_path)
    workspace.schedule(opened.name, day(14))
    edit(workspace, opened.name, "grid", "# mine\ngrid")
    saved = workspace.save(opened, monday(4))
    assert (saved.board, saved.date) == (monday(4), day(14)) and "# mine\ngrid" in saved.file.text
    before = contents(tmp_path)
    with pytest.raises(Conflict) as conflict:
        workspace.save(opened, monday(5))
    assert conflict.value.theirs == saved and contents(tmp_path) == before
    workspace.trash(saved.name)
    with pytest.raises(Conflict, match="removed"):
        workspace.save(saved, monday(5))


@pytest.mark.parametrize("newer", ["board", "settings"])
def test_a_newer_format_is_refused_and_left_untouched(tmp_path, newer):
    workspace, first, second = two_mondays(tmp_path)
    edit(workspace, first.name if newer == "board" else "series/settings.toml", "format = 1", "format = 2")
    before = contents(tmp_path)
    with pytest.raises(InputError, match="format 2 is newer"):
        workspace.swap(first.name, second.name)
    assert contents(tmp_path) == before and workspace.entry(second.name).board == second.board


def test_a_rejected_board_leaves_its_date_and_comes_back_as_a_draft(tmp_path):
    workspace, first, second = two_mondays(tmp_path)
    assert [entry.date for entry in workspace.swap(first.name, second.name)] == [day(7), day(0)]
    workspace.approve(first.name)
    rejected = workspace.reject(second.name, "Dull")
    assert (rejected.status, rejected.date, rejected.reason) == (Status.REJECTED, None, "Dull")
    assert workspace.schedule(second.name, day(14)).status is Status.DRAFT


def test_the_trash_gives_back_a_board_and_its_date_if_that_is_free(tmp_path):
    workspace, first, second = two_mondays(tmp_path)
    assert workspace.restore(workspace.trash(first.name)) == first
    name = workspace.trash(first.name)
    assert [entry.board for entry in workspace.trashed()] == [first.board]
    workspace.schedule(second.name, day(0))
    restored = workspace.restore(name)
    assert (restored.board, restored.date, workspace.trashed()) == (first.board, None, [])
    with pytest.raises(InputError, match="no such board"):
        workspace.restore(f"../{first.name}")


def test_two_files_of_one_name_both_survive_the_trash(tmp_path):
    workspace = Workspace(tmp_path)
    for text in ("one", "two"):
        (tmp_path / "a.toml").write_text(text)
        workspace.trash("a")
    for entry in workspace.trashed():
        workspace.restore(entry.name)
    assert sorted(path.read_text() for path in tmp_path.glob("*.toml")) == ["one", "two"]


def test_numbers_belong_to_dates(tmp_path):
    workspace, first, _ = two_mondays(tmp_path)
    workspace.trash(first.name)
    assert workspace.number(day(7)) == 8
    early = typed_in(workspace, monday(4), day(-7))
    assert (workspace.number(day(-7)), workspace.number(day(7))) == (1, 15)
    workspace.schedule(early, None)
    assert workspace.number(day(7)) == 8
    with pytest.raises(Refused, match="1 scheduled day, from 2027-01-11, before number 1"):
        workspace.configure(first_date=day(8))
    workspace.configure(first_date=day(7))
    assert workspace.restore(first.name).date is None and workspace.number(day(7)) == 1
    workspace.configure(first_date="2028-02-28", first_number=500)
    assert workspace.number("2028-03-01") == 502


def test_a_board_before_number_1_needs_consent_to_renumber_the_series(tmp_path):
    workspace, first, _ = two_mondays(tmp_path)
    with pytest.raises(NeedsConsent, match="2027-01-04 becomes number 8") as asked:
        workspace.schedule(first, day(-7))
    assert (workspace.entry(first).date, workspace.number(day(7))) == (day(0), 8)
    asked.value.agree()
    assert (workspace.schedule(first, day(-7)).date, workspace.number(day(7))) == (day(-7), 15)
    workspace.configure(first_number=100)
    assert (workspace.schedule(first, day(-14)).date, workspace.number(day(7))) == (day(-14), 114)


def test_the_weekday_table_is_edited_in_place_and_checked(tmp_path):
    (tmp_path / "series").mkdir()
    (tmp_path / "series/settings.toml").write_text("Game = 'beamzag'\n[week.Monday]  # gentle\nRows = '4'\n")
    workspace = Workspace(tmp_path)
    week = workspace.settings.week
    assert week[0].size == (4, 5) and week[1:] == workspace.game.week[1:]
    wanted = (replace(week[0], band=Band(1, 2.5)), replace(week[1], size=(9, 9)), *week[2:])
    assert workspace.configure(week=wanted).week == Workspace(tmp_path).settings.week == wanted
    assert "[week.Monday]  # gentle\nRows = '4'\n" in workspace.state().settings_text
    with pytest.raises(InputError, match=r"week, monday: .* 3 to 16"):
        workspace.configure(week=(replace(week[0], size=(17, 5)), *week[1:]))


def test_unsaved_edits_come_back_and_still_notice_a_conflict(tmp_path):
    workspace, first, _ = two_mondays(tmp_path)
    unsaved.stash(workspace, unsaved.Unsaved("../tab", monday(4), first))
    shutil.rmtree(tmp_path / ".cache")
    assert unsaved.recover(Workspace(tmp_path)) == [unsaved.Unsaved("../tab", monday(4), first)]
    workspace.save(first, EXAMPLE)
    [found] = unsaved.recover(workspace)
    with pytest.raises(Conflict):
        workspace.save(found.entry, found.board)
    unsaved.discard(workspace, found.key)
    assert unsaved.recover(workspace) == []


def test_workspaces_side_by_side_find_each_other_and_keep_to_their_game(tmp_path):
    folders = [tmp_path / name for name in ("boards", "boards/reflection", "weekly")]
    for folder, game in zip(folders, ("beamzag", "Reflection", None), strict=True):
        Workspace.create(folder, game)
    (tmp_path / "notebooks").mkdir()
    for folder in folders:
        found = [(neighbour.label, neighbour.game.name) for neighbour in neighbours(folder)]
        assert found == [("boards", "beamzag"), ("boards/reflection", "reflection"), ("weekly", "beamzag")]
    with pytest.raises(InputError, match="holds Beamzag boards"):
        Workspace.create(folders[0], "reflection")
