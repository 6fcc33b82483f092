"""The pages of hints: the frames that a screen steps through, side by side."""

from collections.abc import Iterator, Sequence
from math import inf
from typing import NamedTuple

from studio.core.hints import hint_frames
from studio.core.rating import Hint
from studio.core.scene import Light, Scene
from studio.core.watch import Watch
from studio.core.words import place
from studio.drawing.frames import frame_view
from studio.drawing.marks import Marks
from studio.packs.formats.book.fonts import Fonts
from studio.packs.formats.book.layout import Extent, Layout
from studio.packs.formats.book.pictures import board_image, cell_within, least_cell, sprite_image
from studio.packs.formats.book.typesetter import Data
from studio.packs.pack import Pack, PackPuzzle

# A player gets two hints. They are printed apart, so that looking up the first does not show the second.
_TITLES = ("First hints", "Second hints")
# The side of a cell, in inches. Where there are numbers or letters, smaller cells would leave them unreadable.
_LEAST_CELL, _LEAST_COUNTED_CELL, _LARGEST_CELL = 0.13, 0.2, 0.22


class _Frame(NamedTuple):
    scene: Scene
    marks: Marks
    words: Data

    @property
    def least_cell(self) -> float:
        return least_cell(self.scene, _LEAST_COUNTED_CELL if self.marks.counted or self.marks.letters else _LEAST_CELL)


def printed_hints(puzzle: PackPuzzle) -> Sequence[Hint]:
    """Return the hints that a book gives. The last piece is left to the reader, unless it is the only one."""
    return puzzle.hints[: max(1, min(len(_TITLES), len(puzzle.hints) - 1))]


def hint_chapters(pack: Pack, layout: Layout, fonts: Fonts, watch: Watch) -> Iterator[Data]:
    """Yield every puzzle's first hint and then every second one, as rows of frames."""
    for index, title in enumerate(_TITLES):
        frames = [
            frame
            for puzzle in pack.puzzles
            for hint in printed_hints(puzzle)[index : index + 1]
            for frame in _frames(puzzle, hint, fonts, watch)
        ]
        if frames:
            yield {"title": title, "rows": list(_rows(frames, layout, watch))}


def _frames(puzzle: PackPuzzle, hint: Hint, fonts: Fonts, watch: Watch) -> Iterator[_Frame]:
    watch.check()
    frames, cell = hint_frames(hint.reason), hint.piece[:2]
    tiles = puzzle.game.rules.scene(puzzle.board.with_answer([hint.piece]), Light.OFF).tiles
    # A screen puts the piece down for the player. On paper the hint ends by saying where it goes.
    piece = {"image": sprite_image(next(tile.sprite for tile in tiles if tile.cell == cell), 0.17), "at": place(cell)}
    for number, frame in enumerate(frames, 1):
        scene, marks = frame_view(puzzle.board, frame)
        words = {
            "number": puzzle.number,
            "frame": number,
            "frames": len(frames),
            "text": fonts.printable(frame.text),
            "piece": piece if number == len(frames) else None,
        }
        yield _Frame(scene, marks, words)


def _rows(frames: Sequence[_Frame], layout: Layout, watch: Watch) -> Iterator[Data]:
    """Yield rows that each hold as many frames as can still be read."""

    def cell(frame: _Frame, columns: int) -> float:
        return cell_within(frame.scene, Extent(layout.slot(columns).width, inf))

    def fits(columns: int) -> bool:
        row = frames[start : start + columns]
        return all(cell(frame, columns) >= frame.least_cell for frame in row)

    start = 0
    while start < len(frames):
        watch.check()
        columns = next(filter(fits, range(4 if layout.wide else 3, 1, -1)), 1)
        row = []
        for frame in frames[start : start + columns]:
            size = min(cell(frame, columns), least_cell(frame.scene, _LARGEST_CELL))
            row.append({**frame.words, "board": board_image(frame.scene, size, marks=frame.marks)})
        yield {"columns": columns, "frames": row}
        start += columns
