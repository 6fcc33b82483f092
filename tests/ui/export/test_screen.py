"""What the Export screen decides, and its fixes, with no browser."""

import pytest

from studio.packs.formats import FORMATS
from studio.packs.pack import Options
from studio.packs.reading import read_pack
from studio.ui.export.plan import ExportPlan
from studio.ui.export.runs import DayRange, quick_runs
from studio.ui.kit.panel import Upload
from studio.ui.shell import Studio
from studio.workspace import Workspace
from studio.workspace.publishing import withdraw
from studio.workspace.review import designer
from tests.packs.series import FROZEN, approved, collected, exported, small_boards, small_series
from tests.ui.pressing import Page, press, sees, submit, wait
from tests.workspace.samples import day, edit, monday, release, typed_in


@pytest.fixture
def opened():
    studios = []

    def open_export(workspace):
        designer.choose_name(workspace.folder, "Editor")
        studios.append(app := Studio(workspace.folder))
        app.frame.guard(app.go, "export")
        return app.frame, app.screens["export"]

    yield open_export
    for app in studios:
        app.frame.guard(app.close)


def test_the_default_is_the_run_of_approved_days_nearest_today(tmp_path):
    workspace = approved(tmp_path, list(zip(small_boards(5), map(day, (0, 1, 2, 30, 31)), strict=True)))
    early, late = DayRange(day(0), day(2)), DayRange(day(30), day(31))
    found = [ExportPlan(workspace, day(near)).run(workspace.state()) for near in (-9, 2, 3, 99)]
    assert found == [early, early, late, late]
    release(workspace, [(workspace.entries()[0], 1.0)])
    assert quick_runs(workspace.state(), day(2)) == {
        "Approved days": early,
        "Not yet exported": DayRange(day(1), day(2)),
        "All": DayRange(day(0), day(31)),
        "Week": DayRange(day(0), day(6)),
        "Month": DayRange(day(-3), day(27)),
    }


def test_hidden_switches_do_nothing_and_the_name_tells_packs_apart(tmp_path):
    Workspace.create(tmp_path / "boards")
    inner = Workspace.create(tmp_path / "boards" / "Easy ones")
    plan = ExportPlan(inner, wanted=Options(answers=False, release=True, playtest=True, supporter=True))
    assert plan.options == Options(answers=False, release=True)
    plan.extension = ".html"
    assert plan.options == Options(answers=False, playtest=True)
    name = "easy-ones-2027-01-04-to-2027-01-05-playtest-no-answers.html"
    assert plan.path(plan.days(inner.state(), DayRange(day(0), day(1))).stem) == tmp_path / "packs" / name


def test_each_block_has_a_fix_that_clears_it(tmp_path, opened):
    workspace = small_series(tmp_path / "boards", 2)
    release(workspace, [(first := workspace.entries()[0], 1.0)])
    edit(workspace, first.name, "# . . . .", ". # . . .")
    frame, screen = opened(workspace)
    screen.plan.chosen = DayRange(day(0), day(3))
    frame.guard(screen.refresh)
    sees(frame, "Not ready")
    press(frame, "Withdraw…")
    press(frame, "Withdraw")
    press(frame, "Fill with drafts")
    press(frame, "Approve all 3")
    sees(frame, "Approved 3 drafts")
    press(frame, "Undo")
    sees(frame, "Not ready")
    press(frame, "Approve all 3")
    sees(frame, "ChecklistReady")

    frame.guard(screen._choices.set_option, "seconds", 1e-9)
    press(frame, "Export")
    sees(frame, "ran past the time limit")
    assert not (tmp_path / "packs").exists()
    press(frame, "Allow")
    assert screen.plan.wanted.seconds == pytest.approx(5e-9)
    frame.guard(screen._choices.set_option, "seconds", 60)
    press(frame, "Export")
    sees(frame, "Exported 4 days")
    assert [path.name for path in (tmp_path / "packs").iterdir()] == ["beamzag-2027-01-04-to-2027-01-07.json"]


def test_an_empty_workspace_takes_a_pack_and_previews_every_format(tmp_path, opened):
    frame, screen = opened(Workspace.create(tmp_path / "boards", "reflection"))
    sees(frame, "There is nothing to export yet")
    frame.guard(screen.take_in, Upload("a.csv", b"<b>"))
    sees(frame, "a.csv: no header row")
    frame.guard(screen.take_in, Upload("a.csv", (FROZEN / "reflection.csv").read_bytes()))
    sees(frame, "Imported 2 boards")
    signs = ("&#34;stock&#34;", "clues_top", "page of the PDF", "answers/2027-01-05", "srcdoc")
    for extension, sign in zip(FORMATS, signs, strict=True):
        frame.guard(screen._choices.set_format, extension)
        wait(frame, lambda _, sign=sign: sign in screen._right.markup)


def test_typing_one_end_never_moves_the_other(tmp_path, opened):
    frame, screen = opened(small_series(tmp_path / "boards"))
    frame.guard(screen._days.type_end, "first", "2027-01-06")
    frame.guard(screen._days.type_end, "last", "2027-01-01")  # on the way to the 18th
    sees(frame, "is before From")
    assert not screen._subject.check.clear
    frame.guard(screen._days.type_end, "last", "2027-01-07")
    assert screen.plan.chosen == DayRange(day(2), day(3))


def test_renumbering_is_asked_about_first_and_the_banner_goes_with_a_withdrawal(tmp_path, opened):
    workspace = small_series(tmp_path / "boards", 2)
    workspace.approve(typed_in(workspace, monday(2, 4), day(-1)), "For a test")
    frame, screen = opened(workspace)
    frame.guard(screen._choices.set_option, "release", True)
    sees(frame, "2027-01-04 becomes number 2 in place of 1")
    assert "numbers are unchanged" not in Page(frame).text and "Release" not in Page(frame).buttons
    press(frame, "Renumber…")
    assert workspace.settings.first_date == day(0)
    press(frame, "Renumber")
    press(frame, "Release")
    sees(frame, "Released 3 days")
    withdraw(workspace, [day(1)])
    frame.guard(screen.refresh)
    assert "Released 3 days" not in Page(frame).text


def test_a_section_is_generated_approved_and_exported(tmp_path, opened):
    frame, screen = opened(workspace := Workspace.create(tmp_path / "boards"))
    press(frame, "Collection")
    press(frame, "New collection")
    submit(frame, title="Bonus <b>")
    press(frame, "Generate…")
    submit(frame, count="4", grid="", easiest="0", hardest="1")
    press(frame, "Approve all 4")
    sees(frame, "Approved 4 drafts")
    press(frame, "Export")
    sees(frame, "Exported 4 puzzles in 1 section")
    puzzles = read_pack(tmp_path / "packs" / "beamzag-bonus-b.json").puzzles
    scores = [puzzle.difficulty for puzzle in puzzles]
    assert scores == sorted(scores) and (puzzles[0].grade, puzzles[-1].grade) == (1, 2)
    assert not any(entry.date for entry in workspace.entries())
    press(frame, "Delete the collection")
    press(frame, "Delete")
    sees(frame, "No collections yet")
    press(frame, "Undo")
    assert len(screen._menu.open.collection.boards) == 4
    edit(workspace, "series/collections/bonus-b.toml", "[[sections]]", "[[sectons]]")
    sees(frame, 'Did you mean "sections"?')


def test_approve_all_leaves_a_board_that_was_sent_back(tmp_path, opened):
    workspace = Workspace.create(tmp_path / "boards")
    names = [workspace.add(monday(2 + n), day(7 * n)).name for n in range(3)]
    frame, _ = opened(workspace)
    workspace.send_back(names[1], "Too plain")
    for label in ("All", "Approve all 2"):
        press(frame, label)
    sees(frame, "Approved 2 drafts")
    assert [entry.approved for entry in workspace.entries()] == [True, False, True]


def test_the_page_starts_on_the_open_days_and_says_what_a_longer_run_gives_away(tmp_path, opened, set_today):
    set_today(day(1))
    frame, screen = opened(workspace := small_series(tmp_path / "boards"))
    press(frame, "All")
    press(frame, "Web page")
    press(frame, "Export")
    sees(frame, "Exported 3 days (2027-01-04 to 2027-01-06")
    frame.guard(screen._days.choose, DayRange(day(1), day(4)))
    sees(frame, "gives away 2 coming days (2027-01-07 to 2027-01-08)")
    press(frame, "Withdraw…")
    press(frame, "Withdraw 1 day")
    assert list(workspace.state().record) == [day(0)]


def test_a_collection_asks_before_it_gives_a_day_away_and_the_calendar_asks_in_turn(tmp_path, opened):
    workspace, names = collected(tmp_path / "boards", small_boards(2))
    workspace.schedule(names[0], day(0))
    frame, screen = opened(workspace)
    press(frame, "Collection")
    press(frame, "Export")
    sees(frame, "Give away 1 coming day?")
    assert not (tmp_path / "packs").exists()
    press(frame, "Give them away")
    sees(frame, "Exported 2 puzzles")
    frame.guard(screen.context.planner.place, names[1], day(7))
    sees(frame, "has gone out in the collection book")
    assert not workspace.entry(names[1]).date
    press(frame, "Go ahead")
    assert workspace.entry(names[1]).date == day(7)


def test_an_uploaded_past_can_be_taken_as_published(tmp_path, opened, set_today):
    set_today(day(9))
    frame, screen = opened(workspace := Workspace.create(tmp_path / "boards", "reflection"))
    frame.guard(screen.take_in, Upload("a.csv", (FROZEN / "reflection.csv").read_bytes()))
    press(frame, "Yes, import as published")
    sees(frame, "Took 2 days as published")
    assert list(workspace.state().record) == [day(0), day(1)]


def test_a_template_is_previewed_and_exported_beside_a_file_that_is_in_the_way(tmp_path, opened):
    workspace = small_series(tmp_path / "boards", 1)
    (path := workspace.folder / "series/templates/server.j2").parent.mkdir()
    path.write_text("[\n{% for day in days %}")
    (tmp_path / "packs").mkdir()
    (theirs := tmp_path / "packs/beamzag-2027-01-04-server.json").write_text("not the studio's")
    frame, screen = opened(workspace)
    press(frame, "Template")
    sees(frame, "server.j2: line 2")
    assert not screen._subject.check.clear
    path.write_text('{"first": "{{ days[0].date }}"}')
    sees(frame, '{"first": "2027-01-04"}')
    press(frame, "Export")
    sees(frame, "Exported 1 day")
    assert theirs.read_text() == "not the studio's" and list(workspace.state().exported) == [day(0)]
    assert theirs.with_stem(f"{theirs.stem}-2").read_text() == '{"first": "2027-01-04"}'


def test_a_job_that_needs_consent_runs_again_once_it_is_given(tmp_path, opened):
    workspace, names = collected(tmp_path / "boards", small_boards(1))
    exported(workspace, "book.json", collection="book")
    frame, _ = opened(workspace)
    frame.guard(frame.task, "Moving", lambda _: workspace.schedule(names[0], day(0)), lambda e: frame.say(e.mention))
    press(frame, "Go ahead")
    sees(frame, f"{names[0]} (2027-01-04)")
