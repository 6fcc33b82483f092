"""The pages of puzzles and of answers. Each page takes the fullest grid in which its boards stay large enough."""

import datetime as dt
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from studio.core.board import Board
from studio.core.scene import Light, Scene
from studio.core.watch import Watch
from studio.drawing.supply import shown_supply, supply_caption
from studio.games import game_of
from studio.packs.formats.book.fonts import Fonts
from studio.packs.formats.book.layout import Extent, Layout
from studio.packs.formats.book.pictures import board_image, cell_within, least_cell, sprite_image
from studio.packs.formats.book.typesetter import Data, Typesetter
from studio.packs.pack import Pack, PackPuzzle

# Columns and rows of a page, the fullest first.
_PUZZLE_GRIDS = ((2, 3), (2, 2), (1, 2), (1, 1))
_ANSWER_GRIDS = ((3, 4), (3, 3), (2, 4), (2, 3), (2, 2), (1, 2), (1, 1))
# The side of a cell in inches: enough for a pencil, the same where a page does not lie flat, and enough to read.
_TO_WRITE, _TO_WRITE_BOUND, _TO_READ = 0.245, 0.26, 0.165


class _Slot(NamedTuple):
    """A board with its words, before its size is known."""

    scene: Scene
    words: Data
    word_heights: Mapping[int, float]  # for each number of columns, since narrower words take more lines

    def cell(self, room: Extent, columns: int, numbered: bool) -> float:
        return cell_within(self.scene, room._replace(height=room.height - self.word_heights[columns]), numbered)


def long_date(date: dt.date) -> str:
    return f"{date.day} {date:%B %Y}"


def supply_line(board: Board) -> Data:
    """Return the tray or the stock, as it is printed under a puzzle."""
    game = game_of(board)
    supplies = game.rules.scene(board.puzzle, Light.OFF).supplies
    pieces = [{"image": sprite_image(sprite, 0.2), "count": count} for sprite, count in shown_supply(supplies)]
    return {"caption": supply_caption(game.supply, supplies), "pieces": pieces}


def puzzle_pages(pack: Pack, layout: Layout, typesetter: Typesetter, watch: Watch) -> list[list[Data]]:
    """Return the pages of each section that has puzzles. A booklet's puzzles count as one section."""
    groups = [puzzles for _, puzzles in pack.parts()] or [pack.puzzles]
    least = _TO_WRITE_BOUND if pack.sections else _TO_WRITE
    scenes = [pack.game.rules.scene(puzzle.board.puzzle, Light.OFF) for puzzle in pack.puzzles]
    words = [_puzzle_words(puzzle, typesetter.fonts) for puzzle in pack.puzzles]
    slots = iter(_measured(scenes, words, _PUZZLE_GRIDS, layout, typesetter))
    return [
        list(_pages([next(slots) for _ in puzzles], _PUZZLE_GRIDS, least, True, layout, watch)) for puzzles in groups
    ]


def answer_pages(pack: Pack, layout: Layout, typesetter: Typesetter, watch: Watch) -> list[Data]:
    scenes = [pack.game.rules.scene(puzzle.board.with_answer(puzzle.answer or ())) for puzzle in pack.puzzles]
    words = [
        {"number": puzzle.number, "aside": f"{puzzle.date.day} {puzzle.date:%b %Y}" if puzzle.date else ""}
        for puzzle in pack.puzzles
    ]
    slots = _measured(scenes, words, _ANSWER_GRIDS, layout, typesetter)
    return list(_pages(slots, _ANSWER_GRIDS, _TO_READ, False, layout, watch))


def _puzzle_words(puzzle: PackPuzzle, fonts: Fonts) -> Data:
    day = f"{puzzle.date:%A} {long_date(puzzle.date)}" if puzzle.date else ""
    title, author = fonts.printable(puzzle.board.labels.title), fonts.printable(puzzle.author)
    return {
        "number": puzzle.number,
        "aside": puzzle.grade_name,
        "grade": puzzle.grade,
        "byline": " · ".join(filter(None, (day, title, author and f"by {author}"))),
        "supply": supply_line(puzzle.board),
    }


def _measured(
    scenes: Sequence[Scene],
    words: Sequence[Data],
    grids: Sequence[tuple[int, int]],
    layout: Layout,
    typesetter: Typesetter,
) -> list[_Slot]:
    """Ask Typst how much height the words leave for each board, since only it knows where they wrap."""
    counts = sorted({columns for columns, _ in grids})
    heights = typesetter.ask("measure.typ", {"slots": words, "widths": [layout.slot(n).width for n in counts]})
    return [
        _Slot(scene, its_words, dict(zip(counts, its_heights, strict=True)))
        for scene, its_words, its_heights in zip(scenes, words, heights, strict=True)
    ]


def _pages(
    slots: Sequence[_Slot], grids: Sequence[tuple[int, int]], least: float, numbered: bool, layout: Layout, watch: Watch
) -> Iterator[Data]:
    def fits(grid: tuple[int, int]) -> bool:
        room, (columns, rows) = layout.slot(*grid), grid
        return all(
            slot.cell(room, columns, numbered) >= least_cell(slot.scene, least) for slot in slots[: columns * rows]
        )

    while slots:
        watch.check()
        columns, rows = next(filter(fits, grids), grids[-1])
        room = layout.slot(columns, rows)
        shown = slots[: columns * rows]
        lines = [shown[start : start + columns] for start in range(0, len(shown), columns)]
        yield {
            "columns": columns,
            "height": room.height,
            "slots": [slot for line in lines for slot in _side_by_side(line, room, columns, numbered)],
        }
        slots = slots[columns * rows :]


def _side_by_side(slots: Sequence[_Slot], room: Extent, columns: int, numbered: bool) -> list[Data]:
    """Return one row's slots with their pictures, which stand level however many lines their titles take."""
    boards = [board_image(slot.scene, slot.cell(room, columns, numbered), numbered) for slot in slots]
    pairs = list(zip(slots, boards, strict=True))
    spare = min(room.height - slot.word_heights[columns] - board["height"] for slot, board in pairs)
    return [{**slot.words, "board": board, "space_below": spare * 0.65} for slot, board in pairs]
