"""What names a book and its parts: the cover, the logo and the sections' titles."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from io import BytesIO
from typing import NamedTuple

from PIL import Image

from studio.core.board import EMPTY, Board
from studio.core.scene import Light
from studio.core.words import counted, from_to
from studio.drawing.board import scene_picture
from studio.drawing.contrast import is_light
from studio.drawing.palette import LIGHT
from studio.packs.formats.book.boards import long_date
from studio.packs.formats.book.fonts import Fonts
from studio.packs.formats.book.pictures import image, least_cell
from studio.packs.formats.book.typesetter import Data
from studio.packs.pack import GRADES, PAPERS, Options, Pack, PackPuzzle

_COVER_COLOUR = "#27306b"
_COVER_PALETTE = replace(LIGHT, glows=False, dark_gem=LIGHT.gem, ground="#ffffff")
_COVER_BOARD = 2.2  # inches: the least that it is printed at. The cover enlarges it to fill the room that is left
_SHARP = 300  # the pixels an inch that printers ask for


class Logo(NamedTuple):
    png: bytes  # on white, since printers do not care for transparency
    width: float  # inches
    warnings: list[str]


def summary(pack: Pack) -> str:
    first, last = pack.puzzles[0].date, pack.puzzles[-1].date
    count = counted(len(pack.puzzles), f"{pack.game.title} puzzle" if pack.title != pack.game.title else "puzzle")
    return f"{count}, {from_to(long_date(first), long_date(last))}" if first and last else count


def logo(pack: Pack, options: Options) -> Logo | None:
    """Return the logo as large as its place allows: the foot of a book's cover, or the head of a booklet."""
    if not pack.logo or (pack.sections and not options.cover):
        return None
    with Image.open(BytesIO(pack.logo)) as opened:
        flat = Image.alpha_composite(Image.new("RGBA", opened.size, "white"), opened.convert("RGBA")).convert("RGB")
    flat.save(buffer := BytesIO(), "PNG")
    paper_width = PAPERS[options.paper].inches[0]
    width, height = (paper_width * 0.4, paper_width * 0.1) if pack.sections else (1.3, 0.8)
    density = max(flat.width / width, flat.height / height)
    warnings = []
    if round(density) < _SHARP:
        needed = " × ".join(str(round(side * _SHARP / density)) for side in flat.size)
        warnings.append(
            f"The logo is too small to print sharply. Its {flat.width} × {flat.height} pixels give {density:.0f} to "
            f"the inch, and printers ask for {_SHARP}. Use a picture of at least {needed} pixels."
        )
    return Logo(buffer.getvalue(), flat.width / density, warnings)


def cover(pack: Pack) -> Data:
    """Return the cover's colours, and the fullest of the book's own boards as its player meets it."""
    colour = pack.branding.accent or _COVER_COLOUR
    board = max((puzzle.board for puzzle in pack.puzzles), key=_fullness)
    scene = pack.game.rules.scene(board.puzzle, Light.OFF)
    picture = scene_picture(scene, _COVER_PALETTE, small=True)
    cell = least_cell(scene, _COVER_BOARD / max(picture.width, picture.height))
    ink = "#000000" if is_light(bytes.fromhex(colour[1:])) else "#ffffff"
    return {"colour": colour, "ink": ink, "board": image(picture, cell)}


def _fullness(board: Board) -> tuple[int, int]:
    return len("".join(board.grid).replace(EMPTY, "")), min(board.size)


def section_titles(pack: Pack, fonts: Fonts) -> Iterator[Data]:
    """Yield what introduces each section. A lone section with no words of its own gets no title page."""
    parts = pack.parts()
    if not parts:
        yield {"title": "Puzzles", "has_page": False}
    for number, (section, puzzles) in enumerate(parts, 1):
        untitled = f"Part {number}" if parts[1:] else "Puzzles"
        yield {
            "title": fonts.printable(section.title) or untitled,
            "has_page": bool(parts[1:] or section.title or section.text),
            "above": f"PART {number}" if section.title and section.title != f"Part {number}" else "",
            "detail": " · ".join(filter(None, (_numbers(puzzles), _grades(puzzles)))),
            "hardest": max(puzzle.grade or 0 for puzzle in puzzles),
            "text": fonts.printable(section.text),
        }


def _numbers(puzzles: Sequence[PackPuzzle]) -> str:
    return f"Puzzles {puzzles[0].number} to {puzzles[-1].number}" if puzzles[1:] else f"Puzzle {puzzles[0].number}"


def _grades(puzzles: Sequence[PackPuzzle]) -> str:
    found = sorted(puzzle.grade for puzzle in puzzles if puzzle.grade)
    return from_to(GRADES[found[0] - 1], GRADES[found[-1] - 1]) if found else ""
