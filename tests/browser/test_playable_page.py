"""The page that `studio export --out FILE.html` writes, in a real browser with a clock that the test sets."""

import datetime as dt
import json
import random
from contextlib import ExitStack
from io import BytesIO
from pathlib import Path
from zoneinfo import ZoneInfo

import pytest
from PIL import Image
from playwright.sync_api import expect

import studio
from studio.core.board import Labels
from studio.core.geometry import cells, ports
from studio.core.hints import hints_of
from studio.core.scene import Light
from studio.games import GAMES, game_of
from studio.packs.formats import FORMATS
from studio.packs.pack import Options, Pack, PackPuzzle
from studio.workspace.collections.collection import Section
from studio.workspace.series.branding import Branding
from tests.packs.series import exported, frozen_days, run, small_boards, small_series
from tests.workspace.samples import EXAMPLE, day

ZONE = "America/New_York"  # its clocks go forward on 14 March 2027, and back on 7 November

# Makes each move with the page's own buttons, and reads back what the page then shows.
REPLAY = """(moves) => moves.map((ids) => {
    for (const id of ids) document.getElementById(id).click();
    const all = (selector, read) => [...document.querySelectorAll(selector)].map(read);
    const points = (path) => path.getAttribute("d").slice(1).split(" ").map((point) => point.split(",").map(Number));
    return {
        beams: all("#picture .ray > path:first-child", points),
        unmet: all(".port[aria-label$='not met']", (port) => port.ariaLabel.split(":")[0]),
        pieces: all(".cell:not([aria-label$=empty])", (cell) => cell.id),
        taps: parseInt(document.getElementById("tally").textContent.split("·")[1]),
        ending: document.querySelector("#result h2")?.textContent ?? "",
        card: document.getElementById("card")?.textContent.replaceAll("\\n", "") ?? "",
    };
})"""


class Visitor:
    def __init__(self, page, path):
        self.page, self.url, self.faults = page, path.as_uri(), []
        page.on("pageerror", lambda error: self.faults.append(error))
        page.on("console", lambda message: self.faults.append(message.text))
        page.on("request", lambda request: request.url.startswith(self.url) or self.faults.append(request.url))

    def at(self, when):
        self.page.clock.set_fixed_time(dt.datetime.fromisoformat(when).replace(tzinfo=ZoneInfo(ZONE)))

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True).last

    def sees(self, where, text):
        expect(self.page.locator(where)).to_contain_text(text)

    def win(self, board, touch=False):
        for row, column, glyph in board.intended:
            for _ in range(1 + (glyph == "\\")):
                (self.page.tap if touch else self.page.click)(f"#square-{row}-{column}")
        self.sees("#result", "!")

    def stats(self):
        self.button("Statistics").click()
        figures = self.page.locator(".figures > div").all_inner_texts()
        self.page.keyboard.press("Escape")
        return {label: int(number) for number, label in (text.split("\n") for text in figures)}

    def log(self):
        self.button("Statistics").click()
        self.button("Save my log").click()
        expect(self.page.get_by_label("Your name")).to_be_focused()
        self.page.keyboard.type("<T>")
        with self.page.expect_download() as download:
            self.page.keyboard.press("Enter")
        return download.value.path()


def write_page(path, days, options=None):
    pack = days if isinstance(days, Pack) else Pack(days)
    path.write_bytes(FORMATS[".html"].write(pack, options or Options(), studio.Watch()).data)


@pytest.fixture
def visit(browser, tmp_path):
    """`visit(days, when)` opens a page of these days at a local time, and passes its welcome."""
    with ExitStack() as stack:

        def open_page(days, when, options=None, **device):
            """`days` may be a whole pack, or None for the page that is there."""
            path = tmp_path / "page.html"
            if days:
                write_page(path, days, options)
            visitor = Visitor(stack.enter_context(browser.new_context(timezone_id=ZONE, **device)).new_page(), path)
            visitor.at(when)
            visitor.page.goto(visitor.url)
            visitor.sees("dialog", "How to play")
            visitor.button("Play").click()
            visitors.append(visitor)
            return visitor

        visitors = []
        yield open_page
        assert [fault for visitor in visitors for fault in visitor.faults] == []  # which a network request would be


def days_from(first, boards):
    def one(index, board):
        par, date = game_of(board).rules.par(board.intended), dt.date.fromisoformat(first) + dt.timedelta(index)
        steps = hints_of(studio.rate(board), board.labels) if studio.solve(board).verdict == "unique" else ()
        return PackPuzzle(
            date, index + 1, board.puzzle.labelled(board.labels), board.intended if steps else None, par, 1.0, steps
        )

    return [one(index, board) for index, board in enumerate(boards)]


def shown(play, focus):
    """What the page should show, by the studio's own rules."""
    scene = game_of(play.board).rules.scene(play.board, Light.USUAL, focus)
    return {
        "beams": [[[round(x * 100), round(y * 100)] for y, x in ray.points] for ray in scene.rays],
        "unmet": [str(badge.port) for badge in scene.badges if badge.unmet],
        "pieces": ["square-{}-{}".format(*tile.cell) for tile in scene.tiles],
        "taps": play.taps,
        "ending": "Flawless!" if play.flawless else "Solved!" * play.won,
        "card": (card if len(card := play.share_card()) <= 40 else f"{card[:34]}…{card[-5:]}") * play.won,
    }


def random_game(board, chance):
    """The ids to click for each move of a game that wanders, then mends its ways and wins; and what to see."""
    play, kinds = studio.Play(board), {each.glyph: each.sprite for each in game_of(board).rules.scene(board).supplies}
    focus, answer = None, {piece[:2]: piece[2] for piece in board.intended}
    wandering = chance.choice([0, 8, 25, 40])
    while not play.won:
        wandering, ids, hints = wandering - 1, [], play.hints_used
        move = chance.choices(["tap", "undo", "reset", "hint"], [20, 5, 1, 1])[0] if wandering >= 0 else "tap"
        if move != "tap":
            getattr(play, move)()
            ids.append(move)
            focus = None if play.hints_used > hints else focus
        else:
            wrong = [cell for cell in cells(board.size) if play.board[cell] != board[cell]]
            cell = min(wrong, key=lambda cell: play.board[cell] == ".")
            if wandering >= 0:
                cell = chance.choice(chance.choice([cells(board.size), wrong, list(answer)]))
            if play.in_hand:
                play.in_hand = answer[cell] if cell in answer and wandering < 0 else chance.choice(list(kinds))
                focus = chance.choice([port for port in ports(board.size) if port != focus])
                ids += [f"piece-{kinds[play.in_hand]}", "square-{}-{}".format(*focus.outside(board.size))]
            play.tap(*cell)
            ids.append("square-{}-{}".format(*cell))
        yield ids, shown(play, focus)


def boards_to_replay(game):
    boards = [each.board.with_answer(each.answer) for each in frozen_days(game)]
    crowded = "grid = ['/W.L.', '|.7.#', '.F.O=', 'J.\\.W']"
    others = [studio.loads(f'game = "reflection"\nbounce = "{bounce}"\n{crowded}') for bounce in ("once", "twice")]
    return boards + (others if game == "reflection" else [EXAMPLE])


@pytest.mark.parametrize("game", GAMES)
def test_the_page_and_python_give_the_same_beams_wins_and_share_cards(visit, game):
    boards = boards_to_replay(game) * (12 if game == "beamzag" else 3)
    days = days_from("2027-01-04", boards)
    page, cards = visit(days, "2020-01-01 12:00", Options(playtest=True)).page, ""
    for each, board in zip(days, boards, strict=True):
        moves, wanted = zip(*random_game(board, random.Random(each.number)), strict=True)
        page.evaluate("(date) => (location.hash = date)", str(each.date))
        expect(page.locator("#heading h2")).to_have_text(f"No. {each.number}")
        assert page.evaluate(REPLAY, list(moves)) == list(wanted), f"day {each.number}"
        cards += wanted[-1]["card"] + wanted[-1]["ending"]
    assert game != "beamzag" or all(sign in cards for sign in ("⬛", "🟨", "🟩", "💡", "Flawless"))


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
    visitor = visit(days, "2027-01-10 12:00")
    visitor.button("Boards").click()
    assert visitor.page.locator(".days button:enabled").all_text_contents() == [str(n) for n in range(3, 11)]
    assert visitor.page.locator(".days button:disabled").count() == 2
    visitor.button("9 January 2027, not played").click()
    visitor.page.reload()
    visitor.win(boards[8])
    visitor.sees("#result", "An extra solve")
    for closed in ("#2027-01-02", "#2027-01-11"):
        visitor.page.goto(visitor.url + closed)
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
    page, play = visitor.page, studio.Play(EXAMPLE)
    visitor.sees("#heading", title)
    for key in ("ArrowRight", "Enter", "r", "ArrowUp", "Space", "Enter"):
        page.keyboard.press(key)
    for _ in range(3):
        page.keyboard.down("h")  # held, it repeats
    page.keyboard.up("h")
    play.hint()
    visitor.sees("#message", " ".join(step.text for step in play.reason))
    visitor.sees("#case", play.reason[-1].cases[0].text)
    expect(page.locator("#picture .wrong")).to_have_count(1)
    page.reload()
    expect(page.locator("#square-1-2")).to_have_attribute("aria-label", "Row 1, column 2: \\ mirror")
    expect(page.locator("[aria-label$=hinted]")).to_have_count(1)
    page.keyboard.press("u")
    expect(page.locator("#square-1-2")).to_have_attribute("aria-label", "Row 1, column 2: / mirror")

    page.keyboard.press("?")
    visitor.button("Try the tutorial").click()
    visitor.win(EXAMPLE)
    visitor.sees("#card", "🟨🟨🟨🟩")
    visitor.button("Start playing").click()
    visitor.button("Reset").click()
    visitor.button("Hint (1)").click()
    hinted = page.locator("[aria-label$=hinted]").evaluate_all("(cells) => cells.map((cell) => cell.id)")
    visitor.win(EXAMPLE.with_answer(p for p in EXAMPLE.intended if f"square-{p[0]}-{p[1]}" not in hinted))
    visitor.button("Share").click()
    expect(visitor.button("Copied")).to_be_visible()
    heading, card = page.evaluate("navigator.clipboard.readText()").splitlines()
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


def test_a_series_keeps_its_record_through_midnight_a_new_pack_renumbering_and_a_new_phone(
    visit, tmp_path, capsys, monkeypatch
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
    exported(workspace, "page.html", start=day(3), days=1)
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


def test_a_record_of_the_first_format_loads(visit):
    visitor = visit(Pack(days_from("2027-01-04", [EXAMPLE]), identity="frozen"), "2027-01-04 12:00")
    visitor.button("Statistics").click()
    visitor.page.set_input_files("input[type=file]", Path(__file__).parents[1] / "fixtures/player-record-1/record.json")
    visitor.sees("#result", "Streak: 1 day")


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
    visitor.button("Share").click()
    expect(visitor.button("Copied")).to_be_visible()
    shared = page.evaluate("navigator.clipboard.readText()").splitlines()
    assert shared[0].startswith(f"{title} No. 1") and shared[-1] == branding.url
    visitor.button("Next level").click()
    visitor.sees("#heading h2", "No. 2")

    reordered = [each._replace(number=number, section=0) for number, each in enumerate(levels[::-1], 1)]
    write_page(tmp_path / "page.html", pack._replace(puzzles=reordered))
    page.reload()
    visitor.button("Levels").click()
    visitor.sees("dialog", "1 of 3 solved")
    visitor.button("Level 3, solved").click()
    visitor.sees("#result", "Flawless")
