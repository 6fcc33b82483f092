"""A visitor to the playable page, and packs for the page to play."""

import datetime as dt
from functools import cache
from pathlib import Path
from zoneinfo import ZoneInfo

from playwright.sync_api import expect

import studio
from studio.core.hints import hints_of
from studio.games import game_of
from studio.packs.formats import FORMATS
from studio.packs.pack import Options, Pack, PackPuzzle
from tests.packs.series import frozen_days

ZONE = "America/New_York"  # its clocks go forward on 14 March 2027, and back on 7 November
PHONE = {"viewport": {"width": 390, "height": 720}, "has_touch": True, "is_mobile": True}
FIXTURES = Path(__file__).parents[2] / "fixtures"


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
        for row, column, glyph in board.answer:
            for _ in range(1 + (glyph == "\\")):
                (self.page.tap if touch else self.page.click)(f"#square-{row}-{column}")
        self.sees("#result", "!")

    def stats(self):
        self.button("Statistics").click()
        figures = self.page.locator(".figures > div").all_inner_texts()
        self.page.keyboard.press("Escape")
        return {label: int(number) for number, label in (text.split("\n") for text in figures)}

    def shared(self):
        self.button("Share").click()
        expect(self.button("Copied")).to_be_visible()
        return self.page.evaluate("navigator.clipboard.readText()").splitlines()

    def saved_record(self):
        """Leaves Statistics open, as `load` does."""
        self.page.click("#stats")
        with self.page.expect_download() as download:
            self.button("Save record").click()
        return download.value.path()

    def load(self, record):
        self.page.click("#stats")
        self.page.set_input_files("input[type=file]", record)
        self.sees("dialog", "Your record is loaded")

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


def frozen_boards(game):
    return [each.board.with_answer(each.answer) for each in frozen_days(game)]


@cache
def puzzle_of(board):
    """A board that is not unique goes out with no answer."""
    puzzle = PackPuzzle(None, 0, board.puzzle.labelled(board.labels), None, game_of(board).rules.par(board.answer), 1.0)
    if studio.solve(board).verdict != "unique":
        return puzzle
    rating = studio.rate(board)
    deduced = tuple(piece for step in rating.steps for piece in step.placed)
    return puzzle._replace(answer=board.answer, hints=hints_of(rating, board.labels), deduced=deduced)


def days_from(first, boards):
    date = dt.date.fromisoformat(first)
    return [puzzle_of(board)._replace(date=date + dt.timedelta(at), number=at + 1) for at, board in enumerate(boards)]


def levels_of(boards, sections, section_of_each):
    pairs = enumerate(zip(boards, section_of_each, strict=True), 1)
    return Pack(
        [puzzle_of(b)._replace(number=n, grade=1, section=s) for n, (b, s) in pairs], sections, identity="levels"
    )
