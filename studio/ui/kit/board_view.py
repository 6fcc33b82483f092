"""A live board: an ipycanvas under a thin layer that turns mouse, touch and keys into squares."""

from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any, Literal, NamedTuple

import traitlets
from ipycanvas import Canvas, hold_canvas
from ipycanvas.canvas import COMMANDS

from studio.core.board import EMPTY
from studio.core.geometry import Cell
from studio.core.scene import Scene, Sprite
from studio.drawing.board import MARGIN, contents, floor, numbers
from studio.drawing.canvas import CanvasPainter
from studio.drawing.marks import Marks, mark_shapes
from studio.drawing.palette import Palette
from studio.drawing.pieces import PIECES
from studio.drawing.shapes import Box, Ink, Picture, Shape
from studio.drawing.svg import svg
from studio.ui.kit.frame import Frame
from studio.ui.kit.panel import box
from studio.ui.kit.scripted import ScriptedWidget, script

_NO_MARKS = Marks()


class Touch(NamedTuple):
    """One event of a stroke: a press, a drag onto a square, or a release. Ports are the squares round the grid."""

    phase: Literal["press", "drag", "release"]
    square: Cell
    erase: bool  # the right button, or Delete


class Brush(NamedTuple):
    """What a stroke would paint. With it the browser shows a piece at once, until the kernel's frame replaces it."""

    grid: tuple[str, ...]
    tools: Mapping[str, str]  # the glyphs of each tool, by the name that its button has in `data-tool`
    tool: str
    eraser: str
    images: Mapping[str, Cell]  # by "row,column": the other cell that a symmetry paints
    mirrored: Mapping[str, str]  # each glyph that the symmetry governs, and its image
    sprites: Mapping[str, Sprite]  # by glyph


class _Input(ScriptedWidget):
    """Reports mouse, touch and keys. ipycanvas's own events miss right clicks and releases outside the canvas."""

    _esm = script(Path(__file__).with_name("board_input.js"))
    # Rows, columns, the top and left of the canvas in cells, and its side in cells.
    geometry = traitlets.List([3.0, 3.0, 0.0, 0.0, 1.0]).tag(sync=True)
    description = traitlets.Unicode().tag(sync=True)
    brush = traitlets.Any().tag(sync=True)  # the fields of a `Brush`, or None where a click paints nothing
    stamps = traitlets.Dict().tag(sync=True)  # by glyph, the SVG of one cell
    drawn: traitlets.List[Any] = traitlets.List().tag(sync=True)  # the view and number of the last touch on show
    pointable: traitlets.List[Cell] = traitlets.List().tag(sync=True)  # where a resting pointer is worth a message


class _Canvas(Canvas):
    """The two places where the studio reaches into ipycanvas."""

    def __setattr__(self, name: str, value: object) -> None:
        """Send a drawing attribute straight to the page. Validating each as a trait took half of a redraw's time."""
        if name in self.ATTRS:
            self._canvas_manager.send_command(self, [COMMANDS["set"], [self.ATTRS[name], value]])
        else:
            super().__setattr__(name, value)

    def introduce(self) -> None:
        """Make the next command name its canvas again, or a page that has loaded since would never draw."""
        self._canvas_manager._current_canvas = None


class BoardView:
    """A board on a canvas, in the largest square that fits its room. Call `show` under the frame's guard."""

    def __init__(
        self,
        frame: Frame,
        on_touch: Callable[[Touch], object] | None = None,
        on_point: Callable[[Cell | None], object] | None = None,
    ) -> None:
        self._frame, self._on_touch, self._on_point, self._palette = frame, on_touch, on_point, frame.palette
        # The board, and the marks over it. The page stacks them: a MultiCanvas would copy every layer on each edit.
        self._canvases = [_Canvas(width=1000, height=1000) for _ in range(2)]
        self._input = _Input(["ps-board-input"])
        self._input.on_msg(lambda _, message, __: frame.guard(self._receive, message))
        self._shown: tuple[Scene, Marks] | None = None
        self._layers: list[list[Shape] | None] = [None, None]
        self.widget = box("stage", box("board", *self._canvases, self._input))

    def show(self, scene: Scene, marks: Marks = _NO_MARKS) -> None:
        self._shown, palette = (scene, marks), self._frame.palette
        if palette != self._palette:  # as when a dark page opens, just before it asks for another size of canvas
            self._palette, self._layers = palette, [None, None]
        span = max(scene.size) + 2 * MARGIN
        top, left = ((side + 1 - span) / 2 for side in scene.size)
        if (geometry := [*scene.size, top, left, span]) != self._input.geometry:
            self._input.geometry, self._layers = geometry, [None, None]
        layers = [
            floor(scene.size, palette) + numbers(scene, palette) + contents(scene, palette),
            mark_shapes(scene, marks, palette),
        ]
        self._paint(layers, (left, top), self._canvases[0].width / span)
        self._input.description = scene.description

    def expect(self, brush: Brush | None, pointable: Sequence[Cell]) -> None:
        """Tell the browser what a stroke would paint now, and which cells have something to say when pointed at."""
        with self._input.hold_sync():
            self._input.brush, self._input.pointable = brush and brush._asdict(), list(pointable)
            if brush:
                self._input.stamps = _stamps(tuple(brush.sprites.items()), self._palette)

    def _paint(self, layers: list[list[Shape]], origin: tuple[float, float], scale: float) -> None:
        """Repaint the layers that have changed, in one message."""
        failure = None
        self._canvases[0].introduce()
        with hold_canvas():
            try:
                for index, shapes in enumerate(layers):
                    if shapes != self._layers[index]:
                        CanvasPainter(self._canvases[index], origin, scale).paint(shapes, self._layers[index])
                        self._layers[index] = shapes
            except Exception as error:  # `hold_canvas` stays held if its body raises
                failure = error
        if failure:
            raise failure

    def _redraw(self) -> None:
        self._layers = [None, None]
        if self._shown:
            self.show(*self._shown)

    def _receive(self, message: dict[str, Any]) -> None:
        if pixels := message.get("pixels"):  # sent by every new view, as after a reload
            for canvas in self._canvases:
                canvas.width = canvas.height = pixels
            self._redraw()
        elif "point" in message and self._on_point:
            self._on_point(message["point"] and tuple(message["point"]))
        elif self._on_touch:
            # This state goes out after the canvas's commands, so a foreseen piece is never taken away too soon.
            with self._input.hold_sync():
                self._input.drawn = message.get("foreseen") or self._input.drawn
                self._on_touch(Touch(message["phase"], (message["row"], message["column"]), message["erase"]))


@lru_cache(maxsize=16)
def _stamps(sprites: tuple[tuple[str, Sprite], ...], palette: Palette) -> dict[str, str]:
    """Draw each piece in a cell of its own. The empty cell's stamp is bare floor, which hides what was there."""
    shapes = {glyph: PIECES[sprite]((0, 0), False, palette) for glyph, sprite in sprites}
    shapes[EMPTY] = [Box((0, 0), 0.97, 0.97, 0.1, Ink(palette.floor))]
    return {glyph: svg(Picture(each, -0.5, -0.5, 1, 1)) for glyph, each in shapes.items()}
