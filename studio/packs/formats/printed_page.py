"""A printed page: text and pictures, placed in inches from its top left corner."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import NamedTuple

from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties, findfont, fontManager, get_font
from matplotlib.lines import Line2D
from matplotlib.textpath import text_to_path

from studio.drawing.page import paint
from studio.drawing.shapes import Picture

_USUAL_FONT = "DejaVu Sans"  # it comes with matplotlib, so that most booklets are the same on every computer
_POINTS_AN_INCH = 72
STAND_IN = "□"


class Fonts(NamedTuple):
    families: list[str]  # the usual one, then any that supply letters which it lacks
    missing: set[str]  # letters that no installed font has


def fonts_for(texts: Iterable[str]) -> Fonts:
    usual = get_font(findfont(_USUAL_FONT))
    missing = {letter for text in texts for letter in text if not usual.get_char_index(ord(letter))}
    families = [_USUAL_FONT]
    regular = {font.name for font in fontManager.ttflist if font.weight in (400, "normal") and font.style == "normal"}
    others = sorted(name for name in regular if not name.startswith("Last Resort"))  # that one is all placeholders
    for family in others if missing else ():
        with suppress(OSError, RuntimeError, ValueError):  # a bitmap font, or one that has been removed
            font = get_font(findfont(FontProperties(family=[family]), fallback_to_default=False))
            if font.scalable and (found := {letter for letter in missing if font.get_char_index(ord(letter))}):
                families.append(family)
                missing -= found
    return Fonts(families, missing)


class Style(NamedTuple):
    size: float  # points
    bold: bool = False
    colour: str = "#000000"


class PrintedPage:
    def __init__(self, size: tuple[float, float], fonts: Fonts) -> None:
        self.figure = Figure(figsize=size, facecolor="white")
        self.width, self.height = size
        self._fonts = fonts

    def _font(self, style: Style) -> FontProperties:
        return FontProperties(family=self._fonts.families, size=style.size, weight="bold" if style.bold else "normal")

    def measure(self, text: str, style: Style) -> float:
        return text_to_path.get_text_width_height_descent(text, self._font(style), ismath=False)[0] / _POINTS_AN_INCH

    def text(self, x: float, baseline: float, text: str, style: Style, align: str = "left", room: float = 0) -> None:
        """Text that is wider than `room` is cut short."""
        text = "".join(STAND_IN if letter in self._fonts.missing else letter for letter in text)
        while room and len(text) > 1 and (wide := self.measure(text, style)) > room:
            text = text[: min(len(text) - 2, int(len(text) * room / wide))] + "…"
        at = x / self.width, 1 - baseline / self.height
        # A title such as $x^$ is not a formula.
        self.figure.text(*at, text, font=self._font(style), color=style.colour, ha=align, parse_math=False)

    def paragraphs(self, x: float, top: float, texts: Sequence[str], style: Style, room: float) -> float:
        """Returns where they end."""
        leading = 1.5 * style.size / _POINTS_AN_INCH
        space = self.measure("a a", style) - self.measure("aa", style)
        for text in texts:
            lines: list[list[str]] = [[]]
            used = 0.0
            for word in text.split():
                if used + (wide := self.measure(word, style)) > room:
                    lines.append([])
                    used = 0.0
                lines[-1].append(word)
                used += wide + space
            for line in lines:
                self.text(x, top := top + leading, " ".join(line), style)
            top += leading / 2
        return top

    def rule(self, left: float, right: float, y: float) -> None:
        ends = [left / self.width, right / self.width], [1 - y / self.height] * 2
        self.figure.add_artist(Line2D(*ends, color="#000000", linewidth=0.5, solid_capstyle="butt"))

    def picture(self, picture: Picture, left: float, top: float, cell: float) -> None:
        paint(self.figure, picture, left, top, cell)
