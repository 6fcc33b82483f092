"""The line under the board that says what the marks on it mean. It names only those that are on view."""

from collections.abc import Iterator

from markupsafe import Markup

from studio.core.scene import Scene
from studio.core.verdict import MOST_COUNTED, Outlook, Verdict
from studio.drawing.board import flag_mark
from studio.drawing.marks import Marks, cleared_mark, idle_mark, lit_mark, shaded_line, stuck_mark
from studio.drawing.outlooks import best_mark, outlook_mark
from studio.drawing.palette import Palette
from studio.drawing.shapes import Picture, Shape
from studio.ui.kit.html import h
from studio.ui.kit.pictures import image

_CENTRE = (0, 0)
_SMALL, _CELL = 0.3, 1.0  # the sides of a corner mark and of a whole cell
_SAMPLES = {
    "one": Outlook(Verdict.UNIQUE, 1),
    "several": Outlook(Verdict.MULTIPLE, 4),
    "with a shortcut": Outlook(Verdict.SHORTCUT, 4),
    f"{MOST_COUNTED} or more": Outlook(Verdict.MULTIPLE, MOST_COUNTED),
    "none": Outlook(Verdict.NONE, 0),
}


def legend(scene: Scene, marks: Marks, palette: Palette, is_reasoning: bool) -> list[Markup]:
    """Return a small picture and a few words for each kind of mark. A ring is a deduced piece only while reasoning."""

    def entry(shapes: list[Shape], side: float, words: str) -> Markup:
        return h("span", image(Picture(shapes, -side / 2, -side / 2, side, side), ""), words)

    entries = [entry(*each) for each in _findings(marks, palette, is_reasoning)]
    if any(tile.flagged for tile in scene.tiles):
        entries.append(entry(flag_mark(_CENTRE, palette), _SMALL, "no beam hits it"))
    if marks.outlooks:
        entries.append(h("b", "Answers after a click"))
        entries += [entry(*each) for each in _outlooks(marks, palette)]
    return entries


def _findings(marks: Marks, palette: Palette, is_reasoning: bool) -> Iterator[tuple[list[Shape], float, str]]:
    if marks.lines:
        yield [shaded_line((_CENTRE, _CENTRE), palette)], _CELL, "a sure line"
    if is_reasoning and marks.lit:
        yield lit_mark(_CENTRE, palette), _CELL, "a sure piece"
    if marks.cleared:
        yield [cleared_mark(_CENTRE, palette)], _SMALL, "stays empty"
    if marks.stuck:
        yield stuck_mark(_CENTRE, palette), _SMALL, "a player sticks"
    if marks.idle:
        yield idle_mark(_CENTRE, palette), _SMALL, "idle clue"


def _outlooks(marks: Marks, palette: Palette) -> Iterator[tuple[list[Shape], float, str]]:
    shown = {_kind(outlook) for outlook in marks.outlooks.values()}
    ticks_are_best = any(marks.outlooks[cell].verdict is Verdict.UNIQUE for cell in marks.closest)
    for words, sample in _SAMPLES.items():
        if _kind(sample) in shown:
            is_best = sample.verdict is Verdict.UNIQUE and ticks_are_best
            yield outlook_mark(_CENTRE, sample, palette, is_best), _SMALL, words
    if marks.closest and not ticks_are_best:
        yield [best_mark(_CENTRE, palette)], _CELL, "closest"


def _kind(outlook: Outlook) -> Verdict | None:
    return outlook.verdict if outlook.answers < MOST_COUNTED else None
