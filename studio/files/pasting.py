"""A board from whatever is pasted into the editor."""

import re
from dataclasses import replace

from studio.core import fields
from studio.core.board import EMPTY, Board, check_size
from studio.core.errors import BoardError
from studio.files.boards import LARGEST_FILE, loads
from studio.files.text import check_length, clean_line_ends

# No glyph is a quote, and no run of glyphs spells these keys.
_BOARD_FILE = re.compile(r"""^[ \t]*["']?(game|grid|format)["']?[ \t]*=""", re.IGNORECASE | re.MULTILINE)
_FENCE = re.compile(r"\A\s*```\w*\n|```\s*\Z")  # as chat programs put round a block


def pasted(text: str, onto: Board) -> Board:
    """Read pasted text as a whole board file, or as a bare grid that takes the settings and labels of `onto`.

    A grid is rows of text, or cells from a spreadsheet, where a blank cell is empty.
    """
    check_length(len(text), LARGEST_FILE)
    text = _FENCE.sub("", clean_line_ends(text))
    if _BOARD_FILE.search(text):
        return loads(text, finished=False)
    grid = fields.grid(_rows(text.replace("'''", "")))
    size = len(grid), sorted(map(len, grid))[len(grid) // 2]
    return replace(onto.reframed(size, (0, 0))[0], grid=grid)


def _rows(text: str) -> list[str]:
    lines = text.split("\n")
    separator = next((mark for mark in "\t;," if mark in text), None)
    if not separator:
        return lines
    table = [[cell.strip().strip("\"'") for cell in line.split(separator)] for line in lines if line.strip(" ")]
    if any(EMPTY in cell for row in table for cell in row) and not _blank_inside(table):
        return ["".join(row) for row in table]  # the blanks are indentation and margins
    for row, cells in enumerate(table, 1):
        for column, cell in enumerate(cells, 1):
            if len(cell) > 1:
                raise BoardError(f'grid row {row}, column {column}: "{cell:.20}" is more than one glyph')
    # Some programs drop the blank cells at the end of a row.
    width = max(map(len, table))
    check_size((len(table), width))
    return ["".join(cell or EMPTY for cell in row).ljust(width, EMPTY) for row in table]


def _blank_inside(table: list[list[str]]) -> bool:
    """Return whether the rows that hold anything differ in how much they hold, so that blanks must count as cells."""
    counts = {len("".join("".join(row).split())) for row in table if any(row)}
    return len(counts) > 1 and any("" in row for row in table if any(row))
