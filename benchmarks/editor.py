"""The editor in Chromium: from `studio` to a board, and from a click to its pixels."""

import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from benchmarks.measure import Row, duration, generated, spread
from studio.games import GAMES
from studio.workspace.workspace import Workspace
from tests.browser.driver import Window, chromium, serving

_CLICKS = 40
# Timed inside the page, from the pointer's event to the first frame in which a patch of the canvas differs.
_STOPWATCH = """(canvas, [x, y]) => {
    const [left, top] = [x * canvas.width - 12, y * canvas.height - 12];
    const patch = () => canvas.getContext("2d").getImageData(left, top, 24, 24).data.join();
    const before = patch();
    window.latency = new Promise((done) => addEventListener("pointerdown", ({ timeStamp }) => {
        const look = () => (patch() === before ? requestAnimationFrame(look) : done(performance.now() - timeStamp));
        requestAnimationFrame(look);
    }, { once: true, capture: true }));
}"""


def run() -> Iterator[Row]:
    [board] = generated("beamzag", GAMES["beamzag"].week[5], 1)
    with tempfile.TemporaryDirectory() as home, chromium() as browser:
        Workspace.create(Path(home, "boards")).add(board)
        start = time.perf_counter()
        with serving(home) as url:
            window = Window.open(browser, url)
            window.board.wait_for()
            yield Row("From `studio` to a paintable board", duration(time.perf_counter() - start), aim="10 s")
            window.sees("Exactly one answer")
            window.page.wait_for_timeout(8000)  # the other screens load in the background at first
            for tool, cell in (("Mirror", board.intended[2][:2]), ("Wall", board.intended[3][:2])):
                window.button(tool).click()
                seconds = [_click(window, cell) for _ in range(_CLICKS)]
                yield Row(f"Click to pixels, 8×8, {tool.lower()} on the beam", spread(seconds), aim="50 ms")


def _click(window: Window, cell: tuple[int, int]) -> float:
    window.page.wait_for_timeout(500)
    window.canvas.evaluate(_STOPWATCH, window.share(*cell))
    window.click(*cell)
    return window.page.evaluate("window.latency") / 1000
