"""The base of every widget that has a script of its own in the page."""

import threading
import uuid
from collections.abc import Iterable, Sequence
from pathlib import Path

import anywidget
import traitlets

_SENDING = threading.RLock()


def script(path: Path) -> str:
    """Return a module for a widget's `_esm`, made from a file that defines `render({ model, el })`."""
    return "\n".join(each.read_text(encoding="utf-8") for each in (path, Path(__file__).with_suffix(".js")))


class ScriptedWidget(anywidget.AnyWidget):
    """An anywidget that works however long its `script` takes to start."""

    own_id = traitlets.Unicode().tag(sync=True)  # anywidget does not tell a script which model is its own

    def __init__(self, classes: Sequence[str] = ()) -> None:
        own_id = uuid.uuid4().hex
        super().__init__(model_id=own_id, own_id=own_id, _dom_classes=classes)

    def send_state(self, key: str | Iterable[str] | None = None) -> None:
        """Read and send the state in one step, so that a reply to the page never follows a job's newer change."""
        with _SENDING:
            super().send_state(key)
