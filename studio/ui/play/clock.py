"""A timer that ticks in the browser, with no message for each second."""

from collections.abc import Callable
from pathlib import Path

import anywidget
import traitlets

from studio.ui.kit.panel import Guard


class Clock(anywidget.AnyWidget):
    """`on_sight` hears whether the page is in view, first when it loads. It should then set a fresh `reading`."""

    _esm = Path(__file__).with_name("clock.js").read_text(encoding="utf-8")
    # Seconds, and what each second adds to them: 1, 0 or -1.
    reading = traitlets.Tuple(traitlets.Float(), traitlets.Int(), default_value=(0.0, 0)).tag(sync=True)

    def __init__(self, guard: Guard, on_sight: Callable[[bool], object]) -> None:
        super().__init__(_dom_classes=["ps-play-clock"])
        self.on_msg(lambda _, message, __: guard(on_sight, message["visible"]))


def minutes(seconds: float) -> str:
    return "{}:{:02}".format(*divmod(int(seconds), 60))
