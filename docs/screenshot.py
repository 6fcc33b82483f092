"""Makes the README's picture from the real studio: `uv run python -m docs.screenshot`."""

import tempfile
from pathlib import Path

from playwright.sync_api import expect

from tests.browser.driver import Window, chromium, serving


def main() -> None:
    with tempfile.TemporaryDirectory() as home, chromium() as browser, serving(home) as url:
        window = Window.open(browser, url, (1440, 860))
        window.theme("Dark")
        window.button("Open").click()
        window.root.get_by_label("Search").fill("sunday approved")
        expect(window.root.locator(".ps-choice")).to_have_count(1)
        window.root.locator(".ps-choice").click()
        window.button("Harder").click()
        window.root.get_by_role("group", name="Offers").get_by_text("(+").first.wait_for()
        window.page.mouse.move(0, 0)
        window.page.wait_for_timeout(500)
        window.page.screenshot(path=Path(__file__).with_name("studio.png"))


if __name__ == "__main__":
    main()
