"""A real JupyterLab and a real Chromium."""

from contextlib import ExitStack

import pytest

from tests.browser import driver


@pytest.fixture(scope="session")
def browser():
    if not driver.find_chromium():
        pytest.skip("Chromium was not found: put it on PATH, or name it in STUDIO_CHROMIUM")
    with driver.chromium() as browser:
        yield browser


@pytest.fixture
def lab(browser, tmp_path):
    """`lab(*arguments)` runs `studio` in `tmp_path` and gives its window. Fill `tmp_path / "boards"` first."""
    with ExitStack() as stack:

        def start(*arguments, **options):
            window = driver.Window.open(browser, stack.enter_context(driver.serving(tmp_path, *arguments)), **options)
            stack.callback(window.page.context.close)
            return window

        yield start


def pytest_itemcollected(item):
    if "browser" in item.fixturenames:
        item.add_marker(pytest.mark.browser)
