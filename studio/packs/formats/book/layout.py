"""A book as it is laid out: its margins and type, and its pages so far."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from studio.drawing.shapes import Disc, Ink
from studio.packs.formats.book.fonts import Fonts, TextStyle
from studio.packs.formats.book.printed_page import Align, PrintedPage
from studio.packs.pack import GRADES, Pack

GRAY = "#555555"
HEADING, SUBHEADING = TextStyle(20, bold=True, serif=True), TextStyle(12, bold=True, serif=True)
CAPTION, SMALL = TextStyle(10, bold=True), TextStyle(7.5, colour=GRAY)
GUTTER = 0.3  # inches, like every length here
GRADE_WIDTH = 0.105 * len(GRADES)


class Area(NamedTuple):
    left: float
    top: float
    width: float
    height: float

    @property
    def right(self) -> float:
        return self.left + self.width

    @property
    def bottom(self) -> float:
        return self.top + self.height

    @property
    def middle(self) -> float:
        return self.left + self.width / 2

    def below(self, y: float) -> "Area":
        return self._replace(top=y, height=self.bottom - y)

    def divided(self, columns: int, rows: int) -> list["Area"]:
        width, height = (self.width + GUTTER) / columns, self.height / rows
        return [
            Area(self.left + column * width, self.top + row * height, width - GUTTER, height)
            for row in range(rows)
            for column in range(columns)
        ]


class Passage(NamedTuple):
    """Something that stays on one page."""

    height: float
    draw: Callable[[PrintedPage, Area], object]


class Layout:
    def __init__(self, pack: Pack, paper: tuple[float, float], fonts: Fonts) -> None:
        self.pack, self.paper, self.fonts = pack, paper, fonts
        self.pages: list[PrintedPage] = []
        self.wide = paper[0] > 7
        self.body = TextStyle(10 if self.wide else 9)
        self.accent = pack.branding.accent or "#222222"
        # A book is bound, so its inner margin is the wider. A booklet comes off a desk printer.
        outer = 0.65 if self.wide else 0.5
        self._margins = outer + 0.22 * bool(pack.sections), outer

    @property
    def area(self) -> Area:
        """Of the next page, between its running head and its number."""
        inner, outer = self._margins
        width, height = self.paper
        return Area(outer if len(self.pages) % 2 else inner, 0.85, width - inner - outer, height - 1.55)

    def blank(self) -> tuple[PrintedPage, Area]:
        area = self.area
        self.pages.append(PrintedPage(self.paper, self.fonts))
        return self.pages[-1], area

    def page(self, head: str = "") -> tuple[PrintedPage, Area]:
        """A numbered page. With a `head`, that and the book's title run along the top."""
        page, area = self.blank()
        number, foot = len(self.pages), page.height - 0.45
        left_hand = bool(self.pack.sections) and not number % 2
        edges: tuple[tuple[float, Align], ...] = (area.left, "left"), (area.right, "right")
        outside, inside = edges if left_hand else edges[::-1]
        page.text(outside[0], foot, str(number), TextStyle(8.5), outside[1])
        page.text(inside[0], foot, self.pack.address, SMALL, inside[1], area.width - 0.6)
        if head:
            page.text(area.left, 0.62, head, TextStyle(10, bold=True, serif=True), room=area.width * 0.52)
            page.text(area.right, 0.62, self.pack.title, SMALL, "right", area.width * 0.44)
        return page, area

    def chapter(self, title: str) -> tuple[PrintedPage, Area]:
        """A page that opens with a heading. The area is what is left."""
        page, area = self.page()
        page.text(area.left, area.top + 0.2, title, HEADING)
        page.rule(area.left, area.left + 0.6, area.top + 0.36, self.accent, 2.5)
        return page, area.below(area.top + 0.6)

    def turn_to_right_hand(self) -> None:
        if len(self.pages) % 2:
            self.blank()

    def flow(self, head: str, start: tuple[PrintedPage, Area], passages: Iterable[Passage], columns: int = 1) -> None:
        """Down each column, and on to further pages."""
        page, whole = start
        area, *later = whole.divided(columns, 1)
        for passage in passages:
            if passage.height > area.height:
                if not later:
                    page, whole = self.page(head)
                    later = whole.divided(columns, 1)
                area, *later = later
            passage.draw(page, area)
            area = area.below(area.top + passage.height)

    def paragraph(self, text: str, style: TextStyle | None = None) -> Passage:
        style = style or self.body
        height = style.leading * (len(self.fonts.lines(text, style, self.area.width)) + 0.5)
        return Passage(height, lambda page, area: page.paragraph(area.left, area.top, text, style, area.width))

    def grade(self, page: PrintedPage, left: float, middle: float, grade: int) -> None:
        """A row of discs, as many filled as the grade."""
        inks = [Ink(self.accent if index < grade else "", GRAY, 0.007) for index in range(len(GRADES))]
        page.shapes(*(Disc((left + 0.065 + 0.105 * index, middle), 0.038, ink) for index, ink in enumerate(inks)))
