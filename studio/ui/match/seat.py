"""A reloaded page gets a new kernel, so it is the browser that remembers whose it is."""

from collections.abc import Callable
from pathlib import Path

import anywidget

from studio.ui.kit.panel import Guard


class TabKey(anywidget.AnyWidget):
    """Calls `on_key` when the page loads, with the key by which its tab holds a seat."""

    _esm = Path(__file__).with_name("seat.js").read_text(encoding="utf-8")

    def __init__(self, guard: Guard, on_key: Callable[[str], object]) -> None:
        super().__init__(_dom_classes=["ps-hidden"])
        self.on_msg(lambda _, message, __: guard(on_key, message["key"]))
