"""A chart that is drawn off the UI thread at the size of its room, and whose boards can be clicked."""

import threading
from collections.abc import Callable
from pathlib import Path
from typing import Any

import traitlets
from markupsafe import Markup

from studio.analysis.charts.style import DPI, ClickTarget
from studio.core.watch import Progress, Watch
from studio.drawing.svg import png_address
from studio.ui.kit.controls import empty, progress
from studio.ui.kit.frame import Frame
from studio.ui.kit.html import h
from studio.ui.kit.jobs import BackgroundResult
from studio.ui.kit.panel import Panel, box
from studio.ui.kit.scripted import ScriptedWidget, script

_SMALLEST = (420, 280)
_DRAWING = threading.Lock()  # an abandoned chart would only slow the wanted one down


class _Ruler(ScriptedWidget):
    _esm = script(Path(__file__).with_name("ruler.js"))
    room = traitlets.List(traitlets.Int()).tag(sync=True)


class ChartView:
    def __init__(
        self, frame: Frame, resized: Callable[[], object], spot: Callable[[ClickTarget], Markup | None]
    ) -> None:
        self._frame, self._spot = frame, spot
        self._ruler, self._panel = _Ruler(), Panel(frame.guard, "analysis-picture")
        self._ruler.observe(lambda _: frame.guard(resized), "room")
        self._drawn = BackgroundResult[tuple[str, str, list[ClickTarget]]](frame.guard, self._show, keep=True)
        self.widget = box("analysis-stage", self._ruler, self._panel)

    def show(self, key: object, description: str, draw: Callable[..., Any]) -> None:
        """Show the chart that `draw(dark=, size=)` makes. The old one stays until it is ready, so nothing flickers."""
        room, dark = self._ruler.room, self._frame.dark
        size = tuple(max(pixels, least) / DPI for pixels, least in zip(room, _SMALLEST, strict=False))

        def work(watch: Watch) -> tuple[str, str, list[ClickTarget]]:
            with _DRAWING:
                watch.check()
                chart = draw(dark=dark, size=size)
                source = png_address(chart.png(transparent=True))
                return source, description, chart.click_targets()

        if room:
            self._drawn.ask((key, room, dark), work)
            self._show()

    def _show(self) -> None:
        drawn = self._drawn
        if drawn.error:
            return self._panel.show(empty("There is no chart", str(drawn.error)))
        source, description, spots = drawn.value or ("", "", [])
        veil = h("div.late.analysis-veil", progress(Progress("Drawing the chart", None)))
        picture = source and h("img", src=source, alt=description, draggable="false")
        self._panel.show(picture, veil if drawn.pending else map(self._spot, spots))

    def say(self, *markup: object) -> None:
        """Show words in place of a chart."""
        self.stop()
        self._drawn.value = None
        self._panel.show(markup)

    def stop(self) -> None:
        self._drawn.forget()
