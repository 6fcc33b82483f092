"""The PDF booklet: a page of rules, the puzzles, and the answers at the back. All of it is vector, in grays."""

import datetime as dt
from collections.abc import Callable, Iterator, Sequence
from io import BytesIO
from itertools import islice
from typing import NamedTuple

import matplotlib
from matplotlib.backends.backend_pdf import PdfPages

from studio.core.board import Board
from studio.core.scene import Light, Sprite
from studio.core.watch import Watch
from studio.core.words import counted
from studio.drawing.board import board_picture, sprite_picture
from studio.drawing.palette import PRINT
from studio.games import game_of
from studio.packs.formats.printed_page import STAND_IN, Fonts, PrintedPage, Style, fonts_for
from studio.packs.pack import PAPERS, Day, Options, Output, lessons_for

MARGIN, GUTTER = 0.65, 0.35  # inches
_TOP, _BOTTOM = 0.95, 0.7  # where the boards of a page begin and end
_LARGEST_CELL = 0.4
_GRAY = "#555555"
_COVER, _HEADING, _LEAD = Style(34, bold=True), Style(13, bold=True), Style(12, colour=_GRAY)
_BODY, _CAPTION, _SMALL = Style(10), Style(10, bold=True), Style(8, colour=_GRAY)


class Slot(NamedTuple):
    left: float
    top: float
    width: float
    height: float


class Section(NamedTuple):
    name: str
    columns: int
    rows: int
    draw: Callable[[PrintedPage, Day, Slot], None]


def write(days: Sequence[Day], options: Options, watch: Watch) -> Output:
    fonts, buffer = _fonts(days), BytesIO()
    metadata = {"Title": f"{days[0].game.title}, {_run(days)}", "CreationDate": None, "Creator": None, "Producer": None}
    # TrueType keeps the text searchable and sharp.
    with matplotlib.rc_context({"pdf.fonttype": 42, "savefig.bbox": None}), PdfPages(buffer, metadata=metadata) as pdf:
        for sheet in _sheets(days, options, fonts, watch):
            pdf.savefig(sheet.figure)
    return Output(buffer.getvalue(), list(_warnings(days, fonts)))


def page_pictures(days: Sequence[Day], options: Options, watch: Watch) -> Iterator[bytes]:
    """The pages after the rules, as PNG pictures for a preview."""
    for sheet in islice(_sheets(days, options, _fonts(days), watch), 1, None):
        sheet.figure.savefig(buffer := BytesIO(), format="png", dpi=110)
        yield buffer.getvalue()


def _byline(day: Day) -> str:
    title, author = day.board.labels.title, day.board.labels.author
    return " · ".join(filter(None, (title, author and f"by {author}")))


def _fonts(days: Sequence[Day]) -> Fonts:
    return fonts_for(map(_byline, days))


def _warnings(days: Sequence[Day], fonts: Fonts) -> Iterator[str]:
    for day in days:
        if lacking := [letter for letter in dict.fromkeys(_byline(day)) if letter in fonts.missing]:
            letters = " ".join(f"{letter} (U+{ord(letter):04X})" for letter in lacking[:6]) + " …" * (len(lacking) > 6)
            yield f"{day.date}: no installed font has {letters}, so the booklet shows {STAND_IN} instead."


def _spelt(date: dt.date) -> str:
    return f"{date.day} {date:%B %Y}"


def _run(days: Sequence[Day]) -> str:
    return " to ".join(dict.fromkeys((_spelt(days[0].date), _spelt(days[-1].date))))


def _sheets(days: Sequence[Day], options: Options, fonts: Fonts, watch: Watch) -> Iterator[PrintedPage]:
    side = max(max(day.board.size) for day in days)
    # Larger boards come fewer to a page, so that a cell stays large enough for a pencil.
    puzzles, answers = ((2, 3), (3, 4)) if side <= 8 else ((2, 2), (2, 3)) if side <= 12 else ((1, 2), (2, 3))
    sections = [Section("Puzzles", *puzzles, _puzzle), Section("Answers", *answers, _answer)][: 1 + options.answers]
    pages = [
        (section, days[start : start + section.columns * section.rows])
        for section in sections
        for start in range(0, len(days), section.columns * section.rows)
    ]
    yield _rules(PrintedPage(PAPERS[options.paper], fonts), days, options.answers)
    for number, (section, some) in enumerate(pages, 2):
        watch.check()
        watch.report(f"Drawing page {number} of {len(pages) + 1}", (number - 1) / (len(pages) + 1))
        yield _page(PrintedPage(PAPERS[options.paper], fonts), section, some, number)


def _rules(sheet: PrintedPage, days: Sequence[Day], answers: bool) -> PrintedPage:
    game, right, room = days[0].game, sheet.width - MARGIN, sheet.width - 2 * MARGIN
    sheet.text(MARGIN, 1.35, game.title, _COVER)
    sheet.text(MARGIN, 1.72, f"{counted(len(days), 'puzzle')}, {_run(days)}", _LEAD)
    sheet.rule(MARGIN, right, 1.95)
    sheet.text(MARGIN, 2.4, "Rules", _HEADING)
    closing = ["The answers are at the back."] * answers
    top = sheet.paragraphs(MARGIN, 2.48, [*game.rules.text, *closing], _BODY, room) + 0.35
    top = _key(sheet, days, top - 0.25) + 0.45
    for lesson in lessons_for(days)[:1]:
        _example(sheet, lesson.board, top)
    return sheet


def _key(sheet: PrintedPage, days: Sequence[Day], top: float) -> float:
    """Each thing that these boards can hold, with its name: on paper a clue's colour is a shape. Returns the end."""
    game = days[0].game
    things = {(tool.sprite, tool.style, ""): tool.label for day in days for tool in game.editing.tools(day.board)}
    clues = {
        badge.sprite
        for lesson in game.playing.lessons()
        for badge in game.rules.scene(lesson.board).badges
        if badge.text
    }
    things |= {(sprite, 0, "4"): f"{sprite.capitalize()} clue" for sprite in Sprite if sprite in clues}
    step = min(0.95, (sheet.width - 2 * MARGIN) / len(things))
    for index, ((sprite, style, text), label) in enumerate(things.items()):
        centre = (sheet.width + step * (2 * index + 1 - len(things))) / 2
        sheet.picture(sprite_picture(sprite, PRINT, style, text), centre - 0.19, top, 0.4)
        sheet.text(centre, top + 0.55, label, _SMALL, "center")
    return top + 0.55


def _example(sheet: PrintedPage, example: Board, top: float) -> None:
    sheet.text(MARGIN, top, "An example", _HEADING)
    half = (sheet.width - 2 * MARGIN - GUTTER) / 2
    for solved, caption in enumerate(("The puzzle", "Its answer")):
        left = MARGIN + solved * (half + GUTTER)
        sheet.text(left + half / 2, top + 0.4, caption, _CAPTION, "center")
        end = _board(sheet, example, Slot(left, top + 0.48, half, min(2.7, sheet.height - top - 1.5)), bool(solved))
        if not solved:
            _supply(sheet, example, left + half / 2, end, half)


def _page(sheet: PrintedPage, section: Section, days: Sequence[Day], number: int) -> PrintedPage:
    sheet.text(MARGIN, 0.68, section.name, _HEADING)
    sheet.text(sheet.width - MARGIN, 0.68, f"{days[0].game.title} · {_run(days)}", _SMALL, "right")
    sheet.text(sheet.width / 2, sheet.height - 0.42, str(number), _SMALL, "center")
    width = (sheet.width - 2 * MARGIN + GUTTER) / section.columns
    height = (sheet.height - _TOP - _BOTTOM) / section.rows
    for index, day in enumerate(days):
        row, column = divmod(index, section.columns)
        slot = Slot(MARGIN + column * width, _TOP + row * height, width - GUTTER, height)
        sheet.rule(slot.left, slot.left + slot.width, slot.top)
        sheet.text(slot.left, slot.top + 0.19, f"No. {day.number}", _CAPTION)
        section.draw(sheet, day, slot)
    return sheet


def _puzzle(sheet: PrintedPage, day: Day, slot: Slot) -> None:
    sheet.text(slot.left + slot.width, slot.top + 0.19, f"{day.date:%A} {_spelt(day.date)}", _SMALL, "right")
    sheet.text(slot.left, slot.top + 0.35, _byline(day), _SMALL, room=slot.width)
    end = _board(sheet, day.board, Slot(slot.left, slot.top + 0.38, slot.width, slot.height - 0.76), solved=False)
    _supply(sheet, day.board, slot.left + slot.width / 2, end, slot.width)


def _answer(sheet: PrintedPage, day: Day, slot: Slot) -> None:
    sheet.text(slot.left + slot.width, slot.top + 0.19, _spelt(day.date), _SMALL, "right")
    room = Slot(slot.left, slot.top + 0.24, slot.width, slot.height - 0.32)
    _board(sheet, day.board.with_answer(day.answer or ()), room, solved=True)


def _board(sheet: PrintedPage, board: Board, slot: Slot, solved: bool) -> float:
    """Returns where it ends."""
    picture = board_picture(board, PRINT, answer=solved)
    cell = min(slot.width / picture.width, slot.height / picture.height, _LARGEST_CELL)
    sheet.picture(picture, slot.left + (slot.width - cell * picture.width) / 2, slot.top, cell)
    return slot.top + cell * picture.height


def _supply(sheet: PrintedPage, board: Board, centre: float, top: float, room: float) -> None:
    """The tray or stock, a picture for each piece. Where they are too many for that, one of each kind and a count."""
    game = game_of(board)
    supplies, total = game.rules.scene(board.puzzle, Light.OFF).supplies, game.rules.supply_size(board)
    caption, size = f"{game.supply.capitalize()} of {total}", 0.22
    indent = sheet.measure(caption, _SMALL) + 0.08
    items = [(supply.sprite, "") for supply in supplies for _ in range(supply.total)]
    if not (singly := indent + total * size <= room):
        items = [(supply.sprite, f"×{supply.total}") for supply in supplies]
    step = size if singly else min(0.45, (room - indent) / len(items))
    size = size if singly else min(size, step - 0.15)
    left = centre - (indent + step * len(items)) / 2
    sheet.text(left, top + 0.15, caption, _SMALL)
    for index, (sprite, count) in enumerate(items):
        sheet.picture(sprite_picture(sprite, PRINT), x := left + indent + index * step, top + 0.11 - size / 2, size)
        sheet.text(x + size - 0.01, top + 0.15, count, Style(7))
