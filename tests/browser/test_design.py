"""The editor in a real JupyterLab."""

import json
from contextlib import contextmanager
from dataclasses import replace
from urllib.error import HTTPError
from urllib.request import urlopen

import pytest
from playwright.sync_api import expect

import studio
from studio.drawing.palette import DARK, LIGHT
from studio.games.beamzag.lessons import WORKED_EXAMPLE
from studio.workspace.workspace import Workspace

MONDAY = "2031-01-06"
RIVALLED = ((2, 4, "\\"), (3, 2, "\\"), (3, 4, "\\"))  # a Reflection layout whose clues another one gives too
SLOW_TO_PROVE = """
game = "beamzag"
mirrors = 20
beams = [{ laser = "left 2", socket = "right 9" }]
grid = '''
..............*.
..*.........*...
...........*..*.
................
................
.*....*.........
............*...
................
*........*......
.............*..
...*............
........*.*...*.
..*......*......
............*...
...*..........*.
................
'''
"""
HOLD_MESSAGES = """() => {
    const [send, held] = [WebSocket.prototype.send, []];
    WebSocket.prototype.send = function (data) { held.push(() => send.call(this, data)); };
    window.deliver = () => { WebSocket.prototype.send = send; held.forEach((message) => message()); };
}"""
# The colour of the board's canvas under the first stamp, at the moment when that stamp is taken away.
UNDER_THE_STAMP = """(canvas, [x, y]) => {
    const read = () => [...canvas.getContext("2d").getImageData(x * canvas.width, y * canvas.height, 1, 1).data];
    const watch = new MutationObserver(() => (window.uncovered ??= read()));
    watch.observe(canvas.parentNode.querySelector(".ps-stamps"), { childList: true });
}"""


def verdict_is(window, verdict):
    expect(window.root.locator(".ps-design-verdict")).to_have_attribute("data-verdict", verdict)


def board_says(window, text):
    expect(window.board).to_contain_text(text)


def paint(window, tool, *squares):
    window.button(tool).click()
    for square in squares:
        window.click(*square)


@contextmanager
def kernel_out_of_reach(window):
    """Hold back the page's messages. Yields a function that gives what the browser alone shows as painted."""
    window.page.evaluate(HOLD_MESSAGES)
    yield lambda: window.root.locator(".ps-stamp").evaluate_all("all => all.map((stamp) => stamp.dataset.piece)")
    window.page.evaluate("deliver()")
    expect(window.root.locator(".ps-stamp")).to_have_count(0)


def schedule_and_approve(window, date):
    window.tab("Approve")
    window.root.get_by_label("Date", exact=True).fill(date)
    window.button("Schedule").click()
    window.sees("It fits a Monday")
    window.button("Approve").click()
    window.button("Carry on").click()  # with the name that is offered
    window.sees("is approved")


def export(window):
    window.button("Export it").click()
    with window.page.expect_download() as download:
        window.button("Export").click()
    return json.loads(download.value.path().read_text(encoding="utf-8"))


def test_the_whole_job_from_painting_to_the_pack(lab, tmp_path):
    workspace = Workspace.create(tmp_path / "boards")
    window = lab()
    window.tab("Grid")
    window.button("Remove the bottom row").click()
    window.button("Remove the right column").click()
    window.button("Tray: one more").click()
    board_says(window, "4 rows by 4 columns, with a tray of 3 mirrors")
    paint(window, "Laser", (2, 0))
    paint(window, "Socket", (5, 1))
    paint(window, "Gem", (2, 2), (3, 3))
    paint(window, "Wall", (4, 3))
    window.shows(3.025, 2.2, LIGHT.floor)
    paint(window, "Mirror", (2, 4), (2, 4), (3, 4), (3, 1))
    window.shows(3.025, 2.2, LIGHT.beams[0])
    window.shows(3.05, 3, LIGHT.gem[1])
    verdict_is(window, "unique")

    window.click(4, 3, "right")
    window.sees("Two answers: they part at row 2, column 3")
    window.page.keyboard.press("Control+z")
    verdict_is(window, "unique")
    window.sees("Unsaved")
    window.page.keyboard.press("Control+s")
    window.sees("Saved as")
    assert [entry.board.grid for entry in workspace.entries()] == [WORKED_EXAMPLE.grid]
    assert workspace.entries()[0].board.fingerprint == WORKED_EXAMPLE.fingerprint

    window.button("New").click()
    board_says(window, "5 rows by 5 columns")
    paint(window, "Gem", (3, 3))
    verdict_is(window, "unique")
    window.root.get_by_label("What-if marks").press("Tab")
    expect(window.board).to_be_focused()
    window.button("Lay it").press("Enter")
    expect(window.root.locator(".ps-design-verdict")).to_be_focused()
    window.tab("Details")
    window.root.get_by_label("Title").press_sequentially("First <b>light")
    window.sees("First <b>light")
    schedule_and_approve(window, MONDAY)

    window.button("The week's curve").click()
    window.tab("Table")
    expect(window.root.get_by_role("row").filter(has_text="First <b>light")).to_be_visible()
    table = studio.table(workspace.folder).dropna(subset="date")
    assert table[["weekday", "status", "verdict"]].to_numpy().tolist() == [["Monday", "approved", "unique"]]

    window.tab("Design")
    [day] = export(window)["days"]
    assert (day["date"], day["answer"]) == (MONDAY, [[2, 3, "\\"], [4, 3, "\\"]])
    assert day["board"]["grid"] == [".....", ".....", "..*..", ".....", "....."]
    assert day["difficulty"] == table["score"].item()
    assert not window.errors


def test_input_the_assistant_and_recovery(lab, tmp_path):
    workspace = Workspace.create(tmp_path / "boards")
    entry = workspace.add(WORKED_EXAMPLE)
    window = lab(has_touch=True)
    page, keys = window.page, window.page.keyboard
    verdict_is(window, "unique")
    assert page.url.startswith("http://127.0.0.1:")
    with pytest.raises(HTTPError, match="403"):
        urlopen(page.url.partition("/lab")[0] + "/api/contents")
    assert window.root.evaluate("root => root.getBoundingClientRect().bottom") <= 768

    # Painting shows with no word from the kernel, even after a change of tool, and its frame leaves no gap.
    with kernel_out_of_reach(window) as painted:
        keys.press("w")
        window.drag((1, 1), (1, 2))
        keys.press("m")
        window.click(4, 4)
        window.click(4, 4)
        window.click(1, 2, "right")
        assert painted() == ["1,1,#", "1,2,#", "4,4,/", "4,4,\\", "1,2,."]
        window.canvas.evaluate(UNDER_THE_STAMP, window.share(1.05, 1.1))
    assert page.evaluate("uncovered")[:3] == list(bytes.fromhex(LIGHT.wall[1][1:]))
    board_says(window, "Walls: row 1, column 1; row 4, column 3.")
    board_says(window, "Mirrors \\: row 2, column 4; row 4, column 4.")
    for cell in ((1, 1), (4, 4)):
        window.click(*cell, "right")
    page.mouse.move(*window.point(4, 3))
    window.sees("This wall rules out the dotted route")

    # The overlay marks the wall that would bring one answer back, and a repair puts one in.
    window.click(4, 3, "right")
    keys.press("w")
    verdict_is(window, "multiple")
    window.shows(3.62, 2.7, LIGHT.good)
    window.root.get_by_role("group", name="Offers").get_by_role("button").first.click()
    verdict_is(window, "unique")
    window.root.locator(".ps-toast").get_by_role("button", name="Undo").click()
    verdict_is(window, "multiple")
    window.button("Adopt").click()
    board_says(window, "Mirrors \\: row 2, column 3")

    # These keys would delete the cell, or turn it into a raw one.
    window.button("Wall").click()
    for key in "rddxa":
        keys.press(key)
    window.drag((1, 1), (1, 4))
    board_says(window, "Walls: row 1, column 1; row 1, column 2; row 1, column 3; row 1, column 4.")
    expect(page.locator(".jp-Notebook .jp-CodeCell")).to_have_count(1)
    for key in ("g", "ArrowDown", "Enter", "ArrowUp", "Delete"):
        keys.press(key)
    board_says(window, "row 2, column 4; row 3, column 3. Walls: row 1, column 1; row 1, column 2; row 1, column 3.")
    page.touchscreen.tap(*window.point(4, 4))
    board_says(window, "row 3, column 3; row 4, column 4.")
    window.drag((2, 0), (4, -1))
    board_says(window, "Laser at left 4")

    page.reload()
    window.shows(4.05, 4, LIGHT.dark_gem[1])
    window.theme("Dark")
    window.shows(3, 2, DARK.floor, tolerance=2)

    page.get_by_role("button", name="Restart the kernel").first.click()
    page.locator(".jp-Dialog .jp-mod-accept").click()
    window.sees("Your unsaved edits are back")
    board_says(window, "Laser at left 4")

    workspace.save(entry, replace(WORKED_EXAMPLE, tray=5))
    window.button("Save").click()
    window.button("Keep both").click()
    window.sees("Saved as")
    assert sorted(entry.board.tray for entry in workspace.entries()) == [3, 5]

    # A long search shows its progress, and can be cancelled.
    window.tab("Details")
    window.button("Paste").click()
    window.root.get_by_label("Board text").fill("....\n...\n....")
    window.button("Use it").click()
    window.sees("row 2 has 3 cells")
    window.root.get_by_label("Board text").fill(SLOW_TO_PROVE)
    window.button("Use it").click()
    window.root.locator(".ps-design-verdict").get_by_role("button", name="Cancel").click()
    verdict_is(window, "unknown")


def test_reflection_from_a_layout_to_the_pack(lab, tmp_path):
    workspace = Workspace.create(tmp_path / "boards", "reflection")
    recipe = replace(workspace.settings.week[0], size=(4, 4))
    workspace.configure(week=[replace(recipe, options={**recipe.options, "pieces": len(RIVALLED)})] * 7)
    window = lab()
    window.sees("A blank")
    window.shows(-0.24, 1, LIGHT.green)
    with kernel_out_of_reach(window) as painted:
        paint(window, "Square", (1, 1))
        assert painted() == ["1,1,#"]
    window.shows(-0.24, 1, LIGHT.yellow)
    window.click(1, 1, "right")
    paint(window, "Angled", *(cell for *cell, glyph in RIVALLED for _ in range(1 + (glyph != "/"))))
    verdict_is(window, "multiple")
    window.sees("Rival 1 of")
    window.click(0, 1)
    board_says(window, "The beam from top 1")
    window.root.get_by_role("group", name="Offers").get_by_role("button").first.click()
    verdict_is(window, "unique")
    schedule_and_approve(window, MONDAY)
    [day] = export(window)["days"]
    assert day["board"]["grid"] == ["...."] * 4
    assert day["answer"] == [list(piece) for piece in workspace.entries()[0].board.answer]

    # Clues are typed faster than the kernel answers, and none is lost to a click or to a preset.
    window.tab("Design")
    window.button("New").click()
    window.root.get_by_label("Type the clues").check()
    window.sees("Click a clue, or start typing here")
    window.click(0, 1)
    window.page.keyboard.type("g4\ny2\ngray 3")
    window.click(1, 0)
    window.page.keyboard.type("y6\ng9")
    window.page.keyboard.press("Escape")
    window.sees("Click a clue, or start typing here")
    expect(window.board).to_be_focused()
    window.button("Tuesday preset").click()
    window.tab("Details")
    typed = studio.loads(window.button("Copy").get_attribute("data-copy"), finished=False)
    assert [(str(port), str(clue)) for port, clue in typed.clue_at.items() if clue] == [
        ("top 1", "green 4"),
        ("top 2", "yellow 2"),
        ("top 3", "gray 3"),
        ("left 1", "yellow 6"),
    ]
