"""A printed page: text and pictures, placed in inches from its top left corner."""

import re
from collections.abc import Callable
from io import BytesIO
from typing import Any, Literal

from matplotlib.artist import Artist
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from PIL import Image

from studio.drawing.page import paint
from studio.drawing.pdf import fill_colour, operators
from studio.drawing.shapes import Box, Ink, Line, Picture, Shape
from studio.packs.formats.book.fonts import POINTS_AN_INCH, Fonts, TextStyle

Align = Literal["left", "center", "right"]
SetWords = dict[tuple[str, TextStyle], bytes]  # the PDF operators of each word so far


class PrintedPage:
    """It only notes what goes where, so a whole book can be laid out before any of it is drawn."""

    def __init__(self, size: tuple[float, float], fonts: Fonts) -> None:
        self.width, self.height = size
        self.fonts = fonts
        self.texts: list[tuple[float, float, str, TextStyle]] = []
        self.pictures: list[tuple[Callable[[], Picture], float, float, float]] = []
        self._logos: list[tuple[Image.Image, tuple[float, float, float, float]]] = []

    def text(
        self, x: float, baseline: float, text: str, style: TextStyle, align: Align = "left", room: float = 0
    ) -> None:
        """Text that is wider than `room` is cut short."""
        text = self.fonts.shortened(text, style, room) if room else text
        if text:
            x -= 0 if align == "left" else self.fonts.width(text, style) / (2 if align == "center" else 1)
            self.texts.append((x, baseline, self.fonts.printable(text), style))

    def paragraph(self, x: float, top: float, text: str, style: TextStyle, room: float, align: Align = "left") -> float:
        """Returns where it ends."""
        for line in self.fonts.lines(text, style, room):
            self.text(x, (top := top + style.leading) - style.leading / 4, line, style, align)
        return top

    def picture(self, picture: Callable[[], Picture], left: float, top: float, cell: float) -> None:
        self.pictures.append((picture, left, top, cell))

    def shapes(self, *shapes: Shape) -> None:
        self.picture(lambda: Picture(list(shapes), 0, 0, self.width, self.height), 0, 0, 1)

    def rule(self, left: float, right: float, y: float, colour: str = "#000000", points: float = 0.5) -> None:
        self.shapes(Line(((left, y), (right, y)), Ink(stroke=colour, width=points / POINTS_AN_INCH)))

    def panel(self, left: float, top: float, width: float, height: float, colour: str) -> None:
        self.shapes(Box((left + width / 2, top + height / 2), width, height, 0.1, Ink(colour)))

    def logo(self, png: bytes, x: float, top: float, width: float, height: float, align: Align = "center") -> None:
        """As large as fits, on white, since printers do not care for transparency."""
        with Image.open(BytesIO(png)) as opened:
            flat = Image.alpha_composite(Image.new("RGBA", opened.size, "white"), opened.convert("RGBA"))
        scale = min(width / flat.width, height / flat.height)
        wide, high = flat.width * scale, flat.height * scale
        left = x - {"left": 0, "center": wide / 2, "right": wide}[align]
        self._logos.append((flat.convert("RGB"), (left, top + (height - high) / 2, wide, high)))

    def figure(self, words: SetWords | None = None) -> Figure:
        """For a PDF, whose pages share their `words`, or without those, for a PNG."""
        pdf = words is not None
        figure = Figure(figsize=(self.width, self.height), facecolor="none" if pdf else "white")
        if not pdf:
            for picture, left, top, cell in self.pictures:
                paint(figure, picture(), left, top, cell)
        figure.add_artist(_Content(self, words))
        for image, (left, top, wide, high) in self._logos:
            place = left / self.width, 1 - (top + high) / self.height, wide / self.width, high / self.height
            axes = figure.add_axes(place)
            axes.imshow(image, interpolation="none" if pdf else "antialiased", aspect="auto")
            axes.set_axis_off()
        return figure


class _Content(Artist):
    """Straight to the renderer: an artist for each line and shape would take ten times as long."""

    def __init__(self, page: PrintedPage, words: SetWords | None) -> None:
        super().__init__()
        self._page, self._words = page, words

    def draw(self, renderer: Any) -> None:
        page, pen, inch = self._page, renderer.new_gc(), renderer.points_to_pixels(POINTS_AN_INCH)
        if self._words is None:
            for x, baseline, text, style in page.texts:
                pen.set_foreground(style.colour)
                renderer.draw_text(pen, x * inch, baseline * inch, text, page.fonts.font(style), 0)
            return
        renderer.check_gc(pen, pen.get_rgb())  # now, so that no word takes a change of pen along
        for picture, left, top, cell in page.pictures:
            renderer.file.write(operators(picture(), left * inch, (page.height - top) * inch, cell * inch))
        for x, baseline, text, style in page.texts:
            # Other scripts may join their letters or run from the right, so they are set a line at a time.
            for word in re.findall(r"\S+ *", text) if text.isascii() else [text]:
                if (word, style) not in self._words:
                    self._words[word, style] = _set(renderer, pen, word, page.fonts.font(style))
                place = (
                    f"q {fill_colour(style.colour)}1 0 0 1 {x * inch:.2f} {(page.height - baseline) * inch:.2f} cm\n"
                )
                renderer.file.write(place.encode() + self._words[word, style] + b"\nQ\n")
                x += page.fonts.advance(word, style)


def _set(renderer: Any, pen: Any, word: str, font: FontProperties) -> bytes:
    """What the renderer would write for a word at the origin. Setting text is most of a book's cost."""
    chunks: list[bytes] = []
    renderer.file.write = chunks.append
    try:
        renderer.draw_text(pen, 0, 0, word, font, 0)
    finally:
        del renderer.file.write
    return b"".join(chunks)
