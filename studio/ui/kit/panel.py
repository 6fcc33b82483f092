"""A region of a screen: one widget, however many controls it shows."""

from collections.abc import Callable
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple

import ipywidgets
import traitlets

from studio.core.errors import InputError
from studio.ui.kit.html import SLOT, Listener, join
from studio.ui.kit.scripted import ScriptedWidget, script

# The server drops a message of about 10 MB without a word.
UPLOAD_LIMIT = 8_000_000

Guard = Callable[..., None]


class Upload(NamedTuple):
    name: str
    data: bytes


class Panel(ScriptedWidget):
    """Shows markup, and runs its actions under `guard` (a frame's). The browser can run only those on show.

    The browser patches the page in place, so focus, scrolling and half-typed text survive `show`.
    Give an element an `id` to have it replaced rather than patched when that changes.
    """

    _esm = script(Path(__file__).with_name("panel.js"))
    markup = traitlets.Unicode().tag(sync=True)
    upload_limit = traitlets.Int(UPLOAD_LIMIT).tag(sync=True)

    def __init__(self, guard: Guard, classes: str = "") -> None:
        super().__init__(_prefixed(f"panel {classes}"))
        self._actions: dict[str, Listener] = {}  # by the token that the browser sends
        self._serials = map(str, count(1))
        self.on_msg(lambda _, message, buffers: guard(self._receive, message, buffers))

    def show(self, *children: object) -> None:
        markup, kept = join(children), {action: token for token, action in self._actions.items()}
        tokens = [kept.get(action) or kept.setdefault(action, next(self._serials)) for action in markup.actions]
        self._actions = dict(zip(tokens, markup.actions, strict=True))
        first, *rest = str(markup).split(SLOT)
        self.markup = first + "".join(f'"{token}"{text}' for token, text in zip(tokens, rest, strict=True))

    def perform(self, token: str, value: object = None) -> None:
        if token in self._actions:  # else the click crossed with a redraw that took its control away
            event, action = self._actions[token]
            action() if event == "click" else action(value)

    def _receive(self, message: dict[str, Any], buffers: list[memoryview]) -> None:
        try:
            name = message.get("file")
            if name and not buffers:
                raise InputError(f"{name}: the file is too large; the limit for an upload is 8 MB.")
            self.perform(message["action"], Upload(name, bytes(buffers[0])) if name else message.get("value"))
        finally:
            if message.get("settle"):
                self.send("settle")


def box(classes: str, *children: ipywidgets.Widget) -> ipywidgets.Box:
    """Put widgets side by side, or one above another with the class `column`."""
    return ipywidgets.Box(children, _dom_classes=_prefixed(classes))


def reveal(widget: ipywidgets.Widget, shown: bool) -> None:
    (widget.remove_class if shown else widget.add_class)("ps-hidden")


def dispose(widget: ipywidgets.Widget) -> None:
    """Close a widget with all that it holds, which ipywidgets would keep for ever."""
    for child in getattr(widget, "children", ()):
        dispose(child)
    for name in ("layout", "style"):
        if part := getattr(widget, name, None):
            part.close()
    widget.close()


def _prefixed(classes: str) -> list[str]:
    return [f"ps-{name}" for name in classes.split()]
