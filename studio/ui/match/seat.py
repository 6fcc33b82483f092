"""A reloaded page gets a new kernel, so it is the browser that remembers whose it is."""

from collections.abc import Callable
from pathlib import Path

from studio.ui.kit.panel import Guard
from studio.ui.kit.scripted import ScriptedWidget, script


class TabKey(ScriptedWidget):
    """Calls `on_key` when the page loads, with the key by which its tab holds a seat."""

    _esm = script(Path(__file__).with_name("seat.js"))

    def __init__(self, guard: Guard, on_key: Callable[[str], object]) -> None:
        super().__init__(["ps-hidden"])
        self.on_msg(lambda _, message, __: guard(on_key, message["key"]))
