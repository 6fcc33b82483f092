"""From a picture to the pack by keyboard."""

import json

from playwright.sync_api import expect

from studio.drawing.palette import LIGHT
from studio.workspace.workspace import Workspace
from tests.browser.test_design import board_says, kernel_out_of_reach, verdict_is

HALF_A_HEART = ((2, 3), (3, 2), (4, 3), (5, 4), (3, 4))
HEART = {(row, side) for row, column in HALF_A_HEART for side in (column, 8 - column)}


def reach(window, control):
    """Tab to a control, which no canvas or vanished button may prevent, and press Enter."""
    expect(control).to_be_enabled()
    for _ in range(70):
        if control.evaluate("control => control === document.activeElement"):
            return window.page.keyboard.press("Enter")
        ahead = control.evaluate("control => document.activeElement.compareDocumentPosition(control) & 4")
        window.page.keyboard.press("Tab" if ahead else "Shift+Tab")
    raise AssertionError(f"Tab does not reach {control}")


def test_a_picture_is_completed_and_stays_intact_in_the_pack(lab, tmp_path):
    workspace = Workspace.create(tmp_path / "boards")
    window = lab()
    page, root = window.page, window.root
    window.button("Friday preset").click()
    board_says(window, "7 rows by 7 columns")
    root.get_by_label("Symmetry").select_option("left-right")
    window.sees("Gems too")
    with kernel_out_of_reach(window) as painted:
        window.button("Wall").click()
        for cell in HALF_A_HEART:
            window.click(*cell)
        assert sorted(painted()) == sorted(f"{row},{column},#" for row, column in HEART)
    window.shows(3.05, 6.1, LIGHT.wall[1])

    for name in ("Finish the board", "Lock what I painted", "Complete my sketch"):
        reach(window, window.button(name))
    offers = root.get_by_role("dialog").locator(".ps-offer")
    expect(window.button("Show more")).to_be_visible()
    root.get_by_label("Keep", exact=True).nth(1).check()
    window.button("Keep 1 draft").dblclick()
    window.sees("Kept 1 unscheduled draft")
    reach(window, offers.first)
    verdict_is(window, "unique")
    window.button("Duplicate").dblclick()
    window.sees("Saved as")

    reach(window, root.get_by_role("tab", name="Approve"))
    reach(window, root.get_by_role("button", name="Next free"))
    window.sees("It fits a Friday")
    expect(window.button("Approve")).to_be_focused()
    page.keyboard.press("Enter")
    expect(root.get_by_label("Your name", exact=True)).to_be_focused()
    page.keyboard.type("Editor\n")
    expect(window.button("Calendar")).to_be_focused()
    reach(window, window.button("Export it"))
    with page.expect_download() as download:
        page.evaluate("Object.defineProperty(document, 'hidden', { value: true })")
        reach(window, window.button("Export"))
    [day] = json.loads(download.value.path().read_text(encoding="utf-8"))["days"]
    assert all(day["board"]["grid"][row - 1][column - 1] == "#" for row, column in HEART)
    assert len(workspace.entries()) == 2
    assert not window.errors
