"""A quarter is planned with no code, in a real JupyterLab."""

import datetime as dt
import re

from playwright.sync_api import expect

import studio
from studio.workspace import Workspace
from studio.workspace.filling.fill import fill
from tests.workspace.samples import HEART


def test_a_quarter_is_planned_and_its_ten_weakest_boards_are_replaced(lab, tmp_path):
    workspace = Workspace.create(tmp_path / "boards")
    fill(workspace, dt.date(2131, 1, 1), 90, seed=1, workers=1, quick=True)  # from a Monday
    workspace.add(HEART)
    window = lab()
    root, keys, dialog = window.root, window.page.keyboard, window.root.get_by_role("dialog")

    def card(date):
        return root.locator(f'[data-date="2131-{date}"]').get_by_role("button").first

    def on(date):
        return workspace.state().calendar[dt.date.fromisoformat(f"2131-{date}")][0]

    def select(first, last, title):
        window.button("Plan a period").click()
        window.sees("Choose the period’s first day")
        card(first).click()
        window.sees("Choose its last day")
        card(last).press("Enter")
        expect(dialog.get_by_label("Title")).to_be_focused()
        keys.type(title)

    def save(title):
        dialog.get_by_role("button", name="Save").click()
        window.sees(f"Planned “{title}”")

    window.tab("Calendar")
    expect(card("01-02")).to_contain_text("No. 2")

    # An easier fortnight and a harder week.
    for first, last, title, difficulty in (
        ("01-01", "01-14", "Launch", "Easier"),
        ("01-28", "01-22", "Holiday", "Harder"),
    ):
        select(first, last, title)
        dialog.get_by_label("Difficulty").select_option(label=difficulty)
        save(title)
    expect(window.button("Period: Launch")).to_have_count(2)
    expect(window.button("Period: Holiday")).to_contain_text("Harder")

    # Two specials. One is rerolled.
    for date, title in (("01-19", "Anniversary"), ("02-02", "Hearts <b>")):
        select(date, date, title)
        window.button("Keep a picture…").click()
        dialog.get_by_role("searchbox").fill("heart")
        expect(dialog.locator("img")).to_have_count(1)
        dialog.locator("img").click()
        save(title)
    first = on("02-02").board
    window.button("More for Fri 2 Feb 2131").click()
    window.button("Reroll…").click()
    dialog.locator(".ps-offer").first.click()
    window.sees("Fri 2 Feb 2131 has a new draft")
    assert on("02-02").board != first

    # A period that cannot be met is named, and stays in its form.
    select("01-16", "01-16", "Tiny")
    dialog.get_by_label("Change a weekday").select_option(label="Tuesday")
    for name, value in (("Rows", "3"), ("Columns", "3"), ("Mirrors", "9")):
        dialog.get_by_label(f"Tuesday: {name}").fill(value)
    keys.press("Enter")
    window.sees("The period “Tiny” cannot be met")
    expect(dialog.get_by_label("Title")).to_have_value("Tiny")
    keys.press("Escape")

    # A new Thursday is compared in the weekday table, and begins in February.
    root.get_by_role("tab", name="Weekday table").click()
    for name, value in (("Rows", "6"), ("Columns", "6"), ("Mirrors", "5")):
        root.get_by_label(f"Thursday: {name}").fill(value)
    window.sees(re.compile("the saved Thursday, and .* interesting.*Wednesday"))
    window.sees("As saved: 7×7, 4 mirrors")
    window.button("From a date on…").click()
    dialog.get_by_label("From", exact=True).fill("2131-02-01")
    save("New Thursdays")
    expect(root.get_by_label("Thursday: Rows")).to_have_value("7")

    # The ten weakest: one by itself, and then the rest.
    window.tab("Month")
    window.button("Weakest boards…").click()
    expect(dialog.locator("article")).to_have_count(10)
    expect(everything := dialog.get_by_role("button", name="Replace all")).to_be_enabled()
    offered = dialog.locator(".ps-offer").count()
    dialog.locator(".ps-offer").first.click()
    window.sees("Replaced the board of")
    everything.click()
    window.sees(f"Replaced {offered - 1} boards")
    assert offered >= 8

    table = studio.table(workspace).dropna(subset="date")
    assert len(table) == 90 and list(table["period"].dropna().unique()) == [
        *("Launch", "Anniversary", "Holiday", "New Thursdays", "Hearts <b>")
    ]
    assert list(table["title"][~table["score"].between(table["band_low"], table["band_high"])]) == [
        "Anniversary",
        "Hearts <b>",
    ]
    assert all(set(HEART.holding("*")) <= set(on(date).board.holding("*")) for date in ("01-19", "02-02"))
    assert [on(date).board.size for date in ("01-25", "02-01", "03-29")] == [(7, 7), (6, 6), (6, 6)]
    assert not {"band", "spike", "drift"} & set(studio.findings(workspace)["kind"])

    window.tab("Analysis")
    window.tab("Plan")
    expect(root.get_by_alt_text(re.compile("the band that the plan gives it"))).to_be_visible()
    assert not window.errors
