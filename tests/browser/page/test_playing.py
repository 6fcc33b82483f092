"""The page that `studio export --out FILE.html` writes, in a real browser with a clock that the test sets."""

import datetime as dt
import json
from io import BytesIO
from pathlib import Path

import pytest
from PIL import Image
from playwright.sync_api import expect

import studio
from studio.core.board import Labels
from studio.packs.formats import FORMATS
from studio.packs.pack import Options, Pack
from studio.workspace.collections.collection import Section
from studio.workspace.series.branding import Branding
from tests.browser.page.visitor import PHONE, days_from, levels_of, write_page
from tests.packs.series import exported, run, small_boards, small_series
from tests.workspace.samples import EXAMPLE, day


@pytest.mark.parametrize("first", ["2027-03-13", "2027-11-06", "2028-02-28"])
def test_each_local_day_has_its_board_across_clock_changes_and_a_leap_day(visit, first):
    boards = small_boards(3)
    days = days_from(first, boards)
    visitor = visit(days, f"{days[0].date - dt.timedelta(1)} 23:59:59")
    visitor.sees("#closed", "The first board is on its way")
    for each, board in zip(days, boards, strict=True):
        visitor.at(f"{each.date} 00:00:00")
        visitor.sees("#heading h2", f"No. {each.number}Today")
        visitor.at(f"{each.date} 23:59:59")
        visitor.page.reload()
        visitor.win(board)
        visitor.sees("#result", f"Streak: {each.number} day")
    visitor.at(f"{days[-1].date + dt.timedelta(1)} 00:00:00")
    visitor.sees("#closed", "This pack has run out")
    assert visitor.stats()["Streak"] == 3
    with visitor.page.expect_event("load"):  # each midnight, a page that has run out looks for the next pack
        visitor.at(f"{days[-1].date + dt.timedelta(2)} 00:00:00")
    assert visitor.stats().items() >= {"Streak": 0, "Best streak": 3, "Flawless": 3}.items()


def test_past_boards_are_extra_solves_and_older_ones_are_for_supporters(visit):
    boards = small_boards(12)
    days = days_from("2027-01-01", boards)
    pack = Pack(days, branding=Branding(url="https://example.org/daily#top"))
    visitor = visit(pack, "2027-01-10 12:00", permissions=["clipboard-read", "clipboard-write"])
    visitor.button("Boards").click()
    assert visitor.page.locator(".days button:enabled").all_text_contents() == [str(n) for n in range(3, 11)]
    assert visitor.page.locator(".days button:disabled").count() == 2
    visitor.button("9 January 2027, not played").click()
    visitor.page.reload()
    visitor.win(boards[8])
    visitor.sees("#result", "An extra solve")
    assert visitor.shared()[-1] == "https://example.org/daily#2027-01-09"
    for closed, why in (("#2027-01-02", "2 January 2027 is not open."), ("#2027-01-11", "is not open yet.")):
        visitor.page.goto(visitor.url + closed)
        visitor.sees("#banner", why)
        visitor.sees("#heading h2", "No. 10Today")

    # Midnight does not take away a game in progress, but an hour later it is a past board.
    visitor.page.click("#square-4-4")
    visitor.at("2027-01-11 01:00:01")
    visitor.sees("#banner", "Today has a new board")
    visitor.page.reload()
    visitor.button("Undo").click()
    visitor.win(boards[9])
    visitor.button("Go to today").click()
    visitor.win(boards[10])
    assert visitor.stats().items() >= {"Streak": 1, "Solved": 1, "Extra solves": 2}.items()

    supporter = visit(days, "2027-01-10 12:00", Options(supporter=True))
    supporter.button("Boards").click()
    assert supporter.page.locator(".days button:enabled").count() == 10

    # The series' next pack, put in this one's place, carries the streak on.
    visit(days[11:], "2027-01-12 12:00")
    visitor.at("2027-01-12 12:00")
    visitor.page.reload()
    visitor.win(boards[11])
    visitor.sees("#result", "Streak: 2 days")


def test_keys_hints_a_reload_the_tutorial_and_sharing(visit):
    title = "</script><b>$x $title"
    days = days_from("2027-01-04", [EXAMPLE.labelled(Labels(title))])
    visitor = visit(days, "2027-01-04 09:00", permissions=["clipboard-read", "clipboard-write"])
    page = visitor.page
    visitor.sees("#heading", title)
    page.locator("#help").focus()
    page.keyboard.press("h")  # the board does not have the focus
    visitor.sees("#hint", "Hint (2)")
    page.keyboard.press("Tab")
    for key in ("ArrowRight", "Enter", "r", "ArrowUp", "Space", "Enter", "r"):
        page.keyboard.press(key)
    expect(page.locator(".cell[aria-label*=mirror]")).to_have_count(0)
    page.keyboard.press("u")
    for _ in range(3):
        page.keyboard.down("h")  # held, it repeats
    page.keyboard.up("h")
    visitor.sees("#hint", "Hint (1)")
    for _ in range(int(page.inner_text("#frame-count").split()[-1])):
        page.keyboard.press("Enter")
    expect(page.locator("[aria-label$=hinted]")).to_be_focused()
    page.reload()
    expect(page.locator("#square-1-2")).to_have_attribute("aria-label", "Row 1, column 2: backslash mirror")
    page.keyboard.press("ArrowDown")  # which enters the board
    page.keyboard.press("u")
    expect(page.locator("#square-1-2")).to_have_attribute("aria-label", "Row 1, column 2: slash mirror")

    page.keyboard.press("?")
    visitor.button("Try the tutorial").click()
    visitor.win(EXAMPLE)
    visitor.sees("#card", "🟨🟨🟨🟩")
    visitor.button("Start playing").click()
    visitor.button("Reset").click()
    visitor.button("Hint (1)").click()
    visitor.button("Close the hint").click()
    hinted = page.locator("[aria-label$=hinted]").evaluate_all("(cells) => cells.map((cell) => cell.id)")
    visitor.win(EXAMPLE.with_answer(p for p in EXAMPLE.answer if f"square-{p[0]}-{p[1]}" not in hinted))
    heading, card = visitor.shared()
    assert heading.startswith("Beamzag No. 1: solved in") and card.startswith("🟨🟨🟨💡💡") and card.endswith("🟩")
    assert visitor.stats()["Played"] == 1


def test_the_timer_counts_only_active_seconds(browser, tmp_path):
    path = tmp_path / "page.html"
    path.write_bytes(
        FORMATS[".html"].write(Pack(days_from("2027-01-04", [EXAMPLE])), Options(playtest=True), studio.Watch()).data
    )
    with browser.new_context() as context:
        page = context.new_page()
        page.clock.install(time=0)
        page.clock.pause_at(1000)
        page.goto(path.as_uri())
        tally, start = page.locator("#tally"), page.get_by_role("button", name="Play", exact=True)
        for act, wait, shown in (
            (start.hover, "00:30", "0:00"),  # reading the rules
            (start.click, "00:10", "0:10"),
            (lambda: page.clock.fast_forward("30:00"), "00:01", "0:13"),  # asleep
            (page.locator("#square-1-1").click, "05:30", "5:13"),  # walked away
            (page.reload, "00:02", "5:15"),
        ):
            act()
            page.clock.run_for(wait)
            expect(tally).to_contain_text(f"{shown} ·", timeout=5000)


def test_a_playtest_on_a_phone_saves_a_log_that_the_studio_imports(visit, tmp_path, capsys, monkeypatch):
    workspace, boards = small_series(tmp_path / "boards", 2), small_boards(3)
    workspace.add(boards[2], day(20))
    exported(workspace, "page.html", playtest=True)
    phone = {"viewport": {"width": 320, "height": 640}, "has_touch": True, "is_mobile": True, "color_scheme": "dark"}
    visitor = visit(None, "2020-01-01 12:00", **phone)
    visitor.sees("h1", "Playtest")
    assert visitor.page.evaluate("[document.body.scrollWidth, document.body.scrollHeight]") == [320, 640]
    visitor.win(boards[0], touch=True)
    visitor.button("Next board").tap()
    visitor.button("Give up").tap()
    visitor.button("Give up").tap()
    visitor.sees("#result", "Here is the answer")
    expect(visitor.page.locator(".cell[aria-label*=mirror]")).to_have_count(2)
    visitor.button("Next board").tap()
    visitor.button("Hint (2)").tap()
    (tmp_path / "log.json").write_bytes(visitor.log().read_bytes())
    plays = json.loads((tmp_path / "log.json").read_text(encoding="utf-8"))["plays"]
    assert [[play[key] for key in ("fingerprint", "date", "tester", "taps", "hints", "outcome")] for play in plays] == [
        [boards[0].fingerprint, "2027-01-04", "<T>", 4, 0, "won"],
        [boards[1].fingerprint, "2027-01-05", "<T>", 0, 0, "gave up"],
        [boards[2].fingerprint, "2027-01-24", "<T>", 0, 1, "unfinished"],
    ]
    monkeypatch.chdir(tmp_path)
    assert run(capsys, "plays import log.json")[0] == 0
    assert len(studio.plays(workspace.folder)) == 3

    # The phone goes to a second tester, who starts from nothing. The first one's plays stay the first one's.
    visitor.page.reload()
    visitor.sees("#banner", "Playing as <T>")
    visitor.button("New tester").tap()
    visitor.page.keyboard.type("Uma\n")
    visitor.button("Play").tap()
    visitor.win(boards[0], touch=True)
    visitor.page.reload()
    assert visitor.stats()["Played"] == 1
    with visitor.page.expect_download() as download:
        visitor.button("Save my log").tap()
    download.value.save_as(tmp_path / "second.json")
    assert run(capsys, "plays import second.json")[0] == 0
    assert sorted(studio.plays(workspace.folder)["tester"]) == ["<T>", "<T>", "<T>", "Uma"]

    # Uma's saved record stays hers when the first tester loads it.
    record = visitor.saved_record()
    visitor.button("New tester").tap()
    visitor.button("Go on as <T>").tap()
    visitor.load(record)
    visitor.sees("dialog", "Your log, as Uma")
    visitor.button("New tester").tap()
    visitor.page.keyboard.type("<t>\n")
    assert visitor.stats()["Played"] == 3


def test_a_series_keeps_its_record_through_midnight_a_new_pack_renumbering_and_a_new_phone(
    visit, tmp_path, capsys, monkeypatch, set_today
):
    monkeypatch.chdir(tmp_path)
    workspace, path = small_series(tmp_path / "boards", 4), tmp_path / "page.html"
    boards, dates = small_boards(4), [str(day(number)) for number in range(4)]
    visitor = visit(days_from(dates[0], boards[:2]), f"{dates[0]} 12:00")  # with no identity, as pages were released
    visitor.win(boards[0])
    visitor.at(f"{dates[1]} 23:59:00")
    visitor.sees("#heading h2", "No. 2Today")
    visitor.page.click("#square-4-4")
    visitor.at(f"{dates[2]} 00:01:00")
    visitor.page.goto("about:blank")
    visitor.page.goto(visitor.url)
    visitor.sees("#banner", "Win by 1:00")
    visitor.button("Undo").click()
    visitor.win(boards[1])
    visitor.sees("#result", "Streak: 2 days")

    # The next pack takes the page's place while the tab is open, and has other numbers.
    assert run(capsys, f"number {dates[0]} 101")[0] == 0
    path.unlink()
    set_today(day(3))
    with pytest.warns(UserWarning, match="no board after"):
        exported(workspace, "page.html")
    visitor.at(f"{dates[3]} 08:00:00")
    visitor.sees("#banner", "A new day has begun")
    visitor.button("Go to today").click()
    visitor.sees("#heading h2", "No. 104Today")
    visitor.page.goto(f"{visitor.url}#{dates[0]}")
    visitor.sees("#result", "Solved on its day")
    assert visitor.stats().items() >= {"Best streak": 2, "Solved": 2}.items()

    visitor.button("Statistics").click()
    with visitor.page.expect_download() as download:
        visitor.button("Save record").click()
    phone, record = visit(None, f"{dates[3]} 09:00"), Path(download.value.path())
    phone.button("Statistics").click()
    for file, told in ((path, "not a saved record"), (record, "Your record is loaded")):
        with phone.page.expect_file_chooser() as chooser:
            phone.button("Load record").click()
        chooser.value.set_files(file)
        phone.sees("dialog", told)
    phone.page.keyboard.press("Escape")
    assert phone.stats()["Best streak"] == 2

    # Another series on the same site, with the same numbering, starts from nothing.
    write_page(path, Pack(days_from(dates[0], boards[::-1]), identity="other"))
    visitor.page.reload()
    assert visitor.stats()["Played"] == 0
    visitor.button("Statistics").click()
    visitor.page.set_input_files("input[type=file]", record)
    visitor.sees("dialog", "of other puzzles")


def test_a_collection_has_levels_that_keep_their_progress_and_its_own_look(visit, tmp_path):
    boards, logo, title = small_boards(3), BytesIO(), "Sixty <b>Beams</b> and a title that runs on"
    Image.new("RGB", (40, 20), "teal").save(logo, "PNG")
    levels = [each._replace(date=None, grade=1, section=each.number // 3) for each in days_from("2027-01-04", boards)]
    branding = Branding(title, credits="By <i>us</i>", accent="#ffff00", url="https://example.org/beams")
    pack = Pack(levels, [Section("Warm-ups"), Section("Last")], branding, logo.getvalue(), "sixty")
    small = {"viewport": {"width": 320, "height": 640}, "permissions": ["clipboard-read", "clipboard-write"]}
    visitor = visit(pack, "2020-01-01 12:00", **small)
    page = visitor.page
    assert page.title() == page.locator("h1").text_content() == title and page.locator("h1 img").count() == 1
    assert page.evaluate("document.body.scrollWidth") == 320
    visitor.sees("#heading", "Warm-ups")
    visitor.win(boards[0])
    shared = visitor.shared()
    assert shared[0].startswith(f"{title} No. 1") and shared[-1] == f"{branding.url}#level-1"
    visitor.button("Next level").click()
    visitor.sees("#heading h2", "No. 2")

    reordered = [each._replace(number=number, section=0) for number, each in enumerate(levels[::-1], 1)]
    write_page(tmp_path / "page.html", pack._replace(puzzles=reordered))
    page.reload()
    visitor.button("Levels").click()
    visitor.sees("dialog", "1 of 3 solved")
    visitor.button("Level 3, solved").click()
    visitor.sees("#result", "Flawless")


def test_a_level_has_its_lesson_beside_it_and_rules_for_its_own_pieces(visit):
    plain, holed = (studio.loads(f'game = "reflection"\ngrid = ["....", "./..", "..{x}.", "...."]') for x in "/O")
    long = "Watch the gray clues. " * 20 + "The end."
    sections = [Section("Mirrors", text="Follow <b>one</b> beam."), Section("Holes", text=long)]
    visitor = visit(levels_of([plain, holed, plain], sections, [0, 0, 1]), "2020-01-01 12:00", **PHONE)
    page = visitor.page
    expect(page.locator("#heading .lesson")).to_have_text("Follow <b>one</b> beam.")
    for level, has_holes in (1, False), (2, True):
        page.goto(f"{visitor.url}#level-{level}")
        visitor.sees("#heading h2", f"No. {level}")
        visitor.button("How to play").tap()
        for place in "dialog", "#heading":
            assert ("black hole swallows" in page.inner_text(place)) == has_holes
        visitor.button("Play").tap()
    page.goto(f"{visitor.url}#level-3")
    visitor.button("Read on").tap()
    visitor.sees("dialog", long)


def test_safari_is_offered_a_way_to_keep_its_progress_from_the_first_win(visit):
    boards = small_boards(2)
    days = days_from("2027-01-04", boards)
    iphone = "Mozilla/5.0 (iPhone; CPU iPhone OS 18_0 like Mac OS X) AppleWebKit/605.1.15 Version/18.0 Safari/604.1"
    other, safari = (visit(days, "2027-01-04 12:00", **PHONE, user_agent=agent) for agent in (None, iphone))
    for visitor in other, safari:
        visitor.win(boards[0])
    expect(other.button("Keep it")).to_have_count(0)
    safari.button("Keep it").tap()
    safari.sees("dialog", "Add to Home Screen")
    with safari.page.expect_download() as download:
        safari.button("Save record").tap()
    assert json.loads(download.value.path().read_text(encoding="utf-8"))["record"][0]["outcome"] == "won"
    safari.page.reload()
    safari.sees("#result", "Streak: 1 day")
    expect(safari.button("Keep it")).to_have_count(0)

    # A week later that copy is stale, unless the page now runs from the Home Screen.
    safari.page.goto("about:blank")
    safari.at("2027-01-11 12:00")
    safari.page.goto(f"{safari.url}#2027-01-04")
    expect(safari.button("Keep it")).to_be_visible()
    safari.page.add_init_script("navigator.standalone = true")
    safari.page.reload()
    safari.sees("#result", "Solved on its day")
    expect(safari.button("Keep it")).to_have_count(0)
