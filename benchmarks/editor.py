"""The editor in Chromium: from `studio` to a board, and from a click to the painted piece and to the new beams."""

import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from benchmarks.measure import Row, duration, generated, spread
from studio.games import GAMES
from studio.workspace.workspace import Workspace
from tests.browser.driver import Window, chromium, serving

_CLICKS = 40
# Timed inside the page, from the pointer's event to the first frame that has the piece, and to the first frame after
# ipycanvas has copied the kernel's drawing to the board's canvas. Reading pixels instead would slow every frame.
_STOPWATCH = """(canvas) => {
    const context = canvas.getContext("2d");
    let drawn = false;
    context.drawImage = (...image) => {
        drawn = true;
        delete context.drawImage;
        context.drawImage(...image);
    };
    const stamped = () => drawn || canvas.parentNode.querySelector(".ps-stamp");
    const frameWith = (holds, start) => new Promise((done) => {
        const look = () => (holds() ? done(performance.now() - start) : requestAnimationFrame(look));
        requestAnimationFrame(look);
    });
    window.latencies = new Promise((done) => addEventListener("pointerdown", ({ timeStamp }) => {
        drawn = false;
        done(Promise.all([frameWith(stamped, timeStamp), frameWith(() => drawn, timeStamp)]));
    }, { once: true, capture: true }));
}"""
_TOOLS = {"beamzag": ("Mirror", "Wall"), "reflection": ("Angled",)}


def run() -> Iterator[Row]:
    with chromium() as browser:
        for game, tools in _TOOLS.items():
            [board] = generated(game, GAMES[game].week[5], 1)
            with tempfile.TemporaryDirectory() as home:
                Workspace.create(Path(home, "boards"), game).add(board)
                start = time.perf_counter()
                with serving(home) as url:
                    window = Window.open(browser, url)
                    window.board.wait_for()
                    if game == "beamzag":
                        seconds = time.perf_counter() - start
                        yield Row("From `studio` to a paintable board", duration(seconds), aim="10 s")
                    window.sees("Exactly one answer")
                    window.page.wait_for_timeout(8000)  # the other screens load in the background at first
                    for tool, piece in zip(tools, board.answer[2:], strict=False):
                        yield from _painting(window, GAMES[game].title, tool, piece[:2])
                    window.page.context.close()


def _painting(window: Window, game: str, tool: str, cell: tuple[int, int]) -> Iterator[Row]:
    window.button(tool).click()
    pieces, beams = zip(*(_click(window, cell) for _ in range(_CLICKS)), strict=True)
    yield Row(f"Click to the piece, {game}, {tool} tool", spread(pieces), aim="17 ms")
    yield Row(f"Click to the kernel's frame, {game}, {tool} tool", spread(beams), aim="33 ms")


def _click(window: Window, cell: tuple[int, int]) -> list[float]:
    window.page.wait_for_timeout(500)
    window.canvas.evaluate(_STOPWATCH)
    window.click(*cell)
    return [milliseconds / 1000 for milliseconds in window.page.evaluate("window.latencies")]
