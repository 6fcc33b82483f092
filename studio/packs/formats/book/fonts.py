"""The fonts of a book, and how wide its text runs."""

from collections.abc import Iterable
from contextlib import suppress
from functools import cache, lru_cache
from typing import NamedTuple

from matplotlib.font_manager import FontProperties, findfont, fontManager, get_font
from matplotlib.textpath import text_to_path

POINTS_AN_INCH = 72
STAND_IN = "□"
# They come with matplotlib, so that most books are the same on every computer.
_USUAL, _SERIF = "DejaVu Sans", "DejaVu Serif"


class TextStyle(NamedTuple):
    size: float  # points
    bold: bool = False
    colour: str = "#000000"
    serif: bool = False

    @property
    def leading(self) -> float:
        """From one line to the next, in inches."""
        return (1.45 if self.size < 14 else 1.2) * self.size / POINTS_AN_INCH


class Fonts(NamedTuple):
    families: tuple[str, ...]  # the usual one, then any that supply letters which it lacks
    missing: frozenset[str]  # letters that no installed font has

    def font(self, style: TextStyle) -> FontProperties:
        return _font((_SERIF,) * style.serif + self.families, style.size, style.bold)

    def printable(self, text: str) -> str:
        return "".join(STAND_IN if letter in self.missing else letter for letter in text) if self.missing else text

    def width(self, text: str, style: TextStyle) -> float:
        return _width(self.printable(text), self.font(style))

    def advance(self, text: str, style: TextStyle) -> float:
        """How far the pen moves, which unlike the width of the ink counts a space at the end."""
        return self.width(f"|{text}|", style) - self.width("||", style)

    def shortened(self, text: str, style: TextStyle, room: float) -> str:
        while len(text) > 1 and (wide := self.width(text, style)) > room:
            text = text[: min(len(text) - 2, int(len(text) * room / wide))].rstrip() + "…"
        return text

    def lines(self, text: str, style: TextStyle, room: float) -> list[str]:
        """Broken at spaces, and within a word that is wider than a line, as in a script without spaces."""
        space = self.advance(" ", style)
        lines: list[str] = []
        for paragraph in text.splitlines():
            used = room
            for word in paragraph.split():
                whole = self.width(word, style) <= room
                for index, part in enumerate([word] if whole else word):
                    wide, gap = self.advance(part, style), space * (not index)
                    if used + gap + wide > room:
                        lines.append(part)
                        used = wide
                    else:
                        lines[-1] += " " * (not index) + part
                        used += gap + wide
        return lines


@cache
def _font(families: tuple[str, ...], size: float, bold: bool) -> FontProperties:
    return FontProperties(family=list(families), size=size, weight="bold" if bold else "normal")


@lru_cache(maxsize=8192)
def _width(text: str, font: FontProperties) -> float:
    return text_to_path.get_text_width_height_descent(text, font, ismath=False)[0] / POINTS_AN_INCH if text else 0.0


def is_placeholder(family: str) -> bool:
    """Unicode's Last Resort font, `.LastResort` on a Mac, claims every letter and draws a box for each."""
    return "lastresort" in family.lower().replace(" ", "")


def fonts_for(texts: Iterable[str]) -> Fonts:
    usual = get_font(findfont(_USUAL))
    missing = {letter for letter in set().union(*texts) - {"\n"} if not usual.get_char_index(ord(letter))}
    families = [_USUAL]
    regular = {font.name for font in fontManager.ttflist if font.weight in (400, "normal") and font.style == "normal"}
    for family in sorted(name for name in regular if not is_placeholder(name)):
        if not missing:
            break
        with suppress(OSError, RuntimeError, ValueError):  # a bitmap font, or one that has been removed
            font = get_font(findfont(FontProperties(family=[family]), fallback_to_default=False))
            if font.scalable and (found := {letter for letter in missing if font.get_char_index(ord(letter))}):
                families.append(family)
                missing -= found
    return Fonts(tuple(families), frozenset(missing))
