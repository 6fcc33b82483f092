"""A match raced from two browsers, each with a kernel of its own."""

import re
from contextlib import ExitStack
from urllib.error import HTTPError
from urllib.parse import urlsplit
from urllib.request import urlopen

import pytest
from playwright.sync_api import expect

from studio.core.words import place
from studio.games import game_of
from studio.match.location import open_match
from studio.results.store import read_plays
from studio.workspace import Workspace
from tests.browser import driver
from tests.match.playing import random_layout


def lay(window, board, pieces):
    glyphs = [each.glyph for each in game_of(board).rules.scene(board).supplies]
    for row, column, glyph in pieces:
        window.root.locator("button.ps-supply-piece:visible").nth(glyphs.index(glyph)).click()
        window.click(row, column)


def test_two_players_build_race_and_keep_their_boards(browser, tmp_path):
    with ExitStack() as server:
        url = server.enter_context(driver.serving(tmp_path, "match"))
        with pytest.raises(HTTPError, match="403"):
            urlopen(url.partition("?")[0] + "api/kernels/0000-0-0-0-0")
        one, two = driver.Window.open(browser, url), driver.Window(browser.new_context().new_page())
        driver.delay_scripts(two.page)
        two.page.goto(url)
        windows = one, two
        for label, value in (("Rows", "5"), ("Columns", "5"), ("Pieces", "3")):
            one.root.get_by_label(label).fill(value)
        one.button("Draw a stock").click()
        for window, name in zip(windows, ("One", "Two"), strict=True):
            window.root.get_by_label("Name").fill(name)
            window.button("Join").click()
            one.sees(name)
        two.button("Start building").click()

        workspace = Workspace(tmp_path / "boards")
        layouts = [random_layout(open_match(workspace, "race").snapshot().blank, seed) for seed in (1, 2)]
        for window, board in zip(windows, layouts, strict=True):
            window.sees("Lay out the stock")
            lay(window, board, board.answer)
            window.sees("It has exactly one answer")
            window.button("Ready").click()
        for window in windows:
            window.button("Start").click()
            expect(window.board).to_contain_text("Not yet given")
        expect(one.root.get_by_role("timer")).to_have_text(re.compile("9:"))
        assert not any(place(piece[:2]) in one.page.content() for piece in layouts[1].answer)

        # A reload keeps the seat of a page that loaded slowly. A browser that has lost its key asks for the seat back.
        two.page.reload()
        expect(two.board).to_contain_text("Not yet given")
        two.page.evaluate("sessionStorage.clear()")
        # The clock speaks after the leaving page has ended its kernel, as it may during a slow reload.
        two.page.evaluate('dispatchEvent(new Event("beforeunload"))')
        two.page.evaluate('document.dispatchEvent(new Event("visibilitychange"))')
        two.page.reload()
        two.button("I am Two").click()
        two.button("Carry on as Two").click()
        expect(two.board).to_contain_text("Not yet given")

        # Pages say when the server stops. Started again, it has its old address, and they find their seats and moves.
        first, *rest = layouts[1].answer
        lay(one, layouts[1], [first])
        expect(one.board).to_contain_text(place(first[:2]))
        assert not one.errors and not two.errors
        server.close()
        for window in windows:
            expect(window.page.get_by_text("The connection is lost")).to_be_visible()
        assert server.enter_context(driver.serving(tmp_path, "match", port=urlsplit(url).port)) == url
        for window in windows:
            expect(window.page.get_by_text("The connection is lost")).to_be_hidden()
            # Jupyter raises this when a widget speaks just as its server stops.
            window.errors[:] = [error for error in window.errors if error.message != "Cannot send"]
        expect(one.board).to_contain_text(place(first[:2]))
        lay(one, layouts[1], rest)
        one.sees("Waiting for Two")
        expect(one.root.locator(".ps-thumbnail")).to_have_count(0)
        two.sees("Solved in")
        two.button("Give up").click()
        two.root.get_by_role("dialog").get_by_role("button", name="Give up").click()

        for window in windows:
            window.sees("One wins")
        two.page.set_viewport_size({"width": 320, "height": 640})
        assert two.root.locator(".ps-match-page").evaluate("page => page.scrollWidth <= page.clientWidth")
        one.button("Save the boards as drafts, with their times").click()
        one.sees("Saved 2 unscheduled drafts and 2 plays")
        for window in windows:
            assert not window.errors and not window.outside
            window.page.context.close()
    assert {entry.board.grid for entry in workspace.entries()} == {board.grid for board in layouts}
    assert {(log.tester, log.outcome) for log in read_plays(workspace).logs} == {("One", "won"), ("Two", "gave up")}
