"""The pages that name things: cover, imprint, contents and sections, and the head of a booklet."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from studio.core.board import EMPTY, Board
from studio.core.words import counted
from studio.drawing.board import MARGIN, board_picture
from studio.drawing.palette import LIGHT
from studio.packs.formats.book.boards import spelt
from studio.packs.formats.book.fonts import Fonts, TextStyle
from studio.packs.formats.book.layout import GRADE_WIDTH, GRAY, SMALL, SUBHEADING, Area, Layout, Passage
from studio.packs.formats.book.printed_page import PrintedPage
from studio.packs.pack import GRADES, Pack, PackPuzzle

_COVER_COLOUR = "#27306b"
_COVER_PALETTE = replace(LIGHT, glows=False, dark_gem=LIGHT.gem, ground="#ffffff")
_TRIM = 0.4  # white round the cover, so that it needs no bleed


class ContentsLine(NamedTuple):
    title: str
    page: int
    detail: str = ""


def summary(pack: Pack) -> str:
    first, last = pack.puzzles[0].date, pack.puzzles[-1].date
    count = counted(len(pack.puzzles), f"{pack.game.title} puzzle" if pack.title != pack.game.title else "puzzle")
    return f"{count}, {' to '.join(dict.fromkeys(map(spelt, (first, last))))}" if first and last else count


def numbers(puzzles: Sequence[PackPuzzle]) -> str:
    return f"Puzzles {puzzles[0].number} to {puzzles[-1].number}" if puzzles[1:] else f"Puzzle {puzzles[0].number}"


def _fitted(fonts: Fonts, text: str, style: TextStyle, width: float, height: float) -> TextStyle:
    """The style, made smaller until the text fits with no word broken."""
    while style.size > 6 and (
        len(fonts.lines(text, style, width)) * style.leading > height
        or any(fonts.width(word, style) > width for word in text.split() if len(word) < 24)
    ):
        style = style._replace(size=round(style.size * 0.92, 1))
    return style


def _centred(page: PrintedPage, area: Area, text: str, style: TextStyle, height: float) -> float:
    """Returns where it ends, which is within `height`."""
    style = _fitted(page.fonts, text, style, area.width, height)
    text = "\n".join(page.fonts.lines(text, style, area.width)[: max(1, int(height / style.leading))])
    return page.paragraph(area.middle, area.top, text, style, area.width + 0.01, "center")


def _ink_on(colour: str) -> str:
    red, green, blue = (byte / 255 for byte in bytes.fromhex(colour[1:]))
    return "#000000" if 0.2126 * red**2.2 + 0.7152 * green**2.2 + 0.0722 * blue**2.2 > 0.25 else "#ffffff"


def _fullness(board: Board) -> tuple[int, int]:
    return len("".join(board.grid).replace(EMPTY, "")), min(board.size)


def cover(layout: Layout) -> None:
    pack, (page, _) = layout.pack, layout.blank()
    colour, scale = pack.branding.accent or _COVER_COLOUR, page.width / 6
    credit = pack.branding.credits.partition("\n")[0]
    foot = (0.75 * bool(pack.logo) + 0.35 * bool(credit)) * scale
    panel = Area(_TRIM, _TRIM, page.width - 2 * _TRIM, page.height - 2 * _TRIM - foot)
    page.panel(*panel, colour)
    area, ink = Area(panel.left + 0.4, panel.top + 0.6 * scale, panel.width - 0.8, 0), _ink_on(colour)
    end = _centred(page, area, pack.title, TextStyle(36 * scale, True, ink, serif=True), 1.6 * scale)
    line = pack.branding.subtitle or summary(pack)
    end = _centred(page, area.below(end + 0.12), line, TextStyle(13 * scale, colour=ink), 0.6 * scale) + 0.35 * scale
    # The fullest of the book's own boards, as its player meets it.
    board = max((puzzle.board for puzzle in pack.puzzles), key=_fullness)
    rows, columns = (side + 2 * MARGIN for side in board.size)
    room = panel.bottom - 0.45 * scale - end
    cell = min((area.width - 0.3) / columns, room / rows)
    picture = partial(board_picture, board, _COVER_PALETTE, answer=False, small=True)
    page.picture(picture, area.middle - cell * columns / 2, end + (room - cell * rows) / 2, cell)
    if credit:
        page.text(area.middle, panel.bottom + 0.3 * scale, credit, TextStyle(10 * scale), "center", panel.width)
    if pack.logo:
        page.logo(pack.logo, area.middle, page.height - _TRIM - 0.6 * scale, 2.4 * scale, 0.6 * scale)


def imprint(layout: Layout) -> None:
    """The back of the cover."""
    pack, (page, area) = layout.pack, layout.blank()
    proved = "Each puzzle has exactly one answer, proved by two separate solvers."
    text = "\n".join([pack.branding.subtitle, pack.branding.credits, f"{summary(pack)}. {proved}", pack.address])
    style = _fitted(page.fonts, text, TextStyle(8.5, colour=GRAY), area.width, area.height - 2)
    lines = page.fonts.lines(text, style, area.width)[: int((area.height - 2) / style.leading)]
    top = area.bottom - len(lines) * style.leading
    title = len(page.fonts.lines(pack.title, SUBHEADING, area.width)) * SUBHEADING.leading
    page.paragraph(area.left, top - title - 0.06, pack.title, SUBHEADING, area.width)
    page.paragraph(area.left, top, "\n".join(lines), style, area.width + 0.01)


def contents(layout: Layout, lines: Sequence[ContentsLine]) -> None:
    def draw(line: ContentsLine, page: PrintedPage, area: Area) -> None:
        page.text(area.left, area.top + 0.24, line.title, TextStyle(11, serif=True), room=area.width - 0.6)
        page.text(area.right, area.top + 0.24, str(line.page), TextStyle(11, serif=True), "right")
        page.text(area.left, area.top + 0.41, line.detail, SMALL)
        page.rule(area.left, area.right, area.top + (0.53 if line.detail else 0.38), "#b0b0b0")

    passages = (Passage(0.53 if line.detail else 0.38, partial(draw, line)) for line in lines)
    layout.flow("Contents", layout.chapter("Contents"), passages)


def grades(puzzles: Sequence[PackPuzzle]) -> str:
    found = sorted(puzzle.grade for puzzle in puzzles if puzzle.grade)
    return " to ".join(dict.fromkeys(GRADES[grade - 1] for grade in found[:1] + found[-1:]))


def section_page(layout: Layout, number: int, title: str, text: str, puzzles: Sequence[PackPuzzle]) -> None:
    page, area = layout.page()
    area, scale = area.below(page.height * 0.27), page.width / 6
    if title != f"Part {number}":
        page.text(area.middle, area.top, f"PART {number}", TextStyle(10, bold=True, colour=GRAY), "center")
    end = _centred(page, area.below(area.top + 0.18), title, TextStyle(26 * scale, bold=True, serif=True), 1.4) + 0.2
    page.rule(area.middle - 0.4, area.middle + 0.4, end, layout.accent, 2.5)
    detail = " · ".join(filter(None, (numbers(puzzles), grades(puzzles))))
    page.text(area.middle, end + 0.36, detail, TextStyle(10, colour=GRAY), "center")
    if hardest := max(puzzle.grade or 0 for puzzle in puzzles):
        layout.grade(page, area.middle - GRADE_WIDTH / 2, end + 0.56, hardest)
    narrow = Area(area.left + area.width * 0.1, end + 0.9, area.width * 0.8, area.bottom - end - 0.9)
    _centred(page, narrow, text, layout.body, narrow.height)


def booklet_head(layout: Layout) -> tuple[PrintedPage, Area]:
    """The top of a booklet's first page. The area is what is left for the rules."""
    pack, (page, area) = layout.pack, layout.page()
    width = area.width - 1.5 * bool(pack.logo)
    if pack.logo:
        page.logo(pack.logo, area.right, area.top, 1.3, 0.8, "right")
    style = _fitted(page.fonts, pack.title, TextStyle(32 if layout.wide else 24, True, serif=True), width, 1)
    end = page.paragraph(area.left, area.top, pack.title, style, width)
    end = page.paragraph(area.left, end + 0.04, f"{pack.branding.subtitle}\n{summary(pack)}", TextStyle(10.5), width)
    end = page.paragraph(area.left, end, pack.branding.credits.replace("\n", " · "), SMALL, width)
    page.rule(area.left, area.right, end := max(end, area.top + 0.8 * bool(pack.logo)) + 0.15, layout.accent, 1.5)
    page.text(area.left, end + 0.38, "Rules", SUBHEADING)
    return page, area.below(end + 0.5)
