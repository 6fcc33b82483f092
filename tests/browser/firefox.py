"""A stock Firefox, over WebDriver BiDi. Playwright drives only a patched build of its own."""

import json
import os
import shutil
import subprocess
import tempfile
import time
from contextlib import closing, contextmanager
from pathlib import Path

import websocket

from tests.browser.driver import PATIENCE


def find_firefox():
    return next(filter(None, map(shutil.which, (os.environ.get("STUDIO_FIREFOX", ""), "firefox-esr", "firefox"))), None)


def eventually(look, complaint):
    deadline = time.monotonic() + PATIENCE / 1000
    while not (found := look()):
        assert time.monotonic() < deadline, complaint
        time.sleep(0.1)
    return found


@contextmanager
def firefox():
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as profile:
        command = [find_firefox(), "--headless", "--no-remote", "--profile", profile, "--remote-debugging-port", "0"]
        log = Path(profile, "log.txt")
        with log.open("w") as output, subprocess.Popen(command, stdout=output, stderr=output) as process:
            try:
                said = eventually(lambda: log.read_text().partition("BiDi listening on ")[2], "Firefox did not start")
                address = f"{said.split()[0]}/session"
                with closing(websocket.create_connection(address, PATIENCE / 1000, suppress_origin=True)) as socket:
                    yield Tab(socket)
            finally:
                process.terminate()


class Tab:
    def __init__(self, socket):
        self._socket = socket
        self._ask("session.new", capabilities={"alwaysMatch": {"unhandledPromptBehavior": "accept"}})
        self._context = self._ask("browsingContext.create", type="tab")["context"]
        self.do("browsingContext.setViewport", viewport={"width": 1366, "height": 768})

    def _ask(self, method, **parameters):
        self._socket.send(json.dumps({"id": 1, "method": method, "params": parameters}))
        reply = json.loads(self._socket.recv())
        assert reply["type"] == "success", reply
        return reply["result"]

    def do(self, method, **parameters):
        return self._ask(method, context=self._context, **parameters)

    def open(self, url):
        self.do("browsingContext.navigate", url=url, wait="interactive")

    def until(self, expression):
        """Wait for JavaScript to give a true value, and return it."""

        def look():
            text, target = f"JSON.stringify(({expression}) ?? null)", {"context": self._context}
            reply = self._ask("script.evaluate", expression=text, target=target, awaitPromise=False)
            return reply["type"] == "success" and json.loads(reply["result"]["value"])

        return eventually(look, expression)

    def sees(self, text):
        self.until(f"document.body.innerText.includes({json.dumps(text)})")

    def click(self, selector, share=(0.5, 0.5), button=0):
        box = self.until(f"document.querySelector({json.dumps(selector)}).getBoundingClientRect()")
        x, y = round(box["x"] + share[0] * box["width"]), round(box["y"] + share[1] * box["height"])
        presses = [{"type": kind, "button": button} for kind in ("pointerDown", "pointerUp")]
        actions = [{"type": "pointerMove", "x": x, "y": y}, *presses]
        self.do("input.performActions", actions=[{"type": "pointer", "id": "mouse", "actions": actions}])

    def press(self, *keys):
        actions = [{"type": kind, "value": key} for kind in ("keyDown", "keyUp") for key in keys]
        self.do("input.performActions", actions=[{"type": "key", "id": "keyboard", "actions": actions}])
