"""A timer that ticks in the browser, with no message for each second."""

from collections.abc import Callable
from pathlib import Path

import traitlets

from studio.ui.kit.panel import Guard
from studio.ui.kit.scripted import ScriptedWidget, script


class Clock(ScriptedWidget):
    """A timer. `on_sight` hears whether the page is in view, and should then set a fresh `reading`."""

    _esm = script(Path(__file__).with_name("clock.js"))
    # Seconds, and what each second adds to them: 1, 0 or -1.
    reading = traitlets.Tuple(traitlets.Float(), traitlets.Int(), default_value=(0.0, 0)).tag(sync=True)

    def __init__(self, guard: Guard, on_sight: Callable[[bool], object]) -> None:
        super().__init__(["ps-play-clock"])
        self.on_msg(lambda _, message, __: guard(on_sight, message["visible"]))


def minutes(seconds: float) -> str:
    return "{}:{:02}".format(*divmod(int(seconds), 60))
