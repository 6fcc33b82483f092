"""The pages of puzzles and of answers."""

import datetime as dt
from collections.abc import Callable, Sequence
from functools import partial

from studio.core.board import Board
from studio.core.geometry import Port
from studio.core.scene import Light
from studio.drawing.board import MARGIN, numbers, scene_picture, sprite_picture
from studio.drawing.palette import PRINT
from studio.drawing.shapes import Label, Picture
from studio.games import game_of
from studio.packs.formats.book.fonts import TextStyle
from studio.packs.formats.book.layout import CAPTION, GRADE_WIDTH, SMALL, Area, Layout
from studio.packs.formats.book.printed_page import PrintedPage
from studio.packs.pack import PackPuzzle

# Columns and rows of a page, the fullest first.
_PUZZLE_GRIDS = ((2, 3), (2, 2), (1, 2), (1, 1))
_ANSWER_GRIDS = ((3, 4), (3, 3), (2, 3), (2, 2), (1, 2), (1, 1))
# Inches a cell: enough for a pencil, enough to read a clue, and as much as looks well.
_TO_WRITE, _TO_READ, _LARGEST = 0.245, 0.165, 0.5
_CAPTIONS, _SUPPLY = 0.41, 0.33  # heights above and below a puzzle
_NUMBER = 0.3  # the height that an answer needs besides its board


def spelt(date: dt.date) -> str:
    return f"{date.day} {date:%B %Y}"


def byline(puzzle: PackPuzzle) -> str:
    return " · ".join(filter(None, (puzzle.board.labels.title, puzzle.author and f"by {puzzle.author}")))


def puzzle_pages(layout: Layout, head: str, puzzles: Sequence[PackPuzzle]) -> None:
    least = _TO_WRITE * (1.06 if layout.pack.sections else 1)  # a bound page does not lie as flat
    _pages(layout, head, puzzles, _PUZZLE_GRIDS, _CAPTIONS + _SUPPLY, least, _puzzle)


def answer_pages(layout: Layout) -> None:
    _pages(layout, "Answers", layout.pack.puzzles, _ANSWER_GRIDS, _NUMBER, _TO_READ, _answer)


def _pages(
    layout: Layout,
    head: str,
    puzzles: Sequence[PackPuzzle],
    grids: Sequence[tuple[int, int]],
    besides: float,
    least: float,
    draw: Callable[[Layout, PrintedPage, PackPuzzle, Area], None],
) -> None:
    """Each page takes the fullest grid in which its boards keep cells of `least` inches."""

    def fits(grid: tuple[int, int]) -> bool:
        slot = layout.area.divided(*grid)[0]
        room = slot._replace(height=slot.height - besides)
        return all(_cell(puzzle.board, room) >= least for puzzle in puzzles[: grid[0] * grid[1]])

    while puzzles:
        columns, rows = next(filter(fits, grids), grids[-1])
        page, area = layout.page(head)
        for puzzle, slot in zip(puzzles, area.divided(columns, rows), strict=False):
            page.rule(slot.left, slot.right, slot.top)
            page.text(slot.left, slot.top + 0.19, f"No. {puzzle.number}", CAPTION)
            draw(layout, page, puzzle, slot)
        puzzles = puzzles[columns * rows :]


def _puzzle(layout: Layout, page: PrintedPage, puzzle: PackPuzzle, slot: Area) -> None:
    if puzzle.grade:
        layout.grade(page, slot.right - GRADE_WIDTH, slot.top + 0.15, puzzle.grade)
        page.text(slot.right - GRADE_WIDTH - 0.04, slot.top + 0.19, puzzle.grade_name, SMALL, "right")
    day = f"{puzzle.date:%A} {spelt(puzzle.date)}" if puzzle.date else ""
    page.text(slot.left, slot.top + 0.34, " · ".join(filter(None, (day, byline(puzzle)))), SMALL, room=slot.width)
    within = Area(slot.left, slot.top + _CAPTIONS, slot.width, slot.height - _CAPTIONS - _SUPPLY)
    draw_supply(page, puzzle.board, slot.below(draw_board(page, puzzle.board, within, solved=False)))


def _answer(layout: Layout, page: PrintedPage, puzzle: PackPuzzle, slot: Area) -> None:
    if puzzle.date:
        page.text(slot.right, slot.top + 0.19, f"{puzzle.date.day} {puzzle.date:%b %Y}", SMALL, "right")
    within = Area(slot.left, slot.top + 0.24, slot.width, slot.height - _NUMBER)
    draw_board(page, puzzle.board.with_answer(puzzle.answer or ()), within, solved=True)


def _cell(board: Board, area: Area) -> float:
    rows, columns = board.size
    return min(area.width / (columns + 2 * MARGIN), area.height / (rows + 2 * MARGIN), _LARGEST)


def _picture(board: Board, solved: bool, focus: Port | None) -> Picture:
    """Hints name rows and columns, whose numbers must be larger on paper than on a screen. Answers need none."""
    rules = game_of(board).rules
    scene = rules.scene(board, Light.USUAL, focus) if solved else rules.scene(board.puzzle, Light.OFF)
    picture = scene_picture(scene, PRINT, small=True)
    if not solved:
        picture.shapes.extend(label._replace(size=0.25) for label in numbers(scene, PRINT) if isinstance(label, Label))
    return picture


def draw_board(page: PrintedPage, board: Board, area: Area, solved: bool, focus: Port | None = None) -> float:
    """Returns where it ends."""
    cell = _cell(board, area)
    height, width = (cell * (side + 2 * MARGIN) for side in board.size)
    top = area.top + (area.height - height) * 0.35
    page.picture(partial(_picture, board, solved, focus), area.middle - width / 2, top, cell)
    return top + height


def draw_supply(page: PrintedPage, board: Board, area: Area) -> None:
    """The tray or stock, a picture for each piece. Where they are too many for that, one of each kind and a count."""
    game = game_of(board)
    supplies, total = game.rules.scene(board.puzzle, Light.OFF).supplies, game.rules.supply_size(board)
    caption, size = f"{game.supply.capitalize()} of {total}", 0.22
    indent = page.fonts.width(caption, SMALL) + 0.08
    items = [(supply.sprite, "") for supply in supplies for _ in range(supply.total)]
    if not (singly := indent + total * size <= area.width):
        items = [(supply.sprite, f"×{supply.total}") for supply in supplies]
    step = size if singly else min(0.45, (area.width - indent) / len(items))
    size = size if singly else min(size, step - 0.15)
    left = area.middle - (indent + step * len(items)) / 2
    page.text(left, area.top + 0.15, caption, SMALL)
    for index, (sprite, count) in enumerate(items):
        x = left + indent + index * step
        page.picture(partial(sprite_picture, sprite, PRINT), x, area.top + 0.11 - size / 2, size)
        page.text(x + size - 0.01, area.top + 0.15, count, TextStyle(7))
