"""The very first `studio`, with nothing compiled: how long the verdict and the score lag behind the board."""

import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from benchmarks.measure import Row, duration
from tests.browser.driver import Window, chromium, serving

# Timed inside the page, since Playwright looks less often the longer it waits.
_STOPWATCH = """
    window.seen = {};
    new MutationObserver(() => {
        for (const part of [".ps-board-input", "[data-verdict=unique]", ".ps-design-gauge"]) {
            if (document.querySelector(part)) window.seen[part] ??= Date.now() / 1000;
        }
    }).observe(document, { subtree: true, childList: true, attributes: true });
"""


def run() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as home, chromium() as browser:
        window = Window(browser.new_page())
        window.page.add_init_script(_STOPWATCH)
        start = time.time()
        with serving(home, NUMBA_CACHE_DIR=str(Path(home, ".compiled"))) as url:
            window.page.goto(url)
            window.page.wait_for_function("Object.keys(window.seen).length === 3")
            board, verdict, score = window.page.evaluate("Object.values(window.seen)")
    yield Row("First run, from `studio` to the board", duration(board - start))
    yield Row("First run, from the board to its verdict", duration(verdict - board), aim="1 s")
    yield Row("First run, from the board to its score", duration(score - board), aim="5 s")
