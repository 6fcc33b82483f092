"""Starts the real `studio` command and drives it in Chromium. Tests, benchmarks and the screenshot script use it."""

import json
import os
import re
import shutil
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

# Long enough for a first compile on a busy machine.
PATIENCE = 90_000
_OUTSIDE = re.compile(r"https?://(?!127\.0\.0\.1:|localhost:)")
expect.set_options(timeout=PATIENCE)


def find_chromium():
    # The headless shell has no toolbars to build for each window, and takes a third less of the processor.
    names = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome", "chrome")
    return next(filter(None, map(shutil.which, (os.environ.get("STUDIO_CHROMIUM", ""), *names))), None)


@contextmanager
def chromium():
    flags = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_chromium(), args=flags)
        yield browser
        browser.close()


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def wait_for(found):
    """Return the first true value of `found()`."""
    deadline = time.monotonic() + PATIENCE / 1000
    while not (value := found()):
        assert time.monotonic() < deadline
        time.sleep(0.05)
    return value


@contextmanager
def serving(home, *arguments, port=None, **variables):
    """Run `studio ARGUMENTS` in the folder `home`, with settings of its own. Yields its URL, with the token.

    It opens no browser, unless the variable BROWSER is given.
    """
    private, port = Path(home, ".jupyter"), port or free_port()
    private.mkdir(parents=True, exist_ok=True)
    names = ("JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR")
    environment = os.environ | {name: str(private / name.lower()) for name in names} | variables
    command = [sys.executable, "-P", "-m", "studio", *arguments, "--port", str(port)]
    command += [] if "BROWSER" in variables else ["--no-browser"]
    with (log := private / "log.txt").open("w") as output:
        server = subprocess.Popen(command, cwd=home, env=environment, stdout=output, stderr=output)
    try:
        deadline = time.monotonic() + PATIENCE / 1000
        while not (found := re.search(rf"http://[\w.]+:{port}/\S*token=\w+", log.read_text())):
            assert server.poll() is None and time.monotonic() < deadline, log.read_text()
            time.sleep(0.05)
        yield found[0]
    finally:
        server.terminate()
        server.wait(30)


def delay_scripts(page):
    """Make each widget's script take longer to start than anywidget allows, until the page is reloaded."""
    page.add_init_script("""
        if (performance.getEntriesByType("navigation")[0].type === "navigate") {
          const address = URL.createObjectURL, wait = "await new Promise((done) => setTimeout(done, 2500));";
          URL.createObjectURL = (blob) => address(new Blob([wait, blob], { type: blob.type }));
        }""")


class Window:
    """The studio in one browser page."""

    def __init__(self, page):
        self.page = page
        self.root = page.locator(".ps-root:visible")
        self.errors, self.outside = [], []  # the page's uncaught errors, and its requests to other hosts
        page.on("request", lambda request: _OUTSIDE.match(request.url) and self.outside.append(request.url))
        self.late_widgets = 0  # those that anywidget gave up on, which the studio then revives
        page.on("pageerror", self._note_error)
        page.set_default_timeout(PATIENCE)

    def _note_error(self, error):
        if "[anywidget] Failed to initialize model" in error.message:
            self.late_widgets += 1
        else:
            self.errors.append(error)

    @classmethod
    def open(cls, browser, url, size=(1366, 768), **options):
        window = cls(browser.new_context(viewport={"width": size[0], "height": size[1]}, **options).new_page())
        window.page.goto(url)
        expect(window.root).to_have_attribute("data-theme", re.compile("."))
        return window

    def button(self, name):
        return self.root.get_by_role("button", name=name, exact=True).locator("visible=true")

    def tab(self, name):
        """Open a screen, or a tab within one."""
        tab = self.root.get_by_role("tab", name=name, exact=True).locator("visible=true")
        tab.click()
        expect(tab).to_have_attribute("aria-selected", "true")

    def sees(self, text):
        expect(self.root.get_by_text(text).locator("visible=true").first).to_be_visible()

    def theme(self, name):
        """Choose JupyterLab's Light or Dark theme from its menu."""
        self.page.get_by_role("menuitem", name="Settings").click()
        self.page.locator(".lm-Menu").get_by_text("Theme", exact=True).click()
        self.page.locator(".lm-Menu").get_by_text(f"JupyterLab {name}", exact=True).click()
        expect(self.root).to_have_attribute("data-theme", name.lower())
        expect(self.page.locator("#jupyterlab-splash")).to_have_count(0)

    @property
    def board(self):
        return self.root.locator(".ps-board-input[data-geometry]:visible")

    @property
    def canvas(self):
        """The board's own canvas, under that of the marks."""
        return self.root.locator(".ps-board > canvas:visible").first

    def share(self, row, column):
        """How far across and down the canvas a point is, from 0 to 1."""
        _, _, top, left, span = json.loads(self.board.get_attribute("data-geometry"))
        return (column - left) / span, (row - top) / span

    def point(self, row, column):
        """Where a square is on the page. Ports are rows and columns 0 and one past the last."""
        (x, y), box = self.share(row, column), self.board.bounding_box()
        return box["x"] + x * box["width"], box["y"] + y * box["height"]

    def click(self, row, column, button="left"):
        self.page.mouse.click(*self.point(row, column), button=button)

    def drag(self, start, end):
        self.page.mouse.move(*self.point(*start))
        self.page.mouse.down()
        self.page.mouse.move(*self.point(*end), steps=2)
        self.page.mouse.up()

    def pixel(self, row, column):
        """The canvas's red, green and blue at a point, in cells."""
        read = """(canvas, [x, y]) => {
            const dot = new OffscreenCanvas(1, 1).getContext("2d");
            for (const layer of canvas.parentNode.querySelectorAll("canvas")) {
                dot.drawImage(layer, -Math.floor(x * layer.width), -Math.floor(y * layer.height));
            }
            return [...dot.getImageData(0, 0, 1, 1).data.slice(0, 3)];
        }"""
        return tuple(self.canvas.evaluate(read, self.share(row, column)))

    def shows(self, row, column, colour, tolerance=24):
        """Wait until the canvas has the colour `#rrggbb` at a point."""
        wanted, deadline = bytes.fromhex(colour[1:7]), time.monotonic() + 20
        while max(abs(a - b) for a, b in zip(self.pixel(row, column), wanted, strict=True)) > tolerance:
            assert time.monotonic() < deadline, f"({row}, {column}) is {self.pixel(row, column)}, not {colour}"
            self.page.wait_for_timeout(30)
