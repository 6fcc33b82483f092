"""A reloaded page gets a new kernel, so it is the browser that remembers whose it is."""

from collections.abc import Callable
from pathlib import Path

import anywidget
import traitlets

from studio.ui.kit.panel import Guard


class SeatKeeper(anywidget.AnyWidget):
    """When the page loads, `on_keys` gets the tab's key and the browser's, or blanks."""

    _esm = Path(__file__).with_name("seat.js").read_text(encoding="utf-8")
    key = traitlets.Unicode().tag(sync=True)

    def __init__(self, guard: Guard, on_keys: Callable[[str, str], object]) -> None:
        super().__init__(_dom_classes=["ps-hidden"])
        self.on_msg(lambda _, message, __: guard(on_keys, message["tab"], message["browser"]))

    def keep(self, key: str) -> None:
        self.key = key
