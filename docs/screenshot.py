"""Makes the README's picture from the real studio: `uv run python -m docs.screenshot`."""

import tempfile
from pathlib import Path

from playwright.sync_api import expect

from tests.browser.driver import Window, chromium, serving

HALF_A_HEART = ((2, 3), (3, 2), (3, 4), (5, 4))


def main() -> None:
    with tempfile.TemporaryDirectory() as home, chromium() as browser, serving(home) as url:
        window = Window.open(browser, url, (1440, 860))
        window.theme("Dark")
        window.button("New").click()
        window.sees("Untitled 5×5")
        window.button("Friday preset").click()
        window.sees("Untitled 7×7")
        window.root.get_by_label("Symmetry").select_option("left-right")
        window.button("Gem").click()
        for cell in HALF_A_HEART:
            window.click(*cell)
        for name in ("Finish the board", "Lock what I painted", "Complete my sketch"):
            window.button(name).click()
        expect(window.root.get_by_role("dialog").locator(".ps-offer")).to_have_count(12)
        window.root.get_by_role("dialog").locator(".ps-offer").first.click()
        window.tab("Details")
        window.root.get_by_label("Title").fill("Valentine")
        window.button("Save").click()
        window.sees("Saved as")
        window.tab("Reasoning")
        window.button("Walk through").wait_for()
        window.page.mouse.move(0, 0)
        expect(window.root.locator(".ps-toast")).to_have_count(0)
        window.page.screenshot(path=Path(__file__).with_name("studio.png"))


if __name__ == "__main__":
    main()
