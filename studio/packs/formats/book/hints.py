"""The pages of hints: for each puzzle, the first pieces that the reasoning places, and why."""

from collections.abc import Sequence
from functools import partial

from studio.core.scene import Light, Sprite
from studio.core.words import place
from studio.drawing.board import sprite_picture
from studio.drawing.palette import PRINT
from studio.packs.formats.book.fonts import TextStyle
from studio.packs.formats.book.layout import CAPTION, SMALL, Area, Layout, Passage
from studio.packs.formats.book.printed_page import PrintedPage
from studio.packs.pack import PackPuzzle

_STYLE = TextStyle(8.5)
_MOST = 2  # as a player gets, and never the last piece
_NUMBER, _INDENT = 0.42, 0.66  # from the left to a hint's piece, and to its words
_NOTE = (
    "Each hint places one piece. Rows count from the top and columns from the left. "
    "On the edge, “left 2” is the left end of row 2, and “top 3” the top of column 3."
)


def printed_hints(puzzle: PackPuzzle) -> list[tuple[Sprite, str]]:
    first = puzzle.hints[: max(1, min(_MOST, len(puzzle.hints) - 1))]
    hinted = puzzle.board.with_answer(piece for piece, _ in first)
    sprites = {tile.cell: tile.sprite for tile in puzzle.game.rules.scene(hinted, Light.OFF).tiles}
    return [
        (sprites[piece[:2]], _placed(" ".join(step.text for step in reason), place(piece[:2])))
        for piece, reason in first
    ]


def _placed(text: str, where: str) -> str:
    """On paper no cell lights up, so the words must say which it is."""
    return text if where in text.lower() else f"{where.capitalize()}. {text}"


def hint_pages(layout: Layout) -> None:
    columns = 2 if layout.wide else 1
    room = layout.area.divided(columns, 1)[0].width - _INDENT
    most = int((layout.area.height - 0.3) / _STYLE.leading / _MOST)  # lines: a puzzle's hints fit one column
    lines = layout.fonts.lines(_NOTE, SMALL, room + _INDENT)
    passages = [Passage(len(lines) * SMALL.leading + 0.12, _note)]
    for puzzle in layout.pack.puzzles:
        hints = [
            (sprite, _ending(layout.fonts.lines(text, _STYLE, room), most)) for sprite, text in printed_hints(puzzle)
        ]
        if hints:
            height = sum(len(lines) * _STYLE.leading + 0.05 for _, lines in hints) + 0.12
            passages.append(Passage(height, partial(_draw, puzzle.number, hints)))
    layout.flow("Hints", layout.page("Hints"), passages, columns)


def _ending(lines: list[str], most: int) -> list[str]:
    """Of a hint that is too long, the conclusion matters most."""
    return lines if len(lines) <= most else ["…", *lines[1 - most :]]


def _note(page: PrintedPage, area: Area) -> None:
    page.paragraph(area.left, area.top, _NOTE, SMALL, area.width)


def _draw(number: int, hints: Sequence[tuple[Sprite, list[str]]], page: PrintedPage, area: Area) -> None:
    page.rule(area.left, area.right, area.top, "#b0b0b0")
    page.text(area.left, top := area.top + 0.2, str(number), CAPTION)
    for sprite, lines in hints:
        page.picture(partial(sprite_picture, sprite, PRINT), area.left + _NUMBER, top - 0.135, 0.19)
        for index, line in enumerate(lines):
            page.text(area.left + _INDENT, top + index * _STYLE.leading, line, _STYLE)
        top += len(lines) * _STYLE.leading + 0.05
