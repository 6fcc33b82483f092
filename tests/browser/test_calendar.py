"""The calendar, its review queue and the play screen in a real JupyterLab."""

import datetime as dt
import re

from playwright.sync_api import expect

from studio.results.store import read_plays
from studio.workspace import Workspace
from studio.workspace.filling.fill import fill


def day(number):
    """Day 1 is a Monday."""
    return dt.date(2131, 1, number)


def test_plan_a_month_then_play_and_review_a_draft(lab, tmp_path):
    workspace = Workspace.create(tmp_path / "boards")
    drafts = fill(workspace, day(1), 9, seed=1, workers=1, quick=True).entries
    window = lab(permissions=["clipboard-read", "clipboard-write"])
    root, keys = window.root, window.page.keyboard

    def card(number):
        return root.locator(f'[data-date="{day(number)}"]')

    def tab(name):
        root.get_by_role("tab", name=name).click()

    def on(number):
        return workspace.state().calendar[day(number)][0]

    window.tab("Calendar")
    window.sees("January 2131")
    expect(card(1)).to_contain_text(re.compile(r"Draft\d+\.\d"))

    # Swap by dragging, move by keyboard, and undo.
    card(1).drag_to(card(8))
    window.sees("Swapped Mon 1 Jan 2131 with Mon 8 Jan 2131")
    assert (on(1).name, on(8).name) == (drafts[7].name, drafts[0].name)
    window.button("More for Tue 2 Jan 2131").press("Enter")
    window.button("Move or swap…").press("Enter")
    expect(card(2).get_by_role("button").first).to_be_focused()
    card(16).get_by_role("button").press("Enter")
    expect(card(2)).to_contain_text("Gap")
    keys.press("u")
    expect(card(2)).to_contain_text("Draft")

    # The pool, a reroll, and filling.
    card(3).drag_to(root.get_by_label("Boards with no date").first)
    expect(card(3)).to_contain_text("Gap")
    card(3).click()
    window.button("Choose a generated one").click()
    root.get_by_role("button", name="More like this").first.click()
    expect(window.button("Back")).to_be_visible()
    root.locator(".ps-offer").first.click()
    window.sees("Wed 3 Jan 2131 has a new draft")
    assert workspace.entry(drafts[2].name).date is None and on(3).board != drafts[2].board

    # Edits of the weekday table outlive a change of tab, and filling asks about them.
    tab("Weekday table")
    window.sees("Its 56 routes run out in about a year")
    root.get_by_label("Sunday: Highest score").fill("77.5")
    root.get_by_label("Its number").fill("500")
    tab("Month")
    window.button("Fill the gaps…").click()
    window.button("Save the edits and use them").click()
    root.get_by_label("To", exact=True).fill(str(day(11)))
    window.button("Generate").click()
    expect(card(11)).to_contain_text("Draft")
    assert (workspace.settings.week[6].band.high, workspace.number(day(2))) == (77.5, 501)

    # The library filters, and acts on several boards at once.
    tab("Library")
    root.get_by_label("Weekday", exact=True).select_option("Tuesday")
    window.sees("2 of 12 boards")
    window.button("Select all").click()
    window.button("Tag…").click()
    expect(root.get_by_placeholder("Tag", exact=True)).to_be_focused()
    keys.type("tuesdays\n")
    window.sees("Tagged 2 boards")
    assert on(9).board.labels.tags == ("generated", "tuesdays")

    # Play the first draft before its answer shows.
    tab("Review")
    window.sees("It has exactly one answer")
    root.get_by_label("Hide answers until played").check()
    window.sees("The answer is hidden")
    expect(window.board).not_to_contain_text("Mirrors")
    keys.press("p")
    window.sees("Hint (2)")
    expect(root.get_by_role("timer")).to_have_text(re.compile("0:0[1-9]"))
    for row, column, glyph in on(1).board.answer:
        for _ in range(1 + (glyph == "\\")):
            window.click(row, column)
    window.sees("Flawless!")
    window.button("Copy").click()
    window.sees("Copied")
    assert re.fullmatch("Beamzag #500\n[⬛🟨]+🟩", window.page.evaluate("navigator.clipboard.readText()"))
    [log] = read_plays(workspace).logs
    assert (log.outcome, log.own, log.date) == ("won", False, day(1)) and log.seconds >= 1
    window.button("Back to the review").click()
    expect(window.board).to_contain_text("Mirrors")
    expect(root.locator(".ps-steps:visible li").first).to_be_visible()

    # One key each: skip, reject with a reason, undo both, and approve.
    heading = root.locator(".ps-calendar-review-item h2")
    keys.press("s")
    expect(heading).to_have_text("Tue 2 Jan 2131")
    keys.press("r")
    expect(root.get_by_label("Your name", exact=True)).to_be_focused()
    keys.type("Editor\n")
    expect(root.get_by_label("Or your own reason")).to_be_focused()
    keys.type("A dull route\n")
    expect(heading).to_have_text("Wed 3 Jan 2131")
    assert workspace.entry(drafts[1].name).reason == "A dull route" and day(2) not in workspace.state().calendar
    for back in ("Tue 2 Jan 2131", "Mon 1 Jan 2131"):
        keys.press("u")
        expect(heading).to_have_text(back)
    keys.press("*")
    expect(window.button("Star")).to_have_attribute("aria-pressed", "true")
    window.click(2, 3)
    expect(root.get_by_label("Comment", exact=True)).to_be_focused()
    keys.type("A good start")
    window.button("Comment").click()
    expect(window.button("Row 2, column 3")).to_be_visible()
    assert [(e.by, e.text, e.cell) for e in workspace.activity(on(1).name).comments] == [
        ("Editor", "A good start", (2, 3))
    ]
    keys.press("Escape")
    expect(root.locator(".ps-steps:visible li").first).to_be_visible()
    keys.press("a")
    window.sees("1 approved day left")
    assert (on(1).status, on(2).status) == ("approved", "draft")

    tab("Month")
    card(1).click()
    expect(root.get_by_role("tab", name="Design", exact=True)).to_have_attribute("aria-selected", "true")
    expect(window.board).to_contain_text(f"Laser at {on(1).board.beams[0].laser}")

    # From the editor to its player's game and back, by the keys of the rules.
    window.button("Play it").click()
    expect(root.get_by_label("My own board")).to_be_checked()
    window.sees("Hint (2)")
    keys.press("h")
    window.sees("Hint (1)")
    expect(root.locator(".ps-play-hint")).not_to_be_empty()
    keys.press("?")
    window.sees("0 of 3 laid")
    window.page.mouse.move(*window.point(1, 1))
    for key in ("ArrowDown", "Space"):
        keys.press(key)
    window.sees("1 of 3 laid")
    keys.press("r")
    window.sees("0 of 3 laid")
    keys.press("Escape")
    window.button("Back to the editor").click()
    window.sees("2 of 2 laid")
    assert {(log.outcome, log.hints, log.own) for log in read_plays(workspace).logs} == {
        ("won", 0, False),
        ("unfinished", 1, True),
    }
    assert not window.errors
