"""A region of a screen: one widget, however many controls it shows."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

import anywidget
import ipywidgets
import traitlets

from studio.core.errors import InputError
from studio.ui.kit.html import join, perform

# The server drops a message of about 10 MB without a word.
UPLOAD_LIMIT = 8_000_000

Guard = Callable[..., None]


class Upload(NamedTuple):
    name: str
    data: bytes


def script(name: str) -> str:
    return Path(__file__).with_name(name).read_text(encoding="utf-8")


class Panel(anywidget.AnyWidget):
    """Shows markup, and runs its actions under `guard` (a frame's).

    The browser patches the page in place, so focus, scrolling and half-typed text survive `show`.
    Give an element an `id` to have it replaced rather than patched when that changes.
    """

    _esm = script("panel.js")
    markup = traitlets.Unicode().tag(sync=True)
    upload_limit = traitlets.Int(UPLOAD_LIMIT).tag(sync=True)

    def __init__(self, guard: Guard, classes: str = "") -> None:
        super().__init__(_dom_classes=_prefixed(f"panel {classes}"))
        self.on_msg(lambda _, message, buffers: guard(self._receive, message, buffers))

    def show(self, *children: object) -> None:
        self.markup = str(join(children))

    def _receive(self, message: dict[str, Any], buffers: list[memoryview]) -> None:
        try:
            if name := message.get("file"):
                if not buffers:
                    raise InputError(f"{name}: the file is too large; the limit for an upload is 8 MB.")
                perform(message["action"], Upload(name, bytes(buffers[0])))
            else:
                perform(message["action"], *message["values"])
        finally:
            if message.get("settle"):
                self.send("settle")


def box(classes: str, *children: ipywidgets.Widget) -> ipywidgets.Box:
    """Widgets side by side, or one above another with the class `column`."""
    return ipywidgets.Box(children, _dom_classes=_prefixed(classes))


def reveal(widget: ipywidgets.Widget, shown: bool) -> None:
    (widget.remove_class if shown else widget.add_class)("ps-hidden")


def dispose(widget: ipywidgets.Widget) -> None:
    """Close a widget with all that it holds, which ipywidgets would keep for ever."""
    for child in getattr(widget, "children", ()):
        dispose(child)
    if layout := getattr(widget, "layout", None):
        layout.close()
    widget.close()


def _prefixed(classes: str) -> list[str]:
    return [f"ps-{name}" for name in classes.split()]
